"""A transcript or lyrics with a time before each line, and no speakers."""

import re

from wvstudio.i18n import tr_noop
from wvstudio.text.sources.formats.file import File

_CLOCK = r"\d\d?:\d\d(?::\d\d)?(?:[.,]\d{1,3})?"
_SPAN = rf"{_CLOCK}(?: ?-+> ?{_CLOCK})?"
# In brackets or on a line of its own, unlike the hours of a timetable.
_STAMP = re.compile(rf"\n(?:[\[(]{_SPAN}[\])] *|{_SPAN} *(?=\n))")
_SAMPLE_CHARACTERS = 1 << 14
_FEWEST = 4


def has_timed_lines(start: str) -> bool:
    sample = "\n" + start[:_SAMPLE_CHARACTERS]
    stamps = len(_STAMP.findall(sample))
    return stamps >= _FEWEST and stamps >= sum(map(bool, sample.split("\n"))) / 4


def without_times(file: File, text: str) -> str:
    text, count = _STAMP.subn("\n", "\n" + text)
    file.note(tr_noop("{file}: {count} times before its lines were left out."), count=count)
    return text.replace("\n\n", "\n")  # a sentence may run on past a time
