"""Import folders, limits, encodings, and stopping a long call."""

import os
import pickle
import signal
import threading

import numpy as np
import pytest
from support import wait_until

import noisec

# A grid of it takes minutes, so a test ends only if the call is stopped.
COSTLY = "fbm(fbm(cellular(0.9), octaves: 20), octaves: 20)"
SIDE = 4096


def test_imports_stay_in_the_scripts_folder_unless_more_are_given(tmp_path, monkeypatch):
    for folder in ("world", "shared"):
        (tmp_path / folder).mkdir()
    script = 'import "../shared/a.noise"\noutput o = a.v'
    (tmp_path / "world/main.noise").write_text(script)
    (tmp_path / "shared/a.noise").write_text("let v = 7")
    monkeypatch.chdir(tmp_path / "world")

    with pytest.raises(noisec.ScriptError, match="outside the import folders"):
        noisec.load(tmp_path / "world/main.noise")
    assert "outside the import folders" in noisec.check(script, import_folders=".")[0].message
    assert "nor import_folders was given" in noisec.check('import "main.noise"')[0].message
    assert noisec.load("main.noise", import_folders=tmp_path / "shared").fill((1, 1)) == 7
    assert noisec.compile(script, import_folders=["../shared"]).fill((1, 1)) == 7
    assert noisec.check(script, import_folders="..") == ()
    with pytest.raises(ValueError, match="'none' is not a folder"):
        noisec.compile("x", import_folders=["none"])
    with pytest.raises(ValueError, match="not both"):
        noisec.compile("x", imports={}, import_folders=["."])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16-le", "utf-16-be", "cp1252"])
def test_files_are_read_in_any_encoding(tmp_path, encoding):
    mark = "\ufeff" if "16" in encoding else ""
    (tmp_path / "m.noise").write_bytes(f"{mark}let v = .5f # é".encode(encoding))
    (tmp_path / "a.noise").write_bytes(f'{mark}# ö\r\nimport "m.noise"\r\nm.v'.encode(encoding))
    program = pickle.loads(pickle.dumps(noisec.load(tmp_path / "a.noise")))
    assert program.fill((1, 1)) == 0.5
    assert program.script.text.startswith("# ")
    assert program.script.imports[0].text.startswith("let v = .5f")


def test_limits_hold_for_files(tmp_path):
    file = noisec.compile("fbm(simplex())").to_bytes()
    (tmp_path / "a.nprog").write_bytes(file)
    with pytest.raises(noisec.ProgramFileError, match="sample_cost = 9"):
        noisec.load(tmp_path / "a.nprog", limits={"sample_cost": 9})
    with pytest.raises(noisec.ProgramFileError, match="sample_cost = 9"):
        noisec.Program.from_bytes(file, limits={"sample_cost": 9})

    (tmp_path / "m.noise").write_text(" " * 101)
    (found,) = noisec.check(
        'import "m.noise"',
        name=str(tmp_path / "a"),
        import_folders=tmp_path,
        limits={"source_bytes": 100},
    )
    assert "source_bytes = 100" in found.message
    with pytest.raises(noisec.Error, match="past the limit source_bytes"):
        noisec.load("/dev/zero")


def test_a_pickle_keeps_the_limits_that_its_program_needs():
    script = "fbm(" * 4 + "simplex()" + ", octaves: 32)" * 4
    program = noisec.compile(script, limits={"sample_cost": 10**12}).specialized()
    with pytest.raises(noisec.ProgramFileError, match="sample_cost"):
        noisec.Program.from_bytes(program.to_bytes())
    assert pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(program)))) == program


@pytest.mark.parametrize(
    "limits, raised, cause",
    [
        ({"cost": 1}, ValueError, "must be one of 'source_bytes'"),
        ({"octaves": 0}, ValueError, "at least 1"),
        ({"octaves": 33}, ValueError, "from 1 to 32"),
        ({"octaves": 1.5}, TypeError, "an integer"),
        (5, TypeError, "a mapping"),
    ],
)
def test_wrong_limits_are_refused(limits, raised, cause):
    with pytest.raises(raised, match=cause):
        noisec.check("x", limits=limits)


@pytest.mark.parametrize("call", ["fill", "fill_many", "draw_map", "sample", "sample_many"])
def test_progress_can_stop_a_call(call):
    shares = []

    def progress(done):
        shares.append(done)
        if len(shares) == 2:
            raise LookupError

    where = np.zeros((SIDE * 256, 2)) if "sample" in call else (SIDE, SIDE)
    with pytest.raises(LookupError):
        getattr(noisec.compile(COSTLY), call)(where, progress=progress)
    assert len(shares) == 2 and 0 < shares[0] < shares[1] < 1


@pytest.mark.parametrize("raised", [KeyboardInterrupt, SystemExit])
def test_ctrl_c_stops_a_long_fill(raised):
    def leave(*_):
        raise SystemExit

    def interrupt():
        wait_until(lambda: out[0].any())
        os.kill(os.getpid(), signal.SIGINT)

    out = np.zeros((SIDE, SIDE), np.float32)
    handler = leave if raised is SystemExit else signal.default_int_handler
    earlier = signal.signal(signal.SIGINT, handler)
    try:
        threading.Thread(target=interrupt, daemon=True).start()
        with pytest.raises(raised):
            noisec.compile(COSTLY).fill((SIDE, SIDE), out=out, threads=1)
        assert signal.getsignal(signal.SIGINT) is handler
    finally:
        signal.signal(signal.SIGINT, earlier)
    assert not out[-1].any()
