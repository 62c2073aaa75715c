"""What the user should know about how a text was read."""

from wvstudio.i18n import join_list, tr
from wvstudio.settings import Reading
from wvstudio.text.reading.scanner import Scan
from wvstudio.text.sources.formats.cells import other_spellings, without_marks
from wvstudio.text.vocabulary import FIRST_WORD
from wvstudio.text.words.tokenizer import HAN, OTHER_UNSPACED

_FOR_SOME_FILES = ("encoding", "text_column", "group_column", "header")
_FEW_VALUES = 30  # a column with more, and with few repeats, holds ids, where capitals matter


def script_notes(mode: str, words: list[str], settings: Reading) -> list[str]:
    common = words[FIRST_WORD:200]
    if (
        mode in ("chinese", "unspaced")
        and settings.word_rules == "plain"
        and sum(map(bool, map(OTHER_UNSPACED.match, common))) > len(common) / 10
    ):
        return [tr("This script is written without spaces, so each character is read as a word.")]
    long_runs = (word for word in words if len(word) > 4 and not word.isascii())
    is_by_spaces = settings.tokenizer in ("words", "whitespace")
    if is_by_spaces and sum(map(bool, map(HAN.match, long_runs))) > len(words) / 10:
        return [
            tr("This Chinese text seems to have no spaces. Choose the tokeniser for Chinese words.")
        ]
    return []


def unused_notes(scan: Scan, settings: Reading) -> list[str]:
    unused = set(_FOR_SOME_FILES) - scan.used
    if scan.mode != "chinese":
        unused.add("not_names")
    return [unused_note(name) for name in settings.changed() if name in unused]


def unused_note(setting: str) -> str:
    label = tr(Reading.specs()[setting].label)
    return tr("“{label}” does not apply to this kind of text. Leave it out.", label=label)


def unify_values(scan: Scan) -> None:
    """Makes one group of “Old Town” and “old town”, and none of “NA”. It adds a note of each."""
    if spellings := _unify(scan.document_groups, may_hold_ids=False):
        examples = [f"“{other}” → “{usual}”" for other, usual in list(spellings.items())[:3]]
        scan.notes.append(
            tr(
                "Groups that differ only in capitals or spaces were joined: {examples}.",
                examples=join_list(examples) + "…" * (len(spellings) > 3),
            )
        )
    # Notes go into the report, so they quote no column that the user did not choose.
    joined = [
        column
        for column, cells in scan.document_columns.items()
        if _unify(cells, may_hold_ids=True) and cells != scan.document_groups
    ]
    if joined:
        scan.notes.append(
            tr(
                "Values that differ only in capitals or spaces were joined in: {columns}.",
                columns=join_list(joined),
            )
        )


def _unify(cells: list[str], *, may_hold_ids: bool) -> dict[str, str]:
    """Changes the cells, and returns the usual spelling of each one that it replaced."""
    cells[:] = without_marks(cells)
    if may_hold_ids and len(set(cells)) > max(_FEW_VALUES, len(cells) / 2):
        return {}
    spellings = other_spellings(cells)
    cells[:] = [spellings.get(cell, cell) for cell in cells]
    return spellings
