"""The inspector's answers as bars. This is worked out off the main thread."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from wvstudio.actions import asking
from wvstudio.analysis.asking import questions
from wvstudio.analysis.asking.questions import Answer, Question
from wvstudio.gui.widgets.bars import Bar
from wvstudio.text.corpus import Corpus
from wvstudio.training.run import RunRecord

_MOST_REMARKS = 3
_THREADS = 2  # most of an answer's time is spent in NumPy, so runs can answer side by side


@dataclass(frozen=True)
class Reply:
    answer: Answer
    bars: list[Bar]


@dataclass(frozen=True)
class Replies:
    replies: Sequence[Reply] = ()
    pins: Sequence[str] = ()  # as the vocabulary spells them
    remarks: Sequence[str] = ()  # on unknown words
    words_follow: bool = False
    both_sides: bool = False


def reply_to(
    corpus: Corpus,
    runs: Sequence[RunRecord],
    text: str,
    typed_pins: Sequence[str],
    ranking: str,
    both_sides: Callable[[Question], bool],
) -> Replies:
    found = asking.predict(corpus, runs, text, both_sides=both_sides, wait=False, threads=_THREADS)
    question = found.question
    pins = [corpus.spelling(word) for word in typed_pins]
    if question.asked:
        pins.insert(0, question.asked)
    unknown = [*question.unknown, *(word for word in pins if word not in corpus.vocabulary.ids)]
    remarks = [
        questions.why_missing(corpus, word, suggest=False)
        for word in list(dict.fromkeys(unknown))[:_MOST_REMARKS]
    ]
    count = 10 if len(runs) == 1 else 5 if len(runs) <= 3 else 3
    shown = [_shown_words(answer, count, pins, ranking) for answer in found.answers]
    # All probabilities share one scale, on which the largest of them fills the room.
    probabilities = [
        value
        for answer, words in zip(found.answers, shown, strict=True)
        if answer.kind == "probability"
        for value, _ in words.values()
    ]
    largest = max(probabilities, default=1.0)
    replies = [
        Reply(answer, _bars(answer, words, largest, ranking))
        for answer, words in zip(found.answers, shown, strict=True)
    ]
    return Replies(replies, pins, remarks, question.words_follow, found.both_sides)


def _shown_words(
    answer: Answer, count: int, pins: Sequence[str], ranking: str
) -> dict[str, tuple[float, int]]:
    """Each word's value, and its rank if it is pinned, or else 0."""
    if not len(answer.values):
        return {}
    is_score = answer.kind == "score"
    words = {word: (value, 0) for word, value in answer.best(count, ranking) if value or is_score}
    return words | {word: found for word in pins if (found := answer.look_up(word))}


def _bars(
    answer: Answer, words: dict[str, tuple[float, int]], largest: float, ranking: str
) -> list[Bar]:
    low = 0.0
    high = largest
    if answer.kind == "score" and words:  # scores have no unit, so each run's fill their own range
        low = float(answer.values.min())
        high = float(answer.values.max())
    bars = []
    for word, (value, rank) in words.items():
        text = f"{value:.3g}"
        if ranking == "lift" and answer.kind == "probability":
            lift = answer.lift_of(word)
            text += f"  ×{lift:,.0f}" if lift >= 10 else f"  ×{lift:.2g}"
        if rank:
            text += f"  #{rank:,}"
        bars.append(Bar(word, (value - low) / ((high - low) or 1), text, pinned=bool(rank)))
    return bars
