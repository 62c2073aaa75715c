"""Identifies a text's language, and holds what the languages' words do differently."""

import functools
import re
from typing import Any

from wvstudio.common import lazy_pattern
from wvstudio.text.words import marks

_SAMPLE_CHARACTERS = 3000
_FEWEST_LETTERS = 12
_SURE = 0.4  # the identifier's probability
# These are told far quicker than the identifier loads, which takes most of a second.
_ENGLISH = lazy_pattern(r"\b(?:the|and|of|that|with|you)\b", re.IGNORECASE)
_ENGLISH_SHARE = 0.07  # of all words
_BY_SCRIPT = {
    "ja": (re.compile("[\u3041-\u30fa]"), 0.15),  # each with the share of the letters that shows it
    "zh": (re.compile("[\u4e00-\u9fff]"), 0.4),
    "bo": (re.compile("[\u0f40-\u0f6c]"), 0.5),
}

# Short words that lose their vowel before the next: l'eau is l' and eau.
ELIDED = {
    "fr": "l d j m n s t c ç qu jusqu lorsqu puisqu quoiqu",
    "it": "l d c m n s t v un all dall dell nell sull coll quest quell nessun senz anch dov com cos",
    "ca": "l d m n s t",
}
DOTTED_I = ("tr", "az")  # where the capital of i is İ, and that of ı is I
SPELLINGS = {"fa": {"ي": "ی", "ى": "ی", "ك": "ک"}}  # Persian, as Arabic keyboards type it


def has_own_words(language: str) -> bool:
    """Whether knowing this language changes how words are cut or spelt."""
    return language in (*ELIDED, *DOTTED_I, *SPELLINGS, *marks.LANGUAGES)


def identify(text: str) -> str:
    """An ISO 639 code, or nothing if the text is too short or too odd to tell."""
    start = max(0, (len(text) - _SAMPLE_CHARACTERS) // 2)  # past any foreign title page
    sample = text[start : start + _SAMPLE_CHARACTERS]
    letters = sum(map(str.isalpha, sample))
    for language, (script, share) in _BY_SCRIPT.items():
        if len(script.findall(sample)) > share * letters:
            return language
    if letters < _FEWEST_LETTERS:
        return ""
    english = [word.lower() for word in _ENGLISH.findall(sample)]
    if len(english) > _ENGLISH_SHARE * len(sample.split()) and set(english) != {"of"}:
        return "en"
    language, probability = _identifier().classify(sample.lower() if sample.isupper() else sample)
    return language if probability >= _SURE and language != "zxx" else ""  # zxx: no language


@functools.cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
