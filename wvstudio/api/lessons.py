"""Lesson files."""

from typing import Any

from wvstudio.analysis.lessons.checking import check
from wvstudio.api.conventions import Path
from wvstudio.arguments import type_checked, whole_number
from wvstudio.storage.lessons.reading import read_lesson


@type_checked
def check_lesson(path: Path, *, seeds: int = 1) -> list[dict[str, Any]]:
    """Tries the lesson file at `path` with so many `seeds`, and gives each question's answer.

    A `StudioError` names every mistake with its line.

    >>> with open("lesson.md", "w") as file:
    ...     print("# Counting", "text: sample:lesson", "## How many?", "answer: count(love)", sep="\\n", file=file)
    >>> check_lesson("lesson.md")[0]["answer"]
    6.0
    """
    return check(read_lesson(path), whole_number("seeds", seeds, 1, 100))
