"""A student's answers, each in a small file of its own.

An answer belongs to what was asked, and not to a file's name or a question's number. So it outlives
moving the lesson, and editing its prose or its other questions.
"""

import contextlib
import hashlib
from dataclasses import dataclass, field, replace
from pathlib import Path

import msgspec

from wvstudio.analysis.lessons.lesson import Lesson, Question
from wvstudio.errors import cannot_write
from wvstudio.storage.atomic import write_bytes


@dataclass(frozen=True)
class Answer:
    given: str  # empty once the student has started again
    is_right: bool = False
    right: str = ""
    figures: dict[str, str] = field(default_factory=dict)
    inserts: dict[str, str] = field(default_factory=dict)  # for the prose's braces
    time: str = ""
    attempt: int = 1


def _fingerprint(lesson: Lesson, question: Question) -> str:
    calls = [call for each in question.expressions for call in each.calls.values()]
    models = {call.model or question.scene.show for call in calls} & lesson.runs.keys()
    asked = (
        lesson.text.name if lesson.text.is_sample else lesson.text.content.split(),
        lesson.text.reading.changed(),
        [lesson.runs[name].settings.changed() for name in sorted(models)],
        question.prompt.source.split(),
        sorted((option.text, option.is_ticked) for option in question.options),
        sorted("".join(each.text.split()) for each in question.expressions),
        question.within,
    )
    return hashlib.sha256(msgspec.json.encode(asked)).hexdigest()[:32]


class Homework:
    """One lesson's answers. Questions count from 0."""

    def __init__(self, folder: Path, lesson: Lesson) -> None:
        self.lesson = lesson
        self._folder = folder
        self._names = [_fingerprint(lesson, question) for question in lesson.questions]

    def _path(self, number: int, suffix: str) -> Path:
        return self._folder / (self._names[number] + suffix)

    def _stored(self, number: int) -> Answer | None:
        with contextlib.suppress(OSError, ValueError):  # a damaged one is asked again
            return msgspec.json.decode(self._path(number, ".json").read_bytes(), type=Answer)
        return None

    @property
    def answers(self) -> list[Answer | None]:
        stored = map(self._stored, range(len(self._names)))
        return [each if each and each.given else None for each in stored]

    def _write(self, number: int, suffix: str, data: bytes) -> None:
        try:
            self._folder.mkdir(0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise cannot_write(self._folder, error) from None
        write_bytes(self._path(number, suffix), data)

    def keep(self, number: int, answer: Answer) -> bool:
        """Only the first answer counts, since the right one is then explained."""
        earlier = self._stored(number)
        if earlier and earlier.given:
            return False
        answer = replace(answer, attempt=earlier.attempt + 1 if earlier else 1)
        self._write(number, ".json", msgspec.json.encode(answer))
        return True

    def start_again(self) -> None:
        for number, answer in enumerate(self.answers):
            if answer:
                self._write(
                    number, ".json", msgspec.json.encode(Answer("", attempt=answer.attempt))
                )
                self._path(number, ".png").unlink(missing_ok=True)

    def keep_picture(self, number: int, png: bytes) -> None:
        self._write(number, ".png", png)

    def picture(self, number: int) -> bytes:
        with contextlib.suppress(OSError):
            return self._path(number, ".png").read_bytes()
        return b""
