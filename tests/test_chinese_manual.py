"""Each page of the users' manual has a Chinese twin, which keeps in step with it."""

import re
from xml.etree import ElementTree

import pytest
from helpers import ROOT
from PySide6.QtGui import QTextDocument

from wvstudio.gui.shell.manual import anchor

DOCS = ROOT / "resources/docs"
ENGLISH_ONLY = ("contributing.md", "performance.md")
CODE = re.compile(r"^````.*?^````|^```.*?^```", re.DOTALL | re.MULTILINE)
HEADING = re.compile(r"^(#+) (.*)", re.MULTILINE)

each_page = pytest.mark.parametrize(
    "name", sorted(page.name for page in DOCS.glob("*.md") if page.name not in ENGLISH_ONLY)
)


def english(name):
    return (DOCS / name).read_text("utf-8")


def chinese(name):
    return (DOCS / "zh" / name).read_text("utf-8")


def sections(text):
    """The level, heading and body of each."""
    parts = HEADING.split(CODE.sub("", text))[1:]
    return list(zip(parts[::3], parts[1::3], parts[2::3], strict=True))


def outline(body):
    return {
        "table rows": len(re.findall(r"^\|", body, re.MULTILINE)),
        "list items": len(re.findall(r"^(-|\d+\.) ", body, re.MULTILINE)),
        "paragraphs": len(re.split(r"\n\n+", body.strip())),
        "flags": set(re.findall(r"--[a-z][a-z\d-]*", body)),
    }


@each_page
def test_the_twin_has_the_same_sections(name):
    ours, theirs = sections(english(name)), sections(chinese(name))
    assert [level for level, _, _ in theirs] == [level for level, _, _ in ours]
    for (level, heading, body), (_, _, twin) in zip(ours, theirs, strict=True):
        expected, found = outline(body), outline(twin)
        if level == "#":  # an introduction may add a word for its readers
            found["paragraphs"] = min(found["paragraphs"], expected["paragraphs"])
        assert found == expected, heading


@each_page
def test_the_twin_has_the_same_commands(name):
    """A lesson file's own words may be Chinese, so only the other blocks are counted."""

    def commands(text):
        return [
            re.sub(r" +# .*", "", block) if block.startswith(("```sh", "```python")) else ""
            for block in CODE.findall(text)
        ]

    assert commands(chinese(name)) == commands(english(name))


@pytest.mark.parametrize(
    "page", sorted(DOCS.rglob("*.md")), ids=lambda page: page.relative_to(DOCS).as_posix()
)
def test_links_lead_to_a_page_and_its_heading(page):
    prose = re.sub(r"`[^`\n]+`", "", page.read_text("utf-8"))
    for path, fragment in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.is_file(), path
        if fragment:
            headings = [anchor(heading) for _, heading, _ in sections(target.read_text("utf-8"))]
            assert fragment in headings


def bare(label):
    """Without its dots, or a menu's shortcut letter."""
    return re.sub(r"\(&.\)|&|…$", "", label)


@pytest.fixture(scope="module")
def labels():
    """The Chinese for each English label. One with two senses has two."""
    found = {}
    catalogue = ElementTree.parse(ROOT / "resources/translations/wvstudio_zh_CN.ts")
    for entry in catalogue.iter("message"):
        source = bare(entry.findtext("source").partition("|")[0])
        found.setdefault(source, set()).add(bare(entry.findtext("translation")))
    return found


def controls(text):
    """Bold is kept for the window's labels, with an arrow from a menu to its item."""
    paths = re.findall(r"\*\*([^*]+)\*\*", CODE.sub("", text))
    return {bare(label) for path in paths for label in " ".join(path.split()).split(" → ")}


@each_page
def test_both_name_controls_as_the_window_does(name, labels):
    ours, theirs = controls(english(name)), controls(chinese(name))
    assert ours - labels.keys() == set()
    assert theirs - set().union(*labels.values()) == set()
    assert {each: labels[each] for each in ours if not labels[each] & theirs} == {}


@each_page
def test_the_twin_is_drawn_without_stray_marks(name, qapp):
    """Markdown makes a space of a line's end, and leaves ** between punctuation and a character."""
    document = QTextDocument()
    document.setMarkdown(CODE.sub("", chinese(name)))
    assert re.findall(r".{0,9}(?:\*\*|[，。；、] [\u4e00-\u9fff])", document.toPlainText()) == []
