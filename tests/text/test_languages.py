"""Languages: which one a text is in, and its own sentences and words."""

import textwrap
from pathlib import Path

import pytest
from helpers import corpus_of, read, sentences_of

from wvstudio.analysis.asking.concordance import line_at
from wvstudio.analysis.asking.hits import find_hits
from wvstudio.errors import StudioError
from wvstudio.settings import Reading
from wvstudio.storage.project.file import open_project, save_project
from wvstudio.training.project import ProjectData

FRENCH = "Aujourd’hui, l’homme qu’on attend n’est pas là. M. Martin d’Arles viendra demain."


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("en", "He saw me. I was ill. The rest is in vol. 2 of it.", ["he saw me", "i was ill", "the rest is in vol 2 of it"]),
        ("de", "Am 1. Mai kam Dr. Weber, d. h. der Arzt, usw. vorbei. Er blieb ca. drei Stunden.", ["am 1 mai kam dr weber d h der arzt usw vorbei", "er blieb ca drei stunden"]),
        ("ru", "Он жил в г. Москве на ул. Мира, т. е. рядом. Потом он уехал.", ["он жил в г москве на ул мира т е рядом", "потом он уехал"]),
        ("de", "„Das war im 19. Jahrhundert.“ Dann ging er nach Hause.", ["das war im 19 jahrhundert", "dann ging er nach hause"]),
        ("hi", "डॉ. शर्मा अपने घर गया।सीता बाज़ार नहीं गई है।", ["डॉ शर्मा अपने घर गया", "सीता बाज़ार नहीं गई है"]),
        ("el", "Πού είναι το σπίτι; Είναι εδώ.", ["πού είναι το σπίτι", "είναι εδώ"]),
        ("fr", FRENCH, ["aujourd'hui l' homme qu' on attend n' est pas là", "m martin d' arles viendra demain"]),
        ("it", "Il colore dell'acqua è quello che un'amica voleva.", ["il colore dell' acqua è quello che un' amica voleva"]),
        ("tr", "Isparta ve İzmir çok güzel şehirlerdir, değil mi?", ["ısparta ve izmir çok güzel şehirlerdir değil mi"]),
        ("th", "ฉันดื่มน้ำและทำงานที่บ้าน", ["ฉัน ดื่ม น้ำ และ ทำงาน ที่ บ้าน"]),
        ("ja", "東京のホテルは高いです。", ["東京 の ホテル は 高い です"]),
        ("bo", "ཆུ་འཐུང་། ཁ་ལག་ཟ།", ["ཆུ འཐུང", "ཁ ལག ཟ"]),
        ("he", "הוא שירת בצה״ל ואחר כך נסע לארה\"ב עם ג׳ון", ["הוא שירת בצה\"ל ואחר כך נסע לארה\"ב עם ג'ון"]),
        ("fa", "من نمی\u200cدانم و او هم نميداند که این چیست", ["من نمیدانم و او هم نمیداند که این چیست"]),
    ],
)  # fmt: skip
def test_a_language_is_identified_and_read_by_its_rules(language, text, expected):
    corpus = corpus_of(text)
    assert (corpus.language, sentences_of(corpus)) == (language, expected)
    assert corpus.words_of(text) == " ".join(expected).split()


def test_the_language_can_be_named():
    assert sentences_of(corpus_of("IRMAK", language="tr-TR")) == ["ırmak"]
    assert sentences_of(corpus_of("l'eau", language="en")) == ["l'eau"]
    with pytest.raises(StudioError, match="“Turkish” is not a language code"):
        Reading(language="Turkish")


def test_a_short_file_is_read_in_the_language_of_the_rest():
    Path("f").mkdir()
    Path("f/a.txt").write_text("L'homme.")
    Path("f/b.txt").write_text(FRENCH, "utf-8")
    assert sentences_of(read("f"))[0] == "l' homme"


def test_a_project_keeps_its_language_and_its_rules():
    for rules, words in (("language", ["l'", "homme"]), ("plain", ["l'homme"])):
        save_project(ProjectData(corpus_of(FRENCH, word_rules=rules)), f"{rules}.wvs")
        assert open_project(f"{rules}.wvs").corpus.words_of("L’homme") == words


def test_a_released_project_has_the_plain_rules():
    corpus = open_project(Path(__file__).parents[1] / "kept/version-1.wvs").corpus
    assert corpus.words_of("l'eau www.a.org") == ["l'eau", "www", "a", "org"]


def test_links_and_addresses_are_left_out():
    corpus = corpus_of(
        "See <HTTP://a.example/b?c=1.d>, or ask j.müller@example.org. Try example.co.uk/x and/or amazon.com."
    )
    assert sentences_of(corpus) == ["see or ask", "try and or amazon com"]
    assert "Links" in corpus.origin.notes[0]
    assert sentences_of(corpus_of("请看https://a.example/x了解情况。")) == ["请 看 了解 情况"]


def test_stray_spaces_in_chinese_make_no_false_words():
    clean = "我们明天早上一起去博物馆参观，然后回到学校吃午饭，下午继续学习历史。"
    expected = sentences_of(corpus_of(clean))
    assert "博物馆" in expected[0].split()
    for spaced in (clean.replace("博物", "博 物"), " ".join(clean)):
        assert sentences_of(corpus_of(spaced)) == expected


def test_a_wrapped_sentence_may_run_for_many_lines():
    sentence = "The buyer shall" + " pay the price, and take the goods away," * 30 + " or else."
    assert corpus_of(textwrap.fill(sentence, 50)).sentence_count == 1


@pytest.mark.parametrize(
    ("phrase", "match"), [("homme", "homme"), ("l'", "l’"), ("l'h*", "l’homme")]
)
def test_an_elided_word_is_shown_in_its_own_sentence(phrase, match):
    corpus = corpus_of(FRENCH)
    hits = find_hits(corpus, phrase)
    line = line_at(corpus, int(hits.places[0]), hits.length)
    assert line.match == match and line.left.startswith("Aujourd’hui, ")


def test_long_odd_typing_takes_no_exponential_time():
    marks = "x" + "-" * 60 + "y"
    assert line_at(corpus_of(marks, keep_punctuation=True), 0, 62).match == marks
    with pytest.raises(StudioError, match="not a language code"):
        Reading(language="en" + "_a" * 60 + "!")
