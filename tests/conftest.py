import contextlib
import gc
import os
import random
import shutil
import sys
from pathlib import Path

import pytest
from helpers import IS_THOROUGH, dated_world, result, train
from hypothesis import HealthCheck, settings
from mock_hub import serving
from model_cache import hub_settings, real_models_allowed
from tiny_models import write_bert

from wvstudio.text.reading.samples import SAMPLES, made_up_world, read_sample

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
if sys.platform == "win32":  # where Qt finds no fonts by itself when it draws off screen
    os.environ.setdefault("QT_QPA_FONTDIR", str(Path(os.environ["WINDIR"], "Fonts")))
if sys.platform == "linux":
    import forked_workers

    forked_workers.install()
gc.set_threshold(100_000)  # at the usual 700, collecting takes a tenth of the time
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=int(os.environ.get("WVSTUDIO_EXAMPLES", 100 if IS_THOROUGH else 40)),
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    """Reading comes first. It needs no kernel, so only the second process compiles them."""
    items.sort(key=lambda item: item.path.parent.name != "text")
    gc.freeze()


@pytest.fixture(scope="session")
def data():
    if not Path(os.environ.get("WVSTUDIO_DATA", ""), "texts").is_dir():
        pytest.skip("WVSTUDIO_DATA does not name the folder of real texts and test sets")
    return Path(os.environ["WVSTUDIO_DATA"]).absolute()


@pytest.fixture(autouse=True)
def _own_folders(tmp_path, monkeypatch):
    monkeypatch.setenv("WVSTUDIO_HOME", str(tmp_path / ".home"))
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session", autouse=True)
def _no_downloads(tmp_path_factory):
    home = tmp_path_factory.mktemp("huggingface")
    paths = {"HF_HOME": home, "HF_HUB_CACHE": home / "hub", "HF_TOKEN_PATH": home / "token"}
    with hub_settings(HF_HUB_OFFLINE=True, **{name: str(path) for name, path in paths.items()}):
        yield


@pytest.fixture
def real_models():
    """Lets a test use `pretrained="auto"`, with the user's cache and the network."""
    with real_models_allowed():
        yield


@pytest.fixture
def mock_hub(tmp_path, tiny_model):
    """It has the tiny model as "owner/tiny"."""
    with serving(tmp_path / "cache") as hub:
        hub.add("owner/tiny", Path(tiny_model))
        yield hub


@pytest.fixture(scope="session")
def tiny_model(tmp_path_factory):
    """The folder of a random BERT that fills blanks, as a text to give `pretrained`."""
    return str(write_bert(tmp_path_factory.mktemp("models") / "tiny-bert"))


@pytest.fixture(scope="session")
def tiny_sentence_model(tmp_path_factory):
    """Likewise, but it only gives vectors."""
    folder = tmp_path_factory.mktemp("models") / "tiny-sentences"
    return str(write_bert(folder, mask_head=False, dim=12, seed=1))


@pytest.fixture(scope="session")
def lesson():
    return read_sample("lesson")


@pytest.fixture(scope="session")
def world():
    return read_sample("world")


@pytest.fixture(scope="session")
def world_run(world):
    return train(world, model="cbow", threads=1)


@pytest.fixture
def mutations():
    """Seeded damage: cuts, changed bytes, and stretches removed or doubled."""

    def mutate(content):
        draw = random.Random(0)
        for _ in range(settings.default.max_examples):
            data = bytearray(content)
            for _ in range(draw.randint(1, 3)):
                at, size = draw.randrange(len(data) + 1), draw.randint(1, 8)
                part = slice(at, None if draw.random() < 0.1 else at + size)
                data[part] = draw.choice(
                    [b"", draw.randbytes(size), b"\xff" * size, bytes(size), data[part] * 2]
                )
            yield bytes(data)

    return mutate


@pytest.fixture
def keyed():
    return pytest.importorskip("gensim.models").KeyedVectors


@pytest.fixture
def example_files():
    dated_world("years.csv")
    lines = made_up_world(2400).split("\n")
    for name, part in {
        "book.txt": lines[:1200],
        "other.txt": lines[-50:],
        "texts/old/a.txt": lines[:900],
        "texts/new/b.txt": lines[900:1800],
    }.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text("\n".join(part))
    Path("pairs.tsv").write_text("king\tqueen\t8\nking\tsoup\t1\ndog\tpuppy\t9\nred\ttwo\t2\n")


@pytest.fixture(scope="session")
def _project_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("project")
    with contextlib.chdir(folder):
        Path("t.txt").write_text(SAMPLES["lesson"].write())
        result("train", "t.txt", "-o", "p.wvs", "--model=ngram", "--order=2", "--smoothing=none")
        result("train", "p.wvs", "--model", "unigram")
        result("train", "--model=cbow", "p.wvs", "--epochs", 100)
    return folder


@pytest.fixture
def project(_project_folder):
    """The lesson corpus as t.txt, and as p.wvs with three runs."""
    for name in ("t.txt", "p.wvs"):
        shutil.copy(_project_folder / name, name)
    return "p.wvs"
