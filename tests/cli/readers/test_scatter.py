"""`noisec scatter`."""

import json
from pathlib import Path

import numpy as np
import pytest
from rendering import printed, refusal

FOREST = """
    param share = 0.5
    let centre = cell_center(frequency: 1 / 8, seed: 9)
    output height = 30 * simplex(0.01)
    output trees = scatter(frequency: 1 / 8, seed: 9, keep: share)
    output rocks = scatter(frequency: 1 / 20)
    output own_id: u32 = cell_id(frequency: 1 / 8, seed: 9)
    output place: f64 = p
"""


def table(options, script=FOREST):
    heading, *rows = printed("scatter", script, options).splitlines()
    return heading, [row.split(",") for row in rows]


@pytest.mark.parametrize("size, axes", [("90x70", "xy"), ("40x30x50", "xyz")])
def test_it_lists_the_points_in_the_box_with_the_fields_that_are_asked_for(size, axes):
    dims = len(axes)
    origin = [-20.5, 1e6, 3][:dims]
    box = f"--size {size} --origin={','.join(map(str, origin))}"
    heading, rows = table(f"{box} --seed 5 --field own_id,place --field height -o -")
    assert heading.split(",") == [*axes, "id", "own_id", *(f"place.{a}" for a in axes), "height"]
    assert len(rows) > 20
    positions = np.array([row[:dims] for row in rows], float) - origin
    assert (positions >= 0).all() and (positions < [int(side) for side in size.split("x")]).all()
    for row in rows:
        assert row[dims] == row[dims + 1] and row[:dims] == row[dims + 2 : -1]

    # The digits are exact, so the table is a file of points.
    assert printed("scatter", FOREST, f"{box} --seed 5 -o trees.csv") == ""
    heights = printed("sample", FOREST, "--points trees.csv --seed 5").split()
    assert heights == [row[-1] for row in rows]
    assert Path("trees.csv").read_text() == printed("scatter", FOREST, f"{box} --seed 5")


def test_chunks_list_the_points_of_the_whole():
    grid = "--origin 0.1,0.2 --step 0.7"
    pieces = [table(f"{grid} --size 100x50 --start={x},{y}")[1] for x in (-100, 0) for y in (0, 50)]
    assert all(pieces)
    assert sorted(sum(pieces, [])) == sorted(table(f"{grid} --size 200x100 --start=-100,0")[1])


def test_the_seed_the_parameters_and_the_field_choose_the_points():
    count = len(table("")[1])
    assert count == pytest.approx(64 * 64 / 2, rel=0.1)
    assert len(table("--set share=1")[1]) == pytest.approx(2 * count, rel=0.1)
    assert table("--set share=0 --field height") == ("x,y,id,height", [])
    assert table("--seed 1") != table("") == table("--field trees") == table("--backend scalar")
    heading, rocks = table("--field height,rocks")
    assert heading == "x,y,id,height" and len(rocks) == pytest.approx(512**2 / 400, rel=0.1)


def test_a_long_table_keeps_each_field_beside_its_point():
    rows = table("--size 2200x2200 --set share=1 --field own_id")[1]
    assert len(rows) > 70000 and all(row[2] == row[3] for row in rows)


def test_a_mask_places_the_points_of_a_program_file():
    np.save("mask.npy", np.arange(64).reshape(1, 64) >= 32)
    script = """param mask: image = 0
        output trees = scatter(frequency: 0.5, keep: pixels(mask, filter: constant))
        output h = x"""
    printed("export", script, "-o a.nprog")
    rows = table("--size 64x8 --set mask=mask.npy --field h", Path("a.nprog"))[1]
    assert len(rows) > 40 and min(float(row[0]) for row in rows) > 31


@pytest.mark.parametrize(
    "script, options, cause",
    [
        (FOREST, "--size 1000000x1000000", "cells"),
        (FOREST, "--size 9000000000000000000x9000000000000000000x9", "cells"),
        (FOREST, "--step 0", "--step must be above 0"),
        (FOREST, "--field trees,rocks", "several scatters"),
        (FOREST, "--field hieght", "height"),
        (FOREST, "--field height,height", "twice"),
        (FOREST + "output id = 1", "--field id", "a column 'id' already"),
        ("simplex()", "", "no scatter"),
    ],
)
def test_a_wrong_call_writes_nothing(script, options, cause):
    assert cause in refusal(2, "scatter", script, options)
    assert cause in refusal(2, "scatter", script, f"{options} -o a.csv")


def test_a_table_is_not_written_under_the_name_of_another_format():
    assert "cannot end in .npy" in refusal(2, "scatter", FOREST, "-o trees.NPY")


def test_the_other_commands_know_a_scatter():
    for name, options in [("render", "-o a.png"), ("sample", "--at 0,0")]:
        assert "'noisec scatter'" in refusal(2, name, FOREST, f"--field trees {options}")
    assert printed("check", FOREST, "--field trees --size 2x2x2 --lod") == ""
    assert "cost per cell" in printed("explain", FOREST, "--field trees")
    report = json.loads(printed("bench", FOREST, "--field trees --seconds 0.05 --json"))
    assert report["type"] == "scatter"
    assert report["samples"] / report["fills"] == pytest.approx(64 * 64 / 2, rel=0.1)
