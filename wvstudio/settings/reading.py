"""The settings that turn a text into words and sentences."""

import codecs
import locale
import os
import re
from dataclasses import dataclass
from typing import Any

from wvstudio.errors import StudioError
from wvstudio.i18n import later, tr
from wvstudio.settings.declaring import Settings, setting


def _language_code(typed: str) -> str:
    """pt-BR and pt_BR are both pt."""
    code = re.fullmatch(r"([a-z]{2,3})(?:[-_][a-z\d]+)*", typed.strip().lower())
    if not code:
        raise StudioError(
            tr(
                "“{name}” is not a language code. Try en, de, fr, ja or zh, or leave it to be identified.",
                name=typed,
            )
        )
    return code[1]


@dataclass(frozen=True)
class Reading(Settings):
    """How a text becomes words and sentences."""

    encoding: str | None = setting(
        str, None, label=later("Encoding"),
        help=later("The files' encoding, such as gb18030; detected for each file if left empty."),
    )  # fmt: skip
    kind: str = setting(
        str, "auto", label=later("Read as"), before="auto",
        help=later("What kind of file it is; told from its name and its start unless chosen."),
        choices={"auto": later("Automatic"), "text": later("Plain text"), "table": later("A table")},
    )  # fmt: skip
    language: str | None = setting(
        str, None, label=later("Language"),
        help=later("The text's language as a code, such as de or ja; identified for each file if left empty."),
    )  # fmt: skip
    word_rules: str = setting(
        str, "language", label=later("Rules for words"), before="plain",
        help=later("Whether words follow the language's own rules, and links and tags are left out."),
        choices={"language": later("By language"), "plain": later("The same for all")},
    )  # fmt: skip
    tokenizer: str = setting(
        str, "auto", label=later("Words"), help=later("How a sentence is cut into words."),
        choices={
            "auto": later("Automatic"),
            "words": later("Unicode words"),
            "whitespace": later("Split at spaces only"),
            "chinese": later("Chinese words"),
            "characters": later("Single characters"),
        },
    )  # fmt: skip
    sentences: str = setting(
        str, "auto", label=later("Sentences"), help=later("Where a sentence ends."),
        choices={"auto": later("Automatic"), "lines": later("One to a line")},
    )  # fmt: skip
    keep_case: bool = setting(
        bool, False, label=later("Keep capitals"),
        help=later("Treat “Apple” and “apple” as different words."),
    )  # fmt: skip
    keep_punctuation: bool = setting(
        bool, False, label=later("Keep punctuation"),
        help=later("Treat each punctuation mark or symbol as a word."),
    )  # fmt: skip
    numbers: str = setting(
        str, "keep", label=later("Numbers"), help=later("What becomes of numbers such as 3.14."),
        choices={
            "keep": later("Keep"), "merge": later("All become <num>"), "drop": later("Leave out"),
        },
    )  # fmt: skip
    repair_scans: bool = setting(
        bool, False, label=later("Repair scans"),
        help=later("Rejoin words that a hyphen splits at the end of a line."),
    )  # fmt: skip
    keep_gutenberg: bool = setting(
        bool, False, label=later("Keep Gutenberg's notices"),
        help=later("Keep Project Gutenberg's header and licence, which are otherwise removed."),
    )  # fmt: skip
    phrases: bool = setting(
        bool, False, label=later("Join phrases"),
        help=later("Join pairs of words that mostly occur together, as in new_york."),
    )  # fmt: skip
    stop_words: tuple[str, ...] = setting(
        tuple, (), label=later("Stop list"), help=later("Words to leave out of the text."),
    )  # fmt: skip
    dictionary: tuple[str, ...] = setting(
        tuple, (), label=later("User dictionary"),
        help=later("Chinese words, such as names, that must be kept whole."),
    )  # fmt: skip
    names: str = setting(
        str, "find", label=later("Chinese names"), before="off",
        help=later("Find the names that a Chinese text uses often, and keep each of them whole."),
        choices={"find": later("Find in the text"), "off": later("Only the dictionary's")},
    )  # fmt: skip
    not_names: tuple[str, ...] = setting(
        tuple, (), label=later("Not names"), before=(),
        help=later("Chinese words that were wrongly taken for names."),
    )  # fmt: skip
    text_column: str | None = setting(
        str, None, label=later("Text column"),
        help=later("The name or number of the table's column that holds the text."),
    )  # fmt: skip
    group_column: str | None = setting(
        str, None, label=later("Group column"),
        help=later("The name or number of the table's column that sorts rows into groups."),
    )  # fmt: skip
    header: str = setting(
        str, "auto", label=later("Header"), before="auto",
        help=later("Whether the table's first row names its columns."),
        choices={"auto": later("Automatic"), "yes": later("yes"), "no": later("no")},
    )  # fmt: skip
    min_count: int | None = setting(
        int, None, label=later("Minimum count"), low=1, high=1_000_000_000,
        help=later("A word seen fewer times than this is unknown to the models."),
    )  # fmt: skip
    heldout: float | str | None = setting(
        float, None, label=later("Held-out share"), low=0, high=0.5,
        help=later("The share of the text that is kept back to test the models; 0 for none."),
    )  # fmt: skip

    def _check(self, name: str, value: Any) -> Any:
        if name == "heldout" and isinstance(value, str | os.PathLike):
            return os.fspath(value)  # a separate held-out text
        value = super()._check(name, value)
        if name == "language":
            return _language_code(value)
        if name == "encoding":
            try:
                "".encode(codecs.lookup(value).name)
            except (LookupError, ValueError):
                raise StudioError(
                    tr(
                        "There is no encoding “{name}”. Try utf-8, gb18030, big5 or cp1252, "
                        "or leave it to be detected.",
                        name=value,
                    )
                ) from None
            if codecs.lookup(value).name == "mbcs":  # Windows' “ANSI”, unknown on other systems
                return locale.getencoding()
        return value
