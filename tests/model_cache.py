"""Keeps the tests from the network and from the user's pretrained models, unless they ask."""

import contextlib
import os

import pytest
from huggingface_hub import constants

_USERS = {name: getattr(constants, name) for name in ("HF_HUB_CACHE", "HF_HUB_OFFLINE")}


@contextlib.contextmanager
def hub_settings(**settings):
    """For this process, where the library has read its variables already, and for its children."""
    with pytest.MonkeyPatch.context() as patch:
        for name, value in settings.items():
            patch.setenv(name, str(value))
            patch.setattr(constants, name, value)
        yield


@contextlib.contextmanager
def real_models_allowed():
    """What the fixture `real_models` does, for a fixture of a wider scope to use."""
    if not os.environ.get("WVSTUDIO_MODELS"):
        pytest.skip("set WVSTUDIO_MODELS=1 for the tests that download pretrained models")
    with hub_settings(**_USERS):
        yield
