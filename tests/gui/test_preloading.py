import threading

from wvstudio.gui.shell.preloading import preload
from wvstudio.gui.shell.workspaces import TABS, Tab


def test_every_tab_is_imported_off_the_windows_thread(app, monkeypatch):
    loads, load = [], Tab.load
    monkeypatch.setattr(
        Tab, "load", lambda tab: loads.append((load(tab), threading.current_thread().name))
    )
    ready = []
    preload(app.studio.tasks, lambda: ready.append(len(loads)))
    app.until(lambda: ready)
    assert ready == [len(TABS)] and {name for _, name in loads} == {"wvstudio-task"}
