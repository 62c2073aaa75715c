"""The switch for a pretrained model, and its download with consent."""

import shutil
import threading
from pathlib import Path

import pytest
from driver import words_on
from helpers import corpus_of, train
from mock_hub import COMMIT
from PySide6.QtWidgets import QFileDialog

from wvstudio.actions import pretrained, training
from wvstudio.gui.shell.window import Window
from wvstudio.models.pretrained.defaults import BY_LANGUAGE
from wvstudio.models.pretrained.reference import ModelReference
from wvstudio.settings import Training

WEIGHTS = "model.safetensors"
TINY = f"owner/tiny@{COMMIT}"


@pytest.fixture
def panel(app, lesson, mock_hub):
    app.show(lesson)
    return app.window.model_panel


def pick(panel, index):
    panel.pretrained.which.setCurrentIndex(index % panel.pretrained.which.count())
    panel.pretrained.which.activated.emit(index)


def by_name(app, panel, name="owner/tiny"):
    panel.model.choose("pretrained")
    app.text, app.decision = name, "download"
    pick(panel, -2)


def serve_defaults(mock_hub, folder):
    for model in map(ModelReference.parse, BY_LANGUAGE["en"]):
        mock_hub.add(model.name, Path(folder), model.revision)


def test_the_switch_asks_before_any_weights_are_fetched(app, panel, mock_hub, tiny_model):
    serve_defaults(mock_hub, tiny_model)
    panel.set_settings(Training(model="recommended", engine="numpy", epochs=1))
    assert not panel.pretrained.which.isVisible()
    panel.pretrained.switch.click()
    app.settle()
    assert panel.pretrained.which.isVisible() and mock_hub.requests == []
    app.decision = None
    app.click(panel.train_button)
    assert "distilbert/distilbert-base-uncased (1 MB; licence: mit)" in app.asked[0]
    assert "all-MiniLM-L6-v2" in app.asked[0]
    assert set(mock_hub.fetched) == {"config.json"} and not app.studio.runs.all
    app.decision = "download"
    app.click(panel.train_button)
    assert list(map(str, app.studio.runs.listed[0].pretrained_models)) == list(BY_LANGUAGE["en"])
    panel.pretrained.switch.click()
    assert app.studio.choices.settings.pretrained is None
    assert app.studio.choices.settings.pretrained_vectors is None


def test_a_name_is_downloaded_once_and_a_folder_never(
    app, panel, mock_hub, tiny_model, monkeypatch
):
    by_name(app, panel)
    assert not panel.pretrained.switch.isVisible()
    app.click(panel.train_button)
    mock_hub.requests.clear()
    app.click(panel.train_button)
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: tiny_model)
    pick(panel, -1)
    assert panel.pretrained.which.currentText() == "tiny-bert"
    app.click(panel.train_button)
    names = [[model.name for model in run.pretrained_models] for run in app.studio.runs.all]
    assert names == [["owner/tiny"], ["owner/tiny"], [tiny_model]]
    assert len(app.asked) == 1 and mock_hub.requests == []


def test_after_a_failure_the_studio_works(app, panel):
    by_name(app, panel, "owner/other")
    app.click(panel.train_button)
    assert "has no public model owner/other" in app.notice and not app.asked
    panel.model.choose("unigram")
    assert not panel.pretrained.isVisible()
    app.click(panel.train_button)
    assert app.studio.runs.names == ["unigram"]


def test_cancel_does_not_wait_for_a_silent_server(app, panel, mock_hub):
    has_begun, may_go_on = threading.Event(), threading.Event()

    def send(out, content):
        has_begun.set()
        may_go_on.wait(60)
        out.write(content)

    mock_hub.send_weights = send
    by_name(app, panel)
    app.click(panel.train_button, wait=False)
    app.until(has_begun.is_set)
    assert "Downloading" in app.window.status.activity.text()
    app.click(app.window.status.cancel)
    assert not app.studio.runs.all and not app.notice
    may_go_on.set()
    app.until(lambda: all(each.name != "download" for each in threading.enumerate()))
    assert not list(Path("cache").rglob(WEIGHTS)) + list(Path("cache").rglob("*.incomplete"))


@pytest.fixture
def stranger(app, mock_hub, lesson):
    """A project whose model this computer lacks is open."""
    pretrained.get([pretrained.Wanted(ModelReference.parse(TINY))], pretrained.Plan.download)
    run = train(lesson, model="pretrained", pretrained=TINY, pretrained_vectors=TINY)
    shutil.rmtree("cache")
    mock_hub.requests.clear()
    app.show(lesson, run)
    app.decision = "download"
    return run


def test_an_opened_project_offers_to_get_its_model(app, mock_hub, stranger):
    assert "lacks the pretrained model owner/tiny" in app.notice
    app.type(app.inspector.question, "i ___ you")
    assert not app.bars() and "owner/tiny" in words_on(app.inspector)
    assert mock_hub.requests == []
    app.click(app.window.banner.buttons[0])
    assert len(app.asked) == 1 and "love" in app.bars()


def test_training_a_strangers_settings_again_waits_for_a_click(app, mock_hub, stranger):
    panel = app.window.model_panel
    panel.set_settings(stranger.settings)
    app.click(panel.train_button)
    assert "owner/tiny, which is not on this computer" in app.notice and mock_hub.requests == []
    app.click(app.window.banner.buttons[0])
    assert len(app.asked) == 1 and len(app.studio.runs.all) == 2


def test_train_all_leaves_the_network_alone(app, panel, mock_hub):
    panel.train_all()
    assert "unigram" in app.queue.names and "pretrained" not in app.queue.names
    app.queue.abandon()


def test_a_new_window_keeps_the_choice(app, panel):
    by_name(app, panel)
    app.studio.release_window()
    app.use(Window(app.studio))
    assert app.studio.choices.settings.pretrained == "owner/tiny"


def test_the_advice_for_a_small_text_leads_to_the_switch(app, mock_hub, tiny_model):
    serve_defaults(mock_hub, tiny_model)
    words = " ".join(f"the word{n % 70} of word{n % 13}." for n in range(400))
    app.show(corpus_of(words, language="en"))
    app.queue.train(Training(model="svd"))
    app.settle()
    assert "Add a pretrained model" in app.notice
    app.decision = None
    app.click(app.window.banner.buttons[0])
    assert app.window.model_panel.pretrained.switch.isChecked() and len(app.asked) == 1
    run = train(
        corpus := corpus_of(words),
        model="pretrained",
        pretrained=tiny_model,
        pretrained_vectors=tiny_model,
    )
    assert training.advice(corpus, run) == []
