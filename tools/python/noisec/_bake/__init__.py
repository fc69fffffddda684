"""Bakes a grid into a Zarr store."""

from __future__ import annotations

import itertools
import math
import os
import uuid
from typing import (
    TYPE_CHECKING,
    Any,
    Callable,
    Container,
    Iterable,
    Iterator,
    Literal,
    Sequence,
    get_args,
)

from .. import _lazy, _options, _scalars
from .._errors import ArgumentError, BakeError
from .._grid import GridLike, as_grid
from .._options import LodLike, Parameters
from .levels import Index, Level, chunk_shape, pyramid_of
from .progress import BakeProgress, Tally, reporter

if TYPE_CHECKING:
    from distributed.client import Client

    from .._program import Program
    from .runners import Wave
    from .store import Store

Compression = Literal["lz4", "zstd", "none"]


def _require_packages() -> None:
    _lazy.require("dask.array", "bake")
    version = _lazy.require("zarr", "bake").__version__
    if not version.startswith("2."):
        raise ImportError(f"a bake needs zarr 2, which comes with noisec[bake], not zarr {version}")


def _waves(store: Store, level: Level, finished: Container[Index], size: int) -> Iterator[Wave]:
    """The tasks that write the missing chunks, as one graph for each region of the level.

    Dask lists all of an array's chunks, so with one for the whole, memory would grow with the bake.
    """
    from dask.highlevelgraph import HighLevelGraph

    # Never the name of another run's tasks, whose results a cluster may still hold.
    name = "bake-" + uuid.uuid4().hex
    for region in level.regions(size):
        missing = [index for index in itertools.product(*region) if index not in finished]
        if not missing:
            continue
        array = level.samples_in(region).to_dask(level.chunks)
        tasks: dict[Any, Any] = {}
        for index in missing:
            block = (array.name, 0, *(axis.index(place) for axis, place in zip(region, index)))
            tasks[(name, *index)] = (store.writer(level, index), block)
        graph = HighLevelGraph.from_collections(name, tasks, dependencies=[array])
        # This fuses each fill with its write, so that no samples cross the network.
        fused = array.__dask_optimize__(graph, list(tasks))
        yield fused, {key: math.prod(level.extent(key[1:])) for key in tasks}


def bake(
    self: Program,
    grid: GridLike,
    store: str | os.PathLike[str],
    outputs: Iterable[str] | None = None,
    *,
    seed: int = 0,
    parameters: Parameters = None,
    lod: LodLike = False,
    chunks: int | Sequence[int] | None = None,
    pyramid: int = 0,
    compression: Compression = "lz4",
    workers: int | None = None,
    cluster: str | Client | None = None,
    progress: bool | Callable[[BakeProgress], object] = True,
) -> BakeProgress:
    """Writes what `fill` would give to the Zarr array `0/OUTPUT`, a chunk at a time.

    The same call goes on from where an earlier one stopped. A store that was made from other
    inputs is left as it is, with a BakeError.

    store:        a folder that all workers see, or an fsspec URL.
    outputs:      one name or several; by default the first output.
    chunks:       a side, or a shape with x last. By default the store's, or else 2048² or 128³.
    pyramid:      how many coarser levels to add, as `1/OUTPUT` and so on. Level k is
                  `grid.coarser(k)`, filled with level of detail.
    compression:  that of any arrays that the store does not have yet.
    workers:      how many local processes to start; by default one for each core.
    cluster:      the address of a `dask.distributed` scheduler, or a Client, to use instead.
    progress:     whether to show it on standard error, or a function to call with it.
    """
    _require_packages()
    from .record import make_record
    from .runners import open_runner
    from .store import Store

    _scalars.choice(compression, get_args(Compression), "compression")
    names = tuple(sorted(_options.as_names(outputs))) or self._names(None)[:1]
    base = _lazy.Samples(self, as_grid(grid), names, seed, parameters, lod)
    if 0 in base.shape:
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
