"""Naming, downloading and finding a pretrained model, against a server on this computer."""

import errno
import json
import shutil
import signal
import subprocess
import sys
import threading
import time
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest
from helpers import command, corpus_of, refusal, result, slow, spawn
from huggingface_hub import constants, file_download
from mock_hub import COMMIT
from model_cache import hub_settings
from tiny_models import write_bert

import wvstudio
from wvstudio.models.pretrained import hub
from wvstudio.models.pretrained.defaults import BY_LANGUAGE, default_models
from wvstudio.models.pretrained.reference import ModelReference
from wvstudio.text.reading.samples import SAMPLES, made_up_world

WEIGHTS = "model.safetensors"
ENGLISH = [ModelReference.parse(each) for each in BY_LANGUAGE["en"]]


@pytest.fixture(autouse=True)
def text():
    Path("t.txt").write_text(SAMPLES["lesson"].write())


def training(model, *flags):
    return "train", "t.txt", "-o", "p.wvs", "--force", "--model=pretrained", "--pretrained", model, *flags  # fmt: skip


def recorded(model, *flags):
    return result(*training(model, *flags))["settings"]["pretrained"]


def cached(file):
    return next(Path("cache").glob(f"*/snapshots/*/{file}"), None)


def serve_defaults(server, folder, commit=None):
    for model in ENGLISH:
        server.add(model.name, Path(folder), commit or model.revision)


def test_a_name_is_described_downloaded_and_pinned(mock_hub, monkeypatch):
    monkeypatch.setenv("HF_TOKEN", "secret")
    mock_hub.models["owner/tiny"][1].update({"pytorch_model.bin": b"x", "modeling.py": b"x"})
    code, out, errors = command(*training("owner/tiny"), "--json")
    assert code == 0 and json.loads(out)["settings"]["pretrained"] == f"owner/tiny@{COMMIT}"
    assert "Downloading owner/tiny (1 MB; licence: mit) from 127.0.0.1" in errors
    assert mock_hub.fetched == ["config.json", "tokenizer.json", WEIGHTS]
    sent = str(mock_hub.requests)
    assert not any(word in sent for word in ("secret", "school", "agent/", "torch/"))
    assert all("owner/tiny" in path for _, path, _ in mock_hub.requests)
    assert constants.DOWNLOAD_CHUNK_SIZE > 1 << 20  # as the library had it


@pytest.mark.parametrize("revision", ["", "@main", "@c0ffee0", f"@{COMMIT}"])
def test_a_model_in_the_cache_needs_no_network(mock_hub, revision):
    assert recorded(f"owner/tiny{revision}") == f"owner/tiny@{COMMIT}"
    mock_hub.requests.clear()
    assert "Using owner/tiny (1 MB" in command(*training(f"owner/tiny{revision}"))[2]
    assert result("predict", "p.wvs", "i ___ you")
    assert result("fetch", "p.wvs") == [
        {"model": "owner/tiny", "revision": COMMIT, "downloaded": False}
    ]
    assert mock_hub.requests == []


@pytest.mark.parametrize("is_bare", [False, True])
@pytest.mark.parametrize("commit", [None, COMMIT])
def test_auto_takes_the_recorded_revision_or_else_a_mirrors_own(
    mock_hub, tiny_model, is_bare, commit
):
    mock_hub.is_bare_mirror = is_bare
    serve_defaults(mock_hub, tiny_model, commit)
    code, out, errors = command(*training("auto"), "--json")
    settings = json.loads(out)["settings"]
    expected = [f"{model.name}@{commit or model.revision}" for model in ENGLISH]
    assert [settings["pretrained"], settings["pretrained_vectors"]] == expected
    assert errors.count("licence: apache-2.0" if is_bare else "licence: mit") == 2
    mock_hub.requests.clear()
    assert recorded("auto") == expected[0] and mock_hub.requests == []


def test_a_named_revision_is_never_swapped_for_another(mock_hub):
    assert "not at the revision abcdef1" in refusal(*training("owner/tiny@abcdef1"))
    assert "no public model owner/tiny@v2" in refusal(*training("owner/tiny@v2"))
    assert mock_hub.fetched == []


@pytest.mark.parametrize(
    ("words", "is_english"),
    [
        (made_up_world(100), True),
        ("cat dog", True),
        ("Le chat dort sur la table, et le chien mange dans la cuisine.", False),
        ("кот спит", False),
        ("今天天气很好", False),
    ],
    ids=["english", "short", "french", "russian", "chinese"],
)
def test_auto_goes_by_the_language_even_if_none_was_recorded(words, is_english):
    corpus = corpus_of(words)
    for each in (corpus, replace(corpus, language="")):
        assert (default_models(each) == ENGLISH) == is_english


@pytest.mark.parametrize(
    "typed",
    ["bret", "./bret", "models/bret", "../x/bret", "~/bret", "/a/bret", "a/b/c", "C:\\bret"],
)
def test_a_mistyped_folder_is_not_sent_anywhere(mock_hub, typed):
    Path("models").mkdir()
    assert "There is no folder" in refusal(*training(typed))
    assert mock_hub.requests == []


def test_a_folder_is_pinned_by_its_contents(mock_hub):
    write_bert("models/bert")
    pinned = recorded("models/bert")
    assert pinned.startswith(f"{Path('models/bert').absolute()}@") and recorded(pinned) == pinned
    write_bert("models/bert", seed=5)
    assert "not those that the run was made with" in refusal("predict", "p.wvs", "i ___")
    assert "not those" in refusal("fetch", "p.wvs")
    assert recorded("models/bert") != pinned
    assert mock_hub.requests == []


@pytest.mark.parametrize("is_bare", [False, True])
def test_an_unknown_name(mock_hub, is_bare):
    mock_hub.is_bare_mirror = is_bare
    message = refusal(*training("modles/bert"))
    assert "has no public model modles/bert, and there is no such folder either" in message
    assert not Path("p.wvs").exists()


def test_a_gated_model_needs_the_users_token(mock_hub, monkeypatch):
    mock_hub.token = "secret"
    assert "is gated" in refusal(*training("owner/tiny"))
    monkeypatch.setenv("HF_TOKEN", "wrong")
    assert "is gated" in refusal(*training("owner/tiny"))
    monkeypatch.setenv("HF_TOKEN", "secret")
    assert recorded("owner/tiny")


@pytest.mark.parametrize(
    ("status", "said"), [(503, "HTTP 503"), (403, "HTTP 403"), (200, "could not be reached")]
)
def test_a_server_that_fails_or_is_no_hub(mock_hub, status, said):
    mock_hub.status = status
    assert said in refusal(*training("owner/tiny"))


def test_no_network(mock_hub):
    mock_hub.shutdown()
    mock_hub.server_close()
    assert "127.0.0.1 could not be reached" in refusal(*training("owner/tiny"))


def test_offline_mode_is_honoured(mock_hub):
    with hub_settings(HF_HUB_OFFLINE=True):
        assert "HF_HUB_OFFLINE" in refusal(*training("owner/tiny"))
    assert mock_hub.requests == []


@pytest.mark.parametrize(
    ("file", "content", "said"),
    [
        ("config.json", b'{"model_type": "gpt2"}', "of the kind “gpt2”"),
        (WEIGHTS, None, "no file model.safetensors"),
        ("tokenizer.json", None, "no file tokenizer.json"),
    ],
)
def test_an_unsupported_model_is_refused_before_its_weights(mock_hub, file, content, said):
    files = mock_hub.models["owner/tiny"][1]
    files.update({file: content}) if content else files.pop(file)
    assert said in refusal(*training("owner/tiny"))
    assert mock_hub.fetched == ["config.json"]


@pytest.mark.parametrize(
    "spoil",
    [lambda content: content[:100], lambda content: content[:-1] + b"\0"],
    ids=["cut", "bit"],
)
def test_a_broken_download_leaves_nothing_behind(mock_hub, monkeypatch, spoil):
    monkeypatch.setattr(file_download, "time", SimpleNamespace(sleep=lambda _: None))
    whole = mock_hub.send_weights
    mock_hub.send_weights = lambda out, content: out.write(spoil(content))
    assert "cut short or damaged" in refusal(*training("owner/tiny"))
    assert not cached(WEIGHTS) and not list(Path("cache").rglob("*.incomplete"))
    mock_hub.send_weights = whole
    assert recorded("owner/tiny")


@pytest.mark.parametrize("file", ["config.json", "tokenizer.json", WEIGHTS])
def test_a_damaged_cache_says_how_to_heal_it(mock_hub, file):
    recorded("owner/tiny")
    before = result("predict", "p.wvs", "i ___")
    cached(file).write_bytes(cached(file).read_bytes()[:-9])
    told = refusal("predict", "p.wvs", "i ___")
    assert f"{file} of the pretrained model owner/tiny is cut short" in told and "“fetch”" in told
    assert result("fetch", "p.wvs")[0]["downloaded"]
    assert result("predict", "p.wvs", "i ___") == before


@pytest.mark.skipif(sys.platform == "win32", reason="without links, the cache keeps no checksum")
def test_asking_for_a_model_mends_a_changed_byte(mock_hub):
    recorded("owner/tiny")
    whole = cached(WEIGHTS).read_bytes()
    cached(WEIGHTS).write_bytes(whole[:-4] + bytes(4))
    recorded("owner/tiny")
    assert cached(WEIGHTS).read_bytes() == whole


def test_a_full_disk_is_noticed_beforehand(mock_hub, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=5000))
    assert "The disk has no room for owner/tiny" in refusal(*training("owner/tiny"))
    assert WEIGHTS not in mock_hub.fetched


def test_a_disk_that_fills_meanwhile(mock_hub, monkeypatch):
    def fill(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(file_download, "http_get", fill)
    assert "The disk has no room" in refusal(*training("owner/tiny"))


def test_a_cache_that_cannot_be_written(mock_hub):
    Path("cache").write_text("a file")
    assert "cannot be saved in" in refusal(*training("owner/tiny"))


def test_a_strangers_project_downloads_only_when_told_to(mock_hub):
    Path("t.txt").write_text(made_up_world(100))
    result("train", "t.txt", "-o", "p.wvs", "--pretrained", "owner/tiny", "--engine=numpy")
    before = result("predict", "p.wvs", "the ___")
    shutil.rmtree("cache")
    mock_hub.requests.clear()
    assert result("runs", "p.wvs") and result("neighbours", "p.wvs", "king")
    assert result("train", "p.wvs", "--model", "unigram")
    for arguments in (["predict", "p.wvs", "the ___"], ["train", "p.wvs", "--more-epochs", 1]):
        told = refusal(*arguments, "--run", "recommended")
        assert "owner/tiny, which is not on this computer" in told and "“fetch”" in told
    assert mock_hub.requests == []
    shares = []
    assert wvstudio.open_project("p.wvs").fetch(progress=shares.append)[0]["downloaded"]
    assert shares == sorted(shares) and shares[-1] == 1
    assert result("predict", "p.wvs", "the ___", "--run", "recommended") == before


def test_python_names_what_it_downloads_and_takes_a_path(mock_hub, tiny_model, capsys):
    project = wvstudio.read_text("t.txt")
    project.train("pretrained", pretrained="owner/tiny", pretrained_vectors=Path(tiny_model))
    out, errors = capsys.readouterr()
    assert not out and "owner/tiny (1 MB; licence: mit)" in errors
    with pytest.raises(wvstudio.StudioError, match="There is no folder"):
        project.train("pretrained", pretrained=Path("owner/tiny"))


@slow
@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_ctrl_c_ends_a_download(mock_hub):
    has_begun = threading.Event()
    mock_hub.send_weights = lambda *_: has_begun.set() or time.sleep(60)
    with spawn(*training("owner/tiny"), stderr=subprocess.PIPE, text=True) as process:
        assert has_begun.wait(60)
        process.send_signal(signal.SIGINT)
        assert process.wait() == 130 and "Traceback" not in process.stderr.read()
    assert not cached(WEIGHTS) and not list(Path("cache").rglob("*.incomplete"))


def test_what_cannot_use_a_model_is_refused_before_any_download(mock_hub, project):
    assert "--pretrained)" in refusal("train", project, "--pretrained-vectors=owner/tiny").replace(".", "")  # fmt: skip
    assert "does not take" in refusal("train", project, "--model=cbow", "--pretrained=owner/tiny")
    assert "already" in refusal("train", project, "--pretrained=owner/tiny", "--name=cbow")
    for flags in (
        ["--vary", "dim=4,8", "--pretrained", "auto"],
        ["--vary", "pretrained=owner/tiny,auto"],
        ["--vary", "model=pretrained,cbow"],
    ):
        model = [] if "model=" in flags[1] else ["--model", "recommended"]
        assert "A sweep cannot use" in refusal("sweep", project, *flags, *model)
    assert mock_hub.requests == []


def test_threads_share_one_reading_of_a_model():
    model = hub.pinned_here(ModelReference(str(write_bert("bert"))))
    Path("bert/config.json").touch()
    loaded = []
    threads = [threading.Thread(target=lambda: loaded.append(hub.load(model))) for _ in range(6)]
    for each in threads:
        each.start()
    for each in threads:
        each.join()
    assert len(loaded) == 6 and len(set(loaded)) == 1


def test_auto_finds_the_real_english_models(real_models):
    Path("t.txt").write_text("The capital of France is Paris. It is not London, and never was.")
    assert recorded("auto", "--min-count=1").startswith(ENGLISH[0].name)
    assert "paris" in str(result("predict", "p.wvs", "the capital of france is ___", "--top=1"))
