"""What is right, by the live model, and whether a student's answer is."""

import contextlib
import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

from wvstudio.analysis.lessons.experiment import Experiment
from wvstudio.analysis.lessons.expressions import Call, Expression, Value, typed_number
from wvstudio.analysis.lessons.lesson import Lesson, Mistakes, Prose, Question, Scene, mistake
from wvstudio.analysis.lessons.measures import measure
from wvstudio.errors import StudioError
from wvstudio.i18n import tr


def value_text(value: Value) -> str:
    if isinstance(value, bool):
        return tr("yes") if value else tr("no")
    if isinstance(value, str):
        return value
    if math.isinf(value):
        return "∞"
    return f"{value:z,.0f}" if abs(value) >= 1000 or value.is_integer() else f"{value:.3g}"


@dataclass(frozen=True)
class Solution:
    value: Value  # the right option's text, the number, or whether the goal holds
    figures: Mapping[str, str]  # the value of each measure behind it
    inserts: Mapping[str, str]  # for the explanation's braces


def is_near(question: Question, given: float, right: float) -> bool:
    share, amount = question.within
    if right.is_integer() and not amount and question.answer and _counts(question.answer):
        return math.isclose(given, right)
    return math.isfinite(right) and abs(given - right) <= share * abs(right) + amount + 1e-9


def _counts(expression: Expression) -> bool:
    """A count is right or wrong, where another number may have been rounded."""
    whole = ("count", "continuations", "tokens", "types", "merge_count", "best_order")
    return all(call.name in whole for call in expression.calls.values())


def is_right(question: Question, solution: Solution, given: str) -> bool:
    """`given` is an option's text, or a typed number."""
    if question.options:
        return given == solution.value
    return is_near(question, typed_number(given), float(solution.value))


class Marker:
    def __init__(self, lesson: Lesson, experiment: Experiment) -> None:
        self.lesson = lesson
        self.experiment = experiment

    def _value(self, expression: Expression, scene: Scene, figures: dict[str, str]) -> Value:
        def noted(call: Call) -> Value:
            value = measure(self.experiment, scene.show, call)
            figures[call.text] = value_text(value)
            return value

        try:
            return expression.evaluate(noted)
        except StudioError as error:
            raise mistake(self.lesson.path, expression.line, error) from None

    def inserts(self, prose: Prose, scene: Scene) -> dict[str, str]:
        mistakes = Mistakes(self.lesson.path)
        found = {}
        for key, expression in prose.measures.items():
            with mistakes.at(expression.line):
                found[key] = value_text(self._value(expression, scene, {}))
        mistakes.raise_any()
        return found

    def solve(self, question: Question) -> Solution:
        figures: dict[str, str] = {}
        value_of = partial(self._value, scene=question.scene, figures=figures)
        value: Value
        if question.goal:
            value = bool(value_of(question.goal))
        elif question.answer:
            value = value_of(question.answer)
            if question.options:
                fitting = [e.text for e in question.options if _states(question, e.text, value)]
                value = self._the_one(question, fitting, {question.answer.text: value_text(value)})
            elif not isinstance(value, float) or not math.isfinite(value):
                problem = tr(
                    "The answer is “{value}”, which is no number to type. Give the question options.",
                    value=value_text(value),
                )
                raise mistake(self.lesson.path, question.answer.line, problem)
        else:
            fitting = [
                each.text
                for each in question.options
                if each.is_ticked or (each.condition and value_of(each.condition))
            ]
            value = self._the_one(question, fitting, figures)
        return Solution(value, figures, self.inserts(question.explanation, question.scene))

    def _the_one(self, question: Question, fitting: list[str], figures: Mapping[str, str]) -> str:
        if len(fitting) != 1:
            problem = tr(
                "Exactly one option must be right, but {count} are: {figures}.",
                count=len(fitting),
                figures=figures_text(figures),
            )
            raise mistake(self.lesson.path, question.line, problem)
        return fitting[0]


def _states(question: Question, option: str, value: Value) -> bool:
    if isinstance(value, float):
        with contextlib.suppress(StudioError):
            return is_near(question, typed_number(option), value)
    return option.strip('“”"').casefold() == value_text(value).casefold()


def figures_text(figures: Mapping[str, str]) -> str:
    return ";  ".join(f"{name} = {value}" for name, value in figures.items())
