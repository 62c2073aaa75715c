"""Measures the studio beside its peers: python tests/benchmarks [PART...] [--repeats N]"""

import argparse
import importlib
import platform
import tempfile
from pathlib import Path

from harness import MODELS, Bench

PARTS = {
    "negative": "vectors",
    "wide": "vectors",
    "hierarchical": "vectors",
    "million": "vectors",
    "ordered": "vectors",
    "parts": "vectors",
    "threads": "vectors",
    "scale": "vectors",
    "quality": "quality",
    "large": "quality",
    "subwords": "quality",
    "limit": "bound",
    "nplm": "language",
    "transformer": "language",
    "novels": "language",
    "treebank": "language",
    "ngram": "language",
    "counting": "language",
    "published": "language",
    "tuned": "language",
    "gaps": "filling",
    "recommended": "filling",
    "pretrained": "pretrained",
    "calibration": "change",
    "units": "change",
    "power": "change",
    "meaning": "change",
    "compare": "change",
    "bias": "change",
    "stability": "change",
    "trend": "change",
    "periods": "study",
    "scores": "study",
    "senses": "word_senses",
    "search": "searching",
    "reading": "files",
    "copies": "files",
    "refusing": "files",
    "loading": "files",
    "stalls": "window",
    "responsiveness": "window",
    "interaction": "window",
    "startup": "window",
    "first_map": "window",
    "playing": "window",
    "many_documents": "many_documents",
    "typing": "crowding",
    "many_runs": "crowding",
    "closing": "closing",
    "waits": "waiting",
    "first_click": "clicking",
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--model", choices=MODELS, help="only this one of the two")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(unknown)}")
    with tempfile.TemporaryDirectory(prefix="wvstudio-bench-") as folder:
        bench = Bench(
            Path(folder),
            arguments.repeats,
            arguments.threads,
            [arguments.model] if arguments.model else MODELS,
        )
        print(
            platform.platform(), "| Python", platform.python_version(), "| threads", bench.threads
        )
        bench.compile_kernels()
        for part in arguments.parts or PARTS:
            print(f"\n== {part}", flush=True)
            getattr(importlib.import_module(PARTS[part]), part)(bench)
