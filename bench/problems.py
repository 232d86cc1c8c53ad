"""Times problem files beside the built-in problems, and `mark` beside bare compiling and running.

Usage: problems.py PATH/TO/runepath
"""

import csv
import os
import shutil
import string
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from contest import HERE, race, run

EXAMPLES = HERE.parent / "examples"
SIDE, STUDENTS, RUNS = 2000, 40, 7

# `slides` without its slides.
MAZE = """input = ["n m", "grid n m"]
vars = { n = [2, 2000], m = [2, 2000] }
[map.tiles]
"." = {}
"#" = { wall = true }
"@" = { start = true }
"=" = { goal = true }
"""
NO_LETTERS = bytes.maketrans(string.ascii_uppercase.encode(), b"." * 26)
SHAPES = {
    "portals": ["tolls", "max", "open", "scatter", "mixed", "snake", "maze"],
    "runes": ["full", "patchy"],
    "slides": ["open", "scatter", "maze"],
}


def solving(runepath: str, scratch: Path) -> None:
    inputs, file, maze = scratch / "inputs", scratch / "in", scratch / "maze.toml"
    subprocess.run(["g++", "-O2", "-o", inputs, HERE / "contest" / "inputs.cpp"], check=True)
    maze.write_text(MAZE)
    print(f"| {SIDE}x{SIDE} input | Built in, ms | Problem file, ms | Ratio |")
    print("| --- |" + " ---: |" * 3)
    for problem, shapes in SHAPES.items():
        described = maze if problem == "slides" else EXAMPLES / "problems" / f"{problem}.toml"
        commands = [[runepath, "solve", "--problem", str(name)] for name in (problem, described)]
        for shape in shapes:
            text = subprocess.check_output([inputs, problem, shape, str(SIDE), "1"])
            file.write_bytes(text.translate(NO_LETTERS))
            preset, ours = race(RUNS, *(partial(run, command, file) for command in commands))
            times = f"{preset.seconds * 1e3:.1f} | {ours.seconds * 1e3:.1f}"
            print(f"| {problem}-{shape} | {times} | {ours.seconds / preset.seconds:.1f}x |")


def compile_and_run(cases: list[Path], source: Path) -> None:
    program = source.with_suffix("")
    subprocess.run(["g++", "-O2", "-w", "-o", program, source], check=True)
    for case in cases:
        if run([str(program)], case).output != case.with_suffix(".out").read_bytes().strip():
            sys.exit(f"{source} is wrong on {case}")
    program.unlink()


def marking(runepath: str, scratch: Path) -> None:
    data, folder, marks = scratch / "data", scratch / "class", scratch / "marks.csv"
    subprocess.check_output([runepath, "gen", "runes", "--out", data])
    cases = sorted(data.glob("*.in"))
    folder.mkdir()
    sources = [folder / f"student{number}.cpp" for number in range(STUDENTS)]
    for source in sources:
        shutil.copy(EXAMPLES / "solutions" / "runes.cpp", source)

    began = time.perf_counter()
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(partial(compile_and_run, cases), sources))
    bare = time.perf_counter() - began
    ours = run([runepath, "mark", str(data), str(folder), "--csv", str(marks)], cases[0]).seconds
    scores = [row["score"] for row in csv.DictReader(marks.read_text("utf-8-sig").splitlines())]
    if scores != ["100"] * STUDENTS:
        sys.exit(f"wrong scores: {scores}")

    print("| Class | Compiling and running on all cores, s | `mark`, s | Ratio |")
    print("| --- |" + " ---: |" * 3)
    title = f"{STUDENTS} students in C++, {len(cases)} cases"
    print(f"| {title} | {bare:.1f} | {ours:.1f} | {ours / bare:.2f}x |")


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        solving(sys.argv[1], Path(scratch))
        print()
        marking(sys.argv[1], Path(scratch))


if __name__ == "__main__":
    main()
