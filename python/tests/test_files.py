"""Reading maps, and writing pictures."""

import copy
import json
import os
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
import rasterio
import runepath


@pytest.mark.parametrize(("problem", "answer"), [("runes", 8), ("portals", 14), ("slides", 3)])
def test_contest_answers(problem, answer):
    path = Path(f"examples/{problem}.in")
    assert runepath.solve(path.read_text()) == answer
    assert runepath.solve(path.read_text().encode("utf-16"), problem) == answer
    assert runepath.load(path, problem=problem).cost() == answer


def test_no_route_in_a_contest():
    assert runepath.solve("2 2 1\n0 -1\n-1 0\n") == -1


def test_options_of_load(tmp_path):
    rules, grid = tmp_path / "rules.toml", tmp_path / "level.map"
    rules.write_text("step = 5")
    grid.write_text("S..\n..G\n")
    m = runepath.load(grid, format="grid", rules=rules)
    assert (m.shape, m.starts, m.goals, m.cost()) == ((2, 3), [(0, 0)], [(1, 2)], 15)
    garden = runepath.load("examples/garden.tmx")
    assert garden.walls.any()
    assert garden.notes
    assert not runepath.load("examples/garden.tmx", walls="none").walls.any()


def test_bad_files(tmp_path):
    path = tmp_path / "level.txt"
    with pytest.raises(FileNotFoundError, match=r"level\.txt"):
        runepath.load(path)
    with pytest.raises(IsADirectoryError):
        runepath.load(tmp_path)
    path.write_text("S.\n?G\n")
    with pytest.raises(ValueError, match=r"level\.txt:2:1"):
        runepath.load(path)


@pytest.mark.skipif("RUNEPATH" not in os.environ, reason="needs the command")
@pytest.mark.parametrize(
    ("command", "name", "query"),
    [
        ("route examples/dungeon.toml", "out.png", lambda m: m.route()),
        ("route examples/runes.in", "out.svg", lambda m: m.route()),
        (
            "route examples/maze.txt --to 0,0 --closest",
            "out.html",
            lambda m: m.route(goal=(0, 0), closest=True),
        ),
        (
            "field examples/island.toml --from 1,1 --budget 6",
            "out.png",
            lambda m: m.field((1, 1), budget=6),
        ),
        ("field examples/maze.txt --to 13,5", "out.csv", lambda m: m.field(to=(5, 13))),
    ],
)
def test_save_writes_what_the_command_does(tmp_path, command, name, query):
    ours, theirs = tmp_path / name, tmp_path / f"command-{name}"
    query(runepath.load(command.split()[1])).save(ours)
    arguments = [os.environ["RUNEPATH"], *command.split(), "--out", theirs]
    run = subprocess.run(arguments, capture_output=True, text=True, check=False)
    assert theirs.exists(), run.stderr
    assert ours.read_bytes() == theirs.read_bytes()


def test_bad_places_to_save(tmp_path):
    m = runepath.Map([[1]])
    with pytest.raises(ValueError, match=r"\.png"):
        m.save(tmp_path / "map.bmp")
    with pytest.raises(FileNotFoundError):
        m.save(tmp_path / "missing" / "map.png")
    assert not list(tmp_path.iterdir())


def test_notebook_pictures_last_until_an_edit(tmp_path):
    m = runepath.Map(np.ones((3, 4)))
    results = [m.route((0, 0), (2, 3)), m.field((0, 0))]
    for picture in (m, *results):
        assert ElementTree.fromstring(picture._repr_svg_()).tag.endswith("svg")
        assert picture._repr_png_().startswith(b"\x89PNG")
    m.set_cost((1, 1), 5)
    for picture in results:
        assert picture._repr_svg_() is None
        with pytest.raises(runepath.StaleError):
            picture.save(tmp_path / "stale.png")


def test_rules_as_keywords_override_the_files(tmp_path):
    assert runepath.parse("S..\n..G", moves=8, diagonal=1).cost() == 2
    table = tmp_path / "costs.csv"
    table.write_text("1,0,1\n2,-1,3\n4,5,6\n")
    assert runepath.load(table, walls=-1).cost((0, 0), (0, 2)) == 1
    assert runepath.load(table, walls=[0, "-1"], wrap="y").cost((0, 0), (0, 2)) == 16
    assert np.argwhere(~runepath.load(table, floor=[2, 3]).walls).tolist() == [[1, 0], [1, 2]]
    with pytest.raises(TypeError, match="unexpected keyword argument 'wall'"):
        runepath.load(table, wall=0)


@pytest.mark.parametrize("dtype", [np.uint8, np.float32])
def test_an_npy_file_is_its_array(tmp_path, dtype):
    cost, heights = np.arange(1, 7, dtype=dtype).reshape(2, 3), np.eye(2, 3)
    np.save(tmp_path / "cost.npy", cost)
    np.save(tmp_path / "heights.npy", heights)
    m = runepath.load(tmp_path / "cost.npy", heights=tmp_path / "heights.npy", slope={"down": 5})
    expected = runepath.Map(cost, heights=heights, slope={"down": 5}).field((0, 0)).cost
    for same in (m, copy.copy(m)):
        np.testing.assert_array_equal(same.field((0, 0)).cost, expected, strict=True)


def test_a_geotiff_keeps_its_place_through_a_pickle_and_a_save(tmp_path):
    place = {"crs": "EPSG:32610", "transform": rasterio.Affine(30, 0, 500_000, 0, -20, 4_180_000)}
    layout = {"driver": "GTiff", "height": 2, "width": 3, "count": 1, "dtype": "float32"}
    with rasterio.open(tmp_path / "cost.tif", "w", **layout, **place, nodata=-1) as raster:
        raster.write(np.array([[1, 3, 1], [1, -1, 1]], np.float32), 1)
    m = copy.copy(runepath.load(tmp_path / "cost.tif")).inflated(0)
    assert (m.epsg, m.geotransform) == (32610, place["transform"].to_gdal())
    assert m.cell_at(500_089, 4_179_961) == (1, 2)
    with pytest.raises(IndexError, match="outside the map"):
        m.cell_at(500_091, 4_179_961)

    route = m.route((0, 0), (0, 1))
    line = [[500_015, 4_179_990], [500_045, 4_179_990]]
    assert (route.cost, m.points(route.cells).tolist()) == (60, line)
    route.save(tmp_path / "route.geojson")
    (feature,) = json.loads((tmp_path / "route.geojson").read_text())["features"]
    assert feature["geometry"]["coordinates"] == line

    field = m.field([(0, 0), (1, 2)])
    for nearest, expected in ((False, field.cost), (True, field.nearest)):
        field.save(tmp_path / "field.tif", nearest=nearest)
        with rasterio.open(tmp_path / "field.tif") as raster:
            assert (raster.crs, raster.transform) == (place["crs"], place["transform"])
            assert raster.read(1, masked=True).compressed().tolist() == [*expected[field.reached]]
    with pytest.warns(UserWarning, match="EPSG:32610"):
        field.save(tmp_path / "field.asc")


def test_a_problem_file_with_a_budget(tmp_path):
    problem, case = tmp_path / "problem.toml", tmp_path / "case.in"
    problem.write_text(
        'name = "Dash"\ninput = ["n m t", "grid n m"]\nbudget = "t"\n'
        "vars = { n = [1, 9], m = [1, 9], t = [0, 9] }\n"
        'map.tiles = { "." = {}, S = { start = true }, G = { goal = true } }\n'
    )
    case.write_text("1 4 2\nS..G\n")
    m = copy.copy(runepath.load(case, problem=problem))
    assert (m.cost(), m.route(), m.cost(budget=3)) == (None, None, 3)
    assert runepath.parse("1 4 3\nS..G\n", problem=problem).cost() == 3
    assert runepath.solve(case.read_text(), problem) == "-1\n"
    with pytest.raises(FileNotFoundError):
        runepath.solve("", "missing.toml")
