"""Scores vectors on a similarity or analogy test. Case is ignored, as it is in gensim."""

import math
from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from wvstudio.common import Z_95, Array, Progress, no_progress
from wvstudio.embeddings import Embeddings, unit
from wvstudio.errors import StudioError
from wvstudio.i18n import join_sentences, tr, tr_noop

MOST_WORDS = 300_000
_MISSES = 30


@dataclass(frozen=True)
class EvaluationRequest:
    test: str  # the path of a similarity or analogy file
    run: str | None = None  # or imported vectors; by default the latest run that has vectors
    vectors: str = "input"
    limit: int | None = None  # count only this many of the commonest words as known


@dataclass(frozen=True)
class EvaluationSet:
    name: str
    items: list[tuple[str, ...]]  # two words, or four
    scores: list[float]  # empty for analogies
    sections: list[str]  # each analogy's


Miss = tuple[str, str | float, str | float]  # the question, what was expected, and what came


@dataclass(frozen=True)
class Evaluation:
    kind: str
    value: float  # Spearman's ρ, or the share right
    low: float  # the 95% interval
    high: float
    covered: int
    total: int
    sections: list[tuple[str, float | None, int, int]]  # name, value, covered, total
    misses: list[Miss]
    built: int = 0  # words outside the vocabulary, whose vectors were built from their parts

    @property
    def brief(self) -> str:
        """Runs may know different words, so a score never stands without its coverage."""
        score = f"ρ = {self.value:.2f}" if self.kind == "similarity" else f"{self.value:.1%}"
        return f"{score} ({self.covered:,}/{self.total:,})"

    @property
    def summary(self) -> str:
        template = (
            tr_noop(
                "Spearman's ρ is {value:.3f} (95% interval {low:.3f} to {high:.3f}), on {covered:,} of {total:,} pairs."
            )
            if self.kind == "similarity"
            else tr_noop(
                "{value:.1%} are right (95% interval {low:.1%} to {high:.1%}), of {covered:,} covered among {total:,} analogies."
            )
        )
        built = tr("{count:,} unseen words were built from their parts.", count=self.built)
        return join_sentences(tr(template, **vars(self)), *([built] if self.built else []))


def evaluate(
    embeddings: Embeddings,
    test: EvaluationSet,
    limit: int | None = None,
    progress: Progress = no_progress,
) -> Evaluation:
    """With a `limit`, only that many of the commonest words count, and none is built from parts."""
    most_words = limit or MOST_WORDS
    built = _built_words(embeddings, test) if test.scores and not limit else {}
    folded = [word.upper() for word in [*embeddings.words[:most_words], *built]]
    rows_by_word = {word: row for row, word in reversed(list(enumerate(folded)))}
    rows = np.array([[rows_by_word.get(word.upper(), -1) for word in item] for item in test.items])
    covered = np.flatnonzero((rows >= 0).all(axis=1))
    if len(covered) < (2 if test.scores else 1):
        raise StudioError(
            tr(
                "The vocabulary covers {covered} of the {total} items in {file}, too few for a score. "
                "Use a test in the text's language, or a larger text.",
                covered=len(covered),
                total=len(rows),
                file=test.name,
            )
        )
    vectors = embeddings.unit_vectors[:most_words]
    if test.scores:
        vectors = np.vstack([vectors, *built.values()]) if built else vectors
        return replace(_similarity(test, covered, vectors[rows[covered]]), built=len(built))
    same_word = np.array([rows_by_word[word] for word in folded])
    return _analogy(test, covered, rows[covered], embeddings, vectors, same_word, progress)


def _built_words(embeddings: Embeddings, test: EvaluationSet) -> dict[str, Array]:
    """Unit vectors for the test's unknown words, if they can be built from their parts."""
    if not embeddings.builder:
        return {}
    known = {word.lower() for word in embeddings.words}
    unknown = sorted({word.lower() for item in test.items for word in item} - known)
    built = {word: embeddings.builder(word) for word in unknown}
    return {word: unit(vector) for word, vector in built.items() if vector is not None}


def _similarity(test: EvaluationSet, covered: Array, pairs: Array) -> Evaluation:
    from scipy.stats import rankdata

    cosines = np.einsum("ij,ij->i", pairs[:, 0], pairs[:, 1])
    rated = np.array(test.scores)[covered]
    ours = rankdata(cosines)
    theirs = rankdata(rated)
    rho = float(np.corrcoef(ours, theirs)[0, 1]) if ours.std() and theirs.std() else 0.0
    # Fisher's transformation, with Bonett and Wright's variance for ranks.
    margin = Z_95 * math.sqrt((1 + rho**2 / 2) / max(len(covered) - 3, 1e-9))
    centre = math.atanh(float(np.clip(rho, -0.999999, 0.999999)))
    misses: list[Miss] = [
        (" ~ ".join(test.items[covered[i]]), float(rated[i]), float(cosines[i]))
        for i in np.argsort(-np.abs(ours - theirs), kind="stable")[:_MISSES]
    ]
    low = math.tanh(centre - margin)
    high = math.tanh(centre + margin)
    return Evaluation(
        "similarity", rho, min(low, rho), max(high, rho), len(covered), len(test.items), [], misses
    )


def _analogy(
    test: EvaluationSet,
    covered: Array,
    rows: Array,
    embeddings: Embeddings,
    vectors: Array,
    same_word: Array,
    progress: Progress,
) -> Evaluation:
    from scipy.stats import binomtest

    # A word in other capitals is the same word, so it is no answer to its own question either.
    variants = np.flatnonzero(same_word != np.arange(len(vectors)))
    guesses = []
    shortfalls = []
    step = max(1, 4_000_000 // len(vectors))
    for start in range(0, len(rows), step):
        progress(start / len(rows))
        a, b, c, d = rows[start : start + step].T
        cosines = (vectors[b] + vectors[c] - vectors[a]) @ vectors.T
        each = np.arange(len(a))
        expected = cosines[each, d]
        for given in (a, b, c):
            cosines[each, given] = -np.inf
            cosines[:, variants] = np.where(
                same_word[variants] == given[:, None], -np.inf, cosines[:, variants]
            )
        guesses.append(cosines.argmax(axis=1))
        shortfalls.append(cosines[each, guesses[-1]] - expected)
    guessed = np.concatenate(guesses)
    right = same_word[guessed] == rows[:, 3]

    names = np.array(test.sections)[covered]
    sections = []
    for name, total in Counter(test.sections).items():
        own = right[names == name]
        sections.append((name, float(own.mean()) if len(own) else None, len(own), total))
    worst = np.argsort(-np.concatenate(shortfalls), kind="stable")
    misses: list[Miss] = []
    for index in worst[~right[worst]][:_MISSES]:
        *asked, answer = test.items[covered[index]]
        misses.append(("{} : {} = {} : ?".format(*asked), answer, embeddings.words[guessed[index]]))
    share = float(right.mean())
    low, high = map(float, binomtest(int(right.sum()), len(right)).proportion_ci(method="wilson"))
    return Evaluation("analogy", share, low, high, len(right), len(test.items), sections, misses)
