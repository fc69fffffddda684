"""Images and volumes from files. Other libraries write them than the ones that read them."""

import numpy as np
import pytest
import zarr
from PIL import Image
from support import ROOT, assert_same_array, assert_same_bits, run, run_noisec, status_of

import noisec

# conda-forge's OpenImageIO would hold back the newest Python and NumPy, so those run without it.
OpenImageIO, png, tifffile = map(pytest.importorskip, ("OpenImageIO", "png", "tifffile"))

RANDOM = np.random.default_rng(0)
WORDS = RANDOM.integers(0, 65536, (21, 35, 4)).astype(np.uint16)
WORDS[0, :, 1:3] = WORDS[0, :, :1]
BYTES = (WORDS >> 8).astype(np.uint8)
FLOATS = (WORDS / 7 - 3000).astype(np.float32)
HALVES = FLOATS.astype(np.float16)
PALETTE = RANDOM.integers(0, 256, (256, 3)).astype(np.uint8)
WORD, BYTE, FLOAT = WORDS[..., 0], BYTES[..., 0], FLOATS[..., 0]
BITS = BYTE > 127
VOLUME = WORDS.transpose(2, 0, 1)
IMAGE_SCRIPT = "param mask: image = 0\noutput o = pixels(mask, filter: constant)"


def luma(colours, top=1):
    red, green, blue = colours[..., :3].astype(float).transpose(2, 0, 1)
    mixed = 0.2126 * red + 0.7152 * green + 0.0722 * blue
    return (np.where((red == green) & (red == blue), red, mixed) / top).astype(np.float32)


def as_png(values, **options):
    def write(path):
        with open(path, "wb") as file:
            rows = values.reshape(len(values), -1).tolist()
            png.Writer(values.shape[1], len(values), **options).write(file, rows)

    return write


def as_tiff(values, **options):
    return lambda path: tifffile.imwrite(path, values, **options)


def by_pillow(values, palette=None, **options):
    def write(path):
        image = Image.fromarray(values)
        if palette is not None:
            image.putpalette(palette.tobytes())
        image.save(path, "TIFF", **options)

    return write


def by_tiffcp(values, *flags, **options):
    def write(path):
        tifffile.imwrite(path.with_name("plain.tif"), values, **options)
        run("tiffcp", *flags, path.with_name("plain.tif"), path)

    return write


def as_exr(values, names, tile=0):
    def write(path):
        kind = "half" if values.dtype == np.float16 else "float"
        spec = OpenImageIO.ImageSpec(values.shape[1], len(values), len(names), kind)
        spec.channelnames, spec.tile_width, spec.tile_height = tuple(names), tile, tile
        spec.x, spec.y = -3, 5
        image = OpenImageIO.ImageOutput.create("openexr")
        assert image.open(str(path), spec) and image.write_image(values[..., : len(names)].copy())
        image.close()

    return write


def as_npy(values):
    def write(path):
        with open(path, "wb") as file:
            np.save(file, values)

    return write


GREY, COLOUR = {"greyscale": True}, {"greyscale": False}
FILES = {
    "png 8": (as_png(BYTE, **GREY), BYTE),
    "png 16 interlaced": (as_png(WORD, bitdepth=16, interlace=True, **GREY), WORD),
    "png 2": (as_png(BYTE >> 6, bitdepth=2, **GREY), (BYTE >> 6) * np.uint8(85)),
    "png 1": (as_png(BYTE >> 7, bitdepth=1, **GREY), (BYTE >> 7) * np.uint8(255)),
    "png grey alpha": (as_png(BYTES[..., :2], alpha=True, gamma=0.3, **GREY), BYTE),
    "png grey alpha 16": (as_png(WORDS[..., :2], alpha=True, bitdepth=16, **GREY), WORD),
    "png transparent": (as_png(BYTE, transparent=int(BYTE[0, 0]), **GREY), BYTE),
    "png rgb": (as_png(BYTES[..., :3], **COLOUR), luma(BYTES, 255)),
    "png rgba 16": (as_png(WORDS, alpha=True, bitdepth=16, **COLOUR), luma(WORDS, 65535)),
    "png palette": (
        as_png(BYTE >> 4, bitdepth=4, palette=[(*map(int, rgb), 9) for rgb in PALETTE[:16]]),
        luma(PALETTE[BYTE >> 4], 255),
    ),
    "tiff lzw": (by_pillow(BYTE, compression="tiff_lzw"), BYTE),
    "tiff 1": (by_pillow(BITS), BITS * np.uint8(255)),
    "tiff fax": (by_pillow(BITS, compression="group4"), BITS * np.uint8(255)),
    "tiff 1 inverted": (as_tiff(BITS), ~BITS * np.uint8(255)),
    "tiff palette": (by_pillow(BYTE, PALETTE), luma(PALETTE[BYTE], 255)),
    "tiff tiled": (as_tiff(WORD, tile=(16, 16), compression="zlib", byteorder=">"), WORD),
    "tiff predicted": (by_tiffcp(FLOAT, "-c", "lzw:3", "-t", "-8"), FLOAT),
    "tiff inverted 8": (as_tiff(BYTE, photometric="miniswhite"), ~BYTE),
    "tiff inverted 16": (as_tiff(WORD, photometric="miniswhite"), ~WORD),
    "tiff signed": (as_tiff(WORD.astype(np.int16)), WORD.astype(np.int16).astype(np.float32)),
    "tiff half": (as_tiff(HALVES[..., 0]), HALVES[..., 0].astype(np.float32)),
    "tiff double": (as_tiff(FLOAT[:1].astype(float)), FLOAT[:1]),
    "tiff rgba 16": (as_tiff(WORDS, extrasamples=["unassalpha"]), luma(WORDS, 65535)),
    "tiff planes": (
        as_tiff(FLOATS.transpose(2, 0, 1)[:3], photometric="rgb", planarconfig="separate"),
        luma(FLOATS),
    ),
    "tiff grey alpha": (by_pillow(BYTES[..., :2]), BYTE),
    "tiff pages": (as_tiff(VOLUME, photometric="minisblack"), VOLUME),
    "exr": (as_exr(FLOATS, "Y"), FLOAT),
    "exr depth alpha": (as_exr(FLOATS, "ZA"), FLOAT),
    "exr rgba tiled": (as_exr(HALVES, "RGBA", tile=16), luma(HALVES)),
    "npy": (as_npy(WORD.T.astype(">u2")), WORD.T),
    "npy volume": (as_npy(VOLUME.astype(float)), VOLUME.astype(np.float32)),
}


@pytest.fixture(params=FILES)
def file(request, tmp_path):
    """Its name does not tell its format."""
    write, expected = FILES[request.param]
    write(tmp_path / "a=b")
    return tmp_path / "a=b", expected


def test_a_file_has_the_values_that_were_written(file):
    assert_same_array(noisec.read_pixels(file[0]), file[1])


def test_the_noisec_program_reads_the_same(file, tmp_path):
    path, expected = file
    script = IMAGE_SCRIPT.replace("image", "volume" if expected.ndim == 3 else "image")
    size, there = expected.shape[::-1], tmp_path / "there.npy"
    grid = "x".join(map(str, size))
    run_noisec("render", "-e", script, "--size", grid, "--set", f"mask={path}", "-o", there)
    here = noisec.compile(script).fill(size, data={"mask": noisec.read_pixels(path)})
    assert_same_bits(here, np.load(there))


def test_a_name_need_not_be_utf8(file):
    path = file[0].rename(file[0].with_name("caf\udce9"))
    assert_same_array(noisec.read_pixels(path), file[1])


def test_a_file_that_is_cut_short_is_refused(file):
    path, _ = file
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    with pytest.raises(noisec.Error, match="cannot read .*a=b' as a"):
        noisec.read_pixels(path)


@pytest.mark.parametrize("extension", ["tif", "exr", "npy"])
def test_a_rendered_map_comes_back_in_a_bake(terrain, tmp_path, extension):
    path, store = tmp_path / f"map.{extension}", tmp_path / "store"
    run_noisec("render", ROOT / "examples/terrain.noise", "--size=30x20", "-o", path)
    script = IMAGE_SCRIPT.replace("constant", "constant, edge: default")
    options = ["--size=31x20", "--set", f"mask={path}", "--set=mask=7", "--workers=1", "-q"]
    assert status_of("-e", script, "-o", store, *options) == 0
    baked = zarr.open(str(store))["0/o"][:]
    assert_same_bits(baked[:, :30], terrain.fill((30, 20)))
    assert (baked[:, 30] == 7).all()


@pytest.mark.parametrize(
    "write, status, message",
    [
        (lambda path: None, 1, "No such file"),
        (lambda path: path.mkdir(), 1, "not a regular file"),
        (lambda path: path.write_text("1 2"), 1, "not a PNG, TIFF, EXR or .npy file"),
        (as_npy(BYTE[0]), 1, "its shape is (35,)"),
        (as_npy(BYTE * 1j), 1, "not complex"),
        (as_npy(np.array([[{}]])), 1, "not of numbers"),
        (lambda path: path.write_bytes(b"\x93NUMPY\1\0\2\0{("), 1, "it is damaged"),
        (as_exr(FLOATS, "UV"), 1, "neither Y nor R, G and B"),
        (as_npy(VOLUME), 1, "is an image, which needs 2 axes"),
    ],
)
def test_a_wrong_file_bakes_nothing(tmp_path, capsys, write, status, message):
    write(tmp_path / "file")
    options = ["--size=4x4", f"--set=mask={tmp_path}/file", "-o", tmp_path / "new"]
    assert status_of("-e", IMAGE_SCRIPT, *options) == status
    assert message in capsys.readouterr().err
    assert not (tmp_path / "new").exists()


def test_only_an_image_or_a_volume_takes_a_file(tmp_path, capsys):
    script = "param gain = 1\noutput o = gain"
    assert status_of("-e", script, "--size=4x4", "--set=gain=a.png", "-o", tmp_path) == 2
    assert "only an image or a volume takes a file" in capsys.readouterr().err
