"""Connects every layer's messages to Qt's translation system."""

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator

from wvstudio import i18n
from wvstudio.common import resource

CONTEXT = "wvstudio"
LANGUAGES = {"en": "English", "zh_CN": "简体中文"}

_installed: list[QTranslator] = []
current = "en"


def install(language: str) -> None:
    """An empty `language` follows the system."""
    global current
    if language not in LANGUAGES:
        preferred = next(iter(QLocale.system().uiLanguages()), "")
        language = "zh_CN" if preferred.startswith("zh") else "en"
    current = language
    while _installed:
        QCoreApplication.removeTranslator(_installed.pop())
    qt_folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    for name, folder in (("qtbase", qt_folder), ("wvstudio", str(resource("translations")))):
        translator = QTranslator()
        if language != "en" and translator.load(f"{name}_{language}", folder):
            QCoreApplication.installTranslator(translator)
            _installed.append(translator)
    i18n.translate_with(
        None if language == "en" else lambda text: QCoreApplication.translate(CONTEXT, text)
    )
