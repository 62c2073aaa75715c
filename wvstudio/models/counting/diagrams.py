"""The diagrams of the count models: a table of counts, and for Kneser-Ney one at each order."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from wvstudio.common import Array
from wvstudio.i18n import tr
from wvstudio.models.diagram import Diagram, Layer, equations, number, places_of, rows_that_matter
from wvstudio.models.predictor import Cloze, Predictor


@dataclass(frozen=True)
class Order:
    """Kneser-Ney at one order. The arrays have a value for each id."""

    history: str
    counts: Array
    discounts: Array
    total: float
    weight: float  # γ
    below: Array
    probabilities: Array


def _by_word(model: Predictor, word: int, probabilities: Array) -> tuple[Layer, Array]:
    """The prediction, and the ids that it shows."""
    rows = rows_that_matter(len(probabilities), [word - model.first], probabilities)
    prediction = Layer(
        "P",
        tr("prediction"),
        probabilities[rows, None],
        model.names(rows + model.first),
        marked=places_of([word - model.first], rows),
        left_out=len(probabilities) - len(rows),
        rows=rows,
        is_outcome=True,
    )
    return prediction, rows + model.first


def _after(history: str) -> str:
    return tr("after “{history}”", history=history) if history else tr("with no context")


def ratio(model: Predictor, cloze: Cloze, word: int, counts: Array, k: float) -> Diagram:
    """For a model that divides `counts`, which go by id, perhaps after adding k to each."""
    probabilities = model.answer(cloze)
    prediction, ids = _by_word(model, word, probabilities)
    total = int(counts[model.first :].sum())

    def spelt_out(row: int, _: int) -> str:
        if not k:
            return f"{counts[ids[row]]} / {total}"
        return f"({counts[ids[row]]} + {k:g}) / ({total} + {k:g} × {len(probabilities)})"

    title = _after(" ".join(model.names(cloze.ids[model.reads(cloze)])))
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
    return Diagram(layers, equations(formula), model.conditional(cloze, word), value, probabilities)


def backing_off(model: Predictor, cloze: Cloze, word: int, orders: Sequence[Order]) -> Diagram:
    """Lowest order first: each hands its P on to the next."""
    probabilities = orders[-1].probabilities[model.first :]
    prediction, ids = _by_word(model, word, probabilities)

    def table(n: int, order: Order) -> Layer:
        def spelt_out(row: int, column: int) -> str:
            word = ids[row]
            if column == 0:
                is_top = n == len(orders)
                return (
                    tr("its count here")
                    if is_top
                    else tr("the number of different words seen before it")
                )
            own = f"({order.counts[word]} − {number(order.discounts[word])}) / {order.total:g} + "
            return (
                f"{own if order.total else ''}{number(order.weight)} × {number(order.below[word])}"
            )

        return replace(
            prediction,
            symbol=f"n = {n}",
            term="P_n" if n == len(orders) else "P_{n-1}",
            title=f"{_after(order.history)}\nγ = {order.weight:.2g}",
            values=np.column_stack([order.counts[ids], order.probabilities[ids]]),
            columns=("a", "P"),
            arithmetic=spelt_out,
            is_outcome=False,
        )

    layers = [*(table(n, order) for n, order in enumerate(orders, 1)), prediction]
    formula = equations(r"P = P_n =(a-D)/\sum{}a+\gamma P_{n-1}")
    value = float(probabilities[word - model.first])
    return Diagram(layers, formula, model.conditional(cloze, word), value, probabilities)
