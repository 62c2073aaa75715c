"""What commands print: results on stdout, progress and warnings on stderr."""

import contextlib
import json
import math
import sys
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from wvstudio.charts import Quotation, ResultTable, formatted

BAD_INPUT = 2
INTERRUPTED = 130
_WITH_TIME_LEFT = "{desc} {percentage:3.0f}%|{bar}| {remaining} left"
WITH_DETAIL = "{percentage:3.0f}%|{bar:10}| {desc}"


@dataclass(frozen=True)
class Output:
    value: Any  # for --json
    text: str
    exit_code: int = 0


def warn(*messages: str | None) -> None:
    for message in filter(None, messages):
        from tqdm import tqdm  # slow to import, and most questions need no warning and no bar

        tqdm.write(f"warning: {message}", file=sys.stderr)


@contextlib.contextmanager
def progress_bar(title: str, layout: str = _WITH_TIME_LEFT) -> Iterator[Callable[..., None]]:
    """In a log file, it appears only for long jobs, and seldom."""
    from tqdm import tqdm

    live = sys.stderr.isatty()
    with tqdm(
        total=1,
        desc=title,
        bar_format=layout,
        leave=not live,
        delay=0 if live else 1,
        mininterval=0.1 if live else 5,
        miniters=0,  # or it would wait for as large a gain as the last, however slow the next stage
    ) as bar:

        def show(share: float, detail: str = "") -> None:
            if detail:
                bar.set_description_str(detail, refresh=False)
            bar.update(min(share, 1) - bar.n)

        yield show
        bar.update(1 - bar.n)


def _width(text: str) -> int:
    return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in text)


def table(rows: Iterable[Sequence[object]]) -> str:
    """The first row is its header, if it has one."""
    listed = [[c.starred if isinstance(c, Quotation) else c for c in row] for row in rows]
    cells = formatted(listed[0], listed) if listed else []
    widths = [max(map(_width, column)) for column in zip(*cells, strict=True)]
    return "\n".join(
        "  ".join(
            cell + " " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True)
        ).rstrip()
        for row in cells
    )


def table_text(shown: ResultTable, top: int = 0) -> str:
    if not shown.rows:
        return shown.about
    lines = [shown.about or shown.title, table([shown.columns, *shown.rows[: top or None]])]
    if 0 < top < len(shown.rows):
        lines.append(f"The first {top} of {len(shown.rows):,}; --top 0 shows all.")
    return "\n".join(lines)


def records(values: list[dict[str, Any]]) -> Output:
    """A list of like objects, which reads well as a table."""
    return Output(
        values,
        table([list(values[0]), *(list(each.values()) for each in values)]) if values else "",
    )


def _finite(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _finite(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_finite(each) for each in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def as_json(value: Any) -> str:
    """JSON has no infinity, so that becomes null."""
    in_utf8 = (sys.stdout.encoding or "").lower() == "utf-8"
    return json.dumps(_finite(value), ensure_ascii=not in_utf8)
