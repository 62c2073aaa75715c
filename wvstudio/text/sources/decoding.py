"""Bytes to text, with damage counted and every line ended by LF.

A file is UTF-8, or in the encoding that chardet is sure of, or it is refused.
"""

import codecs
import hashlib
import itertools
import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from wvstudio.errors import EncodingError, without_flag
from wvstudio.i18n import join_list, tr
from wvstudio.text.sources.files import SourceFile

_SAMPLE_BYTES = 1 << 14  # as much as chardet scores
# Measured on text in 22 languages: damaged files score under 0.02, and short sound ones over 0.05.
_LEAST_CONFIDENCE = 0.05
_TIE = 0.999  # of the best confidence
_NEAR_TIE = 0.75
_UNUSED_CODES = re.compile("[\x80-\x9f]")  # what ISO encodings make of Windows' curly quotes
_LONE_BYTE = re.compile(rb"(?<![\x80-\xff])[\x80-\xff](?![\x80-\xff])")
_USUAL = ("cp1252", "mac-roman")  # what Western spreadsheets save in
_BEYOND_ASCII = re.compile("[^\x00-\x7f]")
_INSIDE_WORDS = "’‘´–—…·\xa0\xad"
_NUMBERS = re.compile(rb'[",;\t][-+\d.,;"\t ]{5,}')  # a table's
_BAD_BYTES = "\udcff"  # marks where they were; no text holds half a character
_DAMAGE = "\ufffd"
_NEXT_LINE = re.compile("\x85(?<![\x80-\xf4].)")  # a line end, unless it is in twice-encoded text
_CONTROLS = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")

codecs.register_error("wvstudio.mark", lambda error: (_BAD_BYTES, error.end))  # type: ignore[attr-defined]


@dataclass
class Decoding:
    """What decoding one file found. It is complete once the text has been read."""

    encoding: str = "utf-8"
    candidates: tuple[str, ...] = ()  # the encodings to try, if the file was refused
    damaged: int = 0
    checksum: str = ""


def decode(
    source: SourceFile, encoding: str | None, found: Decoding, *, has_rows: bool = False
) -> Iterator[str]:
    """The text of a file, a block at a time. Only CR and LF end a table's row."""
    blocks = _unify_line_ends(_decode(source, encoding, found))
    return blocks if has_rows else map(unify_separators, blocks)


def unify_separators(text: str) -> str:
    """The rarer ways to end a line become LF."""
    if "\x85" in text:
        text = _NEXT_LINE.sub("\n", text)
    for separator in "\u2028\u2029\f\v":
        text = text.replace(separator, "\n")
    return text


@without_flag()
def read_whole(source: SourceFile) -> str:
    return "".join(decode(source, None, Decoding()))


def _decode(source: SourceFile, encoding: str | None, found: Decoding) -> Iterator[str]:
    decoder = None
    digest = hashlib.sha256()
    blocks = source.blocks()
    characters = 0
    non_ascii = 0
    unreadable = 0
    is_chosen = bool(encoding)
    for block in itertools.chain(blocks, [b""]):
        # ASCII reads alike in every encoding, so the choice waits for the first other byte.
        if not decoder and (encoding or not _is_plain_ascii(block)):
            block += next(blocks, b"")  # that byte may be this block's last
            encoding = encoding or _detect(source, block, found)
            name = codecs.lookup(encoding).name
            found.encoding = name.replace("big5hkscs", "big5-hkscs").removesuffix("-sig")
            decoder = codecs.getincrementaldecoder(encoding)("wvstudio.mark")
        digest.update(block)
        try:
            text = decoder.decode(block, final=not block) if decoder else block.decode()
        except UnicodeError:  # such as UTF-16 that does not say which byte comes first
            raise _wrong_encoding(source, found.encoding, len(block)) from None
        _refuse_controls(source, text)
        text = text.replace("\0", _DAMAGE)
        characters += len(text)
        if not text.isascii():
            text = text.replace("\ufeff", "")
            if _BAD_BYTES in text or _DAMAGE in text:
                unreadable += text.count(_BAD_BYTES)
                text = text.replace(_BAD_BYTES, _DAMAGE)
                found.damaged += text.count(_DAMAGE)
            non_ascii += _count_non_ascii(text)
        # More than a few are the letters of another encoding, which only the user may give up.
        few = max(3, characters // 100_000, non_ascii // 100)
        if unreadable > (max(20, characters // 200, non_ascii // 20) if is_chosen else few):
            raise _wrong_encoding(source, found.encoding, unreadable)
        yield text
    found.checksum = digest.hexdigest()


def _is_plain_ascii(block: bytes) -> bool:
    """UTF-16 and ISO-2022-JP may have only such bytes too."""
    return block.isascii() and b"\0" not in block and b"\x1b$" not in block


def _count_non_ascii(text: str) -> int:
    return len(text) - len(text.encode("ascii", "ignore"))


def _is_utf8(block: bytes) -> bool:
    """Whether most of its characters beyond ASCII are. Other encodings hardly ever give any."""
    sound = _count_non_ascii(block.decode("utf-8", "ignore"))
    return 2 * sound > _count_non_ascii(block.decode("utf-8", "replace"))


def _detect(source: SourceFile, block: bytes, found: Decoding) -> str:
    if _is_utf8(block):
        return "utf-8"
    import chardet

    sample = _sample(block)
    guesses = chardet.detect_all(
        sample,
        ignore_threshold=True,
        prefer_superset=True,
        compat_names=False,
        max_bytes=_SAMPLE_BYTES,
    )
    best = guesses[0]
    if not best["encoding"]:
        raise _binary(source)
    if best["confidence"] < _LEAST_CONFIDENCE:
        raise _unknown_encoding(source)

    def within(share: float) -> list[str]:
        least = share * best["confidence"]
        return [
            name for each in guesses if (name := each["encoding"]) and each["confidence"] >= least
        ]

    tied = within(_TIE)
    # A lone ’ or £ in English fits many, and is taken as browsers take it. Chinese ones are pairs.
    if "cp1252" in tied and _LONE_BYTE.search(block):
        return "cp1252"
    readings = _readings(block, tied)
    if len(readings) == 1:
        return _usual_or(readings[0], within(_NEAR_TIE), sample[:_SAMPLE_BYTES])
    found.candidates = tuple(readings[:4])
    raise _doubtful_encoding(source, found.candidates)


def _usual_or(best: str, near: list[str], sample: bytes) -> str:
    """English with foreign names scores a little better as Esperanto or Romanian than as itself."""
    text = sample.decode(best, "replace")
    # Other scripts have whole words beyond ASCII, or take two bytes for a character.
    if len(text) < len(sample) or 2 * len(_LONE_BYTE.findall(sample)) <= _count_non_ascii(text):
        return best
    choices = [*(name for name in _USUAL if name in near), best]
    return min(choices, key=lambda name: _count_oddities(sample.decode(name, "replace")))


def _count_oddities(text: str) -> int:
    """What a wrong encoding makes of names: control codes, AndrŽ, O¿arowski."""
    text = f" {text} "
    count = 0
    for found in _BEYOND_ASCII.finditer(text):
        before, middle, after = text[found.start() - 1], found[0], text[found.end()]
        is_inside = before.isalpha() and after.isalpha()
        count += (
            unicodedata.category(middle) == "Cc"
            or middle == _DAMAGE
            or (middle.isupper() and before.islower())
            or (is_inside and not middle.isalpha() and middle not in _INSIDE_WORDS)
        )
    return count


def _readings(block: bytes, encodings: Iterable[str]) -> list[str]:
    """One encoding for each different text that these give."""
    texts: dict[str, str] = {}
    for encoding in encodings:
        text = block.decode(encoding, "replace")
        if not texts or not _UNUSED_CODES.search(text):
            texts.setdefault(text, encoding)
    return list(texts.values())


def _sample(block: bytes) -> bytes:
    """Without numbers and lines of ASCII, which would drown the few others. A page's charset stays."""
    if b"\0" in block:  # UTF-16 has no lines of bytes
        return block
    lines = block.splitlines(keepends=True)
    kept = (line for line in lines if not _is_plain_ascii(line) or b"charset" in line.lower())
    return _NUMBERS.sub(b" ", b"".join(kept))


def widened(declared: str) -> str:
    """Mail declares a character set, and then uses characters of the larger one."""
    larger = {"gb2312": "gb18030", "gbk": "gb18030", "iso8859-1": "cp1252", "shift_jis": "cp932"}
    return larger.get(codecs.lookup(declared).name, declared)


def _unknown_encoding(source: SourceFile) -> EncodingError:
    cause = tr(
        "{file} is not UTF-8, and its encoding cannot be told: it may be damaged or too short.",
        file=source.name,
    )
    way_out = tr("Choose its encoding, such as cp1252 or gb18030, or save it again as UTF-8.")
    return EncodingError(cause, way_out)


def _doubtful_encoding(source: SourceFile, candidates: Iterable[str]) -> EncodingError:
    cause = tr(
        "{file} is in an encoding that cannot be told: {encodings} fit equally well.",
        file=source.name,
        encodings=join_list(candidates),
    )
    return EncodingError(cause, tr("Choose its encoding, or save it again as UTF-8."))


def _wrong_encoding(source: SourceFile, encoding: str, count: int) -> EncodingError:
    cause = tr(
        "{file} is not valid {encoding}: {count} characters cannot be read. It may mix encodings.",
        file=source.name,
        encoding=encoding,
        count=count,
    )
    return EncodingError(cause, tr("Choose its encoding, or save it again as UTF-8."))


def _binary(source: SourceFile) -> EncodingError:
    way_out = tr(
        "Open plain text, DOCX, HTML, EPUB, PDF or a table. "
        "If it is text, name its encoding, such as utf-16-le."
    )
    return EncodingError(tr("{file} is a binary file, not text.", file=source.name), way_out)


def _refuse_controls(source: SourceFile, text: str) -> None:
    start = text[: 1 << 14]
    controls = len(_CONTROLS.findall(start))
    if controls > len(start) / 50 and (controls > 3 or controls > len(start) / 4):
        raise _binary(source)


def _unify_line_ends(blocks: Iterable[str]) -> Iterator[str]:
    carried = ""
    for block in blocks:
        block = carried + block
        # A CR at the end may be half of a CRLF.
        carried = block[max(len(block.rstrip("\r")), len(block) - 2) :]
        block = block[: len(block) - len(carried)]
        for ending in ("\r\r\n", "\r\n", "\r"):
            if ending[0] in block:
                block = block.replace(ending, "\n")
        yield block
    yield "\n" * len(carried)
