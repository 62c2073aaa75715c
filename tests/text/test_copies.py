import gc
import random
from dataclasses import replace

import numpy as np
import pytest
from helpers import read

from wvstudio.settings import Reading
from wvstudio.text.documents import copies
from wvstudio.text.documents.copies import copy_of
from wvstudio.text.documents.shingles import MULTIPLIER, shingles
from wvstudio.text.reading.building import read_corpus
from wvstudio.text.sources.files import Pasted

TWEET = (
    "The harbour ferry will not run this winter because the old engine has failed again and "
    "nobody on the island can find the parts that it needs before the storms arrive in November"
)
LETTER = (
    "Dear {0}, I am writing as one of your voters about the plan to sell the library on Mill Lane. "
    "It is the only warm and quiet room that many of our children have after school. {1} "
    "Please vote against the sale when it comes before the council next month, and tell me "
    "what else you will do to keep it open. Yours sincerely, {2}"
)


def of(*texts, **settings):
    documents = [Pasted(f"d{n}", text) for n, text in enumerate(texts)]
    return read_corpus(documents, Reading(**{"min_count": 1, "heldout": 0} | settings))


def random_words(count, seed):
    draw = random.Random(seed)
    return [f"w{draw.randrange(2000)}" for _ in range(count)]


@pytest.mark.parametrize("size", [1, 2, 3, 8, 15])
def test_a_shingle_is_the_polynomial_of_its_words(size):
    ids = list(range(5, 25))
    expected = [
        sum(id_ * int(MULTIPLIER) ** (size - n) for n, id_ in enumerate(ids[at : at + size]))
        % 2**64
        for at in range(len(ids) - size + 1)
    ]
    assert shingles(np.array(ids, np.int32), size).tolist() == expected


@pytest.mark.parametrize("tokenizer", ["auto", "characters"])
def test_retweets_point_at_the_tweet(tokenizer):
    corpus = of(
        "The bakery on the corner has started to sell rye bread on Sundays as well",
        TWEET,
        f"RT @islander: {TWEET}",
        f"RT @skipper: {TWEET[:115]}…",
        TWEET.upper(),
        "The harbour ferry will not run on Monday, so take the bus from the square instead",
        tokenizer=tokenizer,
    )
    assert copy_of(corpus).tolist() == [-1, -1, 1, 1, 1, -1]


def test_form_letters_are_copies_whatever_the_name_and_the_one_own_sentence():
    corpus = of(
        LETTER.format("Mr Hale", "I learned to read there myself.", "Ann Moss"),
        LETTER.format("Councillor Okafor", "My father goes there every day for the papers.", "Bo"),
        LETTER.format("Ms Lindqvist", "", "Carl Dunn of Elm Road"),
        "Dear Mr Hale, I am writing as one of your voters about the potholes on the coast road, "
        "which have cost me two tyres since Easter. Yours sincerely, Ann Moss",
    )
    assert copy_of(corpus).tolist() == [-1, 0, 0, -1]


def test_chinese_reposts():
    post = "今天早上河边的老桥因为连续下雨被临时封闭，请大家绕道从北门进城，不要冒险涉水。"
    other = "今天早上学校的食堂推出了新的早餐，同学们都说豆浆比以前好喝多了。"
    corpus = of(post, other, f"转发 @小王：{post}", post[:-8] + "……", "谢谢大家。", "谢谢大家。")
    assert copy_of(corpus).tolist() == [-1, -1, 0, 0, -1, -1]


def test_short_answers_merely_recur():
    answers = ["No", "Thank you very much", "I have nothing more to add"] * 3
    assert copy_of(of(*answers)).max() == -1


def test_an_edited_speech_is_a_copy_but_one_that_quotes_it_is_not():
    speech = random_words(70_000, 0)  # longer than the chunks that are hashed at a time
    edited = ["new" if n % 25 == 0 else word for n, word in enumerate(speech)]
    quoting = speech[:8000] + random_words(30_000, 1)
    texts = map(" ".join, [speech, quoting, edited, speech[:200], speech])
    assert copy_of(of(*texts)).tolist() == [-1, -1, 0, -1, 0]


def test_a_text_that_drifts_is_not_one_chain():
    words = random_words(1000, 2)
    found = copy_of(of(*(" ".join(words[at : at + 100]) for at in range(0, 900, 10))))
    is_copy = found >= 0
    assert is_copy.sum() > 45 and (found[found[is_copy]] == -1).all()
    assert (np.flatnonzero(is_copy) - found[is_copy]).max() <= 8  # each shares words with its own


def test_many_copies_all_point_at_the_first_and_are_noted(tmp_path):
    rows = [f"{n},RT @user{n}: {TWEET}" for n in range(3000)]
    (tmp_path / "t.csv").write_text("\n".join(["id,text", *rows]))
    corpus = read("t.csv")
    assert copy_of(corpus).tolist() == [-1] + [0] * 2999
    assert any("copies" in note and "2,999 of 3,000" in note for note in corpus.origin.notes)


def test_a_stored_corpus_gives_what_reading_found_and_is_forgotten_with_it():
    corpus = of(TWEET, "Something else entirely", f"RT @a: {TWEET}")
    assert copy_of(replace(corpus, document_columns={})) is copy_of(corpus)
    stored = replace(corpus, document_starts=corpus.document_starts.copy())
    assert copy_of(stored).tolist() == copy_of(corpus).tolist() == [-1, -1, 0]
    key = id(stored.document_starts)
    del stored
    gc.collect()
    assert key not in copies._cache
