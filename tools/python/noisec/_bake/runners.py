"""Hands a bake's graphs to one of Dask's schedulers."""

from __future__ import annotations

import contextlib
import importlib
import multiprocessing
import multiprocessing.context
import os
import signal
import sys
import threading
import types
from concurrent.futures import Future
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from typing import TYPE_CHECKING, Any, Callable, Dict, Iterator, Tuple

import dask.multiprocessing
import dask.system
import numcodecs.blosc

from .. import _extras, _interrupts, _scalars
from .._errors import ArgumentError, BakeError, Error

if TYPE_CHECKING:
    from distributed.client import Client

# A graph, and for each key to compute, the samples of its chunk.
Wave = Tuple[Any, Dict[Any, int]]
OnChunk = Callable[[int], None]

_RESUME = "the finished chunks are kept, and the same call goes on from them"


class _Process(multiprocessing.context.SpawnProcess):
    def start(self) -> None:
        # A worker needs nothing from the caller's script. Running it again, as a spawned process
        # does, would start another bake unless the script guarded against that.
        main = sys.modules["__main__"]
        sys.modules["__main__"] = types.ModuleType("__main__")
        try:
            super().start()
        finally:
            sys.modules["__main__"] = main


class _Context(multiprocessing.context.SpawnContext):
    Process = _Process


class _Pool(ProcessPoolExecutor):
    def submit(self, *arguments: Any, **keywords: Any) -> Future[Any]:
        # Workers are started in here. Ctrl-C would make one that is still importing print a
        # traceback, or leave one that the pool does not know of and Python waits for at its exit.
        with _interrupts.held_back():
            return super().submit(*arguments, **keywords)


def _start_worker() -> None:
    """It keeps to one core, leaves Ctrl-C to its parent, and does not outlive that."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    numcodecs.blosc.use_threads = False

    def wait() -> None:
        parent = multiprocessing.parent_process()
        assert parent is not None
        parent.join()
        os._exit(1)

    threading.Thread(target=wait, daemon=True).start()


class LocalRunner:
    """Dask's scheduler for processes, which opens no port."""

    def __init__(self, pool: ProcessPoolExecutor, workers: int) -> None:
        self._pool = pool
        # Workers idle at the end of each wave, so it is long.
        self.wave_size = 256 * workers

    def run(self, waves: Iterator[Wave], on_chunk: OnChunk) -> None:
        for graph, samples in waves:
            self._run_wave(graph, samples, on_chunk)

    def _run_wave(self, graph: Any, samples: dict[Any, int], on_chunk: OnChunk) -> None:
        def after_task(key: object, *_state: object) -> None:
            if key in samples:
                on_chunk(samples[key])

        try:
            dask.multiprocessing.get(
                graph,
                list(samples),
                pool=self._pool,
                chunksize=1,
                callbacks=[(None, None, None, after_task, None)],
            )
        except BrokenProcessPool:
            raise BakeError(f"a worker process died, perhaps out of memory; {_RESUME}") from None
        except Error as error:
            # Without tblib, Dask wraps a worker's exception to add the traceback to its message.
            raise getattr(error, "exception", error) from None


class ClusterRunner:
    """A cluster, which gives the tasks of a worker that it loses to the others."""

    def __init__(self, client: Client) -> None:
        self._client: Any = client
        # A worker that cannot unpickle a task drops its connection, and the bake would wait.
        for module in "noisec", "numcodecs":
            answers = self._client.run(importlib.import_module, module, on_error="return")
            for worker, answer in answers.items():
                if isinstance(answer, ImportError):
                    raise BakeError(f"the worker at {worker} cannot import {module}: {answer}")
        self.wave_size = max(256, 4 * sum(self._client.nthreads().values()))

    def run(self, waves: Iterator[Wave], on_chunk: OnChunk) -> None:
        completed = _extras.require("distributed", "bake").as_completed(loop=self._client.loop)
        pending: dict[Any, int] = {}
        try:
            while True:
                # The next wave goes in while this one still runs, so that no worker idles.
                while len(pending) <= self.wave_size and (wave := next(waves, None)):
                    graph, samples = wave
                    futures = self._client.get(graph, list(samples), sync=False)
                    pending.update(zip(futures, samples.values()))
                    completed.update(futures)
                    del futures
                if not pending:
                    return
                future = next(completed)
                self._require_success(future)
                on_chunk(pending.pop(future))
                # Or the loss of its worker would have it computed again.
                future.release()
        finally:
            for future in pending:
                future.release()

    @staticmethod
    def _require_success(future: Any) -> None:
        if future.status in ("finished", "lost"):
            return
        if future.status == "cancelled":
            raise BakeError(f"the cluster cancelled the bake, or its scheduler is gone; {_RESUME}")
        error = future.exception()
        if isinstance(error, Error):
            raise error
        if error is not None:
            raise BakeError(
                f"a chunk failed on the cluster with {type(error).__name__}: {error}; {_RESUME}"
            ) from error


def _connect(address: str) -> Any:
    try:
        return _extras.require("distributed", "bake").Client(address, set_as_default=False)
    except (OSError, ValueError) as error:
        raise BakeError(f"cannot reach a Dask scheduler at '{address}': {error}") from None


@contextlib.contextmanager
def open_runner(
    cluster: str | Client | None, workers: int | None
) -> Iterator[LocalRunner | ClusterRunner]:
    if cluster is None:
        count = dask.system.CPU_COUNT if workers is None else workers
        count = _scalars.integer(count, "workers", 1, 4096)
        with _Pool(count, _Context(), _start_worker) as pool:
            yield LocalRunner(pool, count)
    elif workers is not None:
        raise ArgumentError("give workers or a cluster, not both: a cluster has its own workers")
    elif isinstance(cluster, str):
        if not cluster:
            raise ArgumentError("the cluster's address is empty")
        with contextlib.closing(_connect(cluster)) as client:
            yield ClusterRunner(client)
    elif isinstance(cluster, _extras.require("distributed", "bake").Client):
        yield ClusterRunner(cluster)
    else:
        raise _scalars.wrong_type("cluster", "an address or a distributed.Client", cluster)
