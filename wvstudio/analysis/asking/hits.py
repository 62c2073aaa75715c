"""Every passage of the text that matches a word, a phrase, a wildcard or a list of these."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from wvstudio.analysis.asking.concepts import (
    PLAIN_WILDCARDS,
    WILDCARD,
    Concept,
    WordLists,
    parse_concept,
    wildcard_pattern,
)
from wvstudio.analysis.asking.concordance import Line, line_at, tokens_near
from wvstudio.analysis.asking.questions import why_missing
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
_OPERATOR = re.compile(r"[/+&\\]")  # between words, it could be taken for “or” or “and”
_SORTING_WORDS = 3
_MOST_LISTED = 40  # members, in a sentence
_PASSAGE_SENTENCES, _PASSAGE_BYTES = 3, 1500  # on each side


@dataclass(frozen=True)
class LinesRequest(Selection):
    phrase: str
    groups: tuple[str, ...] = ()  # only these; by default all documents
    sort: str = "text"


@dataclass(frozen=True)
class Tally:
    """How a concept was read, and how often each member occurs in the whole text."""

    name: str
    counts: dict[str, int]
    is_list: bool = False

    @property
    def is_as_typed(self) -> bool:
        return list(self.counts) == [self.name] and not self.is_list

    @property
    def missing(self) -> list[str]:
        return [member for member, count in self.counts.items() if not count]


@dataclass(frozen=True)
class Hits:
    places: Array  # the token position at which each begins; the name is stored
    length: int  # in words, of the shortest
    ends: Array | None = None  # the position after each, if they differ in length
    tally: Tally | None = None

    @property
    def lengths(self) -> Array:
        if self.ends is None:
            return np.broadcast_to(self.length, self.places.shape)
        return self.ends - self.places

    def select(self, chosen: Array | slice) -> "Hits":
        ends = None if self.ends is None else self.ends[chosen]
        return replace(self, places=self.places[chosen], ends=ends)

    def documents(self, corpus: Corpus) -> Array:
        return corpus.document_of(corpus.sentence_at(self.places))


def matching_ids(corpus: Corpus, phrase: str) -> list[list[int]]:
    """For each word of the phrase, the ids that match it."""
    words = corpus.vocabulary.words
    wanted = []
    if corpus.language in ELIDED and corpus.settings.word_rules == "language":
        phrase = re.sub(r"(?<=\w['’])(?=\w*+[*?])", " ", phrase)  # l'e* is l' and e*
    # Words between the wildcards are read together, as the text was.
    for part in re.split(r"(?<!\S)([^\s*?]*[*?]\S*)", phrase.translate(PLAIN_WILDCARDS)):
        if "*" in part or "?" in part:
            pattern = wildcard_pattern(corpus.tokenizer.normalise(part))
            wanted.append([id_ for id_, word in enumerate(words) if pattern.match(word)])
            continue
        whole = corpus.spelling(part)
        is_one_word = whole and corpus.vocabulary.id_of(whole) is not None
        for word in [whole] if is_one_word else corpus.words_of(part):
            word_id = corpus.vocabulary.id_of(word)
            wanted.append([word_id] if word_id and word_id >= FIRST_WORD else [])
    return wanted


def _starts(corpus: Corpus, wanted: Sequence[list[int]]) -> Array:
    """Of the runs of words, within a sentence, whose ids are among the wanted ones."""
    if not wanted:
        return np.empty(0, np.int64)
    matches = np.zeros((len(wanted), len(corpus.vocabulary.words)), bool)
    for row, ids in zip(matches, wanted, strict=True):
        row[ids] = True
    tokens = corpus.tokens[: corpus.word_count]
    starts = np.flatnonzero(matches[0][tokens])
    if len(wanted) > 1:
        starts = starts[
            starts + len(wanted) <= corpus.sentence_starts[corpus.sentence_at(starts) + 1]
        ]
    for offset, row in enumerate(matches[1:], 1):
        starts = starts[row[tokens[starts + offset]]]
    return starts


def find_hits(corpus: Corpus, typed: str, lists: WordLists | None = None) -> Hits:
    """Of a word, a phrase, a wildcard or a list of these, in the whole text and in its order."""
    return concept_hits(corpus, parse_concept(corpus, lists or {}, typed))


def concept_hits(corpus: Corpus, concept: Concept) -> Hits:
    """`*` stands for any letters of one word, and `?` for one letter."""
    counts: dict[str, int] = {}
    single_words: list[int] = []  # these share one pass through the text
    found = []  # the starts and the length of each phrase
    for member in concept.members:
        wanted = matching_ids(corpus, member)
        if len(wanted) == 1:
            single_words += wanted[0]
            counts |= _word_counts(corpus, member, wanted[0])
        else:
            found.append((_starts(corpus, wanted), max(len(wanted), 1)))
            is_unclear = _OPERATOR.search(member) and not WILDCARD.search(member)
            as_read = " ".join(corpus.words_of(member)) if is_unclear else member
            counts[as_read or member] = len(found[-1][0])
    if single_words or not found:
        found.append((_starts(corpus, [single_words]), 1))
    hits = Hits(*found[0]) if len(found) == 1 else _merged(found)
    return replace(hits, tally=Tally(concept.name, counts, concept.is_list))


def _word_counts(corpus: Corpus, member: str, ids: list[int]) -> dict[str, int]:
    """A wildcard gives each word that it matches, the commonest first."""
    counts = corpus.vocabulary.text_counts
    if not WILDCARD.search(member):
        return {member: int(counts[ids].sum())}
    used = sorted(filter(counts.__getitem__, ids), key=counts.__getitem__, reverse=True)
    return {corpus.vocabulary.words[id_]: int(counts[id_]) for id_ in used} or {member: 0}


def _merged(found: Sequence[tuple[Array, int]]) -> Hits:
    """Hits that overlap become one."""
    begins = np.concatenate([starts for starts, _ in found])
    ends = np.concatenate([starts + length for starts, length in found])
    if not len(begins):
        return Hits(begins, 1)
    order = np.argsort(begins, kind="stable")
    begins, ends = begins[order], np.maximum.accumulate(ends[order])
    is_apart = begins[1:] >= ends[:-1]
    begins, ends = begins[np.r_[True, is_apart]], ends[np.r_[is_apart, True]]
    return Hits(begins, int((ends - begins).min()), ends)


def describe_tally(tally: Tally | None) -> list[str]:
    """Sentences on what was counted. A single word or phrase needs none."""
    if not tally or tally.is_as_typed:
        return []
    members = _listed([f"{member} ({count:,})" for member, count in tally.counts.items() if count])
    sentences = [tr("“{name}” is a saved word list.", name=tally.name)] * tally.is_list
    if members:
        sentences.append(
            tr("Counted as one, with their counts in the whole text: {members}.", members=members)
        )
    return sentences + describe_missing(tally)


def describe_missing(tally: Tally | None) -> list[str]:
    if not tally or not tally.missing or tally.is_as_typed:
        return []
    return [tr("Never in the text: {members}.", members=_listed(tally.missing))]


def _listed(members: Sequence[str]) -> str:
    shown = ", ".join(members[:_MOST_LISTED])
    more = len(members) - _MOST_LISTED
    return tr("{members} and {count:,} more", members=shown, count=more) if more > 0 else shown


def required_hits(corpus: Corpus, concept: Concept) -> Hits:
    """Or an error that says why there are none."""
    hits = concept_hits(corpus, concept)
    if len(hits.places):
        return hits
    first, *others = concept.members
    if others or WILDCARD.search(first):
        raise StudioError(tr("Never in the text: {members}.", members=_listed(concept.members)))
    raise StudioError(why_missing(corpus, corpus.spelling(first)))


def sorted_hits(corpus: Corpus, hits: Hits, sort: str) -> Hits:
    if sort == "text":
        return hits
    steps = np.arange(_SORTING_WORDS)
    offsets = {
        "left": -1 - steps,
        "right": hits.lengths[:, None] + steps,
        "match": np.arange(hits.lengths.max(initial=0) + 1),
    }[sort]
    near = tokens_near(corpus, hits.places, offsets, -1)
    alphabetical = np.argsort(
        np.argsort(np.array([word.casefold() for word in corpus.vocabulary.words], object))
    )
    keys = np.where(near >= 0, alphabetical[near], -1)
    return hits.select(np.lexsort(keys.T[::-1]))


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
