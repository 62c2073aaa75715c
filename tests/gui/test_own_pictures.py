"""A saved picture is never read as a text."""

from pathlib import Path

from helpers import read

from wvstudio.gui.widgets.pictures import KINDS, Page, picture_bytes


def test_pictures_in_a_texts_folder_are_skipped(qapp):
    Path("texts").mkdir()
    Path("texts/a.txt").write_text("The kiln is lit.", "utf-8")
    for suffix in KINDS:
        content = picture_bytes(lambda *_: None, Page(title="Words near kiln"), suffix)
        Path(f"texts/map{suffix}").write_bytes(content)
    skipped = dict(read("texts").origin.skipped)
    assert len(skipped) == len(KINDS)
    assert "picture from this studio" in skipped[str(Path("texts/map.pdf"))]
