"""Common words that jieba runs together and takes for a name."""

from helpers import corpus_of, slow

# Each phrase speaks, as a name does, and its characters are also words of their own.
SCENE = """孔明曰：“可。”二人曰：“诺。”众皆见孔明。二人问。遂大怒曰：“退。”又大怒。
急令人问之。令人说之。其二，人也。人，怒也。大，令也。人多。人少。
小明说：“好。”老师问小明。小明笑。小，明也。
"""


def names_in(text):
    return {name.word for name in corpus_of(text).names}


def test_phrases_are_no_names_and_people_are():
    assert names_in(SCENE * 10) == {"孔明", "小明"}


@slow
def test_the_three_kingdoms_has_its_rare_surnames_and_no_verb_phrases(data):
    names = names_in((data / "texts/zh-hans-sanguo.txt").read_text("utf-8"))
    assert names >= {"云长", "子龙", "糜芳", "满宠", "羊祜", "法正"}
    assert not names & {"二人", "大怒", "令人", "大骂", "勒马", "诸军"}
