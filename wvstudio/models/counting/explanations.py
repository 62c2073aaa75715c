"""The tables that Why? shows for the count models."""

from collections.abc import Sequence

import numpy as np

from wvstudio.common import Array
from wvstudio.i18n import tr
from wvstudio.models.explanation import Stage


def unigram(word: str, count: int, total: int, probability: float) -> Stage:
    title = tr("P = the word's count / N, the count of all words and sentence ends")
    values = np.array([[count, total, probability]])
    return Stage("counts", title, [word], values, (tr("count"), "N", "P"))


def add_k(gram: str, count: int, total: int, k: float, size: int, probability: float) -> Stage:
    if not k:
        values = np.array([[count, total, probability]])
        columns = (tr("count"), tr("history"), "P")
        return Stage("counts", tr("P = count / the history's count"), [gram], values, columns)
    title = tr(
        "P = (count + k) / (the history's count + k × |V|). |V| is the vocabulary's {words:,} words, with </s> and <unk>.",
        words=size - 2,
    )
    values = np.array([[count, total, k, size, probability]])
    return Stage("counts", title, [gram], values, (tr("count"), tr("history"), "k", "|V|", "P"))


def kneser_ney(grams: Sequence[str], rows: Sequence[Sequence[float]]) -> Stage:
    """A row for each order, lowest first: a, D, the total, γ, the P below, and P."""
    title = tr(
        "At each order, P = (a − D) / total + γ × the P below. At the top, a is the count; "
        "lower down it is the number of different words seen before."
    )
    columns = ("a", "D", tr("total"), "γ", tr("P below"), "P")
    return Stage("orders", title, grams, np.array(rows), columns)


def conditional(word: str, history: Sequence[str]) -> str:
    return f"P({word} | {' '.join(history)})" if history else f"P({word})"


def both_sides(word: str, labels: Sequence[str], factors: Array, total: float) -> list[Stage]:
    """`total` is the sum of the factors' product over every word."""
    product = factors.prod()
    about_factors = tr("With the word in the blank, these factors of the sentence's P depend on it")
    about_bayes = tr("By Bayes: P = their product / the sum of that product over every word")
    return [
        Stage("factors", about_factors, labels, factors[:, None], (tr("factor"),)),
        Stage(
            "bayes",
            about_bayes,
            [word],
            np.array([[product, total, product / (total or 1)]]),
            (tr("product"), tr("total"), "P"),
        ),
    ]
