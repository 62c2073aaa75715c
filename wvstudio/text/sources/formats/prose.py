"""Running text is one document, unless it is laid out as many articles or as people's turns."""

import itertools
from collections.abc import Callable, Iterable

from wvstudio.text.sources.formats import news, timed_lines, turns
from wvstudio.text.sources.formats.file import Document, File, in_blocks


def read_plain(file: File) -> Iterable[Document]:
    return _documents(file, file.blocks())


def documents_of_prose(file: File, text: str) -> Iterable[Document]:
    """For the text of a word processor's file."""
    return _documents(file, in_blocks(text))


def after(read: Callable[[File], list[Document]]) -> Callable[[File], Iterable[Document]]:
    """For a reader that gives the whole text as one document."""
    return lambda file: _documents(file, read(file)[0].blocks)


def _documents(file: File, blocks: Iterable[str]) -> Iterable[Document]:
    if file.settings.kind == "auto":
        rest = iter(blocks)
        start = next(rest, "")
        blocks = itertools.chain([start], rest)
        shape = turns.find_shape(start)
        may_be_news = news.may_be_news(start)
        is_timed = timed_lines.has_timed_lines(start)
        if shape or may_be_news or is_timed:  # only then is the whole text held in memory
            text = file.joined(blocks)
            found = news.read_news(file, text) if may_be_news else None
            if shape and not found:
                found = turns.read_turns(file, text, shape)
            if is_timed and not found:
                text = timed_lines.without_times(file, text)
            return found or file.as_document(text)
    return [Document(file.name, file.source.group, blocks)]
