"""Running text is one document, unless it is laid out as many articles or as people's turns."""

import itertools
from collections.abc import Iterable

from wvstudio.text.sources.files import PASTED
from wvstudio.text.sources.formats import news, turns
from wvstudio.text.sources.formats.file import Document, File, in_blocks


def read_plain(file: File) -> Iterable[Document]:
    return _documents(file, file.blocks())


def documents_of_prose(file: File, text: str) -> Iterable[Document]:
    """For the text of a word processor's file."""
    return _documents(file, in_blocks(text))


def _documents(file: File, blocks: Iterable[str]) -> Iterable[Document]:
    if file.settings.kind == "auto" and file.source.suffix != PASTED:
        rest = iter(blocks)
        start = next(rest, "")
        blocks = itertools.chain([start], rest)
        shape = turns.find_shape(start)
        may_be_news = news.may_be_news(start)
        if shape or may_be_news:  # only then is the whole text held in memory
            text = file.joined(blocks)
            found = news.read_news(file, text) if may_be_news else None
            if shape and not found:
                found = turns.read_turns(file, text, shape)
            return found or file.as_document(text)
    return [Document(file.name, file.source.group, blocks)]
