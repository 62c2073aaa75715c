"""Limits on what is read, set well above real use."""

from wvstudio.errors import StudioError
from wvstudio.i18n import tr

TEXT_BYTES = 16 << 30  # all the text of one corpus
DOCUMENT_BYTES = 1 << 30  # a DOCX, XLSX, EPUB, HTML or PDF file, which is parsed in memory
UNPACK_RATIO = 400  # prose packs about 3 to 1
UNPACK_FREELY = 128 << 20  # up to this size, any ratio is accepted
NESTING = 4  # archives inside archives
TOKEN_CHARACTERS = 1000
UNBROKEN_CHARACTERS = 8 << 20  # text without a space or a sentence end


def check_unpacked(name: str, unpacked: int, packed: int) -> None:
    if unpacked > max(UNPACK_FREELY, UNPACK_RATIO * packed):
        raise StudioError(
            tr(
                "{file} unpacks to more than {ratio} times its size, which real text does not. "
                "If you trust it, unpack it yourself and open the result.",
                file=name,
                ratio=UNPACK_RATIO,
            )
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
