"""A run that was trained on a selection answers for those documents, and for no others."""

import pytest
from helpers import command, dated_world

import wvstudio
from wvstudio.errors import StudioError

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

LISTS = ("boy father", "girl mother", "he his", "she her")


@pytest.fixture
def project():
    dated_world("t.csv")
    project = wvstudio.read_text("t.csv")
    project.train("svd", dim=10, where="year>=1960", name="late")
    return project


@pytest.mark.parametrize("where", ["year>=1960", "year>=1980"])
def test_groups_within_its_documents_use_the_run(project, where):
    asked = {"by": "party", "where": where, "run": "late"}
    project.trend("tea", keep="trend", **asked)
    assert "--run late" in project.results["trend"].command
    assert [each["group"] for each in project.bias(*LISTS, **asked)["groups"]] == ["left", "right"]


def test_bias_in_a_narrower_selection_is_measured_there(project):
    effects = [
        project.bias(*LISTS, where=f"year>={year}", run="late")["effect"] for year in (1960, 1980)
    ]
    assert effects[0] == project.bias(*LISTS, run="late")["effect"] != effects[1]


def test_beyond_its_documents_the_run_is_not_used_and_the_result_says_so(project):
    with pytest.raises(StudioError, match="trained only on"):
        project.bias(*LISTS, by="party", where="year>=1950", run="late")
    project.save("p.wvs")
    shown = command("trend", "p.wvs", "tea", "--by=party", "--where=year>=1950", "--run=late")
    assert "SVD of the whole text" in " ".join(str(shown).replace("\\n", " ").split())
