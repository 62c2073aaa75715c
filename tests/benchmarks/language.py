"""The networks against PyTorch, n-grams against KenLM, and the published perplexities."""

import math
import pickle
import shutil
import sys
from dataclasses import replace

import numpy as np
from harness import PLAIN, peer, program, ratios, show, studio

from wvstudio.analysis.asking.gaps import scoreboard
from wvstudio.analysis.asking.language import mix, perplexity
from wvstudio.models.blanks import Blanks
from wvstudio.settings import Reading, Training
from wvstudio.text.reading.building import read_corpus, read_like
from wvstudio.training.loop import Trainer

CHOSEN_ON_VALIDATION = {"tied": True, "l2": 5e-6, "epochs": 14}


def _treebank(bench, *, heldout=True):
    valid = str(bench.data / "ptb/valid.txt") if heldout else 0
    reading = Reading(
        tokenizer="whitespace", sentences="lines", keep_case=True, min_count=1, heldout=valid
    )
    corpus = read_corpus([bench.data / "ptb/train.txt"], reading)
    return corpus, read_like(corpus, [bench.data / "ptb/test.txt"])[0]


def _train(corpus, **settings):
    return Trainer(corpus, Training(**settings), settings["model"]).run_to_end()


def nplm(bench):
    """Both sides train on the first part of an epoch, and the time is scaled up."""
    corpus, _ = _treebank(bench, heldout=False)
    for samples, steps, target in ((512, 600, 3), (0, 100, 1)):
        ours, theirs = [], []
        for _ in range(bench.repeats):
            trainer = Trainer(
                corpus, Training(model="nplm", samples=samples, epochs=1, threads=bench.threads), ""
            )
            ticks = trainer.ticks()
            tick = next(tick for tick in ticks if trainer.position.example >= 512 * steps)
            ticks.close()
            ours.append(corpus.training.words / tick.words_a_second)
            job = {
                "text": bench.data / "ptb/train.txt",
                "samples": samples,
                "threads": bench.threads,
                "steps": steps,
            }
            theirs.append(peer("torch", **job).value["seconds"])
        name = "sampled softmax" if samples else "full softmax"
        show(f"{name}: our epoch, s", ours)
        show(f"{name}: times PyTorch", ratios(theirs, ours), target)


def transformer(bench):
    """The default network for a novel and for the Penn Treebank, on the first batches of an epoch."""
    novel = read_corpus([bench.data / "texts/en-sherlock.txt"], Reading(heldout=0))
    treebank, _ = _treebank(bench, heldout=False)
    given = Training(model="transformer", epochs=1, threads=bench.threads)
    for name, corpus, steps in (("Sherlock Holmes", novel, 180), ("Penn Treebank", treebank, 60)):
        job = bench.folder / "transformer.pickle"
        model = Trainer(corpus, given, "").learner
        batches = _write_job(job, model, steps)
        words = sum(len(batch.targets) for batch in batches)
        ours, theirs = [], []
        for _ in range(bench.repeats):
            trainer = Trainer(corpus, given, "")
            ticks = trainer.ticks()
            next(_ for _ in ticks if trainer.position.example >= model.batch * steps)
            ticks.close()
            ours.append(trainer.position.terms / trainer.seconds)
            seconds = peer("torch_transformer", job=job, threads=bench.threads).value["seconds"]
            theirs.append(words / seconds)
        show(f"{name}: our words a second", ours)
        show(f"{name}: times PyTorch", ratios(ours, theirs), 1)

        their_loss, their_gradients = pickle.loads(job.with_suffix(".checked").read_bytes())
        loss, gradients = model.loss_and_gradients(replace(batches[0], dropout=None))
        errors = [abs(loss / their_loss - 1)]
        for gradient in gradients:
            (rows, values), wanted = gradient.merged(), their_gradients[gradient.name]
            errors.append(np.abs(values - wanted[rows]).max() / np.abs(wanted).max())
        show(f"{name}: loss and gradients differ from PyTorch's by", max(errors), "under 0.001")


def _write_job(path, model, steps):
    order = model.epoch_order(0)
    batches = [
        model.draw(model.pieces_at(first, order), model.generator(0, first))
        for first in range(0, steps * model.batch, model.batch)
    ]
    arrays = [(each.ids, each.places, each.targets, *each.sample) for each in batches]
    arrays = [tuple(array.astype(np.int64) for array in each) for each in arrays]
    job = (model.settings.values(), model.weights, model.proposal.log_expected, arrays)
    path.write_bytes(pickle.dumps(job))
    return batches


def novels(bench):
    """The transformer against the NPLM, both at their defaults, on the held-out text."""
    for name, file, target in (
        ("Sherlock Holmes", "en-sherlock.txt", 0.93),
        ("Three Kingdoms", "zh-hans-sanguo.txt", 1),
    ):
        corpus = read_corpus([bench.data / "texts" / file], Reading())
        runs = [_train(corpus, model=m, threads=bench.threads) for m in ("transformer", "nplm")]
        ours, nplms = (perplexity(run, corpus.heldout).value for run in runs)
        show(f"{name}: the transformer's perplexity", ours)
        show(f"{name}: of the NPLM's", ours / nplms, f"at most {target}")
        show(f"{name}: training, s", runs[0].seconds)
        show(f"{name}: times the NPLM's time", runs[0].seconds / runs[1].seconds, "at most 4")


def treebank(bench):
    """The transformer at its defaults."""
    corpus, test = _treebank(bench)
    run = _train(corpus, model="transformer", threads=bench.threads)
    mixture = mix(corpus, run, _train(corpus, model="ngram", order=5), "")
    show("transformer: training, s", run.seconds, "under 900")
    show("transformer: validation", perplexity(run, corpus.heldout).value)
    show("transformer", perplexity(run, test).value, "under 115")
    show("mixed with the 5-gram", perplexity(mixture, test).value)


def ngram(bench):
    """From the file to a saved model, with every word kept, as lmplz keeps them.

    The models differ in form. Ours keeps counts, and works a probability out when asked.
    lmplz works out and writes every n-gram's probability and back-off.
    """
    lmplz = shutil.which("lmplz")
    if not lmplz:
        sys.exit("This part needs KenLM's lmplz on the PATH. The page on performance says how.")
    text = bench.unpacked("wiki8.txt")
    ours, theirs = [], []
    for _ in range(bench.repeats):
        ours.append(
            studio(
                "train", text, "-o", bench.folder / "bench.wvs", "--force", *PLAIN,
                "--min-count", 1, "--heldout", 0, "--model", "ngram", "--order", 5,
            )
        )  # fmt: skip
        # It gets memory to spare, and writes its binary form, which is quicker than ARPA's text.
        theirs.append(
            program(
                lmplz, "--order", 5, "--memory", "4G", "--temp_prefix", bench.folder,
                "--text", text, "--intermediate", bench.folder / "lmplz",
            )
        )  # fmt: skip
    for side, outcomes, most in (("ours", ours, "at most 1000"), ("lmplz", theirs, "")):
        show(f"{side}, s", [each.seconds for each in outcomes])
        show(f"{side}, peak memory, MB", [each.peak_mb for each in outcomes], most)
    show("times lmplz", [b.seconds / a.seconds for a, b in zip(ours, theirs, strict=True)], 1)


def counting(bench):
    """A tenth of wiki8 against all of it, and that against ten copies of it."""
    whole = bench.unpacked("wiki8.txt")
    lines = whole.read_bytes().count(b"\n")
    texts = {
        bench.first_lines("wiki8.txt", lines // 10): 5,
        whole: 5,
        bench.repeated("wiki8.txt", 10): 50,
    }
    corpora = [
        read_corpus(
            [text], Reading(tokenizer="whitespace", sentences="lines", heldout=0, min_count=n)
        )
        for text, n in texts.items()
    ]
    times = [[], [], []]
    for _ in range(bench.repeats):
        for corpus, seconds in zip(corpora, times, strict=True):
            seconds.append(_train(corpus, model="ngram", order=5).seconds)
    show("counting all of wiki8, s", times[1])
    show("all of it against a tenth", ratios(times[1], times[0]), "at most 12")
    show("ten copies against one", ratios(times[2], times[1]), "at most 12")


def published(bench):
    corpus, test = _treebank(bench)
    counted = _train(corpus, model="ngram", order=5)
    show("Kneser-Ney 3-gram", perplexity(_train(corpus, model="ngram", order=3), test).value, 148.3)
    show("Kneser-Ney 5-gram", perplexity(counted, test).value, 141.2)
    for model, target in (("cbow", 0.26), ("skipgram", 0.29)):
        run = _train(corpus, model=model, window=2, dim=100, epochs=10, output_layer="negative")
        counts = run.weights["counts"]
        _, centres = Blanks.first(test).clozes(slice(None))
        unigram = -np.log(counts[centres] / counts.sum()).mean()
        show(
            f"{model}: fill-the-gap, share of the unigram's",
            math.exp(scoreboard(corpus, [run], test).scores[0].loss - unigram),
            target,
        )
    ranked = _train(corpus, model="senna").predictor.measure(test, lambda: None)
    show("SENNA: ranked right, %", 100 * ranked.value, 95.5)
    _perplexities(bench, "defaults", {}, (140.2, 116.7))


def tuned(bench):
    _perplexities(bench, "chosen", CHOSEN_ON_VALIDATION, (133, 113))


def _perplexities(bench, name, settings, targets):
    """The NPLM's, alone and mixed with the 5-gram."""
    corpus, test = _treebank(bench)
    neural = _train(corpus, model="nplm", threads=bench.threads, **settings)
    mixture = mix(corpus, neural, _train(corpus, model="ngram", order=5), "")
    show(f"NPLM, {name}: training, s", neural.seconds, "under 240")
    show(f"NPLM, {name}: validation", perplexity(neural, corpus.heldout).value)
    show(f"NPLM, {name}", perplexity(neural, test).value, targets[0])
    show(f"mixture, {name}", perplexity(mixture, test).value, targets[1])
