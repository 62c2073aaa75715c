"""A sentence as a model's window slides over it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from wvstudio.common import Array
from wvstudio.errors import StudioError
from wvstudio.i18n import tr
from wvstudio.models.predictor import Cloze, Predictor
from wvstudio.text.corpus import Corpus
from wvstudio.text.passages import Passages
from wvstudio.text.vocabulary import END_ID, START_ID
from wvstudio.text.words.tokenizer import END, START

LONGEST = 1000  # words; a longer sentence is stepped through in parts


@dataclass(frozen=True, eq=False)
class Sentence:
    """Its positions count `<s>` as 0, and `</s>` last."""

    passage: Passages  # of this sentence alone
    words: list[str]
    model: Predictor

    @classmethod
    def in_text(cls, corpus: Corpus, text: Passages, number: int, model: Predictor) -> "Sentence":
        passage = text.select(np.array([number]))
        ids = passage.tokens[passage.begins[0] : passage.ends[0]]
        return cls(passage, [START, *(corpus.vocabulary.words[each] for each in ids), END], model)

    @classmethod
    def typed(cls, corpus: Corpus, text: str, model: Predictor) -> "Sentence":
        words = corpus.words_of(text)[:LONGEST]
        if not words:
            raise StudioError(tr("Type a sentence to train on."))
        passage = Passages.of([corpus.vocabulary.encode(words)], corpus.vocabulary.size)
        return cls(passage, [START, *words, END], model)

    @cached_property
    def ids(self) -> Array:
        positions = np.arange(self.passage.begins[0], self.passage.ends[0])
        return np.r_[START_ID, self.passage.known(positions), END_ID]

    def cloze(self, position: int) -> Cloze:
        return Cloze(self.ids, position)

    def reads(self, position: int) -> list[int]:
        return self.model.reads(self.cloze(position))

    @cached_property
    def targets(self) -> list[int]:
        """The positions that make an example: the model can predict the word, and has something to read."""
        known = np.flatnonzero(self.ids >= self.model.first).tolist()
        return [
            position for position in known if self.reads(position) or not self.model.reads_context
        ]

    def example(self, position: int) -> tuple[str, str]:
        """What is given, and what is predicted from it."""
        context = ", ".join(self.words[each] for each in self.reads(position))
        word = self.words[position]
        return (word, context) if self.model.predicts_around else (context, word)
