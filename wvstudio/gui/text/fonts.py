"""Says which font to install when the machine cannot show a text."""

import sys
import unicodedata
from collections.abc import Iterable

from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QApplication

from wvstudio.i18n import tr

_EAST_ASIAN = ("CJK", "HIRAGANA", "KATAKANA", "HANGUL")


def missing_font_advice(words: Iterable[str]) -> str:
    letters = [
        letter for letter in dict.fromkeys("".join(words)) if letter.isalpha() and letter > "\u024f"
    ][:30]
    metrics = QFontMetrics(QApplication.font())
    missing = [letter for letter in letters if not metrics.inFontUcs4(ord(letter))]
    if len(missing) <= len(letters) / 2:
        return ""
    script = unicodedata.name(missing[0], "?").split()[0]
    font = "Noto Sans CJK" if script in _EAST_ASIAN else f"Noto Sans {script.title()}"
    package = "fonts-wqy-microhei" if script in _EAST_ASIAN else "fonts-noto-core"
    advice = tr(
        "This computer has no font for the text, so its words show as boxes. Install {font}, and start again.",
        font=font,
    )
    return f"{advice} (sudo apt install {package})" if sys.platform.startswith("linux") else advice
