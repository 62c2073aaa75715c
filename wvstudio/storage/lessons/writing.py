"""Writes the start of a lesson, for a teacher to edit."""

import contextlib
import itertools
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from wvstudio.analysis.asking.notation import Conditional
from wvstudio.analysis.asking.questions import parse_question
from wvstudio.analysis.lessons.expressions import plain_punctuation
from wvstudio.analysis.lessons.lesson import UNTRAINED, Lesson, Scene
from wvstudio.common import first_free
from wvstudio.errors import StudioError
from wvstudio.i18n import tr
from wvstudio.settings import Settings, Training
from wvstudio.storage.atomic import write_text
from wvstudio.storage.lessons.reading import (
    INLINE_READING,
    MOST_RUNS,
    MOST_TEXT_BYTES,
    PRETRAINED,
    READING_SETTINGS,
    TRAINING_SETTINGS,
    read_file,
)
from wvstudio.storage.lessons.sections import SCENE_FIELDS
from wvstudio.text.corpus import Corpus
from wvstudio.text.reading.samples import SAMPLES

_MOST_INLINE_BYTES = 3000


def _listed(settings: Settings, names: Sequence[str]) -> str:
    values = settings.values()
    return ", ".join(f"{n}={str(values[n]).lower()}" for n in names if values[n] is not None)


def _sentences(corpus: Corpus) -> Iterator[str]:
    for begin, end in itertools.pairwise(corpus.sentence_starts.tolist()):
        yield " ".join(corpus.vocabulary.words[each] for each in corpus.tokens[begin:end]) + "\n"


def _write_beside(lesson: Path, stem: str, text: str) -> str:
    """Returns its name. No other file is replaced."""
    taken = {each.stem.lower() for each in lesson.parent.glob("*.[tT][xX][tT]")}
    name = first_free(re.sub(r"\W+", "-", stem.lower()), taken | {lesson.stem.lower()}) + ".txt"
    write_text(lesson.with_name(name), text)
    return name


def _text_fields(path: Path, corpus: Corpus, notes: list[str]) -> list[str]:
    for key, sample in SAMPLES.items():
        is_named = corpus.origin.title in (sample.title, tr(sample.title))
        if is_named and not corpus.origin.paths:
            changed = [
                n
                for n in READING_SETTINGS
                if getattr(corpus.settings, n) != getattr(sample.settings, n)
            ]
            reading = _listed(corpus.settings, changed)
            return [f"text: sample:{key}", *[f"reading: {reading}"] * bool(reading)]
    # The words as they were read, which leaves the lesson no need of the files or their settings.
    lines: list[str] = []
    size = 0
    for sentence in _sentences(corpus):
        if (size := size + len(sentence.encode())) > MOST_TEXT_BYTES:
            notes.append(tr("The lesson has only the first {count:,} sentences.", count=len(lines)))
            break
        lines.append(sentence)
    share = len(corpus.heldout) and corpus.heldout.words / corpus.word_count
    settings = INLINE_READING.but(
        tokenizer="whitespace",
        keep_case=corpus.settings.keep_case,
        min_count=corpus.min_count,
        heldout=min(0.5, float(f"{share:.2g}")),
    )
    names = ("tokenizer", "sentences", "keep_case", "min_count", "heldout")
    reading = f"reading: {_listed(settings, names)}"
    text = "".join(lines)
    if size <= _MOST_INLINE_BYTES and "```" not in text:
        return [reading, "text:", f"```\n{text}```"]
    return [f"text: {_write_beside(path, path.stem + '-text', text)}", reading]


def write_start(
    path: Path, corpus: Corpus, runs: Mapping[str, Training], scene: Scene
) -> list[str]:
    """Returns notes on what a lesson could not hold."""
    notes: list[str] = []
    lines = [f"# {path.stem}", "", *_text_fields(path, corpus, notes)]
    own = [name for name, settings in runs.items() if settings.model != PRETRAINED]
    names: dict[str, str] = {}
    for name in own[-MOST_RUNS:]:
        plain = re.sub(r"[][:\"']", "-", plain_punctuation(name))
        names[name] = first_free(plain, list(names.values()))
        key = UNTRAINED if name == UNTRAINED else f"run {names[name]}"
        lines.append(f"{key}: {_listed(runs[name], TRAINING_SETTINGS)}")
    if len(own) < len(runs):
        lines.append(f"offer: {PRETRAINED}")
    if len(own) > MOST_RUNS:
        notes.append(tr("The lesson has only the last {count} runs.", count=MOST_RUNS))
    # The lesson's text is cut only at spaces, so the blank's words are written as they were read.
    with contextlib.suppress(StudioError):
        if not Conditional.of(scene.blank):
            scene = replace(scene, blank=parse_question(corpus, scene.blank).reading)
    for key in SCENE_FIELDS:
        value = names.get(scene.show) if key == "show" else getattr(scene, key)
        if value and value != getattr(Scene(), key):
            lines.append(f"{key}: {' '.join(value.split())}")
    word = next((each for each in corpus.vocabulary.ordinary_words if each.isalnum()), None)
    lines += ["", tr("Write here what a student should read first.")]
    if word:
        prompt = tr("How often does “{word}” occur in the training text?", word=word)
        explanation = tr("Explain the answer here.") + f" {{count({word})}}"
        lines += ["", f"## {prompt}", f"answer: count({word})", "", explanation]
    write_text(path, "\n".join(lines) + "\n")
    return notes


def write_copy(path: Path, lesson: Lesson) -> None:
    """With its text, if that is a file beside it."""
    lines = read_file(lesson.path).split("\n")
    text = lesson.text
    if text.name and not text.is_sample and path.resolve().parent != lesson.path.resolve().parent:
        lines[text.line - 1] = f"text: {_write_beside(path, Path(text.name).stem, text.content)}"
    write_text(path, "\n".join(lines))
