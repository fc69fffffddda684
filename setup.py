"""Builds libnoisec with CMake, and packs it with the Python package. See docs/python.md."""

from __future__ import annotations

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import setuptools
from setuptools.command.build_ext import build_ext
from setuptools.errors import ExecError
from wheel.bdist_wheel import bdist_wheel

ROOT = Path(__file__).resolve().parent
sys.path.insert(0, str(ROOT / "tools/bindings"))

from packing import is_for_windows, licences_of, pack, version  # noqa: E402

# Not build/, where CMake has its own lib/.
BUILD = "build-python"


def run_cmake(*arguments: str) -> None:
    if not shutil.which("cmake") or subprocess.call(["cmake", *arguments]) != 0:
        raise ExecError(
            "CMake is missing, or could not build noisec's library. On Debian 12, `./dev build` in "
            "a checkout installs all that it needs; README.md lists that for other systems."
        )


def build_library() -> Path:
    if sys.platform == "win32":
        raise ExecError(
            "noisec's library cannot be built on Windows. Install the wheel that `./dev windows` "
            "makes, or set NOISEC_LIBRARY to the path of a noisec.dll."
        )
    folder = ROOT / BUILD
    generator = ["-GNinja"] if shutil.which("ninja") else []
    run_cmake(
        *("-S", str(ROOT), "-B", str(folder), "--fresh", *generator),
        *("-DNOISEC_TOOLS=OFF", "-DNOISEC_INSTALL=OFF"),
        *shlex.split(os.environ.get("CMAKE_ARGS", "")),
    )
    jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or str(len(os.sched_getaffinity(0)))
    run_cmake("--build", str(folder), "--target", "noisec_jit_shared", "--parallel", jobs)
    return folder / "lib/libnoisec.so"


class BuildLibrary(build_ext):  # type: ignore[misc]
    def run(self) -> None:
        named = os.environ.get("NOISEC_LIBRARY")
        if named and not Path(named).is_file():
            raise ExecError(f"NOISEC_LIBRARY names '{named}', which is not a file")
        library = Path(named).absolute() if named else build_library()
        target = (ROOT / "tools/python" if self.inplace else Path(self.build_lib)) / "noisec/lib"
        shutil.rmtree(target, ignore_errors=True)
        target.mkdir(parents=True)
        pack(library, target)
        shutil.copytree(licences_of(library), target / "licences")


class WheelForEveryPython(bdist_wheel):  # type: ignore[misc]
    """The package calls the library through ctypes, so it is bound to a platform only."""

    def get_tag(self) -> tuple[str, str, str]:
        for_windows = is_for_windows(Path(os.environ.get("NOISEC_LIBRARY", "")))
        return "py3", "none", "win_amd64" if for_windows else super().get_tag()[2]


class WithLibrary(setuptools.Distribution):  # type: ignore[misc]
    def has_ext_modules(self) -> bool:
        return True


setuptools.setup(
    version=version(),
    distclass=WithLibrary,
    cmdclass={"build_ext": BuildLibrary, "bdist_wheel": WheelForEveryPython},
    options={"build": {"build_base": f"{BUILD}/package"}},
)
