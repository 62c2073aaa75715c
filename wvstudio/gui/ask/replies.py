"""The inspector's answers as bars. They are worked out off the main thread, a group of runs at a time."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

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
    bars: list[Bar]  # a probability's share is that probability, until it is `merged`
    is_outdated: bool = False  # it answers an earlier question, and the next answer is under way


@dataclass(frozen=True)
class Replies:
    replies: Sequence[Reply] = ()
    pins: Sequence[str] = ()  # as the vocabulary spells them
    remarks: Sequence[str] = ()  # on unknown words
    words_follow: bool = False
    both_sides: bool = False

    def outdated(self) -> "Replies":
        replies = [replace(reply, is_outdated=True) for reply in self.replies]
        return replace(self, replies=replies, remarks=())


def merged(groups: Sequence[Replies], runs: Sequence[RunRecord]) -> Replies:
    """In the order of `runs`. The last group is the newest, and gives what all have in common.

    All probabilities share one scale, on which the largest of them fills the room.
    """
    by_name = {reply.answer.run.name: reply for group in groups for reply in group.replies}
    replies = [by_name[run.name] for run in runs if run.name in by_name]
    sharing = [reply for reply in replies if reply.answer.kind == "probability"]
    largest = max((bar.share for reply in sharing for bar in reply.bars), default=0) or 1

    def scaled(reply: Reply) -> Reply:
        if reply.answer.kind != "probability":
            return reply
        return replace(reply, bars=[replace(bar, share=bar.share / largest) for bar in reply.bars])

    remarks = list(dict.fromkeys(remark for group in groups for remark in group.remarks))
    return replace(groups[-1], replies=list(map(scaled, replies)), remarks=remarks[:_MOST_REMARKS])


def reply_to(
    corpus: Corpus,
    runs: Sequence[RunRecord],
    text: str,
    typed_pins: Sequence[str],
    ranking: str,
    both_sides: Callable[[Question], bool],
    cards: int,
) -> Replies:
    """`cards` is how many runs are shown in all. The more there are, the fewer words each gets."""
    found = asking.predict(corpus, runs, text, both_sides=both_sides, wait=False, threads=_THREADS)
    question = found.question
    pins = [corpus.spelling(word) for word in typed_pins]
    if question.asked:
        pins.insert(0, question.asked)
    unknown = [
        *found.unknown(corpus),
        *(word for word in pins if word not in corpus.vocabulary.ids),
    ]
    remarks = [
        questions.why_missing(corpus, word, suggest=False)
        for word in list(dict.fromkeys(unknown))[:_MOST_REMARKS]
    ]
    count = 10 if cards == 1 else 5 if cards <= 3 else 3
    replies = [
        Reply(answer, _bars(answer, _shown_words(answer, count, pins, ranking), ranking))
        for answer in found.answers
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


def _bars(answer: Answer, words: dict[str, tuple[float, int]], ranking: str) -> list[Bar]:
    low = 0.0
    high = 1.0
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
