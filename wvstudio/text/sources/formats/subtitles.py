"""SRT, WebVTT and SubStation subtitles: what is said, without times, tags or speakers' labels."""

import html
import re

from wvstudio.text.sources.formats.file import Document, File
from wvstudio.text.sources.formats.web import unwrapped

# WebVTT's header, comments and styles, and the names of its cues. pysubs2 takes them for speech.
_NOT_SPEECH = re.compile(
    r"(?m)(?:\A|(?<=\n\n))(?:(?:NOTE|STYLE|REGION)\b.*\n?(?:.+\n?)*|(?!.*-->).+\n(?=.*-->))"
)
_TAG = re.compile(r"<rt>[^<>]*|<[^<>]{0,200}>")
_ENDS_SENTENCE = re.compile("[.!?…。！？।؟][\"'”’»」)]?$")


def read_subtitles(file: File) -> list[Document]:
    import pysubs2

    # pysubs2 takes quadratic time over a long run of blanks.
    markup = re.sub(r"\n{3,}", "\n\n", re.sub(r"[ \t]+", " ", file.text().lstrip()))
    is_vtt = markup.startswith("WEBVTT")
    if is_vtt:
        markup = _NOT_SPEECH.sub("", markup)
    kind = "vtt" if is_vtt else None if file.source.suffix in (".ass", ".ssa") else "srt"
    events = pysubs2.SSAFile.from_string(markup, kind, keep_html_tags=True)
    if not events:
        raise ValueError("no cue")
    cues = []
    last_line = ""
    for event in events:
        said = "" if event.is_comment else html.unescape(_TAG.sub("", event.plaintext))
        lines = [line.strip() for line in said.split("\n") if line.strip()]
        # Automatic captions roll: each cue begins with the last line of the one before.
        fresh = lines[1:] if is_vtt and lines[:1] == [last_line] else lines
        last_line = lines[-1] if lines else last_line
        if fresh:
            cues.append(unwrapped("\n".join(fresh)))
    # With punctuation, a sentence runs on from cue to cue. Without, a cue is all that there is.
    is_punctuated = sum(bool(_ENDS_SENTENCE.search(cue[-3:])) for cue in cues) > len(cues) / 4
    return file.as_document(unwrapped("\n".join(cues)) if is_punctuated else "\n\n".join(cues))
