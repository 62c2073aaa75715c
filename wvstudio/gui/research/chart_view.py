"""A chart of values over groups, with their intervals."""

import numpy as np

from wvstudio.charts import Series
from wvstudio.gui.widgets.plot import Plot
from wvstudio.gui.widgets.theme import SMALL, theme
from wvstudio.gui.widgets.writer import Writer
from wvstudio.storage.reports.charts import Chart

_APART = 0.05  # of a group's width, so that two lines' intervals do not hide each other


class ChartView(Plot):
    def __init__(self, writer: Writer, name: str) -> None:
        self.grouped: Chart | None = None
        super().__init__(writer, name, "", "")
        self.setMinimumHeight(150)

    def show_groups(self, chart: Chart | None) -> None:
        self.grouped = chart
        self.setVisible(chart is not None)
        if not chart:
            return
        self.set_titles("", chart.title)
        places = np.arange(len(chart.groups))
        self.show_series([
            Series(name, places + _APART * number, [value for value, _, _ in line], number, dots=True, intervals=[(low, high) for _, low, high in line])
            for number, (name, line) in enumerate(chart.lines.items())
        ])  # fmt: skip
        values = np.nan_to_num(list(chart.lines.values()))
        self.box.setRange(
            xRange=(-0.5, len(places) - 0.5), yRange=(min(values.min(), 0), max(values.max(), 1e-3))
        )

    def make_room(self, *, only_more: bool = False) -> None:
        """Also names as many of the groups as fit. A period goes by its start if need be."""
        super().make_room(only_more=only_more)
        if not self.grouped:
            return
        metrics = theme.metrics(SMALL)
        room = max(self.page.width() - 5 * metrics.height(), 1) / len(self.grouped.groups)
        names = self.grouped.groups
        if max(map(metrics.horizontalAdvance, names)) + 6 > room:
            names = [name.partition("–")[0] for name in names]
        every = int((max(map(metrics.horizontalAdvance, names)) + 6) // room) + 1
        self.plotItem.getAxis("bottom").setTicks([list(enumerate(names))[::every]])
