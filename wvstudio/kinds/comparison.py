"""The words that differ between two runs, imported vectors or vector files."""

from dataclasses import asdict, dataclass, replace

from wvstudio.actions import importing, run_selection
from wvstudio.analysis.change.ranking import ChangeRequest
from wvstudio.analysis.research import comparison
from wvstudio.analysis.research.comparison import SPLITS, Comparison, ComparisonRequest, Side
from wvstudio.charts import ResultTable
from wvstudio.errors import StudioError
from wvstudio.i18n import join_sentences, tr, tr_noop
from wvstudio.kinds import change, groups
from wvstudio.kinds.command import Command, repeat_line
from wvstudio.kinds.job import Job
from wvstudio.kinds.kind import Kind
from wvstudio.settings import flag
from wvstudio.text.corpus import Corpus
from wvstudio.text.documents import grouping
from wvstudio.text.documents.columns import known_values
from wvstudio.text.documents.selection import SelectionWithUnit
from wvstudio.text.subset import Subset
from wvstudio.training.contents import ProjectContents
from wvstudio.training.project import ProjectData
from wvstudio.training.results import AnyResult, ResultRecord, RunRef
from wvstudio.training.retraining_spec import RetrainingSpec, retrainable
from wvstudio.training.run import RunRecord
from wvstudio.training.vector_source import VectorSource

ComparisonResult = ResultRecord[ComparisonRequest, Comparison]


def _group_named(project: ProjectData, name: str) -> str | None:
    """The group that a side of a comparison means. A run of the same name comes first."""
    if name in project.names:
        return None
    spellings = (name, name.removeprefix(groups.GROUP_PREFIX))
    return next((each for each in spellings if each in project.corpus.groups), None)


def _no_such_side(project: ProjectData, name: str) -> str:
    known = "; ".join(filter(None, [", ".join(project.names), known_values(project.corpus)]))
    return tr("“{name}” is no run or group ({known}).", name=name, known=known)


def find(job: Job, request: ComparisonRequest) -> ComparisonResult:
    project = job.project
    sides = []
    sources: list[VectorSource] = []
    template = None  # the run whose settings the groups are trained with
    for name in (request.first, request.second):
        if (group := _group_named(project, name)) is not None:
            template = retrainable(run_selection.learned_source(project, request.run))
            template = template if request.borrowed else template.without_pretrained
            sources.append(template)
            sides.append(Side(group, None, RetrainingSpec.of(template), Subset((group,))))
        elif name in project.names:
            source = run_selection.for_finding(project.named(name), request.borrowed)
            sources.append(source)
            if isinstance(source, RunRecord) and not source.predictor.is_pretrained:
                sides.append(Side.of_run(source))
            else:
                sides.append(Side(name, run_selection.space_of(project, source).embeddings))
        else:
            raise StudioError(_no_such_side(project, name))
    first, second = sides
    found = comparison.compare(
        project.corpus, first, second, job.executor, job.progress, request.seed
    )
    borrowed = groups.is_borrowing(job, sources, request.borrowed)
    request = replace(request, run=template.name if template else None, borrowed=borrowed)
    distinct = tuple(dict.fromkeys(map(RunRef.of, sources)))
    return ResultRecord("comparison", "comparison", request, found, distinct)


def _is_sound(_: Corpus, result: ComparisonResult) -> bool:
    found = result.findings
    arrays = (found.distances, found.noises, found.excesses)
    return bool(found.words) and all(each.shape == (len(found.words),) for each in arrays)


def side_names(contents: ProjectContents, result: ComparisonResult) -> list[str]:
    renamed = contents.present_names(result)
    return [
        side.name if side.is_group else renamed.get(side.name, side.name)
        for side in result.findings.sides
    ]


def table(contents: ProjectContents, result: ComparisonResult) -> ResultTable:
    differences = result.findings.differences
    about = tr(
        "{flagged:,} of {shared:,} shared words differ by clearly more than their noise.",
        flagged=sum(each.flagged for each in differences),
        shared=len(differences),
    )
    about = join_sentences(
        about,
        tr(
            "This is a rule of thumb with no p, and it cannot tell the models' part from the texts'. Groups of documents get a proper test."
        ),
        *groups.describe_borrowing(contents, result),
    )
    answers = {True: tr("yes"), False: tr("no")}
    columns = [tr("Word"), tr("Difference"), tr("Noise"), tr("Beyond the noise")]
    rows = [
        [each.word, round(each.distance, 3), round(each.noise, 3), answers[each.flagged]]
        for each in differences
    ]
    return ResultTable(
        " / ".join(side_names(contents, result)), about, columns, rows, of_words=True
    )


def _methods(contents: ProjectContents, result: ComparisonResult) -> list[str]:
    sentence = tr(
        "Each side was retrained on {splits} pairs of disjoint halves of its text, all of one size, and aligned by "
        "orthogonal Procrustes. A word's distance between the sides was set against that between two halves of one side.",
        splits=SPLITS,
    )
    return [sentence, *groups.describe_borrowing(contents, result)]


@dataclass(frozen=True)
class _Sides(SelectionWithUnit):
    """Of `compare`, which gives a result of the kind `change` if both sides are groups."""

    first: str
    second: str
    run: str | None = None
    svd: bool = False
    seed: int = 1
    phrases: tuple[str, ...] = ()
    borrowed: bool = False


def _are_groups(project: ProjectData, given: _Sides) -> bool:
    """A run of the same name comes first."""
    if given.by is not None:
        return True
    names = [given.first, given.second]
    plain = [name.removeprefix(groups.GROUP_PREFIX) for name in names]
    return not any(name in project.names for name in names) and any(
        grouping.find_groups(project.corpus, each, replace(given, where=()))
        for each in (names, plain)
    )


def _compare(job: Job, given: _Sides) -> AnyResult:
    project = job.project
    names = (given.first, given.second)
    if _are_groups(project, given):
        job.refuse_cluster()
        request = ChangeRequest(
            names, given.run, given.svd, given.seed, given.phrases, given.borrowed
        )
        return change.find(job, request.with_selection(given))

    has_group = any(_group_named(project, name) is not None for name in names)
    for_groups = {
        "svd": given.svd,
        "phrase": bool(given.phrases),
        **{name: bool(value) for name, value in given.selection.items()},
        "run": given.run is not None and not has_group,
    }
    for name in (name for name, is_given in for_groups.items() if is_given):
        raise StudioError(
            tr(
                "{flag} is for comparing groups of documents, and “{first}” and “{second}” are not two groups. Leave it out.",
                flag=flag(name),
                first=given.first,
                second=given.second,
            )
        )
    if not job.will_keep:  # a vector file joins the project only along with the result
        job = replace(job, contents=project.copy())
    first, second = (_imported_if_a_file(job, name) for name in names)
    return find(job, ComparisonRequest(first, second, given.run, given.seed, given.borrowed))


def _imported_if_a_file(job: Job, name: str) -> str:
    """Returns the side's name in the project."""
    project = job.project
    if any(
        each.name == name and importing.differs_from_file(each, name) for each in project.imported
    ):
        note = tr(
            "The project's own {name} is used, and not the file, which differs. Write ./{name} for that.",
            name=name,
        )
        job.warn([note])
    if name in project.names or _group_named(project, name) is not None:
        return name
    request = importing.ImportRequest(name, to_keep=job.will_keep)
    try:
        vectors, notes = importing.import_vectors(project, request, job.progress)
    except StudioError as error:
        raise StudioError(join_sentences(_no_such_side(project, name), str(error))) from None
    job.warn(notes)
    return importing.add_imported(project, vectors, request).name


def _repeat(contents: ProjectContents, result: ComparisonResult, project: str) -> str:
    first, second = (
        groups.GROUP_PREFIX + name if side.is_group and name in contents.names else name
        for side, name in zip(result.findings.sides, side_names(contents, result), strict=True)
    )
    asked = result.request
    given = _Sides(first, second, run=asked.run, seed=asked.seed, borrowed=asked.borrowed)
    return repeat_line(_COMMAND, project, given)


_COMMAND = Command(
    "compare",
    "The words whose use differs most between two runs, groups or vector files.",
    _Sides,
    _compare,
    positional=["first", "second"],
    takes_top=True,
    retrains=True,
)
KIND = Kind(
    key="comparison",
    title=tr_noop("Comparison"),
    request=ComparisonRequest,
    findings=Comparison,
    is_sound=_is_sound,
    command=_COMMAND,
    tables=lambda contents, result: [table(contents, result)],
    subject=lambda contents, result: " / ".join(side_names(contents, result)),
    methods=_methods,
    value=lambda _, result: [asdict(each) for each in result.findings.differences],
    top=10,
    repeat=_repeat,
)
