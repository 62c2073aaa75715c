"""Reads the number in a heading: 12, XII, Twelve or 十二."""

import functools
import itertools
import re
import unicodedata

CHINESE_NUMERAL = "[〇○零一二两兩三四五六七八九十廿卅百千]+"
_CHINESE_UNITS = {"十": 10, "百": 100, "千": 1000}
_ROMAN = re.compile(r"(?=[cdlxvi])(cd|d?c{0,3})(xc|xl|l?x{0,3})(ix|iv|v?i{0,4})\b", re.IGNORECASE)
_ROMAN_VALUES = {"i": 1, "v": 5, "x": 10, "l": 50, "c": 100, "d": 500}
_LANGUAGES = ("ru", "uk", "pl", "cs", "sv", "da", "nl", "pt", "it", "es", "de", "fr", "en")
_FORMS = ("numbering", "ordinal", "ordinal-masculine", "ordinal-feminine", "ordinal-s")
_HIGHEST_SPELLED = 150
_MOST_WORDS = 5  # in a number, as in “one hundred and twenty-one”
_WORD = re.compile(r"[^\W\d_]+")


def leading_number(text: str) -> tuple[int, str] | None:
    """The number that the text begins with, and the rest of it."""
    if digits := re.match(r"\d{1,4}(?!\d)", text):
        return int(digits[0]), text[digits.end() :]
    if chinese := re.match(CHINESE_NUMERAL, text):
        return _chinese(chinese[0]), text[chinese.end() :]
    if (roman := _ROMAN.match(text)) and roman[0]:
        values = [_ROMAN_VALUES.get(letter, 1) for letter in roman[0].lower()]
        pairs = zip(values, [*values[1:], 0], strict=True)
        return sum(-value if value < after else value for value, after in pairs), text[
            roman.end() :
        ]
    return _spelled(text)


def _spelled(text: str) -> tuple[int, str] | None:
    words = itertools.islice(_WORD.finditer(text), _MOST_WORDS) if text[:1].isalpha() else ()
    found, key = None, ""
    for word in words:
        key += _key(word[0])
        if key in _spellings() and _key(word[0]):
            found = _spellings()[key], text[word.end() :]
        if text[word.end() : word.end() + 1] not in " -":
            break
    return found


def _key(word: str) -> str:
    """“Chapter the First” and “one hundred and one” have words that ICU leaves out."""
    return "" if word.casefold() in ("the", "and") else word.casefold()


@functools.cache
def _spellings() -> dict[str, int]:
    from icu4py.messageformat import MessageFormat

    spellings = {}
    for language, form in itertools.product(_LANGUAGES, _FORMS):
        speller = MessageFormat(f"{{n,spellout,%spellout-{form}}}", language)
        for number in range(1, _HIGHEST_SPELLED + 1):
            spellings["".join(map(_key, _WORD.findall(speller.format({"n": number}))))] = number
    return spellings


def _chinese(numeral: str) -> int:
    """With units, as in 一百十二, or digit by digit, as in 一一二."""
    numeral = numeral.replace("廿", "二十").replace("卅", "三十").replace("○", "〇")
    total = digits = 0
    for character in numeral:
        if character in _CHINESE_UNITS:
            total += (digits or 1) * _CHINESE_UNITS[character]
            digits = 0
        else:
            digits = 10 * digits + int(unicodedata.numeric(character, 2))  # 两 has no value there
    return total + digits
