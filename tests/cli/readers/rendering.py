"""Runs the program that the variable NOISEC names."""

import os
import subprocess
from pathlib import Path

import numpy as np
from PIL import Image

NOISEC = Path(os.environ["NOISEC"]).resolve()
EXAMPLES = Path(__file__).resolve().parents[3] / "examples"
LANDSCAPE = EXAMPLES / "landscape.noise"


def command(script, options):
    """`script` is a path or a script's text, and `options` are words between blanks."""
    source = [script] if isinstance(script, Path) else ["-e", script]
    return [NOISEC, "render", *source, *options.split()]


def run(script, options):
    return subprocess.run(command(script, options), capture_output=True, text=True, check=False)


def render(script, options):
    """The standard output of a render that must succeed without a warning."""
    outcome = run(script, options)
    assert (outcome.returncode, outcome.stderr) == (0, "")
    return outcome.stdout


def floats(script, options=""):
    render(script, f"-o out.npy {options}")
    return np.load("out.npy")


def pixels(script, options=""):
    render(script, f"-o out.png {options}")
    return np.asarray(Image.open("out.png"))


def statistics(script, options=""):
    return dict(line.split(": ") for line in render(script, f"--stats {options}").splitlines())


def levels(values, low, high, most):
    return np.floor(np.clip((values.astype(float) - low) / (high - low), 0, 1) * most + 0.5)


def tiffinfo(path, *options):
    return subprocess.check_output(["tiffinfo", *options, path], text=True)
