"""Cuts a sentence into words. Texts and questions both go through here.

A sentence is split at ASCII whitespace into pieces, and no token spans two of them.
That lets the reader tokenise every distinct piece just once, many at a time.
"""

import functools
import re
import unicodedata
from collections.abc import Sequence
from typing import Any

from wvstudio.settings import Reading
from wvstudio.text.words.chinese import Segmenter

START = "<s>"
END = "</s>"
UNKNOWN = "<unk>"
NUMBER = "<num>"
MODES = ("words", "whitespace", "chinese", "unspaced", "characters")

# Scripts that put no spaces between words: Chinese characters, Japanese syllables,
# and Thai, Lao, Tibetan, Burmese and Khmer.
_HAN = "\u3005-\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003134f"
_KANA = "\u3041-\u3096\u30a1-\u30fa\u30fc\u31f0-\u31ff\uff66-\uff9d"
_THAI_AND_KIN = "\u0e01-\u0e3a\u0e40-\u0e4e\u0e81-\u0ecd\u0f40-\u0fbc\u1000-\u103f\u1780-\u17d3"
_UNSPACED = _HAN + _KANA + _THAI_AND_KIN
HAN = re.compile(f"[{_HAN}]")
UNSPACED = re.compile(f"[{_UNSPACED}]")
OTHER_UNSPACED = re.compile(f"[{_KANA}{_THAI_AND_KIN}]")
# A hyphen after a letter and at a line's end, where the next line goes on with no capital A-Z.
LINE_END_HYPHEN = re.compile(r"[-‐¬⸗](?<=[^\W\d_].)[ \t]*\n[ \t]*(?=[^\W\d_A-Z])")

# A line break between two characters of an unspaced script.
_WRAP_IN_UNSPACED = re.compile(f"\n(?<=[{_UNSPACED}]\n)[ \t\u3000]*(?=[{_UNSPACED}])")
_SOFT_HYPHEN = re.compile("\xad(?:[ \t]*\n[ \t]*)?")
_PIECES = re.compile(r"[^ \t\n\r\f\v]+")
# Prepared corpora spell out their own sentence ends and unknown words.
_MARKERS = re.compile("^(?:</?[sS]>|<UNK>)$", re.MULTILINE)
_NUMERAL = re.compile(r"\d+(?:[.,]\d+)*")
# Typographic characters and their plain forms. Invisible ones are dropped.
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


@functools.cache
def _pattern(mode: str, punctuation: bool) -> Any:
    """Matches a token, or the line end that closes a piece."""
    if mode == "whitespace":
        return re.compile(r"\n|[^\n]+")
    import regex  # unlike re, it knows the marks inside Hindi and Arabic words

    # \p{L} is a letter, \p{N} a digit, \p{M} a mark such as an accent, and \p{C} a control code.
    # "--" takes one set away from another. \0 stands for no character, as text never holds it.
    unspaced = f"[{_UNSPACED}]" if mode in ("chinese", "unspaced") else r"[\0]"
    first = rf"[[\p{{L}}\p{{N}}]--{unspaced}]"
    continuations = [
        rf"[[\p{{L}}\p{{N}}\p{{M}}]--{unspaced}]+",
        r"(?<=\d)[.,](?=\d)",  # 3.14 and 1,000
        rf"['\u200c\u200d](?={first})",  # didn't, and the invisible joiners of Persian and Hindi
        rf"_(?={first})",  # new_york
    ]
    word = f"{first}(?:{'|'.join(continuations)})*"
    unspaced_character = unspaced + r"\p{M}*"

    choices = [r"\n"]  # the first that matches wins
    if mode != "characters":
        choices.append(r"[a-z]+(?=\n)")  # a short cut for the commonest kind of piece
    choices.append(UNKNOWN)
    choices += {
        "words": [word],
        "chinese": [f"[{_HAN}]+", word, unspaced_character],
        "unspaced": [word, unspaced_character],
        "characters": [r"[\p{L}\p{N}]\p{M}*"],
    }[mode]
    if punctuation:
        choices.append(r"[^\s\p{C}\p{M}]")
    return regex.compile("(?V1)" + "|".join(choices))  # version 1 of the syntax has "--"


def detect_mode(sample: str) -> str | None:
    """The mode that suits the sample's unspaced script, such as Chinese or Japanese.

    None if it has no more of one than a stray name. Other scripts read alike in all three modes.
    """
    if len(sample.encode()) <= 1.002 * len(sample):  # nearly all ASCII
        return None
    runs = re.findall(f"[{_UNSPACED}]+", sample)
    characters = sum(map(len, runs))
    if characters <= len(sample) / 1000:
        return None
    spaces = len(re.findall(f"[{_UNSPACED}] +(?=\\S)", sample))
    if spaces >= max(characters / 6, len(runs) / 2):
        return "words"  # someone has already put spaces between the words
    if len(re.findall(f"[{_KANA}]", sample)) > characters / 10:
        return "unspaced"  # Japanese, which the Chinese dictionary would cut wrongly
    return "chinese"


class Tokenizer:
    def __init__(self, settings: Reading, mode: str, names: Sequence[str] = ()) -> None:
        self.mode = mode
        self._settings = settings
        self._segmenter = Segmenter(map(self.normalise, settings.dictionary), names)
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
        if self._settings.numbers == "merge":
            tokens = [NUMBER if _NUMERAL.fullmatch(token) else token for token in tokens]
        elif self._settings.numbers == "drop":
            tokens = [token for token in tokens if not _NUMERAL.fullmatch(token)]
        if self._stop_words:
            tokens = [token for token in tokens if token not in self._stop_words]
        return tokens

    def tokens(self, sentence: str) -> list[str]:
        lines = "".join(piece + "\n" for piece in _PIECES.findall(self.join_lines(sentence)))
        return [token for token in self.tokens_of_pieces(lines) if token != "\n"]
