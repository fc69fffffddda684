"""Images and volumes as arrays."""

import gc
import pickle
import tracemalloc

import numpy as np
import pytest
from support import LAYOUTS, assert_same_bits

import noisec
from noisec import Grid, Pixels

SCRIPT = """
param mask: image = -1
param rock: volume = 0
param gain = 1
output shown = gain * pixels(mask, filter: constant, edge: default)
output deep = pixels(rock, filter: constant)
"""
IMAGE = np.arange(35, dtype=np.float32).reshape(5, 7)
VOLUME = np.arange(60, dtype=np.float32).reshape(3, 4, 5)


@pytest.fixture(scope="module")
def program():
    return noisec.compile(SCRIPT)


def shown(program, image, **options):
    return program.fill(np.shape(image)[::-1], data={"mask": image}, **options)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_any_layout_is_read(program, layout):
    assert_same_bits(shown(program, layout(IMAGE)), IMAGE)
    assert_same_bits(program.fill((5, 4, 3), "deep", data={"rock": layout(VOLUME)}), VOLUME)


@pytest.mark.parametrize("dtype, top", [(np.uint8, 255), (np.uint16, 65535), (np.float32, 1)])
@pytest.mark.parametrize("backend", ["scalar", "simd", "jit"])
@pytest.mark.parametrize(
    "view",
    [
        lambda image: image[::-1],
        lambda image: image[::-2, ::-3].T,
        lambda image: image[2:3, 1:],
        lambda image: np.broadcast_to(image[1], (4, 7)),
        lambda image: np.broadcast_to(image[1:2, 1:2], (4, 7)),
    ],
)
def test_a_view_is_read_in_place(program, view, backend, dtype, top):
    whole = np.zeros((5, 7), dtype)
    pixels = Pixels(view(whole))
    whole[...] = IMAGE
    found = program.fill(view(whole).shape[::-1], data={"mask": pixels}, backend=backend)
    np.testing.assert_allclose(found, view(IMAGE) / top, rtol=2e-7)


def test_a_bare_array_is_not_copied(program):
    image = np.zeros((2048, 2048), np.uint16)[::-1, ::2]
    tracemalloc.start()
    try:
        program.fill((4, 4), data={"mask": image})
        assert tracemalloc.get_traced_memory()[1] < image.size // 4
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("dtype", ["f8", "f2", ">f4", "i2", "i8", "u4", "?"])
def test_other_numbers_keep_their_values(program, dtype):
    assert_same_bits(shown(program, IMAGE.astype(dtype)), IMAGE.astype(dtype).astype(np.float32))


def test_the_byte_order_of_uint16_does_not_change_its_meaning(program):
    assert_same_bits(shown(program, IMAGE.astype(">u2")), shown(program, IMAGE.astype("<u2")))


def test_an_origin_and_a_default(program):
    pixels = pickle.loads(pickle.dumps(Pixels(IMAGE[::-1], origin=(-2, 1))))
    expected = np.full((7, 8), 9, np.float32)
    expected[1:6, :5] = IMAGE[::-1, 2:]
    assert_same_bits(program.fill((8, 7), data={"mask": pixels}, parameters={"mask": 9}), expected)
    assert (program.fill((8, 7)) == -1).all()


def test_a_converted_copy_outlives_a_watched_call(program):
    def churn(_done):
        gc.collect()
        np.full((600, 600), 5, np.float32)

    image = np.random.default_rng(0).random((600, 600))
    found = shown(program, image, backend="scalar", progress=churn, parameters={"gain": 2})
    assert_same_bits(found, 2 * image.astype(np.float32))


def test_every_call_takes_data(program):
    data, size = {"mask": Pixels(IMAGE, origin=(0, 0))}, (7, 5)
    assert_same_bits(program.fill_many(size, "shown", data=data)["shown"], IMAGE)
    assert program.sample([3, 2], data=data) == IMAGE[2, 3]
    assert program.sample_many([3, 2], "shown", data=data)["shown"] == IMAGE[2, 3]
    assert program.range(size, data=data).max >= IMAGE.max()
    look = {"style": "gray", "range": (0, 34)}
    assert (program.draw_map(size, data=data, **look) == noisec.draw_map(IMAGE, **look)).all()

    tiled = noisec.compile("param mask: image = 0\noutput o = pixels(mask, edge: repeat)")
    assert tiled.typical_range(data=data)[1] > 20
    assert tiled.typical_rise(size, data={"mask": 1000 * IMAGE}) > 1000


@pytest.mark.parametrize("many", [False, True])
def test_a_lazy_array_keeps_a_copy(program, many):
    image = IMAGE.copy()

    def lazy():
        options = {"data": {"mask": image}, "chunks": 3}
        if many:
            return program.to_dask_many((7, 5, 1), **options)["shown"][0]
        return program.to_dask((7, 5), **options)

    first, again = lazy(), lazy()
    image[4, 6] = 0
    assert first.name == again.name != lazy().name
    if not many:
        assert_same_bits(first, IMAGE)
    assert first[0, 6].compute() == 6


def test_a_lazy_array_has_its_data_once(program):
    image = np.zeros((256, 256), np.float32)
    graph = dict(program.to_dask(Grid((256, 256)), data={"mask": image}, chunks=64).dask)
    assert sum(len(pickle.dumps(task)) > image.nbytes for task in graph.values()) == 1


def test_the_kinds_are_described(program):
    assert [found.kind for found in program.parameters.values()] == ["image", "volume", "number"]
    assert "image: any number" in program._repr_html_()


@pytest.mark.parametrize(
    "options, error, message",
    [
        ({"data": {"mask": IMAGE[0]}}, ValueError, r"data\['mask'\] .* shape is \(7,\)"),
        ({"data": {"mask": 0.5}}, ValueError, r"shape is \(\)"),
        ({"data": {"mask": IMAGE[:0]}}, ValueError, "has no pixels"),
        ({"data": {"mask": VOLUME}}, ValueError, "'mask'.* image"),
        ({"data": {"rock": IMAGE}}, ValueError, "'rock'.* volume"),
        ({"data": {"gain": IMAGE}}, ValueError, "'gain'"),
        ({"data": {"musk": IMAGE}}, ValueError, "'musk'"),
        ({"data": {"mask": IMAGE * 1j}}, TypeError, "real, not complex"),
        ({"data": {"mask": [[1, 2], [3]]}}, TypeError, "rows of one length"),
        ({"data": {"mask": "mask.png"}}, TypeError, "must be numbers"),
        ({"data": {"mask": np.ma.array(IMAGE)}}, TypeError, "masked"),
        ({"data": {1: IMAGE}}, TypeError, "name"),
        ({"data": IMAGE}, TypeError, "a mapping"),
        ({"parameters": {"mask": IMAGE}}, TypeError, "data="),
        ({"parameters": {"mask": Pixels(IMAGE)}}, TypeError, "data="),
    ],
)
def test_wrong_data_is_refused(program, options, error, message):
    out = np.full((5, 7), 3, np.float32)
    for call in (lambda: program.fill((7, 5), out=out, **options)), (
        lambda: program.to_dask((7, 5), **options)
    ):
        with pytest.raises(error, match=message) as caught:
            call()
        assert isinstance(caught.value, noisec.Error)
    assert (out == 3).all()


@pytest.mark.parametrize("origin, message", [((1, 2, 3), "needs 2 numbers"), (0.5, "an integer")])
def test_a_wrong_origin_is_refused(origin, message):
    with pytest.raises(noisec.Error, match=message):
        Pixels(IMAGE, origin)


def test_data_may_not_be_written_over(program):
    image = IMAGE.copy()
    with pytest.raises(noisec.ArgumentError, match="overlap"):
        shown(program, image[::-1], out=image)
    with pytest.raises(noisec.ArgumentError, match="overlap"):
        program.fill_many((7, 5), "shown", data={"mask": image}, out={"shown": image})
    assert_same_bits(image, IMAGE)
