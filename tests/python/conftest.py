"""Runs the tests, and the processes that they start, on the source and on the library in build/."""

import os
import signal
import socket
import subprocess
import sys

import pytest
from support import BUILD, ROOT, wait_until

os.environ.setdefault("NOISEC_LIBRARY", str(BUILD / "lib/libnoisec.so"))
os.environ["PYTHONPATH"] = str(ROOT / "tools/python")
# A shell starts its background jobs deaf to Ctrl-C, which some tests send.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def terrain():
    import noisec

    return noisec.load(ROOT / "examples/terrain.noise")


@pytest.fixture
def fills(monkeypatch):
    """How many samples each call to the library computes."""
    from noisec import _c

    counts = []
    for name in "generator_fill_typed", "generator_sample_points_typed":

        def counted(*arguments, call=getattr(_c, name)):
            buffers = arguments[-2]
            counts.extend([buffers[0].length] if buffers[0].length else [])
            call(*arguments)

        monkeypatch.setattr(_c, name, counted)
    return counts


class Cluster:
    """A scheduler and its workers, each a process of its own that listens on loopback only."""

    def __init__(self, folder):
        import distributed

        self.folder = folder
        self.processes = []
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            port = probe.getsockname()[1]
        self.address = f"tcp://127.0.0.1:{port}"
        self.scheduler = self.start("dask_scheduler", "--port", str(port))
        self.client = distributed.Client(self.address, set_as_default=False, timeout=300)

    def start(self, program, *arguments):
        command = [sys.executable, "-m", f"distributed.cli.{program}", *arguments]
        command += ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        self.processes.append(subprocess.Popen(command, cwd=self.folder))
        return self.processes[-1]

    def add_workers(self, count):
        """No nanny starts them again if they die."""
        wanted = len(self.client.nthreads()) + count
        options = ["--nthreads", "1", "--no-nanny", "--local-directory", str(self.folder)]
        workers = [self.start("dask_worker", self.address, *options) for _ in range(count)]
        wait_until(lambda: len(self.client.nthreads()) == wanted)
        return workers

    def close(self):
        self.client.close()
        for process in self.processes:
            process.kill()
            process.wait()


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    started = Cluster(tmp_path_factory.mktemp("cluster"))
    yield started
    started.close()
