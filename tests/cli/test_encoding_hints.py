"""`--encoding` is for texts, so the refusal of any other file must not point to it."""

from pathlib import Path

import pytest
from helpers import refusal


@pytest.mark.parametrize(
    ("line", "is_a_text"),
    [
        ("inspect doubtful.csv", True),
        ("neighbours doubtful.csv café", False),
        ("evaluate vectors.txt doubtful.csv", False),
        ("inspect sample:lesson --stop-words doubtful.csv", False),
        ("inspect sample:lesson --columns-from doubtful.csv", False),
    ],
)
def test_only_the_refusal_of_a_text_names_the_flag(line, is_a_text):
    Path("doubtful.csv").write_bytes("word,a,b\ncafé,0.5,1.5\nthé,2.5,0.5\n".encode("cp1252"))
    Path("vectors.txt").write_text("a 0.5 1.5\nb 2.5 0.5\n")
    message = refusal(*line.split())
    assert "save it again as utf-8" in message.lower()
    assert ("--encoding" in message) == is_a_text
