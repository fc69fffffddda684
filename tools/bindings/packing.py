"""Packs the library to run on any machine, for the Python wheel and the .NET packages."""

from __future__ import annotations

import hashlib
import re
import shutil
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
# What the library needs that a machine may lack.
CARRIED = ("libantlr4-runtime", "libtbb")


def version() -> str:
    header = (ROOT / "include/noisec/version.h").read_text()
    return ".".join(re.findall(r"#define NOISEC_VERSION_[A-Z]+ (\d+)", header))


def is_for_windows(library: Path) -> bool:
    return library.suffix == ".dll"


def carried_by(library: Path) -> list[Path]:
    listing = subprocess.check_output(["ldd", str(library)], text=True)
    found = re.findall(r"^\s*(\S+) => (/.*) \(0x", listing, re.MULTILINE)
    return [Path(path) for name, path in found if name.startswith(CARRIED)]


def patchelf(library: Path, *change: str) -> None:
    if not shutil.which("patchelf"):
        raise SystemExit(
            "patchelf is missing, and is needed to pack noisec's library. On Debian 12, "
            "`./dev build` in a checkout installs it."
        )
    subprocess.check_call(["patchelf", *change, str(library)])


def pack(library: Path, target: Path) -> None:
    """Copies the library, and gives the libraries that it carries sonames of their own.

    A process loads only one library of each soname. Under its public one, our oneTBB would be
    forced on every other package, even one that needs a newer oneTBB.
    """
    if is_for_windows(library):
        # It has all of them inside.
        shutil.copyfile(library, target / "noisec.dll")
        return
    packed = target / "libnoisec.so"
    shutil.copyfile(library, packed)
    for needed in carried_by(library):
        digest = hashlib.sha256(needed.read_bytes()).hexdigest()[:8]
        # Unity ships only the libraries whose names end in .so.
        private = f"{needed.name.partition('.so')[0]}-noisec-{digest}.so"
        shutil.copyfile(needed, target / private)
        patchelf(target / private, "--set-soname", private)
        patchelf(packed, "--replace-needed", needed.name, private)
    patchelf(packed, "--set-rpath", "$ORIGIN")


def licences_of(library: Path) -> Path:
    """Those of the code that it carries, which CMake gathers in a build or an installed tree."""
    for prefix in library.resolve().parents:
        if (folder := prefix / "share/doc/noisec/licences/libraries").is_dir():
            return folder
    raise SystemExit(
        f"the licences of what '{library}' carries are missing; they belong in "
        "share/doc/noisec/licences/libraries, beside its lib folder"
    )
