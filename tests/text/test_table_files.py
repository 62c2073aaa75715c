"""Tables as people bring them: guessed, from surveys, and with cells that are not their text."""

import csv
import itertools
import json
import shutil
import zipfile
from datetime import datetime
from pathlib import Path

import openpyxl
import pytest
from helpers import put, read, sentences_of, slow

from wvstudio.errors import StudioError
from wvstudio.text.sources.formats.side_rows import rows_of

PARAGRAPHS = [
    "The mill stands idle, and its wheel is green.",
    "We ask that it be mended.",
    "Nobody has counted the cost.",
    "Let us vote.",
]


def tabbed(leads):
    return "".join(f"{lead}\t{text}\n" for lead, text in zip(leads, PARAGRAPHS, strict=True))


@pytest.mark.parametrize(
    "text",
    [
        tabbed(["7.", "8.", "9.", "10."]),
        tabbed("1234"),
        tabbed(["(a)", "(b)", "(a)", "(b)"]),
        tabbed(["i)", "ii)", "iii)", "iv)"]),
        tabbed(["3:1", "3:2", "3:3", "3:4"]),
        tabbed("••••"),
        tabbed(f"Article {n}" for n in range(1, 5)),
        tabbed(f"第{n}条" for n in "一二三四"),
        "Item\tOpening remarks\n" + tabbed(["1.", "2.", "3.", "4."]),
        "Thank you, Madam Chair.\n" + tabbed(["2.", "3.", "4.", "5."]),
        " ".join(PARAGRAPHS) + "\nitem\tcost\nwheel\t5\nroof\t7\ndoor\t2\n",
    ],
)
def test_numbered_paragraphs_are_one_document_with_all_its_text(text):
    corpus = read(put("a.txt", text))
    assert corpus.text.tobytes().decode() == text and len(corpus.document_names) == 1


@pytest.mark.parametrize(
    "text",
    [
        "no\tremark\n" + tabbed("1234"),
        tabbed(["ham", "spam", "ham", "ham"]),
        tabbed("0110"),
    ],
)
def test_a_guessed_table_is_named_in_a_note(text):
    corpus = read(put("a.txt", text))
    assert len(corpus.document_names) == 4 and sentences_of(corpus)[-1] == "let us vote"
    assert "a.txt was read as a table" in corpus.origin.notes[0]


@slow
def test_every_un_speech_is_one_whole_document(data):
    path = data / "texts/un-debates.zip"
    corpus = read(path)
    assert len(corpus.document_names) == 466
    assert corpus.word_count == read(path, kind="text").word_count


ANSWERS = [
    [900 + n, f"5/{n + 1}/2023 9:30 PM", "Bus" if n % 2 else "Tram", text]
    for n, text in enumerate(PARAGRAPHS)
]
QUESTIONS = ["How do you travel?", "Tell us what the town should mend first, and why it matters."]
SURVEYS = {
    "codes, wording and ids": [
        ["Id", "EndDate", "Q7", "Q8"],
        ["Number", "End Date", *QUESTIONS],
        [json.dumps({"ImportId": name}) for name in "abcd"],
    ],
    "codes and wording": [["V1", "V2", "Q7", "Q8"], ["Number", "Ended", *QUESTIONS]],
    "types of answer": [["Id", "Ended", *QUESTIONS], ["", "", "Response", "Open-Ended Response"]],
    "long questions": [["Id", "Ended", *QUESTIONS]],
}


def save(name, rows):
    if name.endswith(".xlsx"):
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
        book.save(name)
    else:
        with open(name, "w", newline="", encoding="utf-8") as stream:
            csv.writer(stream).writerows(rows)
    return name


@pytest.mark.parametrize("name", ["a.csv", "a.xlsx"])
@pytest.mark.parametrize("survey", SURVEYS)
def test_no_row_of_a_surveys_header_is_an_answer(survey, name):
    save(name, SURVEYS[survey] + ANSWERS)
    for text_column in (None, QUESTIONS[1]):
        corpus = read(name, group_column=QUESTIONS[0], text_column=text_column)
        assert corpus.document_groups == ["Tram", "Bus", "Tram", "Bus"]
        assert list(corpus.document_columns) == SURVEYS[survey][0][:3]


def test_a_questions_options_have_a_column_each():
    header = [["Id", "Which do you use?", "", "", "Why?"], ["", "Bus", "Tram", "Boat", "Say"]]
    rows = [[n, "Bus", "Tram", "Boat" * (n > 0), text] for n, text in enumerate(PARAGRAPHS)]
    columns = read(save("a.csv", header + rows)).document_columns
    assert list(columns)[1:] == [f"Which do you use? - {each}" for each in ("Bus", "Tram", "Boat")]
    assert columns["Id"] == ["0", "1", "2", "3"]


def test_questions_are_a_header_without_a_column_of_numbers():
    rows = [["How do you travel?", "What should the town mend first, and why does it matter?"]]
    assert len(read(save("a.csv", rows + [row[2:] for row in ANSWERS])).document_names) == 4


@pytest.mark.parametrize("header", [[], [["id", "day", "way", "answer"]]])
@pytest.mark.parametrize("first", [["", ""], ["", "5/9/2023"], ["NA", "NA"]])
def test_a_first_answer_with_blank_cells_is_kept(header, first):
    corpus = read(save("a.csv", [*header, [*first, "Bus", "Why not?"], *ANSWERS]))
    assert len(corpus.document_names) == 5 and sentences_of(corpus)[0] == "why not"


def test_an_id_with_more_letters_than_the_others_is_no_header():
    rows = zip(["abc12", "a1234", "b2345", "c3456"], PARAGRAPHS, strict=True)
    assert len(read(save("a.csv", rows)).document_names) == 4


def test_two_columns_of_one_name_are_both_kept():
    corpus = read(save("a.csv", [["id", "day", "id", "text"], *ANSWERS]))
    assert list(corpus.document_columns) == ["id", "day", "id (2)"]


def workbook(name):
    """A sheet of answers with a date and a number, and a hidden one."""
    if name == "a.xls":
        shutil.copy(Path(__file__).with_name("answers.xls"), name)
    elif name == "a.xlsx":
        book = openpyxl.Workbook()
        book.active.append(["day", "score", "text"])
        book.active.append([datetime(2021, 3, 4), 7.0, PARAGRAPHS[0]])
        book.active.append([datetime(2021, 3, 5, 9, 30), 2.5, PARAGRAPHS[1]])
        book.create_sheet("Drafts").append(["Nobody should read this"])
        book["Drafts"].sheet_state = "hidden"
        book.save(name)
    else:
        cell = "<table:table-cell><text:p>{}</text:p></table:table-cell>".format
        day = '<table:table-cell office:date-value="{}"/>'.format
        row = "<table:table-row>{}</table:table-row>".format
        rows = row(cell("day") + cell("score") + cell("text"))
        rows += row(day("2021-03-04T00:00:00") + cell(7) + cell(PARAGRAPHS[0]))
        rows += row(day("2021-03-05T09:30:00") + cell(2.5) + cell(PARAGRAPHS[1]))
        spaces = " ".join(
            f'xmlns:{each}="urn:oasis:names:tc:opendocument:xmlns:{each}:1.0"'
            for each in ("office", "table", "text", "style")
        )
        with zipfile.ZipFile(name, "w") as archive:
            archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
            archive.writestr(
                "content.xml",
                f'<office:document-content {spaces}><style:style style:name="off">'
                '<style:table-properties table:display="false"/></style:style><office:body>'
                f'<table:table table:name="Answers">{rows}</table:table>'
                f'<table:table table:name="Drafts" table:style-name="off">{row(cell("Nobody"))}'
                "</table:table></office:body></office:document-content>",
            )
    return name


@pytest.mark.parametrize("name", ["a.xls", "a.xlsx", "a.ods"])
def test_a_workbook_has_iso_dates_and_names_its_hidden_sheet(name):
    corpus = read(workbook(name))
    days = ["2021-03-04", "2021-03-05 09:30:00"]
    assert corpus.document_columns == {"day": days, "score": ["7", "2.5"]}
    assert "“Drafts” is hidden" in corpus.origin.notes[0]
    header, rows = rows_of(name)
    assert header == ["day", "score", "text"] and rows[0] == [days[0], "7", PARAGRAPHS[0]]


def test_a_file_that_is_only_named_xls():
    assert len(read(put("a.xls", "no\tremark\n" + tabbed("1234"))).document_names) == 4
    with pytest.raises(StudioError, match="b.xls.*cut or damaged"):
        read(put("b.xls", Path(workbook("a.xls")).read_bytes()[:900]))


def test_a_side_table_needs_no_text():
    put("a.csv", "Our speakers\nyear;code\n1990; ABC\n\n1991\n1992;DEF\n")
    assert rows_of("a.csv") == (["year", "code"], [["1990", "ABC"], ["1991", ""], ["1992", "DEF"]])
    with pytest.raises(StudioError, match="b.csv is not one table"):
        rows_of(put("b.csv", "year,code\n"))


def texts_of(cells):
    """What is read of each, beside a plain text."""
    corpus = read(save("a.csv", [["id", "text"], *enumerate([*cells, "Plain words."])]))
    offsets = corpus.document_offsets.tolist()
    return [corpus.original(*span).strip() for span in itertools.pairwise(offsets)][:-1]


def test_a_placeholder_is_no_document():
    gone = ["[deleted]", "[ Removed by moderator ]", "<Media omitted>", "(no title available)"]
    gone += ["No abstract available.", "This message was deleted", "[Foto]", "[Foto]", "[已删除]"]
    kept = ["Deleted", "They removed it.", "[Moss on roofs]", "(I removed the lid myself)"]
    assert texts_of(gone + kept) == kept
    assert "9 rows have a placeholder" in read("a.csv").origin.notes[-1]


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        (repr('Zoë’s "hut" isn\'t\nopen 🙂'.encode()), 'Zoë’s "hut" isn\'t\nopen 🙂'),
        (repr(b"It's plain"), "It's plain"),
        (json.dumps("Zoë\nnever 🙂")[1:-1], "Zoë\nnever 🙂"),
        ("na<U+00EF>ve isn<e2><80><99>t <U+0001F642>", "naïve isn’t 🙂"),
        (r"caf\xe9 noir", "café noir"),
        ("<@U02AB> see <https://a.example|our page> <:wave:12>", "see our page"),
        (r"Open C:\new\table now", None),
        (r"Let $\nu \times 2$ be", None),
        (r"either\nor, this\that\else", None),
    ],
)
def test_a_scripts_escapes_are_undone_and_other_backslashes_stay(cell, text):
    assert texts_of([cell]) == [text or cell]


@pytest.mark.parametrize("closing", ['it is 3" deep', 'it is 3"', "it is deep"])
def test_a_late_quotation_mark_among_tabs_swallows_no_row(closing):
    texts = ["some words"] * 1100 + ['"never closed', "between", closing, '"two\nlines"', "end"]
    put("a.tsv", "id\ttext\n" + "".join(f"{n}\t{text}\n" for n, text in enumerate(texts)))
    corpus = read("a.tsv")
    assert corpus.document_columns["id"] == list(map(str, range(len(texts))))
    assert corpus.document_names[-1] == "a.tsv:1107"


@pytest.mark.parametrize("mark", ["\u2028", "\u2029", "\x85", "\v"])
@pytest.mark.parametrize("name", ["a.csv", "a.jsonl", "a.json"])
def test_a_line_separator_in_a_cell_does_not_end_its_row(name, mark):
    texts = [f"One line.{mark}The next.", "The last."]
    if name == "a.csv":
        put(name, "id,text\r\n" + "".join(f"1,{text}\r\n" for text in texts))
    else:
        put(name, "\n".join(json.dumps({"text": text}, ensure_ascii=False) for text in texts))
    corpus = read(name)
    assert sentences_of(corpus) == ["one line", "the next", "the last"]
    assert len(corpus.document_names) == 2
