"""A lesson's Markdown as HTML. Tags, links and pictures in it stay plain text."""

import functools
import re
from collections.abc import Callable, Iterator, Mapping
from html import escape
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_MEASURE = re.compile(r"{(?=[^{}\n]{,400}})([^(（}]*[(（][^}]*)}")  # other braces are only text
_BLANK = re.compile("_+")
_UNSPACED_BREAK = re.compile("(?<=[\u3000-\u9fff\uff00-\uffef])\n")
# Markdown takes ** for text between punctuation and a letter, and Chinese has no space to put there.
_BOLD = re.compile(r"\*\*([^*\s](?:[^*\n]*[^*\s])?)\*\*")
_JOINER = "\u2060"


def _measure_rule(state: Any, silent: bool) -> bool:
    if not (found := _MEASURE.match(state.src, state.pos)):
        return False
    if not silent:
        state.push("measure", "", 0).content = found[1]
    state.pos = found.end()
    return True


def _blank_rule(state: Any, silent: bool) -> bool:
    """Underscores make blanks here, and never emphasis."""
    if not (found := _BLANK.match(state.src, state.pos)):
        return False
    if not silent:
        state.pending += found[0]
    state.pos = found.end()
    return True


@functools.cache
def markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt
    from mdit_py_plugins.dollarmath import dollarmath_plugin

    made = MarkdownIt("zero").enable(
        ["heading", "list", "table", "fence", "blockquote", "emphasis", "backticks", "escape"]
    )
    made.use(dollarmath_plugin, allow_labels=False, allow_digits=False, double_inline=True)
    made.inline.ruler.before("emphasis", "measure", _measure_rule)
    made.inline.ruler.before("emphasis", "blank", _blank_rule)
    made.add_render_rule("measure", lambda _, tokens, i, __, env: env["measure"](tokens[i].content))
    for kind in ("math_inline", "math_inline_double", "math_block"):
        made.add_render_rule(kind, _render_formula)
    return made


def _latex(token: Any) -> str:
    return ("\\displaystyle " if token.block else "") + token.content.strip()


def _render_formula(_renderer: Any, tokens: Any, index: int, _options: Any, env: Any) -> str:
    picture = env["formula"](_latex(tokens[index]))
    return f'<p class="formula">{picture}</p>' if tokens[index].block else picture


def inserts_in(source: str) -> Iterator[tuple[bool, str, int]]:
    """For each formula and measure: whether it is a formula, its text, and its line from 0."""
    for block in markdown().parse(source):
        for token in block.children or [block]:
            if token.type == "measure" or token.type.startswith("math"):
                first = block.map[0] if block.map else 0
                further = block.content.partition(token.content)[0].count("\n")
                is_formula = token.type != "measure"
                yield is_formula, _latex(token), first + further


def text_in(source: str) -> Iterator[tuple[str, int]]:
    """Each line of what is neither code, a formula nor a measure, with its number from 0."""
    for block in markdown().parse(source):
        texts = [each.content for each in block.children or [] if each.type == "text"]
        for line in filter(None, "\n".join(texts).split("\n")):
            first = block.map[0] if block.map else 0
            yield line, first + block.content.partition(line)[0].count("\n")


def to_html(
    source: str, inserts: Mapping[str, str], formula: Callable[[str], str], *, inline: bool = False
) -> str:
    """`formula` gives the HTML for some LaTeX."""
    env = {"formula": formula, "measure": lambda key: escape(inserts.get(key.strip(), "…"))}
    source = _BOLD.sub(rf"**{_JOINER}\1{_JOINER}**", source)
    html = (markdown().renderInline if inline else markdown().render)(source, env)
    return _UNSPACED_BREAK.sub("", html.replace(_JOINER, ""))
