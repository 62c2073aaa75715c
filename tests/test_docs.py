"""Runs the commands and the Python examples of the README and the manual."""

import re
import shlex

import pytest
from helpers import ROOT, command

from wvstudio.cli.parser import build_parser
from wvstudio.settings import Reading, Training, flag

PAGES = [ROOT / "README.md", *sorted((ROOT / "resources/docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(f"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "sh")], ids=lambda page: page.name
)
def test_commands_run(page, example_files):
    for line in "".join(blocks(page, "sh")).splitlines():
        program, *arguments = shlex.split(line, comments=True)
        if program == "python3":  # these open the window, run these tests or take an hour
            assert (ROOT / arguments[0]).exists()
        elif "--scheduler" in arguments:  # the cluster has a test of its own
            assert build_parser()[0].parse_args(arguments).scheduler
        elif program != "dask":
            code, _, errors = command(*arguments)
            assert (program, code) == ("wvstudio", 0), errors


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "python")], ids=lambda page: page.name
)
def test_python_examples_run(page, example_files, capsys):
    exec("".join(blocks(page, "python")), {})
    assert capsys.readouterr().out


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"`[^`\n]+`", "", page.read_text("utf-8"))
    targets = re.findall(r"\]\((?!http)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_every_command_and_setting_is_in_the_manual():
    manual = "".join(page.read_text("utf-8") for page in PAGES)
    names = [
        *(f"wvstudio {name} " for name in build_parser()[1]),
        *map(flag, [*Reading.specs(), *Training.specs()]),
    ]
    assert [name for name in names if name not in manual] == []
