"""Search by meaning: ranks the passages of the selection by their likeness to a query.

    score = ½ cosine by spelling + ½ cosine by the text's word vectors

With a pretrained model that is a fifth of the score, and the cosine of its own vectors is the rest.
The fifth finds the names and the rare words that the model does not know.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from wvstudio.actions import run_selection
from wvstudio.analysis.vectors.passage_encoding import encode_passages, encode_whole
from wvstudio.analysis.vectors.space import VectorSpace
from wvstudio.analysis.vectors.word_index import word_index
from wvstudio.common import Array, Progress, no_progress
from wvstudio.embeddings import suggestion, top
from wvstudio.errors import MissingModelError, StudioError
from wvstudio.i18n import join_sentences, tr
from wvstudio.models.pretrained import hub
from wvstudio.models.pretrained.encoder import Encoder
from wvstudio.models.pretrained.reference import ModelReference
from wvstudio.text.documents.selection import selected
from wvstudio.text.excerpts import Excerpts, excerpts_of
from wvstudio.training.passage_vectors import model_key
from wvstudio.training.project import ProjectData
from wvstudio.training.run import RunRecord
from wvstudio.training.vector_source import VectorSource

MODEL_SHARE = 0.8
MOST_WORDS = 100_000_000  # of a text that is searched, whose index has to fit in memory
MOST_READ = 200_000  # passages that a model reads for one search, which takes an hour or two
_MARKED_SHARE = 0.5  # of the best word's match with the query, for a word to be marked


@dataclass(frozen=True)
class SearchRequest:
    query: str = ""
    like: int | None = None  # a token position, whose passage is the query
    top: int = 10
    run: str | None = None
    vectors: str = "both"
    where: tuple[str, ...] = ()


@dataclass(frozen=True)
class Ranking:
    """The best passages. They are given by their place in the text, which no division changes."""

    positions: Array  # of each one's first token
    offsets: Array  # in the text: a begin and an end for each
    marks: Array  # the position of the word that it has from the query, or -1
    scores: Array
    copies: Array  # how many more passages of the selection say the same
    searched: int
    has_word_vectors: bool  # the query had some, so they were used
    model: str = ""  # the title of the pretrained model, if one was used
    model_revision: str = ""
    liked: tuple[int, int] | None = None  # the offsets of the passage that was the query
    is_foreign: bool = False  # no word of the query is in the text


@dataclass(frozen=True, eq=False)
class Search:
    project: ProjectData
    request: SearchRequest

    @cached_property
    def source(self) -> VectorSource | None:
        """By default the latest run with a model. None if the project has no vectors at all."""
        project, name = self.project, self.request.run
        if name is None and not project.imported and not any(r.has_vectors for r in project.runs):
            return None
        borrowing = [run for run in project.runs if run.borrows_vectors]
        if borrowing and name is None and self.request.vectors != "text":
            return borrowing[-1]
        return run_selection.vector_source(project, name)

    @cached_property
    def model(self) -> ModelReference | None:
        source = self.source
        model = source.lender() if isinstance(source, RunRecord) else None
        if self.request.vectors == "model" and not model:
            raise StudioError(
                tr(
                    "{run} has no pretrained model. Search with the text's own vectors, or train a run that has one.",
                    run=source.name if source else tr("This project"),
                )
            )
        return None if self.request.vectors == "text" else model

    @cached_property
    def _excerpts(self) -> Excerpts:
        if self.project.corpus.word_count > MOST_WORDS:
            raise StudioError(
                tr(
                    "Search by meaning takes a text of up to {most:,} words. Make a project of a "
                    "part of this one, or look for exact words.",
                    most=MOST_WORDS,
                )
            )
        return excerpts_of(self.project.corpus)

    @cached_property
    def _liked(self) -> int | None:
        request, words = self.request, self.project.corpus.word_count
        if request.like is not None and request.query.strip():
            raise StudioError(tr("Search for some words, or for the like of a passage, not both."))
        if request.like is not None and request.like >= words:
            raise StudioError(
                tr(
                    "No passage is at {position:,}, since the text has {words:,} words. Take the "
                    "position of one that a search has found.",
                    position=request.like,
                    words=words,
                )
            )
        return None if request.like is None else self._excerpts.at(request.like)

    @cached_property
    def _is_selected(self) -> Array:
        return selected(self.project.corpus, self.request.where)[self._excerpts.documents]

    def unread(self) -> Array:
        """The passages that the model has yet to read for this search."""
        if not self.model:
            return np.empty(0, np.int64)
        is_wanted = self._is_selected.copy()
        if self._liked is not None:
            is_wanted[self._liked] = True
        if (count := int(is_wanted.sum())) > MOST_READ:
            raise StudioError(
                tr(
                    "A pretrained model reads up to {most:,} passages for a search, and there are "
                    "{count:,}. Select fewer documents, or search with the text's own vectors.",
                    most=MOST_READ,
                    count=count,
                ),
                flag="--vectors text",
            )
        return np.flatnonzero(is_wanted & ~self._matrix()[1])

    def _matrix(self) -> tuple[Array, Array]:
        assert self.model
        return self.project.passage_vectors.matrix(model_key(self.model), self._excerpts.checksums)

    def encoder(self) -> Encoder:
        assert self.model
        try:
            return hub.load(self.model)
        except MissingModelError as error:
            error.add_way_out(tr("The text's own vectors can search without it."), "--vectors text")
            raise

    def read(self, progress: Progress, on_pace: Callable[[float], object]) -> None:
        """What has been read stays in the project, even if this is cancelled."""
        if self.model and len(unread := self.unread()):
            self.encoder()
            store = self.project.passage_vectors
            encode_passages(self._excerpts, unread, self.model, store, progress, on_pace)

    def rank(
        self, progress: Progress = no_progress, on_pace: Callable[[float], object] = lambda _: None
    ) -> Ranking:
        words = self._words()
        excerpts, index = self._excerpts, word_index(self.project.corpus)
        progress(0)
        query = index.weighted(words)
        spelling = index.by_spelling(query)
        space = self._space(progress)
        by_vectors = None
        if space and self.source:
            by_vectors = index.by_vectors(query, space, self.source.revision)
        scores = spelling.of_passages
        if by_vectors:
            scores = (scores + by_vectors.of_passages) / 2
        is_foreign = not any(word in index.ids for word in words)
        is_candidate = self._is_selected.copy()
        if self.model:
            share = 1 if self.request.vectors == "model" else MODEL_SHARE
            scores = share * self._by_model(progress, on_pace) + (1 - share) * scores
        elif is_foreign and not by_vectors:
            raise self._unknown(words)
        elif not by_vectors:
            is_candidate &= scores > 0
        if self._liked is not None:
            is_candidate &= excerpts.originals != excerpts.originals[self._liked]
        best, copies = _best_of_copies(scores, is_candidate, excerpts.originals, self.request.top)
        return Ranking(
            positions=excerpts.starts[best],
            offsets=excerpts.offsets[best],
            marks=self._marks(best, spelling.of_words),
            scores=np.clip(scores[best], -1, 1).astype(np.float32),
            copies=copies,
            searched=int(self._is_selected.sum()),
            has_word_vectors=by_vectors is not None,
            model=self.model.title if self.model else "",
            model_revision=self.model.revision if self.model else "",
            liked=None if self._liked is None else tuple(excerpts.offsets[self._liked].tolist()),
            is_foreign=is_foreign,
        )

    def _words(self) -> list[str]:
        corpus = self.project.corpus
        if self._liked is not None:
            ids = corpus.tokens[slice(*self._excerpts.starts[self._liked : self._liked + 2])]
            return [corpus.vocabulary.words[each] for each in ids.tolist()]
        words = corpus.words_of(self.request.query)
        if not words:
            raise StudioError(tr("Type some words that say what you are looking for."))
        return words

    def _space(self, progress: Progress) -> VectorSpace | None:
        """The word vectors. A run that has a model's too gives only the text's own."""
        source = self.source
        if not source or self.request.vectors == "model":
            return None
        if isinstance(source, RunRecord) and source.predictor.is_pretrained:
            return None
        kind = "text" if source.borrows_vectors else "input"
        return run_selection.space_of(self.project, source, kind, progress)

    def _by_model(self, progress: Progress, on_pace: Callable[[float], object]) -> Array:
        if self._liked is None:  # first, so that a hopeless query costs no reading
            encoder = self.encoder()
            text = " ".join(self.request.query.split())
            words = self._words()
            is_known = [set(each) - {encoder.unknown_id} for each in encoder.pieces(words)]
            if not any(is_known) and not any(
                w in word_index(self.project.corpus).ids for w in words
            ):
                raise self._unknown(words)
            direction = encode_whole(encoder, [text])[0]
        self.read(progress, on_pace)
        vectors, _ = self._matrix()
        return vectors @ (direction if self._liked is None else vectors[self._liked])

    def _unknown(self, words: list[str]) -> StudioError:
        message = tr("No word of “{query}” is in the text.", query=self.request.query.strip()[:100])
        return StudioError(
            join_sentences(message, suggestion(words[0], self.project.corpus.vocabulary.words))
        )

    def _marks(self, best: Array, of_words: Array) -> Array:
        tokens, starts = self.project.corpus.tokens, self._excerpts.starts
        least = max(_MARKED_SHARE * of_words.max(), 1e-6)
        marks = np.full(len(best), -1)
        for number, index in enumerate(best.tolist() if self._liked is None else []):
            own = of_words[tokens[starts[index] : starts[index + 1]]]
            if own.max() >= least:
                marks[number] = starts[index] + own.argmax()
        return marks


def _best_of_copies(
    scores: Array, is_candidate: Array, originals: Array, count: int
) -> tuple[Array, Array]:
    """The `count` best candidates, where copies have only their best; and how many each stands for."""
    candidates = np.flatnonzero(is_candidate)
    families = originals[candidates]
    own = scores[candidates].round(5)  # or the last bit would choose among exact copies
    highest = np.full(len(scores), -np.inf, own.dtype)
    np.maximum.at(highest, families, own)
    is_highest = own == highest[families]
    firsts = np.full(len(scores), len(scores))
    np.minimum.at(firsts, families[is_highest], candidates[is_highest])
    is_first = firsts[families] == candidates
    best = candidates[is_first][top(scores[candidates[is_first]], count)]
    return best, np.bincount(families, minlength=len(scores))[originals[best]] - 1
