"""What a table's cells really say: marks for a missing value, markup, and stray spellings."""

import html
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

from wvstudio.text.sources.formats.web import html_text

# As R, pandas, databases and spreadsheets write them. “None” is left, since people answer so.
_MISSING = frozenset([
    "na", "n/a", "<na>", "nan", "nat", "null", r"\n",
    "#n/a", "#null!", "#value!", "#ref!", "#name?", "#div/0!", "#num!",
])  # fmt: skip
# Only HTML's common tags, so that <unk> and “a < b” stay as they are.
_TAG = re.compile(
    r"</?(?:br|p|div|span|a|b|i|u|em|strong|ul|ol|li|h[1-6]|img|font|blockquote|table|td|tr|sup|sub)"
    r"(?:\s*/?|\s[^<>]{0,500}=[^<>]{0,2000})>",
    re.IGNORECASE,
)
_ENTITY = re.compile(r"&#?\w{1,10};")
_TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]{0,30}m")
_CODE = re.compile("[A-Z]{2}")
# One Chinese or Japanese character, or a run of letters.
_WORDS = re.compile(r"[\u3040-\u9fff]|[^\W\d_]+")
_URL = re.compile(r"\w+://\S+$")


def is_missing(cell: str) -> bool:
    return len(cell) < 12 and cell.strip().casefold() in _MISSING


def word_count(cell: str) -> int:
    """Roughly how many words a cell has. The start of a long one is enough to judge by."""
    if is_missing(cell):
        return 0
    if _URL.match(cell):
        return 1
    return len(_WORDS.findall(cell[:2000]))


def without_markup(text: str) -> str:
    text = _TERMINAL_COLOUR.sub("", text)
    if _TAG.search(text):
        return html_text(text)
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)


def without_marks(cells: Sequence[str]) -> list[str]:
    """Marks for a missing value become empty. Beside codes such as EU, though, NA is one too."""
    marks = set(filter(is_missing, set(cells)))
    if any(_CODE.fullmatch(cell) for cell in set(cells) - marks):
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
