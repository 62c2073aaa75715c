"""A small made-up text for the lessons, in English and in Chinese.

It has what they need: traits that become directions, a verb that depends on the order of the words
around it, and so many combinations that a long context is seldom seen twice.
"""

import random
from dataclasses import dataclass

_SENTENCES = 300


@dataclass(frozen=True)
class Village:
    people: tuple[str, ...]  # each has a man, a woman, two things of theirs and what they do
    genders: tuple[str, str]  # each has a pronoun and a possessive
    animals: tuple[str, ...]  # each has a hunter and its prey
    moods: str
    times: str
    places: str
    about_people: tuple[str, ...]
    about_animals: tuple[str, str]  # for the hunter, and for its prey

    def write(self) -> str:
        draw = random.Random(1)
        return "\n".join(self._sentence(draw) for _ in range(_SENTENCES))

    def _sentence(self, draw: random.Random) -> str:
        words = {
            "mood": draw.choice(self.moods.split()),
            "time": draw.choice(self.times.split()),
            "place": draw.choice(self.places.split()),
        }
        if draw.random() < 0.2:
            hunter, prey = draw.choice(self.animals).split()
            return draw.choice(self.about_animals).format(hunter=hunter, prey=prey, **words)
        gender = draw.randrange(2)
        *pair, first, second, does = draw.choice(self.people).split()
        he, his = self.genders[gender].split()
        words |= {"who": pair[gender], "thing": draw.choice([first, second]), "does": does}
        return draw.choice(self.about_people).format(he=he, his=his, **words)


ENGLISH = Village(
    people=(
        "king queen crown palace rules",
        "man woman coat market works",
        "boy girl kite toys plays",
        "father mother home children cooks",
        "actor actress film costume performs",
    ),
    genders=("he his", "she her"),
    animals=("cat mouse", "wolf sheep", "fox hen"),
    moods="happy tired busy quiet proud kind sad brave",
    times="today tonight often sometimes usually now",
    places="river hill bridge garden forest lake road field",
    about_people=(
        "{time} the {mood} {who} loves {his} {thing}",
        "{time} {he} is the {mood} {who} who {does}",
        "the {mood} {who} {does} with {his} {thing} near the {place}",
        "near the {place} the {who} says {he} {does} {time}",
    ),
    about_animals=(
        "{time} the {hunter} chases the {prey} near the {place}",
        "{time} the {prey} fears the {hunter} near the {place}",
    ),
)
CHINESE = Village(
    people=(
        "国王 王后 王冠 宫殿 治国",
        "男人 女人 外套 工具 干活",
        "男孩 女孩 风筝 玩具 玩耍",
        "爸爸 妈妈 家 孩子 做饭",
        "男演员 女演员 电影 戏服 表演",
    ),
    genders=("他 他的", "她 她的"),
    animals=("猫 老鼠", "狼 羊", "狐狸 母鸡"),
    moods="快乐 疲倦 忙碌 安静 骄傲 善良 伤心 勇敢",
    times="今天 今晚 早上 有时 平时 现在",
    places="河边 山上 桥头 花园 树林 湖边 路旁 田里",
    about_people=(
        "{time} {mood} 的 {who} 喜欢 {his} {thing}",
        "{time} {he} 是 正在 {does} 的 {mood} {who}",
        "在 {place} {mood} 的 {who} 想着 {his} {thing} {does}",
        "在 {place} {who} 说 {he} {time} 要 {does}",
    ),
    about_animals=(
        "{time} 在 {place} {hunter} 追 {prey}",
        "{time} 在 {place} {prey} 怕 {hunter}",
    ),
)
