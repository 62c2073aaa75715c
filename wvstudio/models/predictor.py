"""A predictor answers questions. It is frozen: one question always gets the same answer.

The rest of the studio never asks which model it has. It asks the predictor what it can do.
"""

import contextlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from wvstudio.common import Array, Check
from wvstudio.errors import NoAnswerError
from wvstudio.i18n import tr
from wvstudio.models.calibration import Calibration
from wvstudio.models.diagram import Diagram, of_stage
from wvstudio.models.explanation import Explanation
from wvstudio.models.weights import Weights, mean_loss, perplexity_of
from wvstudio.settings import Training
from wvstudio.text.passages import Passages
from wvstudio.text.vocabulary import END_ID, FIRST_WORD, START_ID

Written = Callable[[], tuple[str, str]]
"""Gives the text on each side of a blank as it was written, with the words that have no id."""


@dataclass(frozen=True)
class Cloze:
    """A sentence with a blank. `ids` has `<s>` and `</s>` where the sentence's ends are known."""

    ids: Array
    blank: int  # an index into `ids`
    open_end: bool = False  # the final `</s>` is only assumed: the sentence may go on
    written: Written | None = None

    @classmethod
    def amid(cls, window: Array, written: Written | None = None) -> "Cloze":
        """The centre of a window that is padded with many `<s>` and `</s>`. One of each stays."""
        first = max(0, int(np.count_nonzero(window == START_ID)) - 1)
        last = len(window) - max(0, int(np.count_nonzero(window == END_ID)) - 1)
        return cls(window[first:last], len(window) // 2 - first, written=written)

    @property
    def certain_ids(self) -> Array:
        """`ids` without an `</s>` that is only assumed."""
        return self.ids[:-1] if self.open_end else self.ids

    def around(self, reach: int) -> list[int]:
        """The indices into `ids` on both sides of the blank, up to `reach` away."""
        first = max(0, self.blank - reach)
        end = min(self.blank + 1 + reach, len(self.ids))
        return [*range(first, self.blank), *range(self.blank + 1, end)]

    def window(self, reach: int, hidden: int) -> Array:
        """The 2 × reach + 1 ids around the blank, padded with `<s>` and `</s>`.

        Where the sentence's end is not known, the padding is `hidden`.
        """
        before = START_ID if self.blank and self.ids[0] == START_ID else hidden
        after = END_ID if self.blank < len(self.ids) - 1 and self.ids[-1] == END_ID else hidden
        padded = np.concatenate([[before] * reach, self.ids, [after] * reach])
        return padded[self.blank : self.blank + 2 * reach + 1]

    def left_side(self) -> "Cloze":
        """The same blank, with nothing known after it."""
        written = self.written
        left_only = (lambda: (written()[0], "")) if written else None
        return Cloze(self.ids[: self.blank + 1], self.blank, written=left_only)


@dataclass(frozen=True)
class Metric:
    """How well a model does on a text. Only metrics of one kind can be compared."""

    kind: str  # "perplexity", "gap" or "ranking"
    value: float
    loss: float  # lower is better; for a ranking, the share ranked wrongly


class _Pause(Exception):
    pass


class Predictor(ABC):
    """A new model needs only `reads`, `answer` and `explain`. All else has a default."""

    kind: ClassVar[str] = "probability"  # or "score", for values that do not sum to 1
    first: ClassVar[int] = START_ID + 1  # the lowest id that it can predict
    fills_blanks: ClassVar[bool] = True
    is_pretrained: ClassVar[bool] = False  # whether all that it knows comes from other texts
    reads_context: ClassVar[bool] = True
    ignores_order: ClassVar[bool] = False  # whether it reads its context as a bag of words
    predicts_around: ClassVar[bool] = False  # whether it has `around`

    def __init_subclass__(cls) -> None:
        # A variant that explains itself in its own way must not be drawn as its parent is.
        if "explain" in vars(cls) and "diagram" not in vars(cls):
            cls.diagram = Predictor.diagram  # type: ignore[method-assign]

    def __init__(
        self,
        settings: Training,
        weights: Weights,
        words: Sequence[str],
        *,
        parts: Sequence[tuple[str, "Predictor"]] = (),
        in_training: bool = False,
        calibration: Calibration | None = None,
    ) -> None:
        self.settings = settings
        self.weights = weights
        self.words = words  # by id
        self.parts = parts  # the named predictors that it combines, if any
        self.in_training = in_training  # a snapshot, which must answer without slow work
        self.calibration = calibration  # None gives the textbook's answer

    @abstractmethod
    def reads(self, cloze: Cloze) -> list[int]:
        """The indices into `cloze.ids` that the answer depends on."""

    @abstractmethod
    def answer(self, cloze: Cloze) -> Array:
        """A value for each id from `first` on."""

    @abstractmethod
    def explain(self, cloze: Cloze, word: int) -> Explanation:
        """The arithmetic behind one word's value."""

    def diagram(self, cloze: Cloze, word: int, negative_ids: Sequence[int] = ()) -> Diagram:
        """How it works on one example. `negative_ids` are the step's negative samples.

        Unless the model draws its own, it is made of the explanation's stages.
        """
        values = self.answer(cloze)
        layers = [of_stage(stage) for stage in self.explain(cloze, word).stages]
        return Diagram(
            layers, (), self.conditional(cloze, word), float(values[word - self.first]), values
        )

    def conditional(self, cloze: Cloze, word: int, separator: str = ", ") -> str:
        """The name of a word's value, such as P(love | i, you)."""
        context = separator.join(self.names(cloze.ids[self.reads(cloze)]))
        letter = "P" if self.kind == "probability" else "f"
        return f"{letter}({self.words[word]}{' | ' if context else ''}{context})"

    def after_step(self) -> "Predictor":
        """For a copy whose weights are stepped in place: a predictor with nothing cached."""
        return type(self)(self.settings, self.weights, self.words, in_training=True)

    def ordinary_answers(self, clozes: Sequence[Cloze]) -> Array:
        """(blanks, ordinary words): probabilities that sum to 1, or zeros where there is no answer."""
        rows = np.zeros((len(clozes), len(self.words) - FIRST_WORD))
        for row, cloze in zip(rows, clozes, strict=True):
            with contextlib.suppress(NoAnswerError):
                values = self.answer(cloze)[FIRST_WORD - self.first :]
                row[:] = values / (values.sum() or 1)
        return rows

    @property
    def asks_pretrained(self) -> bool:
        """Whether a pretrained model helps with its answers, which is slow and reads any word."""
        own = self.is_pretrained and self.fills_blanks
        return own or any(part.asks_pretrained for _, part in self.parts)

    def both_sides(self) -> "Predictor | None":
        """The same model reading the right side too, if it reads only the left and can do that."""
        return None

    def remarks(self, cloze: Cloze) -> list[str]:
        """What a reader should know about the answer."""
        return []

    def around(self, word: int) -> Array:
        """P(c | word) for each id c from `first` on."""
        raise NotImplementedError

    @property
    def lists_contexts(self) -> bool:
        """Whether it has `strongest_contexts`."""
        return any(part.lists_contexts for _, part in self.parts)

    def strongest_contexts(self, word: int) -> list[tuple[str, float]]:
        """The words that go most with a word, each with its PPMI."""
        return next(part for _, part in self.parts if part.lists_contexts).strongest_contexts(word)

    @property
    def is_ready(self) -> bool:
        """Whether the next answer will be quick."""
        return True

    def prepare(self, check: Check) -> None:  # noqa: B027 (optional)
        """Does now the slow work that the first answer would do. No answer changes by it.

        What is done is kept, so that after a cancel the next call goes on from there.
        """

    def preparing(self) -> Iterator[None]:
        """`prepare`, one piece at a time: it is cancelled after each."""
        checks = 0

        def check() -> None:
            nonlocal checks
            checks += 1
            if checks % 2 == 0:  # it checks before each piece, so every other check must pass
                raise _Pause

        while not self.is_ready:
            with contextlib.suppress(_Pause):
                self.prepare(check)
            yield

    def calibrate(
        self, text: Passages, blanks: int, *, keep_window: bool
    ) -> Generator[None, None, Calibration | None]:
        """Fits a calibration on so many blanks of a text, if the model takes one. Yields to pause."""
        yield
        return None

    def measure(self, text: Passages, check: Check) -> Metric | None:
        """Its metric on a text, if it has one."""
        return None

    def vectors(self) -> dict[str, Array]:
        """The word vectors, from the first ordinary word on: "input", and perhaps "output".

        If "input" joins a pretrained model's to the text's own, those two are "model" and "text".
        """
        return {}

    def vector_from_subwords(self, word: str) -> Array | None:
        """For a run with subwords: any word's input vector, or None if none of its subwords is known."""
        raise NotImplementedError

    def vector_counts(self) -> Array | None:
        """How often training saw each word that has a vector, if the model recorded that."""
        return self.weights.get("counts")

    def is_sound(self) -> bool:
        """Whether weights from a file are safe to use, where their shapes alone do not tell."""
        return True

    def parameter_count(self) -> int:
        own = sum(array.size for name, array in self.weights.items() if name != "counts")
        return own + sum(part.parameter_count() for _, part in self.parts)

    def names(self, ids: Sequence[int] | Array) -> list[str]:
        return [self.words[each] for each in ids]


class VectorsOnly(Predictor):
    """For a model that makes word vectors and fills no blank."""

    fills_blanks = False

    def reads(self, cloze: Cloze) -> list[int]:
        return []

    def answer(self, cloze: Cloze) -> Array:
        raise NoAnswerError(tr("This model only has word vectors, and fills no blank."))

    def explain(self, cloze: Cloze, word: int) -> Explanation:
        return Explanation([])


class LeftPredictor(Predictor):
    """Reads only the left side, so it gives sentences a probability."""

    words_at_once: ClassVar[int] = 1000  # between two checks for a cancel

    @property
    def reach(self) -> int:
        """How many words it reads."""
        return self.settings.order - 1

    def reads(self, cloze: Cloze) -> list[int]:
        return list(range(max(0, cloze.blank - self.reach), cloze.blank))

    @abstractmethod
    def probabilities(self, text: Passages) -> Array:
        """P of every word and every `</s>` of the text, in order."""

    def measure(self, text: Passages, check: Check) -> Metric:
        parts = []
        for chunk in text.chunks(self.words_at_once):
            check()
            parts.append(self.probabilities(chunk))
        loss = mean_loss(np.concatenate(parts))
        return Metric("perplexity", perplexity_of(loss), loss)


class CountPredictor(LeftPredictor):
    """Answers from tables of n-grams, which the ARPA format can hold."""

    words_at_once = 50_000

    @abstractmethod
    def table_sizes(self) -> list[int]:
        """The number of n-grams of each order."""

    @abstractmethod
    def tables(self) -> Iterator[tuple[Array, Array, Array]]:
        """For each order: the n-grams as rows of ids, their P, and their back-off weights."""

    @abstractmethod
    def unseen_share(self, text: Passages) -> float:
        """The share of a text's n-grams that the training text never has."""
