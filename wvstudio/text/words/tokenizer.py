"""Cuts a sentence into words. Texts and questions both go through here.

A sentence is split at ASCII whitespace into pieces, and no token spans two of them.
That lets the reader tokenise every distinct piece just once, many at a time. The user's own
words do span pieces, so the few sentences that may hold one are read again as a whole.
"""

import functools
import re
import unicodedata
from collections.abc import Callable, Container, Sequence
from typing import Any

from wvstudio.common import lazy_pattern
from wvstudio.settings import Reading
from wvstudio.settings.reading import variants_of
from wvstudio.text import limits
from wvstudio.text.words import language as languages
from wvstudio.text.words.chinese import Segmenter
from wvstudio.text.words.marks import without_optional_marks
from wvstudio.text.words.own_words import Joined, OwnWords

START = "<s>"
END = "</s>"
UNKNOWN = "<unk>"
NUMBER = "<num>"
CUE = "\0"  # in place of a token that may belong to one of the user's own words
MODES = ("words", "whitespace", "chinese", "unspaced", "characters")

# Scripts that put no spaces between words: Chinese characters, Japanese syllables,
# and Thai, Lao, Tibetan, Burmese and Khmer.
_HAN = "\u3005-\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003134f"
_KANA = "\u3041-\u3096\u30a1-\u30fa\u30fc\u31f0-\u31ff\uff66-\uff9d"
_THAI_AND_KIN = "\u0e01-\u0e3a\u0e40-\u0e4e\u0e81-\u0ecd\u0f40-\u0fbc\u1000-\u103f\u1780-\u17d3"
_UNSPACED = _HAN + _KANA + _THAI_AND_KIN
HAN = lazy_pattern(f"[{_HAN}]")
UNSPACED = lazy_pattern(f"[{_UNSPACED}]")
OTHER_UNSPACED = lazy_pattern(f"[{_KANA}{_THAI_AND_KIN}]")
# A hyphen after a letter and at a line's end, where the next line goes on with no capital A-Z.
LINE_END_HYPHEN = lazy_pattern(r"[-‐¬⸗](?<=[^\W\d_].)[ \t]*\n[ \t]*(?=[^\W\d_A-Z])")

# A line break between two characters of an unspaced script.
_WRAP_IN_UNSPACED = lazy_pattern(f"\n(?<=[{_UNSPACED}]\n)[ \t\u3000]*(?=[{_UNSPACED}])")
# Spaces between Chinese characters, which scans and PDFs leave in the middle of words.
_STRAY_SPACE = lazy_pattern(f" (?<=[{_HAN}] ) *(?=[{_HAN}])")
# The same, but for the space that ends a hashtag or a mention, which is the group.
_STRAY_SPACE_AMONG_TAGS = lazy_pattern(rf"([#＃@＠]\w+ +)|{_STRAY_SPACE.pattern}")
_TAG_SIGN = lazy_pattern("[#＃@＠]")
_CLOSED_HASHTAG = lazy_pattern(rf"(#(?=\w{{0,40}}[{_HAN}])\w+)#")  # as in Chinese: #话题#
_IN_ADDRESS = r"a-zà-ɏа-я\d\-"
# A link runs to a space, or to the Chinese that follows it.
_LINK = lazy_pattern(
    r"(?:(?:https?|ftp)://|\bwww\.(?=\w)|(?<![\w.@-])[a-z\d.-]{1,60}\.(?:com|org|net|edu|gov|info|[a-z]{2})/)"
    rf"(?-i:[^\s\u3000-\u303f\uff00-\uffef{_UNSPACED}]*)"  # with case, it compiles far quicker
    rf"|(?:mailto:)?(?<![{_IN_ADDRESS}._+])[{_IN_ADDRESS}._+]{{1,64}}"
    rf"@[{_IN_ADDRESS}]{{1,63}}(?:\.[{_IN_ADDRESS}]{{1,63}}){{1,8}}",
    re.IGNORECASE,
)
_LINK_SIGN = lazy_pattern(r"/|@|ww\.|WW\.")
# Persian is typed with and without the half-space, and Arabic with and without stretching.
_ARABIC_FILLER = lazy_pattern("[\u200c\u0640](?<=[\u0600-\u06ff].)")
_SOFT_HYPHEN = lazy_pattern("\xad(?:[ \t]*\n[ \t]*)?")
PIECES = lazy_pattern(r"[^ \t\n\r\f\v]+")
# Prepared corpora spell out their own sentence ends and unknown words.
_MARKERS = lazy_pattern("^(?:</?[sS]>|<UNK>)$", re.MULTILINE)
_NUMERAL = lazy_pattern(r"\d+(?:[.,]\d+)*")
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
# NFKC would change these too, but slowly, and nearly every line of Chinese has one.
_PLAIN |= dict(zip("，：；？！（）\u3000", ",:;?!() ", strict=True))
# Hebrew's two marks as keyboards type them. And NFKC takes a vowel of Thai and of Lao apart.
_RESPELT = {"׳": "'", "״": '"', "\u0e4d\u0e32": "\u0e33", "\u0ecd\u0eb2": "\u0eb3"}


@functools.cache
def _pattern(mode: str, punctuation: bool, language: str | None, hashtags: bool) -> Any:
    """Matches a token, or the line end that closes a piece. None is the same rules for all."""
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
    unspaced_character = unspaced + r"\p{M}*"
    if language is not None:
        continuations.append('(?<=[א-ת])"(?=[א-ת])')  # in Hebrew's abbreviations
        others = _UNSPACED if mode == "unspaced" else _KANA + _THAI_AND_KIN
        unspaced_character = rf"[{others}][{others}\p{{M}}]*"  # a whole run, to be cut later
    word = f"{first}(?:{'|'.join(continuations)})*"
    if elided := languages.ELIDED.get(language or ""):
        word = f"(?i:{elided.replace(' ', '|')})'|{word}"

    choices = [r"\n"]  # the first that matches wins
    if mode != "characters":
        choices.append(r'[a-z]++(?=[\n,.;:)"])')  # a short cut for the commonest kinds of piece
    choices.append(UNKNOWN)
    choices += {
        "words": [word],
        "chinese": [f"[{_HAN}]+", word, unspaced_character],
        "unspaced": [word, unspaced_character],
        "characters": [r"[\p{L}\p{N}]\p{M}*"],
    }[mode]
    if hashtags and mode != "characters":
        # Not inside a word or an entity (C#m, &#x27;), and not a bare number (#1).
        opening = rf"(?:(?<![[\w&#@]--[{_UNSPACED}]])|(?<=#\w{{1,60}}))"
        choices.append(rf"(?=[#@]){opening}[#@](?=[\d_]*\p{{L}})\w+")
    if hashtags:
        # \X is all that shows as one picture. ©, arrows and square bullets are only symbols.
        choices.append(r"(?=[\p{Emoji}--[\0-\u2319\u25a0-\u25ff]])\X")
    if punctuation:
        choices.append(r"[^\s\p{C}\p{M}]")
    return regex.compile("(?V1)" + "|".join(choices))  # version 1 of the syntax has "--"


def detect_mode(sample: str, settings: Reading) -> str | None:
    """The mode that suits the sample's unspaced script, such as Chinese or Japanese.

    None if it has no more of one than a stray name. Other scripts read alike in all three modes.
    """
    if len(sample.encode()) <= 1.002 * len(sample):  # nearly all ASCII
        return None
    runs = re.findall(f"[{_UNSPACED}]+", sample)
    characters = sum(map(len, runs))
    if characters <= len(sample) / 1000:
        return None
    by_language = settings.word_rules == "language"
    spaces = len(re.findall(f"[{_UNSPACED}] +(?=\\S)", sample))
    is_cut = spaces >= max(characters / 6, len(runs) / 2)
    if is_cut and not (by_language and is_spaced_out(sample)):
        return "words"  # someone has already put spaces between the words
    if len(re.findall(f"[{_KANA}]", sample)) > characters / 10:
        return "unspaced"  # Japanese, which the Chinese dictionary would cut wrongly
    is_other = settings.language == "ja" or len(HAN.findall(sample)) < characters / 2
    return "unspaced" if by_language and is_other else "chinese"


def is_spaced_out(sample: str) -> bool:
    """Whether its Chinese has a space after every character, perhaps but for titles and the like.

    Text that is cut into words has short runs of characters, in the same lines as single ones.
    """
    lines = [re.findall(f"[{_HAN}]+", line) for line in sample.split("\n")]
    single = [run for runs in lines for run in runs if len(run) == 1]
    longer = [len(run) for runs in lines for run in runs if len(run) > 1]
    if len(set(single)) < 20 or len(single) < len(longer):  # a lesson's few words are not
        return False
    in_own_lines = sum(len(runs) for runs in lines if all(len(run) == 1 for run in runs))
    has_few_words = len(single) > 0.97 * (len(single) + len(longer))
    return has_few_words or in_own_lines > 0.9 * len(single) or sum(longer) > 3 * len(longer)


def without_links(text: str) -> str:
    """`text` has a piece on each line. Few hold a link, so only those meet the slow pattern."""
    parts = []
    done = 0
    while sign := _LINK_SIGN.search(text, done):
        start = max(done, text.rfind("\n", done, sign.start()))
        end = text.find("\n", sign.end())
        end = len(text) if end < 0 else end
        parts += [text[done:start], _LINK.sub(" ", text[start:end])]
        done = end
    return "".join([*parts, text[done:]])


@functools.cache
def _too_many_marks() -> Any:
    import regex

    return regex.compile(rf"([\p{{M}}\uff9e\uff9f]{{{limits.MARKS}}})[\p{{M}}\uff9e\uff9f]+")


def _beyond_ascii(change: Callable[[str], str], text: str) -> str:
    """Applies a slow change to just the lines that are not all ASCII."""
    lines = text.split("\n")
    numbers = [number for number, line in enumerate(lines) if not line.isascii()]
    changed = change("\n".join([lines[number] for number in numbers]))
    for number, line in zip(numbers, changed.split("\n"), strict=True):
        lines[number] = line
    return "\n".join(lines)


def join_words(words: list[str]) -> str:
    """With spaces, except between words of a script that has none."""
    return "".join(
        word
        if not index or (UNSPACED.match(word) and UNSPACED.match(words[index - 1][-1]))
        else " " + word
        for index, word in enumerate(words)
    )


def phrase_name(first: str, second: str) -> str:
    if UNSPACED.match(second) and UNSPACED.match(first[-1]):
        return first + second
    return f"{first}_{second}"


def _by_dictionary(run: str) -> list[str]:
    """The words of Japanese, Thai, Lao, Khmer or Burmese, from ICU's dictionaries."""
    from icu4py.breakers import WordBreaker

    return list(WordBreaker(run, "und"))


class Tokenizer:
    def __init__(
        self,
        settings: Reading,
        mode: str,
        language: str,
        names: Sequence[str] = (),
        known: Container[str] | None = None,
    ) -> None:
        """`known` are the words of a text already read: only the phrases that it has are joined."""
        self.mode = mode
        self.found_links = False
        # Projects keep their rules, so that a question is cut as their text was.
        self._by_language = settings.word_rules == "language"
        self._language = language if self._by_language else None
        self._has_hashtags = self._by_language and settings.hashtags == "words"
        self._settings = settings
        self._segmenter = Segmenter(map(self.normalise, settings.dictionary), names)
        self._stop_words = frozenset(map(self.normalise, settings.stop_words)) - {"\n"}
        self._cuts_punctuation = True  # which an entry of the user's may have, or be parted by
        self.own_words = OwnWords(
            lambda entry: self.all_tokens(self._lines_of(entry)),
            self._name_of,
            [entry for entry in settings.dictionary if not entry.isalnum()],
            map(variants_of, settings.same),
            known,
        )
        self._cuts_punctuation = settings.keep_punctuation or bool(self.own_words.cues)
        self.found_links = False  # in the text, whatever the entries had

    def _name_of(self, entry: str) -> str:
        """The word that an entry of the user's becomes."""
        return functools.reduce(phrase_name, self.normalise(entry).split() or [UNKNOWN])

    def normalise(self, text: str) -> str:
        if not text.isascii():
            text = _beyond_ascii(self._in_normal_form, text)
        if self._settings.keep_case:
            return text
        if self._language in languages.DOTTED_I:
            text = text.replace("I", "ı")
        return (text.replace("İ", "i") if self._by_language else text).lower()

    def _in_normal_form(self, text: str) -> str:
        # Normalising sorts each letter's marks, in quadratic time.
        text = _too_many_marks().sub(r"\1", text)
        if self.mode == "whitespace":
            return unicodedata.normalize("NFC", text)
        # NFKC also undoes ligatures, the long s and full-width letters.
        for odd, plain in _PLAIN.items():
            text = text.replace(odd, plain)
        # A line that is in that form already is soon passed over.
        text = "\n".join([unicodedata.normalize("NFKC", line) for line in text.split("\n")])
        return self._respelt(text) if self._by_language else text

    def _respelt(self, text: str) -> str:
        """One spelling for what people type in several ways."""
        for typed, usual in (_RESPELT | languages.SPELLINGS.get(self._language or "", {})).items():
            text = text.replace(typed, usual)
        text = _ARABIC_FILLER.sub("", text)
        if self._settings.optional_marks == "ignore":
            return without_optional_marks(text, self._language or "")
        return text

    @property
    def mends_lines(self) -> bool:
        """Whether `join_lines` may change a sentence that has no soft hyphen."""
        return self._settings.repair_scans or self.mode in ("chinese", "unspaced")

    @property
    def ignores_trimmings(self) -> bool:
        """Whether `Said,` is always read as `said` is."""
        ignores_case = not self._settings.keep_case and self._language not in languages.DOTTED_I
        return self.mode == "words" and ignores_case and not self._cuts_punctuation

    def join_lines(self, sentence: str) -> str:
        """Mends the words that line ends and soft hyphens break."""
        if self._settings.repair_scans:
            sentence = LINE_END_HYPHEN.sub("", sentence)
        if not sentence.isascii():
            if "\xad" in sentence:
                sentence = _SOFT_HYPHEN.sub("", sentence)
            if self.mode == "chinese" or (self.mode == "unspaced" and self._by_language):
                sentence = _WRAP_IN_UNSPACED.sub("", sentence)
            if self.mode == "chinese" and self._by_language and self._settings.tokenizer == "auto":
                if self._has_hashtags and _TAG_SIGN.search(sentence):
                    return _STRAY_SPACE_AMONG_TAGS.sub(r"\1", sentence)
                sentence = _STRAY_SPACE.sub("", sentence)
        return sentence

    def on_one_line(self, written: str) -> str:
        """With its broken words mended, and single spaces."""
        return " ".join(self.join_lines(written).split())

    def tokens_of_pieces(self, lines: str) -> list[str]:
        """The words of pieces that stand one to a line, with "\\n" after each piece's.

        A sentence that has a piece with `CUE` must be read by `tokens` instead.
        """
        tokens = self.all_tokens(lines)
        if cues := self.own_words.cues:
            tokens = [CUE if token in cues else token for token in tokens]
        return self._kept(tokens)

    def all_tokens(self, lines: str) -> list[str]:
        """Before the user's own words are joined, and before any token is left out."""
        if "<" in lines:
            lines = _MARKERS.sub(lambda found: UNKNOWN if found[0] == "<UNK>" else "", lines)
        if self._by_language and self.mode != "whitespace":
            unlinked = without_links(lines)
            self.found_links |= len(unlinked) < len(lines)
            lines = unlinked
        lines = self.normalise(lines)
        if self._has_hashtags and self.mode in ("chinese", "unspaced") and "#" in lines:
            lines = _CLOSED_HASHTAG.sub(r"\1 ", lines)
        return self._cut(lines)

    def _kept(self, tokens: list[str]) -> list[str]:
        has_punctuation = self._cuts_punctuation and self.mode != "whitespace"
        if has_punctuation and not self._settings.keep_punctuation:
            is_word = _pattern(self.mode, False, self._language, self._has_hashtags).match
            tokens = [each for each in tokens if each[1:] or each == CUE or is_word(each)]
        if self._settings.numbers == "merge":
            tokens = [NUMBER if _NUMERAL.fullmatch(token) else token for token in tokens]
        elif self._settings.numbers == "drop":
            tokens = [token for token in tokens if not _NUMERAL.fullmatch(token)]
        if self._stop_words:
            tokens = [token for token in tokens if token not in self._stop_words]
        return tokens

    def _cut(self, lines: str) -> list[str]:
        if self.mode == "whitespace":
            return list(filter(None, lines.replace("\n", " \n ").split(" ")))
        pattern = _pattern(self.mode, self._cuts_punctuation, self._language, self._has_hashtags)
        has_runs = self._by_language and self.mode in ("chinese", "unspaced")
        is_run = UNSPACED.match if self.mode == "unspaced" else OTHER_UNSPACED.match

        def find(text: str) -> list[str]:
            # Unless told, regex gives up Python's lock and takes it again at every match.
            tokens = pattern.findall(text, concurrent=False)
            if not has_runs or (self.mode == "chinese" and not OTHER_UNSPACED.search(text)):
                return tokens
            return [
                word for run in tokens for word in (_by_dictionary(run) if is_run(run) else [run])
            ]

        if self.mode == "chinese" and HAN.search(lines):
            return self._segmenter.tokens(lines, find, HAN.match)
        if has_runs:  # the user's words stay whole here too
            return self._segmenter.tokens(lines, find, lambda token: False)
        return find(lines)

    def _lines_of(self, sentence: str) -> str:
        return "".join(piece + "\n" for piece in PIECES.findall(self.join_lines(sentence)))

    def tokens(self, sentence: str) -> list[str]:
        tokens = self.all_tokens(self._lines_of(sentence))
        if self.own_words.cues:
            tokens = [each.word for each in self.own_words.join(tokens)]
        return self._kept([token for token in tokens if token != "\n"])

    def words_among(self, tokens: list[str]) -> list[Joined]:
        """The words that `all_tokens` become, each with the tokens that it was made of."""
        return [
            Joined(word, each.first, each.last)
            for each in self.own_words.join(tokens)
            if each.word != "\n"
            for word in self._kept([each.word])
        ]
