"""Takes out the marks that writers may leave off, so that a word has one spelling.

Marks that a language's spelling requires stay: accents, the hamza, й, and Yiddish's points.
"""

import re
import unicodedata

from wvstudio.common import lazy_pattern

_ARABIC = "\u0610-\u061a\u064b-\u0652\u0670\u06d6-\u06dc\u06df-\u06e8\u06ea-\u06ed"
_HEBREW = "\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7"
_GLYPH_CHOICES = "\ufe00-\ufe0e\U000e0100-\U000e01ef"
_VOWEL_MARKS = lazy_pattern(f"[{_ARABIC}{_HEBREW}{_GLYPH_CHOICES}]")
_VOWEL_MARKS_IN_YIDDISH = lazy_pattern(f"[{_ARABIC}{_GLYPH_CHOICES}]")
# Where the accent makes another letter, as in ѓ and ѝ, normalising has already joined the two.
_CYRILLIC_STRESS = lazy_pattern("[\u0300\u0301](?<=[\u0400-\u04ff].)")
_YO = lazy_pattern(r"[ёЁ](?<!\b[вВ][сС].)")  # всё, “everything”, is not все, “everyone”
_ROMANIAN_COMMAS = str.maketrans("şţŞŢ", "șțȘȚ")
# A Vietnamese syllable that ends in oa, oe or uy has its tone on either vowel: hoà is hòa.
_LATE_TONE = lazy_pattern(r"(?:o[àáảãạèéẻẽẹ]|(?<!q)u[ỳýỷỹỵ])\b", re.IGNORECASE)
LANGUAGES = ("ru", "ro", "vi", "yi")  # those that have a rule of their own


def without_optional_marks(text: str, language: str) -> str:
    """`text` is in composed form."""
    text = (_VOWEL_MARKS_IN_YIDDISH if language == "yi" else _VOWEL_MARKS).sub("", text)
    text = _CYRILLIC_STRESS.sub("", text).replace("ٱ", "ا")
    if language == "ru":
        return _YO.sub(lambda found: "е" if found[0] == "ё" else "Е", text)
    if language == "ro":
        return text.translate(_ROMANIAN_COMMAS)
    if language == "vi":
        return _LATE_TONE.sub(_with_early_tone, text)
    return text


def _with_early_tone(found: re.Match[str]) -> str:
    first, second, tone = list(unicodedata.normalize("NFD", found[0]))
    return unicodedata.normalize("NFC", first + tone + second)
