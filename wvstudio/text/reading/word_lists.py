"""Reads the lists of words that reading settings take."""

import os

from wvstudio.text.sources.decoding import read_whole
from wvstudio.text.sources.files import file_source
from wvstudio.text.words.tokenizer import HAN


def read_word_list(path: str | os.PathLike[str]) -> tuple[str, ...]:
    """A stop list or a user dictionary. Comments, and jieba's counts and tags, are dropped."""
    words: list[str] = []
    for line in read_whole(file_source(path)).splitlines():
        fields = line.replace(",", " ").split() or line.split()
        if not line.startswith("# "):
            tagged = 1 < len(fields) <= 3 and HAN.search(fields[0]) and fields[1].isascii()
            words += fields[:1] if tagged else fields
    return tuple(dict.fromkeys(words))
