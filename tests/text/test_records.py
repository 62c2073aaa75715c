"""Exports of chats and sites, whose messages lie inside other records."""

import json
from pathlib import Path

import pytest
from helpers import read, sentences_of

from wvstudio.errors import StudioError

TEXTS = ["The ferry leaves at noon.", "Yes", "Bring a warm coat for the crossing."]
EXPECTED = ["the ferry leaves at noon", "yes", "bring a warm coat for the crossing"]
A, B, C = TEXTS
LONG_NAME = "Friends of the old island ferry and of all the other boats that once sailed here"


def put(name, value, lead=""):
    text = "\n".join(map(json.dumps, value)) if name.endswith("l") else json.dumps(value, indent=1)
    Path(name).write_text(lead + text, "utf-8")
    return name


def styled(text, style="plain"):
    pieces = [{"type": style, "text": text}]
    whole = text if style == "plain" else pieces
    return {"id": 1, "type": "message", "from": "Ann", "text": whole, "text_entities": pieces}


def listing(*children):
    return {"kind": "Listing", "data": {"children": [{"kind": "t", "data": c} for c in children]}}


def comment(text):
    fields = {"textDisplay": f"<b>{text}</b>", "textOriginal": text, "authorDisplayName": "Ann"}
    return {"kind": "comment", "snippet": fields}


def blocks(text):
    section = {"type": "rich_text_section", "elements": [{"type": "text", "text": text}]}
    return {"user": "U1", "ts": "1.5", "text": text, "blocks": [{"elements": [section]}]}


def toot(text):
    note = {"content": f"<p>{text}</p>", "contentMap": {"en": f"<p>{text}</p>"}, "tag": []}
    return {"type": "Create", "actor": "https://a.example/ann", "object": note}


EXPORTS = {
    "one chat": {
        "participants": [{"name": "Ann Lee"}, {"name": "Bo Chen"}],
        "messages": [*({"sender_name": "Ann Lee", "content": t} for t in TEXTS), {"photos": [{"uri": "a"}]}],
        "title": LONG_NAME,
    },
    "an account": {
        "about": "Here is all the data that you asked for.",
        "contacts": {"list": [{"first_name": "Bo", "date": "2020"}]},
        "chats": {"list": [{"name": LONG_NAME, "messages": [styled(A), styled(B, "bold")]}, {"name": "None", "messages": []}]},
        "left_chats": {"list": [{"name": "Old", "messages": [styled(C)]}]},
    },
    "a channel": {
        "channel": {"name": "boats", "topic": LONG_NAME},
        "messages": [
            {"type": "GuildMemberJoin", "timestamp": "2020", "content": "Joined the server."},
            *({"type": "Default", "timestamp": "2020", "content": t, "author": {"name": "Ann"}} for t in TEXTS),
        ],
    },
    "a day in a workspace": [
        {"subtype": "channel_join", "ts": "1.0", "text": "<@U123> has joined the channel"},
        blocks(A) | {"attachments": [{"text": "A linked page's own words.", "ts": 1}]},
        blocks(B) | {"replies": [{"user": "U1", "ts": "2.0"}]},
        blocks(C),
    ],
    "an outbox": {"type": "OrderedCollection", "orderedItems": [*map(toot, TEXTS), {"type": "Announce", "object": "https://b.example/1"}]},
    "a post and its tree": [
        listing({"title": "Ferry", "selftext": A, "author": "ann"}),
        listing({"body": B, "author": "bo", "replies": listing({"body": C, "author": "cy", "replies": ""})}),
    ],
    "comments on a film": {
        "items": [
            {"snippet": {"videoId": "v", "topLevelComment": comment(A)}, "replies": {"comments": [comment(B)]}},
            {"snippet": {"videoId": "v", "topLevelComment": comment(C)}},
        ],
    },
    "under a site's name": {"reddit": {"comments": [{"body": t, "replies": []} for t in TEXTS[:2]] + [{"replies": [{"body": C}]}]}},
    "posts": [{"timestamp": 1, "data": [{"post": t}], "title": "Ann Lee updated her status."} for t in TEXTS],
}  # fmt: skip


@pytest.mark.parametrize("export", EXPORTS)
def test_each_message_is_a_document(export):
    corpus = read(put("a.json", EXPORTS[export]))
    assert sentences_of(corpus) == EXPECTED and len(set(corpus.document_names)) == 3


def test_a_parents_fields_are_columns():
    corpus = read(put("a.json", EXPORTS["an account"]), group_column="name")
    assert corpus.document_columns["parent.name"] == [LONG_NAME, LONG_NAME, "Old"]
    assert corpus.document_groups == [LONG_NAME, LONG_NAME, "Old"]


def test_a_reply_to_a_reply_belongs_to_the_post():
    replies = [{"by": "bo", "body": B, "replies": [{"by": "cy", "body": C}]}]
    corpus = read(put("a.jsonl", [{"title": "Ferry", "by": "al", "text": A, "comments": replies}]))
    assert sentences_of(corpus) == EXPECTED
    assert corpus.document_columns["by"] == ["al", "bo", "cy"]
    assert corpus.document_columns["parent.title"] == ["", "Ferry", "Ferry"]
    assert sentences_of(read("a.jsonl", text_column="comments.body")) == EXPECTED[1:]


def test_an_articles_paragraphs_stay_one_document():
    article = {"id": 1, "paragraphs": [{"text": text, "section": "One"} for text in TEXTS]}
    assert len(read(put("a.json", [article, article | {"id": 2}])).document_names) == 2


def test_json_that_is_assigned_to_a_name():
    source = '<a href="https://a.example" rel="nofollow">The App for Small Phones</a>'
    records = [{"tweet": {"source": source, "full_text": text}} for text in TEXTS]
    assert sentences_of(read(put("a.js", records, "window.archive.part0 = "))) == EXPECTED


def test_a_field_that_first_appears_late_is_a_column():
    put("a.jsonl", [{"text": A}] * 300 + [{"text": C, "side": "north"}])
    assert read("a.jsonl").document_columns["side"] == [""] * 300 + ["north"]
    assert read("a.jsonl", group_column="side").document_groups[-1] == "north"
    with pytest.raises(StudioError, match="no column “a.side”.*text, side"):
        read("a.jsonl", group_column="a.side")


def test_fields_that_are_ids_do_not_become_columns_without_end():
    corpus = read(put("a.jsonl", [{"text": A, f"k{n}": 1} for n in range(900)]))
    assert len(corpus.document_columns) == 300 and "new fields" in " ".join(corpus.origin.notes)
