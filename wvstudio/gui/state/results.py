"""The project's results, and which one of each kind is on show."""

import re
from dataclasses import replace

from psygnal import Signal

from wvstudio.gui.state.open_project import OpenProject
from wvstudio.i18n import tr_noop
from wvstudio.training.contents import check_new_name
from wvstudio.training.results import AnyResult
from wvstudio.training.run import RunRecord


def _repeats(result: AnyResult, earlier: AnyResult) -> bool:
    """Requests name their runs, and a name can pass to another run, so the sources count too."""

    def states(of: AnyResult) -> list[tuple[str, str]]:
        return [(source.identity, source.revision) for source in of.sources]

    return (
        result.request == earlier.request
        and result.version == earlier.version
        and states(result) == states(earlier)
    )


def _has_automatic_name(result: AnyResult, stem: str) -> bool:
    return re.fullmatch(re.escape(stem) + r"(-\d+)?", result.name) is not None


class Results:
    changed = Signal()
    revealed = Signal(object)  # the user has asked for one that was kept

    def __init__(self, document: OpenProject) -> None:
        self._document = document
        self.reset()

    def reset(self) -> None:
        self._shown: dict[str, str] = {}  # an identity for each kind
        self._chosen = ""  # the identity of the one that the Results tab shows

    @property
    def all(self) -> list[AnyResult]:
        return self._document.contents.results

    @property
    def chosen(self) -> AnyResult | None:
        """The one that was last added or clicked, or else the latest."""
        found = [each for each in self.all if each.identity == self._chosen]
        return next(iter(found or self.all[::-1]), None)

    def choose(self, result: AnyResult) -> None:
        self._chosen = result.identity

    def of_kind(self, kind: str) -> list[AnyResult]:
        """The one that was last asked for comes first, and then the latest."""
        found = [each for each in reversed(self.all) if each.kind == kind]
        return sorted(found, key=lambda each: each.identity != self._shown.get(kind))

    def shown(self, kind: str) -> AnyResult | None:
        return next(iter(self.of_kind(kind)), None)

    def stability_of(self, run: RunRecord, where: tuple[str, ...] = ()) -> AnyResult | None:
        """On this selection of documents. It may be of an earlier state of the run."""
        checks = [each for each in self.of_kind("stability") if each.request.where == where]
        return next((each for each in checks if each.sources[0].identity == run.identity), None)

    def reveal(self, result: AnyResult) -> None:
        self._shown[result.kind] = result.identity
        self.revealed.emit(result)
        self.changed.emit()

    def add(self, result: AnyResult) -> None:
        """Adds it, or replaces its own earlier state."""
        contents = self._document.contents
        if not contents.is_orphan(result):  # its run may have been deleted meanwhile
            contents.add_result(result)
            self._document.edited()
            self._shown[result.kind] = self._chosen = result.identity
            self.changed.emit()

    def add_again(self, result: AnyResult, instead_of: AnyResult | None = None) -> None:
        """Replaces the very same analysis, or `instead_of`, unless the user has given that a name."""
        same = (
            each
            for each in self.of_kind(result.kind)
            if (each is instead_of or _repeats(result, each))
            and _has_automatic_name(each, result.name)
        )
        earlier = next(same, None)
        self.add(replace(result, identity=earlier.identity) if earlier else result)

    def rename(self, old: str, new: str) -> None:
        contents = self._document.contents
        check_new_name(new, set(contents.result_names) - {old})
        contents.results = [each.renamed(new) if each.name == old else each for each in self.all]
        self._document.edited()
        self.changed.emit()

    def delete(self, name: str) -> None:
        contents = self._document.contents
        result = contents.result(name)
        contents.remove_result(name)
        undo = tr_noop("Undo deleting {run}")
        self._document.offer_undo(undo, name, lambda: contents.restore_result(result))
        self._document.edited()
        self.changed.emit()
