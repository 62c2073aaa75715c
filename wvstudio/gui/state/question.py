"""The question that all runs answer."""

from dataclasses import dataclass

from psygnal import Signal

from wvstudio.analysis.asking import questions
from wvstudio.analysis.asking.samples import Sample
from wvstudio.gui.state.open_project import OpenProject


@dataclass(frozen=True)
class BothSidesRule:
    """Whether n-grams read both sides of a question."""

    if_words_follow: bool
    otherwise: bool

    def __call__(self, question: questions.Question) -> bool:
        return self.if_words_follow if question.words_follow else self.otherwise


class Question:
    changed = Signal()
    why_wanted = Signal(str, str)  # a run's name, and the word whose value is to be explained

    def __init__(self, document: OpenProject) -> None:
        self._document = document
        self.reset()

    def reset(self) -> None:
        self.samples_taken = 0
        self._sample: Sample | None = None

    @property
    def text(self) -> str:
        return self._document.view.question

    def ask(self, text: str) -> None:
        if text != self.text:
            self._sample = None
            self._document.view.question = text
            self.changed.emit()

    @property
    def sample(self) -> Sample | None:
        """The real sentence that the question is, until the user changes it."""
        return self._sample if self._sample and self._sample.question == self.text else None

    def ask_sample(self, sample: Sample) -> None:
        self.samples_taken += 1
        self._sample = sample
        self._document.view.question = sample.question
        self.changed.emit()

    def both_sides_rule(self) -> BothSidesRule:
        view = self._document.view
        return BothSidesRule(view.both_sides_if_words_follow, view.both_sides_otherwise)

    def switch_both_sides(self, on: bool, *, words_follow: bool) -> None:
        if words_follow:
            self._document.view.both_sides_if_words_follow = on
        else:
            self._document.view.both_sides_otherwise = on
        self.changed.emit()
