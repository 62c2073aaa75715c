"""The window's shape: the steps, the three workspaces, Present, the look, and figures."""

import os
from dataclasses import asdict
from pathlib import Path

import pypdf
import pytest
from helpers import slow
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QColor, QDropEvent
from PySide6.QtWidgets import QAbstractButton

from wvstudio.gui.shell.workspaces import TABS, WORKSPACES
from wvstudio.gui.widgets import style
from wvstudio.gui.widgets.theme import DARK, LIGHT, theme
from wvstudio.storage.vectors.readers import read_vectors
from wvstudio.text.reading.samples import made_up_world


def test_from_a_drop_one_click_answers_and_two_more_export(app):
    Path("world.txt").write_text(made_up_world(1500))
    mime = QMimeData()
    mime.setUrls([QUrl.fromLocalFile(os.path.abspath("world.txt"))])
    how = (
        Qt.DropAction.CopyAction,
        mime,
        Qt.MouseButton.LeftButton,
        Qt.KeyboardModifier.NoModifier,
    )
    app.window.dropEvent(QDropEvent(QPointF(), *how))
    app.settle()
    buttons = app.window.findChildren(QAbstractButton)
    (primary,) = [
        each for each in buttons if each.isVisible() and each.property("role") == "primary"
    ]
    app.click(primary)
    assert app.map.shown.regions and app.bars() and app.canvas.isVisible()

    assert app.window.export_vectors.isVisible()
    app.file = "vectors.txt"
    app.window.export_vectors.menu().actions()[0].trigger()
    app.settle()
    assert "king" in read_vectors("vectors.txt").embeddings


@pytest.mark.parametrize("name", WORKSPACES)
def test_a_workspace_shows_its_tabs_and_only_explore_the_model_panel(app, world, world_run, name):
    app.show(world, world_run)
    app.click(app.window.toolbar.workspaces.buttons[name])
    bar = app.bench.bar
    keys = [key for key, tab in TABS.items() if tab.workspace == name]
    assert [bar.tabText(index) for index in range(bar.count())] == [TABS[k].title for k in keys]
    for index, key in enumerate(keys):
        app.qtbot.mouseClick(bar, Qt.MouseButton.LeftButton, pos=bar.tabRect(index).center())
        app.settle()
        assert app.bench.pane(key).isVisible()
        assert app.window.runs.isVisible() == (name == "explore")
        assert app.inspector.isVisible() == TABS[key].has_questions
    for key in keys:
        app.menu("next_tab")
        assert app.bench.front == key
    assert app.window.menus.actions[f"workspace:{name}"].isChecked()


@slow
def test_a_workspace_remembers_its_tab(app, world, world_run):
    app.show(world, world_run)
    app.go_to("bias")
    assert app.window.toolbar.workspaces.key == "research"
    app.menu("workspace:explore")
    assert app.canvas.isVisible()
    app.menu("workspace:research")
    assert app.bench.front == "bias"


def test_present_gives_the_map_a_projectors_screen_and_escape_ends_it(app, world, world_run):
    app.show(world, world_run)
    app.window.resize(1280, 720)
    app.settle()
    before = app.canvas.size()
    app.menu("present")
    assert theme.scale > 1.3 and not app.window.runs.isVisible() and not app.inspector.isVisible()
    assert (
        app.canvas.width() > 750
        and app.canvas.height() > 400
        and app.bench.loss.plot.height() > 250
    )
    assert app.window.width() == 1280 and app.map.controls.search.width() > 200
    app.qtbot.keyClick(app.window, Qt.Key.Key_Escape)
    app.settle()
    assert theme.scale == 1 and app.window.runs.isVisible()
    assert app.canvas.width() == pytest.approx(before.width(), abs=5)


def contrast(first, second):
    """As WCAG 2 defines it."""

    def luminance(colour):
        parts = QColor(colour).getRgbF()[:3]
        linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in parts]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    darker, lighter = sorted(map(luminance, (first, second)))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("colours", [LIGHT, DARK], ids=["light", "dark"])
def test_all_text_has_contrast_and_each_colour_one_meaning(colours):
    assert contrast("#767676", "#ffffff") == pytest.approx(4.54, abs=0.01)
    shades = style.shades(colours)
    for ink in ("text", "muted", "accent", "warning", "mine"):
        for ground in ("window", "base", "chosen", "alarmed", "hovered", "groove"):
            assert contrast(shades[ink], shades[ground]) >= 4.5, (ink, ground)
    assert contrast(colours.on_accent, colours.accent) >= 4.5
    meanings = [colours.accent, colours.warning, colours.mine, *colours.runs, *colours.kinds]
    meanings += [asdict(colours)[sign] for sign in ("positive", "negative")]
    assert len(set(meanings)) == len(meanings)


def test_a_figure_has_the_size_title_and_legend_that_were_asked_for(app, world, world_run):
    app.show(world, world_run)
    previews = []

    def fill_in(dialog, legend):
        previews.append(dialog.preview.pixmap().size())
        dialog.numbers["width"].setValue(12.7)
        dialog.numbers["height"].setValue(12.7)
        dialog.title.setText("Figure <1>")
        dialog.legend.setChecked(legend)
        app.rest(150)
        previews.append(dialog.preview.pixmap().size())

    for legend in (True, False):
        app.fill_in = lambda dialog, legend=legend: fill_in(dialog, legend)
        app.menu("save_map", "map.pdf")
        page = pypdf.PdfReader("map.pdf").pages[0]
        text = " ".join(page.extract_text().split())
        assert float(page.mediabox.width) == pytest.approx(5 * 72, abs=1)
        assert "Figure <1>" in text and ("typical words" in text) == legend
    assert previews[0].width() > previews[0].height() == pytest.approx(425, abs=5)
    assert previews[1].width() == previews[1].height()
