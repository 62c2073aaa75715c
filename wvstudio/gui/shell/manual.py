"""The users' manual in a window of its own, shown from its Markdown pages."""

import re
from collections.abc import Iterator
from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QImage, QTextBlock, QTextCursor, QTextDocument
from PySide6.QtWidgets import QTextBrowser, QWidget

from wvstudio.common import resource
from wvstudio.gui import translation
from wvstudio.gui.widgets.controls import Choice, column
from wvstudio.gui.widgets.theme import GAP
from wvstudio.i18n import tr

_ORDER = (
    "start",
    "text",
    "exploring",
    "training",
    "vectors",
    "learning",
    "writing-lessons",
    "documents",
    "research",
    "sharing",
    "reading",
    "models",
    "statistics",
    "commands",
    "formats",
    "changes",
    "performance",
)
_PICTURE_WIDTH = 600


def anchor(heading: str) -> str:
    """What a link calls a heading, by GitHub's rule."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def _path(name: str) -> Path:
    """The page in the window's language, or else in English."""
    twin = resource("docs", "zh", f"{name}.md")
    if translation.current == "zh_CN" and twin.exists():
        return twin
    return resource("docs", f"{name}.md")


class _Browser(QTextBrowser):
    def _headings(self) -> Iterator[QTextBlock]:
        block = self.document().begin()
        while block.isValid():
            if block.blockFormat().headingLevel():
                yield block
            block = block.next()

    def space_headings(self) -> None:
        """Qt sets a heading right under a block of commands."""
        for block in self._headings():
            spaced = block.blockFormat()
            spaced.setTopMargin(1.5 * self.fontMetrics().height())
            QTextCursor(block).setBlockFormat(spaced)

    def scroll_to_heading(self, fragment: str) -> None:
        """Qt gives Markdown's headings no anchors."""
        for block in self._headings():
            if anchor(block.text()) == fragment:
                place = self.document().documentLayout().blockBoundingRect(block)
                self.verticalScrollBar().setValue(int(place.top()))
                return

    def loadResource(self, kind: int, name: QUrl | str) -> object:
        if kind != QTextDocument.ResourceType.ImageResource.value:
            return None
        ratio = self.devicePixelRatioF()
        image = QImage(str(resource("docs", "pictures", QUrl(name).fileName())))
        image = image.scaledToWidth(
            int(min(image.width(), _PICTURE_WIDTH) * ratio),
            Qt.TransformationMode.SmoothTransformation,
        )
        image.setDevicePixelRatio(ratio)
        return image


class Manual(QWidget):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setWindowTitle(tr("Manual"))
        self.resize(_PICTURE_WIDTH + 160, parent.height() * 9 // 10)
        self._pages = {name: _path(name).read_text("utf-8") for name in _ORDER}
        self.page = Choice(
            tr("Manual"),
            {name: text.partition("\n")[0].lstrip("# ") for name, text in self._pages.items()},
        )
        self.browser = _Browser(openLinks=False)
        self.browser.setTabChangesFocus(True)
        self.browser.setAccessibleName(tr("Manual"))
        self.browser.document().setDocumentMargin(14)
        self.setLayout(column(self.page, self.browser, margin=GAP))
        self.page.on_change(self._show)
        self.browser.anchorClicked.connect(self._follow)
        self._show()

    def present(self) -> None:
        self.showNormal()
        self.raise_()
        self.activateWindow()

    def _follow(self, link: QUrl) -> None:
        if link.fileName():
            self.page.choose(link.fileName().removesuffix(".md"))
        self.browser.scroll_to_heading(link.fragment())

    def _show(self) -> None:
        # GitHub needs a backslash before a | in a table's code, and Qt would show it.
        text = re.sub(
            r"`[^`\n]+`", lambda code: code[0].replace(r"\|", "|"), self._pages[self.page.key]
        )
        self.browser.setMarkdown(text)
        self.browser.space_headings()
