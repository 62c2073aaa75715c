"""The user's own words: phrases that are kept whole, and variants that are merged.

Both replace a run of tokens by one word. The tokens still have their punctuation, so that
“security, council” is no phrase, and a line end follows each piece (see `tokenizer`).
"""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from typing import NamedTuple

Key = tuple[str, ...]  # an entry's tokens, without the hyphens and spaces between them
_POSSESSIVE = "'s"
_HYPHENS = ("-", "‐", "־")


class Joined(NamedTuple):
    word: str
    first: int  # its first token
    last: int


class OwnWords:
    def __init__(
        self,
        cut: Callable[[str], list[str]],
        name: Callable[[str], str],
        phrases: Iterable[str],
        same: Iterable[Sequence[str]],
        known: Container[str] | None = None,
    ) -> None:
        """`cut` gives an entry's tokens, and `name` the word that it becomes.

        Each of `same` is a word and its variants. Given `known`, only those phrases are joined.
        """
        self._variants = _Table()
        self._phrases = _Table()
        self._entries: dict[str, tuple[_Table, Key]] = {}
        for word, *variants in same:
            keys = [_key(_numbered(cut(each))) for each in (word, *variants, name(word))]
            self._variants.add(keys, name(word))
            for variant, key in zip(variants, keys[1:], strict=False):
                self._entries[variant] = (self._variants, key)
        for phrase in phrases:
            tokens = _numbered(cut(phrase))
            if _key(tokens) in self._variants.words:  # it is one word already
                self._entries[phrase] = (self._variants, _key(tokens))
                continue
            key = _key(self._variants.replace(tokens))
            self._entries[phrase] = (self._phrases, key)
            if len(key) > 1 and (known is None or name(phrase) in known):
                self._phrases.add([key], name(phrase))
        self._variants.met.clear()  # it has met only the phrases so far
        # A sentence that has none of these needs no second look. Longer words are rarer.
        keys = [*self._variants.words, *self._phrases.words]
        self.cues = frozenset(max(key, key=len) + end for key in keys for end in ("", _POSSESSIVE))

    def join(self, tokens: Sequence[str]) -> list[Joined]:
        """Variants are merged first, so that a phrase is found in any spelling."""
        return self._phrases.replace(self._variants.replace(_numbered(tokens)))

    def met(self) -> set[str]:
        """The entries that have occurred so far."""
        return {entry for entry, (table, key) in self._entries.items() if key in table.met}


class _Table:
    def __init__(self) -> None:
        self.words: dict[Key, str] = {}
        self.met: set[Key] = set()
        self._beginnings: set[Key] = set()
        self._first_words: set[str] = set()

    def add(self, keys: Sequence[Key], word: str) -> None:
        """Entries that share a spelling all become the word of the earliest."""
        earlier = [self.words[key] for key in keys if key in self.words]
        if earlier:
            word = next(each for each in self.words.values() if each in earlier)
            self.words |= {key: word for key, each in self.words.items() if each in earlier}
        for key in filter(None, keys):
            self.words[key] = word
            self._first_words.add(key[0].removesuffix(_POSSESSIVE))
            self._beginnings.update(key[: size + 1] for size in range(len(key)))

    def replace(self, tokens: list[Joined]) -> list[Joined]:
        """From the left, and the longest entry wins."""
        replaced: list[Joined] = []
        done = 0
        stems = (token.word.removesuffix(_POSSESSIVE) for token in tokens)
        for start in [n for n, stem in enumerate(stems) if stem in self._first_words]:
            if start >= done and (found := self._longest(tokens, start)):
                key, last = found
                self.met.add(key)
                replaced += tokens[done:start]
                word = self.words[key] + tokens[last].word.removeprefix(key[-1])
                replaced.append(Joined(word, tokens[start].first, tokens[last].last))
                done = last + 1
        return replaced + tokens[done:]

    def _longest(self, tokens: list[Joined], start: int) -> tuple[Key, int] | None:
        """The entry that begins here, and the index of its last token."""
        key: Key = ()
        found = None
        for index in _significant(tokens, start):
            owner = (*key, tokens[index].word.removesuffix(_POSSESSIVE))
            key += (tokens[index].word,)
            if owner in self.words:
                found = owner, index
            if key not in self._beginnings:
                break
            if key in self.words:
                found = key, index
        return found


def _numbered(tokens: Sequence[str]) -> list[Joined]:
    return [Joined(token, index, index) for index, token in enumerate(tokens)]


def _significant(tokens: list[Joined], start: int) -> Iterator[int]:
    """The indices from `start` on, but for spaces and hyphens. A dash is no hyphen."""
    for index in range(start, len(tokens)):
        word = tokens[index].word
        is_hyphen = word in _HYPHENS and index > start and tokens[index - 1].word[0].isalnum()
        if word != "\n" and not is_hyphen:
            yield index


def _key(tokens: list[Joined]) -> Key:
    return tuple(tokens[index].word for index in _significant(tokens, 0))
