"""Writes a corpus's words as the text that a pretrained tokenizer expects."""

from collections.abc import Sequence

from wvstudio.text.words.tokenizer import UNSPACED


def as_text(words: Sequence[str]) -> str:
    """With spaces, except between Chinese or Japanese words. A joined phrase is its words."""
    text = ""
    for word in words:
        is_glued = not text or (UNSPACED.match(word) and UNSPACED.match(text[-1]))
        text += ("" if is_glued else " ") + (word.replace("_", " ").strip() or word)
    return text
