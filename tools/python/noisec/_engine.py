"""The process's one engine, and the generators that each program has loaded from it."""

from __future__ import annotations

import functools
import os
import sys
import weakref
from dataclasses import dataclass
from typing import Dict, Hashable, Literal, Tuple, get_args

from . import _c, _ffi, _options, _scalars, _structs
from ._description import read_blob

Backend = Literal["auto", "scalar", "simd", "jit", "gpu"]


@dataclass(frozen=True)
class AcceleratorReport:
    """Where fills with `backend="gpu"` ran. `reason` says why some ran on the CPU, if any did."""

    accelerated_fills: int
    cpu_fills: int
    reason: str


# Nothing here takes a lock, which a fork could leave locked in the child. If two threads race, each
# makes an engine or a generator, and one of the two is dropped.
_using_gpu: weakref.WeakSet[Generators] = weakref.WeakSet()


@functools.lru_cache(maxsize=None)
def _shared_engine() -> _c.Engine:
    jit, opencl, engine = _c.Jit(), _c.Accelerator(), _c.Engine()
    _c.jit_create(_structs.SIMD_BEST, jit)
    _c.opencl_create(None, opencl)
    _c.engine_create(jit, _ffi.sized(_structs.EngineOptions, accelerator=opencl), engine)
    return engine


class Generators:
    """Those of one program, which are kept so that their machine code is."""

    def __init__(self, program: _c.Program) -> None:
        self._program = program
        self._loaded: Dict[Tuple[Hashable, str], _c.Generator] = {}

    def get(self, outputs: str | tuple[str, ...] | None, backend: Backend) -> _c.Generator:
        try:
            return self._loaded[outputs, backend]
        except (KeyError, TypeError):
            pass
        options = _ffi.sized(
            _structs.LoadOptions,
            backend=_ffi.constant(
                "BACKEND", _scalars.choice(backend, get_args(Backend), "the back end")
            ),
            **_options.c_names(_options.as_names(outputs)),
        )
        generator = _c.Generator()
        _c.engine_load(_shared_engine(), self._program, options, generator)
        if backend == "gpu":
            _using_gpu.add(self)
        return self._loaded.setdefault((outputs, backend), generator)

    def one(self, output: str | None, backend: Backend) -> _c.Generator:
        if output is None or isinstance(output, str):
            return self.get(output, backend)
        raise _scalars.wrong_type("the output", "one name (the _many calls take more)", output)

    def accelerator_report(self) -> AcceleratorReport:
        accelerated, on_cpu, reason = 0, 0, ""
        for generator in list(self._loaded.values()):
            report, text = _ffi.sized(_structs.AcceleratorReport), _c.Blob()
            _c.generator_accelerator_report(generator, report, text)
            accelerated += report.accelerated_fills
            on_cpu += report.cpu_fills
            reason = _ffi.text(read_blob(text)) or reason
        return AcceleratorReport(accelerated, on_cpu, reason)

    def abandon_gpu(self) -> None:
        """Forgets the GPU's generators without destroying them, which would call its driver."""
        for outputs, backend in list(self._loaded):
            if backend == "gpu":
                self._loaded.pop((outputs, backend)).value = None


def _after_fork() -> None:
    """The library survives a fork, but a GPU's driver does not."""
    for generators in list(_using_gpu):
        generators.abandon_gpu()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_after_fork)
