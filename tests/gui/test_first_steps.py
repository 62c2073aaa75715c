"""What a newcomer meets who follows the manual word for word."""

from helpers import train
from PySide6.QtCore import Qt


def test_typing_replaces_the_sentence_that_was_offered(app, lesson):
    app.show(lesson, train(lesson, model="ngram"))
    field = app.inspector.question
    assert "___" in field.text()
    for typed, expected in (("you ___", "you ___"), (" school", "you ___ school")):
        app.qtbot.mouseClick(field, Qt.MouseButton.LeftButton)
        app.qtbot.keyClicks(field, typed)
        assert field.text() == expected
