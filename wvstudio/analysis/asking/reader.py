"""A document a page at a time, with a word marked."""

import re
from dataclasses import dataclass

import numpy as np

from wvstudio.analysis.asking.concordance import line_at
from wvstudio.common import Array
from wvstudio.text.corpus import Corpus
from wvstudio.text.words.tokenizer import UNSPACED

_PAGE_BYTES = 40_000  # Qt lays out that much without a wait
_SPELLINGS_TRIED = 200  # occurrences, whose spellings are then marked all through the page


@dataclass(frozen=True)
class Page:
    document: int
    number: int  # from 0
    count: int  # of the document's pages
    text: str
    marks: list[tuple[int, int]]  # where the word begins and ends in `text`
    hits: int  # of the word in the whole document
    marked_pages: list[int]  # that have any
    sentence: tuple[int, int] | None = None  # the one that was asked for


def page_of(
    corpus: Corpus, document: int, word: str = "", number: int | None = None, position: int = -1
) -> Page:
    """By default the page with the token at `position`, or else the first that has `word`."""
    begin, end = corpus.document_offsets[document : document + 2].tolist()
    first, stop = corpus.sentence_starts[corpus.document_starts[document : document + 2]].tolist()
    has_position = first <= position < stop
    word_id = corpus.vocabulary.id_of(corpus.spelling(word)) if word else None
    if has_position and word_id not in corpus.tokens[position : position + 3].tolist():
        word_id = int(corpus.tokens[position])
    hits = first + np.flatnonzero(corpus.tokens[first:stop] == word_id)
    pages = (_offsets(corpus, hits) - begin) // _PAGE_BYTES
    if number is None:
        start = (
            _offsets(corpus, np.array([position])) if has_position else _offsets(corpus, hits[:1])
        )
        number = int(start[0] - begin) // _PAGE_BYTES if len(start) else 0
    low, high = (
        _page_start(corpus, begin + n * _PAGE_BYTES, begin, end) for n in (number, number + 1)
    )
    text = corpus.original(low, high)
    near = hits[abs(pages - number) <= 1]
    near = near[:: 1 + len(near) // _SPELLINGS_TRIED]
    spellings = {line_at(corpus, int(hit), 1).match for hit in near}
    sentence = None
    if has_position:
        a, b = np.clip(corpus.sentence_offsets[corpus.sentence_at(np.array(position))], low, high)
        sentence = (len(corpus.original(low, a)), len(corpus.original(low, b))) if a < b else None
    return Page(
        document,
        number,
        max(1, -(-(end - begin) // _PAGE_BYTES)),
        text,
        _marks(text, spellings, corpus.settings.keep_case),
        len(hits),
        np.unique(pages).tolist(),
        sentence,
    )


def _offsets(corpus: Corpus, positions: Array) -> Array:
    """About where these tokens stand in the text. A sentence may fill many pages."""
    sentences = corpus.sentence_at(positions)
    begins, ends = corpus.sentence_offsets[sentences].T
    first, stop = corpus.sentence_starts[sentences], corpus.sentence_starts[sentences + 1]
    return begins + (ends - begins) * (positions - first) // (stop - first)


def _page_start(corpus: Corpus, offset: int, begin: int, end: int) -> int:
    """At the next space, or failing that at the next whole character."""
    if not begin < offset < end:
        return min(offset, end)
    ahead = corpus.text[offset : min(offset + 100, end)].tobytes()
    found = re.search(rb"(?<=\s)", ahead) or re.search(rb"(?![\x80-\xbf])", ahead)
    return offset + (found.start() if found else 0)


def _marks(text: str, spellings: set[str], keep_case: bool) -> list[tuple[int, int]]:
    patterns = []
    for spelling in sorted(filter(None, spellings), key=len, reverse=True):
        if UNSPACED.match(spelling):  # a line may end inside the word
            patterns.append(r"\s*".join(map(re.escape, spelling)))
        else:
            whole = r"\s+".join(map(re.escape, spelling.split()))
            patterns.append(rf"(?<![^\W_]){whole}(?![^\W_])")
    found = re.finditer("|".join(patterns) or "(?!)", text, 0 if keep_case else re.IGNORECASE)
    return [each.span() for each in found]
