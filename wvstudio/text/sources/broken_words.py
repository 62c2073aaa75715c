"""Tells “exam-ple” from “well-known” at a line's end, by how the rest of the text spells them."""

import re
from collections import Counter

_LETTERS = r"[^\W\d_]"
_LINE_END = re.compile(rf"[-‐¬⸗\xad](?<={_LETTERS}.)[ \t]*\n[ \t]*(?=({_LETTERS}{{1,40}}))")
_ENDS_BY_HYPHEN = {each: re.compile(rf"{each}[ \t]*\n[ \t]*{_LETTERS}") for each in "-‐¬⸗\xad"}
_WITH_REST = re.compile(_LINE_END.pattern + r"(?P<rest>\S+)[ \t]*\n?")
_WORD = re.compile(f"{_LETTERS}+")  # matched backwards too
_COMPOUND = re.compile(rf"[-‐](?<={_LETTERS}.)(?=({_LETTERS}{{1,40}}))")
_CONJUNCTIONS = ("and", "or", "und", "oder", "bzw")  # as in “Vor- und Nachteil”
_FEWEST = 5  # words that are seen to be broken, in a text whose printer broke words


def with_whole_words(text: str) -> str:
    """The rest of each broken word moves up, so that the lines stay about as long as they were."""
    # A search that begins with one known character is far quicker than `_LINE_END`.
    if not any(end.search(text) for hyphen, end in _ENDS_BY_HYPHEN.items() if hyphen in text):
        return text
    broken = _broken(text, is_typeset=False)
    if not broken:
        return text
    return _WITH_REST.sub(lambda end: end["rest"] + "\n" if end.start() in broken else end[0], text)


def rejoined(text: str) -> str:
    """For typeset pages. No line ends in a word's hyphen afterwards."""
    broken = _broken(text, is_typeset=True)

    def mend(end: re.Match[str]) -> str:
        return "" if end.start() in broken else "- " if end[1] in _CONJUNCTIONS else "-"

    return _LINE_END.sub(mend, text)


def _broken(text: str, *, is_typeset: bool) -> set[int]:
    """Where the hyphens stand that only break a word."""
    ends = {
        end.start(): _halves(end)
        for end in _LINE_END.finditer(text)
        if not end[1][0].isupper() and end[1] not in _CONJUNCTIONS
    }
    if not ends:
        return set()
    words = Counter(_WORD.findall(text.lower()))
    words.subtract(half for halves in ends.values() for half in halves)
    compounds = Counter(map(_halves, _COMPOUND.finditer(text)))
    seen = {at for at, halves in ends.items() if words["".join(halves)] > compounds[halves]}
    if not is_typeset and len(seen) < max(_FEWEST, len(ends) / 3):
        return seen
    return seen | {
        at
        for at, halves in ends.items()
        if not compounds[halves] and not all(len(half) > 2 and words[half] > 0 for half in halves)
    }


def _halves(hyphen: re.Match[str]) -> tuple[str, str]:
    backwards = hyphen.string[max(0, hyphen.start() - 40) : hyphen.start()][::-1]
    return _WORD.findall(backwards)[0][::-1].lower(), hyphen[1].lower()
