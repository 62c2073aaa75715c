"""The window shows these messages too, so a flag goes beside them and not in them."""

import ast
import re
from pathlib import Path

import pytest

import wvstudio
from wvstudio.errors import StudioError
from wvstudio.settings import Training


@pytest.mark.parametrize("folder", ["text", "settings", "models"])
def test_no_message_names_a_flag(folder):
    for path in (Path(wvstudio.__file__).parent / folder).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("tr", "tr_noop"):
                assert not re.search(r"--\w|\{flag\}", ast.unparse(node)), path.name


def test_a_refused_setting_carries_its_flag():
    with pytest.raises(StudioError, match="^Learning rate cannot be -1") as refusal:
        Training(learning_rate=-1)
    assert refusal.value.flag == "--learning-rate"
