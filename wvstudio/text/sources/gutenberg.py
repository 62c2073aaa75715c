"""Removes Project Gutenberg's header and licence from a stream of text."""

import re
from collections.abc import Iterable, Iterator

# The marker that ends the header. The second form is found in older books.
_START = re.compile(
    r"\*\*\* ?START\s+OF\s+TH(?:E|IS)\s+PROJECT\s+GUTENBERG[^*]{0,400}\*\*\*|\*END\*THE SMALL PRINT.*"
)
# The marker that begins the licence.
_END = re.compile(
    r"^\s{0,8}(?:\*\*\* ?END\s+OF\s+TH(?:E|IS)\s+PROJECT\s+GUTENBERG|End of (?:the |this )?Project Gutenberg)",
    re.MULTILINE,
)
_OVERLAP = 1000  # a marker may lie across two blocks
_LONGEST_NOTICE = 60_000
_LONGEST_LEAD = 1000  # characters that a header may have before it names Gutenberg


def strip_gutenberg(blocks: Iterable[str], removed: list[int]) -> Iterator[str]:
    """The text of every book in the stream. The length of each cut is added to `removed`."""
    pending = ""
    for block in blocks:
        pending += block
        if len(pending) > 4 * _LONGEST_NOTICE:
            ready, pending = _strip(pending, removed, keep=_LONGEST_NOTICE + _OVERLAP)
            yield ready
    ready, _ = _strip(pending, removed, keep=0)
    yield ready


def may_have_notice(text: str) -> bool:
    """Far quicker than the patterns. One letter is quicker still, for text in lower case."""
    return "P" in text and ("PROJECT" in text or "Project Gutenberg" in text)


def _strip(text: str, removed: list[int], keep: int) -> tuple[str, str]:
    """Cuts out the notices. Returns the finished text, and the rest that must wait for more.

    The last `keep` characters wait, because a notice that begins there may not be whole yet.
    """
    kept: list[str] = []
    start = 0
    if may_have_notice(text):
        while notice := _next_notice(text, start, keep):
            begin, end = notice
            kept.append(text[start:begin] + "\n\n")
            removed.append(end - begin)
            start = end
    limit = max(start, len(text) - keep)
    kept.append(text[start:limit])
    return "".join(kept), text[limit:]


def _next_notice(text: str, start: int, keep: int) -> tuple[int, int] | None:
    """Where the first header or licence after `start` begins and ends."""
    book_start = _START.search(text, start)
    book_end = _END.search(text, start)
    if book_start and book_start.start() - start < _LONGEST_NOTICE:
        licence_first = book_end and book_end.start() < book_start.start()
        if not licence_first:
            return _header_begin(text, start, book_start.end()), book_start.end()
    if not book_end or book_end.start() >= len(text) - keep:
        return None
    # The licence runs to the next book's start, or to the end of the file.
    begin = book_end.start()
    if book_start and 0 < book_start.start() - begin < _LONGEST_NOTICE:
        return begin, book_start.end()
    if keep == 0 and len(text) - begin < _LONGEST_NOTICE:
        return begin, len(text)
    return book_end.span()  # too much follows to be a licence, so only the marker goes


def _header_begin(text: str, start: int, header_end: int) -> int:
    """A header names Gutenberg almost at once. A long text before that name is not part of it."""
    lead = text[start:header_end].lower().find("gutenberg")
    named = start + max(lead, 0)  # the oldest headers may not name it at all
    line_start = text.rfind("\n", start, named)
    return line_start if line_start - start > _LONGEST_LEAD else start
