"""Takes the part-of-speech tags off text such as “The/DT baker/NN”."""

import re
from collections.abc import Iterable, Iterator

# The People's Daily corpus also brackets its compounds: [中央/n 电台/n]nt.
_TAG = re.compile(
    r"(?<=\S)/(?:[A-Za-z][\w$*+|-]{0,15}|[-.,:;!?'`\"()$#*]{1,3}|-[LR]RB-)(?:\][a-z]{1,3})?(?!\S)"
)
_LONGEST_PIECE = 1000


def is_tagged(sample: str) -> bool:
    sample = sample[:5000]
    pieces = len(sample.split())
    return pieces > 3 and len(_TAG.findall(sample)) > 0.7 * pieces


def without_tags(blocks: Iterable[str]) -> Iterator[str]:
    rest = ""
    for block in blocks:
        text = rest + block
        # The last word may go on in the next block.
        cut = max(text.rfind(" "), text.rfind("\n"), len(text) - _LONGEST_PIECE, 0)
        yield _TAG.sub("", text[:cut])
        rest = text[cut:]
    yield _TAG.sub("", rest)
