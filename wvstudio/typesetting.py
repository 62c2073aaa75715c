"""LaTeX as SVG, for the window and for pages."""

import functools
import threading

SET_AT = 100  # pixels to the em, which is then scaled
_typesetting = threading.Lock()


@functools.cache
def typeset(lines: tuple[str, ...]) -> tuple[str, ...]:
    """SVG for each line of LaTeX. The first call loads a font, which is too slow for the main thread."""
    with _typesetting:
        import ziamath

        ziamath.config.svg2 = False  # Qt reads only the older kind
        return tuple(ziamath.Latex(line, size=SET_AT, inline=True).svg() for line in lines)


def extent(svg: str) -> tuple[float, float, float]:
    """A typeset line's width, and how far it reaches above and below its baseline."""
    _, top, width, height = map(float, svg.partition('viewBox="')[2].partition('"')[0].split())
    return width, -top, top + height
