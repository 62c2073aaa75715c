"""RSS, Atom and WordPress's export: a document for each post."""

import html
import re
from collections.abc import Iterator
from typing import Any

from wvstudio.i18n import tr_noop
from wvstudio.text.sources.formats.fields import TEXT, documents_of_parts
from wvstudio.text.sources.formats.file import Document, File
from wvstudio.text.sources.formats.web import html_text

_ITEMS = {"rss": "{*}channel/{*}item", "RDF": "{*}item", "feed": "{*}entry"}  # by the root's name
_BODIES = ("encoded", "content", "description", "summary")
_NESTED = ("comment", "postmeta")  # in WordPress's export
_SHORTCODE = re.compile(r"\[/?(?:caption|gallery|embed|audio|video|[a-z_]+ \w+=)[^\[\]]*\]")


def items_of(root: Any) -> list[Any]:
    """Empty unless it is a feed."""
    path = _ITEMS.get(root.tag.rpartition("}")[2])
    return root.findall(path) if path else []


def read_feed(file: File, items: list[Any]) -> Iterator[Document]:
    posts = [_post(item) for item in items if _is_post(item)]
    if others := len(items) - len(posts) + sum(len(item.findall("{*}comment")) for item in items):
        file.note(
            tr_noop("{file}: {count} comments, attachments and deleted posts were left out."),
            count=others,
        )
    columns = dict.fromkeys(name for post in posts for name in post if name != TEXT)
    for document in documents_of_parts(file, tuple(columns), posts):
        for name in _BODIES:  # columns only so that they can be chosen as the text
            document.cells.pop(name, None)
        yield document


def _is_post(item: Any) -> bool:
    is_deleted = item.findtext("{*}status") == "trash"
    kind = item.findtext("{*}post_type", "")
    return not is_deleted and not kind.startswith(("attachment", "nav_menu", "wp_", "custom_css"))


def _post(item: Any) -> dict[str, str]:
    """Its fields under their own names. Its text is the fullest of them."""
    fields: dict[str, list[str]] = {}
    for child in item.iterfind("{*}*"):
        name = child.tag.rpartition("}")[2]
        if name not in _NESTED:
            fields.setdefault(name, []).append(_value(child, name))
    post = {
        name: max(values, key=len) if name in _BODIES else "; ".join(filter(None, values))
        for name, values in fields.items()
    }
    body = max((post.get(name, "") for name in _BODIES), key=len)
    return post | {TEXT: body or post.get("title", "")}


def _value(element: Any, name: str) -> str:
    from lxml import etree

    if name not in (*_BODIES, "title"):
        text = element.findtext("{*}name") or " ".join(element.itertext()).strip()
        return text or element.get("term") or element.get("href", "")
    if len(element):  # XHTML
        inner = (etree.tostring(child, encoding="unicode") for child in element)
        return html_text("".join([html.escape(element.text or ""), *inner]))
    # WordPress marks a paragraph by a blank line alone.
    return html_text(_SHORTCODE.sub("", element.text or "").replace("\n\n", "<p>"))
