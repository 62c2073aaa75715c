"""Files as a report names them. Reports are passed on, so no path is absolute or names a user."""

import os
from dataclasses import replace
from pathlib import Path

from wvstudio.models.pretrained.reference import ModelReference
from wvstudio.storage.project import paths
from wvstudio.storage.project.manifest import CorpusEntry
from wvstudio.storage.project.portable import with_labels
from wvstudio.text.corpus import Corpus
from wvstudio.text.sources.files import file_name
from wvstudio.training.project import ProjectData

_UNSAVED = "project.wvs"


def with_short_names(corpus: Corpus) -> CorpusEntry:
    """Its origin and its documents' names, as a saved project has them."""
    return with_labels(CorpusEntry.of(corpus))


def relative_path(path: str, folder: str) -> str | None:
    """The way from `folder` to a file. None if that would spell out a user, or the whole path."""
    stored = paths.stored(path, Path(os.path.realpath(folder)))
    return None if paths.is_unknown(stored) or paths.is_in_home(stored) else str(Path(stored))


class CommandPaths:
    """How commands spell paths: in full, or, for other people to read, from one folder."""

    def __init__(self, project: ProjectData, folder: str | None = None) -> None:
        self._folder = folder
        saved = os.fspath(project.path or _UNSAVED)
        self.project = saved if folder is None else file_name(saved)
        self.to_copy: list[str] = []  # the files that were given by name alone

    def find(self, path: str) -> str | None:
        if paths.is_unknown(path):
            return None
        return path if self._folder is None else relative_path(path, self._folder)

    def spell(self, path: str) -> str:
        """By its name alone if there is no other way."""
        if found := self.find(path):
            return found
        if file_name(path) not in self.to_copy:
            self.to_copy.append(file_name(path))
        return file_name(path)

    def spell_model(self, model: ModelReference) -> ModelReference:
        """A folder is spelt as a path, so that it is never looked for on Hugging Face."""
        if not model.is_folder:
            return model
        path = self.spell(model.name)
        return replace(model, name=path if path.startswith("..") else os.path.join(".", path))
