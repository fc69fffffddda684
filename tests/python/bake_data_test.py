"""Bakes of typed and vector outputs, and with images and volumes."""

import shutil

import numpy as np
import pytest
import xarray
import zarr
from support import assert_same_array, chunks_of, files_of

import noisec
from noisec import Grid, Pixels

SCRIPT = """
param mask: image = 0
param rock: volume = 0
output block: u8 = 255 * pixels(mask, edge: repeat)
output exact: f64 = x / 3 + pixels(mask)
output place: i32 = p
output flow = vec3(x, y, pixels(mask))
output deep = pixels(rock, edge: mirror)
output trees = scatter(frequency: 1)
"""
FIELDS = ["block", "exact", "flow", "place"]
GRID = Grid((21, 13), start=(-4, 2))
MASK = np.random.default_rng(0).integers(0, 2, (6, 5)).astype(np.uint8) * 255
DATA = {"mask": Pixels(MASK[::-1], origin=(2, -1))}
QUIET = {"workers": 1, "progress": False}


@pytest.fixture(scope="module")
def program():
    return noisec.compile(SCRIPT)


@pytest.fixture(scope="module")
def baked(program, tmp_path_factory):
    folder = tmp_path_factory.mktemp("baked")
    program.bake(GRID, folder, FIELDS, data=DATA, chunks=8, pyramid=1, **QUIET)
    return folder


@pytest.fixture
def store(baked, tmp_path):
    return shutil.copytree(baked, tmp_path / "store")


def assert_holds_the_fill(store, program):
    root = zarr.open_consolidated(str(store), mode="r")
    for level in 0, 1:
        filled = program.fill_many(GRID.coarser(level), FIELDS, data=DATA, lod=bool(level))
        for name, values in filled.items():
            assert_same_array(root[f"{level}/{name}"][:], values)


def test_a_bake_keeps_types_and_components(baked, program):
    assert_holds_the_fill(baked, program)
    level = xarray.open_zarr(str(baked), group="0")
    assert (level.place.dims, level.flow.dims) == (("y", "x", "vec2"), ("y", "x", "vec3"))
    assert_same_array(level.block.values, program.fill(GRID, data=DATA))


def test_a_volume_without_compression(program, tmp_path):
    data = {"rock": np.arange(24.0).reshape(2, 3, 4).T}
    names = ["deep", "place"]
    program.bake((5, 4, 3), tmp_path, names, data=data, chunks=2, compression="none", **QUIET)
    for name, values in program.fill_many((5, 4, 3), names, data=data).items():
        assert_same_array(zarr.open(str(tmp_path))[f"0/{name}"][:], values)


@pytest.mark.parametrize("damage", [None, b"", b"\x93NUMPY", "other"])
def test_it_resumes_with_the_same_data_in_any_layout(store, program, damage):
    (store / "0/flow/1/2/0").unlink()
    if damage == "other":
        np.save(store / "data/mask.npy", MASK)
    elif damage is not None:
        (store / "data/mask.npy").write_bytes(damage)
    same = {"mask": Pixels(np.asfortranarray(MASK[::-1]), origin=(2, -1))}
    result = program.bake(GRID, store, FIELDS, data=same, pyramid=1, **QUIET)
    assert (result.kept, result.written) == (7, 1)
    assert_holds_the_fill(store, program)
    assert_same_array(np.load(store / "data/mask.npy"), MASK[::-1])


@pytest.mark.parametrize(
    "data, name",
    [
        (None, "mask"),
        ({"mask": Pixels(MASK, (2, -1))}, "mask"),
        ({"mask": MASK[::-1]}, "mask"),
        ({"mask": Pixels(MASK[::-1].reshape(5, 6), (2, -1))}, "mask"),
        ({**DATA, "rock": np.ones((1, 1, 1))}, "rock"),
    ],
)
def test_other_data_is_refused(store, program, data, name):
    before = files_of(store)
    with pytest.raises(noisec.BakeError, match=f"other inputs.*\n  the data of {name}: "):
        program.bake(GRID, store, FIELDS, data=data, **QUIET)
    assert files_of(store) == before


def test_a_copy_that_changes_under_a_bake_stops_it(program, tmp_path):
    def spoil(_progress):
        np.save(tmp_path / "data/mask.npy", MASK)

    with pytest.raises(noisec.BakeError, match="not the data that this bake began with"):
        program.bake(GRID, tmp_path, data=DATA, workers=1, progress=spoil)
    assert not chunks_of(tmp_path)


@pytest.mark.parametrize(
    "options, message",
    [
        ({"data": {"mask": np.ones((2, 2, 2))}}, "image"),
        ({"outputs": "trees"}, "scatter"),
        ({"outputs": "place", "chunks": 2**14}, "at most 1 GiB"),
    ],
)
def test_a_wrong_bake_writes_nothing(program, tmp_path, options, message):
    with pytest.raises(noisec.ArgumentError, match=message):
        program.bake((2**14, 2**14), tmp_path / "new", **options, **QUIET)
    assert not (tmp_path / "new").exists()
