"""PDF, without its running heads, and with its lines joined into paragraphs again."""

import io
import itertools
import logging
import re
from collections import Counter

from wvstudio.errors import StudioError
from wvstudio.i18n import tr, tr_noop
from wvstudio.text.sources.files import locked
from wvstudio.text.sources.formats.file import Document, File
from wvstudio.text.sources.formats.web import unwrapped

_EDGE_LINES = 2  # at a page's top and at its foot
_PAGE_NUMBER = re.compile(r"\W{0,3}(#|[ivx]{1,6})\W{0,3}")  # in a line whose digits are one #
_ENDS_SENTENCE = re.compile("[.!?。！？।؟][\"'”’»」)]?$")
_FULL = 0.7  # of the usual width: a shorter line ends its paragraph
_BROKEN_WORD = re.compile(r"(?<![^\W\d_])([^\W\d_]{1,40})[-‐\xad]\n([^\W\d_]{1,40})")


def read_pdf(file: File) -> list[Document]:
    import pypdf

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    try:
        reader = pypdf.PdfReader(io.BytesIO(file.content("pdf")))
        texts = [page.extract_text() for page in reader.pages]
    except (pypdf.errors.FileNotDecryptedError, pypdf.errors.DependencyError):
        raise locked(file.name) from None
    pages = [[line.strip() for line in text.split("\n") if line.strip()] for text in texts]
    if not any(pages):
        raise StudioError(
            tr(
                "{file} is a scanned PDF without a text layer. "
                "Run text recognition (OCR) on it first.",
                file=file.name,
            )
        )
    if blank := pages.count([]):
        file.note(tr_noop("{file}: {count} pages have no text layer."), count=blank)
    lines = _without_running_heads(pages)
    if removed := sum(map(len, pages)) - len(lines):
        file.note(
            tr_noop("{file}: {count} running heads and page numbers were left out."), count=removed
        )
    return file.as_document(_paragraphs(lines))


def _shape(line: str) -> str:
    """The same for a running head on every page."""
    return re.sub(r"\d+", "#", line.casefold())


def _without_running_heads(pages: list[list[str]]) -> list[str]:
    """A running head stands at the edges of several pages, and hardly anywhere else."""
    at_edges: Counter[str] = Counter()
    inside: Counter[str] = Counter()
    for page in pages:
        at_edges.update({_shape(line) for line in page[:_EDGE_LINES] + page[-_EDGE_LINES:]})
        inside.update(map(_shape, page[_EDGE_LINES:-_EDGE_LINES]))
    fewest = 2 if len(pages) < 5 else 3

    def is_head(line: str) -> bool:
        shape = _shape(line)
        # “Chapter 2” and “He said so.” recur too, but not on most pages.
        is_ordinary = _ENDS_SENTENCE.search(line) or len(shape.split()) == 2 and "#" in shape
        needed = max(fewest, len(pages) / 3) if is_ordinary else fewest
        is_repeated = at_edges[shape] >= max(needed, 2 * inside[shape])
        return is_repeated or bool(_PAGE_NUMBER.fullmatch(shape) and line == line.lower())

    kept = [
        line
        for page in pages
        for index, line in enumerate(page)
        if _EDGE_LINES <= index < len(page) - _EDGE_LINES or not is_head(line)
    ]
    return kept or [line for page in pages for line in page]


def _paragraphs(lines: list[str]) -> str:
    if sum(bool(re.search("[.!?。！？।؟]", line)) for line in lines) < len(lines) / 30:
        return "\n".join(lines)  # a list, or a sentence to a line
    width = sorted(map(len, lines))[len(lines) * 4 // 5]
    parts = []
    for line, below in itertools.pairwise([*lines, ""]):
        is_open = not _ENDS_SENTENCE.search(line[-3:])
        goes_on = len(line) >= _FULL * width or (is_open and below[:1].islower())
        parts += [line, "\n" if goes_on else "\n\n"]
    text = _mend_words("".join(parts))
    return "\n\n".join(map(unwrapped, text.split("\n\n")))


def _mend_words(text: str) -> str:
    """Joins “exam-ple”, but not “well-known”: the rest of the text shows which it is."""
    words = Counter(re.findall(r"[^\W\d_]+", _BROKEN_WORD.sub(" ", text).lower()))

    def mend(broken: re.Match[str]) -> str:
        first, second = broken.groups()
        if second in ("und", "oder", "bzw"):  # as in “Vor- und Nachteil”
            return f"{first}- {second}"
        are_words = all(len(half) > 2 and words[half.lower()] for half in (first, second))
        is_compound = second[0].isupper() or (are_words and not words[(first + second).lower()])
        return f"{first}-{second}" if is_compound else first + second

    return _BROKEN_WORD.sub(mend, text)
