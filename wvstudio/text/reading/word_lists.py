"""The lists of words that reading settings take, from a file or as they are typed."""

import os
import re
from collections.abc import Iterable

from wvstudio.text.sources.decoding import read_whole
from wvstudio.text.sources.files import file_source
from wvstudio.text.words.tokenizer import HAN, UNSPACED

_ENTRY = re.compile(r'\s*(?:"([^"\n]+)"|([^,，、;；\t\n]+))')
_JIEBA_LINE = re.compile(r"\S+ \d+ [a-z]{1,3}")  # a word, its count and its tag


def read_word_list(path: str | os.PathLike[str], *, phrases: bool = False) -> tuple[str, ...]:
    """Comments, and jieba's counts and tags, are dropped. With `phrases`, entries may have spaces."""
    words: list[str] = []
    for line in read_whole(file_source(path)).splitlines():
        if line.startswith("# "):
            continue
        fields = line.replace(",", " ").split() or line.split()
        is_chinese = 1 < len(fields) <= 3 and HAN.search(fields[0]) and fields[1].isascii()
        if (is_chinese and "=" not in line) or _JIEBA_LINE.fullmatch(line.strip()):
            words.append(fields[0])
        else:
            words += split_entries(line) if phrases else fields
    return tuple(dict.fromkeys(words))


def split_entries(typed: str) -> list[str]:
    """Commas part the entries, unless they are quoted. So do spaces between Chinese words."""
    entries = []
    for quoted, bare in _ENTRY.findall(typed):
        words = bare.split()
        if quoted:
            entries.append(quoted)
        elif "=" not in bare and all(map(UNSPACED.search, words)):
            entries += words
        else:
            entries.append(" ".join(words))
    return entries


def join_entries(entries: Iterable[str]) -> str:
    """What `split_entries` takes apart again."""
    return ", ".join(each if split_entries(each) == [each] else f'"{each}"' for each in entries)
