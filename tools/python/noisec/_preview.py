"""How a program looks in a notebook."""

from __future__ import annotations

import base64
import html
import math
import struct
import zlib

import numpy as np

from . import _fills, _maps
from ._compiled import Compiled
from ._description import Output, Parameter
from ._grid import Grid
from ._options import fill_options

_SIDE = 256
_STEP = 2
_MOST_PICTURES = 8


def encode_png(rgba: _maps.Picture) -> bytes:
    def chunk(kind: bytes, body: bytes) -> bytes:
        return struct.pack(f">I4s{len(body)}sI", len(body), kind, body, zlib.crc32(kind + body))

    height, width, _ = rgba.shape
    # Each row starts with its filter, which is none.
    rows = np.pad(rgba.reshape(height, -1), ((0, 0), (1, 0)))
    return (
        b"\x89PNG\r\n\x1a\n"
        + chunk(b"IHDR", struct.pack(">II5B", width, height, 8, 6, 0, 0, 0))
        + chunk(b"IDAT", zlib.compress(rows.tobytes()))
        + chunk(b"IEND", b"")
    )


def _draw(program: Compiled, output: Output) -> tuple[bytes, str]:
    """A picture and its caption. It is grey, since an output need not be a height."""
    size = (_SIDE, _SIDE) if output.has_2d else (_SIDE, _SIDE, 1)
    grid = Grid(size, step=_STEP, start=[-(count // 2) for count in size])
    generator = program.generators.one(output.name, "auto")
    with program.watching(fill_options(0, None, False, 0), _SIDE * _SIDE, None) as options:
        form = program.form[output.name, grid.dims]
        values = _fills.fill_one(generator, grid, options, form, None)
    values = values.reshape(_SIDE, _SIDE, -1)[..., 0]
    finite = values[np.isfinite(values)]
    caption = f"{finite.min():.4g} to {finite.max():.4g}" if finite.size else "nothing finite"
    if form.components:
        caption += ", in its x component"
    if not output.has_2d:
        values = values[::-1]
        caption += ", at z = 0 with y up"
    return encode_png(_maps.draw_map(values, style="gray")), caption


def _figure(program: Compiled, output: Output) -> str:
    picture, caption = _draw(program, output)
    name = html.escape(output.name)
    return (
        '<figure style="display: inline-block; margin: 0 8px 8px 0">'
        f'<img alt="{name}" width="{_SIDE}" height="{_SIDE}" '
        f'src="data:image/png;base64,{base64.b64encode(picture).decode()}">'
        f"<figcaption><code>{name}</code>: {caption}</figcaption></figure>"
    )


def _row(parameter: Parameter) -> str:
    allowed = ""
    if parameter.fixed:
        allowed = "fixed"
    elif parameter.kind != "integer" and math.isinf(parameter.min) and math.isinf(parameter.max):
        allowed = "any number"
    elif parameter.kind != "boolean":
        allowed = f"{parameter.min:.10g} to {parameter.max:.10g}"
    if parameter.kind in ("image", "volume"):
        allowed = f"{parameter.kind}: {allowed}"
    cells = (f"<code>{html.escape(parameter.name)}</code>", parameter.default, allowed)
    return "<tr>" + "".join(f"<td>{cell}</td>" for cell in cells) + "</tr>"


def as_png(program: Compiled) -> bytes | None:
    return _draw(program, program.outputs[program.fields[0]])[0] if program.fields else None


def as_html(program: Compiled) -> str:
    drawn = program.fields[:_MOST_PICTURES]
    title = html.escape(program.script.name if program.script else "program file")
    reach = _SIDE * _STEP // 2
    parts = [f"<p><b>{title}</b> at seed 0, from &minus;{reach} to {reach}</p>"]
    parts += [_figure(program, program.outputs[name]) for name in drawn]
    if rest := [name for name in program.outputs if name not in drawn]:
        parts.append(f"<p>Also: {html.escape(', '.join(rest))}</p>")
    if program.parameters:
        parts.append("<table><tr><th>Parameter</th><th>Default</th><th>Allowed</th></tr>")
        parts += [*map(_row, program.parameters.values()), "</table>"]
    return "<div>" + "".join(parts) + "</div>"
