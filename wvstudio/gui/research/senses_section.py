"""A word's senses: a map of its uses beside each sense's words and lines, and their shares."""

from collections.abc import Callable
from html import escape

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLayout, QLineEdit

from wvstudio.analysis.asking.concordance import Line
from wvstudio.analysis.senses.clustering import MOST_SENSES
from wvstudio.analysis.senses.sorting import SensesRequest
from wvstudio.errors import download_would_mend
from wvstudio.gui.research.grouping_choice import GroupingChoice
from wvstudio.gui.research.result_pane import ResultPane
from wvstudio.gui.research.result_view import ResultView
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.widgets.controls import STRETCH, Choice, Label, button, column, heading, row
from wvstudio.gui.widgets.lines_view import linked_line, open_quotation
from wvstudio.gui.widgets.table import Table
from wvstudio.gui.widgets.theme import theme
from wvstudio.i18n import join_sentences, tr
from wvstudio.kinds import senses
from wvstudio.training.results import AnyResult

_LINES_IN_ALL, _MOST_LINES = 12, 6  # beside the map: for all senses, and for one


class SensesView(ResultView):
    """Beside the map, a card for each sense stands in for their table."""

    def __init__(self, studio: Studio, *, scrolls: bool = True) -> None:
        super().__init__(studio, scrolls=scrolls)
        self.cards: list[Label] = []
        theme.changed.connect(self._redraw)

    def _redraw(self) -> None:
        self._state = None
        self.show_result(self.result)

    def _beside_its_chart(self, table: Table) -> QLayout:
        if not self.result or table is not self.tables[0]:
            return super()._beside_its_chart(table)
        table.hide()  # it is still what “Save as CSV” saves
        self.cards = [self._card(self.result, n) for n in range(len(self.result.findings.words))]
        return column(table, *self.cards, STRETCH)

    def _card(self, result: AnyResult, sense: int) -> Label:
        found = result.findings
        corpus = self._studio.document.contents.require_corpus()
        count = max(1, min(_MOST_LINES, _LINES_IN_ALL // len(found.words)))
        lines: list[Line] = list(senses.lines_of(corpus, result, sense, 40)[:count])
        number = f'<span style="color:{theme.kind_colour(sense)}">■ {sense + 1}.</span>'
        words = escape(", ".join(found.words[sense][:6]))
        share = f'<span style="color:{theme.colours.muted}">{found.shares[sense]:.0%}</span>'
        quoted = (linked_line(line, index) for index, line in enumerate(lines))
        title = f"<big><b>{number} {words}</b> &nbsp;{share}</big>"
        card = Label("<br>".join([title, *quoted]), rich=True)

        def read(link: str) -> None:
            line = lines[int(link[1:])]
            open_quotation(self._studio, line.id, line.position)

        card.setTextInteractionFlags(Qt.TextInteractionFlag.LinksAccessibleByMouse)
        card.linkActivated.connect(read)
        return card


class SensesSection(ResultPane):
    scrolls = False
    view_class = SensesView
    sought = Signal()  # the user is waiting to see it

    def __init__(self, studio: Studio, word: QLineEdit) -> None:
        super().__init__(studio, "senses", senses.find, tr("Sorting the uses into senses"))
        self._word = word
        self.grouping = GroupingChoice(studio)
        counts = {str(n): tr("{count} senses", count=n) for n in range(2, MOST_SENSES + 1)}
        self.count = Choice(tr("The number of senses"), {"": tr("As many as it finds")} | counts)
        self.start = button(tr("Sort"), self.run, tr("Sort the word's uses into senses"))
        self.lay_out(heading(tr("Senses")), row(self.grouping, self.count, self.start, STRETCH))
        word.textChanged.connect(self._follow_word)
        self.watch(word.textChanged, studio.runs.current_changed)

    def _follow_word(self) -> None:
        self.problem.set_text("")
        self.count.choose("")

    def request(self) -> SensesRequest:
        count = int(self.count.key) if self.count.key else None
        request = SensesRequest(self._word.text(), self.source_name, count=count)
        selection = self.grouping.selection(grouped=self.grouping.is_chosen)
        return request.with_selection(selection)

    def run(self, done: Callable[[AnyResult], object] | None = None) -> None:
        self.sought.emit()
        super().run(done)

    def fail(self, error: object) -> None:
        super().fail(error)
        if download_would_mend(error):
            self.studio.models.offer(error)

    def _reveal(self, result: AnyResult) -> None:
        super()._reveal(result)
        if result.kind == self.kind:
            self.sought.emit()

    def restore(self, request: SensesRequest) -> None:
        self._word.setText(request.word)
        self.count.choose(str(request.count or ""))
        if request.by:
            self.grouping.choose(request)

    def hint(self) -> str:
        told = tr("Press Sort to see the senses in which “{word}” is used.", word=self._word.text())
        better = tr("They are found far better with a run that has a pretrained model.")
        return join_sentences(
            told, *[better] * (not senses.model_of(self.studio.runs.vector_source))
        )

    def result(self) -> AnyResult | None:
        word = self._word.text().strip().casefold()
        kept = self.studio.results.of_kind(self.kind)
        return next((each for each in kept if word in ("", each.request.word.casefold())), None)
