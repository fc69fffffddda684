"""Writes the kinds of PNG, TIFF and EXR that Pillow cannot."""

import struct
import zlib
from pathlib import Path

import numpy as np

ADAM7 = [(0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4)]
ADAM7 += [(0, 2, 2, 4), (1, 0, 2, 2), (0, 1, 1, 2)]


def png_chunk(tag, content):
    checksum = zlib.crc32(tag + content)
    return struct.pack(">I", len(content)) + tag + content + struct.pack(">I", checksum)


def write_png(name, values, bits, interlaced=False, extra=b"", claimed_size=None):
    """`values` are indexed [y, x, channel]."""
    height, width, channels = values.shape
    rows = b""
    for left, top, across, down in ADAM7 if interlaced else [(0, 0, 1, 1)]:
        for row in values[top::down, left::across]:
            digits = (row.reshape(-1, 1).astype(int) >> np.arange(bits)[::-1]) & 1
            rows += b"\0" + np.packbits(digits.ravel()).tobytes() if row.size else b""
    kind = {1: 0, 2: 4, 3: 2, 4: 6}[channels]
    header = struct.pack(
        ">IIBBBBB", *(claimed_size or (width, height)), bits, kind, 0, 0, interlaced
    )
    Path(name).write_bytes(
        b"\x89PNG\r\n\x1a\n"
        + png_chunk(b"IHDR", header)
        + extra
        + png_chunk(b"IDAT", zlib.compress(rows))
        + png_chunk(b"IEND", b"")
    )


def write_tiff(name, pages, photometric=1, subfile_types=None):
    """Each page is indexed [y, x, channel], and becomes one strip."""
    data = bytearray(b"II*\0\0\0\0\0")
    link = 4
    for page, subfile_type in zip(pages, subfile_types or [0] * len(pages)):
        height, width, channels = page.shape
        tags = {254: subfile_type, 256: width, 257: height, 258: 8 * page.itemsize, 259: 1}
        tags |= {262: photometric, 273: len(data), 277: channels, 278: height, 279: page.nbytes}
        tags |= {339: {"u": 1, "i": 2, "f": 3, "c": 6}[page.dtype.kind]}
        data += page.tobytes() + b"\0" * (page.nbytes % 2)
        struct.pack_into("<I", data, link, len(data))
        data += struct.pack("<H", len(tags))
        for tag, value in tags.items():
            data += struct.pack("<HHII", tag, 4, 1, value)
        link = len(data)
        data += bytes(4)
    Path(name).write_bytes(data)


def write_exr(name, channels, corner=(0, 0)):
    """`channels` maps names to arrays of u32, f16 or f32."""
    channels = dict(sorted(channels.items()))
    height, width = next(iter(channels.values())).shape
    listed = b"".join(
        key.encode() + struct.pack("<xi4xii", "Ief".index(values.dtype.char), 1, 1)
        for key, values in channels.items()
    )
    window = struct.pack("<4i", *corner, corner[0] + width - 1, corner[1] + height - 1)
    data = b"v/1\x01\x02\0\0\0"
    for key, kind, value in [
        ("channels", "chlist", listed + b"\0"),
        ("compression", "compression", b"\0"),
        ("dataWindow", "box2i", window),
        ("displayWindow", "box2i", window),
        ("lineOrder", "lineOrder", b"\0"),
        ("pixelAspectRatio", "float", struct.pack("<f", 1)),
        ("screenWindowCenter", "v2f", bytes(8)),
        ("screenWindowWidth", "float", struct.pack("<f", 1)),
    ]:
        data += f"{key}\0{kind}\0".encode() + struct.pack("<i", len(value)) + value
    rows = [b"".join(values[y].tobytes() for values in channels.values()) for y in range(height)]
    first = len(data) + 1 + 8 * height
    data += b"\0" + (first + np.arange(height) * (8 + len(rows[0]))).astype("<u8").tobytes()
    for y, row in enumerate(rows):
        data += struct.pack("<ii", corner[1] + y, len(row)) + row
    Path(name).write_bytes(data)
