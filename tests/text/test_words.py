"""Words and sentences."""

import textwrap
import unicodedata
from unittest import mock

import numpy as np
import pytest
from helpers import corpus_of, read, sentences_of, slow, train
from hypothesis import given
from hypothesis import strategies as st

from wvstudio.analysis.asking.questions import parse_question
from wvstudio.errors import StudioError
from wvstudio.text.reading import scanner
from wvstudio.text.reading.building import reread
from wvstudio.text.reading.samples import made_up_world, read_sample


@pytest.mark.parametrize(
    ("text", "settings", "expected"),
    [
        (
            "Mr. Holmes paid 3.14 pounds. J. H. Watson didn't! Why?",
            {},
            ["mr holmes paid 3.14 pounds", "j h watson didn't", "why"],
        ),
        ("“What?” he asked. “Go.” She went.", {}, ["what he asked", "go", "she went"]),
        (
            "It was the U.S. Army, e.g. Smith. so it goes. and on",
            {},
            ["it was the u s army e g smith", "so it goes", "and on"],
        ),
        (
            "The cat sat on\nthe mat. The dog\nran away.\n\nNew Heading\n\nEnd.",
            {},
            ["the cat sat on the mat", "the dog ran away", "new heading", "end"],
        ),
        (
            "i love you\ni like you\nyou like school\n",
            {},
            ["i love you", "i like you", "you like school"],
        ),
        ("One. Two\nThree", {"sentences": "lines"}, ["one two", "three"]),
        (
            "It’s café ＡＢＣ ﬁne beſt co\xadop _stress_",
            {},
            ["it's café abc fine best coop stress"],
        ),
        (unicodedata.normalize("NFD", "café déjà"), {}, ["café déjà"]),
        ("हिन्दी भाषा। كَتَبَ الولد", {}, ["हिन्दी भाषा", "كتب الولد"]),
        ("Hi, Bob!", {"keep_case": True, "keep_punctuation": True}, ["Hi , Bob !"]),
        ("In 1984 we had 3.5 r2d2", {"numbers": "merge"}, ["in <num> we had <num> r2d2"]),
        ("In 1984 we won", {"numbers": "drop"}, ["in we won"]),
        ("The cat and THE dog", {"stop_words": ("The", "and")}, ["cat dog"]),
        (
            "A long exam-\nple of Anglo-\nSaxon words.",
            {"repair_scans": True},
            ["a long example of anglo saxon words"],
        ),
        (
            "<s> N <unk> a\xa0b u.s. </s>",
            {"tokenizer": "whitespace", "keep_case": True},
            ["N <unk> a\xa0b u.s."],
        ),
        ("ab c", {"tokenizer": "characters"}, ["a b c"]),
        ("我们喜欢学习Python。他們喜歡學習！", {}, ["我们 喜欢 学习 python", "他們 喜歡 學習"]),
        ("我们喜 欢学习 的 方法\n他 们", {}, ["我们喜 欢学习 的 方法", "他 们"]),
        ("我们喜欢学习。", {"dictionary": ("喜欢学",)}, ["我们 喜欢学 习"]),
        ("我爱你。", {"tokenizer": "characters"}, ["我 爱 你"]),
        ("これは本です。", {}, ["これ は 本 です"]),
        ("これは本です。", {"word_rules": "plain"}, ["こ れ は 本 で す"]),
        ("a " + "x" * 1001 + " b", {}, ["a <unk> b"]),
        (
            "Legal words.\n*** START OF THE PROJECT GUTENBERG EBOOK X ***\nThe tale.\n*** END OF THE PROJECT GUTENBERG EBOOK X ***\nLicence.",
            {},
            ["the tale"],
        ),
    ],
)
def test_text_becomes_sentences(text, settings, expected):
    assert sentences_of(corpus_of(text, **settings)) == expected


def test_text_before_a_gutenberg_book_is_kept():
    book = "The Project Gutenberg eBook\nlegal\n*** START OF THE PROJECT GUTENBERG EBOOK X ***\nthe tale\n"
    assert sentences_of(corpus_of("my own words\n" * 200 + book)) == ["my own words"] * 200 + [
        "the tale"
    ]


def test_a_header_that_never_names_gutenberg_does_not_double_the_book():
    book = "legal\n*END*THE SMALL PRINT! FOR PUBLIC DOMAIN ETEXTS*END*\n" + "the long tale\n" * 300
    sentences = sentences_of(corpus_of(book + "from Project Gutenberg\n"))
    assert sentences.count("the long tale") == 300


def test_a_script_without_spaces_says_that_it_is_read_by_character():
    corpus = corpus_of("ภาษาไทยเป็นภาษาที่มีระดับเสียงของคำแน่นอน", word_rules="plain")
    assert "ที่" in corpus.vocabulary.ids and "each character" in corpus.origin.notes[0]


def test_wrapped_chinese_is_joined_without_a_space():
    text = "我们喜欢学习中文，因为中文非常有趣。他们每天都去学校上课，晚上回家吃饭。" * 10
    assert sentences_of(corpus_of("\n".join(textwrap.wrap(text, 23)))) == sentences_of(
        corpus_of(text)
    )


def test_chinese_is_found_after_a_long_english_preface():
    corpus = corpus_of("An English line.\n" * 20_000 + "我们喜欢学习。\n" * 2000)
    assert sentences_of(corpus)[-1] == "我们 喜欢 学习"


@pytest.mark.parametrize("question", ["我___你", "我＿＿你", "我 ___ 你"])
def test_a_chinese_question_needs_no_spaces(question):
    corpus = read_sample("lesson-zh")
    assert parse_question(corpus, question).words[1:-1] == ("我", "___", "你")
    assert corpus.words_of("我喜欢学校") == ["我", "喜欢", "学校"]


def test_phrases_are_joined_in_the_text_and_in_questions():
    corpus = corpus_of(
        made_up_world(600) + "".join(f"\nin{n} new york x{n}" for n in range(9)), phrases=True
    )
    assert "new_york" in corpus.vocabulary.ids and "york" not in corpus.vocabulary.ids
    assert corpus.words_of("in New York") == ["in", "new_york"]


@given(
    st.lists(st.text(st.sampled_from(list("aB1 .,'<>_-é中文\xa0\xad😀"))), min_size=1, max_size=5),
    st.sampled_from(["words", "whitespace", "chinese", "characters"]),
    st.booleans(),
)
def test_the_reader_and_questions_share_one_tokeniser(lines, tokenizer, punctuation):
    corpus = corpus_of(
        "\n".join(["x", *lines]),
        sentences="lines",
        tokenizer=tokenizer,
        keep_punctuation=punctuation,
    )
    assert sentences_of(corpus) == list(
        filter(None, (" ".join(corpus.tokenizer.tokens(line)) for line in ["x", *lines]))
    )


def test_the_compiled_reader_gives_the_same_corpus(monkeypatch):
    pytest.importorskip("numba")
    from wvstudio.text.words import piece_kernels

    text = (made_up_world(9000) + " café, “naïve” 3.14\x01 x\n") * 2
    plain = corpus_of(text)
    monkeypatch.setattr(scanner, "_WORTH_COMPILING", 0)
    with mock.patch.object(piece_kernels, "_number", wraps=piece_kernels._number) as kernel:
        assert sentences_of(corpus_of(text)) == sentences_of(plain)
    assert kernel.called  # otherwise the plain reader was compared with itself


def test_a_line_longer_than_any_block_is_one_sentence(tmp_path):
    (tmp_path / "t.txt").write_text(
        " ".join(f"w{n}" for n in np.random.default_rng(0).integers(997, size=700_000))
    )
    corpus = read("t.txt", heldout=None)
    assert (corpus.sentence_count, corpus.word_count, corpus.type_count) == (1, 700_000, 997)
    assert corpus.heldout.words == pytest.approx(35_000, rel=0.05)
    assert corpus.training.words + corpus.heldout.words == 700_000


def test_the_vocabulary_comes_from_the_training_part():
    corpus = corpus_of("\n".join(f"common only{n}" for n in range(3000)), heldout=None)
    held = corpus.heldout.known(corpus.heldout.begins + 1)
    assert len(held) == pytest.approx(150, abs=10) and np.all(held == 2)
    assert corpus.type_count == 3001 and not len(corpus_of("a b c", heldout=None).heldout)


def test_no_word_left_names_the_way_out():
    with pytest.raises(StudioError, match="commonest occurs 2 times.*minimum count"):
        corpus_of("a a b", min_count=3)


def test_a_corpus_can_be_read_again_from_itself():
    corpus = corpus_of("Hello, World. Bye now.")
    assert sentences_of(reread(corpus, corpus.settings.but(keep_case=True))) == [
        "Hello World",
        "Bye now",
    ]


COMMANDERS = "袁绍 孙权 刘备 周瑜 孙策 袁术 吕布 马超 黄祖 刘表 孙坚 公孙瓒 董卓 刘玄德 袁紹 孫權 劉備 孫策 袁術 呂布 馬超 黃祖 劉表 劉玄德 公孫瓚 袁尚 袁谭 袁譚 曹仁 荀彧 陈宫 陳宮 张辽 張遼 张绣 張繡 许汜 許汜 刘岱 劉岱 郭嘉 操"


PLACES = "西川 江东 江夏 徐州 汝南 荆襄 成都 襄阳 东吴 南郡 许都 长安 新野 建业 江東 荊襄 襄陽 東吳 建業 東川 陆口 陸口 涪城 江陵 夏口 江口"


@pytest.mark.parametrize(
    "name", ["zh-hans-sanguo.txt", "zh-hans-sanguo.gb18030.txt", "zh-hant-sanguo.txt"]
)
@slow
def test_three_kingdoms_with_no_option_set(data, name):
    vectors = train(
        read(data / "texts" / name, min_count=None, heldout=None), model="cbow", threads=1
    ).embeddings
    # Processors round differently, which moves a word or two in or out of a list.
    kinds = (("曹操", COMMANDERS), ("荊州" if "hant" in name else "荆州", PLACES))
    found = [
        sum(near in kind.split() for near, _ in vectors.neighbours(word)) for word, kind in kinds
    ]
    assert sum(found) >= 11 and min(found) >= 4


@pytest.mark.parametrize("ending", ["\n16\n", "\nand so we come to"])
def test_wrapped_prose_need_not_end_with_a_stop(ending):
    text = "We have come a long way to this hall, and there is much that we must still do. " * 9
    sentences = sentences_of(corpus_of("\n".join(textwrap.wrap(text, 50)) + ending))
    assert sentences[:9] == sentences_of(corpus_of(text))
