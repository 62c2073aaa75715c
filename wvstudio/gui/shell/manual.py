"""The users' manual in a window of its own, shown from its Markdown pages."""

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QImage, QTextDocument
from PySide6.QtWidgets import QTextBrowser, QWidget

from wvstudio.common import resource
from wvstudio.gui import translation
from wvstudio.gui.widgets.controls import Choice, column
from wvstudio.gui.widgets.theme import GAP
from wvstudio.i18n import tr

_ORDER = (
    "start",
    "zh/start",
    "learning",
    "models",
    "vectors",
    "text",
    "files",
    "tables",
    "exploring",
    "documents",
    "research",
    "statistics",
    "commands",
    "formats",
    "changes",
    "performance",
)
_PICTURE_WIDTH = 600


class _Browser(QTextBrowser):
    def loadResource(self, kind: int, name: QUrl | str) -> object:
        if kind != QTextDocument.ResourceType.ImageResource.value:
            return None
        ratio = self.devicePixelRatioF()
        image = QImage(str(resource("docs", QUrl(name).path())))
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
        self._pages = {name: resource("docs", f"{name}.md").read_text("utf-8") for name in _ORDER}
        self.page = Choice(
            tr("Manual"),
            {name: text.partition("\n")[0].lstrip("# ") for name, text in self._pages.items()},
        )
        self.browser = _Browser(openLinks=False)
        self.browser.setTabChangesFocus(True)
        self.browser.setAccessibleName(tr("Manual"))
        self.browser.document().setDocumentMargin(14)
        self.setLayout(column(self.page, self.browser, margin=GAP))
        self.page.choose("start" if translation.current == "en" else "zh/start")
        self.page.on_change(self._show)
        self.browser.anchorClicked.connect(
            lambda url: self.page.choose(url.path().removesuffix(".md"))
        )
        self._show()

    def present(self) -> None:
        self.showNormal()
        self.raise_()
        self.activateWindow()

    def _show(self) -> None:
        self.browser.setMarkdown(self._pages[self.page.key])
