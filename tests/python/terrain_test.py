import base64
import io
import os
import re
import signal

import numpy as np
import pytest
from PIL import Image
from support import LAYOUTS, TERRAIN, assert_same_bits, run_noisec

import noisec
from noisec import Grid

GRID = Grid((96, 64), step=8, start=(-40, 7))


def pixels(png):
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGBA"))


@pytest.mark.parametrize(
    "options, flags",
    [
        ({"style": "gray"}, "--style gray"),
        ({"style": "normal", "rise": 8}, "--style normal --rise 8"),
        ({"style": "slope", "relief": 3}, "--style slope --relief 3"),
        ({"style": "height", "range": (-10, 50)}, "--style height --range=-10,50"),
        ({"sea_level": 0, "seed": 4, "lod": True}, "--style biomes --sea-level 0 --seed 4 --lod"),
    ],
)
def test_a_map_is_that_of_the_command_line(terrain, tmp_path, options, flags):
    place = "--size 96x64 --step 8 --start=-40,7"
    run_noisec("render", TERRAIN, "-o", tmp_path / "map.png", *place.split(), *flags.split())
    expected = pixels((tmp_path / "map.png").read_bytes())
    assert np.array_equal(terrain.draw_map(GRID, **options), expected)


def test_heights_with_a_border_give_the_programs_map(terrain):
    heights = terrain.fill(GRID.window((-1, -1), (98, 66)))
    scale = {"range": terrain.typical_range(), "rise": terrain.typical_rise(GRID)}
    assert np.array_equal(noisec.draw_map(heights, border=True, **scale), terrain.draw_map(GRID))


def test_gray_spans_the_heights_and_nan_is_transparent():
    rgba = noisec.draw_map([[2, 4, np.nan]], style="gray")
    assert rgba.tolist() == [[[0, 0, 0, 255], [255, 255, 255, 255], [0, 0, 0, 0]]]


@pytest.mark.parametrize("convert", LAYOUTS)
@pytest.mark.parametrize("dtype", ["f4", "f8", ">f4", "i2"])
def test_heights_may_have_any_real_dtype_and_layout(terrain, dtype, convert):
    heights = terrain.fill(GRID).round()
    assert np.array_equal(noisec.draw_map(convert(heights.astype(dtype))), noisec.draw_map(heights))


@pytest.mark.parametrize("convert", LAYOUTS)
def test_voxels_may_be_bools_or_integers_in_any_layout(convert):
    solid = np.arange(60).reshape(3, 4, 5) % 7 < 3
    for same in solid, solid * 256:
        assert np.array_equal(noisec.draw_voxels(convert(same)), noisec.draw_voxels(solid))


def test_a_normal_map_leans_away_from_the_rise():
    y, x = np.indices((5, 5))
    level, east, south = (noisec.draw_map(h, style="normal", rise=1)[2, 2] for h in (0 * x, x, y))
    assert level.tolist() == [128, 128, 255, 255]
    assert east.tolist() == [37, 128, 218, 255]
    assert south.tolist() == [128, 218, 218, 255]


def test_a_tall_volume_has_a_tall_picture():
    tower = noisec.draw_voxels(np.ones((2, 40, 2), bool))
    assert tower.shape[0] > 2 * tower.shape[1] and tower[..., 3].any()
    assert not noisec.draw_voxels(np.zeros((2, 40, 2), bool)).any()


def test_block_ids_take_their_colours_from_a_palette():
    picture = noisec.draw_voxels(np.full((2, 2, 2), 2), palette=[(0, 0, 0), (9, 0, 0), (0, 200, 0)])
    assert picture.any(axis=(0, 1)).tolist() == [False, True, False, True]
    with pytest.raises(ValueError, match="solid must hold whole numbers from 0 to 255"):
        noisec.draw_voxels(np.full((2, 2, 2), 256), palette=[(0, 0, 0)])
    with pytest.raises(ValueError, match="256 rows of 3"):
        noisec.draw_voxels(np.ones((2, 2, 2), int), palette=[1, 2, 3])


def test_erosion_is_in_place_and_accounts_for_the_ground(terrain):
    before = terrain.fill(GRID)
    heights, again, other, shares = before.copy(), before.copy(), before.copy(), []
    report = noisec.erode(heights, 20, seed=1, progress=shares.append)
    assert report.droplets > 0 and report.eroded > report.lost > 0
    assert (before - heights).sum(dtype=float) == pytest.approx(report.lost, rel=0.01)
    assert shares == sorted(shares) and shares[-1] == 1

    assert noisec.erode(again, 20, seed=1, threads=1) == report != noisec.erode(other, 20, seed=2)
    assert_same_bits(again, heights)


def test_erosion_loses_ground_only_over_edges_that_do_not_wrap():
    def lost(heights, wrap):
        return noisec.erode(heights.copy(), 20, wrap=wrap).lost

    # A saddle, which falls towards its left and right edges and rises towards the other two.
    saddle = noisec.compile("abs(y - 32) - abs(x - 32)").fill((64, 64))
    assert lost(saddle, True) == lost(saddle, "xy") == 0 < lost(saddle, False)
    assert lost(saddle, "x") < lost(saddle, "y") / 2
    assert lost(saddle.T, "y") < lost(saddle.T, "x") / 2


@pytest.mark.parametrize(
    "progress, raised",
    [
        (lambda done: 1 / (done < 0.5), ZeroDivisionError),
        (lambda done: os.kill(os.getpid(), signal.SIGINT), KeyboardInterrupt),
    ],
)
def test_a_stopped_erosion_leaves_the_heights(terrain, progress, raised):
    heights = terrain.fill(GRID)
    with pytest.raises(raised):
        noisec.erode(heights, progress=progress)
    assert_same_bits(heights, terrain.fill(GRID))


def test_a_notebook_shows_each_output_and_parameter():
    from IPython.core.formatters import DisplayFormatter

    program = noisec.compile(
        "param gain = 2 in [0, 7]\noutput ramp = x\n"
        "output up = gain * y + z\noutput none = sqrt(-1 - x * x)",
        name="<b>.noise",
    )
    shown, _ = DisplayFormatter().format(program)
    page = shown["text/html"]
    ramp, up, none = (pixels(base64.b64decode(one)) for one in re.findall('base64,(.*?)"', page))
    assert (ramp[:, 0, 0] == 0).all() and (ramp[:, -1, 0] == 255).all()
    assert (up[0, :, 0] == 255).all() and not none.any()
    assert np.array_equal(pixels(shown["image/png"]), ramp)
    assert "-256 to 254" in page and "gain" in page and "0 to 7" in page
    assert "&lt;b&gt;.noise" in page
