"""A trained model, in Python."""

from dataclasses import asdict, dataclass, replace
from typing import Any

from wvstudio.actions import asking, exporting, record, run_selection, stepping
from wvstudio.analysis.asking import language, questions
from wvstudio.analysis.vectors import lookup, word_drift
from wvstudio.api.conventions import Path, own_copy, warn
from wvstudio.arguments import type_checked_methods, whole_number
from wvstudio.embeddings import Embeddings
from wvstudio.training import project, run


@dataclass(frozen=True)
class Prediction:
    """The words that a model read, and the likeliest words for the blank with their values."""

    context: list[str]
    kind: str  # "probability", or "score" for SENNA
    words: list[tuple[str, float]]
    asked: tuple[str, float] | None = None  # for "P(love | i, you)": that word and its value


@type_checked_methods
class Run:
    """A trained model, which never changes. It comes from `Project.train` or `Project.runs`.

    `top` is how many words to return, or 0 for all. `vectors` is "input", "output" or "sum"; with
    a pretrained model it is "text", "model" or "both", and "input" means both.
    In the examples, `cbow` and `ngram` are runs of those models.
    """

    def __init__(self, owner: project.ProjectData, trained: run.RunRecord) -> None:
        self._project = owner
        self._corpus = owner.corpus
        self._run = trained

    def __repr__(self) -> str:
        return f"<Run {self.name!r}>"

    @property
    def name(self) -> str:
        return self._project.name_of(self._run)

    @property
    def status(self) -> str:
        """One of "finished", "stopped" and "diverged"."""
        return self._run.status

    @property
    def settings(self) -> dict[str, Any]:
        """Every setting that applied, with the defaults filled in."""
        return record.used_settings(self._run)

    @property
    def loss(self) -> list[float]:
        """The mean training loss of each epoch."""
        return list(self._run.losses)

    @property
    def parts(self) -> list["Run"]:
        """The runs that Recommended or a mixture combines, as it has them."""
        return [Run(self._project, each) for each in self._run.own_parts or self._run.parts]

    def predict(
        self,
        question: str,
        top: int = 10,
        *,
        both_sides: bool | None = None,
        rank: str = "probability",
    ) -> Prediction:
        """Answers `question`, a sentence with a blank.

        An n-gram reads both sides if words follow the blank, unless `both_sides` says otherwise.
        `rank="lift"` puts first the words that the context favours most; the values are
        probabilities all the same.

        >>> word, probability = cbow.predict("the ___ loves her crown").words[0]
        """
        top = whole_number("top", top, 0)
        (answer,), notes = asking.answers_to(self._corpus, [self._run], question, both_sides)
        warn(notes)
        found = answer.look_up(answer.question.asked)
        asked = (answer.question.asked, found[0]) if found else None
        return Prediction(answer.context, answer.kind, answer.best(top, rank), asked)

    def around(self, word: str, top: int = 10) -> list[tuple[str, float]]:
        """The words that skip-gram expects around a word, with their probabilities."""
        return questions.words_around(self._corpus, self._run, word, whole_number("top", top, 0))

    def contexts(self, word: str, top: int = 10) -> list[tuple[str, float]]:
        """A word's strongest contexts in SVD's counts, with their PPMI. It keeps 20."""
        found = questions.strongest_contexts(self._corpus, self._run, word)
        return found[: whole_number("top", top, 0) or None]

    def score(self, sentence: str) -> float:
        """The natural log of the probability of `sentence`, its end included.

        >>> ngram.score("the king rules") > ngram.score("rules king the")
        True
        """
        return language.score_sentence(self._corpus, self._run, sentence).log_probability

    def step(self, sentence: str, *, learning_rate: float | None = None) -> list[dict[str, Any]]:
        """Trains a copy on `sentence`, and tells what each example's step did.

        `learning_rate` is by default the run's first.

        >>> losses = [step["loss"] for step in cbow.step("the king rules")]
        """
        return stepping.step_through(self._corpus, self._run, sentence, learning_rate)

    def perplexity(self, text: Path, *, encoding: str | None = None) -> float:
        """The perplexity of the file `text`, whose `encoding` is by default detected.

        >>> value = ngram.perplexity("other.txt")
        """
        (found,), notes = asking.perplexities(self._corpus, [self._run], text, encoding)
        warn([*notes, found.remark] if found.remark else notes)
        return found.value

    def generate(
        self, opening: str = "", *, count: int = 5, temperature: float = 1.0, seed: int = 1
    ) -> list[str]:
        """`count` sentences that begin with `opening`, drawn word by word from `seed`.

        A `temperature` below 1 favours likely words, and one above 1 unlikely ones.

        >>> first, second = ngram.generate("the king", count=2, temperature=0.8)
        """
        count = whole_number("count", count, 1)
        seed = whole_number("seed", seed, 0)
        return language.generate(
            self._corpus, self._run, opening, count=count, temperature=temperature, seed=seed
        )

    def neighbours(
        self, word: str, top: int = 10, *, min_count: int = 0, vectors: str = "input"
    ) -> list[tuple[str, float]]:
        """The nearest words to `word`, which may be rare or a phrase, with their cosines.

        Words rarer than `min_count` are left out. A warning says if the answer is doubtful.

        >>> word, cosine = cbow.neighbours("the king", min_count=5)[0]
        """
        space = run_selection.space_of(self._project, self._run, vectors)
        entry = lookup.look_up(space, word)
        warn([entry.caution] if entry.caution else [])
        min_count = whole_number("min_count", min_count, 0)
        return lookup.neighbours(space, entry, whole_number("top", top, 0), min_count)

    def analogy(
        self, a: str, b: str, c: str, top: int = 10, *, vectors: str = "input"
    ) -> list[tuple[str, float]]:
        """`a` is to `b` as `c` is to what? Each may be a rare word or a phrase too.

        >>> word, cosine = cbow.analogy("man", "king", "woman")[0]
        """
        space = run_selection.space_of(self._project, self._run, vectors)
        entries = [lookup.look_up(space, each) for each in (a, b, c)]
        warn(each.caution for each in entries if each.built_from)
        first, second, third = entries
        return lookup.analogy(space, first, second, third, whole_number("top", top, 0))

    def moved(self, top: int = 10) -> list[dict[str, Any]]:
        """The words that this text moved furthest from the vectors that the run started from."""
        return [
            asdict(each) for each in word_drift.moved_words(self._run, whole_number("top", top, 0))
        ]

    def vectors(self, kind: str = "input") -> Embeddings:
        """`kind` is "input", "output" or "sum"; with a pretrained model "text", "model" or "both"."""
        return own_copy(self._run.vectors(kind))

    def export(
        self, path: Path, format: str | None = None, *, vectors: str = "input", force: bool = False
    ) -> None:
        """Writes the vectors, or an n-gram model as "arpa", to `path`.

        `format` is by default the suffix's. `force` allows replacing a source of the project.

        >>> cbow.export("cbow.txt", "word2vec")
        """
        request = exporting.ExportRequest(path, format, self._run.name, vectors, force)
        # First, since the project may hold a later state of it. The others' sources stay protected.
        runs = [self._run, *self._project.runs]
        exporting.export(replace(self._project, runs=runs), request)
