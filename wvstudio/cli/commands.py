"""Every command but `train`."""

from argparse import Namespace
from dataclasses import asdict

from wvstudio.analysis.asking import language, questions
from wvstudio.analysis.figures import heldout_figure, table_columns, table_row
from wvstudio.analysis.research import comparison, evaluation
from wvstudio.analysis.research.stability import check_stability
from wvstudio.analysis.research.sweep import parse_values, plan_sweep, run_sweep
from wvstudio.analysis.vectors.space import Space
from wvstudio.cli import sources
from wvstudio.cli.console import Result, progress_bar, records, table, warn
from wvstudio.cli.options import training_of, where_of
from wvstudio.errors import StudioError
from wvstudio.storage.arpa import has_arpa_form
from wvstudio.storage.atomic import check_writable
from wvstudio.storage.exports import export_run, protect_projects
from wvstudio.storage.project.file import is_project, open_project, save_project
from wvstudio.storage.reports import record
from wvstudio.storage.reports.page import export_report
from wvstudio.storage.vectors.evaluation_files import read_evaluation_set
from wvstudio.storage.vectors.writers import export_vectors, format_for
from wvstudio.text.reading.building import read_like
from wvstudio.training.run import Run


def inspect(arguments: Namespace) -> Result:
    in_project = len(arguments.texts) == 1 and is_project(arguments.texts[0])
    corpus = (
        open_project(arguments.texts[0]).corpus if in_project else sources.read_texts(arguments)
    )
    vocabulary = corpus.vocabulary
    top = [
        [vocabulary.words[i], int(vocabulary.text_counts[i])]
        for i in vocabulary.commonest(arguments.top or None)
    ]
    encodings = {file.name: file.encoding for file in corpus.origin.files}
    value = {
        "documents": len(corpus.document_names),
        "sentences": corpus.sentence_count,
        "tokens": corpus.word_count,
        "types": corpus.type_count,
        "encodings": encodings,
        "top": top,
        "groups": corpus.groups,
        "skipped": dict(corpus.origin.skipped),
    }
    lines = [
        record.corpus_summary(corpus),
        record.split_summary(corpus),
        table(encodings.items()),
        "",
        table(top),
    ]
    return Result(value, "\n".join(lines))


def runs(arguments: Namespace) -> Result:
    project = open_project(arguments.project)
    values = []
    for run in project.runs:
        figure = heldout_figure(project.corpus, run)
        values.append({
            "run": run.name, "model": run.settings.model, "status": run.status,
            "settings": record.used_settings(run), "heldout": figure and asdict(figure),
            "parameters": run.predictor.parameter_count(), "seconds": run.seconds,
        })  # fmt: skip
    return Result(values, table([table_columns(), *map(table_row, project.runs)]))


def predict(arguments: Namespace) -> Result:
    project = open_project(arguments.project)
    question = questions.parse_question(project.corpus, arguments.question)
    warn(*(questions.why_missing(project.corpus, word) for word in dict.fromkeys(question.unknown)))
    values = []
    texts = []
    refusals = []
    for run in sources.able_runs(project, arguments.run, lambda _: True, "trained"):
        run.predictor.prepare(lambda: None)
        answer = questions.ask(run, question)
        if not len(answer.values):
            refusals.append(f"{run.name}: {' '.join(answer.remarks)}")
            continue
        best = answer.best(arguments.top)
        values.append({
            "run": run.name, "model": run.settings.model, "context": answer.context, "kind": answer.kind,
            "words": [{"word": word, "value": value} for word, value in best], "notes": answer.remarks,
        })  # fmt: skip
        heading = f"{run.name} reads: {' '.join(answer.context) or 'nothing'}"
        texts.append("\n".join([heading, *answer.remarks, table([("word", answer.kind), *best])]))
    if not values:
        raise StudioError("\n".join(refusals))
    warn(*refusals)
    return Result(values, "\n\n".join(texts))


def around(arguments: Namespace) -> Result:
    project = open_project(arguments.project)
    run = sources.able_runs(
        project, arguments.run, lambda run: run.settings.model == "skipgram", "skip-gram"
    )[-1]
    found = questions.words_around(project.corpus, run, arguments.word, arguments.top)
    return records([{"word": word, "value": value} for word, value in found])


def score(arguments: Namespace) -> Result:
    project = open_project(arguments.project)
    values = []
    texts = []
    for run in sources.left_runs(project, arguments.run):
        scored = language.score_sentence(project.corpus, run, arguments.sentence)
        pairs = list(zip(scored.words, scored.probabilities.tolist(), strict=True))
        words = [{"word": word, "probability": probability} for word, probability in pairs]
        values.append({"run": run.name, "log_probability": scored.log_probability, "words": words})
        texts.append(f"{run.name}: log probability {scored.log_probability:.4f}\n{table(pairs)}")
        if impossible := [word for word, probability in pairs if not probability]:
            warn(
                f"{run.name} gives probability 0 to {', '.join(impossible)}: its text never has that there."
            )
    warn(*(questions.why_missing(project.corpus, word) for word in dict.fromkeys(scored.unknown)))
    return Result(values, "\n\n".join(texts))


def perplexity(arguments: Namespace) -> Result:
    project = open_project(arguments.project)
    values = []
    chosen = sources.left_runs(project, arguments.run)
    text, notes = read_like(project.corpus, [arguments.text], arguments.encoding)
    warn(*notes)
    with progress_bar("scoring") as bar:
        for run in chosen:
            found = language.perplexity(run, text)
            warn(found.remark and f"{run.name}: {found.remark}")
            values.append(
                {
                    "run": run.name,
                    "perplexity": found.value,
                    "tokens": found.tokens,
                    "unknown": found.unknown,
                }
            )
            bar(len(values) / len(chosen))
    return records(values)


def mix(arguments: Namespace) -> Result:
    project = open_project(arguments.project)
    name = project.free_name("mixture") if arguments.name is None else arguments.name
    project.check_name(name, replacing=arguments.force)
    run = language.mix(
        project.corpus,
        project.run(arguments.first),
        project.run(arguments.second),
        name,
        arguments.weight,
    )
    project.add(run)
    save_project(project, arguments.project)
    weight = float(run.weights["weight"][0])
    text = f"Added {name}: {weight:.3f} × {arguments.first} + {1 - weight:.3f} × {arguments.second}"
    return Result({"run": name, "weight": weight}, text)


def generate(arguments: Namespace) -> Result:
    project = open_project(arguments.project)
    run = sources.left_runs(project, arguments.run)[-1]
    sentences = language.generate(
        project.corpus,
        run,
        arguments.opening,
        count=arguments.count,
        temperature=arguments.temperature,
        seed=arguments.seed,
    )
    return Result(sentences, "\n".join(sentences))


def _space(arguments: Namespace) -> Space:
    return sources.open_space(arguments.source, arguments.run, arguments.limit, arguments.vectors)


def _cosines(found: list[tuple[str, float]]) -> Result:
    return records([{"word": word, "cosine": cosine} for word, cosine in found])


def neighbours(arguments: Namespace) -> Result:
    space = _space(arguments)
    return _cosines(
        space.embeddings.neighbours(
            space.word(arguments.word), arguments.top, min_count=arguments.min_count
        )
    )


def analogy(arguments: Namespace) -> Result:
    space = _space(arguments)
    a, b, c = map(space.word, (arguments.a, arguments.b, arguments.c))
    return _cosines(space.embeddings.analogy(a, b, c, arguments.top))


def evaluate(arguments: Namespace) -> Result:
    test = read_evaluation_set(arguments.test)
    space = _space(arguments)
    with progress_bar("scoring") as bar:
        found = evaluation.evaluate(
            space.embeddings, test, arguments.limit or evaluation.MOST_WORDS, bar
        )
    sections = [
        dict(zip(("name", "value", "covered", "total"), each, strict=True))
        for each in found.sections
    ]
    value = {
        key: getattr(found, key) for key in ("kind", "value", "covered", "total", "low", "high")
    }
    return Result(
        value | {"sections": sections}, f"{found.summary}\n{records(sections).text}".strip()
    )


def export(arguments: Namespace) -> Result:
    format_name = arguments.format or format_for(arguments.out)
    if not is_project(arguments.source):
        protect_projects(arguments.out)
        files = export_vectors(_space(arguments).embeddings, arguments.out, format_name)
    else:
        project = open_project(arguments.source)
        if format_name == "arpa":
            run = sources.able_runs(project, arguments.run, has_arpa_form, "n-gram")[-1]
        else:
            run = sources.vector_run(project, arguments.run)
        files = export_run(run, arguments.out, format_name, arguments.vectors)
    return Result({"files": list(map(str, files))}, f"Wrote {' and '.join(map(str, files))}.")


def report(arguments: Namespace) -> Result:
    protect_projects(arguments.out)
    with progress_bar("measuring") as bar:
        export_report(open_project(arguments.project), arguments.out, progress=bar)
    return Result({"files": [arguments.out]}, f"Wrote {arguments.out}.")


def stability(arguments: Namespace) -> Result:
    project = open_project(arguments.project)
    run = sources.vector_run(project, arguments.run)
    word = Space(run.name, run.embeddings, project.corpus).word(arguments.word)
    with progress_bar("repeating") as bar:
        found = check_stability(
            project.corpus, run, arguments.repeats, arguments.resample, where_of(arguments), bar
        )
    return records([asdict(finding) for finding in found.neighbours(word)])


def compare(arguments: Namespace) -> Result:
    project = open_project(arguments.project)

    def side(name: str) -> comparison.Side:
        if name in project.names:
            return comparison.Side.of_run(project.run(name))
        if name in project.corpus.groups:
            return comparison.Side(
                name, None, sources.vector_run(project, arguments.run).settings, (name,)
            )
        try:
            return comparison.Side(name, sources.open_space(name, None).embeddings)
        except StudioError as error:
            known = ", ".join([*project.names, *project.corpus.groups[:20]])
            raise StudioError(f"“{name}” is no run or group ({known}). {error}") from None

    sides = side(arguments.first), side(arguments.second)
    with progress_bar("repeating") as bar:
        found = comparison.compare(project.corpus, *sides, where_of(arguments), bar)
    return records([asdict(each) for each in found.differences[: arguments.top or None]])


def sweep(arguments: Namespace) -> Result:
    project = open_project(arguments.project)
    varied = {}
    check_writable(arguments.project)
    for text in arguments.vary:
        name, _, typed = text.partition("=")
        name = name.strip().replace("-", "_")
        varied[name] = parse_values(name, typed)
    plan = plan_sweep(project.corpus, training_of(arguments), varied)
    values = {}
    with progress_bar("training") as bar:
        try:
            for number, run in run_sweep(
                project.corpus, plan, list(varied), where_of(arguments), bar
            ):
                values[number] = run
                if not isinstance(run, Run):
                    warn(str(run))
        finally:  # whatever ended the sweep, the finished runs are kept, in the plan's order
            finished = [run for _, run in sorted(values.items()) if isinstance(run, Run)]
            for place, run in enumerate(finished):
                finished[place] = run.renamed(project.free_name(run.name))
                project.add(finished[place])
            if finished:
                save_project(project, arguments.project)
    if not finished:
        raise StudioError("Every run of the sweep diverged. Choose smaller step sizes.")
    if not len(project.corpus.heldout):
        warn(
            "No text is held out, so there is no held-out loss. Make the project with --heldout 0.05."
        )
    losses = [
        figure and figure.loss
        for figure in (heldout_figure(project.corpus, run) for run in finished)
    ]
    pairs = list(zip(finished, losses, strict=True))
    return Result(
        [
            {"run": run.name, "settings": record.used_settings(run), "heldout_loss": loss}
            for run, loss in pairs
        ],
        table([("run", "held-out loss"), *((run.name, loss) for run, loss in pairs)]),
    )
