"""What left-context models can do: score sentences and texts, generate, and be mixed."""

import random
from dataclasses import dataclass
from decimal import Decimal

import numpy as np

from wvstudio.common import Array
from wvstudio.errors import StudioError
from wvstudio.i18n import tr
from wvstudio.models.mixture import fit_weight
from wvstudio.models.predictor import Cloze
from wvstudio.models.weights import mean_loss, perplexity_of
from wvstudio.text.corpus import Corpus
from wvstudio.text.passages import Passages
from wvstudio.text.vocabulary import END_ID, START_ID, UNKNOWN_ID
from wvstudio.text.words.tokenizer import END, START, join_words
from wvstudio.training.run import RunRecord, mixture_of

LONGEST_SENTENCE = 60


@dataclass(frozen=True)
class Scored:
    words: list[str]  # with `</s>`
    probabilities: Array
    unknown: list[str]
    reach: int  # how many words before each one the model read

    @property
    def surprises(self) -> Array:
        with np.errstate(divide="ignore"):
            return -np.log(self.probabilities)

    @property
    def log_probability(self) -> float:
        return -float(self.surprises.sum())

    @property
    def probability_text(self) -> str:
        """A long sentence's probability is too small for a float."""
        return f"{Decimal(self.log_probability).exp():.3g}" if self.probabilities.all() else "0"

    @property
    def factors(self) -> list[str]:
        """The name of each probability, such as P(love | i)."""
        before = [START, *self.words]
        histories = (
            before[max(0, index + 1 - self.reach) : index + 1] for index in range(len(self.words))
        )
        return [
            f"P({word} | {' '.join(history)})" if history else f"P({word})"
            for word, history in zip(self.words, histories, strict=True)
        ]

    @property
    def why_zero(self) -> str:
        """Empty unless the probability is 0."""
        zeros = [word for word, p in zip(self.words, self.probabilities, strict=True) if not p]
        if not zeros:
            return ""
        if zeros[0] in self.unknown:
            return tr("“{word}” is not in the vocabulary.", word=zeros[0])
        return (
            tr("never seen in this order")
            if self.reach
            else tr("“{word}” is never seen in the text.", word=zeros[0])
        )


def score_sentence(corpus: Corpus, run: RunRecord, sentence: str) -> Scored:
    words = corpus.words_of(sentence)
    if not words:
        raise StudioError(tr("Type a sentence to score."))
    text = Passages.of([corpus.vocabulary.encode(words)], corpus.vocabulary.size)
    unknown = [word for word in words if word not in corpus.vocabulary.ids]
    return Scored(
        [*words, END], run.left_predictor().probabilities(text), unknown, run.left_predictor().reach
    )


def shuffled(corpus: Corpus, sentence: str, draw: random.Random) -> str:
    words = corpus.words_of(sentence)
    mixed = list(words)
    while mixed == words and len(set(words)) > 1:
        draw.shuffle(mixed)
    return " ".join(mixed)


@dataclass(frozen=True)
class Perplexity:
    value: float
    tokens: int
    unknown: int
    zeros: int

    @property
    def remark(self) -> str:
        if not self.zeros:
            return ""
        return tr(
            "The perplexity is infinite: {zeros:,} of {tokens:,} words have probability 0, because "
            "the training text never has them there. Kneser-Ney smoothing avoids this.",
            zeros=self.zeros,
            tokens=self.tokens,
        )


def perplexity(run: RunRecord, text: Passages) -> Perplexity:
    probabilities = run.left_predictor().probabilities(text)
    zeros = len(probabilities) - int(np.count_nonzero(probabilities))
    return Perplexity(
        perplexity_of(mean_loss(probabilities)), text.targets, int(text.counts[UNKNOWN_ID]), zeros
    )


def tempered(probabilities: Array, temperature: float) -> Array:
    weights = (probabilities.astype(float) / probabilities.max()) ** (1 / max(temperature, 1e-6))
    return weights / weights.sum()


def generate(
    corpus: Corpus,
    run: RunRecord,
    opening: str = "",
    *,
    count: int = 5,
    temperature: float = 1.0,
    seed: int = 1,
) -> list[str]:
    """Sentences drawn word by word. `<unk>` is never drawn; temperature 0 takes the likeliest."""
    if not 0 <= temperature <= 100:
        raise StudioError(tr("The temperature must be a number from 0 to 100."))
    predictor = run.left_predictor()
    draw = np.random.default_rng(seed)
    sentences = []
    for _ in range(count):
        words = corpus.words_of(opening)
        ids = [START_ID, *corpus.vocabulary.encode(words)]
        for _ in range(LONGEST_SENTENCE):
            weights = np.array(predictor.answer(Cloze(np.array([*ids, UNKNOWN_ID]), len(ids))))
            if weights[UNKNOWN_ID - predictor.first] < 1:  # unless nothing else can follow
                weights[UNKNOWN_ID - predictor.first] = 0
            if not words:
                weights[END_ID - predictor.first] = 0
            drawn = draw.choice(len(weights), p=tempered(weights, temperature))
            ids.append(int(drawn) + predictor.first)
            if ids[-1] == END_ID:
                break
            words.append(predictor.words[ids[-1]])
        sentences.append(join_words(words))
    return sentences


def mix(
    corpus: Corpus, first: RunRecord, second: RunRecord, name: str, weight: float | None = None
) -> RunRecord:
    """`weight` is λ, the share of `first`; without it, λ is fitted on the held-out text."""
    predictors = first.left_predictor(), second.left_predictor()
    if weight is None:
        if not len(corpus.heldout):
            raise StudioError(
                tr("No text is held out, so the mixture's weight cannot be fitted. Give one."),
                flag="--weight",
            )
        weight = fit_weight(*(each.probabilities(corpus.heldout) for each in predictors))
    elif not 0 <= weight <= 1:
        raise StudioError(tr("The weight must be a number from 0 to 1."))
    return mixture_of(first, second, weight, name)
