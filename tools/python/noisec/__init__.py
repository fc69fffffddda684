"""Procedural noise, compiled to machine code and written straight into NumPy arrays.

    hills = noisec.compile("fbm(simplex(frequency: 0.005), octaves: 5)")
    heights = hills.fill((512, 512), seed=42)
"""

from . import _c
from ._bake.progress import BakeProgress
from ._compiler import Import, Script
from ._description import Detail, Explanation, Output, Parameter, Range
from ._engine import AcceleratorReport
from ._erosion import ErosionReport, erode
from ._errors import (
    ArgumentError,
    ArgumentTypeError,
    BakeError,
    Diagnostic,
    Error,
    ProgramFileError,
    ScriptError,
    ScriptWarning,
)
from ._grid import Grid
from ._maps import draw_map, draw_voxels
from ._options import Lod
from ._pixel_files import read_pixels
from ._pixels import Pixels
from ._program import Program
from ._scatter import ScatterPoints
from ._scripts import check, compile, format_script, load

__version__: str = _c.version().decode()

__all__ = [
    "AcceleratorReport",
    "ArgumentError",
    "ArgumentTypeError",
    "BakeError",
    "BakeProgress",
    "Detail",
    "Diagnostic",
    "ErosionReport",
    "Error",
    "Explanation",
    "Grid",
    "Import",
    "Lod",
    "Output",
    "Parameter",
    "Pixels",
    "Program",
    "ProgramFileError",
    "Range",
    "ScatterPoints",
    "Script",
    "ScriptError",
    "ScriptWarning",
    "check",
    "compile",
    "draw_map",
    "draw_voxels",
    "erode",
    "format_script",
    "load",
    "read_pixels",
]

# So that tracebacks show the public names.
for _name in __all__:
    if isinstance(globals()[_name], type) and issubclass(globals()[_name], Exception):
        globals()[_name].__module__ = __name__
