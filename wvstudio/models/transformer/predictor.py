"""The transformer's answers, and their arithmetic."""

from collections.abc import Sequence

import numpy as np

from wvstudio.common import Array
from wvstudio.i18n import tr
from wvstudio.models.diagram import Diagram
from wvstudio.models.explanation import (
    AttentionMap,
    Explanation,
    Stage,
    normalisation,
    one_row,
    told_apart,
    vector,
)
from wvstudio.models.predictor import Cloze, LeftPredictor
from wvstudio.models.transformer import diagram
from wvstudio.models.transformer.language_model import (
    Activations,
    Dropout,
    forward,
    name_in,
    reach,
    scores,
)
from wvstudio.models.transformer.learner import log_probabilities
from wvstudio.models.weights import softmax
from wvstudio.text.passages import Passages
from wvstudio.text.vocabulary import END_ID, FIRST_WORD, START_ID, UNKNOWN_ID

_MOST_WIPED = 48  # words; each costs a forward pass


class TransformerPredictor(LeftPredictor):
    @property
    def reach(self) -> int:
        return reach(self.settings)

    def _reads_hidden_words(self, cloze: Cloze) -> bool:
        return cloze.blank < self.reach and not (cloze.blank and cloze.ids[0] == START_ID)

    def _history(self, cloze: Cloze) -> Array:
        ids = cloze.ids[self.reads(cloze)]
        return np.r_[UNKNOWN_ID, ids] if self._reads_hidden_words(cloze) else ids

    def _forward(self, history: Array) -> Activations:
        return forward(self.weights, self.settings.layers, history[None])

    def answer(self, cloze: Cloze) -> Array:
        return softmax(scores(self.weights, self._forward(self._history(cloze)).h[-1]))

    def ordinary_answers(self, clozes: Sequence[Cloze]) -> Array:
        """All in one pass. The padding comes after a history, which cannot read it."""
        histories = [self._history(cloze) for cloze in clozes]
        lengths = np.array([len(history) for history in histories])
        ids = np.full((len(clozes), lengths.max()), END_ID)
        ids[np.arange(ids.shape[1]) < lengths[:, None]] = np.concatenate(histories)
        h = forward(self.weights, self.settings.layers, ids).h
        lasts = ids.shape[1] * np.arange(len(ids)) + lengths - 1
        return softmax(scores(self.weights, h[lasts])[:, FIRST_WORD - self.first :])

    def remarks(self, cloze: Cloze) -> list[str]:
        if self._reads_hidden_words(cloze):
            return [tr("The words hidden by “...” are read as unknown.")]
        return []

    def probabilities(self, text: Passages) -> Array:
        return np.exp(log_probabilities(self.weights, self.settings, text))

    def _attention(self, history: Array, saved: Activations) -> AttentionMap:
        """That of the last place, which predicts the blank."""
        count = min(len(history), self.settings.context)
        layers = [block.attention for block in saved.blocks]
        by_distance = [self.weights[name_in(n, "B")][:count] for n in range(len(layers))]
        return AttentionMap(
            told_apart(self.names(history))[-count:],
            np.array([each.weights[0, :, -1, -count:] for each in layers]),
            np.array([each.q[0, :, -1] for each in layers]),
            np.array([each.k[0, :, -count:] for each in layers]),
            np.array([each[::-1].T for each in by_distance]),
        )

    def _without(self, history: Array, word: int) -> list[tuple[str, float]]:
        """P with each word's vector at 0 in turn. This finds a word that is read second-hand too."""
        count = len(history)
        wiped = np.arange(max(int(history[0] == START_ID), count - _MOST_WIPED), count)
        if not len(wiped):
            return []
        kept = (np.arange(count) != wiped[:, None]).reshape(-1, 1)
        ids = np.tile(history, (len(wiped), 1))
        h = forward(self.weights, self.settings.layers, ids, Dropout(kept, np.ones(1, bool))).h
        found = softmax(scores(self.weights, h[count - 1 :: count]))[:, word - self.first]
        names = told_apart(self.names(history))
        return [(names[wiped[n]], float(found[n])) for n in np.argsort(found)]

    def explain(self, cloze: Cloze, word: int) -> Explanation:
        w = self.weights
        history = self._history(cloze)
        saved = self._forward(history)
        h = saved.h[-1]
        y = scores(w, h)
        labels = [self.words[history[-1]]]
        sums = [saved.x[-1]]
        for number, block in enumerate(saved.blocks, 1):
            labels += [tr("attention {layer}", layer=number), tr("layer {layer}", layer=number)]
            sums += [block.middle[-1], block.out[-1]]
        title = tr("x starts as the last word's vector. Here it is after each attention and layer")
        row = word - self.first
        terms = {"b": w["b"][row], "C h": w["C"][word] @ h, "y": y[row]}
        stages = [
            Stage("x", title, labels, np.array(sums)),
            vector("hidden", tr("The last x, normed and multiplied by g"), "h", h),
            vector("scores", tr("A score for every word, b + C h"), "y", y),
            one_row("terms", tr("This word's score"), self.words[word], terms),
            normalisation(self.words[word], y, row),
        ]
        attention = self._attention(history, saved)
        return Explanation(stages, attention=attention, without=self._without(history, word))

    def diagram(self, cloze: Cloze, word: int, negative_ids: Sequence[int] = ()) -> Diagram:
        history = self._history(cloze)
        saved = self._forward(history)
        attention = self._attention(history, saved)
        return diagram.transformer(self, history, word, negative_ids, saved, attention)

    def vectors(self) -> dict[str, Array]:
        return {"input": self.weights["C"][FIRST_WORD:]}

    def is_sound(self) -> bool:
        return self.settings.dim % self.settings.heads == 0
