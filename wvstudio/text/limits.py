"""Limits on what is read, set well above real use."""

from wvstudio.errors import StudioError
from wvstudio.i18n import tr

TEXT_BYTES = 16 << 30  # all the text of one corpus
DOCUMENT_BYTES = 1 << 30  # a file that is parsed in memory, such as DOCX, XML, JSON or PDF
UNPACK_RATIO = 200  # prose packs about 3 to 1
UNPACK_FREELY = 128 << 20  # up to this size in all, any ratio is accepted
ARRAYS_RATIO = 400  # a project or an NPZ file
DOCUMENT_RATIO = 100  # Office's XML packs about 20 to 1
DOCUMENT_FREELY = 16 << 20
MEMBER_BYTES = 8 << 10  # what a file in an archive counts as, however small it is
NESTING = 4  # archives inside archives
TOKEN_CHARACTERS = 1000
MARKS = 30  # accents and the like on one letter, as in Unicode's stream-safe text
UNBROKEN_CHARACTERS = 8 << 20  # text without a space or a sentence end


class InputTooLarge(StudioError):
    """The whole input is past a limit, so skipping one file would not help."""


class Allowance:
    """How much one whole input has unpacked, against how much of it has been read from disk."""

    def __init__(self) -> None:
        self.packed = 0
        self.unpacked = 0

    def spend(self, name: str, size: int) -> None:
        self.unpacked += size
        if self.unpacked > max(UNPACK_FREELY, UNPACK_RATIO * self.packed):
            raise InputTooLarge(_unpacks_too_much(name, UNPACK_RATIO))


def check_unpacked(name: str, unpacked: int, packed: int) -> None:
    if unpacked > max(UNPACK_FREELY, ARRAYS_RATIO * packed):
        raise StudioError(_unpacks_too_much(name, ARRAYS_RATIO))


def check_document(name: str, unpacked: int, packed: int) -> None:
    check_size(name, unpacked, DOCUMENT_BYTES)
    if unpacked > max(DOCUMENT_FREELY, DOCUMENT_RATIO * packed):
        raise StudioError(_unpacks_too_much(name, DOCUMENT_RATIO))


def _unpacks_too_much(name: str, ratio: int) -> str:
    return tr(
        "{file} unpacks to more than {ratio} times its size, which real text does not. "
        "If you trust it, unpack it yourself, or save it as plain text, and open the result.",
        file=name,
        ratio=ratio,
    )


def check_size(name: str, size: int, limit: int) -> None:
    if size > limit:
        raise StudioError(
            tr(
                "{file} goes past the limit of {limit} GB. Split it, or open a part of it.",
                file=name,
                limit=limit >> 30,
            )
        )
