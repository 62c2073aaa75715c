"""The reader's short cuts give what the long ways do."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wvstudio.text.words import piece_cache, sentences
from wvstudio.text.words.encoder import Pieces

_PARTS = ["a", "so", "viz", "cf", "approx", "mlle", "house", "Mr", "A", "The", "9", "é", "'", '"']


@pytest.mark.parametrize("slot_bits", [2, 18])
def test_cached_pieces_are_numbered_in_order_of_appearance(slot_bits, monkeypatch):
    monkeypatch.setattr(piece_cache, "_SLOT_BITS", slot_bits)
    monkeypatch.setattr(piece_cache, "_STEP_BYTES", 5000)
    draw = random.Random(0)
    endings = [b"", b"b", b"\0", b"\0\0", b"\x1c", b"\xff", "é".encode()]
    kinds = [b"a" * length + ending for length in range(1, 20) for ending in endings]
    table = Pieces()
    numbers = {}
    for _ in range(2):
        pieces = draw.choices(kinds, k=8000)
        spaces = draw.choices([b" ", b"\n", b"\t\r", b"\v", b"\f "], k=len(pieces))
        data = b" " + b"".join(map(bytes.__add__, pieces, spaces))
        new = [piece for piece in dict.fromkeys(pieces) if piece not in numbers]
        found, fresh = table.number(data)
        assert found.tolist() == [numbers.setdefault(piece, len(numbers)) for piece in pieces]
        assert fresh.split() == new


@given(st.lists(st.tuples(st.sampled_from(_PARTS), st.sampled_from(["", " ", ".", ". ", ".\n"]))))
def test_plain_english_ends_are_ends(parts):
    text = "".join(part + after for part, after in parts)
    for match in sentences._POSSIBLE_ENGLISH_END.finditer(text):
        if match.lastgroup == "english":
            assert sentences._is_stop(text, *match.span(), "en", quoted=False)
