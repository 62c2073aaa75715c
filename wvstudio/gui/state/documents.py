"""The table of documents, and those of them that are selected for training and every analysis."""

import contextlib
from collections.abc import Sequence
from functools import partial

from psygnal import Signal

from wvstudio.actions import documents
from wvstudio.errors import StudioError
from wvstudio.gui.state.messages import Messages
from wvstudio.gui.state.open_project import OpenProject
from wvstudio.gui.state.tasks import Task, Tasks
from wvstudio.i18n import join_sentences, tr, tr_noop
from wvstudio.text.corpus import Corpus
from wvstudio.text.document_edit import DocumentEdit
from wvstudio.text.documents.column import GROUP
from wvstudio.text.documents.columns import typed_columns
from wvstudio.text.documents.conditions import ID, clause, clauses_of, meeting
from wvstudio.text.documents.copies import copy_of
from wvstudio.text.documents.selection import selected, subset_with
from wvstudio.text.subset import WHOLE_TEXT, Subset

_MANY = 10_000


def prepare(corpus: Corpus, where: Sequence[str], task: Task) -> None:
    """Works out all that the panes ask of the columns, before the main thread gets the corpus."""
    for column in typed_columns(corpus).values():
        task.check()
        _ = column.type, column.has_years, column.digest, column.value(int(column.codes.argmax()))
    with contextlib.suppress(StudioError):  # which is told once it is open
        meeting(corpus, where)


class Documents:
    selection_changed = Signal()
    table_changed = Signal()  # its columns, or the division into documents
    scored_changed = Signal()
    reading_wanted = Signal(int, int)  # a document, and a token position in it or -1

    def __init__(self, document: OpenProject, tasks: Tasks, messages: Messages) -> None:
        self._document = document
        self._tasks = tasks
        self._messages = messages
        self.subset = WHOLE_TEXT  # what a new run trains on
        self.selected_count = 0
        self._count = 0  # of all documents, when the selection was last checked

    @property
    def where(self) -> tuple[str, ...]:
        return tuple(self._document.view.where)

    def reset(self, *, has_new_ids: bool = False) -> None:
        """Drops the conditions that the table no longer allows, and says so."""
        corpus = self._document.corpus
        if corpus and len(corpus.document_names) > _MANY:  # so that no pane has to wait for it
            self._tasks.start("", lambda _: copy_of(corpus))
        self._count = len(corpus.document_names) if corpus else 0
        sound: list[str] = []
        for condition in self.where if corpus else ():
            try:
                self._check(condition, sound, has_new_ids)
                sound.append(condition)
            except StudioError as error:
                dropped = tr("“{condition}” was taken out of the selection.", condition=condition)
                # Later, since opening a project clears the banner.
                self._tasks.post(partial(self._messages.tell, join_sentences(dropped, str(error))))
        self._apply(sound)

    def _apply(self, where: list[str]) -> None:
        corpus = self._document.corpus
        if corpus and where:
            chosen = selected(corpus, where)
            self.subset, self.selected_count = subset_with(corpus, chosen, where), int(chosen.sum())
        else:
            self.subset, self.selected_count = WHOLE_TEXT, self._count
        self._document.view.where = where

    def _check(self, condition: str, others: list[str], has_new_ids: bool) -> None:
        corpus = self._document.contents.require_corpus()
        selected(corpus, [*others, condition])
        names = [name for name, _, _ in clauses_of(corpus, condition)]
        if has_new_ids and ID in names and ID not in corpus.document_columns:
            raise StudioError(tr("The documents have been divided anew, so they have other ids."))

    def select(self, where: Sequence[str]) -> None:
        corpus = self._document.corpus
        where = list(dict.fromkeys(where))
        if not corpus or tuple(where) == self.where:
            return
        try:
            self._apply(where)
        except StudioError as error:
            self._messages.complain(error)
            return
        self._document.edited()  # unlike the rest of the view, it changes what is found
        self.selection_changed.emit()

    def narrow(self, *conditions: str) -> None:
        self.select([*self.where, *conditions])

    def select_like(self, subset: Subset) -> None:
        """Selects the documents that a run was trained on."""
        self.select([*[clause(GROUP, "=", subset.groups)] * bool(subset.groups), *subset.where])

    def score_on(self, concept: str) -> None:
        """An empty one takes the scores away."""
        if concept.strip() != self._document.view.scored:
            self._document.view.scored = concept.strip()
            self._document.edited()
            self.scored_changed.emit()

    def read(self, document: int, position: int = -1) -> None:
        """Opens it in the reader."""
        self.reading_wanted.emit(document, position)

    def edit(self, edit: DocumentEdit) -> None:
        before, where = self._document.contents.require_corpus(), self.where

        def work(task: Task) -> tuple[Corpus, list[str]]:
            corpus, notes = documents.edit_documents(before, edit)
            prepare(corpus, where, task)
            return corpus, notes

        def done(found: tuple[Corpus, list[str]]) -> None:
            if self._document.corpus is before:
                self._take(*found)
                self._document.offer_undo(
                    tr_noop("Undo the change to the documents"), "", lambda: self._go_back(before)
                )
            elif self._document.corpus and self._document.corpus.tokens is before.tokens:
                self.edit(edit)  # another edit came first

        self._tasks.start(tr("Changing the documents"), work, done)

    def _go_back(self, earlier: Corpus) -> None:
        self._take(documents.as_restored(earlier, self._document.contents.require_corpus()), [])

    def _take(self, corpus: Corpus, notes: list[str]) -> None:
        notes = notes + documents.change_documents(self._document.contents, corpus)
        self._document.edited()
        self.announce()
        if notes:
            self._messages.tell("\n".join(notes))

    def announce(self) -> None:
        count = len(self._document.contents.require_corpus().document_names)
        self.reset(has_new_ids=count != self._count)
        self.table_changed.emit()
