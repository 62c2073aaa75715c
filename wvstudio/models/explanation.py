"""An answer's arithmetic as data, and the stages of it that several models share."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from wvstudio.common import Array
from wvstudio.i18n import tr, tr_noop
from wvstudio.models.weights import log_sum_exp

ABOUT_CORRECTIONS = tr_noop(
    "Training saw a changed text, and these undo that. Noise words are drawn with probability q, "
    "which pushes common words' scores down, so log q is added. A common word is kept only with "
    "probability keep, which makes it seem rarer, so log keep is taken off."
)
ABOUT_ATTENTION = tr_noop(
    "Attention is not the whole cause of an answer. The word before the blank always counts, a word "
    "that is read may add little, and after the first layer each place carries what it read itself."
)
ABOUT_MASKED_ATTENTION = tr_noop(
    "Attention is not the whole cause of an answer. A head with nothing to read rests on a marker or "
    "a full stop, and after the first layer each piece carries what it read itself."
)
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_MOST_KEYS = 8  # that are shown


@dataclass(frozen=True)
class Stage:
    """One stage of an answer's arithmetic. Without `columns`, its rows are vectors."""

    key: str
    title: str
    labels: Sequence[str]
    values: Array
    columns: tuple[str, ...] = ()
    is_folded: bool = False  # a correction for sampling, shown only when asked for


@dataclass(frozen=True)
class Evidence:
    """The longest run of ids in the text that backs one factor; empty if there is none."""

    label: str  # the factor's, as in its stage
    ids: tuple[int, ...]


@dataclass(frozen=True)
class AttentionMap:
    """How much the blank reads each word, in each layer and head. A head has d dimensions."""

    words: Sequence[str]
    weights: Array  # (layers, heads, words)
    queries: Array  # (layers, heads, d)
    keys: Array  # (layers, heads, words, d)
    biases: Array | None = None  # (layers, heads, words): B, for each word's distance
    mask: int | None = None  # the blank's index in `words`, if the model reads a mask there

    def behind(self, layer: int, head: int, word: int) -> list[Stage]:
        """The arithmetic of one weight, beside that of the head's largest. All count from 0."""
        weights = self.weights[layer, head]
        query, keys = self.queries[layer, head], self.keys[layer, head]
        matches = keys @ query / math.sqrt(len(query))
        scores = matches if self.biases is None else matches + self.biases[layer, head]
        shown = np.union1d(np.argsort(-weights)[:_MOST_KEYS], [word])
        names = [self.words[each] for each in shown]
        title = tr("Each word's key, k")
        if len(shown) < len(weights):
            title = tr(
                "The keys k of {shown} of the {count} words", shown=len(shown), count=len(weights)
            )
        total = log_sum_exp(scores.astype(np.float64))
        terms = {tr("score"): scores[word], "log Σ exp": total, tr("weight"): weights[word]}
        columns = {f"q · k / √{len(query)}": matches}
        of_scores = tr("A score is how well a key matches the query")
        if self.biases is not None:
            columns |= {"B": self.biases[layer, head], tr("score"): scores}
            of_scores = tr(
                "A score is how well a key matches the query, plus B for the word's distance"
            )
        columns[tr("weight")] = weights
        of_query = tr("The blank's query, made from the word before it")
        if self.mask is not None:
            of_query = tr("The mask's query")
        table = np.column_stack(list(columns.values()))
        return [
            vector("query", of_query, "q", query),
            Stage("keys", title, names, keys[shown]),
            Stage("matches", of_scores, names, table[shown], tuple(columns)),
            one_row(
                "weight",
                tr("Softmax: weight = exp(score − log Σ exp of all scores)"),
                self.words[word],
                terms,
            ),
        ]


@dataclass(frozen=True)
class Explanation:
    stages: list[Stage]
    evidence: tuple[int, ...] = ()  # the longest run of ids in the text that backs the answer
    factor_evidence: tuple[Evidence, ...] = ()  # for an answer that is a product of counted factors
    attention: AttentionMap | None = None
    without: Sequence[tuple[str, float]] = ()  # words read, and P with each wiped; lowest first
    pieces: Sequence[str] = ()  # that a pretrained model cut the sentence into


def told_apart(words: Sequence[str]) -> list[str]:
    """A word that comes more than once is numbered: the₁ cat saw the₂ dog."""
    names = []
    for place, word in enumerate(words):
        number = str(words[: place + 1].count(word)).translate(_SUBSCRIPTS)
        names.append(word + number if words.count(word) > 1 else word)
    return names


def one_hot(labels: Sequence[str], rows: Array, size: int) -> Stage:
    codes = np.zeros((len(rows), size), np.float32)
    codes[np.arange(len(rows)), rows] = 1
    return Stage("codes", tr("One-hot codes: a 1 at each word's index"), labels, codes)


def vector(key: str, title: str, label: str, values: Array) -> Stage:
    return Stage(key, title, [label], values[None])


def one_row(key: str, title: str, label: str, terms: Mapping[str, Any]) -> Stage:
    """A table of one word's numbers, from each column's heading and value."""
    return Stage(key, title, [label], np.array([list(terms.values())]), tuple(terms))


def normalisation(word: str, scores: Array, row: int) -> Stage:
    total = log_sum_exp(scores.astype(np.float64))
    terms = {tr("score"): scores[row], "log Σ exp": total, "P": np.exp(scores[row] - total)}
    return one_row("softmax", tr("Softmax: P = exp(score − log Σ exp of all scores)"), word, terms)
