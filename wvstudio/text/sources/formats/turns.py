"""Chats and transcripts: a document for each turn, with its time and its speaker as columns."""

import functools
import itertools
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from wvstudio.common import lazy_pattern
from wvstudio.i18n import tr_noop
from wvstudio.text.sources.formats.fields import documents_of_parts
from wvstudio.text.sources.formats.file import Document, File
from wvstudio.text.sources.formats.placeholders import without_placeholders
from wvstudio.text.sources.formats.speakers import Turn, is_conversation, is_name, recur
from wvstudio.text.sources.formats.stamps import CLOCK, DATE, DATE_TIME

_SAMPLE_CHARACTERS = 1 << 14
_LONGEST_PREAMBLE = 2000  # characters, unless the turns are longer still

_NAME = r"(?P<speaker>[^\s:：\[\]\"“][^\n\t:：\[\]\"“”„«，。]{0,79}?)"
_LABEL = (
    r"(?P<speaker>[^\W\d_][^\n\t:：\[\]\"“”,，。、!?;；]{0,39}?)"  # of a person, unlike a nickname
)
_COLON = r" ?(?::(?=\s)|：|(?<=[\u3040-\u9fff]):)"
_NICK = r"<[ @+]?(?P<speaker>[^\s<>/]{1,40})>"
_END = r"(?=[ \t]*\n)"
_DATED = rf"(?P<time>{DATE_TIME})"
_TIMED = rf"(?P<time>{CLOCK})"
# Before a bracket or a dash, any words may end a time, such as “in the morning”.
_DATED_LOOSELY = rf"(?P<time>{DATE_TIME}[^\n\d:\[\]-]{{0,18}}?)"
_EITHER = rf"(?P<time>{DATE_TIME}|{CLOCK})"
_RECENT = rf"(?P<time>{DATE_TIME}|(?:\w{{1,12}} ){{0,2}}{CLOCK})"  # “Today at 9:05”
# Zoom's chat says to whom a message went.
_FROM = rf"(?:From|Von|De|Da|Van|От|从) {{1,2}}{_NAME}(?: {{1,2}}(?:to|an|a|à|para|aan|对) [^:\n]{{1,80}})?"


@dataclass(frozen=True)
class Shape:
    """How a turn begins, from the start of a line."""

    pattern: str
    is_sure: bool = True  # whether it needs no conversation to bear it out
    is_log: bool = False  # whether a turn without a speaker is the program's, and days have a line


_TIMED_SHAPES = (
    Shape(rf"{_DATED_LOOSELY} [-–] (?:{_NAME}{_COLON})?", is_log=True),  # WhatsApp on Android
    Shape(rf"[\[(]{_DATED_LOOSELY}[\])] ?(?:{_NAME}{_COLON})?", is_log=True),  # on an iPhone
    Shape(rf"{_EITHER}[ \t]{{1,3}}{_FROM}{_COLON}", is_log=True),
    Shape(rf"{_DATED}(?:,? {{1,3}}|\t)(?![-–] ){_NAME}{_COLON}", is_log=True),  # KakaoTalk
    Shape(rf"\[?{_EITHER}\]?[ \t]{{1,12}}(?:{_NICK}|(?=[-*<=]))", is_log=True),  # IRC
    Shape(rf"{_EITHER}\t(?:{_NAME}?\t)?(?=[^\t\n]*\n)", is_log=True),  # LINE
    Shape(rf"\[{_NAME}\] \[{_EITHER}\]", is_log=True),  # KakaoTalk on a computer
    Shape(rf"[\[(]{_TIMED}(?: ?-+>? ?{CLOCK})?[\])]\s{{0,3}}(?:{_NAME}{_COLON})?"),
    Shape(rf"{_TIMED}\s{{1,3}}(?:[-–] )?{_NAME}{_COLON}"),
    Shape(rf"{_EITHER}(?: \(.{{1,80}}\))?\n{_LABEL}{_END}", is_sure=False),  # iMessage
    Shape(rf"\[?{_DATED}\]? {_NAME}{_END}"),  # QQ, Discord
    Shape(rf"\[?{_TIMED}\]? {{1,3}}{_LABEL}{_END}", is_sure=False),  # Word's transcripts
    Shape(rf"{_TIMED} --> {CLOCK}\n{_NAME}{_END}"),  # Teams
    Shape(rf"{_NAME}[,:]?[ \t]{{0,3}}[\[(（]{_EITHER}[\])）][:：]?"),  # Rev, Slack, Telegram
    Shape(rf"{_NAME} [—–-] {_RECENT}{_END}"),  # Discord
    Shape(rf"\[{_NAME}\] {_EITHER}{_END}"),  # Zoom's captions
    Shape(rf"{_NAME}(?:[ \t]{{2,8}}|\t){_EITHER}{_END}"),  # Otter, Teams, Slack
    Shape(rf"{_NAME}:?[ \n] {{0,2}}{_EITHER}:?{_END}", is_sure=False),  # WeChat
    Shape(rf"{_LABEL}:[ \t]{{1,20}}(?P<time>\d\d:\d\d(?::\d\d)?) ", is_sure=False),
)
_UNTIMED_SHAPES = (
    # A quotation mark after the colon shows a novel. The first part only saves time.
    Shape(
        rf"(?=[^\n:：]{{1,49}}+[:：])[ \t]{{0,8}}{_LABEL}{_COLON}(?![ \t]*[\"“「『«‘])",
        is_sure=False,
    ),
    Shape(rf"{_NICK} ", is_sure=False, is_log=True),
    Shape(r"[ \t]{0,20}(?P<speaker>[QA])(?:\.[ \t]|\t|  )", is_sure=False),  # as in court
)

_MAY_BEGIN = lazy_pattern(r"\n(?:[^\n:：<]{0,110}+[:：<]|[ \t]*Q[. \t])")
_HAS_TIME = lazy_pattern(r"[:.h](?:(?<=:)\d\d| ?\d\d(?: -|\]| [AaPp]\.?[Mm]))")
_HAS_DAY = lazy_pattern(r"\d[./-] ?\d\d?[./-]|\d{4}|(?i:[ap]\.?m\b)")
# Marks of writing direction, which people cannot see. Inside a line, U+200E marks a placeholder.
_INVISIBLE = "\u200f\u061c\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
_UNFINISHED = lazy_pattern(r".{0,80}\w *\n")
_ENDS_SENTENCE = lazy_pattern(r"[.!?。！？…][\"”’」]?[ \t]*\n")


def find_shape(start: str) -> Shape | None:
    """The shape of its turns, if a text that starts so is a chat or a transcript."""
    if len(_MAY_BEGIN.findall("\n" + start[:_SAMPLE_CHARACTERS])) < 2:  # spares most prose the rest
        return None
    sample = _cleaned(start[:_SAMPLE_CHARACTERS])
    is_timed = len(_HAS_TIME.findall(sample)) > 1
    shapes = _TIMED_SHAPES + _UNTIMED_SHAPES if is_timed else _UNTIMED_SHAPES
    found = {}
    for shape in shapes:
        preamble, turns = _split(sample, shape)
        if _are_turns(preamble, turns, shape):
            found[shape] = sum(bool(turn.speaker) for turn in turns)
    # Of those that fit about as many turns, the first says most about them.
    return next((shape for shape in found if found[shape] >= 0.8 * max(found.values())), None)


def is_headless_chat(start: str) -> bool:
    """Whether it has turns, and no row above them that could name their columns."""
    shape = find_shape(start)
    preamble, turns = _split(_cleaned(start), shape) if shape else ("", [])
    has_header = any(mark in preamble.strip().rpartition("\n")[2] for mark in "\t;|")
    return bool(turns) and not has_header and not any("\t" in each.text.strip() for each in turns)


def read_turns(file: File, text: str, shape: Shape) -> Iterator[Document] | None:
    """None if the rest of the text does not bear out its start."""
    preamble, turns = _split(_cleaned(text), shape)
    if not _are_turns(preamble, turns, shape):
        return None
    is_chat = shape.is_log or bool(_HAS_DAY.search(turns[0].time))
    turns = list(_with_days(preamble, turns)) if shape.is_log else _with_speakers(turns)
    spoken = [turn for turn in turns if turn.speaker or not shape.is_log]
    left_out = len(turns) - len(spoken)
    if _ENDS_SENTENCE.search(preamble + "\n"):
        spoken.insert(0, Turn("", "", preamble))
    else:
        left_out += sum(bool(line.strip()) for line in preamble.split("\n"))
    return documents_of_turns(file, spoken, left_out, is_chat=is_chat)


def documents_of_turns(
    file: File, turns: Iterable[Turn], left_out: int = 0, *, is_chat: bool = False
) -> Iterator[Document]:
    file.note(
        tr_noop(
            "{file} was read as a chat or a transcript: each turn is a document, with “speaker” and "
            "“time” as columns. “Read as: Plain text” undoes that."
        )
    )
    parts = []
    for turn in turns:
        text, count = without_placeholders(turn.text, is_chat=is_chat)
        parts.append(turn._replace(text=text))
        left_out += count
    if left_out:
        file.note(
            tr_noop(
                "{file}: {count} headings, notices and placeholders, such as [Photo] or [laughs], "
                "are no speaker's words, and were left out."
            ),
            count=left_out,
        )
    return documents_of_parts(file, ("time", "speaker"), (part._asdict() for part in parts))


def _cleaned(text: str) -> str:
    text = f"\n{text}\n"
    for mark in _INVISIBLE:
        text = text.replace(mark, "")
    return text.replace("\n\u200e", "\n").replace("\u202f", " ").replace("\xa0", " ")


@functools.cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile("\n" + pattern)  # far quicker to search for than ^


def _split(text: str, shape: Shape) -> tuple[str, list[Turn]]:
    """What stands before the first turn, and the turns."""
    starts = list(_compiled(shape.pattern).finditer(text))
    if not shape.is_log:
        starts = _of_speakers(starts)
    bounds = [*(start.start() for start in starts), len(text)]
    turns = [
        Turn(start.groupdict().get("time", ""), _speaker(start), text[start.end() : end])
        for start, end in zip(starts, bounds[1:], strict=True)
    ]
    return text[: bounds[0]], turns


def _of_speakers(starts: list[re.Match[str]]) -> list[re.Match[str]]:
    """Without those, such as “Remember: …” or “see you at 9:30”, that are a part of a turn."""
    counts = Counter(start["speaker"] for start in starts)

    def is_speaker(start: re.Match[str]) -> bool:
        label, time = start["speaker"], start.groupdict().get("time", "")
        if not label or (time and (counts[label] > 1 or _HAS_DAY.search(time))):
            return True
        goes_on = not time and start.string[start.end() : start.end() + 2].islower()
        return is_name(label) and (counts[label] > 1 or not (label[0].islower() or goes_on))

    def is_heading(start: re.Match[str]) -> bool:
        """Such as “Place: the town hall”, above the first turn."""
        is_bare = counts[start["speaker"]] == 1 and "time" not in start.groupdict()
        return is_bare and bool(_UNFINISHED.match(start.string, start.end()))

    return list(itertools.dropwhile(is_heading, filter(is_speaker, starts)))


def _speaker(start: re.Match[str]) -> str:
    return (start["speaker"] or "").strip("\u200e~ ")


def _are_turns(preamble: str, turns: Sequence[Turn], shape: Shape) -> bool:
    named = [turn for turn in turns if turn.speaker]
    speakers = [turn.speaker for turn in named]
    sizes = [len(turn.text) for turn in turns]
    if len(named) < max(2, len(turns) / 3) or len(preamble) > max(_LONGEST_PREAMBLE, sum(sizes)):
        return False
    # Prose may quote a few turns, and then has many more paragraphs than those.
    texts = [preamble, *(turn.text + "\n" for turn in turns)]
    lengths = [len(_ENDS_SENTENCE.findall(text)) for text in texts]
    around = lengths[0] + lengths[-1]
    if around > max(8, sum(lengths) / 2, len(turns)) or sum(lengths) > 8 * len(turns):
        return False
    if sum(bool(turn.text.strip()) for turn in named) < len(named) / 2:  # such as a timetable
        return False
    # A diary has a date before each entry too. A program's notices are seldom sentences.
    entries = [
        turn for turn in turns if not turn.speaker and _ENDS_SENTENCE.search(turn.text + "\n")
    ]
    if shape.is_log and len(entries) > max(2, len(named) / 2):
        return False
    if not shape.is_sure:
        return is_conversation(named) and sum(lengths) <= 5 * len(turns) and _run_forward(named)
    # In a short one nobody may speak twice. A timetable has neither seconds nor a date on each line.
    time = named[0].time
    is_stamped = time.count(":") == 2 or (shape.is_log and bool(_HAS_DAY.search(time)))
    return recur(speakers) or (is_stamped and all(map(is_name, speakers)))


def _run_forward(turns: Sequence[Turn]) -> bool:
    """Whether their clocks mostly do, unlike the chapters and verses of quotations."""
    clocks = [turn.time.split(":") for turn in turns if turn.time.replace(":", "").isdecimal()]
    times = [(len(clock), *map(int, clock)) for clock in clocks]
    return sum(one > other for one, other in itertools.pairwise(times)) <= len(times) / 5


def _with_speakers(turns: Iterable[Turn]) -> list[Turn]:
    """After a time without a name, the same speaker goes on."""
    filled = itertools.accumulate(
        turns, lambda last, turn: turn._replace(speaker=turn.speaker or last.speaker)
    )
    return list(filled)


def _with_days(preamble: str, turns: Iterable[Turn]) -> Iterator[Turn]:
    """A log names each day on a line of its own, which belongs to the times below it."""
    weekday = r"[ ,(（]{0,2}[^\W\d]{0,12}[ ,.)）]{0,2}"
    divider = _compiled(
        rf"(?:-{{3,30}} (?:Day changed |Log opened )?)?{weekday}({DATE}){weekday}-{{0,30}}\s*\Z"
    )
    day = ""
    for turn in itertools.chain([Turn("", "", preamble)], turns):
        last_line = turn.text.rstrip().rfind("\n")
        found = divider.match(turn.text, last_line) if last_line >= 0 else None
        if turn.time or turn.speaker:
            time = turn.time if re.match(DATE, turn.time) else f"{day} {turn.time}".strip()
            yield Turn(time, turn.speaker, turn.text[:last_line] if found else turn.text)
        day = found[1] if found else day
