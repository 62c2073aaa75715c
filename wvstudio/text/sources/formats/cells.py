"""What a table's cells really say: marks for a missing value, markup, and stray spellings."""

import html
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

from wvstudio.common import lazy_pattern
from wvstudio.text.sources.formats.web import html_text

# As R, pandas, databases and spreadsheets write them. “None” is left, since people answer so.
_MISSING = frozenset([
    "na", "n/a", "<na>", "nan", "nat", "null", r"\n",
    "#n/a", "#null!", "#value!", "#ref!", "#name?", "#div/0!", "#num!",
])  # fmt: skip
# What a site writes where a text has gone or never was: in brackets, or in its own few words.
_GONE = r"deleted|removed|omitted|redacted|(?:un|not |no \w+ )available|no text|已删除|被删除"
_PLACEHOLDER = lazy_pattern(
    rf"[\[<(【][\w ]{{0,20}}(?<![a-z])(?:{_GONE})(?: by [\w ]{{1,20}}| user)? ?[\]>)】]"
    r"|\[ ?removed by [^\[\]]+\]|no abstract(?: is)?(?: available)?|abstract (?:not |un)available"
    r"|(?:this|the) (?:message|comment|post|tweet) (?:was|has been) (?:deleted|removed)"
    r"|you deleted this message|liked a message|reacted \S+ to your message"
    r"|(?:\S+ ){1,3}sent an attachment",
    re.IGNORECASE,
)
_BRACKETED = lazy_pattern(r"[\[【][^\W\d][\w ]{0,40}[\]】]")
# Slack's and Discord's mentions, channels, links and own emoji: <@U12>, <#C3|news>, <:wave:45>.
_CHAT_MARKUP = lazy_pattern(
    r"<(?:[@#][!&]?[A-Z\d]{3,30}|![a-z]{4,8}|a?:\w{1,40}:\d{1,30}|(?P<link>(?:https?|mailto):[^\s<>|]{1,2000}))"
    r"(?:\|(?P<label>[^<>]{0,500}))?>"
)
# Only HTML's common tags, so that <unk> and “a < b” stay as they are.
_TAG = lazy_pattern(
    r"</?(?:br|p|div|span|a|b|i|u|em|strong|ul|ol|li|h[1-6]|img|font|blockquote|table|td|tr|sup|sub)"
    r"(?:\s*/?|\s[^<>]{0,500}=[^<>]{0,2000})>",
    re.IGNORECASE,
)
_ENTITY = lazy_pattern(r"&#?\w{1,10};")
_TERMINAL_COLOUR = lazy_pattern(r"\x1b\[[\d;]{0,30}m")
_CODE = lazy_pattern("[A-Z]{2}")
# One Chinese or Japanese character, or a run of letters.
_WORDS = lazy_pattern(r"[\u3040-\u9fff]|[^\W\d_]+")
_URL = lazy_pattern(r"\w+://\S+$")


def is_missing(cell: str) -> bool:
    return len(cell) < 12 and cell.strip().casefold() in _MISSING


def is_placeholder(cell: str) -> bool:
    return len(cell) < 120 and bool(_PLACEHOLDER.fullmatch(cell.strip(" \n.")))


def recurring_placeholders(texts: Sequence[str]) -> set[str]:
    """A few words in brackets that stand for several texts, as [Foto] or [图片], in any language."""
    return {text for text, n in Counter(texts).items() if n > 1 and _BRACKETED.fullmatch(text)}


def words_of(cell: str) -> set[str]:
    """Those of its start."""
    return set(_WORDS.findall(without_markup(cell[:2000]).casefold()))


def word_count(cell: str) -> int:
    """Roughly how many words a cell has. The start of a long one is enough to judge by."""
    if is_missing(cell):
        return 0
    if _URL.match(cell):
        return 1
    return len(_WORDS.findall(cell[:2000]))


def without_markup(text: str) -> str:
    if "<" not in text and "&" not in text and "\x1b" not in text:
        return text
    text = _TERMINAL_COLOUR.sub("", text)
    text = _CHAT_MARKUP.sub(lambda markup: markup["label"] or markup["link"] or " ", text)
    if _TAG.search(text):
        return html_text(text)
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)


def without_marks(cells: Sequence[str]) -> list[str]:
    """Marks for a missing value become empty. Beside codes such as EU, though, NA is one too."""
    # The author of a deleted post is “[deleted]”, who is no one person.
    values = set(cells)
    marks = {*filter(is_missing, values), "[deleted]", "[removed]"}
    if "NA" in marks and any(map(_CODE.fullmatch, values - marks)):
        marks.discard("NA")
    return ["" if cell in marks else cell for cell in cells]


def other_spellings(cells: Sequence[str]) -> dict[str, str]:
    """Values that differ from a commoner one only in capitals, spaces or width, with that one."""
    usual: dict[str, str] = {}
    found = {}
    for cell, _ in Counter(cells).most_common():
        key = " ".join(unicodedata.normalize("NFKC", cell[:200]).casefold().split()) + cell[200:]
        if usual.setdefault(key, cell) != cell:
            found[cell] = usual[key]
    return found
