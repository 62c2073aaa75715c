"""The open text's vocabulary and files."""

import numpy as np
from PySide6.QtWidgets import QSizePolicy

from wvstudio.actions import record
from wvstudio.charts import Chart, LazyRows, Series
from wvstudio.common import Array
from wvstudio.gui.pane import Pane
from wvstudio.gui.state.studio import Studio
from wvstudio.gui.state.tasks import Task
from wvstudio.gui.widgets.controls import column, heading, line_edit, row
from wvstudio.gui.widgets.plot import Plot
from wvstudio.gui.widgets.table import Table
from wvstudio.i18n import join_sentences, tr
from wvstudio.storage.file_names import with_short_names
from wvstudio.text.corpus import Corpus


class VocabularyPane(Pane):
    def __init__(self, studio: Studio) -> None:
        super().__init__(studio)
        self.search = line_edit(tr("Search the vocabulary"))
        self.words = Table(studio, tr("Vocabulary"), narrows=True)
        self.files = Table(studio, tr("Files"))
        self.plot = Plot(studio, tr("Rank and frequency"))
        self.plot.setFixedHeight(210)
        self.words.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        words = row(column(self.search, self.words, grow=self.words), self.plot, stretch=[1, 1])
        parts = (heading(tr("Vocabulary")), self.message, words, heading(tr("Files")), self.files)
        self.setLayout(column(*parts, grow=words))
        self.words.chosen.connect(studio.words.pick)
        self.watch(self.search.textChanged)

    def clear(self) -> None:
        self.words.empty()
        self.files.empty()
        self.plot.show_chart(Chart("", []))

    def refresh(self) -> None:
        corpus = self.studio.document.corpus
        typed = self.search.text().strip()
        if not corpus:
            return

        def work(_: Task) -> tuple[Array, Array]:
            ranked = corpus.vocabulary.commonest()
            wanted = corpus.tokenizer.normalise(typed)
            whole = corpus.spelling(typed)  # a variant finds the word that it was merged into
            words = [corpus.vocabulary.words[each] for each in ranked.tolist()]
            return ranked, np.flatnonzero([wanted in word or word == whole for word in words])

        self.work(work, lambda found: self._show(corpus, *found))

    def _show(self, corpus: Corpus, ranked: Array, matches: Array) -> None:
        vocabulary = corpus.vocabulary
        origin = with_short_names(corpus).origin  # since the table of files can be saved
        summary = join_sentences(record.corpus_summary(corpus), record.split_summary(corpus))
        self.message.set_text("\n".join([summary, *origin.notes[:4]]))

        def word_row(index: int) -> list[object]:
            rank = int(matches[index])
            word = ranked[rank]
            kept = tr("yes") if word < vocabulary.size else tr("no")
            return [vocabulary.words[word], rank + 1, int(vocabulary.text_counts[word]), kept]

        columns = [tr("Word"), tr("Rank"), tr("Count"), tr("Kept")]
        self.words.fill(columns, LazyRows(len(matches), word_row))
        ranks = np.unique(np.geomspace(1, len(ranked), 300).round().astype(int))
        series = [
            Series(tr("count"), ranks, vocabulary.text_counts[ranked[ranks - 1]], 0),
            Series(tr("Minimum count"), [1, len(ranked)], [corpus.min_count] * 2, 1, dashed=True),
        ]
        self.plot.show_chart(Chart("", series, tr("rank"), tr("count"), log_x=True, log_y=True))
        read = [(file.name, file.encoding, file.damaged, file.checksum) for file in origin.files]
        skipped = [(name, tr("skipped"), "", reason) for name, reason in origin.skipped]
        self.files.fill(
            [tr("File"), tr("Encoding"), tr("Damaged"), tr("SHA-256, or why it was skipped")],
            [*skipped, *read],
            stretch=3,
        )
        self.files.fit_rows(at_most=8)
