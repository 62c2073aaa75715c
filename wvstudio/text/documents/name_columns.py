"""Columns from the names of files, by a pattern such as {country}_{session}_{year}."""

import re
from collections import Counter

from wvstudio.common import lazy_pattern
from wvstudio.errors import StudioError
from wvstudio.i18n import join_list, tr
from wvstudio.text.corpus import Corpus
from wvstudio.text.documents.columns import without_row

_EXTENSION = lazy_pattern(r"(\.(?=\d?[a-z])[a-z\d]{1,8})?(\.(gz|bz2|xz))?$", re.IGNORECASE)
# What browsers and file managers add to the name of a second file.
_COPY_MARK = lazy_pattern(r"(\s?[(（]\d{1,2}[)）]|( - | )(copy|副本)( \d+)?)+$", re.IGNORECASE)
_FIELD = lazy_pattern(r"(\{[^{}]*\}|\*)")
_SKIPPED = ("*", "{_}")
_DATE = r"(?:1[5-9]|20)\d\d(?:[-_.][01]\d[-_.][0-3]\d|[01]\d[0-3]\d)(?!\d)"
_YEAR = r"(?:1\d|20)\d\d"
# The ways to see a name as parts, in the order in which they are tried. A date is always one part.
_PARTS = [
    re.compile(f"({_DATE}|{part})")
    for part in (r"[^\W_]+", r"[^_]+", r"[^-\s]+(?: [^-\s]+)*", r"\d+|[^\W\d_]+")
]
_MOST_PARTS = 8
_USUAL_SHARE = 0.8  # of the names, for a shape to be theirs


def without_extension(name: str) -> str:
    return _EXTENSION.sub("", name, count=1)


def _path(document_name: str) -> str:
    return without_row(document_name).replace("\\", "/")


def _stem(path: str) -> str:
    stem = without_extension(path)
    return _COPY_MARK.sub("", stem) or stem


def columns_from_names(corpus: Corpus, pattern: str) -> tuple[dict[str, list[str]], list[str]]:
    """The columns, and notes on the names that do not match, whose cells are empty."""
    pattern = pattern.strip().replace("\\", "/")
    columns = _columns_in(pattern)
    depth = 1 + pattern.count("/")
    paths = ["/".join(_path(name).split("/")[-depth:]) for name in corpus.document_names]
    distinct = list(dict.fromkeys(paths))
    found = _match(pattern, distinct, [])
    # New_Zealand_02_1947 has a part too many. The other names show which parts are numbers.
    numeric = [
        column
        for column, cells in zip(columns, zip(*found.values(), strict=True), strict=False)
        if sum(map(str.isdecimal, cells)) >= len(cells) / 2
    ]
    found |= _match(pattern, distinct, numeric)
    missed = [path for path in distinct if path not in found]
    if not found:
        raise StudioError(
            tr(
                "No file name matches the pattern {pattern}. Write it for names such as “{name}”.",
                pattern=pattern,
                name=without_extension(missed[0]),
            )
        )
    notes = []
    if missed:
        notes.append(
            tr(
                "File names that do not match the pattern, and get empty cells: {count:,} ({names}).",
                count=len(missed),
                names=join_list(missed[:3]) + "…" * (len(missed) > 3),
            )
        )
    empty = [""] * len(columns)
    rows = [found.get(path, empty) for path in paths]
    return {name: [row[n] for row in rows] for n, name in enumerate(columns)}, notes


def _columns_in(pattern: str) -> list[str]:
    pieces = _FIELD.split(pattern)
    literals, fields = pieces[::2], pieces[1::2]
    columns = [field[1:-1].strip() for field in fields if field not in _SKIPPED]
    has_stray_brace = re.search("[{}]", "".join(literals))
    has_twins = len({name.casefold() for name in columns}) < len(columns)
    if not columns or not all(columns) or has_stray_brace or has_twins:
        raise StudioError(
            tr(
                "The pattern {pattern} cannot be used. Give each column a name of its own, "
                "in braces, as in {example}.",
                pattern=pattern,
                example="{country}_{year}",
            )
        )
    return columns


def _match(pattern: str, paths: list[str], numeric: list[str]) -> dict[str, list[str]]:
    """The cells of each path that matches."""
    expression = _compile(pattern, numeric)
    found = {}
    for path in paths:
        # The pattern may spell out the mark of a copy, or the extension.
        matches = map(expression.fullmatch, (_stem(path), without_extension(path), path))
        if match := next(filter(None, matches), None):
            found[path] = [cell.strip() for cell in match.groups()]
    return found


def _compile(pattern: str, numeric: list[str]) -> re.Pattern[str]:
    pieces = _FIELD.split(pattern)
    literals, fields = pieces[::2], pieces[1::2]
    expression = re.escape(literals[0])
    for number, field in enumerate(fields):
        after = literals[number + 1]
        touches_next = not after and number + 1 < len(fields)
        part = r"\d+" if field[1:-1].strip() in numeric else _part_expression(field, touches_next)
        expression += (f"(?:{part})" if field in _SKIPPED else f"({part})") + re.escape(after)
    return re.compile(expression, re.IGNORECASE)


def _part_expression(field: str, touches_next: bool) -> str:
    """A year must be one, so that United_States_1946 and CHN_01_1946_draft are not misread."""
    name = field[1:-1].strip().casefold()
    if name in ("year", "年份"):
        return r"\d{4}|\d\d(?!\d)"
    if field == "*":
        return "[^/]*?"
    # Where nothing stands between two parts, the first ends as digits and letters change.
    return f"{_DATE}|" + (r"\d++|[^\d/]++" if touches_next else "[^/]+?")


def suggest_pattern(corpus: Corpus) -> str:
    """A pattern that fits most of the names; "" if they share no shape."""
    paths = set(map(_path, corpus.document_names))
    stems = sorted({_stem(path.rpartition("/")[2]) for path in paths})
    for expression in _PARTS:
        names = [expression.split(stem) for stem in stems]  # separators and parts take turns
        separators, count = Counter(tuple(name[::2]) for name in names).most_common(1)[0]
        if count < max(2, _USUAL_SHARE * len(stems)) or len(separators) > _MOST_PARTS + 1:
            continue
        rows = [name[1::2] for name in names if tuple(name[::2]) == separators]
        fields = _name_parts(list(zip(*rows, strict=True)))
        if len(fields) > 1 or fields in (["{year}"], ["{date}"]):
            return "".join(map(str.__add__, map(_literal, separators), [*fields, ""]))
    # Names such as “1861 Abraham Lincoln” share no more than their date.
    for field, shape in (("{date}", _DATE), ("{year}", _YEAR)):
        for pattern, layout in ((field + "{}{{name}}", f"{shape}([-_ .]+).+"),
                                ("{{name}}{}" + field, f".+?([-_ .]+){shape}")):  # fmt: skip
            between = Counter(match[1] for stem in stems if (match := re.fullmatch(layout, stem)))
            for separator, count in between.most_common(1):
                if count >= max(2, _USUAL_SHARE * len(stems)):
                    return pattern.replace("{}", separator).replace("{{name}}", "{name}")
    return ""


def _literal(text: str) -> str:
    return re.sub("[{}]", "*", text)


def _name_parts(parts: list[tuple[str, ...]]) -> list[str]:
    """A field for each part that varies. The others stand as they are."""
    fields = []
    used: Counter[str] = Counter()
    for values in parts:
        if len(set(values)) == 1:
            fields.append(_literal(values[0]))
            continue
        shapes = {"date": _DATE, "year": _YEAR, "number": r"\d+", "name": ".*"}
        name = next(
            name
            for name, shape in shapes.items()
            if all(re.fullmatch(shape, value, re.DOTALL) for value in values)
        )
        used[name] += 1
        fields.append(f"{{{name}{used[name] if used[name] > 1 else ''}}}")
    return fields
