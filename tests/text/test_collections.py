"""Many documents in one file, and what stands in a file without being its author's words."""

import bz2
from email.message import EmailMessage
from pathlib import Path

import pytest
from helpers import parts_of, put, read, result, sentences_of, zipped
from test_kinds import check_quick_and_clean
from test_turns import as_docx, as_rtf

from wvstudio.storage.spreadsheets import save_table
from wvstudio.storage.vectors.writers import FORMATS

PAPERS = [
    ("Salt glaze", "Salt melts at 90% of\n   the heat.", "2018"),
    ("Ash", "Ash runs.", "2021"),
]
BIBLIOGRAPHIES = {
    "a.ris": ("Provider: A library\n\n", "TY  - JOUR\nAU  - Li, Bo\nAU  - Ek, Jo\nT1  - {}\nN2  - {}\nY1  - {}/03//\nJF  - Clay\nER  - \n\n"),
    "science.txt": ("FN An index\nVR 1.0\n", "PT J\nAU Li, Bo\n   Ek, Jo\nTI {}\nSO Clay\nAB {}\nCR Other, 1999\nPY {}\nER\n\n"),
    "a.nbib": ("", "PMID- 1\nTI  - {}\nAB  - {}\nDP  - {} Mar 4\nFAU - Li, Bo\nFAU - Ek, Jo\nPT  - Review\nJT  - Clay\n\n"),
    "endnote.txt": ("", "%0 Journal Article\n%A Li, Bo\n%A Ek, Jo\n%T {}\n%X {}\n%D {}\n%J Clay\n\n"),
    "refworks.txt": ("", "RT Journal Article\nA1 Li, Bo; Ek, Jo\nT1 {}\nAB {}\nYR {}\nJF Clay\n\n"),
    "a.bib": ("", "@article{{same,\n Title = {{{{{}}}}},\n abstract = {{{}}},\n year = {},\n journal = \"Clay\",\n author = {{Li, Bo and Ek, Jo}}\n}}\n"),
}  # fmt: skip


def bibliography(name):
    start, record = BIBLIOGRAPHIES[name]
    return start + "".join(record.format(*paper) for paper in PAPERS)


@pytest.mark.parametrize("name", BIBLIOGRAPHIES)
def test_a_bibliography_gives_titles_and_abstracts(name):
    parts = parts_of(put(name, bibliography(name)))
    assert [(text, cells["year"], cells["journal"], cells["author"]) for text, cells in parts] == [
        ("Salt glaze\n\nSalt melts at 90% of the heat.", "2018", "Clay", "Li, Bo; Ek, Jo"),
        ("Ash\n\nAsh runs.", "2021", "Clay", "Li, Bo; Ek, Jo"),
    ]
    assert sentences_of(read(name, text_column="abstract"))[1] == "ash runs"
    assert "Plain text" in read(name).origin.notes[0]


NEWS = [
    ("Kiln reopens", "4 May 2018", "It is lit."),
    ("Clay runs short", "9 June 2021", "Pits close."),
]
BODY = "{body}\n\nMayor Ek: we are glad.\n\nMore follows."
DOWNLOADS = {
    "with a body mark": ("Job Number: 7\n1 January 2022\nDocuments (2)\n", "{title}\nThe Post\n{date} Friday\nLate Edition\n\nCopyright 2018\nLength:\xa09 words\nByline:\xa0Jo Ek\nBody\n\n" + BODY + "\n\nClassification\nLanguage: ENGLISH\nSubject: CLAY (90%)\nLoad-Date: 1 July 2021\n\nEnd of Document\n"),
    "numbered": ("", "   1 of 2 DOCUMENTS\n\n   The Post\n\n   {date} Friday\n\n{title}\n\nBYLINE: Jo Ek\n\nLENGTH: 9 words\n\n" + BODY + "\n\nLOAD-DATE: 1 July 2021\n\nLANGUAGE: ENGLISH\n\n   Copyright 2018 Post Ltd\n   All Rights Reserved\n\n"),
    "with a closing number": ("", "News\n{title}\nJo Ek\n9 words\n{date}\n06:10\nThe Post\nPOST\nEnglish\n(c) 2018 Post Ltd\n\n" + BODY + "\n\nDocument POST000020180504ee5400001\n\n"),
    "coded": ("", "HD {title}\nBY Jo Ek\nWC 9 words\nPD {date}\nSN The Post\nLP\n{body}\nTD\nMayor Ek: we are glad.\nMore follows.\nNS gcat : News\nAN Document POST000020180504ee5400001\n"),
    "ruled": ("", "_" * 60 + "\n\n{title}\n\nAuthor: Jo Ek\n\nAbstract: None available.\n\nFull text: " + BODY + "\n\nSubject: Clay\n\nPublication title: The Post\n\nPublication date: {date}\n\n"),
}  # fmt: skip


def download(layout):
    cover, article = DOWNLOADS[layout]
    return cover + "".join(article.format(title=t, date=d, body=b) for t, d, b in NEWS)


@pytest.mark.parametrize(
    ("name", "make"), [("a.txt", str.encode), ("a.docx", as_docx), ("a.rtf", as_rtf)]
)
@pytest.mark.parametrize("layout", DOWNLOADS)
def test_a_download_of_news_gives_its_articles(layout, name, make):
    parts = parts_of(put(name, make(download(layout))))
    assert [" ".join(text.split()) for text, _ in parts] == [
        f"{title} {body} Mayor Ek: we are glad. More follows." for title, _, body in NEWS
    ]
    assert [(cells["date"], cells["source"], cells["author"]) for _, cells in parts] == [
        (date, "The Post", "Jo Ek") for _, date, _ in NEWS
    ]
    assert len(parts_of(name, kind="text")) == 1


def test_a_part_of_a_download_that_is_no_article_keeps_its_sentences():
    parts = parts_of(put("a.txt", "I chose these two.\n" + download("numbered")))
    assert len(parts) == 3 and parts[0][0] == "I chose these two."


@pytest.mark.parametrize("divider", ["End of Document", "Document 1 of 2", "_" * 60])
def test_prose_with_a_divider_stays_whole(divider):
    text = f"Minutes\n4 May 2018\nWe met.\n{divider}\n" * 3
    assert parts_of(put("a.txt", text)) == [(text, {})]


def page(title, *versions, namespace=0):
    revision = "<revision><timestamp>2020-01-0{}T00:00:00Z</timestamp><text>{}</text></revision>"
    escaped = (text.replace("&", "&amp;").replace("<", "&lt;") for text in versions)
    revisions = "".join(revision.format(*each) for each in enumerate(escaped, 1))
    return f"<page><title>{title}</title><ns>{namespace}</ns>{revisions}</page>"


def dump(*pages):
    names = (
        '<siteinfo><namespaces><namespace key="14">Kategorie</namespace></namespaces></siteinfo>'
    )
    return f'<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/">{names}{"".join(pages)}</mediawiki>'


WIKITEXT = """{{Box|a={{b|c}}}}[[Datei:Ofen.jpg|mini|Ein [[Ofen]]]]<!-- no -->
== Der Ofen ==
Er '''brennt'''<ref name=a/> [[Ton (Erde)|Ton]]&nbsp;und [[Topf]]e.<ref>No {{c}}</ref>
{| class="x"
| no
|}
* [https://example.org Mehr] zu [[Feuer: ein Buch]]<br>Ende
[[Kategorie:Ofen]] [[en:Kiln]]"""


def test_a_wiki_dump_gives_the_prose_of_its_articles():
    others = [page("O", "#WEITERLEITUNG [[Ofen]]"), page("Vorlage:Box", "no", namespace=10)]
    put("a.xml.bz2", bz2.compress(dump(page("Ofen", "old", WIKITEXT), *others).encode()))
    corpus = read("a.xml.bz2")
    assert (
        " ".join(sentences_of(corpus))
        == "der ofen er brennt ton und topfe mehr zu feuer ein buch ende"
    )
    assert corpus.document_columns == {"title": ["Ofen"], "date": ["2020-01-02T00:00:00Z"]}
    assert sentences_of(read(put("b.xml", dump(page("Talk:A", "Why?", namespace=1))))) == ["why"]


EXTRACTED = '<doc id="1" url="u" title="A &amp; B">\nSalt &amp; ash.\n</doc>\n<doc id="2" url="u" title="C">\n&lt;a href="x"&gt;Clay&lt;/a&gt;.\n</doc>\n'


def test_extracted_articles():
    parts = [(text.strip(), cells) for text, cells in parts_of(put("wiki_07", EXTRACTED))]
    assert parts == [("Salt & ash.", {"title": "A & B"}), ("Clay.", {"title": "C"})]


FEEDS = {
    "wordpress.xml": '<rss xmlns:c="c" xmlns:e="e" xmlns:wp="wp"><channel><title>No</title><item><title>Post</title><category>A</category><category>B</category><c:encoded><![CDATA[[caption id="1"]Wet <b>clay</b>[/caption]\n\nDry ash]]></c:encoded><e:encoded>No</e:encoded><wp:comment><wp:comment_content>No no no no no no no no</wp:comment_content></wp:comment></item><item><title>No</title><wp:post_type>attachment</wp:post_type></item></channel></rss>',
    "a.atom": '<feed xmlns="http://www.w3.org/2005/Atom"><entry><title>Post</title><category term="A"/><category term="B"/><summary>No</summary><content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml"><p>Wet <b>clay</b></p><p>Dry ash</p></div></content></entry></feed>',
}  # fmt: skip


@pytest.mark.parametrize("name", FEEDS)
def test_a_feed_gives_its_posts(name):
    expected = ("Wet clay\n\nDry ash", {"title": "Post", "category": "A; B"})
    assert parts_of(put(name, FEEDS[name])) == [expected]


def mail(body, subtype="plain"):
    message = EmailMessage()
    message.set_content(body, subtype=subtype)
    return message


@pytest.mark.parametrize(
    "body",
    [
        "Yes.\n\nAm 04.05.2018 um 09:10 schrieb Jo Ek:\n> Lit?\n>> Old\nAt dawn.",
        "Le ven. 4 mai 2018 à 09:10, Jo Ek <\njo@example.org> a écrit :\n\n> Lit?\n\nYes.\n> When?\nAt dawn.",
        "Yes. At dawn.\n\nJo Ek <jo@example.org> 于2018年5月4日周五 09:10写道：\n\n> Lit?",
        "Yes. At dawn.\n\nJo wrote:\n> Lit?",
        "Yes. At dawn.\n\nOn 4 May 2018, at 09:10, Jo wrote:\n\nLit?",
        "Yes. At dawn.\n\n-----Original Message-----\nFrom: Jo Ek\nSent: Friday, May 4, 2018 9:10 AM\nTo: Bo\nSubject: Kiln\n\nLit?",
        "Yes. At dawn.\n________________\nLähettäjä: Jo <jo@example.org>\nLähetetty: 4. toukokuuta 2018 9.10\nAihe: Uuni\n\nLit?",
        "Yes. At dawn.\n\n发件人： Jo\n发送时间： 2018-05-04 09:10\n收件人： Bo\nLit?",
        "<p>Yes.</p><div>On Fri, 4 May 2018 at 09:10, Jo wrote:<br></div><blockquote><p>Lit?</p></blockquote>At dawn.",
        "<p>Yes. At dawn.</p><hr><div><b>Von:</b> Jo<br><b>Gesendet:</b> 4. Mai 2018 09:10<br><b>An:</b> Bo</div><p>Lit?</p>",
    ],
)  # fmt: skip
def test_a_reply_loses_what_it_quotes(body):
    corpus = read(put("a.eml", mail(body, "html" if body[0] == "<" else "plain").as_bytes()))
    assert sentences_of(corpus) == ["yes", "at dawn"]
    assert "quote" in corpus.origin.notes[0]


@pytest.mark.parametrize(
    "body",
    [
        "Come along.\n\nWhat: a firing\nWhen: 4 May 2018, 09:10\nWhere: the yard\n\nBring gloves.\n",
        "My train:\nFrom: Leeds\nTo: York\nLeaves: 09:10\n\nMeet me there.\n",
        "At 09:10 I wrote this list:\nclay\nash\n",
    ],
)
def test_a_message_that_quotes_nothing_stays_whole(body):
    assert parts_of(put("a.eml", mail(body).as_bytes()))[0][0] == body


def test_the_text_around_a_picture_is_read_but_no_attachment():
    message = mail("Before.")
    message.add_attachment(b"x", "image", "png", disposition="inline")
    message.add_attachment("After.", disposition="inline")
    message.add_attachment("No.", filename="no.txt")
    assert sentences_of(read(put("a.eml", message.as_bytes()))) == ["before", "after"]


def relations(*targets):
    each = '<Relationship Id="r{}" Type="http://example.org/{}" Target="{}"/>'.format
    return f"<Relationships>{''.join(each(n, *target) for n, target in enumerate(targets))}</Relationships>"


def slide(text):
    footer = '<sp><nvSpPr><nvPr><ph type="ftr"/></nvPr></nvSpPr><p><t>No</t></p></sp>'
    return f"<sld><sp><p><t>{text}</t><fld><t>7</t></fld></p></sp>{footer}</sld>"


SLIDES = {
    "[Content_Types].xml": "<Types/>",
    "_rels/.rels": relations(("officeDocument", "ppt/presentation.xml")),
    "ppt/presentation.xml": '<p xmlns:r="r"><sldIdLst><sldId id="256" r:id="r1"/><sldId id="257" r:id="r0"/></sldIdLst></p>',
    "ppt/_rels/presentation.xml.rels": relations(("slide", "slides/1.xml"), ("slide", "/ppt/slides/2.xml")),
    "ppt/slides/1.xml": slide("Last"),
    "ppt/slides/2.xml": slide("First"),
    "ppt/slides/_rels/2.xml.rels": relations(("notesSlide", "../notes/1.xml")),
    "ppt/notes/1.xml": slide("Said"),
}  # fmt: skip
ONLINE = {
    "[Content_Types].xml": "<Types/>",
    "_rels/.rels": relations(("officeDocument", "/word/document2.xml")),
    "word/document2.xml": "<d><p><t>Wet clay</t></p></d>",
}


def test_slides_are_read_as_shown_with_their_notes():
    assert parts_of(put("a.pptx", zipped(SLIDES))) == [("First\n\nSaid\n\nLast", {})]


def test_a_word_file_names_its_own_main_part():
    assert sentences_of(read(put("a.docx", zipped(ONLINE)))) == ["wet clay"]


@pytest.mark.parametrize("dim", [2, 300])
def test_every_export_is_skipped_and_no_file_of_the_users(dim):
    put("texts/a.txt", "The kiln is lit. The clay is wet. The ash is dry.")
    common = ["--min-count", 1, "--heldout", 0]
    result("train", "texts", "-o", "p.wvs", "--model=cbow", "--dim", dim, "--epochs", 1, *common)
    result("train", "texts", "-o", "texts/n.wvs", "--model=ngram", *common)
    for name, each in FORMATS.items():
        result("export", "p.wvs", f"texts/{name}{each.suffix}", "--format", name)
    result("export", "texts/n.wvs", "texts/n.arpa")
    save_table("texts/near.csv", [["Word", "Cosine"], ["kiln", 0.5], ["clay", -0.2]])
    save_table(
        "texts/lines.csv",
        [["Before", "Match", "After", "Document"], ["so I lit the", "kiln", "up", "a.txt"]],
    )
    save_table(
        "texts/documents.csv", [["id", "document", "words"], [0, "a.txt", 12], [1, "b.csv:2", 4]]
    )
    exports = {path.name for path in Path("texts").glob("[!.]*")} - {"a.txt"}
    save_table("texts/own.csv", [["Word", "Count", "Text"], ["kiln", 3, "We lit it at dawn."]])
    save_table("texts/own2.csv", [["id", "document", "words"], [0, "We lit it at dusk.", 5]])
    corpus = read("texts")
    assert [Path(file.name).name for file in corpus.origin.files] == [
        "a.txt",
        "own.csv",
        "own2.csv",
    ]
    assert {Path(name).parts[1] for name, _ in corpus.origin.skipped} == exports
    assert "kiln" in read("texts/lines.csv", kind="table", text_column="Match").vocabulary.words


SAMPLES = {
    "a.ris": bibliography("a.ris"),
    "a.bib": bibliography("a.bib"),
    "news.txt": download("with a closing number") + download("numbered") + download("ruled"),
    "dump.xml": dump(page("Ofen", WIKITEXT)),
    "wiki_07": EXTRACTED,
    "chat.txt": "02/11/2022, 17:10 - Ana: <Media omitted>\n02/11/2022, 17:11 - Bo: Yes\n" * 3,
    **FEEDS,
}


@pytest.mark.parametrize("name", SAMPLES)
def test_damaged_collections_end_in_a_corpus_or_a_clear_error(name, mutations):
    for mutated in mutations(SAMPLES[name].encode()):
        check_quick_and_clean(name, mutated)
