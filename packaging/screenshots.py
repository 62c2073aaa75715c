"""Makes the manual's pictures from the real window. It needs a display, or xvfb-run.

Some are of real texts, from the folder that WVSTUDIO_DATA names.
"""

import os
import tempfile

from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from wvstudio.common import resource
from wvstudio.gui import translation
from wvstudio.gui.shell import application
from wvstudio.gui.shell.self_check import wait_for
from wvstudio.gui.shell.window import Window
from wvstudio.settings import Training
from wvstudio.text.document_edit import DocumentEdit


def shoot(window: Window, name: str) -> None:
    wait_for(window)
    window.status.clearMessage()
    window.banner.hide()
    wait_for(window)
    picture = window.grab().toImage().convertToFormat(QImage.Format.Format_RGB888)
    picture.save(str(resource("docs", "pictures", f"{name}.png")))


def opened(language: str, sample: str | None) -> Window:
    translation.install(language)
    window = Window()
    window.show()
    window.resize(1366, 740)
    if sample:
        window.opener.open_sample(sample)
    wait_for(window)
    return window


def main() -> None:
    app = QApplication([])
    application.prepare(app)
    resource("docs", "pictures").mkdir(exist_ok=True)

    window = opened("en", None)
    shoot(window, "welcome")
    window.opener.open([os.path.join(os.environ["WVSTUDIO_DATA"], "texts", "en-sherlock.txt")])
    wait_for(window)
    window.model_panel.train()
    wait_for(window)
    window.inspector.question.setText("he opened the ___ and walked into the room")
    shoot(window, "studio")
    window.model_panel.set_settings(Training(model="cbow"))
    window.model_panel.train()
    wait_for(window)
    window.studio.question.why_wanted.emit("cbow", "door")
    shoot(window, "why")
    window.shut_down()

    window = opened("en", "lesson")
    window.model_panel.set_settings(Training(model="cbow"))
    window.studio.learning.step_wanted.emit()
    shoot(window, "network")
    window.shut_down()

    window = opened("en", None)
    window.opener.open([os.path.join(os.environ["WVSTUDIO_DATA"], "texts", "sotu.csv.gz")])
    wait_for(window)
    words = window.workbench.show_pane("words")
    words.trend.against.setText("vigor oil")
    words.follow("energy")
    shoot(window, "trend")
    window.shut_down()

    window = opened("en", None)
    window.opener.open([os.path.join(os.environ["WVSTUDIO_DATA"], "texts", "un-debates.zip")])
    wait_for(window)
    window.banner.dismiss()
    window.studio.documents.edit(DocumentEdit(name_columns="{country}_{session}_{year}"))
    wait_for(window)
    window.studio.documents.select(["not (country=CHN and year<1972)"])
    window.studio.words.pick("peace", reveal=False)
    window.workbench.show_pane("text")
    shoot(window, "documents")
    window.shut_down()

    window = opened("zh_CN", None)
    shoot(window, "welcome-zh")
    window.opener.open_sample("lesson-zh")
    wait_for(window)
    for model in ("ngram", "cbow"):
        window.studio.queue.train(Training(model=model))
    shoot(window, "studio-zh")
    window.studio.question.why_wanted.emit("cbow", "爱")
    shoot(window, "why-zh")
    window.shut_down()
    application.destroy_windows()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["WVSTUDIO_HOME"]:
        main()
