"""A lesson, as its file describes it."""

import contextlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from wvstudio.analysis.lessons.expressions import Expression
from wvstudio.errors import StudioError
from wvstudio.i18n import tr, tr_noop
from wvstudio.settings import Reading, Training
from wvstudio.text.reading.samples import SAMPLES

UNTRAINED = "untrained"  # the name of the model that the student trains
MOST_OPTIONS = 8
PRESSES = 15  # a goal must come within so many, and then hold for as many more
PANES = (
    "text", "network", "products", "ask", "why", "loss", "orders", "cost", "map", "arithmetic",
    "perplexity", "cosine", "cooccurrence", "temperature", "contexts", "pieces",
)  # fmt: skip
# Those of the stepping bar.
BUTTONS = {
    "step": tr_noop("Step"),
    "sentence": tr_noop("Sentence|as a step"),
    "epoch": tr_noop("Epoch"),
}


class LessonError(StudioError):
    """It names the file and the line."""


def mistake(path: Path, line: int, problem: object) -> LessonError:
    return LessonError(tr("{file}, line {line}: {problem}", file=path, line=line, problem=problem))


class Mistakes:
    """Gathers them, so that a teacher hears of all at once."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._found: set[tuple[int, str]] = set()

    def add(self, line: int, problem: object) -> None:
        self._found.add((line, str(mistake(self._path, line, problem))))

    @contextlib.contextmanager
    def at(self, line: int) -> Iterator[None]:
        try:
            yield
        except LessonError as error:  # it has a line of its own
            self._found.add((line, str(error)))
        except StudioError as error:
            self.add(line, error)

    def raise_any(self) -> None:
        if self._found:
            raise LessonError("\n".join(dict.fromkeys(text for _, text in sorted(self._found))))


@dataclass(frozen=True)
class Prose:
    """Markdown with $formulas$ and {measures}."""

    source: str = ""
    formulas: Mapping[str, int] = field(default_factory=dict)  # each with its line
    measures: Mapping[str, Expression] = field(default_factory=dict)  # by what the braces hold


@dataclass(frozen=True)
class Scene:
    """What is on the screen. A question starts from its lesson's."""

    pane: str = "text"  # once the question is answered
    before: str = "text"  # the pane until then
    show: str = ""  # the model in focus, which measures use unless they name another
    blank: str = ""
    word: str = ""
    words: str = ""
    sentence: str = ""
    other: str = ""  # a second sentence
    sum: str = ""
    lines: Mapping[str, int] = field(default_factory=dict)  # where each of these was set


@dataclass(frozen=True)
class Option:
    text: str
    line: int
    is_ticked: bool = False
    condition: Expression | None = None


@dataclass(frozen=True)
class Question:
    """A choice has options, a state to reach has a goal, and a number has only an answer."""

    prompt: Prose
    line: int
    scene: Scene
    explanation: Prose
    options: tuple[Option, ...] = ()
    answer: Expression | None = None
    within: tuple[float, float] = (0.02, 0)  # a share of the answer, or an amount
    goal: Expression | None = None
    press: str = ""  # a key of BUTTONS

    @property
    def expressions(self) -> list[Expression]:
        """Those that decide what is right."""
        found = (self.answer, self.goal, *(option.condition for option in self.options))
        return [each for each in found if each]


@dataclass(frozen=True)
class LessonRun:
    settings: Training
    line: int


@dataclass(frozen=True)
class LessonText:
    name: str  # a sample's key, a file's name, or empty for a text that stands in the lesson
    content: str
    reading: Reading
    line: int

    @property
    def is_sample(self) -> bool:
        return self.name in SAMPLES


@dataclass(frozen=True)
class Lesson:
    path: Path
    title: str
    text: LessonText
    runs: Mapping[str, LessonRun]  # with the UNTRAINED one, if there is one
    scene: Scene
    prose: Prose
    questions: tuple[Question, ...]
    offers_pretrained: bool = False

    @property
    def all_prose(self) -> list[Prose]:
        of_questions = (each for q in self.questions for each in (q.prompt, q.explanation))
        return [self.prose, *of_questions]
