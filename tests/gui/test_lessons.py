"""Walks through every lesson in both languages, and checks its claim against the screen."""

import re

import numpy as np
import pytest
from driver import words_on
from helpers import slow, train

from wvstudio.analysis.learning.lessons import LESSONS, WORDS
from wvstudio.gui import translation
from wvstudio.gui.shell.window import Window


@pytest.mark.parametrize(
    ("language", "presenting"), [("en", False), pytest.param("zh_CN", True, marks=slow)]
)
def test_every_lesson_shows_what_it_claims(app, language, presenting):
    translation.install(language)
    app.use(Window())
    w = WORDS["-zh" if language == "zh_CN" else ""]
    bar = app.window.lessons

    def on_screen(key):
        pane = app.bench.pane(key)
        assert pane.isVisible()
        return pane

    def drawn(symbol):
        (layer,) = (each for each in on_screen("network").diagram.layers if each.symbol == symbol)
        return dict(zip(layer.words, layer.values[:, -1].tolist(), strict=True))

    def products(place):
        return re.findall("<b>([^<]*)</b> =", on_screen("products").products[place].text())

    def curves():
        return [each.y for each in on_screen("loss").plot.series if len(each.y) > 1]

    def train_until_done():
        assert not bar.verdict.is_done
        for _ in range(200):
            on_screen("network").bar.step.click()
            if bar.verdict.is_done:
                break
        assert bar.result.text().startswith("✓")
        pane = on_screen("network")
        app.type(pane.typed, f"{w['i']} {w['love']} {w['you']}", enter=True)
        pane.examples.setCurrentRow(1)

    def bag_of_words():
        assert products(0) == products(1) == [f"{12 * 6 * 12 * 15 / 63**4:.3g}"]

    def one_word():
        assert (drawn("P")[w["love"]], drawn("P")[w["school"]]) == (0.5, 0)

    def product():
        assert products(0)[1:] == ["0.300", "0.400"] and products(1)[1:] == ["0", "0"]
        assert f"P({w['you']} | {w['i']} {w['love']})" in on_screen("products").products[0].text()

    def counts_run_out():
        top_order = on_screen("network").diagram.layers[2]
        assert not top_order.values[:, 0].any() and max(drawn("P"), key=drawn("P").get) == w["you"]

    def bias_and_variance():
        training, heldout = (each.y for each in on_screen("orders").view.plots[0].series)
        assert min(heldout[0], heldout[-1]) > 1.5 * min(heldout) and training[-1] < 1.05 * min(
            training
        )

    def network():
        train_until_done()
        assert drawn("P")[w["love"]] > 0.4

    def direct():
        _, without, _, with_w = curves()
        assert all(np.less(with_w[-10:], without[-10:]))

    def penalty():
        plain, plain_heldout, penalised, penalised_heldout = curves()
        assert plain_heldout[-1] - np.mean(plain[-10:]) > 2 * (
            penalised_heldout[-1] - np.mean(penalised[-10:])
        )
        assert penalised_heldout[-1] < plain_heldout[-1]

    def both_ways():
        train_until_done()
        assert drawn("ŷ")[w["love"]] > max(0.4, drawn("ŷ")[w["school"]])

    def naive_bayes():
        assert list(drawn("∏").values()) == pytest.approx([0.5, 0.5, 0.25], abs=0.03)

    def cost():
        softmax, *others = (each.y for each in on_screen("cost").plot.series)
        assert all(softmax[-1] > 5 * each[-1] for each in others)

    def scores():
        true, corrupted = drawn("f").values()
        assert true > max(corrupted, 1)

    def word_order():
        def answers(question):
            app.type(app.inspector.question, w[question])
            return [reply.answer.look_up(w["chases"])[0] for reply in app.inspector.replies]

        (bag, ordered), (bag_turned, ordered_turned) = answers("hunting"), answers("fleeing")
        assert bag == pytest.approx(bag_turned, abs=1e-4) and ordered > 0.7 > 0.2 > ordered_turned

    def direction():
        assert app.window.arithmetic.results.rows[0][0] == w["queen"] and app.canvas.isVisible()
        first, second = (
            app.canvas.points[b] - app.canvas.points[a] for a, b in app.canvas.overlay.arrows
        )
        assert first @ second > 0.85 * np.linalg.norm(first) * np.linalg.norm(second)

    # Each claim, with the option that a teacher would mark as right.
    claims = {
        bag_of_words: 2, one_word: 2, product: 2, counts_run_out: 1, bias_and_variance: 1,
        network: None, direct: 1, penalty: 1, both_ways: None, naive_bayes: 2, cost: 1, scores: 1,
        word_order: 1, direction: 1,
    }  # fmt: skip
    app.window.present(presenting)
    app.menu("lessons")
    app.click(app.bench.pane("lessons").cards[0])
    for lesson, (claim, right) in zip(LESSONS, claims.items(), strict=True):
        if right is not None:
            assert app.bench.front == "scene" and not bar.result.isVisible()
            app.click(bar.options[right - 1])
            assert bar.verdict and "✓" not in bar.result.text()
            app.click(bar.options[right])
            assert bar.result.text().startswith("✓"), bar.result.text()
        claim()
        assert app.bench.tab == "lessons" and not app.window.model_panel.isVisible()
        if lesson.runs:
            why = app.bench.show_pane("why")
            app.settle()
            assert (
                why.run.key == list(lesson.runs)[-1]
                and bar.filled(lesson.word) in why.heading.text()
            )
            app.menu("workspace:learn")
        if lesson is not LESSONS[-1]:
            app.click(bar.next)
    app.window.present(False)
    assert app.asked == []


def test_a_zero_from_an_unknown_word_is_not_blamed_on_order(app, lesson):
    app.show(lesson, train(lesson, model="unigram"))
    pane = app.bench.show_pane("products")
    app.type(pane.fields[0], "i love zebras")
    assert "“zebras” is not in the vocabulary" in pane.products[0].text()


def test_the_n_field_leads_to_the_curve(app, lesson):
    app.show(lesson)
    app.window.model_panel.model.choose("ngram")
    app.click(app.window.model_panel.which_n)
    assert "bias" in words_on(app.bench.pane("orders")) and app.bench.front == "orders"
    assert app.studio.document.corpus is lesson
    app.click(app.bench.back)
    assert app.window.model_panel.isVisible()
    app.menu("workspace:learn")
    assert app.bench.front == "lessons"
