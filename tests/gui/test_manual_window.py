"""The manual's window, in both languages."""

import pytest
from PySide6.QtCore import QPoint, QUrl
from PySide6.QtGui import QTextDocument
from PySide6.QtWidgets import QWidget

from wvstudio.common import resource
from wvstudio.gui import translation
from wvstudio.gui.shell.manual import Manual


@pytest.fixture
def manual_in(qtbot):
    parent = QWidget()
    qtbot.addWidget(parent)

    def opened(language):
        translation.install(language)
        manual = Manual(parent)
        manual.show()
        return manual

    yield opened
    translation.install("en")


def top_line(manual):
    return manual.browser.cursorForPosition(QPoint(20, 8)).block().text()


def test_a_link_leads_to_its_heading(manual_in):
    manual = manual_in("en")
    manual.browser.anchorClicked.emit(QUrl("models.md#pretrained-models"))
    assert (manual.page.key, top_line(manual)) == ("models", "Pretrained models")
    manual.browser.anchorClicked.emit(QUrl("#the-transformer"))
    assert (manual.page.key, top_line(manual)) == ("models", "The transformer")


def test_the_chinese_window_has_chinese_pages_with_their_pictures(manual_in):
    manual = manual_in("zh_CN")
    assert manual.page.currentText() == "快速上手"
    picture = QUrl("../pictures/studio-zh.png")
    assert not manual.browser.loadResource(QTextDocument.ImageResource.value, picture).isNull()
    manual.browser.anchorClicked.emit(QUrl("../performance.md"))
    assert manual.page.currentText() == "Performance"


def test_a_link_leads_to_its_chinese_heading(manual_in):
    manual = manual_in("zh_CN")
    manual.browser.anchorClicked.emit(QUrl("models.md#预训练模型"))
    assert (manual.page.key, top_line(manual)) == ("models", "预训练模型")


def test_a_bar_in_a_table_has_no_backslash(manual_in):
    manual = manual_in("en")
    manual.page.choose("research")
    assert "a|b" in manual.browser.toPlainText()


def test_it_has_every_users_page(manual_in):
    manual = manual_in("en")
    missing = [
        page.stem for page in resource("docs").glob("*.md") if manual.page.findData(page.stem) < 0
    ]
    assert missing == ["contributing"]
