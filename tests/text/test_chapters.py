import zipfile
from dataclasses import replace

import numpy as np
import pytest
from helpers import corpus_of, read

from wvstudio.errors import StudioError
from wvstudio.text.documents.chapters import split_chapters, split_slices, undivided
from wvstudio.text.documents.headings import find_headings
from wvstudio.text.documents.numerals import leading_number
from wvstudio.text.reading.building import read_corpus, reread
from wvstudio.text.sources.files import Pasted

PARAGRAPH = (
    "The miller walked down to the river, where the boats lay in the mud. Nobody had\n"
    "seen his daughter since the fair. He asked at every door, and came home late.\n\n"
)
BODY = PARAGRAPH * 4


def book(*headings, body=BODY):
    return "".join(f"{heading}\n\n{body}" for heading in headings)


def titles(text):
    return [heading.title for heading in find_headings(text)]


def texts_of(corpus):
    offsets = corpus.document_offsets
    return [corpus.original(a, b).strip() for a, b in zip(offsets, offsets[1:], strict=False)]


@pytest.mark.parametrize(
    ("numeral", "number"),
    {
        "12": 12, "XLIV": 44, "xix": 19, "Twenty-One": 21, "the Third": 3, "One Hundred and Two": 102,
        "Zwölftes": 12, "premier": 1, "двадцать первая": 21, "十二": 12, "一百十二": 112,
        "一百零三": 103, "一二○": 120, "两百": 200, "１２": 12,
    }.items(),
)  # fmt: skip
def test_numerals(numeral, number):
    assert leading_number(numeral + ". Rest") == (number, ". Rest")


@pytest.mark.parametrize(
    "headings",
    [
        ["Chapter 1", "Chapter 2", "Chapter 3"],
        ["CHAPTER I. The Mill", "CHAPTER II.", "CHAPTER III. In which he asks a question."],
        ["Chapter One: Mud", "Chapter Two: Boats", "Chapter Three: Home"],
        ["Chapter 11", "Chapter 12", "Chapter 14"],
        ["Erstes Kapitel", "Zweites Kapitel", "Drittes Kapitel"],
        ["Chapitre premier", "Chapitre II", "Chapitre III"],
        ["Глава 1", "Глава 2", "Глава 3"],
        ["STAVE ONE", "STAVE TWO", "STAVE THREE"],
        ["I", "II", "III"],
        ["One", "Two", "Three"],
        ["1. The Mill", "2. The River", "3. The Fair"],
        ["第一章 磨坊", "第二章 河边", "第三章 回家"],
        ["第1章磨坊", "第2章河边", "第3章回家"],
        ["卷一 磨坊", "卷二 河边", "卷三 回家"],
        ["Chapter 1", "Chapter 20", "Chapter 3"],
        ["The Mill", "Who Came?", "Down by the River"],
        ["THE MILL.", "THE RIVER.", "THE FAIR."],
    ],
    ids=lambda headings: ascii(headings[0]),
)
def test_headings_with_and_without_a_table_of_contents(headings):
    assert titles(book(*headings)) == headings
    for between in ("\n", "\n\n"):
        front = "A TALE\n\nContents\n\n" + between.join(headings) + "\n\n\n"
        found = find_headings(front + book(*headings))
        assert [each.title for each in found] == headings and found[0].begin == len(front)


def test_contents_that_a_long_preface_follows():
    headings = ["Chapter 1", "Chapter 2", "Chapter 3"]
    front = "\n".join(f"{each} The Mill .... 7" for each in headings) + "\n\n" + BODY * 2
    assert titles(front + book(*headings)) == headings


def test_unwrapped_text_needs_no_blank_lines():
    line = "他沿着河慢慢走回家去了。" * 20 + "\n"
    assert titles(f"磨坊\n{line}河边\n{line}") == ["磨坊", "河边"]
    assert titles(f"第一回 {line}第二回 {line}") == ["第一回", "第二回"]


def test_mentions_in_prose_are_not_chapters():
    mentions = "We shall come back to this in\nChapter 3. For now the mill is enough.\n\n"
    mentions += "Chapter 2 tells of the boats.\n\n"
    text = book("Chapter 1") + mentions + book("Chapter 2", "Chapter 3")
    assert titles(text) == ["Chapter 1", "Chapter 2", "Chapter 3"]
    fight = "第一回 出山\n两人斗了许久。\n第二回合，他便败了。\n第二回 回家\n他回家去了。\n"
    assert titles(fight) == ["第一回 出山", "第二回 回家"]


def test_sections_within_stories_are_not_chapters():
    stories = ["I. THE MILL", "II. THE RIVER", "III. THE FAIR"]
    assert titles(book(*stories, body=book("I.", "II.", "III.", "IV."))) == stories
    markdown = "# Tales\n\n" + book(
        "## The Mill", "## The River", body=book("### Dawn", "### Dusk")
    )
    assert titles(markdown) == ["The Mill", "The River"]


def test_numbering_may_restart_in_each_volume():
    volume = book("Chapter I", "Chapter II", "Chapter III")
    corpus = split_chapters(corpus_of(book("VOLUME I", "VOLUME II", body=volume)))
    assert corpus.document_columns["chapter"] == list("123456")
    assert corpus.document_columns["title"] == ["Chapter I", "Chapter II", "Chapter III"] * 2


@pytest.mark.parametrize(
    "text",
    [
        BODY,
        BODY + "1. Flour\n2. Salt\n3. Water\n\n" + BODY,
        "".join(f"{n}. {PARAGRAPH}" for n in range(1, 30)),
        "".join(f"and so {PARAGRAPH * 3}He went on to the\n\n{n}\n\n" for n in range(1, 9)),
        book(*["MILLER", "BOATMAN"] * 5),
    ],
    ids=["prose", "a list", "numbered paragraphs", "page numbers", "speakers"],
)
def test_a_text_without_chapters_is_offered_slices(text):
    with pytest.raises(StudioError, match="No chapters.*slices"):
        split_chapters(corpus_of(text))


@pytest.fixture
def shelf():
    texts = ["Préface.\n\n" + book("Chapter 1", "Chapter 2", "Chapter 3"), BODY, book("I", "II")]
    inputs = [Pasted("book", text, group) for text, group in zip(texts, "aab", strict=True)]
    corpus = read_corpus(inputs, corpus_of("a").settings)
    return replace(corpus, document_columns={"title": ["Mill", "Note", "Fair"]})


def test_chapters_divide_only_the_documents(shelf):
    divided = split_chapters(shelf)
    assert divided.identity == shelf.identity and divided.tokens is shelf.tokens
    assert divided.document_groups == list("aaaabb") and divided.document_names == ["book"] * 6
    assert divided.document_columns == {
        "title": ["Mill", "Mill", "Mill", "Note", "Fair", "Fair"],
        "chapter": ["1", "2", "3", "", "1", "2"],
        "title 2": ["Chapter 1", "Chapter 2", "Chapter 3", "", "I", "II"],
    }
    beginnings = [text.split("\n")[0][:9] for text in texts_of(divided)]
    assert beginnings == ["Préface.", "Chapter 2", "Chapter 3", "The mille", "I", "II"]
    first_words = divided.tokens[divided.sentence_starts[divided.document_starts[1:3]]]
    assert [divided.vocabulary.words[each] for each in first_words] == ["chapter", "chapter"]


def test_dividing_again_starts_from_the_whole_books(shelf):
    sliced = split_slices(split_chapters(shelf), 2)
    assert sliced.division == "slices" and list(sliced.document_columns) == ["title", "slice"]
    assert sliced.document_columns["slice"] == list("121212")
    whole = undivided(split_chapters(sliced))
    assert (whole.division, whole.document_columns) == ("", shelf.document_columns)
    assert texts_of(whole) == texts_of(shelf)
    assert whole.document_starts.tolist() == shelf.document_starts.tolist()


def test_slices_are_equal_and_never_empty():
    def sizes(text, count):
        sliced = split_slices(corpus_of(text), count)
        return np.diff(sliced.sentence_starts[sliced.document_starts]).tolist()

    assert sizes("a b c\n" * 20, 4) == [15] * 4
    assert sizes("a b\n" + "c " * 50 + "\nd\ne\n", 3) == [2, 50, 2]
    assert sizes("a b\nc\n", 10) == [2, 1]
    with pytest.raises(StudioError, match="2 or more"):
        sizes("a b\nc\n", 1)
    with pytest.raises(StudioError, match="more than one sentence"):
        sizes("a b", 2)


@pytest.mark.parametrize("divide", [split_chapters, lambda corpus: split_slices(corpus, 3)])
def test_reading_again_keeps_the_division_and_the_columns(shelf, divide):
    divided = divide(shelf)
    moods = [f"mood {n}" for n in range(len(divided.document_names))]
    divided = replace(divided, document_columns=divided.document_columns | {"mood": moods})
    again = reread(divided, divided.settings.but(keep_case=True))
    assert (again.division, again.document_groups) == (divided.division, divided.document_groups)
    assert again.document_columns == divided.document_columns


def test_reading_again_keeps_the_cells_of_documents_that_share_a_name():
    inputs = [Pasted("note", text) for text in ("the mill", "the", "the river")]
    corpus = read_corpus(inputs, corpus_of("a").settings)
    corpus = replace(corpus, document_columns={"who": ["Ann", "Bo", "Cy"]})
    again = reread(corpus, corpus.settings.but(stop_words=("the",)))
    assert again.document_columns == {"who": ["Ann", "Cy"]}


NCX = """<ncx xmlns="http://www.daisy.org/z3986/2005/ncx/"><navMap>
<navPoint><navLabel><text>Cover</text></navLabel><content src="text/front.html"/></navPoint>
<navPoint><navLabel><text>Part One</text></navLabel><content src="text/a%201.html"/>
  <navPoint><navLabel><text>Mud</text></navLabel><content src="text/a%201.html#m"/></navPoint>
  <navPoint><navLabel><text>Boats</text></navLabel><content src="text/a%201.html#b"/></navPoint>
</navPoint>
<navPoint><navLabel><text>Home</text></navLabel><content src="text/picture.html"/></navPoint>
</navMap></ncx>"""
NAV = """<html xmlns="http://www.w3.org/1999/xhtml" xmlns:epub="http://www.idpf.org/2007/ops"><body>
<nav epub:type="landmarks"><ol><li><a href="text/front.html">Start</a></li></ol></nav>
<nav epub:type="toc"><ol><li><a href="text/front.html">Cover</a></li>
<li><span>Part One</span><ol><li><a href="text/a%201.html#m">Mud</a></li>
<li><a href="text/a%201.html#b"><em>Boats</em></a></li></ol></li>
<li><a href="text/picture.html">Home</a></li></ol></nav></body></html>"""


def write_epub(listing, attribute):
    body = f"<p>{PARAGRAPH}</p>" * 8
    pages = {
        "front.html": "<p>Tales</p><p>Mud</p><p>Boats</p>",
        "a 1.html": f"<h1>Part One</h1><h2 id='m'>Mud</h2>{body}<a id='b'/><h2>Boats</h2>{body}",
        "picture.html": "<img src='home.png'/>",
        "c.html": f"<p>It was dark.</p>{body}",
    }
    items = "".join(f'<item id="{name[0]}" href="text/{name}"/>' for name in pages)
    spine = "".join(f'<itemref idref="{name[0]}"/>' for name in pages)
    with zipfile.ZipFile("b.epub", "w") as package:
        package.writestr("META-INF/container.xml", '<c><rootfile full-path="o/p.opf"/></c>')
        package.writestr("o/p.opf", f'<p>{items}<item id="t" href="toc" {attribute}/>{spine}</p>')
        package.writestr("o/toc", listing)
        for name, markup in pages.items():
            package.writestr(f"o/text/{name}", f"<html><body>{markup}</body></html>")


@pytest.mark.parametrize(
    ("listing", "attribute"),
    [(NCX, 'media-type="application/x-dtbncx+xml"'), (NAV, 'properties="nav"')],
    ids=["ncx", "nav"],
)
def test_an_ebook_is_divided_by_its_contents(listing, attribute):
    write_epub(listing, attribute)
    divided = split_chapters(read("b.epub"))
    assert divided.document_columns["title"] == ["Mud", "Boats", "Home"]
    assert [text[:5] for text in texts_of(divided)] == ["Tales", "Boats", "It wa"]


@pytest.mark.parametrize("listing", ["", "not markup"])
def test_an_ebook_with_damaged_contents_is_still_read(listing):
    write_epub(listing, 'properties="nav"')
    assert read("b.epub").origin.files[0].contents == ()


@pytest.mark.parametrize(
    ("name", "encoding", "count"),
    [
        ("en-sherlock.txt", "utf-8", 12),
        ("zh-hans-sanguo.txt", "utf-8", 120),
        ("zh-hans-sanguo.gb18030.txt", "gb18030", 120),
        ("zh-hant-sanguo.txt", "utf-8", 120),
    ],
)
def test_real_books(data, name, encoding, count):
    found = find_headings((data / "texts" / name).read_text(encoding))
    assert [heading.number for heading in found] == list(range(1, count + 1))
