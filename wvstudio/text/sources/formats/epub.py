"""EPUB books."""

import contextlib
import io
import itertools
import posixpath
import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any
from urllib.parse import unquote

from wvstudio.text.sources.decoding import read_whole
from wvstudio.text.sources.discovery import ZIP_ENCRYPTED_FLAG
from wvstudio.text.sources.files import SourceFile, locked
from wvstudio.text.sources.formats.file import Document, File, parse_xml
from wvstudio.text.sources.formats.web import html_text

_BEGINNING_CHARACTERS = 150  # enough to tell a chapter from its line in the printed contents
_BEGINNING_MARKUP = 30_000
_OTHER_LISTS = {"landmarks", "page-list", "loi", "lot"}
_SECTION_NUMBER = re.compile(r"(\d+|[IVXLC]+)\.?")


def read_epub(file: File) -> list[Document]:
    """An EPUB is a zip of HTML chapters, with a package file that lists them in reading order."""
    with zipfile.ZipFile(io.BytesIO(file.content("epub"))) as book:
        container = parse_xml(book.read("META-INF/container.xml"))
        package_name = container.find(".//{*}rootfile").get("full-path")
        package = parse_xml(book.read(package_name))
        files = {item.get("id"): item.get("href") for item in package.iterfind(".//{*}item")}
        encrypted = set()
        if (listing := "META-INF/encryption.xml") in book.namelist():
            references = parse_xml(book.read(listing)).iterfind(".//{*}CipherReference")
            encrypted = {unquote(reference.get("URI")) for reference in references}
        pages = {}
        for entry in package.iterfind(".//{*}itemref"):
            name = _resolved(package_name, files[entry.get("idref")])
            if name in encrypted or book.getinfo(name).flag_bits & ZIP_ENCRYPTED_FLAG:
                raise locked(file.name)
            chapter = SourceFile(file.name, ".html", partial(book.open, name), file.source.size)
            pages[name] = read_whole(chapter)
        # A book can be read without its contents, so a damaged list is no reason to refuse it.
        with contextlib.suppress(KeyError, SyntaxError):
            file.contents = tuple(_chapters(_contents(book, package, package_name), pages))
    return file.as_document("\n\n".join(map(html_text, pages.values())))


def _resolved(base: str, link: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(base), unquote(link)))


@dataclass(frozen=True)
class _Entry:
    title: str
    link: str  # from the top of the zip, perhaps with an #anchor
    children: list["_Entry"]


def _contents(book: zipfile.ZipFile, package: Any, package_name: str) -> list[_Entry]:
    """EPUB 3 has them in a page's <nav>, and EPUB 2 in an NCX file."""
    for item in package.iterfind(".//{*}item"):
        is_nav = "nav" in item.get("properties", "").split()
        if is_nav or item.get("media-type") == "application/x-dtbncx+xml":
            name = _resolved(package_name, item.get("href", ""))
            root = parse_xml(book.read(name), recover=True)
            lists = [] if root is None else root.iter("{*}nav", "{*}navMap")
            for listing in lists:
                if not _OTHER_LISTS & set(listing.values()) and (found := _entries(listing, name)):
                    return found
    return []


def _entries(parent: Any, base: str) -> list[_Entry]:
    entries = []
    for item in [*parent.iterfind("{*}navPoint"), *parent.iterfind("{*}ol/{*}li")]:
        label = next(item.iterchildren("{*}navLabel", "{*}a", "{*}span"), None)
        target = next(item.iter("{*}content", "{*}a"), None)
        if label is not None and target is not None:
            link = target.get("src") or target.get("href", "")
            title = " ".join("".join(label.itertext()).split())
            entries.append(_Entry(title, _resolved(base, link), _entries(item, base)))
    return entries


def _chapters(entries: list[_Entry], pages: dict[str, str]) -> Iterator[str]:
    """As in `FileRecord.contents`. A volume, which has no text of its own, gives its chapters."""
    for entry in entries:
        has_chapters = any(not _SECTION_NUMBER.fullmatch(each.title) for each in entry.children)
        if has_chapters and (len(entries) == 1 or _is_only_a_title(entry, pages)):
            yield from _chapters(entry.children, pages)
        elif beginning := _beginning(entry.link, pages):
            yield f"{entry.title}\n{beginning[:_BEGINNING_CHARACTERS]}"


def _is_only_a_title(entry: _Entry, pages: dict[str, str]) -> bool:
    first_child = _beginning(entry.children[0].link, pages)[:_BEGINNING_CHARACTERS]
    return first_child in _beginning(entry.link, pages)[: 3 * _BEGINNING_CHARACTERS]


def _beginning(link: str, pages: dict[str, str]) -> str:
    """The first words from there on, which may be on a later page if this one is a picture."""
    name, _, anchor = link.partition("#")
    text = ""
    for page, markup in itertools.dropwhile(lambda item: item[0] != name, pages.items()):
        anchored = rf"""\s(?:id|name)\s*=\s*["']{re.escape(anchor)}["']"""
        match = re.search(anchored, markup) if anchor and page == name else None
        start = max(0, markup.rfind("<", 0, match.start())) if match else 0
        text += " " + html_text(markup[start : start + _BEGINNING_MARKUP])
        if len(text) > 3 * _BEGINNING_CHARACTERS or len(markup) > start + _BEGINNING_MARKUP:
            break
    return " ".join(text.split())
