"""A wiki's articles, from a MediaWiki dump or from WikiExtractor. Both are streamed."""

import html
import re
from collections.abc import Iterator

from wvstudio.i18n import tr_noop
from wvstudio.text import limits
from wvstudio.text.sources.decoding import decode
from wvstudio.text.sources.formats.cells import without_markup
from wvstudio.text.sources.formats.fields import TEXT, documents_of_parts
from wvstudio.text.sources.formats.file import Document, File, lines_of
from wvstudio.text.sources.formats.kind import Kind
from wvstudio.text.sources.formats.wikitext import plain_text

_DOC = r'<doc id="[^"\n]*"[^\n]{0,500} title="([^\n]*?)"[^"\n]*>\n'
_ARTICLES = "0"  # the number of their namespace
_FILES_AND_CATEGORIES = ("6", "14")
_REDIRECT = re.compile(r"\s*#\w+:? ?\[\[[^\n]*\]\]\s*(?:$|[\[{])")


def read_extracted(file: File) -> Iterator[Document]:
    return documents_of_parts(file, ("title",), _extracted(file))


def _extracted(file: File) -> Iterator[dict[str, str]]:
    title = ""
    lines: list[str] = []
    size = 0
    for line in lines_of(file.blocks()):
        if opening := line.startswith("<doc ") and re.match(_DOC, line):
            if size:
                yield _article(title, lines)
            title, lines, size = opening[1], [], 0
        elif line.strip() != "</doc>":
            lines.append(line)
            size += len(line)
            limits.check_document(file.name, size, file.source.size)
    yield _article(title, lines)


def _article(title: str, lines: list[str]) -> dict[str, str]:
    # Links, if they were kept, are escaped HTML.
    text = "\n".join(without_markup(html.unescape(line.rstrip())) for line in lines)
    return {"title": html.unescape(title), TEXT: text}


def read_dump(file: File) -> Iterator[Document]:
    file.note(
        tr_noop(
            "{file}: each article's last version was read, without templates, tables and "
            "references. Redirects and the wiki's other pages were left out."
        )
    )
    return documents_of_parts(file, ("title", "date"), _articles(file))


def _articles(file: File) -> Iterator[dict[str, str]]:
    """Other pages count only where there is no article, as in an export of talk pages."""
    is_empty = True
    for page in _pages(file, only_articles=True):
        is_empty = False
        yield page
    if is_empty:
        yield from _pages(file, only_articles=False)


def _pages(file: File, *, only_articles: bool) -> Iterator[dict[str, str]]:
    from lxml import etree

    tags = ("{*}namespace", "{*}revision", "{*}page")
    parser = etree.XMLPullParser(tag=tags, resolve_entities=False)
    unseen: set[str] = set()  # the wiki's own words for “File” and “Category”
    markup = date = ""
    for block in decode(file.source, "utf-8", file.decoding):
        parser.feed(block.encode())
        for _, element in parser.read_events():
            if element.tag.endswith("revision"):
                markup, date = (element.findtext("{*}" + tag, "") for tag in ("text", "timestamp"))
            elif element.tag.endswith("page"):
                is_wanted = element.findtext("{*}ns", _ARTICLES) == _ARTICLES or not only_articles
                if (
                    is_wanted
                    and element.find("{*}redirect") is None
                    and not _REDIRECT.match(markup)
                ):
                    title = element.findtext("{*}title", "")
                    yield {"title": title, "date": date, TEXT: plain_text(markup, unseen)}
                markup = date = ""
            elif element.get("key") in _FILES_AND_CATEGORIES:
                unseen.add((element.text or "").casefold())
            element.clear()
            if (before := element.getprevious()) is not None and before.tag == element.tag:
                element.getparent().remove(before)
    parser.close()


KINDS = (
    Kind("WikiExtractor", "", read_extracted, _DOC + r"(?!\s*<)", is_sure=True),
    Kind("MediaWiki", "", read_dump, r"(<\?xml[^>]*>\s*)?<mediawiki\b", is_sure=True),
)
