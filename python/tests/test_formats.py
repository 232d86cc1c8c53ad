"""Every format loads from Python, with its cells as (row, col)."""

import copy
import os
from pathlib import Path

import numpy as np
import pytest
import rasterio
import runepath

DATA = Path(os.environ.get("RUNEPATH_DATA", "")).resolve()
needs_data = pytest.mark.skipif("RUNEPATH_DATA" not in os.environ, reason="needs RUNEPATH_DATA")
OPEN = {"walls": "none"}


@needs_data
@pytest.mark.parametrize(
    ("name", "options", "shape", "walls", "ends", "cost"),
    [
        ("hexagonal-mini.tmx", OPEN, (20, 20), 0, [(0, 0), (19, 19)], 29),
        ("test_hexagonal_tile_60x60x30.tmx", OPEN, (20, 20), 0, [(0, 0), (19, 5)], 22),
        ("isometric_grass_and_water.tmx", OPEN, (25, 25), 0, [(0, 0), (24, 24)], 48),
        ("isometric_staggered_grass_and_water.tmx", OPEN, (50, 25), 0, [(0, 0), (5, 24)], 49),
        (
            "tiled_base64_zlib_infinite.tmx",
            {"walls": "Ground"},
            (48, 48),
            273,
            [(0, 0), (23, 23)],
            80,
        ),
        ("Typical_TopDown_example.ldtk", {}, (16, 32), 200, [(9, 7), (9, 31)], 38),
        ("AutoLayers_1_basic.ldtk", {}, (26, 37), 484, [(10, 3), (25, 31)], 43),
        ("SeparateLevelFiles.ldtk", {"level": "World_Level_2"}, (15, 15), 13, [(7, 8), (7, 0)], 20),
    ],
)
def test_maps_from_editors(name, options, shape, walls, ends, cost):
    loaded = runepath.load(next(DATA.rglob(name)), **options)
    for m in (loaded, copy.copy(loaded)):
        assert (m.shape, m.walls.sum(), m.cost(*ends)) == (shape, walls, cost)
        assert m.rules == loaded.rules
    assert runepath.Map(~loaded.walls, fences=loaded.fences, **loaded.rules).cost(*ends) == cost


@needs_data
@pytest.mark.parametrize(("radius", "free", "cost"), [(0, 7939, 4.214214), (0.22, 5339, 4.302082)])
def test_a_robots_map(radius, free, cost):
    m = copy.copy(runepath.load(DATA / "ros/map.yaml").inflated(radius))
    start = m.cell_at(-1.98, -0.48)
    assert (m.shape, (~m.walls).sum(), start) == ((384, 384), free, (193, 160))
    assert m.cost(start, (173, 236)) == pytest.approx(cost, abs=1e-6)


@pytest.mark.filterwarnings("ignore::rasterio.errors.NotGeoreferencedWarning")
@pytest.mark.parametrize(("ending", "driver"), [("png", "PNG"), ("bmp", "BMP"), ("pgm", "PNM")])
def test_a_dark_pixel_is_a_wall(tmp_path, ending, driver):
    grey, path = np.array([[255, 100, 200], [150, 255, 255]], np.uint8), tmp_path / f"maze.{ending}"
    with rasterio.open(path, "w", driver, width=3, height=2, count=1, dtype="uint8") as picture:
        picture.write(grey, 1)
    m = runepath.load(path)
    assert (m.walls.tolist(), m.cost((0, 0), (0, 2))) == ((grey < 128).tolist(), 4)


@pytest.mark.parametrize("name", ["cave.ldtk", "office.yaml", "office.pgm", "terrain/cost.asc"])
def test_an_example_is_the_map_of_its_arrays_and_rules(name):
    loaded = runepath.load(f"examples/{name}")
    rebuilt = runepath.Map(loaded.entry_costs, walls=loaded.walls, **loaded.rules)
    source = np.argwhere(~loaded.walls)[0]
    assert loaded.walls.any()
    for m in (rebuilt, copy.copy(loaded)):
        np.testing.assert_array_equal(m.field(source).cost, loaded.field(source).cost)


@pytest.mark.parametrize(("name", "kind"), [("cave.ldtk", "ldtk"), ("terrain/cost.asc", "asc")])
def test_text_is_parsed_as_its_file_is_loaded(name, kind):
    path = Path("examples", name)
    parsed = runepath.parse(path.read_text(), format=kind)
    np.testing.assert_array_equal(parsed.walls, runepath.load(path).walls)
