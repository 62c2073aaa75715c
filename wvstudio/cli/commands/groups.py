"""The commands about groups of documents: a word over time, bias, and the lines behind them."""

from argparse import Namespace

from wvstudio.actions import groups
from wvstudio.analysis.asking.hits import LinesRequest
from wvstudio.analysis.change.bias import BiasRequest
from wvstudio.analysis.change.ranking import ChangeRequest
from wvstudio.analysis.change.trend import TrendRequest
from wvstudio.analysis.vectors.space import split_words
from wvstudio.cli.commands.opening import open_source
from wvstudio.cli.commands.research import analyse, result_output
from wvstudio.cli.console import Output, warn
from wvstudio.cli.options import executor_of
from wvstudio.storage.project.file import open_project


def trend(arguments: Namespace) -> Output:
    project = open_project(arguments.project)
    shared = {name: getattr(arguments, name) for name in ("by", "width", "run", "svd", "seed")}
    groups.check_trend_options(arguments.word, split_words(arguments.against), arguments.top)
    if arguments.word is None:
        change = ChangeRequest(**shared)
        ranked = analyse(
            project, arguments, "testing", lambda bar: groups.rank_changes(project, change, bar)
        )
        return result_output(project, ranked, 10 if arguments.top is None else arguments.top)
    request = TrendRequest(arguments.word, against=tuple(split_words(arguments.against)), **shared)
    result = analyse(
        project, arguments, "testing", lambda bar: groups.find_trend(project, request, bar)
    )
    return result_output(project, result)


def bias(arguments: Namespace) -> Output:
    contents = open_source(arguments)
    x, y, a, b = (tuple(split_words(getattr(arguments, name))) for name in "xyab")
    options = {
        name: getattr(arguments, name)
        for name in ("run", "vectors", "by", "width", "repeats", "seed")
    }
    request = BiasRequest(x, y, a, b, **options)
    result = analyse(
        contents,
        arguments,
        "testing",
        lambda bar: groups.measure_bias(contents, request, executor_of(arguments), bar),
    )
    if arguments.json and result.findings.missing:
        warn(f"Left out, since they have no vector: {', '.join(result.findings.missing)}.")
    return result_output(contents, result)


def lines(arguments: Namespace) -> Output:
    project = open_project(arguments.project)
    request = LinesRequest(
        arguments.phrase,
        tuple(arguments.group or ()),
        arguments.by,
        arguments.width,
        arguments.sort,
    )
    result = analyse(project, arguments, "searching", lambda _: groups.find_lines(project, request))
    return result_output(project, result, arguments.top)
