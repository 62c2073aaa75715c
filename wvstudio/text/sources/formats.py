"""The plain text of Markdown, HTML, DOCX, EPUB and PDF files. Paragraphs end in a blank line."""

import contextlib
import io
import logging
import posixpath
import re
import zipfile
from collections.abc import Iterator
from functools import partial
from typing import Any
from urllib.parse import unquote

from wvstudio.errors import StudioError
from wvstudio.i18n import tr
from wvstudio.text.sources.decoding import read_whole
from wvstudio.text.sources.files import ZIP_ENCRYPTED_FLAG, Source, locked

_BLOCK_TAGS = frozenset([
    "p", "div", "h1", "h2", "h3", "h4", "h5", "h6", "hr", "blockquote", "pre", "address",
    "ul", "ol", "li", "dt", "dd", "table", "caption", "tr", "td", "th",
    "main", "section", "article", "aside", "header", "footer", "figcaption",
])  # fmt: skip
_HIDDEN_TAGS = frozenset(
    ["head", "script", "style", "template", "noscript", "svg", "nav", "rt", "rp"]
)
# A line break between two Chinese or Japanese characters, which must not become a space.
_WRAP_IN_CHINESE = re.compile(
    r"(?<=[\u3000-\u9fff\uff00-\uffef])\n[ \t]*(?=[\u3000-\u9fff\uff00-\uffef])"
)
# The "key: value" lines between two "---" at the top of a Markdown file.
_FRONT_MATTER = re.compile(r"\A---\n(?:[\w-]+:.*\n|[ \t-].*\n){1,100}?---\n")

_DOCX_NAMESPACE = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_DOCX_MARKS = {"tab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Deleted text, the old place of moved text, a paragraph's settings, and pronunciation guides.
_DOCX_HIDDEN = ("del", "moveFrom", "pPr", "rt")
_PARAGRAPH_END = "\0"  # XML cannot hold this character, so it is never part of the text


@contextlib.contextmanager
def parsing(name: str, kind: str) -> Iterator[None]:
    """Turns any error into one clear message: on a damaged file the libraries raise all kinds."""
    try:
        yield
    except (StudioError, MemoryError):
        raise
    except Exception as error:
        raise StudioError(
            tr(
                "{file} is not a whole {kind} file: it is cut or damaged. "
                "Open it in its own program and save it again.",
                file=name,
                kind=kind,
            )
        ) from error


class _HtmlText:
    """Collects text as lxml's parser calls `start`, `data`, `end` and `close`.

    No tree is built, so tags may be nested to any depth.
    """

    def __init__(self) -> None:
        self._parts: list[str] = []
        self._run: list[str] = []  # the text since the last break
        self._hidden = 0  # how many hidden tags are open
        self._preformatted = 0  # how many <pre> tags are open

    def _tag(self, tag: str, step: int) -> None:
        """`step` is 1 where the tag opens, and -1 where it closes."""
        if tag in _BLOCK_TAGS:
            self._end_run()
            self._parts.append("\n\n")
        elif tag == "br" and step > 0:
            self._end_run()
            self._parts.append("\n")
        if tag in _HIDDEN_TAGS:
            self._hidden += step
        if tag == "pre":
            self._preformatted += step

    def _end_run(self) -> None:
        text = "".join(self._run)
        if not self._preformatted:
            text = " ".join(_WRAP_IN_CHINESE.sub("", text).split())
        self._parts.append(text)
        self._run = []

    def start(self, tag: str, _attributes: Any) -> None:
        self._tag(tag, 1)

    def end(self, tag: str) -> None:
        self._tag(tag, -1)

    def data(self, text: str) -> None:
        if not self._hidden:
            self._run.append(text)

    def close(self) -> str:
        self._end_run()
        return re.sub(r"\n{3,}", "\n\n", "".join(self._parts)).strip()


def html_text(markup: str) -> str:
    from lxml import etree

    parser = etree.HTMLParser(target=_HtmlText(), encoding="utf-8", huge_tree=True, no_network=True)
    # XHTML may close these in one tag, which an HTML parser takes as never closed.
    markup = re.sub(r"<(?:title|script|style)\b[^<>]*/>", "", markup)
    parser.feed(markup.encode() or b" ")  # lxml refuses empty input
    return str(parser.close())


def markdown_text(markup: str) -> str:
    from markdown_it import MarkdownIt

    converter = MarkdownIt("commonmark", {"breaks": True}).enable("table")
    return html_text(converter.render(_FRONT_MATTER.sub("", markup)))


def docx_text(source: Source) -> str:
    import docx

    def text_of(node: Any) -> str:
        tag = node.tag.removeprefix(_DOCX_NAMESPACE) if isinstance(node.tag, str) else ""
        if tag == "t":
            return node.text or ""
        # A Fallback repeats its neighbour's content for older programs.
        if tag in _DOCX_HIDDEN or tag.endswith("}Fallback"):
            return ""
        inner = _DOCX_MARKS.get(tag, "") + "".join(map(text_of, node))
        return inner + _PARAGRAPH_END if tag == "p" else inner

    body = docx.Document(io.BytesIO(source.whole())).element.body
    paragraphs = text_of(body).split(_PARAGRAPH_END)[:-1]
    # Text pasted into Word has a paragraph for each line, and empty ones between paragraphs.
    spaced = paragraphs.count("") > len(paragraphs) / 20
    by_line = spaced and not any("\n" in paragraph for paragraph in paragraphs)
    return ("\n" if by_line else "\n\n").join(paragraphs)


def epub_text(source: Source) -> str:
    """An EPUB is a zip of HTML chapters, with a package file that lists them in reading order."""
    from lxml import etree

    with zipfile.ZipFile(io.BytesIO(source.whole())) as book:

        def xml(name: str) -> Any:
            return etree.fromstring(book.read(name), etree.XMLParser(resolve_entities=False))

        package_name = xml("META-INF/container.xml").find(".//{*}rootfile").get("full-path")
        package = xml(package_name)
        files = {item.get("id"): item.get("href") for item in package.iterfind(".//{*}item")}
        encrypted = set()
        if "META-INF/encryption.xml" in book.namelist():
            references = xml("META-INF/encryption.xml").iterfind(".//{*}CipherReference")
            encrypted = {unquote(reference.get("URI")) for reference in references}
        chapters = []
        for entry in package.iterfind(".//{*}itemref"):
            relative = unquote(files[entry.get("idref")])
            name = posixpath.normpath(posixpath.join(posixpath.dirname(package_name), relative))
            if name in encrypted or book.getinfo(name).flag_bits & ZIP_ENCRYPTED_FLAG:
                raise locked(source.name)
            chapter = Source(source.name, ".html", partial(book.open, name), source.size)
            chapters.append(html_text(read_whole(chapter)))
    return "\n\n".join(chapters)


def pdf_text(source: Source) -> tuple[str, int]:
    """The text, and the number of pages that have none."""
    import pypdf

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    try:
        pages = [page.extract_text() for page in pypdf.PdfReader(io.BytesIO(source.whole())).pages]
    except (pypdf.errors.FileNotDecryptedError, pypdf.errors.DependencyError):
        raise locked(source.name) from None
    without_text = sum(not page.strip() for page in pages)
    if without_text == len(pages):
        raise StudioError(
            tr(
                "{file} is a scanned PDF without a text layer. "
                "Run text recognition (OCR) on it first.",
                file=source.name,
            )
        )
    text = "\n".join(page.strip("\n") for page in pages)
    # A PDF's fonts can give NULs, and half characters that UTF-8 cannot hold.
    return text.encode("utf-8", "replace").decode().replace("\0", ""), without_text
