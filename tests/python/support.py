import re
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build"
TERRAIN = ROOT / "examples/terrain.noise"
# It only ends a test that hangs.
PATIENCE = 600


def assert_same_bits(actual, expected):
    assert np.asarray(expected).dtype == np.float32
    assert_same_array(actual, expected)


def assert_same_array(actual, expected):
    actual, expected = np.asarray(actual), np.asarray(expected)
    assert actual.dtype == expected.dtype
    assert actual.shape == expected.shape
    assert actual.tobytes() == expected.tobytes()


def _unaligned(array):
    room = np.ndarray(array.shape, array.dtype, bytearray(array.nbytes + 1), offset=1)
    room[...] = array
    return room


# Each gives the same values, laid out in another way.
LAYOUTS = [
    pytest.param(np.ascontiguousarray, id="dense"),
    pytest.param(np.asfortranarray, id="transposed"),
    pytest.param(lambda array: np.repeat(array[::-1], 2, axis=0)[::-2], id="strided"),
    pytest.param(_unaligned, id="unaligned"),
    pytest.param(np.ndarray.tolist, id="list"),
]


def random_index(random, shape):
    def part(length):
        if length and random.random() < 0.25:
            return int(random.integers(-length, length))
        ends = [None if random.random() < 0.4 else int(random.integers(length + 1)) for _ in "ab"]
        return slice(*ends, int(random.choice([1, 1, 2, 9, -1, -4])))

    index = [part(length) for length in shape[: random.integers(len(shape) + 1)]]
    if index and shape[0] and random.random() < 0.3:
        index[0] = random.integers(-shape[0], shape[0], 4)
        # NumPy would move the axis of a list that is parted from an int, and Dask would not.
        return tuple(slice(None) if isinstance(one, int) else one for one in index)
    if random.random() < 0.3:
        index.insert(random.integers(len(index) + 1), None)
    return tuple(index)


def status_of(*arguments):
    """Of `python -m noisec bake`, in this process."""
    from noisec._command_line import main

    try:
        return main(["bake", *map(str, arguments)])
    except SystemExit as exit:
        return exit.code


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def run(*command, **options):
    words = [str(word) for word in command]
    done = subprocess.run(words, capture_output=True, text=True, timeout=PATIENCE, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def run_noisec(*arguments):
    """The C++ program, which shares none of the package's code."""
    return run(BUILD / "bin/noisec", *arguments)


def run_python(code, **options):
    return run(sys.executable, "-c", code, **options)


def examples_in(page):
    return re.findall(r"^```python\n(.*?)^```", (ROOT / page).read_text(), re.M | re.S)


def files_of(folder):
    """Each file's bytes, and its identity, which changes when it is written again."""
    return {
        str(path.relative_to(folder)): (path.read_bytes(), path.stat().st_ino)
        for path in folder.rglob("*")
        if path.is_file()
    }


def chunks_of(folder):
    return {name: file for name, file in files_of(folder).items() if Path(name).name.isdecimal()}
