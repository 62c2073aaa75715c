"""Chats, transcripts and captions: who said what, and when."""

import io
import zipfile
from pathlib import Path

import docx
import pytest
from helpers import parts_of, read, sentences_of, slow

from wvstudio.settings import Reading
from wvstudio.text.reading.preview import preview

ANA, BO = "Ana de Souza", "Bo Li"
SAID = ["Is the kiln lit?", "Since dawn.", "Who stacks the bowls?", "My brother does."]
SPEAKERS = [ANA, BO, ANA, BO]


def saved(text, name="talk.txt", encoding="utf-8"):
    Path(name).write_bytes(text.encode(encoding))
    return name


def talk(turn, time, speakers=SPEAKERS):
    """`time` has a place for the minute."""
    times = [time.format(minute) for minute in range(10, 14)]
    rows = list(zip(times, speakers, SAID, strict=True))
    return "".join(turn.format(time=t, name=name, text=text) for t, name, text in rows), rows


def turns_in(path, **settings):
    return [(cells["time"], cells["speaker"], text) for text, cells in parts_of(path, **settings)]


ANDROID, IPHONE = "{time} - {name}: {text}\n", "[{time}] {name}: {text}\n"
LAYOUTS = [
    (ANDROID, "02/11/2022, 17:{}"),
    (ANDROID, "11/2/22, 5:{} PM"),
    (ANDROID, "02.11.22, 5:{} nachm."),
    (ANDROID, "2/11/22, 5:{} p. m."),
    (ANDROID, "02/11/2022 5:{} da tarde"),
    (ANDROID, "2022/11/2 下午5:{}"),
    (ANDROID, "2022-11-02, 17 h {}"),
    (ANDROID, "2.11.2022 klo 17.{}"),
    (ANDROID, "02/11/22 17.{}"),
    (ANDROID, "٢/١١/٢٠٢٢، ٥:{} م"),
    (ANDROID, "Nov 2, 2022, 5:{} PM"),
    (IPHONE, "02.11.22, 17:{}:09"),
    (IPHONE, "2022/11/2 下午5:{}:09"),
    (IPHONE, "2022. 11. 02. 17:{}:09"),
    (IPHONE, "17:{}, 02/11/2022"),
    (IPHONE, "00:{}:09"),
    ("{time}, {name} : {text}\n", "2022년 11월 2일 오후 5:{}"),
    ("[{name}] [{time}] {text}\n", "오후 5:{}"),
    ("{time}\t{name}\t{text}\n", "17:{}"),
    ("{time}\t{name}\t{text}\n", "2022-11-02 17:{}:09"),
    ("{time} {name}\n{text}\n\n", "2022-11-02 17:{}:09"),
    ("{name} {time}\n{text}\n\n", "2022-11-02 17:{}:09"),
    ("{name} ({time}):{text}\n", "2022-11-02 17:{}:09"),
    ("[{time}] {name}\n{text}\n\n", "02-Nov-22 05:{} PM"),
    ("{name} — {time}\n{text}\n", "Today at 5:{} PM"),
    ("{name}, [{time}]\n{text}\n\n", "02.11.2022 17:{}"),
    ("{name}  {time}\n{text}\n", "5:{} PM"),
    ("{name}\n  {time}\n{text}\n", "5:{} PM"),
    ("{time} From {name} to Everyone:\n\t{text}\n", "17:{}:09"),
    ("{time}\t From  {name} : {text}\n", "17:{}:09"),
    ("{time}\t{name}:\t{text}\n", "00:{}:09"),
    ("{time} {name}: {text}\n", "00:{}:09"),
    ("{name}  {time}  \n{text}\n\n", "0:{}"),
    ("{name} {time}\n{text}\n\n", "0:{}"),
    ("{name} ({time}):\n{text}\n\n", "00:{}"),
    ("{name}: [{time}] {text}\n\n", "00:{}:09"),
    ("{name}:  {time}  {text}\n\n", "00:{}"),
    ("[{name}] {time}\n{text}\n\n", "17:{}:09"),
    ("{time} {name}\n{text}\n", "00:{}:09"),
    ("{time}\n{name}: {text}\n\n", "00:{}:09"),
    ("[{time}]\n{name}: {text}\n\n", "00:{}:09"),
    ("{time} --> 0:59:1.0\n{name}\n{text}\n", "0:{}:3.120"),
    ("{name}: {text}\n", ""),
    ("{name}:\t{text}\n", ""),
    ("{name}:\n{text}\n\n", ""),
]


@pytest.mark.parametrize(("turn", "time"), LAYOUTS)
def test_each_layout_gives_its_times_speakers_and_words(turn, time):
    text, rows = talk(turn, time)
    assert turns_in(saved(text)) == rows


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
def test_a_chinese_interview(encoding):
    text = "访谈者：你什么时候开始烧窑的？\r\n王师傅：十六岁，跟着父亲学的。\r\n" * 3
    rows = turns_in(saved(text, encoding=encoding))
    assert rows[:2] == [
        ("", "访谈者", "你什么时候开始烧窑的？"),
        ("", "王师傅", "十六岁，跟着父亲学的。"),
    ]


def test_a_chat_loses_its_notices_and_placeholders_and_says_so():
    lines = [
        "Nachrichten und Anrufe sind Ende-zu-Ende-verschlüsselt.",
        "Ana hat die Gruppe „Ton: Kurs“ erstellt",
        "Ana: <Medien ausgeschlossen>",
        "Bo: Einkauf:\n10:30 Markt: Glasur",
        "Ana: Diese Nachricht wurde gelöscht.",
        "+49 170 5550000: IMG-20221102-WA0001.jpg (Datei angehängt)\nSchön <3",
        "Bo: Na <Diese Nachricht wurde bearbeitet.>",
    ]
    path = saved("".join(f"02.11.22, 17:1{n} - {line}\n" for n, line in enumerate(lines)))
    assert [row[1:] for row in turns_in(path)] == [
        ("Bo", "Einkauf:\n10:30 Markt: Glasur"),
        ("+49 170 5550000", "Schön <3"),
        ("Bo", "Na"),
    ]
    how, left_out = preview([path], Reading(), 0).notes
    assert "“Read as: Plain text”" in how and ": 6 headings" in left_out


def test_an_iphone_marks_its_own_words_in_any_language():
    text = (
        "[02/11/2022 17:10:00] Atelier: \u200eLes messages sont chiffrés.\n"
        "\u200e[02/11/2022 17:11:00] Ana: Regarde \u200eimage absente\n"
        "[02/11/2022 17:12:00] ~\u202fBo: Très joli\n"
    )
    assert [row[1:] for row in turns_in(saved(text))] == [("Ana", "Regarde"), ("Bo", "Très joli")]


def test_a_log_takes_each_day_from_the_line_above_it():
    text = (
        "[LINE] 陶芸のトーク履歴\n保存日時：2022/11/05 10:00\n\n"
        "2022/11/02(水)\n17:10\t花子\t窯は？\n17:11\t太郎\t[スタンプ]\n17:12\t\t太郎が退出しました。\n\n"
        "2022/11/03(木)\n08:00\t花子\tおはよう\n08:01\t太郎\tはい\n"
    )
    assert turns_in(saved(text)) == [
        ("2022/11/02 17:10", "花子", "窯は？"),
        ("2022/11/03 08:00", "花子", "おはよう"),
        ("2022/11/03 08:01", "太郎", "はい"),
    ]


def test_an_irc_log():
    text = (
        "17:10 <@ana> bo: lit?\n17:11 -!- cy has joined #clay\n17:12 < bo> yes\n17:13 <@ana> ok\n"
    )
    assert [row[1:] for row in turns_in(saved(text))] == [
        ("ana", "bo: lit?"),
        ("bo", "yes"),
        ("ana", "ok"),
    ]


def test_an_interview_keeps_its_introduction_and_its_long_answers():
    text = (
        "We met in the pottery.\n\nInterviewer: Tell me of the kiln.\n\n"
        "P1: It is old [laughs] and needs two\nthings: wood and time.\n\nRemember: it cracks.\n\n"
        "Interviewer: Go on.\n\nP1: That is all.\n"
    )
    assert [(name, " ".join(said.split())) for _, name, said in turns_in(saved(text))] == [
        ("", "We met in the pottery."),
        ("Interviewer", "Tell me of the kiln."),
        ("P1", "It is old and needs two things: wood and time. Remember: it cracks."),
        ("Interviewer", "Go on."),
        ("P1", "That is all."),
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Bo 9:05\nLit?\nor else at 9:30\nAna 9:06\nYes.\nBo 9:07\nOk\n", ["Lit?\nor else at 9:30", "Yes.", "Ok"]),
        ("9:05\tBo\tLit?\n9:06\tAna\tlist: clay\n9:07\tBo\tsee a.pdf (the long one)\n", ["Lit?", "list: clay", "see a.pdf (the long one)"]),
        ("Place: Hall\nModerator: Why?\nAna: So.\nBo: Same.\nModerator: Good.\n", ["Why?", "So.", "Same.", "Good."]),
        ("00:00:01 Speaker 1\nHello.\n00:00:09 Speaker 1\nBegin.\n", ["Hello.", "Begin."]),
    ],
)  # fmt: skip
def test_where_turns_begin(text, expected):
    assert [said for said, _ in parts_of(saved(text))] == expected


def as_docx(text):
    document, content = docx.Document(), io.BytesIO()
    for line in text.split("\n"):
        document.add_paragraph(line)
    document.save(content)
    return content.getvalue()


def as_rtf(text):
    return ("{\\rtf1\\ansi " + text.replace("\n", "\\par\n") + "}").encode("cp1252")


@pytest.mark.parametrize(
    ("name", "make"), [("a.txt", str.encode), ("a.docx", as_docx), ("a.rtf", as_rtf)]
)
def test_columns_work_as_a_tables_and_plain_text_undoes_them(name, make):
    text, rows = talk("{name}   {time}\n{text}\n", "0:{}")
    Path(name).write_bytes(make(text))
    assert turns_in(name) == rows
    assert read(name, group_column="speaker").groups == [ANA, BO]
    assert sentences_of(read(name, text_column="speaker"))[:2] == ["ana de souza", "bo li"]
    plain = read(name, kind="text")
    assert len(plain.document_names) == 1 and sentences_of(plain)[0].startswith("ana de souza")


PROSE = {
    "glossary": "".join(f"{term}: A thing in a pottery.\n" for term in ("Kiln", "Slip", "Grog", "Bat", "Rib")),
    "examples": "".join(f"{term}\nDefinition: A tool?\nExample: Use it.\n" for term in ("Rib", "Bat", "Wire")),
    "fields": "Titel: Ton\nOrt: Bonn\nInhalt: Ein Bericht.\n\n" * 4,
    "headers": "Files: *\nOwner: Bo\nOwner: Jo\nTerms: free\n\n" * 4,
    "translations": "English: Good day.\nFrench: Bonjour.\n" * 4,
    "novel": "Ana said: “Is it lit?”\nBo said: “It is.”\nAna: “Why?”\nBo: “Why not?”\n" * 3,
    "chinese novel": "玄德曰：公何人也？\n云长曰：吾姓关。\n" * 4,
    "timetable": "09:00 Welcome: the mayor speaks.\n10:00 Wheels: a lesson.\n11:00 Glazes: a talk.\n",
    "diary": "".join(f"0{n}/11/2022, 17:10 - {text}\n" for n, text in enumerate(["Lit the kiln: it smoked.", "Rain.", "Sold two bowls: good.", "Snow."], 1)),
    "weekdays": "Monday 07/11/2022 17:10\nRain?\nTuesday 08/11/2022 17:10\nSnow.\n" * 3,
    "verses": "".join(f"Genesis 1:{n}\nAnd it was so.\n" for n in range(10, 20)),
    "quoted talk": "It rained all day.\n" * 20 + talk("{name}: {text}\n", "")[0] + "It rained on.\n" * 20,
    "talk at the start": talk(ANDROID, "02/11/2022, 17:{}")[0] * 120 + "It rained all day.\n" * 9000,
}  # fmt: skip


@pytest.mark.parametrize("name", PROSE)
def test_prose_stays_whole(name):
    assert parts_of(saved(PROSE[name])) == [(PROSE[name], {})]


def test_a_table_of_turns_keeps_its_own_header():
    text = "when\twho\tsaid\n" + talk("{time}\t{name}\t{text}\n", "17:{}")[0]
    assert parts_of(saved(text), text_column="said")[0] == (SAID[0], {"when": "17:10", "who": ANA})


@slow
def test_real_speeches_and_novels_stay_whole(data):
    texts = data / "texts"
    paths = list(texts.glob("*.txt"))
    for archive in texts.glob("*.zip"):
        zipfile.ZipFile(archive).extractall("unpacked")
    paths += Path("unpacked").rglob("*.txt")
    assert paths and [path for path in paths if len(parts_of(path)) != 1] == []


def captions(cues, header="", comma=","):
    times = (f"00:00:{n:02}{comma}000 --> 00:00:{n + 1:02}{comma}000" for n in range(len(cues)))
    return header + "".join(
        f"{n}\n{time}\n{cue}\n\n" for n, (time, cue) in enumerate(zip(times, cues, strict=True), 1)
    )


@pytest.mark.parametrize("cue", ["{}: {}", "<v {}>{}</v>", "<v.loud {}>{}"])
def test_captions_join_a_speakers_cues(cue):
    said = [(ANA, "Is the kiln"), (ANA, "lit?"), (BO, "Yes."), (ANA, "Good."), (BO, "It is.")]
    path = saved(captions([cue.format(*each) for each in said], "WEBVTT\n\n", "."), "a.vtt")
    assert turns_in(path)[:2] == [("00:00:00", ANA, "Is the kiln lit?"), ("00:00:02", BO, "Yes.")]


@pytest.mark.parametrize(
    "cues",
    [
        ["wet the clay", "wet the clay\nthen centre it", "then centre it", "then centre it\nand pull"],
        ["wet", "wet the clay", "wet the clay\nthen centre it", "wet the clay\nthen centre it\nand pull"],
    ],
)  # fmt: skip
def test_rolling_captions_count_once(cues):
    corpus = read(saved(captions(cues), "a.srt"))
    assert " ".join(sentences_of(corpus)) == "wet the clay then centre it and pull"
    assert "roll" in corpus.origin.notes[0]


def test_a_films_repeats_and_colons_stay():
    cues = ["Run!", "Run!", "[Music]", "Listen: it is thunder.", "So it is."]
    assert parts_of(saved(captions(cues), "a.srt"))[0][0].split() == (
        ["Run!", "Run!", "Listen:", "it", "is", "thunder.", "So", "it", "is."]
    )


def test_a_drawing_is_not_speech():
    text = (
        "[Script Info]\nScriptType: v4.00+\n\n[V4+ Styles]\n\n[Events]\n"
        "Dialogue: 0,0:00:01.00,0:00:02.00,Default,,0,0,0,,{\\an7\\p2}m 0 0 l 9 9{\\p0}Wet clay.\n"
        "Dialogue: 0,0:00:02.00,0:00:03.00,Default,,0,0,0,,{\\p1}m 5 5 b 1 2 3 4 5 6\n"
    )
    assert sentences_of(read(saved(text, "a.ass"))) == ["wet clay"]
