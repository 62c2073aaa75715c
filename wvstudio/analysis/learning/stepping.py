"""Training one example at a time, to watch what a single step does."""

from dataclasses import dataclass

import numpy as np

from wvstudio.common import Array
from wvstudio.errors import StudioError
from wvstudio.i18n import tr
from wvstudio.models.catalogue import family_of
from wvstudio.models.learning import Example
from wvstudio.settings import Training
from wvstudio.text.corpus import Corpus
from wvstudio.text.vocabulary import FIRST_WORD
from wvstudio.text.words.tokenizer import END
from wvstudio.training.loop import Trainer
from wvstudio.training.run import Run

MOST_WORDS = 20_000  # in the vocabulary: each step copies the weights
_SHOWN = 12


@dataclass(frozen=True)
class Step:
    run: Run
    sentence: list[str]
    target: int  # a place in `sentence`
    read: list[int]
    pairs: list[tuple[str, str, float, float]]  # context, target, value before, value after
    moved: list[str]


def stepping_trainer(corpus: Corpus, settings: Training, name: str) -> Trainer:
    if not family_of(settings.model).learns:
        raise StudioError(tr("Count models take no steps. Choose NPLM, CBOW, skip-gram or SENNA."))
    if corpus.vocabulary.size > MOST_WORDS:
        raise StudioError(
            tr("Stepping is for small texts. Open a lesson corpus from File → Samples.")
        )
    return Trainer(corpus, settings.but(batch=1, threads=1, engine="numpy"), name)


def _values(run: Run, example: Example) -> list[tuple[str, float]]:
    predictor = run.predictor
    gap = example.gap
    context = gap.ids[predictor.reads(gap)]
    place = example.target - predictor.first
    if predictor.predicts_around:
        return [(predictor.words[c], float(predictor.around(c)[place])) for c in context]
    return (
        [(" ".join(predictor.names(context)), float(predictor.answer(gap)[place]))]
        if place >= 0
        else []
    )


def _read_places(ids: Array, centre: int, example: Example, read: list[int]) -> list[int]:
    """Finds the words that were read in the sentence, stepping over those that were skipped."""
    found = []
    for step, side in (
        (-1, [p for p in read[::-1] if p < example.gap.blank]),
        (1, [p for p in read if p > example.gap.blank]),
    ):
        place = centre
        for wanted in example.gap.ids[side]:
            place += step
            while 0 <= place < len(ids) and ids[place] != wanted:
                place += step
            found.append(place)
    return sorted(place for place in found if 0 <= place < len(ids))


def take_step(trainer: Trainer) -> Step | None:
    """Trains on the next example; None when the run is finished."""
    example = None
    while example is None:
        if trainer.finished:
            return None
        example = trainer.learner.example(trainer.position.epoch, trainer.position.example)
        if example is None:
            trainer.step()
    before = trainer.snapshot(live=True)
    trainer.step()
    after = trainer.snapshot(live=True)
    corpus = trainer.corpus
    words = corpus.vocabulary.words

    ends = words[example.target] == END
    number = int(corpus.sentence_at(np.array(example.place - ends)))
    first, last = corpus.sentence_starts[number : number + 2]
    places = np.arange(max(first, example.place - _SHOWN), min(last, example.place + _SHOWN))
    centre = example.place - int(places[0])
    changed = np.any(before.embeddings.vectors != after.embeddings.vectors, axis=1)
    values = zip(_values(before, example), _values(after, example), strict=True)
    return Step(
        run=after,
        sentence=[words[each] for each in corpus.tokens[places]] + [END] * ends,
        target=centre,
        read=_read_places(
            corpus.training.known(places), centre, example, after.predictor.reads(example.gap)
        ),
        pairs=[(context, words[example.target], old, new) for (context, old), (_, new) in values],
        moved=[words[FIRST_WORD + row] for row in np.flatnonzero(changed)],
    )
