"""A short paragraph for each result that says how it was found, for a paper's methods."""

from wvstudio.analysis.change import bias, shared_vectors, trend
from wvstudio.analysis.change.in_groups import RESAMPLES
from wvstudio.analysis.research.comparison import SPLITS
from wvstudio.i18n import tr
from wvstudio.storage.reports.tables import name_now
from wvstudio.training.contents import ProjectContents
from wvstudio.training.results import AnyResult


def _vectors(contents: ProjectContents, result: AnyResult) -> str:
    if result.sources:
        return tr(
            "The vectors were those of “{run}”, which the report describes.",
            run=name_now(contents, result.sources[0]),
        )
    settings = shared_vectors.SETTINGS
    return tr(
        "The vectors were an SVD of the whole text's PPMI, with a window of {window} and {dim} dimensions.",
        window=settings.window,
        dim=settings.dim,
    )


def _groups(result: AnyResult) -> str:
    request = result.request
    if request.width:
        return tr(
            "Documents were grouped by {column}, in periods of {width:g}.",
            column=request.by,
            width=request.width,
        )
    return tr("Documents were grouped by {column}.", column=request.by)


def _units(result: AnyResult) -> str:
    return tr("blocks of text") if result.findings.are_blocks else tr("documents")


def _test(result: AnyResult) -> str:
    return tr(
        "Each occurrence of a word was given the mean vectors of the four words on its left and on its right, "
        "and these were averaged within {units}. The studentised squared distance between two groups' means "
        "was tested by shuffling those among the groups (after Rodriguez, Spirling and Stewart 2023; seed {seed}).",
        units=_units(result),
        seed=result.request.seed,
    )


def _of_trend(contents: ProjectContents, result: AnyResult) -> list[str]:
    rest = tr(
        "Each p is from up to {shuffles:,} shuffles, and is not corrected for the number of periods. Distances are "
        "cosine distances less their mean under shuffling, with jackknife intervals. Neighbours and similarities use "
        "à la carte vectors (Khodak et al. 2018), with intervals from {resamples} resamples of the {units}.",
        shuffles=trend.SHUFFLES,
        units=_units(result),
        resamples=RESAMPLES,
    )
    return [_groups(result), _vectors(contents, result), _test(result), rest]


def _of_change(contents: ProjectContents, result: AnyResult) -> list[str]:
    rest = tr(
        "The {count:,} words with enough occurrences had from 1,000 to 200,000 shuffles each, and the false "
        "discovery rate was held at 5% (Benjamini and Hochberg 1995).",
        count=len(result.findings.words),
    )
    if result.request.groups:
        first, second = result.request.groups
        ends = tr("{first} was compared with {second}.", first=first, second=second)
    else:
        ends = tr("Each word was compared between the first and the last group with enough of it.")
    return [_groups(result), ends, _vectors(contents, result), _test(result), rest]


def _of_bias(contents: ProjectContents, result: AnyResult) -> list[str]:
    request = result.request
    lists = {name: ", ".join(getattr(request, name)) for name in bias.LISTS}
    splits = (
        tr("all splits")
        if result.findings.is_exact
        else tr("{count:,} random splits", count=bias.RANDOM_SPLITS)
    )
    told = [
        tr(
            "WEAT (Caliskan, Bryson and Narayanan 2017) set X ({x}) and Y ({y}) against A ({a}) and B ({b}). "
            "p is one-sided, over {splits} of X and Y (seed {seed}).",
            **lists,
            splits=splits,
            seed=request.seed,
        ),
        _vectors(contents, result),
    ]
    if missing := result.findings.missing:
        told.append(tr("Left out, since they have no vector: {words}.", words=", ".join(missing)))
    if request.repeats:
        told.append(
            tr(
                "The interval is from the spread of {count} retrainings on resampled documents, or blocks of text if documents are few.",
                count=request.repeats,
            )
        )
    if request.by:
        told += [
            _groups(result),
            tr(
                "In each group, X and Y had à la carte vectors (Khodak et al. 2018), and A and B kept theirs."
            ),
        ]
    return told


def methods_of(contents: ProjectContents, result: AnyResult) -> str:
    """Empty for the kinds whose table says all."""
    match result.kind:
        case "trend":
            told = _of_trend(contents, result)
        case "change":
            told = _of_change(contents, result)
        case "bias":
            told = _of_bias(contents, result)
        case "comparison":
            told = [
                tr(
                    "Each side was retrained on {splits} pairs of disjoint halves of its text, all of one size, and aligned by "
                    "orthogonal Procrustes. A word's distance between the sides was set against that between two halves of one side.",
                    splits=SPLITS,
                )
            ]
        case "stability":
            how = (
                tr("a bootstrap sample of the documents")
                if result.request.resample == "documents"
                else tr("the same text")
            )
            told = [
                tr(
                    "The model was retrained {count} times, each with a new seed, on {text}.",
                    count=result.request.repeats,
                    text=how,
                )
            ]
        case _:
            return ""
    return " ".join([*told, tr("The software was wvstudio {version}.", version=result.version)])
