"""What the Lessons tab writes: answer sheets, and the start of a teacher's own lesson."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from wvstudio.actions.exporting import check_target
from wvstudio.analysis.lessons.experiment import read_text_of
from wvstudio.analysis.lessons.lesson import UNTRAINED, Lesson, Scene
from wvstudio.errors import StudioError
from wvstudio.gui import preferences
from wvstudio.gui.learn.lesson_list import homework_folder, homeworks_of, listed_paths
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.state.tasks import Task
from wvstudio.gui.widgets import dialogs
from wvstudio.i18n import tr
from wvstudio.models.catalogue import given_settings, trainable
from wvstudio.reports.answer_sheet import answer_sheet
from wvstudio.settings import Training
from wvstudio.storage.atomic import write_text
from wvstudio.storage.lessons.homework import Homework
from wvstudio.storage.lessons.reading import read_lesson
from wvstudio.storage.lessons.writing import write_copy, write_start
from wvstudio.text.corpus import Corpus
from wvstudio.training.run import RunRecord


def export_sheet(parent: QWidget, studio: Studio, homework: Homework | None) -> None:
    """Of one lesson, or else of all that have been begun."""
    name = dialogs.ask_text(parent, tr("Your name, for the sheet:"), preferences.get("student", ""))
    if name is None:
        return
    preferences.put("student", name)
    title = homework.lesson.title if homework else tr("Answer sheet")
    stem = f"{title} {name}".strip()
    if not (path := dialogs.ask_save(parent, tr("Answer sheet"), stem, {".html": "HTML"})):
        return
    paths, folder = listed_paths(), homework_folder()

    def write(_: Task) -> None:
        chosen = (
            [homework] if homework else [h for h in homeworks_of(paths, folder) if any(h.answers)]
        )
        if not chosen:
            raise StudioError(tr("No question has been answered yet. Open a lesson first."))
        if any(path.resolve() == each.lesson.path.resolve() for each in chosen):
            raise StudioError(
                tr(
                    "{file} is a source of this work, and would be destroyed. Choose another name.",
                    file=path,
                )
            )
        write_text(path, answer_sheet(name, chosen))

    studio.write(path, write)


def _on_screen(studio: Studio, corpus: Corpus) -> tuple[dict[str, Training], Scene]:
    state, view = studio.runs, studio.document.view
    parts = {part for run in state.all for part in state.parts_of(run)}
    shown = [run for run in state.ticked if run.settings.model in trainable() and run not in parts]
    size = (corpus.training.words, corpus.vocabulary.size)
    runs = {run.name: given_settings(run.settings, *size) for run in shown}
    focus = next((run for run in shown if run.name == state.current), shown[-1] if shown else None)
    tabs = studio.navigation
    tab = tabs.last_tabs.get("explore", "map") if tabs.tab == "lessons" else tabs.tab
    source = studio.learning.source
    if tab == "network" and isinstance(source, Training):
        return runs | {UNTRAINED: source}, Scene("network", show=UNTRAINED)
    if tab == "network" and isinstance(source, RunRecord):
        focus = next((run for run in shown if run.name == source.name), focus)
    if not focus:
        return runs, Scene()
    pane = "ask" if view.question and focus.predictor.fills_blanks else "text"
    if tab == "map" and focus.has_vectors:
        pane = "arithmetic" if view.arithmetic else "map"
    elif (tab == "why" and pane == "ask") or (tab == "network" and focus.predictor.fills_blanks):
        pane = tab
    elif tab == "compare" and focus.curve:
        pane = "loss"
    scene = Scene(pane, show=focus.name, blank=view.question, word=view.picked, sum=view.arithmetic)
    return runs, scene


def save_as_lesson(
    parent: QWidget, studio: Studio, lesson: Lesson | None, begin: Callable[[Path], object]
) -> None:
    """The lesson on the screen, or else the open text with its ticked runs."""
    corpus = studio.document.corpus
    if not (lesson or corpus):
        studio.messages.tell(tr("Open a text or a lesson first, to start from."))
        return
    stem = lesson.title if lesson else tr("My lesson")
    if not (path := dialogs.ask_save(parent, tr("Save as a lesson"), stem, {".md": tr("Lessons")})):
        return
    contents = studio.document.contents.copy()
    runs, scene = _on_screen(studio, corpus) if corpus and not lesson else ({}, Scene())
    has_own_ways = any(run.subset or run.start for run in studio.runs.ticked if run.name in runs)

    def write(_: Task) -> list[str]:
        check_target(contents, path)
        if lesson:
            write_copy(path, lesson)
            return []
        assert corpus
        notes = write_start(path, corpus, runs, scene)
        if has_own_ways:
            notes.append(tr("A lesson's runs train on its whole text, from random vectors."))
        try:
            read_text_of(read_lesson(path))
        except StudioError as error:  # such as a run that is too large, which the teacher can edit
            notes.append(str(error))
        return notes

    def done(notes: list[str]) -> None:
        told = tr("Saved {file}. Edit it in any text editor.", file=path)
        studio.messages.tell("\n".join([told, *notes]), {tr("Open"): lambda: begin(path)})

    studio.tasks.start(tr("Writing {file}", file=path.name), write, done, cancellable=False)
