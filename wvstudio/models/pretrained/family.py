"""A pretrained model as a run. It learns nothing from the text, and only takes its vocabulary."""

from collections.abc import Iterator, Sequence

import numpy as np

from wvstudio.i18n import tr_noop
from wvstudio.models.family import Family, Notation
from wvstudio.models.model import CountModel
from wvstudio.models.pretrained import hub
from wvstudio.models.pretrained.predictor import PretrainedPredictor
from wvstudio.models.pretrained.reference import AUTO, MODEL_SETTINGS, context_model, vector_model
from wvstudio.settings import Training
from wvstudio.text.passages import Passages
from wvstudio.text.vocabulary import FIRST_WORD
from wvstudio.text.written import as_text

_WORDS_AT_ONCE = 256


class Pretrained(CountModel):
    def __init__(self, settings: Training, text: Passages, words: Sequence[str]) -> None:
        super().__init__(settings, text)
        self._words = words[FIRST_WORD:]

    def count(self) -> Iterator[float]:
        for_contexts, for_vectors = context_model(self.settings), vector_model(self.settings)
        assert for_contexts and for_vectors
        words = [as_text([word]) for word in self._words]
        encoder = hub.load(for_vectors)
        vectors = np.empty((len(words), encoder.dim), np.float32)
        for start in range(0, len(words), _WORDS_AT_ONCE):
            some = slice(start, start + _WORDS_AT_ONCE)
            vectors[some] = encoder.encode(words[some])
            yield min(1, some.stop / len(words))
        self.weights = {"counts": self.text.counts[FIRST_WORD:], "vectors": vectors}
        sizes = [hub.load(model).parameter_count for model in {for_contexts, for_vectors}]
        self.weights["parameters"] = np.array([sum(sizes)])
        encoder = hub.load(for_contexts)
        if encoder.fills_blanks:
            firsts = [each[0] if each else encoder.unknown_id for each in encoder.pieces(words)]
            self.weights["first_pieces"] = np.array(firsts, np.int32)


FAMILY = Family(
    name="pretrained",
    title=tr_noop("Pretrained"),
    formula=Notation(
        (r"P(w \mid \text{context}) \propto \exp(h_{\text{mask}} \cdot v_w + b_w)",),
        tr_noop("h is the model's vector for the blank, v a word's vector and b its bias."),
    ),
    about=tr_noop(
        "A model that has read a great deal of other text. It learns nothing from this one."
    ),
    model=Pretrained,
    subword_model=Pretrained,
    predictor=PretrainedPredictor,
    defaults=lambda given, words, size: dict.fromkeys(MODEL_SETTINGS, AUTO),
)
