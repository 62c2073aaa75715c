"""A concept: words, phrases and wildcards that are counted as one."""

import fnmatch
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from wvstudio.errors import StudioError
from wvstudio.i18n import tr
from wvstudio.text.corpus import Corpus
from wvstudio.training.contents import not_in_project

WordLists = Mapping[str, Sequence[str]]

WILDCARD = re.compile("[*?＊？]")
PLAIN_WILDCARDS = str.maketrans("＊？", "*?")
_COMMAS, _SEMICOLONS, _SPACES = ",，、|｜\n", ";；", " \t\u3000"
_QUOTED = re.compile(r'["“]([^"“”]+)["”]')
_THOUSANDS = r"(?<!\d)\d{1,3}(?:,\d{3})+(?!\d)"  # as in 1,000
_LIST = re.compile(r"list[:：]\s*(.*)", re.IGNORECASE)


@dataclass(frozen=True)
class Concept:
    name: str  # as it was typed, or the name of its list
    members: tuple[str, ...]  # each is a word or a phrase, and may have wildcards
    is_list: bool = False


def _split(typed: str, separators: str) -> list[str]:
    """At the separators that are outside quotation marks and numbers."""
    parts = re.finditer(f"(?:{_QUOTED.pattern}|{_THOUSANDS}|[^{separators}])+", typed)
    return [part[0].strip() for part in parts if part[0].strip()]


def split_members(typed: str) -> list[str]:
    return _split(typed, _COMMAS + _SEMICOLONS)


def split_targets(typed: str) -> list[str]:
    """Where commas part one concept from the next, and only | joins members."""
    return _split(typed, ",，、" + _SEMICOLONS)


def as_target(concept: str) -> str:
    """What `split_targets` keeps whole."""
    if split_targets(concept) == [concept]:
        return concept
    return "|".join(split_members(concept)) or f'"{concept}"'


def split_items(typed: str) -> list[str]:
    """Where spaces part words too: a phrase then needs quotation marks, or commas around it."""
    members = split_members(typed)
    return members if len(members) > 1 else _split(typed, _SPACES + _COMMAS + _SEMICOLONS)


def as_item(member: str) -> str:
    """What `split_items` keeps whole."""
    return member if split_items(member) == [member] else f'"{member}"'


def wildcard_pattern(word: str) -> re.Pattern[str]:
    return re.compile(fnmatch.translate(word.translate(PLAIN_WILDCARDS).replace("[", "[[]")))


def is_pattern(member: str) -> bool:
    """Whether it is more than one plain word."""
    return len(member.split()) > 1 or bool(WILDCARD.search(member))


def unquoted(member: str) -> str:
    return found[1] if (found := _QUOTED.fullmatch(member)) else member


def literal(phrase: str, lists: WordLists | None = None) -> str:
    """What to type for just this word or phrase, if it looks like a list or has a list's name."""
    phrase = phrase.strip()
    is_plain = split_members(phrase) == [phrase] and not _LIST.fullmatch(phrase)
    return phrase if is_plain and phrase not in (lists or {}) else f'"{phrase}"'


def typed_form(members: Iterable[str]) -> str:
    """The inverse of `parse_concept`."""
    return ", ".join(map(literal, members))


def _list_name(typed: str, lists: WordLists) -> str | None:
    name = found[1] if (found := _LIST.fullmatch(typed)) else typed
    return name if name in lists else None


def named_list(typed: str, lists: WordLists) -> Sequence[str]:
    """The members of list:NAME. Anything else has none."""
    if not (found := _LIST.fullmatch(typed)):
        return ()
    if found[1] not in lists:
        raise not_in_project(tr("word list"), found[1], lists)
    return lists[found[1]]


def _members(corpus: Corpus, lists: WordLists, typed: str) -> Sequence[str]:
    """Among other words, a list's bare name is a word if the text has that word."""
    if _QUOTED.fullmatch(typed):
        return [unquoted(typed)]
    if _LIST.fullmatch(typed):
        return named_list(typed, lists)
    if typed in lists and corpus.vocabulary.id_of(corpus.spelling(typed)) is None:
        return lists[typed]
    return [typed]


def parse_concept(corpus: Corpus, lists: WordLists, typed: str) -> Concept:
    """From “a, b c, d*”, “a|b”, “list:NAME” or a saved list's name."""
    typed = typed.strip()
    if (name := _list_name(typed, lists)) is not None:
        return Concept(name, tuple(dict.fromkeys(lists[name])), is_list=True)
    if typed in corpus.vocabulary.ids:  # such as a comma, where punctuation was kept
        return Concept(typed, (typed,))
    parts = split_members(typed)
    if not parts:
        raise StudioError(
            tr(
                "Type a word or a phrase to look for. * stands for any letters, or for a whole word."
            )
        )
    if len(parts) > 1 and re.search(r"[(（\[].*[|｜]", _QUOTED.sub("", typed)):
        raise StudioError(
            tr("Brackets cannot group words here. Write each one out, as in “free, freedom”.")
        )
    members = (member for part in parts for member in _members(corpus, lists, part))
    name = unquoted(typed) if len(parts) == 1 else typed
    return Concept(name, tuple(dict.fromkeys(members)))


def parse_concepts(corpus: Corpus, lists: WordLists, typed: str) -> list[Concept]:
    """Semicolons part those that are counted apart: “war, wars; peace”."""
    parts = _split(typed, _SEMICOLONS)
    if not parts or _list_name(typed.strip(), lists):
        parts = [typed]
    return list(dict.fromkeys(parse_concept(corpus, lists, part) for part in parts))
