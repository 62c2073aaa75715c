"""Pages in columns, in whatever order they are drawn, and tables that only look like them."""

import random
import textwrap
from pathlib import Path

import pytest
from helpers import read, sentences_of
from pdf_pages import pdf_of

TITLE = "A Short Account of the Ferry That Crossed the Sound, and of Its Keepers"
PROSE = (
    "The ferry left the north shore at seven, whatever the weather was doing, and came back "
    "before the shops had opened. Nobody could remember a morning on which it had failed. Its "
    "keeper lived in a tarred hut above the slipway, where he mended ropes and argued with the "
    "gulls. In winter the passengers were mostly schoolchildren, who slept on the benches until "
    "the bell rang. When the bridge was finished, the council sold the boat to a farmer, and he "
    "kept his hens in it for twenty years."
)
SENTENCES = [each.lower().replace(",", "") for each in PROSE.rstrip(".").split(". ")]


def read_pages(*pages):
    """Each page is a list of (x, y, text), in the order of drawing."""
    drawings = (
        "\n".join(f"BT /F 10 Tf {x} {800 - y} Td ({text}) Tj ET" for x, y, text in texts)
        for texts in pages
    )
    Path("a.pdf").write_bytes(pdf_of(drawings))
    return sentences_of(read("a.pdf"))


def in_columns(count, top=120, skew=0):
    lines = textwrap.wrap(PROSE, 84 // count)
    rows = -(-len(lines) // count)
    return [
        (50 + 460 // count * (n // rows), top + 13 * (n % rows) + skew * (n // rows), line)
        for n, line in enumerate(lines)
    ]


ORDERS = {
    "by column": lambda texts: texts,
    "by row": lambda texts: sorted(texts, key=lambda text: text[1]),
    "backwards": lambda texts: texts[::-1],
    "shuffled": lambda texts: random.Random(0).sample(texts, len(texts)),
}


@pytest.mark.parametrize("skew", [0, 6])
@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize("count", [2, 3])
def test_columns_are_read_down_under_their_title(count, order, skew):
    page = ORDERS[order]([(110, 100, TITLE), *in_columns(count, skew=skew)])
    assert read_pages(page) == [TITLE.lower().replace(",", ""), *SENTENCES]


def test_a_page_may_change_its_number_of_columns():
    page = [*in_columns(2), (110, 250, TITLE), *in_columns(3, top=280)]
    assert read_pages(ORDERS["by row"](page))[6:] == SENTENCES


def test_a_running_head_over_each_column_is_left_out():
    pages = [
        [(50, 60, "Island Papers"), (400, 60, f"Spring issue, page {n}"), *in_columns(2)]
        for n in (1, 2, 3)
    ]
    found = read_pages(*pages)
    assert "spring" not in " ".join(found) and SENTENCES[2] in found


def test_a_table_is_read_by_its_rows():
    rows = [
        ("Repairs to the north slipway", "Paid by the council in May."),
        ("Wages of the keeper and his boy", "Paid by the passengers."),
        ("Tar, rope and paint for the hut", "Still owing to the chandler."),
        ("Oats for the horse at the winch", "Given by the farmer."),
    ]
    page = [(50 + 230 * c, 100 + 13 * r, row[c]) for r, row in enumerate(rows) for c in (0, 1)]
    assert " ".join(read_pages(page)).startswith("repairs to the north slipway paid by the")


def test_a_table_of_paragraphs_is_read_by_its_cells():
    cells = [textwrap.wrap(each + ".", 36) for each in PROSE.split(". ")[:4]]
    page = [
        (50 + 230 * (n % 2), 100 + 56 * (n // 2) + 13 * row, line)
        for n, cell in enumerate(cells)
        for row, line in enumerate(cell)
    ]
    assert read_pages(page) == SENTENCES[:4]
