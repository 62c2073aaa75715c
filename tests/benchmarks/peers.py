"""The other tools, each run in a process of its own. Prints one JSON object."""

import json
import sys
import time
from pathlib import Path


def gensim(text, settings, out=None):
    """`settings` are the studio's, by its names."""
    from gensim.models import Word2Vec

    is_negative = settings["output_layer"] == "negative"
    trained = Word2Vec(
        sg=settings["model"] == "skipgram",
        vector_size=settings["dim"],
        window=settings["window"],
        sample=settings["subsample"],
        hs=not is_negative,
        negative=settings["negatives"] if is_negative else 0,
        alpha=settings["learning_rate"],
        min_count=5,
        workers=settings["threads"],
        seed=settings["seed"],
    )
    trained.build_vocab(corpus_file=text)
    started = time.perf_counter()
    words = trained.corpus_total_words
    trained.train(corpus_file=text, total_words=words, epochs=settings["epochs"])
    seconds = time.perf_counter() - started
    if out:
        trained.wv.save_word2vec_format(out)
    return {"seconds": seconds}


def fasttext(text, settings):
    """Skip-gram with subwords."""
    from fasttext import train_unsupervised

    def timed(epochs):
        started = time.perf_counter()
        train_unsupervised(
            text,
            dim=settings["dim"],
            ws=settings["window"],
            neg=settings["negatives"],
            t=settings["subsample"],
            lr=settings["learning_rate"],
            minCount=5,
            thread=settings["threads"],
            epoch=epochs,
            verbose=0,
        )
        return time.perf_counter() - started

    return {"seconds": timed(settings["epochs"]) - timed(0)}  # less its counting and setting up


def gensim_vectors(text, min_count, threads, seed, out, window=None, subsample=None, epochs=None):
    """At its defaults, or as skip-gram with the given settings."""
    import numpy as np
    from gensim.models import Word2Vec

    tuned = {"sg": 1, "window": window, "sample": subsample, "epochs": epochs} if window else {}
    found = Word2Vec(corpus_file=text, min_count=min_count, workers=threads, seed=seed, **tuned).wv
    np.savez(out, words=found.index_to_key, vectors=found.vectors)
    return {}


def fasttext_vectors(
    text, min_count, threads, seed, out, window=None, subsample=None, epochs=None, also=()
):
    """Likewise, with its subwords. It takes no seed, and its threads make each run differ."""
    import numpy as np
    from fasttext import train_unsupervised

    tuned = {"ws": window, "t": subsample, "epoch": epochs} if window else {}
    model = train_unsupervised(text, minCount=min_count, thread=threads, verbose=0, **tuned)
    words = list(dict.fromkeys([*model.words, *also]))
    np.savez(out, words=words, vectors=np.array([model[word] for word in words]))
    return {}


def quality(vectors, data):
    from gensim.models import KeyedVectors
    from threadpoolctl import threadpool_limits

    threadpool_limits(1)  # two of these run at once
    loaded, tests = KeyedVectors.load_word2vec_format(vectors), Path(data, "eval")
    return {
        "analogy": 100
        * loaded.evaluate_word_analogies(tests / "questions-words.txt", restrict_vocab=30_000)[0],
        "similarity": loaded.evaluate_word_pairs(tests / "wordsim353.tsv")[1][0],
    }


def load_vectors(path, tool):
    if tool == "gensim":
        from gensim.models import KeyedVectors

        load = KeyedVectors.load_word2vec_format
    else:
        from wvstudio import load_vectors as load
    started = time.perf_counter()
    load(path)
    return {"seconds": time.perf_counter() - started}


def _sentences(path):
    return [line.split() for line in Path(path).read_text().splitlines()]


def torch(text, samples, threads, steps):
    """The studio's default network for the Penn Treebank. The time is scaled to one epoch."""
    import torch as t
    from torch.nn import functional as f

    t.set_num_threads(threads)
    t.sparse.check_sparse_tensor_invariants.disable()
    ids, rows = {"<s>": 0}, []
    for words in _sentences(text):
        line = [0] * 4 + [ids.setdefault(word, len(ids)) for word in [*words, "</s>"]]
        rows += [line[place : place + 5] for place in range(len(line) - 4)]
    examples, size = t.tensor(rows)[t.randperm(len(rows))], len(ids)
    proposal = t.bincount(examples[:, 4], minlength=size).add(0.1).pow(0.75)
    proposal /= proposal.sum()
    expected, drawn = (
        (max(samples, 1) * proposal).log(),
        t.multinomial(proposal, max(samples, 1) * steps, True),
    )
    vectors, layer = t.nn.Embedding(size, 100, sparse=True), t.nn.Linear(400, 200)
    outputs, biases = (t.nn.Embedding(size, width, sparse=bool(samples)) for width in (200, 1))
    for each in (vectors, outputs, biases):
        t.nn.init.uniform_(each.weight, -0.1, 0.1)
    optimizer = t.optim.Adagrad(
        t.nn.ModuleList([vectors, layer, outputs, biases]).parameters(), lr=0.02
    )
    started = time.perf_counter()
    for batch, candidates in zip(examples.split(512)[:steps], drawn.chunk(steps), strict=False):
        x = f.dropout(vectors(batch[:, :4]).flatten(1), 0.3)
        hidden, targets = f.dropout(layer(x).tanh(), 0.3), batch[:, 4]
        if samples:
            chosen = t.cat([targets, candidates])
            (own, rivals), bias = (
                outputs(chosen).split([512, samples]),
                biases(chosen)[:, 0] - expected[chosen],
            )
            others = t.addmm(bias[512:], hidden, rivals.T).masked_fill(
                targets[:, None] == candidates, -t.inf
            )
            true = (hidden * own).sum(1) + bias[:512] + expected[targets]
            scores = t.cat([true[:, None], others], 1)
            loss = f.cross_entropy(scores, t.zeros_like(targets))
        else:
            loss = f.cross_entropy(f.linear(hidden, outputs.weight, biases.weight[:, 0]), targets)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
    return {"seconds": (time.perf_counter() - started) * len(rows) / 512 / steps}


def torch_transformer(job, threads):
    """The studio's network, from its very weights and on its very batches, which are ready-made."""
    import pickle

    import torch as t
    from torch.nn import functional as f

    t.set_num_threads(threads)
    settings, start, log_expected, batches = pickle.loads(Path(job).read_bytes())
    w = {name: t.tensor(array, requires_grad=True) for name, array in start.items()}
    dim, heads, context = settings["dim"], settings["heads"], settings["context"]
    log_expected = t.tensor(log_expected)

    def loss(batch, dropout):
        ids, places, targets, candidates, repeats = map(t.as_tensor, batch)
        x = f.dropout(4 * f.embedding(ids, w["C"]), dropout)
        x = x * f.dropout(t.ones(*ids.shape, 1), dropout / 2)
        back = t.arange(ids.shape[1])[:, None] - t.arange(ids.shape[1])
        for layer in range(1, settings["layers"] + 1):
            own = {name[7:]: w[name] for name in w if name.startswith(f"layer{layer}.")}
            bias = own["B"].T[:, back.clamp(0, context - 1)]
            bias = bias.masked_fill((back < 0) | (back >= context), -t.inf)
            normed = f.layer_norm(x, (dim,))
            q, k, v = (
                (normed @ own[name]).unflatten(2, (heads, -1)).transpose(1, 2)
                for name in ("W_Q", "W_K", "W_V")
            )
            read = f.scaled_dot_product_attention(q, k, v, bias)
            x = x + read.transpose(1, 2).flatten(2) @ own["W_O"]
            x = x + (f.layer_norm(x, (dim,)) @ own["W_1"]).relu() @ own["W_2"]
        h = f.dropout(f.layer_norm(x, (dim,), w["g"]), dropout).flatten(0, 1)[places]
        scored, sizes = t.cat([targets, candidates]), [len(targets), len(candidates)]
        true, rivals = f.embedding(scored + 1, w["C"]).split(sizes)
        true_b, rival_b = w["b"][scored].split(sizes)
        others = t.addmm(rival_b + repeats.log() - log_expected[candidates], h, rivals.T)
        others = others.masked_fill(targets[:, None] == candidates, -t.inf)
        scores = t.cat([((h * true).sum(1) + true_b)[:, None], others], 1)
        return f.cross_entropy(scores, t.zeros_like(targets), reduction="sum")

    first = loss(batches[0], 0.0)
    first.backward()
    gradients = {name: each.grad.numpy().copy() for name, each in w.items()}
    Path(job).with_suffix(".checked").write_bytes(pickle.dumps((first.item(), gradients)))

    optimizer = t.optim.AdamW(
        w.values(), 0.001, (0.9, 0.98), weight_decay=settings["weight_decay"], fused=True
    )
    for number, batch in enumerate(batches[:5] + batches):
        if number == 5:  # it has warmed up
            started = time.perf_counter()
        optimizer.zero_grad()
        loss(batch, settings["dropout"]).backward()
        optimizer.step()
    return {"seconds": time.perf_counter() - started}


if __name__ == "__main__":
    print(json.dumps(globals()[sys.argv[1]](**json.loads(sys.argv[2]))))
