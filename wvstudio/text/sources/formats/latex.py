"""LaTeX: the prose of its body, without formulas, references, code or comments."""

import logging
import re
from typing import Any

from wvstudio.i18n import tr_noop
from wvstudio.text.sources.formats.file import Document, File
from wvstudio.text.sources.formats.web import unwrapped

_HEADINGS = ("part", "chapter", "section", "subsection", "subsubsection", "paragraph")
_SILENT_COMMANDS = (
    "cite", "citep", "citet", "autocite", "parencite", "textcite", "ref", "eqref", "autoref",
    "cref", "Cref", "pageref", "label", "url", "includegraphics", "input", "include",
    "bibliography", "bibliographystyle", "pagestyle", "thispagestyle", "vspace", "hspace",
    "footcite", "nocite", "citeauthor", "citeyear", "index", "selectlanguage",
)  # fmt: skip
_SILENT_ENVIRONMENTS = (
    "verbatim", "lstlisting", "minted", "tikzpicture", "thebibliography", "comment",
)  # fmt: skip
_COMMENT_LINE = re.compile(r"(?m)^[ \t]*%.*\n")  # pylatexenc would end a paragraph there
# A command after % is in a comment.
_BEGIN = re.compile(r"(?m)^[^%\n]*?\\begin\{document\}")
_END = re.compile(r"(?m)^(?:[^%\n]|(?<=\\)%)*?(\\end\{document\})")
_GERMAN = dict(zip("aouAOUs", "äöüÄÖÜß", strict=True))  # babel writes "a for ä
_OTHER_FILE = re.compile(r"(?m)^[^%\n]{0,80}\\(?:input|include)\{")


def read_latex(file: File) -> list[Document]:
    from pylatexenc import latex2text, latexwalker

    logging.getLogger("pylatexenc").setLevel(logging.CRITICAL)
    preamble, markup = _split(_COMMENT_LINE.sub("", file.text()))
    if "german" in preamble:
        markup = re.sub(r'(?<!\\)"([aouAOUs])', lambda found: _GERMAN[found[1]], markup)
    if _OTHER_FILE.search(markup):
        file.note(
            tr_noop("{file} includes other files, which were not followed. Open their folder.")
        )
    arguments, texts = _commands()
    nodes = latexwalker.LatexWalker(markup, arguments).get_latex_nodes()[0]
    text = latex2text.LatexNodes2Text(texts, math_mode="remove").nodelist_to_text(nodes)
    return file.as_document("\n\n".join(map(unwrapped, re.split(r"\n[ \t]*\n", text))))


def _split(markup: str) -> tuple[str, str]:
    """The preamble and the body. A chapter in a file of its own is all body."""
    begin = _BEGIN.search(markup)
    start = begin.end() if begin else 0
    body = markup[start:]
    end = _END.search(body)
    return markup[:start], body[: end.start(1)] if end else body


def _commands() -> tuple[Any, Any]:
    """The arguments and the text of commands that pylatexenc would print marks or capitals for."""
    from pylatexenc import latex2text, latexwalker
    from pylatexenc.macrospec import EnvironmentSpec, MacroSpec

    ours = dict.fromkeys((*_HEADINGS, "caption"), ("*[{", "\n\n%(3)s\n\n"))
    ours |= dict.fromkeys(_SILENT_COMMANDS, ("*[[{", ""))
    ours |= dict.fromkeys(("href", "textcolor", "foreignlanguage"), ("{{", "%(2)s"))
    ours |= dict.fromkeys(
        ("texttt", "textsf", "textup", "textmd", "textnormal", "mbox", "enquote"), ("{", "%(1)s")
    )
    ours |= {"item": ("[", "\n\n%(1)s "), "footnote": ("[{", " (%(2)s) ")}
    ours |= {"maketitle": ("", ""), "today": ("", ""), "par": ("", "\n\n")}
    arguments = latexwalker.get_default_latex_context_db()
    arguments.add_context_category(
        "prose",
        [MacroSpec(name, takes) for name, (takes, _) in ours.items()],
        [EnvironmentSpec("minipage", "[{"), EnvironmentSpec("multicols", "{")],
        prepend=True,
    )
    texts = latex2text.get_default_latex_context_db()
    texts.add_context_category(
        "prose",
        [latex2text.MacroTextSpec(name, gives, discard=True) for name, (_, gives) in ours.items()],
        [latex2text.EnvironmentTextSpec(name, discard=True) for name in _SILENT_ENVIRONMENTS],
        prepend=True,
    )
    return arguments, texts
