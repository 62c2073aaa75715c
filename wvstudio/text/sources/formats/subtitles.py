"""SRT, WebVTT and SubStation subtitles: what is said, and by whom if they name their speakers."""

import html
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from wvstudio.i18n import tr_noop
from wvstudio.text.sources.formats.file import Document, File
from wvstudio.text.sources.formats.speakers import Turn, is_name, recur
from wvstudio.text.sources.formats.turns import documents_of_turns
from wvstudio.text.sources.formats.web import unwrapped

# WebVTT's header, comments and styles, and the names of its cues. pysubs2 takes them for speech.
_NOT_SPEECH = re.compile(
    r"(?m)(?:\A|(?<=\n\n))(?:(?:NOTE|STYLE|REGION)\b.*\n?(?:.+\n?)*|(?!.*-->).+\n(?=.*-->))"
)
_SUBVIEWER_TIMES = re.compile(r"(?m)^(\d+:\d\d:\d\d\.\d+),(?=\d+:\d\d:\d\d\.\d+ ?$)")
_DRAWING = re.compile(r"\{[^{}]*\\p[1-9][^{}]*\}.*?(?:\{[^{}]*\\p0[^{}]*\}|$)")
_TAG = re.compile(r"<rt>[^<>]*|<[^<>]{0,200}>")
_VOICE = re.compile(r"<v(?:\.[\w.-]+)? ([^<>\n]{1,100})>")
_LABEL = re.compile(r"(?:- ?|>> ?)?(?:\[([^\[\]]{1,60})\]:|([^\W\d][^:：!?\"“]{0,59})(?:: |：|:$))")
_SOUND = re.compile(r"\[[^\[\]]{1,40}\]")  # such as [Music]
_ENDS_SENTENCE = re.compile("[.!?…。！？।؟][\"'”’»」)]?$")

Cue = list[Turn]  # its lines


def read_subtitles(file: File) -> Iterable[Document]:
    cues = _without_rolling(file, [_lines(event) for event in _events(file)])
    cues = list(_with_labels(cues))
    # With punctuation, a sentence runs on from cue to cue. Without, a cue is all that there is.
    ends = sum(bool(_ENDS_SENTENCE.search(cue[-1].text[-3:])) for cue in cues)
    turns = list(_turns(cues, between_cues="\n" if ends > len(cues) / 4 else "\n\n"))
    if any(turn.speaker for turn in turns):
        return documents_of_turns(file, turns)
    text, sounds = _SOUND.subn("", "".join(turn.text for turn in turns))
    if sounds:
        file.note(tr_noop("{file}: {count} sounds, such as [Music], were left out."), count=sounds)
    return file.as_document(text)


def _events(file: File) -> list[Any]:
    import pysubs2

    # pysubs2 takes quadratic time over a long run of blanks.
    markup = re.sub(r"\n{3,}", "\n\n", re.sub(r"[ \t]+", " ", file.text().lstrip()))
    markup = _SUBVIEWER_TIMES.sub(r"\1 --> ", markup)  # which makes it SRT
    is_vtt = markup.startswith("WEBVTT")
    if is_vtt:
        markup = _NOT_SPEECH.sub("", markup)
    kind = "vtt" if is_vtt else None if file.source.suffix in (".ass", ".ssa") else "srt"
    events = pysubs2.SSAFile.from_string(markup, kind, keep_html_tags=True)
    if not events:
        raise ValueError("no cue")
    return [event for event in events if not event.is_comment]


def _lines(event: Any) -> Cue:
    event.text = _DRAWING.sub("", event.text)
    seconds = event.start // 1000
    time = f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}"
    pieces = [event.name, *_VOICE.split(event.plaintext)]  # a voice, what it says, and so on
    return [
        Turn(time, html.unescape(voice).strip(), line.strip())
        for voice, said in zip(pieces[::2], pieces[1::2], strict=True)
        for line in html.unescape(_TAG.sub("", said)).split("\n")
        if line.strip()
    ]


def _without_rolling(file: File, cues: list[Cue]) -> list[Cue]:
    """Automatic captions roll: a cue begins with the last lines of the one before, or grows from it."""
    cues = list(filter(None, cues))
    fresh = [_fresh(cue, before) for cue, before in zip(cues, [[], *cues], strict=False)]
    repeating = [cue for cue, new in zip(cues, fresh, strict=True) if cue != new]
    goes_on = any(new and cue != new for cue, new in zip(cues, fresh, strict=True))
    if len(repeating) < len(cues) / 3 or not goes_on:  # people repeat themselves too
        return cues
    file.note(tr_noop("{file}: its captions roll, so lines that they repeat were read only once."))
    return list(filter(None, fresh))


def _fresh(cue: Cue, before: Cue) -> Cue:
    old, new = ([line.text for line in lines[-4:]] for lines in (before, cue[:4]))
    for count in range(min(len(old), len(new)), 0, -1):
        last = cue[count - 1]
        if old[-count:-1] == new[: count - 1] and f"{last.text} ".startswith(f"{old[-1]} "):
            grown = last.text[len(old[-1]) :].strip()
            return [last._replace(text=grown)] * bool(grown) + cue[count:]
    return cue


def _with_labels(cues: list[Cue]) -> Iterator[Cue]:
    """“Name:” before a line names its speaker, if many cues have such a label and the names recur."""
    labels = Counter(filter(None, (_label(line)[0] for cue in cues for line in cue)))
    if labels.total() >= 0.8 * len(cues) > 1:
        is_labelled = recur(list(labels.elements())) or all(map(is_name, labels))
    else:  # a film names only the odd speaker who is out of sight
        is_labelled = labels.total() >= len(cues) / 5 and len(labels) > 1
        is_labelled = is_labelled and recur(list(labels.elements()))
    for cue in cues:
        lines = []
        for line in cue:
            label, said = _label(line)
            is_speaker = is_labelled and label and (labels[label] > 1 or is_name(label))
            lines.append(Turn(line.time, label, said) if is_speaker else line)
        yield lines


def _label(line: Turn) -> tuple[str, str]:
    found = None if line.speaker else _LABEL.match(line.text)
    return (found[1] or found[2], line.text[found.end() :]) if found else ("", line.text)


def _turns(cues: list[Cue], between_cues: str) -> Iterator[Turn]:
    """A speaker goes on until another is named."""
    turns: list[tuple[Turn, list[str]]] = []
    for cue in cues:
        for line in cue:
            if not turns or line.speaker not in ("", turns[-1][0].speaker):
                turns.append((line, []))
            turns[-1][1].extend([line.text, "\n"])
        turns[-1][1][-1] = between_cues
    for first, pieces in turns:
        yield first._replace(text="\n\n".join(map(unwrapped, "".join(pieces).split("\n\n"))))
