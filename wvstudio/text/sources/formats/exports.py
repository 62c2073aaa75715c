"""The studio's own exports, which people save into the folder of their texts and then read again."""

import csv
import re

from wvstudio.i18n import tr, tr_noop
from wvstudio.text.sources.formats.kind import Kind

_IS_VECTORS = tr_noop("{file} holds word vectors, not a text. Import it to use them.")
_IS_REPORT = tr_noop("{file} is a report from this studio, not a text. Open it in a browser.")
_IS_MODEL = tr_noop("{file} holds an n-gram model, not a text. Choose the text that it came from.")
_IS_PICTURE = tr_noop("{file} is a picture from this studio, not a text. Choose another file.")
_IS_TABLE = tr_noop(
    "{file} is a table that this studio saved, not a text. To read it all the same, "
    "set “Read as” to “A table”."
)

_FRACTION = r"-?\d+(\.\d+(e[-+]?\d+)?|e-\d+)"
_VECTORS_START = "|".join([
    # After any header: a short word, and only fractions to the line's end, some of them negative.
    rf"(.*\n)?(?=.*[ ,\t]-\d)\S{{1,12}}?([ ,\t]{_FRACTION}){{8}}[-+\d.e ,\t]*(\n|$)",
    rf"\d+ \d+\n\S+( {_FRACTION})+(\n|[-\d.e ]*$)",  # word2vec's header
    r"\d+ \d+\n\S+ (?s:.{0,200})[\ufffd\x01-\x08]",  # and its binary numbers
    rf"(\S+( {_FRACTION}){{2,}}\n){{3}}|\S+( {_FRACTION}){{50}}",  # GloVe
    rf"word,d1,d2\b|({_FRACTION}\t)+{_FRACTION}(\n{_FRACTION}\t|[-\d.e\t]*$)",  # CSV, Projector
])  # fmt: skip
_REPORT_START = r'<!doctype html><html><head><meta name="generator" content="wvstudio">'
_PICTURE_START = r"%PDF-(?s:.*)/Creator \(\W*wvstudio\)"
KINDS = (
    Kind("vectors", "", None, _VECTORS_START, is_sure=True, refusal=_IS_VECTORS),
    Kind("report", "", None, _REPORT_START, is_sure=True, refusal=_IS_REPORT),
    Kind("ARPA", "", None, r"\\data\\\s+ngram 1 ?=", is_sure=True, refusal=_IS_MODEL),
    Kind("picture", "", None, _PICTURE_START, is_sure=True, refusal=_IS_PICTURE),
)
TABLE = Kind("results", "", None, refusal=_IS_TABLE)

# A table of results has the columns of one of these. The first kinds hold only words and numbers.
_OF_FIGURES = (
    (tr_noop("Word"),),
    (tr_noop("Run"),),
    (tr_noop("Smoothing"),),
    (tr_noop("Count"),),
    (tr_noop("Low"), tr_noop("High")),
    (tr_noop("Covered"), tr_noop("Total")),
)
_OF_QUOTATIONS = (
    (tr_noop("Before"), tr_noop("After"), tr_noop("Document")),
    (tr_noop("Expected"), tr_noop("Found")),
    (tr_noop("Distance"), tr_noop("Neighbours")),
    (tr_noop("True word"),),
)
_PHRASE = re.compile(r"(?:[^\W\d]+ ){3}\w|[\u3040-\u9fff]{7}")
_NUMBER = re.compile(r"'?-?\d[\d.e-]*")


def is_own_table(name: str, head: bytes) -> bool:
    """`head` is the file's first bytes."""
    lines = head.decode("utf-8-sig", "replace").splitlines()[:30]
    if name.endswith("_metadata.tsv"):  # the words beside the Projector's vectors
        return lines[:1] == ["word\tcount"] or all(len(line.split()) == 1 for line in lines)
    if not name.lower().endswith(".csv") or len(lines) < 2:
        return False
    header, *rows = csv.reader(lines)
    if header[:3] == ["id", "document", "words"]:
        return not any(_PHRASE.search(row[1]) and _is_text(row) for row in rows if len(row) > 2)
    if not head.startswith(b"\xef\xbb\xbf") or b"\r\n" not in head:
        return False

    def has(labels: tuple[str, ...]) -> bool:
        return all(label in header or tr(label) in header for label in labels)

    cells = [cell for row in rows for cell in row]
    is_figures = any(map(_NUMBER.fullmatch, cells)) and not any(map(_PHRASE.search, cells))
    is_traced = has((tr_noop("Document"), tr_noop("Sentence"))) and len(header) == 3
    is_traced = is_traced and all(
        re.search(r"\.\w+(:\d+)?( ·|$)", "".join(row[1:2])) for row in rows
    )
    return is_traced or any(map(has, _OF_QUOTATIONS)) or (is_figures and any(map(has, _OF_FIGURES)))


def _is_text(row: list[str]) -> bool:
    """Whether a row's `document` is the text whose `words` it counts, and not that text's label."""
    return not row[2].isdecimal() or not re.search(r"\.\w{2,5}\b|:\d+$", row[1])
