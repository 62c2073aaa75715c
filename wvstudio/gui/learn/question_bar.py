"""One question: what is asked, the means to answer, and the mark with its explanation."""

from collections.abc import Mapping
from functools import partial
from html import escape

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QWidget

from wvstudio.analysis.lessons.lesson import MOST_OPTIONS, Question
from wvstudio.analysis.lessons.marking import figures_text
from wvstudio.gui.learn.prose_view import ProseView
from wvstudio.gui.widgets.controls import column, line_edit, row, show_titles, tool_button
from wvstudio.gui.widgets.theme import TIGHT, theme
from wvstudio.i18n import join_sentences, tr
from wvstudio.storage.lessons.homework import Answer


class QuestionBar(QWidget):
    answered = Signal(str)  # an option's text, or what was typed
    next_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._question: Question | None = None
        self.prompt = ProseView(tr("Question"), fits=True, bold=True)
        self.result = ProseView(tr("Explanation"), fits=True)
        self.options = [
            tool_button(tr("Yes"), partial(self._choose, index), role="option")
            for index in range(MOST_OPTIONS)
        ]
        for option in self.options:
            option.setCheckable(True)
        self.number = line_edit(tr("Your answer"))
        self.check = tool_button(tr("Check|an answer"), self._submit, role="option")
        self.number.returnPressed.connect(self._submit)
        self._means = row(*self.options, self.number, self.check)
        self._asking = row(self.prompt, self._means, grow=self.prompt)
        self.next = tool_button(tr("Next question"), self.next_wanted.emit, role="option")
        told = row(self.result, self.next, grow=self.result)
        self.setLayout(column(self._asking, told, spacing=TIGHT))

    def _choose(self, index: int) -> None:
        assert self._question
        self.answered.emit(self._question.options[index].text)

    def _submit(self) -> None:
        self.answered.emit(self.number.text())

    def show_question(
        self, question: Question, inserts: Mapping[str, str], answer: Answer | None, *, ready: bool
    ) -> None:
        if answer or question is not self._question:
            self.number.setText(answer.given if answer and not question.goal else "")
        self._question = question
        self.prompt.show_prose(question.prompt.source, inserts)
        marks = {answer.given: "✗ ", answer.right: "✓ "} if answer else {}
        show_titles(self.options, [marks.get(o.text, "") + o.text for o in question.options])
        for button, option in zip(self.options, question.options, strict=False):
            button.setChecked(bool(answer and option.text == answer.right))
            button.setEnabled(ready)
        is_number = not (question.options or question.goal)
        self.number.setVisible(is_number and not (answer and not answer.given))
        self.number.setReadOnly(bool(answer))
        self.check.setVisible(is_number and not answer)
        self.check.setEnabled(ready)
        self._arrange()

    def tell(self, text: str, *, warning: bool = False) -> None:
        colour = theme.colours.warning if warning else theme.colours.text
        self.result.show_prose(
            "", {}, text and f'<span style="color:{colour}">{escape(text)}</span>'
        )

    def explain(self, answer: Answer) -> None:
        """An answer that was not given has only been revealed."""
        assert self._question
        is_wrong = bool(answer.given) and not answer.is_right
        marks = []
        if answer.is_right:
            marks.append("✓ " + (tr("Done.") if self._question.goal else tr("Right.")))
        elif is_wrong:
            marks.append("✗ " + tr("Not so."))
        if not (answer.is_right or self._question.options):
            marks.append(tr("The answer is {answer}.", answer=answer.right))
        colour = theme.colours.warning if is_wrong else theme.colours.text
        lead = f'<b style="color:{colour}">{escape(join_sentences(*marks))}</b>' if marks else ""
        source = self._question.explanation.source
        if not source:
            lead += " " + escape(figures_text(answer.figures))
        self.result.show_prose(source, answer.inserts, lead)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        """Options stand beside the question, or under it, or if they are long in a column."""
        self.number.setFixedWidth(8 * theme.metrics().height())
        wanted = sum(each.sizeHint().width() for each in self.options if not each.isHidden())
        across, down = QBoxLayout.Direction.LeftToRight, QBoxLayout.Direction.TopToBottom
        self._asking.setDirection(across if wanted < 0.5 * self.width() else down)
        self._means.setDirection(across if wanted < 0.9 * self.width() else down)
