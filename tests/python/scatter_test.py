import numpy as np
import pytest
from support import assert_same_array

import noisec

SCRIPT = """
param forest: image = 1 in [0, 1]
output height = x + 2 * y
output trees = scatter(frequency: 1 / 8, seed: 9, apart: 4, keep: pixels(forest, filter: constant))
output id: u32 = cell_id(frequency: 1 / 8, seed: 9)
output centre: f64 = cell_center(frequency: 1 / 8, seed: 9)
"""


@pytest.fixture(scope="module")
def program():
    return noisec.compile(SCRIPT)


@pytest.mark.parametrize("low, high", [((-40, 3), (90, 100)), ((-40, 3, 10), (10, 50, 45))])
def test_the_points_are_those_of_the_cells(program, low, high):
    trees = program.scatter(low, high, fields=["id", "centre"], seed=3)
    assert len(trees) > 50 and trees.positions.shape == (len(trees), len(low))
    assert ((trees.positions >= low) & (trees.positions < high)).all()
    assert_same_array(trees.ids, trees.fields["id"])
    assert_same_array(trees.positions, trees.fields["centre"])
    assert set(trees.ids) != set(program.scatter(low, high, seed=4).ids)


def test_chunks_list_the_points_of_the_whole(program):
    whole = program.scatter((0, 0), (100, 100), "trees")
    parts = [program.scatter((x, 0), (x + 25, 100)).ids for x in range(0, 100, 25)]
    assert sorted(np.concatenate(parts)) == sorted(whole.ids)
    assert whole.fields == {}


def test_data_reaches_keep(program):
    left = np.array([[1] * 50 + [0]], np.float32)
    trees = program.scatter((0, 0), (100, 100), fields="height", data={"forest": left})
    assert 40 < trees.positions[:, 0].max() < 50
    assert_same_array(trees.fields["height"], program.sample(trees.positions))


def test_no_points(program):
    trees = program.scatter((0, 0), (99, 99), fields=["centre"], parameters={"forest": 0})
    assert trees.positions.shape == trees.fields["centre"].shape == (0, 2)


def test_a_scatter_is_not_among_the_fields(program):
    assert program.outputs["trees"].is_scatter
    assert list(program.fill_many((80, 80))) == ["height", "id", "centre"]
    assert "Also: trees" in program._repr_html_()
    alone = program.specialized(outputs="trees")
    assert alone._repr_png_() is None
    for call in alone.fill, alone.fill_many, alone.to_dask:
        with pytest.raises(noisec.ArgumentError, match="scatter"):
            call((80, 80))
    with pytest.raises(noisec.ArgumentError, match="none of the outputs"):
        noisec.compile("x").scatter((0, 0), (1, 1))


@pytest.mark.parametrize(
    "high, options, message",
    [
        ((1e9, 1e9), {}, "cells"),
        ((80, 80), {"most_cells": 50}, "cells"),
        ((80, 80), {"most_cells": 0}, "most_cells must be at least 1"),
        ((8, np.nan), {}, "box"),
        ((8, 8, 8), {}, "not 2 and 3"),
        (8, {}, r"\(x, y\)"),
        ((8, "8"), {}, "a number"),
        ((8, 8), {"output": "height"}, "scatter"),
        ((8, 8), {"fields": ["nothing"]}, "nothing"),
        ((8, 8), {"fields": ["trees"]}, "scatter"),
    ],
)
def test_a_wrong_call_is_refused(program, high, options, message):
    with pytest.raises(noisec.Error, match=message):
        program.scatter((0, 0), high, **options)
