"""The English pretrained models: encoding beside PyTorch, memory, and what they add to Recommended.

The peer is the `transformers` library, in the folder that WVSTUDIO_TRANSFORMERS names.
"""

import json
import os
import sys
import time

import numpy as np

# For each job: the model (for contexts or for vectors), and how many sequences come at once.
JOBS = {"passages": (1, None), "words": (1, None), "blanks": (0, 6)}
PEER_BATCHES = (16, 64, 256)  # the best counts


def pretrained(bench):
    from harness import ratios, run, show, studio

    novel = bench.data / "texts/en-sherlock.txt"
    project = bench.folder / "pretrained.wvs"
    training = ("train", novel, "-o", project, "--force", "--threads", bench.threads)
    studio(*training, "--model", "pretrained")  # which downloads the models, if need be
    plain, joined = [], []
    for _ in range(bench.repeats):
        plain.append(studio(*training))
        joined.append(studio(*training, "--pretrained", "auto"))
    show("Recommended, seconds", [each.seconds for each in plain])
    added = [b.seconds - a.seconds for a, b in zip(plain, joined, strict=True)]
    show("seconds that the models add", added, "≤ 60")
    show("peak MB with the models", [each.peak_mb for each in joined], "≤ 1500")

    work = _write_work(novel, bench.folder / "work.json")
    peer = os.environ.get("WVSTUDIO_TRANSFORMERS")
    ours, theirs = [], []
    for _ in range(bench.repeats):
        ours.append(run(__file__, "ours", work, bench.threads).value)
        if peer:
            theirs.append(
                run(__file__, "peer", work, bench.threads, env={"PYTHONPATH": peer}).value
            )
    for job, sequences in json.loads(work.read_text())["jobs"].items():
        seconds = [each[job] for each in ours]
        show(f"{job}, pieces a second", [sum(map(len, sequences)) / each for each in seconds])
        if theirs:
            show("  against PyTorch", ratios([each[job] for each in theirs], seconds), "≥ 0.8")
    if not peer:
        print("Set WVSTUDIO_TRANSFORMERS to a folder with PyTorch and transformers, to compare.")


def _write_work(novel, path):
    """The same pieces for both: the novel's sentences, its words, and blanks in its sentences."""
    from wvstudio.actions.pretrained import with_models
    from wvstudio.models.pretrained import hub
    from wvstudio.models.pretrained.reference import models_of
    from wvstudio.settings import Reading, Training
    from wvstudio.text.reading.building import read_corpus

    corpus = read_corpus([novel], Reading())
    models = models_of(with_models(Training(model="pretrained"), corpus))
    encoder = hub.load(models[1])  # the two have the same pieces
    sentences = [corpus.original(*each) for each in corpus.sentence_offsets[100:700].tolist()]
    passages = [encoder.framed(each[:200]) for each in encoder.pieces(sentences)]
    words = [encoder.framed(each) for each in encoder.pieces(corpus.vocabulary.words[3:2003])]
    blanks = [each for each in passages if 10 <= len(each) <= 44][:120]
    jobs = {"passages": passages, "words": words, "blanks": blanks}
    folders = [str(hub.folder_of(model)) for model in models]
    path.write_text(json.dumps({"folders": folders, "jobs": jobs}))
    return path


def _seconds(encode, sequences, at_once):
    encode(sequences[:6])
    started = time.perf_counter()
    for start in range(0, len(sequences), at_once):
        encode(sequences[start : start + at_once])
    return time.perf_counter() - started


def ours(folder, sequences, at_once, threads):
    from pathlib import Path

    from wvstudio.models.pretrained import encoder, products

    encoder.cores = products.cores = lambda: threads
    model = encoder.Encoder(Path(folder))

    def encode(some):
        model.span_vectors(some, [(4, 5) if at_once else (0, len(each)) for each in some])

    return _seconds(encode, sequences, at_once or len(sequences))


def peer(folder, sequences, at_once, threads):
    """As sentence-transformers does it: sorted by length, and padded."""
    import torch
    from transformers import AutoModel

    torch.set_num_threads(threads)
    model = AutoModel.from_pretrained(folder).eval()

    @torch.inference_mode()
    def encode(some):
        ids = np.zeros((len(some), max(map(len, some))), np.int64)
        for row, pieces in zip(ids, some, strict=True):
            row[: len(pieces)] = pieces
        ids = torch.from_numpy(ids)
        mask = ids > 0
        states = model(ids, attention_mask=mask).last_hidden_state
        return states[:, 4] if at_once else (states * mask[..., None]).sum(1) / mask.sum(1, True)

    if at_once:
        return _seconds(encode, sequences, at_once)
    return min(_seconds(encode, sorted(sequences, key=len), size) for size in PEER_BATCHES)


if __name__ == "__main__":
    _, side, path, threads = sys.argv
    with open(path) as file:
        work = json.load(file)
    measure = {"ours": ours, "peer": peer}[side]
    seconds = {
        job: measure(work["folders"][model], work["jobs"][job], at_once, int(threads))
        for job, (model, at_once) in JOBS.items()
    }
    print(json.dumps(seconds))
