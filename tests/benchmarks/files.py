"""Reading prose, and loading a vector file."""

import gzip
import random
import zipfile

import numpy as np
from harness import peer, ratios, run, show, studio

from wvstudio.embeddings import Embeddings
from wvstudio.storage.vectors.writers import export_vectors

TIMED_READ = """
import sys, time, wvstudio
read = wvstudio.read_text
started = time.perf_counter()
read(sys.argv[1])
print(time.perf_counter() - started)
"""
_TIMED_REFUSAL = """
import sys, time, wvstudio
started = time.perf_counter()
try:
    wvstudio.read_text(sys.argv[1])
except wvstudio.StudioError:
    print(time.perf_counter() - started)
"""
_TIMED_COPIES = """
import json, sys, time, wvstudio
from wvstudio.text.reading import building
seconds = {}
def timed(function):
    def call(*arguments):
        started = time.process_time()
        value = function(*arguments)
        seconds[function.__name__] = time.process_time() - started
        return value
    return call
building.find_copies, building.hold_out = timed(building.find_copies), timed(building.hold_out)
timed(wvstudio.read_text)(sys.argv[1])
print(json.dumps(seconds))
"""


def reading(bench):
    """The 100 MB of prose is the 10 MB ten times over; wiki8 is 100 MB of different text."""
    texts = (
        bench.unpacked("wiki-prose.txt"),
        bench.repeated("wiki-prose.txt", 10),
        bench.unpacked("wiki8.txt"),
    )
    seconds = []
    for text in texts:
        size, outcomes = (
            text.stat().st_size / 1e6,
            [run("-c", TIMED_READ, text) for _ in range(bench.repeats)],
        )
        show(
            f"{text.name} ({size:.0f} MB): MB a second",
            [size / each.value for each in outcomes],
            10,
        )
        show(f"{text.name}: peak memory, MB", [each.peak_mb for each in outcomes])
        seconds.append([each.value for each in outcomes])
    show("ten times the text: times as long", ratios(seconds[1], seconds[0]), "at most 11")
    one_line = bench.folder / "one-line.txt"
    one_line.write_bytes(texts[-1].read_bytes().replace(b"\n", b" "))
    trained = studio(
        "train",
        one_line,
        "--model=cbow",
        "-o",
        bench.folder / "bench.wvs",
        "--force",
        "--heldout",
        0,
        "--epochs",
        1,
    )
    show(
        "wiki8 on one line: share of its words trained",
        trained.value["training_tokens"] / len(one_line.read_bytes().split()),
        1,
    )


def copies(bench):
    """Rows of 10 to 30 words of Wikipedia. A fifth are retweets, half of them of one tweet."""
    words = bench.unpacked("wiki8.txt").read_text().split(maxsplit=16_000_000)[:-1]
    outcomes = []
    for count in (50_000, 500_000):
        path = bench.folder / f"{count}-rows.csv"
        path.write_text("id,text\n" + "".join(_rows(words, count)))
        outcomes.append([run("-c", _TIMED_COPIES, path) for _ in range(bench.repeats)])
        _show_costs(f"{count:,} rows", outcomes[-1])
    for name, figure in (
        ("the processor time", lambda each: each.value["read_text"]),
        ("the time to find copies", lambda each: each.value["find_copies"]),
        ("the peak memory", lambda each: each.peak_mb),
    ):
        few, many = ([figure(each) for each in some] for some in outcomes)
        show(f"ten times the rows: times {name}", ratios(many, few), "at most 12")
    for path in (bench.data / "texts/un-debates.zip", bench.unpacked("wiki8.txt")):
        _show_costs(path.name, [run("-c", _TIMED_COPIES, path) for _ in range(bench.repeats)])


def _rows(words, count):
    draw = random.Random(0)
    for number in range(count):
        is_retweet = number % 5 == 4
        tweet = draw.choice([0, draw.randrange(number)]) if is_retweet else number
        text = " ".join(words[30 * tweet : 30 * tweet + 10 + tweet % 21])
        yield f"{number},{f'RT @user{draw.randrange(5000)}: ' * is_retweet}{text}\n"


def _show_costs(name, outcomes):
    seconds = [each.value for each in outcomes]
    rest = [each["read_text"] - each["find_copies"] - each["hold_out"] for each in seconds]
    show(f"{name}: processor seconds to read", [each["read_text"] for each in seconds])
    show(f"{name}: peak memory, MB", [each.peak_mb for each in outcomes])
    finding, splitting = ([each[step] for each in seconds] for step in ("find_copies", "hold_out"))
    show(f"{name}: finding copies adds", ratios(finding, rest), "at most 0.33")
    show(f"{name}: the held-out split adds", ratios(splitting, rest))


def refusing(bench):
    """Small files that unpack to far too much."""
    gzipped = gzip.compress(b"a " * (65 << 20))
    paragraphs = b"<d xmlns='w'>" + b"<p><r><t>a</t></r></p>" * 6_000_000 + b"</d>"
    (bench.folder / "just-past.gz").write_bytes(gzipped)
    packages = {
        "many.zip": {f"{n}.gz": gzipped for n in range(120)},
        "huge.docx": {"word/document.xml": paragraphs},
    }
    for name, members in packages.items():
        with zipfile.ZipFile(bench.folder / name, "w", zipfile.ZIP_DEFLATED) as archive:
            for member, content in members.items():
                archive.writestr(member, content)
    for name in ("just-past.gz", *packages):
        outcome = run("-c", _TIMED_REFUSAL, bench.folder / name)
        show(f"{name}: seconds to refuse", outcome.value, 5)
        show(f"{name}: peak memory, MB", outcome.peak_mb, 500)


def random_embeddings(count):
    vectors = np.random.default_rng(0).normal(size=(count, 100)).astype(np.float32)
    return Embeddings([f"word{number}" for number in range(count)], vectors)


def loading(bench):
    path = bench.folder / "large.txt"
    export_vectors(random_embeddings(100_000), path, "word2vec")
    theirs, ours = (
        [peer("load_vectors", path=path, tool=tool).value["seconds"] for _ in range(bench.repeats)]
        for tool in ("gensim", "wvstudio")
    )
    show("a 100,000 × 100 text file: times gensim", ratios(theirs, ours), 2)
