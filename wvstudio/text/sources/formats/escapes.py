"""Undoes the escapes that a script leaves in a cell, when it prints a text and does not write it."""

import re

from wvstudio.common import lazy_pattern

_LITERAL = lazy_pattern(r"""[bu](['"])(.*)\1""", re.DOTALL)  # as Python prints bytes
# Python's, JSON's and R's spellings of a run of bytes, and of a run of characters.
_BYTES = r"(?P<bytes>(?:\\x[0-9a-fA-F]{2})+|(?:<[c-f][0-9a-f]>(?:<[89ab][0-9a-f]>)+)+)"
_POINTS = r"(?P<points>(?:\\u[0-9a-fA-F]{4}|\\U000[0-9a-fA-F]{5}|<U\+0*[0-9A-F]{4,5}>)+)"
_ESCAPE = lazy_pattern(_BYTES + "|" + _POINTS + r"""|\\(?P<letter>[nrt\\'"/])""")
_LETTERS = {"n": "\n", "r": "", "t": " "}
_DIGITS = lazy_pattern("[0-9a-fA-F]+")
# A path or a formula, whose backslashes only look like escapes.
_OWN_BACKSLASH = lazy_pattern(
    r"\b[A-Z]:\\|\\(?:nu|neq?|nabla|times|tau|theta|text[a-z]*|tilde|to|rho|right[a-z]*|rm|ref)\b"
)


def unescaped(text: str) -> str:
    if "\\" not in text and "<" not in text and text[1:2] not in ("'", '"'):
        return text
    if literal := _LITERAL.fullmatch(text):
        text = literal[2]
    elif _OWN_BACKSLASH.search(text) or "\\" in _ESCAPE.sub("", text):
        return text
    return _ESCAPE.sub(_meaning, text)


def _meaning(escape: re.Match[str]) -> str:
    if letter := escape["letter"]:
        return _LETTERS.get(letter, letter)
    numbers = [int(digits, 16) for digits in _DIGITS.findall(escape[0])]
    if escape["points"]:  # JSON spells an emoji as two halves
        halves = "".join(map(chr, numbers)).encode("utf-16", "surrogatepass")
        return halves.decode("utf-16", "replace")
    try:
        return bytes(numbers).decode()
    except UnicodeDecodeError:
        return bytes(numbers).decode("cp1252", "replace")
