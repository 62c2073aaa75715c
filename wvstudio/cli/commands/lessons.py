"""`lesson`: checks a lesson file, and gives its answers."""

from argparse import ArgumentParser, Namespace

from wvstudio.analysis.lessons.checking import check
from wvstudio.analysis.lessons.marking import figures_text, value_text
from wvstudio.cli.console import Output, progress_bar
from wvstudio.cli.declaring import Commands, add_optional
from wvstudio.cli.options import at_least
from wvstudio.errors import StudioError
from wvstudio.storage.lessons.reading import built_in, read_lesson


def _add_flags(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--check", action="store_true", help="Only say whether it is sound, without the answers."
    )
    parser.add_argument(
        "--seeds", type=at_least(1, 100), default=1, metavar="N", help="Try it with N seeds."
    )


def lesson(arguments: Namespace) -> Output:
    """Check a lesson file and print its answers, or list the built-in lessons' files."""
    if not arguments.file and not arguments.check:
        paths = [str(path) for language in ("en", "zh") for path in built_in(language)]
        return Output(paths, "\n".join(paths))
    if not arguments.file:
        raise StudioError("Name the lesson file to check.")
    with progress_bar("checking") as bar:
        answers = check(read_lesson(arguments.file), arguments.seeds, bar)
    lines = [f"{arguments.file} is sound, and every answer can be reached."]
    for each in [] if arguments.check else answers:
        presses = f", at press {each['presses']}" if each["presses"] else ""
        lines += ["", f"line {each['line']}: {each['question']}"]
        lines.append(f"  {value_text(each['answer'])}{presses}")
        if each["figures"]:
            lines.append(f"  {figures_text(each['figures'])}")
    return Output(answers, "\n".join(lines))


def add_commands(commands: Commands) -> None:
    each = commands.add(lesson, "")
    add_optional(each, "file", metavar="FILE", help="A lesson file.")
    _add_flags(each)
