import re
from pathlib import Path

import pytest
from helpers import corpus_of, read, result, sentences_of, slow

import wvstudio
from wvstudio.storage.project.file import open_project, save_project
from wvstudio.text.reading.building import read_like
from wvstudio.text.reading.review import found_names, suggested_words
from wvstudio.training.project import ProjectData

STORY = (
    """孔明曰：“可也。”众人皆笑。孔明，你好。张三曰：“否。”李四曰：“善。”老人曰：“行。”
此乃孔明。他们都笑。孔明笑。诸葛亮来了。诸葛先生去了图书馆。这是图书。
"""
    * 10
)
MAIN_NAMES = "孔明 玄德 曹操 关公 张飞 云长 吕布 周瑜 赵云 魏延"


def counts_of(corpus):
    return dict(zip(corpus.vocabulary.words, corpus.vocabulary.text_counts.tolist(), strict=True))


def test_a_glued_name_is_freed_and_real_words_stay_whole():
    before, after = counts_of(corpus_of(STORY, names="off")), counts_of(corpus_of(STORY))
    assert (before["孔明"], before["孔明曰"], before["孔明笑"]) == (20, 10, 10)
    assert after["孔明"] == 40 and "孔明曰" not in after
    assert after["诸葛亮"] == after["图书馆"] == 10


def test_questions_and_other_texts_are_cut_as_the_text_was():
    corpus = corpus_of(STORY)
    assert corpus.words_of("孔明曰") == ["孔明", "曰"]
    assert corpus.words_of("孔明问") == ["孔明", "问"], "though the text never has it"
    Path("other.txt").write_text("孔明曰：可也。", "utf-8")
    other, _ = read_like(corpus, ["other.txt"])
    assert [corpus.vocabulary.words[each] for each in other.tokens[:2]] == ["孔明", "曰"]


def test_a_name_gives_way_to_the_ordinary_words_that_it_lies_across():
    corpus = corpus_of("马超曰：可。马超，你来。老人曰：行。" * 10 + "人马超过一万。")
    assert "马超" in [name.word for name in corpus.names]
    assert sentences_of(corpus)[-1] == "人马 超过 一万"


def test_the_user_has_the_last_word():
    assert counts_of(corpus_of(STORY, not_names=["孔明"]))["孔明曰"] == 10
    counts = counts_of(corpus_of(STORY, dictionary=["孔明笑"]))
    assert (counts["孔明笑"], counts["孔明"]) == (10, 30)


def test_a_saved_project_keeps_its_names():
    save_project(ProjectData(corpus_of(STORY)), "p.wvs")
    corpus = open_project("p.wvs").corpus
    assert corpus.words_of("孔明曰") == ["孔明", "曰"]
    assert found_names(corpus) == found_names(corpus_of(STORY))


def test_a_project_from_before_names_keeps_its_own_rules():
    corpus = open_project(Path(__file__).parents[1] / "kept/version-1.wvs").corpus
    assert corpus.settings.names == "off" and corpus.names == ()


def test_the_changes_are_listed_on_the_command_line_and_in_python():
    Path("t.txt").write_text(STORY, "utf-8")
    expected = {
        "word": "孔明",
        "count": 40,
        "before": 20,
        "taken_from": {"孔明曰": 10, "孔明笑": 10},
    }
    assert result("inspect", "t.txt")["names"][0] == expected
    assert wvstudio.read_text("t.txt").chinese_names()[0] == expected
    assert "names" not in result("inspect", "t.txt", "--names", "off")


def test_words_that_are_never_apart_are_suggested():
    corpus = corpus_of(STORY + "他用青釭剑。我要青釭剑。青釭剑好。" * 4)
    assert "青釭" in [each.word for each in suggested_words(corpus)]


@pytest.mark.parametrize("file", ["zh-hans-sanguo.txt", "zh-hant-sanguo.txt"])
@slow
def test_the_three_kingdoms(data, file):
    from opencc_purepy import OpenCC

    spelling = OpenCC("s2t").convert if "hant" in file else str
    path = data / "texts" / file
    text = re.sub(r"\s", "", path.read_text("utf-8"))
    counts = counts_of(read(path))
    for name in spelling(MAIN_NAMES + " 诸葛亮 司马懿 张辽").split():
        assert counts[name] >= 0.95 * text.count(name) > 0, name
    assert counts[spelling("张翼德")] > 10, "and not another man, 张翼"
