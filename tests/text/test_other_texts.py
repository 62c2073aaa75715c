"""A test text, or a separate held-out one, is cut as the project's was, and opened as what it is."""

from pathlib import Path

import pytest
from helpers import read, result

from wvstudio.errors import StudioError
from wvstudio.text.reading.building import read_like

ANSWERS = ["the king drinks tea", "the queen drinks milk", "the dog eats soup"]
COMMENT = "this is a much longer remark " * 4
PLAIN = "\n".join(f"{answer}." for answer in ANSWERS)


def table(row, header=None, separator=","):
    rows = [row.format(answer=answer, comment=COMMENT, n=n) for n, answer in enumerate(ANSWERS)]
    return "\n".join(filter(None, [header, *rows])).replace(",", separator)


SURVEY = table("left,{answer},{comment}", "party,answer,comment")


def words_of(corpus, passages):
    spans = zip(passages.begins, passages.ends, strict=True)
    return [
        " ".join(corpus.vocabulary.words[each] for each in passages.tokens[a:b]) for a, b in spans
    ]


def as_test_text(name, other, **settings):
    corpus = read(name, **settings)
    return words_of(corpus, read_like(corpus, [other])[0])


def as_heldout_text(name, other, **settings):
    corpus = read(name, heldout=other, **settings)
    return words_of(corpus, corpus.heldout)


@pytest.fixture(params=[as_test_text, as_heldout_text])
def read_other(request):
    return request.param


CASES = {
    "plain text after --kind table": (
        ("t.txt", SURVEY), {"kind": "table", "text_column": "answer", "group_column": "party"}, ("o.txt", PLAIN),
    ),
    "a table without the group column": (
        ("t.csv", SURVEY), {"text_column": "answer", "group_column": "party"},
        ("o.csv", table("{comment},{answer}", "comment,answer")),
    ),
    "a table with other names": (
        ("t.csv", SURVEY), {"text_column": "answer"}, ("o.csv", table("{n},{answer}", "id,text")),
    ),
    "a numbered column in the same layout": (("t.csv", SURVEY), {"text_column": "2"}, ("o.csv", SURVEY)),
    "a numbered column in another layout": (
        ("t.csv", SURVEY), {"text_column": "2"}, ("o.csv", table("{answer},left", "text,party")),
    ),
    "a guessed column in the same layout": (
        ("t.csv", table("{answer},no", "answer,comment")), {},
        ("o.csv", table("{answer},{comment}", "answer,comment")),
    ),
    "a table that only --kind shows": (
        ("t.txt", table("p{n}x,{answer}", "who,answer", ";")), {"kind": "table"},
        ("o.txt", table("p{n}x,{answer}", "who,answer", ";")),
    ),
    "a table after --kind text": (("t.txt", PLAIN), {"kind": "text"}, ("o.csv", table("{n},{answer}", "id,text"))),
    "the same kind of file after --kind text": (("t.yaml", PLAIN), {"kind": "text"}, ("o.yaml", PLAIN)),
    "no header after --header yes": (
        ("t.csv", table("left,{answer}", "party,text")), {"header": "yes"}, ("o.csv", table("left,{answer}")),
    ),
    "a header after --header no": (
        ("t.csv", table("left,{answer}")), {"header": "no"}, ("o.csv", table("{answer},left", "text,party")),
    ),
    "no header in the same layout": (
        ("t.csv", table("{answer},{comment}")), {"header": "no", "text_column": "1"},
        ("o.csv", table("{answer},{comment}")),
    ),
    "no header in another layout": (
        ("t.csv", table("left,{answer}")), {"header": "no", "text_column": "2"}, ("o.csv", table("{answer},left")),
    ),
}  # fmt: skip


@pytest.mark.parametrize(("own", "settings", "other"), CASES.values(), ids=CASES)
def test_it_is_opened_as_what_it_is(read_other, own, settings, other):
    for name, content in (own, other):
        Path(name).write_text(content)
    assert read_other(own[0], other[0], **settings) == ANSWERS


def test_prose_is_not_cut_at_its_commas(read_other):
    Path("t.txt").write_text(table("left,{answer}"))
    Path("o.txt").write_text("the king drinks, the dog eats\nthe queen drinks, the dog eats")
    found = read_other("t.txt", "o.txt", kind="table", header="no", sentences="lines")
    assert found == ["the king drinks the dog eats", "the queen drinks the dog eats"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "koi8-r", "cp1251"])
def test_it_has_its_own_encoding(read_other, encoding):
    text = "король пьет чай и королева пьет молоко каждый вечер после ужина"
    Path("t.txt").write_text(text, "cp1251")
    Path("o.txt").write_text(text, encoding)
    assert read_other("t.txt", "o.txt", encoding="cp1251") == [text]


def test_an_encoding_that_cannot_be_detected_is_taken_from_the_project(read_other):
    text = "君 不 见 黄河"
    for name in ("t.txt", "o.txt"):
        Path(name).write_text(text, "utf-16-le")
    assert read_other("t.txt", "o.txt", encoding="utf-16-le") == [text]


def test_a_doubtful_table_is_refused_with_a_way_out_that_exists(read_other):
    Path("t.txt").write_text(PLAIN)
    Path("o.csv").write_text(table("{answer} {n},{answer} {n}", "one,two"))
    with pytest.raises(StudioError, match=r"o\.csv.*one, two.*Name that column “text”"):
        read_other("t.txt", "o.csv")


def test_a_guess_about_the_heldout_file_is_told():
    Path("t.txt").write_text(PLAIN)
    Path("o.csv").write_text(table("{n},{answer}", "id,answer"))
    assert (
        "o.csv: the text is taken from column “answer”."
        in read("t.txt", heldout="o.csv").origin.notes
    )


def test_the_commands_take_plain_text_for_a_project_from_a_table():
    Path("t.txt").write_text(SURVEY)
    Path("o.txt").write_text(PLAIN)
    flags = ["--kind", "table", "--text-column", "answer", "--group-column", "party"]
    result("train", "t.txt", "-o", "p.wvs", "--model", "unigram", *flags)
    assert result("perplexity", "p.wvs", "o.txt")[0]["tokens"] == 15
    assert result("gaps", "p.wvs", "o.txt")[0]["tokens"] == 12
