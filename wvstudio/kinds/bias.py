"""WEAT on four lists of words, for the whole text and for each group."""

import math
from dataclasses import replace

import numpy as np

from wvstudio.actions import run_selection
from wvstudio.analysis.asking.concepts import as_item, split_items
from wvstudio.analysis.change import bias, shared_vectors
from wvstudio.analysis.change.bias import LISTS, Bias, BiasRequest
from wvstudio.analysis.change.in_groups import RESAMPLES
from wvstudio.analysis.change.units import named_sources, units_of
from wvstudio.analysis.research.repeats import MOST_REPEATS, Repeat, train_repeats
from wvstudio.analysis.vectors.members import written_out
from wvstudio.analysis.vectors.space import VectorSpace
from wvstudio.charts import Chart, ResultTable, Series, estimates, rounded
from wvstudio.errors import StudioError
from wvstudio.i18n import join_list, join_sentences, tr, tr_noop
from wvstudio.kinds import groups
from wvstudio.kinds.command import Argument, Command
from wvstudio.kinds.job import Job
from wvstudio.kinds.kind import Kind, run_names
from wvstudio.text.corpus import Corpus
from wvstudio.text.documents import grouping
from wvstudio.text.documents.grouping import Grouping
from wvstudio.text.documents.selection import covers, narrowed, selected, subset_of
from wvstudio.training.contents import ProjectContents
from wvstudio.training.results import ResultRecord, RunRef
from wvstudio.training.retraining_spec import RetrainingSpec
from wvstudio.training.vector_source import VectorSource

BiasResult = ResultRecord[BiasRequest, Bias]

_TWO_TESTS = tr_noop(
    "WEAT (Caliskan, Bryson and Narayanan 2017) set X ({x}) and Y ({y}) against A ({a}) and B ({b}). "
    "p is the larger of two one-sided tests, over {splits} of X and Y, and of A and B (seed {seed})."
)
_ONE_TEST = tr_noop(  # for a result that an older version stored
    "WEAT (Caliskan, Bryson and Narayanan 2017) set X ({x}) and Y ({y}) against A ({a}) and B ({b}). "
    "p is one-sided, over {splits} of X and Y (seed {seed})."
)


def _known_lists(space: VectorSpace, spelt: bias.Lists) -> tuple[bias.Lists, list[str]]:
    """The lists without the words that have no vector, and those words."""
    lists = {
        name: [word for word in words if word in space.embeddings] for name, words in spelt.items()
    }
    for name, words in lists.items():
        if not words:
            raise StudioError(
                tr(
                    "No word of the list {name} has a vector in {run}: {words}. Give words that the text uses.",
                    name=name.upper(),
                    run=space.name,
                    words=join_list(spelt[name]) or tr("none"),
                )
            )
    for first, second in ("xy", "ab"):
        if both := [word for word in lists[first] if word in lists[second]]:
            raise StudioError(
                tr(
                    "“{word}” is in both {first} and {second}. Take it out of one.",
                    word=both[0],
                    first=first.upper(),
                    second=second.upper(),
                )
            )
    missing = [word for words in spelt.values() for word in words if word not in space.embeddings]
    return lists, list(dict.fromkeys(missing))


def _source(
    contents: ProjectContents, request: BiasRequest, is_by_group: bool
) -> VectorSource | None:
    """None if vectors are to be counted from the text."""
    if request.svd:
        return None
    if request.run is None and contents.corpus:
        whole = run_selection.latest_whole_run(contents, borrowed=request.borrowed)
        if is_by_group or request.where:  # imported vectors must be named
            return whole
        if not whole:
            return contents.imported[-1] if contents.imported else None
        if request.borrowed and whole.borrows_vectors:
            return whole
    source = run_selection.learned_source(contents, request.run)
    if not source.subset or covers(contents.require_corpus(), source.subset, request.where):
        return source
    if is_by_group:
        raise StudioError(
            tr(
                "{run} was trained only on {groups}, so it cannot measure all groups alike. "
                "Choose or train a run on the whole text.",
                run=source.name,
                groups=source.subset,
            )
        )
    if request.where:
        raise StudioError(
            tr(
                "{run} was trained only on {groups}, so it cannot speak of another selection. "
                "Choose or train a run on the whole text.",
                run=source.name,
                groups=source.subset,
            )
        )
    return source


def _with_plain_kind(request: BiasRequest) -> BiasRequest:
    """Naming the vectors of the text, the model or both says whether to borrow."""
    if request.vectors == "text" and request.borrowed:
        raise StudioError(
            tr("The text's own vectors have no borrowed knowledge. Ask for one of the two."),
            flag="--borrowed",
        )
    borrowed = request.borrowed or request.vectors in ("model", "both")
    vectors = "input" if request.vectors in ("text", "both") else request.vectors
    return replace(request, vectors=vectors, borrowed=borrowed)


def find(job: Job, request: BiasRequest) -> BiasResult:
    contents = job.contents
    request = _with_plain_kind(request)
    is_by_group = request.by is not None or request.has_periods
    if source := _source(contents, request, is_by_group):
        source = run_selection.for_finding(source, request.borrowed)
        spec = RetrainingSpec.of(source) if request.repeats else None
        space = run_selection.space_of(contents, source, request.vectors, job.progress)
        borrowed = groups.is_borrowing(job, [source], request.borrowed)
        request = replace(request, run=source.name, borrowed=borrowed)
    elif request.vectors != "input":
        raise StudioError(tr("Counted SVD vectors are input vectors only. Choose a trained run."))
    else:
        spec = RetrainingSpec(shared_vectors.SETTINGS, (shared_vectors.SETTINGS,))
        space, request, _ = groups.shared_space(job, replace(request, svd=True))
    space = replace(space, word_lists=contents.word_lists)
    spelt = {name: written_out(space, getattr(request, name)) for name in LISTS}
    x, y, a, b = (tuple(map(as_item, words)) for words in spelt.values())
    request = replace(request, x=x, y=y, a=a, b=b)
    vectors = bias.list_vectors(space, spelt)
    lists, missing = _known_lists(replace(space, embeddings=vectors), spelt)
    found = bias.weat(vectors, lists, request.seed)
    if request.unit and contents.corpus:  # an unknown column is refused even where none is needed
        named_sources(contents.corpus, request.unit)
    if is_by_group or request.where or request.repeats:
        if not (space.corpus and request.vectors == "input"):
            raise StudioError(
                tr(
                    "Groups, selections and intervals need a text, and input vectors. Use those in a project with a text, or leave them out."
                )
            )
        found, request = _in_the_text(job, space, space.corpus, lists, found, request)
        if spec and request.repeats:
            subset = narrowed(space.corpus, space.subset, request.where)
            sources = named_sources(space.corpus, request.unit)
            plan = [
                Repeat(spec, subset, request.seed + n, "bootstrap", sources=sources)
                for n in range(request.repeats)
            ]
            repeats = train_repeats(space.corpus, plan, job.executor, job.progress)
            spaces = [VectorSpace(space.name, each, space.corpus, subset) for each in repeats]
            low, high = bias.interval_from_repeats(found.effect, spaces, lists)
            found = replace(found, low=low, high=high)
    found = replace(found, missing=missing + found.missing)
    return ResultRecord("bias", "bias", request, found, (RunRef.of(source),) if source else ())


def _in_the_text(
    job: Job,
    space: VectorSpace,
    corpus: Corpus,
    lists: bias.Lists,
    found: Bias,
    request: BiasRequest,
) -> tuple[Bias, BiasRequest]:
    """From the effect in the vectors to that in the selected documents, and in each group."""
    if request.where and space.subset.sentences != subset_of(corpus, (), request.where).sentences:
        numbers = np.where(selected(corpus, request.where), 0, -1)
        units = units_of(corpus, Grouping(request, [""], numbers), request.unit)
        found = bias.in_selection(corpus, space, units, lists, request.seed)
    if request.by is None and not request.has_periods:
        return found, request
    grouped = grouping.group_by(corpus, request)
    units = units_of(corpus, grouped, request.unit)
    effects = bias.in_each_group(corpus, space, units, lists, request.seed, job.progress)
    found = replace(found, groups=effects, units=units.summary)
    return found, request.with_selection(grouped.selection)


def _measure(job: Job, request: BiasRequest) -> BiasResult:
    if not request.repeats:
        job.refuse_cluster()
    return find(job, request)


def _cautions(result: BiasResult) -> list[str]:
    return _missing_notes(result) + _shortness_notes(result)


def _shortness_notes(result: BiasResult) -> list[str]:
    """With three words a side there are 20 splits, so p is at least 0.05."""
    found = result.findings
    if found.p_attributes is None:  # an older version shuffled only X and Y
        return []
    missing = set(map(as_item, found.missing))
    sizes = [
        [sum(each.side == side for each in found.words) for side in "xy"],
        [len(set(words) - missing) for words in (result.request.a, result.request.b)],
    ]
    if all(math.comb(first + second, first) > 20 for first, second in sizes):
        return []
    return [tr("Lists this short cannot give a p below 0.05. Give each four words or more.")]


def _missing_notes(result: BiasResult) -> list[str]:
    if not (missing := ", ".join(result.findings.missing)):
        return []
    if result.findings.is_in_contexts:
        return [
            tr(
                "Left out, since the selected documents have too little of them: {words}.",
                words=missing,
            )
        ]
    return [tr("Left out, since they have no vector: {words}.", words=missing)]


def _describe_p(result: BiasResult) -> list[str]:
    found = result.findings
    if found.p_attributes is None:  # an older version shuffled only X and Y
        return []
    told = tr(
        "p is the larger of two tests, which shuffle the words of X and Y (p = {targets:.2g}) and those of A and B (p = {attributes:.2g}).",
        targets=found.p_targets,
        attributes=found.p_attributes,
    )
    return [told]


def word_table(result: BiasResult) -> ResultTable:
    found = result.findings
    sentences = [
        tr(
            "The effect is {effect:.2f}, with p = {p:.2g}. Above 0, X leans to A and Y to B.",
            effect=found.effect,
            p=found.p,
        ),
        *_describe_p(result),
    ]
    if found.low is not None:
        sentences.append(
            tr(
                "For these very words, resampling the text gives the effect a 95% interval of {low:.2f} to {high:.2f}.",
                low=found.low,
                high=found.high,
            )
        )
    else:
        sentences.append(
            tr(
                "p speaks of these word lists only. Repeats show how much the effect owes to this very text."
            )
        )
    sentences += _cautions(result)
    columns = [tr("Word"), tr("List"), tr("Nearer to A than B"), tr("Part of the effect")]
    rows = [
        [each.word, each.side.upper(), rounded(each.association), rounded(each.part)]
        for each in found.words
    ]
    return ResultTable(tr("Bias"), join_sentences(*sentences), columns, rows, of_words=True)


def group_table(result: BiasResult) -> ResultTable:
    columns = [
        result.request.by or "",
        tr("Effect"),
        tr("Low"),
        tr("High"),
        "p",
        tr("Too rare there"),
    ]
    rows = [
        [
            each.group,
            *(rounded(value, 2) for value in (each.effect, each.low, each.high)),
            "" if each.p is None else each.p,
            ", ".join(each.missing),
        ]
        for each in result.findings.groups
    ]
    about = tr(
        "The 95% intervals come from resampling each group's documents, or blocks of text if documents are few. A group needs two words of X and of Y."
    )
    if result.findings.units:
        about = tr(
            "The 95% intervals come from resampling each group's units. A group needs two words of X and of Y."
        )
        about = join_sentences(about, *groups.unit_notes(result))
    return ResultTable(tr("Bias by {column}", column=result.request.by), about, columns, rows)


def word_chart(result: BiasResult) -> Chart:
    words = sorted(result.findings.words, key=lambda each: -each.association)
    series = [Series("", [0, 0], [0.5, 0.5 - len(words)], None)]
    for colour, side in enumerate("xy"):
        indices = np.flatnonzero([each.side == side for each in words])
        values = [words[index].association for index in indices]
        series.append(Series(side.upper(), values, -indices, colour, dots=True, joined=False))
    about = tr("Words right of the line lean to A, and those left of it to B.")
    rows = [each.word for each in words]
    return Chart(tr("Bias"), series, tr("Nearer to A than B"), about=about, rows=rows)


def group_chart(contents: ProjectContents, result: BiasResult) -> Chart:
    found = result.findings.groups
    return Chart(
        tr("Bias by {column}", column=result.request.by),
        [estimates("", [(each.effect, each.low, each.high) for each in found])],
        y_title=tr("Effect"),
        about=tr("The bars are 95% intervals."),
        categories=[each.group for each in found],
        is_ordered=groups.are_ordered(contents, result),
        from_zero=True,
    )


def _tables(contents: ProjectContents, result: BiasResult) -> list[ResultTable]:
    by_group = [group_table(result)] if result.findings.groups else []
    words = word_table(result)
    notes = groups.selection_notes(contents, result) + groups.source_notes(contents, result)
    about = join_sentences(words.about, *notes, *([] if by_group else groups.unit_notes(result)))
    return [replace(words, about=about), *by_group]


def _charts(contents: ProjectContents, result: BiasResult) -> list[Chart]:
    by_group = [group_chart(contents, result)] if result.findings.groups else []
    return [word_chart(result), *by_group]


def _describe_text(contents: ProjectContents, result: BiasResult) -> list[str]:
    if result.request.by:
        return [groups.describe_groups(contents, result)]
    if not contents.corpus or (groups.import_notes(contents, result) and not result.request.where):
        return []
    notes = groups.selection_notes(contents, result) + groups.unit_notes(result)
    return [groups.describe_corpus(contents.corpus), *notes]


def _methods(contents: ProjectContents, result: BiasResult) -> list[str]:
    request, found = result.request, result.findings
    lists = {name: ", ".join(getattr(request, name)) for name in LISTS}
    splits = (
        tr("all splits")
        if found.is_exact
        else tr("{count:,} random splits", count=bias.RANDOM_SPLITS)
    )
    test = _ONE_TEST if found.p_attributes is None else _TWO_TESTS
    sentences = [
        *_describe_text(contents, result),
        groups.describe_vectors(contents, result),
        tr(test, **lists, splits=splits, seed=request.seed),
        *_cautions(result),
    ]
    if found.is_in_contexts:
        sentences.append(
            tr(
                "X and Y had à la carte vectors (Khodak et al. 2018) from the selected documents, and A and B kept theirs."
            )
        )
    if request.repeats and request.unit:
        sentences.append(
            tr(
                "The interval is from the spread of {count} retrainings on text resampled by {unit}.",
                count=request.repeats,
                unit=request.unit,
            )
        )
    elif request.repeats:
        sentences.append(
            tr(
                "The interval is from the spread of {count} retrainings on resampled documents, or blocks of text if documents are few.",
                count=request.repeats,
            )
        )
    elif found.is_in_contexts:
        sentences.append(
            tr("The interval is from {count} resamples of the units.", count=RESAMPLES)
        )
    if request.by:
        sentences.append(
            tr(
                "In each group, X and Y had à la carte vectors (Khodak et al. 2018), and A and B kept theirs."
            )
        )
    return sentences


_LIST = Argument("Words, wildcards and phrases, or a saved list.", "W,W,…", split=split_items)
KIND = Kind(
    key="bias",
    title=tr_noop("Bias"),
    tab="bias",
    request=BiasRequest,
    findings=Bias,
    command=Command(
        "bias",
        "WEAT: whether X leans to A, and Y to B.",
        BiasRequest,
        _measure,
        described={
            **dict.fromkeys(LISTS, _LIST),
            "repeats": Argument(
                "Retrain on resampled text, for an interval.", bounds=(2, MOST_REPEATS)
            ),
        },
        retrains=True,
        takes_vector_file=True,
    ),
    tables=_tables,
    charts=_charts,
    subject=lambda *shown: run_names(*shown) or "SVD",
    methods=_methods,
    cautions=_cautions,
)
