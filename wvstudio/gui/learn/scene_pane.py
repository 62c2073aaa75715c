"""The text's sentences, for a student to count in."""

from collections import Counter
from html import escape

from wvstudio.gui.pane import Pane
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.widgets.controls import STRETCH, Label, column
from wvstudio.i18n import tr
from wvstudio.text.corpus import Corpus

_LOOKED_AT, _SHOWN = 200, 12  # sentences
_LONGEST = 30  # words
_LINE = '<p style="margin: 0 0 5px 0">{}</p>'


def _first_sentences(corpus: Corpus) -> Counter[str]:
    starts = corpus.sentence_starts[: _LOOKED_AT + 1]
    words = corpus.vocabulary.words
    return Counter(
        " ".join(words[each] for each in corpus.tokens[begin : min(end, begin + _LONGEST)])
        for begin, end in zip(starts, starts[1:], strict=False)
    )


class ScenePane(Pane):
    def __init__(self, studio: Studio) -> None:
        super().__init__(studio)
        self.sentences = Label(rich=True)
        self.setLayout(column(self.message, self.sentences, STRETCH))

    def clear(self) -> None:
        self.sentences.set_text("")

    def refresh(self) -> None:
        corpus = self.studio.document.corpus
        if not corpus:
            self.show_placeholder(tr("No text is open yet."))
            return
        counts = list(_first_sentences(corpus).items())[:_SHOWN]
        is_whole = corpus.sentence_count == sum(count for _, count in counts)
        if is_whole and len(counts) == corpus.sentence_count:
            self.message.set_text(tr("The whole text:"))
            lines = [sentence for sentence, _ in counts]
        elif is_whole:
            self.message.set_text(tr("The whole text, with how often each sentence occurs:"))
            lines = [f"{count} × \u2002{sentence}" for sentence, count in counts]
        else:
            self.message.set_text(
                tr("The first of its {count:,} sentences:", count=corpus.sentence_count)
            )
            lines = [sentence for sentence, _ in counts]
        self.sentences.set_text("".join(_LINE.format(escape(line)) for line in lines))
