"""Shows a document a page at a time, with the picked word marked."""

from html import escape

from PySide6.QtWidgets import QDialog, QTextBrowser, QWidget

from wvstudio.analysis.asking.reader import Page, page_of
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.state.tasks import LatestTask
from wvstudio.gui.widgets.controls import Label, column, row, tool_button
from wvstudio.gui.widgets.theme import MARGIN, theme
from wvstudio.i18n import join_sentences, tr
from wvstudio.text.documents.labels import row_label


class Reader(QWidget):
    def __init__(self, studio: Studio) -> None:
        super().__init__()
        self._studio = studio
        self._loading = LatestTask(studio.tasks)
        self._position = -1
        self._mark = 0  # the one that is in view
        self.page: Page | None = None
        self.title = Label(bold=True)
        self.about = Label(muted=True, role="small")
        self.text = QTextBrowser()
        self.text.setAccessibleName(tr("The document"))
        self.text.setTabChangesFocus(True)
        self.next_mark = tool_button(tr("Next use"), self._go_to_next_mark)
        self.earlier = tool_button("‹", lambda: self._turn(-1), tr("The page before"))
        self.later = tool_button("›", lambda: self._turn(1), tr("The next page"))
        header = row(self.title, self.next_mark, self.earlier, self.later, grow=self.title)
        self.setLayout(column(header, self.text, self.about, grow=self.text))
        studio.words.picked_changed.connect(self._mark_picked)
        studio.document.opened.connect(self.clear)
        studio.documents.table_changed.connect(self.clear)
        theme.changed.connect(self._draw)
        self.clear()

    def clear(self) -> None:
        self._loading.cancel()
        self._show(None)

    def open(self, document: int, position: int = -1, number: int | None = None) -> None:
        corpus = self._studio.document.corpus
        word = self._studio.words.picked
        self._position = position
        if corpus and 0 <= document < len(corpus.document_names):
            self._loading.run(
                lambda _: page_of(corpus, document, word, number, position), self._show
            )

    def _mark_picked(self) -> None:
        if self.page and self.isVisible():
            self.open(self.page.document)

    def _turn(self, step: int) -> None:
        if self.page:
            self.open(self.page.document, self._position, self.page.number + step)

    def _go_to_next_mark(self) -> None:
        page = self.page
        if page and self._mark + 1 < len(page.marks):
            self._mark += 1
            self.text.scrollToAnchor(f"mark{self._mark}")
        elif page and page.marked_pages:
            later = [number for number in page.marked_pages if number > page.number]
            self.open(page.document, number=(later or page.marked_pages)[0])

    def _show(self, page: Page | None) -> None:
        corpus = self._studio.document.corpus
        self.page = page
        self._mark = 0
        self.title.set_text(row_label(corpus, page.document) if corpus and page else "")
        self.next_mark.setVisible(bool(page and page.hits > 1))
        about = []
        for button in (self.earlier, self.later):
            button.setVisible(bool(page and page.count > 1))
        if page and page.count > 1:
            self.earlier.setEnabled(page.number > 0)
            self.later.setEnabled(page.number + 1 < page.count)
            about.append(tr("Page {number} of {count}.", number=page.number + 1, count=page.count))
        if page and page.hits:
            about.append(tr("Uses of the marked word: {count:,}.", count=page.hits))
        self.about.set_text(join_sentences(*about))
        self._draw()

    def _draw(self) -> None:
        page = self.page
        if not page:
            self.text.clear()
            return
        colours = theme.colours
        tags = []  # each with where it goes, in an order that nests them
        for number, (begin, end) in enumerate(page.marks):
            tags.append((begin, 2, f'<a name="mark{number}"></a><b style="color:{colours.mine}">'))
            tags.append((end, 0, "</b>"))
        if page.sentence:
            tint = f'<a name="sentence"></a><span style="background:{colours.faint}">'
            tags += [(page.sentence[0], 1, tint), (page.sentence[1], 1, "</span>")]
        parts, done = [], 0
        for offset, _, tag in sorted(tags):
            parts += [escape(page.text[done:offset]), tag]
            done = offset
        body = "".join([*parts, escape(page.text[done:])]).strip("\n")
        self.text.setHtml(f'<div style="white-space:pre-wrap">{body}</div>')
        self.text.scrollToAnchor("sentence" if page.sentence else "mark0")


class ReaderWindow(QDialog):
    """For a quotation that is clicked, so that the finding stays in view behind it."""

    def __init__(self, parent: QWidget, studio: Studio) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("The document"))
        self.reader = Reader(studio)
        self.setLayout(column(self.reader, margin=MARGIN))
        line = self.fontMetrics().height()
        self.resize(42 * line, 32 * line)
        studio.document.opened.connect(self._hide)
        studio.documents.table_changed.connect(self._hide)

    def _hide(self) -> None:
        self.hide()

    def read(self, document: int, position: int) -> None:
        self.show()
        self.raise_()
        self.reader.open(document, position)
