"""Sentences are joined by `join_sentences`, since Chinese takes no space after 。"""

import ast
import re

import pytest
from helpers import ROOT

from wvstudio.i18n import join_sentences, tr

# The names that the source gives to translated sentences.
PROSE = re.compile(
    r"tr|about|told|advice|caution|hint|message|reason|error|paragraph|sentences|describe_\w+"
    r"|(\w+_)?(notes|remarks|summary)"
)


def is_space(node):
    return isinstance(node, ast.Constant) and node.value == " "


def is_spaced(node):
    """Whether it is " ".join(a), " " + a, a + " " or f"{a} {b}"."""
    if isinstance(node, ast.Call) and getattr(node.func, "attr", "") == "join":
        return is_space(getattr(node.func, "value", None))
    if isinstance(node, ast.BinOp):
        return is_space(node.left) or is_space(node.right)
    return isinstance(node, ast.JoinedStr) and any(map(is_space, node.values))


def has_prose(node):
    names = (getattr(each, "id", getattr(each, "attr", "")) for each in ast.walk(node))
    return any(map(PROSE.fullmatch, names))


def spaced_prose(source):
    return [node for node in ast.walk(ast.parse(source)) if is_spaced(node) and has_prose(node)]


@pytest.mark.parametrize(
    ("sentences", "joined"),
    [
        (["One.", "", None, "Two."], "One. Two."),
        (["一。", "二？", "CBOW 是三。"], "一。二？CBOW 是三。"),
        (["他说：“一。”", "二。"], "他说：“一。”二。"),
        (["It is “one”", "Two."], "It is “one” Two."),
    ],
)
def test_only_chinese_punctuation_takes_no_space(sentences, joined):
    assert join_sentences(*sentences) == joined


@pytest.mark.parametrize(
    "line", ['a += " " + tr("B.")', '" ".join(run.notes)', 'f"{about} {b}"', 'tr("A.") + " " + b']
)
def test_a_join_with_a_space_is_noticed(line):
    assert spaced_prose(line)


def test_no_code_joins_translated_sentences_with_a_space():
    found = [
        f"{path.relative_to(ROOT)}:{node.lineno}"
        for path in (ROOT / "wvstudio").rglob("*.py")
        if "cli" not in path.relative_to(ROOT).parts  # which is English only
        for node in spaced_prose(path.read_text("utf-8"))
    ]
    assert found == [], "use i18n.join_sentences"


def test_english_does_not_show_the_note_on_a_sense():
    assert tr("Keep|a list") == "Keep"
    assert tr("k × |V|") == "k × |V|" and tr("P(w | context) and more") == "P(w | context) and more"
