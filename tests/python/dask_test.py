import pickle

import dask
import dask.array as da
import numpy as np
import pytest
from support import assert_same_bits, random_index

import noisec
from noisec import Grid

# Pieces cut by origin would round differently from the whole.
GRID = Grid((61, 47), origin=(1e6 / 3, -0.1), step=(7.3, -11.1), start=(-20, 2**33))
OPTIONS = {"seed": 5, "parameters": {"ruggedness": 0.9}, "lod": True}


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
    try:
        da.zeros(GRID.shape, chunks=chunks)[index]
    except TypeError:
        pytest.skip("this Dask cannot slice even its own arrays so")
    lazy = terrain.to_dask(GRID, chunks=chunks)
    assert_same_bits(lazy[index].compute(), terrain.fill(GRID)[index])


def test_only_what_is_asked_for_is_filled(terrain, fills):
    planet = terrain.to_dask(Grid((10**6, 10**6)))
    assert (planet.shape, planet.chunksize, fills) == ((10**6, 10**6), (2048, 2048), [])
    window = planet[900_000:900_030, 2040:2060].compute()
    assert_same_bits(window, terrain.fill(Grid((20, 30), start=(2040, 900_000))))
    assert sorted(fills) == [8 * 30, 12 * 30]


PLANET = Grid((10**6, 10**6), origin=(1e6 / 3, -0.1), step=(0.7, -0.3), start=(-20, 2**33))


@pytest.mark.parametrize(
    "select, samples",
    [
        (lambda planet: planet[3, 5], 1),
        (lambda planet: planet[3][5], 1),
        (lambda planet: planet[-1, -7:], 7),
        (lambda planet: planet[10:20][2:4, None, 9:3:-1][..., 1:], 10),
        (lambda planet: planet[:5000:1000, ::250_000], 20),
        (lambda planet: planet[[7, 2000, -1], 5], 3),
        (lambda planet: planet[3, 5] - planet[3, 6], 2),
        (lambda planet: planet[:4, :4].max(), 16),
    ],
)
@pytest.mark.parametrize("many", [False, True])
def test_an_index_fills_only_its_samples(terrain, fills, many, select, samples):
    planet = terrain.to_dask_many(PLANET)["density"] if many else terrain.to_dask(PLANET)
    select(planet).compute()
    assert sum(fills) == samples


def test_slices_of_several_outputs_share_each_fill(terrain, fills):
    height, density = terrain.to_dask_many((4000, 4000, 4000)).values()
    found = dask.compute(height[1, 2, 3:6], density[1, 2, 3:6])
    assert fills == [3]
    filled = terrain.fill_many(Grid((3, 1, 1), start=(3, 2, 1)))
    for values, expected in zip(found, filled.values()):
        assert_same_bits(values, expected[0, 0])


@pytest.mark.parametrize("lod", [False, True, noisec.Lod(40, fade=False)])
@pytest.mark.parametrize("size", [(300, 200), (30, 20, 25)])
def test_sparse_samples_have_the_bits_of_the_grid(terrain, size, lod):
    grid = Grid(size, 1e6 / 3, (0.3, -37.7, 0.1)[: len(size)], -(2**33))
    for program in terrain, noisec.compile("fbm(simplex(3), octaves: 6)"):
        lazy = program.to_dask(grid, lod=lod)
        assert_same_bits(lazy[::7, 3::11], program.fill(grid, lod=lod)[::7, 3::11])


def test_random_indices_of_indices_are_those_of_numpy():
    program = noisec.compile("output a = x + 100 * y + 10000 * z\noutput b = -a")
    size, random = (19, 12, 9), np.random.default_rng(0)
    arrays = [program.to_dask(size, "b", chunks=8), program.to_dask_many(size, chunks=8)["b"]]
    for turn in range(100):
        lazy, expected = arrays[turn % 2], program.fill(size, "b")
        for _ in range(2):
            index = random_index(random, expected.shape)
            lazy, expected = lazy[index], expected[index]
        assert_same_bits(lazy.compute(scheduler="sync"), expected)


def test_it_is_a_dask_array_like_any_other(terrain):
    lazy, filled = terrain.to_dask(GRID, chunks=16), terrain.fill(GRID)
    other = da.from_array(filled, chunks=20)
    assert_same_bits(other - lazy * 2, filled - filled * 2)
    assert_same_bits(other + lazy, filled + filled)
    assert_same_bits(np.concatenate([other, lazy]), np.concatenate([filled, filled]))
    assert_same_bits(lazy[filled[:, 0] > 0], filled[filled[:, 0] > 0])
    assert_same_bits(lazy[other[:, 0] > 0].compute(), filled[filled[:, 0] > 0])
    assert_same_bits(lazy[lazy > 0].compute(), filled[filled > 0])
    assert_same_bits(lazy.T[5, 3:9], filled[3:9, 5])
    # A pickle gives a plain array, whose slices reach the samples only if Dask fuses them.
    for index in np.s_[-1, 3], np.s_[None, ::-3, 50:2:-7], np.s_[:, [1, 50, 4]], np.s_[3, [9, 2]]:
        assert_same_bits(pickle.loads(pickle.dumps(lazy))[index], filled[index])
    lazy[3, 5] = filled[3, 5] = 7
    assert_same_bits(lazy[2:5, 5], filled[2:5, 5])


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
