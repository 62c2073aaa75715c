"""Commands that ask a run a question."""

from argparse import Namespace
from dataclasses import asdict
from typing import Any

from wvstudio.actions import asking, run_selection, stepping
from wvstudio.analysis.asking import language, questions
from wvstudio.analysis.asking.questions import Answer
from wvstudio.analysis.vectors import word_drift
from wvstudio.cli.console import Output, progress_bar, records, table, table_text, warn
from wvstudio.cli.declaring import Commands, add_optional
from wvstudio.cli.options import at_least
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


def moved(arguments: Namespace) -> Output:
    """The words that a text moved furthest from their start."""
    run = run_selection.run_for("moved", open_project(arguments.project), arguments.run)
    moves = word_drift.moved_words(run, arguments.top)
    return Output(list(map(asdict, moves)), table_text(asking.moved_table(run.name, moves)))


def add_commands(commands: Commands) -> None:
    each = commands.add(predict, "project question --run --top")
    sides = each.add_mutually_exclusive_group()
    sides.add_argument(
        "--left-only",
        dest="both_sides",
        action="store_const",
        const=False,
        help="Have n-grams ignore the words after the blank.",
    )
    sides.add_argument(
        "--both-sides",
        action="store_const",
        const=True,
        help="Have n-grams read the right side even if it is only the sentence's end.",
    )
    each.add_argument("--parts", action="store_true", help="Have Recommended's parts answer too.")
    each.add_argument(
        "--rank",
        choices=list(questions.RANKS),
        default="probability",
        help="Lift puts first the words that the context favours most.",
    )
    commands.add(around, "project word --run --top")
    commands.add(contexts, "project word --run --top")
    commands.add(score, "project sentence --run")
    each = commands.add(step, "project sentence --run")
    each.add_argument(
        "--learning-rate", type=float, help="The learning rate; the run's first by default."
    )
    each = commands.add(perplexity, "project text --run")
    each.add_argument("--encoding", help="That text's encoding; detected by default.")
    each = commands.add(generate, "project --run")
    add_optional(each, "opening", default="", metavar="WORDS", help="The first words.")
    each.add_argument("--count", type=at_least(1, 100_000), default=5, help="How many sentences.")
    each.add_argument(
        "--temperature", type=float, default=1.0, help="Lower is safer, higher is wilder."
    )
    each.add_argument("--seed", type=at_least(0, 2**32 - 1), default=1)
    commands.add(moved, "project --run --top")
