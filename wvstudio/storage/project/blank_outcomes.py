"""How a run did at the held-out blanks, if a pretrained model took its time to fill them."""

import zipfile

from wvstudio.analysis.asking.gaps import Outcomes
from wvstudio.analysis.metrics import slow_outcomes
from wvstudio.models.blanks import Blanks
from wvstudio.models.weights import all_within
from wvstudio.storage.archive import ArchiveReader, write_array
from wvstudio.text.corpus import Corpus
from wvstudio.training.run import RunRecord

_NUMBER_KINDS = {"probabilities": "f", "ranks": "if", "guesses": "i"}


def write_blank_outcomes(archive: zipfile.ZipFile, run: RunRecord, folder: str) -> None:
    if outcomes := slow_outcomes(run):
        for name in _NUMBER_KINDS:
            write_array(archive, f"{folder}/{name}.npy", getattr(outcomes, name))


def read_blank_outcomes(
    archive: ArchiveReader, run: RunRecord, folder: str, corpus: Corpus
) -> None:
    """They can be worked out anew, so unsound ones are only left out."""
    if f"{folder}/ranks.npy" not in archive.names:
        return
    arrays = {
        name: archive.array(f"{folder}/{name}.npy", kinds) for name, kinds in _NUMBER_KINDS.items()
    }
    outcomes = Outcomes(**arrays)
    shape = (len(Blanks.for_scores(corpus.heldout)),)
    if (
        all(each.shape == shape for each in arrays.values())
        and all_within(outcomes.probabilities, 0, 1)
        and (outcomes.ranks >= 1).all()
        and all_within(outcomes.guesses, -1, corpus.vocabulary.size - 1)
    ):
        run.metrics["blanks"] = outcomes
