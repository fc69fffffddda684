"""Array-like views of samples, which compute only the part that is indexed."""

from __future__ import annotations

from typing import Any, Dict, NamedTuple, Sequence

import numpy as np
from numpy.typing import NDArray

from ._samples import Indices, Samples

Blocks = Dict[str, NDArray[Any]]


class Axis(NamedTuple):
    chosen: range | Indices
    is_dropped: bool = False
    """An int has chosen one index, so the axis is no longer in the shape."""
    is_new: bool = False
    """None has added it, so the samples have no such axis."""

    def narrowed(self, part: Any) -> Axis:
        if isinstance(part, (int, np.integer)):
            index = self.chosen[int(part)]
            return self._replace(chosen=range(index, index + 1), is_dropped=True)
        if isinstance(part, slice) or not isinstance(self.chosen, range):
            return self._replace(chosen=self.chosen[part])
        places = np.asarray(part, np.int64) % len(self.chosen)
        return self._replace(chosen=self.chosen.start + places * self.chosen.step)

    def indices(self) -> Indices:
        if isinstance(self.chosen, range):
            return np.arange(self.chosen.start, self.chosen.stop, self.chosen.step, np.int64)
        return self.chosen


def _shape_of(axes: Sequence[Axis]) -> tuple[int, ...]:
    return tuple(len(axis.chosen) for axis in axes if not axis.is_dropped)


def _narrowed(axes: Sequence[Axis], index: Sequence[Any]) -> list[Axis]:
    """`index` holds ints, slices, lists of ints and None. As in Dask, each acts on one axis."""
    axes, place = list(axes), 0
    for part in index:
        if part is None:
            axes.insert(place, Axis(range(1), is_new=True))
        else:
            while axes[place].is_dropped:
                place += 1
            axes[place] = axes[place].narrowed(part)
        place += 1
    return axes


class Places:
    """Some places of a grid. Indexing it gives every output there, with whole vectors."""

    dtype = np.dtype(object)

    def __init__(self, samples: Samples, axes: Sequence[Axis]) -> None:
        """The axes that are not new are the grid's."""
        self.samples = samples
        self.axes = tuple(axes)
        self.shape = _shape_of(axes)
        self.ndim = len(self.shape)

    def __getitem__(self, index: Sequence[Any]) -> Blocks:
        part = Places(self.samples, _narrowed(self.axes, index))
        forms = self.samples.forms
        if 0 in part.shape:
            return {name: form.empty(part.shape) for name, form in forms.items()}
        blocks = self.samples.take([axis.indices() for axis in part.axes if not axis.is_new])
        for name, block in blocks.items():
            for place, axis in enumerate(part.axes):
                if axis.is_new:
                    block = np.expand_dims(block, place).take(axis.indices(), place)
            blocks[name] = block.reshape(part.shape + forms[name].components)
        return blocks


class Components(NamedTuple):
    """What is wanted of one output at each place."""

    output: str
    axes: tuple[Axis, ...]
    """None for a number. For a vector, that of its components, and then any new ones."""

    def pick(self, blocks: Blocks) -> NDArray[Any]:
        block = blocks[self.output]
        if not self.axes:
            return block
        places, (components, *added) = block.shape[:-1], self.axes
        if not np.array_equal(components.indices(), np.arange(block.shape[-1])):
            block = block.take(components.indices(), -1)
        for axis in added:
            block = block[..., None].take(axis.indices(), -1)
        return block.reshape(places + _shape_of(self.axes))


class Selection:
    """A part of one output's array."""

    def __init__(self, places: Places, components: Components) -> None:
        self.places = places
        self.components = components
        self.dtype = places.samples.forms[components.output].dtype
        self.shape = places.shape + _shape_of(components.axes)
        self.ndim = len(self.shape)

    @classmethod
    def of_all(cls, samples: Samples, output: str) -> Selection:
        places = Places(samples, [Axis(range(length)) for length in samples.grid.shape])
        axes = tuple(Axis(range(length)) for length in samples.forms[output].components)
        return cls(places, Components(output, axes))

    def narrowed(self, index: Sequence[Any]) -> Selection:
        axes = _narrowed(self.places.axes + self.components.axes, index)
        cut = len(axes)
        if self.components.axes:
            cut = max(place for place, axis in enumerate(axes) if not axis.is_new)
        places = Places(self.places.samples, axes[:cut])
        return Selection(places, self.components._replace(axes=tuple(axes[cut:])))

    def __getitem__(self, index: Sequence[Any]) -> NDArray[Any]:
        part = self.narrowed(index)
        return part.components.pick(part.places[()])
