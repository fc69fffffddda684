"""Keeps Ctrl-C out of the places where an exception would be lost or would do harm."""

from __future__ import annotations

import contextlib
import signal
import sys
import threading
from types import FrameType
from typing import Any, Iterator


@contextlib.contextmanager
def noted(failures: list[BaseException]) -> Iterator[None]:
    """What Ctrl-C would raise is added to `failures` instead."""
    handler: Any = signal.getsignal(signal.SIGINT)
    if not callable(handler) or threading.current_thread() is not threading.main_thread():
        yield
        return

    def note(number: int, frame: FrameType | None) -> None:
        try:
            handler(number, frame)
        except BaseException as error:
            failures.append(error)

    signal.signal(signal.SIGINT, note)
    try:
        yield
    finally:
        # The handler may have put another in its place, for a second Ctrl-C.
        if signal.getsignal(signal.SIGINT) is note:
            signal.signal(signal.SIGINT, handler)


@contextlib.contextmanager
def held_back() -> Iterator[None]:
    """Ctrl-C takes effect after the block, and never in a process that the block starts."""
    failures: list[BaseException] = []
    with noted(failures), contextlib.ExitStack() as on_exit:
        # A new process inherits the signals that this thread blocks. Windows cannot block any.
        if sys.platform != "win32":
            blocked = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            on_exit.callback(signal.pthread_sigmask, signal.SIG_SETMASK, blocked)
        yield
    if failures:
        raise failures[0]
