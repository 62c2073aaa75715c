"""The prose in MediaWiki's markup."""

import html
import re
from collections.abc import Callable, Collection

_HIDDEN_TAGS = (
    "ref|references|math|chem|gallery|imagemap|timeline|score|syntaxhighlight|source|table"
)
# One that is never closed is looked for only as far as the next of its kind.
_HIDDEN = re.compile(
    rf"<!--(?:(?!<!--).)*?-->|<({_HIDDEN_TAGS})\b[^<>]*(?<!/)>(?:[^<]++|<(?!/?\1\b))*+</\1\s*>",
    re.DOTALL | re.IGNORECASE,
)
_TEMPLATE = re.compile(r"(\{\{)|\}\}")
_TABLE = re.compile(r"(?m)^[: ]*(\{\|)|^ *\|\}")
_LINK = re.compile(r"(\[\[)|\]\]")
_DEEPEST = 40  # as in MediaWiki
_UNSEEN = ("file", "image", "category")  # every wiki knows these names
_OTHER_LANGUAGE = re.compile(r"[a-z]{2,3}(?:-[a-z]+)*|simple")
_PICTURE = re.compile(r"(?i)\.(?:jpe?g|png|svg|gif|tiff?|webp|webm|og[gv])\s*$")
_OUTER_LINK = re.compile(r"\[(?:https?:)?//[^\s\[\]]*+ ?([^\[\]\n]*)\]")
_VARIANTS = re.compile(r"-\{(?:\w\|)?(?:zh[\w-]*:([^;{}]*)[^{}]*|([^{}]*))\}-")  # of Chinese
_BREAK = re.compile(r"(?i)</?(?:br|p|div|li|blockquote)\b[^<>]*>")
_MARKS = re.compile(r"(?m)'{2,}|__[A-Z]+__|</?[a-zA-Z][^<>\n]*>|^[*#:;=]+ *|(?<!=)=+ *$|^-{4,}")


def plain_text(markup: str, unseen: Collection[str]) -> str:
    """Links into the namespaces `unseen` show nothing in the text."""
    text = _HIDDEN.sub("", markup)
    text = _replace_nested(text, _TEMPLATE, lambda _: "")
    text = _replace_nested(text, _TABLE, lambda _: "")
    text = _replace_nested(text, _LINK, lambda link: _link_text(link, unseen))
    text = _VARIANTS.sub(r"\1\2", _OUTER_LINK.sub(r"\1", text))
    return html.unescape(_MARKS.sub("", _BREAK.sub("\n", text))).strip()


def _replace_nested(text: str, brackets: re.Pattern[str], shown: Callable[[str], str]) -> str:
    """From the inside out. The pattern's group is the opening bracket."""
    levels: list[list[str]] = [[]]
    done = 0
    for bracket in brackets.finditer(text):
        levels[-1].append(text[done : bracket.start()])
        done = bracket.end()
        if bracket[1] and len(levels) < _DEEPEST:
            levels.append([])
        elif not bracket[1] and len(levels) > 1:
            inner = "".join(levels.pop())
            levels[-1].append(shown(inner))
    return "".join(piece for level in levels for piece in level) + text[done:]


def _link_text(link: str, unseen: Collection[str]) -> str:
    target, _, label = link.partition("|")
    prefix, colon, _ = target.partition(":")
    is_unseen = prefix.strip().casefold() in (*_UNSEEN, *unseen) or _PICTURE.search(target[-12:])
    if colon and (is_unseen or (not label and _OTHER_LANGUAGE.fullmatch(prefix))):
        return ""
    return label or target
