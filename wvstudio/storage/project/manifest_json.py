"""The manifest as JSON, a list or less at a time.

A table's columns can be long, and a single call for them all would keep Python's lock from the
window. It is Python's own JSON, since that can hold an infinite perplexity.
"""

import json
import json.scanner
from collections.abc import Iterator
from typing import Any

_SPLIT_LEVELS = 3  # down to a column: the manifest, its corpus, and that one's columns
_ITEMS_AT_ONCE = 50_000


def pieces(value: Any, level: int = 0) -> Iterator[str]:
    if isinstance(value, dict) and value and level < _SPLIT_LEVELS:
        for number, (key, item) in enumerate(value.items()):
            yield f"{',' if number else '{'}\n{' ' * (level + 1)}{json.dumps(key)}: "
            yield from pieces(item, level + 1)
        yield f"\n{' ' * level}}}"
    elif isinstance(value, list) and value:
        for start in range(0, len(value), _ITEMS_AT_ONCE):
            yield (", " if start else "[") + json.dumps(value[start : start + _ITEMS_AT_ONCE])[1:-1]
        yield "]"
    else:
        yield json.dumps(value)


def parsed(text: str) -> Any:
    """Python walks the objects, and hands each list to the compiled decoder."""
    compiled = json.JSONDecoder()
    walker: Any = json.JSONDecoder()
    walker.parse_array = lambda inside, _: compiled.raw_decode(text, inside[1] - 1)
    walker.scan_once = json.scanner.py_make_scanner(walker)  # type: ignore[attr-defined]
    return walker.decode(text)
