"""Files as other programs export them, and clean ones that only look like those."""

import json
import zipfile
from pathlib import Path

import pytest
from helpers import corpus_of, parts_of, read, sentences_of

from wvstudio.text.reading.building import reread

SAID = [
    "Did you sell the barley at the market?",
    "We sold most of it before the rain.",
    "Will you plant it again?",
    "Perhaps",
    "Was the price fair this year?",
    "It was fair for the whole village.",
]
SENTENCES = [each.lower().rstrip(".?") for each in SAID]
NAMES = ["Maria Lopez", "Tom Berg"] * 3


def put(name, text):
    Path(name).write_text(text if isinstance(text, str) else json.dumps(text), "utf-8")
    return name


def lines(template, names=NAMES):
    pairs = enumerate(zip(names, SAID, strict=True), 1)
    return "".join(template.format(n=n, name=name, said=said) for n, (name, said) in pairs)


@pytest.mark.parametrize(
    "text", ["A IRMÃ E A MAÇÃ", "AMANHÃ NÃO", "Diz “IRMÃ” e sai", "A MAÇÃ\xa0É BOA"]
)
def test_portuguese_capitals_were_not_encoded_twice(text):
    assert corpus_of(text).original(0, 100) == text


@pytest.mark.parametrize(
    ("name", "text", "speakers"),
    [
        ("court.txt", lines("{name}. {said}\n", "QA" * 3), list("QA" * 3)),
        ("court.txt", lines("     {name}    {said}\n", "QA" * 3), list("QA" * 3)),
        ("talk.md", lines("**{name}:** {said}\n\n"), NAMES),
        ("phone.txt", lines("Mar 0{n}, 2024  5:29:41 PM\n{name}\n{said}\n\n"), NAMES),
        ("talk.sbv", lines("0:0{n}:12.345,0:0{n}:15.345\n{name}: {said}\n\n"), NAMES),
    ],
    ids=range(5),
)
def test_more_layouts_of_turns(name, text, speakers):
    found = [(said.strip(), cells["speaker"]) for said, cells in parts_of(put(name, text))]
    assert found == list(zip(SAID, speakers, strict=True))


def test_a_pasted_transcript_has_turns_and_reading_again_finds_no_more():
    text = lines("{name}: {said}\n")
    assert corpus_of(text).document_columns["speaker"] == NAMES
    whole = corpus_of(text, kind="text")
    assert len(reread(whole, whole.settings.but(kind="auto")).document_names) == 1


@pytest.mark.parametrize(
    "template", ["0:1{n}\n{said}\n", "[00:0{n}.000 --> 00:0{n}.900]  {said}\n", "[00:1{n}.20]{said}\n"]
)  # fmt: skip
def test_the_times_of_a_transcript_without_speakers_are_no_words(template):
    corpus = read(put("talk.txt", lines(template)))
    assert " ".join(sentences_of(corpus)) == " ".join(SENTENCES)


@pytest.mark.parametrize(
    "text",
    [
        lines("0{n}.03.2024 21:10 - {said}\n") + "09.04.2024 21:10 - Weather: rain all day.\n" * 3,
        lines("{name}: It runs.\n", ["Added", "Added", "Fixed", "Added", "Fixed", "Fixed"]),
        lines("A. {said}\nB. Never.\nC. Twice.\n"),
        lines("1{n}:00 {said}\n"),
    ],
    ids=["diary", "changelog", "quiz", "timetable"],
)
def test_prose_stays_whole(text):
    assert parts_of(put("notes.txt", text)) == [(text, {})]


def node(said):
    content = {"content_type": "text", "parts": [said]}
    return {"message": {"author": {"role": "user"}, "content": content}, "children": []}


@pytest.mark.parametrize(
    "records",
    [
        [{"name": "Barley", "question": SAID[0], "answers": [{"user": "a", "body": s} for s in SAID[1:]]}],
        [{"id": 1, "dialog": [{"speaker": "Tom Berg", "utterance": s} for s in SAID]}],
        [{"title": "Farm", "mapping": {f"id-{n}": node(s) for n, s in enumerate(SAID)}}],
    ],
)  # fmt: skip
def test_nested_texts_are_found_under_any_key(records):
    assert [said for said, _ in parts_of(put("export.json", records))] == SAID


def test_the_authors_of_a_paper_are_no_messages():
    authors = [{"author": name, "place": "The College of Farming, Leeds."} for name in NAMES]
    papers = [{"text": said, "people": authors} for said in SAID]
    assert [said for said, _ in parts_of(put("papers.json", papers))] == SAID


def archive(files):
    with zipfile.ZipFile("export.zip", "w") as packed:
        for name, text in files.items():
            packed.writestr(name, text if isinstance(text, str) else json.dumps(text))
    return read("export.zip")


def test_the_lists_beside_a_chats_messages_are_skipped_but_other_texts_are_not():
    corpus = archive({
        "users.json": [{"id": "U1", "real_name": name, "zone": "Central Time"} for name in NAMES],
        "farm/day.json": [{"user": "U1", "ts": "1.5", "text": said} for said in SAID[:5]],
        "reviews.json": [{"review": SAID[5]}],
    })  # fmt: skip
    assert sentences_of(corpus) == SENTENCES
    assert [name for name, _ in corpus.origin.skipped] == ["export.zip/users.json"]


def test_an_accounts_archive_gives_its_own_posts():
    posts = [{"tweet": {"full_text": said}} for said in SAID]
    corpus = archive({
        "Your archive.html": "<html>Switch on scripts to see this.</html>",
        "data/like.js": 'window.YTD.like.part0 = [{"like": {"fullText": "The words of others."}}]',
        "data/tweets.js": f"window.YTD.tweets.part0 = {json.dumps(posts)}",
    })  # fmt: skip
    assert sentences_of(corpus) == SENTENCES


@pytest.mark.parametrize(
    "text",
    [
        "id,kind,review\n" + lines("{n},{name},{said}\n", ["kind", "rude"] * 3),
        "label,comment\n" + lines("{name},{said}\n", "ab" * 3) + "a,comment\n",
    ],
)
def test_a_headers_word_may_come_again_in_its_column(text):
    assert [said for said, _ in parts_of(put("rows.csv", text))][:6] == SAID


def test_a_possessive_keeps_the_users_phrase_whole():
    corpus = corpus_of(
        "The Town Hall’s colour's odd", dictionary=["town hall"], same=["color=colour"]
    )
    assert sentences_of(corpus) == ["the town_hall's color's odd"]
    assert not any("never occur" in note for note in corpus.origin.notes)


BROKEN = "We discussed the well-known plan and dis-\ncussed its well-\nknown, long-\nterm cost."


def test_a_broken_word_is_joined_if_the_text_has_it_whole():
    start = "we discussed the well known plan and"
    assert sentences_of(corpus_of(BROKEN)) == [f"{start} discussed its well known long term cost"]
    kept = corpus_of(BROKEN, broken_words="keep")
    assert sentences_of(kept) == [f"{start} dis cussed its well known long term cost"]


def test_in_a_text_that_breaks_its_words_rare_ones_are_joined_too():
    text = "Ships sail to the harbour. " + "They reach the har-\nbour and then they rest. " * 5
    corpus = corpus_of(text + "The an-\nchor drops on sail-\nships.")
    assert sentences_of(corpus)[-1] == "the anchor drops on sail ships"


def test_a_broken_word_is_joined_among_lines_that_are_paragraphs():
    corpus = corpus_of("We discussed it.\nSo did they.\nAll agreed.\nIt was dis-\ncussed.\nGood.")
    assert sentences_of(corpus)[-2:] == ["it was discussed", "good"]
