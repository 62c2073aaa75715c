"""PDF, without its running heads, and with its lines joined into paragraphs again."""

import contextlib
import itertools
import re
import sys
import threading
from collections import Counter
from collections.abc import Iterator
from typing import Any

from wvstudio.errors import StudioError
from wvstudio.i18n import tr, tr_noop
from wvstudio.text import limits
from wvstudio.text.sources.broken_words import rejoined
from wvstudio.text.sources.files import locked
from wvstudio.text.sources.formats.file import Document, File
from wvstudio.text.sources.formats.page_columns import ENDS_SENTENCE, Line, Piece, reading_order
from wvstudio.text.sources.formats.web import unwrapped

_EDGE_LINES = 2  # at a page's top and at its foot
_PAGE_NUMBER = re.compile(r"\W{0,3}(#|[ivx]{1,6})\W{0,3}")  # in a line whose digits are one #
_LAST_HYPHEN = "\x02"  # PDFium's mark for a hyphen at a line's end, in place of the line break
_WORD_OR_BREAK = re.compile(r"[^\s\x02]+\x02?|[\n\x02]")
_PDFIUM = threading.Lock()  # it must not be called from two threads at once
_FULL = 0.7  # of the usual width: a shorter line ends its paragraph


def read_pdf(file: File) -> list[Document]:
    with _PDFIUM:
        pages = list(_pages(file))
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


def _pages(file: File) -> Iterator[list[Line]]:
    import pypdfium2

    try:
        document = pypdfium2.PdfDocument(file.content("pdf"))
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY):
            raise locked(file.name) from None
        raise
    size = 0
    with document:
        for page in document:
            with contextlib.closing(page):
                text_page = page.get_textpage()
                size += text_page.count_chars()
                limits.check_document(file.name, size, file.source.size)
                yield reading_order(list(_words(text_page)))


def _words(text_page: Any) -> Iterator[Piece]:
    from pypdfium2.raw import FPDFText_GetUnicode

    # One at a time, since the whole text leaves some out, and so loses count of their boxes.
    codes = (FPDFText_GetUnicode(text_page.raw, index) for index in range(text_page.count_chars()))
    text = "".join(chr(min(code, sys.maxunicode)) for code in codes)
    line = 0
    for word in _WORD_OR_BREAK.finditer(text):
        if word[0] != "\n":
            ends = (word.start(), word.end() - 1)
            boxes = [text_page.get_charbox(index, loose=True) for index in ends]
            lefts, bottoms, rights, tops = zip(*boxes, strict=True)
            # A character past U+FFFF may come as two halves.
            halves = word[0].replace(_LAST_HYPHEN, "-").encode("utf-16-le", "surrogatepass")
            spelling = halves.decode("utf-16-le", "replace")
            yield Piece(spelling, min(lefts), max(rights), -tops[0], -bottoms[0], line, ends[0])
        line += word[0].endswith(("\n", _LAST_HYPHEN))


def _shape(line: Line) -> str:
    """The same for a running head on every page."""
    return re.sub(r"\d+", "#", line.text.casefold())


def _without_running_heads(pages: list[list[Line]]) -> list[Line]:
    """A running head stands at the edges of several pages, and hardly anywhere else."""
    at_edges: Counter[str] = Counter()
    inside: Counter[str] = Counter()
    for page in pages:
        at_edges.update({_shape(line) for line in page[:_EDGE_LINES] + page[-_EDGE_LINES:]})
        inside.update(map(_shape, page[_EDGE_LINES:-_EDGE_LINES]))
    fewest = 2 if len(pages) < 5 else 3

    def is_head(line: Line) -> bool:
        shape = _shape(line)
        # “Chapter 2” and “He said so.” recur too, but not on most pages.
        is_ordinary = ENDS_SENTENCE.search(line.text) or len(shape.split()) == 2 and "#" in shape
        needed = max(fewest, len(pages) / 3) if is_ordinary else fewest
        is_repeated = at_edges[shape] >= max(needed, 2 * inside[shape])
        return is_repeated or bool(_PAGE_NUMBER.fullmatch(shape) and line.text == line.text.lower())

    kept = [
        line
        for page in pages
        for index, line in enumerate(page)
        if _EDGE_LINES <= index < len(page) - _EDGE_LINES or not is_head(line)
    ]
    return kept or [line for page in pages for line in page]


def _usual_width(lines: list[Line], in_column: bool) -> int:
    lengths = sorted(len(line.text) for line in lines if line.in_column == in_column)
    return lengths[len(lengths) * 4 // 5] if lengths else 0


def _paragraphs(lines: list[Line]) -> str:
    if sum(bool(re.search("[.!?。！？।؟]", line.text)) for line in lines) < len(lines) / 30:
        return "\n".join(line.text for line in lines)  # a list, or a sentence to a line
    column = _usual_width(lines, in_column=True)
    page = max(column, _usual_width(lines, in_column=False))
    parts = []
    for line, below in itertools.pairwise([*lines, Line("", in_column=False)]):
        is_open = not ENDS_SENTENCE.search(line.text[-3:])
        is_full = len(line.text) >= _FULL * (column if line.in_column else page)
        is_title = below.in_column and not line.in_column
        goes_on = (is_full and not is_title) or (is_open and below.text[:1].islower())
        parts += [line.text, "\n" if goes_on else "\n\n"]
    text = rejoined("".join(parts))
    return "\n\n".join(map(unwrapped, text.split("\n\n")))
