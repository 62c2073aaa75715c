"""The settings that turn a text into words and sentences."""

import codecs
import locale
import os
import re
from dataclasses import dataclass
from typing import Any

from wvstudio.errors import StudioError
from wvstudio.i18n import tr, tr_noop
from wvstudio.settings.spec import Settings, setting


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


def variants_of(rule: str) -> list[str]:
    """“colour = color” is colour and color."""
    return [each.strip() for each in re.split("[=＝]", rule)]


def _check_variants(rule: str) -> None:
    variants = variants_of(rule)
    if len(variants) < 2 or not all(variants):
        raise StudioError(
            tr(
                "“{rule}” needs a word on each side of =, as in cooperation=co-operation.",
                rule=rule,
            ),
            flag="--same",
        )


@dataclass(frozen=True)
class Reading(Settings):
    """How a text becomes words and sentences."""

    encoding: str | None = setting(
        str, None, label=tr_noop("Encoding"),
        help=tr_noop("The files' encoding, such as gb18030; detected for each file if left empty."),
    )  # fmt: skip
    kind: str = setting(
        str, "auto", label=tr_noop("Read as"), before="auto",
        help=tr_noop("What kind of file it is; told from its name and its start unless chosen."),
        choices={"auto": tr_noop("Automatic"), "text": tr_noop("Plain text"), "table": tr_noop("A table")},
    )  # fmt: skip
    language: str | None = setting(
        str, None, label=tr_noop("Language"),
        help=tr_noop("The text's language as a code, such as de or ja; identified for each file if left empty."),
    )  # fmt: skip
    word_rules: str = setting(
        str, "language", label=tr_noop("Rules for words"), before="plain",
        help=tr_noop("Whether words follow the language's own rules, and links and tags are left out."),
        choices={"language": tr_noop("By language"), "plain": tr_noop("The same for all")},
    )  # fmt: skip
    optional_marks: str = setting(
        str, "ignore", label=tr_noop("Optional marks"), before="keep",
        help=tr_noop("Whether marks that writers may leave off, such as Arabic vowels, make another word."),
        choices={"ignore": tr_noop("Ignore"), "keep": tr_noop("Keep")},
    )  # fmt: skip
    hashtags: str = setting(
        str, "words", label=tr_noop("Hashtags and emoji"), before="punctuation",
        help=tr_noop("Whether #hashtags, @mentions and emoji are words of their own."),
        choices={"words": tr_noop("Words of their own"), "punctuation": tr_noop("As punctuation")},
    )  # fmt: skip
    tokenizer: str = setting(
        str, "auto", label=tr_noop("Tokeniser"),
        help=tr_noop("How a sentence is cut into words."),
        choices={
            "auto": tr_noop("Automatic"),
            "words": tr_noop("Unicode words"),
            "whitespace": tr_noop("Split at spaces only"),
            "chinese": tr_noop("Chinese words"),
            "characters": tr_noop("Single characters"),
        },
    )  # fmt: skip
    sentences: str = setting(
        str, "auto", label=tr_noop("Sentences"), help=tr_noop("Where a sentence ends."),
        choices={"auto": tr_noop("Automatic"), "lines": tr_noop("One to a line")},
    )  # fmt: skip
    keep_case: bool = setting(
        bool, False, label=tr_noop("Keep capitals"),
        help=tr_noop("Treat “Apple” and “apple” as different words."),
    )  # fmt: skip
    keep_punctuation: bool = setting(
        bool, False, label=tr_noop("Keep punctuation"),
        help=tr_noop("Treat each punctuation mark or symbol as a word."),
    )  # fmt: skip
    numbers: str = setting(
        str, "keep", label=tr_noop("Numbers"), help=tr_noop("What becomes of numbers such as 3.14."),
        choices={
            "keep": tr_noop("Keep"), "merge": tr_noop("All become <num>"), "drop": tr_noop("Leave out"),
        },
    )  # fmt: skip
    broken_words: str = setting(
        str, "join", label=tr_noop("Broken words"), before="keep",
        help=tr_noop("Whether a word with a hyphen at a line's end is joined, where the text shows it to be one word."),
        choices={"join": tr_noop("Join"), "keep": tr_noop("Keep")},
    )  # fmt: skip
    repair_scans: bool = setting(
        bool, False, label=tr_noop("Repair scans"),
        help=tr_noop("Rejoin words that a hyphen splits at the end of a line."),
    )  # fmt: skip
    keep_gutenberg: bool = setting(
        bool, False, label=tr_noop("Keep Gutenberg's notices"),
        help=tr_noop("Keep Project Gutenberg's header and licence, which are otherwise removed."),
    )  # fmt: skip
    phrases: bool = setting(
        bool, False, label=tr_noop("Join phrases"),
        help=tr_noop("Join pairs of words that mostly occur together, as in new_york."),
    )  # fmt: skip
    stop_words: tuple[str, ...] = setting(
        tuple, (), label=tr_noop("Stop list"), help=tr_noop("Words to leave out of the text."),
    )  # fmt: skip
    dictionary: tuple[str, ...] = setting(
        tuple, (), label=tr_noop("User dictionary"), has_phrases=True,
        help=tr_noop("Phrases, names and Chinese words to keep whole: security council, new york."),
    )  # fmt: skip
    same: tuple[str, ...] = setting(
        tuple, (), label=tr_noop("Same word"), has_phrases=True, before=(),
        help=tr_noop("Variants to read as the first one: cooperation=co-operation, usa=U.S.=united states."),
    )  # fmt: skip
    names: str = setting(
        str, "find", label=tr_noop("Chinese names"), before="off",
        help=tr_noop("Find the names that a Chinese text uses often, and keep each of them whole."),
        choices={"find": tr_noop("Find in the text"), "off": tr_noop("Only the dictionary's")},
    )  # fmt: skip
    not_names: tuple[str, ...] = setting(
        tuple, (), label=tr_noop("Not names"), before=(),
        help=tr_noop("Chinese words that were wrongly taken for names."),
    )  # fmt: skip
    text_column: str | None = setting(
        str, None, label=tr_noop("Text column"),
        help=tr_noop("The name or number of the table's column that holds the text."),
    )  # fmt: skip
    group_column: str | None = setting(
        str, None, label=tr_noop("Group column"),
        help=tr_noop("The name or number of the table's column that sorts rows into groups."),
    )  # fmt: skip
    header: str = setting(
        str, "auto", label=tr_noop("Header"), before="auto",
        help=tr_noop("Whether the table's first row names its columns."),
        choices={"auto": tr_noop("Automatic"), "yes": tr_noop("yes"), "no": tr_noop("no")},
    )  # fmt: skip
    min_count: int | None = setting(
        int, None, label=tr_noop("Minimum count"), low=1, high=1_000_000_000,
        help=tr_noop("A word seen fewer times than this is unknown to the models."),
    )  # fmt: skip
    heldout: float | str | None = setting(
        float, None, label=tr_noop("Held-out share"), low=0, high=0.5,
        help=tr_noop("The share of the text that is kept back to test the models; 0 for none."),
    )  # fmt: skip

    def _check(self, name: str, value: Any) -> Any:
        if name == "heldout" and isinstance(value, str | os.PathLike):
            return os.fspath(value)  # a separate held-out text
        value = super()._check(name, value)
        if name == "same":
            for rule in value:
                _check_variants(rule)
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
