"""What the studio relies on in every model. A new model must pass `check_contract`."""

import numpy as np
import pytest
from helpers import answers, small_world

from wvstudio.actions.pretrained import with_models
from wvstudio.analysis.asking import questions
from wvstudio.analysis.learning.practice import Practice
from wvstudio.analysis.metrics import heldout_metric
from wvstudio.models.catalogue import resolve, setting_names
from wvstudio.settings import Training
from wvstudio.storage.project.file import open_project, save_project
from wvstudio.training.loop import Trainer
from wvstudio.training.project import ProjectData
from wvstudio.training.recipe import new_trainer

QUESTION = "the king ___ his crown"


def check_contract(model, **settings):
    corpus = small_world(150)
    given = Training(model=model, epochs=3, threads=1, **settings)
    given = with_models(given, corpus)
    run = new_trainer(corpus, given, model).run_to_end()
    if not run.family.recipe:  # which leaves its settings to its parts
        _check_settings(model)
    _check_repeatable(corpus, given, run)
    _check_saved(corpus, run)
    assert run.predictor.fills_blanks or run.has_vectors
    if run.predictor.fills_blanks:
        _check_answers(corpus, run)
    if run.has_vectors:
        assert run.embeddings.words == corpus.vocabulary.ordinary_words
        assert len(run.embeddings.vectors) == len(run.embeddings.counts) == len(run.embeddings)
        assert np.isfinite(run.embeddings.vectors).all()
    if run.learns:
        assert run.losses[-1] < run.losses[0]


def _check_settings(model):
    for words, size in ((50, 10), (100_000, 3000), (100_000_000, 500_000)):
        resolved = resolve(Training(model=model), words, size).values()
        used = {name for name, value in resolved.items() if value is not None}
        assert used == {"model", *setting_names(model)}


def _check_repeatable(corpus, given, run):
    trainer = new_trainer(corpus, given, "again")
    if run.learns:  # even across a stop
        trainer.step()
        trainer = Trainer.resuming(corpus, trainer.snapshot())
    for name, array in trainer.run_to_end().weights.items():
        np.testing.assert_array_equal(array, run.weights[name])


def _check_saved(corpus, run):
    save_project(ProjectData(corpus, [run]), "contract.wvs", overwrite=True)
    again = open_project("contract.wvs")
    assert again.runs[0].settings == run.settings
    assert answers(again.corpus, again.runs[0], QUESTION) == pytest.approx(
        answers(corpus, run, QUESTION)
    )


def _check_answers(corpus, run):
    question = questions.parse_question(corpus, QUESTION)
    answer = questions.ask(run, question)
    assert len(answer.values) == corpus.vocabulary.size - run.predictor.first
    assert np.isfinite(answer.values).all() and question.cloze.blank not in answer.read
    if answer.kind == "probability":
        assert answer.values.min() >= 0 and answer.values.sum() == pytest.approx(1)

    run.predictor.prepare(lambda: None)
    np.testing.assert_array_equal(questions.ask(run, question).values, answer.values)

    word, value = answer.best(1)[0]
    stages = run.predictor.explain(question.cloze, corpus.vocabulary.ids[word]).stages
    assert all(len(stage.labels) == len(stage.values) for stage in stages)
    assert stages[-1].values[-1, -1] == pytest.approx(value, rel=1e-3), "Why? ends in the answer"

    practice = Practice.of_run(corpus, run)
    practice.step()
    assert practice.frame.diagram.layers and bool(practice.frame.step) == run.learns

    figure = heldout_metric(corpus, run)
    assert figure is None or np.isfinite(figure.loss)
