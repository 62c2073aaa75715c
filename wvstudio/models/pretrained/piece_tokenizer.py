"""Splits texts into a pretrained model's word pieces, as its `tokenizer.json` says."""

from collections.abc import Sequence
from pathlib import Path

from wvstudio.i18n import tr
from wvstudio.models.pretrained.architecture import Architecture
from wvstudio.models.pretrained.model_files import (
    TOKENIZER,
    DamagedFileError,
    UnsupportedModelError,
)
from wvstudio.text.words.tokenizer import UNSPACED

Pieces = Sequence[int]  # the ids of word pieces
_SPACE = "▁"  # as SentencePiece writes it


def _follows_a_space(text: str) -> bool:
    return text[:1].isalnum() and not UNSPACED.match(text)


class PieceTokenizer:
    def __init__(self, folder: Path, architecture: Architecture) -> None:
        from tokenizers import Tokenizer

        try:
            tokenizer = Tokenizer.from_file(folder / TOKENIZER)
            tokenizer.padding = tokenizer.truncation = None
            self._tokenizer = tokenizer.compile()
            markers = self._tokenizer.encode("").ids
        except Exception:  # the library has no narrower one
            raise DamagedFileError(TOKENIZER) from None
        added = self._tokenizer.added_tokens
        special = {token.content: index for index, token in added.items() if token.special}
        unknown = special.get("[UNK]", special.get("<unk>"))
        size = max([self._tokenizer.get_vocab_size(with_added_tokens=False) - 1, *added]) + 1
        if len(markers) != 2 or unknown is None or size > architecture.config.vocab_size:
            raise UnsupportedModelError(tr("Its tokenizer does not fit its weights."))
        self.opening, self.closing = markers
        self.unknown_id = unknown
        self.mask_id = special.get("[MASK]", special.get("<mask>"))
        self._special = frozenset(special.values())
        self._lowers_case = architecture.lowers_case
        self._space_id = self._tokenizer.token_to_id(_SPACE)
        bare, spaced = self.whole(["a", " a"])
        self._reads_spaces = bare != spaced  # RoBERTa's " cat" is a word, and "cat" is an ending

    def whole(self, texts: Sequence[str]) -> list[list[int]]:
        """Each text's pieces, without markers. “[MASK]” in a text is never the mask."""
        texts = [text.encode(errors="replace").decode() for text in texts]  # no lone surrogates
        if self._lowers_case:
            texts = [text.lower() for text in texts]
        found = self._tokenizer.encode_batch(
            texts, add_special_tokens=False, encode_special_tokens=True
        )
        return [self._without_special(each.ids) for each in found]

    def _without_special(self, pieces: list[int]) -> list[int]:
        if self._special.isdisjoint(pieces):
            return pieces
        return [self.unknown_id if piece in self._special else piece for piece in pieces]

    def within_sentence(self, texts: Sequence[str]) -> list[list[int]]:
        """As they stand after other words: a space comes before a word, and none before a comma."""
        spaced = [_follows_a_space(text) for text in texts]
        if self._reads_spaces:
            texts = [" " * space + text for space, text in zip(spaced, texts, strict=True)]
        return [
            pieces[1:] if not space and len(pieces) > 1 and pieces[0] == self._space_id else pieces
            for space, pieces in zip(spaced, self.whole(texts), strict=True)
        ]

    def names(self, pieces: Pieces) -> list[str]:
        return self._tokenizer.decode_tokens(list(pieces))
