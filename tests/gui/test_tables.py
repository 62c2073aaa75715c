"""How tables show numbers, and whether runs can be told apart by colour."""

import itertools
from collections.abc import Sequence

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QApplication

from wvstudio.gui.widgets.table import Table
from wvstudio.gui.widgets.theme import DARK, LIGHT


@pytest.fixture
def table(qtbot):
    made = Table(None, "table")
    qtbot.addWidget(made)
    made.resize(900, 300)
    made.show()
    return made


def test_one_long_word_does_not_push_the_counts_out_of_view(qtbot):
    table = Table(None, "table", narrows=True)
    qtbot.addWidget(table)
    table.resize(340, 300)
    table.show()
    table.fill(["Word", "Count"], [["the", 6310], ["x" * 80, 1]])
    assert table.horizontalHeader().length() <= table.viewport().width()


def shown(table, column):
    model = table.model()
    return [model.index(row, column).data() for row in range(model.rowCount())]


def test_a_column_has_one_alignment_and_one_number_of_decimals(table):
    rows = [("king", 0.5, 0.25, 12), ("queen", 0.123456, 0.0000123, ""), ("man", -1e-9, 0.5, 3)]
    table.fill(["Word", "Cosine", "p", "Count"], rows)
    assert shown(table, 1) == ["0.500", "0.123", "≈0.000"]
    assert shown(table, 2) == ["0.2500", "< 0.0001", "0.5000"]
    model = table.model()
    role = Qt.ItemDataRole.TextAlignmentRole
    for column in range(4):
        header = model.headerData(column, Qt.Orientation.Horizontal, role)
        assert bool(header & Qt.AlignmentFlag.AlignRight) == (column > 0)
        assert all(model.data(model.index(row, column), role) == header for row in range(3))
    assert table.columnWidth(0) < 100
    table.copy()
    assert "0.123456" in QApplication.clipboard().text()


def test_a_million_rows_are_not_all_made(table):
    made = set()

    class Rows(Sequence):
        def __len__(self):
            return 1_000_000

        def __getitem__(self, index):
            made.add(index)
            return ("word", index / 7)

    table.fill(["Word", "Share"], Rows())
    table.grab()
    assert 0 < len(made) < 200


# Machado, Oliveira and Fernandes (2009), on linear RGB.
VISION = {
    "normal": np.eye(3),
    "protan": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deutan": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritan": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
TO_XYZ = np.array([[0.434, 0.376, 0.190], [0.213, 0.715, 0.072], [0.018, 0.109, 0.873]])


def lab(colour, vision):
    linear = np.array(QColor(colour).getRgbF()[:3]) ** 2.2
    x, y, z = np.cbrt(TO_XYZ @ np.clip(np.dot(VISION[vision], linear), 0, 1))
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


@pytest.mark.parametrize("vision", VISION)
@pytest.mark.parametrize("colours", [LIGHT, DARK], ids=["light", "dark"])
def test_the_first_runs_differ_in_colour_for_everyone(colours, vision):
    pairs = list(itertools.combinations(colours.runs[:5], 2))
    if vision == "normal":
        pairs += itertools.product(colours.runs, (colours.accent, colours.warning, colours.mine))
    for first, second in pairs:
        assert np.linalg.norm(lab(first, vision) - lab(second, vision)) > 20, (first, second)
