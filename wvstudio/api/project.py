"""A project, in Python. The analyses return what their commands print with `--json`."""

import os
import signal
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from typing import Any, TypedDict, Unpack

from wvstudio.actions import (
    asking,
    concepts,
    documents,
    importing,
    pretrained,
    reading,
    resuming,
    run_selection,
    saving,
    signal_handling,
    training,
)
from wvstudio.actions.given_settings import (
    DEFAULT_MODEL,
    reading_settings,
    refuse_unused,
    sweep_settings,
    training_settings,
)
from wvstudio.analysis.asking.concepts import as_item
from wvstudio.analysis.asking.hits import describe_missing
from wvstudio.analysis.research.choosing_n import ADD_K
from wvstudio.analysis.research.executors import ExecutorConfig
from wvstudio.analysis.research.stability import REPEATS
from wvstudio.analysis.research.sweep import SweepRequest, checked_values
from wvstudio.api.conventions import Path, downloader, own_copy, warn
from wvstudio.api.run import Run
from wvstudio.arguments import (
    optional_limit,
    type_checked,
    type_checked_methods,
    whole_number,
    wrong_value,
)
from wvstudio.common import Progress, no_progress
from wvstudio.embeddings import Embeddings
from wvstudio.errors import StudioError
from wvstudio.i18n import join_list, tr
from wvstudio.kinds.catalogue import command_of, commands, kind_of, value_of
from wvstudio.kinds.command import strings
from wvstudio.kinds.job import Job
from wvstudio.kinds.sweep import Sweep
from wvstudio.reports.page import write_report
from wvstudio.storage.project import file as project_file
from wvstudio.text.documents.selection import subset_of
from wvstudio.text.documents.table import DocumentTable
from wvstudio.text.reading.review import found_names
from wvstudio.training import project
from wvstudio.training.recipe import AnyTrainer
from wvstudio.training.results import RunRef

Rows = list[dict[str, Any]]


@dataclass(frozen=True)
class Result:
    """A kept analysis: its `name` and `kind`, the `command` that repeats it, and its `value`."""

    name: str
    kind: str
    command: str
    value: Any


class _Keeping(TypedDict, total=False):
    keep: str | None
    force: bool
    progress: Progress | None


class _Retraining(_Keeping, total=False):
    jobs: int | None
    scheduler: str | None


class _Selecting(_Keeping, total=False):
    where: str | Iterable[str]
    by: str | None
    width: float | None
    period: str | None
    breaks: str | int | Iterable[str | float]


class _Testing(_Selecting, total=False):
    unit: str | None


class _TestingAndRetraining(_Testing, _Retraining):
    pass


def _keywords(method_locals: dict[str, Any]) -> dict[str, Any]:
    """A method's parameters, to pass them all on."""
    given = method_locals | method_locals["options"]
    return {name: value for name, value in given.items() if name not in ("self", "options")}


def _executor(jobs: int | None, scheduler: str | None) -> ExecutorConfig:
    return ExecutorConfig(None if jobs is None else whole_number("jobs", jobs, 1, 256), scheduler)


@type_checked_methods
class Project:
    """One text and all the work on it. It comes from `read_text` or `open_project`.

    Nothing is written to its file until `save`. These keywords mean the same in every method:

    run: a `Run`, or the name of one or of imported vectors; by default the latest that can.
    name: for what is added; by default that of its model or file.
    keep: stores the result in the project under this name. Every analysis takes it.
    force: allows replacing a run or a result of that name.
    progress: is called with the share done, and may raise to cancel.
    top: how many rows to return; 0 for all.
    vectors: a run's "input" vectors, its "output" vectors, or their "sum".
    group: only the documents of this group, or of these groups.
    where: only the documents that meet this condition, such as "year>=1972", or all of these.
    by: the column that groups the documents.
    width, period, breaks: its periods, as a number, as "day" to "century", or as where each begins.
    unit: what a test shuffles: the sources that this column names, or each "document".
    phrase: in a comparison of groups, also tests this phrase or list as one word, or each of these.
    svd: counts fresh SVD vectors, and uses no run.
    borrowed: uses what the run has from a pretrained model too, and not the text alone.
    seed: for shuffling and resampling.
    jobs, scheduler: the most local processes that retrain, or a Dask cluster's address.

    In the examples, `project` is a table of speeches with a `year`, and has the runs "cbow",
    "ngram" and "svd".
    """

    def __init__(self, inner: project.ProjectData) -> None:
        self._project = inner

    def _name(self, run: Run | Path | int | None) -> Any:
        if not isinstance(run, Run):
            return run
        found = self._project.find(RunRef.of(run._run))
        if not found:
            raise StudioError(tr("The run {run} is not in this project.", run=run.name))
        return found.name

    @property
    def runs(self) -> dict[str, Run]:
        return {each.name: Run(self._project, each) for each in self._project.runs}

    @property
    def imported(self) -> dict[str, Embeddings]:
        return {
            each.name: own_copy(importing.embeddings_of(self._project, each))
            for each in self._project.imported
        }

    @property
    def results(self) -> dict[str, Result]:
        inner = self._project
        return {
            each.name: Result(each.name, each.kind, command_of(inner, each), value_of(inner, each))
            for each in inner.results
        }

    def chinese_names(self) -> Rows:
        """The names that were found in a Chinese text, and the longer words that they came out of."""
        return [asdict(name) for name in found_names(self._project.corpus)]

    def documents(
        self,
        *,
        where: str | Iterable[str] = (),
        sort: str = "",
        descending: bool = False,
        top: int = 0,
        score: str | Iterable[str] | None = None,
        run: Run | str | None = None,
        csv: Path | None = None,
        force: bool = False,
        name_columns: str | None = None,
        columns_from: Path | None = None,
        join: str | Iterable[str] = (),
        chapters: bool = False,
        slices: int | None = None,
        whole_books: bool = False,
        date_order: str | None = None,
        label: str | None = None,
        drop_column: str | Iterable[str] = (),
    ) -> Rows:
        """The table of documents, by the column `sort`, perhaps `descending`. `csv` exports it.

        `score` is a concept, such as "war, conflict*", and adds each one's `hits` and `score`.
        The other keywords first change the table, and keep the runs:

        name_columns: a pattern for the file names, such as "{country}_{year}", or "auto".
        columns_from, join: a table, and the columns that match its rows, such as "country=ISO".
        chapters, slices, whole_books: divide each book, or undo that.
        date_order: "dmy", "mdy" or "ymd", for dates that leave it in doubt.
        label: such as "bloc=West", for the documents that meet `where`.
        drop_column: removes one that you added.

        >>> early = project.documents(where="year<1950", label="era=early")
        """
        where = strings(where)
        edit = documents.edit_from(locals())
        corpus, notes = documents.edit_documents(self._project.corpus, edit)
        scores = concepts.score_if_asked(self._project, corpus, score, self._name(run))
        notes += describe_missing(scores.tally if scores else None)
        measures = scores.columns if scores else None
        table = DocumentTable.of(corpus, where, sort, descending=descending, measures=measures)
        shown = range(len(table))[: whole_number("top", top, 0) or None]
        if csv is not None:
            documents.export_table(self._project, table, csv, force=force)
        if edit:
            notes += documents.change_documents(self._project, corpus)
        warn([*notes, *documents.date_doubts(corpus)])
        return list(map(table.record, shown))

    def lists(
        self,
        name: str | None = None,
        *,
        words: str | Iterable[str] | None = None,
        add: str | Iterable[str] | None = None,
        delete: bool = False,
        force: bool = False,
    ) -> Rows:
        """The word lists, or the one of this `name`. `words`, `add` or `delete` first changes it.

        >>> project.lists("drinks", words="tea, milk, coffee*")[0]["words"]
        ['tea', 'milk', 'coffee*']
        """
        concepts.edit_list(self._project, name, words, add, delete=delete, force=force)
        return concepts.list_values(self._project, name)

    def grow(
        self,
        seeds: str | Iterable[str],
        *,
        run: Run | str | None = None,
        top: int = concepts.SUGGESTIONS,
    ) -> Rows:
        """Words that may belong in a list with the `seeds`, each with a quotation.

        >>> more = [row["word"] for row in project.grow("tea, milk", run="svd", top=3)]
        """
        top = whole_number("top", top, 0)
        found, notes = concepts.grow(self._project, seeds, self._name(run), top)
        warn(notes)
        return list(map(concepts.suggestion_value, found))

    def document_text(self, id: int) -> str:
        """The text of the document with this `id`, as it was read.

        >>> opening = project.document_text(0)[:80]
        """
        return documents.document_text(self._project.corpus, id)

    def train(
        self,
        model: str = DEFAULT_MODEL,
        *,
        name: str | None = None,
        group: str | int | Iterable[str | int] = (),
        where: str | Iterable[str] = (),
        start_from: Path | Run | None = None,
        force: bool = False,
        progress: Progress | None = None,
        **settings: Any,
    ) -> Run:
        """Trains a run of `model` and adds it. After Ctrl-C, what it learned is there to `resume`.

        `start_from` is a vector file, a run, or the name of a run or of imported vectors.
        `settings` are the flags of `wvstudio train`.

        >>> project.train("ngram", order=2, name="bigram")
        <Run 'bigram'>
        """
        source = (
            os.fspath(start_from) if isinstance(start_from, os.PathLike) else self._name(start_from)
        )
        given = training_settings({"model": model, **settings})
        refuse_unused(self._project.corpus, given)
        subset = subset_of(self._project.corpus, strings(group), strings(where))
        request = training.TrainRequest(given, name, subset, force, start_from=source)
        trainer = training.begin(self._project, request, downloader=downloader())
        warn(self._project.replacing_notes(name))
        return self._train(trainer, progress, force)

    def fetch(self, *, progress: Progress | None = None) -> Rows:
        """Downloads the pretrained models that the runs need and this computer lacks.

        >>> models = project.fetch()
        """
        return pretrained.fetch(self._project.runs, downloader(progress))

    def train_further(
        self,
        run: Run | str | None = None,
        more_epochs: int = 1,
        *,
        progress: Progress | None = None,
    ) -> Run:
        """Trains a finished run for `more_epochs`, and replaces it.

        >>> longer = project.train_further("cbow", more_epochs=2)
        """
        more = whole_number("more_epochs", more_epochs, 1)
        return self._train(training.begin_further(self._project, self._name(run), more), progress)

    def resume(self, run: Run | str | None = None, *, progress: Progress | None = None) -> Run:
        """Finishes a stopped run, or one that a killed command left in a checkpoint."""
        restored = resuming.restore(self._project, self._name(run))
        warn(restored.notes)
        if restored.run and restored.is_complete:
            return Run(self._project, restored.run)
        name = restored.run.name if restored.run else self._name(run)
        return self._train(training.begin_further(self._project, name), progress)

    def _train(self, trainer: AnyTrainer, progress: Progress | None, force: bool = False) -> Run:
        hear = progress or no_progress
        # A program that handles Ctrl-C itself keeps doing so.
        is_usual = signal.getsignal(signal.SIGINT) is signal.default_int_handler
        with signal_handling.deferring([signal.SIGINT] if is_usual else []) as was_interrupted:
            trained = training.train(trainer, lambda tick: hear(tick.share), was_interrupted)
            if trained:
                trained = training.add_run(self._project, trained, force=force)
        if trained is None or was_interrupted():
            raise KeyboardInterrupt
        warn([*trained.notes, *training.advice(self._project.corpus, trained)])
        return Run(self._project, trained)

    def mix(
        self,
        first: Run | str,
        second: Run | str,
        *,
        weight: float | None = None,
        name: str | None = None,
        force: bool = False,
    ) -> Run:
        """Adds a mixture of two runs. `weight` is the first's share; by default it is fitted.

        >>> mixture = project.mix("ngram", project.train("unigram"), weight=0.9)
        """
        first_name, second_name = self._name(first), self._name(second)
        mixture = training.mix(self._project, first_name, second_name, weight, name, force)
        warn(self._project.replacing_notes(name))
        return Run(self._project, training.add_run(self._project, mixture, force=force))

    def import_vectors(
        self, path: Path, *, name: str | None = None, limit: int | None = None, force: bool = False
    ) -> str:
        """Adds a vector file, or its first `limit` words. Returns a name that serves as a `run`.

        >>> project.import_vectors("vectors.txt", name="theirs")
        'theirs'
        """
        request = importing.ImportRequest(path, name, limit, force)
        vectors, notes = importing.import_vectors(self._project, request)
        warn(notes)
        return importing.add_imported(self._project, vectors, request).name

    def predict(
        self,
        question: str,
        *,
        run: Run | str | None = None,
        top: int = 10,
        both_sides: bool | None = None,
        parts: bool = False,
        rank: str = "probability",
    ) -> Rows:
        """Every run's answer, and with `parts` Recommended's parts'. See `Run.predict`.

        >>> answers = project.predict("the ___ loves her crown", top=3)
        """
        top = whole_number("top", top, 0)
        runs = run_selection.answering_runs(self._project, self._name(run), parts=parts)
        answers, notes = asking.answers_to(self._project.corpus, runs, question, both_sides)
        warn(notes)
        return [asking.answer_value(each, top, rank) for each in answers]

    def analyse(
        self,
        command: str,
        /,
        *,
        top: int | None = None,
        jobs: int | None = None,
        scheduler: str | None = None,
        keep: str | None = None,
        force: bool = False,
        progress: Progress | None = None,
        **arguments: Any,
    ) -> Any:
        """Runs an analysis by its command's name, with the command's arguments as keywords.

        >>> hits = project.analyse("lines", phrase="the king", top=5)
        """
        if command not in commands():
            allowed = tr("one of: {choices}", choices=join_list(commands()))
            raise wrong_value("command", command, allowed)
        found = commands()[command]
        # Where they have no effect, they are refused like any unknown keyword.
        arguments |= {} if found.takes_top else {"top": top}
        arguments |= {} if found.retrains else {"jobs": jobs, "scheduler": scheduler}
        if keep is not None:
            self._project.check_result_name(keep, replacing=force)
        top = None if top is None else whole_number("top", top, 0)
        executor = _executor(jobs, scheduler)
        job = Job(self._project, progress or no_progress, executor, warn, top, keep is not None)
        given = {keyword: self._name(value) for keyword, value in arguments.items()}
        result = found.run(job, given)
        kind = kind_of(result)
        warn(kind.cautions(result))
        if keep is not None:
            self._project.keep_result(result, keep, force=force)
        return value_of(self._project, result, kind.top if top is None else top)

    def gaps(
        self,
        text: Path | None = None,
        *,
        encoding: str | None = None,
        where: str | Iterable[str] = (),
        **options: Unpack[_Keeping],
    ) -> Rows:
        """Scores all runs on the same blanks of the file `text`, or of the held-out text.

        `encoding` is that file's; by default it is detected.

        >>> losses = {row["run"]: row["loss"] for row in project.gaps()}
        """
        return self.analyse("gaps", **_keywords(locals()))

    def evaluate(
        self,
        test: Path,
        *,
        run: Run | str | None = None,
        vectors: str = "input",
        limit: int | None = None,
        **options: Unpack[_Keeping],
    ) -> dict[str, Any]:
        """Scores vectors on `test`, a similarity or analogy file, within the first `limit` words.

        >>> project.evaluate("pairs.tsv", run="svd", keep="pairs")["kind"]
        'similarity'
        """
        limit = optional_limit(limit)
        return self.analyse("evaluate", **_keywords(locals()))

    def stability(
        self,
        word: str,
        *,
        run: Run | str | None = None,
        against: str | Iterable[str] = (),
        repeats: int = REPEATS,
        resample: str = "documents",
        where: str | Iterable[str] = (),
        **options: Unpack[_Retraining],
    ) -> Rows:
        """Which neighbours of `word`, or of the words `against`, survive `repeats` retrainings.

        `word` may be an axis, as in "she - he". `resample` is "documents" or only "seeds".

        >>> rows = project.stability("king", run="svd", against="queen", repeats=2, jobs=1)
        """
        against = against if isinstance(against, str) else " ".join(map(as_item, strings(against)))
        return self.analyse("stability", **_keywords(locals()))

    def compare(
        self,
        first: Run | Path | int,
        second: Run | Path | int,
        *,
        run: Run | str | None = None,
        top: int = 10,
        phrase: str | Iterable[str] = (),
        svd: bool = False,
        borrowed: bool = False,
        seed: int = 1,
        **options: Unpack[_TestingAndRetraining],
    ) -> Rows:
        """The words that differ most between `first` and `second`: runs, groups or vector files.

        >>> rows = project.compare("1900-1949", "1950-1999", by="year", top=5)
        """
        return self.analyse("compare", **_keywords(locals()))

    def keywords(
        self,
        first: str | int,
        second: str | int,
        *,
        top: int = 20,
        phrase: str | Iterable[str] = (),
        **options: Unpack[_Testing],
    ) -> Rows:
        """The words that the group `first` uses more than `second`, or less.

        >>> project.keywords("1990-1999", "1901-1989", by="year")[0]["counts"]
        [10, 0]
        """
        return self.analyse("keywords", **_keywords(locals()))

    def senses(
        self,
        word: str,
        *,
        run: Run | str | None = None,
        svd: bool = False,
        count: int | None = None,
        sample: int | None = None,
        seed: int = 1,
        **options: Unpack[_Selecting],
    ) -> Rows:
        """The uses of `word`, sorted into its senses. The commonest sense comes first.

        Each has `count`, `share`, telling `words`, its share in the `groups` of the column `by`,
        and its `lines`, the most typical first. By default `run` is the latest with a pretrained
        model; without one, the words around each use decide. `count` fixes the number of senses.
        At most `sample` uses are sorted, by default 400.

        >>> sum(sense["count"] for sense in project.senses("king", sample=20))
        20
        """
        return self.analyse("senses", **_keywords(locals()))

    def trend(
        self,
        word: str | None = None,
        *,
        against: str | Iterable[str] = (),
        split: str | None = None,
        baseline: str | int | None = None,
        run: Run | str | None = None,
        svd: bool = False,
        borrowed: bool = False,
        seed: int = 1,
        top: int | None = None,
        **options: Unpack[_Testing],
    ) -> Rows:
        """The use of `word` in each period, and its similarity to the words `against`.

        `word` may be a phrase, a wildcard or a list, as in "war, wars", and semicolons part several.
        `split` is a second column, with a series for each value. Distances are from the group
        `baseline`. Without a word, the `top` (10) words that changed most.

        >>> [row["group"] for row in project.trend("tea", by="year", width=50, against="milk")]
        ['1900–1949', '1950–1999']
        """
        return self.analyse("trend", **_keywords(locals()))

    def bias(
        self,
        x: str | Iterable[str],
        y: str | Iterable[str],
        a: str | Iterable[str],
        b: str | Iterable[str],
        *,
        run: Run | str | None = None,
        vectors: str = "input",
        repeats: int = 0,
        seed: int = 1,
        svd: bool = False,
        borrowed: bool = False,
        **options: Unpack[_TestingAndRetraining],
    ) -> dict[str, Any]:
        """WEAT: whether the words `x` lean towards the words `a`, and `y` towards `b`.

        Each list is words, wildcards and phrases, or a saved list. `by` adds the effect in each
        group, and `repeats` retrains that often on resampled text, for an interval.

        >>> effect = project.bias("boy father", "girl mother", "he his", "she her")["effect"]
        """
        return self.analyse("bias", **_keywords(locals()))

    def lines(
        self,
        phrase: str,
        *,
        group: str | int | Iterable[str | int] = (),
        sort: str = "text",
        top: int = 0,
        **options: Unpack[_Selecting],
    ) -> Rows:
        """Every hit of `phrase`, which may have wildcards, or be a list such as "oil, natural gas".

        `sort` is "text", or by the words to the "left" or "right", or by the "match".

        >>> project.lines("zepp*", top=1)[0]["match"]
        'zeppelin'
        """
        return self.analyse("lines", **_keywords(locals()))

    def search(
        self,
        query: str = "",
        *,
        like: int | None = None,
        top: int = 10,
        run: Run | str | None = None,
        vectors: str = "both",
        where: str | Iterable[str] = (),
        **options: Unpack[_Keeping],
    ) -> Rows:
        """The passages that mean most nearly what `query` does, best first.

        In its place, `like` takes the `position` of a passage that was found. With a pretrained
        model, `vectors` may be its own ("model"), or the text's ("text"). That model first reads
        the passages, and `save` keeps their vectors.

        >>> "zeppelin" in project.search("a zeppelin", top=1)[0]["text"]
        True
        """
        return self.analyse("search", **_keywords(locals()))

    def sweep(
        self,
        vary: Mapping[str, Iterable[Any]],
        *,
        test: Path | None = None,
        group: str | int | Iterable[str | int] = (),
        where: str | Iterable[str] = (),
        jobs: int | None = None,
        scheduler: str | None = None,
        keep: str | None = None,
        force: bool = False,
        progress: Progress | None = None,
        **settings: Any,
    ) -> Rows:
        """Adds a run for each value in `vary`, with the other `settings`. Finished runs stay.

        `test` is a similarity or analogy file to score each on.

        >>> rows = project.sweep({"dim": [5, 10]}, model="svd", jobs=1)
        """
        values = {name: checked_values(name, each) for name, each in vary.items()}
        given = sweep_settings(self._project.corpus, settings, values)
        request = SweepRequest(
            values, given, None if test is None else os.fspath(test), strings(group), strings(where)
        )

        if keep is not None:
            self._project.check_result_name(keep, replacing=force)
        sweep = Sweep(self._project, request)
        try:
            sweep.run(_executor(jobs, scheduler), progress or no_progress)
        finally:
            sweep.add_to(self._project, keep, force=force)
        warn(sweep.problems)
        return value_of(self._project, sweep.result(self._project))

    def orders(
        self, *, add_k: float = ADD_K, where: str | Iterable[str] = (), **options: Unpack[_Keeping]
    ) -> Rows:
        """Perplexity against n, for each smoothing. `add_k` is the k of add-k.

        >>> best = min(project.orders(), key=lambda row: row["heldout"])
        """
        return self.analyse("orders", **_keywords(locals()))

    def report(self, path: Path, *, force: bool = False, progress: Progress | None = None) -> None:
        """Writes the kept results, the runs and the text to `path`, as one HTML page.

        >>> project.report("report.html")
        """
        write_report(self._project, path, progress or no_progress, force=force)

    def save(self, path: Path, *, overwrite: bool = False) -> None:
        """Saves to `path`. Unless `overwrite`, work in the file stays, and another text is refused.

        >>> project.save("speeches.wvs")
        """
        saving.save(self._project, path, overwrite=overwrite)


@type_checked
def read_text(*paths: Path, **settings: Any) -> Project:
    """Reads files or folders into a new project. `settings` are the flags for reading text,
    and those that give the documents columns or chapters.

    >>> book = read_text("book.txt", min_count=2)
    """
    edit = documents.edit_from({name: settings.pop(name, None) for name in documents.AT_READING})
    corpus = reading.read_texts(paths, reading_settings(settings))
    corpus, notes = documents.edit_documents(corpus, edit)
    warn([*reading.reading_notes(corpus), *notes])
    return Project(project.ProjectData(corpus))


@type_checked
def open_project(path: Path) -> Project:
    """Opens a `.wvs` file."""
    return Project(project_file.open_project(path))
