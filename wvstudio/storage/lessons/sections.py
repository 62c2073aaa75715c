"""Cuts a lesson file at its headings, and each section into fields, options and prose."""

import difflib
import re
from dataclasses import dataclass, field

from wvstudio.analysis.lessons.expressions import plain_punctuation
from wvstudio.analysis.lessons.lesson import Mistakes
from wvstudio.analysis.lessons.prose import markdown
from wvstudio.i18n import tr

SCENE_FIELDS = ("pane", "before", "show", "blank", "word", "words", "sentence", "other", "sum")
LESSON_FIELDS = ("text", "reading", "run", "untrained", "offer", *SCENE_FIELDS)
QUESTION_FIELDS = ("answer", "within", "goal", "press", "if", *SCENE_FIELDS)
_KNOWN = tuple(dict.fromkeys([*LESSON_FIELDS, *QUESTION_FIELDS]))
_STOPS = tuple(".!?。！？")

_HEADING = re.compile(r"\s{0,3}([#＃]{1,2})(?![#＃])\s*(\S.*)")
_FIELD = re.compile(r"\s*(?:(run)\s([^:：]{1,100})|([A-Za-z]+)\s*)[:：](.*)", re.IGNORECASE)
_OPTION = re.compile(r"\s*(?:[-*]\s+|[–—－•]\s*|-(?=[^\d-]))(?:[\[【]([ xX×✓√]?)[\]】])?(.*)")


@dataclass(frozen=True)
class Field:
    key: str  # "-" for an option
    name: str  # a run's, or an option's tick
    value: str
    line: int


@dataclass
class Section:
    heading: str
    line: int
    fields: list[Field] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)  # of prose, with each field's left empty
    inline_text: str | None = None  # the fenced block under an empty `text:`


def _field(text: str, line: int) -> Field | None:
    if not (found := _FIELD.fullmatch(text)):
        return None
    name = plain_punctuation(found[2] or "").strip()
    return Field((found[1] or found[3]).lower(), name, found[4].strip(), line)


def _begins_fields(found: Field, text: str, has_prose: bool) -> bool:
    """A misspelt one counts too, so that it is reported. “Word: a unit of text.” is prose."""
    is_sentence = text.strip()[0].isupper() and (has_prose or found.value.endswith(_STOPS))
    return not is_sentence and bool(difflib.get_close_matches(found.key, _KNOWN, cutoff=0.8))


def sections_of(source: str, mistakes: Mistakes) -> list[Section]:
    """The lesson's own section, and then one for each question."""
    lines = source.split("\n")
    fences = {t.map[0]: t for t in markdown().parse(source) if t.type == "fence" and t.map}
    sections: list[Section] = []
    index = 0
    in_fields = False  # in a paragraph of fields, where every line must be one
    while index < len(lines):
        text = lines[index]
        heading = _HEADING.fullmatch(text)
        fence = fences.get(index)
        end = fence.map[1] if fence and fence.map else index + 1
        if heading:
            if (len(heading[1]) == 1) == bool(sections):
                mistakes.add(end, _about_headings())
            sections.append(Section(heading[2].strip(), end))
            in_fields = False
        elif not sections:
            if text.strip():
                mistakes.add(end, _about_headings())
                sections.append(Section("", index))
                continue
        elif fence:
            if not lines[end - 1].strip().startswith(fence.markup) or end == index + 1:
                mistakes.add(index + 1, tr("This block has no closing ```."))
            _take_block(sections[-1], lines[index:end], fence.content)
            in_fields = False
        else:
            in_fields = _take_line(sections, text, end, in_fields, mistakes)
        index = end
    if not sections:
        mistakes.add(1, _about_headings())
    return sections


def _about_headings() -> str:
    return tr("A lesson begins with one “# Title”, and each question with “## ”.")


def _take_block(section: Section, lines: list[str], content: str) -> None:
    last = section.fields[-1] if section.fields else None
    if last and (last.key, last.value) == ("text", "") and section.inline_text is None:
        section.inline_text = content
        lines = [""] * len(lines)
    section.lines += lines


def _take_line(
    sections: list[Section], text: str, line: int, in_fields: bool, mistakes: Mistakes
) -> bool:
    """Returns whether it was a field or an option."""
    section = sections[-1]
    is_question = len(sections) > 1
    has_prose = any(map(str.strip, section.lines))
    # The options come before the explanation, which may have a list of its own.
    option = _OPTION.fullmatch(text) if is_question and (in_fields or not has_prose) else None
    found = _field(text, line)
    starts_paragraph = not section.lines or not section.lines[-1].strip()
    if option:
        section.fields.append(Field("-", (option[1] or "").strip(), option[2].strip(), line))
    elif found and (in_fields or (starts_paragraph and _begins_fields(found, text, has_prose))):
        allowed = QUESTION_FIELDS if is_question else LESSON_FIELDS
        if found.key in allowed:
            section.fields.append(found)
        else:
            near = ", ".join(difflib.get_close_matches(found.key, allowed) or allowed)
            mistakes.add(
                line, tr("There is no field “{name}” here. Try: {near}.", name=found.key, near=near)
            )
    elif in_fields and text.strip():
        mistakes.add(
            line, tr("Write a field as “name: value”, and leave an empty line before any prose.")
        )
    else:
        section.lines.append(text)
        return False
    section.lines.append("")
    return True
