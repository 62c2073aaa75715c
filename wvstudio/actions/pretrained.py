"""Pins the pretrained models that a run asks for, and gets those that this computer lacks.

A `Plan` uses the network, so it is made only when the user has asked for the models.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from wvstudio.common import Progress, no_progress, split_progress
from wvstudio.errors import StudioError
from wvstudio.i18n import tr
from wvstudio.models.catalogue import setting_names
from wvstudio.models.pretrained import hub
from wvstudio.models.pretrained.defaults import default_models, known_licence
from wvstudio.models.pretrained.reference import AUTO, MODEL_SETTINGS, ModelReference
from wvstudio.settings import Training
from wvstudio.text.corpus import Corpus
from wvstudio.training.run import RunRecord

if TYPE_CHECKING:
    from wvstudio.models.pretrained.download import Offer


@dataclass(frozen=True)
class Wanted:
    model: ModelReference
    or_latest: bool = False  # "auto" takes another revision, where a mirror has only that

    def pinned_here(self) -> ModelReference | None:
        found = hub.pinned_here(self.model)
        if not found and self.or_latest and not hub.is_here(self.model):
            return hub.pinned_here(ModelReference(self.model.name))
        return found


def wanted_by(settings: Training, corpus: Corpus) -> list[Wanted]:
    """One for each of `MODEL_SETTINGS`, or none."""
    if "pretrained" not in setting_names(settings.model):
        return []
    asked = settings.pretrained or (AUTO if settings.model == "pretrained" else None)
    if not asked and settings.pretrained_vectors:
        raise StudioError(
            tr("A model for vectors needs a pretrained model beside it, such as “auto”."),
            flag="--pretrained",
        )
    if not asked:
        return []
    return [
        Wanted(default_models(corpus)[role], True) if typed == AUTO else Wanted(hub.named(typed))
        for role, typed in enumerate((asked, settings.pretrained_vectors or asked))
    ]


def used_by(runs: Iterable[RunRecord]) -> list[ModelReference]:
    return list(dict.fromkeys(model for run in runs for model in run.pretrained_models))


def downloadable(models: Iterable[ModelReference]) -> list[Wanted]:
    return [Wanted(model) for model in models if not model.is_folder]


def check_usable(models: Iterable[ModelReference]) -> None:
    for model in models:
        hub.load(model)


def _with(settings: Training, models: Iterable[ModelReference]) -> Training:
    return settings.but(**dict(zip(MODEL_SETTINGS, map(str, models), strict=False)))


def with_models(settings: Training, corpus: Corpus) -> Training:
    """Pinned to what is on this computer."""
    models = []
    for wanted in wanted_by(settings, corpus):
        if not (model := wanted.pinned_here()):
            raise hub.missing(wanted.model)
        models.append(model)
    return _with(settings, models)


def _described(model: ModelReference, size: int, licence: str) -> str:
    return tr(
        "{name} ({size}; licence: {licence})",
        name=model.title,
        size=f"{max(1, size / 1e6):,.0f} MB" if size else tr("size not stated"),
        licence=licence or known_licence(model) or tr("see its page"),
    )


@dataclass
class Plan:
    """The models that are wanted, and the downloads that it takes to have them."""

    wanted: list[Wanted]
    pinned: dict[Wanted, ModelReference] = field(default_factory=dict)
    offers: "list[Offer]" = field(default_factory=list)
    server: str = ""

    @classmethod
    def looking_up(cls, wanted: list[Wanted]) -> "Plan":
        """It asks the server about those that are not here, and fetches no weights."""
        plan = cls(wanted)
        for each, model in {each: each.pinned_here() for each in wanted}.items():
            if not model:
                from wvstudio.models.pretrained import download

                offer = download.look_up(each.model, or_latest=each.or_latest)
                model = offer.model
                plan.server = download.server()
                if all(earlier.model != model for earlier in plan.offers):
                    plan.offers.append(offer)
            plan.pinned[each] = model
        return plan

    @property
    def downloads(self) -> list[str]:
        """Each one's name, size and licence."""
        return [_described(each.model, each.size, each.licence) for each in self.offers]

    @property
    def cached(self) -> list[str]:
        """Likewise, for those that were downloaded earlier."""
        offered = {each.model for each in self.offers}
        return [
            _described(model, hub.size_of(folder), "")
            for model in dict.fromkeys(self.pinned.values())
            if model not in offered and not model.is_folder and (folder := hub.folder_of(model))
        ]

    def download(self, progress: Progress = no_progress) -> None:
        sizes = [each.size or 1 for each in self.offers]
        for offer, own_progress in zip(self.offers, split_progress(progress, sizes), strict=True):
            from wvstudio.models.pretrained import download

            download.download(offer, own_progress)

    def applied_to(self, settings: Training) -> Training:
        return _with(settings, (self.pinned[each] for each in self.wanted))


Downloader = Callable[[Plan], None]
"""A front end's way to tell of a plan and carry it out. Passing one is the user's consent."""


def get(wanted: list[Wanted], downloader: Downloader) -> Plan:
    plan = Plan.looking_up(wanted)
    downloader(plan)
    return plan


def fetch(runs: Iterable[RunRecord], downloader: Downloader) -> list[dict[str, object]]:
    """Gets what it can, before it complains of a folder that is gone."""
    models = used_by(runs)
    offered = [offer.model for offer in get(downloadable(models), downloader).offers]
    check_usable(models)
    return [
        {"model": model.name, "revision": model.revision, "downloaded": model in offered}
        for model in models
    ]
