"""Finds the rows that name a table's columns."""

import re
from collections import Counter

from wvstudio.settings import Reading
from wvstudio.text.sources.formats.cells import is_missing, word_count

Row = tuple[int, list[str]]  # the line or row number, and the cells

MOST_TITLES = 5  # rows above the header, such as the table's name
TEXT_NAMES = {"text", "content", "body", "文本", "正文", "内容"}
_MOST_HEADER_ROWS = 3  # a survey gives each question a code, its wording and an id
_SENTENCE = re.compile(r".{3}\.$|[!。！]$")  # but not a label such as “No.”
_QUESTION = re.compile(r"[?？؟]\W{0,3}$")
_ANSWER_TYPE = re.compile(r"(open-ended )?response", re.IGNORECASE)
_OBJECT = re.compile(r'\{".*\}')


def split_header(head: list[Row], settings: Reading) -> tuple[list[list[str]], list[Row]]:
    """The header's rows (perhaps none) and the rows below. Titles above it are dropped."""
    rows = [cells for _, cells in head]
    if settings.header == "yes":
        top = count_titles(rows)
        return [rows[top]], head[top + 1 :]
    found = None if settings.header == "no" else _find_header(rows, settings.text_column)
    if found is None:
        return [], head
    end = found + count_header_rows(rows[found:])
    return rows[found:end], head[end:]


def column_names(header: list[list[str]], width: int) -> tuple[str, ...]:
    """No two are alike. A column without a name goes by its number."""
    top = header[0] if header else []
    second = header[1] if len(header) > 1 else []
    seen: Counter[str] = Counter()
    names = []
    question = ""
    for index in range(width):
        name, option = _cell(top, index), _cell(second, index)
        question = name or question
        # A question with several options stands only above the first of them.
        is_first_option = _cell(second, index + 1) and not _cell(top, index + 1)
        if option and (is_first_option or not name):
            name = f"{question} - {option}" if question else option
        name = name or str(index + 1)
        seen[name] += 1
        names.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return tuple(names)


def count_titles(rows: list[list[str]]) -> int:
    """Above a header that is known to be there."""
    filled, usual = _filled(rows)
    titles = 0
    while filled[titles] == 1 < usual and _cell(rows[titles], 0):
        titles += 1
    return titles


def count_header_rows(rows: list[list[str]]) -> int:
    """In a table that begins with its header."""
    if len(rows) > 2 and all(_OBJECT.fullmatch(cell) for cell in rows[2] if cell):
        return _MOST_HEADER_ROWS
    for count in range(_MOST_HEADER_ROWS, 1, -1):
        below = rows[count:]
        if below and all(_continues_header(rows[0], row, below) for row in rows[1:count]):
            return count
    return 1


def _continues_header(header: list[str], cells: list[str], below: list[list[str]]) -> bool:
    """It has no number or date where the answers have one. An answer can lack one too, though."""
    figures = _figure_columns(below)
    above_figures = [_cell(cells, index) for index in figures]
    if any(map(_is_figure, above_figures)):
        return False
    labels = set(filter(_is_label, above_figures))
    if len(labels) > 1:
        return True
    blanks = [i for i in figures if not _cell(cells, i) and all(_cell(row, i) for row in below)]
    if not (labels or blanks):
        return False
    pairs = [(_cell(header, index), _cell(cells, index)) for index in range(len(cells))]
    return any(
        _ANSWER_TYPE.fullmatch(cell)
        or (index and cell and not name)  # an option of the question to its left
        or (cell and _letters(cell) == _letters(name))  # as in StartDate, Start Date
        or (labels and _QUESTION.search(cell))
        for index, (name, cell) in enumerate(pairs)
    )


def _find_header(rows: list[list[str]], text_column: str | None) -> int | None:
    filled, usual = _filled(rows)
    first_full = next(index for index, count in enumerate(filled) if count >= usual)

    # The surest sign is a row near the top that names the text column.
    names = TEXT_NAMES | {(text_column or "text").casefold()}
    for index, cells in enumerate(rows[: max(first_full, MOST_TITLES) + 1]):
        labels = [cell.strip() for cell in cells]
        named = any(label.casefold() in names and not label.isdigit() for label in labels)
        if named and filled[index] >= usual - 1:
            is_second = index > 0 and filled[index - 1] > 1
            return index - (is_second and count_header_rows(rows[index - 1 :]) > 1)

    # A header can have blank cells: above an index column, or above a question's options.
    top = first_full
    while top > 0 and usual > 1:
        is_index = filled[top - 1] == usual - 1 and not _cell(rows[top - 1], 0)
        if not (is_index or (filled[top - 1] > 1 and _is_inside_table(rows[top:]))):
            break
        top -= 1

    # Under titles, the table begins with its header. Without them, the row's looks decide.
    if top > 0 or _looks_like_header(rows[0], rows[1:], one_column=usual <= 1):
        return top
    return None


def _is_inside_table(rows: list[list[str]]) -> bool:
    """Whether the first row names none of the columns of numbers and dates."""
    figures = _figure_columns(rows[1:])
    return bool(figures) and not any(_is_label(_cell(rows[0], index)) for index in figures[:2])


def _looks_like_header(cells: list[str], below: list[list[str]], *, one_column: bool) -> bool:
    if not below:
        return False
    if cells == ["", *map(str, range(len(cells) - 1))]:  # as pandas names its columns
        return True
    # A cell that comes again in its column is a value, such as “positive”.
    others = [row for row in below if row != cells]
    columns = [[_cell(row, index) for row in others] for index in range(len(cells))]
    pairs = [(cell.strip(), column) for cell, column in zip(cells, columns, strict=True)]
    recurs = any(cell and cell in column for cell, column in pairs)
    # But another may be none of its column's few values, or a word above its numbers.
    if recurs and not any(_stands_out(cell, column) for cell, column in pairs):
        return False
    lengths = [word_count(cell) for cell in cells]
    # A word above a column of numbers or dates is a label.
    for index in [] if recurs else _figure_columns(below):
        name = _cell(cells, index)
        # Among ids such as a1234, or dates such as 1 May 2024, one may have more letters.
        has_letters = any(word_count(_cell(row, index)) for row in below)
        if word_count(name) and not (has_letters and re.search(r"\d", name)):
            return True
    if not one_column and _asks(cells, below):
        return True
    if any(_SENTENCE.search(cell.strip()) or cell.strip().isdecimal() for cell in cells):
        return False
    # Otherwise, labels are short, and shorter than the texts below them.
    longest_below = sorted(max(map(word_count, row)) for row in below)
    typical = longest_below[len(below) // 2]
    most_words = 2 if one_column else 6
    return max(lengths) < typical and max(lengths) <= most_words


def _stands_out(cell: str, column: list[str]) -> bool:
    is_plain = len(set(column)) <= len(column) / 3 or not any(map(_is_label, column))
    return _is_label(cell) and cell not in column and is_plain


def _asks(cells: list[str], below: list[list[str]]) -> bool:
    """Whether a form's questions stand above their answers. One alone may be somebody's text."""
    questions = 0
    choices = 0
    for index in range(len(cells)):
        column = [_cell(row, index) for row in below]
        if _QUESTION.search(_cell(cells, index)):
            questions += sum(bool(_QUESTION.search(cell)) for cell in column) <= len(column) / 5
        elif _is_label(_cell(cells, index)):
            choices += len(set(column)) <= len(column) / 2
    return questions > 0 and questions + choices > 1


def _filled(rows: list[list[str]]) -> tuple[list[int], int]:
    """How many cells each row fills, and how many most rows do."""
    filled = [sum(1 for cell in cells if cell.strip()) for cells in rows]
    return filled, Counter(filled).most_common(1)[0][0]


def _figure_columns(rows: list[list[str]]) -> list[int]:
    """Those that hold numbers or dates, and nothing else."""
    columns = []
    for index in range(max(map(len, rows), default=0)):
        cells = {_cell(row, index) for row in rows}
        if any(map(_is_figure, cells)) and not any(map(_is_label, cells)):
            columns.append(index)
    return columns


def _is_figure(cell: str) -> bool:
    """A number or a date, which may have a few letters, as in 3 May 2024 9:15 AM."""
    return len(cell) < 50 and sum(map(str.isdigit, cell)) > sum(map(str.isalpha, cell))


def _is_label(cell: str) -> bool:
    return any(map(str.isalpha, cell)) and not _is_figure(cell) and not is_missing(cell)


def _letters(cell: str) -> str:
    return "".join(filter(str.isalnum, cell[:200])).casefold()


def _cell(cells: list[str], index: int) -> str:
    return cells[index].strip() if index < len(cells) else ""
