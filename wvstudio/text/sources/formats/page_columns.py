"""Puts a page that is set in columns into reading order. Any other keeps the order of drawing."""

import itertools
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

ENDS_SENTENCE = re.compile("[.!?。！？।؟][\"'”’»」)]?$")
_PUNCTUATION = re.compile("[.,;!?。，、！？।؟،]|-$")
# Lengths are in heights of a line.
_NARROWEST_GUTTER = 0.7
_NARROWEST_COLUMN = 7
_MOST_GUTTERS = 10  # to try in one region
_MOST_COLUMNS = 8
_EDGE_ROWS = 2  # that a running head or foot may have


class Piece(NamedTuple):
    """A word, or a run of words with no wide space in it. Heights count down the page."""

    text: str
    left: float
    right: float
    top: float
    bottom: float
    line: int  # as drawn
    order: int  # of drawing

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2


class Line(NamedTuple):
    text: str
    in_column: bool


def reading_order(words: list[Piece]) -> list[Line]:
    return list(_read(_pieces(words), depth=0))


def _pieces(words: list[Piece]) -> list[Piece]:
    runs: list[list[Piece]] = []
    for word in words:
        if runs and _follows(runs[-1][-1], word):
            runs[-1].append(word)
        else:
            runs.append([word])
    return [
        max(run, key=lambda word: len(word.text))._replace(
            text=" ".join(word.text for word in run),
            left=min(word.left for word in run),
            right=max(word.right for word in run),
        )
        for run in runs
    ]


def _follows(last: Piece, word: Piece) -> bool:
    space = max(word.left - last.right, last.left - word.right)
    return word.line == last.line and space < _NARROWEST_GUTTER * max(word.height, last.height)


def _read(pieces: list[Piece], depth: int) -> Iterator[Line]:
    """Cuts along the gutter that parts the most text, and then reads each side likewise."""
    cuts = [(gutter, _sections(pieces, gutter)) for gutter in _gutters(pieces)]
    cuts = [cut for cut in cuts if any(is_columns for is_columns, _ in cut[1])]
    if not cuts or depth >= _MOST_COLUMNS:
        yield from _as_placed(pieces) if depth else _as_drawn(pieces)
        return
    gutter, sections = max(
        cuts, key=lambda cut: sum(len(section) for is_columns, section in cut[1] if is_columns)
    )
    # Two sections of columns always have something between them.
    for is_columns, group in itertools.groupby(sections, key=lambda section: section[0]):
        section = [piece for _, part in group for piece in part]
        if not is_columns:
            # It may have columns of its own, as three below two.
            yield from _read(section, depth)
            continue
        sides = _sides(section, gutter)
        for side in reversed(sides) if _is_right_to_left(section) else sides:
            yield from _read(side, depth + 1)


def _gutters(pieces: list[Piece]) -> list[float]:
    """Just outside the edges that several wide pieces share."""
    edges: Counter[float] = Counter()
    for piece in filter(_is_wide, pieces):
        edges.update([round(piece.left) - 2, round(piece.right) + 2])
    return [edge for edge, count in edges.most_common(_MOST_GUTTERS) if count > 1]


def _sections(pieces: list[Piece], gutter: float) -> list[tuple[bool, list[Piece]]]:
    """From the top down, parted by what crosses the gutter, and each with whether it is columns."""
    sections = []
    rows = _rows(pieces)
    for crosses, group in itertools.groupby(
        rows, key=lambda row: any(piece.left < gutter < piece.right for piece in row)
    ):
        for part in _without_edges(list(group)):
            section = [piece for row in part for piece in row]
            sections.append((not crosses and _is_columns(section, gutter), section))
    return sections


def _without_edges(rows: list[list[Piece]]) -> list[list[list[Piece]]]:
    """The rows of a running head, the body and those of a foot, which stand well apart."""
    breaks = [
        index
        for index, (above, below) in enumerate(itertools.pairwise(rows), 1)
        if below[0].top - above[-1].bottom > max(below[0].height, above[-1].height)
    ]
    start = max((index for index in breaks if index <= _EDGE_ROWS), default=0)
    last = max(start + 1, len(rows) - _EDGE_ROWS)
    end = min((index for index in breaks if index >= last), default=len(rows))
    # What is drawn in the midst of the body is a paragraph of it.
    body = [piece.order for row in rows[start:end] for piece in row]
    amid = range(min(body), max(body))
    if any(piece.order in amid for row in rows[:start] for piece in row):
        start = 0
    if any(piece.order in amid for row in rows[end:] for piece in row):
        end = len(rows)
    return [part for part in (rows[:start], rows[start:end], rows[end:]) if part]


def _is_columns(pieces: list[Piece], gutter: float) -> bool:
    """Running text on both sides, and not a table's cells."""
    left, right = _sides(pieces, gutter)
    nearest = (
        [max(row, key=lambda piece: piece.right) for row in _rows(left)],
        [min(row, key=lambda piece: piece.left) for row in _rows(right)],
    )
    return all(map(_runs_on, nearest)) and not _is_drawn_by_cell(*nearest)


def _runs_on(lines: list[Piece]) -> bool:
    """Whether they are wide, and sentences go on from one to the next."""
    if len(lines) < 2 or sum(map(_is_wide, lines)) < len(lines) / 2:
        return False
    going_on = sum(
        not ENDS_SENTENCE.search(line.text[-3:])
        and not (below.text[0].isupper() or below.text[0].isdigit())
        for line, below in itertools.pairwise(lines)
    )
    is_prose = any(_PUNCTUATION.search(line.text) for line in lines)
    return is_prose and going_on >= (len(lines) - 1) / 3


def _is_drawn_by_cell(left: list[Piece], right: list[Piece]) -> bool:
    """A table of paragraphs is drawn down the page, with a few lines on each side in turn."""
    drawn = sorted((p.order, side, p.middle) for side, ps in enumerate((left, right)) for p in ps)
    starts = [next(run)[2] for _, run in itertools.groupby(drawn, key=lambda each: each[1])]
    rows = zip(starts[::2], starts[1::2], strict=False)
    are_level = all(abs(first - second) < left[0].height / 2 for first, second in rows)
    return are_level and 4 <= len(starts) <= 1.5 * min(len(left), len(right))


def _sides(pieces: list[Piece], gutter: float) -> list[list[Piece]]:
    return [[p for p in pieces if p.left < gutter], [p for p in pieces if p.left >= gutter]]


def _rows(pieces: list[Piece]) -> list[list[Piece]]:
    rows: list[list[Piece]] = []
    for piece in sorted(pieces, key=lambda piece: piece.middle):
        if rows and piece.middle - rows[-1][0].middle < min(piece.height, rows[-1][0].height) / 2:
            rows[-1].append(piece)
        else:
            rows.append([piece])
    return rows


def _is_wide(piece: Piece) -> bool:
    return piece.right - piece.left > _NARROWEST_COLUMN * piece.height > 0


def _is_right_to_left(pieces: list[Piece]) -> bool:
    directions = [unicodedata.bidirectional(piece.text[len(piece.text) // 2]) for piece in pieces]
    return directions.count("R") + directions.count("AL") > directions.count("L")


def _as_drawn(pieces: list[Piece]) -> Iterator[Line]:
    drawn = sorted(pieces, key=lambda piece: piece.order)
    for _, line in itertools.groupby(drawn, key=lambda piece: piece.line):
        yield Line(" ".join(piece.text for piece in line), in_column=False)


def _as_placed(pieces: list[Piece]) -> Iterator[Line]:
    backwards = _is_right_to_left(pieces)
    for row in _rows(pieces):
        row.sort(key=lambda piece: piece.left, reverse=backwards)
        yield Line(" ".join(piece.text for piece in row), in_column=True)
