"""Each lesson's result, read from the live models. A check gives None while it has nothing to read."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from wvstudio.analysis.asking import language, questions
from wvstudio.analysis.learning.costs import SIZES, Cost
from wvstudio.analysis.learning.practice import Practice
from wvstudio.analysis.research.choosing_n import OrderResult
from wvstudio.analysis.vectors.space import VectorSpace
from wvstudio.i18n import tr
from wvstudio.models.diagram import number
from wvstudio.text.corpus import Corpus
from wvstudio.training.run import RunRecord

GOAL = 0.4  # for the probabilities that a student trains up


@dataclass(frozen=True)
class Facts:
    corpus: Corpus
    words: Mapping[str, str]  # the lessons' words in the text's language
    runs: Mapping[str, RunRecord]  # all of the lesson's, finished
    practice: Practice | None = None
    orders: Sequence[OrderResult] = ()
    costs: Sequence[Cost] = ()

    def fill_in(self, template: str, **values: object) -> str:
        shown = {name: number(v) if isinstance(v, float) else v for name, v in values.items()}
        return template.format(**self.words, **shown)

    def probability(self, run: str, sentence: str) -> float:
        scored = language.score_sentence(self.corpus, self.runs[run], self.fill_in(sentence))
        return math.exp(scored.log_probability)

    def answer(self, run: str, question: str) -> questions.Answer:
        return questions.ask(
            self.runs[run], questions.parse_question(self.corpus, self.fill_in(question))
        )

    def value(self, run: str, question: str, word: str) -> float:
        found = self.answer(run, question).look_up(self.words[word])
        return found[0] if found else 0.0

    def practised(self, question: str, word: str) -> float:
        assert self.practice
        model = self.practice.predictor.after_step()
        values = model.answer(questions.parse_question(self.corpus, self.fill_in(question)).cloze)
        return float(values[self.corpus.vocabulary.ids[self.words[word]] - model.first])


@dataclass(frozen=True)
class Verdict:
    text: str
    right_option: int | None = None  # of a lesson that asks for a guess
    is_done: bool = False  # of one that asks for a change


def _nearest(value: float, options: Sequence[float]) -> int:
    return int(np.argmin([abs(value - each) for each in options]))


def _ranked(first: float, second: float) -> int:
    """0 if the first is larger, 1 if the second is, and 2 if they are equal."""
    return 2 if math.isclose(first, second, rel_tol=1e-5) else int(second > first)


def bag_of_words(facts: Facts) -> Verdict:
    real = facts.probability("unigram", "{i} {love} {you}")
    shuffled = facts.probability("unigram", "{you} {i} {love}")
    template = tr("They get {real} and {shuffled}: the same factors, in another order.")
    return Verdict(facts.fill_in(template, real=real, shuffled=shuffled), _ranked(real, shuffled))


def one_word_of_memory(facts: Facts) -> Verdict:
    value = facts.value("bigram", "{i} ___", "love")
    template = tr(
        "P({love} | {i}) = {value}: the count of the pair, over the count of all that follows “{i}”."
    )
    return Verdict(facts.fill_in(template, value=value), _nearest(value, (1 / 7, 1 / 4, 1 / 2)))


def products(facts: Facts) -> Verdict:
    values = {run: facts.probability(run, "{i} {love} {you}") for run in facts.runs}
    template = tr(
        "The unigram gives {unigram}, the bigram {bigram} and the trigram {trigram}. More memory makes each factor surer."
    )
    text = facts.fill_in(template, **values)
    return Verdict(text, int(np.argmax(list(values.values()))))


def counts_run_out(facts: Facts) -> Verdict:
    has_answer = bool(len(facts.answer("trigram", "{you} {love} ___").values))
    word, value = facts.answer("kneser-ney", "{you} {love} ___").best(1)[0]
    template = tr(
        "Its counts are all 0. Kneser-Ney backs off to what follows “{love}” alone, and gives “{word}” {value}."
    )
    return Verdict(facts.fill_in(template, word=word, value=value), 0 if has_answer else 1)


def bias_and_variance(facts: Facts) -> Verdict | None:
    curve = [each for each in facts.orders if each.smoothing == "add-k"]
    if not curve:
        return None
    best = min(curve, key=lambda each: each.heldout)
    text = tr(
        "With add k, held-out perplexity is {first:.1f} at n = 1, {best:.1f} at n = {order} and {last:.1f} at n = 6.",
        first=curve[0].heldout,
        best=best.heldout,
        order=best.order,
        last=curve[-1].heldout,
    )
    return Verdict(text, 0 if best is curve[0] else 2 if best is curve[-1] else 1)


def network(facts: Facts) -> Verdict | None:
    if not facts.practice:
        return None
    value = facts.practised("{i} ___", "love")
    template = tr("P({love} | {i}) is now {value}. Counting gives 0.5.")
    return Verdict(facts.fill_in(template, value=value), is_done=value > GOAL)


def direct_connections(facts: Facts) -> Verdict:
    without, with_w = (run.losses[2] for run in facts.runs.values())
    text = tr(
        "In the third epoch, the loss is {without:.2f} without W and {with_w:.2f} with it. W lets x reach the scores without waiting for the hidden layer.",
        without=without,
        with_w=with_w,
    )
    return Verdict(text, int(with_w < without))


def penalty(facts: Facts) -> Verdict:
    plain, penalised = (
        (run.curve[-1].heldout or 0) - run.losses[-1] for run in facts.runs.values()
    )
    text = tr(
        "The gap ends at {plain:.2f} without R(θ), and at {penalised:.2f} with it. Small weights cannot learn a text by heart.",
        plain=plain,
        penalised=penalised,
    )
    return Verdict(text, _ranked(penalised, plain))


def both_ways(facts: Facts) -> Verdict | None:
    if not facts.practice:
        return None
    love, school = (facts.practised("{i} ___ {you}", word) for word in ("love", "school"))
    template = tr("P({love} | {i}, {you}) = {first}, and P({school} | {i}, {you}) = {second}.")
    text = facts.fill_in(template, first=love, second=school)
    return Verdict(text, is_done=love > max(school, GOAL))


def naive_bayes(facts: Facts) -> Verdict:
    around = dict(
        questions.words_around(facts.corpus, facts.runs["skipgram"], facts.words["love"], 0)
    )
    first, second = (around[facts.words[word]] for word in ("i", "you"))
    template = tr(
        "It gives {first} × {second} = {product}, since it takes the two words as independent."
    )
    text = facts.fill_in(template, first=first, second=second, product=first * second)
    return Verdict(text, _nearest(first * second, (1, 1 / 2, 1 / 4)))


def cost(facts: Facts) -> Verdict | None:
    if not facts.costs:
        return None
    seconds = np.array([each.seconds for each in facts.costs]).reshape(-1, len(SIZES))
    softmax, tree, sampling, senna = seconds[:, -1] / seconds[:, 1]
    text = tr(
        "Timed just now, the full softmax slows {softmax:.0f} times. The tree slows {tree:.1f} times, sampling {sampling:.1f} and SENNA {senna:.1f}: they score only a few rows.",
        softmax=softmax,
        tree=tree,
        sampling=sampling,
        senna=senna,
    )
    return Verdict(text, int(softmax > 5))


def scores(facts: Facts) -> Verdict:
    love, school = (facts.value("senna", "{i} ___ {you}", word) for word in ("love", "school"))
    total = float(facts.answer("senna", "{i} ___ {you}").values.sum())
    template = tr(
        "They add up to {total}. Only the order counts: “{love}” has {first}, and “{school}” {second}."
    )
    text = facts.fill_in(template, total=total, first=love, second=school)
    return Verdict(text, int(abs(total - 1) > 0.01))


def word_order(facts: Facts) -> Verdict:
    values = {
        run: [facts.value(run, question, "chases") for question in ("{hunting}", "{fleeing}")]
        for run in facts.runs
    }
    template = tr(
        "CBOW gives “{chases}” {bag[0]:.2f} in the first and {bag[1]:.2f} in the second. Ordered CBOW gives it {ordered[0]:.2f} and {ordered[1]:.2f}."
    )
    first, second = values["cbow"]
    return Verdict(
        facts.fill_in(template, bag=values["cbow"], ordered=values["ordered"]),
        int(abs(first - second) < 0.01),
    )


def direction(facts: Facts) -> Verdict:
    space = VectorSpace("", facts.runs["skipgram"].embeddings, facts.corpus)
    word, cosine = space.calculate(facts.fill_in("{king} - {man} + {woman}")).best[0]
    options = [facts.words[each] for each in ("girl", "queen", "crown")]
    text = tr(
        "The nearest word is “{word}”, with a cosine of {cosine:.2f}.", word=word, cosine=cosine
    )
    return Verdict(text, options.index(word) if word in options else None)
