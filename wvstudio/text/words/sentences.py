"""Finds where sentences end."""

import enum
import re
from collections.abc import Iterable, Iterator

from wvstudio.errors import StudioError
from wvstudio.i18n import tr
from wvstudio.text import limits

_ABBREVIATIONS = frozenset(
    [
        "mr",
        "mrs",
        "ms",
        "messrs",
        "mme",
        "mlle",
        "dr",
        "prof",
        "st",
        "sr",
        "jr",
        "rev",
        "hon",
        "capt",
        "col",
        "gen",
        "lt",
        "sgt",
        "gov",
        "sen",
        "rep",
        "mt",
        "vs",
        "cf",
        "viz",
        "approx",
        "dept",
        "sra",
        "srta",
        "hr",
        "fr",
    ]
)
_BEFORE_LOWER_CASE = frozenset(
    [
        "etc",
        "inc",
        "ltd",
        "co",
        "corp",
        "bros",
        "esq",
        "al",
        "jan",
        "feb",
        "aug",
        "sept",
        "oct",
        "nov",
        "dec",
        "ave",
        "ft",
        "lb",
        "oz",
        "bzw",
        "usw",
    ]
)
_BEFORE_NUMBER = _BEFORE_LOWER_CASE | {
    "no",
    "nos",
    "vol",
    "p",
    "pp",
    "fig",
    "ch",
    "art",
    "c",
    "ca",
    "nr",
}
_CLOSERS = "\"'”’»«)\\]_*」』）】》"
_STOPS = ".!?…।॥؟۔։።"
_WIDE_STOPS = "。！？｡．"
# Most ends need no second look: a point between a capital and what ends no abbreviation.
_TAILS = "|".join(sorted({word[-3:] + r"\." for word in _ABBREVIATIONS if len(word) >= 3}))
_PLAIN_END = rf"(?<=[a-z]{{3}}\.)(?=\s[A-Z])(?<!{_TAILS})(?P<plain>)"
_END = re.compile(
    f"[{_STOPS}{_WIDE_STOPS}\n]"
    f"(?:{_PLAIN_END}|(?<!\n)[{_STOPS}{_WIDE_STOPS}]*(?P<closers>[{_CLOSERS}]*))?"
)
_CLOSERS_ON_NEXT_LINE = re.compile("\n[”’」』）】》]+")
_NEXT_LETTER = re.compile(r"\s*(\S?)")
_BLANK_LINE = re.compile(r"[^\S\n]*\n")
_LAST_WORD = re.compile(r"(?:[^\W\d_]|\.)*$")
_ENDS_SENTENCE = re.compile(f"[{_STOPS}{_WIDE_STOPS}][{_CLOSERS}]*$")
_WIDE = re.compile("[\u3000-\u9fff\uff00-\uffef]")


class Layout(enum.Enum):
    LINES = enum.auto()  # a sentence to a line, whatever its punctuation
    PARAGRAPHS = enum.auto()  # punctuation and line ends both end sentences
    WRAPPED = enum.auto()  # only punctuation and blank lines do


def detect_layout(sample: str) -> Layout:
    lines = [line.rstrip() for line in sample.split("\n")]
    sample = "\n".join(lines)
    breaks = [pair for pair in zip(lines, lines[1:], strict=False) if pair[0] and pair[1]]
    if not breaks:
        return Layout.PARAGRAPHS
    filled = sum(map(bool, lines))
    ends = len(sentence_ends(sample + "\n", Layout.WRAPPED, paragraphs=False))
    if ends < filled / 15:
        long_lines = len(sample) > 300 * filled
        return Layout.PARAGRAPHS if ends and long_lines else Layout.LINES
    # A break in mid-sentence is a wrap if its line was full, or the next goes on in lower case.
    open_breaks = [pair for pair in breaks if not _ENDS_SENTENCE.search(pair[0][-8:])]
    if len(open_breaks) < 0.5 * len(breaks):
        return Layout.PARAGRAPHS
    width = sorted(len(line) for line, _ in open_breaks)[len(open_breaks) * 9 // 10]
    full = sum(len(a) + min(len(b.split()[0]), 15) >= 0.8 * width for a, b in open_breaks)
    continued = sum(b.lstrip()[0].islower() for _, b in open_breaks)
    paragraphs = re.split(r"\n\s*\n", sample.strip())
    closed = any(_ENDS_SENTENCE.search(p[-8:]) for p in paragraphs) or len(sample) > 30_000
    if closed and (
        full >= 0.75 * len(open_breaks)
        or (continued >= 0.6 * len(open_breaks) and sample.lstrip()[:1].isupper())
    ):
        return Layout.WRAPPED
    return Layout.PARAGRAPHS


def sentence_ends(text: str, layout: Layout, *, paragraphs: bool = True) -> list[int]:
    """The place after each sentence's last character."""
    if layout is Layout.LINES:
        return [match.end() for match in re.finditer("\n", text)]
    ends = []
    wrapped = layout is Layout.WRAPPED
    for match in _END.finditer(text):
        start, end = match.span()
        mark = text[start]
        if match.lastgroup == "plain":
            ends.append(end)
        elif mark == "\n":
            if not wrapped or (paragraphs and _BLANK_LINE.match(text, end)):
                ends.append(end)
        elif mark in "。！？｡" and text[start - 1 : start] > "\x7f" or mark == "。":
            closers = _CLOSERS_ON_NEXT_LINE.match(text, end) if wrapped else None
            ends.append(closers.end() if closers else end)
        elif text[end : end + 1].isspace():
            if _is_stop(text, start, end, quoted=bool(match["closers"])):
                ends.append(end)
        elif mark in "！？" or (
            mark in "!?.．" and _WIDE.match(text, end) and _WIDE.match(text, start - 1)
        ):
            ends.append(end)
    return ends


def _is_stop(text: str, start: int, end: int, *, quoted: bool) -> bool:
    following = text[end + 1 : end + 2]
    if following.isspace():
        following = _NEXT_LETTER.match(text, end)[1]  # type: ignore[index]
    if following.islower() and (quoted or text[start] == "…" or text[start + 1] == "."):
        return False  # “What?” he asked.
    if (
        text[start] not in ".．"
        or quoted
        or text[max(0, start - 7) : start].isalpha()
        and start >= 7
    ):
        return True
    word = _LAST_WORD.search(text, max(0, start - 8), start)[0]  # type: ignore[index]
    lower = word.lower()
    if len(word) == 1 and word.isupper():  # an initial, unless it is "I" or ends "B2B"
        return word == "I" or text[max(0, start - 2) : start - 1].isdigit()
    if "." in word and all(len(part) <= 2 for part in word.split(".")):  # e.g., U.S.
        return False
    return not (
        lower in _ABBREVIATIONS
        or (following.islower() and lower in _BEFORE_LOWER_CASE)
        or (following.isdigit() and lower in _BEFORE_NUMBER)
    )


def split_stream(
    name: str, blocks: Iterable[str], layout: Layout
) -> Iterator[tuple[list[str], bool]]:
    """Batches of sentences which, joined, are the text.

    The flag says that the batch's last sentence goes on in the next batch.
    """
    text = ""
    for block in blocks:
        text += block
        if len(text) < 1 << 18:
            continue
        # An end is sure only once what follows it is known.
        sure = len(text.rstrip()) - 1
        ends = [end for end in sentence_ends(text, layout) if end < sure]
        unfinished = not ends
        if unfinished:
            cut = max(text.rfind(space, 0, len(text) - 100) for space in " \t\n，") + 1
            if not cut:
                _check_unbroken(name, text)
                continue
            ends = [cut]
        yield _cut(text, ends), unfinished
        text = text[ends[-1] :]
    yield _cut(text, [*sentence_ends(text, layout), len(text)]), False


def _cut(text: str, ends: list[int]) -> list[str]:
    return [text[start:end] for start, end in zip([0, *ends], ends, strict=False)]


def _check_unbroken(name: str, text: str) -> None:
    if len(text) > limits.UNBROKEN_CHARACTERS:
        raise StudioError(
            tr(
                "{file} has over {limit:,} characters without a space or a sentence end. "
                "Check that it is text, or break it into lines.",
                file=name,
                limit=limits.UNBROKEN_CHARACTERS,
            )
        )
