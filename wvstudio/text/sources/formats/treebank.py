"""CoNLL-U: the word forms of a treebank, in its own sentences."""

import itertools
import re
from collections.abc import Iterator
from typing import Any

from wvstudio.text.sources.formats.file import Document, File, lines_of, parsing


def read_treebank(file: File) -> list[Document]:
    return [Document(file.name, file.source.group, _sentences(file), sentence_a_line=True)]


def _sentences(file: File) -> Iterator[str]:
    import conllu

    blocks = itertools.groupby(lines_of(file.blocks()), lambda line: not line.strip())
    with parsing(file.name, "CoNLL-U"):
        for _, lines in blocks:
            # conllu would take two spaces inside a word for a tab.
            block = "".join(re.sub(" +", " ", line) if "\t" in line else line for line in lines)
            for sentence in conllu.parse(block, fields=("id", "form")):
                yield " ".join(_forms(sentence)) + "\n\n"


def _forms(sentence: Any) -> Iterator[str]:
    """As they were written: “du” and not its parts “de le”, and no words that were only implied."""
    covered = 0
    for token in sentence:
        if token["id"] is None or "form" not in token:
            raise ValueError("a line without a number or a word")
        if isinstance(token["id"], tuple):
            _, sign, last = token["id"]
            if sign == "-":
                covered = last
                yield token["form"]
        elif token["id"] > covered:
            yield token["form"]
