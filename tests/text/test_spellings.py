"""Optional marks, hashtags and emoji, abbreviations, and text that was spaced out or garbled."""

import json
from pathlib import Path

import pytest
from helpers import corpus_of, read, sentences_of

from wvstudio.analysis.asking.hits import find_hits
from wvstudio.storage.project.file import open_project


@pytest.mark.parametrize(
    ("language", "marked", "plain"),
    [
        ("ar", "كَتَبَ الطَّالِبُ هٰذا دَرْسًا جمـــيلاً", "كتب الطالب هذا درسا جميلا"),
        ("he", "שָׁלוֹם בְּרֵאשִׁ֖ית", "שלום בראשית"),
        ("ru", "Молоко́ ещё сто́ит", "молоко еще стоит"),
        ("ro", "Ştiinţă şi", "știință și"),
        ("vi", "HOÁ thuý loè", "hóa thúy lòe"),
    ],
)
def test_optional_marks_make_no_other_word(language, marked, plain):
    corpus = corpus_of(marked, language=language)
    assert sentences_of(corpus) == [plain] and corpus.words_of(marked) == plain.split()
    assert sentences_of(corpus_of(marked, language=language, optional_marks="keep")) != [plain]


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("ar", "أن إن آن"),
        ("ru", "все всё мой мои"),
        ("be", "ён лёс"),
        ("mk", "ѓавол ќе ѝ и"),
        ("tr", "şu su"),
        ("vi", "ma má mà quý toán hoài"),
        ("fr", "zoé canoé"),
        ("hi", "कल काल किल"),
        ("yi", "אַ אָ"),
    ],
)
def test_marks_that_tell_words_apart_stay(language, words):
    assert sentences_of(corpus_of(words, language=language)) == [words]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("RT @Ben_K: (#RainyDay) #a#b, @ben's", "rt @ben_k #rainyday #a #b @ben s"),
        ("C# is #1 at 5@3 &#x27; © ▪ me@a.example", "c is 1 at 5 3 x27"),
        ("yes👋🏿👋 🇰🇪🇵🇪 👩‍🚀 ❤️ ❤", "yes 👋🏿 👋 🇰🇪 🇵🇪 👩‍🚀 ❤ ❤"),
        ("我们喜欢#北京冬奥#今天@张三 下雨🌧", "我们 喜欢 #北京冬奥 今天 @张三 下雨 🌧"),
    ],
)
def test_hashtags_mentions_and_emoji_are_words(text, expected):
    assert sentences_of(corpus_of(text)) == [expected]


@pytest.mark.parametrize("typed", ["#Rain", "rain", "@rain", "👋🏿", "👋"])
def test_each_is_found_as_typed_and_no_other(typed):
    assert len(find_hits(corpus_of("Rain, #rain and @rain 👋🏿 👋"), typed).places) == 1


def test_a_released_project_reads_questions_as_it_read_its_text():
    corpus = open_project(Path(__file__).parents[1] / "kept/version-2.wvs").corpus
    assert corpus.words_of("#rain @ben 👋 كَتَبَ") == ["rain", "ben", "كَتَبَ"]


@pytest.mark.parametrize(
    "marked",
    [
        "Театр им. Чехова стоит на наб. Волги у оз. Белого.| Я верю им.| Она нет.",
        "Пришло 7 тыс. чел. и доц. Орлова.| См. рис. 3 и табл. 4.",
        "Билет стоил 40 руб.| Мы взяли чай, сахар и т. д.| Потом ушли.",
        "Дом построен в 1903 г.| В 1917 г. Орлов уехал в г. Тверь.",
        "Это от исп. playa, т. е. пляж, см. соотв. статью.| Вот дом.| Он стар.",
    ],
)
def test_russian_abbreviations_end_only_the_sentences_that_they_close(marked):
    corpus = corpus_of(marked.replace("|", ""), language="ru")
    assert [corpus.original(*each) for each in corpus.sentence_offsets] == marked.split("|")


CHINESE = "我们明天早上一起去博物馆参观，然后回到学校吃午饭，下午继续学习历史。"


@pytest.mark.parametrize("title", ["春游\n通知\n", "三年级春游的通知：", "第一节 春游安排\n"])
def test_chinese_is_cut_into_words_though_only_a_part_is_spaced_out(title):
    assert "博物馆" in corpus_of(title + " ".join(CHINESE)).vocabulary.ids


def test_classical_chinese_that_is_cut_into_words_stays_so():
    cut = "学 而 时 习 之 不 亦 说 乎 有 朋 自 远方 来\n人 不 知 而 不 愠 不 亦 君子 乎 温 故 可 为 师 矣"
    assert sentences_of(corpus_of(cut)) == cut.split("\n")


@pytest.mark.parametrize(
    ("text", "misread_as"),
    [
        ("Zoë’s fiancé went à pied", "cp1252"),
        ("Åsa åt smörgås… 全家 👋", "latin-1"),
        ("Zoë’s fiancé", "mac-roman"),
        ("Привет, как дела", "cp1251"),
    ],
)
def test_twice_encoded_text_is_repaired(text, misread_as):
    Path("a.txt").write_text(f"Über alles\n{text.encode().decode(misread_as)}\n", "utf-8")
    corpus = read("a.txt")
    assert corpus.text.tobytes().decode() == f"Über alles\n{text}\n"
    assert sum("encoded twice" in note for note in corpus.origin.notes) == 1


def test_twice_encoded_cells_are_repaired():
    rows = [{"who": "Zoë", "text": "Voilà le thé"}, {"who": "Léa", "text": "Déjà prêt ?"}]
    garbled = [{key: cell.encode().decode("latin-1") for key, cell in row.items()} for row in rows]
    Path("a.json").write_text(json.dumps(garbled))
    corpus = read("a.json", text_column="text", language="fr")
    assert corpus.document_columns["who"] == ["Zoë", "Léa"]
    assert sentences_of(corpus) == ["voilà le thé", "déjà prêt"]


def test_sound_text_is_not_repaired():
    text = "„Viel Spaß“, sagt er.\n«Un café»\xa0! NESTLÉ® et l’été…\nA MAÇÃ é boa, √π\n"
    corpus = corpus_of(text)
    assert corpus.text.tobytes().decode() == text and not corpus.origin.notes
