"""Runs side by side: one table, a verdict on two of them, and the blanks where those disagree."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from wvstudio.analysis import metrics
from wvstudio.analysis.asking import gaps
from wvstudio.analysis.research.evaluation import Evaluation
from wvstudio.charts import ResultTable, rounded
from wvstudio.common import Z_95
from wvstudio.i18n import join_sentences, tr, tr_noop
from wvstudio.models.blanks import Blanks
from wvstudio.models.catalogue import applicable
from wvstudio.models.pretrained.reference import MODEL_SETTINGS, ModelReference
from wvstudio.settings import Training
from wvstudio.text.corpus import Corpus
from wvstudio.text.sources.files import file_name
from wvstudio.training.run import RunRecord
from wvstudio.training.vector_source import VectorSource

# By a test's file, then by a run's revision: its score, or why it has none.
TestScores = Mapping[str, Mapping[str, Evaluation | str]]
SPEED_SETTINGS = ("threads", "engine")  # they change how long it takes, and not what is learned
_LOSS, _PERPLEXITY = tr_noop("Loss on blanks"), tr_noop("Perplexity")
_FIRST, _TOP_FIVE = tr_noop("First guess, %"), tr_noop("Top five, %")


def _shown(setting: str, value: Any) -> str:
    if setting in MODEL_SETTINGS:
        return ModelReference.parse(value).title if value else tr("none")
    if value is None or isinstance(value, bool):
        return {True: tr("yes"), False: tr("no"), None: tr("Automatic")}[value]
    return tr(Training.specs()[setting].choices.get(value, "")) or f"{value:.12g}"


def _choices(run: RunRecord) -> dict[str, Any]:
    """All that was chosen for it but its model, by the labels that people read."""
    specs = Training.specs()
    names = [name for name in applicable(run.settings) if name not in SPEED_SETTINGS]
    values = {name: getattr(run.settings, name) for name in names}
    chosen = {tr(specs[name].label): _shown(name, value) for name, value in values.items()}
    chosen[tr("Documents")] = str(run.subset) or tr("All documents")
    chosen[tr("Starting vectors")] = file_name(run.start.source) if run.start else tr("random")
    return chosen | {tr("Status"): tr(run.status)}


def _differing(choices: Sequence[Mapping[str, Any]]) -> list[str]:
    labels = dict.fromkeys(label for each in choices for label in each)
    return [label for label in labels if len({each.get(label) for each in choices}) > 1]


def run_table(
    runs: Sequence[RunRecord],
    baseline: RunRecord | None,
    imported: Sequence[VectorSource] = (),
    tests: TestScores | None = None,
) -> ResultTable:
    """Of the figures that `metrics` has worked out so far."""
    tests = tests or {}
    choices = {run: _choices(run) for run in runs}
    differing = {
        model: _differing([choices[run] for run in runs if run.settings.model == model])
        for model in {run.settings.model for run in runs}
    }

    def on_tests(source: VectorSource) -> dict[str, object]:
        scores = {file_name(path): each.get(source.revision) for path, each in tests.items()}
        return {name: each.brief for name, each in scores.items() if isinstance(each, Evaluation)}

    name, model = tr("Run"), tr("Model, and what differs")
    rows = []
    for run, own in choices.items():
        shown = [
            f"{label} = {own[label]}" for label in differing[run.settings.model] if label in own
        ]
        cost = {
            tr("Seconds"): round(run.seconds, 1),
            tr("Parameters"): run.predictor.parameter_count(),
        }
        rows.append(
            {
                name: run.name,
                **_figures(run),
                **on_tests(run),
                **cost,
                model: " · ".join([run.title, *shown]),
            }
        )
    rows += [{name: each.name, **on_tests(each), model: tr("imported")} for each in imported]

    about = ""
    if baseline and (outcomes := baseline.metrics["blanks"]):
        rows.append(
            {
                name: tr("(baseline)"),
                **_figures(baseline),
                model: tr("Unigram: it ignores the context"),
            }
        )
        about = gaps.about_blanks(len(outcomes.ranks))
    elif baseline:
        about = tr("No text is held out, so there are no blanks to score.")
    problems = [each for scores in tests.values() for each in scores.values()]
    problems += [run.metrics["unscored"] for run in runs if "unscored" in run.metrics]
    if any(run.predictor.asks_pretrained and run.metrics.get("blanks") for run in runs):
        about = join_sentences(about, tr(gaps.ABOUT_PRETRAINING))
    about = join_sentences(
        about, *dict.fromkeys(each for each in problems if isinstance(each, str))
    )

    figures = map(tr, (_LOSS, _FIRST, _TOP_FIVE, _PERPLEXITY))
    titles = [name, *figures, *map(file_name, tests), tr("Seconds"), tr("Parameters"), model]
    columns = [title for title in titles if any(row.get(title, "") != "" for row in rows)]
    cells = [[row.get(title, "") for title in columns] for row in rows]
    return ResultTable(tr("Runs"), about.strip(), columns or titles, cells)


def _figures(run: RunRecord) -> dict[str, object]:
    figures = {tr(_LOSS): rounded(metrics.blank_loss(run), 2)}
    outcomes = run.metrics.get("blanks")
    for title, rank in ((tr(_FIRST), 1), (tr(_TOP_FIVE), 5)):
        figures[title] = round(100 * outcomes.share_in_top(rank), 1) if outcomes else ""
    if run.reads_left:
        own = run.metrics.get("heldout")
        figures[tr(_PERPLEXITY)] = rounded(own.value if own else None, 1)
    return figures


def what_differs(first: RunRecord, second: RunRecord) -> str:
    if first.settings.model != second.settings.model:
        return tr("They are different models.")
    own = _choices(first)
    other = _choices(second)
    differences = [
        f"{label} ({first.name}: {own.get(label, '–')}, {second.name}: {other.get(label, '–')})"
        for label in _differing([own, other])
    ]
    if not differences:
        return tr("Their settings are the same.")
    return tr("Nothing differs but {differences}.", differences="; ".join(differences))


def verdict(first: RunRecord, second: RunRecord) -> str:
    """Which is better, and by how much. Its 95% interval comes from pairing them blank by blank."""
    outcomes = [run.metrics.get("blanks") for run in (first, second)]
    if not (outcomes[0] and outcomes[1]) or len(outcomes[0].ranks) < 2:
        return ""
    losses = [metrics.blank_loss(run) for run in (first, second)]
    if all(loss is not None and np.isfinite(loss) for loss in losses):
        leads = np.log(outcomes[0].probabilities) - np.log(outcomes[1].probabilities)
        template = tr_noop(
            "{better} is better than {worse}: its loss is lower by {lead:.2f} ± {error:.2f}."
        )
    else:
        leads = 100.0 * (outcomes[0].ranks == 1) - 100.0 * (outcomes[1].ranks == 1)
        template = tr_noop(
            "{better} is better than {worse}: its first guesses lead by {lead:.1f} ± {error:.1f} points."
        )
    lead = float(leads.mean())
    error = Z_95 * float(leads.std(ddof=1)) / len(leads) ** 0.5
    better, worse = (first, second) if lead >= 0 else (second, first)
    if abs(lead) <= error:
        template = tr_noop(
            "{better} is ahead of {worse} by only {lead:.2f} ± {error:.2f}, which may be chance."
        )
    return tr(template, better=better.name, worse=worse.name, lead=abs(lead), error=error)


def disagreement_table(corpus: Corpus, first: RunRecord, second: RunRecord) -> ResultTable:
    """Held-out blanks at which just one of the two guesses right."""
    outcomes = [each for run in (first, second) if (each := metrics.blank_outcomes(corpus, run))]
    found = gaps.disagreements(corpus, Blanks.for_scores(corpus.heldout), outcomes)
    return gaps.Scoreboard([], found).disagreement_table(0, 1, [first.name, second.name])
