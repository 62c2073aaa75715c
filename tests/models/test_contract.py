"""Every model in the catalogue keeps the one contract."""

import numpy as np
import pytest
from contract import check_contract

from wvstudio.models.catalogue import trainable
from wvstudio.models.networks import nplm
from wvstudio.settings import Training
from wvstudio.training.loop import Trainer


@pytest.mark.parametrize("model", trainable())
def test_the_contract(model, tiny_model):
    check_contract(model, pretrained=tiny_model if model == "pretrained" else None)


def test_the_contract_of_recommended_with_a_pretrained_part(tiny_model):
    check_contract("recommended", pretrained=tiny_model)


@pytest.mark.parametrize("samples", [0, 5])
def test_the_nplm_trains_through_the_forward_pass_that_answers(lesson, samples, monkeypatch):
    model = Trainer(lesson, Training(model="nplm", samples=samples), "").model
    batch = model.draw(np.arange(20), 0, np.random.default_rng(0))
    loss = model.loss_and_gradients(batch)[0]
    forward = nplm.forward
    monkeypatch.setattr(nplm, "forward", lambda w, *rest: forward(w | {"b": -w["b"]}, *rest))
    assert model.loss_and_gradients(batch)[0] != pytest.approx(loss)
