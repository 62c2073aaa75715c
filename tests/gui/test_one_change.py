"""When one setting is changed from a run, the others stay."""

import pytest
from helpers import corpus_of, slow, train

from wvstudio.gui.shell.window import Window
from wvstudio.models.catalogue import resolve
from wvstudio.settings import Training


@pytest.fixture(scope="module")
def text():
    """Large enough for the defaults that depend on the window."""
    words = [f"w{number * number % 1009}x{number % 2}" for number in range(9000)]
    return corpus_of("\n".join(" ".join(words[at : at + 12]) for at in range(0, 9000, 12)))


def automatic(corpus, **given):
    return resolve(Training(**given), corpus.training.words, corpus.vocabulary.size)


def differences(first, second):
    return {name for name, value in first.values().items() if value != getattr(second, name)}


def show(app, corpus, model, *runs):
    app.show(corpus, *runs)
    app.window.model_panel.model.choose(model)
    return app.window.model_panel


def trained(app):
    app.click(app.window.model_panel.train_button)
    return app.studio.runs.all[-1].settings


def coming(app):
    """The settings that Train would use. The grey values must agree."""
    settings = automatic(app.studio.document.corpus, **app.studio.choices.settings.values())
    fields = app.window.model_panel.form.fields
    for name in ("epochs", "dim", "learning_rate"):
        assert fields[name].placeholderText() == str(getattr(settings, name))
    return settings


def test_another_window_changes_nothing_else_until_reset(app, text):
    panel = show(app, text, "skipgram")
    first = trained(app)
    app.type(panel.form.fields["window"], "2")
    assert differences(first, coming(app)) == {"window"} and panel.staying.isVisible()
    assert differences(first, trained(app)) == {"window"}
    app.type(panel.form.fields["window"], "3")
    assert differences(first, coming(app)) == {"window"}
    app.use(Window(app.window.hand_over()))  # as for another language
    panel = app.window.model_panel
    assert differences(first, coming(app)) == {"window"} and panel.form.values() == {"window": 3}

    app.click(panel.reset)
    app.type(panel.form.fields["window"], "2")
    assert coming(app) == automatic(text, model="skipgram", window=2)
    assert coming(app).epochs != first.epochs and not panel.staying.isVisible()


@slow
def test_an_emptied_field_is_automatic_and_the_others_stay(app, text):
    panel = show(app, text, "cbow")
    app.type(panel.form.fields["window"], "2")
    first = trained(app)
    app.type(panel.form.fields["window"], "")
    assert coming(app) == first.but(window=automatic(text, model="cbow").window)


@slow
def test_they_stay_from_an_opened_projects_run_but_not_for_another_model_or_text(app, text, world):
    run = train(text, model="cbow", epochs=2)
    panel = show(app, text, "cbow", run)
    app.type(panel.form.fields["window"], "2")
    assert differences(run.settings, coming(app)) == {"window"}
    trained(app)
    panel.model.choose("skipgram")
    assert coming(app) == automatic(text, model="skipgram")
    show(app, world, "cbow")
    assert coming(app) == automatic(world, model="cbow", window=2)


@slow
def test_they_stay_from_a_duplicated_run(app, text):
    runs = [
        train(text, "first", model="cbow", epochs=2),
        train(text, model="cbow", epochs=1, dim=3),
    ]
    panel = show(app, text, "ngram", *runs)
    app.studio.runs.choose("first")
    app.window.runs.commands["duplicate"].trigger()
    app.type(panel.form.fields["window"], "2")
    assert differences(runs[0].settings, coming(app)) == {"window"}


@slow
def test_they_stay_between_runs_that_start_from_other_vectors(app, text):
    panel = show(app, text, "cbow", train(text, model="svd", dim=7))
    panel.start.set_source("svd")
    first = trained(app)
    app.type(panel.form.fields["window"], "2")
    assert differences(first, trained(app)) == {"window"}
