"""Encodings, archives, documents and tables."""

import bz2
import csv
import gzip
import html
import io
import json
import lzma
import textwrap
from pathlib import Path

import docx
import openpyxl
import pypdf
import pytest
from helpers import put, read, sentences_of, slow, zipped
from hypothesis import given
from hypothesis import strategies as st

from wvstudio.actions.reading import read_again
from wvstudio.errors import StudioError
from wvstudio.text import limits
from wvstudio.text.subset import Subset

PROSE = (
    "Mr. Holmes’s café opened at nine. “Who came?” he asked.\n\nNobody came — not even Watson.\n"
)


SENTENCES = ["mr holmes's café opened at nine", "who came he asked", "nobody came not even watson"]


WIDE = [
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "utf-32",
    "utf-32-le",
    "utf-32-be",
]


LANGUAGES = {
    "gb18030": "今天天气很好，我们一起去学校学习中文。老师说，学生应该每天读书写字，这样才能进步。",
    "big5": "今天天氣很好，我們一起去學校學習中文。老師說，學生應該每天讀書寫字，這樣才能進步。",
    "shift_jis": "今日はとても良い天気なので、私たちは一緒に学校へ行きます。先生は毎日本を読むと言いました。",
    "euc_kr": "오늘은 날씨가 아주 좋아서 우리는 함께 학교에 갑니다. 선생님은 매일 책을 읽으라고 하셨습니다.",
    "cp1251": "Сегодня очень хорошая погода, и мы вместе идём в школу. Учитель сказал, что нужно читать каждый день.",
    "cp1252": "Aujourd’hui, il fait très beau et nous allons à l’école. Le maître a dit qu’il était déjà prêt à écouter.",
    "cp1250": "Dzisiaj jest piękna pogoda, więc idziemy razem do szkoły. Nauczyciel powiedział, że trzeba czytać książki.",
    "cp1253": "Σήμερα ο καιρός είναι πολύ καλός και πηγαίνουμε μαζί στο σχολείο. Ο δάσκαλος είπε να διαβάζουμε κάθε μέρα.",
}


def as_docx(text):
    document, buffer = docx.Document(), io.BytesIO()
    for paragraph in text.split("\n\n"):
        document.add_paragraph(" ".join(paragraph.split()))
    document.save(buffer)
    return buffer.getvalue()


def as_html(text):
    body = "".join(f"<p>{html.escape(paragraph)}</p>" for paragraph in text.split("\n\n"))
    return f"<html><head><title>No</title><style>p {{}}</style></head><body><script>no()</script>{body}</body></html>"


def as_epub(text):
    first, second = text.split("\n\n")
    package = '<package><manifest><item id="z" href="z%201.html"/><item id="a" href="a.html"/></manifest><spine><itemref idref="z"/><itemref idref="a"/></spine></package>'
    return zipped({
        "mimetype": "application/epub+zip", "book/a.html": as_html(second), "book/z 1.html": as_html(first),
        "META-INF/container.xml": '<container><rootfile full-path="book/p.opf"/></container>', "book/p.opf": package,
    })  # fmt: skip


def as_pdf(text, password=None):
    from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject

    writer, buffer, content = pypdf.PdfWriter(), io.BytesIO(), DecodedStreamObject()
    page = writer.add_blank_page(600, 800)
    font = {
        "/Type": "/Font",
        "/Subtype": "/Type1",
        "/BaseFont": "/Helvetica",
        "/Encoding": "/WinAnsiEncoding",
    }
    font = DictionaryObject({NameObject(key): NameObject(value) for key, value in font.items()})
    page[NameObject("/Resources")] = DictionaryObject(
        {NameObject("/Font"): DictionaryObject({NameObject("/F"): font})}
    )
    content.set_data(
        (
            "BT /F 10 Tf 20 700 Td "
            + "".join(f"({line}) Tj 0 -14 Td " for line in text.split("\n") if line)
            + "ET"
        ).encode("cp1252")
    )
    page.replace_contents(content)
    if password:
        writer.encrypt(password, algorithm="AES-256")
    writer.write(buffer)
    return buffer.getvalue()


def as_xlsx(rows):
    book, buffer = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(buffer)
    return buffer.getvalue()


CONTAINERS = {
    "t.txt.gz": lambda text: gzip.compress(text.encode()),
    "t.bz2": lambda text: bz2.compress(text.encode()),
    "t.xz": lambda text: lzma.compress(text.encode()),
    "misnamed.txt": lambda text: gzip.compress(text.encode()),
    "t.zip": lambda text: zipped(
        {"a/t.txt": text, "__MACOSX/a/._t.txt": "\0\5", "a/.DS_Store": "\0"}
    ),
    "t.docx": as_docx,
    "t.html": as_html,
}


OTHERS = {
    "t.epub": as_epub,
    "t.pdf": as_pdf,
    "t.md": lambda text: text.replace("café", "[**café**](http://x.example/y)"),
}


@pytest.mark.parametrize("name", CONTAINERS | OTHERS)
def test_every_format_gives_the_same_sentences(name):
    corpus = read(put(name, (CONTAINERS | OTHERS)[name](PROSE)))
    assert sentences_of(corpus) == SENTENCES and not corpus.origin.skipped


@slow
def test_sherlock_reads_the_same_however_it_is_saved(data):
    text = (data / "texts/en-sherlock.txt").read_text("utf-8")
    expected = sentences_of(read(data / "texts/en-sherlock.txt"))
    variants = {f"{name}.txt": text.encode(name) for name in (*WIDE, "cp1252", "cp1254", "cp1258")}
    variants |= {f"ends{len(end)}.txt": text.replace("\n", end) for end in ("\r\n", "\r")}
    for width in (40, 100, 10**6):
        variants[f"wrap{width}.txt"] = "\n\n".join(
            textwrap.fill(" ".join(p.split()), width) for p in text.split("\n\n")
        )
    for name, content in (
        variants | {name: make(text) for name, make in CONTAINERS.items()}
    ).items():
        assert sentences_of(read(put(name, content))) == expected, name


@pytest.mark.parametrize("encoding", WIDE)
@pytest.mark.parametrize(
    "text", [PROSE, LANGUAGES["gb18030"], LANGUAGES["cp1251"]], ids=["en", "zh", "ru"]
)
def test_unicode_with_or_without_a_bom(encoding, text):
    saved = text.replace("\n", "\r\n").encode(encoding)
    # Nothing in the bytes of Chinese without a BOM shows that they are UTF-16.
    must_say = encoding.startswith("utf-16-") and text == LANGUAGES["gb18030"]
    if must_say:
        with pytest.raises(StudioError, match="its encoding.*utf-16"):
            read(put("a.txt", saved))
    corpus = read(put("a.txt", saved), encoding=encoding if must_say else None)
    assert corpus.text.tobytes().decode() == text
    assert sentences_of(corpus) == sentences_of(read(put("b.txt", text)))


@pytest.mark.parametrize("encoding", LANGUAGES)
def test_legacy_encodings_are_detected(encoding):
    text = LANGUAGES[encoding]
    assert sentences_of(read(put("a.txt", text.encode(encoding)))) == sentences_of(
        read(put("b.txt", text))
    )


def test_gbk_after_a_megabyte_of_ascii():
    corpus = read(
        put("a.txt", b"plain words here\n" * 100_000 + LANGUAGES["gb18030"].encode("gbk") * 30)
    )
    assert corpus.origin.files[0].encoding == "gb18030" and "学生" in corpus.vocabulary.ids


def test_the_encoding_can_be_chosen_and_a_wrong_one_is_refused():
    assert sentences_of(read(put("a.txt", "дом".encode("koi8-r")), encoding="koi8-r")) == ["дом"]
    with pytest.raises(StudioError, match="not valid utf-8"):
        read(put("a.txt", LANGUAGES["gb18030"].encode("gbk")), encoding="utf-8")


def test_a_folder_has_groups_and_lists_what_it_skips():
    for name, content in {
        "f/old/a.txt": "one two", "f/new/b.txt": LANGUAGES["cp1251"].encode("cp1251"), "f/new/.DS_Store": "\0\1",
        "f/new/p.png": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "f/new/cut.gz": gzip.compress(b"lost words " * 300_000)[:-20], "f/z.txt": "three",
    }.items():  # fmt: skip
        put(name, content)
    corpus = read("f")
    assert corpus.document_groups == ["", "new", "old"] and corpus.word_count == 20
    assert sorted(Path(name).name for name, _ in corpus.origin.skipped) == ["cut.gz", "p.png"]
    assert corpus.training_in(Subset(("old",))).words == 2


def nested(depth):
    return zipped({"in.zip": nested(depth - 1)} if depth else {"t.txt": "deep words"})


def password_zip():
    data = bytearray(zipped({"t.txt": "secret"}))
    data[data.index(b"PK\x01\x02") + 8] |= 1
    return bytes(data)


@pytest.mark.parametrize(
    ("name", "make", "reason"),
    [
        ("t.txt", lambda: b"", "empty"),
        ("t.txt", lambda: b" ... \n", "no words"),
        ("t.txt", lambda: bytes(range(256)) * 9, "binary"),
        ("t.txt", lambda: bytes(4096), "binary"),
        ("t.gz", lambda: gzip.compress(PROSE.encode())[:-9], "cut or damaged"),
        ("t.zip", lambda: zipped({"t.txt": PROSE})[:-30], "cut or damaged"),
        ("t.docx", lambda: as_docx(PROSE)[:900], "cut or damaged"),
        ("t.pdf", lambda: as_pdf(""), "scanned PDF"),
        ("t.pdf", lambda: as_pdf(PROSE, "secret"), "password"),
        ("t.zip", password_zip, "password"),
        ("t.docx", lambda: b"\xd0\xcf\x11\xe0" + bytes(600), "password"),
        ("t.zip", lambda: nested(6), "levels deep"),
        ("t.bz2", lambda: bz2.compress(b"a " * 2_000_000), "unpacks to more"),
        ("t.txt", lambda: b"x" * 3_000_000, "without a space"),
        ("t.csv", lambda: b"id,year,review\n1,1990,\n2,2000,", "no column with words"),
        ("t.jsonl", lambda: b'{"text": "a b"}\n{"text": ', "line 2"),
        ("t.csv", lambda: b'id,text\n1,"never closed\n2,b c', "line 2"),
        ("t.csv", lambda: b"id,text\n1,a b\n2,c d\n3,one, two\n4,e f", "line 4"),
    ],
)
def test_bad_files_are_named_with_their_cause(name, make, reason, monkeypatch):
    monkeypatch.setattr(limits, "UNPACK_FREELY", 1 << 21)
    monkeypatch.setattr(limits, "UNBROKEN_CHARACTERS", 1 << 21)
    with pytest.raises(StudioError, match=f"(?s){name}.*{reason}"):
        read(put(name, make()))


ROWS = [
    ["id", "year", "review"],
    [1, 1990, "A fine, long book; I liked it."],
    [2, 2000, 'He said "no" and\nleft the room.'],
    [3, 1990, "Short but good enough"],
]


REVIEWS = ["a fine long book i liked it", "he said no and left the room", "short but good enough"]


def as_csv(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


TABLES = {
    "comma.csv": lambda: as_csv(ROWS),
    "semicolon.csv": lambda: as_csv(ROWS, ";").encode("utf-8-sig"),
    "tabs.tsv": lambda: as_csv(ROWS, "\t").encode("utf-16"),
    "hint.csv": lambda: "sep=|\n" + as_csv(ROWS, "|"),
    "title.csv": lambda: "Reviews of the year, collected by us\n\n" + as_csv(ROWS),
    "padded.csv": lambda: as_csv(
        [["Reviews", "", ""], ["", "", ""], *ROWS[:2], [], ["", "", ""], *ROWS[2:]], ";"
    ),
    "t.xlsx": lambda: as_xlsx([["Reviews"], [], *ROWS]),
    "t.jsonl": lambda: "\n\n".join(
        json.dumps(dict(zip(ROWS[0], row, strict=True))) for row in ROWS[1:]
    ),
    "t.csv.gz": lambda: gzip.compress(as_csv(ROWS).encode()),
}


@pytest.mark.parametrize("name", TABLES)
def test_a_table_gives_the_same_corpus_however_it_is_saved(name):
    corpus = read(put(name, TABLES[name]()), group_column="Year")
    assert sentences_of(corpus) == REVIEWS and corpus.document_groups == ["1990", "2000", "1990"]


@pytest.mark.parametrize(
    "rows", [[row[2:] for row in ROWS], [row[2:] for row in ROWS[1:]], ROWS[1:]]
)
def test_one_column_or_no_header(rows):
    assert sentences_of(read(put("t.csv", as_csv(rows)))) == REVIEWS


def test_a_sheet_without_the_text_is_passed_over_with_a_note():
    book = openpyxl.load_workbook(io.BytesIO(as_xlsx(ROWS)))
    for row in (["year", "total"], [1990, 2]):
        (book["Sums"] if "Sums" in book else book.create_sheet("Sums")).append(row)
    book.save("t.xlsx")
    for column in (None, "review"):
        corpus = read("t.xlsx", text_column=column)
        assert sentences_of(corpus) == REVIEWS and "Sums" in corpus.origin.notes[0]


def test_a_header_is_found_above_short_texts():
    assert sentences_of(read(put("t.csv", "id,review\n1,good\n2,bad\n"))) == ["good", "bad"]


def test_trailing_spaces_change_nothing():
    text = "The cat sat on\nthe mat. The dog\nran away.\n\nThe end came\nat last.\n"
    assert sentences_of(read(put("t.txt", text.replace("\n", "  \n")))) == [
        "the cat sat on the mat",
        "the dog ran away",
        "the end came at last",
    ]


def test_an_ambiguous_table_lists_its_columns():
    put(
        "t.csv",
        "id,question,answer\n1,how are you today,i am very well\n2,what is that thing,it is a cat\n",
    )
    with pytest.raises(StudioError, match="id, question, answer"):
        read("t.csv")
    for column in ("answer", "3"):
        assert sentences_of(read("t.csv", text_column=column)) == ["i am very well", "it is a cat"]


def check_whole_or_refused(name, content):
    try:
        corpus = read(put(name, content))
    except StudioError as error:
        assert name in str(error)
        return
    assert 0 < corpus.word_count == corpus.vocabulary.text_counts.sum()
    assert not any(set(word) & set(" \t\n\r") for word in corpus.vocabulary.words)


SUFFIXES = st.sampled_from(["txt", "csv", "tsv", "jsonl", "html", "md"])


@given(
    st.binary(max_size=300)
    | st.text(st.sampled_from(list('ab 1.,;"\t\n\r{}:<>中。\0\xad')), max_size=80),
    SUFFIXES,
)
def test_any_bytes_end_in_a_corpus_or_a_clear_error(content, suffix):
    check_whole_or_refused(f"f.{suffix}", content)


@pytest.mark.parametrize("name", [*CONTAINERS, *OTHERS, *TABLES])
def test_fuzzed_files_end_in_a_corpus_or_a_clear_error(name, mutations):
    content = TABLES[name]() if name in TABLES else (CONTAINERS | OTHERS)[name](PROSE)
    for mutated in mutations(content.encode() if isinstance(content, str) else content):
        check_whole_or_refused(name, mutated)


def test_reading_again_from_another_folder_finds_the_held_out_text(monkeypatch):
    Path("a.txt").write_text("one two three")
    Path("b.txt").write_text("one two")
    corpus = read("a.txt", heldout="b.txt")
    Path("elsewhere").mkdir()
    monkeypatch.chdir("elsewhere")
    assert read_again(corpus, corpus.settings.but(keep_case=True)).heldout.words == 2
