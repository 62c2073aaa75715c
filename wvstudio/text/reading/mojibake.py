"""Repairs text that an earlier program read in the wrong encoding and saved again: cafÃ©."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from wvstudio.text.sources.formats.file import Document

_LATER_BYTES = bytes(range(0x80, 0xC0))  # of a character in UTF-8
_LONGEST_WORD = 200  # characters


def _as_read_in(*encodings: str) -> str:
    return re.escape("".join(_LATER_BYTES.decode(each, "ignore") for each in encodings))


# How UTF-8 looks in Western, Mac and Russian programs. ftfy is slow, so it sees only such lines.
_SIGN = re.compile(
    "[Â-ô√‚РСв](?!(?<=[A-ZÇ][À-Ý])[ \xa0”’»…—–®™])(?:"  # but not a word's last capital: IRMÃ
    f"(?<=[Â-ô])[{_as_read_in('latin-1', 'cp1252')}]|(?<=Ã) "
    f"|(?<=√)[{_as_read_in('mac-roman')}]|(?<=‚)Ä"
    f"|(?<=[РС])[{_as_read_in('cp1251')}][РС]|(?<=в)Ђ)"
)


def may_be_garbled(text: str) -> bool:
    return not text.isascii() and bool(_SIGN.search(text))


def _repaired_line(line: str) -> str:
    if not may_be_garbled(line):
        return line
    import ftfy

    return ftfy.fix_encoding(line)


def repaired(document: Document, on_repair: Callable[[], object]) -> Document:
    """With its text, group and cells repaired, as they are read."""

    def repair(text: str) -> str:
        if text.isascii():
            return text
        lines = text.split("\n")
        fixed = [line if line.isascii() else _repaired_line(line) for line in lines]
        if fixed == lines:
            return text
        on_repair()
        return "\n".join(fixed)

    cells = document.cells
    if not "".join(cells.values()).isascii():
        cells = {name: repair(cell) for name, cell in cells.items()}
    blocks = map(repair, _in_whole_words(document.blocks))
    return replace(document, group=repair(document.group), blocks=blocks, cells=cells)


def _in_whole_words(blocks: Iterable[str]) -> Iterator[str]:
    """Blocks that end at a space where they can, so that no garbled character lies in two."""
    held = ""
    for block in blocks:
        if held:
            cut = held.rfind(" ", -_LONGEST_WORD) + 1 or len(held)
            yield held[:cut]
            block = held[cut:] + block
        held = block
    yield held
