"""The inspector's answers as bars. Each run answers off the main thread, in its own time."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from psygnal import Signal

from wvstudio.actions import asking
from wvstudio.analysis.asking import questions
from wvstudio.analysis.asking.questions import Answer
from wvstudio.errors import StudioError
from wvstudio.gui.state.question import BothSidesRule
from wvstudio.gui.state.tasks import Task, Tasks
from wvstudio.gui.widgets.bars import Bar
from wvstudio.text.corpus import Corpus
from wvstudio.training.run import RunRecord

_MOST_REMARKS = 3
# How many runs answer side by side, by whether they ask a pretrained model. Most of an answer's
# time is spent in NumPy. A pretrained model is slow, so it never takes another run's turn.
_AT_ONCE = {False: 2, True: 1}


@dataclass(frozen=True)
class Query:
    """All that a reply depends on, but for its run."""

    text: str
    pins: tuple[str, ...]  # as they were typed
    ranking: str
    both_sides: BothSidesRule
    count: int  # of the likeliest words to show
    reads_any_word: bool  # every run that is shown asks a pretrained model


@dataclass(frozen=True)
class Reply:
    query: Query
    answer: Answer
    bars: list[Bar]  # a probability's share is that probability, until it is put `on_one_scale`
    # These are the same for every run.
    pins: Sequence[str]  # as the vocabulary spells them
    remarks: Sequence[str]  # on unknown words
    words_follow: bool
    both_sides: bool


class Replies:
    """Each run's latest reply. A newer query cancels what is left of the one before."""

    arrived = Signal(Reply)
    failed = Signal(StudioError)

    def __init__(self, tasks: Tasks) -> None:
        self._tasks = tasks
        self.query: Query | None = None
        self._latest: dict[str, Reply] = {}  # by the run's identity
        self._waiting: list[tuple[Corpus, RunRecord, Query]] = []
        self._running: dict[RunRecord, Task] = {}

    def of(self, run: RunRecord) -> Reply | None:
        """It may answer an earlier query, while the next reply is under way."""
        return self._latest.get(run.identity)

    @property
    def outstanding(self) -> int:
        """How many runs have yet to end, with one whose reply is just arriving."""
        return len(self._waiting) + len(self._running)

    def ask(self, corpus: Corpus, runs: Sequence[RunRecord], query: Query) -> None:
        """The runs begin in this order. A reply under way to the same query still counts."""
        if query != self.query:
            self._cancel()
        self.query = query
        self._latest = {run.identity: reply for run in runs if (reply := self.of(run))}
        self._waiting = [(corpus, run, query) for run in runs]
        self._start_more()

    def clear(self) -> None:
        self._cancel()
        self.query = None
        self._latest = {}

    def _cancel(self) -> None:
        self._waiting = []
        for task in self._running.values():
            task.cancel()

    def _has_answered(self, run: RunRecord) -> bool:
        """A run that gave no words is asked again, since it may have got ready meanwhile."""
        reply = self.of(run)
        return bool(reply and reply.bars and (reply.query, reply.answer.run) == (self.query, run))

    def _can_start(self, run: RunRecord) -> bool:
        is_slow = run.predictor.asks_pretrained
        alike = [each for each in self._running if each.predictor.asks_pretrained == is_slow]
        is_busy = any(each.identity == run.identity for each in alike)
        return not is_busy and len(alike) < _AT_ONCE[is_slow]

    def _start_more(self) -> None:
        waiting, self._waiting = self._waiting, []
        for corpus, run, query in waiting:
            if self._has_answered(run):
                continue
            if self._can_start(run):
                self._start(corpus, run, query)
            else:
                self._waiting.append((corpus, run, query))

    def _start(self, corpus: Corpus, run: RunRecord, query: Query) -> None:
        self._running[run] = self._tasks.start(
            "",
            lambda _: _reply(corpus, run, query),
            self._take,
            failed=self.failed.emit,
            after=partial(self._end, run),
        )

    def _take(self, reply: Reply) -> None:
        self._latest[reply.answer.run.identity] = reply
        self.arrived.emit(reply)

    def _end(self, run: RunRecord) -> None:
        del self._running[run]
        self._start_more()


def on_one_scale(replies: Sequence[Reply]) -> list[Reply]:
    """The largest of all their probabilities fills the room."""
    sharing = [reply for reply in replies if reply.answer.kind == "probability"]
    largest = max((bar.share for reply in sharing for bar in reply.bars), default=0) or 1

    def scaled(reply: Reply) -> Reply:
        if reply.answer.kind != "probability":
            return reply
        return replace(reply, bars=[replace(bar, share=bar.share / largest) for bar in reply.bars])

    return list(map(scaled, replies))


def _reply(corpus: Corpus, run: RunRecord, query: Query) -> Reply:
    found = asking.predict(corpus, [run], query.text, both_sides=query.both_sides, wait=False)
    question, (answer,) = found.question, found.answers
    pins = [corpus.spelling(word) for word in query.pins]
    if question.asked:
        pins.insert(0, question.asked)
    unknown = [] if query.reads_any_word else question.unknown
    unknown += [word for word in pins if word not in corpus.vocabulary.ids]
    remarks = [
        questions.why_missing(corpus, word, suggest=False)
        for word in list(dict.fromkeys(unknown))[:_MOST_REMARKS]
    ]
    bars = _bars(answer, _shown_words(answer, query.count, pins, query.ranking), query.ranking)
    return Reply(query, answer, bars, pins, remarks, question.words_follow, found.both_sides)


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
