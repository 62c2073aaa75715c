from pathlib import Path

from helpers import result

from wvstudio.text.reading.samples import made_up_world


def test_a_model_in_a_folder_fills_blanks(tiny_model):
    Path("t.txt").write_text(made_up_world(300))
    result("train", "t.txt", "-o", "p.wvs", "--model", "pretrained", "--pretrained", tiny_model)
    assert result("predict", "p.wvs", "the ___ eats")


def test_auto_finds_the_real_english_models(real_models):
    Path("t.txt").write_text("The capital of France is Paris. It is not London, and never was.")
    result("train", "t.txt", "-o", "p.wvs", "--model=pretrained", "--min-count=1")
    assert "paris" in str(result("predict", "p.wvs", "the capital of france is ___", "--top=1"))
