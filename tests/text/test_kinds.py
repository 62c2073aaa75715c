"""Each kind of file, on an input of our own whose right reading is written beside it."""

import gzip
import json
import random
import time
import traceback
from pathlib import Path

import openpyxl
import pytest
from helpers import put, read, refusal, result, sentences_of, slow_cases, zipped
from pdf_pages import pdf_of

import wvstudio
from wvstudio.errors import StudioError
from wvstudio.text import limits

EXPECTED = ["the café opens at nine", "owls sleep by day"]
TEXTS = ["The café opens at nine.", "Owls sleep by day."]
ODF = 'xmlns:office="urn:oasis:names:tc:opendocument:xmlns:office:1.0" xmlns:text="urn:oasis:names:tc:opendocument:xmlns:text:1.0" xmlns:table="urn:oasis:names:tc:opendocument:xmlns:table:1.0"'


def open_document(kind, body):
    content = f"<office:document-content {ODF}><office:body>{body}</office:body></office:document-content>"
    return zipped(
        {"mimetype": f"application/vnd.oasis.opendocument.{kind}", "content.xml": content}
    )


def sheet(rows, repeats=1):
    cell = "<table:table-cell><text:p>{}</text:p></table:table-cell>".format
    rest = '<table:table-cell table:number-columns-repeated="16000"/>'
    opening = f'<table:table-row table:number-rows-repeated="{repeats}">'
    body = "".join(f"{opening}{''.join(map(cell, row))}{rest}</table:table-row>" for row in rows)
    empty = f'<table:table-row table:number-rows-repeated="1000000">{rest}</table:table-row>'
    return open_document("spreadsheet", f'<table:table table:name="S">{body}{empty}</table:table>')


def conllu(*sentences):
    rows = [
        [f"{place}\t{form}\tlemma\tNOUN\t_\t_\t0\troot\t_\t_\n" for place, form in each]
        for each in sentences
    ]
    return "\n".join("# sent_id = x\n" + "".join(each) for each in rows)


def pdf(pages):
    shown = ("".join(f"({line}) Tj 0 -14 Td " for line in lines) for lines in pages)
    return pdf_of(f"BT /F 10 Tf 20 700 Td {each}ET" for each in shown)


RECORDS = [{"id": n, "user": {"name": "x"}, "text": text} for n, text in enumerate(TEXTS)]
FILES = {
    "a.srt": "1\n00:00:01,000 --> 00:00:02,000\n{\\an8}<i>The café</i>\n\n2\n00:00:02,000 --> 00:00:03,000\nopens at\nnine.\n\n3\n00:00:04,000 --> 00:00:05,000\nOwls sleep by day.\n",
    "a.vtt": "WEBVTT - a title\nKind: captions\n\nSTYLE\n::cue { color: red }\n\nintro\n00:01.000 --> 00:02.000 align:left\n<v Host>the café opens at nine\n\nNOTE to do\nlater\n\nnext\n00:02.000 --> 00:03.000\nthe café opens at nine\nowls&nbsp;<00:02.500><c>sleep</c> by day\n",
    "tei.xml": '<?xml version="1.0" encoding="ISO-8859-1"?>\n<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><title>No</title></teiHeader><text><body><l>The <hi>c</hi>afé <choice><sic>opns</sic><corr>opens</corr></choice>\nat<lb/>nine<note>No.</note></l><l>Owls sle-\n<lb break="no"/>ep <del>no</del>by day</l></body></text></TEI>'.encode("latin-1"),
    "records.xml": '<?xml version="1.0"?><posts>' + "".join(f"<post><id>7</id><text>{text}</text></post>" for text in TEXTS) + "</posts>",
    "list.json": json.dumps(RECORDS),
    "wrapped.json": json.dumps({"count": 2, "result": {"items": RECORDS}}, indent=2),
    "by-id.json": json.dumps(dict(zip("ab", RECORDS, strict=True))),
    "by-column.json": json.dumps({"n": {"0": 1, "1": 2}, "review": dict(enumerate(TEXTS))}),
    "strings.json": json.dumps(TEXTS),
    "lines.json": "\n".join(map(json.dumps, RECORDS)),
    "a.conllu": conllu(
        [(1, "The"), ("2-3", "café"), (2, "ca"), (3, "fé"), (4, "opens"), ("4.1", "no"), (5, "at"), (6, "nine")],
        enumerate(["Owls", "sleep", "by", "day", "."], 1),
    ),
    "a.eml": "From: a@example.org\nSubject: No\nMIME-Version: 1.0\nContent-Type: multipart/alternative; boundary=b\n\n--b\nContent-Type: text/plain; charset=iso-8859-1\nContent-Transfer-Encoding: quoted-printable\n\nThe caf=E9 op=\nens at nine.\n> No\nOwls sleep by day.\n--b\nContent-Type: text/html\n\n<p>No</p>\n--b--\n",
    "a.mbox": "".join(f"From a@example.org Mon Jan  1 10:00:00 2024\nMessage-ID: <1>\n\n{text}\n\n" for text in TEXTS),
    "a.tex": "% no\n\\documentclass{article}\n\\title{No}\n\\begin{document}\\maketitle\n\\section*{The caf\\'e opens at nine}\\label{no}\nOwls~\\cite[p.~2]{no} \\href{http://no}{sleep} % no\n$x^2$ \\emph{by}\nday.\n\\begin{equation}n=o\\end{equation}\\includegraphics[width=2cm]{no}\\begin{verbatim}no\\end{verbatim}\\end{document}",
    "a.odt": open_document("text", "<text:h>The<text:s/>café opens at <text:span>ni</text:span>ne</text:h><text:p>Owls<office:annotation><text:p>No</text:p></office:annotation> sleep by day.</text:p>"),
    "a.ods": sheet([("id", "text"), *enumerate(TEXTS)]),
    "a.rtf": "{\\rtf1\\ansi\\ansicpg1252{\\fonttbl{\\f0 Arial;}}\\pard The caf\\'e9 {\\b opens} at nine\\par Owls sleep by day.\\par}",
    "a.html": '<html><meta charset="iso-8859-15"><details><summary>The café opens at nine</summary>Owls sleep<img src=x>by day</details>'.encode("latin-1"),
    "cells.csv": 'id,text\n1,<p>The caf&eacute; <b>opens</b> at nine.</p>\n2,NA\n3,#N/A\n4,Owls&nbsp;sleep \x1b[31mby\x1b[0m day.\n',
    "tabs.dat": "id\tanswer\n" + "".join(f"{n}\t{text}\n" for n, text in enumerate(TEXTS)),
    "commas.txt": "id,answer\n" + "".join(f"{n},{text}\n" for n, text in enumerate(TEXTS)),
    "parts.json": json.dumps({"train": RECORDS[:1], "tags": ["no"], "test": RECORDS[1:]}),
    "chat.json": json.dumps([{"text": TEXTS[0]}, {"text": ["Owls ", {"type": "bold", "text": "sleep"}, " by day."]}]),
    "attributes.xml": "<posts>" + "".join(f'<row Id="7" Body="&lt;p&gt;{text}"/>' for text in TEXTS) + "</posts>",
    "one.rss": f"<rss><channel><title>No</title><link/><link/><item><title>No</title><description>&lt;p&gt;{' '.join(TEXTS)}</description></item></channel></rss>",
    "a.fb2": f"<FictionBook><description>No</description><body><p>{TEXTS[0]}</p><p>{TEXTS[1]}</p></body><binary>bm8=</binary></FictionBook>",
    "a.rmd": f"---\ntitle: No\n---\n{TEXTS[0]}\n\n```{{r}}\nno <- 1\n```\n\n{TEXTS[1]}\n",
    "numbered.csv": "No.,Comment,2020\n" + "".join(f"{n},{text},5\n" for n, text in enumerate(TEXTS)),
    "pandas.csv": ",0\n" + "".join(f"{n},{text}\n" for n, text in enumerate(TEXTS)),
    "tagged.txt": "The/DT café/NN opens/VBZ at/IN nine/CD ./.\nOwls/NNS sleep/VBP by/IN day/NN ./.\n",
}  # fmt: skip


@pytest.mark.parametrize("name", FILES)
def test_each_kind_gives_its_text_alone(name):
    assert sentences_of(read(put(name, FILES[name]))) == EXPECTED


@pytest.mark.parametrize(
    "name",
    ["a.srt", "a.vtt", "tei.xml", "list.json", "a.conllu", "a.eml", "a.tex", "a.rtf", "a.odt"],
)
def test_a_misnamed_file_is_known_by_its_start(name):
    assert sentences_of(read(put("misnamed.txt", FILES[name]))) == EXPECTED


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "name", ["a.srt", "a.vtt", "wrapped.json", "a.conllu", "a.tex", "tabs.dat"]
)
def test_as_windows_saves_it(name, encoding):
    saved = FILES[name].replace("\n", "\r\n").encode(encoding)
    assert sentences_of(read(put(name, saved))) == EXPECTED


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.ipynb", '{"cells": []}', "kind Jupyter"),
        ("a.txt", "BEGIN:VCARD\nFN:Owls\n", "kind vCard"),
        ("a.xml", "<a><b>words</a>", "line 1.*XML"),
        ("a.xml", "<svg><text>words</text></svg>", "svg"),
        ("a.json", '[{"text": "a"},\n{"te', "line 2.*JSON"),
        ("a.srt", "only some words", "SRT"),
        ("a.xml", '<alto><String CONTENT="words"/></alto>', "alto"),
        ("a.jsonl", '{"text": "a b"}\n' * 200 + '{"body": "c d"}\n', "record 201.*body"),
    ],
)
def test_structure_is_never_read_as_prose_unless_asked(name, content, cause):
    with pytest.raises(StudioError, match=f"{name}.*{cause}"):
        read(put(name, content))
    assert read(name, kind="text").word_count


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("a.tex", '\\usepackage[ngerman]{babel}\\begin{document}gr"u"sen\n%\\end{document}\n\\foreignlanguage{english}{bread}\\footcite[2]{no} \\begin{minipage}{2cm}mit\\end{minipage} 5\\% \\end{document} no', "grüßen bread mit 5"),
        ("a.rtf", "{\\rtf1\\ansi\\ansicpg1251 мама мыла раму}".encode("cp1251"), "мама мыла раму"),
        ("a.txt", "東京のホテルは高いです。".encode("iso2022_jp"), "東京 の ホテル は 高い です"),
        ("a.eml", 'From: "\nDate: ?\nContent-Type: text/plain; charset=windows-874\n\nฉันดื่มน้ำ'.encode("cp874"), "ฉัน ดื่ม น้ำ"),
        ("a.conllu", conllu([(1, "New  York")]), "new york"),
        ("a.md", "---\n" + "-a: b\n" * 60, "a b"),
    ],
)  # fmt: skip
def test_a_formats_rarer_spellings(name, content, expected):
    assert sentences_of(read(put(name, content)))[0] == expected


@pytest.mark.parametrize(
    ("name", "content", "note"),
    [
        ("a.json", json.dumps([*RECORDS, {"id": 3, "body": "more"}]), "1 records have nothing"),
        ("a.xml", FILES["records.xml"].replace("</posts>", "<end>And so on.</end></posts>"), "outside its “post”"),
    ],
)  # fmt: skip
def test_text_that_is_left_out_is_named(name, content, note):
    assert note in " ".join(read(put(name, content)).origin.notes)


def test_xml_opens_no_other_file():
    secret = Path(put("secret.txt", "hidden")).resolve().as_uri()
    markup = f'<!DOCTYPE a [<!ENTITY x SYSTEM "{secret}">]><a>some &x; words</a>'
    assert sentences_of(read(put("a.xml", markup))) == ["some words"]


@pytest.mark.parametrize(
    "text",
    [
        "Rain, rain on the roof\nWind, wind in the tree\nSnow, snow on the hill\nSun, sun on the sea\n",
        "\tAn indented paragraph.\n\tAnd one more of them.\n\tAnd then a third.\n",
        "白日依山尽,黄河入海流\n欲穷千里目,更上一层楼\n床前明月光,疑是地上霜\n举头望明月,低头思故乡\n",
        "Note: this is a letter\nDate: today\n\nIt has no headers.\n",
    ],
)
def test_verse_and_prose_are_not_taken_for_structure(text):
    assert read(put("a.txt", text)).text.tobytes().decode() == text


def test_a_pdf_loses_its_running_heads_and_its_line_ends():
    bodies = [
        ["A Heading", "The well is known to all who walk along the old road, and is a", "well known place for a rest. This is one long and dull exam-"],
        ["ple of a line that goes on over the page, as is the case in a well-", "known book."],
        ["It ends here."],
    ]  # fmt: skip
    pages = [["Journal of Wells, volume 3", *body, f"- {n} -"] for n, body in enumerate(bodies, 1)]
    assert sentences_of(read(put("a.pdf", pdf(pages)))) == [
        "a heading",
        "the well is known to all who walk along the old road and is a well known place for a rest",
        "this is one long and dull example of a line that goes on over the page as is the case in a well known book",
        "it ends here",
    ]


def test_a_word_that_is_only_ever_broken_is_joined():
    lines = [
        "Here is one more long and dull exam-",
        "ple of a line with Vor-",
        "und Nachteil in it.",
    ]
    words = sentences_of(read(put("a.pdf", pdf([lines * 3]))))[0]
    assert "example" in words and "vor und" in words


def test_a_title_is_not_the_header_that_was_promised():
    put("a.csv", "Survey 2024\n" + FILES["commas.txt"])
    assert sentences_of(read("a.csv", header="yes")) == EXPECTED


def test_a_table_without_a_header_keeps_its_first_row():
    put("a.csv", "good,Fine lamp\nbad,It broke on the very first day\ngood,It gives a warm light\n")
    assert sentences_of(read("a.csv"))[0] == "fine lamp"
    assert sentences_of(read("a.csv", header="yes"))[0] == "it broke on the very first day"
    put("b.csv", "Fine lamp\nIt broke on the very first day\nIt gives a warm light\n")
    assert "set “Header” to “no”" in read("b.csv").origin.notes[0]
    assert sentences_of(read("b.csv", header="no"))[0] == "fine lamp"


@pytest.mark.parametrize(
    ("cells", "groups"),
    [(["New York", "new  york", "New York", "NA"], ["New York"]), (["EU", "NA"], ["EU", "NA"])],
)
def test_groups_have_one_spelling_and_no_missing_mark(cells, groups):
    put("a.csv", "place,text\n" + "".join(f"{cell},some words here\n" for cell in cells))
    assert read("a.csv", group_column="place").groups == groups


def test_a_sheet_of_notes_is_left_out_and_named():
    book = openpyxl.Workbook()
    for line in ("These answers were gathered in spring.", "Ask us before you quote them."):
        book.active.append([line])
    for title in ("2020", "2021"):
        answers = book.create_sheet(title)
        for row in (("id", "answer"), *enumerate(TEXTS)):
            answers.append(row)
    book.save("a.xlsx")
    corpus = read("a.xlsx")
    assert sentences_of(corpus) == EXPECTED * 2 and "“Sheet” seems" in corpus.origin.notes[0]


def test_a_flag_that_does_not_apply_is_named():
    notes = read(put("a.odt", FILES["a.odt"]), text_column="x", encoding="gbk").origin.notes
    assert ["“Encoding”" in notes[0], "“Text column”" in notes[1]] == [True, True]
    assert not read(put("a.csv", FILES["commas.txt"]), text_column="answer").origin.notes


BOMB = gzip.compress(b"a " * 500_000)


@pytest.mark.parametrize(
    ("name", "make"),
    [
        ("many.zip", lambda: zipped({f"{n}.gz": BOMB for n in range(20)})),
        (
            "empty.zip",
            lambda: zipped(
                {f"{n}.zip": zipped(dict.fromkeys(map(str, range(99)), "")) for n in range(99)}
            ),
        ),
        (
            "photo.zip",
            lambda: zipped(
                {"0.jpg": random.Random(0).randbytes(3 << 20)}
                | {f"{n}.gz": BOMB for n in range(1, 20)}
            ),
        ),
        ("a.docx", lambda: zipped({"word/document.xml": "<p/>" * 500_000})),
        ("a.ods", lambda: sheet([("some words",)], repeats=10**6)),
    ],
)
def test_the_whole_input_is_limited_before_it_is_read(name, make, monkeypatch):
    monkeypatch.setattr(limits, "UNPACK_FREELY", 4 << 20)
    monkeypatch.setattr(limits, "DOCUMENT_FREELY", 1 << 20)
    monkeypatch.delattr("wvstudio.text.reading.scanner.split_stream")
    with pytest.raises(StudioError, match=f"{name}.*unpacks to more"):
        read(put(name, make()))


def check_quick_and_clean(name, content):
    """Processor time, with room for any machine: it fails on a pattern that runs away."""
    started = time.process_time()
    try:
        assert read(put(name, content)).word_count
    except StudioError as error:
        assert name in str(error)
        # “Damaged” may stand for a library's exception, but never for a slip in our own code.
        if isinstance(error.__cause__, LookupError | TypeError | AttributeError):
            innermost = traceback.extract_tb(error.__cause__.__traceback__)[-1]
            assert Path(wvstudio.__file__).parent not in Path(innermost.filename).parents, content
    assert time.process_time() - started < 20, content[:100]


@pytest.mark.parametrize("name", FILES)
def test_fuzzed_files_end_soon_in_a_corpus_or_a_clear_error(name, mutations):
    content = FILES[name]
    for mutated in mutations(content.encode() if isinstance(content, str) else content):
        check_quick_and_clean(name, mutated)


RUNS = [
    "a",
    "1",
    "1 ",
    " ",
    "\n",
    ".",
    "a.",
    "a/",
    "a@",
    "<",
    "<a ",
    "&",
    "#\n",
    "a:\n",
    "-",
    '"',
    "\u0301\u0316",
    "中 ",
]


@pytest.mark.parametrize("suffix", ["txt", *slow_cases("csv", "vtt", "html", "eml")])
def test_long_runs_of_one_thing_take_no_quadratic_time(suffix):
    start = {"vtt": "WEBVTT\n\n00:01.000 --> 00:02.000\n", "eml": "To: a\n\n"}.get(suffix, "")
    for unit in RUNS:
        check_quick_and_clean(f"a.{suffix}", f"{start}x{unit * 100_000}x")


def test_the_studios_own_exports_in_a_folder_are_not_read_as_its_text():
    Path("texts").mkdir()
    Path("texts/a.txt").write_text(" ".join(TEXTS), "utf-8")
    result(
        "train",
        "--model=cbow",
        "texts",
        "-o",
        "p.wvs",
        "--min-count",
        1,
        "--dim",
        300,
        "--epochs",
        1,
    )
    for name, kind in (("v.txt", "word2vec"), ("g.txt", "glove"), ("v.csv", "csv")):
        result("export", "p.wvs", f"texts/{name}", "--format", kind)
    result("report", "p.wvs", "texts/report.html")
    corpus = read("texts")
    assert sentences_of(corpus) == EXPECTED
    assert len(corpus.origin.skipped) == 4
    assert "holds word vectors" in refusal("inspect", "texts/v.txt")


def test_a_table_of_short_texts_with_many_scores_is_not_taken_for_vectors():
    rows = [f"{text}{',0.5' * 9}" for text in ("很好", "不错", "太贵")]
    Path("t.csv").write_text("\n".join(["text,a,b,c,d,e,f,g,h,i", *rows]), "utf-8")
    assert len(sentences_of(read("t.csv"))) == 3
