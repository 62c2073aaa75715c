"""Whether a point after a Russian word ends the sentence, or only an abbreviation."""

import re

# These stand before a name, a term or a number, so they do not end a sentence.
_LEADING = """
    г гор ул пер пр просп пл наб бул ш пос дер с д ст р оз о м корп кв стр оф каб тел
    проф доц акад тов гр ген полк лейт св свт преп еп кн зав зам дир ред сост изд
    см ср напр ок прим гл табл илл т тт ч п пп англ нем фр франц лат греч рус итал исп
""".split()  # noqa: SIM905
# These follow what they belong to, so they end a sentence if a capital follows.
_TRAILING = """
    гг вв др руб коп долл тыс млн млрд чел шт экз мин сек км кг обл губ рис им
    янв февр апр авг сент окт нояб дек
""".split()  # noqa: SIM905
_LONGEST_STEM = 5  # of an abbreviation that is not listed
_VOWELS = "аеёиоуыэюяьй"  # and the like, which abbreviations are not cut at
_CLOSING_PHRASE = re.compile(r"\b(?:т\. ?[дп]|н\. ?э|и пр)$")  # “and so on”, “of our era”
_AFTER_NUMBER = re.compile(r"[\dIVX]\s?(?:гг?|вв?|р|с|м|см|т|ч)$")  # as a unit
_OPENING_DATE = re.compile(r"\b[А-Я][а-я]*\s[\dIVX–-]+\s?(?:гг?|вв?)$")  # В 1812 г. Наполеон…
_NAMESAKE = re.compile(r"[А-Я](?:\.|\w+(?:[оеё]ва|[иы]на|ого|кой|вой|ко|ича|[лр]я)\b)")


def ends_sentence(before: str, word: str, following: str) -> bool | None:
    """`before` is the text up to the point, which ends in `word`. None leaves the question open."""
    word = word.lower()
    if following[:1].isupper():
        if word == "им":  # “named after”, or else “to them”
            return not _NAMESAKE.match(following)
        if _OPENING_DATE.search(before) or following.startswith("США"):
            return False
        if word in _TRAILING or _CLOSING_PHRASE.search(before) or _AFTER_NUMBER.search(before):
            return True
    if word in _LEADING or word in _TRAILING:
        return False
    uses_capitals = not before.islower()
    is_stem = word.isalpha() and len(word) <= _LONGEST_STEM and word[-1] not in _VOWELS
    return False if is_stem and uses_capitals and following[:1].islower() else None
