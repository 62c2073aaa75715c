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
from wvstudio.text.sources.files import Source, locked

_BLOCK_TAGS = frozenset(
    [
        "p",
        "div",
        "h1",
        "h2",
        "h3",
        "h4",
        "h5",
        "h6",
        "li",
        "dt",
        "dd",
        "td",
        "th",
        "tr",
        "blockquote",
        "pre",
        "section",
        "article",
        "header",
        "footer",
        "figcaption",
        "caption",
        "hr",
        "ul",
        "ol",
        "table",
        "main",
        "aside",
        "address",
    ]
)
_HIDDEN_TAGS = frozenset(
    ["head", "script", "style", "template", "noscript", "svg", "nav", "rt", "rp"]
)
_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_WORD_MARKS = {"tab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_WRAP_IN_CHINESE = re.compile(
    r"(?<=[\u3000-\u9fff\uff00-\uffef])\n[ \t]*(?=[\u3000-\u9fff\uff00-\uffef])"
)


@contextlib.contextmanager
def parsing(name: str, kind: str) -> Iterator[None]:
    """The libraries raise errors of every class on a damaged file."""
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
    """A target for lxml's parser, which builds no tree and so has no depth limit."""

    def __init__(self) -> None:
        self._parts: list[str] = []
        self._run: list[str] = []
        self._hidden = 0
        self._preformatted = 0

    def _tag(self, tag: str, step: int) -> None:
        if tag in _BLOCK_TAGS or tag == "br" and step > 0:
            self._end_run()
            self._parts.append("\n" if tag == "br" else "\n\n")
        self._hidden += step * (tag in _HIDDEN_TAGS)
        self._preformatted += step * (tag == "pre")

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
    parser.feed(markup.encode() or b" ")
    return str(parser.close())


def markdown_text(markup: str) -> str:
    from markdown_it import MarkdownIt

    body = re.sub(r"\A---\n(?:[\w-]+:.*\n|[ \t-].*\n){1,100}?---\n", "", markup)  # front matter
    return html_text(MarkdownIt("commonmark", {"breaks": True}).enable("table").render(body))


def docx_text(source: Source) -> str:
    import docx

    def text_of(node: Any) -> str:
        tag = node.tag.removeprefix(_WORD) if isinstance(node.tag, str) else ""
        if tag == "t":
            return node.text or ""
        if tag in ("del", "moveFrom", "pPr", "rt") or tag.endswith("}Fallback"):
            return ""
        inner = _WORD_MARKS.get(tag, "") + "".join(map(text_of, node))
        return inner + "\0" if tag == "p" else inner

    body = docx.Document(io.BytesIO(source.whole())).element.body
    paragraphs = text_of(body).split("\0")[:-1]
    # Text pasted into Word has a paragraph for each line, and empty ones between paragraphs.
    spaced = paragraphs.count("") > len(paragraphs) / 20
    by_line = spaced and not any("\n" in paragraph for paragraph in paragraphs)
    return ("\n" if by_line else "\n\n").join(paragraphs)


def epub_text(source: Source) -> str:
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
            if name in encrypted or book.getinfo(name).flag_bits & 1:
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
    return text.encode("utf-8", "replace").decode().replace("\0", ""), without_text
