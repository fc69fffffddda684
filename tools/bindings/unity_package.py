"""Lays the files of the NuGet package out as a tarball for Unity's package manager."""

from __future__ import annotations

import hashlib
import io
import json
import tarfile
import zipfile
from pathlib import Path, PurePosixPath

NAME = "com.noisec.noisec"

# Where each folder of the NuGet package goes.
_FOLDERS = {
    "lib/netstandard2.1": "Runtime",
    "runtimes/linux-x64/native": "Plugins/Linux",
    "runtimes/win-x64/native": "Plugins/Windows",
    # Unity passes over a folder whose name ends in ~.
    "licences": "Licences~",
}

_MANAGED = """\
PluginImporter:
  serializedVersion: 2
  platformData:
  - first:
      Any:
    second:
      enabled: 1
      settings: {}
"""

_NATIVE = """\
PluginImporter:
  serializedVersion: 2
  platformData:
  - first:
      Any:
    second:
      enabled: 0
      settings: {{}}
  - first:
      Editor: Editor
    second:
      enabled: 1
      settings:
        CPU: x86_64
        OS: {system}
  - first:
      Standalone: {player}
    second:
      enabled: 1
      settings:
        CPU: x86_64
"""


def _importer(path: PurePosixPath) -> str:
    if not path.suffix:
        return "folderAsset: yes\n"
    if path.parts[0] == "Plugins":
        system = path.parts[1]
        return _NATIVE.format(system=system, player="Win64" if system == "Windows" else "Linux64")
    return _MANAGED if path.suffix == ".dll" else ""


def _meta_files(files: list[PurePosixPath]) -> dict[PurePosixPath, bytes]:
    """Unity ignores what has none. The ids come from the paths, so an upgrade keeps them."""
    metas = {}
    for path in {each for file in files for each in (file, *file.parents) if each.name}:
        if not path.parts[0].endswith("~"):
            guid = hashlib.sha256(f"{NAME}/{path}".encode()).hexdigest()[:32]
            text = f"fileFormatVersion: 2\nguid: {guid}\n{_importer(path)}"
            metas[PurePosixPath(f"{path}.meta")] = text.encode()
    return metas


def convert(nuget_package: Path, version: str) -> Path:
    manifest = {
        "name": NAME,
        "version": version,
        "displayName": "noisec",
        "description": "Procedural noise, compiled to machine code, with the same bits everywhere.",
        "unity": "2021.3",
    }
    files = {PurePosixPath("package.json"): json.dumps(manifest, indent=2).encode()}
    with zipfile.ZipFile(nuget_package) as source:
        for path in map(PurePosixPath, source.namelist()):
            if folder := _FOLDERS.get(str(path.parent)):
                files[PurePosixPath(folder, path.name)] = source.read(str(path))
    files.update(_meta_files(list(files)))

    target = nuget_package.with_name(f"{NAME}-{version}.tgz")
    with tarfile.open(target, "w:gz", compresslevel=4) as archive:
        for path, content in sorted(files.items()):
            entry = tarfile.TarInfo(f"package/{path}")
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    return target
