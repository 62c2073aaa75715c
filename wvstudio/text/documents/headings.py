"""Finds where a book's chapters begin."""

import itertools
import re
import statistics
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from wvstudio.common import lazy_pattern
from wvstudio.text.documents.numerals import CHINESE_NUMERAL, leading_number

_CHAPTER_WORDS = frozenset([
    "chapter", "chap", "chapitre", "kapitel", "capítulo", "capitulo", "capitolo", "capítol",
    "capitolul", "caput", "hoofdstuk", "kapittel", "luku", "rozdział", "kapitola", "fejezet",
    "poglavlje", "bölüm", "bab", "chương", "глава", "розділ", "κεφάλαιο", "अध्याय", "الفصل",
    "פרק", "فصل", "章", "回", "话", "話", "장",
])  # fmt: skip
# These number things other than the parts of a book.
_OTHER_WORDS = frozenset(["page", "p", "figure", "fig", "table", "plate", "seite", "页", "頁"])
_LINE = lazy_pattern(
    r"(?m)^[^\S\n]*(\S[^\n]{0,149})([^\n]?)"
)  # its start, and whether it is longer
_MARKS = lazy_pattern(r"(#{1,6}\s)?[\s*_=\[【]*(.*?)[\s*_=#\]】]*")
_EASTERN = lazy_pattern(
    rf"(?:正文\s*|第\S{{1,5}}[卷部]\s.{{0,20}}?)?[第제]\s*({CHINESE_NUMERAL}|\d+)\s*"
    r"([章回话話장节節卷部篇幕集折页頁])(.*)"
)
_FIRST_WORD = lazy_pattern(r"(卷之?|[^\s\d.]+)\.?\s*(.*)")
_SEPARATORS = " \t\u3000.:：、,，)—–-"
_STOPS = tuple(".!?…。！？\"'”’»」』")
_PROSE_ENDS = (*_STOPS, *",;:，；：、—-")
_MOST_SKIPPED = 2  # numbers, whose headings may be missing or misprinted
_SMALL_SHARE = 0.1  # of a usual chapter's length; less is front matter, or a line of the contents
_FULL_WEIGHT = 6
_SHORTEST_UNNAMED = 50  # characters in a usual chapter, if no word says that it is one


@dataclass(frozen=True)
class Heading:
    begin: int  # in characters
    end: int
    title: str
    number: int = 0
    weight: int = 0  # how much it looks like a heading, and not like a mention in prose


def find_headings(text: str, contents: Sequence[str] = ()) -> list[Heading]:
    """None, or two and more. `contents` is an e-book's own list, as in `FileRecord`."""
    listed = _listed(text, contents)
    styles = {
        style: chain
        for style, found in _numbered(text).items()
        if len(chain := _without_contents(text, _counting_up(found))) > 1
    }
    named = [chain for (word, _), chain in styles.items() if word in _CHAPTER_WORDS]
    chapters = _continued(max(named, key=len, default=[]), list(styles.values()))
    # The list has the cover and the licence too, which numbered chapters leave out.
    if len(listed) > 1 and len(chapters) < 0.6 * len(listed):
        return listed
    others = {
        style: chain
        for style, chain in styles.items()
        if chain[0].number <= 2 and _divides(text, chain) and not _are_paragraphs(chain)
    }
    return chapters or _likeliest(others) or _unnumbered(text)


def _continued(chapters: list[Heading], chains: list[list[Heading]]) -> list[Heading]:
    """With the headings of other styles that lead up to these, or that count on from them."""

    def follows(earlier: Heading, later: Heading) -> bool:
        return earlier.begin < later.begin and earlier.number + 1 == later.number

    for chain in chains if chapters else ():
        before = [each for each in chain if each.begin < chapters[0].begin]
        after = [each for each in chain if each.begin > chapters[-1].begin]
        if before and follows(before[-1], chapters[0]):
            chapters = before + chapters
        if after and follows(chapters[-1], after[0]):
            chapters = chapters + after
    return chapters


def _listed(text: str, contents: Sequence[str]) -> list[Heading]:
    headings: list[Heading] = []
    position = 0
    for entry in contents:
        title, _, beginning = entry.partition("\n")
        expression = re.compile(r"\s*".join(map(re.escape, beginning.split())))
        if beginning.strip() and (match := expression.search(text, position)):
            headings.append(Heading(match.start(), match.start(), title))
            position = match.start() + 1
    if not headings:
        return []
    sizes = _sizes(text, headings)
    usual = statistics.median_high(sizes)
    large = [n for n, size in enumerate(sizes) if size >= _SMALL_SHARE * usual]
    return headings[large[0] : large[-1] + 1]


def _numbered(text: str) -> dict[tuple[str, str], list[Heading]]:
    """Lines that may be numbered headings, by their style: a word, or else the kind of numeral."""
    styles = defaultdict(list)
    for line in _LINE.finditer(text):
        hashes, title = _MARKS.fullmatch(line[1]).groups()  # type: ignore[union-attr]
        if not (parsed := _parse(title)):
            continue
        word, number, rest = parsed
        name = rest.strip(_SEPARATORS)
        apart_above, apart_below = _stands_apart(text, line)
        goes_on = name[:1].islower() and rest.startswith((" ", ","))  # Chapter 3 tells of …
        is_sentence = bool(name) and name.endswith(_PROSE_ENDS) and not name.isupper()
        if goes_on or word in _OTHER_WORDS:
            continue
        if line[2]:  # the chapter's text may begin on the line of its heading
            if word in _CHAPTER_WORDS and rest[:1] in _SEPARATORS:
                label = title.removesuffix(rest)
                end = line.start(1) + len(label)
                styles[word, ""].append(Heading(line.start(1), end, label, number, 2))
            continue
        if word not in _CHAPTER_WORDS and not (apart_above and (apart_below or not is_sentence)):
            continue
        is_joined = rest[:1].isalpha()  # 第三回合 is a round of a fight
        weight = 1 + 2 * apart_above + apart_below + (not is_sentence) + (not is_joined)
        look = "" if word else f"{hashes} {title[0].isdigit()} {'titled' if name else ''}"
        styles[word, look].append(Heading(*line.span(1), " ".join(title.split()), number, weight))
    return styles


def _parse(line: str) -> tuple[str, int, str] | None:
    """The word that goes with a heading's number (if any), the number, and the rest of the line."""
    if bracketed := re.fullmatch(rf"[(（]({CHINESE_NUMERAL})[)）]\s*(.*)", line):
        line = f"{bracketed[1]}、{bracketed[2]}"
    if (eastern := _EASTERN.fullmatch(line)) and (found := leading_number(eastern[1])):
        return eastern[2], found[0], eastern[3]
    if (found := leading_number(line)) and not line[:1].islower():
        number, rest = found
        after = _FIRST_WORD.match(rest.lstrip(". "))
        if after and (word := after[1].casefold().rstrip(":")) in _CHAPTER_WORDS:
            return word, number, ":" + after[2]  # Erstes Kapitel, 3. luku
        is_numeral = re.match(rf"\d|[IVXLC]+\b|{CHINESE_NUMERAL}", line)
        is_set_off = re.match(r"\s*[.:、)—–](?!\d)|\s+[^a-z]+$", rest)
        if not rest.strip(". ") or (is_numeral and is_set_off) or re.match(r"\d+\s", line):
            return "", number, rest
    first = _FIRST_WORD.fullmatch(line)
    if first and (found := leading_number(first[2])):
        word = first[1].casefold()
        is_label = not line[0].islower() and re.match(r"\s*([.:—–-]|$)|\s+[^\x00-\u2fff]", found[1])
        if (word in _CHAPTER_WORDS or is_label) and not re.match(r"\.\d", found[1]):
            return word, *found
    return None


def _stands_apart(text: str, line: re.Match[str]) -> tuple[bool, bool]:
    """Whether a paragraph may end above the line, and whether one surely begins below it."""
    above = text[max(0, line.start() - 200) : line.start()].removesuffix("\n").rpartition("\n")[2]
    below = text[line.end() + 1 : line.end() + 200].partition("\n")[0]
    is_unwrapped = len(below.encode()) > 150
    return not above.strip() or above.rstrip().endswith(_STOPS), not below.strip() or is_unwrapped


def _counting_up(found: list[Heading]) -> list[Heading]:
    """The weightiest chain whose numbers count up. It may start again, as a new volume does."""
    Chain = tuple[int, int]  # its weight, and minus the index of its last heading
    nothing = (0, 1)
    ending_in: dict[int, Chain] = {}
    best = nothing
    previous = []
    for index, heading in enumerate(found):
        before = [
            (chain[0] - 2 * skipped, chain[1])
            for skipped in range(_MOST_SKIPPED + 1)
            if (chain := ending_in.get(heading.number - 1 - skipped))
        ]
        if heading.number == 1:
            before.append((best[0] - _FULL_WEIGHT, best[1]))  # a lone “Chapter 1” is no volume
        weight, last = max([nothing, *before])
        previous.append(-last)
        chain = (weight + heading.weight, -index)
        ending_in[heading.number] = max(chain, ending_in.get(heading.number, nothing))
        best = max(best, chain)
    headings = []
    index = -best[1]
    while index >= 0:
        headings.append(found[index])
        if (before_it := previous[index]) >= 0:
            # As many clear headings as there are numbers missing have misprinted numbers.
            between = [each for each in found[before_it + 1 : index] if each.weight == _FULL_WEIGHT]
            if len(between) == found[index].number - found[before_it].number - 1:
                headings += between[::-1]
        index = before_it
    return headings[::-1]


def _without_contents(text: str, headings: list[Heading]) -> list[Heading]:
    """A table of contents counts up too, but has next to nothing between its lines."""
    volumes: list[list[tuple[Heading, int]]] = []
    for heading, size in zip(headings, _sizes(text, headings), strict=True):
        if not volumes or heading.number <= volumes[-1][-1][0].number:
            volumes.append([])
        volumes[-1].append((heading, size))
    usual = [statistics.median_low(size for _, size in volume) for volume in volumes]
    return [
        heading
        for volume, size in zip(volumes, usual, strict=True)
        if size > _SMALL_SHARE * max(usual)
        for heading, _ in volume
    ]


def _sizes(text: str, headings: list[Heading]) -> list[int]:
    """The characters between each heading and the next."""
    ends = [*(heading.begin for heading in headings[1:]), len(text)]
    return [len(text[each.end : end].strip()) for each, end in zip(headings, ends, strict=False)]


def _divides(text: str, headings: list[Heading]) -> bool:
    """Whether these divide the whole book, unlike a list, one story's sections or page numbers."""
    sizes = _sizes(text, headings)
    outside = max(headings[0].begin, sizes[-1]) / len(text)  # before the first, or after the last
    in_mid_sentence = sum(
        text[each.end : each.end + 99].lstrip()[:1].islower() for each in headings
    )
    return (
        statistics.median_low(sizes) >= _SHORTEST_UNNAMED
        and outside <= (0.8 if len(headings) <= 3 else 0.5)
        and in_mid_sentence <= len(headings) / 4
    )


def _are_paragraphs(headings: list[Heading]) -> bool:
    """Numbered paragraphs are sentences, and titles are not."""
    titles = [each.title for each in headings]
    sentences = [each for each in titles if len(each) > 60 and each.endswith(_PROSE_ENDS)]
    return len(sentences) >= len(titles) / 2


def _likeliest(styles: dict[tuple[str, str], list[Heading]]) -> list[Heading]:
    """Titled headings come before bare numbers, and then the more come before the fewer."""

    def rank(style: tuple[str, str]) -> tuple[bool, int]:
        is_titled = style[1].endswith("titled")
        return is_titled, len(styles[style])

    return styles[max(styles, key=rank)] if styles else []


def _unnumbered(text: str) -> list[Heading]:
    """Short lines that stand alone: Markdown's by their level, then those in capitals, then all."""
    styles = defaultdict(list)
    for line in _LINE.finditer(text):
        hashes, title = _MARKS.fullmatch(line[1]).groups()  # type: ignore[union-attr]
        heading = Heading(*line.span(1), " ".join(title.split()))
        is_alone = len(title) <= 80 and all(_stands_apart(text, line))
        is_label = title.casefold().partition(" ")[0] in _OTHER_WORDS
        if hashes:
            styles[len(hashes)].append(heading)
        elif is_alone and title[:1].isalnum() and not title[0].islower() and not is_label:
            if title.isupper():
                styles[8].append(heading)
            is_question = title.endswith("?") and title.istitle() and " " in title
            if (is_question or not title.endswith(_PROSE_ENDS)) and any(map(str.isalpha, title)):
                styles[9].append(heading)
    for _, found in sorted(styles.items()):
        # A speaker's name recurs, and a book's title has no text of its own.
        uses = Counter(heading.title for heading in found)
        has_text = (size >= _SHORTEST_UNNAMED for size in _sizes(text, found))
        headings = [each for each in itertools.compress(found, has_text) if uses[each.title] <= 2]
        if len(headings) > 1 and _divides(text, headings):
            return headings
    return []
