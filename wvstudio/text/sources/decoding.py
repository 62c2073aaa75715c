"""Bytes to text, with damage counted and every line ended by LF. chardet names the encoding."""

import codecs
import hashlib
import itertools
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from wvstudio.errors import StudioError
from wvstudio.i18n import tr
from wvstudio.text.sources.files import SourceFile

# chardet knows many more, which nobody saves in today and which only mislead it on short texts.
_IN_USE = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"),
    *("utf-32", "utf-32-le", "utf-32-be"),
    *("gb18030", "big5hkscs", "cp932", "cp949", "euc_jis_2004", "iso2022_jp_2"),
    *(f"cp125{digit}" for digit in range(9)),
    *("cp874", "koi8-r", "cp866", "mac-roman", "iso8859-2", "iso8859-5"),
)
# chardet drops an encoding at its first bad byte. A small sample is seldom where the damage is.
_SAMPLE_BYTES = 2000
# What tells encodings apart: a page's declaration, and a line from its first byte beyond ASCII.
_EVIDENCE = re.compile(rb"<meta[^>]{0,200}charset[^>]{0,60}>|(?:[\x80-\xff]|\x1b\$)[^\r\n]{0,2000}")
_LEAD = 40  # bytes before that, for the start of the word
# chardet overlooks these after one damaged byte, or in English, so they are offered to try.
_WORTH_TRYING = ("utf-8", "gb18030")
_DAMAGE = "\ufffd"
_CONTROLS = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")


@dataclass
class Decoding:
    """What decoding one file found. It is complete once the text has been read."""

    encoding: str = "utf-8"
    candidates: tuple[str, ...] = ()  # other plausible encodings, when the guess is doubtful
    damaged: int = 0
    checksum: str = ""


def decode(source: SourceFile, encoding: str | None, found: Decoding) -> Iterator[str]:
    """The text of a file, a block at a time."""
    return _unify_line_ends(_decode(source, encoding, found))


def read_whole(source: SourceFile) -> str:
    return "".join(decode(source, None, Decoding()))


def _decode(source: SourceFile, encoding: str | None, found: Decoding) -> Iterator[str]:
    decoder = None
    digest = hashlib.sha256()
    characters = 0
    non_ascii = 0
    for block in itertools.chain(source.blocks(), [b""]):
        digest.update(block)
        # ASCII reads alike in every candidate, so the choice waits for the first other byte.
        if not decoder and (encoding or not _is_plain_ascii(block)):
            if not encoding:
                encoding, found.candidates = _detect(source, _sample(block))
            name = codecs.lookup(encoding).name
            found.encoding = name.replace("big5hkscs", "big5-hkscs").removesuffix("-sig")
            decoder = codecs.getincrementaldecoder(encoding)("replace")
        try:
            text = decoder.decode(block, final=not block) if decoder else block.decode()
        except UnicodeError:  # such as UTF-16 that does not say which byte comes first
            raise _wrong_encoding(source, found.encoding, len(block)) from None
        _refuse_controls(source, text)
        text = text.replace("\0", _DAMAGE)
        characters += len(text)
        if not text.isascii():
            found.damaged += text.count(_DAMAGE)
            non_ascii += len(text) - len(text.encode("ascii", "ignore"))
            text = text.replace("\ufeff", "")
        if found.damaged > max(20, characters // 200) and found.damaged > non_ascii // 20:
            raise _wrong_encoding(source, found.encoding, found.damaged)
        yield text
    found.checksum = digest.hexdigest()


def _is_plain_ascii(block: bytes) -> bool:
    """UTF-16 and ISO-2022-JP may have only such bytes too."""
    return block.isascii() and b"\0" not in block and b"\x1b$" not in block


def _detect(source: SourceFile, sample: bytes) -> tuple[str, tuple[str, ...]]:
    """The likeliest encoding, and the others to try if that is doubtful."""
    import chardet

    best, *others = chardet.detect_all(
        sample,
        ignore_threshold=True,
        prefer_superset=False,
        compat_names=False,
        include_encodings=None if b"charset" in sample else _IN_USE,  # a page may declare any
    )
    if not best["encoding"]:
        raise _binary(source)
    encoding = widened(best["encoding"])
    readings = {sample.decode(encoding, "replace"): encoding}
    for other in others:
        if other["encoding"] and other["confidence"] >= 0.9 * best["confidence"]:
            readings.setdefault(sample.decode(other["encoding"], "replace"), other["encoding"])
    candidates = list(readings.values())[1:4]
    if len(next(iter(readings))) == len(sample) and not sample.isascii():  # a byte to a letter
        candidates[:0] = [name for name in _WORTH_TRYING if _nearly_fits(sample, name)][:1]
    return encoding, tuple(candidates)


def widened(declared: str) -> str:
    """Pages and mail declare a character set, and then use characters of the larger one."""
    larger = {"gb2312": "gb18030", "gbk": "gb18030", "iso8859-1": "cp1252", "shift_jis": "cp932"}
    return larger.get(codecs.lookup(declared).name, declared)


def _nearly_fits(sample: bytes, encoding: str) -> bool:
    text = sample.decode(encoding, "replace")
    return len(sample) - len(text) > 3 * text.count(_DAMAGE) + 2


def _sample(block: bytes) -> bytes:
    """The first lines that are not ASCII."""
    if block.count(0, 0, _SAMPLE_BYTES) > 2:  # UTF-16 and binary files have no lines of bytes
        return block[:_SAMPLE_BYTES]
    sample = b""
    done = 0
    for line in _EVIDENCE.finditer(block):
        sample += block[max(done, line.start() - _LEAD) : line.end()]
        done = line.end()
        if len(sample) >= _SAMPLE_BYTES:
            break
    return sample[:_SAMPLE_BYTES]


def _wrong_encoding(source: SourceFile, encoding: str, count: int) -> StudioError:
    return StudioError(
        tr(
            "{file} is not valid {encoding}: {count} characters cannot be read. It may mix "
            "encodings. Choose another encoding, or save it again as UTF-8.",
            file=source.name,
            encoding=encoding,
            count=count,
        ),
        flag="--encoding",
    )


def _binary(source: SourceFile) -> StudioError:
    return StudioError(
        tr(
            "{file} is a binary file, not text. Open plain text, DOCX, HTML, EPUB, PDF or a table. "
            "If it is text, name its encoding, such as utf-16-le.",
            file=source.name,
        ),
        flag="--encoding",
    )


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
        for ending in ("\r\r\n", "\r\n", "\r", "\x85", "\u2028", "\u2029", "\f", "\v"):
            if ending[0] in block:
                block = block.replace(ending, "\n")
        yield block
    yield "\n" * len(carried)
