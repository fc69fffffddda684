"""How far a bake has come."""

from __future__ import annotations

import datetime
import math
import sys
import time
from dataclasses import dataclass
from typing import Callable, Collection, Sequence

from .levels import Index, Level


@dataclass(frozen=True)
class BakeProgress:
    """Counts of chunks, over all levels. A chunk holds every output."""

    total: int
    kept: int
    """Those that an earlier run had finished."""
    written: int
    samples: int
    """In the chunks that this run has written."""
    samples_left: int
    seconds: float

    @property
    def done(self) -> int:
        return self.kept + self.written

    def __str__(self) -> str:
        parts = [f"{100 * self.done // self.total:3}%  {self.done:,} of {self.total:,} chunks"]
        if self.kept:
            parts.append(f"{self.kept:,} from before")
        if self.written:
            rate = self.samples / self.seconds
            parts.append(f"{rate / 1e6:,.1f} M samples/s")
            if self.samples_left:
                parts.append(f"{_duration(self.samples_left / rate)} left")
            else:
                parts.append(f"in {_duration(self.seconds)}")
        return ", ".join(parts)


def _duration(seconds: float) -> str:
    return str(datetime.timedelta(seconds=math.ceil(min(seconds, 1e12))))


class Reporter:
    """Tells a function. Leaving it as a context ends the report."""

    def __init__(self, listener: Callable[[BakeProgress], object]) -> None:
        self.report = listener

    def __enter__(self) -> None:
        pass

    def __exit__(self, *_exception: object) -> None:
        pass


class _Printer(Reporter):
    """Rewrites one line on a terminal or in a notebook, and adds one now and then to a log."""

    def __init__(self) -> None:
        super().__init__(self._offer)
        self._in_place = sys.stderr.isatty() or "ipykernel" in sys.modules
        self._next_at = 0.0
        self._unshown: BakeProgress | None = None
        self._width = 0

    def _offer(self, progress: BakeProgress) -> None:
        self._unshown = progress
        if progress.seconds >= self._next_at:
            self._next_at = progress.seconds + (0.2 if self._in_place else 10)
            self._show()

    def _show(self) -> None:
        if self._unshown is None:
            return
        line, self._unshown = str(self._unshown), None
        self._width = max(self._width, len(line))
        sys.stderr.write("\r" + line.ljust(self._width) if self._in_place else line + "\n")
        sys.stderr.flush()

    def __exit__(self, *_exception: object) -> None:
        self._show()
        if self._in_place and self._width:
            sys.stderr.write("\n")


def reporter(progress: bool | Callable[[BakeProgress], object]) -> Reporter:
    if callable(progress):
        return Reporter(progress)
    return _Printer() if progress else Reporter(lambda _progress: None)


class Tally:
    def __init__(
        self, levels: Sequence[Level], finished: Sequence[Collection[Index]], reporter: Reporter
    ) -> None:
        self._total = sum(level.chunk_count for level in levels)
        self._kept = sum(map(len, finished))
        self._wanted = sum(
            math.prod(level.shape) - sum(math.prod(level.extent(index)) for index in done)
            for level, done in zip(levels, finished)
        )
        self._written = self._samples = 0
        self._began = time.monotonic()
        self._report = reporter.report
        self._report(self.now())

    def add(self, samples: int) -> None:
        self._written += 1
        self._samples += samples
        self._report(self.now())

    def now(self) -> BakeProgress:
        left, seconds = self._wanted - self._samples, time.monotonic() - self._began
        return BakeProgress(self._total, self._kept, self._written, self._samples, left, seconds)
