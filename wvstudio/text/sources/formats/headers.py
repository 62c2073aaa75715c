"""Finds the rows that name a table's columns."""

import re
from collections import Counter

from wvstudio.settings import Reading
from wvstudio.text.sources.formats.cells import word_count

Row = tuple[int, list[str]]  # the line or row number, and the cells

MOST_TITLES = 5  # rows above the header, such as the table's name
TEXT_NAMES = {"text", "content", "body", "文本", "正文", "内容"}
_SENTENCE_OR_NUMBER = re.compile(r".{3}\.$|[!。！]$|^\d+$")  # but not a label such as “No.”


def split_header(head: list[Row], settings: Reading) -> tuple[list[str], list[Row]]:
    """The header (empty if there is none) and the rows below it. Titles above it are dropped."""
    if settings.header == "no":
        return [], head
    rows = [cells for _, cells in head]
    filled = [sum(1 for cell in cells if cell.strip()) for cells in rows]
    usual = Counter(filled).most_common(1)[0][0]  # how many cells most rows fill
    first_full = next(index for index, count in enumerate(filled) if count >= usual)

    if settings.header == "yes":
        titles = 0
        while titles < first_full and filled[titles] == 1 and rows[titles][0].strip():
            titles += 1
        return rows[titles], head[titles + 1 :]

    # The surest sign is a row near the top that names the text column.
    names = TEXT_NAMES | {(settings.text_column or "text").casefold()}
    for index, cells in enumerate(rows[: max(first_full, MOST_TITLES) + 1]):
        labels = [cell.strip() for cell in cells]
        named = any(label.casefold() in names and not label.isdigit() for label in labels)
        if named and filled[index] >= usual - 1:
            return cells, head[index + 1 :]

    # An index column often has no name, which leaves the header one cell short of a full row.
    top = first_full
    if top > 0 and usual > 1:
        above = top - 1
        if filled[above] == usual - 1 and not rows[above][0].strip():
            top = above

    # Under titles, the table begins with its header. Without them, the row's looks decide.
    if top > 0 or _looks_like_header(rows[0], rows[1:], one_column=usual <= 1):
        return rows[top], head[top + 1 :]
    return [], head


def _looks_like_header(cells: list[str], below: list[list[str]], *, one_column: bool) -> bool:
    if not below:
        return False
    if cells == ["", *map(str, range(len(cells) - 1))]:  # as pandas names its columns
        return True
    # A cell that comes again in its column is a value, such as “positive”.
    others = [row for row in below if row != cells]
    for index, cell in enumerate(cells):
        if cell.strip() and any(row[index : index + 1] == [cell] for row in others):
            return False
    lengths = [word_count(cell) for cell in cells]
    # A word above a column of numbers or dates is a label.
    for index, length in enumerate(lengths):
        column = [row[index] for row in below if index < len(row)]
        if length and any(column) and not any(map(word_count, column)):
            return True
    if any(_SENTENCE_OR_NUMBER.search(cell.strip()) for cell in cells):
        return False
    # Otherwise, labels are short, and shorter than the texts below them.
    longest_below = sorted(max(map(word_count, row)) for row in below)
    typical = longest_below[len(below) // 2]
    most_words = 2 if one_column else 6
    return max(lengths) < typical and max(lengths) <= most_words
