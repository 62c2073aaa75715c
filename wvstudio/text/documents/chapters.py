"""Divides books into chapters or equal slices. The words and the held-out split stay as they are."""

import itertools
from dataclasses import replace

import numpy as np

from wvstudio.common import Array
from wvstudio.errors import StudioError
from wvstudio.i18n import tr
from wvstudio.text.corpus import CHAPTERS, DIVISION_COLUMNS, SLICES, Corpus
from wvstudio.text.documents.columns import free_name
from wvstudio.text.documents.headings import find_headings

Part = tuple[int, int, int, tuple[str, ...]]  # its book, first sentence, offset in the text, cells


def split_chapters(corpus: Corpus) -> Corpus:
    """Front matter joins the first chapter. A book without chapters stays whole, with no number."""
    corpus = undivided(corpus)
    contents = {file.name: file.contents for file in corpus.origin.files}
    parts: list[Part] = []
    for book, name in enumerate(corpus.document_names):
        parts += _chapters(corpus, book, contents.get(name, ()))
    if len(parts) == len(corpus.document_names):
        raise StudioError(
            tr(
                "No chapters were found in {file}: it has no headings such as “Chapter 12” or "
                "“第十二回”. Divide it into equal slices instead.",
                file=corpus.origin.title,
            ),
            flag="--slices",
        )
    return _divided(corpus, CHAPTERS, parts)


def _chapters(corpus: Corpus, book: int, contents: tuple[str, ...]) -> list[Part]:
    first, stop = corpus.document_starts[book : book + 2].tolist()
    offset, end = corpus.document_offsets[book : book + 2].tolist()
    whole: list[Part] = [(book, first, offset, ("", ""))]
    text = corpus.original(offset, end)
    headings = find_headings(text, contents) if stop - first > 1 else []
    if not headings:
        return whole
    parts: list[Part] = [(book, first, offset, ("1", headings[0].title))]
    begins, ends = np.ascontiguousarray(corpus.sentence_offsets[first:stop].T)
    done = 0
    for heading in headings[1:]:
        offset += len(text[done : heading.begin].encode())
        done = heading.begin
        sentence = int(np.searchsorted(ends, offset, side="right"))
        if parts[-1][1] < first + sentence < stop:
            cells = (str(len(parts) + 1), heading.title)
            parts.append((book, first + sentence, min(offset, int(begins[sentence])), cells))
    return parts if len(parts) > 1 else whole


def split_slices(corpus: Corpus, count: int) -> Corpus:
    """Each document in `count` slices of about as many words, or in fewer if it has few sentences."""
    if count < 2:
        raise StudioError(tr("The number of slices must be 2 or more."))
    corpus = undivided(corpus)
    parts: list[Part] = []
    for book, (first, stop) in enumerate(itertools.pairwise(corpus.document_starts.tolist())):
        parts.append((book, first, int(corpus.document_offsets[book]), ("1",)))
        cuts = first + _even_cuts(corpus.sentence_starts[first : stop + 1], count)
        for number, sentence in enumerate(cuts.tolist(), 2):
            offset = int(corpus.sentence_offsets[sentence, 0])
            parts.append((book, sentence, offset, (str(number),)))
    if len(parts) == len(corpus.document_names):
        raise StudioError(
            tr(
                "{file} cannot be sliced, since no document has more than one sentence. "
                "Break the text into sentences or lines.",
                file=corpus.origin.title,
            )
        )
    return _divided(corpus, SLICES, parts)


def _even_cuts(starts: Array, count: int) -> Array:
    """The sentences nearest to equal steps through the words. No slice is empty."""
    sentences = len(starts) - 1
    count = max(1, min(count, sentences))
    steps = np.arange(1, count)
    marks = starts[0] + steps * (starts[-1] - starts[0]) / count
    nearest = np.rint(np.interp(marks, starts, np.arange(len(starts)))).astype(int)
    # A long sentence may be nearest to several marks, which then move on to the next ones.
    return steps + np.maximum.accumulate(np.clip(nearest - steps, 0, sentences - count))


def undivided(corpus: Corpus) -> Corpus:
    """Whole books again, with the columns that are the same all through each."""
    if not corpus.division:
        return corpus
    added = corpus.division_columns
    numbers = corpus.document_columns[added[0]]
    firsts = [part for part, number in enumerate(numbers) if number in ("", "1")]
    others = [part for part, number in enumerate(numbers) if number not in ("", "1")]
    return replace(
        corpus,
        division="",
        document_starts=corpus.document_starts[[*firsts, -1]],
        document_offsets=corpus.document_offsets[[*firsts, -1]],
        document_names=[corpus.document_names[part] for part in firsts],
        document_groups=[corpus.document_groups[part] for part in firsts],
        document_columns={
            name: [cells[part] for part in firsts]
            for name, cells in corpus.document_columns.items()
            if name not in added and all(cells[part] == cells[part - 1] for part in others)
        },
    )


def divided_like(corpus: Corpus, model: Corpus) -> Corpus:
    """The same division, for the same text under other settings."""
    if not model.division:
        return corpus
    counter = model.division_columns[0]
    numbers = model.document_columns[counter]
    try:
        if model.division == SLICES:
            divided = split_slices(corpus, max(map(int, numbers)))
        else:
            divided = split_chapters(corpus)
    except StudioError:
        return corpus  # the new settings left nothing to divide
    has_same_parts = divided.document_columns[divided.division_columns[0]] == numbers
    if has_same_parts and divided.document_names == model.document_names:
        # These may differ from part to part, if they came from a table of the chapters.
        return replace(divided, document_columns=model.document_columns | divided.document_columns)
    return divided


def _divided(corpus: Corpus, division: str, parts: list[Part]) -> Corpus:
    books, starts, offsets, rows = zip(*parts, strict=True)
    columns = {
        name: [cells[book] for book in books] for name, cells in corpus.document_columns.items()
    }
    for name, cells in zip(DIVISION_COLUMNS[division], zip(*rows, strict=True), strict=True):
        columns[free_name(name, corpus.document_columns)] = list(cells)
    return replace(
        corpus,
        division=division,
        document_starts=np.array([*starts, corpus.document_starts[-1]]),
        document_offsets=np.array([*offsets, corpus.document_offsets[-1]]),
        document_names=[corpus.document_names[book] for book in books],
        document_groups=[corpus.document_groups[book] for book in books],
        document_columns=columns,
    )
