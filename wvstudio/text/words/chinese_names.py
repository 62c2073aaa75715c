"""Finds the names of a Chinese text, from a first cut of it into words.

jieba glues names to their neighbours (孔明曰, 见云长), and cuts others apart (张 辽). A name that a
text uses often is plain to see all the same, and the text is then cut again around it.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass

import numpy as np

from wvstudio.common import Array
from wvstudio.text.words import chinese
from wvstudio.text.words.phrases import pair_counts
from wvstudio.text.words.tokenizer import HAN

_FEWEST_USES = 8
_RAREST_SHARE = 2e-5  # of the text's words; in a large text, chance alone gives eight uses
_LONGEST_GLUED = 6  # characters
_PAIRED_SHARE = 0.25  # of a character's uses that must follow one surname, to make a name with it
# jieba takes many ordinary words for names, such as 文明 and 阳光. But people speak and act.
_SPEAKING = frozenset("曰道说說问問答笑谓謂叹嘆歎")
_SPEAKING_SHARE = 0.01  # of a name's uses
_TALKATIVE_SHARE = 0.15
_FEWEST_DEEDS = 5  # different verbs and the like that jieba has glued to it
# People are also met, asked and named: 见云长, 对小明, 字子龙. A verb phrase such as 大怒 never is.
_TAKING_A_PERSON = frozenset("见与和跟同对向给问谓请叫唤让令命教使被把替是字")
_TAKEN_SHARE = 0.03  # of a name's uses
_FREE_SHARE = 0.1  # of a phrase's count, that each of its characters also has as a word
_COUNTING = frozenset("一二两三四五六七八九十百千万几数众诸各每")
# The single surnames of the Hundred Family Surnames (百家姓), and 子, which begins courtesy names.
_BEGINNING_A_NAME = frozenset(
    "赵钱孙李周吴郑王冯陈褚卫蒋沈韩杨朱秦尤许何吕施张孔曹严华金魏陶姜戚谢邹喻柏水窦章云苏潘葛奚"
    "范彭郎鲁韦昌马苗凤花方俞任袁柳酆鲍史唐费廉岑薛雷贺倪汤滕殷罗毕郝邬安常乐于时傅皮卞齐康伍余"
    "元卜顾孟平黄和穆萧尹姚邵湛汪祁毛禹狄米贝明臧计伏成戴谈宋茅庞熊纪舒屈项祝董梁杜阮蓝闵席季麻"
    "强贾路娄危江童颜郭梅盛林刁钟徐邱骆高夏蔡田樊胡凌霍虞万支柯昝管卢莫经房裘缪干解应宗丁宣贲邓"
    "郁单杭洪包诸左石崔吉钮龚程嵇邢滑裴陆荣翁荀羊於惠甄麹家封芮羿储靳汲邴糜松井段富巫乌焦巴弓牧"
    "隗山谷车侯宓蓬全郗班仰秋仲伊宫宁仇栾暴甘钭厉戎祖武符刘景詹束龙叶幸司韶郜黎蓟薄印宿白怀蒲邰"
    "从鄂索咸籍赖卓蔺屠蒙池乔阴胥能苍双闻莘党翟谭贡劳逄姬申扶堵冉宰郦雍郤璩桑桂濮牛寿通边扈燕冀"
    "郏浦尚农温别庄晏柴瞿阎充慕连茹习宦艾鱼容向古易慎戈廖庾终暨居衡步都耿满弘匡国文寇广禄阙东欧"
    "殳沃利蔚越夔隆师巩厍聂晁勾敖融冷訾辛阚那简饶空曾毋沙乜养鞠须丰巢关蒯相查后荆红游竺权逯盖益"
    "桓公晋楚闫法汝鄢涂钦岳帅况琴商牟佘伯墨哈谯年爱阳佟言福肖子"
)
# They begin many names, and are no names themselves: 诸葛亮 is not 诸葛 and 亮.
_DOUBLE_SURNAMES = frozenset(
    """诸葛 司马 夏侯 公孙 欧阳 上官 皇甫 太史 令狐 慕容 东方 南宫 西门 尉迟 长孙 宇文 司徒 司空
    淳于 毌丘 独孤 端木 闻人 赫连 澹台 钟离 轩辕 呼延 完颜 耶律 拓跋 纳兰""".split()  # noqa: SIM905
)


@dataclass(frozen=True)
class Name:
    word: str
    before: int  # how often the first cut found it
    taken_from: tuple[tuple[str, int], ...] = ()  # the first cut's longer words, and their counts


def find_names(
    tokens: Array, starts: Array, words: list[str], refused: Collection[str] = ()
) -> list[Name]:
    """The commonest come first. `refused` are words that the user says are no names."""
    cut = _FirstCut(tokens, words)
    people = [word for word in cut.counts if word not in refused and cut.is_person(word)]
    claimed = {form for word in people for form in cut.glued_forms(word)}
    people = [word for word in people if word not in claimed and not cut.is_phrase(word)]
    glued = {form for form in claimed if not cut.is_ambiguous(form)}
    pairs = pair_counts(tokens, starts, words, cut.fewest)
    others = [*_cut_apart(pairs, cut.counts, people), *_longer_names(cut.counts, people, glued)]
    names = [word for word in dict.fromkeys(people + others) if word not in refused]

    def described(word: str) -> Name:
        forms = [(form, cut.counts[form]) for form in cut.glued_forms(word) if form in glued]
        return Name(word, cut.counts[word], tuple(sorted(forms, key=lambda form: -form[1])))

    return [described(word) for word in sorted(names, key=cut.uses, reverse=True)]


class _FirstCut:
    """What the first cut says of each Chinese word."""

    def __init__(self, tokens: Array, words: list[str]) -> None:
        def tally(ids: Array) -> Counter[str]:
            pairs = zip(words, np.bincount(ids, minlength=len(words)).tolist(), strict=True)
            return Counter({word: count for word, count in pairs if count and HAN.match(word)})

        speaks = np.array([_is_speaking(word) for word in words])
        takes = np.array([chinese.simplified(word) in _TAKING_A_PERSON for word in words])
        self.counts = tally(tokens)
        self.fewest = max(_FEWEST_USES, _RAREST_SHARE * len(tokens))
        self._before_speaking = tally(tokens[:-1][speaks[tokens[1:]]])
        self._as_object = tally(tokens[1:][takes[tokens[:-1]]])
        self._glued = defaultdict(list)
        for word in self.counts:
            for core in self._glued_cores(word):
                self._glued[core].append(word)

    def _glued_cores(self, word: str) -> Iterator[str]:
        """The shorter words of which this one may be only a use, with a neighbour stuck on."""
        if not 2 < len(word) <= _LONGEST_GLUED or chinese.is_ordinary_word(word):
            return
        for core, rest in _cores(word):
            if core not in self.counts:
                continue
            # 曰 is commoner on its own than in 孔明曰, while 孙 is rarer than 孙悟空.
            is_free = all(self.counts[part] >= self.counts[word] for part in rest)
            is_compound = any(len(part) > 1 and chinese.is_noun(part) for part in rest)
            if is_free and not is_compound:  # such as 邓小平理论
                yield core

    def glued_forms(self, word: str) -> list[str]:
        return self._glued.get(word, [])

    def uses(self, word: str) -> int:
        return self.counts[word] + sum(self.counts[form] for form in self.glued_forms(word))

    def is_ambiguous(self, form: str) -> bool:
        """Whether it is common and can be cut in two ways, as 张翼德 holds both 张翼 and 翼德."""
        likely = [core for core in self._glued_cores(form) if self.counts[core] >= self.fewest]
        unlisted = [core for core in likely if not chinese.is_ordinary_word(core)]
        return len(unlisted) > 1 and self.counts[form] >= self.fewest

    def is_person(self, word: str) -> bool:
        uses = self.uses(word)
        # A word that is hardly ever seen alone, such as 毛泽, is only a part of a name.
        if not 2 <= len(word) <= 4 or uses < self.fewest or self.counts[word] < uses / 5:
            return False
        if _is_double_surname(word) or chinese.is_ordinary_word(word):
            return False
        begun = [form for form in self.glued_forms(word) if form.startswith(word)]
        speeches = self._before_speaking[word] + sum(
            self.counts[form] for form in begun if form[len(word)] in _SPEAKING
        )
        # jieba does not see that 云长 is a name, but it takes 云长之 and 云长引 for names.
        is_named = chinese.looks_like_name(word) or sum(map(chinese.looks_like_name, begun)) >= 3
        # Or nothing but its speeches shows it, as for 袭人.
        is_unknown = not chinese.is_listed(word) and not _SPEAKING & set(word)
        is_named |= is_unknown and speeches >= max(_FEWEST_USES, _TALKATIVE_SHARE * uses)
        deeds = sum(not chinese.is_noun(form.removeprefix(word)) for form in begun)
        return is_named and (speeches >= max(1, _SPEAKING_SHARE * uses) or deeds >= _FEWEST_DEEDS)

    def is_phrase(self, word: str) -> bool:
        """Whether it only strings common words together, which jieba may still take for a name."""
        first = chinese.simplified(word[0])
        if first in _COUNTING and self.counts[word[1:]] >= self.counts[word]:  # 二人, but not 八戒
            return True
        if first in _BEGINNING_A_NAME or _is_double_surname(word[:2]):
            return False
        taken = self._as_object[word] + sum(
            self.counts[form]
            for form in self.glued_forms(word)
            if chinese.simplified(form.partition(word)[0]) in _TAKING_A_PERSON
        )
        is_free = all(self.counts[each] >= _FREE_SHARE * self.counts[word] for each in word)
        return is_free and taken < _TAKEN_SHARE * self.uses(word)


def _is_speaking(word: str) -> bool:
    """说, 说道 and 笑着 are; 问题 and 道理 are not."""
    return word[0] in _SPEAKING and all(each in _SPEAKING or each in "着著了" for each in word)


def _is_double_surname(word: str) -> bool:
    return chinese.simplified(word) in _DOUBLE_SURNAMES


def _cores(word: str) -> Iterator[tuple[str, list[str]]]:
    """Each shorter stretch of two or three characters, with what stands before and after it."""
    for size in range(2, min(len(word), 4)):
        for begin in range(len(word) - size + 1):
            rest = [word[:begin], word[begin + size :]]
            yield word[begin : begin + size], [part for part in rest if part]


def _cut_apart(
    pairs: dict[tuple[str, str], int], counts: Counter[str], people: list[str]
) -> Iterator[str]:
    """A surname, and a character that is seldom seen without it."""
    beginnings = Counter(word[0] for word in people)
    for (first, second), together in pairs.items():
        is_surname = beginnings[first] >= 2 or _is_double_surname(first)
        is_bound = len(second) == 1 and 0 < _PAIRED_SHARE * counts[second] <= together
        if is_surname and is_bound and not chinese.is_listed(first + second):
            yield first + second


def _longer_names(counts: Counter[str], people: list[str], glued: set[str]) -> Iterator[str]:
    """Names that hold a shorter one, such as 孙悟空, and would be cut by it."""
    shorter = set(people)
    for word, count in counts.items():
        if count < _FEWEST_USES / 2 or word in glued:
            continue
        # An unlisted word that only adds to a name's end is glue, however seldom that is seen alone.
        cores = [core for core, _ in _cores(word) if core in shorter]
        holds_one = any(chinese.is_listed(word) or not word.startswith(core) for core in cores)
        if holds_one and chinese.looks_like_name(word):
            yield word
