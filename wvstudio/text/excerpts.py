"""The whole text in pieces of a readable size, which a search returns and users know as passages.

A short document is one. A longer one is cut at paragraphs where it can be, or else at sentences,
or else between words. The cuts depend on nothing far away, so copied text is cut alike.
"""

import hashlib
import re
import weakref
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from wvstudio.common import Array
from wvstudio.text.corpus import Corpus
from wvstudio.text.documents import copies
from wvstudio.text.documents.shingles import MULTIPLIER, tokens_per_word
from wvstudio.text.passages import Passages, ranges
from wvstudio.text.words.tokenizer import UNSPACED

# In words.
SHORTEST, USUAL, LONGEST = 25, 60, 90
WHOLE_DOCUMENT = 150  # a document up to this length is never cut
_LANDMARK_REACH = 4  # a sentence is cut before the rarest word this near to the ideal point
_REACH = 10  # characters that may stand between two words
_SPARE_BYTES = 300
_SPACE = re.compile(r"\s")


@dataclass(frozen=True, eq=False)
class Excerpts:
    corpus: Corpus
    starts: Array  # in the corpus's tokens, with the end of the last
    offsets: Array  # in its text: a begin and an end for each

    def __len__(self) -> int:
        return len(self.offsets)

    def at(self, position: int) -> int:
        """The one that has this token."""
        return int(np.searchsorted(self.starts, position, side="right")) - 1

    def text(self, index: int) -> str:
        return readable(self.corpus, *self.offsets[index])

    @cached_property
    def documents(self) -> Array:
        return self.corpus.document_of(self.corpus.sentence_at(self.starts[:-1]))

    @cached_property
    def checksums(self) -> Array:
        """Of each one's text, as it is read. Its vector is kept under this."""
        salt = bytes([bool(self.corpus.settings.repair_scans)])  # which changes how it is read
        text = self.corpus.text.data
        digests = (
            hashlib.blake2b(bytes(text[begin:end]).strip(), digest_size=8, salt=salt).digest()
            for begin, end in self.offsets.tolist()
        )
        return np.frombuffer(b"".join(digests), "<i8")

    @cached_property
    def originals(self) -> Array:
        """For each, the first that it is a copy or a near copy of, or else itself."""
        corpus = self.corpus
        words = corpus.vocabulary.words
        passages = Passages(corpus.tokens, self.starts[:-1], self.starts[1:], 0)
        found = copies.find_copies(passages, words, _scale(corpus))
        originals = np.where(found < 0, np.arange(len(self)), found)
        # A hundred answers of “No comment” are no copies, but they would fill a list just as well.
        short = np.flatnonzero(passages.lengths < copies.FEWEST_WORDS * _scale(corpus))
        if len(short):
            hashes = _word_hashes(passages.select(short))
            _, firsts, inverse = np.unique(hashes, return_index=True, return_inverse=True)
            originals[short] = short[firsts[inverse]]
        return originals


def _word_hashes(passages: Passages) -> Array:
    positions = ranges(passages.begins, passages.ends)
    powers = np.cumprod(np.full(passages.lengths.max(), MULTIPLIER))
    ranks = positions - np.repeat(passages.begins, passages.lengths)
    terms = passages.tokens[positions].astype(np.uint64) * powers[ranks]
    return np.add.reduceat(terms, np.cumsum(passages.lengths) - passages.lengths)


def readable(corpus: Corpus, begin: int, end: int) -> str:
    """This part of the original text, on one line."""
    return corpus.tokenizer.on_one_line(corpus.original(begin, end))


_cache: "weakref.WeakKeyDictionary[Corpus, Excerpts]" = weakref.WeakKeyDictionary()


def excerpts_of(corpus: Corpus) -> Excerpts:
    if corpus not in _cache:
        _cache[corpus] = Excerpts(weakref.proxy(corpus), *_cut(corpus))
    return _cache[corpus]


def _scale(corpus: Corpus) -> int:
    return tokens_per_word(corpus.mode, len(corpus.text), corpus.word_count)


def _cut(corpus: Corpus) -> tuple[Array, Array]:
    scale = _scale(corpus)
    bounds = corpus.sentence_starts[corpus.document_starts]
    cuts = [bounds]
    if len(long := np.flatnonzero(np.diff(bounds) > WHOLE_DOCUMENT * scale)):
        paragraphs = corpus.sentence_starts[_paragraph_starts(corpus)].tolist()
        sentences = corpus.sentence_starts.tolist()
        for begin, end in zip(bounds[long].tolist(), bounds[long + 1].tolist(), strict=True):
            within = _cuts_within(corpus, begin, end, paragraphs, sentences, scale)
            cuts.append(np.fromiter(within, np.int64))
    starts = np.unique(np.concatenate(cuts))
    firsts = corpus.sentence_at(starts[:-1])
    lasts = corpus.sentence_at(starts[1:] - 1)
    offsets = np.column_stack(
        [corpus.sentence_offsets[firsts, 0], corpus.sentence_offsets[lasts, 1]]
    )
    for index in np.flatnonzero(starts[:-1] != corpus.sentence_starts[firsts]).tolist():
        sentence = firsts[index]
        # It is reckoned from the cut before, so that errors do not add up along a sentence.
        known = max(starts[index - 1], corpus.sentence_starts[sentence])
        known_offset = max(offsets[index - 1, 0], corpus.sentence_offsets[sentence, 0])
        offset = _offset_of(corpus, starts[index], known, known_offset, sentence)
        offsets[index - 1, 1] = offsets[index, 0] = offset
    return starts, offsets


def _paragraph_starts(corpus: Corpus) -> Array:
    """The sentences that begin one. In wrapped text that takes a blank line."""
    line_ends = np.flatnonzero(corpus.text == ord("\n"))
    begins, ends = corpus.sentence_offsets.T
    # A sentence's offsets may take in a line end on either side.
    before = np.searchsorted(line_ends, begins + 2)
    within = np.maximum(np.searchsorted(line_ends, ends - 2), before)
    is_wrapped = np.mean(within > before) > 0.1
    return 1 + np.flatnonzero(before[1:] - within[:-1] > is_wrapped)


def _cuts_within(
    corpus: Corpus, begin: int, end: int, paragraphs: list[int], sentences: list[int], scale: int
) -> Iterator[int]:
    """For one document. All are token positions."""
    shortest, usual, longest = SHORTEST * scale, USUAL * scale, LONGEST * scale
    while begin < end:
        following = bisect_left(paragraphs, begin + shortest)
        stop = paragraphs[following] if following < len(paragraphs) else end
        stop = end if end - stop < shortest else stop
        if stop - begin > longest:
            ideal = begin + (stop - begin) // max(2, round((stop - begin) / usual))
            low = bisect_left(sentences, begin + shortest // 2)
            high = bisect_right(sentences, min(begin + 2 * usual, stop - shortest // 2))
            if low < high:
                stop = min(sentences[low:high], key=lambda cut: abs(cut - ideal))
            elif stop - begin > 2 * usual:
                first = ideal - _LANDMARK_REACH
                stop = first + int(corpus.tokens[first : ideal + _LANDMARK_REACH].argmax())
        yield stop
        begin = stop


def _offset_of(corpus: Corpus, position: int, known: int, known_offset: int, sentence: int) -> int:
    """Where a token stands in the text, by following the words from an earlier one of its sentence.

    Some are not spelt as they were written. The search for the next then reaches further.
    """
    end = int(corpus.sentence_offsets[sentence, 1])
    mean_bytes = (end - known_offset) / (corpus.sentence_starts[sentence + 1] - known)
    ample = int(3 * mean_bytes * (position - known)) + _SPARE_BYTES
    part = corpus.text[known_offset : min(known_offset + ample, end)].tobytes()
    words = list(
        map(corpus.vocabulary.words.__getitem__, corpus.tokens[known : position + 1].tolist())
    )
    if (at := part.find(joined := " ".join(words).encode())) in (0, 1):  # as in a prepared corpus
        return known_offset + at + len(joined) - len(words[-1].encode())
    text = part.decode("utf-8", "ignore")
    folded = text.replace("İ", "i").lower()  # which keeps every letter in its place
    cursor = missed = found = 0
    for word in map(str.lower, words):
        reach = _REACH + missed * _REACH if len(word) > 3 else _REACH // 2
        found = folded.find(word, cursor, cursor + len(word) + reach)
        cursor, missed = (found + len(word), 0) if found >= 0 else (cursor, missed + 1)
    if found < 0:
        letters_per_word = mean_bytes * len(text) / max(len(part), 1)
        found = min(cursor + int((missed - 1) * letters_per_word), len(text))
    if not UNSPACED.match(text, found):  # so that a word keeps the marks that open it
        spaces = [each.end() for each in _SPACE.finditer(text, max(found - 3 * _REACH, 0), found)]
        is_own = spaces and (missed or not any(map(str.isalnum, text[spaces[-1] : found])))
        found = spaces[-1] if is_own else found
    return known_offset + len(text[:found].encode())
