"""Lists, wildcards and phrases, counted as one."""

import json
import zipfile
from pathlib import Path

import pytest
from helpers import ROOT, command, corpus_of, refusal, result

from wvstudio.analysis.asking.concepts import parse_concept, parse_concepts, typed_form
from wvstudio.analysis.asking.concordance import line_at
from wvstudio.analysis.asking.hits import find_hits, sorted_hits
from wvstudio.errors import StudioError
from wvstudio.storage.project.migrations import migrated

TEXT = (
    "We, the people, want democracy. Freedom and human rights matter. Terror breeds terrorism. "
    "The rights council met. The human rights council paid 1,000 dollars. Democracy, freedom."
)
LISTS = {"my values": ["freedom", "human rights"], "terror": ["terror*"], "a, b": ["dollars"]}


def matches(typed, text=TEXT, sort="text", **settings):
    corpus = corpus_of(text, **settings)
    hits = sorted_hits(corpus, find_hits(corpus, typed, LISTS), sort)
    spans = zip(hits.places.tolist(), hits.lengths.tolist(), strict=True)
    return [line_at(corpus, *span).match.lower() for span in spans]


@pytest.mark.parametrize("separator", [",", ", ", "|", " | ", "，", "、", "｜"])
def test_members_are_counted_as_one(separator):
    assert matches(f"democracy{separator}freedom") == ["democracy", "freedom"] * 2


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("rights, human rights", ["human rights", "rights", "human rights"]),
        (
            "human rights, rights council",
            ["human rights", "rights council", "human rights council"],
        ),
        ("terror*, terrorism", ["terror", "terrorism"]),
        ("my values", ["freedom", "human rights", "human rights", "freedom"]),
        ("list:terror, met", ["terror", "terrorism", "met"]),
        ("terror", ["terror", "terrorism"]),
        ('"terror"', ["terror"]),
        ("terror, met", ["terror", "met"]),
        ("list:a, b", ["dollars"]),
        ('"we, the people", met', ["we, the people", "met"]),
        ("1,000 dollars", ["1,000 dollars"]),
        ("zebra, zebra crossing", []),
    ],
)
def test_what_is_typed_finds_these(typed, expected):
    assert matches(typed) == expected


def test_hits_of_unlike_lengths_are_sorted_by_the_word_after_each():
    assert matches("we, the people, human rights", sort="right")[-2:] == ["we", "the people"]


def test_chinese():
    text = "我们热爱和平。他们反对战争。人民需要自由。"
    assert matches("和平、战争，自＊", text) == ["和平", "战争", "自由"]


@pytest.mark.parametrize("typed", ["list:none", "democra(cy|tic)", " , "])
def test_what_cannot_be_read_is_refused(typed):
    with pytest.raises(StudioError):
        matches(typed)


def test_semicolons_part_concepts_and_a_list_can_be_typed_again():
    corpus = corpus_of(TEXT)
    found = parse_concepts(corpus, LISTS, "a, b c；list:terror")
    assert [each.members for each in found] == [("a", "b c"), ("terror*",)]
    members = ("we, the people", "1,000", "list:x", "t*")
    assert parse_concept(corpus, {}, typed_form(members)).members == members


def test_a_phrase_with_a_comma_that_format_2_stored_stays_a_phrase():
    with zipfile.ZipFile(ROOT / "tests/kept/version-2.wvs") as old:
        entries = {name: old.read(name) for name in old.namelist()}
    (name,) = (each for each in entries if each.endswith(".json") and "/" not in each)
    manifest = json.loads(entries[name])
    search = manifest["results"][0] | {"kind": "lines", "request": {"phrase": "love, you"}}
    (migrated_search,) = migrated(manifest | {"results": [search]}).results
    assert migrated_search.request == {"phrase": '"love, you"'}


def test_members_that_never_occur_are_named_and_a_kept_search_opens():
    Path("t.txt").write_text(TEXT)
    result("train", "t.txt", "-o", "p.wvs", "--model", "unigram")
    typed = "freedom, zebra, human rights"
    found = result("lines", "p.wvs", typed, "--keep", "mine")
    assert len(found) == 4 and result("results", "p.wvs", "mine") == found
    assert "Never in the text: zebra." in command("lines", "p.wvs", typed)[1]
    assert "Never in the text: zebra." in command("lines", "p.wvs", typed, "--json")[2]
    assert "terror (1), terrorism (1)." in command("lines", "p.wvs", "terr*")[1]
    assert "democracy freedom (1)." in command("lines", "p.wvs", "democracy/freedom")[1]
    assert "no word list" in refusal("lines", "p.wvs", "list:none")
