"""Which words a map shows, how it shares its room among them, and what it names."""

import numpy as np
import pytest
from helpers import corpus_of, read, slow, train

from wvstudio.analysis.vectors import maps, neighbour_layout, projection, regions
from wvstudio.analysis.vectors.space import VectorSpace
from wvstudio.embeddings import Embeddings, unit
from wvstudio.text.reading.samples import made_up_world


def settled(space):
    bare = maps.choose_words(space, 5000)
    core = maps.settled_core(maps.pca_map(bare, {}), {}, lambda: None)
    return maps.neighbour_map(bare, core, lambda: None)


@pytest.mark.parametrize(
    ("file", "names", "function_words"),
    [
        ("en-sherlock.txt", "holmes watson door", "the of she its each don't three 1 upon"),
        ("zh-hans-sanguo.txt", "玄德 孔明 曹操 荆州", "曰 之 也 而 乃 矣 三千 五百"),
    ],
)
@slow
def test_a_novels_core_has_its_names_and_no_function_words(data, file, names, function_words):
    corpus = read(data / "texts" / file)
    shown = maps.choose_words(VectorSpace.of(train(corpus, model="svd"), corpus), 100_000)
    assert set(names.split()) <= set(shown.words[: shown.core])
    assert not set(function_words.split()) & set(shown.words[: shown.core])
    assert sorted(shown.words) == sorted(shown.space.embeddings.words)


def test_without_a_text_numerals_and_function_words_still_give_way():
    left_out = ["</s>", "the", ",", "Its", "25", "1990s", "٣", "三千", "x"]
    words = [*left_out, *(f"word{number}" for number in range(900))]
    vectors = np.random.default_rng(0).normal(size=(len(words), 10)).astype(np.float32)
    shown = settled(VectorSpace("file", Embeddings(words, vectors), is_imported=True))
    assert shown.core == 500 and min(shown.indices(left_out)) >= 900 and shown.regions


def test_a_page_has_no_regions_and_no_region_is_named_by_function_words(world, world_run):
    page = corpus_of(made_up_world(100))
    shown = settled(VectorSpace.of(train(page, model="svd"), page))
    assert shown.can_settle and not shown.regions

    found = settled(VectorSpace.of(world_run, world)).regions
    names = {word for region in found for word in region.name.split(" · ")}
    assert len(found) >= 8 and not names & {"and", "among", "the", "five", "seven", "three"}


def test_an_outlying_cluster_takes_little_of_the_room():
    draw = np.random.default_rng(0)
    vectors = np.zeros((320, 12), np.float32)
    vectors[:300, :6] = draw.normal(size=(300, 6))
    vectors[300:, 6:] = 1 + 0.1 * draw.normal(size=(20, 6))
    start, _ = projection.pca(vectors)
    points = neighbour_layout.settle(unit(vectors), start, lambda: None, from_settled=False)
    assert np.ptp(points[:300], axis=0).prod() / np.ptp(points, axis=0).prod() > 0.7


def test_a_region_is_not_named_by_two_forms_of_one_word():
    words = [f"{stem}{ending}" for stem in ("price", "sailor") for ending in range(30)]
    words[29] = "cost"
    points = np.random.default_rng(0).normal(size=(60, 2))
    points[:30] = 100 + 0.01 * points[:30]
    vectors = np.repeat(np.eye(2), 30, axis=0)
    first, *_ = regions.find_regions(words, vectors, points, np.ones(60), None)
    assert first.name == "price0 · cost"
