"""What is shuffled, and that random groups of rows that are not independent give no findings."""

import functools
from dataclasses import replace

import numpy as np
import pytest
from helpers import corpus_of, slow, train
from scipy.stats import false_discovery_control

from wvstudio.analysis.change import permutation
from wvstudio.analysis.change.keywords import find_keywords
from wvstudio.analysis.change.permutation import Sides
from wvstudio.analysis.change.ranking import ChangeRequest, rank_changes
from wvstudio.analysis.change.units import units_of
from wvstudio.common import no_progress
from wvstudio.errors import StudioError
from wvstudio.settings import Reading
from wvstudio.text.documents.grouping import Grouping
from wvstudio.text.documents.selection import Selection
from wvstudio.text.reading.building import read_corpus
from wvstudio.text.sources.files import Pasted

SOURCES, ROWS, WORDS = 40, 24, 150
OWNERS = np.repeat(np.arange(SOURCES), ROWS)


def table_of(rows, **columns):
    texts = [Pasted(f"t.csv:{n + 2}", row) for n, row in enumerate(rows)]
    corpus = read_corpus(texts, Reading(min_count=1, heldout=0))
    cells = {name: [f"{name}{each}" for each in values] for name, values in columns.items()}
    return replace(corpus, document_columns=cells)


def rows_from(owners, habits=1.0):
    """Each source has its own liking for each word."""
    draw = np.random.default_rng(0)
    likings = np.exp(habits * draw.normal(size=(owners.max() + 1, WORDS)))
    likings /= likings.sum(axis=1, keepdims=True)
    return [" ".join(f"w{n}" for n in draw.choice(WORDS, 12, p=likings[each])) for each in owners]


def coins(count, seed):
    return np.random.default_rng(seed).integers(2, size=count)


def grouping(sides):
    return Grouping(Selection(by=""), ["a", "b"], np.asarray(sides))


@functools.cache
def layout(name):
    """A corpus, and its grouping for a seed."""
    order = np.random.default_rng(1).permutation(len(OWNERS))
    mixed = OWNERS[order]
    if name in ("copies", "near copies"):
        rows = rows_from(OWNERS, habits=0)
        origins = [*range(len(rows)), *list(range(10)) * 15]
        prefix = "rt u{} " * (name != "copies")
        rows += [prefix.format(n) + rows[each] for n, each in enumerate(origins[len(rows) :])]
        return table_of(rows), lambda seed: coins(len(OWNERS), seed)[origins]
    if name == "column":
        return table_of(rows_from(mixed), who=mixed), lambda seed: coins(SOURCES, seed)[mixed]
    if name == "both sides":  # each speaker gave two speeches, one in each group
        corpus = table_of(rows_from(mixed), who=mixed // 2)
        return corpus, lambda seed: (coins(SOURCES, seed)[mixed // 2] + mixed) % 2
    corpus = table_of(rows_from(OWNERS), verse=np.tile(np.arange(ROWS), SOURCES))
    return corpus, lambda seed: coins(SOURCES, seed)[OWNERS]


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("copies", "document"),
        ("near copies", "document"),
        ("column", "column"),
        ("both sides", "column"),
        ("together", "stretch"),
    ],
)
@slow
def test_random_groups_give_findings_only_if_every_row_is_forced_to_be_a_unit(name, kind):
    corpus, sides_of = layout(name)
    vectors = train(corpus, model="svd", dim=20).embeddings

    def small_shares(seed, unit):
        grouped = grouping(sides_of(seed))
        changes = rank_changes(corpus, vectors, grouped, ChangeRequest(unit=unit), no_progress)
        keywords = find_keywords(corpus, grouped, unit, {})
        assert unit or changes.units.kind == kind and keywords.units == changes.units
        return [np.mean([each.p < 0.05 for each in found.words]) for found in (changes, keywords)]

    assert max(np.mean([small_shares(seed, None) for seed in range(8)], axis=0)) < 0.08
    assert max(small_shares(0, "document")) > 0.15


def test_copies_count_once_and_the_summary_says_so():
    corpus, sides_of = layout("near copies")
    summary = units_of(corpus, grouping(sides_of(0))).summary
    assert summary.copies == 150 and sum(each.units for each in summary.groups) == len(OWNERS)
    assert sum(each.documents for each in summary.groups) == len(OWNERS) + 150


def test_sources_that_the_groups_ignore_are_not_the_unit():
    corpus, _ = layout("column")
    sides = grouping(coins(len(OWNERS), 5))
    assert units_of(corpus, sides).summary.kind == "document"
    asked = units_of(corpus, sides, "Who").summary
    assert (asked.column, asked.shared) == ("who", SOURCES)
    with pytest.raises(StudioError, match="no column “whom”. They have: who"):
        units_of(corpus, sides, "whom")


def test_the_largest_source_that_keeps_to_its_group_is_the_unit():
    corpus = table_of(rows_from(OWNERS), speech=OWNERS, speaker=OWNERS // 2)
    assert units_of(corpus, grouping(OWNERS // 2 % 2)).summary.column == "speaker"
    assert units_of(corpus, grouping(OWNERS % 2)).summary.column == "speech"


@pytest.mark.parametrize(("habits", "units"), [(1, 15), (0, len(OWNERS) // 2)])
def test_two_long_runs_are_cut_into_stretches_only_if_neighbours_are_alike(habits, units):
    summary = units_of(table_of(rows_from(OWNERS, habits)), grouping(OWNERS >= 20)).summary
    assert [each.units for each in summary.groups] == [units, units]


def test_rows_that_were_collected_by_a_word_are_not_one_source():
    rows = [f"{row} key{n // 2}" for row, n in zip(rows_from(OWNERS, 0), OWNERS, strict=True)]
    corpus = table_of(rows, word=OWNERS // 2)
    assert units_of(corpus, grouping(OWNERS % 2)).summary.kind == "document"


def test_two_editions_of_one_text_can_be_compared():
    text = corpus_of("\n".join(rows_from(OWNERS))).original(0, 10**6)
    summary = units_of(table_of([text, f"a preface {text}"]), grouping([0, 1])).summary
    assert summary.are_blocks and min(each.units for each in summary.groups) >= 100


def test_a_source_on_both_sides_is_set_against_itself():
    """Six sources differ far more from each other than between the sides: 2 of 64 swaps reach T."""
    own = np.random.default_rng(0).normal(0, 30, (6, 3))
    rows = np.stack([own, own + 1], axis=1).reshape(12, 3).astype(np.float32)
    sides = Sides.of(rows, np.tile([0, 1], 6), np.repeat(np.arange(6), 2), 0, 1)
    test = permutation.Test(sides, 1)
    test.shuffle_more(10_000, lambda: None)
    assert sides.pairs == 6 and test.p == pytest.approx(2 / 64, abs=0.015)
    assert permutation.Test(replace(sides, pairs=0), 1).p > 0.9


def test_the_distance_is_that_of_the_means_and_q_is_as_scipy_has_it():
    draw = np.random.default_rng(0)
    first, second = draw.normal(1, 1, (7, 4)), draw.normal(0.5, 1, (12, 4))
    a, b = first.mean(axis=0), second.mean(axis=0)
    distance = 1 - a @ b / np.linalg.norm(a) / np.linalg.norm(b)
    assert permutation.Test(Sides(first, second), 1).distance == pytest.approx(distance)
    ps = draw.random(50).round(2) ** 3
    np.testing.assert_allclose(permutation.q_values(ps), false_discovery_control(ps))
