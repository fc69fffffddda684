import contextlib
import json
import os
import resource
import signal
import subprocess
import sys

import psutil
import pytest
import zarr
from support import TERRAIN, assert_same_bits, chunks_of, run, status_of, wait_until

import noisec

BAKE = [sys.executable, "-m", "noisec", "bake"]


def test_each_option_reaches_the_bake(tmp_path, capsys):
    options = (
        "--size 20x10x6 --origin -1.5,2,3 --step -2e1 --start -4,0,8 --field land,density "
        "--seed -0x10 --set ruggedness=0.25 --lod-spacing 9 --nyquist 3 --no-fade --cull-layers "
        "--chunk 16x8x4 --pyramid 1 --compression zstd --workers 1"
    )
    assert status_of(TERRAIN, "-o", tmp_path, *options.split()) == 0
    assert "100%  9 of 9 chunks" in capsys.readouterr().err
    root = zarr.open(str(tmp_path))
    filled = noisec.load(TERRAIN, outputs=["land", "density"]).fill_many(
        noisec.Grid((20, 10, 6), (-1.5, 2, 3), -20, (-4, 0, 8)),
        seed=-16,
        parameters={"ruggedness": 0.25},
        lod=noisec.Lod(9, 3, fade=False, cull_layers=True),
    )
    for name, values in filled.items():
        array = root["0"][name]
        assert_same_bits(array[:], values)
        compressor = json.loads((tmp_path / "0" / name / ".zarray").read_text())["compressor"]
        assert (array.chunks, compressor["cname"]) == ((4, 8, 16), "zstd")


@pytest.mark.parametrize(
    "arguments, status, message",
    [
        ("-e -simplx() --size 4x4", 1, "<expression>:1:2: error"),
        ("missing.noise --size 4x4", 1, "cannot read 'missing.noise': No such file"),
        ("--size 4x4", 2, "is required"),
        ("-e x", 2, "--size"),
        ("-e x --size 4by4", 2, "expected WxH[xD], not '4by4'"),
        ("-e x --size 4", 2, "2 or 3 axes"),
        ("-e x --size 4x4 --origin 1,2,3", 2, "origin needs 1 or 2"),
        ("-e x --size 4x4 --set a", 2, "expected NAME=VALUE"),
        ("-e x --size 4x4 --set a=true", 2, "no parameter 'a'"),
        ("-e x --size 4x4 --field nothing", 2, "nothing"),
    ],
)
def test_a_wrong_call(tmp_path, capsys, arguments, status, message):
    assert status_of(*arguments.split(), "-o", tmp_path / "new") == status
    assert message in capsys.readouterr().err
    assert not (tmp_path / "new").exists()


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def workers_of(bake):
    workers = []
    for child in psutil.Process(bake.pid).children():
        with contextlib.suppress(psutil.NoSuchProcess):
            if "spawn_main" in " ".join(child.cmdline()):
                workers.append(child)
    return workers


def test_a_worker_that_is_still_starting_leaves_ctrl_c_to_its_parent(tmp_path):
    command = [*BAKE, "-e", "x", "-o", tmp_path, "--size=8x8", "--workers=1", "-q"]
    bake = subprocess.Popen(command, stderr=subprocess.PIPE, text=True)
    wait_until(lambda: workers_of(bake))
    workers_of(bake)[0].send_signal(signal.SIGINT)
    assert (bake.communicate()[1], bake.returncode) == ("", 0)


INTERRUPTED_AS_A_WORKER_STARTS = """
import _thread, multiprocessing.context, sys, noisec
start = multiprocessing.context.SpawnProcess.start
multiprocessing.context.SpawnProcess.start = lambda self: (start(self), _thread.interrupt_main())
try:
    noisec.compile("x").bake((8, 8), sys.argv[1], workers=1)
except KeyboardInterrupt:
    left = multiprocessing.active_children()
    print("stopped, leaving", len(left))
    for worker in left:
        worker.kill()
"""


def test_ctrl_c_as_a_worker_starts_leaves_none_behind(tmp_path):
    printed = run(sys.executable, "-c", INTERRUPTED_AS_A_WORKER_STARTS, tmp_path)
    assert printed == "stopped, leaving 0\n"


@pytest.mark.slow
def test_a_bake_survives_each_way_to_stop(terrain, tmp_path):
    command = [*BAKE, TERRAIN, "-o", tmp_path, "--size=1200x1000", "--chunk=40", "--workers=2"]

    for stop, status, message in [
        (lambda bake: os.killpg(bake.pid, signal.SIGINT), 130, "the same command goes on"),
        (lambda bake: bake.kill(), -signal.SIGKILL, ""),
        (lambda bake: workers_of(bake)[0].kill(), 1, "a worker process died"),
    ]:
        early = chunks_of(tmp_path)
        bake = subprocess.Popen(command, stderr=subprocess.PIPE, text=True, start_new_session=True)
        wait_until(lambda: len(list(tmp_path.glob("0/height/*/*"))) > len(early) + 20)
        workers = psutil.Process(bake.pid).children()
        stop(bake)
        errors = bake.communicate()[1]
        assert (bake.returncode, message in errors, "Traceback" in errors) == (status, True, False)
        wait_until(lambda: all(map(has_ended, workers)))
        assert early.items() < chunks_of(tmp_path).items()

    early = chunks_of(tmp_path)
    run(*command)
    assert early.items() < chunks_of(tmp_path).items()
    assert_same_bits(zarr.open(str(tmp_path))["0/height"][:], terrain.fill((1200, 1000)))


def test_a_disk_that_fills_leaves_no_half_chunk(tmp_path):
    done = subprocess.run(
        [*BAKE, "-", "-o", tmp_path, "--size=256x256", "--workers=1", "--compression=none", "-q"],
        input="x",
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000)),
    )
    assert done.returncode == 1
    assert done.stderr.startswith("noisec: error: cannot write") and done.stderr.count("\n") == 1
    assert not list(tmp_path.glob("0/*/0/*"))
