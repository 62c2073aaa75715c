"""The diagrams of the count models: a table of counts, and for Kneser-Ney one at each order."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from wvstudio.common import Array
from wvstudio.i18n import tr, tr_noop
from wvstudio.models.counting.ngram_counts import Level
from wvstudio.models.diagram import Diagram, Layer, equations, number, rows_that_matter, word_rows
from wvstudio.models.predictor import Cloze, Predictor

ABOUT_KNESER_NEY = tr_noop(
    "a is the count at the highest n, and below it the number of different words seen before. "
    "D is a discount, and γ the share that the discounts free."
)


def _by_word(model: Predictor, word: int, probabilities: Array) -> tuple[Layer, Array]:
    """The prediction, and the ids that it shows."""
    rows = rows_that_matter(len(probabilities), [word - model.first], probabilities)
    prediction = replace(
        word_rows(model.words, model.first, rows, [word - model.first]),
        symbol="P",
        title=tr("prediction"),
        values=probabilities[rows, None],
        left_out=len(probabilities) - len(rows),
        is_outcome=True,
    )
    return prediction, rows + model.first


def _after(history: Sequence[str]) -> str:
    if not history:
        return tr("with no context")
    return tr("after “{history}”", history=" ".join(history))


def ratio(model: Predictor, cloze: Cloze, word: int, counts: Array, k: float) -> Diagram:
    """For a model that divides `counts`, which go by id, perhaps after adding k to each."""
    probabilities = model.answer(cloze)
    prediction, ids = _by_word(model, word, probabilities)
    total = int(counts[model.first :].sum())

    def spelt_out(row: int, _: int) -> str:
        if not k:
            return f"{counts[ids[row]]} / {total}"
        return f"({counts[ids[row]]} + {k:g}) / ({total} + {k:g} × {len(probabilities)})"

    title = _after(model.names(cloze.ids[model.reads(cloze)]))
    table = replace(
        prediction,
        symbol=tr("count"),
        term=r"\text{count}",
        title=title,
        values=counts[ids, None].astype(float),
        columns=("",),
        is_outcome=False,
    )
    sums = Layer("Σ", tr("total"), np.array([[float(total)]]), columns=("",), term=r"\sum")
    formula = r"P =( \text{count} +k)/( \sum +k|V|)" if k else r"P = \text{count} / \sum"
    layers = [table, sums, replace(prediction, arithmetic=spelt_out)]
    value = float(probabilities[word - model.first])
    legend = tr("k is added to the count of each of the |V| words.") if k else ""
    measure = model.conditional(cloze, word)
    return Diagram(layers, equations(formula), measure, value, probabilities, legend=legend)


def backing_off(
    model: Predictor, cloze: Cloze, word: int, levels: Sequence[Level], estimates: Sequence[Array]
) -> Diagram:
    """Lowest order first: each hands its P on to the next. `estimates[n]` is P at order n."""
    probabilities = estimates[-1][model.first :]
    prediction, ids = _by_word(model, word, probabilities)
    history = model.names(cloze.ids[model.reads(cloze)])

    def table(n: int, level: Level) -> Layer:
        (total,), (weight,) = level.total, level.weight

        def spelt_out(row: int, column: int) -> str:
            if column == 0 and n == len(levels):
                return tr("its count here")
            if column == 0:
                return tr("the number of different words seen before it")
            word = ids[row]
            own = f"({level.count[word]} − {number(level.discount[word])}) / {total:g} + "
            return f"{own if total else ''}{number(weight)} × {number(estimates[n - 1][word])}"

        return replace(
            prediction,
            symbol=f"n = {n}",
            term="P_n" if n == len(levels) else "P_{n-1}",
            title=f"{_after(history[len(history) - n + 1 :])}\nγ = {weight:.2g}",
            values=np.column_stack([level.count[ids], estimates[n][ids]]),
            columns=("a", "P"),
            arithmetic=spelt_out,
            is_outcome=False,
        )

    layers = [*(table(n, level) for n, level in enumerate(levels, 1)), prediction]
    formula = equations(r"P = P_n =\max(a-D,\,0)/\sum{}a+\gamma P_{n-1}")
    legend = tr(ABOUT_KNESER_NEY)
    value = float(probabilities[word - model.first])
    measure = model.conditional(cloze, word)
    return Diagram(layers, formula, measure, value, probabilities, legend=legend)
