"""Bakes on a real scheduler, whose workers are processes on 127.0.0.1."""

import shutil
import signal
import socket

import dask
import distributed
import numpy as np
import psutil
import pytest
import zarr
from support import assert_same_array, assert_same_bits, chunks_of, wait_until

import noisec

GRID = noisec.Grid((1300, 1100), origin=1e6 / 3, step=1.7, start=-600)
LOOPBACK = {
    "protocol": "tcp://",
    "host": "127.0.0.1",
    "dashboard_address": "127.0.0.1:0",
    "worker_dashboard_address": "127.0.0.1:0",
}


@pytest.mark.slow
def test_losing_a_worker_changes_no_bit(terrain, cluster, tmp_path):
    doomed, survivor = cluster.add_workers(2)
    client = cluster.client
    pids = client.run(lambda: psutil.Process().pid)
    (address,) = [worker for worker, pid in pids.items() if pid == doomed.pid]
    at_loss = {}

    def kill_in_mid_bake(progress):
        if at_loss or progress.done < 20:
            return
        if client.run(lambda dask_worker: dask_worker.state.executed_count)[address] == 0:
            return
        # Frozen, it holds on to its tasks while they are counted.
        doomed.send_signal(signal.SIGSTOP)
        at_loss.update(tasks=client.processing()[address], chunks=len(chunks_of(tmp_path)))
        doomed.kill()

    result = terrain.bake(
        GRID, tmp_path, seed=7, chunks=48, cluster=cluster.address, progress=kill_in_mid_bake
    )

    assert doomed.wait() == -signal.SIGKILL and survivor.poll() is None
    assert at_loss["tasks"] and 20 <= at_loss["chunks"] < result.total == result.written == 28 * 23
    assert_same_bits(zarr.open(str(tmp_path))["0/height"][:], terrain.fill(GRID, seed=7))


@pytest.fixture
def client(cluster):
    if not cluster.client.nthreads():
        cluster.add_workers(1)
    return cluster.client


def test_a_lazy_array_is_computed_on_a_cluster(terrain, client):
    computed = client.compute(terrain.to_dask(GRID, chunks=500)).result()
    assert_same_bits(computed, terrain.fill(GRID))


MASKED = "param mask: image = 0\noutput block: u8 = 255 * pixels(mask, edge: mirror)"
DATA = {"mask": noisec.Pixels(np.random.default_rng(0).random((40, 50))[::-1], origin=(3, -9))}


def test_data_reaches_the_workers(client, tmp_path):
    program = noisec.compile(MASKED)
    expected = program.fill(GRID, data=DATA)
    program.bake(GRID, tmp_path, data=DATA, chunks=700, cluster=client, progress=False)
    assert_same_array(zarr.open(str(tmp_path))["0/block"][:], expected)
    lazy = program.to_dask(GRID, data=DATA, chunks=700)
    assert_same_array(client.compute(lazy).result(), expected)


def test_a_callers_client_stays_open_and_is_left_with_no_task(terrain, client, tmp_path):
    with pytest.raises(ZeroDivisionError):
        terrain.bake(
            GRID, tmp_path, chunks=200, cluster=client, progress=lambda p: 1 / (p.done - 2)
        )
    wait_until(lambda: client.run_on_scheduler(lambda dask_scheduler: not dask_scheduler.tasks))
    assert terrain.bake(GRID, tmp_path, cluster=client, progress=False).kept >= 2
    assert_same_bits(zarr.open(str(tmp_path))["0/height"][:], terrain.fill(GRID))


def test_workers_that_do_not_see_the_store_say_so(terrain, client, tmp_path):
    def take_away(progress):
        shutil.rmtree(tmp_path / "store", ignore_errors=True)

    with pytest.raises(noisec.BakeError, match="all workers must see the store"):
        terrain.bake(GRID, tmp_path / "store", cluster=client, progress=take_away)
    assert not (tmp_path / "store").exists()


def test_a_url_is_a_store_too(terrain):
    """Only threads of this process can see its memory."""
    url, options = "memory://bakes/World.zarr", {"chunks": 700, "pyramid": 1, "progress": False}
    with distributed.Client(processes=False, set_as_default=False, **LOOPBACK) as client:
        assert terrain.bake(GRID, url, cluster=client, **options).written == 5
        assert terrain.bake(GRID, url, cluster=client, **options).kept == 5
        with pytest.raises(noisec.BakeError, match="other inputs"):
            terrain.bake(GRID, url, cluster=client, seed=1, **options)
        masked = noisec.compile(MASKED)
        masked.bake(GRID, url + "2", cluster=client, data=DATA, **options)
    assert_same_bits(zarr.open(url, mode="r")["0/height"][:], terrain.fill(GRID))
    assert_same_array(zarr.open(url + "2", mode="r")["0/block"][:], masked.fill(GRID, data=DATA))


def test_the_cluster_listens_on_loopback_only(cluster, client):
    pids = {process.pid for process in cluster.processes}
    listening = [
        connection.laddr.ip
        for connection in psutil.net_connections()
        if connection.pid in pids and connection.status == psutil.CONN_LISTEN
    ]
    assert set(listening) == {"127.0.0.1"}


@pytest.mark.slow
def test_a_worker_without_the_package(terrain, cluster, tmp_path, monkeypatch):
    monkeypatch.setenv("NOISEC_LIBRARY", "missing.so")
    (worker,) = cluster.add_workers(1)
    with pytest.raises(noisec.BakeError, match="the worker at .* cannot import noisec"):
        terrain.bake(GRID, tmp_path / "new", cluster=cluster.address)
    assert not (tmp_path / "new").exists()
    count = len(cluster.client.nthreads())
    worker.kill()
    wait_until(lambda: len(cluster.client.nthreads()) < count)


def test_a_scheduler_that_is_not_there(terrain, tmp_path):
    with socket.socket() as closed, dask.config.set({"distributed.comm.timeouts.connect": "0.2s"}):
        closed.bind(("127.0.0.1", 0))
        with pytest.raises(noisec.BakeError, match="cannot reach a Dask scheduler"):
            terrain.bake(GRID, tmp_path / "new", cluster=f"127.0.0.1:{closed.getsockname()[1]}")
    assert not (tmp_path / "new").exists()
