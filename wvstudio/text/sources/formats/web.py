"""HTML and Markdown. Paragraphs end in a blank line."""

import re
from typing import Any

from wvstudio.common import lazy_pattern
from wvstudio.text.sources.formats.file import Document, File

_BLOCK_TAGS = frozenset([
    "p", "div", "h1", "h2", "h3", "h4", "h5", "h6", "hgroup", "hr", "blockquote", "pre", "address",
    "ul", "ol", "li", "dl", "dt", "dd", "menu", "table", "caption", "tr", "td", "th",
    "body", "main", "section", "article", "aside", "header", "footer", "figure", "figcaption",
    "center", "details", "summary", "dialog", "marquee", "form", "fieldset", "legend",
    "select", "optgroup", "option", "textarea",
])  # fmt: skip
_APART_TAGS = frozenset(["img", "input", "button", "label", "video", "audio", "iframe"])
_HIDDEN_TAGS = frozenset(
    ["title", "script", "style", "template", "noscript", "svg", "nav", "rt", "rp"]
)
# A line break between two Chinese or Japanese characters, which must not become a space.
_WRAP_IN_CHINESE = lazy_pattern(
    r"(?<=[\u3000-\u9fff\uff00-\uffef])\n[ \t]*(?=[\u3000-\u9fff\uff00-\uffef])"
)
# The "key: value" lines between two "---" at the top of a Markdown file.
_FRONT_MATTER = lazy_pattern(r"\A---\n(?:\w[\w-]*:.*\n|[ \t-].*\n){1,100}?---\n")
_CODE_CHUNK = lazy_pattern(r"(?ms)^```\{.*?^```")  # of R Markdown and Quarto


class _HtmlText:
    """Collects text as lxml's parser calls `start`, `data`, `end` and `close`.

    No tree is built, so tags may be nested to any depth.
    """

    def __init__(self, quote_mark: str) -> None:
        self._quote_mark = quote_mark
        self._quoted = 0  # how many <blockquote> tags are open
        self._parts: list[str] = []
        self._run: list[str] = []  # the text since the last break
        self._hidden = 0  # how many hidden tags are open
        self._preformatted = 0  # how many <pre> tags are open

    def _tag(self, tag: str, step: int) -> None:
        """`step` is 1 where the tag opens, and -1 where it closes."""
        if tag in _BLOCK_TAGS:
            self._end_run("\n\n")
        elif tag == "br" and step > 0:
            self._end_run("\n")
        elif tag in _APART_TAGS:
            self._run.append(" ")
        if tag in _HIDDEN_TAGS:
            self._hidden += step
        if tag == "pre":
            self._preformatted += step
        if tag == "blockquote":
            self._quoted += step

    def _end_run(self, ending: str) -> None:
        text = "".join(self._run)
        text = text if self._preformatted else unwrapped(text)
        if text and self._quoted:
            text = self._quote_mark + text.replace("\n", "\n" + self._quote_mark)
        self._parts += [text, ending]
        self._run = []

    def start(self, tag: str, _attributes: Any) -> None:
        self._tag(tag, 1)

    def end(self, tag: str) -> None:
        self._tag(tag, -1)

    def data(self, text: str) -> None:
        if not self._hidden:
            self._run.append(text)

    def close(self) -> str:
        self._end_run("")
        return re.sub(r"\n{3,}", "\n\n", "".join(self._parts)).strip()


def html_text(markup: str, quote_mark: str = "") -> str:
    """`quote_mark` is put before each line of a block quotation."""
    from lxml import etree

    target = _HtmlText(quote_mark)
    parser = etree.HTMLParser(target=target, encoding="utf-8", huge_tree=True, no_network=True)
    # XHTML may close these in one tag, which an HTML parser takes as never closed.
    markup = re.sub(r"<(?:title|script|style)\b[^<>]*/>", "", markup)
    parser.feed(markup.encode("utf-8", "replace") or b" ")  # lxml refuses empty input
    return str(parser.close())


def unwrapped(text: str) -> str:
    """One paragraph on one line."""
    return " ".join(_WRAP_IN_CHINESE.sub("", text).split())


def read_html(file: File) -> list[Document]:
    # chardet follows a page's declared charset, unless the page has since been saved in another.
    return file.as_document(html_text(file.text()))


def read_markdown(file: File) -> list[Document]:
    from markdown_it import MarkdownIt

    converter = MarkdownIt("commonmark", {"breaks": True}).enable("table")
    markup = _CODE_CHUNK.sub("", _FRONT_MATTER.sub("", file.text()))
    return file.as_document(html_text(converter.render(markup)))
