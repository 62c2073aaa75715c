from wvstudio import i18n


def test_a_list_has_the_comma_of_the_language(monkeypatch):
    assert i18n.join_list(["a", "b, c"]) == "a, b, c"
    monkeypatch.setattr(i18n, "_lookup", {"{item}, {next}": "{item}、{next}"}.get)
    assert i18n.join_list(["甲", "b, c", "丙"]) == "甲、b, c、丙"
