"""A run: one trained model, frozen."""

import copy
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from wvstudio.common import Array, new_identity
from wvstudio.embeddings import Embeddings, attested
from wvstudio.errors import StudioError
from wvstudio.i18n import tr, tr_noop
from wvstudio.models import mixture
from wvstudio.models.calibration import Calibration
from wvstudio.models.catalogue import family_of
from wvstudio.models.family import Family
from wvstudio.models.predictor import LeftPredictor, Predictor
from wvstudio.models.pretrained.reference import ModelReference, models_of, vector_model
from wvstudio.models.start import Start
from wvstudio.models.weights import Weights
from wvstudio.settings import Training
from wvstudio.text.corpus import Corpus
from wvstudio.text.subset import WHOLE_TEXT, Subset
from wvstudio.text.vocabulary import FIRST_WORD, Vocabulary
from wvstudio.training.vector_source import VectorSource, no_such_vectors
from wvstudio.version import __version__

STATUSES = {
    "training": tr_noop("training"),
    "finished": tr_noop("finished"),
    "stopped": tr_noop("stopped"),
    "diverged": tr_noop("diverged"),
}
VECTOR_KINDS = {
    "input": tr_noop("Input vectors"),
    "output": tr_noop("Output vectors"),
    "sum": tr_noop("Input + output"),
    "text": tr_noop("This text"),
    "model": tr_noop("The model"),
    "both": tr_noop("Both"),
}


class LossPoint(NamedTuple):
    epoch: float
    training: float
    heldout: float | None


@dataclass(frozen=True, order=True)
class Position:
    """How far training has come, with the loss summed so far in this epoch."""

    epoch: int = 0
    example: int = 0
    loss: float = 0.0
    terms: int = 0


@dataclass(frozen=True)
class Extension:
    """One time that a run was given more epochs."""

    epochs: int  # how many more
    had_finished: bool


@dataclass(frozen=True, eq=False)
class RunRecord:
    name: str
    settings: Training
    vocabulary: Vocabulary
    weights: Weights  # what it answers with
    state: Weights = field(default_factory=dict)  # what else training on would need
    calibration: Calibration | None = None  # of its answers, fitted on held-out text
    status: str = "finished"
    position: Position = Position()
    curve: tuple[LossPoint, ...] = ()
    # The loss on a sample of blanks. It goes by epoch, or for a recipe by rounds of training.
    blank_curve: tuple[tuple[float, float], ...] = ()
    losses: tuple[float, ...] = ()  # one for each finished epoch
    seconds: float = 0.0
    subset: Subset = WHOLE_TEXT  # that it was trained on
    subset_counts: Array | None = None  # of each word id there
    start: Start | None = None  # the vectors that it started from, if not random ones
    notes: tuple[str, ...] = ()
    parts: tuple["RunRecord", ...] = ()  # of a combination, as they were when it was made
    extensions: tuple[Extension, ...] | None = ()  # None if an older format did not record them
    versions: tuple[str, ...] = (__version__,)  # of the studios that trained it
    identity: str = field(default_factory=new_identity)  # stays through renaming and more training
    revision: str = field(default_factory=new_identity)  # new whenever the weights are
    metrics: dict[str, Any] = field(default_factory=dict)  # kept once worked out

    is_imported = False

    @property
    def family(self) -> Family:
        return family_of(self.settings.model)

    @property
    def title(self) -> str:
        return tr(self.family.title)

    @cached_property
    def predictor(self) -> Predictor:
        return self.family.predictor(
            self.settings,
            self.weights,
            self.vocabulary.known_words,
            parts=[(part.name, part.predictor) for part in self.parts],
            in_training=self.status == "training",
            calibration=self.calibration,
        )

    @property
    def reads_left(self) -> bool:
        return isinstance(self.predictor, LeftPredictor)

    @property
    def gives_probabilities(self) -> bool:
        return self.predictor.fills_blanks and self.predictor.kind == "probability"

    @property
    def has_vectors(self) -> bool:
        return bool(self.predictor.vectors())

    @property
    def pretrained_models(self) -> list[ModelReference]:
        """Those that it borrows from."""
        return models_of(self.settings)

    @property
    def has_own_vectors(self) -> bool:
        return self.has_vectors and not self.predictor.is_pretrained

    @property
    def borrows_vectors(self) -> bool:
        """Whether its input vectors are a pretrained model's, or are joined with those."""
        return self.predictor.is_pretrained or "model" in self.predictor.vectors()

    @property
    def vector_kinds(self) -> list[str]:
        """Those that it has, each under one name."""
        found = self.predictor.vectors()
        if "model" in found:
            return ["text", "model", "both"]
        return [*found, *["sum"] * ("output" in found)]

    def lender(self, kind: str = "input") -> ModelReference | None:
        """The pretrained model whose knowledge these vectors have."""
        return vector_model(self.settings) if self.borrows_vectors and kind != "text" else None

    @property
    def without_pretrained(self) -> "RunRecord":
        """With the vectors that it would have had, had it borrowed nothing. It keeps its identity."""
        if not self.pretrained_models or self.predictor.is_pretrained:
            return self
        return self._own_part.renamed(self.name)

    @cached_property
    def _own_part(self) -> "RunRecord":
        answering = [part for part in self.parts if part.predictor.fills_blanks]
        kept = [True, *(not part.predictor.is_pretrained for part in answering)]
        weights = {name: array for name, array in self.weights.items() if name != "joined"}
        own = replace(
            self,
            settings=self.settings.but(pretrained=None, pretrained_vectors=None),
            weights=weights | {"exponents": weights["exponents"][:, kept]},
            parts=tuple(part for part in self.parts if not part.predictor.is_pretrained),
            metrics={},
        )
        _ = own._vectors  # made now, so that each renamed twin shares them
        return own

    @property
    def learns(self) -> bool:
        return self.family.learns

    @property
    def is_resumable(self) -> bool:
        """Whether it can be resumed, or trained further."""
        return self.learns or self.family.recipe is not None

    @property
    def own_parts(self) -> list["RunRecord"]:
        """The parts that it trained itself, under the names that they have as runs of a project."""
        if not self.family.recipe:
            return []
        return [part.renamed(f"{self.name}-{part.name}") for part in self.parts]

    @property
    def blends_vectors(self) -> bool:
        return bool(self.parts) and "vectors" in self.weights

    @property
    def vector_makers(self) -> list["RunRecord"]:
        """The runs that made its own vectors: itself, the parts that it blends, or one part."""
        having = [part for part in self.parts if part.has_own_vectors]
        if self.blends_vectors:
            return having
        vectors = self.without_pretrained.every_vector().vectors
        same = [p for p in having if np.may_share_memory(p.every_vector().vectors, vectors)]
        return same[:1] or [self]

    def left_predictor(self) -> LeftPredictor:
        if not isinstance(self.predictor, LeftPredictor):
            raise StudioError(
                tr(
                    "{run} reads both sides of a word, so it gives a sentence no probability and has "
                    "no perplexity. Use a unigram, n-gram, NPLM, transformer or mixture run.",
                    run=self.name,
                )
            )
        return self.predictor

    @property
    def embeddings(self) -> Embeddings:
        return self.vectors("input")

    @cached_property
    def _vectors(self) -> dict[str, Embeddings]:
        """By kind. They are kept, and with them all that is cached about them."""
        return {}

    def vectors(self, kind: str) -> Embeddings:
        kind = self._stored_kind(kind)
        if kind not in self._vectors:
            found = attested(self.every_vector(kind))
            if self.settings.subwords and kind == "input":
                found.builder = self.predictor.vector_from_subwords
            self._vectors.setdefault(kind, found)
        return self._vectors[kind]

    def _stored_kind(self, kind: str) -> str:
        """Input vectors also go by what they are."""
        if self.predictor.is_pretrained:
            return "input" if kind == "model" else kind
        return "input" if kind == ("both" if self.borrows_vectors else "text") else kind

    def every_vector(self, kind: str = "input") -> Embeddings:
        """A row for each ordinary word, untrained ones too, so that all runs' rows line up."""
        found = self.predictor.vectors()
        if not found:
            raise StudioError(
                tr(
                    "{run} counts words and has no vectors. Use a run that learns them, such as Recommended or CBOW.",
                    run=self.name,
                )
            )
        kind = self._stored_kind(kind)
        if ("output" if kind == "sum" else kind) not in found:
            raise no_such_vectors(self.name, kind)
        matrix = found["input"] + found["output"] if kind == "sum" else found[kind]
        return Embeddings(self.vocabulary.ordinary_words, matrix, self._counts())

    def _counts(self) -> Array:
        """How often its training text has each ordinary word."""
        if (recorded := self.predictor.vector_counts()) is not None:
            return recorded
        counts = (
            self.vocabulary.training_counts if self.subset_counts is None else self.subset_counts
        )
        return counts[FIRST_WORD : self.vocabulary.size]

    def on_subset(self, corpus: Corpus, subset: Subset) -> "RunRecord":
        """Notes which part of the text it is trained on, and so which words it meets."""
        # A saved run may name groups that are gone, if the text was read again with others.
        is_there = subset and set(subset.groups) <= set(corpus.groups)
        counts = corpus.training_in(subset).counts if is_there else None
        return replace(self, subset=subset, subset_counts=counts)

    def renamed(self, name: str) -> "RunRecord":
        _ = self.predictor  # made now, so that both names share it and what it has prepared
        twin = copy.copy(self)
        object.__setattr__(twin, "name", name)
        return twin

    def as_if_stopped(self) -> "RunRecord":
        """A snapshot of a run in training, to be saved and perhaps resumed."""
        if self.status != "training":
            return self
        parts = tuple(part.as_if_stopped() for part in self.parts)
        return replace(self, status="stopped", parts=parts)

    def with_vocabulary(self, vocabulary: Vocabulary) -> "RunRecord":
        parts = tuple(part.with_vocabulary(vocabulary) for part in self.parts)
        return replace(self, vocabulary=vocabulary, parts=parts)

    def extended(self, epochs: int) -> "RunRecord":
        """The same state, with this many more epochs to go; for a recipe, in each of its parts."""
        if not epochs or not self.is_resumable:
            return self
        extensions = self.extensions
        if extensions is not None:
            extensions += (Extension(epochs, self.status == "finished"),)
        return replace(
            self,
            settings=self.settings.but(epochs=self.settings.epochs + epochs)
            if self.learns
            else self.settings,
            parts=tuple(part.extended(epochs) for part in self.parts),
            status="stopped",
            extensions=extensions,
            revision=new_identity(),
        )

    def taking_over(self, earlier: "RunRecord") -> "RunRecord":
        """This fresh run, as the continuation of `earlier`."""
        return replace(
            self,
            identity=earlier.identity,
            extensions=earlier.extensions,
            start=earlier.start,
            versions=tuple(dict.fromkeys([*earlier.versions, *self.versions])),
        )

    @property
    def added_epochs(self) -> int:
        return sum(each.epochs for each in self.extensions or ())

    def continues(self, earlier: "RunRecord") -> bool:
        """Whether this run is `earlier`, or went through that state and on."""
        if self.revision == earlier.revision:
            return True
        if self.family.recipe:
            parts = {part.name: part for part in self.parts}
            return (
                self.settings == earlier.settings
                and self._progress() >= earlier._progress()
                and all(p.name in parts and parts[p.name].continues(p) for p in earlier.parts)
            )
        return (
            self.learns
            and self.settings.but(epochs=1) == earlier.settings.but(epochs=1)
            and self.settings.epochs >= earlier.settings.epochs
            and self.position >= earlier.position
            and self.curve[: len(earlier.curve)] == earlier.curve
        )

    def _progress(self) -> tuple[int, bool]:
        return self.added_epochs, self.status == "finished"


def shown_kind(source: VectorSource, wanted: str) -> str:
    """For the window, whose choice of "text", "model" or "both" applies only to joined vectors."""
    is_joined = isinstance(source, RunRecord) and "both" in source.vector_kinds
    return wanted if is_joined and wanted in ("text", "model") else "input"


def mixture_of(first: RunRecord, second: RunRecord, weight: float, name: str) -> RunRecord:
    parts = tuple(replace(part, state={}) for part in (first, second))
    weights = {"weight": np.array([weight])}
    seconds = first.seconds + second.seconds
    return RunRecord(
        name,
        Training(model=mixture.FAMILY.name),
        first.vocabulary,
        weights,
        seconds=seconds,
        parts=parts,
        versions=tuple(dict.fromkeys([*first.versions, *second.versions, __version__])),
    )
