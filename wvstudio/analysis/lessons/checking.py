"""Tries a lesson as a student would: every formula, pane and answer, and each state to reach."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from wvstudio.analysis.asking import language, questions
from wvstudio.analysis.learning.practice import Practice
from wvstudio.analysis.lessons.experiment import Experiment, prepare, stand_on_example
from wvstudio.analysis.lessons.lesson import (
    BUTTONS,
    PRESSES,
    UNTRAINED,
    Lesson,
    Mistakes,
    Question,
    Scene,
)
from wvstudio.analysis.lessons.marking import Marker, figures_text
from wvstudio.analysis.lessons.measures import explanation_of, hidden_vector
from wvstudio.analysis.lessons.worksheets import WORKSHEETS, typed_for
from wvstudio.analysis.vectors.space import VectorSpace
from wvstudio.common import Progress, no_progress
from wvstudio.errors import StudioError
from wvstudio.i18n import join_sentences, tr
from wvstudio.models.catalogue import setting_names
from wvstudio.typesetting import typeset

_LONGEST_FORMULA = 400
_UNSETTABLE = re.compile("[\u0590-\u1cff\u2e80-\ud7ff\uff00-\uffef]")  # not in the formulas' font
# Macros and huge lengths could keep the typesetter busy without end.
_ENDLESS = re.compile(
    r"\\(def|let|(re)?new[a-z]+|DeclareMathOperator)\b|(\d{3}|\de\+?\d+)[\d.]*\s*(em|ex|p[tcx]|[cm]m|in|mu)"
)
_PRESS: dict[str, Callable[[Practice], object]] = {
    "step": Practice.step,
    "sentence": lambda practice: list(practice.sentence_steps()),
    "epoch": Practice.epoch,
}


def _is_sound(formula: str) -> bool:
    from latex2mathml.converter import convert

    if len(formula) > _LONGEST_FORMULA or _UNSETTABLE.search(formula) or _ENDLESS.search(formula):
        return False
    bare = re.sub(r"\\[{}]", "", formula)
    try:
        typeset((formula,))
        is_known = not re.search(r">\\[A-Za-z]", convert(formula))
    except Exception:  # the typesetter has no one kind of error
        return False
    return is_known and bare.count("{") == bare.count("}")


def check_formulas(lesson: Lesson) -> None:
    """They are then typeset, and can be shown at once."""
    mistakes = Mistakes(lesson.path)
    for prose in lesson.all_prose:
        for formula, line in prose.formulas.items():
            if not _is_sound(formula):
                problem = tr(
                    "The formula ${formula}$ cannot be typeset. Check its LaTeX, and keep Chinese words outside it.",
                    formula=formula.removeprefix("\\displaystyle ")[:60],
                )
                mistakes.add(line, problem)
    mistakes.raise_any()


def _try_pane(experiment: Experiment, pane: str, scene: Scene) -> None:
    corpus = experiment.corpus
    run = experiment.runs.get(scene.show)
    if pane in WORKSHEETS:
        WORKSHEETS[pane](corpus, run, typed_for(pane, scene))
    elif pane == "network" and scene.show == UNTRAINED:
        return
    elif pane not in ("text", "cost", "orders") and not run:
        raise StudioError(tr("This pane needs a trained run."))
    elif run and pane == "network":
        stand_on_example(Practice.of_run(corpus, run), scene)
    elif run and pane == "products":
        language.score_sentence(corpus, run, scene.sentence)
    elif run and pane in ("ask", "why", "temperature"):
        questions.parse_question(corpus, scene.blank)
    elif run and pane == "contexts":
        for context in (scene.blank, scene.other):
            hidden_vector(explanation_of(corpus, run.predictor, context))
    elif run and pane in ("map", "arithmetic"):
        space = VectorSpace.of(run, corpus)
        if pane == "arithmetic":
            space.calculate(scene.sum)


def _presses_to_goal(marker: Marker, question: Question) -> int:
    experiment = marker.experiment
    assert experiment.untrained
    experiment.practice = practice = Practice.untrained(experiment.corpus, experiment.untrained)
    stand_on_example(practice, question.scene)
    if marker.solve(question).value:
        raise StudioError(tr("The goal holds before any training."))
    reached = 0
    for press in range(1, 2 * PRESSES + 1):
        _PRESS[question.press](practice)
        solution = marker.solve(question)
        told = {"count": press, "button": tr(BUTTONS[question.press])}
        told["figures"] = figures_text(solution.figures)
        if solution.value:
            reached = reached or press
        elif reached:
            raise StudioError(
                tr(
                    "The goal is reached, but lost again at press {count} of {button}: {figures}.",
                    **told,
                )
            )
        elif press == PRESSES:
            raise StudioError(
                tr("The goal is not reached in {count} presses of {button}: {figures}.", **told)
            )
    return reached


def try_out(lesson: Lesson, experiment: Experiment, *, goals: bool) -> list[dict[str, Any]]:
    """Each question with its answer. Without `goals`, nothing is pressed."""
    mistakes = Mistakes(lesson.path)
    marker = Marker(lesson, replace(experiment))
    with mistakes.at(1):
        marker.inserts(lesson.prose, lesson.scene)
    answers = []
    for question in lesson.questions:
        scene = question.scene
        for key in ("before", "pane"):
            with mistakes.at(scene.lines.get(key, 1)):
                _try_pane(experiment, getattr(scene, key), scene)
        with mistakes.at(question.goal.line if question.goal else question.line):
            marker.inserts(question.prompt, scene)
            presses = _presses_to_goal(marker, question) if question.goal and goals else None
            solution = marker.solve(question)
            answers.append(
                {
                    "line": question.line,
                    "question": question.prompt.source,
                    "answer": question.goal.text if question.goal else solution.value,
                    "presses": presses,
                    "figures": dict(solution.figures),
                }
            )
    mistakes.raise_any()
    return answers


def check(lesson: Lesson, seeds: int = 1, progress: Progress = no_progress) -> list[dict[str, Any]]:
    """With the file's own seeds first. Each further one must leave the same options right."""
    check_formulas(lesson)
    first = try_out(lesson, prepare(lesson, lambda share: progress(share / seeds)), goals=True)
    mistakes = Mistakes(lesson.path)
    has_chance = any("seed" in setting_names(run.settings.model) for run in lesson.runs.values())
    for seed in range(2, seeds + 1) if has_chance else []:
        progress((seed - 1) / seeds)
        try:
            again = try_out(lesson, prepare(lesson, seed=seed), goals=True)
        except StudioError as error:
            with_seed = tr("That is with the seed {seed}.", seed=seed)
            raise StudioError(join_sentences(str(error), with_seed)) from None
        for question, usual, other in zip(lesson.questions, first, again, strict=True):
            usual["presses"] = usual["presses"] and max(usual["presses"], other["presses"])
            if question.options and usual["answer"] != other["answer"]:
                problem = tr(
                    "The right option depends on chance: it is “{usual}”, but “{other}” with seed {seed}.",
                    usual=usual["answer"],
                    other=other["answer"],
                    seed=seed,
                )
                mistakes.add(question.line, problem)
    mistakes.raise_any()
    return first
