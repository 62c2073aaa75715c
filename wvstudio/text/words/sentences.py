"""Finds where sentences end.

What a line end means, and what the marks around a stop mean, is decided here. Whether a point
ends a sentence or an abbreviation depends on the language, and sentencex is asked.
"""

import enum
import functools
import itertools
import re
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from wvstudio.common import lazy_pattern
from wvstudio.errors import StudioError
from wvstudio.i18n import tr
from wvstudio.text import limits
from wvstudio.text.words import russian
from wvstudio.text.words.characters import is_any, is_between

_LONG_WORD = 12  # characters; longer than any abbreviation
_CONTEXT = 60  # characters before a point that may show what it belongs to
# Common abbreviations that sentencex would end a sentence after.
_ABBREVIATIONS = {
    "de": {"inkl", "exkl", "zzgl", "ggf", "vgl"},
    "en": {"approx", "viz", "cf", "v", "vs", "mme", "mlle", "messrs"},
    "fr": {"mm"},
}
_CASELESS_TITLES = lazy_pattern(r"(?<!\w)(?:डॉ|डा|प्रो|श्री|पं|ডা|ড|ดร|[\u0621-\u064a])$")
# These languages write “19th” as “19.”
_POINTED_ORDINALS = {"de", "tr", "cs", "sk", "pl", "hu", "fi", "et", "lv", "da", "no", "hr", "sl"}
_BEFORE_NUMBER = {"vol", "p", "pp", "no", "nos", "nr", "fig", "ch", "art", "c", "ca"}

_CLOSERS = "\"'”’»«)\\]_*」』）】》"  # quotation marks and brackets that may follow a stop
_OPENERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ\"'“‘["  # of an English sentence
_STOPS = ".!?…।॥؟۔։።"
_WIDE_STOPS = "。！？｡．།༎។။"  # scripts without spaces between words need none after these

# Many ends are plain and need no second look: seven small letters, a point, a space and a capital.
# The empty group "plain" only marks such a match.
_PLAIN_END = r"(?<=[a-z]{7}\.)(?=\s[A-Z])(?P<plain>)"
# Any other stop takes along the stops and closers that follow it. A line end stands alone.
# German closes with the marks that open an English or Chinese quotation.
_OTHER_END = (
    rf"(?<!\n)[{_STOPS}{_WIDE_STOPS}]*(?P<closers>(?:[{_CLOSERS}]|(?<![。！？])[“‘](?=\s))*)"
)
_POSSIBLE_END = lazy_pattern(f"[{_STOPS}{_WIDE_STOPS}\n](?:{_PLAIN_END}|{_OTHER_END})?")

_CLOSERS_ON_NEXT_LINE = lazy_pattern("\n[”’」』）】》]+")
_NEXT_WORD = lazy_pattern(r"\s*(\S{0,12})")
_BLANK_LINE = lazy_pattern(r"[^\S\n]*\n")
# Matched backwards: letters, digits and points, as in "e.g".
_LAST_WORD = lazy_pattern(r"(?:[^\W_]+|\.|['’](?=\w))*")
_FIRST_HALF = lazy_pattern(r"\W?[^\W\d_]\.\s")
_ENDS_SENTENCE = lazy_pattern(f"[{_STOPS}{_WIDE_STOPS}][{_CLOSERS}“‘]*$")
_WIDE = lazy_pattern("[\u3000-\u9fff\uff00-\uffef]")  # a Chinese or Japanese character or mark
_BATCH_CHARACTERS = 1 << 18
_WORTH_ARRAYS = 1 << 12  # characters
_IS_STOP = np.bincount(list(map(ord, _STOPS + _WIDE_STOPS)), minlength=1 << 16) > 0  # by code
_MARGIN = 8  # characters that `_sort_marks` looks at, on each side of a mark


class Layout(enum.Enum):
    LINES = enum.auto()  # a sentence to a line, whatever its punctuation
    PARAGRAPHS = enum.auto()  # punctuation and line ends both end sentences
    WRAPPED = enum.auto()  # only punctuation and blank lines do


def detect_layout(sample: str, language: str) -> Layout:
    """Guesses what a line end means in this text."""
    if "\n" not in sample:
        return Layout.PARAGRAPHS
    lines = [line.rstrip() for line in sample.split("\n")]
    sample = "\n".join(lines)
    breaks = [(above, below) for above, below in itertools.pairwise(lines) if above and below]
    if not breaks:
        return Layout.PARAGRAPHS

    filled_lines = sum(1 for line in lines if line)
    stops = len(sentence_ends(sample + "\n", Layout.WRAPPED, language, paragraphs=False))
    if stops < filled_lines / 15:  # hardly any punctuation
        if stops and _is_long_winded(sample, breaks):
            return Layout.WRAPPED
        long_lines = len(sample) > 300 * filled_lines
        return Layout.PARAGRAPHS if stops and long_lines else Layout.LINES

    # In wrapped text, most lines break in mid-sentence.
    open_breaks = [(above, below) for above, below in breaks if not _ends_with_stop(above)]
    if len(open_breaks) < 0.5 * len(breaks):
        return Layout.PARAGRAPHS
    # In a text that uses capitals, a line that begins in lower case goes on from the one above.
    uses_capitals = sample.lstrip()[:1].isupper()
    continued = sum(below.lstrip()[0].islower() for _, below in open_breaks)
    signs = (_lines_are_full(open_breaks), uses_capitals and continued >= 0.6 * len(open_breaks))
    # Some paragraph should end with a stop, but a long sample may be cut off inside its first.
    # An extract, or a page with its number, may have none, and then needs both signs.
    paragraphs = re.split(r"\n\s*\n", sample.strip())
    is_prose = any(map(_ends_with_stop, paragraphs)) or len(sample) > 30_000
    return Layout.WRAPPED if all(signs) or (is_prose and any(signs)) else Layout.PARAGRAPHS


def _is_long_winded(sample: str, breaks: list[tuple[str, str]]) -> bool:
    """Whether it is wrapped prose whose sentences run for many lines, as in a contract."""
    commas = sample.count(",") + sample.count(";") + sample.count("，")
    continued = sum(not below.lstrip()[0].isupper() for _, below in breaks)
    return commas > len(breaks) / 8 and continued > len(breaks) / 2 and _lines_are_full(breaks)


def _ends_with_stop(text: str) -> bool:
    return bool(_ENDS_SENTENCE.search(text[-8:]))  # searching only the tail is quicker


def _lines_are_full(breaks: list[tuple[str, str]]) -> bool:
    """Whether most lines would come near the margin with the first word of the line below."""
    lengths = sorted(len(above) for above, _ in breaks)
    margin = lengths[len(lengths) * 9 // 10]  # not the longest, which may be a stray
    full = 0
    for above, below in breaks:
        next_word = min(len(below.split()[0]), 15)  # without spaces, a whole line is one "word"
        if len(above) + next_word >= 0.8 * margin:
            full += 1
    return full >= 0.75 * len(breaks)


def sentence_ends(
    text: str, layout: Layout, language: str, *, paragraphs: bool = True
) -> list[int]:
    """The offset after each sentence's last character."""
    if layout is Layout.LINES:
        return list(_line_ends(text))
    if language == "el":
        text = re.sub("[;\u037e]", "?", text)  # Greek's question mark
    wrapped = layout is Layout.WRAPPED
    ends: list[int] = []
    matches: Iterable[Any] = _POSSIBLE_END.finditer(text)
    if len(text) >= _WORTH_ARRAYS:
        ends, doubtful = _sort_marks(text, language, wrapped=wrapped)
        matches = map(_POSSIBLE_END.match, itertools.repeat(text), doubtful)
    for match in matches:
        start, end = match.span()
        mark = text[start]
        if match.lastgroup == "plain":
            ends.append(end)
        elif mark == "\n":
            if not wrapped or (paragraphs and _BLANK_LINE.match(text, end)):
                ends.append(end)
        elif mark in "。།༎។။।॥" or (mark in "！？｡" and not text[start - 1 : start].isascii()):
            # Wrapping may have pushed the closing quotation mark to the next line.
            closers = _CLOSERS_ON_NEXT_LINE.match(text, end) if wrapped else None
            ends.append(closers.end() if closers else end)
        elif text[end : end + 1].isspace():
            if _is_stop(text, start, end, language or "en", quoted=bool(match["closers"])):
                ends.append(end)
        elif mark in "！？" or (mark in "!?.．" and _between_wide(text, start, end)):
            ends.append(end)
    return sorted(ends)


def _line_ends(text: str) -> Iterator[int]:
    end = 0
    while end := text.find("\n", end) + 1:  # far quicker than a pattern, if lines are long
        yield end


def _sort_marks(text: str, language: str, *, wrapped: bool) -> tuple[list[int], list[int]]:
    """A short cut for long texts: the plain ends, and where the marks begin that need a look."""
    margin = "\0" * _MARGIN
    codes = np.frombuffer(f"{margin}{text}{margin}".encode("utf-32-le"), "<u4")
    signs = np.flatnonzero(is_any(codes.astype(np.uint8), b".!?\n") | (codes > 0xFF))
    lines = signs[codes[signs] == ord("\n")]
    stops = signs[_IS_STOP.take(codes[signs], mode="clip")]
    stops = stops[~_IS_STOP.take(codes[stops - 1], mode="clip")]  # the first of each run

    # Row n holds the character n places before or after each stop.
    before = codes[stops - np.arange(_MARGIN)[:, None]]
    after = codes[stops + np.arange(4)[:, None]]
    small_letters = np.logical_and.accumulate(is_between(before[1:], "a", "z")).sum(0)
    is_plain = small_letters == 7  # as in `_PLAIN_END`
    if language == "en":  # so is a shorter word, unless an initial follows: see `_is_stop`
        is_word = (small_letters >= 2) & (codes[stops - small_letters - 1] == ord(" "))
        for ending in {word[-2:] for word in _ABBREVIATIONS["en"] if len(word) > 1}:
            is_word &= (before[2] != ord(ending[0])) | (before[1] != ord(ending[1]))
        is_plain |= is_word & (after[3] != ord("."))
    is_point = after[0] == ord(".")
    is_plain &= is_between(after[2], "A", "Z")
    is_plain |= is_any(before[1], b')"')  # no word stands before it
    is_plain &= is_point & is_any(after[1], b" \n")
    is_inside = is_point & (is_between(after[1], "0", "9") | is_between(after[1], "A", "Z"))

    ends, doubtful = stops[is_plain], stops[~is_plain & ~is_inside]
    if wrapped:  # a line end matters only if a blank line may follow it
        doubtful = np.r_[doubtful, lines[~is_between(codes[lines + 1], "!", "~")]]
    else:
        ends = np.r_[ends, lines]
    return (ends + 1 - _MARGIN).tolist(), (doubtful - _MARGIN).tolist()


def _between_wide(text: str, start: int, end: int) -> bool:
    return bool(_WIDE.match(text, end) and _WIDE.match(text, start - 1))


def _is_stop(text: str, start: int, end: int, language: str, *, quoted: bool) -> bool:
    """Whether the marks from `start` to `end`, which a space follows, end a sentence."""
    mark = text[start]
    following = _NEXT_WORD.match(text, end)[1]  # type: ignore[index]
    if following[:1].islower() and (quoted or mark == "…" or text[start + 1] == "."):
        return False  # “What?” he asked. Well... perhaps.
    if quoted or mark not in ".．" or end - start > 1:
        return True

    # What is left is a bare point, which may belong to an abbreviation.
    backwards = text[max(0, start - _LONG_WORD) : start][::-1]
    word = _LAST_WORD.match(backwards)[0][::-1]  # type: ignore[index]
    # sentencex takes “me.” and “ill.” for Maine and Illinois, whatever their case.
    is_common_word = language == "en" and word.islower() and word.isalpha()
    if is_common_word and following[:1] in _OPENERS and following[1:2] != ".":
        return word not in _ABBREVIATIONS["en"]
    if len(word) <= 2 and word.isdecimal() and language in _POINTED_ORDINALS:
        return False
    if backwards[:1] > "\u0600" and _CASELESS_TITLES.search(backwards[::-1]):
        return False
    if len(word) == 1 and word.isupper():  # an initial, unless it is "I"
        return word == "I"
    if language == "ru" and word:
        ends = russian.ends_sentence(text[max(0, start - _CONTEXT) : start], word, following)
        if ends is not None:
            return ends
    if len(word) == 1 and word.isalpha() and _is_spaced_abbreviation(text, start, following):
        return False
    if "." in word and all(len(part) <= 2 and part.isalpha() for part in word.split(".")):
        return False  # e.g., U.S.
    if following[:1].isdigit() and word.lower() in _BEFORE_NUMBER:
        return False
    if not word or not following or _is_plain_word(word, language):
        return True
    if word.lower() in _ABBREVIATIONS.get(language, ()):
        return False
    return _ends(word, following, language)


def _is_spaced_abbreviation(text: str, point: int, following: str) -> bool:
    """Whether the letter before `point` is a half of one such as “z. B.” or “т. е.”."""
    return following[1:2] == "." or bool(_FIRST_HALF.fullmatch(text, max(0, point - 5), point - 1))


@functools.lru_cache(100_000)
def _is_plain_word(word: str, language: str) -> bool:
    """Whether a point after it ends a sentence whatever follows. Most words are, so it is cached."""
    if word.isdecimal() or word.lower() in _ABBREVIATIONS.get(language, ()):
        return False
    return all(_ends(word, following, language) for following in ("Xyz", "xyz", "12"))


def _ends(word: str, following: str, language: str) -> bool:
    import sentencex

    opening = f"Xyz xyz {word}."
    return sentencex.segment(language, f"{opening} {following} xyz")[0].strip() == opening


def split_stream(
    name: str, blocks: Iterable[str], layout: Layout, language: str
) -> Iterator[tuple[list[str], bool]]:
    """Batches of sentences which, joined, are the text.

    Each comes with a flag, which is true if its last sentence goes on in the next batch.
    """
    text = ""
    for block in blocks:
        text += block
        if len(text) < _BATCH_CHARACTERS:
            continue
        # An end is sure only once what follows it is known.
        sure = len(text.rstrip()) - 1
        ends = [end for end in sentence_ends(text, layout, language) if end < sure]
        unfinished = not ends
        if unfinished:
            # One very long sentence: hand it over in parts, cut between two words.
            cut = max(text.rfind(space, 0, len(text) - 100) for space in " \t\n，") + 1
            if not cut:
                _check_unbroken(name, text)
                continue
            ends = [cut]
        yield _cut(text, ends), unfinished
        text = text[ends[-1] :]
    yield _cut(text, [*sentence_ends(text, layout, language), len(text)]), False


def _cut(text: str, ends: list[int]) -> list[str]:
    if len(ends) == 1:  # as in most rows of a table
        return [text[: ends[0]]]
    return [text[start:end] for start, end in itertools.pairwise([0, *ends])]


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
