"""The Text tab's documents: columns, the filter, the selection and the reader."""

from pathlib import Path

import pytest
from driver import words_on
from helpers import read, slow

from wvstudio.gui.text.column_dialogs import NameColumnsDialog, TableColumnsDialog
from wvstudio.settings import Training
from wvstudio.text.document_edit import DocumentEdit


@pytest.fixture
def pane(app):
    Path("talks").mkdir()
    for country, word in (("CHN", "panda"), ("USA", "eagle")):
        for year in (1950, 1970, 1990):
            text = f"The {word} spoke <b>of</b> peace in year{year}. Peace, said the {word}."
            Path(f"talks/{country}_{year}.txt").write_text(text)
    app.show(read("talks"))
    pane = app.go_to("text").documents
    app.click(pane.answers[0])
    dialog = pane.findChild(NameColumnsDialog)
    assert dialog.pattern.text() == "{name}_{year}"
    app.type(dialog.pattern, "{country}_{year}")
    assert dialog.preview.rows[0] == ["CHN_1950.txt", "CHN", "1950"]
    app.click(dialog.apply)
    return pane


def narrow(app, pane, column, relation, value):
    pane.filter.column.choose(column)
    pane.filter.relation.choose(relation)
    pane.filter.value.setText(value)
    app.click(pane.filter.add)


def test_the_filter_stays_put_when_the_advice_goes(app):
    line = "The committee met in the morning and agreed that the old bridge should be mended soon."
    Path("t.csv").write_text(f"year,text\n1950,{line}\n1950,{line}\n1970,It rained all day long.")
    app.show(read("t.csv"))
    pane = app.go_to("text").documents
    place = pane.filter.mapTo(pane, pane.rect().topLeft())
    assert pane.advice.isVisible()
    pane.filter.column.choose("year")
    app.type(pane.filter.value, "1970")
    assert not pane.advice.isVisible() and pane.filter.mapTo(pane, pane.rect().topLeft()) == place


def test_early_speeches_are_left_out_of_training_and_passages(app, pane):
    narrow(app, pane, "country", "=", "CHN")
    narrow(app, pane, "year", "<", "1972")
    assert [row[1] for row in pane.table.rows] == ["CHN_1950.txt", "CHN_1970.txt"]
    app.click(pane.leave_out)
    assert pane.shown.ids.tolist() == [2, 3, 4, 5]
    app.window.model_panel.set_settings(Training(model="unigram"))
    app.click(app.window.model_panel.train_button)
    app.until(lambda: app.studio.runs.names and not app.queue.job)
    assert str(app.studio.document.project.runs[0].subset) == "not (country=CHN and year<1972)"
    passages = app.go_to("passages")
    app.type(passages.phrase, "panda")
    assert len(passages.view.tables[0].rows) == 2
    assert "4 of 6 documents" in words_on(app.bench.selection)
    app.click(app.bench.selection.conditions.buttons[0])
    assert len(passages.view.tables[0].rows) == 6


def test_a_table_a_label_and_undo(app, pane):
    Path("who.csv").write_text(
        "ISO,Year,post\nCHN,1950,Envoy\nUSA,1950,Secretary\nUSA,1970,Envoy\n"
    )
    app.file = "who.csv"
    pane.columns.from_table()
    app.settle()
    app.settle()
    app.click(pane.findChild(TableColumnsDialog).apply)
    assert [row[-1] for row in pane.table.rows] == ["Envoy", "", "", "Secretary", "Envoy", ""]
    assert "no row" in app.notice
    narrow(app, pane, "year", ">", "1960")
    app.text = "late"
    app.click(pane.label)
    app.studio.documents.select(["late=late"])
    app.settle()
    assert pane.shown.ids.tolist() == [1, 2, 4, 5]
    app.menu("save", "p.wvs")
    app.menu("undo")
    assert "taken out of the selection" in app.notice and len(pane.shown) == 6
    app.menu("save")
    assert "late" not in app.studio.document.corpus.document_columns


def test_sorting_reading_and_exporting(app, pane):
    app.studio.words.pick("peace", reveal=False)
    year = pane.shown.header.index("year")
    for _ in range(2):
        pane.table.horizontalHeader().sectionClicked.emit(year)
        app.settle()
    assert pane.shown.ids.tolist() == [2, 5, 1, 4, 0, 3]
    pane.table.selectRow(1)
    app.settle()
    page = pane.reader.page
    assert [page.text[a:b] for a, b in page.marks] == ["peace", "Peace"]
    assert "eagle spoke <b>of</b> peace in year1990" in pane.reader.text.toPlainText()
    app.file = "out.csv"
    app.click(pane.export)
    assert Path("out.csv").read_text("utf-8-sig").splitlines()[1] == "2,CHN_1990.txt,13,,CHN,1990"


def test_copies_are_left_out_with_one_click(app):
    letter = "Please keep the old baths open, since our children learn to swim there every week"
    rows = [
        letter,
        f"RT @anna: {letter}",
        "The library roof has leaked since the storm last spring",
    ]
    Path("t.jsonl").write_text("\n".join(f'{{"text": "{each}"}}' for each in rows))
    app.show(read("t.jsonl"))
    pane = app.go_to("text").documents
    assert [row[3] for row in pane.table.rows] == ["", 0, ""]
    app.click(pane.answers[0])
    assert pane.shown.ids.tolist() == [0, 2]


def test_a_half_typed_value_shows_the_rows_that_have_it(app, pane):
    pane.filter.column.choose("country")
    app.type(pane.filter.value, "CHN,US")
    assert len(pane.table.rows) == 6 and pane.filter.clauses == ["country=CHN,*US*"]
    app.type(pane.filter.value, "usa")
    assert len(pane.table.rows) == 3 and pane.filter.clauses == ["country=usa"]


@slow
def test_empty_cells_can_be_left_out(app, pane):
    app.studio.documents.edit(DocumentEdit(label="era=early", where=("year<1960",)))
    app.settle()
    pane.filter.column.choose("era")
    pane.filter.relation.choose("empty")
    app.settle()
    app.click(pane.leave_out)
    assert pane.shown.ids.tolist() == [0, 3] and not pane.filter.clauses


@slow
def test_a_selection_by_id_does_not_outlive_a_division(app, pane):
    app.studio.documents.select(["id=3,4", "year>1900"])
    app.studio.documents.edit(DocumentEdit(slices=2))
    app.settle()
    assert app.studio.documents.where == ("year>1900",) and "id=3,4" in app.notice
