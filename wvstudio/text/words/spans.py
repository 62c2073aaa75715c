"""Where a sentence's words stand in the sentence as it was written."""

import itertools
from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from wvstudio.text.words.tokenizer import PIECES, Tokenizer, phrase_name

Span = tuple[int, int]


def word_spans(tokenizer: Tokenizer, sentence: str, words: Sequence[str]) -> list[Span]:
    """One for each of `words`, or none if the sentence is not read as just those.

    The sentence has been through `Tokenizer.join_lines`.
    """
    pieces = list(PIECES.finditer(sentence))
    tokens = tokenizer.all_tokens("".join(piece[0] + "\n" for piece in pieces))
    token_spans: list[Span] = []
    for piece in pieces:
        own = tokens[len(token_spans) : tokens.index("\n", len(token_spans))]
        spans = _within(tokenizer, piece[0], own)
        token_spans += [(piece.start() + begin, piece.start() + end) for begin, end in spans]
        token_spans.append((piece.end(), piece.end()))  # for the line end

    found = iter(tokenizer.words_among(tokens))
    spans = []
    for word in words:
        first = last = next(found, None)
        if first and first.word != word:  # it may be a pair that “Join phrases” found
            last = next(found, None)
            if last and phrase_name(first.word, last.word) != word:
                return []
        if not first or not last:
            return []
        spans.append((token_spans[first.first][0], token_spans[last.last][1]))
    return [] if next(found, None) else spans


def _within(tokenizer: Tokenizer, piece: str, tokens: list[str]) -> list[Span]:
    """A token that cannot be found, as in a marker, is given the whole piece."""
    plain = tokenizer.normalise(piece)
    # Where each letter begins, with its marks, as it was written and as it was normalised.
    written: Sequence[int] = range(len(piece) + 1)
    normalised = written
    if len(plain) != len(piece):
        import regex

        letters = regex.findall(r"\X", piece)
        written = [0, *itertools.accumulate(map(len, letters))]
        normalised = [0, *itertools.accumulate(len(tokenizer.normalise(each)) for each in letters)]
    spans = []
    done = 0
    for token in tokens:
        begin = plain.find(token, done)
        if begin < 0:
            spans.append((0, len(piece)))
            continue
        done = begin + len(token)
        last = min(bisect_left(normalised, done), len(written) - 1)
        spans.append((written[bisect_right(normalised, begin) - 1], written[last]))
    return spans
