"""Packs tools/dotnet for NuGet and for Unity: pack_dotnet.py BUILD [DLL].

Run it as `./dev dotnet`, which gives it the library for Windows as DLL.
"""

from __future__ import annotations

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import packing
import unity_package

SOURCES = packing.ROOT / "tools/dotnet"


def main(build: Path, dlls: list[Path]) -> None:
    target = build / "dotnet"
    version = packing.version()
    for older in [*target.glob("*.nupkg"), *target.glob("*.tgz")]:
        older.unlink()
    with tempfile.TemporaryDirectory() as scratch:
        carried = Path(scratch)
        for library in [build / "lib/libnoisec.so", *dlls]:
            system = "win" if packing.is_for_windows(library) else "linux"
            folder = carried / f"runtimes/{system}-x64/native"
            folder.mkdir(parents=True)
            packing.pack(library, folder)
            shutil.copytree(packing.licences_of(library), carried / "licences", dirs_exist_ok=True)
        settings = [
            f"-p:Version={version}",
            f"-p:NativeFiles={carried}",
            f"-p:PackageOutputPath={target}",
        ]
        command = ["dotnet", "pack", "src", "--disable-build-servers", "--verbosity", "quiet"]
        if subprocess.call([*command, *settings], cwd=SOURCES) != 0:
            sys.exit("the .NET package could not be built")
    package = target / f"Noisec.{version}.nupkg"
    print(package, unity_package.convert(package, version), sep="\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), [Path(each) for each in sys.argv[2:]])
