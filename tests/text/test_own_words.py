"""The user's own words: phrases that are kept whole, and variants that are merged."""

from dataclasses import replace
from pathlib import Path

import pytest
from helpers import corpus_of, result, sentences_of, typed_arguments

import wvstudio
from wvstudio.analysis.asking.concordance import line_at
from wvstudio.analysis.asking.hits import find_hits
from wvstudio.analysis.vectors.space import VectorSpace
from wvstudio.errors import StudioError
from wvstudio.reports.commands import training_command
from wvstudio.settings import Reading
from wvstudio.storage.project.file import open_project
from wvstudio.text.reading.word_lists import join_entries, read_word_list, split_entries
from wvstudio.text.words.spans import word_spans

COOPERATION = ["cooperation=co-operation"]


@pytest.mark.parametrize(
    ("text", "settings", "expected"),
    [
        ("The Town\nHall, a town-hall", {"dictionary": ["town hall"], "sentences": "lines"}, "the town|hall a town_hall"),
        ("In town, hall by hall; town - hall", {"dictionary": ["town hall"]}, "in town hall by hall town hall"),
        ("New York Times in New York", {"dictionary": ["new york", "new york times"]}, "new_york_times in new_york"),
        ("The Bank of Spain of old", {"dictionary": ["bank of spain"], "stop_words": ["of"]}, "the bank_of_spain old"),
        ("Area 51 has 3", {"dictionary": ["area 51"], "numbers": "drop"}, "area_51 has"),
        ("Well-being and C++, not C", {"dictionary": ["well-being", "C++"]}, "well-being and c++ not c"),
        ("de l’Union européenne", {"dictionary": ["union européenne"], "language": "fr"}, "de l' union_européenne"),
        ("Совет Безопасности решил", {"dictionary": ["совет безопасности"]}, "совет_безопасности решил"),
        ("Co-operation, co operation, cooperation", {"same": COOPERATION}, "cooperation cooperation cooperation"),
        ("A co-operation, too", {"same": COOPERATION, "keep_punctuation": True}, "a cooperation , too"),
        ("U.K. or Great Britain, not u k", {"same": ["united kingdom = U.K. = great britain"]}, "united_kingdom or united_kingdom not u k"),
        ("grey gray graye", {"same": ["gray=graye", "grey=gray"]}, "gray gray gray"),
        ("close co-operation", {"same": COOPERATION, "dictionary": ["close cooperation"]}, "close_cooperation"),
        ("我们用计算机，他们用电脑", {"same": ["电脑=计算机"]}, "我们 用 电脑 他们 用 电脑"),
    ],
)  # fmt: skip
def test_texts_and_questions_have_the_users_words(text, settings, expected):
    corpus = corpus_of(text, **settings)
    assert sentences_of(corpus) == expected.split("|")
    assert corpus.words_of(text.split("\n")[0]) == expected.split("|")[0].split()


def test_a_phrase_or_a_variant_is_found_as_it_is_typed():
    text = "Co-operation helps. The town hall wants cooperation. A town is a town."
    corpus = corpus_of(text, same=COOPERATION, dictionary=["town hall"])
    assert (corpus.spelling("Town Hall"), corpus.spelling("co-operation")) == (
        "town_hall",
        "cooperation",
    )
    typed = ("co-operation", "co operation", "the town hall", "town")
    assert [len(find_hits(corpus, each).places) for each in typed] == [2, 2, 1, 2]


def test_entries_that_never_occur_are_named():
    corpus = corpus_of(
        "The town hall of New York is grey.",
        dictionary=["town hall", "city hall", "is", "village", "new york"],
        same=["gray=grey=griy", "nyc=new york"],
    )
    assert corpus.origin.notes[0].endswith(
        "never occur in the text: “city hall”, “village”, “griy”."
    )


def test_an_entry_that_had_no_effect_on_an_older_text_has_none_on_its_questions():
    corpus = replace(corpus_of("The town hall"), settings=Reading(dictionary=("town hall",)))
    assert corpus.words_of("town hall") == ["town", "hall"]


@pytest.mark.parametrize("rule", ["colour", "colour=", "=color"])
def test_a_rule_needs_two_sides(rule):
    with pytest.raises(StudioError, match="a word on each side of ="):
        wvstudio.read_text("sample:lesson", same=rule)


def test_lists_have_an_entry_to_a_line_or_between_commas():
    lines = "# places\ntown hall\nnew york, area 51\n孔明 玄德\n云长 9 nr\niPhone 3 nz\n#rain\n"
    Path("words.txt").write_text(lines, "utf-8")
    entries = ("town hall", "new york", "area 51", "孔明", "玄德", "云长", "iPhone", "#rain")
    assert read_word_list("words.txt", phrases=True) == entries
    assert read_word_list("words.txt")[:2] == ("town", "hall")
    awkward = [*entries, "Washington, D.C.", "联合国 大会", "电脑 = 计算机"]
    assert split_entries(join_entries(awkward)) == awkward


@pytest.mark.parametrize("same", ["grey=gray", ["grey=gray"], "same.txt", Path("same.txt")])
def test_python_takes_a_rule_or_a_list_or_a_file(same):
    Path("same.txt").write_text("grey=gray\n")
    Path("a.txt").write_text("A gray town hall.")
    project = wvstudio.read_text("a.txt", same=same, dictionary=["town hall"])
    project.save("p.wvs")
    assert sentences_of(open_project("p.wvs").corpus) == ["a grey town_hall"]


def test_the_command_takes_them_and_the_report_repeats_them():
    Path("a.txt").write_text("A gray town hall wants co-operation.")
    flags = ["--dictionary-entry=town hall", "--same=grey=gray", "--same=cooperation=co-operation"]
    result("train", "a.txt", "-o", "p.wvs", "--model", "unigram", *flags)
    project = open_project("p.wvs")
    assert sentences_of(project.corpus) == ["a grey town_hall wants cooperation"]
    assert set(flags) <= set(typed_arguments(training_command(project, project.runs[0])))


@pytest.mark.parametrize(
    ("text", "settings", "written"),
    [
        ("“Town Hall” co-operation, too", {"dictionary": ["town hall"], "same": COOPERATION}, "Town Hall|co-operation|too"),
        ("the he, see www.a.example/he 12", {"stop_words": ["the"], "numbers": "merge"}, "he|see|12"),
        ("(الوَلَدُ) ﬁne-ﬂy ❤️!", {}, "الوَلَدُ|ﬁne|ﬂy|❤️"),
        ("我们用计算机。", {"same": ["电脑=计算机"]}, "我们|用|计算机"),
    ],
)  # fmt: skip
def test_each_word_is_traced_to_what_was_written(text, settings, written):
    corpus = corpus_of(text, **settings)
    spans = word_spans(corpus.tokenizer, text, corpus.words_of(text))
    assert [text[begin:end] for begin, end in spans] == written.split("|")


def test_a_found_phrase_is_traced_and_other_words_are_not():
    tokenizer = corpus_of("x").tokenizer
    assert word_spans(tokenizer, "In New York.", ["in", "new_york"]) == [(0, 2), (3, 11)]
    assert word_spans(tokenizer, "In New York.", ["in", "york"]) == []


def test_a_hyphen_in_a_variant_is_no_minus_sign():
    Path("a.txt").write_text("We want co-operation. They want peace. You need cooperation. " * 20)
    result("train", "a.txt", "-o", "p.wvs", "--model", "svd", "--same", *COOPERATION)
    project = open_project("p.wvs")
    space = VectorSpace.of(project.runs[0], project.corpus)
    assert space.axis("co-operation - peace") == (["cooperation"], ["peace"])


def test_a_quotation_keeps_what_was_written():
    text = "Cooperation, yes: the Town Hall wants co-operation!"
    corpus = corpus_of(text, same=COOPERATION, dictionary=["town hall"])
    line = line_at(corpus, 3, 3)
    assert (line.left, line.match) == ("Cooperation, yes: the ", "Town Hall wants co-operation")
