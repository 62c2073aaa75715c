"""A lesson's text and its trained models, made within limits that suit a file from a stranger."""

import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from wvstudio.analysis.learning.costs import Cost, measure_costs
from wvstudio.analysis.learning.practice import Practice
from wvstudio.analysis.lessons.lesson import PRESSES, UNTRAINED, Lesson, Mistakes, Scene
from wvstudio.analysis.research.choosing_n import OrderResult, compare_orders
from wvstudio.common import Progress, no_progress, split_progress
from wvstudio.errors import StudioError
from wvstudio.i18n import tr
from wvstudio.models.catalogue import family_of, resolve
from wvstudio.settings import Reading, Training
from wvstudio.text.corpus import Corpus
from wvstudio.text.reading.building import read_corpus
from wvstudio.text.reading.samples import SAMPLES
from wvstudio.text.sources.files import Pasted
from wvstudio.training.checks import memory_needed
from wvstudio.training.recipe import new_trainer
from wvstudio.training.run import RunRecord

# For all of a lesson's runs together.
_MOST_FLOPS = 5e12
_MOST_WORDS_READ = 50_000_000
_MOST_BATCHES = 500_000
_MOST_EPOCHS = 5000
_MOST_BYTES = 1 << 30


@dataclass
class Experiment:
    corpus: Corpus
    runs: dict[str, RunRecord]
    untrained: Training | None
    practice: Practice | None = None  # of `untrained`, as the student has trained it
    costs: Sequence[Cost] = ()
    orders: Sequence[OrderResult] = ()


@functools.lru_cache(2)  # lessons that follow each other mostly share their text
def _read(title: str, content: str, reading: Reading) -> Corpus:
    return read_corpus([Pasted(title, content)], reading, no_progress)


def _cost(given: Training, corpus: Corpus) -> float:
    """The largest share that a run takes of any limit."""
    words, size = corpus.training.words, corpus.vocabulary.size
    settings = resolve(given, words, size)
    family = family_of(settings.model)
    if family.recipe:
        return sum(_cost(part, corpus) for part in family.recipe.parts(settings, words, size))
    epochs = settings.epochs or 1
    flops = family.flops(settings, size) * words * epochs if family.flops else 0
    return max(
        flops / _MOST_FLOPS,
        words * epochs / _MOST_WORDS_READ,
        words * epochs / (settings.batch or words) / _MOST_BATCHES,
        epochs / _MOST_EPOCHS,
        memory_needed(settings, words, size) / _MOST_BYTES,
    )


def read_text_of(lesson: Lesson) -> Corpus:
    """It also refuses runs that would be too much for that text."""
    mistakes = Mistakes(lesson.path)
    text = lesson.text
    with mistakes.at(text.line):
        title = tr(SAMPLES[text.name].title) if text.is_sample else text.name
        corpus = _read(title or lesson.title, text.content, text.reading)
    mistakes.raise_any()
    total = 0.0
    for name, run in lesson.runs.items():
        given = run.settings.but(epochs=2 * PRESSES) if name == UNTRAINED else run.settings
        with mistakes.at(run.line):
            if (cost := _cost(given, corpus)) + total > 1:
                raise StudioError(
                    tr(
                        "This is more than a lesson may train. Use fewer epochs, dimensions or runs, or a shorter text."
                    )
                )
            total += cost
    mistakes.raise_any()
    return corpus


def prepare(
    lesson: Lesson,
    progress: Progress = no_progress,
    seed: int | None = None,
    before_training: Callable[[Training], object] = lambda _: None,
) -> Experiment:
    """`seed` takes the place of every run's own."""
    corpus = read_text_of(lesson)
    made = Experiment(corpus, {}, None)
    mistakes = Mistakes(lesson.path)
    by_run = split_progress(progress, [1] * len(lesson.runs))
    for (name, run), run_progress in zip(lesson.runs.items(), by_run, strict=True):
        given = run.settings if seed is None else run.settings.but(seed=seed)
        with mistakes.at(run.line):
            if name == UNTRAINED:
                made.untrained = given
                made.practice = Practice.untrained(corpus, given)
                continue
            trainer = new_trainer(corpus, given.but(threads=1), name)
            before_training(trainer.settings)
            made.runs[name] = trainer.run_to_end(run_progress)
    mistakes.raise_any()
    # The slow measures are taken here, so that marking an answer never waits.
    expressions = [each for question in lesson.questions for each in question.expressions]
    expressions += [each for prose in lesson.all_prose for each in prose.measures.values()]
    used = {call.name for each in expressions for call in each.calls.values()}
    if "slowdown" in used:
        made.costs = measure_costs(progress)
    if used & {"best_order", "order_perplexity"}:
        made.orders = [e for e in compare_orders(corpus, progress) if e.smoothing == "add-k"]
    return made


def stand_on_example(practice: Practice, scene: Scene) -> None:
    """A typed sentence is trained on again and again, so the untrained model stays in the text."""
    if scene.sentence and scene.show != UNTRAINED:
        practice.type_sentence(scene.sentence)
    words = practice.frame.cursor.sentence.words
    word = practice.corpus.spelling(scene.word)
    if word in words:
        practice.go_to(len(words) - 1 - words[::-1].index(word))
