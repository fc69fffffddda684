import dask
import numpy as np
import pytest
from support import assert_same_bits

import noisec
from noisec import Grid

# Pieces cut by origin would round differently from the whole.
GRID = Grid((61, 47), origin=(1e6 / 3, -0.1), step=(7.3, -11.1), start=(-20, 2**33))
OPTIONS = {"seed": 5, "parameters": {"ruggedness": 0.9}, "lod": True}


@pytest.fixture
def fills(monkeypatch):
    """The sizes of the grids that are filled."""
    sizes, fill_many = [], noisec.Program.fill_many

    def counted(program, grid, *arguments, **options):
        sizes.extend([grid.size] if all(grid.size) else [])
        return fill_many(program, grid, *arguments, **options)

    monkeypatch.setattr(noisec.Program, "fill_many", counted)
    return sizes


@pytest.mark.parametrize(
    "chunks", [None, 16, (1, -1), (-1, 1), (13, 29), ((1, 40, 6), (60, 1)), "auto", "1 KiB"]
)
def test_any_chunks_give_the_bits_of_one_fill(terrain, chunks):
    lazy = terrain.to_dask(GRID, chunks=chunks, **OPTIONS)
    assert_same_bits(lazy.compute(), terrain.fill(GRID, **OPTIONS))


def test_a_volume(terrain):
    lazy = terrain.to_dask((20, 30, 10), "density", chunks=(3, 16, 7))
    assert lazy.numblocks == (4, 2, 3)
    assert_same_bits(lazy.compute(), terrain.fill((20, 30, 10), "density"))
    assert terrain.to_dask((0, 4)).compute().shape == (4, 0)


INDICES = [np.s_[5:40, 17:18], np.s_[::-3, 50:2:-7], np.s_[7], np.s_[-1, 3], np.s_[9:9]]
INDICES += [np.s_[None, :, [1, 50, 4]], np.s_[::20, ::5]]


@pytest.mark.parametrize("index", INDICES, ids=str)
@pytest.mark.parametrize("chunks", [16, -1])
def test_slices_are_those_of_numpy(terrain, chunks, index):
    lazy = terrain.to_dask(GRID, chunks=chunks)
    assert_same_bits(lazy[index].compute(), terrain.fill(GRID)[index])


def test_only_what_is_asked_for_is_filled(terrain, fills):
    planet = terrain.to_dask(Grid((10**6, 10**6)))
    assert (planet.shape, planet.chunksize, fills) == ((10**6, 10**6), (2048, 2048), [])
    window = planet[900_000:900_030, 2040:2060].compute()
    assert_same_bits(window, terrain.fill(Grid((20, 30), start=(2040, 900_000))))
    assert sorted(fills) == [(8, 30), (12, 30)]


def test_several_outputs_share_each_fill(terrain, fills):
    (computed,) = dask.compute(terrain.to_dask_many((8, 6, 4), chunks=4, seed=2))
    assert len(fills) == 4
    assert list(computed) == ["height", "density"]
    for name, values in computed.items():
        assert_same_bits(values, terrain.fill((8, 6, 4), name, seed=2))


def test_an_arrays_name_stands_for_its_inputs(terrain):
    changes = [{}, {"seed": 1}, {"lod": True}, {"output": "density"}, {"chunks": 5}]
    changes += [{"parameters": {"ruggedness": 0}}, {"lod": noisec.Lod(nyquist=3)}]
    names = [terrain.to_dask(GRID, **change).name for change in changes]
    names.append(terrain.to_dask(GRID.window((1, 0), GRID.size)).name)
    names.append(noisec.compile("output height = x").to_dask(GRID).name)
    assert len(set(names)) == len(names)
    assert terrain.to_dask(GRID).name == names[0]


def test_a_later_change_to_the_parameters_is_not_seen(terrain):
    parameters = {"ruggedness": 0.0}
    lazy, expected = (call(GRID, parameters=parameters) for call in (terrain.to_dask, terrain.fill))
    parameters["ruggedness"] = 1.0
    assert_same_bits(lazy, expected)


@pytest.mark.parametrize(
    "options, message",
    [
        ({"output": "nothing"}, "no output"),
        ({"parameters": {"ruggedness": 2}}, "ruggedness"),
        ({"chunks": (4, 4, 4)}, "chunks"),
        ({"chunks": 0}, "chunks"),
        ({"chunks": -5}, "chunks"),
        ({"chunks": ((4, 4), (61,))}, "chunks"),
    ],
)
def test_wrong_arguments_are_refused_at_once(terrain, options, message):
    with pytest.raises(noisec.ArgumentError, match=message):
        terrain.to_dask(GRID, **options)
