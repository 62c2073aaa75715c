"""The n-gram model's P(w | h), from its tables of counts. `ngram` has the formulas."""

from collections.abc import Iterator, Sequence

import numpy as np

from wvstudio.common import Array
from wvstudio.errors import NoAnswerError
from wvstudio.i18n import tr, tr_noop
from wvstudio.models.counting import diagrams
from wvstudio.models.counting.ngram_counts import Level, find, is_trie
from wvstudio.models.diagram import Diagram
from wvstudio.models.explanation import Explanation, Stage, one_row
from wvstudio.models.predictor import Cloze, CountPredictor
from wvstudio.models.weights import all_within
from wvstudio.text.passages import Passages, ranges
from wvstudio.text.vocabulary import FIRST_WORD, START_ID


class LeftSidePredictor(CountPredictor):
    @property
    def uniform(self) -> float:
        return 1 / (len(self.words) - self.first)

    @property
    def backs_off(self) -> bool:
        return self.settings.smoothing == "kneser-ney"

    @property
    def _added(self) -> float:
        return self.settings.add_k if self.settings.smoothing == "add-k" else 0

    def discount(self, n: int, counts: Array) -> Array:
        return self.weights["discounts"][n - 1].take(np.minimum(counts, 3))

    def node(self, ids: Array) -> int:
        """The node of one n-gram: 0 for the empty one, and -1 if the text never has it."""
        node = int(ids[0]) if len(ids) else 0
        for n, word in enumerate(ids[1:].tolist(), 2):
            keys = self.weights[f"keys{n}"]
            key = node * len(self.words) + word
            node = int(keys.searchsorted(key))
            if node == len(keys) or keys[node] != key:
                return -1
        return node

    def _children(self, n: int, histories: Array) -> tuple[Array, Array]:
        """Where the n-grams that continue each history begin and end."""
        if n == 1:
            return np.zeros_like(histories), np.full_like(histories, len(self.words))
        keys = self.weights[f"keys{n}"]
        first = histories.astype(np.int64) * len(self.words)
        return np.searchsorted(keys, first), np.searchsorted(keys, first + len(self.words))

    def history_sums(self, n: int, histories: Array) -> tuple[Array, Array]:
        """a(h ·) and γ(h) for histories of n − 1 words, given as nodes."""
        distinct, inverse = np.unique(histories, return_inverse=True)
        total, weight = self.sums(n, *self._children(n, distinct))
        return total[inverse], weight[inverse]

    def sums(self, n: int, begins: Array, ends: Array) -> tuple[Array, Array]:
        """The same, from where each history's n-grams begin and end."""
        counts = self.weights[f"counts{n}"][ranges(begins, ends)]
        owner = np.repeat(np.arange(len(begins)), ends - begins)
        total = np.bincount(owner, counts, len(begins))
        freed = np.bincount(owner, self.discount(n, counts), len(begins))
        return total, np.where(total > 0, freed / np.maximum(total, 1), 1)

    def level(self, n: int, histories: Array, nodes: Array) -> Level:
        counts = np.zeros(len(nodes), np.int64)
        counts[nodes >= 0] = self.weights[f"counts{n}"][nodes[nodes >= 0]]
        return Level(counts, self.discount(n, counts), *self.history_sums(n, histories))

    def _levels_after(self, history: Array) -> list[Level]:
        """Each order's level for every word after one history, lowest order first."""
        size = len(self.words)
        levels = []
        for n in range(1, len(history) + 2):
            node = np.array([self.node(history[len(history) - n + 1 :])])
            (begin,), (end,) = self._children(n, node)
            nodes = np.full(size, -1)
            words = self.weights[f"keys{n}"][begin:end] % size if n > 1 else slice(None)
            nodes[words] = np.arange(begin, end)
            levels.append(self.level(n, node, nodes))
        return levels

    def unsmoothed(self, count: Array | float, total: Array | float) -> Array:
        """P without backing off: the plain ratio of counts, or add-k's."""
        k = self._added
        return (count + k) / np.maximum(total + k / self.uniform, 1e-300)

    def estimate(self, level: Level, lower: Array) -> Array:
        """P at one order. Only Kneser-Ney uses `lower`, the P at the order below."""
        if not self.backs_off:
            return self.unsmoothed(level.count, level.total)
        return (level.count - level.discount) / np.maximum(level.total, 1) + level.weight * lower

    def _estimates(self, levels: list[Level]) -> list[Array]:
        """The uniform distribution, and then P at each order."""
        estimates = [np.full(len(levels[0].count), self.uniform)]
        for level in levels:
            estimates.append(self.estimate(level, estimates[-1]))
        return estimates

    def answer(self, cloze: Cloze) -> Array:
        history = cloze.ids[self.reads(cloze)]
        levels = self._levels_after(history)
        if self.settings.smoothing == "none" and not levels[-1].total[0]:
            raise NoAnswerError(
                tr(
                    "The text never has “{history}”, so without smoothing there is no answer. "
                    "Use Kneser-Ney, or a smaller n.",
                    history=" ".join(self.names(history)),
                )
            )
        return self._estimates(levels)[-1][self.first :]

    def remarks(self, cloze: Cloze) -> list[str]:
        history = cloze.ids[self.reads(cloze)]
        if self.settings.smoothing == "none":
            return [tr("Without smoothing, every word never seen here has probability 0.")]
        if self._levels_after(history)[-1].total[0]:
            return []
        template = tr_noop("The text never has “{history}”, so every word gets the same share.")
        if self.backs_off:
            template = tr_noop(
                "The text never has “{history}”, so the answer comes from fewer words."
            )
        return [tr(template, history=" ".join(self.names(history)))]

    def _levels_in(self, text: Passages) -> Iterator[tuple[Level, Array]]:
        """Each order's level for every target of a text, and whose history is that long."""
        stream = text.framed()
        targets = np.flatnonzero(stream != START_ID)
        reach = ranges(np.ones_like(text.lengths), text.lengths + 2)  # words back to <s>
        nodes: Array = stream  # of the n-gram that ends at each position
        histories = np.zeros(len(stream), np.int64)
        for n in range(1, self.settings.order + 1):
            if n > 1:
                histories = np.roll(nodes, 1)
                nodes = find(self.weights[f"keys{n}"], histories, stream, len(self.words))
            yield self.level(n, histories[targets], nodes[targets]), reach >= n - 1

    def probabilities(self, text: Passages) -> Array:
        parts = []
        for chunk in text.chunks():
            estimate = np.full(chunk.targets, self.uniform)
            for level, applies in self._levels_in(chunk):
                estimate = np.where(applies, self.estimate(level, estimate), estimate)
            parts.append(estimate)
        return np.concatenate(parts)

    def unseen_share(self, text: Passages) -> float:
        unseen = np.zeros(text.targets, bool)
        for level, applies in self._levels_in(text):
            unseen = np.where(applies, level.count == 0, unseen)
        return float(unseen.mean())

    def explain(self, cloze: Cloze, word: int) -> Explanation:
        history = cloze.ids[self.reads(cloze)]
        levels = self._levels_after(history)
        estimates = [estimate[word] for estimate in self._estimates(levels)]
        grams = [(*history[len(history) - n :].tolist(), word) for n in range(len(levels))]
        labels = [" ".join(self.names(gram)) for gram in grams]
        if not self.backs_off:
            count = levels[-1].count[word]
            stage = self._ratio_stage(labels[-1], count, levels[-1].total[0], estimates[-1])
            return Explanation([stage], evidence=grams[-1] if count else ())
        rows = [
            [level.count[word], level.discount[word], level.total[0], level.weight[0], below, own]
            for level, below, own in zip(levels, estimates, estimates[1:], strict=False)
        ]
        seen = [gram for gram, level in zip(grams, levels, strict=True) if level.count[word]]
        title = tr(
            "At each order, P = (a − D) / total + γ × the P below. At the top, a is the count; "
            "lower down it is the number of different words seen before."
        )
        columns = ("a", "D", tr("total"), "γ", tr("P below"), "P")
        stage = Stage("orders", title, labels, np.array(rows), columns)
        return Explanation([stage], seen[-1] if seen else ())

    def _ratio_stage(self, gram: str, count: int, total: int, probability: float) -> Stage:
        title = tr("P = count / the history's count")
        terms: dict[str, float] = {tr("count"): count, tr("history"): total}
        if self._added:
            title = tr(
                "P = (count + k) / (the history's count + k × |V|). |V| is the vocabulary's {words:,} words, with </s> and <unk>.",
                words=len(self.words) - FIRST_WORD,
            )
            terms |= {"k": self._added, "|V|": len(self.words) - self.first}
        return one_row("counts", title, gram, terms | {"P": probability})

    def diagram(self, cloze: Cloze, word: int, negative_ids: Sequence[int] = ()) -> Diagram:
        history = cloze.ids[self.reads(cloze)]
        levels = self._levels_after(history)
        if not self.backs_off:
            return diagrams.ratio(self, cloze, word, levels[-1].count, self._added)
        return diagrams.backing_off(self, cloze, word, levels, self._estimates(levels))

    def is_sound(self) -> bool:
        weights = self.weights
        orders = range(1, self.settings.order + 1)
        names = {"discounts", *(f"counts{n}" for n in orders), *(f"keys{n}" for n in orders[1:])}
        return (
            weights.keys() == names
            and weights["discounts"].shape == (len(orders), 4)
            and all_within(weights["discounts"], 0, 3)
            and all_within(np.arange(4) - weights["discounts"], 0, 3)
            and is_trie(weights, len(orders), len(self.words))
        )

    def parameter_count(self) -> int:
        return sum(self.table_sizes()) - self.first

    def table_sizes(self) -> list[int]:
        return [len(self.weights[f"counts{n + 1}"]) for n in range(self.settings.order)]

    def tables(self) -> Iterator[tuple[Array, Array, Array]]:
        size = len(self.words)
        order = self.settings.order
        grams = np.arange(size, dtype=np.int32)[:, None]
        nodes = np.arange(size)
        histories = np.zeros(size, np.int64)
        suffixes = np.zeros(size, np.int64)
        estimate = np.array([self.uniform])
        for n in range(1, order + 1):
            if n > 1:
                histories, words = np.divmod(self.weights[f"keys{n}"], size)
                grams = np.column_stack([grams[histories], words.astype(np.int32)])
                nodes = np.arange(len(words))
                suffixes = (
                    words
                    if n == 2
                    else find(self.weights[f"keys{n - 1}"], suffixes[histories], words, size)
                )
            level = self.level(n, histories, nodes)
            total, backoff = self.history_sums(n + 1, nodes) if n < order else (np.ones(0),) * 2
            if self.backs_off:
                estimate = self.estimate(level, estimate[suffixes])
            else:  # a whole history backs off straight to the uniform distribution
                opens = grams[:, 0] == START_ID
                spare = self._added / self.uniform
                estimate = np.where(
                    opens | (n == order), self.unsmoothed(level.count, level.total), self.uniform
                )
                if n < order:
                    whole = (opens | (n == order - 1)) & (total > 0)
                    backoff = np.where(whole, spare / np.maximum(total + spare, 1e-300), 1)
            yield grams, estimate, backoff
