"""Every passage of the text that matches a word, a phrase or a wildcard."""

import fnmatch
import re
from dataclasses import dataclass, replace

import numpy as np

from wvstudio.analysis.asking.concordance import Line, line_at, tokens_near
from wvstudio.common import Array
from wvstudio.errors import StudioError
from wvstudio.i18n import tr, tr_noop
from wvstudio.text.corpus import Corpus
from wvstudio.text.documents.selection import Selection
from wvstudio.text.vocabulary import FIRST_WORD
from wvstudio.text.words.language import ELIDED

SORTS = {
    "text": tr_noop("In the text's order"),
    "left": tr_noop("By the words before"),
    "right": tr_noop("By the words after"),
    "match": tr_noop("By the match"),
}
_SORTING_WORDS = 3
_PASSAGE_SENTENCES, _PASSAGE_BYTES = 3, 1500  # on each side
_WILDCARDS = str.maketrans("＊？", "*?")


@dataclass(frozen=True)
class LinesRequest(Selection):
    phrase: str
    groups: tuple[str, ...] = ()  # only these; by default all documents
    sort: str = "text"


@dataclass(frozen=True)
class Hits:
    places: Array  # the token position at which each begins; the name is stored
    length: int  # in words

    def documents(self, corpus: Corpus) -> Array:
        return corpus.document_of(corpus.sentence_at(self.places))


def _matching_ids(corpus: Corpus, phrase: str) -> list[Array]:
    """For each word of the phrase, whether each id matches it."""
    words = corpus.vocabulary.words
    wanted = []
    if corpus.language in ELIDED and corpus.settings.word_rules == "language":
        phrase = re.sub(r"(?<=\w['’])(?=\w*+[*?])", " ", phrase)  # l'e* is l' and e*
    # Words between the wildcards are read together, as the text was.
    for part in re.split(r"(?<!\S)([^\s*?]*[*?]\S*)", phrase.translate(_WILDCARDS)):
        if "*" in part or "?" in part:
            pattern = re.compile(
                fnmatch.translate(corpus.tokenizer.normalise(part).replace("[", "[[]"))
            )
            wanted.append(np.array([bool(pattern.match(word)) for word in words]))
            continue
        whole = corpus.spelling(part)
        is_one_word = whole and corpus.vocabulary.id_of(whole) is not None
        for word in [whole] if is_one_word else corpus.words_of(part):
            word_id = corpus.vocabulary.id_of(word)
            wanted.append(
                np.arange(len(words)) == (word_id if word_id and word_id >= FIRST_WORD else -1)
            )
    return wanted


def find_hits(corpus: Corpus, phrase: str) -> Hits:
    """In the whole text. `*` stands for any letters of one word, and `?` for one letter."""
    wanted = _matching_ids(corpus, phrase)
    if not wanted:
        raise StudioError(
            tr(
                "Type a word or a phrase to look for. * stands for any letters, or for a whole word."
            )
        )
    tokens = corpus.tokens[: corpus.word_count]
    starts = np.flatnonzero(wanted[0][tokens])
    if len(wanted) > 1:
        starts = starts[
            starts + len(wanted) <= corpus.sentence_starts[corpus.sentence_at(starts) + 1]
        ]
    for offset, matches in enumerate(wanted[1:], 1):
        starts = starts[matches[tokens[starts + offset]]]
    return Hits(starts, len(wanted))


def sorted_hits(corpus: Corpus, hits: Hits, sort: str) -> Hits:
    if sort == "text":
        return hits
    steps = np.arange(_SORTING_WORDS)
    offsets = {
        "left": -1 - steps,
        "right": hits.length + steps,
        "match": np.arange(hits.length + 1),
    }[sort]
    near = tokens_near(corpus, hits.places, offsets, -1)
    alphabetical = np.argsort(
        np.argsort(np.array([word.casefold() for word in corpus.vocabulary.words], object))
    )
    keys = np.where(near >= 0, alphabetical[near], -1)
    return Hits(hits.places[np.lexsort(keys.T[::-1])], hits.length)


def passage_at(corpus: Corpus, position: int, length: int) -> Line:
    """A hit with the sentences around it, within its document."""
    line = line_at(corpus, position, length, _PASSAGE_BYTES)
    sentence = int(corpus.sentence_at(np.array(position)))
    document = int(corpus.document_of(np.array(sentence)))
    first, stop = corpus.document_starts[document : document + 2]
    begin, end = corpus.sentence_offsets[sentence]
    if end - begin > 2 * _PASSAGE_BYTES:  # the line is only a part of its sentence
        return line
    earliest = corpus.sentence_offsets[max(first, sentence - _PASSAGE_SENTENCES), 0]
    latest = corpus.sentence_offsets[min(stop - 1, sentence + _PASSAGE_SENTENCES), 1]
    before, after = (
        " ".join(corpus.original(a, b).strip("\ufffd").split())
        for a, b in (
            (max(earliest, begin - _PASSAGE_BYTES), begin),
            (end, min(latest, end + _PASSAGE_BYTES)),
        )
    )
    return replace(
        line, left=f"{before} {line.left}".lstrip(), right=f"{line.right} {after}".rstrip()
    )
