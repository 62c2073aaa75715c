"""Bytes to text: finds the encoding, counts damage, and makes every line end with LF."""

import codecs
import hashlib
import itertools
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from wvstudio.errors import StudioError
from wvstudio.i18n import tr
from wvstudio.text.sources.files import Source

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_WIDE = ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be")
_MULTIBYTE = ("gb18030", "big5hkscs", "cp932", "cp949", "euc_jis_2004")
_SINGLE_BYTE = (*(f"cp125{digit}" for digit in range(9)), "cp874", "koi8-r", "cp866", "mac-roman")
_SUPERSETS = {"gb2312": "gb18030", "gbk": "gb18030", "big5": "big5hkscs", "shift_jis": "cp932",
              "shift_jis_2004": "cp932", "euc_kr": "cp949", "euc_jp": "euc_jis_2004"}  # fmt: skip
_SAMPLE_BYTES = 100_000
_DAMAGE = "\ufffd"
_CONTROLS = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
_COMMON_WIDE = re.compile(
    "[\t\n\r -~\xa0-\u06ff\u0900-\u0e7f\u2000-\u206f\u3000-\u30ff\u4e00-\u9fff"
    "\uac00-\ud7a3\uff00-\uffef\U0001f300-\U0001faff]"
)
_TYPOGRAPHY = re.compile("[‘’“”—–―…£°àáâæçèéêëíñóôöüœ]")
_QUOTES = re.compile("[’“”—]")
_WIDE_BREAKS = re.compile("[ \n\r，。、！？]")
_BINARY_MAGIC = (
    b"\x89PNG",
    b"\xff\xd8\xff",
    b"GIF8",
    b"\x7fELF",
    b"Rar!",
    b"7z\xbc\xaf",
    b"{\\rtf",
)


@dataclass
class Decoding:
    """What decoding one file found. It is complete once the text has been read."""

    encoding: str = "utf-8"
    candidates: tuple[str, ...] = ()  # other plausible encodings, when the guess is doubtful
    damaged: int = 0
    checksum: str = ""


def decode(source: Source, encoding: str | None, found: Decoding) -> Iterator[str]:
    """The text of a file, a block at a time."""
    return _unify_line_ends(_decode(source, encoding, found))


def read_whole(source: Source, encoding: str | None = None) -> str:
    return "".join(decode(source, encoding, Decoding()))


def _decode(source: Source, encoding: str | None, found: Decoding) -> Iterator[str]:
    head = source.head(1 << 16)
    marked = next((name for bom, name in _BOMS if head.startswith(bom)), None)
    if encoding and codecs.lookup(encoding).name in ("utf-16", "utf-32"):
        encoding = marked or _wide_encoding(head) or codecs.lookup(encoding).name + "-le"
    encoding = encoding or marked or _wide_encoding(head)
    if head.startswith(_BINARY_MAGIC) or head[257:262] == b"ustar":
        raise _binary(source)
    digest = hashlib.sha256()
    characters = 0
    non_ascii = 0
    decoder = None
    for block in itertools.chain(source.blocks(), [b""]):
        digest.update(block)
        # ASCII reads alike in every candidate, so the choice waits for the first other byte.
        if not decoder and (encoding or not block.isascii()):
            if not encoding:
                _refuse_binary(source, block.decode("latin-1"))
                encoding, found.candidates = guess_encoding(_sample(source))
            found.encoding = codecs.lookup(encoding).name.replace("big5hkscs", "big5-hkscs")
            decoder = codecs.getincrementaldecoder(encoding)("replace")
        text = decoder.decode(block, final=not block) if decoder else block.decode()
        _refuse_binary(source, text)
        if "\0" in text:
            text = text.replace("\0", _DAMAGE)
        characters += len(text)
        if not text.isascii():
            found.damaged += text.count(_DAMAGE)
            non_ascii += _count_non_ascii(text)
            text = text.replace("\ufeff", "")
        if found.damaged > max(20, characters // 200) and found.damaged > non_ascii // 20:
            raise StudioError(
                tr(
                    "{file} is not valid {encoding}: {count} characters cannot be read. It may mix "
                    "encodings. Choose another encoding (--encoding), or save it again as UTF-8.",
                    file=source.name,
                    encoding=found.encoding,
                    count=found.damaged,
                )
            )
        yield text
    found.checksum = digest.hexdigest()


def _count_non_ascii(text: str) -> int:
    return len(text) - len(text.encode("ascii", "ignore"))


def _binary(source: Source) -> StudioError:
    return StudioError(
        tr(
            "{file} is a binary file, not text. Open plain text, DOCX, HTML, EPUB, PDF or a table.",
            file=source.name,
        )
    )


def _refuse_binary(source: Source, text: str) -> None:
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


def _wide_encoding(head: bytes) -> str | None:
    """UTF-16 or UTF-32 without a BOM: the reading that gives ordinary characters and breaks."""
    if len(head) % 2 == 0 and not (head.isascii() and b"\0" not in head):
        best = None
        fewest = 0.0
        for name in _WIDE:
            text = head[:8192].decode(name, "replace")
            breaks = len(_WIDE_BREAKS.findall(text)) / len(text)
            common = len(_COMMON_WIDE.findall(text)) / len(text)
            short_latin = head.count(0) >= len(head) / 2
            if common > 0.9 and (breaks > 0.02 or short_latin) and common + breaks > fewest:
                best = name
                fewest = common + breaks
        return best
    return None


def _sample(source: Source) -> bytes:
    """The lines that are not ASCII, wherever in the file they are."""
    lines: list[bytes] = []
    size = 0
    carried = b""
    for block in source.blocks():
        block, _, carried_next = (carried + block).replace(b"\r", b"\n").rpartition(b"\n")
        if len(carried_next) > 1 << 19:
            block = block + b"\n" + carried_next
            carried_next = b""
        carried = carried_next
        for line in () if block.isascii() else block.split(b"\n"):
            if not line.isascii():
                first = len(line) - len(line.lstrip(bytes(range(128))))
                lines.append(line[max(0, first - 200) :][:_SAMPLE_BYTES])
                size += len(lines[-1])
                if size > _SAMPLE_BYTES:
                    return b"\n".join(lines)
    return b"\n".join([*lines, carried])


def guess_encoding(sample: bytes) -> tuple[str, tuple[str, ...]]:
    """The likeliest encoding, and its rivals if the guess is doubtful."""
    as_utf8 = sample.decode("utf-8", "replace")
    damaged = as_utf8.count(_DAMAGE) - sample.count(_DAMAGE.encode())
    if _count_non_ascii(as_utf8) >= 2 * damaged:
        return "utf-8", ()
    # The detector knows these encodings only by their own languages, not by English typography.
    for name in _MULTIBYTE:
        text = sample.decode(name, "replace")
        if len(_TYPOGRAPHY.findall(text)) > 0.9 * _count_non_ascii(text) and _QUOTES.search(text):
            return name, ()
    ranked = _rank(sample)
    # The detector drops an encoding at its first bad byte, so also show it the undamaged parts.
    for name in (*_MULTIBYTE, *_SINGLE_BYTE):
        text = sample.decode(name, "replace")
        non_ascii = _count_non_ascii(text)
        if 0 < text.count(_DAMAGE) <= max(3, non_ascii / 100) < non_ascii / 5:
            mended = _rank(text.replace(_DAMAGE, "").encode(name, "ignore"))
            ranked += [guess for guess in mended[:1] if guess[0] == codecs.lookup(name).name]
    ranked = sorted(ranked, key=lambda guess: -guess[1]) or [("cp1252", 0.0)]
    best, confidence = ranked[0]
    readings = {sample.decode(best, "replace"): best}
    for name, rival_confidence in ranked[1:]:
        if rival_confidence >= 0.9 * confidence:
            readings.setdefault(sample.decode(name, "replace"), name)
    return best, tuple(readings.values())[1:4]


def _rank(sample: bytes) -> list[tuple[str, float]]:
    import chardet

    guesses = chardet.detect_all(
        sample, ignore_threshold=True, include_encodings=_MULTIBYTE + _SINGLE_BYTE
    )
    names = [(codecs.lookup(g["encoding"]).name, g["confidence"]) for g in guesses if g["encoding"]]
    return [(_SUPERSETS.get(name, name), confidence) for name, confidence in names]
