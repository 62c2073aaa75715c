"""Two models that exist in this file alone. With a line in the catalogue, they work everywhere."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from contract import check_contract
from helpers import refusal, result, small_world, train

from wvstudio.models.catalogue import FAMILIES
from wvstudio.models.family import Family, Notation
from wvstudio.models.model import CountModel
from wvstudio.models.optimizers import Gradient
from wvstudio.models.predictor import VectorsOnly
from wvstudio.models.word2vec import cbow, explanations
from wvstudio.text.reading.samples import made_up_world
from wvstudio.text.vocabulary import FIRST_WORD


class Company(CountModel):
    """A word's vector counts the commonest words that follow it."""

    def count(self):
        stream = self.text.framed()
        pairs = np.zeros((self.text.size, self.text.size))
        np.add.at(pairs, (stream[:-1], stream[1:]), 1)
        self.weights = {"pairs": np.log1p(pairs[FIRST_WORD:, : self.settings.dim])}
        yield 1.0


class CompanyPredictor(VectorsOnly):
    def vectors(self):
        return {"input": self.weights["pairs"]}


def summed(inputs, contexts):
    return np.einsum("bc,bcd->bd", (contexts >= 0).astype(inputs.dtype), inputs[contexts])


class SumCbow(cbow.Cbow):
    """CBOW with the sum of the context's vectors in place of their mean."""

    def loss_and_gradients(self, batch):
        h = summed(self.weights["input"], batch.contexts)
        loss, d_h, for_outputs = self.layer.loss(
            self.weights["output"], h, batch.centres, batch.noise
        )
        example, slot = np.nonzero(batch.contexts >= 0)
        return loss, [for_outputs, Gradient("input", d_h[example], batch.contexts[example, slot])]


class SumCbowPredictor(cbow.CbowPredictor):
    def blank_scores(self, contexts):
        return self.corrected(summed(self.weights["input"], contexts))

    def explain(self, gap, word):
        context = self.context(gap)
        return explanations.cbow(
            self, context, summed(self.weights["input"], context[None])[0], word
        )


NEW = {
    "company": Family(
        name="company",
        title="Company",
        formula=Notation((r"\log(1 + \text{count})",)),
        about="Counts the company that a word keeps.",
        model=Company,
        predictor=CompanyPredictor,
        defaults=lambda given, words, size: {"dim": min(size, 40)},
    ),
    "sum": replace(cbow.FAMILY, name="sum", title="Sum", model=SumCbow, predictor=SumCbowPredictor),
}


@pytest.fixture(autouse=True)
def _catalogued(monkeypatch):
    for name, family in NEW.items():
        monkeypatch.setitem(FAMILIES, name, family)


@pytest.mark.parametrize("model", NEW)
def test_they_keep_the_contract(model):
    check_contract(model)


def test_a_variant_of_cbow_trains_its_own_step_and_not_the_plain_kernel():
    corpus = small_world(150)
    settings = {"output_layer": "negative", "epochs": 2, "threads": 1}
    variant = train(corpus, model="sum", **settings).weights["input"]
    by_numpy = train(corpus, model="sum", engine="numpy", **settings).weights["input"]
    np.testing.assert_array_equal(variant, by_numpy)
    assert not np.allclose(variant, train(corpus, model="cbow", **settings).weights["input"])


def test_they_work_in_the_commands_and_the_project_file():
    Path("t.txt").write_text(made_up_world(1500))
    result("train", "t.txt", "-o", "p.wvs", "--model", "sum", "--epochs", 10)
    assert result("train", "p.wvs", "--model", "company", "--dim", 100)["settings"]["dim"] == 100
    assert [each["run"] for each in result("predict", "p.wvs", "we drink ___")] == ["sum"]
    assert "fills no blank" in refusal("predict", "p.wvs", "we drink ___", "--run", "company")
    assert result("neighbours", "p.wvs", "tea")[0]["word"] in ("milk", "water", "juice", "coffee")
    result("export", "p.wvs", "v.txt")
    assert Path("v.txt").read_text().split()[1] == "100"
    assert [bool(each["heldout"]) for each in result("runs", "p.wvs")] == [True, False]
    result("report", "p.wvs", "r.html")
    assert "--model company --dim 100" in Path("r.html").read_text("utf-8")


@pytest.mark.parametrize("model", NEW)
def test_they_work_in_the_panel(app, lesson, model):
    app.show(lesson)
    panel = app.window.model_panel
    panel.model.choose(model)
    assert panel.form.fields["dim"].isVisible()
    assert panel.form.fields["window"].isVisible() == (model == "sum")
    if model == "sum":
        app.type(panel.form.fields["epochs"], "50")
    app.click(panel.train_button)
    app.type(app.inspector.question, "i ___ you")
    assert app.studio.runs.names == [model] and len(app.canvas.words) == 7
    assert list(app.bars())[:1] == (["love"] if model == "sum" else [])
    app.go_to("compare")
    assert app.bench.pane("compare").table.rows[0][-1] == NEW[model].title


def test_a_variant_is_drawn_from_its_own_explanation(app, lesson):
    app.show(lesson, train(lesson, model="sum", epochs=5))
    app.menu("step")
    pane = app.bench.pane("network")
    vectors, mean = (layer.values for layer in pane.diagram.layers[1:3])
    np.testing.assert_allclose(vectors.sum(axis=0), mean[0], rtol=1e-5)
    assert "Rows that changed" in pane.told.text() and not pane.diagram.grab().isNull()
