"""Reads a lesson file. It may come from a stranger, so it runs nothing and names no other folder."""

import os
import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from wvstudio.analysis.lessons.expressions import Expression, plain_punctuation, typed_number
from wvstudio.analysis.lessons.lesson import (
    BUTTONS,
    MOST_OPTIONS,
    PANES,
    UNTRAINED,
    Lesson,
    LessonRun,
    LessonText,
    Mistakes,
    Option,
    Prose,
    Question,
    Scene,
)
from wvstudio.analysis.lessons.measures import MEASURES, check_call
from wvstudio.analysis.lessons.prose import inserts_in, text_in
from wvstudio.common import resource
from wvstudio.errors import StudioError, without_flag
from wvstudio.i18n import join_list, tr
from wvstudio.models.catalogue import check_trainable, family_of, setting_names
from wvstudio.settings import Reading, Settings, Training, parse_value
from wvstudio.storage.lessons.sections import SCENE_FIELDS, Field, Section, sections_of
from wvstudio.text.reading.samples import SAMPLES
from wvstudio.text.sources.decoding import Decoding, decode, read_whole
from wvstudio.text.sources.files import file_source
from wvstudio.training.contents import check_new_name

MOST_TEXT_BYTES = 2_000_000
MOST_RUNS = 8
_MOST_LESSON_BYTES = 200_000
_MOST_QUESTIONS, _MOST_INSERTS = 20, 200
_LONGEST_FIELD = 400
_FEW_BYTES = 200
INLINE_READING = Reading(sentences="lines", min_count=1, heldout=0)
# The other settings name files or downloads, or are about the computer.
READING_SETTINGS = (
    "language", "word_rules", "optional_marks", "hashtags", "tokenizer", "sentences", "keep_case",
    "keep_punctuation", "numbers", "phrases", "names", "min_count", "heldout",
)  # fmt: skip
TRAINING_SETTINGS = (
    "model", "order", "smoothing", "add_k", "dim", "hidden", "layers", "heads", "context", "window",
    "output_layer", "epochs", "subwords", "direct", "tied", "negatives", "subsample", "samples",
    "optimizer", "dropout", "l2", "weight_decay", "momentum", "learning_rate", "batch", "seed",
    "engine",
)  # fmt: skip
PRETRAINED = "pretrained"
_CHINESE_BUTTONS = {"单步": "step", "一句": "sentence", "一轮": "epoch"}
_TEXT_NAME = re.compile(r"[^./\\:\0][^/\\:\0]*\.txt", re.IGNORECASE)
_MEASURE_START = r"{\s*(?:" + "|".join(MEASURES) + ")"
_UNFINISHED = re.compile(rf"{_MEASURE_START}\s*[(（[}}]|\$\$|\$[^$\s\d][^$]*\\[a-z]")
_MEASURE_IN_FORMULA = re.compile(rf"(?:^|[\s=]){_MEASURE_START}(?<!P)[(（[]")

SomeSettings = TypeVar("SomeSettings", bound=Settings)


def built_in(language: str) -> list[Path]:
    """The course, in order."""
    return sorted(resource("lessons", language.partition("_")[0]).glob("*.md"))


def is_built_in(path: Path) -> bool:
    return path.parent.parent == resource("lessons")


def looks_like_lesson(path: str) -> bool:
    """Any other Markdown file is a text to train on."""
    try:
        is_small = os.path.isfile(path) and os.path.getsize(path) <= _MOST_LESSON_BYTES
        if not (is_small and path.lower().endswith((".md", ".txt"))):
            return False
        text = plain_punctuation(read_file(Path(path)))
    except (OSError, StudioError):
        return False
    patterns = (r"\A\s*#", "^text:", "^##", r"^(run .*|untrained|answer|goal):|^- \[x\]")
    return all(re.search(each, text, re.MULTILINE | re.IGNORECASE) for each in patterns)


@without_flag()
def read_file(path: Path, most_bytes: int = _MOST_LESSON_BYTES) -> str:
    source = file_source(path)
    if source.size > most_bytes:
        raise StudioError(
            tr(
                "{file} is too large for a lesson: the limit is {size:,} kB. Shorten it.",
                file=path,
                size=most_bytes // 1000,
            )
        )
    try:
        return read_whole(source)
    except StudioError:
        # A lesson may have too few letters beyond ASCII to tell their encoding by. Notepad's
        # “ANSI” is then GBK if they come in pairs, and otherwise the Western one.
        data = source.whole()
        if len(re.findall(rb"[\x80-\xff]", data)) > _FEW_BYTES:
            raise
        is_paired = re.sub(rb"[\xa1-\xfe]{2}", b"", data).isascii()
        return "".join(decode(source, "gb18030" if is_paired else "cp1252", Decoding()))


def read_lesson(path: str | os.PathLike[str]) -> Lesson:
    """Its error lists every mistake, each with its line."""
    path = Path(path)
    return _Reader(path).lesson(read_file(path))


def _unquoted(text: str) -> str:
    return text.strip().strip("\"'“”‘’「」").strip()


def _one_of(typed: str, choices: Collection[str]) -> str:
    if (key := _unquoted(typed).lower()) not in choices:
        raise StudioError(tr("Choose one of: {choices}.", choices=join_list(choices)))
    return key


def _settings(base: SomeSettings, typed: str, allowed: Sequence[str]) -> SomeSettings:
    """From “model=ngram, order=2”."""
    values: dict[str, Any] = {}
    for pair in re.findall(r"[^,;\s]+", re.sub(r"\s*=\s*", "=", plain_punctuation(typed))):
        name, _, value = pair.partition("=")
        name = name.lower().lstrip("-").replace("-", "_")
        if not value or name in values:
            raise StudioError(tr("Give each setting once, as in: model=ngram, order=2."))
        if name not in allowed:
            base.of({name: None})  # which suggests a near name for one that does not exist
            raise StudioError(tr("A lesson cannot set “{name}”.", name=name))
        values[name] = parse_value(base.specs()[name], _unquoted(value).lower())
    if isinstance(values.get("heldout"), str):  # it would be taken for a file
        raise StudioError(tr("In a lesson, heldout is a share from 0 to 0.5."))
    return base.but(**values)


def _training(typed: str) -> Training:
    settings = _settings(Training(model=""), typed, TRAINING_SETTINGS)
    if settings.model == PRETRAINED:
        raise StudioError(
            tr(
                "A lesson cannot start a download. Write “offer: pretrained”, and students may choose it."
            )
        )
    check_trainable(settings.model)
    for name in settings.changed().keys() - {"model", *setting_names(settings.model)}:
        raise StudioError(tr("{model} has no setting “{name}”.", model=settings.model, name=name))
    return settings


def _with_tick(options: Sequence[Option], answer: str) -> tuple[Option, ...]:
    """Empty unless `answer` is an option's own words. A measure is left to the model."""
    ticks = [_unquoted(each.text).casefold() == _unquoted(answer).casefold() for each in options]
    if sum(ticks) != 1 or "(" in plain_punctuation(answer):
        return ()
    return tuple(replace(each, is_ticked=tick) for each, tick in zip(options, ticks, strict=True))


class _Reader:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._mistakes = Mistakes(path)
        self._runs: dict[str, LessonRun] = {}
        self._names: list[str] = []  # of the runs, faulty ones too
        self._inserts = 0

    def lesson(self, source: str) -> Lesson:
        sections = sections_of(source, self._mistakes)
        if not sections:
            self._mistakes.raise_any()
        head, *rest = sections
        fields = self._single_fields(head)
        text = self._text(head, fields)
        self._read_runs(head)
        focus = UNTRAINED if UNTRAINED in self._names else "".join(self._names[-1:])
        scene = self._scene(Scene(show=focus), fields)
        if offer := fields.get("offer"):
            with self._mistakes.at(offer.line):
                _one_of(offer.value, [PRETRAINED])
        if not rest and (pane := fields.get("pane")):
            self._mistakes.add(
                pane.line, tr("A pane shows beside a question. Add one, with “## ”.")
            )
        for extra in rest[_MOST_QUESTIONS:][:1]:
            self._too_many(extra.line, _MOST_QUESTIONS)
        prose = self._prose("\n".join(head.lines), head.line + 1)
        questions = tuple(self._question(each, scene) for each in rest[:_MOST_QUESTIONS])
        self._mistakes.raise_any()
        assert text
        return Lesson(
            self._path, head.heading, text, self._runs, scene, prose, questions, bool(offer)
        )

    def _too_many(self, line: int, most: int) -> None:
        self._mistakes.add(line, tr("There may be at most {count} of these.", count=most))

    def _single_fields(self, section: Section) -> dict[str, Field]:
        fields: dict[str, Field] = {}
        for each in section.fields:
            if len(each.value) > _LONGEST_FIELD:
                self._mistakes.add(each.line, tr("This line is too long. Shorten it."))
            elif each.key in fields and each.key not in ("run", "-", "if"):
                problem = tr(
                    "“{name}” is already given in line {line}.",
                    name=each.key,
                    line=fields[each.key].line,
                )
                self._mistakes.add(each.line, problem)
            else:
                fields[each.key] = each
        return fields

    # The header.

    def _text(self, head: Section, fields: dict[str, Field]) -> LessonText | None:
        given = fields.get("text", Field("text", "", "", head.line))
        text = None
        with self._mistakes.at(given.line):
            text = LessonText(*self._content(_unquoted(given.value), head), given.line)
        if text and (reading := fields.get("reading")):
            with self._mistakes.at(reading.line):
                settings = _settings(text.reading, reading.value, READING_SETTINGS)
                text = replace(text, reading=settings)
        return text

    def _content(self, name: str, head: Section) -> tuple[str, str, Reading]:
        if head.inline_text is not None:
            return "", head.inline_text, INLINE_READING
        if sample := re.fullmatch(r"sample\s*[:：]\s*(.*)", name):
            key = _one_of(sample[1], SAMPLES)
            return key, SAMPLES[key].write(), SAMPLES[key].settings
        # The name is judged before the disk is touched, since a path may lead to another computer.
        if not _TEXT_NAME.fullmatch(name) or os.path.islink(self._path.parent / name):
            raise StudioError(
                tr(
                    "Give the lesson a text: “text: sample:lesson”, the name of a .txt file in the lesson's own folder, or “text:” over a block between two ``` lines."
                )
            )
        return name, read_file(self._path.parent / name, MOST_TEXT_BYTES), Reading()

    def _read_runs(self, head: Section) -> None:
        given = [each for each in head.fields if each.key in ("run", UNTRAINED)]
        for extra in given[MOST_RUNS:][:1]:
            self._too_many(extra.line, MOST_RUNS)
        for each in given[:MOST_RUNS]:
            name = _unquoted(each.name) if each.key == "run" else UNTRAINED
            with self._mistakes.at(each.line):
                if not name:
                    raise StudioError(tr("Name the run, as in “run bigram: model=ngram, order=2”."))
                check_new_name(name, self._names)
                self._names.append(name)
                settings = _training(each.value)
                if name == UNTRAINED and not family_of(settings.model).learns:
                    raise StudioError(
                        tr(
                            "{run} does not learn by steps. Choose a run that does, such as CBOW.",
                            run=settings.model,
                        )
                    )
                self._runs[name] = LessonRun(settings, each.line)

    def _check_run(self, name: str) -> None:
        if name not in self._names:
            names = ", ".join(self._names) or tr("none")
            raise StudioError(
                tr("The lesson has no run “{name}”. It has: {names}.", name=name, names=names)
            )

    def _scene(self, scene: Scene, fields: dict[str, Field]) -> Scene:
        for key in fields.keys() & SCENE_FIELDS:
            given = fields[key]
            with self._mistakes.at(given.line):
                value = _unquoted(given.value)
                if key in ("pane", "before"):
                    value = _one_of(value, PANES)
                elif key == "show":
                    self._check_run(value := plain_punctuation(value))
                scene = replace(scene, **{key: value}, lines={**scene.lines, key: given.line})
        return scene

    # Prose and questions.

    def _expression(self, text: str, line: int) -> Expression | None:
        with self._mistakes.at(line):
            expression = Expression.parse(text, line)
            for call in expression.calls.values():
                check_call(call)
                if call.model:
                    self._check_run(call.model)
            return expression
        return None

    def _condition(self, given: Field) -> Expression | None:
        found = self._expression(given.value, given.line)
        if found and not (found.is_condition and found.calls):
            self._mistakes.add(given.line, tr("Compare a measure, as in: P(love | i) > 0.4."))
        return found

    def _prose(self, source: str, first_line: int) -> Prose:
        source = source.replace("｛", "{").replace("｝", "}")
        formulas, measures = {}, {}
        for is_formula, text, offset in inserts_in(source):
            self._inserts += 1
            if self._inserts == _MOST_INSERTS + 1:
                self._too_many(first_line + offset, _MOST_INSERTS)
            elif is_formula and _MEASURE_IN_FORMULA.search(text):
                problem = tr("A formula cannot hold a measure. Put it after the closing $.")
                self._mistakes.add(first_line + offset, problem)
            elif is_formula:
                formulas[text] = first_line + offset
            elif expression := self._expression(text, first_line + offset):
                measures[text] = expression
        for text, offset in text_in(source):
            if _UNFINISHED.search(text):
                problem = tr(
                    "A measure or a formula is unfinished. Write them as in {example}.",
                    example="{tokens()}, $x^2$",
                )
                self._mistakes.add(first_line + offset, problem)
        return Prose(source.strip("\n"), formulas, measures)

    def _options(self, section: Section) -> tuple[Option, ...]:
        options: list[Option] = []
        for each in section.fields:
            if each.key == "-":
                if not each.value or each.value in [option.text for option in options]:
                    self._mistakes.add(each.line, tr("Each option needs words of its own."))
                options.append(Option(each.value, each.line, bool(each.name)))
            elif each.key == "if" and options and not options[-1].condition:
                options[-1] = replace(options[-1], condition=self._condition(each))
            elif each.key == "if":
                self._mistakes.add(each.line, tr("Put one “if:” under the option that it is for."))
        for extra in options[MOST_OPTIONS:][:1]:
            self._too_many(extra.line, MOST_OPTIONS)
        return tuple(options)

    def _question(self, section: Section, scene: Scene) -> Question:
        fields = self._single_fields(section)
        options = self._options(section)
        ticks = sum(option.is_ticked for option in options)
        ways = ticks + len(fields.keys() & {"answer", "goal", "if"})
        if ways != 1 or len(options) == 1 or (options and "goal" in fields):
            self._mistakes.add(
                section.line,
                tr(
                    "A question needs just one of these: “answer:”, with or without options; options with “if:”; options with one [x]; or “goal:”."
                ),
            )
        question = Question(
            self._prose(section.heading, section.line),
            section.line,
            self._scene(scene, fields),
            self._prose("\n".join(section.lines), section.line + 1),
            options,
        )
        answer = fields.get("answer")
        if answer and (named := _with_tick(options, answer.value)):
            question = replace(question, options=named)
        elif answer:
            question = replace(question, answer=self._expression(answer.value, answer.line))
        if within := fields.get("within"):
            with self._mistakes.at(within.line):
                amount = abs(typed_number(within.value.lstrip("±")))
                is_share = "%" in plain_punctuation(within.value)
                question = replace(question, within=(amount, 0) if is_share else (0, amount))
        return self._with_goal(question, fields) if fields.keys() & {"goal", "press"} else question

    def _with_goal(self, question: Question, fields: dict[str, Field]) -> Question:
        if not (fields.keys() >= {"goal", "press"} and UNTRAINED in self._names):
            self._mistakes.add(
                (fields.get("goal") or fields["press"]).line,
                tr("A state to reach needs “goal:”, “press:”, and “untrained:” under the title."),
            )
            return question
        press = fields["press"]
        with self._mistakes.at(press.line):
            button = _one_of(_CHINESE_BUTTONS.get(_unquoted(press.value), press.value), BUTTONS)
            question = replace(question, press=button)
        scene = replace(question.scene, pane="network", before="network", show=UNTRAINED)
        return replace(question, goal=self._condition(fields["goal"]), scene=scene)
