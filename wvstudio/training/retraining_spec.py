"""How a run's vectors were made, so that they can be made again from another sample of text."""

from dataclasses import dataclass, field, replace

from wvstudio.common import Array
from wvstudio.errors import StudioError
from wvstudio.i18n import tr
from wvstudio.models.catalogue import family_of, takes_start
from wvstudio.models.start import Start
from wvstudio.settings import Training
from wvstudio.text.corpus import Corpus
from wvstudio.text.passages import Passages
from wvstudio.training.loop import Trainer
from wvstudio.training.run import RunRecord
from wvstudio.training.vector_source import VectorSource


def retrainable(source: VectorSource) -> RunRecord:
    """The run behind these vectors, for work that trains them again."""
    if not isinstance(source, RunRecord):
        raise StudioError(
            tr(
                "{name} is imported vectors, which cannot be retrained, and this check retrains "
                "them on resampled text. Choose a run, such as one that starts from them.",
                name=source.name,
            )
        )
    if source.predictor.is_pretrained:
        raise StudioError(
            tr(
                "{run} is a pretrained model, which learns nothing from this text, and so cannot "
                "be retrained on it. Choose a run such as Recommended.",
                run=source.name,
            )
        )
    return source


@dataclass(frozen=True)
class RetrainingSpec:
    settings: Training  # the run's own
    makers: tuple[Training, ...]  # of each model that is trained; several are then blended
    start: Start | None = None
    # The part whose vectors are joined to those. No sample changes them, so no model is needed.
    pretrained: RunRecord | None = field(default=None, compare=False)

    @classmethod
    def of(cls, source: VectorSource) -> "RetrainingSpec":
        run = retrainable(source)
        makers = tuple(maker.settings for maker in run.vector_makers)
        lent = [part for part in run.parts if part.borrows_vectors and run.borrows_vectors]
        # A copy leaves its predictor behind, which could not be sent to another process.
        return cls(run.settings, makers, run.start, replace(lent[0]) if lent else None)

    def vectors(self, corpus: Corpus, text: Passages, seed_offset: int) -> Array:
        """A row for each ordinary word."""
        runs = []
        for settings in self.makers:
            seed = ((settings.seed or 0) + seed_offset) % 2**32  # a counted model may have none
            start = self.start if takes_start(settings.model) else None
            trainer = Trainer(
                corpus, settings.but(seed=seed, threads=1), "", text=text, start=start
            )
            runs.append(trainer.run_to_end())
        recipe = family_of(self.settings.model).recipe
        predictors = [run.predictor for run in (*runs, self.pretrained) if run]
        made = recipe.vectors(self.settings, predictors, corpus, text, self.start) if recipe else {}
        combined = made.get("joined", made.get("vectors"))
        return runs[0].every_vector().vectors if combined is None else combined
