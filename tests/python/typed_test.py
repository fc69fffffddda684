"""Outputs with a type, and vectors."""

import dask
import numpy as np
import pytest
from support import assert_same_array, random_index

import noisec

SCRIPT = """
output byte: u8 = 40 * x - y
output word: u16 = 9000 * x - y
output signed: i32 = 1000000001 * (x - y)
output unsigned: u32 = 1000000001 * (x - y)
output exact: f64 = x + y * 0.1
output place: f64 = p
output colour: u8 = vec3(x, y, 7)
output plain = x - y
"""
SIZE = (9, 6)
Y, X = np.indices(SIZE[::-1], float)


def saturated(values, dtype):
    return np.clip(values, np.iinfo(dtype).min, np.iinfo(dtype).max).astype(dtype)


EXPECTED = {
    "byte": saturated(40 * X - Y, np.uint8),
    "word": saturated(9000 * X - Y, np.uint16),
    "signed": saturated(1000000001 * (X - Y), np.int32),
    "unsigned": saturated(1000000001 * (X - Y), np.uint32),
    "exact": X + Y * 0.1,
    "place": np.stack([X, Y], -1),
    "colour": np.stack([X, Y, 0 * X + 7], -1).astype(np.uint8),
    "plain": (X - Y).astype(np.float32),
}


@pytest.fixture(scope="module")
def program():
    return noisec.compile(SCRIPT)


@pytest.mark.parametrize("name", EXPECTED)
def test_each_call_keeps_the_type_and_the_components(program, name):
    for found in (
        program.fill(SIZE, name),
        program.fill_many(SIZE)[name],
        program.sample(x=X, y=Y, output=name),
        program.sample_many(x=X, y=Y)[name],
        program.to_dask(SIZE, name, chunks=4),
        program.to_dask_many(SIZE, chunks=4)[name],
    ):
        assert (found.dtype, found.shape) == (EXPECTED[name].dtype, EXPECTED[name].shape)
        assert_same_array(found, EXPECTED[name])
    assert program.outputs[name].dtype == EXPECTED[name].dtype


def test_the_first_output_and_a_volume(program):
    assert_same_array(program.fill(SIZE), EXPECTED["byte"])
    assert_same_array(program.sample([1.5, 2, 3], "place"), np.array([1.5, 2, 3]))
    assert program.fill((4, 3, 2), "place")[1, 2, 3].tolist() == [3, 2, 1]
    assert program.fill((0, 3), "colour").shape == (3, 0, 3)
    place = program.outputs["place"]
    assert (place.components_2d, place.components_3d, place.is_scatter) == (2, 3, False)
    assert program._repr_html_().count("<img") == len(EXPECTED)


@pytest.mark.parametrize("name", EXPECTED)
@pytest.mark.parametrize("as_floats", [False, True])
def test_out_has_the_outputs_dtype_or_float32(program, name, as_floats):
    expected = EXPECTED[name].astype(np.float32) if as_floats else EXPECTED[name]
    atlas = np.full((20, 10, *expected.shape[2:]), 3, expected.dtype)
    view = atlas[1:19:2, 2:8].swapaxes(0, 1)
    assert program.fill(SIZE, name, out=view) is view
    assert_same_array(view, expected)
    view[...] = 3
    assert (atlas == 3).all()

    out = np.empty_like(expected)
    program.sample(x=X, y=Y, output=name, out=out)
    assert_same_array(out, expected)


def test_strides_are_shared_in_samples(program):
    names = "byte", "place"
    out = {name: np.empty_like(EXPECTED[name].repeat(2, 1))[:, ::2] for name in names}
    program.fill_many(SIZE, names, out=out)
    for name in names:
        assert_same_array(out[name], EXPECTED[name])


@pytest.mark.parametrize(
    "name, out, message",
    [
        ("byte", np.zeros((6, 9), np.uint16), "dtype uint8, not uint16"),
        ("plain", np.zeros((6, 9), np.uint8), "dtype float32, not uint8"),
        ("colour", np.zeros((6, 9), np.float32), r"shape \(6, 9, 3\)"),
        ("colour", np.zeros((6, 9, 4), np.uint8)[..., :3], "3 bytes in one piece"),
        ("colour", np.zeros((3, 6, 9), np.uint8).transpose(1, 2, 0), "3 bytes in one piece"),
        ("colour", np.zeros((6, 9, 3), np.uint8)[..., ::-1], "3 bytes in one piece"),
    ],
)
def test_an_out_that_does_not_fit_is_refused(program, name, out, message):
    with pytest.raises(noisec.Error, match=message):
        program.fill(SIZE, name, out=out)
    assert not out.any()


@pytest.mark.parametrize("many", [False, True])
def test_random_indices_of_a_lazy_vector_are_those_of_numpy(program, many):
    size, random = (19, 12, 9), np.random.default_rng(1)
    whole = program.to_dask_many(size, None if many else "place", chunks=8)["place"]
    filled = program.fill(size, "place")
    for index in np.s_[..., [2, 0, 0, 1]], np.s_[..., None], np.s_[..., 1, None], np.s_[1, 2, 3, 0]:
        assert_same_array(whole[index].compute(scheduler="sync"), filled[index])
    for _ in range(60):
        lazy, expected = whole, filled
        for _ in range(3):
            index = random_index(random, expected.shape)
            lazy, expected = lazy[index], expected[index]
        assert lazy.shape == expected.shape
        assert_same_array(lazy.compute(scheduler="sync"), expected)


def test_lazy_outputs_of_all_forms_share_each_fill(program, fills):
    lazy = program.to_dask_many((10**6, 10**6))
    byte, down = dask.compute(lazy["byte"][5, 1:4], lazy["place"][..., 1][5, 1:4])
    assert (byte.tolist(), down.tolist(), fills) == ([35, 75, 115], [5, 5, 5], [3])


def test_chunks_in_bytes_count_whole_samples(program):
    assert program.to_dask((99, 99), "place", chunks="1 KiB").chunksize == (8, 8, 2)
    assert program.to_dask((99, 99), "byte", chunks="1 KiB").chunksize == (32, 32)


def test_xarray_takes_a_lazy_vector(program):
    import xarray

    array = xarray.DataArray(program.to_dask(SIZE, "colour", chunks=4), dims=["y", "x", "rgb"])
    assert_same_array(array.isel(rgb=1, x=slice(2, 7)).values, EXPECTED["colour"][:, 2:7, 1])


def test_the_new_kinds_of_detail():
    program = noisec.compile(
        "output a = interpolate(perlin(0.1), 4) + over_cells(site.x, frequency: 0.01)"
        " + surface(perlin(0.1) - y, top: 8, bottom: 0)"
    )
    kinds = {detail.kind for detail in program.explain().details}
    assert kinds == {"interpolate", "over_cells", "surface"}
