"""What a start imports. Each check needs a process of its own, with nothing loaded yet."""

import subprocess
import sys

import pytest

import wvstudio
from wvstudio.cli import parser

HEAVY = {
    *("scipy", "numba", "openTSNE", "jinja2", "huggingface_hub", "tokenizers", "lxml", "chardet"),
    *("dateparser", "py3langid", "rjieba", "ziamath", "markdown_it", "pyqtgraph"),
    *("wvstudio.kinds.catalogue", "wvstudio.text.sources.kinds"),
}
COMMAND = "from wvstudio.__main__ import main; assert main() == 0"
WINDOW = """
from PySide6.QtWidgets import QApplication
from wvstudio.gui.shell.application import Host, destroy_windows, prepare
app = QApplication([])
prepare(app)
window = Host().window
assert window.workbench.front == "welcome" and not window.grab().isNull()
window.shut_down()
destroy_windows()
"""


def imported_by(code, *arguments):
    script = f"{code}\nimport sys; print(*sys.modules)"
    output = subprocess.check_output([sys.executable, "-c", script, *map(str, arguments)])
    return set(output.splitlines()[-1].decode().split())


@pytest.fixture
def project(tmp_path):
    project = wvstudio.read_text("sample:lesson")
    project.train("cbow", epochs=1, engine="numpy")
    project.save(tmp_path / "light.wvs")
    return project


def test_a_question_imports_nothing_heavy(project, tmp_path):
    loaded = imported_by(COMMAND, "neighbours", tmp_path / "light.wvs", "love")
    assert not loaded & {*HEAVY, "PySide6"}


def test_a_question_opens_a_project_that_has_results(project, tmp_path):
    project.lines("love", keep="hits")
    project.save(tmp_path / "light.wvs")
    assert "wvstudio.kinds.lines" in imported_by(
        COMMAND, "neighbours", tmp_path / "light.wvs", "love"
    )


def test_opening_a_file_in_the_window_imports_no_command():
    code = (
        f"from wvstudio.cli.main import files_for_window; assert files_for_window([{__file__!r}])"
    )
    assert not imported_by(code) & {*HEAVY, "wvstudio.cli.commands"}


def test_the_first_page_imports_nothing_heavy():
    assert not imported_by(WINDOW) & {*HEAVY, "regex", "wvstudio.gui.learn.classroom"}


@pytest.mark.parametrize("names", parser._FILES.values(), ids=list(parser._FILES))
def test_a_command_is_in_the_file_that_the_parser_imports_for_it(names):
    assert set(names) <= set(parser.build_parser(names[0])[1])
