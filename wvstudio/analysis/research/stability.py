"""Which findings survive a new seed, or a resampled text."""

import re
from dataclasses import dataclass, replace

import numpy as np

from wvstudio.analysis.asking.concepts import (
    as_item,
    named_list,
    split_items,
    split_members,
    unquoted,
)
from wvstudio.analysis.research.executors import ExecutorConfig
from wvstudio.analysis.research.repeats import Repeat, train_repeats
from wvstudio.analysis.vectors.members import has_vector, is_phrase, with_phrases, written_out
from wvstudio.analysis.vectors.projection import NEIGHBOURS, Axis, positions_on
from wvstudio.analysis.vectors.space import VectorSpace
from wvstudio.common import Progress
from wvstudio.embeddings import Embeddings, attested
from wvstudio.i18n import tr_noop
from wvstudio.text.corpus import Corpus
from wvstudio.text.subset import WHOLE_TEXT, Subset
from wvstudio.training.retraining_spec import RetrainingSpec
from wvstudio.training.run import RunRecord

RESAMPLING = {
    "documents": tr_noop("New seeds and resampled text"),
    "seeds": tr_noop("New seeds only"),
}
REPEATS = 10
_AXIS = re.compile(r'[^"“]*[-+−－＋][^"“]*')  # has a sign, and no quoted phrase


@dataclass(frozen=True)
class Probe:
    """What to look at in the repeats."""

    word: str  # or an axis, such as "she - he"
    against: str = ""  # words to set against it; by default its neighbours


@dataclass(frozen=True)
class StabilityRequest:
    probes: tuple[Probe, ...] = ()  # whose tables the result shows
    run: str | None = None
    repeats: int = REPEATS
    resample: str = "documents"
    where: tuple[str, ...] = ()  # retrain on the documents that meet these conditions


@dataclass(frozen=True)
class Finding:
    word: str
    share: float  # of the repeats in which it held
    cosine: float  # in the run itself, or in its retraining on all of the selection
    low: float  # the 90% interval for a fresh repeat
    high: float


def prediction_interval(cosines: list[float]) -> tuple[float, float]:
    """Of 90%, for one more: mean ± t s √(1 + 1/n). Quantiles of ten values would cover only 76%."""
    from scipy.special import stdtrit

    count = len(cosines)
    if count < 2:
        return -1.0, 1.0
    mean = float(np.mean(cosines))
    margin = float(stdtrit(count - 1, 0.95) * np.std(cosines, ddof=1) * np.sqrt(1 + 1 / count))
    return max(mean - margin, -1.0), min(mean + margin, 1.0)


@dataclass(frozen=True)
class Stability:
    run: Embeddings
    repeats: list[Embeddings]
    has_quantiles: bool = True  # as its intervals, in the results from before format 3

    def look(self, corpus: Corpus, probe: Probe, subset: Subset = WHOLE_TEXT) -> list[Finding]:
        """A phrase gets its vector, in each repeat, from its contexts in the `subset`."""
        axis, words = read_probe(VectorSpace("", attested(self.run), corpus, subset), probe)
        run, *repeats = (
            with_phrases(VectorSpace("", each, corpus, subset), [*axis[0], *axis[1], *words])
            for each in (self.run, *self.repeats)
        )
        own = replace(self, run=run, repeats=repeats)
        if not is_one_word(axis):
            return own.on_axis(axis, words)
        word = axis[0][0]
        return own.pairs(word, words) if words else own.neighbours(word)

    def _having(self, *words: str) -> list[Embeddings]:
        """A resampled text may lack a word, whose vector is then only its random start."""
        return [
            repeat
            for repeat in self.repeats
            if repeat.counts is None or all(repeat.counts[self.run.index(word)] for word in words)
        ]

    def _finding(self, word: str, value: float, values: list[float], held: int) -> Finding:
        low, high = prediction_interval(values)
        if values and self.has_quantiles:
            low, high = np.quantile(values, [0.05, 0.95])
        return Finding(word, held / len(self.repeats), value, float(low), float(high))

    def pairs(self, word: str, others: list[str]) -> list[Finding]:
        """A pair holds in a repeat where the other word is among the word's ten neighbours."""
        near = [
            dict(repeat.neighbours(word, NEIGHBOURS, min_count=1)) for repeat in self._having(word)
        ]
        return [
            self._finding(
                other,
                self.run.similarity(word, other),
                [repeat.similarity(word, other) for repeat in self._having(word, other)],
                sum(other in each for each in near),
            )
            for other in others
        ]

    def neighbours(self, word: str) -> list[Finding]:
        near = self.run.neighbours(word, NEIGHBOURS, min_count=1)
        return self.pairs(word, [other for other, _ in near])

    def on_axis(self, axis: Axis, words: list[str]) -> list[Finding]:
        """A position holds in a repeat where the word is on the same side of zero.

        Without `words`, it takes the five at each end of the axis.
        """
        own = positions_on(self.run, axis)
        ranked = [self.run.words[row] for row in np.argsort(-own)]
        others_met = set(attested(self.run).words) - {*axis[0], *axis[1]}
        ranked = [word for word in ranked if word in others_met]
        words = words or list(dict.fromkeys(ranked[:5] + ranked[-5:]))
        others = {id(repeat): positions_on(repeat, axis) for repeat in self.repeats}
        findings = []
        for word in words:
            row = self.run.index(word)
            values = [
                float(others[id(repeat)][row]) for repeat in self._having(word, *axis[0], *axis[1])
            ]
            findings.append(
                self._finding(
                    word, float(own[row]), values, sum(v * float(own[row]) > 0 for v in values)
                )
            )
        return findings


def written_probe(space: VectorSpace, probe: Probe) -> Probe:
    """With its lists and wildcards written out, so that it stays the same when a list changes."""
    word = probe.word
    is_list = word in space.word_lists or named_list(word, space.word_lists)
    if is_list or not _AXIS.fullmatch(word):
        word = _written(space, [word] if is_list else split_members(word)) or word
    return Probe(word, _written(space, split_items(probe.against)) or probe.against)


def _written(space: VectorSpace, typed: list[str]) -> str:
    """Empty if that changes nothing. Of a saved list, the members that have vectors will do."""
    members = written_out(space, typed)
    lists = space.word_lists
    if " ".join(typed) in lists or any(named_list(each, lists) for each in typed):
        members = [each for each in members if has_vector(space, each)] or members
    items = list(map(as_item, members))
    return "" if items == typed else ", ".join(items)


def _members(space: VectorSpace, typed: str) -> list[str]:
    """Or an error that says why one has no vector."""
    members = map(unquoted, split_items(typed))
    return [each if is_phrase(space, each) else space.word(each) for each in members]


def read_probe(space: VectorSpace, probe: Probe) -> tuple[Axis, list[str]]:
    """Its axis, which may be one word or phrase, and those to set against it."""
    is_a_word = space.corpus is not None and space.corpus.spelling(probe.word) in space.embeddings
    if is_a_word:
        axis: Axis = ([space.word(probe.word)], [])
    elif _AXIS.fullmatch(probe.word):
        axis = space.axis(probe.word)
    else:
        axis = (_members(space, probe.word), [])
    if not axis[0] and not axis[1]:
        space.word(probe.word)  # says why it is no word
    return axis, _members(space, probe.against)


def is_one_word(axis: Axis) -> bool:
    return len(axis[0]) == 1 and not axis[1]


def check_stability(
    corpus: Corpus,
    run: RunRecord,
    repeats: int,
    resample: str,
    executor: ExecutorConfig,
    progress: Progress,
    part: Subset | None = None,
) -> Stability:
    """On the run's own text, or on this `part` of it, where the run itself is made again too."""
    subset = part or run.subset
    sample = "bootstrap" if resample == "documents" else "all"
    method = RetrainingSpec.of(run)
    jobs = [Repeat(method, subset, number, sample) for number in range(repeats)]
    is_own_text = corpus.training_in(subset).words == corpus.training_in(run.subset).words
    jobs += [Repeat(method, subset, repeats, "all")] * (not is_own_text)
    trained = train_repeats(corpus, jobs, executor, progress)
    own = run.every_vector() if is_own_text else trained.pop()
    return Stability(own, trained, has_quantiles=False)
