"""What grows with the number of documents is done off the main thread."""

import threading

import pytest
from PySide6.QtCore import QItemSelection, QItemSelectionModel
from PySide6.QtWidgets import QApplication

from wvstudio.charts import LazyRows
from wvstudio.gui.research import grouping_choice, groups_pane
from wvstudio.gui.widgets.table import Table, _Model
from wvstudio.text.documents import column


@pytest.fixture
def posts(tmp_path):
    path = tmp_path / "posts.csv"
    rows = [
        f"u{n % 7},{13 + n % 15}/03/{2001 + n},the cat number {n} sat on the mat" for n in range(30)
    ]
    path.write_text("\n".join(["user,date,text", *rows]))
    return str(path)


def test_columns_are_typed_and_grouped_off_the_main_thread(app, posts, monkeypatch):
    on_main = {}

    def watch(module, name):
        function = getattr(module, name)

        def watched(*arguments):
            on_main[name] = on_main.get(name) or threading.current_thread().name == "MainThread"
            return function(*arguments)

        monkeypatch.setattr(module, name, watched)

    watch(column, "read_dates")
    watch(column, "read_numbers")
    watch(grouping_choice, "group_by")
    monkeypatch.setattr(groups_pane, "MOST_OFFERED", 5)
    app.window.opener.open([posts])
    app.until(lambda: app.studio.document.corpus)
    for tab in ("words", "text"):
        app.go_to(tab)
    pane = app.go_to("groups")
    pane.grouping.column.choose("user")
    app.settle()
    assert on_main == {"read_dates": False, "read_numbers": False, "group_by": False}
    assert pane.sides[1].keys == ["u0", "u1", "u2", "u3", "u4"]
    assert "first 5 of 7 groups" in pane.problem.text()


def test_a_long_table_is_copied_whole_off_the_main_thread(app):
    threads = []
    table = Table(app.studio, "Numbers")
    table.fill(["n"], LazyRows(600, lambda n: threads.append(threading.current_thread()) or [n]))
    threads.clear()
    table.copy()
    assert not threads
    app.settle()
    assert QApplication.clipboard().text().split() == ["n", *map(str, range(600))]


def test_marking_every_row_asks_nothing_of_each_and_marked_rows_are_copied(app, monkeypatch):
    asked = []
    monkeypatch.setattr(_Model, "rowCount", lambda *_: asked.append(1) or 5000)
    table = Table(app.studio, "Numbers")
    table.fill(["n", "square"], LazyRows(5000, lambda n: [n, n * n]))
    table.selectAll()
    table.grab()
    assert 0 < len(asked) < 5000
    table.clearSelection()
    table.selectionModel().select(
        QItemSelection(table.model().index(2, 0), table.model().index(3, 1)),
        QItemSelectionModel.SelectionFlag.Select,
    )
    table.copy()
    assert QApplication.clipboard().text().split() == ["n", "square", "2", "4", "3", "9"]
