"""Messages inside records: the chats of an account, the comments on a post, and their replies."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from wvstudio.text.sources.formats.headers import TEXT_NAMES

Record = dict[str, Any]

PARENT = "parent."  # before the fields of a message's chat or post
# Where a message keeps its text. Some have it twice, so the plainer one comes first.
_TEXT_KEYS = ("textOriginal", "full_text", "selftext", *sorted(TEXT_NAMES), "textDisplay", "message", "comment", "parts")  # fmt: skip
_WHO_OR_WHEN = re.compile(
    r"(?i)(from|who|role|ts)$|author|user|sender|speaker|time|date|created|published"
)
_SPEAKER = re.compile(r"(?i)(from|who|role|speaker|sender|user|reviewer)(_?(id|name))?$")
_NAMES = ("name", "title", "subject")  # of a chat or a post, however long
_PROSE = re.compile(r"(?s)\s*(?:\S+\s+){3}.*[.!?]\W{0,3}$|.{8}.*[。！？]")
_CONVERSATION = re.compile(r"(?i)(messages|comments|replies|children|posts)$")
# What comes with a message, and is no message itself.
_EXTRAS = re.compile(
    r"(?i)attachment|embed|entities|reaction|mention|(?<![a-z])(block|file|edit|tag|includes|quoted)"
)
# Slack's and Discord's own announcements, such as that somebody has joined.
_EVENT = re.compile(r"(channel|group)_\w+|(Guild|Channel|Recipient|Thread)[A-Z]\w+")


def is_conversation(value: Any) -> bool:
    """Whether a whole file is one, or holds several. Otherwise it is a wrapped list of records."""
    return isinstance(value, dict) and any(
        _CONVERSATION.search(key) or any(map(has_threads, items)) for key, items in _split(value)[1]
    )


def has_threads(record: Any) -> bool:
    return isinstance(record, dict) and bool(_split(record)[1])


def messages_of(record: Any, keep_key: bool) -> Iterator[Any]:
    """The record and each message inside it. Their text is under “text”, unless `keep_key`."""
    if not isinstance(record, dict):
        yield record
        return
    # Each with its parent's fields, whether it is a reply, and where its list keeps its texts.
    waiting: list[tuple[Record, Record, bool, str]] = [(record, {}, False, "")]
    while waiting:
        record, parent, is_reply, usual_key = waiting.pop()
        own, threads = _split(record)
        own = _unwrapped(own)
        key = _text_key(own) or (usual_key if usual_key in own else "")
        # Such as the question above its answers, but not a preface above whole chats.
        if not key and any(not has_threads(item) for _, items in threads for item in items[:1]):
            key = _prose_key([own])
        is_container = threads or any(map(_CONVERSATION.search, own))  # perhaps an empty one
        if (key or not is_container) and not is_event(own):
            text = {"text": own.pop(key)} if key and not keep_key else {}
            yield own | text | parent
        if not is_reply:  # a reply to a comment still belongs to the post
            parent = {PARENT + name: value for name, value in own.items() if name != key}
        for _, items in reversed(threads):
            usual_key = _prose_key(items)
            waiting += [(item, parent, bool(key), usual_key) for item in reversed(items)]


def is_event(record: Any) -> bool:
    return isinstance(record, dict) and (
        ("ts" in record and bool(_EVENT.fullmatch(str(record.get("subtype")))))
        or ("timestamp" in record and bool(_EVENT.fullmatch(str(record.get("type")))))
    )


def _split(record: Record) -> tuple[Record, list[tuple[str, list[Record]]]]:
    """The record without its lists of messages, and those lists with their keys."""
    own = {}
    threads = []
    for key, value in record.items():
        if not isinstance(value, dict | list) or _EXTRAS.search(key):
            own[key] = value
        elif _is_list_by_id(value) and _is_thread(key, items := list(value.values())):  # type: ignore[union-attr]
            threads.append((key, items))
        elif isinstance(value, dict):
            own[key], inner = _split(value)
            threads += inner
        elif _is_thread(key, items := [each for each in value if isinstance(each, dict)]):
            threads.append((key, items))
        else:
            own[key] = value
    return own, threads


def _is_list_by_id(value: Record | list[Any]) -> bool:
    if not isinstance(value, dict) or len(value) < 2:
        return False
    return all(isinstance(each, dict) and re.search(r"\d", key) for key, each in value.items())


def _prose_key(records: list[Record]) -> str:
    """The field that holds sentences in a third of them or more, whatever it is called."""
    sizes: Counter[str] = Counter()
    counts: Counter[str] = Counter()
    for record in records:
        for key, value in record.items():
            if isinstance(value, str) and key not in _NAMES and _PROSE.match(value[-300:]):
                sizes[key] += len(value)
                counts[key] += 1
    return next((key for key, _ in sizes.most_common() if counts[key] >= len(records) / 3), "")


def _is_thread(key: str, items: list[Record]) -> bool:
    """Paragraphs and styled pieces have a text too, but no author and no time."""
    for item in items:
        fields = _unwrapped(item)
        is_signed = _CONVERSATION.search(key) or any(map(_WHO_OR_WHEN.match, fields))
        if (is_signed and _text_key(fields)) or has_threads(item):
            return True
    return bool(items and any(map(_SPEAKER.match, items[0])) and _prose_key(items))


def _unwrapped(record: Record) -> Record:
    """With the fields of the object that holds the text on top, however it was wrapped."""
    if _text_key(record):
        return record
    for key, value in record.items():
        if isinstance(value, dict) and not _EXTRAS.search(key):
            inner = _unwrapped(value)
            if _text_key(inner):
                return {name: each for name, each in record.items() if name != key} | inner
    return record


def _text_key(record: Record) -> str:
    return next((key for key in _TEXT_KEYS if isinstance(record.get(key), str | list)), "")
