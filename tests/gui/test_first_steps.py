"""What a newcomer meets who follows the manual word for word."""

from dataclasses import replace

from helpers import train
from PySide6.QtCore import Qt

from wvstudio.settings import Training


def test_typing_replaces_the_sentence_that_was_offered(app, lesson):
    app.show(lesson, train(lesson, model="ngram"))
    field = app.inspector.question
    assert "___" in field.text()
    for typed, expected in (("you ___", "you ___"), (" school", "you ___ school")):
        app.qtbot.mouseClick(field, Qt.MouseButton.LeftButton)
        app.qtbot.keyClicks(field, typed)
        assert field.text() == expected


def test_a_sweep_of_recommended_offers_only_what_it_can_vary(app, lesson):
    app.show(lesson)
    sweep = app.go_to("compare").sweep
    run = train(lesson, model="unigram")
    sweep.offer(replace(run, settings=Training(model="recommended")))
    assert sweep.settings[0].key == "dim"
    assert not any("pretrained" in key for key in sweep.settings[0].keys)
    assert sweep.values[0].placeholderText() != "now None"
