"""`wvstudio --self-check [TEXT...]`: goes through the main job in the real window.

It shows whether an installation works, and leaves the kernels compiled for the first real start.
"""

import os
import sys
import tempfile
import time
from pathlib import Path

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication

from wvstudio.common import has_numba, resource
from wvstudio.gui import translation
from wvstudio.gui.shell import application
from wvstudio.gui.shell.window import Window
from wvstudio.i18n import tr
from wvstudio.settings import Training
from wvstudio.storage.vectors.readers import read_vectors
from wvstudio.storage.vectors.writers import export_vectors

_CHINESE = "今天天氣很好，我們一起去學校學習中文。老師說，學生應該每天讀書寫字。\n" * 50


def wait_for(window: Window) -> None:
    """Runs the event loop until the window has nothing left to do."""
    quiet = 0
    while quiet < 3:
        loop = QEventLoop()
        QTimer.singleShot(30, loop.quit)
        loop.exec()
        quiet = (
            quiet + 1
            if window.studio.tasks.idle and not window.workbench.map.canvas.is_gliding
            else 0
        )


def _can_download() -> bool:
    """It loads them and their certificates, and connects to nothing."""
    import huggingface_hub

    from wvstudio.models.pretrained import download

    return bool(download.server() and huggingface_hub.HfApi() and huggingface_hub.get_session())


def _go_through(window: Window, folder: Path, texts: list[str]) -> bool:
    studio = window.studio
    pane = window.workbench.map
    results = []

    def check(name: str, works: object) -> None:
        results.append(bool(works))
        print(
            f"{'ok    ' if works else 'FAILED'} {name} ({time.monotonic() - started:.1f} s)",
            flush=True,
        )

    started = time.monotonic()
    (folder / "big5.txt").write_bytes(_CHINESE.encode("big5"))
    for text in [None, *(texts or [str(folder / "big5.txt")])]:
        studio.open(None)
        window.opener.open([text]) if text else window.opener.open_sample("world")
        wait_for(window)
        check(f"open {text or 'a sample'}", studio.document.corpus)
        window.studio.queue.train(Training(output_layer="negative"))
        wait_for(window)
        compiled = "wvstudio.models.word2vec.window_kernels" in sys.modules
        check(
            "train, compiled" if compiled else "train, with NumPy",
            studio.runs.space and compiled == has_numba(),
        )
        if space := studio.runs.space:
            export_vectors(space.embeddings, folder / "vectors.txt", "word2vec")
            exported = read_vectors(folder / "vectors.txt").embeddings
            check(f"export {len(exported)} words", exported.words == space.embeddings.words)
        check("the map", pane.shown)
    studio.open(None)
    window.opener.open_sample("world")
    wait_for(window)
    window.model_panel.set_settings(Training(model="svd"))
    window.model_panel.train()
    wait_for(window)
    check("SVD, and the map's regions", pane.shown and pane.shown.regions)
    check("a typeset formula", window.model_panel.formula.lines)
    studio.learning.step_wanted.emit()
    wait_for(window)
    check("a step in Learn", studio.learning.frame and studio.learning.frame.step)
    text_tab = window.workbench.show_pane("text")
    wait_for(window)
    check("the documents", text_tab.documents.table.rows and text_tab.documents.reader.page)
    text_tab.turn_to("words")
    wait_for(window)
    check("the Text tab", text_tab.vocabulary.words.rows and text_tab.reading.read.toPlainText())
    passages = window.workbench.show_pane("passages")
    passages.phrase.setText("k*ng")
    wait_for(window)
    check("passages in Research", any(table.rows for table in passages.view.tables))
    window.workbench.show_pane("map")
    pane.controls.choose_method("tsne")
    wait_for(window)
    check("t-SNE", pane.shown and "t-SNE" in pane.shown.about)
    tiny = str(resource("self-check-model"))  # a random BERT, by the tests' tiny_models.py
    window.model_panel.set_settings(Training(model="pretrained", pretrained=tiny))
    window.model_panel.train()
    wait_for(window)
    studio.question.ask("the ___ eats")
    wait_for(window)
    cards = [card for card in window.inspector.replies if card.bars]
    check("a pretrained model from a folder", "pretrained" in studio.runs.names and cards)
    check("the libraries for downloads", _can_download())
    check("the manual", window.manual.browser.toPlainText())
    translation.install("zh_CN")
    check("the Chinese interface", tr("Train") != "Train")
    return all(results)


def self_check(texts: list[str]) -> int:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        os.environ["WVSTUDIO_HOME"] = folder  # the user's own preferences stay as they are
        app = QApplication(sys.argv[:1])
        application.prepare(app)
        window = Window()
        window.studio.messages.crashed.connect(print)
        window.studio.messages.noticed.connect(lambda notice: print(notice.text))
        window.show()
        try:
            return 0 if _go_through(window, Path(folder), texts) else 1
        finally:
            window.shut_down()
            application.destroy_windows()
