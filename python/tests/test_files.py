"""Reading maps, and writing pictures."""

import subprocess
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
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
    arguments = [
        "cargo",
        "run",
        "-q",
        "-p",
        "runepath-cli",
        "--",
        *command.split(),
        "--out",
        theirs,
    ]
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
