"""Exports of bibliographies. Each record's title and abstract are a document."""

import logging
import re
from collections.abc import Iterable, Iterator

from wvstudio.i18n import tr_noop
from wvstudio.text.sources.formats.cells import without_markup
from wvstudio.text.sources.formats.fields import TEXT, documents_of_parts, paragraphs
from wvstudio.text.sources.formats.file import Document, File, lines_of
from wvstudio.text.sources.formats.kind import Kind
from wvstudio.text.sources.formats.web import unwrapped

Record = dict[str, list[str]]  # the values under each tag

# The tags of RIS, Web of Science, MEDLINE, RefWorks, EndNote and BibTeX, the best first.
_COLUMNS = {
    "year": "PY DP YR Y1 DA %D year date",
    "journal": "JT JF T2 JO SO JA TA %J %B journal journaltitle booktitle",
    "author": "FAU AU A1 %A author",
    "keywords": "KW DE OT K1 MH %K keywords author_keywords",
    "language": "LA %G language",
    "title": "TI T1 %T title",
    "abstract": "AB N2 %X abstract",
}
# A tagged line of each layout, by the tag that begins its records.
_LAYOUTS = {
    r"TY {1,2}- |PMID- ": r"([A-Z][A-Z\d]{1,3}) {0,2}-(?: (.*)|$)",
    r"PT [A-Z]$|RT \w": r"([A-Z][A-Z\d])(?: (.*)|$)",
    r"%0 \w": r"(%\S)(?: (.*)|$)",
}
_TAGGED_START = (
    r"(.{0,200}\n){0,12}?("
    r"(TY {1,2}- |PMID- ).*\n+[A-Z][A-Z\d]{1,3} {0,2}- "
    r"|(PT [A-Z]|RT [A-Z][A-Za-z ,/]{3,30})\n+[A-Z][A-Z\d] "
    r"|%0 \w.*\n+%\S )"
)
_BIBTEX_START = r"(?i)(.{0,200}\n){0,4}?@[a-z]{4,15} ?\{[^\s,]*,\s*[\w-]+ *="
_KEY = re.compile(r"(?m)^([ \t]*@\w+ ?\{)[^\n,=]*,")
_LISTS = ("author", "keywords", "language")


def read_tagged(file: File) -> Iterator[Document]:
    return _documents(file, _tagged_records(lines_of(file.blocks())))


def _tagged_records(lines: Iterator[str]) -> Iterator[Record]:
    """A line without a tag goes on from the one above."""
    for line in lines:
        if first_tag := next((tag for tag in _LAYOUTS if re.match(tag, line)), None):
            break
    else:
        raise ValueError("no record")
    tagged = re.compile(_LAYOUTS[first_tag])
    opening = re.split("[ -]", line)[0]
    record: Record = {}
    values = [""]
    for line in lines:
        if found := tagged.match(line):
            if found[1] == opening:
                yield record
                record = {}
            values = record.setdefault(found[1], [])
            values.append(found[2] or "")
        else:
            values[-1] += "\n" + line.strip()
    yield record


def read_bibtex(file: File) -> Iterator[Document]:
    from bibtexparser.entrypoint import parse_string
    from bibtexparser.middlewares import LatexDecodingMiddleware
    from bibtexparser.model import Entry

    for name in ("bibtexparser", "pylatexenc"):
        logging.getLogger(name).setLevel(logging.CRITICAL)
    # Databases write a bare % for per cent, which LaTeX would take for a comment.
    markup = re.sub(r"(?<=[^\\\n])%", r"\\%", file.text())
    # Keys may repeat, and the parser would set such records aside.
    markup = _KEY.sub(lambda key: f"{key[1]}{key.start()},", markup)
    library = parse_string(markup, append_middleware=[LatexDecodingMiddleware()])
    # A record with a formula that cannot be decoded still has its text.
    failed = [block.ignore_error_block for block in library.failed_blocks]
    entries = [each for each in (*library.entries, *failed) if isinstance(each, Entry)]
    if broken := failed.count(None):
        file.note(tr_noop("{file}: {count} damaged records were left out."), count=broken)
    records = ({field.key.lower(): [str(field.value)] for field in each.fields} for each in entries)
    return _documents(file, records)


def _documents(file: File, records: Iterable[Record]) -> Iterator[Document]:
    file.note(
        tr_noop(
            "{file} was read as a bibliography: each record's title and abstract are a document, "
            "and its other fields were left out or became columns. “Read as: Plain text” undoes that."
        )
    )
    for document in documents_of_parts(file, tuple(_COLUMNS), map(_part, records)):
        document.cells.pop("abstract", None)  # a column only so that it can be chosen as the text
        yield document


def _part(record: Record) -> dict[str, str]:
    part = {}
    for column, tags in _COLUMNS.items():
        values = next((record[tag] for tag in tags.split() if tag in record), [])
        if column == "author":
            values = [name for value in values for name in re.split(r"\n(?=.)| and ", value)]
        part[column] = without_markup(
            ("; " if column in _LISTS else " ").join(map(unwrapped, values))
        )
    year = re.search(r"\d{4}", part["year"])
    return part | {
        "year": year[0] if year else "",
        TEXT: paragraphs(part["title"], part["abstract"]),
    }


KINDS = (
    Kind("RIS / MEDLINE / EndNote", ".ris .nbib .ciw .enw", read_tagged, _TAGGED_START),
    Kind("BibTeX", ".bib", read_bibtex, _BIBTEX_START),
)
