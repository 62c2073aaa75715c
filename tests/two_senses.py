"""A table in which “bank” has two senses, and the money sense takes over with the years."""

import csv
import random

MONEY = [
    "loan",
    "cash",
    "deposit",
    "interest",
    "credit",
    "account",
    "cheque",
    "savings",
    "mortgage",
    "teller",
]
RIVER = ["river", "water", "reeds", "mud", "boat", "fish", "willow", "stream", "heron", "ferry"]
MONEY_IN_TEN = {"1900": 2, "1950": 8, "2000": 9}  # of each ten rows


def sentence(draw, topic, word):
    a, b, c, d, e, f = draw.sample(topic, 6)
    return f"The {a} and {b} near {c}, {word} with {d} or {e} of {f}."


def bank_rows(each_year=40):
    """The year, the true sense and the text."""
    draw = random.Random(0)
    rows = []
    for year, money in MONEY_IN_TEN.items():
        for number in range(each_year):
            sense, topic = ("money", MONEY) if number % 10 < money else ("river", RIVER)
            others = [sentence(draw, MONEY, "clerk"), sentence(draw, RIVER, "otter")]
            rows.append((year, sense, " ".join([sentence(draw, topic, "Bank"), *others])))
    return rows


def write_rows(path, rows):
    with open(path, "w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("year", "sense", "text"), *rows])
    return path
