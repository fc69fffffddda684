"""Part of `./dev test --full`: it takes a minute, and 4 GiB of disk."""

import os
import subprocess
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from PIL import Image
from rendering import LANDSCAPE, command, floats, tiffinfo

SIDE = 32768


def stream(options):
    with subprocess.Popen(command(LANDSCAPE, f"--size {SIDE}x{SIDE} {options}")) as process:
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    assert usage.ru_maxrss < 256 * 1024


@pytest.fixture(autouse=True)
def without_leftovers(tmp_path, monkeypatch):
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", None)
    yield
    for file in tmp_path.iterdir():
        file.unlink()


def test_a_map_streams():
    stream("-o a.png --style biomes")
    image = Image.open("a.png")
    assert image.size == (SIDE, SIDE)
    image.verify()


def test_four_gibibytes_of_floats_make_a_bigtiff():
    stream("-o a.tif")
    with Path("a.tif").open("rb") as file:
        assert file.read(4) == b"II+\0"
    assert f"Image Width: {SIDE} Image Length: {SIDE}" in tiffinfo("a.tif", "-D")
    last_strip = Image.open("a.tif").tag_v2[273][-1]
    last_row = floats(LANDSCAPE, f"--size {SIDE}x1 --start 0,{SIDE - 1}")[0]
    assert_array_equal(np.fromfile("a.tif", "<f4", SIDE, offset=last_strip), last_row)
