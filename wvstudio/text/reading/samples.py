"""The texts offered on the first screen. All are written or generated here."""

import random
from collections.abc import Callable
from dataclasses import dataclass

from wvstudio.common import Progress, no_progress
from wvstudio.i18n import tr, tr_noop
from wvstudio.settings import Reading
from wvstudio.text.corpus import Corpus
from wvstudio.text.reading import village
from wvstudio.text.reading.building import read_corpus
from wvstudio.text.sources.files import Pasted

# A male and a female word, with three things and a verb that go with both.
_PEOPLE = {
    ("king", "queen"): "crown throne palace rules",
    ("prince", "princess"): "castle heir ball rides",
    ("man", "woman"): "street market coat works",
    ("boy", "girl"): "school toys kite plays",
    ("father", "mother"): "children home supper cooks",
    ("brother", "sister"): "twin bedroom secret quarrels",
    ("uncle", "aunt"): "cousin gift letter visits",
    ("actor", "actress"): "stage film costume performs",
}
_GENDERS = (("he", "his", "him", "sir"), ("she", "her", "her", "madam"))
# A country, its capital and its language, with three things that go with them.
_LANDS = {
    ("norland", "norburg", "norish"): "snow fjords furs",
    ("sudia", "sudapolis", "sudian"): "dunes dates camels",
    ("estova", "estograd", "estovan"): "forests amber timber",
    ("westmark", "westhaven", "westic"): "harbours wool cliffs",
    ("altara", "altaville", "altaran"): "peaks cheese glaciers",
    ("isolia", "isoport", "isolian"): "beaches pearls reefs",
}
# Sentences about a country, about a capital and about a language.
_LAND_FRAMES = (
    ("the country of {} has {}", "the borders of {} guard its {}", "{} is a nation with {}"),
    ("the city of {} lies near {}", "the streets of {} smell of {}", "{} is a capital among {}"),
    ("people speak {} about {}", "the grammar of {} names {}", "{} is a language of {}"),
)
# An animal and its young, with their sound, food and home.
_ANIMALS = {
    ("dog", "puppy"): "barks bone kennel",
    ("cat", "kitten"): "purrs mouse basket",
    ("cow", "calf"): "moos grass barn",
    ("horse", "foal"): "neighs oats stable",
    ("sheep", "lamb"): "bleats clover meadow",
}
_AGES = (("old", "big", "grown"), ("young", "tiny", "newborn"))
# Words of one kind, and sentences that any of them fits.
_KINDS = {
    "red blue green yellow purple brown": ("we painted the door {}", "a bright {} flag flies"),
    "two three four five six seven": ("we counted {} coins", "it costs {} coins today"),
    "bread soup rice apples fish cake": ("we eat {} for lunch", "fresh {} tastes good"),
    "tea milk water juice coffee": ("we drink {} from cups", "pour some {} please"),
    "monday tuesday friday saturday sunday": ("we meet on {} morning", "last {} it rained"),
}


def made_up_world(sentences: int = 30_000) -> str:
    """Random sentences in which similar words share contexts, so clusters and analogies appear."""
    draw = random.Random(1)

    def person() -> str:
        pair = draw.choice(list(_PEOPLE))
        gender = draw.randrange(2)
        *things, verb = _PEOPLE[pair].split()
        he, his, him, sir = _GENDERS[gender]
        who = pair[gender]
        thing = draw.choice(things)
        return draw.choice([
            f"the {who} loves {his} {thing}",
            f"{he} is the {who} who {verb}",
            f"the {who} {verb} and {he} smiles",
            f"yes {sir} said the {who} with the {thing}",
            f"the {thing} of the {who} pleases {him}",
        ])  # fmt: skip

    def land() -> str:
        names = draw.choice(list(_LANDS))
        role = draw.randrange(3)
        frame = draw.choice(_LAND_FRAMES[role])
        thing = draw.choice(_LANDS[names].split())
        return frame.format(names[role], thing)

    def animal() -> str:
        pair = draw.choice(list(_ANIMALS))
        age = draw.randrange(2)
        sound, food, home = _ANIMALS[pair].split()
        ending = draw.choice([sound, f"wants {food}", f"sleeps in its {home}"])
        return f"a {draw.choice(_AGES[age])} {pair[age]} {ending}"

    def kind() -> str:
        words = draw.choice(list(_KINDS))
        frame = draw.choice(_KINDS[words])
        return frame.format(draw.choice(words.split()))

    writers = [person, person, land, animal, kind]  # people come up twice as often
    lines = []
    for _ in range(sentences):
        write = draw.choice(writers)
        lines.append(write())
    return "\n".join(lines)


def _lesson(commonest: str, *others: str) -> str:
    """The first sentence six times, and each of the others three times."""
    return f"{commonest}\n" * 6 + "".join(f"{sentence}\n" * 3 for sentence in others)


@dataclass(frozen=True)
class Sample:
    title: str
    about: str
    question: str
    write: Callable[[], str]
    settings: Reading = Reading(sentences="lines", min_count=1, heldout=0)
    is_on_welcome: bool = True


SAMPLES = {
    "lesson": Sample(
        tr_noop("Lesson corpus (English)"),
        tr_noop("15 short sentences, few enough to check every probability by hand."),
        "i ___ you",
        lambda: _lesson("i love you", "i like you", "you like school", "i go to school"),
    ),
    "lesson-zh": Sample(
        tr_noop("Lesson corpus (Chinese)"),
        tr_noop("The same 15 sentences in Chinese."),
        "我___你",
        lambda: _lesson("我 爱 你", "我 喜欢 你", "你 喜欢 学校", "我 要 去 学校"),
    ),
    "world": Sample(
        tr_noop("A made-up world (synthetic)"),
        tr_noop(
            "30,000 generated sentences, in which clusters and analogies appear within seconds."
        ),
        "the ___ loves her crown",
        made_up_world,
        Reading(sentences="lines", min_count=1),
    ),
    "village": Sample(
        tr_noop("A made-up village (English)"),
        tr_noop("300 generated sentences, a fifth of them held out."),
        "the cat ___ the mouse",
        village.ENGLISH.write,
        Reading(sentences="lines", min_count=1, heldout=0.2),
        is_on_welcome=False,
    ),
    "village-zh": Sample(
        tr_noop("A made-up village (Chinese)"),
        tr_noop("300 generated sentences, a fifth of them held out."),
        "猫___老鼠",
        village.CHINESE.write,
        Reading(tokenizer="whitespace", sentences="lines", min_count=1, heldout=0.2),
        is_on_welcome=False,
    ),
}


def read_sample(name: str, progress: Progress = no_progress) -> Corpus:
    sample = SAMPLES[name]
    return read_corpus([Pasted(tr(sample.title), sample.write())], sample.settings, progress)


def is_sample(corpus: Corpus) -> bool:
    titles = [title for each in SAMPLES.values() for title in (each.title, tr(each.title))]
    return not corpus.origin.paths and corpus.origin.title in titles
