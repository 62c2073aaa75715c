"""Conditions on the documents, such as `country=CHN,USA` and `not (country=CHN and year<1972)`."""

import csv
import fnmatch
import io
import operator
import re
import weakref
from collections.abc import Iterable, Sequence

import numpy as np

from wvstudio.common import Array
from wvstudio.errors import StudioError
from wvstudio.i18n import tr
from wvstudio.text.corpus import Corpus
from wvstudio.text.documents.column import Column
from wvstudio.text.documents.columns import find_column, no_such_column, typed_columns
from wvstudio.text.documents.copies import copies_among, copy_of
from wvstudio.text.documents.numbers import NUMBER
from wvstudio.text.documents.periods import date_span

ID, WORDS, COPY = "id", "words", "copy"  # every document has these, unless a column has the name
OPERATORS = ("=", "!=", "<", "<=", ">", ">=")
_OPERATOR = re.compile(r"\s*(!=|<=|>=|==?|<|>)\s*")
_NEGATED = re.compile(r"(?is)not\s*\((.*)\)|not\s+(.*)")
_ORDERINGS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_RANGE = re.compile(r"(-?[\d.]+)\s*[-–]\s*(-?[\d.]+)")
_WIDE_MARKS = str.maketrans(
    {"＝": "=", "＜": "<", "＞": ">", "！": "!", "≠": "!=", "≤": "<=", "≥": ">="}
)

_built_in: "weakref.WeakKeyDictionary[Corpus, dict[str, Column]]" = weakref.WeakKeyDictionary()
_answers: "weakref.WeakKeyDictionary[Column, dict[str, Array]]" = weakref.WeakKeyDictionary()
_MOST_ANSWERS = 32  # for each column; the filter asks a new one at every key


def word_counts(corpus: Corpus) -> Array:
    return np.diff(corpus.sentence_starts[corpus.document_starts])


def copy_column_name(corpus: Corpus) -> str:
    """It gives way to a column of the user's."""
    return f"is {COPY}" if find_column(typed_columns(corpus), COPY) else COPY


def condition_columns(corpus: Corpus) -> list[str]:
    own = typed_columns(corpus)
    return [
        *own,
        *(name for name in (ID, WORDS) if name not in own),
        copy_column_name(corpus),
    ]


def column_for(corpus: Corpus, name: str) -> Column:
    """One of `condition_columns`."""
    own = typed_columns(corpus)
    is_built_in = name in (ID, WORDS) and name not in own  # beside a column such as “ID”
    if not is_built_in and (column := find_column(own, name)):
        return column
    name = name.strip().casefold()
    made = _built_in.setdefault(corpus, {})
    if name not in made:
        if name == copy_column_name(corpus):
            cells = np.where(copy_of(corpus) >= 0, "yes", "no").tolist()
        elif name in (ID, WORDS):
            numbers = (
                word_counts(corpus) if name == WORDS else np.arange(len(corpus.document_names))
            )
            cells = [str(each) for each in numbers.tolist()]
        else:
            raise no_such_column(condition_columns(corpus), name)
        made[name] = Column(name, cells)
    return made[name]


def clause(column: str, relation: str, values: Iterable[str]) -> str:
    """As it is typed. A value with a comma is quoted."""
    line = io.StringIO()
    csv.writer(line, lineterminator="").writerow(values)
    return f"{column}{relation}{line.getvalue()}"


def negated(clauses: Sequence[str]) -> str:
    """The condition that leaves out the documents for which all of these hold."""
    return f"not ({' and '.join(clauses)})"


def meeting(corpus: Corpus, conditions: Sequence[str]) -> Array:
    """Whether each document meets them all."""
    meets = np.ones(len(corpus.document_names), bool)
    leaves_copies_out = False
    for condition in conditions:
        is_negated, clauses = _parsed(corpus, condition)
        holds = np.ones_like(meets)
        for name, relation, typed in clauses:
            if not is_negated and _says_no_copy(corpus, name, relation, typed):
                leaves_copies_out = True
            else:
                holds &= _holds(column_for(corpus, name), relation, typed)
        meets &= ~holds if is_negated else holds
    if leaves_copies_out:  # last, or a text would vanish if only its copies were selected
        meets[copies_among(corpus, np.flatnonzero(meets))] = False
    return meets


def _says_no_copy(corpus: Corpus, name: str, relation: str, typed: str) -> bool:
    is_of_copies = name.casefold() == copy_column_name(corpus)
    return is_of_copies and relation + typed.casefold() in ("=no", "!=yes")


def clauses_of(corpus: Corpus, condition: str) -> list[tuple[str, str, str]]:
    """Each clause's column, operator and value."""
    return _parsed(corpus, condition)[1]


def _parsed(corpus: Corpus, condition: str) -> tuple[bool, list[tuple[str, str, str]]]:
    """Whether it begins with `not`, and its clauses."""
    # A column's name may hold an operator, and a value may hold “and”, so known names come first.
    names = sorted(condition_columns(corpus), key=len, reverse=True)
    start = f"(?:{'|'.join(map(re.escape, names))})(?={_OPERATOR.pattern})"
    text = re.sub(
        r"^[^=<>]*?[＝＜＞！≠≤≥]+", lambda m: m[0].translate(_WIDE_MARKS), condition.strip()
    )
    negation = None if re.match(start, text, re.IGNORECASE) else _NEGATED.fullmatch(text)
    if negation:
        text = negation[1] or negation[2] or ""
    clauses = []
    between = rf"\s+and\s+(?=(?:{'|'.join(map(re.escape, names))}|\w+)\s*(?:!=|[=<>]))"
    for part in re.split(between, text.strip(), flags=re.IGNORECASE):
        name = re.match(start, part, re.IGNORECASE) or re.match(r"[^!=<>]+?(?=\s*(!=|[=<>]))", part)
        relation = _OPERATOR.match(part, name.end()) if name else None
        if not name or not relation:
            raise StudioError(
                tr(
                    "“{condition}” is not a condition. Write a column, one of = != < <= > >=, and a value, as in year>=1972.",
                    condition=condition,
                )
            )
        clauses.append((name[0], relation[1].replace("==", "="), part[relation.end() :].strip()))
    return bool(negation), clauses


def _holds(column: Column, relation: str, typed: str) -> Array:
    """It is remembered, since every pane asks it of the selection."""
    answers = _answers.setdefault(column, {})
    key = f"{relation} {typed}"
    if (holds := answers.get(key)) is None:
        if relation in _ORDERINGS:
            holds = _compared(column, relation, typed)
        else:
            holds = _has_any(column, typed) == (relation == "=")
        if len(answers) >= _MOST_ANSWERS:
            answers.clear()
        answers[key] = holds
    return holds


def _has_any(column: Column, typed: str) -> Array:
    """`typed` is one value, which may hold commas, or else a list of them."""
    holds = members(column, typed)
    if not typed or holds.any():
        return holds
    listed = next(csv.reader([re.sub("[，\r\n]", ",", typed)], skipinitialspace=True))
    for value in filter(None, map(str.strip, listed)):
        found = members(column, value)
        if not (found.any() or _is_known(column, value)):
            raise StudioError(
                tr(
                    "No document has “{value}” in the column “{name}”. They have: {known}.",
                    value=value,
                    name=column.name,
                    known=column.listed(),
                )
            )
        holds = holds | found
    return holds


def _is_known(column: Column, value: str) -> bool:
    """Whether a value that no document has is still no slip: a text may have no copies."""
    is_answer = column.name in (COPY, f"is {COPY}") and value.casefold() in ("yes", "no")
    return is_answer or (column.type == "number" and bool(NUMBER.fullmatch(value)))


def members(column: Column, value: str) -> Array:
    """The documents that have a value, or that lie in a range, year, month or day. `*` is a wildcard."""
    if not value:
        return column.is_missing
    is_number = column.type == "number" and NUMBER.fullmatch(value)
    found = column.spread(_spelt(column, value), False)
    if found.any() and column.type == "text":
        return found
    if "*" in value:
        pattern = re.compile(fnmatch.translate(re.sub(r"[\[?]", r"[\g<0>]", value)), re.IGNORECASE)
        return column.spread(np.array([bool(pattern.match(v)) for v in column.values], bool), False)
    # A number also takes in its other spellings, and a year the dates within it.
    if found.any() and not (is_number or value.isdigit()):
        return found
    within = _within(column, value)
    return found if within is None else found | within


def _spelt(column: Column, value: str) -> Array:
    """For each of the column's values. Capitals matter only if one has exactly this spelling."""
    found = np.fromiter(map(value.__eq__, column.values), bool, len(column.values))
    if found.any() or not any(map(str.isalpha, value)):
        return found
    folded = value.casefold()
    return np.array([each.casefold() == folded for each in column.values], bool)


def _within(column: Column, value: str) -> Array | None:
    if column.readings:
        years = re.fullmatch(r"(\d{3,4})\s*-\s*(\d{3,4})", value)
        ends = years.groups() if years else value.split("–")
        first, last = (date_span(each, column.readings[0].order) for each in (ends[0], ends[-1]))
        if not first or not last:
            return None
        return column.from_dates(lambda begins, ends: (begins >= first[0]) & (ends < last[1]))
    if column.numbers is None:
        return None
    span = _RANGE.fullmatch(value.strip())
    ends = span.groups() if span else (value, value)
    if not all(map(NUMBER.fullmatch, ends)):
        return None
    low, high = map(float, ends)
    return column.spread((column.numbers >= low) & (column.numbers <= high), False)


def _compared(column: Column, relation: str, typed: str) -> Array:
    compare = _ORDERINGS[relation]
    if column.readings and (span := date_span(typed, column.readings[0].order)):
        # “<= 1972” takes in all of that year, and “> 1972” none of it.
        bound = span[1] - np.timedelta64(1, "s") if relation in ("<=", ">") else span[0]
        return column.from_dates(lambda begins, ends: compare(begins, bound) & compare(ends, bound))
    if column.numbers is None:
        raise not_numbers(column)
    if column.readings or not NUMBER.fullmatch(typed):
        raise wrong_bound(column, typed)
    return column.spread(compare(column.numbers, float(typed)), False)


def not_numbers(column: Column) -> StudioError:
    return StudioError(
        tr(
            "The column “{name}” has no numbers or dates, so it has no periods and no order. Use its values as they are.",
            name=column.name,
        )
    )


def wrong_bound(column: Column, typed: str) -> StudioError:
    if column.readings:
        return StudioError(
            tr(
                "“{value}” is not a clear date. Write it as 1972, 1972-03 or 1972-03-14.",
                value=typed,
            )
        )
    return StudioError(
        tr(
            "“{value}” is not a number, as the column “{name}” needs.",
            value=typed,
            name=column.name,
        )
    )
