"""Commands that ask a run, or its vectors, a question."""

from argparse import Namespace
from dataclasses import asdict
from typing import Any

from wvstudio.actions import asking, run_selection, stepping
from wvstudio.analysis.asking import language, questions
from wvstudio.analysis.asking.questions import Answer
from wvstudio.analysis.vectors import lookup, word_drift
from wvstudio.analysis.vectors.space import VectorSpace
from wvstudio.cli.commands.opening import open_source
from wvstudio.cli.console import Output, progress_bar, records, table, table_text, warn
from wvstudio.storage.project.file import open_project


def predict(arguments: Namespace) -> Output:
    """Fill the blank in a sentence such as “i ___ you”."""
    project = open_project(arguments.project)
    runs = run_selection.answering_runs(project, arguments.run, parts=arguments.parts)
    answers, notes = asking.answers_to(
        project.corpus, runs, arguments.question, arguments.both_sides
    )
    warn(*notes)
    values = [asking.answer_value(each, arguments.top, arguments.rank) for each in answers]
    return Output(values, "\n\n".join(map(_answer_text, answers, values)))


def _answer_text(answer: Answer, value: dict[str, Any]) -> str:
    name = f"{answer.run.name} ({answer.sides})" if answer.sides else answer.run.name
    lines = [f"{name} reads: {' '.join(answer.context) or 'nothing'}", *answer.remarks]
    if asked := value.get("asked"):
        lines.append(f"{asked['word']}: {answer.kind} {asked['value']:.4g}, rank {asked['rank']:,}")
    words = value["words"]
    header = [answer.kind if key == "value" else key for key in words[0]]
    lines.append(table([header, *(list(each.values()) for each in words)]))
    return "\n".join(lines)


def around(arguments: Namespace) -> Output:
    """The words that skip-gram expects around a word."""
    project = open_project(arguments.project)
    run = run_selection.run_for("around", project, arguments.run)
    found = questions.words_around(project.corpus, run, arguments.word, arguments.top)
    return records([{"word": word, "value": value} for word, value in found])


def contexts(arguments: Namespace) -> Output:
    """A word's strongest contexts, from SVD's counts."""
    project = open_project(arguments.project)
    run = run_selection.run_for("contexts", project, arguments.run)
    found = questions.strongest_contexts(project.corpus, run, arguments.word)
    return records([{"word": word, "ppmi": ppmi} for word, ppmi in found[: arguments.top or None]])


def score(arguments: Namespace) -> Output:
    """The probability of a sentence, word by word."""
    project = open_project(arguments.project)
    values = []
    texts = []
    for run in run_selection.runs_for("sentences", project, arguments.run):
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
    return Output(values, "\n\n".join(texts))


def step(arguments: Namespace) -> Output:
    """Train a copy of a run on a sentence, and show each step."""
    project = open_project(arguments.project)
    run = run_selection.run_for("step", project, arguments.run)
    steps = stepping.step_through(project.corpus, run, arguments.sentence, arguments.learning_rate)
    shown = [
        each | {"changed": ", ".join(f"{rows} of {name}" for name, rows in each["changed"].items())}
        for each in steps
    ]
    return Output(steps, records(shown).text)


def perplexity(arguments: Namespace) -> Output:
    """The perplexity of another text."""
    project = open_project(arguments.project)
    runs = run_selection.runs_for("sentences", project, arguments.run)
    with progress_bar("scoring") as bar:
        scores, notes = asking.perplexities(
            project.corpus, runs, arguments.text, arguments.encoding, bar
        )
    warn(*notes)
    scored = list(zip(runs, scores, strict=True))
    warn(*(f"{run.name}: {each.remark}" for run, each in scored if each.remark))
    return records(
        [
            {
                "run": run.name,
                "perplexity": each.value,
                "tokens": each.tokens,
                "unknown": each.unknown,
            }
            for run, each in scored
        ]
    )


def generate(arguments: Namespace) -> Output:
    """Generate sentences."""
    project = open_project(arguments.project)
    run = run_selection.run_for("sentences", project, arguments.run)
    sentences = language.generate(
        project.corpus,
        run,
        arguments.opening,
        count=arguments.count,
        temperature=arguments.temperature,
        seed=arguments.seed,
    )
    return Output(sentences, "\n".join(sentences))


def _space(arguments: Namespace) -> VectorSpace:
    contents = open_source(arguments)
    source = run_selection.vector_source(contents, arguments.run)
    return run_selection.space_of(contents, source, arguments.vectors)


def _cosines(found: list[tuple[str, float]]) -> Output:
    return records([{"word": word, "cosine": cosine} for word, cosine in found])


def neighbours(arguments: Namespace) -> Output:
    """The nearest words to a word or a phrase, by cosine."""
    space = _space(arguments)
    entry = lookup.look_up(space, arguments.word)
    warn(entry.caution)
    if entry.caution and not entry.built_from and space.own_corpus:
        warn("The command “stability” shows which of them survive retraining.")
    output = _cosines(lookup.neighbours(space, entry, arguments.top, arguments.min_count))
    built = {"built_from": entry.built_from} if entry.built_from else {}
    return Output([each | built for each in output.value], output.text)


def moved(arguments: Namespace) -> Output:
    """The words that a text moved furthest from their start."""
    run = run_selection.run_for("moved", open_project(arguments.project), arguments.run)
    moves = word_drift.moved_words(run, arguments.top)
    return Output(list(map(asdict, moves)), table_text(asking.moved_table(run.name, moves)))


def analogy(arguments: Namespace) -> Output:
    """A is to B as C is to what?"""
    space = _space(arguments)
    a, b, c = (lookup.look_up(space, each) for each in (arguments.a, arguments.b, arguments.c))
    warn(*(each.caution for each in (a, b, c) if each.built_from))
    return _cosines(lookup.analogy(space, a, b, c, arguments.top))
