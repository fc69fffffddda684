"""Typed and vector outputs."""

import json
import re
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from PIL import Image
from rendering import chunks, floats, levels, pixels, printed, refusal, render, statistics, tiffinfo

Y, X = np.indices((3, 5))
GRID = "--size 5x3"
# The wider types get values that an f32 cannot hold.
FIRST = {"u8": 200, "u16": 60000, "i32": -2000000001, "u32": 4000000001, "f64": 2**40 + 0.5}
DTYPES = {"u8": "u1", "u16": "u2", "i32": "i4", "u32": "u4", "f64": "f8", "f32": "f4"}


def typed(kind, name="v"):
    return f"output {name}: {kind} = x + 10 * y + {FIRST.get(kind, 0.5)}\n"


def expected(kind):
    return (X + 10 * Y + FIRST.get(kind, 0.5)).astype(DTYPES[kind])


def tiff_values(name, dtype):
    """By libtiff's dump of the decoded bytes."""
    dump = tiffinfo(name, "-d").split("Strip 0:")[1]
    return np.frombuffer(bytes.fromhex(dump), dtype)


@pytest.mark.parametrize("kind", DTYPES)
def test_npy_and_tiff_keep_the_type(kind):
    values = floats(typed(kind), GRID)
    assert values.dtype == DTYPES[kind]
    assert_array_equal(values, expected(kind))

    render(typed(kind), f"{GRID} -o a.tif")
    info = tiffinfo("a.tif")
    assert f"Bits/Sample: {kind[1:]}" in info
    sample_format = {"u": "unsigned integer", "i": "signed integer", "f": "IEEE floating point"}
    assert f"Sample Format: {sample_format[kind[0]]}" in info
    assert_array_equal(tiff_values("a.tif", DTYPES[kind]), expected(kind).ravel())

    render(typed(kind), f"{GRID} -o a.f32")
    assert_array_equal(np.fromfile("a.f32", "f4"), expected(kind).astype("f4").ravel())


@pytest.mark.parametrize("kind", DTYPES)
def test_sample_prints_every_digit(kind):
    assert printed("sample", typed(kind), "--at 4,2") == f"{expected(kind)[2, 4].item()}\n"


@pytest.mark.parametrize(
    "a, b, dtype",
    [("u8", "u16", "u2"), ("i32", "u16", "i4"), ("u8", "f32", "f4"), ("u32", "i32", "f8")]
    + [("f32", "u32", "f8"), ("u32", "u32", "u4")],
)
def test_fields_of_two_types_share_one_that_holds_both(a, b, dtype):
    values = floats(typed(a, "a") + typed(b, "b"), f"{GRID} --field a,b")
    assert values.dtype == dtype
    assert_array_equal(values, np.dstack([expected(a), expected(b)]))


def test_the_components_of_a_vector_are_the_last_axis():
    script = "output q: i32 = p output h = 0.5"
    assert_array_equal(floats(script, GRID), np.dstack([X, Y]))
    assert_array_equal(floats(script, f"{GRID} --field h,q"), np.dstack([X * 0 + 0.5, X, Y]))
    volume = floats(script, "--size 2x3x4")
    assert volume.dtype == "i4"
    assert_array_equal(volume, np.stack(np.indices((4, 3, 2))[::-1], axis=-1))
    assert_array_equal(
        floats(script, "--size 2x3x4 --slice x=1"), volume[:, ::-1, 1].swapaxes(0, 1)
    )

    render(script, f"{GRID} -o a.tif")
    assert "Samples/Pixel: 2" in tiffinfo("a.tif")
    assert_array_equal(tiff_values("a.tif", "i4"), np.dstack([X, Y]).ravel())
    assert re.findall("field: (.*)", render(script, f"{GRID} --stats")) == ["q.x", "q.y"]
    assert printed("sample", "output q: f64 = p", "--at 0.1,2,-3e-9") == "0.1,2,-3e-09\n"


def test_a_vector_of_many_bands_stays_in_order():
    values = floats("output q: u16 = p", "--size 1500x1000")
    assert_array_equal(values, np.dstack(np.indices((1000, 1500))[::-1]))


@pytest.mark.parametrize("kind", ["u8", "u16"])
def test_a_png_holds_small_integers_as_they_are(kind):
    assert_array_equal(pixels(typed(kind), GRID), expected(kind))
    assert pixels(typed(kind), f"{GRID} --normalize --bits 8")[[0, -1], [0, -1]].tolist() == [
        0,
        255,
    ]


def test_a_vec3_is_a_colour():
    waves = "vec3(simplex(0.1), 0.5 * simplex(0.1, seed: 1), 0.25)"
    for script, ends in [(f"abs({waves})", (0, 1)), (waves, (-1, 1)), (f"9 * {waves}", None)]:
        values = floats(script, "--size 40x30")
        low, high = ends or (float(values.min()), float(values.max()))
        assert_array_equal(pixels(script, "--size 40x30"), levels(values, low, high, 255))
    colours = pixels("output c: u8 = vec3(x, y, 250)", GRID)
    assert_array_equal(colours, np.dstack([X, Y, X * 0 + 250]))


@pytest.mark.parametrize(
    "options", ["-o a.png", "-o a.exr", "-o a.r16", "-o a.npy --erode 1", "-o a.vox --size 2x2x2"]
)
def test_a_vector_is_refused_where_it_does_not_fit(options):
    assert "'q' is a vec" in refusal(2, "render", "output q = p", options)


def test_typed_heights_can_be_shaded_eroded_and_counted():
    script = "output h: u16 = 1000 + 500 * simplex(0.05) output same = floor(h)"
    for options in ["--style biomes", "--style slope --erode 2"]:
        first = pixels(script, f"--size 64x64 {options}").copy()
        assert_array_equal(first, pixels(script, f"--size 64x64 --field same {options}"))
    assert floats(script, "--size 64x64 --erode 2").dtype == "f4"
    assert statistics(typed("u16"), GRID)["maximum"] == "60024"


def vox(script, options):
    render(script, f"-o a.vox {options}")
    model = chunks(Path("a.vox").read_bytes()[8:])[b"MAIN"][1]
    voxels = np.frombuffer(model[b"XYZI"][0][4:], "u1").reshape(-1, 4)
    return voxels, np.frombuffer(model[b"RGBA"][0], "u1").reshape(256, 4).astype(int)


@pytest.mark.parametrize("kind", ["u8", "i32"])
def test_a_vox_takes_block_ids(kind):
    voxels, palette = vox(f"output b: {kind} = x + 16 * y", "--size 16x16x1")
    assert voxels.tolist() == [[i % 16, 0, i // 16, i] for i in range(1, 256)]
    assert len(np.unique(palette[:255], axis=0)) == 255 and (palette[:255, 3] == 255).all()
    stone, dirt, grass, water, sand, snow, wood, leaves, rock = palette[:9, :3]
    assert np.ptp(stone) < 10 and np.ptp(rock) < 15 and rock.max() < stone.min() < 200 < snow.min()
    assert grass.argmax() == leaves.argmax() == 1 and water.argmax() == 2
    assert all(red > green > blue for red, green, blue in [dirt, sand, wood])


def test_an_id_that_no_byte_holds_is_refused_unless_a_threshold_makes_it_a_density():
    grid = "--size 4x1x1"
    for value, first_bad in [("254 + x", 256), ("x - 1", -1)]:
        message = refusal(1, "render", f"output b: i32 = {value}", f"{grid} -o a.vox")
        assert f"block id {first_bad}," in message
    voxels, _ = vox("output b: i32 = 254 + x", f"{grid} --threshold 255")
    assert voxels[:, 0].tolist() == [2, 3]


def test_a_png_of_blocks_has_their_colours():
    for block, strongest in [(2, 0), (3, 1), (4, 2)]:
        render(f"output b: u8 = {block}", "--size 3x3x3 -o a.png")
        image = np.asarray(Image.open("a.png"))
        assert image[image[..., 3] > 0, :3].mean(axis=0).argmax() == strongest


def test_explain_and_bench_name_the_types_and_the_reads():
    script = """
        let cells = over_cells(simplex(seed: site_id), frequency: 0.01, combine: sum, radius: 1)
        let top = surface(simplex() - y, top: 8, bottom: -8)
        output block: u8 = interpolate(perlin(), 4) + cells + top
        output q = p
        output trees = scatter(frequency: 0.1)"""
    text = printed("explain", script)
    for line in [
        "block +2D and 3D +u8",
        "q +2D and 3D +vec2 in 2D, vec3 in 3D",
        "trees +2D and 3D +scatter",
        "interpolate in block +up to 4 reads",
        "over_cells in cells +up to 9 reads",
        r"surface in top +up to \d+ reads",
    ]:
        assert re.search(line, text), text
    for field, kind in [("block", "u8"), ("q", "vec2")]:
        options = f"--field {field} --size 8x8 --seconds 0.01 --json"
        report = json.loads(printed("bench", script, options))
        assert (report["type"], report["samples"]) == (kind, 64 * report["fills"])
