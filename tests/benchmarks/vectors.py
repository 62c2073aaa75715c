"""CBOW and skip-gram against gensim and fastText."""

import itertools
from collections import defaultdict

from harness import PLAIN, peer, ratios, show, studio

STEP_SIZES = {"cbow": 0.05, "skipgram": 0.025}


def ours(bench, text, model, layer, dim, epochs, threads, seed, out=None):
    """The training time, the whole time with the export, and the training process."""
    project = bench.folder / "bench.wvs"
    trained = studio(
        "train", text, "-o", project, "--force", *PLAIN, "--min-count", 5, "--heldout", 0,
        "--model", model, "--output-layer", layer, "--dim", dim, "--window", 5, "--negatives", 5,
        "--subsample", 1e-3, "--learning-rate", STEP_SIZES[model], "--epochs", epochs,
        "--threads", threads, "--seed", seed,
    )  # fmt: skip
    exporting = studio("export", project, out, "--format", "word2vec").seconds if out else 0
    return trained.value["seconds"], trained.seconds + exporting, trained


def _job(bench, model, **changes):
    usual = {"layer": "negative", "dim": 100, "epochs": 1, "threads": bench.threads, "seed": 1}
    return {"text": bench.unpacked("wiki8.txt"), "model": model} | usual | changes


def negative(bench):
    """Five epochs and a new seed in each repeat. fastText runs one epoch, which is scaled up."""
    out = bench.folder / "vectors.txt"
    for model in bench.models:
        speed, whole = {"cbow": (6, 4), "skipgram": (12, 9)}[model]
        found = defaultdict(list)
        for seed in range(1, bench.repeats + 1):
            job = _job(bench, model, epochs=5, seed=seed)
            training, total, process = ours(bench, **job, out=out)
            measures = {
                "ours, s": training,
                "ours whole, s": total,
                "our peak memory, MB": process.peak_mb,
            }
            measures |= {
                f"our {k}": v
                for k, v in peer("quality", vectors=out, data=bench.data).value.items()
            }
            theirs = peer("gensim", **job, out=out)
            measures |= {"gensim, s": theirs.value["seconds"], "gensim whole, s": theirs.seconds}
            measures |= {
                f"gensim's {k}": v
                for k, v in peer("quality", vectors=out, data=bench.data).value.items()
            }
            measures["gensim's peak memory, MB"] = theirs.peak_mb
            if (
                seed == 1 or found["fastText, s"][0] < 1.2 * found["gensim, s"][0]
            ):  # else it is no rival
                measures["fastText, s"] = (
                    5 * peer("fasttext", **job | {"epochs": 1}).value["seconds"]
                )
            for name, value in measures.items():
                found[name].append(value)
        for name, values in found.items():
            show(f"{model}: {name}", values)
        faster = [
            min(pair)
            for pair in zip(found["gensim, s"], itertools.cycle(found["fastText, s"]), strict=False)
        ]
        show(f"{model}: times the faster peer", ratios(faster, found["ours, s"]), speed)
        show(
            f"{model}: file to vectors, times gensim",
            ratios(found["gensim whole, s"], found["ours whole, s"]),
            whole,
        )


def _one_epoch(bench, peers, label, target, **changes):
    for model in bench.models:
        job, times = _job(bench, model, **changes), defaultdict(list)
        for _ in range(bench.repeats):
            times["ours"].append(ours(bench, **job)[0])
            for name in peers:
                times[name].append(peer(name, **job).value["seconds"])
        for name in peers:
            show(f"{model}, {label}: times {name}", ratios(times[name], times["ours"]), target)


def hierarchical(bench):
    _one_epoch(bench, ("gensim", "fasttext"), "hierarchical", 3, layer="hierarchical")


def dimensions(bench):
    for dim in (50, 300):
        _one_epoch(bench, ("gensim",), f"{dim} dimensions", "", dim=dim)


def small(bench):
    """A million words for 60 epochs, from file to exported vectors."""
    text, out = bench.folder / "million.txt", bench.folder / "vectors.txt"
    with bench.unpacked("wiki8.txt").open() as lines:
        text.write_text("".join(itertools.islice(lines, 1000)))
    for model in bench.models:
        target = {"cbow": 0.5, "skipgram": 0.25}[model]
        job = _job(bench, model, text=text, epochs=60, out=out)
        shares = [
            ours(bench, **job)[1] / peer("gensim", **job).seconds for _ in range(bench.repeats)
        ]
        show(f"{model}: share of gensim's time", shares, target)


def threads(bench):
    for model in bench.models:
        pairs = [
            [ours(bench, **_job(bench, model, threads=n))[0] for n in (1, 2)]
            for _ in range(bench.repeats)
        ]
        show(f"{model}: two threads against one", [one / two for one, two in pairs], 1.8)


def scale(bench):
    def train(text, min_count):
        project = bench.folder / "scale.wvs"
        outcome = studio(
            "train", text, "-o", project, "--force", *PLAIN, "--min-count", min_count, "--heldout", 0,
            "--epochs", 1, "--threads", bench.threads,
        )  # fmt: skip
        project.unlink()
        return outcome

    once, tenfold = (
        train(bench.unpacked("wiki8.txt"), 5),
        train(large := bench.repeated("wiki8.txt", 10), 50),
    )
    large.unlink()
    show("ten times the text: whole time", tenfold.seconds / once.seconds, "at most 11")
    show(
        "ten times the text: training time",
        tenfold.value["seconds"] / once.value["seconds"],
        "at most 11",
    )
    show("memory that is not mapped files, 100 MB of text, MB", once.private_mb)
    show("memory that is not mapped files, 1 GB of text, MB", tenfold.private_mb)
