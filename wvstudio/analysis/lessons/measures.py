"""The fixed vocabulary of what a lesson can ask of its text and its models."""

import difflib
import inspect
import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from wvstudio.analysis.asking import language, questions
from wvstudio.analysis.asking.notation import BLANKS, Conditional
from wvstudio.analysis.learning.costs import SIZES, WAYS
from wvstudio.analysis.lessons.byte_pairs import Merge, learn_merges, pieces_of
from wvstudio.analysis.lessons.experiment import Experiment
from wvstudio.analysis.lessons.expressions import Call, Value, typed_number
from wvstudio.analysis.lessons.lesson import UNTRAINED
from wvstudio.analysis.vectors.space import VectorSpace
from wvstudio.common import Array
from wvstudio.embeddings import unit
from wvstudio.errors import NoAnswerError, StudioError
from wvstudio.i18n import join_list, tr
from wvstudio.models.cooccurrences import cooccurrence_rows
from wvstudio.models.explanation import Explanation
from wvstudio.models.noise import noise_distribution
from wvstudio.models.predictor import LeftPredictor, Predictor
from wvstudio.text.corpus import Corpus
from wvstudio.text.vocabulary import END_ID, FIRST_WORD, START_ID
from wvstudio.text.words.tokenizer import END, START
from wvstudio.training.run import RunRecord

_WAYS = dict(zip(("softmax", "hierarchical", "negative", "senna"), WAYS, strict=True))


def explanation_of(corpus: Corpus, predictor: Predictor, context: str) -> Explanation:
    """Of the likeliest word."""
    cloze = questions.parse_question(corpus, context).cloze
    return predictor.explain(cloze, int(predictor.answer(cloze).argmax()) + predictor.first)


def hidden_vector(explanation: Explanation) -> Array:
    """h, which the blank is predicted from."""
    for stage in explanation.stages:
        if stage.key == "hidden":
            return stage.values[0]
    raise StudioError(tr("This needs a model with a hidden layer, such as the transformer."))


def _numbered(typed: str, count: int) -> int:
    """The index of one of `count` things, which people number from 1."""
    if (number := typed_number(typed)) not in range(1, count + 1):
        raise StudioError(tr("“{text}” must be a whole number from 1 to {n}.", text=typed, n=count))
    return int(number) - 1


@dataclass(frozen=True)
class Measures:
    """Each public method is a measure, and takes its arguments as they were typed."""

    _experiment: Experiment
    _model: str

    @property
    def _corpus(self) -> Corpus:
        return self._experiment.corpus

    @property
    def _run(self) -> RunRecord:
        if self._model not in self._experiment.runs:
            raise StudioError(
                tr("This measure needs a trained run. Name one, as in P[bigram](love | i).")
            )
        return self._experiment.runs[self._model]

    @property
    def _predictor(self) -> Predictor:
        if self._model != UNTRAINED:
            return self._run.predictor
        if not self._experiment.practice:
            raise StudioError(tr("This lesson's model has been changed. Open the lesson again."))
        return self._experiment.practice.predictor.after_step()

    def _id(self, word: str) -> int:
        markers = {START: START_ID, END: END_ID}
        return markers[word] if word in markers else questions.word_id(self._corpus, word)

    def _values(self, context: str) -> Array:
        if "," in context and not BLANKS.search(context):  # as in P(love | i, you)
            two_sided = not isinstance(self._predictor, LeftPredictor)
            context = Conditional("", context).sentence(self._corpus, two_sided=two_sided)
        question = questions.parse_question(self._corpus, context or questions.BLANK)
        return self._predictor.answer(question.cloze)

    def _pick(self, values: Array, word: str) -> float:
        if (index := self._id(word) - self._predictor.first) < 0:
            raise StudioError(tr("This model never predicts “{word}”.", word=word))
        return float(values[index])

    # The training text.

    def _starts(self, words: str) -> tuple[Array, Array]:
        """The text as one stream of ids, and where these words begin in it."""
        stream = self._corpus.training.framed()
        parts = (
            [part] if part in (START, END) else self._corpus.words_of(part) or [part]
            for part in words.split()
        )
        ids = [self._id(word) for part in parts for word in part]
        starts = np.arange(max(0, len(stream) - len(ids) + 1))
        for offset, each in enumerate(ids):
            starts = starts[stream[starts + offset] == each]
        return stream, starts

    def count(self, words: str) -> float:
        return float(len(self._starts(words)[1]))

    def continuations(self, words: str) -> float:
        stream, starts = self._starts(words)
        return float(len(np.unique(stream[starts - 1])))

    def tokens(self) -> float:
        return float(self._corpus.training.targets)

    def types(self) -> float:
        return float(self._corpus.vocabulary.size - FIRST_WORD)

    def noise(self, word: str) -> float:
        shares = noise_distribution(self._corpus.training.counts[FIRST_WORD:])
        return float(shares[questions.word_id(self._corpus, word) - FIRST_WORD])

    def _cooccurrence(self, word: str, context: str) -> tuple[float, float]:
        row, column = (questions.word_id(self._corpus, each) for each in (word, context))
        counts, ppmi = cooccurrence_rows(self._corpus.training, window_of(self._run), [row])
        return float(counts[0, column - FIRST_WORD]), float(ppmi[0, column - FIRST_WORD])

    def together(self, word: str, context: str) -> float:
        return self._cooccurrence(word, context)[0]

    def ppmi(self, word: str, context: str) -> float:
        return self._cooccurrence(word, context)[1]

    def _merge(self, number: str) -> Merge:
        merges = learn_merges(self._corpus)
        return merges[_numbered(number, len(merges))]

    def merge(self, number: str) -> str:
        return self._merge(number).left + self._merge(number).right

    def merge_count(self, number: str) -> float:
        return float(self._merge(number).count)

    def pieces(self, word: str) -> str:
        return " + ".join(pieces_of(self._corpus.spelling(word), learn_merges(self._corpus)))

    # Blanks.

    def P(self, word: str, context: str = "") -> float:
        if self._predictor.kind != "probability":
            raise StudioError(tr("This model gives scores, not probabilities. Use score(…)."))
        return self.score(word, context)

    def score(self, word: str, context: str) -> float:
        return self._pick(self._values(context), word)

    def total(self, context: str) -> float:
        try:
            return float(self._values(context).sum())
        except NoAnswerError:
            return 0.0

    def best(self, context: str) -> str:
        return self._predictor.words[int(self._values(context).argmax()) + self._predictor.first]

    def tempered(self, word: str, context: str, temperature: str) -> float:
        self.P(word, context)  # which refuses scores
        if not 0.01 <= (value := typed_number(temperature)) <= 100:
            raise StudioError(tr("The temperature must be a number from 0.01 to 100."))
        return self._pick(language.tempered(self._values(context), value), word)

    def around(self, word: str, centre: str) -> float:
        questions.check_predicts_around(self._predictor)
        return self._pick(self._predictor.around(questions.word_id(self._corpus, centre)), word)

    def _attention(self, context: str) -> dict[str, float]:
        """That of the last layer, as the mean of its heads."""
        found = explanation_of(self._corpus, self._predictor, context).attention
        if not found:
            raise StudioError(tr("Only the transformer has attention."))
        return dict(zip(found.words, found.weights[-1].mean(axis=0).tolist(), strict=True))

    def attention(self, word: str, context: str) -> float:
        weights = self._attention(context)
        if (word := self._corpus.spelling(word)) not in weights:
            raise StudioError(tr("“{word}” must stand just once before the blank.", word=word))
        return weights[word]

    def context_cosine(self, context: str, other: str) -> float:
        found = (explanation_of(self._corpus, self._predictor, each) for each in (context, other))
        first, second = unit(np.array([hidden_vector(each) for each in found]))
        return float(first @ second)

    # Sentences and losses.

    def sentence(self, words: str) -> float:
        return math.exp(language.score_sentence(self._corpus, self._run, words).log_probability)

    def perplexity(self, words: str = "") -> float:
        """Of the held-out text, unless a sentence is given."""
        if words:
            return math.exp(
                language.score_sentence(self._corpus, self._run, words).surprises.mean()
            )
        if not len(self._corpus.heldout):
            raise StudioError(tr("Nothing is held out."))
        return language.perplexity(self._run, self._corpus.heldout).value

    def loss(self, epoch: str = "") -> float:
        if not (losses := self._run.losses):
            raise StudioError(tr("This model does not learn by steps, so it has no loss."))
        return losses[_numbered(epoch, len(losses)) if epoch else -1]

    def heldout_loss(self) -> float:
        self.loss()  # which refuses a count model
        if (value := self._run.curve[-1].heldout) is None:
            raise StudioError(tr("Nothing is held out."))
        return value

    def order_perplexity(self, order: str) -> float:
        return self._experiment.orders[_numbered(order, len(self._experiment.orders))].heldout

    def best_order(self) -> float:
        return float(min(self._experiment.orders, key=lambda each: each.heldout).order)

    def slowdown(self, way: str) -> float:
        """From 1,000 words to 100,000."""
        if way not in _WAYS:
            raise StudioError(tr("Choose one of: {choices}.", choices=join_list(_WAYS)))
        seconds = {c.size: c.seconds for c in self._experiment.costs if c.way == _WAYS[way]}
        return seconds[SIZES[-1]] / seconds[SIZES[1]]

    # Vectors.

    @property
    def _space(self) -> VectorSpace:
        return VectorSpace.of(self._run, self._corpus)

    def cosine(self, word: str, other: str) -> float:
        return float(self._space.similarities(list(map(self._space.word, (word, other))))[0, 1])

    def length(self, word: str) -> float:
        return float(np.linalg.norm(self._space.embeddings[self._space.word(word)]))

    def dot(self, word: str, other: str) -> float:
        return self.cosine(word, other) * self.length(word) * self.length(other)

    def nearest(self, words: str) -> str:
        if not (best := self._space.calculate(words).best):
            raise StudioError(tr("No other word is left to be the nearest."))
        return best[0][0]


MEASURES: dict[str, Callable[..., Value]] = {
    name: method for name, method in vars(Measures).items() if not name.startswith("_")
}


def window_of(run: RunRecord) -> int:
    if not run.settings.window:
        raise StudioError(tr("This needs a run that has a window, such as SVD."))
    return run.settings.window


def check_call(call: Call) -> None:
    """Its name, and the number of its arguments."""
    if call.name not in MEASURES:
        near = difflib.get_close_matches(call.name, MEASURES) or MEASURES
        raise StudioError(
            tr("There is no measure “{name}”. Try: {near}.", name=call.name, near=join_list(near))
        )
    signature = inspect.signature(MEASURES[call.name])
    try:
        signature.bind(None, *call.arguments)
        is_whole = all(call.arguments)
    except TypeError:
        is_whole = False
    if not is_whole:
        names = list(signature.parameters)[1:]
        usage = f"{call.name}({', '.join(names)})".replace("word, context", "word | context")
        raise StudioError(tr("Write “{text}” as {usage}.", text=call.text, usage=usage))


def measure(experiment: Experiment, focus: str, call: Call) -> Value:
    return MEASURES[call.name](Measures(experiment, call.model or focus), *call.arguments)
