"""Tables of the numbers behind a perplexity, a cosine, PPMI and word pieces, to check by hand."""

import math
from collections.abc import Sequence
from itertools import combinations

import numpy as np

from wvstudio.analysis.asking import language, questions
from wvstudio.analysis.lessons.byte_pairs import learn_merges, pieces_of
from wvstudio.analysis.lessons.lesson import Scene
from wvstudio.analysis.lessons.measures import window_of
from wvstudio.analysis.vectors.space import VectorSpace, split_words
from wvstudio.charts import ResultTable, rounded
from wvstudio.common import Array
from wvstudio.errors import StudioError
from wvstudio.i18n import tr
from wvstudio.models.cooccurrences import cooccurrence_rows
from wvstudio.text.corpus import Corpus
from wvstudio.text.vocabulary import FIRST_WORD
from wvstudio.training.run import RunRecord

_MOST_WORDS, _MOST_COLUMNS = 6, 8


def _needed(run: RunRecord | None) -> RunRecord:
    if not run:
        raise StudioError(tr("This pane needs a trained run."))
    return run


def _words(corpus: Corpus, typed: str) -> list[str]:
    return split_words(typed)[:_MOST_WORDS] or corpus.vocabulary.ordinary_words[:3]


def _matrix(title: str, words: Sequence[str], columns: Sequence[str], values: Array) -> ResultTable:
    shown = min(len(columns), _MOST_COLUMNS)
    about = tr("{shown} of {count:,} columns.", shown=shown, count=len(columns))
    rows = [
        [word, *(rounded(value, 2) for value in row[:shown])]
        for word, row in zip(words, values.tolist(), strict=True)
    ]
    return ResultTable(title, about * (shown < len(columns)), ["", *columns[:shown]], rows)


def perplexity(corpus: Corpus, run: RunRecord | None, typed: str) -> list[ResultTable]:
    scored = language.score_sentence(corpus, _needed(run), typed)
    surprises = np.abs(scored.surprises).tolist()  # never −0
    rows = zip(scored.factors, scored.probabilities.tolist(), surprises, strict=True)
    mean = float(scored.surprises.mean())
    totals = [[tr("Mean of −log P"), mean], [tr("Perplexity"), math.exp(mean)]]
    return [
        ResultTable(_needed(run).name, scored.why_zero, ["", "P", "−log P"], list(rows)),
        ResultTable(tr("The whole sentence"), "", ["", ""], totals),
    ]


def cosine(corpus: Corpus, run: RunRecord | None, typed: str) -> list[ResultTable]:
    space = VectorSpace.of(_needed(run), corpus)
    vectors = {word: space.embeddings[word] for word in map(space.word, _words(corpus, typed))}
    matrix = np.array(list(vectors.values()))
    pairs = []
    for first, second in combinations(vectors, 2):
        u, v = vectors[first], vectors[second]
        numbers = (u @ v, *map(np.linalg.norm, (u, v)), space.similarities([first, second])[0, 1])
        pairs.append([first, second, *(rounded(float(each), 2) for each in numbers)])
    dimensions = [str(number + 1) for number in range(matrix.shape[1])]
    columns = ["a", "b", "a · b", "‖a‖", "‖b‖", tr("Cosine")]
    return [
        _matrix(tr("Vectors"), list(vectors), dimensions, matrix),
        ResultTable(tr("Similarities"), "", columns, pairs),
    ]


def cooccurrence(corpus: Corpus, run: RunRecord | None, typed: str) -> list[ResultTable]:
    ids = [questions.word_id(corpus, word) for word in _words(corpus, typed)]
    counts, ppmi = cooccurrence_rows(corpus.training, window_of(_needed(run)), ids)
    words = [corpus.vocabulary.words[each] for each in ids]
    order = np.argsort(-counts.sum(axis=0), kind="stable")[: np.count_nonzero(counts.any(axis=0))]
    contexts = [corpus.vocabulary.words[each + FIRST_WORD] for each in order]
    return [
        _matrix(tr("Co-occurrence counts"), words, contexts, counts[:, order]),
        _matrix("PPMI", words, contexts, ppmi[:, order]),
    ]


def pieces(corpus: Corpus, _run: RunRecord | None, typed: str) -> list[ResultTable]:
    merges = learn_merges(corpus)
    merged = [
        [number, f"{each.left} + {each.right}", each.count] for number, each in enumerate(merges, 1)
    ]
    ids, counts = corpus.vocabulary.ids, corpus.training.counts
    words = [
        [word, int(counts[ids[word]]) if word in ids else 0, " + ".join(pieces_of(word, merges))]
        for word in map(corpus.spelling, _words(corpus, typed))
    ]
    return [
        ResultTable(tr("Merges, in order"), "", ["", tr("Pair"), tr("Count")], merged),
        ResultTable(tr("Words in pieces"), "", [tr("Word"), tr("Count"), tr("Pieces")], words),
    ]


WORKSHEETS = {each.__name__: each for each in (perplexity, cosine, cooccurrence, pieces)}


def typed_for(worksheet: str, scene: Scene) -> str:
    return scene.sentence if worksheet == "perplexity" else scene.words
