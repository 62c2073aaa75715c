"""The files that an export holds beside its messages: lists of users, settings and a viewer."""

import contextlib
import re

from wvstudio.common import lazy_pattern
from wvstudio.errors import StudioError
from wvstudio.i18n import tr
from wvstudio.text.sources.files import SourceFile

_HEAD_BYTES = 1 << 16
_TEXT_FIELD = lazy_pattern(r'"(?:text|full_text|content|body|messages?)"\s*:\s*["\[]')
_TIME_FIELD = lazy_pattern(r'"(?:ts|time\w*|date|created\w*)"\s*:')
_STRING = lazy_pattern(r'"((?:[^"\\]|\\.)*+)"?')  # the head may end inside one
_SENTENCE = lazy_pattern(r"(?:\S+ ){5}|.*?(?:[\u0e00-\u9fff]{8}|(?:\\u[0e3-9]\w{3}){12})")
# In X's archive even the posts that were liked are prose, so only its own names tell them apart.
_ARCHIVE_PARTS = ("data/", "data\\", "assets/", "assets\\", "Your archive.html")
_OWN_POSTS = lazy_pattern(r"window\.YTD\.(?:note_|community_)?tweets?\.part")


def side_files(sources: list[SourceFile]) -> set[str]:
    """Their names, among the files of one folder or archive."""
    heads = {each.name: _head(each) for each in sources if each.suffix in (".json", ".js")}
    posts = {name for name, head in heads.items() if _OWN_POSTS.match(head)}
    roots = {found[1] for name in posts if (found := re.match(r"(.*[/\\])data[/\\]", name))}
    if roots:
        starts = tuple(root + part for root in roots for part in _ARCHIVE_PARTS)
        return {each.name for each in sources if each.name.startswith(starts)} - posts
    with_text = {name for name, head in heads.items() if _TEXT_FIELD.search(head)}
    if not any(_TIME_FIELD.search(heads[name]) for name in with_text):
        return set()
    return {name for name in heads.keys() - with_text if not _is_prose(heads[name])}


def no_messages(name: str) -> StudioError:
    return StudioError(
        tr(
            "{file} is one of an export's side files, without its messages. To read it, open it by itself.",
            file=name,
        )
    )


def _head(source: SourceFile) -> str:
    with contextlib.suppress(StudioError):  # reading it will say so
        return source.head(_HEAD_BYTES).replace(b"\0", b"").decode("utf-8", "replace")
    return ""


def _is_prose(head: str) -> bool:
    sentences = filter(_SENTENCE.match, _STRING.findall(head))
    return sum(map(len, sentences)) >= len(" ".join(head.split())) / 3
