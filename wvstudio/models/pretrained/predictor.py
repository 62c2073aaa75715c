"""Fills a blank with a pretrained model, which puts one mask in it.

    P(w | context) ∝ P_model(w's first piece | context) × count(w) / count(words with that piece)

    counts          (|V|,)              of the ordinary words
    first_pieces    (|V|,)              each word's, if the model can guess a masked piece
    vectors         (|V|, dimensions)   the mean of the last layer, for each word read alone
    parameters      (1,)                how many weights the models have

The model's own weights are not among these. They stay in its folder, and are read when needed.
"""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from wvstudio.common import Array, Check
from wvstudio.errors import MissingModelError, NoAnswerError
from wvstudio.i18n import tr
from wvstudio.models.blanks import MAX_BLANKS
from wvstudio.models.explanation import (
    AttentionMap,
    Explanation,
    Stage,
    normalisation,
    one_row,
    told_apart,
    vector,
)
from wvstudio.models.predictor import Cloze, Predictor
from wvstudio.models.pretrained import hub
from wvstudio.models.pretrained.encoder import Encoder
from wvstudio.models.pretrained.reference import context_model
from wvstudio.models.weights import ANY, has_shapes, softmax
from wvstudio.text.vocabulary import END_ID, FIRST_WORD, START_ID
from wvstudio.text.words.tokenizer import UNSPACED
from wvstudio.text.written import as_text

_REACH = 24  # pieces on each side, and so at most as many words
_KEPT_ANSWERS = MAX_BLANKS  # a part and its whole are scored on the same blanks, and work once


class PretrainedPredictor(Predictor):
    first = FIRST_WORD
    _lacked_model = False  # then there is nothing to wait for, and an answer says why
    is_pretrained = True

    @property
    def fills_blanks(self) -> bool:  # type: ignore[override]
        return "first_pieces" in self.weights

    @property
    def _encoder(self) -> Encoder:
        model = context_model(self.settings)
        assert model is not None
        return hub.load(model)

    @cached_property
    def _output_layer(self) -> tuple[Array, Array, Array]:
        """The weights and biases of the words' first pieces, and each word's row among them."""
        if not self.fills_blanks:
            raise NoAnswerError(tr("This model only has word vectors, and fills no blank."))
        pieces, rows = np.unique(self.weights["first_pieces"], return_inverse=True)
        encoder = self._encoder
        if not encoder.fills_blanks or pieces[-1] >= encoder.piece_count:
            raise MissingModelError(
                tr("This run does not fit its pretrained model. Train it anew.")
            )
        return *encoder.output_weights(pieces), rows

    @cached_property
    def _log_shares(self) -> Array:
        """Of each word, among those with its first piece."""
        counts = np.maximum(self.weights["counts"], 1)
        *_, rows = self._output_layer
        return np.log(counts / np.bincount(rows, counts)[rows])

    @cached_property
    def _at_masks(self) -> dict[tuple[int, tuple[int, ...]], Array]:
        return {}

    @property
    def is_ready(self) -> bool:
        return self._lacked_model or "_output_layer" in vars(self) or not self.fills_blanks

    def prepare(self, check: Check) -> None:
        check()
        try:
            _ = self.fills_blanks and self._output_layer
        except MissingModelError:
            self._lacked_model = True
            raise

    def reads(self, cloze: Cloze) -> list[int]:
        return [i for i in cloze.around(_REACH) if cloze.ids[i] not in (START_ID, END_ID)]

    def _sides(self, cloze: Cloze) -> tuple[str, str]:
        if cloze.written is not None:
            return cloze.written()
        read = self.reads(cloze)
        left = as_text(self.names([cloze.ids[i] for i in read if i < cloze.blank]))
        return left, as_text(self.names([cloze.ids[i] for i in read if i > cloze.blank]))

    def _masked(self, encoder: Encoder, cloze: Cloze) -> tuple[int, tuple[int, ...]]:
        """The mask's index, and the pieces that the model reads."""
        left, right = (side.rstrip() for side in self._sides(cloze))
        # The model has seen few sentences without a stop, and would expect one in the blank.
        if cloze.certain_ids[-1] == END_ID and (not right or right[-1].isalnum()):
            right += "。" if UNSPACED.match((left + right)[-1:]) else "."
        before, after, stop = encoder.pieces([left, right, "."])
        if not after:  # more masks tell the model that the sentence goes on
            after = [encoder.mask_id, encoder.mask_id, *stop]
        most = min(_REACH, (encoder.longest - 1) // 2)
        before = before[-most:]
        return 1 + len(before), tuple(encoder.framed([*before, encoder.mask_id, *after[:most]]))

    def _scores(self, clozes: Sequence[Cloze]) -> Array:
        """(blanks, |V|)."""
        weights, biases, rows = self._output_layer
        encoder = self._encoder  # which looks at the model's files each time
        masked = [self._masked(encoder, cloze) for cloze in clozes]
        found = {key: kept for key in masked if (kept := self._at_masks.get(key)) is not None}
        if new := [key for key in dict.fromkeys(masked) if key not in found]:
            spans = [(index, index + 1) for index, _ in new]
            states = encoder.span_vectors([pieces for _, pieces in new], spans)
            found |= dict(zip(new, encoder.mask_head(states), strict=True))
            if len(self._at_masks) > _KEPT_ANSWERS:
                self._at_masks.clear()
            self._at_masks.update(found)
        of_pieces = np.array([found[key] for key in masked]) @ weights.T + biases
        return of_pieces[:, rows] + self._log_shares

    def ordinary_answers(self, clozes: Sequence[Cloze]) -> Array:
        return softmax(self._scores(clozes))

    def answer(self, cloze: Cloze) -> Array:
        return self.ordinary_answers([cloze])[0]

    def explain(self, cloze: Cloze, word: int) -> Explanation:
        encoder = self._encoder
        weights, biases, rows = self._output_layer
        row = word - self.first
        mask, pieces = self._masked(encoder, cloze)
        layers = list(encoder.layers(np.array([pieces])))
        states = np.array([state[0, mask] for state, _ in layers])
        h = encoder.mask_head(states[-1:])[0]
        scores = self._scores([cloze])[0]

        own_pieces = encoder.piece_names(encoder.pieces([as_text([self.words[word]])])[0])
        terms = {
            "v · h": weights[rows[row]] @ h,
            "b": biases[rows[row]],
            tr("log share"): self._log_shares[row],
            tr("score"): scores[row],
        }
        of_score = tr(
            "The word is cut into {pieces}. Its score is that of its first piece, plus the log of "
            "its share of the text's words that begin with that piece",
            pieces=" ".join(own_pieces),
        )
        labels = [tr("layer {layer}", layer=number + 1) for number in range(len(layers))]
        stages = [
            Stage("x", tr("The mask's vector after each layer"), labels, states),
            vector("hidden", tr("The last of them, after one more step"), "h", h),
            one_row("terms", of_score, self.words[word], terms),
            normalisation(self.words[word], scores, row),
        ]
        names = encoder.piece_names(pieces)
        attention = AttentionMap(
            told_apart(names),
            np.array([read.weights[0, :, mask] for _, read in layers]),
            np.array([read.q[0, :, mask] for _, read in layers]),
            np.array([read.k[0] for _, read in layers]),
            mask=mask,
        )
        return Explanation(stages, attention=attention, pieces=names)

    def vectors(self) -> dict[str, Array]:
        return {"input": self.weights["vectors"]}

    def parameter_count(self) -> int:
        return int(self.weights["parameters"][0])

    def is_sound(self) -> bool:
        rows = len(self.words) - FIRST_WORD
        shapes = {"counts": (rows,), "vectors": (rows, ANY), "parameters": (1,)}
        if self.fills_blanks:
            firsts = self.weights["first_pieces"]
            if firsts.dtype.kind != "i" or (firsts < 0).any():
                return False
            shapes["first_pieces"] = (rows,)
        return bool(self.settings.pretrained) and has_shapes(self.weights, shapes)
