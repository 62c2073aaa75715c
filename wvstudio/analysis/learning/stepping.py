"""Training one example at a time, to watch what a single step does."""

from dataclasses import dataclass

import numpy as np

from wvstudio.common import Array
from wvstudio.errors import StudioError
from wvstudio.i18n import tr
from wvstudio.models.catalogue import family_of
from wvstudio.models.learning import Example
from wvstudio.models.start import Start
from wvstudio.settings import Training
from wvstudio.text.corpus import Corpus
from wvstudio.text.words.tokenizer import END
from wvstudio.training.loop import Trainer
from wvstudio.training.run import Run

MOST_WORDS = 20_000  # in the vocabulary: each step copies the weights
_SHOWN_EACH_SIDE = 12  # words of the sentence, around the target


@dataclass(frozen=True)
class Step:
    run: Run
    sentence: list[str]
    target: int  # a place in `sentence`
    read: list[int]  # the places in `sentence` that the model read
    pairs: list[tuple[str, str, float, float]]  # context, target, value before, value after
    moved: list[str]  # the words whose vectors changed


def stepping_trainer(
    corpus: Corpus,
    settings: Training,
    name: str,
    groups: tuple[str, ...] = (),
    start: Start | None = None,
) -> Trainer:
    if not family_of(settings.model).learns:
        raise StudioError(
            tr("Stepping needs a single model that learns from examples. Choose one, such as CBOW.")
        )
    if corpus.vocabulary.size > MOST_WORDS:
        raise StudioError(
            tr("Stepping is for small texts. Open a lesson corpus from File → Samples.")
        )
    settings = settings.but(batch=1, threads=1, engine="numpy")
    return Trainer(corpus, settings, name, groups=groups, start=start)


def _values(run: Run, example: Example) -> list[tuple[str, float]]:
    """What the model gives the target: for each context word, or for the context as a whole."""
    predictor = run.predictor
    gap = example.gap
    context = gap.ids[predictor.reads(gap)]
    place = example.target - predictor.first  # in the model's answer
    if predictor.predicts_around:
        return [(predictor.words[word], float(predictor.around(word)[place])) for word in context]
    if place < 0:  # a target that this model never predicts
        return []
    return [(" ".join(predictor.names(context)), float(predictor.answer(gap)[place]))]


def _read_places(ids: Array, centre: int, example: Example, read: list[int]) -> list[int]:
    """Turns places in the example into places in the shown sentence, whose words are `ids`.

    Training may have left words out of the example, so each is looked for outwards from the centre.
    """
    gap = example.gap
    left = [place for place in reversed(read) if place < gap.blank]
    right = [place for place in read if place > gap.blank]
    found = _find_in_turn(ids, gap.ids[left], centre, step=-1)
    found += _find_in_turn(ids, gap.ids[right], centre, step=1)
    return sorted(found)


def _find_in_turn(ids: Array, wanted: Array, start: int, step: int) -> list[int]:
    """The places of the wanted words, one after another, walking from `start` by `step`."""
    found = []
    place = start
    for word in wanted:
        place += step
        while 0 <= place < len(ids) and ids[place] != word:
            place += step
        if 0 <= place < len(ids):
            found.append(place)
    return found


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

    target = words[example.target]
    places = _shown_places(corpus, example)
    sentence = [words[word] for word in corpus.tokens[places]]
    if target == END:
        sentence.append(END)
    centre = example.place - int(places[0])
    read_in_example = after.predictor.reads(example.gap)
    read = _read_places(corpus.training.known(places), centre, example, read_in_example)

    values = zip(_values(before, example), _values(after, example), strict=True)
    pairs = [(context, target, old, new) for (context, old), (_, new) in values]
    changed = np.any(before.embeddings.vectors != after.embeddings.vectors, axis=1)
    moved = [after.embeddings.words[row] for row in np.flatnonzero(changed).tolist()]
    return Step(run=after, sentence=sentence, target=centre, read=read, pairs=pairs, moved=moved)


def _shown_places(corpus: Corpus, example: Example) -> Array:
    """The places in the corpus of the words around the target, within its sentence."""
    inside = example.place
    if corpus.vocabulary.words[example.target] == END:
        inside -= 1  # the place of `</s>` is one past its sentence
    number = int(corpus.sentence_at(np.array(inside)))
    begin, end = corpus.sentence_starts[number : number + 2]
    begin = max(begin, example.place - _SHOWN_EACH_SIDE)
    end = min(end, example.place + _SHOWN_EACH_SIDE)
    return np.arange(begin, end)
