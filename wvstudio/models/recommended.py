"""Recommended: a product of several models' answers (Klakow 1998, "Log-linear interpolation of
language models").

    P(w | context) ∝ P(w)^λ_0 × Π P_i(w | context)^λ_i

    exponents    (2, 1 + parts)    λ of the parts that fill a blank, the unigram's first
    counts       (|V|,)            of the ordinary words, for the unigram P(w)
    vectors      (|V|, dimensions) the blend of the parts' vectors, once all have finished
    joined       (|V|, dimensions) that blend with a pretrained part's vectors, if it has one

A word must please every part, so each rules out the others' mistakes. Every part also knows which
words are common, and λ_0, mostly negative, keeps that from being counted several times.
The second row of λ is for a blank with nothing known on its right, where other parts do best.
"""

import contextlib
import math
from collections.abc import Generator, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from wvstudio.common import Array, Check
from wvstudio.errors import NoAnswerError
from wvstudio.i18n import tr, tr_noop
from wvstudio.models import exponents
from wvstudio.models.blanks import Blanks, halves
from wvstudio.models.explanation import Explanation, Stage, normalisation
from wvstudio.models.family import Family, Notation, Recipe
from wvstudio.models.predictor import Cloze, LeftPredictor, Predictor
from wvstudio.models.pretrained.joining import joined
from wvstudio.models.pretrained.reference import MODEL_SETTINGS
from wvstudio.models.start import Start
from wvstudio.models.vector_blend import blend
from wvstudio.models.weights import ANY, Weights, all_within, has_shapes, softmax
from wvstudio.settings import Training
from wvstudio.text.corpus import Corpus
from wvstudio.text.passages import Passages
from wvstudio.text.vocabulary import FIRST_WORD

_PASSED_ON = ("dim", "epochs", "seed", "threads", "engine")  # to the parts that use them
# Fitting k exponents on n blanks leaves the loss about k / 2n above its best: here 0.003.
_FITTING_BLANKS = 600
_LONG_TEXT = 500_000  # words
_FLOOR = 1e-9  # of its unigram P, which a word keeps where a part gives it 0
_LARGEST_EXPONENT = 100
_USUAL_DIM = 100
_CLOSED, _OPEN = 0, 1  # the rows of λ
_LEFT_VOTES = {_CLOSED: 1, _OPEN: 4}  # of a left-context part, where the others have 1
_PRETRAINED_VOTES = 6  # as good as any on texts of a few thousand words, where nothing is fitted
_TOPIC_WEIGHT = {_CLOSED: 0.35, _OPEN: 0.15}


def _two_sided(part: Predictor) -> Predictor:
    return part.both_sides() or part


def _with_own_vectors(parts: Sequence[Predictor]) -> list[Predictor]:
    return [part for part in parts if part.vectors() and not part.is_pretrained]


def _borrowed_vectors(parts: Sequence[Predictor]) -> Array | None:
    return next((part.vectors()["input"] for part in parts if part.is_pretrained), None)


def _best_vectors(parts: Sequence[Predictor]) -> dict[str, Array]:
    """Where there is no blend, a part stands in. A wide bag of words knows meanings best."""
    having = _with_own_vectors(parts)
    if not having:
        return {}
    return max(having, key=lambda part: (part.ignores_order, part.settings.window or 0)).vectors()


def _unigram(counts: Array) -> Array:
    seen = np.maximum(counts, 1)  # a run on some documents may never have met a word
    return seen / seen.sum()


def _logs(answers: Sequence[Array], unigram: Array) -> Array:
    """(blanks, 1 + parts, |V|): log P of every word, by the unigram and then by each part."""
    logs = np.empty((len(answers[0]), 1 + len(answers), len(unigram)), np.float32)
    logs[:, 0] = unigram
    floor = _FLOOR * unigram
    for row, own in enumerate(answers, 1):
        logs[:, row] = np.maximum(own, floor)
        logs[~own.any(axis=1), row] = unigram  # no answer says nothing about the context
    return np.log(logs, out=logs)


def _answers(models: Sequence[Predictor], clozes: Sequence[Cloze]) -> list[Array]:
    return [model.ordinary_answers(clozes) for model in models]


def _exponents(weights: Weights, cloze: Cloze) -> Array:
    is_open = cloze.blank == len(cloze.certain_ids) - 1
    return weights["exponents"][_OPEN if is_open else _CLOSED]


def product(weights: Weights, answers: Sequence[Array], clozes: Sequence[Cloze]) -> Array:
    """The whole's answers, from those of each part that fills blanks."""
    logs = _logs(answers, _unigram(weights["counts"]))
    scores = [_exponents(weights, cloze) @ each for cloze, each in zip(clozes, logs, strict=True)]
    return softmax(np.array(scores))


class RecommendedPredictor(Predictor):
    first = FIRST_WORD

    @cached_property
    def _models(self) -> list[Predictor]:
        return [_two_sided(part) for _, part in self.parts if part.fills_blanks]

    @property
    def is_ready(self) -> bool:
        return all(model.is_ready for model in self._models)

    def prepare(self, check: Check) -> None:
        for model in self._models:
            model.prepare(check)

    def reads(self, cloze: Cloze) -> list[int]:
        return sorted({place for model in self._models for place in model.reads(cloze)})

    def ordinary_answers(self, clozes: Sequence[Cloze]) -> Array:
        return product(self.weights, _answers(self._models, clozes), clozes)

    def answer(self, cloze: Cloze) -> Array:
        return self.ordinary_answers([cloze])[0]

    def explain(self, cloze: Cloze, word: int) -> Explanation:
        row = word - self.first
        weights = _exponents(self.weights, cloze)
        logs = _logs(_answers(self._models, [cloze]), _unigram(self.weights["counts"]))[0]
        parts = Stage(
            "parts",
            tr(
                "Each part gives the word its own P, and λ is how much that part is trusted: 0 ignores "
                "it, and 1 takes it in full. Every part knows which words are common, so the unigram's "
                "λ is mostly negative, to count that only once. The score is the sum of λ × log P"
            ),
            [tr("Unigram"), *(name for name, part in self.parts if part.fills_blanks)],
            np.column_stack([weights, np.exp(logs[:, row]), weights * logs[:, row]]),
            ("λ", "P", "λ × log P"),
        )
        stages = [parts, normalisation(self.words[word], weights @ logs, row)]
        whole = Explanation(stages)
        for model in self._models:
            if whole.factor_evidence and not model.is_pretrained:  # it has nothing to add
                continue
            with contextlib.suppress(NoAnswerError):
                own = model.explain(cloze, word)
                if own.factor_evidence:
                    whole = replace(
                        whole, evidence=own.evidence, factor_evidence=own.factor_evidence
                    )
                if own.pieces:
                    whole = replace(whole, attention=own.attention, pieces=own.pieces)
        return whole

    def vectors(self) -> dict[str, Array]:
        parts = [part for _, part in self.parts]
        is_blended = "vectors" in self.weights
        own = {"input": self.weights["vectors"]} if is_blended else _best_vectors(parts)
        borrowed = _borrowed_vectors(parts)
        if borrowed is None or "joined" not in self.weights:
            return own
        return {"input": self.weights["joined"], "text": own["input"], "model": borrowed}

    def vector_counts(self) -> Array:
        return self.weights["counts"]

    def is_sound(self) -> bool:
        rows = len(self.words) - FIRST_WORD
        shapes = {
            "exponents": (2, 1 + len(self._models)),
            "counts": (rows,),
        }
        shapes |= {name: (rows, ANY) for name in ("vectors", "joined") if name in self.weights}
        return (
            bool(self._models)
            and all(model.kind == "probability" for model in self._models)
            and has_shapes(self.weights, shapes)
            and all_within(self.weights["exponents"], -_LARGEST_EXPONENT, _LARGEST_EXPONENT)
            and all_within(self.weights["counts"], 0, 1e18)
        )


def fixed_weights(
    parts: Sequence[Predictor], training: Passages, trained: Sequence[float] | None = None
) -> Weights:
    """Weights that need no fitting, for a text with nothing held out or a run that is unfinished.

    `trained` is the share of its training that each part has had. Weight each part by it.
    """
    progress = np.ones(len(parts)) if trained is None else np.clip(trained, 0.01, 1)
    progress = progress[[part.fills_blanks for part in parts]]
    parts = [part for part in parts if part.fills_blanks]
    reads_left = np.array([isinstance(part, LeftPredictor) for part in parts])
    adds_topic = np.array([part.ignores_order for part in parts])
    if adds_topic.all():
        adds_topic[:] = False  # there is nothing to add it to
    table = np.zeros((2, 1 + len(parts)))
    for row in (_CLOSED, _OPEN):
        # The parts that know word order share a weight of 1, and a bag of words comes on top.
        votes = progress * np.where(reads_left, _LEFT_VOTES[row], 1)
        votes[[part.is_pretrained for part in parts]] *= _PRETRAINED_VOTES
        votes[adds_topic] = 0
        own = np.where(adds_topic, progress * _TOPIC_WEIGHT[row], votes / votes.sum())
        table[row] = [1 - own.sum(), *own]
    return {"exponents": table, "counts": training.counts[FIRST_WORD:]}


def fit(
    parts: Sequence[Predictor], training: Passages, heldout: Passages
) -> Generator[float, None, Weights]:
    """Yields the share done, and returns the weights. It reads one half of the held-out text."""
    weights = fixed_weights(parts, training)
    text = halves(heldout)[0]
    if not len(text):
        return weights
    models = [_two_sided(part) for part in parts if part.fills_blanks]
    for model in models:
        for _ in model.preparing():
            yield 0.0
    unigram = _unigram(weights["counts"])
    at_once = 6 if any(model.is_pretrained for model in models) else 24  # so that Stop is prompt
    for row, count, start, share in (
        (_CLOSED, _FITTING_BLANKS, 0.0, 0.75),
        (_OPEN, _FITTING_BLANKS // 2, 0.75, 0.25),
    ):
        blanks = Blanks.spread(text, count)
        guess = weights["exponents"][row].copy()
        found = []
        done = 0
        for clozes, true in blanks.batches(at_once):
            shown = [cloze.left_side() for cloze in clozes] if row == _OPEN else clozes
            found.append(exponents.candidates(_logs(_answers(models, shown), unigram), true, guess))
            done += len(clozes)
            yield start + share * done / len(blanks)
        for best in exponents.search(found, guess):
            weights["exponents"][row] = best
            yield start + share
    return weights


def own_vectors(
    settings: Training,
    parts: Sequence[Predictor],
    corpus: Corpus,
    training: Passages,
    start: Start | None,
) -> Weights:
    """ "vectors" if two trained parts have vectors, and "joined" if a pretrained part has too."""
    counts = training.counts[FIRST_WORD:]
    having = _with_own_vectors(parts)
    weights = {}
    if len(having) >= 2:
        dim = settings.dim or min(_USUAL_DIM, max(part.settings.dim for part in having))
        weights["vectors"] = blend(having, counts, dim, start)
    borrowed = _borrowed_vectors(parts)
    if having and borrowed is not None:
        own = weights.get("vectors", _best_vectors(parts)["input"])
        weights["joined"] = joined(corpus, training, own, borrowed, settings.dim)
    return weights


def _epochs(scale: float, words: int, fewest: int, most: int) -> int:
    return int(np.clip(round(scale / math.sqrt(words)), fewest, most))


def plan(given: Training, words: int, size: int) -> list[Training]:
    """The parts that suit a text. The count model is first, since it answers within a moment."""
    ngram = Training(model="ngram", order=3 if words < 20_000 else 5 if words < 10_000_000 else 4)
    if size < 50:  # a toy text, whose few counts Kneser-Ney's discounts would distort
        ngram = ngram.but(smoothing="add-k", add_k=0.01)
    learners = [Training(model="ordered")]
    if size >= 1000 and words >= 20_000:
        roomy = words < 1_200_000  # there is time for more noise words
        # The product softens a part that is too sure, so this one trains harder than it would alone.
        ordered = Training(model="ordered", dim=128, negatives=35 if roomy else 23, epochs=7)
        # A wide window without the commonest words learns the topic, which the others miss.
        topic = Training(
            model="cbow",
            window=20,
            subsample=1e-4,
            negatives=11 if roomy else 5,
            epochs=_epochs(18_000, words, 3, 40),
        )
        if words >= _LONG_TEXT:  # fewer and longer steps give nearly the same product
            epochs = _epochs(6000, words, 2, 5)
            ordered = ordered.but(epochs=epochs, learning_rate=0.1, shared_noise=True)
            topic = topic.but(epochs=_epochs(15_000, words, 3, 40), learning_rate=0.06)
        learners = [ordered, topic]
    elif words >= 5000:
        learners.append(Training(model="cbow"))
    counters = [Training(model="svd")] if size >= 50 else []  # for the vectors alone
    chosen = {name: value for name, value in given.changed().items() if name in _PASSED_ON}
    parts = [ngram, *(each.but(**chosen) for each in learners + counters)]
    if given.pretrained:
        models = {name: getattr(given, name) for name in MODEL_SETTINGS}
        parts.append(Training(model="pretrained", **models))
    return parts


FAMILY = Family(
    name="recommended",
    title=tr_noop("Recommended"),
    formula=Notation(),  # it would only put a beginner off, and Why? shows the sum
    about=tr_noop(
        "Trains a few models that suit this text, and favours the words that they all find likely."
    ),
    model=None,
    predictor=RecommendedPredictor,
    defaults=lambda given, words, size: dict.fromkeys(MODEL_SETTINGS + _PASSED_ON),  # parts choose
    recipe=Recipe(plan, fixed_weights, fit, product, own_vectors),
)
