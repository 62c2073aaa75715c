from helpers import corpus_of
from PySide6.QtCore import Qt

STORY = (
    "孔明曰：“可也。”众人皆笑。孔明，你好。张三曰：“否。”老人曰：“行。”此乃孔明。他们都笑。孔明笑。"
    * 10
    + "他用青釭剑。我要青釭剑。青釭剑好。" * 4
)


def row_of(tree, word):
    (row,) = tree.findItems(word, Qt.MatchFlag.MatchRecursive)
    return row


def test_names_are_reviewed_and_words_added_by_ticking(app):
    app.show(corpus_of(STORY))
    tab = app.go_to("text")
    tab.turn_to("words")
    app.settle()
    pane = tab.names
    name = row_of(pane.names, "孔明")
    assert [name.text(place) for place in (1, 2, 3)] == ["40", "20", "孔明曰 孔明笑"]

    assert not tab.accept.property("role")
    row_of(pane.names, "孔明笑").setCheckState(0, Qt.CheckState.Checked)
    row_of(pane.words, "青釭").setCheckState(0, Qt.CheckState.Checked)
    app.settle()
    assert tab.accept.property("role") == "primary"
    app.click(tab.accept)
    assert app.studio.document.corpus.words_of("孔明笑，孔明曰：青釭") == [
        "孔明笑",
        "孔明",
        "曰",
        "青釭",
    ]

    row_of(pane.names, "孔明").setCheckState(0, Qt.CheckState.Unchecked)
    app.settle()
    app.click(tab.accept)
    corpus = app.studio.document.corpus
    assert corpus.words_of("孔明曰") == ["孔明曰"]
    assert set(corpus.settings.dictionary) == {"孔明笑", "青釭"}


def test_other_texts_have_no_names_to_review(app, lesson):
    app.show(lesson)
    tab = app.go_to("text")
    tab.turn_to("words")
    app.settle()
    assert tab.vocabulary.isVisible() and not tab.names.isVisible()
