"""A file's text is right, or the file is refused with the cause and the way out."""

from pathlib import Path

import pytest
from helpers import read

from wvstudio.errors import StudioError
from wvstudio.storage.vectors.evaluation_files import read_evaluation_set
from wvstudio.storage.vectors.readers import read_vectors
from wvstudio.text.documents.side_table import read_table
from wvstudio.text.reading.word_lists import read_word_list

CHINESE = "今天天气很好，我们一起去学校学习中文。老师说，学生应该每天读书写字。\n"
RUSSIAN = "Сегодня хорошая погода, и мы вместе идём в школу. Учитель читает нам книгу.\n"
GERMAN = "Die Brücke über den Fluss wurde im März für den Verkehr geöffnet.\n"
ENGLISH = "The committee met in the morning and agreed that the bridge should be mended. "


def corpus_from(content, name="a.txt", **settings):
    Path(name).write_bytes(content)
    return read(name, **settings)


def text_of(content, **settings):
    return corpus_from(content, **settings).text.tobytes().decode()


@pytest.mark.parametrize("line", [CHINESE, RUSSIAN, GERMAN], ids=["zh", "ru", "de"])
@pytest.mark.parametrize("before", [0, 30])
def test_one_bad_byte_leaves_utf8_as_it_is(line, before):
    corpus = corpus_from(line.encode() * before + b"\xe4" + line.encode() * (30 - before))
    assert corpus.text.tobytes().decode() == line * before + "\ufffd" + line * (30 - before)
    assert "1 damaged" in corpus.origin.notes[0]


def test_sound_utf8_is_never_refused():
    scraped = "the caf\ufffd is open\n" * 100
    assert text_of(scraped.encode()) == scraped
    cut_by_a_block = "a " * (2**19 - 1) + "xé"
    assert text_of(cut_by_a_block.encode()) == cut_by_a_block


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Київ стоїть на Дніпрі, і його мости з'єднують обидва береги міста.\n" * 3, "koi8-u"),
        ("Σήμερα ο καιρός είναι καλός και πηγαίνουμε μαζί στο σχολείο.\n" * 3, "iso8859-7"),
        (ENGLISH * 50 + "It cost £5 — no more.", "cp1252"),
        (GERMAN * 200 + "„Endlich“, sagte er.", "cp1252"),
        ((ENGLISH + "\n") * 300 + RUSSIAN, "cp1251"),
    ],
    ids=["uk", "el", "en", "de", "mostly ASCII"],
)
def test_older_encodings_are_read_rightly(text, encoding):
    assert text_of(text.encode(encoding)) == text


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        ("Ondrej Surý, Jörg Sommer", "cp1252"),
        ("Jörg Sommer, Andrés Roldán, Raphaël Hertzog", "mac-roman"),
    ],
)
def test_foreign_names_in_english_are_not_read_as_another_language(names, encoding):
    text = "".join(f"{name} fixed the build and closed the bug.\n" for name in names.split(", "))
    assert text_of(text.encode(encoding)) == text


def test_a_page_is_read_in_the_charset_that_it_declares():
    page = '<html>\n<meta charset="koi8-r">\n<p>дом</p></html>'.encode("koi8-r")
    assert corpus_from(page, "a.html").vocabulary.ordinary_words == ["дом"]


@pytest.mark.parametrize(
    ("content", "encoding"),
    [
        (CHINESE.encode("gb18030") * 5 + b"\xff\n", "gb18030"),
        ((ENGLISH * 3 + "“It’s late,” she said.").encode("gb18030"), "gb18030"),
        (GERMAN.encode() * 20 + GERMAN.encode("cp1252") * 2, "utf-8"),
    ],
    ids=["damaged", "a tie", "mixed"],
)
def test_a_doubtful_file_is_refused_until_its_encoding_is_chosen(content, encoding):
    with pytest.raises(StudioError, match="a.txt.*Choose its encoding"):
        text_of(content)
    assert text_of(content, encoding=encoding) == content.decode(encoding, "replace")


@pytest.mark.parametrize("reader", [read_table, read_evaluation_set, read_word_list, read_vectors])
def test_no_choice_of_encoding_is_offered_where_there_is_none(reader):
    rows = "Brücke,0.5,1\n".encode() * 20 + "März,1,0.5\n".encode("cp1252") * 6
    Path("a.csv").write_bytes(b"word,x,y\n" + rows)
    with pytest.raises(StudioError, match="a.csv.*Save it again as UTF-8") as refusal:
        reader(Path("a.csv"))
    assert "Choose" not in str(refusal.value) and not refusal.value.flag


def test_damage_late_in_an_older_encoding_is_counted():
    record = corpus_from(CHINESE.encode("gb18030") * 400 + b"\xff\n").origin.files[0]
    assert (record.encoding, record.damaged) == ("gb18030", 1)
