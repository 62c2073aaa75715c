"""Patterns for dates and times as programs write them, in any language. They are not parsed here."""

_WORD = r"[^\W\d_]{3,12}\.?"  # the name of a month
DATE = (
    r"(?:\d{1,4}[./-] ?\d\d?[./-] ?\d{1,4}\.?"
    r"|\d{4} ?[年년] ?\d\d? ?[月월] ?\d\d? ?[日일]"
    rf"|\d\d?(?:\.|er|st|nd|rd|th)?[ -](?:de )?{_WORD},?[ -](?:de )?(?:\d{{4}}|\d\d(?![\d:]))"
    rf"|{_WORD} \d\d?(?:st|nd|rd|th)?,? \d{{4}})"
)
_HALF_OF_DAY = r"(?: ?(?i:[ap]\.? ?m\b\.?|[vn]m\.|vorm\.|nachm\.|uhr\b)| [صم]\b| (?:UTC|GMT|[+-]\d\d[03]0)\b|Z\b)?"
_BEFORE_CLOCK = r"(?:(?:[上中下]午|凌晨|清晨|早上|傍晚|晚上|午[前後]|오[전후]) ?)?"
# A time of day, or the time since a recording began.
CLOCK = rf"{_BEFORE_CLOCK}\d{{1,3}}:\d\d?(?::\d\d?)?(?:[.,]\d{{1,3}})?(?![\d]|:\d){_HALF_OF_DAY}"
# After a date, a clock is known by less. The word between them is such as “at”, “klo” or “à”.
_AFTER_DATE = (
    r"(?:T|[,،]? {1,2}(?:[^\W\d]{1,7}\.? ?)?)\d\d?(?:[:.h]| h )\d\d(?:[:.]\d\d(?:\.\d{1,6})?)?"
)
DATE_TIME = rf"(?:{DATE}{_AFTER_DATE}{_HALF_OF_DAY}|{CLOCK}, {DATE})"
