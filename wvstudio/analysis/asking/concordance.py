"""Evidence from the text: a word's lines, and the contexts that two words share."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from wvstudio.common import Array
from wvstudio.text.corpus import Corpus
from wvstudio.text.documents.labels import document_label
from wvstudio.text.passages import Passages
from wvstudio.text.vocabulary import END_ID, START_ID
from wvstudio.text.words.spans import word_spans
from wvstudio.text.words.tokenizer import UNSPACED, join_words

_LETTERS_PER_WORD = 5
CHARACTERS_AROUND = 45
_LONGEST_ORIGINAL = 2000


@dataclass(frozen=True)
class Line:
    document: str
    left: str
    match: str
    right: str
    id: int | None = None  # of its document
    position: int | None = None  # of the match's first token

    def as_value(self) -> dict[str, int | str | None]:
        """For JSON."""
        return {key: getattr(self, key) for key in ("id", "document", "left", "match", "right")}


def _occurrences(text: Passages, ids: Sequence[int], *, as_known: bool) -> Iterator[Array]:
    """Where the last of a run of ids stands, which may begin with `<s>` or end with `</s>`."""
    wanted = np.array(ids)
    for chunk in text.chunks(1 << 18):
        stream = (
            chunk if as_known else Passages(chunk.tokens, chunk.begins, chunk.ends, 2**31 - 1)
        ).framed()
        hits = np.flatnonzero(stream[: len(stream) - len(ids) + 1] == wanted[0])
        for offset in range(1, len(ids)):
            hits = hits[stream[hits + offset] == wanted[offset]]
        firsts = np.cumsum(chunk.lengths + 2) - chunk.lengths - 2
        passage = np.searchsorted(firsts, hits, side="right") - 1
        yield chunk.begins[passage] + hits + len(ids) - 2 - firsts[passage]


def phrase_starts(text: Passages, ids: Sequence[int]) -> Array:
    """Where each occurrence of a run of words begins."""
    found = [positions + 1 - len(ids) for positions in _occurrences(text, ids, as_known=False)]
    return np.concatenate([np.empty(0, np.int64), *found])


def find_lines(
    corpus: Corpus, ids: Sequence[int], most: int, text: Passages | None = None
) -> list[Line]:
    """The first lines with this run of words. In a view, such as the training text, rare words
    match `<unk>`, as they do for the models."""
    ends = ids[-1] == END_ID
    length = sum(each not in (START_ID, END_ID) for each in ids)
    lines: list[Line] = []
    for positions in _occurrences(text or corpus.sentences, ids, as_known=text is not None):
        lines += [
            line_at(corpus, int(position) + 1 - ends - length, length)
            for position in positions[: most - len(lines)]
        ]
        if len(lines) >= most:
            break
    return lines


def _shortened(text: str, most: int) -> str:
    if len(text) <= most:
        return text
    start = text[:most]
    return (start.rpartition(" ")[0] or start[: most // 2]) + "…"


def _spans(original: str, words: list[str], count: int, keep_case: bool) -> list[tuple[int, int]]:
    """Where the words stand together in a sentence, if they are found just `count` times."""
    # An atomic group is never tried again, so a long row of marks takes no time.
    first, *others = map(re.escape, words)
    phrase = first + "".join(rf"(?>[\W_]*?{word})" for word in others)
    patterns = [phrase]
    if not UNSPACED.match(words[0]):
        end = "" if words[-1].endswith("'") else r"(?![^\W_])"
        whole = rf"(?<![^\W_]){phrase}{end}"
        patterns = [rf"(?<!\w'){whole}(?!'\w)", whole]  # “didn't” is one word, and “l'eau” two
    for pattern in patterns:
        found = re.finditer(pattern, original.replace("’", "'"), 0 if keep_case else re.IGNORECASE)
        if len(spans := [each.span() for each in found]) == count:
            return spans
    return []


def line_at(
    corpus: Corpus,
    start: int,
    length: int,
    around: int = CHARACTERS_AROUND,
    binned_by: str | None = None,
) -> Line:
    """For `length` words from this token position on, with up to `around` characters on each side.

    `binned_by` is a column of periods, whose number goes into the label.
    """
    stop = start + length
    sentence = int(corpus.sentence_at(np.array(stop - 1)))
    first, last = corpus.sentence_starts[sentence : sentence + 2]
    document = int(corpus.document_of(np.array(sentence)))
    label = document_label(corpus, document, binned_by)

    def words(begin: int, end: int) -> list[str]:
        return [
            corpus.vocabulary.words[each]
            for each in corpus.tokens[max(begin, first) : min(end, last)]
        ]

    (begin, end) = corpus.sentence_offsets[sentence]
    match = words(start, stop)
    if match and end - begin < _LONGEST_ORIGINAL:
        # Show the author's own capitals and punctuation, if the words can be found among them.
        original = corpus.tokenizer.on_one_line(corpus.original(begin, end))
        every = words(first, last)
        starts = [index for index in range(len(every)) if every[index : index + length] == match]
        spans = _spans(original, match, len(starts), corpus.settings.keep_case)
        # Variants, phrases and words with optional marks are not spelt as they were written.
        if not spans and (traced := word_spans(corpus.tokenizer, original, every)):
            spans = [(traced[index][0], traced[index + length - 1][1]) for index in starts]
        if spans:
            a, b = spans[starts.index(start - first)]
            before = _shortened(original[:a][::-1], around)[::-1]
            after = _shortened(original[b:], around)
            return Line(label, before, original[a:b], after, document, start)
    left = words(start - around // _LETTERS_PER_WORD, start)
    right = words(stop, stop + around // _LETTERS_PER_WORD)
    space = "" if match and UNSPACED.match(match[0]) else " "
    before, after = join_words(left) + space, space + join_words(right)
    return Line(label, before, join_words(match), after, document, start)


def shared_contexts(
    corpus: Corpus, first: int, second: int, most: int = 30
) -> list[tuple[str, int, int]]:
    """Frames such as “the ___ of” that hold both words, with each word's count in them."""
    words = corpus.vocabulary.words

    def frames(word: int) -> dict[tuple[int, int], int]:
        positions = np.flatnonzero(corpus.tokens[: corpus.word_count] == word)
        left = tokens_near(corpus, positions, np.array([-1]), START_ID)
        right = tokens_near(corpus, positions, np.array([1]), END_ID)
        found: dict[tuple[int, int], int] = {}
        for a, b in ((left, right), (left, -1), (-1, right)):
            keys, counts = np.unique(
                (np.int64(1) + a) << 32 | (np.int64(1) + b), return_counts=True
            )
            found |= {
                ((k >> 32) - 1, (k & 0xFFFFFFFF) - 1): n
                for k, n in zip(keys.tolist(), counts.tolist(), strict=True)
            }
        return found

    one = frames(first)
    other = frames(second)
    # Frames with both sides say the most, so they weigh double.
    shared = sorted(
        one.keys() & other.keys(), key=lambda f: (-min(one[f], other[f]) * (1 + (min(f) >= 0)), f)
    )
    return [
        (" ".join([words[a]] * (a >= 0) + ["___"] + [words[b]] * (b >= 0)), one[a, b], other[a, b])
        for a, b in shared[:most]
    ]


def tokens_near(corpus: Corpus, positions: Array, offsets: Array, outside: int) -> Array:
    """(positions, offsets): the word ids there, and `outside` beyond each position's sentence."""
    sentences = corpus.sentence_at(positions)[:, None]
    near = positions[:, None] + offsets
    starts = corpus.sentence_starts
    is_inside = (near >= starts[sentences]) & (near < starts[sentences + 1])
    return np.where(is_inside, corpus.tokens.take(near, mode="clip"), outside)
