"""The ways in which people write a blank, all turned into the usual one."""

import re
from dataclasses import dataclass

from wvstudio.common import lazy_pattern
from wvstudio.text.corpus import Corpus

BLANK = "___"
BLANKS = lazy_pattern(r"[_＿]{2,}|＿|(?<![^\s\u3000-\u9fff])_(?![^\s\u3000-\u9fff.,!?，！？])")
DOTS = ("...", "…")

_MASK = lazy_pattern(r"\[MASK\]", re.IGNORECASE)
_OTHER_MARKS = (  # the least doubtful first
    _MASK,
    re.compile("—{2,}"),
    # One that touches a word on just one side is punctuation: “Is it? Yes, *very* much.”
    re.compile(r"(?<=\s)\*(?!\w)|(?<=\w)\*(?=\w)"),
    re.compile(r"(?<=\s)[?？](?!\w)|(?<=\w)[?？](?=\w)"),
)
_WORD = lazy_pattern(r"\w")
_CONDITIONAL = lazy_pattern(
    r"(?i:[pＰ]|pr|prob)\s*[(（](?P<word>[^|｜()（）]*)"
    r"(?:[|｜](?P<context>[^()（）]*+)[)）]?|[)）])"  # it may be half typed
    r"\s*(?:[=＝≈].*|[?？.。]*)"  # as in an exercise: “= ?” or “= 0.5”
)
_COMMAS = lazy_pattern(r"[，、]|(?<!\d),|,(?!\d)")


@dataclass(frozen=True)
class Conditional:
    """A question written as P(love | I, you)."""

    word: str  # as typed; empty if a blank stands there
    context: str

    @classmethod
    def of(cls, text: str) -> "Conditional | None":
        if not (found := _CONDITIONAL.fullmatch(text.strip())):
            return None
        word = found["word"].strip()
        is_blank = BLANKS.fullmatch(word) or _MASK.fullmatch(word) or word in ("?", "？", "*", "——")
        return cls("" if is_blank else word, (found["context"] or "").strip())

    def sentence(self, corpus: Corpus | None, *, two_sided: bool) -> str:
        """The context with a blank: in its middle, the odd word going left, or else at its end."""
        context = with_usual_blank(_COMMAS.sub(" ", self.context), corpus).strip()
        if BLANKS.search(context):
            return context
        before = "... " * (context.startswith(DOTS) or not context)
        after = " ..." * context.endswith(DOTS)
        context = context.lstrip(".…") if before else context
        context = context.rstrip(".…") if after else context
        words = corpus.words_of(context) if corpus else context.split()
        middle = (len(words) + 1) // 2 if two_sided else len(words)
        return before + " ".join([*words[:middle], BLANK, *words[middle:]]) + after


def _is_word(mark: str, corpus: Corpus) -> bool:
    """Whether the text has this mark as a word. A long dash may be cut into two short ones."""
    plain = corpus.tokenizer.normalise(mark)
    pieces = corpus.words_of(mark)
    whole = len(set(pieces)) == 1 and "".join(pieces) == plain
    return whole and pieces[0] in corpus.vocabulary.ids


def with_usual_blank(text: str, corpus: Corpus | None) -> str:
    """A question that has no blank of underscores, with any other mark for one replaced by it."""
    if BLANKS.search(text):
        return text

    def replacement(mark: re.Match[str]) -> str:
        after_a_word = _WORD.search(text, 0, mark.start())
        before_a_word = _WORD.search(text, mark.end())
        asks_for_the_next = mark[0] in "?？" and mark.end() == len(text)  # “i love ?”
        is_mask = mark.re.pattern == _MASK.pattern  # that one can mean nothing else
        is_blank = is_mask or (after_a_word and (before_a_word or asks_for_the_next))
        return BLANK if is_blank and not (corpus and _is_word(mark[0], corpus)) else mark[0]

    for pattern in _OTHER_MARKS:
        if (changed := pattern.sub(replacement, text)) != text:
            return changed
    return text
