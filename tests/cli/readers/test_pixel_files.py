"""`--set NAME=FILE`."""

import json
import os
import struct
import subprocess
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image
from rendering import LANDSCAPE, UNDER_WINE, call, floats, pixels, printed, refusal, render
from writers import png_chunk, write_exr, write_png, write_tiff

IMAGE = "param m: image = 0.25 output h = pixels(m, filter: constant, edge: default)"
VOLUME = IMAGE.replace("image", "volume")
# Not a whole number of tiles, of strips, or of the blocks of an interlaced PNG.
HEIGHT, WIDTH = 37, 43


def noise(dtype, *shape):
    random = np.random.default_rng(1)
    dtype = np.dtype(dtype)
    if dtype.kind in "fc":
        return random.normal(0, 100, shape).astype(dtype)
    if dtype.kind == "b":
        return random.random(shape) < 0.5
    ends = np.iinfo(dtype)
    return random.integers(ends.min, ends.max, shape, dtype.newbyteorder("="), True).astype(dtype)


def picture(dtype, channels):
    return noise(dtype, HEIGHT, WIDTH, channels)


def meaning(values):
    """What the numbers of a file stand for."""
    is_share = values.dtype.kind == "u" and values.itemsize <= 2
    return (values / np.iinfo(values.dtype).max if is_share else values).astype("f4")


def grey(colours):
    if colours.shape[-1] < 3:
        return meaning(colours[..., 0])
    red, green, blue = (colours[..., i].astype(float) for i in range(3))
    full = np.iinfo(colours.dtype).max if colours.dtype.kind == "u" else 1
    return ((0.2126 * red + 0.7152 * green + 0.0722 * blue) / full).astype("f4")


def check(name, expected):
    """It also checks that the data ends where it should."""
    size = "x".join(str(side + 1) for side in expected.shape[::-1])
    found = floats(VOLUME if expected.ndim == 3 else IMAGE, f"--set m={name} --size {size}")
    assert_array_equal(found, np.pad(expected, (0, 1), constant_values=0.25))


@pytest.mark.parametrize("interlaced", [False, True])
@pytest.mark.parametrize("channels", [1, 2, 3, 4])
@pytest.mark.parametrize("dtype", ["u1", "u2"])
def test_a_png_of_any_colour_type(dtype, channels, interlaced):
    values = picture(dtype, channels)
    gamma = png_chunk(b"gAMA", struct.pack(">I", 45455))
    write_png("a.png", values, 8 * values.itemsize, interlaced, gamma)
    check("a.png", grey(values))


@pytest.mark.parametrize("bits", [1, 2, 4])
def test_a_png_of_few_bits_still_spans_0_to_1(bits):
    values = picture("u1", 1) % 2**bits
    write_png("a.png", values, bits, interlaced=True, extra=png_chunk(b"tRNS", b"\0\1"))
    check("a.png", (values[..., 0] / (2**bits - 1)).astype("f4"))


@pytest.mark.parametrize("name", ["a.png", "a.tif"])
@pytest.mark.parametrize("colours", [4, 200])
def test_a_palette_gives_its_colours(name, colours):
    palette = noise("u1", colours, 3)
    indices = picture("u1", 1)[..., 0] % colours
    image = Image.fromarray(indices, "P")
    image.putpalette(palette.tobytes())
    image.save(name, **({"transparency": 1} if name == "a.png" else {}))
    check(name, grey(palette[indices]))


def test_a_grey_pixel_among_colours_has_the_value_that_a_grey_file_gives():
    ramp = np.arange(65536, dtype="u2").reshape(256, 256, 1)
    write_png("grey.png", ramp, 16)
    write_png("colour.png", ramp.repeat(3, axis=2), 16)
    check("grey.png", grey(ramp))
    check("colour.png", grey(ramp))


@pytest.mark.parametrize(
    "layout", ["", "-c lzw:2 -r 5", "-c zip -t -w 16 -l 32", "-c packbits -B", "-c zip -8 -t"]
)
@pytest.mark.parametrize(
    "dtype, channels",
    [("u1", 1), ("u1", 2), ("u1", 4), ("u2", 1), ("u2", 3), ("i2", 1), ("u4", 1), ("i4", 1)]
    + [("f2", 1), ("f4", 1), ("f4", 3), ("f8", 1)],
)
def test_a_tiff_of_any_type_and_layout(dtype, channels, layout):
    values = picture(dtype, channels)
    write_tiff("plain.tif", [values], photometric=2 if channels >= 3 else 1)
    subprocess.run(["tiffcp", *layout.split(), "plain.tif", "a.tif"], check=True)
    check("a.tif", grey(values))


@pytest.mark.parametrize("layout", ["-r 4", "-t -w 16 -l 16"])
def test_a_tiff_with_a_plane_for_each_channel(layout):
    values = picture("u1", 3)
    write_tiff("plain.tif", [values], photometric=2)
    subprocess.run(["tiffcp", "-p", "separate", *layout.split(), "plain.tif", "a.tif"], check=True)
    check("a.tif", grey(values))


def test_tiffs_of_one_bit_of_jpeg_and_with_white_at_0():
    bits = noise("?", HEIGHT, WIDTH)
    Image.fromarray(bits).save("fax.tif", compression="group4")
    check("fax.tif", bits.astype("f4"))

    values = picture("u2", 1)
    write_tiff("white.tif", [values], photometric=0)
    check("white.tif", grey(65535 - values))

    ramp = np.fromfunction(lambda y, x, c: 3 * y + x + 20 * c, (HEIGHT, WIDTH, 3)).astype("u1")
    write_tiff("plain.tif", [ramp], photometric=2)
    subprocess.run(["tiffcp", "-c", "jpeg:95", "-r", "16", "plain.tif", "jpeg.tif"], check=True)
    found = floats(IMAGE, f"--set m=jpeg.tif --size {WIDTH}x{HEIGHT}")
    assert_allclose(found, grey(ramp), atol=0.02)


def test_the_pages_of_a_tiff_are_a_volume_and_its_overviews_are_not():
    values = noise("u2", 3, HEIGHT, WIDTH, 1)
    write_tiff("plain.tif", list(values))
    subprocess.run(["tiffcp", "-c", "zip", "-t", "plain.tif", "a.tif"], check=True)
    check("a.tif", grey(values))
    write_tiff("b.tif", [values[0], values[0, ::2, ::2]], subfile_types=[0, 1])
    check("b.tif", grey(values[0]))
    write_tiff("c.tif", [values[0], values[0, ::2, ::2]])
    assert "pages differ" in refusal(1, "render", VOLUME, "--set m=c.tif -o c.npy --size 2x2x2")


@pytest.mark.parametrize("names, dtype", [("Y", "f2"), ("RGBA", "f4"), ("ZA", "f4"), ("R", "u4")])
def test_an_exr_with_any_channels_and_window(names, dtype):
    values = picture(dtype, len(names))
    expected = grey(values)
    write_exr("a.exr", {name: values[..., i] for i, name in enumerate(names)}, corner=(-5, 9))
    check("a.exr", expected)
    subprocess.run(["exrmaketiled", "-z", "piz", "-t", "16", "16", "a.exr", "b.exr"], check=True)
    check("b.exr", expected)


@pytest.mark.parametrize("order", ["C", "F"])
@pytest.mark.parametrize(
    "dtype", "? u1 i1 <u2 >u2 <i2 >i2 <u4 >i4 <u8 >i8 <f2 >f2 <f4 >f4 <f8 >f8".split()
)
def test_an_npy_of_any_dtype_and_order(dtype, order):
    for shape in [(5, 7), (3, 5, 7)]:
        values = np.asarray(noise(dtype, *shape), order=order)
        np.save("a.npy", values)
        check("a.npy", meaning(values))


@pytest.mark.parametrize("version", [(2, 0), (3, 0)])
def test_an_npy_of_a_later_version(version):
    values = noise("f4", 5, 7)
    with open("a.npy", "wb") as file:
        np.lib.format.write_array(file, values, version)
    check("a.npy", values)


@pytest.mark.parametrize("extension", ["tif", "exr", "npy"])
def test_an_eroded_map_comes_back_with_its_bits(extension):
    options = "--size 96x64 --step 4 --erode 5"
    render(LANDSCAPE, f"{options} -o map.{extension}")
    script = "param map: image = 0 output h = pixels(map)"
    again = floats(script, f"--size 96x64 --set map=map.{extension}")
    assert again.tobytes() == floats(LANDSCAPE, options).tobytes()


@pytest.mark.parametrize("bits", [8, 16])
def test_a_png_goes_through_a_script_unchanged(bits):
    options = f"--size 96x64 --range 0,1 --bits {bits}"
    first = pixels(LANDSCAPE, f"{options} --erode 5").copy()
    os.rename("out.png", "my=map.dat")
    assert_array_equal(pixels(IMAGE, f"{options} --set m=my=map.dat"), first)
    assert json.loads(Image.open("out.png").text["Description"])["files"] == {"m": "my=map.dat"}


def test_the_default_range_of_a_picture_knows_the_data():
    np.save("a.npy", np.linspace(1000, 2000, 512 * 512, dtype="f4").reshape(512, 512))
    greys = pixels(IMAGE.replace("default", "clamp"), "--set m=a.npy")
    assert greys.min() < 30 and greys.max() > 225 and len(np.unique(greys)) > 200


def test_a_number_sets_the_default_which_stands_for_nan_and_beyond_the_edge():
    np.save("a.npy", np.array([[7, np.nan]]))
    points = "--at 0,0 --at 1,0 --at 2,0"
    assert printed("sample", IMAGE, f"{points} --set m=0.5").split() == ["0.5"] * 3
    both = "--set m=0.5 --set m=a.npy"
    assert printed("sample", IMAGE, f"{points} {both}").split() == ["7", "0.5", "0.5"]


def test_every_command_takes_a_file_and_export_says_why_not():
    np.save("a.npy", np.full((2, 3), 65535, "u2"))
    assert printed("check", IMAGE, "--set m=a.npy") == ""
    assert "a.npy (3x2 u16)  image, default 0.25" in printed("explain", IMAGE, "--set m=a.npy")
    assert "0.25 everywhere  volume" in printed("explain", VOLUME)
    assert "samples/s" in printed("bench", IMAGE, "--set m=a.npy --seconds 0.01")
    assert "at run time" in refusal(2, "export", IMAGE, "--set m=a.npy -o a.c")
    for name in ["check", "explain", "bench"]:
        assert "cannot read 'none.png'" in refusal(1, name, IMAGE, "--set m=none.png")

    printed("export", IMAGE, "-o a.nprog")
    assert printed("sample", Path("a.nprog"), "--set m=a.npy --at 1,1") == "1\n"
    printed("export", IMAGE, "-o a.nprog --set m=3")
    assert "fixed at 3" in refusal(2, "sample", Path("a.nprog"), "--set m=a.npy --at 1,1")


def why_not(name, script=IMAGE, status=1):
    size = "2x2x2" if script == VOLUME else "2x2"
    return refusal(status, "render", script, f"--set m={name} -o out.npy --size {size}")


def test_a_file_must_suit_its_parameter():
    np.save("flat.npy", np.zeros((4, 5)))
    np.save("deep.npy", np.zeros((4, 5, 3)))
    assert "'m' is a volume" in why_not("flat.npy", VOLUME)
    assert "'deep.npy' has 3 axes (3x5x4 f32)" in why_not("deep.npy")
    assert "only an image or a volume takes a file" in why_not("flat.npy", "param m = 1; m", 2)
    assert "did you mean 'mask'" in refusal(
        2, "check", "param mask: image = 0; pixels(mask)", "--set maks=flat.npy"
    )
    assert "is not finite" in why_not("nan", status=2)


@pytest.mark.parametrize(
    "values, cause",
    [
        (np.zeros(4), "its shape is (4)"),
        (np.zeros(()), "its shape is ()"),
        (np.zeros((2, 2, 2, 2)), "its shape is (2, 2, 2, 2)"),
        (np.zeros((0, 4)), "no pixels"),
        (np.zeros((2, 2), "c8"), "<c8"),
        (np.zeros((2, 2), "U2"), "<U2"),
        (np.zeros((2, 2), "O"), "|O"),
        (np.zeros((2, 2), "f4,f4"), "structured"),
    ],
)
def test_an_array_of_the_wrong_shape_or_type_is_refused(values, cause):
    np.save("a.npy", values)
    assert cause in why_not("a.npy")


def test_what_is_no_image_is_refused():
    Path("empty.png").touch()
    Path("text.png").write_text("1 2 3")
    Path("folder").mkdir()
    os.mkfifo("pipe")
    write_tiff("complex.tif", [picture("c8", 1)])
    write_exr("two.exr", {"U": noise("f4", 2, 2), "V": noise("f4", 2, 2)})
    write_png("vast.png", picture("u1", 1), 8, claimed_size=(50000, 50000))
    Path("odd.npy").write_bytes(b"\x93NUMPY\1\0\4\0{ }\n")
    for name, cause in {
        "none.png": "No such file",
        "empty.png": "not a PNG, TIFF, EXR or .npy",
        "text.png": "not a PNG, TIFF, EXR or .npy",
        "folder": "not a regular file",
        # Wine shows a pipe as an empty file.
        "pipe": "not a PNG" if UNDER_WINE else "not a regular file",
        "complex.tif": "complex numbers",
        "two.exr": "several channels",
        "vast.png": "50000x50000 pixels",
        "odd.npy": "header is damaged",
    }.items():
        message = why_not(name)
        assert f"cannot read '{name}'" in message and cause in message


@pytest.mark.parametrize("extension", ["png", "tif", "exr", "npy"])
def test_a_file_that_is_cut_short_is_refused(extension):
    name = f"a.{extension}"
    render("simplex(0.3)", f"--size 64x64 -o {name}")
    whole = Path(name).read_bytes()
    for length in [9, 60, len(whole) // 3, len(whole) * 2 // 3]:
        Path(name).write_bytes(whole[:length])
        message = why_not(name)
        assert message.count("\n") == 1 and f"cannot read '{name}' as" in message


def test_a_tiff_whose_pixels_are_cut_short_after_a_whole_directory_is_refused():
    Image.fromarray(picture("u1", 1)[..., 0]).save("a.tif")
    assert call("check", IMAGE, "--set m=a.tif").returncode == 0
    Path("a.tif").write_bytes(Path("a.tif").read_bytes()[:-1])
    assert "cut short" in why_not("a.tif")
