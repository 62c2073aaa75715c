"""No held-out passage has a copy in the training text."""

import random
from collections import Counter

import numpy as np
import pytest
from helpers import corpus_of, read

from wvstudio.settings import Reading
from wvstudio.text.documents.copies import copy_of
from wvstudio.text.reading.building import read_corpus
from wvstudio.text.sources.files import Pasted


def sentences(count, seed=0, lengths=(4, 25), word="w{}".format):
    """Random, so that no three words recur by chance."""
    draw = random.Random(seed)
    return [
        [word(draw.randrange(3000)) for _ in range(draw.randint(*lengths))] for _ in range(count)
    ]


def prose(count, seed=0, lengths=(4, 25)):
    return "".join(" ".join(words) + "\n" for words in sentences(count, seed, lengths))


def chinese(count):
    lines = sentences(count, word=lambda number: chr(0x4E00 + number))
    return "".join("".join(characters) + "。" for characters in lines)


def of(*texts, **settings):
    documents = [Pasted(f"d{n}", text) for n, text in enumerate(texts)]
    return read_corpus(documents, Reading(**settings))


def runs(passages, size):
    tokens = passages.tokens.tolist()
    return Counter(
        tuple(tokens[at : at + size])
        for begin, end in zip(passages.begins, passages.ends, strict=True)
        for at in range(begin, end - size + 1)
    )


def assert_apart(corpus, size=8):
    held = runs(corpus.heldout, size)
    assert max(held.values()) == 1
    assert not held.keys() & runs(corpus.training, size).keys()


TEXTS = {
    "sentences": prose(1500),
    "one line": prose(1500).replace("\n", " "),
    "chinese": chinese(1500),
}
REPEATS = {
    "a tenth": lambda text: [text + text[len(text) // 3 :][: len(text) // 10]],
    "most": lambda text: [text + text[: len(text) * 2 // 3]],
    "all": lambda text: [text + text],
    "all, five times": lambda text: [text * 5],
    "a passage, many times": lambda text: [text + text[1000:1500] * 400],
    "as documents": lambda text: [text, text],
}


@pytest.mark.parametrize("repeat", REPEATS)
@pytest.mark.parametrize("kind", TEXTS)
def test_a_repeated_text_is_held_out_once(kind, repeat):
    once = of(TEXTS[kind])
    corpus = of(*REPEATS[repeat](TEXTS[kind]))
    assert_apart(corpus)
    assert corpus.heldout.words == pytest.approx(once.heldout.words, rel=0.3)
    assert corpus.training.words > 0.9 * corpus.word_count
    in_text = np.bincount(corpus.tokens, minlength=len(corpus.vocabulary.words))
    assert corpus.vocabulary.text_counts.tolist() == in_text.tolist()


def test_a_text_pasted_twice_has_the_vocabulary_that_it_has_once_and_a_note():
    once, twice = of(TEXTS["sentences"]), of(TEXTS["sentences"] * 2)
    assert twice.vocabulary.size == pytest.approx(once.vocabulary.size, abs=5)
    assert any("not trained on" in note for note in twice.origin.notes)


def test_a_few_repeats_cost_training_nothing():
    corpus = of(*REPEATS["a tenth"](TEXTS["sentences"]))
    assert corpus.training.words + corpus.heldout.words == corpus.word_count


def test_a_repeated_dialogue_of_short_sentences_does_not_leak():
    assert_apart(of(prose(3000, lengths=(3, 5)) * 2), size=3)


def test_short_sentences_that_recur_alone_are_no_repeats():
    corpus = of(prose(1500).replace("\n", "\nyes indeed\n"))
    phrase = tuple(corpus.vocabulary.encode(["yes", "indeed"]))
    assert runs(corpus.heldout, 2)[phrase] > 50 and runs(corpus.training, 2)[phrase] > 1300


def test_lines_that_recur_in_another_order():
    lines = prose(1500, lengths=(8, 14)).splitlines() * 2
    random.Random(0).shuffle(lines)
    assert_apart(of("\n".join(lines)))


@pytest.mark.parametrize("copied", [30, 300])
def test_near_copies_never_straddle_the_split(copied):
    letters = [prose(5, seed) for seed in range(300)]
    corpus = of(*letters, *(f"dear sir\n{letter}" for letter in letters[:copied]))
    originals = copy_of(corpus)
    assert originals[300:].tolist() == list(range(copied))
    family = np.where(originals < 0, np.arange(len(originals)), originals)
    training, heldout = (
        set(family[corpus.document_of(corpus.sentence_at(side.begins))].tolist())
        for side in (corpus.training, corpus.heldout)
    )
    assert corpus.heldout.words > 700 and not training & heldout & set(range(copied))


def test_the_edited_sentences_of_a_long_copy_are_not_trained_on():
    lines = sentences(1500, lengths=(12, 20))
    edited = [[*words[:6], "new", *words[7:]] for words in lines]
    corpus = of(*("\n".join(map(" ".join, each)) for each in (lines, edited)))
    assert_apart(corpus, size=5)
    assert corpus.training.words > 0.93 * corpus.word_count


def test_letters_as_tokens_do_not_make_formulas_repeats():
    text = prose(500).replace("\n", " the united nations\n")
    corpus = of(text, tokenizer="characters")
    assert corpus.heldout.words == pytest.approx(0.05 * corpus.word_count, rel=0.15)


def test_one_sentence_over_and_over_has_nothing_to_hold_out():
    corpus = corpus_of("the same ten words stand on every line of this\n" * 900, heldout=0.2)
    assert (corpus.training.words, corpus.heldout.words) == (9000, 0)


def test_a_heldout_file_that_repeats_the_training_text_is_noted(tmp_path):
    texts = {"a.txt": prose(200), "new.txt": prose(50, 1), "old.txt": prose(50) + prose(50, 1)}
    for name, text in texts.items():
        (tmp_path / name).write_text(text)
    assert not any("repeats" in note for note in read("a.txt", heldout="new.txt").origin.notes)
    assert any("old.txt repeats" in note for note in read("a.txt", heldout="old.txt").origin.notes)
