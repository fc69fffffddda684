"""Runs the program that the variable NOISEC names."""

import os
import struct
import subprocess
from pathlib import Path

import numpy as np
from PIL import Image

NOISEC = Path(os.environ["NOISEC"]).resolve()
UNDER_WINE = NOISEC.parent.parent.name == "under_wine"
EXAMPLES = Path(__file__).resolve().parents[3] / "examples"
LANDSCAPE = EXAMPLES / "landscape.noise"


def command(script, options):
    """`script` is a path or a script's text, and `options` are words between blanks."""
    source = [script] if isinstance(script, Path) else ["-e", script]
    return [NOISEC, "render", *source, *options.split()]


def run(script, options):
    return subprocess.run(command(script, options), capture_output=True, text=True, check=False)


def call(name, script, options=""):
    """As `run`, for any command."""
    words = command(script, options)
    words[1] = name
    return subprocess.run(words, capture_output=True, text=True, check=False)


def printed(name, script, options=""):
    outcome = call(name, script, options)
    assert (outcome.returncode, outcome.stderr) == (0, "")
    return outcome.stdout


def refusal(status, name, script, options=""):
    """The message of a call that must fail, and write nothing."""
    before = sorted(Path().iterdir())
    outcome = call(name, script, options)
    assert (outcome.returncode, outcome.stdout) == (status, ""), outcome.stderr
    assert sorted(Path().iterdir()) == before
    return outcome.stderr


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


def chunks(data):
    """Of a .vox. Each is a tag, the lengths of its content and of its children, and those two."""
    found = {}
    while data:
        tag, content, children = struct.unpack("<4sII", data[:12])
        end = 12 + content + children
        assert end <= len(data)
        found[tag] = (data[12 : 12 + content], chunks(data[12 + content : end]))
        data = data[end:]
    return found


def tiffinfo(path, *options):
    return subprocess.check_output(["tiffinfo", *options, path], text=True)
