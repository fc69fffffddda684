"""Packs tools/dotnet for NuGet and for Unity: pack_dotnet.py BUILD. Run it as `./dev dotnet`."""

from __future__ import annotations

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import packing
import unity_package

SOURCES = packing.ROOT / "tools/dotnet"


def main(build: Path) -> None:
    library, target = build / "lib/libnoisec.so", build / "dotnet"
    version = packing.version()
    with tempfile.TemporaryDirectory() as scratch:
        carried = Path(scratch)
        linux = carried / "runtimes/linux-x64/native"
        linux.mkdir(parents=True)
        packing.pack(library, linux)
        shutil.copytree(packing.licences_of(library), carried / "licences")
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
    main(Path(sys.argv[1]).resolve())
