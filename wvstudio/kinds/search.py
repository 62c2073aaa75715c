"""The passages that mean most nearly what a query, or another passage, does."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from wvstudio.actions import record
from wvstudio.actions.searching import MODEL_SHARE, Ranking, Search, SearchRequest
from wvstudio.analysis.asking.concordance import line_at
from wvstudio.analysis.vectors.passage_encoding import describe_pace
from wvstudio.charts import LazyRows, Quotation, ResultTable
from wvstudio.common import Array
from wvstudio.i18n import join_sentences, tr, tr_noop
from wvstudio.kinds import groups
from wvstudio.kinds.command import Argument, Command
from wvstudio.kinds.job import Job
from wvstudio.kinds.kind import Kind, run_names
from wvstudio.models.weights import all_within
from wvstudio.text import excerpts
from wvstudio.text.corpus import Corpus
from wvstudio.text.documents.labels import document_label
from wvstudio.text.words.tokenizer import UNSPACED
from wvstudio.training.contents import ProjectContents
from wvstudio.training.results import ResultRecord, RunRef

SearchResult = ResultRecord[SearchRequest, Ranking]
_NAME_LETTERS, _TITLE_LETTERS = 30, 60


def find(job: Job, request: SearchRequest) -> SearchResult:
    def tell_pace(seconds: float) -> None:
        if pace := describe_pace(seconds):
            reading = tr("The pretrained model reads the passages, once.")
            way_out = tr(
                "You may stop, and go on later. With “vectors” set to “text”, a search answers at once."
            )
            job.warn([join_sentences(reading, pace, way_out)])

    search = Search(job.project, request)
    found = search.rank(job.progress, tell_pace)
    source = search.source
    request = replace(request, run=source.name if source else None)
    sources = (RunRef.of(source),) if source else ()
    name = _query_text(job.project.corpus, request, found, _NAME_LETTERS)
    return ResultRecord(name, "search", request, found, sources)


def _query_text(corpus: Corpus, request: SearchRequest, found: Ranking, most: int) -> str:
    text = excerpts.readable(corpus, *found.liked) if found.liked else request.query
    text = "".join(filter(str.isprintable, " ".join(text.split())))
    return text if len(text) <= most else f"{text[:most].rstrip()}…"


def _is_sound(corpus: Corpus, result: SearchResult) -> bool:
    found = result.findings
    shape = (found.positions.size,)
    whole = (found.positions, found.marks, found.copies)
    return (
        all(each.shape == shape for each in (*whole, found.scores))
        and found.offsets.shape == (*shape, 2)
        and all(each.dtype.kind == "i" for each in (*whole, found.offsets))
        and all_within(found.positions, 0, corpus.word_count - 1)
        and all_within(found.marks, -1, corpus.word_count - 1)
        and all_within(found.offsets, 0, len(corpus.text))
        and all_within(found.scores, -1, 1)
        and all(0 <= offset <= len(corpus.text) for offset in found.liked or ())
    )


def _documents(corpus: Corpus, positions: Array) -> list[int]:
    return corpus.document_of(corpus.sentence_at(positions)).tolist()


def _value(contents: ProjectContents, result: SearchResult) -> list[dict[str, Any]]:
    corpus, found = contents.require_corpus(), result.findings
    return [
        {
            "id": document,
            "document": document_label(corpus, document),
            "text": excerpts.readable(corpus, *found.offsets[index]),
            "score": float(found.scores[index]),
            "position": int(found.positions[index]),
            "copies": int(found.copies[index]),
        }
        for index, document in enumerate(_documents(corpus, found.positions))
    ]


def _quotation(corpus: Corpus, found: Ranking, index: int) -> Quotation:
    text = excerpts.readable(corpus, *found.offsets[index])
    if found.marks[index] >= 0 and (word := line_at(corpus, int(found.marks[index]), 1).match):
        pattern = re.escape(word) if UNSPACED.match(word) else rf"(?<!\w){re.escape(word)}(?!\w)"
        if at := re.search(pattern, text):
            return Quotation(text[: at.start()], word, text[at.end() :])
    return Quotation(text)


def _read_at(corpus: Corpus, found: Ranking, index: int) -> int:
    """The reader marks this word all over its page, so it had better not be “the”."""
    if found.marks[index] >= 0:
        return int(found.marks[index])
    start = int(found.positions[index])
    end = corpus.sentence_starts[corpus.sentence_at(np.array(start)) + 1]
    return start + int(corpus.tokens[start : min(end, start + excerpts.SHORTEST)].argmax())


def _subject(contents: ProjectContents, result: SearchResult) -> str:
    text = _query_text(contents.require_corpus(), result.request, result.findings, _TITLE_LETTERS)
    return tr("Like “{passage}”", passage=text) if result.findings.liked else f"“{text}”"


def _start_notes(contents: ProjectContents, result: SearchResult) -> list[str]:
    """On word vectors that started from borrowed ones."""
    sources = map(contents.find, result.sources if result.findings.has_word_vectors else ())
    return [note for source in sources for note in record.borrowing_notes(source, "text")]


def _means(contents: ProjectContents, result: SearchResult) -> str:
    found = result.findings
    if found.model:
        return tr("Their meaning is borrowed from the pretrained model {name}.", name=found.model)
    if found.has_word_vectors:
        names = run_names(contents, result)
        own = tr(
            "They were compared by their words, and by the text's own vectors ({run}).", run=names
        )
        imported = tr("They were compared by their words, and by the vectors {run}.", run=names)
        if started := _start_notes(contents, result):
            return join_sentences(imported, *started)
        return imported if groups.import_notes(contents, result) else own
    way_out = tr("With trained vectors, other words of like meaning are found too.")
    by_words = tr("They were compared by their words alone.")
    return by_words if result.sources else join_sentences(by_words, way_out)


def _cautions(result: SearchResult) -> list[str]:
    return [tr("No word of the query is in the text.")] * result.findings.is_foreign


def table(
    contents: ProjectContents, result: SearchResult, *, positions: bool = True
) -> ResultTable:
    corpus, found = contents.require_corpus(), result.findings
    documents = _documents(corpus, found.positions)
    shown = {
        tr("Score"): found.scores.astype(float).round(2).tolist(),
        tr("Document"): LazyRows(len(documents), lambda n: document_label(corpus, documents[n])),
    }
    if positions:
        shown[tr("Position")] = list(map(str, found.positions.tolist()))  # as it is typed
    if found.copies.any():
        shown[tr("Copies")] = found.copies.tolist()
    rows = LazyRows(
        len(documents),
        lambda n: [*(each[n] for each in shown.values()), _quotation(corpus, found, n)],
    )
    about = join_sentences(
        tr(
            "The best {count:,} of {searched:,} passages.", count=len(rows), searched=found.searched
        ),
        _means(contents, result),
        *_cautions(result),
        *groups.selection_notes(contents, result),
    )
    return ResultTable(
        _subject(contents, result),
        about,
        [*shown, tr("Passage")],
        rows,
        wraps=True,
        quoted_at=LazyRows(len(rows), lambda n: (documents[n], _read_at(corpus, found, n))),
    )


def _methods(contents: ProjectContents, result: SearchResult) -> Sequence[str]:
    found = result.findings
    cutting = tr(
        "Documents of over {whole} words were cut at paragraphs and sentences, into passages of "
        "{shortest} to {longest} words where possible. Of copies and near copies, only the best was listed.",
        whole=excerpts.WHOLE_DOCUMENT,
        shortest=excerpts.SHORTEST,
        longest=excerpts.LONGEST,
    )
    by_words = [
        tr(
            "Passages were compared with the query by the cosine of the tf-idf weights of their words and word parts."
        )
    ]
    if found.has_word_vectors:
        by_words.append(
            tr(
                "That was averaged with the cosine of their centred word vectors ({run}), summed with the same weights.",
                run=run_names(contents, result),
            )
        )
    is_model_alone = result.request.vectors == "model"
    borrowed = tr(
        "Of the score, {share:.0%} was the cosine of passage vectors borrowed from the pretrained model "
        "{name} (revision {revision}), which learned from other texts.",
        share=1 if is_model_alone else MODEL_SHARE,
        name=found.model,
        revision=found.model_revision[:10],
    )
    return [
        groups.describe_corpus(contents.require_corpus()),
        *groups.selection_notes(contents, result),
        cutting,
        *([] if is_model_alone else by_words),
        *[borrowed] * bool(found.model),
        *groups.import_notes(contents, result),
        *_start_notes(contents, result),
    ]


KIND = Kind(
    key="search",
    title=tr_noop("Search by meaning"),
    tab="passages",
    request=SearchRequest,
    findings=Ranking,
    is_sound=_is_sound,
    command=Command(
        "search",
        "The passages that mean most nearly what some words, or another passage, do.",
        SearchRequest,
        find,
        positional=["query"],
        described={
            "query": Argument("What to look for, in your own words.", "WORDS"),
            "like": Argument("Look for the like of the passage at this position.", "POSITION"),
            "top": Argument("How many passages; 10 by default, and 0 for all.", "K"),
            "vectors": Argument(
                "For a run with a pretrained model: only the text's own vectors, or only the model's.",
                choices=("both", "text", "model"),
            ),
        },
    ),
    tables=lambda contents, result: [table(contents, result)],
    subject=_subject,
    methods=_methods,
    value=_value,
    cautions=_cautions,
)
