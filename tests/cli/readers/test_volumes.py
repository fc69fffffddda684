import struct
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from rendering import chunks, floats, pixels, render, run, statistics

CAVES = "fbm(simplex(frequency: 0.11), octaves: 4)"


@pytest.mark.parametrize("size", [(5, 7, 9), (256, 256, 20)])
def test_a_vox_has_the_published_layout_with_z_up(size):
    width, height, depth = size
    grid = f"--size {width}x{height}x{depth}"
    render(CAVES, f"-o a.vox {grid} --threshold 0.125")
    data = Path("a.vox").read_bytes()
    assert struct.unpack("<4sI", data[:8]) == (b"VOX ", 150)
    [(tag, (content, model))] = chunks(data[8:]).items()
    assert (tag, content, list(model)) == (b"MAIN", b"", [b"SIZE", b"XYZI", b"RGBA"])
    assert struct.unpack("<3I", model[b"SIZE"][0]) == (width, depth, height)

    solid = floats(CAVES, grid) > 0.125
    assert struct.unpack("<I", model[b"XYZI"][0][:4]) == (solid.sum(),)
    across, away, up, colour = np.frombuffer(model[b"XYZI"][0][4:], "u1").reshape(-1, 4).T
    placed = np.zeros_like(solid)
    placed[depth - 1 - away.astype(int), up, across] = True
    assert len(colour) == solid.sum() > 0
    assert_array_equal(placed, solid)
    palette = np.frombuffer(model[b"RGBA"][0], "u1").reshape(256, 4)
    assert colour.min() > 0
    assert (palette[colour - 1, 3] == 255).all()
    assert statistics(CAVES, f"{grid} --threshold 0.125")["solid"] == f"{100 * solid.mean():.1f}%"


def test_a_png_of_a_volume_shows_its_exposed_voxels_lit():
    ball = "--size 21x21x21 --origin -10,-10,-10 --threshold"
    large = pixels("-length(p)", f"{ball} -10")
    small = pixels("-length(p)", f"{ball} -5")
    assert large.shape == small.shape
    assert set(np.unique(large[..., 3])) == {0, 255}
    assert large[..., 3].sum() / small[..., 3].sum() == pytest.approx(4, rel=0.2)
    assert len(np.unique(large[..., 0])) > 20
    assert_array_equal(pixels("-max(length(p), 20 - 3 * length(p))", f"{ball} -10"), large)
    assert "no voxel is solid" in run("-length(p)", f"-o a.png {ball} 0").stderr


@pytest.mark.parametrize("lod", ["", "--lod"])
def test_a_slice_is_a_plane_of_the_volume_with_y_up(lod):
    grid = f"--size 5x6x7 --origin 0.5,-3,8 --step 0.25,2,1.5 --start 4,-2,1 {lod}"
    volume = floats(CAVES, grid)
    assert_array_equal(floats(CAVES, f"{grid} --slice z=12.5"), volume[2, ::-1, :])
    assert_array_equal(floats(CAVES, f"{grid} --slice y=-1"), volume[:, 3, :])
    assert_array_equal(floats(CAVES, f"{grid} --slice x=1.75"), volume[:, ::-1, 1].T)


def test_a_2d_grid_lies_in_the_plane_of_the_slice():
    script = "x + 10 * y + 100 * z"
    grid = "--size 2x2 --origin 1,3"
    assert floats(script, f"{grid} --slice z=7").tolist() == [[741, 742], [731, 732]]
    assert floats(script, f"{grid} --slice y=7").tolist() == [[371, 372], [471, 472]]
    assert floats(script, f"{grid} --slice x=7").tolist() == [[147, 247], [137, 237]]
