"""Finds the documents that are copies, or near copies, of an earlier one.

MinHash (Broder 1997) proposes an original for each document, and their shingles are then compared.
"""

import weakref
import zlib
from collections.abc import Sequence

import numpy as np

from wvstudio.common import Array
from wvstudio.text.corpus import Corpus
from wvstudio.text.documents.shingles import (
    CHUNK_WORDS,
    MULTIPLIER,
    shingles_within,
    tokens_per_word,
)
from wvstudio.text.passages import Passages

FEWEST_WORDS = 8  # shorter texts, such as “thank you very much”, recur without being copied
SHINGLE_WORDS = 3
_SHARE_OF_SHORTER = 0.6  # of its shingles beyond the fewest, which the other must have too
_SHARE_OF_LONGER = 0.3  # a retweet may be cut to less than half
_PREFIX_WORDS = 3  # the longer may have these freely, as in “RT @name:”
_HASHES = 16  # in a signature; each is a band of its own
_FEWEST_AGREEING = 3  # of those, for a pair to be compared
_MOST_ROUNDS = 5

_cache: dict[int, Array] = {}  # by the id of a corpus's `document_starts`, while that lives


def copy_of(corpus: Corpus) -> Array:
    """For each document, the first one that it is a copy of, or -1. That one is never a copy."""
    if id(corpus.document_starts) not in _cache:
        bounds = corpus.sentence_starts[corpus.document_starts]
        documents = Passages(corpus.tokens, bounds[:-1], bounds[1:], 0)
        scale = tokens_per_word(corpus.mode, len(corpus.text), corpus.word_count)
        remember(corpus.document_starts, find_copies(documents, corpus.vocabulary.words, scale))
    return _cache[id(corpus.document_starts)]


def copies_among(corpus: Corpus, documents: Array) -> Array:
    """Those of these ids that repeat an earlier one of them. If an original is absent, a copy stands in."""
    documents = np.sort(documents)
    originals = copy_of(corpus)[documents]
    _, firsts = np.unique(np.where(originals < 0, documents, originals), return_index=True)
    return np.delete(documents, firsts)


def remember(document_starts: Array, originals: Array) -> None:
    originals.flags.writeable = False
    _cache[id(document_starts)] = originals
    weakref.finalize(document_starts, _cache.pop, id(document_starts), None)


def word_codes(words: Sequence[str]) -> Array:
    """From their spelling, so that what is found does not depend on the order of the vocabulary."""
    codes = np.fromiter(map(zlib.crc32, map(str.encode, words)), np.uint64, len(words))
    codes *= MULTIPLIER
    return codes ^ (codes >> np.uint64(32))


def find_copies(documents: Passages, words: Sequence[str], scale: int = 1) -> Array:
    """As `copy_of`. `scale` is the number of tokens that make a word."""
    originals = np.full(len(documents), -1)
    ids = np.flatnonzero(documents.lengths >= FEWEST_WORDS * scale)
    if len(ids) < 2:
        return originals
    documents = documents.select(ids)
    codes = word_codes(words)
    signatures, checksums = _signatures(documents, SHINGLE_WORDS * scale, codes)
    _, firsts, inverse = np.unique(checksums, return_index=True, return_inverse=True)
    sources = firsts[inverse]  # exact copies point at their first, and the others at themselves

    unsettled = np.sort(firsts)
    for _ in range(_MOST_ROUNDS):
        later, earlier = (unsettled[each] for each in _candidates(signatures[unsettled]))
        alike = _are_alike(documents.select(later), documents.select(earlier), scale, codes)
        later, earlier = later[alike], earlier[alike]
        # Being like a copy is not enough, or a slowly changing text would be one document.
        found: dict[int, int] = {}
        order = np.lexsort((earlier, later))
        for copy, source in zip(later[order].tolist(), earlier[order].tolist(), strict=True):
            if source not in found:
                found.setdefault(copy, source)
        sources[list(found)] = list(found.values())
        if (sources[later] != later).all():
            break
        # Some met only copies. They may meet their originals once those copies are set aside.
        unsettled = np.union1d(later, earlier)
        unsettled = unsettled[sources[unsettled] == unsettled]

    while (sources[sources] != sources).any():
        sources = sources[sources]
    is_copy = sources != np.arange(len(ids))
    originals[ids[is_copy]] = ids[sources[is_copy]]
    return originals


def _signatures(documents: Passages, size: int, codes: Array) -> tuple[Array, Array]:
    """Each document's least shingle under several hashes, and a checksum of all its shingles."""
    factors = np.random.default_rng(0).integers(1 << 32, size=_HASHES, dtype=np.uint32) | 1
    parts, owners = documents.cut(CHUNK_WORDS)
    parts, owners = parts.select(parts.lengths >= size), owners[parts.lengths >= size]
    least = np.empty((len(parts), _HASHES), np.uint32)
    sums = np.empty(len(parts), np.uint64)
    done = 0
    for chunk in parts.chunks(CHUNK_WORDS):
        hashes, counts = shingles_within(chunk, size, codes)
        starts = np.cumsum(counts) - counts
        rows = slice(done, done + len(chunk))
        halves = (hashes >> np.uint64(32)).astype(np.uint32)
        sums[rows] = np.add.reduceat(hashes * (halves | 1), starts)
        for column, factor in enumerate(factors):
            least[rows, column] = np.minimum.reduceat(halves * factor, starts)
        done += len(chunk)
    if len(parts) == len(documents):
        return least, sums
    first_parts = np.searchsorted(owners, np.arange(len(documents)))
    return np.minimum.reduceat(least, first_parts), np.add.reduceat(sums, first_parts)


def _candidates(signatures: Array) -> tuple[Array, Array]:
    """Pairs of a later and an earlier row that agree in several hashes.

    A row meets only the first of those that share a hash, so many copies cost no more than few.
    Of those that it meets, it keeps the earliest and the likest.
    """
    rows = np.arange(len(signatures))
    earliest, likest = rows.copy(), rows.copy()
    most_agreeing = np.zeros(len(rows), np.int8)
    for band in signatures.T:
        keys = np.sort(band.astype(np.int64) << 31 | rows)
        members = keys & (1 << 31) - 1
        is_first = np.diff(keys >> 31, prepend=-1) != 0
        later = members[~is_first]
        earlier = members[is_first][np.cumsum(is_first)[~is_first] - 1]
        agreeing = (signatures.take(later, 0) == signatures.take(earlier, 0)).sum(1, np.int8)
        enough = agreeing >= _FEWEST_AGREEING
        later, earlier, agreeing = later[enough], earlier[enough], agreeing[enough]
        earliest[later] = np.minimum(earliest[later], earlier)
        better = agreeing > most_agreeing[later]
        likest[later[better]] = earlier[better]
        most_agreeing[later[better]] = agreeing[better]
    has_one, has_two = earliest != rows, likest != earliest
    return np.r_[rows[has_one], rows[has_two]], np.r_[earliest[has_one], likest[has_two]]


def _are_alike(these: Passages, those: Passages, scale: int, codes: Array) -> Array:
    """For each pair, whether they share enough of their distinct shingles."""
    size = SHINGLE_WORDS * scale
    fewest = FEWEST_WORDS * scale - size + 1
    alike = np.zeros(len(these), bool)
    done = 0
    for chunk in these.chunks(CHUNK_WORDS):
        pairs = slice(done, done + len(chunk))
        ours, our_counts = _distinct_shingles(chunk, size, codes)
        theirs, their_counts = _distinct_shingles(those.select(pairs), size, codes)
        both = np.sort(np.r_[ours, theirs])
        shared = np.bincount(both[1:][both[1:] == both[:-1]] >> 40, minlength=len(chunk))
        shorter, longer = np.sort([our_counts, their_counts], axis=0)
        of_shorter = _SHARE_OF_SHORTER * (shorter - fewest)
        of_longer = _SHARE_OF_LONGER * (longer - fewest - _PREFIX_WORDS * scale)
        alike[pairs] = shared >= fewest + np.maximum(of_shorter, of_longer).clip(0)
        done += len(chunk)
    return alike


def _distinct_shingles(passages: Passages, size: int, codes: Array) -> tuple[Array, Array]:
    """Keys with the passage's number above 40 bits of the hash, and how many each passage has."""
    hashes, counts = shingles_within(passages, size, codes)
    numbers = np.repeat(np.arange(len(passages)), counts)
    keys = np.sort(numbers << 40 | (hashes >> np.uint64(24)).view(np.int64))
    is_new = np.diff(keys, prepend=-1) != 0
    return keys[is_new], np.bincount(numbers[is_new], minlength=len(passages))
