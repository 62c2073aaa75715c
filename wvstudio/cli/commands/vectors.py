"""Commands for the vectors of a project, or of a vector file."""

from argparse import Namespace

from wvstudio.actions import exporting, run_selection
from wvstudio.analysis.vectors import lookup
from wvstudio.analysis.vectors.space import VectorSpace
from wvstudio.cli.commands.opening import open_source
from wvstudio.cli.console import Output, records, warn
from wvstudio.cli.declaring import Commands
from wvstudio.cli.options import at_least
from wvstudio.storage.vectors.writers import FORMATS

_OF_VECTORS = "--run --limit --vectors"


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


def analogy(arguments: Namespace) -> Output:
    """A is to B as C is to what?"""
    space = _space(arguments)
    a, b, c = (lookup.look_up(space, each) for each in (arguments.a, arguments.b, arguments.c))
    warn(*(each.caution for each in (a, b, c) if each.built_from))
    return _cosines(lookup.analogy(space, a, b, c, arguments.top))


def export(arguments: Namespace) -> Output:
    """Write vectors, or an n-gram model as ARPA."""
    request = exporting.ExportRequest(
        arguments.out, arguments.format, arguments.run, arguments.vectors, arguments.force
    )
    contents = open_source(arguments)
    files = list(map(str, exporting.export(contents, request)))
    told = f"Wrote {' and '.join(files)}. {exporting.borrowing_note(contents, request)}"
    return Output({"files": files}, told.rstrip())


def add_commands(commands: Commands) -> None:
    each = commands.add(neighbours, f"source word --top {_OF_VECTORS}")
    each.add_argument("--min-count", type=at_least(0), default=0, help="Leave out rarer words.")
    commands.add(analogy, f"source a b c --top {_OF_VECTORS}")
    each = commands.add(export, f"source out {_OF_VECTORS} --force")
    each.add_argument(
        "--format", choices=[*FORMATS, "arpa"], help="Taken from OUT's suffix by default."
    )
