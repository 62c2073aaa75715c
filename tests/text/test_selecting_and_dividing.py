"""Selections and divisions that meet the user's own columns."""

from dataclasses import replace

import pytest
from helpers import documents_with

from wvstudio.actions.documents import edit_documents
from wvstudio.errors import StudioError
from wvstudio.settings import Reading
from wvstudio.storage.project.validation import check_corpus
from wvstudio.text.document_edit import DocumentEdit
from wvstudio.text.documents.columns import may_identify, typed_columns
from wvstudio.text.documents.conditions import meeting
from wvstudio.text.documents.headings import find_headings
from wvstudio.text.documents.labels import row_label
from wvstudio.text.documents.table import DocumentTable
from wvstudio.text.reading.building import read_corpus
from wvstudio.text.sources.files import Pasted

BODY = "The miller walked down to the river. Nobody had seen his daughter since the fair.\n\n" * 3


def ids(corpus, *where):
    return meeting(corpus, where).nonzero()[0].tolist()


def after(corpus, *edits):
    for each in edits:
        corpus, _ = edit_documents(corpus, DocumentEdit(**each))
    return corpus


def books(**columns):
    corpus = read_corpus([Pasted("a.txt", BODY), Pasted("b.txt", BODY.upper())], Reading())
    return replace(corpus, document_columns=columns)


def test_the_tables_id_is_not_hidden_by_a_column_in_capitals():
    corpus = documents_with(ID=[2, 0, 1])
    assert (ids(corpus, "id=0"), ids(corpus, "ID=0")) == ([0], [1])


def test_a_comma_at_the_end_does_not_take_in_the_empty_cells():
    corpus = documents_with(land=["DE", "", "FR"])
    assert ids(corpus, "land=DE,") == [0]


def test_a_refusal_names_the_column_once():
    with pytest.raises(StudioError, match="They have: DE, FR"):
        ids(documents_with(land=["DE", "FR"]), "land=IT")


def test_a_copy_stays_if_its_original_is_not_selected():
    letter = "we the undersigned ask the council to keep our library open on sundays"
    texts = [Pasted(f"{n}.txt", letter) for n in range(3)]
    corpus = replace(read_corpus(texts, Reading()), document_columns={"town": ["a", "b", "b"]})
    assert ids(corpus, "copy=no") == [0]
    assert ids(corpus, "copy=no", "town=b") == ids(corpus, "town=b and copy=no") == [1]
    assert "opies" not in DocumentTable.of(corpus, ["copy=no", "town=b"]).summary()


@pytest.mark.parametrize("edit", [{"whole_books": True}, {"slices": 3}])
def test_labels_of_parts_are_not_lost_by_dividing_anew(edit):
    labelled = after(books(), {"slices": 2}, {"label": "mood=dark", "where": ("slice=2",)})
    with pytest.raises(StudioError, match="mood"):
        after(labelled, edit)
    assert "mood" not in after(labelled, {"drop_column": ("mood",), **edit}).document_columns


def test_a_users_column_is_not_taken_for_the_number_of_a_part():
    corpus = after(books(slice=["Ann Lee", "Bo Chen"]), {"slices": 2})
    assert row_label(corpus, 1) == "a.txt §2" and may_identify(corpus, "slice")
    later = after(books(), {"slices": 2}, {"label": "slice 2=x"}, {"whole_books": True})
    assert later.document_columns == {"slice 2": ["x", "x"]}


def test_a_divided_project_opens_after_its_own_column_of_that_name_is_removed():
    corpus = after(books(), {"label": "slice=x"}, {"slices": 2}, {"drop_column": ("slice",)})
    check_corpus(corpus)
    assert len(after(corpus, {"whole_books": True}).document_names) == 2


def test_the_number_of_a_part_cannot_be_removed():
    corpus = after(books(), {"label": "slice=x"}, {"drop_column": ("slice",)}, {"slices": 2})
    with pytest.raises(StudioError):
        after(corpus, {"drop_column": ("slice",)})


def test_an_edit_does_not_read_the_other_columns_again():
    corpus = documents_with(date=["14/03/2023", "15/03/2023"])
    before = typed_columns(corpus)["date"]
    assert typed_columns(after(corpus, {"label": "a=b"}))["date"] is before


@pytest.mark.parametrize(
    "headings",
    [
        ["CHAPTER I.", "CHAPTER II.", "CHAPTER III.", "4. The Road", "5. The Inn"],
        ["I", "II", "Chapter Three", "Chapter Four", "V", "VI"],
        ["（一）", "（二）", "（三）"],
    ],
)
def test_chapters_are_followed_through_a_change_of_style(headings):
    text = "".join(f"{heading}\n\n{BODY}" for heading in headings)
    assert [each.title for each in find_headings(text)] == headings
