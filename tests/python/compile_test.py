import copy
import pickle

import pytest
from support import TERRAIN, assert_same_bits, run_noisec, run_python

import noisec


def test_a_script_error_has_its_place():
    with pytest.raises(noisec.ScriptError) as caught:
        noisec.compile("# é\nlet a =  simplx()\noutput b = a + nothing", name="broken.noise")
    for error in caught.value, pickle.loads(pickle.dumps(caught.value)):
        assert (error.file, error.line, error.column) == ("broken.noise", 2, 10)
        assert "simplx" in error.message
        assert [(found.line, found.length) for found in error.diagnostics] == [(2, 6), (3, 7)]
        assert str(error).startswith("broken.noise:2:10: error")
        assert "nothing" in str(error)


def test_check_reports_without_raising():
    assert noisec.check("fn half(v) = v / 2") == ()
    (found,) = noisec.check("1 +")
    assert (found.severity, found.line) == ("error", 1)


def test_a_warning_is_raised_at_the_callers_line():
    with pytest.warns(noisec.ScriptWarning, match="script:1") as caught:
        program = noisec.compile("[1.0, 2.0][5]")
    assert caught[0].filename == __file__
    assert [found.severity for found in program.warnings] == ["warning"]


def test_a_program_describes_itself():
    program = noisec.compile(
        "param gain = 0.5 in [0, 1]\nparam on = true\nparam count: i32 = 3 in [1, 9]\n"
        "output map = if on then x * gain else count\noutput volume = z",
        fixed_parameters={"on": False},
    )
    assert list(program.parameters.values()) == [
        noisec.Parameter("gain", "number", 0.5, 0, 1, False),
        noisec.Parameter("on", "boolean", False, 0, 1, True),
        noisec.Parameter("count", "integer", 3, 1, 9, False),
    ]
    assert dict(program.outputs) == {
        "map": noisec.Output("map", True, True),
        "volume": noisec.Output("volume", False, True),
    }


def test_explain_follows_the_level_of_detail():
    program = noisec.compile("fbm(simplex(frequency: 1 / 256), octaves: 8)")
    assert program.explain().source_evaluations == 8
    coarse = program.explain(lod=noisec.Lod(16, fade=False))
    assert coarse.source_evaluations == 4
    assert [(one.kind, one.name, one.total, one.active) for one in coarse.details] == [
        ("fractal", "fbm", 8, 4)
    ]


def test_explain_says_why_a_fractal_is_not_pruned():
    program = noisec.compile("detail(x, 4) + fbm(abs(simplex()))")
    field, fractal = program.explain(lod=noisec.Lod(16)).details
    assert (field.kind, field.active, field.note) == ("detail", 0, "")
    assert "'wavelength:'" in fractal.note


def test_imports_are_found_beside_their_importer(tmp_path):
    (tmp_path / "lib").mkdir()
    (tmp_path / "lib/a.noise").write_text('import "b.noise" as b\nlet value = b.value + 1')
    (tmp_path / "lib/b.noise").write_bytes(b"\xef\xbb\xbf# from Windows\r\nlet value = 2\r\n")
    (tmp_path / "main.noise").write_text('import "lib/a.noise" as a\noutput o = a.value')
    program = noisec.load(tmp_path / "main.noise")
    assert program.fill((1, 1)) == 3
    assert [one.path for one in program.script.imports] == ["lib/a.noise", "b.noise"]

    (tmp_path / "lib/b.noise").unlink()
    with pytest.raises(noisec.ScriptError, match="b.noise.*no such file") as caught:
        noisec.load(tmp_path / "main.noise")
    assert caught.value.file.endswith("a.noise")


def test_given_imports_replace_the_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "m").write_text("let value = 1")
    script = 'import "m" as m\noutput o = m.value'
    assert noisec.compile(script, import_folders=".").fill((1, 1)) == 1
    assert noisec.compile(script, imports={"m": "let value = 2"}).fill((1, 1)) == 2
    with pytest.raises(noisec.ScriptError, match="not among the imports"):
        noisec.compile(script, imports={})
    with pytest.raises(TypeError, match="the import 'm' must be its text"):
        noisec.compile(script, imports={"m": 5})


@pytest.mark.parametrize("raw", [b"x + \xff", b"x\0 + 1", "x".encode("utf-32"), b""])
def test_a_file_that_is_not_text_is_a_script_error(tmp_path, raw):
    (tmp_path / "a.noise").write_bytes(raw)
    with pytest.raises(noisec.ScriptError, match="a.noise"):
        noisec.load(tmp_path / "a.noise")


def test_a_path_is_not_a_script():
    with pytest.raises(TypeError, match="noisec.load reads a file"):
        noisec.compile(TERRAIN)


def test_program_files_are_those_of_the_command_line(terrain, tmp_path):
    file = tmp_path / "terrain.nprog"
    run_noisec("export", TERRAIN, "-o", file)
    loaded = noisec.load(file)
    assert loaded == terrain == noisec.Program.from_bytes(terrain.to_bytes())
    assert loaded.script is None
    assert terrain.fingerprint in run_noisec("explain", file)
    assert list(noisec.load(file, outputs="density").outputs) == ["density"]

    file.write_bytes(file.read_bytes()[:-1])
    with pytest.raises(noisec.ProgramFileError, match="terrain.nprog.*cut short"):
        noisec.load(file)


def test_fixing_inputs_keeps_the_bits(terrain):
    lod, parameters = noisec.Lod(8, 3, fade=False, cull_layers=True), {"ruggedness": 0.9}
    fixed = terrain.specialized(fixed_parameters=parameters, fixed_lod=lod)
    assert fixed == noisec.load(TERRAIN, fixed_parameters=parameters, fixed_lod=lod) != terrain
    assert (fixed.fixed_lod, terrain.fixed_lod) == (lod, None)
    assert_same_bits(fixed.fill((40, 30)), terrain.fill((40, 30), parameters=parameters, lod=lod))


def test_a_pickle_runs_in_another_process_without_the_scripts_files(tmp_path):
    (tmp_path / "m.noise").write_text("let value = simplex(frequency: 0.1)")
    (tmp_path / "main.noise").write_text('import "m.noise" as m\nlet half = m.value / 2')
    program = noisec.load(tmp_path / "main.noise", outputs=["half"])
    grid = noisec.Grid((9, 7), origin=0.3, step=(0.7, -2), start=-4)
    (tmp_path / "m.noise").unlink()
    printed = run_python(
        f"import pickle; program, grid = pickle.loads({pickle.dumps((program, grid))!r});"
        "print(program.fill(grid, 'half').tobytes().hex())"
    )
    assert bytes.fromhex(printed) == program.fill(grid).tobytes()
    assert copy.deepcopy(program).script == program.script


def test_a_process_makes_one_program_of_many_equal_pickles(terrain):
    assert pickle.loads(pickle.dumps(terrain)) is pickle.loads(pickle.dumps(terrain))


def test_a_script_is_formatted():
    assert noisec.format_script("let  a=1+nothing # é") == "let a = 1 + nothing  # é\n"
    with pytest.raises(noisec.ScriptError, match="a.noise:1:9"):
        noisec.format_script("let a = (", name="a.noise")
