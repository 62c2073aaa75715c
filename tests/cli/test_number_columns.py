"""A column has one number of decimals in the commands' text and in the report."""

import re
from pathlib import Path

from helpers import dated_world, result

from wvstudio.charts import column_formats
from wvstudio.cli.console import table


def test_plain_text():
    lines = table([("word", "count", "p"), ("a", 60.0, 0.005), ("b", 4.8, 0.00002)]).splitlines()
    assert lines[1:] == ["a     60.0   0.0050", "b     4.8    < 0.0001"]


def test_report():
    dated_world("t.csv")
    result("train", "t.csv", "-o", "p.wvs", "--model", "svd")
    result("compare", "p.wvs", "1900-1939", "1940-1999", "--keep", "c")
    result("report", "p.wvs", "r.html")
    first = Path("r.html").read_text("utf-8").split("</table>")[0]
    rows = [re.findall("<td.*?>(.*?)</td>", row) for row in first.split("<tr>")[2:]]
    assert rows and all(re.fullmatch(r"(&lt; )?\d\.\d{4}", row[3]) for row in rows)
    assert len({len(row[1]) for row in rows}) == 1


def test_a_product_of_probabilities_keeps_its_digits():
    (column,) = column_formats(["P"], [[0.005], [0.002], [5.17e-9]])
    assert [column.text(value) for value in (0.005, 5.17e-9)] == ["0.005000", "5.17e-09"]
