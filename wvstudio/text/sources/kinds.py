"""The kinds of file, in one table: how each is known, and what reads it."""

import re
from collections.abc import Iterator

from wvstudio.errors import StudioError
from wvstudio.i18n import tr
from wvstudio.settings import Reading
from wvstudio.text.sources.files import PASTED, SourceFile, locked
from wvstudio.text.sources.formats import (
    citations,
    delimited,
    epub,
    exports,
    latex,
    mail,
    office,
    pdf,
    prose,
    subtitles,
    table_kinds,
    treebank,
    turns,
    web,
    wiki,
    xml,
)
from wvstudio.text.sources.formats.file import Document, File, parsing, unreadable
from wvstudio.text.sources.formats.kind import Kind

_HEAD_BYTES = 1 << 16
_START_CHARACTERS = 2000  # that a kind's pattern sees
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"  # how DOC and XLS files begin

_PLAIN = Kind("text", "", prose.read_plain)
_HTML_START = r"(?i)(<\?xml[^>]*>\s*)?(<!--[^>]*>\s*)?<(!doctype html|html)"
_MAIL_START = r"(From \S+ .*\n)?(?=([\w-]+:.*\n|[ \t].*\n)*(?i:mime-version|message-id): )[\w-]+:"
KINDS = (
    *exports.KINDS,
    Kind("PDF", ".pdf", prose.after(pdf.read_pdf), "%PDF-", is_sure=True),
    Kind("RTF", ".rtf", office.read_rtf, r"\{\\rtf", is_sure=True),
    Kind("HTML", ".html .htm .xhtml", web.read_html, _HTML_START, is_sure=True),
    Kind("Markdown", ".md .markdown .rmd .qmd", prose.after(web.read_markdown)),
    Kind("EPUB", ".epub", epub.read_epub),
    Kind("DOCX", ".docx", office.read_docx),
    Kind("ODT", ".odt", office.read_odt),
    Kind("PPTX", ".pptx", office.read_pptx),
    *table_kinds.KINDS,
    *wiki.KINDS,
    Kind("XML", ".xml .tei .rss .atom .fb2", xml.read_xml, r"<\?xml\s|<(TEI|rss|feed)\b"),
    Kind("WebVTT", ".vtt", subtitles.read_subtitles, r"WEBVTT\b"),
    Kind("SRT", ".srt", subtitles.read_subtitles, r"\d+ *\n\d+:\d\d:\d\d[,.]\d+ *-->"),
    Kind("SubStation", ".ass .ssa", subtitles.read_subtitles),
    Kind("CoNLL-U", ".conllu", treebank.read_treebank, r"(#.*\n)*1(-\d)?(\t[^\t\n]+){9}\n"),
    Kind("e-mail", ".eml .mbox .mht .mhtml", mail.read_mail, _MAIL_START),
    Kind("LaTeX", ".tex .latex", latex.read_latex, r"(%.*\n|\n)*\\documentclass"),
    *citations.KINDS,
    Kind("SubViewer", ".sbv", subtitles.read_subtitles, r"\d+:\d\d:\d\d\.\d+,\d+:\d\d"),
    Kind("MicroDVD", ".sub", None, r"\{\d+\}\{\d+\}"),
    Kind("Jupyter", ".ipynb", None),
    Kind("YAML", ".yaml .yml", None),
    Kind("TOML", ".toml", None),
    Kind("SQL", ".sql", None),
    Kind("SVG", ".svg", None),
    Kind("CoNLL", ".conll .vrt", None),
    Kind("CHAT (CHILDES)", ".cha", None, r"@UTF8\n"),
    Kind("Praat TextGrid", ".textgrid", None, 'File type = "ooTextFile"'),
    Kind("vCard / iCalendar", ".vcf .ics", None, "BEGIN:V(CARD|CALENDAR)"),
    Kind("PostScript", ".ps .eps", None, "%!PS"),
    Kind("Flat OpenDocument", ".fodt .fods", None),
)


def documents_of(file: File) -> Iterator[Document]:
    """A document for each row, turn or record, or else one for the whole file."""
    kind = _kind_of(file.source, file.settings)
    if kind.refusal:
        raise StudioError(tr(kind.refusal, file=file.name))
    if kind.read is None:
        raise unreadable(file.name, kind.name)
    with parsing(file.name, kind.name):
        yield from kind.read(file)


def is_plain_text(source: SourceFile, settings: Reading) -> bool:
    return _kind_of(source, settings) is _PLAIN


def _kind_of(source: SourceFile, settings: Reading) -> Kind:
    if source.suffix == PASTED:
        return _PLAIN
    head = source.head(_HEAD_BYTES)
    if head.startswith(_OLD_OFFICE):
        if source.suffix == ".xls" and (kind := _by_suffix(source)):
            return kind
        # Office wraps an encrypted file in its old container.
        if source.suffix in (".docx", ".pptx", ".xlsx"):
            raise locked(source.name)
        raise StudioError(
            tr("{file} is in an old Office format. Save it as DOCX or XLSX.", file=source.name)
        )
    if settings.kind != "auto" and not head.startswith((b"PK\x03\x04", b"%PDF-", b"{\\rtf")):
        return table_kinds.DELIMITED if settings.kind == "table" else _PLAIN
    if not settings.text_column and exports.is_own_table(source.name, head):
        return exports.TABLE
    # Markup is ASCII, so this shows it in any encoding: UTF-16 only adds NULs.
    text = head.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xfe\xff").decode("utf-8", "replace")
    text = re.sub("\r\n?", "\n", text)
    start = text.lstrip()[:_START_CHARACTERS]
    by_start = next((kind for kind in KINDS if kind.start and re.match(kind.start, start)), None)
    by_suffix = _by_suffix(source)
    if by_start and (by_start.is_sure or not by_suffix):
        return by_start
    return by_suffix or (table_kinds.DELIMITED if _is_table(text, settings) else _PLAIN)


def _is_table(text: str, settings: Reading) -> bool:
    """A chat may have tabs or commas between its cells too, but it has no header."""
    return delimited.looks_like_table(text, settings) and not turns.is_headless_chat(text)


def _by_suffix(source: SourceFile) -> Kind | None:
    return next((kind for kind in KINDS if source.suffix in kind.suffixes.split()), None)
