"""Turns each file into its documents, whatever its format."""

import codecs
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from wvstudio.errors import StudioError
from wvstudio.i18n import tr
from wvstudio.settings import Reading
from wvstudio.text import limits
from wvstudio.text.sources import formats, tables
from wvstudio.text.sources.decoding import Decoding, decode
from wvstudio.text.sources.files import Source, locked

# <!doctype html or <html, perhaps after an XML declaration.
_HTML_START = re.compile(rb"\s*(<\?xml[^>]*>\s*)?<(!doctype html|html)", re.IGNORECASE)
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"  # how DOC and XLS files begin
_BLOCK_CHARACTERS = 1 << 20


@dataclass(frozen=True)
class Document:
    """One text: a whole file, or one row of a table."""

    name: str
    group: str
    blocks: Iterable[str]
    cells: dict[str, str] = field(default_factory=dict)  # the rest of a table's row


@dataclass
class FileReport:
    """What reading one file found, filled in as its documents are read."""

    decoding: Decoding = field(default_factory=Decoding)
    columns: tuple[str, ...] = ()
    notes: list[str] = field(default_factory=list)


def documents_of(source: Source, settings: Reading, report: FileReport) -> Iterator[Document]:
    """A document for each row if the file is a table, otherwise one for the whole file."""
    suffix = _true_suffix(source)
    if suffix in (".docx", ".epub", ".pdf", ".xlsx"):
        report.decoding = Decoding(suffix[1:], checksum=source.checksum())
    encoding = "utf-8" if source.suffix == "pasted" else settings.encoding
    blocks = decode(source, encoding, report.decoding)

    if suffix == ".xlsx":
        for name, sheet in _sheets(source, settings, report):
            yield from _rows(name, source.group, sheet, settings, report)
    elif suffix in (".csv", ".tsv", ".jsonl", ".ndjson"):
        if suffix in (".csv", ".tsv"):
            rows = tables.csv_rows(source.name, blocks, tabs=suffix == ".tsv")
        else:
            rows = tables.json_rows(source.name, blocks)
        table = tables.read_table(source.name, rows, settings, ragged=False)
        if table:
            yield from _rows(source.name, source.group, table, settings, report)
    else:
        text = _extract(source, suffix, blocks, report)
        yield Document(source.name, source.group, blocks if text is None else _in_blocks(text))


def _true_suffix(source: Source) -> str:
    """The file's format. Files are often misnamed, so its first bytes count before its name."""
    head = source.head(1024)
    if head.startswith(b"%PDF-"):
        return ".pdf"
    if _HTML_START.match(head.removeprefix(codecs.BOM_UTF8)):
        return ".html"
    if head.startswith(_OLD_OFFICE):
        # Office wraps an encrypted file in its old container.
        if source.suffix in (".docx", ".xlsx"):
            raise locked(source.name)
        raise StudioError(
            tr("{file} is in an old Office format. Save it as DOCX or XLSX.", file=source.name)
        )
    return source.suffix


def _extract(source: Source, suffix: str, blocks: Iterable[str], report: FileReport) -> str | None:
    """The text of a format that is parsed whole; None for plain text, which is streamed."""
    with formats.parsing(source.name, suffix[1:].upper()):
        if suffix in (".html", ".htm", ".xhtml", ".md", ".markdown"):
            limits.check_size(source.name, source.size, limits.DOCUMENT_BYTES)
            convert = formats.html_text if "htm" in suffix else formats.markdown_text
            return convert("".join(blocks))
        if suffix == ".docx":
            return formats.docx_text(source)
        if suffix == ".epub":
            return formats.epub_text(source)
        if suffix == ".pdf":
            text, blank = formats.pdf_text(source)
            if blank:
                report.notes.append(
                    tr("{file}: {count} pages have no text layer.", file=source.name, count=blank)
                )
            return text
    return None


def _in_blocks(text: str) -> Iterator[str]:
    for start in range(0, len(text), _BLOCK_CHARACTERS):
        yield text[start : start + _BLOCK_CHARACTERS]


def _sheets(
    source: Source, settings: Reading, report: FileReport
) -> list[tuple[str, tables.Table]]:
    """Each sheet's name and table. One without text, such as totals, is skipped with a note."""
    found = []
    problems = []
    for title, rows in tables.xlsx_sheets(source):
        name = f"{source.name} [{title}]"
        try:
            table = tables.read_table(name, rows, settings, ragged=True)
            if table:
                found.append((name, table))
        except StudioError as error:
            if isinstance(error, tables.ColumnError) and not settings.text_column:
                raise  # the sheet has text, but the user must say which column to read
            problems.append(error)
    if problems and not found:
        raise problems[0]
    report.notes += map(str, problems)
    return found


def _rows(
    name: str, group: str, table: tables.Table, settings: Reading, report: FileReport
) -> Iterator[Document]:
    report.columns = table.columns
    if len(table.columns) > 1 and not settings.text_column:
        report.notes.append(
            tr("{file}: the text is taken from column “{name}”.", file=name, name=table.text_column)
        )
    for number, text, row_group, cells in table.rows:
        if text.strip():
            text = text.replace("\r\n", "\n").replace("\r", "\n")
            yield Document(f"{name}:{number}", row_group or group, _in_blocks(text), cells)
