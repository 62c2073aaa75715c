"""Many articles in one download from a news database, such as Nexis, Factiva or ProQuest."""

import itertools
import re
from collections import Counter
from collections.abc import Iterator

from wvstudio.common import lazy_pattern
from wvstudio.i18n import tr_noop
from wvstudio.text.sources.formats.fields import TEXT, documents_of_parts, paragraphs
from wvstudio.text.sources.formats.file import Document, File
from wvstudio.text.sources.formats.stamps import DATE

_DOCUMENT = "(?:Documento?|Dokument)"
_DIVIDER = lazy_pattern(
    r"\n[ \t]*+(?:"
    rf"(?:End of|Ende des|Fin d[eu]l?|Einde van het) (?i:{_DOCUMENT})s?"
    rf"|\d+ \w{{2,3}} \d+ DOCUMENTS?|{_DOCUMENT} \d+ \w{{2,3}} \d+"
    rf"|(?:AN\s{{1,8}})?{_DOCUMENT} \w{{10}}\d{{6}}\w{{9}}"  # its source, day and number
    r"|_{60}"
    r")[ \t]*(?=\n)"
)
_DATE_LINE = lazy_pattern(rf"(?:[^\W\d]+,? )?({DATE})(?!.{{50}})")
_MONTH_LINE = lazy_pattern(r"([^\W\d]{3,12} \d{4})$")  # of a magazine
_FIELD = lazy_pattern(r"([^\W\d][\w /()-]{2,30}?) ?:(?: +(.*))?$")
_BODY = "Body$|(?:Full text|Volltext|Texte intégral|Texto completo) ?:"
_ABSTRACT = "Abstract:"
# Lines without a label that belong to no article's text.
_LENGTH = lazy_pattern(
    r"(?i)(?:\w+ ?: )?[\d,. ]+ (?:words|wörter|mots|palabras|parole|woorden|字)$"
)
_RIGHTS = lazy_pattern(
    r"(?i)(?:copyright:? *(?:\(c\)|©|\d{4})|\(c\) *(?:\d{4}|copyright)|©).{0,200}$"
    r"|(?:all rights reserved\.?|classification)$"
)
# Factiva can put a code before each field.
_CODED = lazy_pattern(
    r"(HD|BY|WC|PD|ET|SN|SC|SE|ED|PG|LA|CY|LP|TD|CO|IN|NS|RE|IPD|IPC|PUB)(?:\s+|$)"
)
_COLUMNS = {
    "date": ("publication date", "pd"),
    "source": ("publication title", "sn"),
    "title": ("title", "hd"),
    "author": ("byline", "author", "by"),
    "section": ("section", "rubrik", "se"),
}
_LABELS = {"load-date", "language", "subject", "publication-type", "dateline", "length"}
_STOPS = tuple('.?!"”。？！')
_LONGEST_HEAD = 16  # lines


def may_be_news(start: str) -> bool:
    return bool(_DIVIDER.search(f"\n{start}\n"))


def read_news(file: File, text: str) -> Iterator[Document] | None:
    """None unless most of its parts have the date and the fields of an article."""
    spaced = f"\n{text}\n".replace("\xa0", " ")
    parts = [
        [line.strip() for line in part.strip().split("\n")]
        for part in _DIVIDER.split(spaced)
        if part.strip()
    ]
    labels = _usual_labels(parts)
    articles = []
    unknown = []  # the sizes of parts that have sentences, but not an article's fields
    for lines in parts:
        if article := _article(lines, labels):
            articles.append(article)
        elif any(line.endswith(_STOPS) and not _is_furniture(line, labels) for line in lines):
            articles.append({TEXT: "\n".join(lines)})
            unknown.append(len(articles[-1][TEXT]))
    if len(unknown) >= len(articles) / 2 or sum(unknown) > len(text) / 2:
        return None
    file.note(
        tr_noop(
            "{file} was read as {count} articles, each with its headline and body. Their other "
            "fields, and any cover page, were left out or became columns. “Read as: Plain text” "
            "undoes that."
        ),
        count=len(articles),
    )
    return documents_of_parts(file, tuple(_COLUMNS), articles)


def _usual_labels(parts: list[list[str]]) -> set[str]:
    """A label that half the articles have is the database's, unless a sentence follows it."""
    fields = (field for lines in parts for field in _fields(lines).items())
    counts = Counter(label for label, value in fields if not value.endswith(_STOPS))
    usual = {label for label, count in counts.items() if count >= max(2, len(parts) / 2)}
    return _LABELS.union(usual, *_COLUMNS.values())


def _fields(lines: list[str]) -> dict[str, str]:
    fields = filter(None, (_FIELD.match(line) for line in reversed(lines)))
    return {field[1].lower(): field[2] or "" for field in fields}


def _is_furniture(line: str, labels: set[str]) -> bool:
    field = _FIELD.match(line)
    return bool(
        (field and field[1].lower() in labels) or _LENGTH.match(line) or _RIGHTS.match(line)
    )


def _article(lines: list[str], labels: set[str]) -> dict[str, str] | None:
    if {"HD", "PD"} <= {code[1] for code in map(_CODED.match, lines) if code}:
        return _coded_article(lines)
    start = _body_start(lines, labels)
    if not start:
        return None
    end = _body_end(lines, start, labels)
    fields = _fields(lines[:start] + lines[end:])
    head = [line for line in lines[:start] if line]
    article = _from_head(head, labels, is_title_first=lines[start] == "Body") | _named(fields)
    if "date" not in article:
        return None
    body = "\n".join(
        [re.sub(f"^(?:{_BODY}|{_ABSTRACT})", "", lines[start]), *lines[start + 1 : end]]
    )
    return article | {TEXT: paragraphs(article.get("title", ""), body.strip())}


def _named(fields: dict[str, str]) -> dict[str, str]:
    return {
        column: fields[label]
        for column, labels in _COLUMNS.items()
        for label in labels
        if fields.get(label)
    }


def _body_start(lines: list[str], labels: set[str]) -> int:
    """The line that says so, or else the one after the first block of fields. 0 if there is none."""
    has_title_field = any(line.startswith("Publication title:") for line in lines)
    for mark in map(re.compile, (_BODY, _ABSTRACT) if has_title_field else (_BODY,)):
        if marked := next((index for index, line in enumerate(lines) if mark.match(line)), 0):
            return marked
    filled = [index for index, line in enumerate(lines[:-1]) if line][:_LONGEST_HEAD]
    length = next((index for index in filled if _LENGTH.match(lines[index])), None)
    if length is None:
        return 0
    below = [index for index in filled if index > length]
    if ":" not in lines[length]:  # Factiva has no labels, and closes the block with its rights
        return next((index + 1 for index in below if _RIGHTS.match(lines[index])), 0)
    fields = itertools.takewhile(lambda index: _is_furniture(lines[index], labels), below)
    return max([length, *fields]) + 1


def _body_end(lines: list[str], start: int, labels: set[str]) -> int:
    """The first of the database's fields from which on most lines are fields."""
    end = len(lines)
    lead = 0  # of fields over other lines, from the end
    for index in range(len(lines) - 1, start, -1):
        if line := lines[index]:
            is_furniture = _is_furniture(line, labels)
            lead += 1 if is_furniture or _FIELD.match(line) else -1
            if is_furniture and lead >= 0:
                end = index
    return end


def _from_head(head: list[str], labels: set[str], *, is_title_first: bool) -> dict[str, str]:
    """The headline, the source and the date have no labels, and are known by their order."""
    dates = [
        (index, found[1])
        for pattern in (_MONTH_LINE, _DATE_LINE)
        for index, found in enumerate(map(pattern.match, head))
        if found and not _RIGHTS.match(head[index])
    ]
    if not dates:
        return {"title": head[0]}
    index, date = dates[-1]  # a cover page may have others
    above = head[:index]
    below = [line for line in head[index + 1 :] if not re.match(r"\d\d?:\d\d", line)]
    if above and _LENGTH.match(above[-1]):  # Factiva: section, headline, author, length, date
        lines = above[-4:-1]
        title = max(lines, key=lambda line: (not line.startswith("By "), len(line)), default="")
        author = " ".join(lines[lines.index(title) + 1 :]) if title else ""
        return {"date": date, "title": title, "author": author, "source": "".join(below[:1])}
    if is_title_first or not any(map(_LENGTH.match, below)):
        return {"date": date, "title": "".join(above[-2:-1]), "source": "".join(above[-1:])}
    plain = itertools.takewhile(lambda line: not _is_furniture(line, labels), below)
    return {"date": date, "title": " ".join(plain), "source": " ".join(above)}


def _coded_article(lines: list[str]) -> dict[str, str]:
    fields: dict[str, list[str]] = {}
    values: list[str] = []
    for line in lines:
        code = _CODED.match(line)
        if code and code[1].lower() not in fields:
            values = fields[code[1].lower()] = [line[code.end() :]]
        else:
            values.append(line)
    texts = {code: "\n".join(values).strip() for code, values in fields.items()}
    return _named(texts) | {TEXT: paragraphs(*(texts.get(code, "") for code in ("hd", "lp", "td")))}
