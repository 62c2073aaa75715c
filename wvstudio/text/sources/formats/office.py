"""What office programs save: DOCX, PPTX, ODT and RTF."""

import io
import posixpath
import re
import zipfile
from collections.abc import Iterable, Mapping
from typing import Any

from wvstudio.i18n import tr_noop
from wvstudio.text.sources.files import locked
from wvstudio.text.sources.formats.file import Document, File, parse_xml
from wvstudio.text.sources.formats.prose import documents_of_prose

_PARAGRAPH_END = "\0"  # XML cannot hold this character, so it is never part of the text

_DOCX_MARKS = {"tab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Deleted text, the old place of moved text, a paragraph's settings, pronunciation guides,
# formulas, and a copy of the content for older programs.
_DOCX_HIDDEN = {"del", "moveFrom", "pPr", "rt", "oMath", "Fallback"}
_PPTX_HIDDEN = _DOCX_HIDDEN | {"fld"}  # a field is the slide's number or the date
_ODT_MARKS = {"s": " ", "tab": " ", "line-break": "\n"}
# As for DOCX, and also comments, notes, and the tables of contents that repeat the headings.
_ODT_HIDDEN = {
    "tracked-changes", "ruby-text", "annotation", "note", "table-of-content",
    "title", "desc", "binary-data", "automatic-styles", "meta", "master-styles", "settings",
}  # fmt: skip


class _Paragraphs:
    """Collects text as lxml's parser goes, so that no tree fills the memory."""

    def __init__(self, holders: set[str], hidden: set[str], marks: Mapping[str, str]) -> None:
        """Text counts only inside `holders`. `marks` are tags that stand for a character."""
        self._holders = holders
        self._hidden = hidden
        self._marks = marks
        self._open_holders = 0
        self._open_hidden = 0
        self._text = io.StringIO()

    def start(self, tag: str, _attributes: Any) -> None:
        name = tag.rpartition("}")[2]
        self._open_holders += name in self._holders
        self._open_hidden += name in self._hidden
        if name in self._marks and not self._open_hidden:
            self._text.write(self._marks[name])

    def end(self, tag: str) -> None:
        name = tag.rpartition("}")[2]
        if name in ("p", "h") and not self._open_hidden:
            self._text.write(_PARAGRAPH_END)
        self._open_holders -= name in self._holders
        self._open_hidden -= name in self._hidden

    def data(self, text: str) -> None:
        if self._open_holders and not self._open_hidden:
            self._text.write(text)

    def close(self) -> str:
        return _joined(self._text.getvalue().split(_PARAGRAPH_END)[:-1])


def _joined(paragraphs: list[str]) -> str:
    """Pasted text has a paragraph for each line, and empty ones between its paragraphs."""
    spaced = paragraphs.count("") > len(paragraphs) / 20
    by_line = spaced and not any("\n" in paragraph for paragraph in paragraphs)
    return ("\n" if by_line else "\n\n").join(paragraphs)


def _related(package: zipfile.ZipFile, part: str, kind: str) -> dict[str, str]:
    """The paths of the parts of this kind that `part` refers to, by their ids. "" is the package."""
    folder, name = posixpath.split(part)
    listing = posixpath.join(folder, "_rels", f"{name}.rels")
    relations = parse_xml(package.read(listing)) if listing in package.NameToInfo else []
    return {
        each.get("Id"): posixpath.normpath(posixpath.join(folder, each.get("Target"))).lstrip("/")
        for each in relations
        if each.get("Type", "").endswith(f"/{kind}")
    }


def _main_part(package: zipfile.ZipFile, usual: str) -> str:
    return next(iter(_related(package, "", "officeDocument").values()), usual)


def read_docx(file: File) -> Iterable[Document]:
    with zipfile.ZipFile(io.BytesIO(file.content("docx"))) as package:
        markup = package.read(_main_part(package, "word/document.xml"))
    paragraphs = _Paragraphs({"t"}, _DOCX_HIDDEN, _DOCX_MARKS)
    return documents_of_prose(file, parse_xml(markup, target=paragraphs))


def read_pptx(file: File) -> list[Document]:
    """The slides in the order in which they are shown, each followed by its speaker's notes."""
    with zipfile.ZipFile(io.BytesIO(file.content("pptx"))) as package:
        main = _main_part(package, "ppt/presentation.xml")
        slides = _related(package, main, "slide")
        order = parse_xml(package.read(main)).xpath("*/*[local-name()='sldId']/@*")
        shown = [slides[each] for each in order if each in slides]
        parts = (
            part
            for slide in shown
            for part in (slide, *_related(package, slide, "notesSlide").values())
        )
        texts = [_slide_text(package.read(part)) for part in dict.fromkeys(parts)]
    return file.as_document("\n\n".join(texts))


def _slide_text(markup: bytes) -> str:
    """Without the header, footer and date that every slide repeats."""
    from lxml import etree

    slide = parse_xml(markup)
    for placeholder in slide.findall(".//{*}sp/{*}nvSpPr/{*}nvPr/{*}ph"):
        if placeholder.get("type") in ("hdr", "ftr", "dt"):
            next(placeholder.iterancestors("{*}sp")).clear()
    text = parse_xml(etree.tostring(slide), target=_Paragraphs({"t"}, _PPTX_HIDDEN, _DOCX_MARKS))
    return re.sub(r"\n+", "\n\n", text)  # a line of a slide seldom goes on in the next


def open_document_content(file: File, kind: str) -> bytes:
    """The XML of an ODT or ODS file."""
    with zipfile.ZipFile(io.BytesIO(file.content(kind))) as package:
        manifest = "META-INF/manifest.xml"
        if manifest in package.namelist() and b"encryption-data" in package.read(manifest):
            raise locked(file.name)
        return package.read("content.xml")


def read_odt(file: File) -> Iterable[Document]:
    markup = open_document_content(file, "odt")
    if b"<text:note " in markup:
        file.note(tr_noop("{file}: its notes were left out."))
    paragraphs = _Paragraphs({"p", "h"}, _ODT_HIDDEN, _ODT_MARKS)
    return documents_of_prose(file, parse_xml(markup, target=paragraphs))


def read_rtf(file: File) -> Iterable[Document]:
    from striprtf.striprtf import rtf_to_text

    # The parser follows the declared code page in escapes. Some programs write its bytes bare.
    markup = re.sub(rb"[\x80-\xff]", lambda byte: b"\\'%x" % byte[0][0], file.content("rtf"))
    text = rtf_to_text(markup.decode(), errors="replace")
    file.decoding.damaged = text.count("\ufffd")
    # Cells are parted by |, and a character beyond U+FFFF is written as two halves.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return documents_of_prose(file, _joined(text.strip().replace("|", "\n").split("\n")))
