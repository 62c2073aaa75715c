"""The menu bar. Everything that the studio does can be reached from it, by keyboard too."""

import sys
from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu

from wvstudio.gui import preferences, translation
from wvstudio.gui.files.opening import recent_files
from wvstudio.gui.shell.frame import Frame
from wvstudio.gui.shell.workspaces import WORKSPACES
from wvstudio.gui.widgets.theme import theme
from wvstudio.i18n import tr
from wvstudio.storage.vectors.writers import FORMATS
from wvstudio.text.reading.samples import SAMPLES
from wvstudio.training.run import VECTOR_KINDS
from wvstudio.version import __version__

Keys = QKeySequence.StandardKey


class Menus:
    def __init__(self, window: Frame) -> None:
        self._window = window
        self.actions: dict[str, QAction] = {}
        for title, fill in (
            (tr("&File"), self._file),
            (tr("&Train"), self._train),
            (tr("&View"), self._view),
            (tr("&Help"), self._help),
        ):
            fill(self._submenu(None, title))
        studio = window.studio
        for signal in (studio.runs.changed, studio.results.changed, studio.queue.changed):
            signal.connect(self._enable)
        studio.tasks.changed.connect(self._enable)
        window.arranged.connect(self._follow_layout)
        self._enable()

    def _submenu(self, parent: QMenu | None, title: str) -> QMenu:
        menu = QMenu(title, self._window)
        (parent or self._window.menuBar()).addMenu(menu)
        return menu

    def _add(
        self,
        menu: QMenu,
        key: str,
        text: str,
        slot: Callable[[], object],
        shortcut: Keys | str = "",
    ) -> QAction:
        self.actions[key] = action = QAction(text, self._window)
        action.setShortcuts(
            [QKeySequence(shortcut)]
            if isinstance(shortcut, str)
            else QKeySequence.keyBindings(shortcut)
        )
        action.triggered.connect(lambda: slot())
        menu.addAction(action)
        self._window.addAction(action)  # so that its keys work while the menu bar is hidden
        return action

    def _one_of(
        self,
        menu: QMenu,
        key: str,
        options: Mapping[str, str],
        chosen: str,
        slot: Callable[[str], object],
    ) -> None:
        group = QActionGroup(menu)
        for name, text in options.items():
            action = group.addAction(self._add(menu, f"{key}:{name}", text, partial(slot, name)))
            action.setCheckable(True)
            action.setChecked(name == chosen)

    def _switch(
        self, menu: QMenu, key: str, text: str, slot: Callable[[bool], object], shortcut: str = ""
    ) -> None:
        action = self._add(menu, key, text, lambda: slot(self.actions[key].isChecked()), shortcut)
        action.setCheckable(True)

    def _file(self, menu: QMenu) -> None:
        opener = self._window.opener
        saver = self._window.saver
        self._add(menu, "open", tr("Open a text…"), opener.choose_texts, Keys.Open)
        self._add(menu, "open_folder", tr("Open a folder…"), opener.choose_folder)
        self._add(menu, "preview", tr("Open with a preview…"), opener.choose_with_preview)
        self._add(menu, "paste", tr("Paste text"), opener.paste, "Ctrl+Shift+V")
        self._add(
            menu, "open_project", tr("Open a project…"), opener.choose_project, "Ctrl+Shift+O"
        )
        self._add(menu, "open_vectors", tr("Open vectors…"), opener.choose_vectors)
        bench = self._window.workbench
        self._add(menu, "open_lesson", tr("Open a lesson…"), lambda: bench.lessons.choose_file())
        self._add(menu, "recover", tr("Recover unsaved work"), self._window.recovery.look_again)
        samples = self._submenu(menu, tr("Samples"))
        for name, sample in SAMPLES.items():
            self._add(
                samples, f"sample:{name}", tr(sample.title), partial(opener.open_sample, name)
            )
        self._recent = self._submenu(menu, tr("Recent files"))
        menu.aboutToShow.connect(self._list_recent)
        menu.addSeparator()
        self._add(menu, "save", tr("Save project"), saver.save, Keys.Save)
        self._add(menu, "save_as", tr("Save as…"), saver.save_as, "Ctrl+Shift+S")
        self._add(
            menu, "save_lesson", tr("Save as a lesson…"), lambda: bench.lessons.save_as_lesson()
        )
        menu.addSeparator()
        self.exports = self._submenu(menu, tr("Export"))
        self._export(self.exports)
        menu.addSeparator()
        self._add(menu, "quit", tr("Quit"), self._window.close, "Ctrl+Q")

    def _export(self, menu: QMenu) -> None:
        window = self._window
        exporter = window.exporter
        for name, each in FORMATS.items():
            export = partial(exporter.export_vectors, name)
            keys = "Ctrl+E" if name == "word2vec" else ""
            action = self._add(menu, f"export:{name}", tr(each.title) + "…", export, keys)
            window.vector_formats.addAction(action)
        kinds = self._submenu(menu, tr("Which vectors"))
        window.vector_formats.addSeparator()
        window.vector_formats.addMenu(kinds)
        titles = {name: tr(title) for name, title in VECTOR_KINDS.items()}
        self._one_of(kinds, "vectors", titles, exporter.vector_kind, exporter.choose_vectors)
        for signal in (window.studio.runs.current_changed, window.studio.document.opened):
            signal.connect(self._offer_vector_kinds)
        self._offer_vector_kinds()
        menu.addSeparator()
        self._add(menu, "save_map", tr("Save the map as a picture…"), window.workbench.save_map)
        self._add(menu, "report", tr("Export a report") + "…", exporter.export_report)
        self._add(menu, "arpa", tr("Export as ARPA") + "…", exporter.export_arpa)
        self._add(
            menu, "sheet", tr("Answer sheet…"), lambda: window.workbench.lessons.export_sheet()
        )

    def _offer_vector_kinds(self) -> None:
        exporter = self._window.exporter
        for kind in VECTOR_KINDS:
            action = self.actions[f"vectors:{kind}"]
            action.setVisible(kind in exporter.vector_kinds)
            action.setChecked(kind == exporter.vector_kind)

    def _list_recent(self) -> None:
        self._recent.clear()
        for path in recent_files():
            self._recent.addAction(
                path.replace("&", "&&"), partial(self._window.opener.open, [path])
            )
        self._recent.setEnabled(not self._recent.isEmpty())

    def _train(self, menu: QMenu) -> None:
        window = self._window
        panel = self._window.model_panel
        self._add(menu, "train", tr("Train"), panel.train, "Ctrl+T")
        self._add(menu, "train_all", tr("Train all models"), panel.train_all, "Ctrl+Shift+T")
        self._add(menu, "pause", tr("Pause or resume"), panel.toggle_pause, "F6")
        self._add(menu, "stop", tr("Stop"), window.studio.queue.stop, "Ctrl+.")
        self._add(menu, "step", tr("Step"), window.studio.learning.step_wanted.emit, "F8")
        self._add(
            menu, "cancel", tr("Cancel the job under way"), window.status.cancel_latest, "Shift+Esc"
        )
        menu.addSeparator()
        menu.addActions(list(window.runs.commands.values()))
        self._add(menu, "undo", tr("Undo"), window.studio.undo, Keys.Undo)
        menu.addSeparator()
        self._add(menu, "fetch", tr("Get pretrained models…"), window.studio.models.get_missing)
        self._add(menu, "cluster", tr("Use a cluster…"), window.ask_for_cluster)

    def _view(self, menu: QMenu) -> None:
        window = self._window
        workspaces = {name: tr(title) for name, (title, _) in WORKSPACES.items()}
        self._one_of(menu, "workspace", workspaces, "", window.workbench.switch_to)
        for number, name in enumerate(WORKSPACES, 1):
            self.actions[f"workspace:{name}"].setShortcut(QKeySequence(f"Ctrl+{number}"))
        cycle = window.workbench.cycle_tabs
        self._add(menu, "next_tab", tr("Next tab"), partial(cycle, 1), Keys.NextChild)
        self._add(menu, "previous_tab", tr("Previous tab"), partial(cycle, -1), Keys.PreviousChild)
        menu.addSeparator()
        self._switch(menu, "present", tr("Present"), window.present, "F5")
        keys = "Ctrl+Meta+F" if sys.platform == "darwin" else "F11"  # macOS takes F11 for itself
        self._add(menu, "full_screen", tr("Full screen"), self._toggle_full_screen, keys)
        self._switch(
            menu, "panel:steps", tr("Text, model and runs"), partial(window.show_panel, "steps")
        )
        self._switch(
            menu, "panel:ask", tr("Questions and answers"), partial(window.show_panel, "ask")
        )
        menu.addSeparator()
        ask = self._add(menu, "ask", tr("Ask a question"), window.focus_question, "Ctrl+L")

        def add_map_menu() -> None:
            menu.insertMenu(ask, window.workbench.map.controls.menu)

        if window.workbench.has_map:
            add_map_menu()
        window.workbench.map_made.connect(add_map_menu)
        self._add(menu, "find", tr("Find a word"), window.focus_search, Keys.Find)
        menu.addSeparator()
        self._add(menu, "larger", tr("Larger text"), partial(self._zoom, 0.1), "Ctrl+=")
        self._add(menu, "smaller", tr("Smaller text"), partial(self._zoom, -0.1), Keys.ZoomOut)
        self._add(menu, "normal", tr("Normal size"), lambda: window.restyle(scale=1.0), "Ctrl+0")
        themes = {"system": tr("As the system"), "light": tr("Light"), "dark": tr("Dark")}
        self._one_of(self._submenu(menu, tr("Theme")), "theme", themes, theme.name, window.restyle)
        languages = {"": tr("As the system")} | translation.LANGUAGES
        self._one_of(
            self._submenu(menu, "Language / 语言"),
            "language",
            languages,
            preferences.get("language", ""),
            window.choose_language,
        )
        menu.addSeparator()
        self._add(menu, "reset", tr("Reset the layout"), window.reset_layout)

    def _help(self, menu: QMenu) -> None:
        window = self._window
        self._add(menu, "lessons", tr("Lessons"), partial(window.workbench.show_tab, "lessons"))
        self._add(menu, "manual", tr("Manual"), lambda: window.manual.present(), "F1")
        about = tr(
            "wvstudio {version}, under the MIT licence. The Chinese translation is model-written.",
            version=__version__,
        )
        self._add(menu, "about", tr("About"), lambda: self._window.studio.messages.tell(about))

    def _zoom(self, change: float) -> None:
        self._window.restyle(scale=theme.chosen_scale + change)

    def _toggle_full_screen(self) -> None:
        window = self._window
        window.setWindowState(window.windowState() ^ Qt.WindowState.WindowFullScreen)

    def _follow_layout(self) -> None:
        window = self._window
        self.actions[f"workspace:{window.workbench.workspace}"].setChecked(True)
        self.actions["present"].setChecked(theme.is_presenting)
        for panel in window.panels:
            self.actions[f"panel:{panel}"].setChecked(window.is_panel_shown(panel))
            self.actions[f"panel:{panel}"].setEnabled(window.can_show_panel(panel))
        self._enable()

    def _enable(self) -> None:
        studio = self._window.studio
        job = studio.queue.job
        is_leaving = self._window.saver.is_replacing or self._window.workbench.is_previewing
        in_lesson = self._window.workbench.in_lesson  # where the project's runs are out of sight
        can_train = bool(studio.document.project) and not (is_leaving or in_lesson)
        for key in ("save", "save_as", "arpa", "report"):
            self.actions[key].setEnabled(bool(studio.document.project))
        self.actions["step"].setEnabled(bool(studio.document.project) or in_lesson)
        for key in ("pause", "stop"):
            self.actions[key].setEnabled(bool(job))
        borrows = any(run.pretrained_models for run in studio.document.contents.runs)
        self.actions["fetch"].setEnabled(borrows)
        self.actions["train"].setEnabled(can_train)
        self.actions["train_all"].setEnabled(can_train and not job)
        self.actions["undo"].setEnabled(bool(studio.document.undo_description) and not job)
        self.actions["undo"].setText(
            studio.document.undo_description.replace("&", "&&") or tr("Undo")
        )
