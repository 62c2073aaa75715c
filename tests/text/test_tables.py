"""Tables as people bring them: guessed, from surveys, and with cells that are not their text."""

from pathlib import Path

import pytest
from helpers import read, sentences_of

PARAGRAPHS = [
    "The mill stands idle, and its wheel is green.",
    "We ask that it be mended.",
    "Nobody has counted the cost.",
    "Let us vote.",
]


def put(name, content):
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    return name


def tabbed(leads):
    return "".join(f"{lead}\t{text}\n" for lead, text in zip(leads, PARAGRAPHS, strict=True))


@pytest.mark.parametrize(
    "text",
    [
        tabbed(["7.", "8.", "9.", "10."]),
        tabbed("1234"),
        tabbed(["(a)", "(b)", "(a)", "(b)"]),
        tabbed(["i)", "ii)", "iii)", "iv)"]),
        tabbed(["3:1", "3:2", "3:3", "3:4"]),
        tabbed("••••"),
        "Thank you, Madam Chair.\n" + tabbed(["2.", "3.", "4.", "5."]),
        " ".join(PARAGRAPHS) + "\nitem\tcost\nwheel\t5\nroof\t7\ndoor\t2\n",
    ],
)
def test_numbered_paragraphs_are_one_document_with_all_its_text(text):
    corpus = read(put("a.txt", text))
    assert corpus.text.tobytes().decode() == text and len(corpus.document_names) == 1


@pytest.mark.parametrize(
    "text",
    [
        "no\tremark\n" + tabbed("1234"),
        tabbed(["ham", "spam", "ham", "ham"]),
        tabbed("0110"),
    ],
)
def test_a_guessed_table_is_named_in_a_note(text):
    corpus = read(put("a.txt", text))
    assert len(corpus.document_names) == 4 and sentences_of(corpus)[-1] == "let us vote"
    assert "a.txt was read as a table" in corpus.origin.notes[0]


def test_every_un_speech_is_one_whole_document(data):
    path = data / "texts/un-debates.zip"
    corpus = read(path)
    assert len(corpus.document_names) == 466
    assert corpus.word_count == read(path, kind="text").word_count
