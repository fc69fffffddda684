"""What a store says about how it was made."""

from __future__ import annotations

import dataclasses
import hashlib
import json
from typing import Any, Dict

from .. import _c, _pixels
from .._compiled import Compiled
from .._options import Choices
from .._samples import Samples
from .levels import Level

Record = Dict[str, Any]

FORMAT = 1

# What decides a chunk's place and bits, with the words for it. The script's text does not, so its
# comments may change between runs.
_INPUTS = {
    "fingerprint": "the program's fingerprint",
    "outputs": "the outputs",
    "seed": "the seed",
    "parameters": "parameter",
    "grid": "the grid's",
    "lod": "the level of detail",
    "chunks": "the chunks",
    "data": "the data of",
}


def baked_program(samples: Samples) -> Compiled:
    """Without the other outputs, so that an edit to one of those does not stop a resume."""
    return samples.program.specialized(Choices(outputs=samples.outputs))


def describe_samples(samples: Samples) -> Record:
    grid, lod = samples.grid, samples.program.fixed_lod or samples.lod
    return {
        "grid": {"size": grid.size, "origin": grid.origin, "step": grid.step, "start": grid.start},
        "lod": lod and dataclasses.asdict(lod),
    }


def make_record(base: Level) -> Record:
    samples = base.samples
    program, script = baked_program(samples), samples.program.script
    data = {name: _pixels.identity(pixels) for name, pixels in samples.data.items()}
    return {
        "format": FORMAT,
        "version": _c.version().decode(),
        "script": script
        and {
            "name": script.name,
            "text": script.text,
            "imports": {imported.name: imported.text for imported in script.imports},
        },
        "fingerprint": program.fingerprint,
        "outputs": samples.outputs,
        "seed": samples.seed,
        "parameters": {
            name: samples.parameters.get(name, float(parameter.default))
            for name, parameter in program.parameters.items()
        },
        **describe_samples(samples),
        "chunks": base.chunks,
        **({"data": data} if data else {}),
    }


def _text(value: object) -> str:
    """Values are compared as this, which tells -0.0 from 0.0 but not a tuple from a list."""
    return json.dumps(value, sort_keys=True)


def digest(record: Record) -> str:
    """A bake without data has the digest that it had before bakes could take any."""
    inputs = [record.get(key) for key in _INPUTS if key != "data" or key in record]
    return hashlib.sha256(_text(inputs).encode()).hexdigest()


def differences(stored: Record, wanted: Record) -> list[str]:
    found = []
    for key, words in _INPUTS.items():
        old, new = stored.get(key), wanted.get(key)
        if key == "data":
            old, new = old or {}, new or {}
        pairs = [(words, old, new)]
        if isinstance(old, dict) and isinstance(new, dict) and key != "lod":
            pairs = [(f"{words} {k}", old.get(k), new.get(k)) for k in sorted({*old, *new})]
        for name, there, here in pairs:
            if _text(there) != _text(here):
                found.append(f"{name}: {_text(there)} in the store, {_text(here)} here")
    return found
