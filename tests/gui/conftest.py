import multiprocessing
import threading

import pytest
from driver import Driver

from wvstudio.gui import preferences, translation
from wvstudio.gui.map import canvas
from wvstudio.gui.shell import application


@pytest.fixture
def app(qapp, qtbot, monkeypatch, _own_folders):
    """The real window. The test fails on an unexpected error, or a thread or process left behind."""
    threads, processes = set(threading.enumerate()), set(multiprocessing.active_children())
    preferences.put("language", "en")
    monkeypatch.setattr(canvas, "_GLIDE_MILLISECONDS", 50)  # tests wait for every glide
    application.prepare(qapp)
    driver = Driver(qtbot, monkeypatch)
    yield driver
    for window in driver.windows:
        window.shut_down()
    application.destroy_windows()
    translation.install("en")
    assert not driver.crashes, driver.crashes[0]
    assert [
        each for each in set(threading.enumerate()) - threads if each.name.startswith("wvstudio")
    ] == []
    assert set(multiprocessing.active_children()) <= processes
