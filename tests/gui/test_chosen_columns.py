"""The window shows no column of a table beside a quotation until the user chooses it."""

from pathlib import Path


def test_passages_show_a_column_only_once_it_is_chosen(app):
    rows = [f"p{n}@example.org,r{n % 2},the king drinks tea every day" for n in range(6)]
    Path("t.csv").write_text("\n".join(["email,region,text", *rows]))
    app.menu("open", "t.csv")
    app.menu("workspace:research")
    pane = app.go_to("passages")
    app.type(pane.phrase, "king")
    assert pane.grouping.by is None and pane.grouping.isVisible()
    assert list(pane.view.tables[0].rows[0][3:]) == ["t.csv:2"]
    pane.grouping.column.choose("region")
    app.settle()
    assert list(pane.view.tables[0].rows[0][3:]) == ["r0", "t.csv:2"]
