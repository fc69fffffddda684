"""Bakes a grid into a Zarr store."""

from __future__ import annotations

import functools
import itertools
import math
import os
import uuid
from typing import TYPE_CHECKING, Callable, Container, Iterator, Literal, Sequence, get_args

from .. import _extras, _scalars
from .._errors import ArgumentError, BakeError
from .._samples import Samples
from .levels import Index, Level, chunk_shape, pyramid_of
from .progress import BakeProgress, Tally, reporter
from .record import make_record

if TYPE_CHECKING:
    from distributed.client import Client

    from .runners import Wave
    from .store import Store

Compression = Literal["lz4", "zstd", "none"]


def _waves(store: Store, level: Level, finished: Container[Index], size: int) -> Iterator[Wave]:
    """The tasks for the missing chunks, `size` at a time, so that memory stays bounded."""
    # Never the name of another run's tasks, whose results a cluster may still hold.
    name = "bake-" + uuid.uuid4().hex
    # Workers read the data from the store.
    level = level.with_data({})
    missing = (index for index in level.indices() if index not in finished)
    while wave := {(name, *index): index for index in itertools.islice(missing, size)}:
        # One task both fills a chunk and writes it, so that no samples cross the network.
        graph = {key: (functools.partial(store.bake_chunk, level, at),) for key, at in wave.items()}
        yield graph, {key: math.prod(level.extent(at)) for key, at in wave.items()}


def bake(
    base: Samples,
    store: str | os.PathLike[str],
    chunks: int | Sequence[int] | None,
    pyramid: int,
    compression: Compression,
    workers: int | None,
    cluster: str | Client | None,
    progress: bool | Callable[[BakeProgress], object],
) -> BakeProgress:
    """`Program.bake` describes the arguments."""
    for module in "dask", "fsspec", "numcodecs":
        _extras.require(module, "bake")
    from .runners import open_runner
    from .store import Store

    _scalars.choice(compression, get_args(Compression), "compression")
    if 0 in base.grid.size:
        raise ArgumentError(f"a grid of the size {base.grid.size} has no samples to bake")
    report = reporter(progress)

    target = Store(store)
    earlier = target.read_record()
    if chunks is None and earlier and len(earlier.get("chunks", ())) == base.grid.dims:
        chunks = earlier["chunks"]
    levels = pyramid_of(base, chunk_shape(chunks, base.grid.dims), pyramid)
    record = make_record(levels[0])
    target.refuse_other_inputs(earlier, record)

    with open_runner(cluster, workers) as runner, report:
        target.prepare(record, levels, compression)
        finished = [target.finished(level) for level in levels]
        tally = Tally(levels, finished, report)
        # The coarsest first, since it is soon there to look at.
        waves = itertools.chain.from_iterable(
            _waves(target, level, done, runner.wave_size)
            for level, done in reversed(list(zip(levels, finished)))
        )
        runner.run(waves, tally.add)

    for level in levels:
        missing = level.chunk_count - len(target.finished(level))
        if missing:
            raise BakeError(
                f"{target} lacks {missing} chunks of level {level.number} that were reported "
                "written; do all workers see the same store?"
            )
    target.finish(levels)
    return tally.now()
