"""`python -m noisec bake`, whose options and exit statuses are those of the `noisec` program."""

from __future__ import annotations

import argparse
import sys
import warnings
from typing import Any, Callable, Sequence, get_args

from . import _c, _scripts
from ._arrays import Array
from ._bake import Compression
from ._description import Parameter
from ._errors import ArgumentError, ArgumentTypeError, Error, ScriptError, ScriptWarning
from ._grid import Grid
from ._limits import as_limits
from ._options import Choices, Lod
from ._pixel_files import read_pixels
from ._program import Program

_FAILED, _WRONG_CALL, _INTERRUPTED = 1, 2, 130
# argparse would take their values for options when they start with a minus.
_SIGNED = ("-e", "--seed", "--origin", "--step", "--start")


def _reader(read: Callable[[str], Any], expected: str) -> Callable[[str], Any]:
    def checked(text: str) -> Any:
        try:
            return read(text)
        except ValueError:
            raise argparse.ArgumentTypeError(f"expected {expected}, not '{text}'") from None

    return checked


def _sides(text: str) -> list[int]:
    return [int(part) for part in text.lower().split("x")]


def _setting(text: str) -> tuple[str, str]:
    name, value = (part.strip() for part in text.split("=", 1))
    return name, value


def _limit(text: str) -> tuple[str, int]:
    name, value = (part.strip() for part in text.split("="))
    return name, int(value)


def _one_or_all(values: list[Any]) -> Any:
    return values[0] if len(values) == 1 else values


def _add_bake_options(parser: argparse.ArgumentParser) -> None:
    def add(flag: str, metavar: str, read: Callable[[str], Any], text: str, **more: Any) -> None:
        parser.add_argument(flag, metavar=metavar, type=_reader(read, metavar), help=text, **more)

    def numbers(kind: type) -> Callable[[str], Any]:
        return lambda text: _one_or_all([kind(part) for part in text.split(",")])

    def seed(text: str) -> int:
        return int(text, 16 if "x" in text.lower() else 10)

    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("script", nargs="?", help="a script, a program file, or - for stdin")
    source.add_argument("-e", dest="expression", help="an expression, in place of a script")
    parser.add_argument(
        "-o", "--output", metavar="STORE", required=True, help="a folder, or an fsspec URL"
    )
    add("--import-folder", "DIR", str, "also allows imports from here; repeats", action="append")
    add("--limit", "NAME=VALUE", _limit, "changes a limit on scripts; repeats", action="append")
    add("--size", "WxH[xD]", _sides, "samples along each axis", required=True)
    add("--origin", "X,Y[,Z]", numbers(float), "sample i is at origin + (start + i) * step")
    add("--step", "S|X,Y[,Z]", numbers(float), "by default 1")
    add("--start", "I,J[,K]", numbers(int), "by default 0")
    add("--field", "NAME[,NAME]", str, "outputs or lets; by default the first", action="append")
    add("--seed", "N", seed, "any 64-bit value; by default 0")
    add(
        "--set",
        "NAME=VALUE",
        _setting,
        "sets a param; an image or a volume takes a file; repeats",
        action="append",
    )
    parser.add_argument("--lod", action="store_true", help="level of detail for level 0 too")
    add("--lod-spacing", "S", float, "the distance between level 0's samples to assume")
    add("--nyquist", "Q", float, "keeps an octave while it spans Q spacings; by default 2")
    parser.add_argument("--cull-layers", action="store_true", help="skips layers too small to show")
    parser.add_argument("--no-fade", action="store_true", help="drops octaves without fading")
    add("--chunk", "N|WxH[xD]", _sides, "by default the store's, or else 2048 in 2D and 128 in 3D")
    add("--pyramid", "N", int, "adds N coarser levels, computed with level of detail")
    parser.add_argument("--compression", choices=get_args(Compression), default="lz4")
    add("--workers", "N", int, "local processes; by default one for each core")
    add("--cluster", "ADDRESS", str, "a dask.distributed scheduler to use instead")
    parser.add_argument("-q", "--quiet", action="store_true", help="shows no progress")
    parser.set_defaults(origin=0.0, step=1.0, start=0, seed=0, pyramid=0, field=[], set=[])


def _parse(arguments: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m noisec", allow_abbrev=False)
    parser.add_argument("--version", action="version", version=f"noisec {_c.version().decode()}")
    summary = "Fills a grid into a Zarr store. The same command resumes after a stop."
    commands = parser.add_subparsers(dest="command", required=True)
    _add_bake_options(
        commands.add_parser("bake", help=summary, description=summary, allow_abbrev=False)
    )
    joined: list[str] = []
    for argument in arguments:
        if joined and joined[-1] in _SIGNED and argument.startswith("-"):
            joined[-1] += "=" + argument
        else:
            joined.append(argument)
    return parser.parse_args(joined)


def _read_program(given: argparse.Namespace, fields: list[str] | None) -> Program:
    folders, limits = given.import_folder, dict(given.limit or [])
    chosen: dict[str, Any] = {"import_folders": folders, "limits": limits, "outputs": fields}
    if given.expression is not None:
        chosen["import_folders"] = [".", *(folders or [])]
        return _scripts.compile(given.expression, name="<expression>", **chosen)
    if given.script == "-":
        choices = Choices.of(fields, None, None)
        return _scripts.read(sys.stdin.buffer, "<stdin>", folders, as_limits(limits), choices)
    try:
        return _scripts.load(given.script, **chosen)
    except OSError as error:
        raise Error(f"cannot read '{given.script}': {error.strerror}") from None


def _level_of_detail(given: argparse.Namespace) -> Lod | None:
    tuned = given.lod_spacing is not None or given.nyquist is not None
    if not (given.lod or tuned or given.cull_layers or given.no_fade):
        return None
    nyquist = Lod().nyquist if given.nyquist is None else given.nyquist
    return Lod(given.lod_spacing, nyquist, not given.no_fade, given.cull_layers)


def _read_data(parameter: Parameter, path: str) -> Array:
    try:
        values = read_pixels(path)
    except OSError as error:
        raise Error(f"cannot read '{path}': {error.strerror}") from None
    needs = "an image, which needs 2" if parameter.kind == "image" else "a volume, which needs 3"
    if values.ndim != (2 if parameter.kind == "image" else 3):
        raise Error(f"'{parameter.name}' is {needs} axes, but '{path}' has {values.ndim}")
    return values


def _read_settings(
    program: Program, settings: Sequence[tuple[str, str]]
) -> tuple[dict[str, float], dict[str, Array]]:
    """The numbers and the data. An image or a volume may be given one of each."""
    numbers, files = {}, {}
    for name, value in settings:
        try:
            numbers[name] = float(value == "true" if value in ("true", "false") else value)
        except ValueError:
            if name not in program.parameters:
                raise ArgumentError(f"the script has no parameter '{name}'") from None
            if program.parameters[name].kind not in ("image", "volume"):
                raise ArgumentError(
                    f"--set {name}: expected a number, true or false, not '{value}'; "
                    "only an image or a volume takes a file"
                ) from None
            files[name] = value
    return numbers, {name: _read_data(program.parameters[name], files[name]) for name in files}


def _bake(given: argparse.Namespace) -> None:
    fields = [name.strip() for names in given.field for name in names.split(",")] or None
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ScriptWarning)
        program = _read_program(given, fields)
    for warning in program.warnings:
        print(warning, file=sys.stderr)
    numbers, data = _read_settings(program, given.set)
    program.bake(
        Grid(given.size, given.origin, given.step, given.start),
        given.output,
        fields,
        seed=given.seed,
        parameters=numbers,
        data=data,
        lod=_level_of_detail(given),
        chunks=given.chunk and _one_or_all(given.chunk[::-1]),
        pyramid=given.pyramid,
        compression=given.compression,
        workers=given.workers,
        cluster=given.cluster,
        progress=not given.quiet,
    )


def main(arguments: Sequence[str]) -> int:
    """Returns the exit status."""
    given = _parse(arguments)
    try:
        _bake(given)
    except ScriptError as error:
        print(error, file=sys.stderr)
        return _FAILED
    except (Error, ImportError, MemoryError) as error:
        print(f"noisec: error: {error}", file=sys.stderr)
        return _WRONG_CALL if isinstance(error, (ArgumentError, ArgumentTypeError)) else _FAILED
    except KeyboardInterrupt:
        print("noisec: stopped; the same command goes on from here", file=sys.stderr)
        return _INTERRUPTED
    return 0
