"""Times a cost GeoTIFF's way to a cost-distance GeoTIFF, beside rasterio with scikit-image.

Usage: rasters.py PATH/TO/runepath [SIDE...]

Each is a whole process, reading and writing included. The peer is run only on sides that it can
hold in memory, and there the two results must agree.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import rasterio
from rasterio.transform import Affine

SIDES = [3000, 10_000]
MOST_FOR_PEER = 5000
CELL = 30
NO_DATA = -9999


def make(path: str, side: int) -> None:
    """Rolling, rough costs with lakes in them, tiled and deflated as published rasters are."""
    x = np.arange(side, dtype=np.float32)
    waves = np.sin(x / 97)[:, None] * np.cos(x / 131) + np.sin(x / 23)[:, None] * np.sin(x / 41) / 2
    cost = 4 + 2 * waves + np.random.default_rng(1).random((side, side), np.float32)
    cost[waves < -1.1] = NO_DATA
    cost[side // 2, side // 2] = 1
    place = {"crs": "EPSG:32610", "transform": Affine(CELL, 0, 500_000, 0, -CELL, 4_180_000)}
    layout = {"tiled": True, "compress": "deflate", "predictor": 3, "zlevel": 1}
    with rasterio.open(
        path, "w", "GTiff", side, side, 1, dtype="float32", nodata=NO_DATA, **place, **layout
    ) as file:
        file.write(cost, 1)


def peer(path: str, out: str) -> None:
    from skimage.graph import MCP_Geometric

    with rasterio.open(path) as file:
        cost = file.read(1, masked=True).filled(np.inf)
        profile = {"crs": file.crs, "transform": file.transform, "nodata": NO_DATA}
    side = len(cost)
    field, _ = MCP_Geometric(cost, sampling=(CELL, CELL)).find_costs([(side // 2, side // 2)])
    with rasterio.open(out, "w", "GTiff", side, side, 1, dtype="float64", **profile) as file:
        file.write(np.where(np.isinf(field), NO_DATA, field), 1)


def check(ours: str, theirs: str) -> None:
    with rasterio.open(ours) as mine, rasterio.open(theirs) as other:
        if (mine.crs, mine.transform) != (other.crs, other.transform):
            sys.exit("the places differ")
        np.testing.assert_allclose(mine.read(1), other.read(1), rtol=1e-9)


def measure(*command: str) -> tuple[float, int]:
    """The seconds that a process takes, and the most bytes that it holds."""
    began = time.perf_counter()
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    if status != 0:
        sys.exit(f"failed: {command}")
    return time.perf_counter() - began, usage.ru_maxrss * 1024


def row(runepath: str, side: int, folder: Path) -> str:
    # Arrays are handled in children, whose peak memory would otherwise begin at this process's.
    myself = (sys.executable, __file__)
    cost, ours, theirs = (str(folder / f"{name}.tif") for name in ["cost", "ours", "theirs"])
    measure(*myself, "make", cost, str(side))
    command = (runepath, "field", cost, "--from", f"{side // 2},{side // 2}", "--out", ours)
    seconds, memory = min(measure(*command) for _ in range(2))
    mine = f"| {side} x {side} | {seconds:.2f} | {memory / side**2:.1f} |"
    if side > MOST_FOR_PEER:
        return mine + " | | |"
    slower, more = measure(*myself, "peer", cost, theirs)
    measure(*myself, "check", ours, theirs)
    return f"{mine} {slower:.2f} | {more / side**2:.1f} | {slower / seconds:.1f}x |"


def main() -> None:
    match sys.argv[1:]:
        case ["make", path, side]:
            make(path, int(side))
        case ["peer", path, out]:
            peer(path, out)
        case ["check", ours, theirs]:
            check(ours, theirs)
        case [runepath, *sides]:
            print("| Cells | runepath, s | Bytes a cell | Peer, s | Bytes a cell | Speed-up |")
            print("| --- | ---: | ---: | ---: | ---: | ---: |")
            for length in [int(side) for side in sides] or SIDES:
                with tempfile.TemporaryDirectory() as folder:
                    print(row(runepath, length, Path(folder)), flush=True)
        case _:
            sys.exit(__doc__)


if __name__ == "__main__":
    main()
