import pytest

from wvstudio.text.words.sentences import Layout, sentence_ends


@pytest.mark.parametrize("text", ["He said 'Mr. Smith is here'", "She read 'J. Smith' aloud"])
def test_a_title_or_an_initial_after_a_quotation_mark_ends_no_sentence(text):
    """Before 3.11.5, Python's possessive repeat took the quotation mark into the word."""
    assert sentence_ends(text, Layout.PARAGRAPHS, "en") == []
