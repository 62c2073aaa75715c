"""A model says what its optimiser stores, and the project file checks just that."""

from dataclasses import replace

import numpy as np
import pytest
from contract import check_contract
from helpers import small_world, train

from wvstudio.errors import StudioError
from wvstudio.models.catalogue import FAMILIES
from wvstudio.models.networks import nplm
from wvstudio.storage.project.file import open_project, save_project
from wvstudio.training.project import ProjectData


class AdamNplm(nplm.Nplm):
    """Two moments for every weight, and a count of steps."""

    @classmethod
    def optimizer_shapes(cls, settings, weights):
        moments = {f"{kind}/{name}": w.shape for name, w in weights.items() for kind in "mv"}
        return moments | {"steps": (1,)}

    def descend(self, gradients, learning_rate):
        self.optimizer_state["steps"] += 1
        (steps,) = self.optimizer_state["steps"]
        for gradient in gradients:
            rows, values = gradient.merged()
            m, v = (self.optimizer_state[f"{kind}/{gradient.name}"] for kind in "mv")
            m[rows] += 0.1 * (values - m[rows])
            v[rows] += 0.001 * (values**2 - v[rows])
            step = m[rows] / (1 - 0.9**steps) / (np.sqrt(v[rows] / (1 - 0.999**steps)) + 1e-8)
            self.weights[gradient.name][rows] -= learning_rate / 10 * step


@pytest.fixture(autouse=True)
def _catalogued(monkeypatch):
    monkeypatch.setitem(FAMILIES, "adam", replace(nplm.FAMILY, name="adam", model=AdamNplm))


def reopened(corpus, run):
    save_project(ProjectData(corpus, [run]), "p.wvs", overwrite=True)
    return open_project("p.wvs").runs[0]


def test_a_model_with_adam_resumes_saves_and_opens():
    check_contract("adam")
    corpus = small_world(50)
    run = train(corpus, model="adam", epochs=1)
    assert run.state["memory/v/C"].any()
    np.testing.assert_equal(reopened(corpus, run).state, run.state)


@pytest.mark.parametrize(
    ("model", "name"), [("adam", "memory/m/C"), ("nplm", "memory/C"), ("cbow", "memory/input")]
)
def test_state_that_the_model_would_not_make_is_refused(model, name):
    corpus = small_world(50)
    run = train(corpus, model=model, epochs=1)
    with pytest.raises(StudioError, match="altered"):
        reopened(corpus, replace(run, state=run.state | {name: np.ones(3, np.float32)}))
