"""The reader's short cuts give what the long ways do."""

import random

import pytest

import wvstudio
from wvstudio.settings import Reading
from wvstudio.text.words import chinese, encoder, piece_cache, sentences
from wvstudio.text.words.sentences import Layout
from wvstudio.text.words.tokenizer import Tokenizer

_PARTS = ["a", "so", "viz", "cf", "approx", "mlle", "house", "Mr", "A", "The", "9", "é", "'", '"']


@pytest.mark.parametrize(("slot_bits", "compiled"), [(2, False), (18, False), (18, True)])
def test_cached_pieces_are_numbered_in_order_of_appearance(slot_bits, compiled, monkeypatch):
    monkeypatch.setattr(piece_cache, "_SLOT_BITS", slot_bits)
    monkeypatch.setattr(piece_cache, "_STEP_BYTES", 5000)
    draw = random.Random(0)
    endings = [b"", b"b", b"\0", b"\0\0", b"\x1c", b"\xff", "é".encode()]
    kinds = [b"a" * length + ending for length in range(1, 20) for ending in endings]
    table = encoder.Pieces()
    if compiled:
        table = pytest.importorskip("wvstudio.text.words.piece_kernels").CompiledPieces()
    numbers = {}
    for _ in range(2):
        pieces = draw.choices(kinds, k=8000)
        spaces = draw.choices([b" ", b"\n", b"\t\r", b"\v", b"\f "], k=len(pieces))
        data = b" " + b"".join(map(bytes.__add__, pieces, spaces))
        new = [piece for piece in dict.fromkeys(pieces) if piece not in numbers]
        found, fresh = table.number(data)
        assert found.tolist() == [numbers.setdefault(piece, len(numbers)) for piece in pieces]
        assert fresh.split() == new


def scrambled(parts, count):
    return "".join(random.Random(0).choices(parts, k=count))


@pytest.mark.parametrize("language", ["en", "de", "ru", ""])
@pytest.mark.parametrize("layout", [Layout.WRAPPED, Layout.PARAGRAPHS])
def test_a_long_text_has_the_sentence_ends_that_short_ones_have(language, layout, monkeypatch):
    words = [*_PARTS, " cf", " messrs", " so", " house", "another", "U", "т", "孔", "😀", "\xa0"]
    marks = [*".....   \n\n?!…。！”»)_\t", ". ", ". The ", ". A", ".\nA."]
    text = scrambled(words + marks, 20_000)
    in_bulk = sentences.sentence_ends(text, layout, language)
    monkeypatch.setattr(sentences, "_WORTH_ARRAYS", len(text) + 1)
    assert len(in_bulk) > 1000 and in_bulk == sentences.sentence_ends(text, layout, language)


@pytest.mark.parametrize(
    ("language", "settings"),
    [
        ("", {}),
        ("fr", {"numbers": "merge", "stop_words": ("so",)}),
        ("tr", {}),
        ("", {"word_rules": "plain"}),
        ("", {"keep_case": True}),
        ("", {"keep_punctuation": True}),
        ("", {"dictionary": ("so, The",)}),
    ],
)
def test_sentences_in_bulk_have_the_words_that_each_has_alone(language, settings, monkeypatch):
    monkeypatch.setattr(encoder, "_WORTH_CACHING", 0)
    odd = [
        "<s>",
        "<UNK>",
        "www.",
        "b.com/",
        "a@b.c",
        "Is",
        "I\u0307",
        "Σ",
        "l'",
        "א",
        "😀",
        "so, The",
    ]
    text = scrambled([*_PARTS, *odd, *',.;:()"#_-\n|', *" " * 12], 20_000)
    lines = text.split("|")
    tokenizer = Tokenizer(Reading(**settings), "words", language)
    word_ids = encoder.numbering([])
    reader = encoder.Encoder(tokenizer, word_ids, compiled=False)
    ids, lengths = reader.encode(lines, [line.encode() for line in lines])
    expected = [tokenizer.tokens(line) for line in lines]
    words = list(word_ids)
    assert [words[each] for each in ids] == [word for line in expected for word in line]
    assert lengths.tolist() == list(map(len, expected))


def test_a_long_text_is_simplified_as_its_characters_are():
    text = scrambled("說说著龍龙孔明 a\U00020000", 5000)
    assert chinese.simplified(text) == "".join(map(chinese.simplified, text))
    assert "龍" not in chinese.simplified(text)


def test_training_and_saving_make_no_strings_of_the_rare_words(tmp_path):
    (tmp_path / "t.txt").write_text("the cat sat. the cat ran. the dog sat.")
    project = wvstudio.read_text(tmp_path / "t.txt", min_count=2)
    project.train(model="unigram")
    project.save(tmp_path / "t.wvs")
    vocabulary = project._project.corpus.vocabulary
    assert vocabulary.ordinary_words == ["the", "cat", "sat"] and "words" not in vars(vocabulary)
    assert vocabulary.words[vocabulary.size :] == ["ran", "dog"]
