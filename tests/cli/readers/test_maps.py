import contextlib
import os
import pty
import re
import signal
import subprocess

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from rendering import EXAMPLES, LANDSCAPE, UNDER_WINE, command, floats, pixels, run, statistics


@pytest.mark.parametrize(
    "options",
    [
        "--style gray --sea-level 0.3",
        "--style height",
        "--style biomes --lod",
        "--style slope --relief 2",
        "--style biomes --slice y=3",
        "--bits 16 --range -40,160",
    ],
)
def test_four_tiles_join_into_the_whole(options):
    def tile(size, left, top):
        grid = f"--size {size} --start {left},{top} --step 7.3 --origin 0.1,-9"
        return pixels(EXAMPLES / "terrain.noise", f"{grid} --seed 5 {options}")

    whole = tile("96x64", -48, -32)
    assert len(np.unique(whole)) > 50
    rows = [np.hstack([tile("48x32", left, top) for left in (-48, 0)]) for top in (-32, 0)]
    assert_array_equal(np.vstack(rows), whole)


def test_bands_leave_no_seam():
    whole = pixels(LANDSCAPE, "--style biomes --size 4096x300")
    assert_array_equal(pixels(LANDSCAPE, "--style biomes --size 200x300"), whole[:, :200])


@pytest.mark.parametrize("erosion", ["", "--erode 10"])
def test_statistics_are_those_of_the_samples_and_the_picture(erosion):
    heights = floats(LANDSCAPE, erosion).astype(float)
    options = f"{erosion} --range 0.25,0.75 --sea-level 0.25"
    alone = statistics(LANDSCAPE, options)
    assert statistics(LANDSCAPE, f"{options} --style biomes -o a.png") == alone
    measured = [float(alone[name]) for name in ("minimum", "maximum", "mean")]
    assert measured == pytest.approx([heights.min(), heights.max(), heights.mean()], rel=1e-6)
    water, mountain = heights < 0.375, heights >= 0.5625
    for name, where in [("water", water), ("land", ~water & ~mountain), ("mountain", mountain)]:
        assert alone[name] == f"{100 * where.mean():.1f}%"

    flooded = pixels(LANDSCAPE, f"{options} --style gray").astype(int)
    assert_array_equal(flooded[..., 2] > flooded[..., 0], water)


def test_erosion_depends_on_the_seed_and_not_on_the_threads():
    cone = "-length(p - vec2(300, 200))"
    options = "--size 600x400 --erode 4"
    alone = floats(cone, f"{options} --threads 1")
    assert_array_equal(floats(cone, f"{options} --threads 3 --backend simd"), alone)
    assert (floats(cone, f"{options} --seed 1") != alone).mean() > 0.5


def test_the_landscape_stays_within_0_and_1_at_the_ends_of_its_parameters():
    usual = floats(LANDSCAPE, "--step 9")
    defaults = "--set octaves=7 --set persistence=0.5 --set lacunarity=2"
    assert_array_equal(floats(LANDSCAPE, f"--step 9 {defaults}"), usual)
    ends = "scale=1 octaves=1 octaves=10 persistence=0.1 persistence=1 lacunarity=1 lacunarity=3"
    for setting in ends.split():
        heights = floats(LANDSCAPE, f"--step 9 --set {setting}")
        assert 0 <= heights.min() < heights.max() <= 1
        assert (heights != usual).any()
    assert run(LANDSCAPE, "--stats --set octaves=11").returncode == 2


@pytest.mark.skipif(UNDER_WINE, reason="Wine draws a console of its own on a terminal")
@pytest.mark.parametrize(
    ("options", "task"), [("--size 900000x900000", b"rendering"), ("--erode 100000", b"eroding")]
)
def test_a_terminal_shows_progress_until_ctrl_c(options, task):
    screen, terminal = pty.openpty()
    with subprocess.Popen(
        command(LANDSCAPE, f"-o a.png {options}"),
        stderr=terminal,
        # A shell starts background jobs, which this test may be, with SIGINT ignored.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        os.close(terminal)
        shown = b""
        try:
            while b"left" not in shown:
                shown += os.read(screen, 1000)
        finally:
            process.send_signal(signal.SIGINT)
        # Linux ends a terminal's output with an error.
        with contextlib.suppress(OSError):
            while more := os.read(screen, 1000):
                shown += more
    os.close(screen)
    assert re.match(rb"\r" + task + rb" \[[#-]+\] +\d+%  [\d:]+ left", shown)
    assert b"interrupted" in shown
    assert (process.returncode, os.listdir()) == (-signal.SIGINT, [])
