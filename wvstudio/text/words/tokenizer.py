"""Cuts a sentence into words. Texts and questions both go through here.

A sentence is split at ASCII whitespace into pieces, and no token spans two of them.
That lets the reader tokenise every distinct piece just once, many at a time.
"""

import functools
import re
import unicodedata
from typing import Any

from wvstudio.settings import Reading
from wvstudio.text.words.chinese import Segmenter

START, END, UNKNOWN, NUMBER = "<s>", "</s>", "<unk>", "<num>"
MODES = ("words", "whitespace", "chinese", "unspaced", "characters")

_HAN = "\u3005-\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003134f"
_KANA = "\u3041-\u3096\u30a1-\u30fa\u30fc\u31f0-\u31ff\uff66-\uff9d"
_THAI_AND_KIN = "\u0e01-\u0e3a\u0e40-\u0e4e\u0e81-\u0ecd\u0f40-\u0fbc\u1000-\u103f\u1780-\u17d3"
_UNSPACED = _HAN + _KANA + _THAI_AND_KIN
HAN = re.compile(f"[{_HAN}]")
UNSPACED = re.compile(f"[{_UNSPACED}]")
OTHER_UNSPACED = re.compile(f"[{_KANA}{_THAI_AND_KIN}]")
LINE_END_HYPHEN = re.compile(r"[-‐¬⸗](?<=[^\W\d_].)[ \t]*\n[ \t]*(?=[^\W\d_A-Z])")

_WRAP_IN_UNSPACED = re.compile(f"\n(?<=[{_UNSPACED}]\n)[ \t\u3000]*(?=[{_UNSPACED}])")
_SOFT_HYPHEN = re.compile("\xad(?:[ \t]*\n[ \t]*)?")
_PIECES = re.compile(r"[^ \t\n\r\f\v]+")
_MARKERS = re.compile("^(?:</?[sS]>|<UNK>)$", re.MULTILINE)
_NUMERAL = re.compile(r"\d+(?:[.,]\d+)*")
_PLAIN = {
    "’": "'",
    "‘": "'",
    "ʼ": "'",
    "´": "'",
    "“": '"',
    "”": '"',
    "\u200b": " ",
    "™": " ",
    "…": ".",
} | dict.fromkeys("\u2060\u200e\u200f\ufeff\ufffd\ufe0f", "")
_ODD = re.compile(f"[{''.join(_PLAIN)}]")
# Letters with their marks. An apostrophe joins letters, and a point or a comma joins digits.
_WORD = r"{first}(?:{rest}|(?<=\d)[.,](?=\d)|['\u200c\u200d](?={first})|_(?={first}))*"


@functools.cache
def _pattern(mode: str, punctuation: bool) -> Any:
    """Matches a token, or the line end that closes a piece."""
    if mode == "whitespace":
        return re.compile(r"\n|[^\n]+")
    import regex  # unlike re, it knows the marks inside Hindi and Arabic words

    unspaced = f"[{_UNSPACED}]" if mode in ("chinese", "unspaced") else r"[\0]"
    word = _WORD.format(
        first=rf"[[\p{{L}}\p{{N}}]--{unspaced}]", rest=rf"[[\p{{L}}\p{{N}}\p{{M}}]--{unspaced}]+"
    )
    choices = {
        "words": [word],
        "chinese": [f"[{_HAN}]+", word, unspaced + r"\p{M}*"],
        "unspaced": [word, unspaced + r"\p{M}*"],
        "characters": [r"[\p{L}\p{N}]\p{M}*"],
    }[mode]
    marks = [r"[^\s\p{C}\p{M}]"] if punctuation else []
    return regex.compile(
        "(?V1)"
        + "|".join(
            [r"\n|[a-z]+(?=\n)" if mode != "characters" else r"\n", UNKNOWN, *choices, *marks]
        )
    )


def detect_mode(sample: str) -> str | None:
    """How to read scripts that need no spaces; None if the sample has no more than a stray name.

    Spaced scripts read alike in all three modes.
    """
    if len(sample.encode()) <= 1.002 * len(sample):
        return None
    runs = re.findall(f"[{_UNSPACED}]+", sample)
    characters = sum(map(len, runs))
    if characters <= len(sample) / 1000:
        return None
    spaces = len(re.findall(f"[{_UNSPACED}] +(?=\\S)", sample))
    if spaces >= max(characters / 6, len(runs) / 2):
        return "words"
    if len(re.findall(f"[{_KANA}]", sample)) > characters / 10:
        return "unspaced"
    return "chinese"


class Tokenizer:
    def __init__(self, settings: Reading, mode: str) -> None:
        self.mode = mode
        self._settings = settings
        self._segmenter = Segmenter(map(self.normalise, settings.dictionary))
        self._stop_words = frozenset(map(self.normalise, settings.stop_words)) - {"\n"}

    def normalise(self, text: str) -> str:
        if not text.isascii():
            if self.mode == "whitespace":
                text = unicodedata.normalize("NFC", text)
            else:  # NFKC also undoes ligatures, the long s and full-width letters
                text = unicodedata.normalize("NFKC", _ODD.sub(lambda odd: _PLAIN[odd[0]], text))
        return text if self._settings.keep_case else text.lower()

    def join_lines(self, sentence: str) -> str:
        """Mends the words that line ends and soft hyphens break."""
        if self._settings.repair_scans:
            sentence = LINE_END_HYPHEN.sub("", sentence)
        if not sentence.isascii():
            if "\xad" in sentence:
                sentence = _SOFT_HYPHEN.sub("", sentence)
            if self.mode == "chinese":
                sentence = _WRAP_IN_UNSPACED.sub("", sentence)
        return sentence

    def tokens_of_pieces(self, lines: str) -> list[str]:
        """The tokens of pieces that stand one to a line, with "\\n" after each piece's."""
        if "<" in lines:
            lines = _MARKERS.sub(lambda found: UNKNOWN if found[0] == "<UNK>" else "", lines)
        lines = self.normalise(lines)
        pattern = _pattern(self.mode, self._settings.keep_punctuation)
        if self.mode == "chinese" and HAN.search(lines):
            tokens = list(self._segmenter.tokens(lines, pattern.findall, HAN.match))
        else:
            tokens = pattern.findall(lines)
        if self._settings.numbers != "keep":
            stand_in = NUMBER if self._settings.numbers == "merge" else ""
            tokens = list(filter(None, (stand_in if _NUMERAL.fullmatch(t) else t for t in tokens)))
        return [t for t in tokens if t not in self._stop_words] if self._stop_words else tokens

    def tokens(self, sentence: str) -> list[str]:
        lines = "".join(piece + "\n" for piece in _PIECES.findall(self.join_lines(sentence)))
        return [token for token in self.tokens_of_pieces(lines) if token != "\n"]
