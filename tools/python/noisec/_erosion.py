"""Erosion of a height map."""

from __future__ import annotations

import contextlib
import signal
import threading
from dataclasses import dataclass
from typing import Callable, Iterator

from . import _arrays, _c, _scalars, _structs
from ._arrays import Floats


@dataclass(frozen=True)
class ErosionReport:
    """Amounts are sums of heights."""

    droplets: int
    eroded: float
    """All that droplets took up."""
    lost: float
    """What they carried over the edge. They put all the rest down again."""


@contextlib.contextmanager
def _noting_interrupts(failures: list[BaseException]) -> Iterator[None]:
    """Python would raise KeyboardInterrupt as a callback is entered, where ctypes drops it."""
    is_default = signal.getsignal(signal.SIGINT) is signal.default_int_handler
    if not is_default or threading.current_thread() is not threading.main_thread():
        yield
        return
    signal.signal(signal.SIGINT, lambda *_: failures.append(KeyboardInterrupt()))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)


def erode(
    heights: Floats,
    passes: int = 50,
    *,
    seed: int = 0,
    threads: int = 0,
    progress: Callable[[float], object] | None = None,
) -> ErosionReport:
    """Carves valleys into a whole map of float32 heights, in place, by droplets that run downhill.

    Each pass drops 500 droplets for each 256 × 256 samples. `progress` gets the share that is
    done. If it raises, or on Ctrl-C, the heights stay as they were.
    """
    _arrays.require_dtype(heights, _arrays.FLOAT, "heights")
    _arrays.require_axes(heights, 2, "heights")
    _arrays.require_dense(heights, "heights")
    _arrays.require_target(heights, heights.shape, "heights")
    passes = _scalars.integer(passes, "passes", 0, _scalars.INT32_MAX)
    if progress is not None and not callable(progress):
        raise _scalars.wrong_type("progress", "a function", progress)
    failures: list[BaseException] = []

    def should_cancel(_user_data: int, done: float) -> bool:
        try:
            if progress is not None:
                progress(done)
        except BaseException as error:
            failures.append(error)
        return bool(failures)

    options = _structs.sized(
        _structs.ErosionOptions,
        threads=_scalars.threads(threads),
        seed=_scalars.seed(seed),
        progress=_structs.PROGRESS(should_cancel),
    )
    report = _structs.sized(_structs.ErosionReport)
    height, width = heights.shape
    with _noting_interrupts(failures), contextlib.suppress(_c.Cancelled):
        _c.erode(_arrays.address(heights), heights.size, width, height, passes, options, report)
    if failures:
        raise failures[0]
    return ErosionReport(report.droplets, report.eroded, report.lost)
