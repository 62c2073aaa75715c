"""The window's state works without Qt."""

import subprocess
import sys

from wvstudio.gui.state.view import View

WITHOUT_QT = """
import queue, sys
from wvstudio.gui.state.studio import Studio
from wvstudio.settings import Training
from wvstudio.text.reading.samples import read_sample
from wvstudio.training.project import ProjectData

posted = queue.SimpleQueue()
studio = Studio(posted.put)
studio.open(ProjectData(read_sample("lesson")))
studio.runs.changed.connect(lambda: print(*studio.runs.names))
studio.queue.train(Training(model="unigram"))
while not studio.tasks.idle:
    posted.get(timeout=60)()
assert studio.has_unsaved_work and "PySide6" not in sys.modules
"""


def test_a_run_is_trained_and_announced_without_qt():
    assert subprocess.check_output([sys.executable, "-c", WITHOUT_QT]).split() == [b"unigram"]


def test_a_view_from_a_file_keeps_what_has_the_right_type():
    view = View.from_json({"question": "a ___", "unticked": [1], "zoom": "far", "other": 3})
    assert view == View(question="a ___")
