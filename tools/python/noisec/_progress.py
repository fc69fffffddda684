"""Lets a long call report its progress, and be stopped by an exception or by Ctrl-C."""

from __future__ import annotations

import contextlib
from typing import Callable, Iterator, Optional

from . import _ffi, _interrupts, _scalars, _structs

Progress = Optional[Callable[[float], object]]


@contextlib.contextmanager
def watched(options: _ffi.Struct, progress: Progress) -> Iterator[_ffi.Struct]:
    """A copy of `options` for one call, which ends by raising whatever stopped it."""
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

    own = type(options).from_buffer_copy(options)
    own.progress = _structs.Progress(should_cancel)
    # Python would raise KeyboardInterrupt as a callback is entered, where ctypes drops it.
    with _interrupts.noted(failures), contextlib.suppress(_ffi.Cancelled):
        yield own
    if failures:
        raise failures[0]
