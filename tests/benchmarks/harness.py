"""Runs programs, watches their memory, and prints figures with their spread."""

import contextlib
import functools
import gzip
import itertools
import json
import os
import shutil
import statistics
import sys
import tempfile
import time
from dataclasses import dataclass, replace
from pathlib import Path

import psutil

MODELS = ["cbow", "skipgram"]
PLAIN = ["--tokenizer", "whitespace", "--sentences", "lines"]


@dataclass
class Outcome:
    value: dict | bytes
    seconds: float
    peak_mb: float
    private_mb: float  # without the files that are mapped


def run(*arguments, env=None):
    """Python, on a script whose last line of output is JSON."""
    outcome = program(sys.executable, *arguments, env=env)
    return replace(outcome, value=json.loads(outcome.value.splitlines()[-1]))


def program(*command, env=None):
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        started = time.perf_counter()
        process = psutil.Popen(
            list(map(str, command)),
            stdout=output,
            stderr=errors,
            env=os.environ | (env or {}),
        )
        peak = private = 0
        while process.poll() is None:
            with contextlib.suppress(psutil.Error):
                memory = process.memory_info()
                peak = max(peak, memory.rss)
                private = max(private, memory.rss - getattr(memory, "shared", 0))
            time.sleep(0.02)
        seconds = time.perf_counter() - started
        output.seek(0)
        errors.seek(0)
        if process.returncode:
            sys.exit(f"{command} failed:\n{errors.read().decode()[-2000:]}")
        return Outcome(output.read(), seconds, peak / 1e6, private / 1e6)


def studio(*arguments, env=None):
    return run("-m", "wvstudio", *arguments, "--json", env=env)


def peer(name, **options):
    return run(Path(__file__).with_name("peers.py"), name, json.dumps(options, default=str))


def show(name, values, target=""):
    values = list(values) if isinstance(values, list | tuple) else [values]
    spread = f" ({min(values):.4g} to {max(values):.4g})" if len(values) > 1 else ""
    print(
        f"{name}: {statistics.mean(values):.4g}{spread}" + f"   [target {target}]" * bool(target),
        flush=True,
    )


def ratios(slower, faster):
    return [a / b for a, b in zip(slower, faster, strict=True)]


@dataclass
class Bench:
    folder: Path
    repeats: int
    threads: int
    models: list

    @functools.cached_property
    def data(self):
        if not os.environ.get("WVSTUDIO_DATA"):
            sys.exit(
                "Set WVSTUDIO_DATA to the folder of test data (see the page for contributors)."
            )
        return Path(os.environ["WVSTUDIO_DATA"])

    def unpacked(self, name):
        """gensim's fastest mode cannot read gzip, so everyone gets the plain file."""
        path = self.folder / name
        if not path.exists():
            with gzip.open(self.data / "texts" / f"{name}.gz") as packed, path.open("wb") as plain:
                shutil.copyfileobj(packed, plain)
        return path

    def first_lines(self, name, count):
        path = self.folder / f"{count}-of-{name}"
        with self.unpacked(name).open() as lines:
            path.write_text("".join(itertools.islice(lines, count)))
        return path

    def repeated(self, name, times):
        path, content = self.folder / f"{times}x-{name}", self.unpacked(name).read_bytes()
        with path.open("wb") as file:
            file.writelines([content] * times)
        return path

    def compile_kernels(self):
        """Once, so that every measured process finds them in the cache."""
        code = (
            "import numpy; from wvstudio.models.catalogue import warm_up; warm_up(True);"
            "from wvstudio.text.words.piece_kernels import CompiledPieces as P; P().number(b'a '); print(0)"
        )
        run("-c", code)
