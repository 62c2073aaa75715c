"""`lists` and `grow`: word lists, and the words that may belong in one."""

from argparse import ArgumentParser, Namespace

from wvstudio.actions import concepts
from wvstudio.actions.saving import save_uninterrupted
from wvstudio.analysis.asking.concepts import typed_form
from wvstudio.charts import Quotation
from wvstudio.cli.console import Output, progress_bar, table, warn
from wvstudio.cli.declaring import Commands, add_optional
from wvstudio.storage.project.file import open_project


def _add_flags(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--words", help="Save these as the list: words, phrases and wildcards, with commas between."
    )
    parser.add_argument("--add", metavar="WORDS", help="Add these to the list.")
    parser.add_argument("--delete", action="store_true", help="Delete the list.")


def lists(arguments: Namespace) -> Output:
    """Show, save or delete a project's word lists."""
    project = open_project(arguments.project)
    change = (arguments.list, arguments.words, arguments.add)
    if concepts.edit_list(project, *change, delete=arguments.delete, force=arguments.force):
        save_uninterrupted(project, arguments.project)
    values = concepts.list_values(project, arguments.list)
    if not values:
        return Output([], "There is no word list. Give a name and --words to save one.")
    rows = [
        (each["name"], each["hits"], typed_form(each["words"]), typed_form(each["missing"]))
        for each in values
    ]
    return Output(values, table([("name", "hits", "words", "never in the text"), *rows]))


def grow(arguments: Namespace) -> Output:
    """Suggest words for a list, from its seeds, each with a quotation."""
    project = open_project(arguments.project)
    with progress_bar("growing") as bar:
        found, notes = concepts.grow(
            project, arguments.seeds, arguments.run, arguments.top, (), bar
        )
    warn(*notes)
    rows = [
        (each.word, each.cosine, each.count, Quotation(line.left, line.match, line.right))
        for each in found
        for line in [each.line]
    ]
    text = table([("word", "cosine", "count", "a typical use"), *rows])
    return Output(list(map(concepts.suggestion_value, found)), text)


def add_commands(commands: Commands) -> None:
    each = commands.add(lists, "project --force")
    add_optional(each, "list", metavar="NAME", help="The list to show or to change.")
    _add_flags(each)
    commands.add(grow, "project seeds --run --top").set_defaults(top=concepts.SUGGESTIONS)
