"""Tells the names of speakers from other labels, such as a glossary's terms or a form's fields."""

import itertools
import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from wvstudio.common import lazy_pattern

_NOT_A_SPEAKER = lazy_pattern(
    r"title|authors?|date|subject|from|to|source|url|abstract|keywords|text|summary|description"
    r"|notes?|examples?|definition|warning|tip|ingredients|method|(?:step|figure|table|chapter"
    r"|section|article|day|lesson)(?: \S+)?|(?:mon|tues|wednes|thurs|fri|satur|sun)day,?"
    r"|added|changed|fixed|removed|deprecated"
    r"|标题|作者|日期|来源|摘要|正文|注|例|原文|译文|注释|(?:星期|周).|.+[曰云道说說]",
    re.IGNORECASE,
)
_ROLE = lazy_pattern(
    r"(?i:interview(?:er|ee|erin)|moderator|facilitator|respondent|participant|speaker|sprecher)"
    r"(?: ?\w{1,2})?|[IQ]|[PS]\d+|[问問]|(?:访谈者|采访者|受访者|说话人|发言人|主持人).{0,3}"
)
_QUESTION = lazy_pattern(r"[?؟](?:\s|$)|？")
_SENTENCE = lazy_pattern(r"(?s)\s*[^a-z\s\d].*[.!…。！]\s*")
_LONGEST_PARTICLE = 3  # letters, as in “van” and “de”


class Turn(NamedTuple):
    time: str
    speaker: str  # empty if the line that begins it names nobody
    text: str


def is_name(label: str) -> bool:
    """“Ana de Souza”, “Speaker 2” and “张三” are, but not “The mate was blunt”."""
    words = re.sub(r" \(.*\)$", "", label).split()  # without “(guest)”
    if label.endswith(("?", "!", "？", "！")):
        return False
    small = [word for word in words if word[0].islower()]
    if len(words) == 1:
        return len(label) <= 30 and not _NOT_A_SPEAKER.fullmatch(label)
    has_only_particles = all(len(word) <= _LONGEST_PARTICLE for word in small)
    is_framed = words[0] not in small and words[-1] not in small
    is_short = len(words) <= 5
    return is_short and has_only_particles and is_framed and not _NOT_A_SPEAKER.fullmatch(label)


def recur(speakers: Sequence[str]) -> bool:
    """Whether most turns go to someone who speaks more than once."""
    counts = Counter(speakers)
    recurring = [
        count for name, count in counts.items() if count > 1 and not _NOT_A_SPEAKER.fullmatch(name)
    ]
    return sum(recurring) >= 0.6 * len(speakers) > 0


def is_conversation(turns: Sequence[Turn]) -> bool:
    """For labels that the fields of a list of records would also fit."""
    speakers = [turn.speaker for turn in turns]
    changes = [(one, other) for one, other in itertools.pairwise(speakers) if one != other]
    is_timed = bool(turns[0].time)
    roles = [speaker for speaker in speakers if _ROLE.fullmatch(speaker)]
    has_roles = len(roles) >= len(turns) / 4 and len(set(roles)) < len(roles)
    if has_roles and (is_timed or len(changes) >= len(turns) / 4):
        return True
    if len(changes) < max(2 if is_timed else 3, len(turns) / 4):
        return False
    # Fields follow each other in a fixed round. So may people, but they ask questions.
    is_round = len(set(changes)) <= len(set(speakers)) and len(changes) == len(turns) - 1
    questions = sum(bool(_QUESTION.search(turn.text)) for turn in turns)
    sentences = sum(bool(_SENTENCE.fullmatch(turn.text)) for turn in turns)
    is_speech = questions >= len(turns) / 10 or (
        questions + sentences >= 0.8 * len(turns) and not is_round
    )
    return recur(speakers) and (is_speech or is_timed)
