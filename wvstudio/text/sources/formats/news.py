"""Many articles in one download from a news database, such as Nexis, Factiva or ProQuest."""

import re
from collections import Counter
from collections.abc import Iterator

from wvstudio.i18n import tr_noop
from wvstudio.text.sources.formats.fields import TEXT, documents_of_parts, paragraphs
from wvstudio.text.sources.formats.file import Document, File
from wvstudio.text.sources.formats.stamps import DATE

_DOCUMENT = "(?:Documento?|Dokument)"
_DIVIDER = re.compile(
    r"\n[ \t]*+(?:"
    rf"(?:End of|Ende des|Fin d[eu]l?|Einde van het) (?i:{_DOCUMENT})s?"
    rf"|\d+ \w{{2,3}} \d+ DOCUMENTS?|{_DOCUMENT} \d+ \w{{2,3}} \d+"
    rf"|(?:AN\s{{1,8}})?{_DOCUMENT} \w{{10}}\d{{6}}\w{{9}}"  # its source, day and number
    r"|_{60}"
    r")[ \t]*(?=\n)"
)
_DATE_LINE = re.compile(rf"(?:[^\W\d]+,? )??({DATE}|[^\W\d]{{3,12}} \d{{4}}$)(?!.{{50}})")
_FIELD = re.compile(r"([^\W\d][\w /()-]{2,30}?) ?:(?: +(.*))?$")
_BODY = re.compile(r"Body$|(?:Full text|Volltext|Texte intégral|Texto completo) ?: *")
# Lines without a label that belong to no article's text.
_LENGTH = re.compile(r"(?i)(?:\w+ ?: )?[\d,. ]+ (?:words|wörter|mots|palabras|parole|woorden|字)$")
_RIGHTS = re.compile(
    r"(?i)(?:copyright:? *(?:\(c\)|©|\d{4})|\(c\) *(?:\d{4}|copyright)|©).{0,200}$"
    r"|(?:all rights reserved\.?|classification)$"
)
# Factiva can put a code before each field.
_CODED = re.compile(r"(HD|BY|WC|PD|ET|SN|SC|SE|ED|PG|LA|CY|LP|TD|CO|IN|NS|RE|IPD|IPC|PUB)(?:\s+|$)")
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
    parts = [part.strip().split("\n") for part in _DIVIDER.split(f"\n{text}\n") if part.strip()]
    labels = _usual_labels(parts)
    found = [_article([line.strip() for line in lines], labels) for lines in parts]
    articles = [article for article in found if article]
    # A cover page or a closing notice is no article, but nothing between two articles is lost.
    inner = zip(parts[1:-1], found[1:-1], strict=True)
    others = [lines for lines, article in inner if not article]
    ends = [parts[end] for end in (0, -1) if parts and not found[end]]
    if len(articles) <= len(others) or sum(len("".join(lines)) for lines in ends) > len(text) * 0.8:
        return None
    found[1:-1] = [
        article or {TEXT: "\n".join(lines)}
        for lines, article in zip(parts[1:-1], found[1:-1], strict=True)
    ]
    file.note(
        tr_noop(
            "{file} was read as {count} articles, each with its headline and body. Their other "
            "fields, and any cover page, were left out or became columns. “Read as: Plain text” "
            "undoes that."
        ),
        count=len(articles) + len(others),
    )
    return documents_of_parts(file, tuple(_COLUMNS), filter(None, found))


def _usual_labels(parts: list[list[str]]) -> set[str]:
    """A label that half the articles have is the database's, unless a sentence follows it."""
    fields = (field for lines in parts for field in _fields(lines).items())
    counts = Counter(label for label, value in fields if not value.endswith(_STOPS))
    usual = {label for label, count in counts.items() if count >= max(2, len(parts) / 2)}
    return _LABELS.union(usual, *_COLUMNS.values())


def _fields(lines: list[str]) -> dict[str, str]:
    fields = filter(None, (_FIELD.match(line.strip()) for line in reversed(lines)))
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
    article = _from_head(head, labels) | _named(fields)
    if "date" not in article:
        return None
    body = "\n".join([_BODY.sub("", lines[start], count=1), *lines[start + 1 : end]])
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
    if marked := next((index for index, line in enumerate(lines) if _BODY.match(line)), 0):
        return marked
    filled = [index for index, line in enumerate(lines) if line][:_LONGEST_HEAD]
    start = 0
    for index in filled:
        line = lines[index]
        if _is_furniture(line, labels):
            start = index + 1
        elif start and (len(line) > 60 or line.endswith(_STOPS)):
            break
    return start if any(_LENGTH.match(line) for line in lines[:start]) and start < len(lines) else 0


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


def _from_head(head: list[str], labels: set[str]) -> dict[str, str]:
    """The headline, the source and the date have no labels, and are known by their order."""
    dates = {index: found[1] for index, found in enumerate(map(_DATE_LINE.match, head)) if found}
    if not dates:
        return {"title": head[0]}
    index = max(dates)  # a cover page may have others
    above = head[:index]
    below = [line for line in head[index + 1 :] if not re.match(r"\d\d?:\d\d", line)]
    article = {"date": dates[index]}
    if above and _LENGTH.match(above[-1]):  # Factiva: section, headline, author, length, date
        title = max(above[-4:-1], key=len, default="")
        author = above[above.index(title) + 1 : -1] if title else []
        return article | {"title": title, "author": " ".join(author), "source": "".join(below[:1])}
    if len(above) > 1 and _RIGHTS.match("".join(below[:1])) or len(above) == 2:  # Nexis Uni
        return article | {"title": above[-2], "source": above[-1]}
    plain = [line for line in below if not _is_furniture(line, labels)]
    return article | {"source": "".join(above[-1:]), "title": " ".join(plain)}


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
