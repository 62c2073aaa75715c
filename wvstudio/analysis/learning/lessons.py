"""A guided path from the bag of words to word vectors.

Each lesson sets a scene, asks for a guess or a change, and checks the result on the live model.
A word in braces is filled in from the text, which is in the student's language.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from wvstudio.analysis.learning import lesson_checks as checks
from wvstudio.analysis.learning.lesson_checks import Facts, Verdict
from wvstudio.i18n import tr_noop
from wvstudio.settings import Training

_CHINESE = {
    "i": "我", "love": "爱", "like": "喜欢", "you": "你", "school": "学校", "chases": "追",
    "king": "国王", "queen": "王后", "man": "男人", "woman": "女人", "girl": "女孩", "crown": "王冠",
}  # fmt: skip
WORDS: dict[str, Mapping[str, str]] = {  # by the ending of the samples' names
    "": {word: word for word in _CHINESE}
    | {
        "hunting": "now the cat ___ the mouse near the river",
        "fleeing": "now the mouse ___ the cat near the river",
    },
    "-zh": _CHINESE
    | {"hunting": "现在 在 河边 猫 ___ 老鼠", "fleeing": "现在 在 河边 老鼠 ___ 猫"},
}


@dataclass(frozen=True)
class Lesson:
    title: str
    scene: str
    task: str
    options: tuple[str, ...]  # to guess among; none if the task is to change something
    check: Callable[[Facts], Verdict | None]
    pane: str  # that shows the result
    runs: dict[str, Training] = field(default_factory=dict)  # the last is the one in focus
    untrained: Training | None = None  # for the student to train, step by step
    sample: str = "lesson"
    question: str = "{i} ___"
    word: str = "{love}"  # for Why?, and for the window to stand on in `example`
    example: str = ""  # a sentence for the diagram
    sentences: tuple[str, str] = ("{i} {love} {you}", "{you} {i} {love}")
    arithmetic: str = ""


_UNIGRAM = {"unigram": Training(model="unigram")}
_BIGRAM = {"bigram": Training(model="ngram", order=2, smoothing="none")}
_TRIGRAM = {"trigram": Training(model="ngram", order=3, smoothing="none")}
_NARROW = Training(model="nplm", order=4, hidden=5, epochs=10)
_ROOMY = Training(model="nplm", order=6, dim=30, hidden=100, epochs=40, batch=64)
_VILLAGE: dict[str, Any] = {"sample": "village", "question": "{hunting}", "word": "{chases}"}

LESSONS = (
    Lesson(
        tr_noop("A bag of words"),
        tr_noop("The unigram model only counts words. A sentence's probability is the product of its words' shares of the text."),
        tr_noop("Which is likelier to it: “{i} {love} {you}”, or the shuffle “{you} {i} {love}”?"),
        (tr_noop("The sentence"), tr_noop("The shuffle"), tr_noop("They are equal")),
        checks.bag_of_words, "products", _UNIGRAM,
    ),
    Lesson(
        tr_noop("One word of memory"),
        tr_noop("The bigram model makes the Markov assumption: only the word before matters. It counts what follows each word."),
        tr_noop("Count in the text. What is P({love} | {i})?"),
        ("1/7", "1/4", "1/2"),
        checks.one_word_of_memory, "network", _BIGRAM, example="{i} {love} {you}",
    ),
    Lesson(
        tr_noop("A sentence is a product"),
        tr_noop("Each model multiplies one factor for each word, and one for the sentence's end. They differ in how many words a factor looks back."),
        tr_noop("Which gives “{i} {love} {you}” the highest probability?"),
        (tr_noop("Unigram"), tr_noop("Bigram"), tr_noop("Trigram")),
        checks.products, "products", _UNIGRAM | _BIGRAM | _TRIGRAM,
    ),
    Lesson(
        tr_noop("Counts run out"),
        tr_noop("Two words of memory say more, but most pairs never occur. This text has no “{you} {love}”."),
        tr_noop("Can the plain trigram model say what follows “{you} {love}”?"),
        (tr_noop("Yes"), tr_noop("No")),
        checks.counts_run_out, "network", _TRIGRAM | {"kneser-ney": Training(model="ngram", order=3)},
        question="{you} {love} ___", word="{you}", example="{you} {love} {you}",
    ),
    Lesson(
        tr_noop("Bias and variance"),
        tr_noop("Here is a larger text, with a fifth held out. We count n-grams for n from 1 to 6, with very little smoothing. Lower perplexity is better."),
        tr_noop("Which n does best on the held-out text?"),
        (tr_noop("The smallest"), tr_noop("One in between"), tr_noop("The largest")),
        checks.bias_and_variance, "orders", **_VILLAGE,
    ),
    Lesson(
        tr_noop("A network in place of counts"),
        tr_noop("Bengio's model slides a window over the text. It looks up the words' vectors in C, and predicts the next word through a tanh layer."),
        tr_noop("This one is untrained. Click Step or Play, until P({love} | {i}) is above 0.4."),
        (),
        checks.network, "network", untrained=Training(model="nplm", dim=4, hidden=8, optimizer="sgd", learning_rate=0.2, l2=1e-4),
    ),
    Lesson(
        tr_noop("The direct connections"),
        tr_noop("In y = b + W x + U tanh(d + H x), the term W x is optional. Two networks with a small hidden layer train on this text, one with W and one without."),
        tr_noop("Whose loss falls faster?"),
        (tr_noop("Without W"), tr_noop("With W")),
        checks.direct_connections, "loss", {"W = 0": _NARROW, "W ≠ 0": _NARROW.but(direct=True)}, **_VILLAGE,
    ),
    Lesson(
        tr_noop("Overfitting and R(θ)"),
        tr_noop("Training raises J(θ), the mean log P of all windows plus R(θ) = −λ‖θ‖². Two large networks train on this small text, one with λ = 0."),
        tr_noop("What does R(θ) do to the gap between the training loss and the held-out loss?"),
        (tr_noop("It widens it"), tr_noop("It narrows it"), tr_noop("Nothing")),
        checks.penalty, "loss", {"λ = 0": _ROOMY.but(l2=0.0), "λ = 0.001": _ROOMY.but(l2=1e-3)}, **_VILLAGE,
    ),
    Lesson(
        tr_noop("Looking both ways"),
        tr_noop("CBOW drops tanh, and reads both sides. It picks each word's row u of W, takes their mean h, and scores every word with W′."),
        tr_noop("Train it until P({love} | {i}, {you}) is above 0.4, and above P({school} | {i}, {you})."),
        (),
        checks.both_ways, "network", untrained=Training(model="cbow", window=1, dim=5), question="{i} ___ {you}",
    ),
    Lesson(
        tr_noop("Turning the question round"),
        tr_noop("Skip-gram predicts the context from the centre, one word at a time. In this text, “{love}” always stands between “{i}” and “{you}”."),
        tr_noop("By the naive Bayes assumption, what does it give P({i}, {you} | {love})?"),
        ("1", "1/2", "1/4"),
        checks.naive_bayes, "network", {"skipgram": Training(model="skipgram", window=1, dim=5)},
        question="{i} ___ {you}", example="{i} {love} {you}",
    ),
    Lesson(
        tr_noop("The price of the softmax"),
        tr_noop("The softmax needs a score for every word of the vocabulary V, at every step. We time one step as V grows."),
        tr_noop("From 1,000 words to 100,000, how much slower does a step get?"),
        (tr_noop("Hardly at all"), tr_noop("Many times")),
        checks.cost, "cost",
    ),
    Lesson(
        tr_noop("Scores without probabilities"),
        tr_noop("SENNA avoids the sum over V. It only learns to score a true window above one whose centre is a random word."),
        tr_noop("Do its scores for “{i} ___ {you}” add up to 1?"),
        (tr_noop("Yes"), tr_noop("No")),
        checks.scores, "network", {"senna": Training(model="senna", window=1, dim=5, hidden=10)},
        question="{i} ___ {you}", example="{i} {love} {you}",
    ),
    Lesson(
        tr_noop("What word order adds"),
        tr_noop("Take “{hunting}” and “{fleeing}”. They have the same words, and need different verbs."),
        tr_noop("Can plain CBOW tell them apart?"),
        (tr_noop("Yes"), tr_noop("No")),
        checks.word_order, "why",
        {"cbow": Training(model="cbow", window=2, epochs=40), "ordered": Training(model="ordered", window=2, epochs=40)}, **_VILLAGE,
    ),
    Lesson(
        tr_noop("Meaning as direction"),
        tr_noop("Words that keep the same company get similar vectors, and a shared trait becomes a direction."),
        tr_noop("Take the step from “{man}” to “{king}”, but start at “{woman}”. Where do you land?"),
        ("{girl}", "{queen}", "{crown}"),
        checks.direction, "map", {"skipgram": Training(model="skipgram", window=4, dim=20, epochs=60)},
        arithmetic="{king} - {man} + {woman}", **_VILLAGE,
    ),
)  # fmt: skip
