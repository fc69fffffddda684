"""Compares noisec.exe under Wine with noisec on Linux. Run it as `./dev bench windows`."""

import json
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
ROUNDS = 5
FIVE = "fbm({}(frequency: 0.005), octaves: 5)"
ONE_THREAD = ["--threads", "1"]

CASES = {
    "simplex, 16³": ["-e", FIVE.format("simplex"), "--size", "16x16x16", *ONE_THREAD],
    "simplex, 512²": ["-e", FIVE.format("simplex"), "--size", "512x512", *ONE_THREAD],
    "perlin, 16³": ["-e", FIVE.format("perlin"), "--size", "16x16x16", *ONE_THREAD],
    "simplex, 17²": ["-e", FIVE.format("simplex"), "--size", "17x17", *ONE_THREAD],
    "planet.noise, 256²": [str(ROOT / "examples/planet.noise"), "--size", "256x256", *ONE_THREAD],
    "simplex, 128³, all threads": ["-e", FIVE.format("simplex"), "--size", "128x128x128"],
}


def measure(program: list[str], case: list[str]) -> dict[str, float]:
    options = ["--backend", "jit", "--seconds", "0.5", "--json"]
    return dict(json.loads(subprocess.check_output([*program, "bench", *case, *options])))


def main(for_linux: str, for_windows: str) -> None:
    programs = [[for_linux], [str(ROOT / "tests/windows/wine.sh"), for_windows]]
    print(f"{'Under Wine, as a share of Linux':32} {'speed':>6} {'compile time':>13}")
    for name, case in CASES.items():
        # They take turns, so that a change in the machine's speed meets both.
        linux, wine = zip(*([measure(each, case) for each in programs] for _ in range(ROUNDS)))
        speeds = [max(run["samples_per_second"] for run in runs) for runs in (linux, wine)]
        waits = [min(run["compile_seconds"] for run in runs) for runs in (linux, wine)]
        print(f"{name:32} {speeds[1] / speeds[0]:6.2f} {waits[1] / waits[0]:13.2f}")


if __name__ == "__main__":
    main(*sys.argv[1:])
