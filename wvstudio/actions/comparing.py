"""`compare`: of two groups of documents, or of two runs, imported vectors or vector files."""

from collections.abc import Callable
from dataclasses import replace

from wvstudio.actions import groups, importing, research
from wvstudio.analysis.change.ranking import ChangeRequest
from wvstudio.analysis.research.comparison import ComparisonRequest
from wvstudio.analysis.research.executors import ExecutorConfig
from wvstudio.common import Progress
from wvstudio.errors import StudioError
from wvstudio.i18n import tr
from wvstudio.settings import flag
from wvstudio.training.project import ProjectData
from wvstudio.training.results import AnyResult


def compare(
    project: ProjectData,
    request: ChangeRequest,
    executor: ExecutorConfig,
    progress: Progress,
    warn: Callable[[list[str]], None],
    *,
    to_keep: bool,
) -> AnyResult:
    """`request.groups` names the two sides. If `to_keep`, a vector file joins the project."""
    if groups.are_groups(project, request.groups, request.by, request.width):
        groups.refuse_cluster(executor)
        return groups.rank_changes(project, request, progress)

    has_group = any(research.group_named(project, name) is not None for name in request.groups)
    for_groups = {
        "svd": request.svd,
        "width": request.width is not None,
        "run": request.run is not None and not has_group,
    }
    for name in (name for name, is_given in for_groups.items() if is_given):
        raise StudioError(
            tr(
                "{flag} is for comparing groups of documents, and “{first}” and “{second}” are not two groups. Leave it out.",
                flag=flag(name),
                first=request.groups[0],
                second=request.groups[1],
            )
        )
    project = project if to_keep else replace(project, imported=list(project.imported))
    first, second = (_side(project, name, progress, warn, to_keep) for name in request.groups)
    return research.compare(
        project, ComparisonRequest(first, second, request.run, request.seed), executor, progress
    )


def _side(
    project: ProjectData,
    name: str,
    progress: Progress,
    warn: Callable[[list[str]], None],
    to_keep: bool,
) -> str:
    if any(
        each.name == name and importing.differs_from_file(each, name) for each in project.imported
    ):
        note = tr(
            "The project's own {name} is used, and not the file, which differs. Write ./{name} for that.",
            name=name,
        )
        warn([note])
    if name in project.names or research.group_named(project, name) is not None:
        return name
    request = importing.ImportRequest(name, to_keep=to_keep)
    try:
        vectors, notes = importing.import_vectors(project, request, progress)
    except StudioError as error:
        raise StudioError(f"{research.no_such_side(project, name)} {error}") from None
    warn(notes)
    return importing.add_imported(project, vectors, request).name
