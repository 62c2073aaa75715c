"""A word's uses, sorted into its senses."""

import contextlib
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from wvstudio.actions import run_selection
from wvstudio.actions.record import cited
from wvstudio.analysis.asking import hits
from wvstudio.analysis.asking.concepts import parse_concept
from wvstudio.analysis.asking.concordance import CHARACTERS_AROUND, Line, line_at
from wvstudio.analysis.change import shared_vectors, uses
from wvstudio.analysis.senses import clustering, use_vectors
from wvstudio.analysis.senses.sample import Sample, sample_uses
from wvstudio.analysis.senses.sorting import FEWEST_USES, Senses, SensesRequest, sort_uses
from wvstudio.analysis.vectors.word_weights import SMOOTHING
from wvstudio.charts import Chart, LazyRows, Quotation, ResultTable, Series, rounded
from wvstudio.common import Array
from wvstudio.embeddings import Embeddings
from wvstudio.errors import MissingModelError, StudioError
from wvstudio.i18n import join_sentences, tr, tr_noop
from wvstudio.kinds import groups, lines
from wvstudio.kinds.command import Argument, Command
from wvstudio.kinds.job import Job
from wvstudio.kinds.kind import Kind
from wvstudio.models.pretrained import hub
from wvstudio.models.pretrained.encoder import Encoder
from wvstudio.models.pretrained.reference import ModelReference, context_model
from wvstudio.models.weights import all_within
from wvstudio.text.corpus import Corpus
from wvstudio.text.documents.columns import typed_columns, usual_column
from wvstudio.text.documents.grouping import Grouping, group_by
from wvstudio.text.documents.selection import selected
from wvstudio.text.words.tokenizer import UNSPACED
from wvstudio.training.contents import ProjectContents
from wvstudio.training.results import ResultRecord, RunRef
from wvstudio.training.run import RunRecord
from wvstudio.training.vector_source import VectorSource

SensesResult = ResultRecord[SensesRequest, Senses]

_MOST_SAMPLED = 5000  # clustering holds a number for each pair
_MOST_UNASKED_GROUPS = 40
_FEWEST_FOR_A_DOT = 5  # uses in a group


def find(job: Job, request: SensesRequest) -> SensesResult:
    project = job.project
    corpus = project.corpus
    grouped = _grouping(corpus, request)
    found = hits.required_hits(corpus, parse_concept(corpus, project.word_lists, request.word))
    found = found.select(selected(corpus, request.where)[found.documents(corpus)])
    sample = sample_uses(corpus, found, grouped.numbers, request.sample, request.seed)
    _refuse_too_few(request, sample)
    source = _source(project, request)
    if model := model_of(source):
        encoder = _encoder(model)
        views = use_vectors.from_model(corpus, sample.hits, encoder, job.progress)
        labels = clustering.senses_of(views, clustering.OF_MODEL, request.count)
        senses = replace(
            sort_uses(corpus, sample, views, labels, grouped.names),
            model=cited(model),
            is_for_passages=not encoder.fills_blanks,
        )
    else:
        views = [use_vectors.from_text(corpus, sample.hits, _embeddings(job, source))]
        labels = clustering.senses_of(views, clustering.OF_TEXT, request.count)
        senses = sort_uses(corpus, sample, views, labels, grouped.names)
    request = replace(
        request.with_selection(grouped.selection),
        word=request.word.strip(),
        run=source.name if source else None,
        svd=not source,
    )
    name = f"senses ({' '.join(request.word.split())[:100]})"
    sources = (RunRef.of(source),) if source else ()
    return ResultRecord(name, "senses", request, senses, sources)


def _encoder(model: ModelReference) -> Encoder:
    try:
        return hub.load(model)
    except MissingModelError as error:
        way_out = tr("Another run's vectors, such as a CBOW part's, can sort the uses without it.")
        error.add_way_out(way_out, "--run")
        raise


def model_of(source: VectorSource | None) -> ModelReference | None:
    return context_model(source.settings) if isinstance(source, RunRecord) else None


def _source(contents: ProjectContents, request: SensesRequest) -> VectorSource | None:
    """By default the latest run with a pretrained model, or else with vectors. None for SVD's."""
    source = groups.named_source(contents, request.run, request.svd)
    if not source and not request.svd:
        source = next(filter(model_of, contents.runs[::-1]), None)
        source = source or run_selection.latest_whole_run(contents)
    # Vectors that saw only some of the text lack the words around the other uses.
    return source if source and (model_of(source) or not source.subset) else None


def _embeddings(job: Job, source: VectorSource | None) -> Embeddings:
    if source:
        return run_selection.space_of(job.project, source, progress=job.progress).text_embeddings
    return shared_vectors.counted_vectors(job.project.corpus, job.progress)


def _grouping(corpus: Corpus, request: SensesRequest) -> Grouping:
    """Unless a column is asked for, the usual one, if that makes a few groups."""
    if request.by or request.has_periods:
        return group_by(corpus, request)
    if typed_columns(corpus) and usual_column(corpus):
        with contextlib.suppress(StudioError):  # the selected documents may have no value in it
            if 1 < len((grouped := group_by(corpus, request)).names) <= _MOST_UNASKED_GROUPS:
                return grouped
    return Grouping(
        replace(request.without_unit, by=None), [], np.full(len(corpus.document_names), -1)
    )


def _refuse_too_few(request: SensesRequest, sample: Sample) -> None:
    if sample.total >= FEWEST_USES:
        return
    told = tr(
        "“{word}” has too few uses to sort into senses: {count}, and it takes {fewest}. Read its passages instead.",
        word=request.word.strip(),
        count=sample.total,
        fewest=FEWEST_USES,
    )
    loosen = [tr("Or loosen the selection.")] * bool(request.where)
    raise StudioError(join_sentences(told, *_copy_notes(sample.in_copies), *loosen))


def _is_sound(corpus: Corpus, result: SensesResult) -> bool:
    found = result.findings
    shape = found.hits.places.shape
    return (
        lines.are_in_text(corpus, found.hits)
        and all(
            each.shape == shape and each.dtype.kind == "i" for each in (found.labels, found.groups)
        )
        and (found.weights.shape, found.points.shape) == (shape, (*shape, 2))
        and bool(found.words and (found.weights > 0).all())
        and np.unique(found.labels).tolist() == list(range(len(found.words)))
        and all_within(found.groups, -1, len(found.group_names))
    )


def lines_of(corpus: Corpus, result: SensesResult, sense: int, around: int = 70) -> Sequence[Line]:
    """The most typical first."""
    own = result.findings.hits.select(result.findings.labels == sense)
    around //= 2 if UNSPACED.search(result.request.word) else 1  # its letters are wide
    return LazyRows(
        len(own.places), lambda n: line_at(corpus, int(own.places[n]), int(own.lengths[n]), around)
    )


def _group_shares(found: Senses) -> Array:
    """(groups, senses), and NaN for a group without a use."""
    counts = found.counts_by_group
    totals = counts.sum(axis=1, keepdims=True)
    return counts / np.where(totals, totals, np.nan)


def _value(contents: ProjectContents, result: SensesResult) -> list[dict[str, Any]]:
    found = result.findings
    counts, shares = found.counts_by_group, _group_shares(found)
    rows = []
    for sense, words in enumerate(found.words):
        own = [line.as_value() for line in lines_of(contents.require_corpus(), result, sense)]
        by_group = [
            {"group": name, "count": int(count), "share": None if np.isnan(share) else float(share)}
            for name, count, share in zip(
                found.group_names, counts[:, sense], shares[:, sense], strict=True
            )
        ]
        share = float(found.shares[sense])
        rows.append(
            {"count": len(own), "share": share, "words": words, "groups": by_group, "lines": own}
        )
    return rows


def _subject(_: ProjectContents, result: SensesResult) -> str:
    return f"“{result.request.word}”"


def _title(result: SensesResult) -> str:
    return tr("Senses of “{word}”", word=result.request.word)


def _names(found: Senses, words: int = 2) -> list[str]:
    return [
        " ".join([f"{n}.", ", ".join(own[:words])]).strip() for n, own in enumerate(found.words, 1)
    ]


def _copy_notes(count: int) -> list[str]:
    told = tr(
        "Copies of a document count once, which leaves out {count:,} of the uses.", count=count
    )
    return [told] * bool(count)


def _sample_notes(found: Senses) -> list[str]:
    if len(found.labels) == found.total:
        return []
    told = tr(
        "These are a random {count:,} of its {total:,} uses.",
        count=len(found.labels),
        total=found.total,
    )
    spread = tr(
        "The groups give equal numbers where they can, and a sense's share of all uses allows for that."
    )
    return [told, *[spread] * (len(found.group_names) > 1)]


def _trust_notes(result: SensesResult) -> list[str]:
    told = tr(
        "No pretrained model was used, so the uses are sorted by the words around them. That often finds topics, and not senses: read the lines before you trust it."
    )
    weak = tr(
        "This model fills no blanks. One that was made for passages tells few senses apart, so try the automatic choice of model."
    )
    return [told] * (not result.findings.model) + [weak] * result.findings.is_for_passages


def _count_notes(result: SensesResult) -> list[str]:
    found, asked = len(result.findings.words), result.request.count
    if asked is None:
        return [tr("Only one sense was found: the uses do not fall into distinct groups.")] * (
            found == 1
        )
    if found < asked:
        return [tr("The uses are too alike to make {count} senses.", count=asked)]
    return [tr("The number of senses was asked for, not found.")]


def _cautions(result: SensesResult) -> list[str]:
    found = result.findings
    return [
        *_count_notes(result),
        *_trust_notes(result),
        *_sample_notes(found),
        *_copy_notes(found.in_copies),
    ]


def sense_table(contents: ProjectContents, result: SensesResult) -> ResultTable:
    found = result.findings
    notes = _cautions(result) + hits.describe_tally(found.hits.tally)
    notes += groups.selection_notes(contents, result) + groups.import_notes(contents, result)
    if found.model:
        name = ModelReference.parse(found.model).name
        notes.append(tr("Sorted by the pretrained model {name}.", name=name))
    columns = [tr("Sense"), tr("Uses"), tr("Share, %"), tr("Telling words")]
    each = zip(np.bincount(found.labels).tolist(), found.shares.tolist(), found.words, strict=True)
    rows = [
        [number, count, rounded(100 * share, 1), ", ".join(words)]
        for number, (count, share, words) in enumerate(each, 1)
    ]
    return ResultTable(_title(result), join_sentences(*notes), columns, rows, wraps=True)


def _has_shares(found: Senses) -> bool:
    return len(found.words) > 1 and len(found.group_names) > 1


def _shares_title(result: SensesResult) -> str:
    return tr("Shares by {column}", column=result.request.by)


def _share_table(result: SensesResult) -> ResultTable:
    found = result.findings
    columns = [result.request.by or "", tr("Uses"), *(f"{name} (%)" for name in _names(found, 1))]
    totals = found.counts_by_group.sum(axis=1).tolist()
    rows = [
        [name, total, *(rounded(100 * share, 1) if total else "" for share in shares)]
        for name, total, shares in zip(
            found.group_names, totals, _group_shares(found).tolist(), strict=True
        )
    ]
    return ResultTable(_shares_title(result), "", columns, rows)


def _line_table(corpus: Corpus, result: SensesResult, sense: int) -> ResultTable:
    found = result.findings
    own = lines_of(corpus, result, sense, CHARACTERS_AROUND)
    numbers = found.groups[found.labels == sense]
    by = [result.request.by or ""] * bool(found.group_names)

    def row(index: int) -> list[str]:
        line, group = own[index], [*found.group_names, ""][numbers[index]]
        return [line.left, line.match, line.right, *[group] * len(by), line.document]

    return ResultTable(
        tr("Lines of sense {number}", number=sense + 1),
        tr("{sense}: the most typical lines first.", sense=_names(result.findings, 4)[sense]),
        [tr("Before"), tr("Match"), tr("After"), *by, tr("Document")],
        LazyRows(len(own), row),
        ends_at_right=0,
        quoted_at=LazyRows(len(own), lambda n: (own[n].id, own[n].position)),
    )


def _tables(contents: ProjectContents, result: SensesResult) -> list[ResultTable]:
    found, corpus = result.findings, contents.require_corpus()
    shares = [_share_table(result)] if _has_shares(found) else []
    by_sense = (_line_table(corpus, result, sense) for sense in range(len(found.words)))
    return [sense_table(contents, result), *shares, *by_sense]


def _map(corpus: Corpus, result: SensesResult) -> Chart:
    found = result.findings

    def dots(sense: int, name: str) -> Series:
        own = lines_of(corpus, result, sense)
        x, y = found.points[found.labels == sense].T
        return Series(
            name,
            x,
            y,
            sense,
            dots=True,
            joined=False,
            mark=sense,
            quotations=LazyRows(
                len(own), lambda n: Quotation(own[n].left, own[n].match, own[n].right)
            ),
            quoted_at=LazyRows(len(own), lambda n: (own[n].id, own[n].position)),
        )

    series = [dots(sense, name) for sense, name in enumerate(_names(found))]
    about = tr("A dot for each use. Like uses lie together, by PCA.")
    return Chart(_title(result), series, about=about, has_axes=False)


def _share_chart(contents: ProjectContents, result: SensesResult) -> Chart:
    found = result.findings
    shares = 100 * _group_shares(found)
    shares[found.counts_by_group.sum(axis=1) < _FEWEST_FOR_A_DOT] = np.nan
    at = np.arange(len(shares))
    series = [
        Series(name, at, shares[:, sense], sense, dots=True, mark=sense)
        for sense, name in enumerate(_names(found))
    ]
    return Chart(
        _shares_title(result),
        series,
        x_title=result.request.by or "",
        y_title=tr("Share, %"),
        about=tr("A group needs {count} uses for its dots.", count=_FEWEST_FOR_A_DOT),
        categories=found.group_names,
        is_ordered=groups.are_ordered(contents, result),
        from_zero=True,
    )


def _charts(contents: ProjectContents, result: SensesResult) -> list[Chart]:
    shares = [_share_chart(contents, result)] if _has_shares(result.findings) else []
    return [_map(contents.require_corpus(), result), *shares]


def _methods(contents: ProjectContents, result: SensesResult) -> list[str]:
    found, request = result.findings, result.request
    sentences = [groups.describe_corpus(contents.require_corpus())]
    sentences += groups.selection_notes(contents, result) + hits.describe_tally(found.hits.tally)
    sentences += [groups.describe_grouping(request)] if found.group_names else []
    sentences.append(
        tr(
            "Of the {total:,} uses of “{word}”, {count:,} were sorted (seed {seed}).",
            total=found.total,
            word=request.word,
            count=len(found.labels),
            seed=request.seed,
        )
    )
    sentences += _sample_notes(found)[1:] + _copy_notes(found.in_copies)
    if found.model:
        model = ModelReference.parse(found.model)
        sentences.append(
            tr(
                "Each use was given two means of the last layer of the pretrained model {name} (revision {revision}): at the word, and over the {pieces} word pieces "
                "on each side. What counts as alike is therefore borrowed from the texts that this model read; the lines, the telling words and the counts are this text's.",
                name=model.name,
                revision=model.revision[:7],
                pieces=use_vectors.PIECES,
            )
        )
    else:
        contexts = tr(
            "Each use was given the mean of the centred vectors of the {window} words on each side, weighted by {a} / ({a} + their share of the text) and by 1 / √distance.",
            window=uses.WINDOW,
            a=SMOOTHING,
        )
        sentences += [groups.describe_vectors(contents, result), contexts]
    return [*sentences, _describe_clustering(result), _describe_telling_words()]


def _describe_clustering(result: SensesResult) -> str:
    rule = clustering.OF_MODEL if result.findings.model else clustering.OF_TEXT
    start = tr(
        "The uses were cut into up to {first} clusters by Ward's method, and the two whose centres were most alike were joined, again and again.",
        first=max(rule.clusters, result.request.count or 1),
    )
    if result.request.count:
        end = tr("That went on until {count} were left, as was asked.", count=result.request.count)
    else:
        end = tr(
            "That went on until each had {fewest} uses and {share:.0%} of all, and no two were within a cosine distance of {limit}, corrected for their sizes.",
            limit=rule.limit,
            fewest=clustering.FEWEST_USES,
            share=rule.least_share,
        )
    sentences = [start, end, tr("Each use then went to the nearest centre.")]
    if result.findings.model and not result.request.count:
        sentences.append(
            tr(
                "That distance was the word's own. If it left several senses, two clusters were also kept apart where its geometric mean with their contexts' distance was above {limit}.",
                limit=rule.joint_limit,
            )
        )
    return join_sentences(*sentences)


def _describe_telling_words() -> str:
    return tr(
        "Telling words stand within {window} words of a sense more often than of the others, by a log likelihood ratio.",
        window=uses.WINDOW,
    )


KIND = Kind(
    key="senses",
    title=tr_noop("Senses"),
    tab="words",
    request=SensesRequest,
    findings=Senses,
    is_sound=_is_sound,
    command=Command(
        "senses",
        "A word's uses, sorted into its senses.",
        SensesRequest,
        find,
        positional=["word"],
        described={
            "word": Argument("A word, a phrase, a wildcard or a list, such as “bank, banks”."),
            "count": Argument(
                "Sort them into this many senses. By default the number is found.",
                "N",
                bounds=(1, clustering.MOST_SENSES),
            ),
            "sample": Argument(
                "Sort at most this many uses.",
                "N",
                bounds=(FEWEST_USES, _MOST_SAMPLED),
                is_pinned=True,
            ),
            "seed": Argument("For the sample.", is_pinned=True),
        },
        takes_top=True,
    ),
    tables=_tables,
    charts=_charts,
    subject=_subject,
    methods=_methods,
    value=_value,
    top=20,
    cautions=lambda result: _cautions(result) + hits.describe_missing(result.findings.hits.tally),
)
