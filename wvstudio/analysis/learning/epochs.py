"""One epoch of a copy's training. Each way returns its steps, and its mean loss for a predicted word."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wvstudio.analysis.learning.sentences import Sentence
from wvstudio.common import Progress
from wvstudio.models.model import Learner
from wvstudio.models.optimizers import Gradient
from wvstudio.models.weights import Weights

_TOY_EXAMPLES = 200  # different ones; a text with more seldom repeats a context


class _Case(NamedTuple):
    """An example's ids, which are the same wherever it stands in the text."""

    given: tuple[int, ...]
    predicted: tuple[int, ...]


def _case(sentence: Sentence, position: int) -> _Case:
    word = (int(sentence.ids[position]),)
    context = sentence.ids[sentence.reads(position)].tolist()
    if sentence.model.predicts_around:
        return _Case(word, tuple(context))
    return _Case(tuple(sorted(context) if sentence.model.ignores_order else context), word)


def predicted_words(sentence: Sentence, position: int) -> int:
    """How many of them an example's loss is the sum over."""
    return len(_case(sentence, position).predicted)


def one_by_one(
    learner: Learner, sentences: Sequence[Sentence], epoch: int, rate: float, progress: Progress
) -> tuple[int, float]:
    """A step for each example of a small text, in a new order every epoch.

    In a toy text, “i” is followed now by “love” and now by “like”. Steps on one example at a time
    would pull P(love | i) to and fro for ever. So there a step takes the mean gradient of all the
    examples that are given the same words, which is 0 once P is the share in the text.
    """
    examples = [(sentence, position) for sentence in sentences for position in sentence.targets]
    cases = [_case(*example) for example in examples]
    example_of = dict(zip(cases, examples, strict=True))
    alike: defaultdict[tuple[int, ...], Counter[_Case]] = defaultdict(Counter)
    for case in cases:
        alike[case.given][case] += 1

    total = 0.0
    for step, index in enumerate(learner.generator(epoch).permutation(len(examples))):
        progress(step / len(examples))
        if len(example_of) <= _TOY_EXAMPLES:
            counts = alike[cases[index].given]
            shares = [(example_of[case], n / counts.total()) for case, n in counts.items()]
            loss, gradients = _mean_gradients(learner, shares, epoch, step)
        else:
            sentence, position = examples[index]
            example = learner.example(sentence.passage, position - 1, epoch, step)
            loss, gradients = learner.loss_and_gradients(example.batch)
        learner.descend(gradients, rate)
        total += loss
    return len(examples), total / sum(len(case.predicted) for case in cases)


def _mean_gradients(
    learner: Learner, shares: Sequence[tuple[tuple[Sentence, int], float]], epoch: int, step: int
) -> tuple[float, list[Gradient]]:
    total = 0.0
    sums: Weights = {}
    for (sentence, position), share in shares:
        example = learner.example(sentence.passage, position - 1, epoch, step)
        batch, copies = learner.with_even_noise(example.batch, epoch, step)
        loss, gradients = learner.loss_and_gradients(batch)
        total += share / copies * loss
        for gradient in gradients:
            rows, values = gradient.merged()
            whole = sums.setdefault(gradient.name, np.zeros_like(learner.weights[gradient.name]))
            whole[rows] += share / copies * values
    return total, [Gradient(name, values) for name, values in sums.items()]


def in_batches(learner: Learner, epoch: int, rate: float, progress: Progress) -> tuple[int, float]:
    """Ordinary training."""
    learner.settings = learner.settings.but(learning_rate=rate)
    chunk = 8 * learner.batch
    total, terms = 0.0, 0
    for first in range(0, learner.examples, chunk):
        progress(first / learner.examples)
        loss, count = learner.learn(epoch, first, min(first + chunk, learner.examples))
        total += loss
        terms += count
    return learner.examples, total / max(terms, 1)
