"""Removes Project Gutenberg's header and licence from a stream of text."""

import re
from collections.abc import Iterable, Iterator

_START = re.compile(
    r"\*\*\* ?START\s+OF\s+TH(?:E|IS)\s+PROJECT\s+GUTENBERG[^*]{0,400}\*\*\*|\*END\*THE SMALL PRINT.*"
)
_END = re.compile(
    r"^\s{0,8}(?:\*\*\* ?END\s+OF\s+TH(?:E|IS)\s+PROJECT\s+GUTENBERG|End of (?:the |this )?Project Gutenberg)",
    re.MULTILINE,
)
_OVERLAP = 1000  # a marker may lie across two blocks
_LONGEST_NOTICE = 60_000


def strip_gutenberg(blocks: Iterable[str], removed: list[int]) -> Iterator[str]:
    """The text of every book in the stream. The length of each cut is added to `removed`."""
    pending = ""
    for block in blocks:
        pending += block
        if len(pending) > 4 * _LONGEST_NOTICE:
            ready, pending = _strip(pending, removed, keep=_LONGEST_NOTICE + _OVERLAP)
            yield ready
    yield _strip(pending, removed, keep=0)[0]


def _strip(text: str, removed: list[int], keep: int) -> tuple[str, str]:
    """Cuts the notices that begin before the last `keep` characters, which are handed back."""
    kept: list[str] = []
    place = 0
    limit = len(text) - keep
    while "PROJECT" in text or "Project Gutenberg" in text:
        start = _START.search(text, place)
        end = _END.search(text, place)
        if (
            start
            and start.start() - place < _LONGEST_NOTICE
            and not (end and end.start() < start.start())
        ):
            # A header names Gutenberg at once; much text before that is someone else's.
            named = place + text[place : start.end()].lower().find("gutenberg")
            line = text.rfind("\n", place, named)
            cut = (line if line - place > _OVERLAP else place, start.end())
        elif end and end.start() < limit:
            # The licence runs to the next book's start, or to the end of the file.
            if (
                start
                and start.start() - end.start() < _LONGEST_NOTICE
                and start.start() > end.start()
            ):
                cut = (end.start(), start.end())
            elif not keep and len(text) - end.start() < _LONGEST_NOTICE:
                cut = (end.start(), len(text))
            else:
                cut = end.span()
        else:
            break
        kept.append(text[place : cut[0]] + "\n\n")
        removed.append(cut[1] - cut[0])
        place = cut[1]
    limit = max(place, limit)
    return "".join([*kept, text[place:limit]]), text[limit:]
