"""Brings the manifest of an older project up to date, one format version at a time.

Each step is frozen once it is released: it writes plain JSON, and uses none of today's types.
"""

from collections.abc import Callable
from typing import Any

from wvstudio.analysis.asking.concepts import literal
from wvstudio.storage.archive import DamagedError, require
from wvstudio.storage.project.manifest import (
    FORMAT,
    FORMAT_VERSION,
    Manifest,
    NewerProjectError,
    typed,
)

Json = dict[str, Any]


def migrated(content: object) -> Manifest:
    manifest = typed(content, Json)
    version = typed(manifest.get("version"), int)
    require(manifest.get("format") == FORMAT and version >= 1, "format")
    if version > FORMAT_VERSION:
        raise NewerProjectError
    for step in range(version, FORMAT_VERSION):
        manifest = _STEPS[step](manifest) | {"version": step + 1}
    return typed(manifest, Manifest)


def _from_1_to_2(old: Json) -> Json:
    """Version 2 adds results, imported vectors, and what merging and repeating need to know."""
    corpus = typed(old.get("corpus"), Json)
    origin = typed(corpus.get("origin"), Json)
    runs = [_run_from_1(entry) for entry in typed(old.get("runs"), list[Json])]
    view = dict(typed(old.get("view"), Json))
    results = _sweep_from_1(view.pop("sweep_of", None), view.pop("sweep_runs", None), runs)
    if "recovery" in view:
        view["recovery"] = _recovery_from_1(typed(view["recovery"], Json), runs)
    return old | {
        "corpus_identity": corpus.get("identity"),
        "corpus": corpus | {"origin": origin | {"folder": ""}},
        "runs": runs,
        "imported": [],
        "results": results,
        "view": view,
        "deleted": [],
    }


def _run_from_1(old: Json) -> Json:
    """Version 1 gave each state of a run a new identity, so that serves as its revision too."""
    parts = [_run_from_1(part) for part in typed(old.get("parts"), list[Json])]
    return old | {"revision": old.get("identity"), "extensions": None, "parts": parts}


def _sweep_from_1(varied: object, identities: object, runs: list[Json]) -> list[Json]:
    """Version 1 kept the window's last sweep in the view. It becomes a result."""
    try:
        names = typed(varied, list[str])
        wanted = typed(identities, list[str])
    except DamagedError:  # no sweep was made
        return []
    swept = [run for run in runs if run["revision"] in wanted]
    settings = [typed(run.get("settings"), dict[str, str | bool | int | float]) for run in swept]
    if not names or not swept:
        return []
    vary = {name: list(dict.fromkeys(each.get(name) for each in settings)) for name in names}
    shared = {
        name: value
        for name, value in settings[0].items()
        if name not in vary and all(each.get(name) == value for each in settings)
    }
    identity = f"sweep-{swept[0]['revision']}"
    sweep = {
        "name": "sweep",
        "kind": "sweep",
        "identity": identity,
        "revision": identity,
        "sources": [
            {key: run.get(key) for key in ("name", "identity", "revision")} for run in swept
        ],
        "needs_every_source": False,
        "request": {"vary": vary, "settings": shared, "test": None},
        "findings": [{"settings": each, "heldout_loss": None, "score": None} for each in settings],
    }
    return [sweep]


def _recovery_from_1(old: Json, runs: list[Json]) -> Json:
    """The window's copy of unsaved work listed the runs that it had seen. That becomes a baseline."""
    names = {str(run["revision"]): run.get("name") for run in runs}
    stamps = {
        identity: {"name": names.get(identity, ""), "revision": identity}
        for identity in typed(old.get("seen", []), list[str])
    }
    return old | {"baseline": {"stamps": stamps}}


def _from_2_to_3(old: Json) -> Json:
    """Version 3 stores relative paths. Absolute ones are still understood, so they stay."""
    lists = typed(old.get("word_lists"), dict[str, list[str]])
    results = [_result_from_2(entry, lists) for entry in typed(old.get("results"), list[Json])]
    return old | {"documents_checksum": None, "results": results}


def _result_from_2(old: Json, lists: dict[str, list[str]]) -> Json:
    """A phrase with a comma, or with a list's name, gets quotation marks to stay a phrase."""
    if old.get("kind") not in ("lines", "trend"):
        return old
    request = typed(old.get("request"), Json)
    name = "phrase" if old["kind"] == "lines" else "word"
    return old | {"request": request | {name: literal(typed(request.get(name), str), lists)}}


_STEPS: dict[int, Callable[[Json], Json]] = {1: _from_1_to_2, 2: _from_2_to_3}
