"""XML: a list of records is a table, and anything else, TEI included, is running text."""

import html
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from wvstudio.errors import StudioError
from wvstudio.i18n import tr, tr_noop
from wvstudio.text.sources.formats import feeds
from wvstudio.text.sources.formats.file import Document, File, parse_xml, unreadable
from wvstudio.text.sources.formats.records import documents_of_records
from wvstudio.text.sources.formats.web import unwrapped

# Elements that hold running text, and stand apart even inside other text.
_BLOCKS = {"p", "para", "l", "s", "u", "ab", "head", "title", "item", "cell", "stage", "speaker"}
_SPACED = {"lb", "pb", "cb", "br", "gap", "space", "w", "pc"}
# TEI's apparatus: what the editor adds, and the rejected one of two readings.
_APPARATUS = {"teiHeader", "facsimile", "note", "fw", "del", "rdg", "figDesc", "desc"}
_REJECTED = {"sic", "abbr", "orig"}
_NOT_TEXT = {
    "svg", "Workbook", "plist", "RDF", "gpx", "kml", "stylesheet", "wordDocument", "alto", "PcGts",
}  # fmt: skip
_JOIN = "\0"  # where a line breaks inside a word


def read_xml(file: File) -> Iterable[Document]:
    root = _parse(file)
    if items := feeds.items_of(root):
        return feeds.read_feed(file, items)
    if _name(root) in _NOT_TEXT:
        raise unreadable(file.name, f"XML ({_name(root)})")
    if _name(root) == "FictionBook":  # the rest is its cover and its catalogue entry
        return file.as_document("\n\n".join(map(_text, root.iterfind("{*}body"))))
    is_tei = _name(root) in ("TEI", "TEI.2", "teiCorpus")
    if not is_tei and (records := _records(file, root)):
        return documents_of_records(file, enumerate(records, 1))
    if is_tei and root.find(".//{*}text//{*}note") is not None:
        file.note(tr_noop("{file}: its notes were left out."))
    return file.as_document(_text(root, is_tei))


def _parse(file: File) -> Any:
    from lxml import etree

    chosen = file.settings.encoding
    content = file.text().encode() if chosen else file.content("xml")
    try:
        root = parse_xml(
            content.lstrip(b" \t\r\n"),
            encoding="utf-8" if chosen else None,
            huge_tree=True,  # one element may hold a whole book
            remove_comments=True,
            remove_pis=True,
        )
    except etree.XMLSyntaxError as error:
        raise StudioError(
            tr(
                "{file}, line {line}: this is not well-formed XML ({cause}). Mend it, name its encoding, "
                "or read it as plain text.",
                file=file.name,
                line=error.lineno,
                cause=error.msg,
            ),
            flag="--encoding and --kind text",
        ) from None
    if not chosen:
        file.decoding.encoding = (root.getroottree().docinfo.encoding or "utf-8").lower()
    return root


def _name(element: Any) -> str:
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def _has_own_text(element: Any) -> bool:
    return any(text and text.strip() for text in (element.text, *(each.tail for each in element)))


def _records(file: File, root: Any) -> list[dict[str, object]]:
    """Siblings of one name, with fields that each occur once."""
    holder = root[0] if len(root) == 1 and len(root[0]) else root
    if not len(holder) or _has_own_text(holder):
        return []
    name, count = Counter(map(_name, holder)).most_common(1)[0]
    if count < 2:
        return []
    elements = [each for each in holder if _name(each) == name]
    if not all(map(_is_record, elements)):
        return []
    others = (_text(each) for each in holder if _name(each) != name)
    if any(len(text.split()) > 2 for text in others):
        file.note(tr_noop("{file}: text outside its “{name}” records was left out."), name=name)
    return [
        dict(element.attrib) | {_name(child): _text(child) for child in element}
        for element in elements
    ]


def _is_record(element: Any) -> bool:
    if _has_own_text(element):
        return False
    if not len(element):
        return len(element.attrib) > 1
    names = list(map(_name, element))
    has_paragraphs = "p" in names or sum(name in _BLOCKS for name in names) > 1
    return not has_paragraphs and len(set(names)) > max(1, len(names) / 2)


def _text(element: Any, is_tei: bool = False) -> str:
    text = "".join(_pieces(element, is_tei, in_line=False))
    if _JOIN in text:
        text = "".join(part.strip(" \t\r").removesuffix("-") for part in text.split(_JOIN))
    return "\n\n".join(
        filter(None, (unwrapped(part.replace("\r", "\n")) for part in text.split("\n")))
    )


def _pieces(element: Any, is_tei: bool, *, in_line: bool) -> Iterator[str]:
    """A line end closes a paragraph. Those in the markup itself mean nothing, and become CRs."""
    name = _name(element)
    if not name:  # an entity such as &mdash;
        yield re.sub("&.*;", " ", html.unescape(element.text))
        return
    is_rejected = name in _REJECTED and _name(element.getparent()) == "choice" if is_tei else False
    if is_rejected or (is_tei and name in _APPARATUS):
        return
    if element.get("break") == "no":
        yield _JOIN
        return
    edge = " " if name in _SPACED else "\n" if name in _BLOCKS or not in_line else ""
    holds_text = name in _BLOCKS or name in _SPACED or _has_own_text(element)
    yield edge + (element.text or "").replace("\n", "\r")
    for child in element:
        yield from _pieces(child, is_tei, in_line=holds_text or edge != "\n")
        yield (child.tail or "").replace("\n", "\r")
    yield edge
