"""CBOW and its kin against gensim and fastText."""

from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor

from harness import PLAIN, peer, ratios, show, studio

from wvstudio.settings import flag

STEP_SIZES = {"cbow": 0.05, "skipgram": 0.025, "ordered": 0.05}


def train_plainly(bench, text, settings):
    flags = []
    for name, value in settings.items():
        flags += [flag(name)] if value is True else [flag(name), value]
    reading = [*PLAIN, "--min-count", 5, "--heldout", 0]
    return studio("train", text, "-o", bench.folder / "bench.wvs", "--force", *reading, *flags)


def usual_settings(bench, model, **changes):
    usual = {
        "model": model,
        "output_layer": "negative",
        "dim": 100,
        "window": 5,
        "negatives": 5,
        "subsample": 1e-3,
        "learning_rate": STEP_SIZES[model],
        "epochs": 1,
        "threads": bench.threads,
        "seed": 1,
    }
    return usual | changes


def _five_epochs(bench, dim, targets):
    """A new seed in each repeat. `targets` has each model's, for training and for the whole job."""
    text = bench.unpacked("wiki8.txt")
    files = {side: bench.folder / f"{side}.txt" for side in ("ours", "gensim")}

    def record(side, trained, *later):
        side["training, s"].append(trained.value["seconds"])
        side["file to vectors, s"].append(sum(each.seconds for each in (trained, *later)))
        side["peak memory, MB"].append(max(each.peak_mb for each in (trained, *later)))

    def record_quality(side, vectors):
        for name, value in peer("quality", vectors=vectors, data=bench.data).value.items():
            side[name].append(value)

    for model in bench.models:
        found = {side: defaultdict(list) for side in files}
        for seed in range(1, bench.repeats + 1):
            settings = usual_settings(bench, model, dim=dim, epochs=5, seed=seed)
            trained = train_plainly(bench, text, settings)
            project = bench.folder / "bench.wvs"
            exported = studio("export", project, files["ours"], "--format", "word2vec")
            record(found["ours"], trained, exported)
            theirs = peer("gensim", text=text, settings=settings, out=files["gensim"])
            record(found["gensim"], theirs)
            with ThreadPoolExecutor() as pool:  # nothing is being timed now
                list(pool.map(record_quality, found.values(), files.values()))
        for side, measures in found.items():
            for name, values in measures.items():
                show(f"{model}, {side}: {name}", values)
        for name, target in zip(("training", "file to vectors"), targets[model], strict=True):
            times = (found[side][f"{name}, s"] for side in ("gensim", "ours"))
            show(f"{model}, {dim} dimensions, {name}: times gensim", ratios(*times), target)
        peaks = (found[side]["peak memory, MB"] for side in ("ours", "gensim"))
        target = "at most 1.5" if (model, dim) == ("cbow", 100) else ""
        show(f"{model}, {dim} dimensions, peak memory: of gensim's", ratios(*peaks), target)


def negative(bench):
    _five_epochs(bench, 100, {"cbow": (8, 6.5), "skipgram": (16, 13.5)})


def wide(bench):
    _five_epochs(bench, 300, {"cbow": (5, 4.5), "skipgram": (10, 9.5)})


def _race(bench, label, text, settings, rival, target):
    """The rival gets whatever settings the studio chose for those left open."""
    times = []
    for _ in range(bench.repeats):
        ours = train_plainly(bench, text, settings).value
        theirs = peer(rival, text=text, settings=ours["settings"]).value
        times.append(theirs["seconds"] / ours["seconds"])
    show(f"{label}: times {rival}", times, target)


def hierarchical(bench):
    for model in bench.models:
        settings = usual_settings(bench, model, output_layer="hierarchical")
        _race(bench, model, bench.unpacked("wiki8.txt"), settings, "gensim", 3)


def million(bench):
    text = bench.first_lines("wiki8.txt", 1000)
    for model in bench.models:
        settings = {"model": model, "threads": bench.threads}
        target = {"cbow": 5, "skipgram": 12}[model]
        _race(bench, f"{model} at its defaults", text, settings, "gensim", target)


def ordered(bench):
    """gensim has no such model, and runs plain CBOW."""
    settings = usual_settings(bench, "ordered", negatives=17)
    _race(bench, "ordered CBOW", bench.unpacked("wiki8.txt"), settings, "gensim", 4)


def parts(bench):
    settings = usual_settings(bench, "skipgram", subwords=True, learning_rate=0.05)
    _race(bench, "subword skip-gram", bench.first_lines("wiki8.txt", 3000), settings, "fasttext", 6)


def threads(bench):
    text = bench.unpacked("wiki8.txt")
    for model in bench.models:
        gains = []
        for _ in range(bench.repeats):
            one, two = (
                train_plainly(bench, text, usual_settings(bench, model, threads=n)) for n in (1, 2)
            )
            gains.append(one.value["seconds"] / two.value["seconds"])
        show(f"{model}: two threads against one", gains, 1.8)


def scale(bench):
    def train(text, min_count):
        project = bench.folder / "scale.wvs"
        outcome = studio(
            "train", text, "-o", project, "--force", *PLAIN, "--min-count", min_count, "--heldout", 0,
            "--model=cbow", "--epochs", 1, "--threads", bench.threads,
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
