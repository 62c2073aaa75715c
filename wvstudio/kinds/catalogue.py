"""The list of kinds, and what the front ends ask about a result of any kind."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, cast

from wvstudio.i18n import join_sentences, tr
from wvstudio.kinds import (
    bias,
    change,
    comparison,
    evaluation,
    gaps,
    keywords,
    lines,
    orders,
    search,
    senses,
    stability,
    sweep,
    trend,
)
from wvstudio.kinds.command import Command, repeat_line
from wvstudio.kinds.kind import Kind
from wvstudio.storage.file_names import CommandPaths
from wvstudio.storage.project.stored_kinds import STORED_KINDS, files_of
from wvstudio.training.contents import ProjectContents
from wvstudio.training.project import ProjectData
from wvstudio.training.results import AnyResult

KINDS = cast(dict[str, Kind], STORED_KINDS)  # one table, which the project file reads too
KINDS.update(
    (kind.key, kind)
    for kind in (
        gaps.KIND,
        evaluation.KIND,
        stability.KIND,
        comparison.KIND,
        sweep.KIND,
        orders.KIND,
        trend.KIND,
        change.KIND,
        keywords.KIND,
        bias.KIND,
        lines.KIND,
        search.KIND,
        senses.KIND,
    )
)


def kind_of(result: AnyResult) -> Kind:
    return KINDS[result.kind]


def commands() -> dict[str, Command]:
    return {kind.command.name: kind.command for kind in KINDS.values() if kind.command}


def value_of(contents: ProjectContents, result: AnyResult, top: int = 0) -> Any:
    """Of a list, the first `top` rows, or all for 0."""
    value = kind_of(result).value(contents, result)
    return value[: top or None] if isinstance(value, Sequence) else value


def methods_of(contents: ProjectContents, result: AnyResult) -> str:
    """A paragraph for a paper. It is empty for a kind whose tables say all."""
    if sentences := kind_of(result).methods(contents, result):
        software = tr("The software was wvstudio {version}.", version=result.version)
        return join_sentences(*sentences, software)
    return ""


def command_of(project: ProjectData, result: AnyResult, paths: CommandPaths | None = None) -> str:
    """The lines that repeat it, with the runs' present names."""
    paths = paths or CommandPaths(project)
    kind = kind_of(result)
    changes: dict[str, Any] = {name: paths.spell(path) for name, path in files_of(result).items()}
    if run := getattr(result.request, "run", None):
        changes["run"] = project.present_names(result).get(run)
    result = replace(result, request=replace(result.request, **changes))
    if kind.repeat:
        return kind.repeat(project, result, paths.project)
    return repeat_line(kind.command, paths.project, result.request) if kind.command else ""
