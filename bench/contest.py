"""Times `runepath solve < file` beside a tuned C++ solution, whole process, and checks the answers.

Usage: contest.py PATH/TO/runepath [--seed N] [--runs N] [PREFIX...]
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).resolve().parent

# Title, problem, side, shapes.
GROUPS = [
    ("portals", "portals", 2000, ["tolls", "max", "open", "scatter", "mixed", "snake", "maze"]),
    ("runes", "runes", 2000, ["full", "patchy"]),
    ("slides", "slides", 3000, ["open", "scatter", "maze"]),
    (
        "portals, other shapes",
        "portals",
        2000,
        ["columns", "stairs", "spiral", "rooms", "short", "wide", "tall", "mixed-crlf"],
    ),
]


class Run(NamedTuple):
    seconds: float
    mib: float
    output: bytes


def run(command: list[str], file: Path, *, piped: bool = False) -> Run:
    with file.open("rb") as stdin:
        began = time.perf_counter()
        cat = subprocess.Popen(["cat"], stdin=stdin, stdout=subprocess.PIPE) if piped else None
        child = subprocess.Popen(
            command, stdin=cat.stdout if cat else stdin, stdout=subprocess.PIPE
        )
        output = child.stdout.read() if child.stdout else b""
        usage = os.wait4(child.pid, 0)[2]
        seconds = time.perf_counter() - began
        if cat:
            cat.wait()
    return Run(seconds, usage.ru_maxrss / 1024, output.strip())


def race(runs: int, *contenders: Callable[[], Run]) -> list[Run]:
    """The best run of each, taking turns. Exits if the first two ever differ in their answer."""
    rounds = [[contender() for contender in contenders] for _ in range(runs)]
    answers = {one.output for runs_of_round in rounds for one in runs_of_round[:2]}
    if len(answers) != 1:
        sys.exit(f"the answers differ: {answers}")
    return [min(column) for column in zip(*rounds, strict=True)]


def row(name: str, file: Path, ours: list[str], baseline: list[str], runs: int) -> float:
    mine, theirs, piped, cat = race(
        runs,
        lambda: run(ours, file),
        lambda: run(baseline, file),
        lambda: run(ours, file, piped=True),
        lambda: run(["sh", "-c", "exec cat >/dev/null"], file, piped=True),
    )
    if piped.output != theirs.output:
        sys.exit(f"{name}: {piped.output!r} from a pipe, {theirs.output!r} from the baseline")
    ratio = theirs.seconds / mine.seconds
    times = [f"{one.seconds * 1e3:.1f}" for one in (theirs, mine, piped, cat)]
    cells = [name, *times[:2], f"{ratio:.1f}x", f"{mine.mib:.0f}", *times[2:]]
    print(f"| {' | '.join(cells)} |", flush=True)
    return ratio


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runepath")
    parser.add_argument("prefixes", nargs="*", default=[""])
    parser.add_argument("--seed", default="1")
    parser.add_argument("--runs", type=int, default=7)
    args = parser.parse_intermixed_args()
    ours = [args.runepath, "solve"]

    with tempfile.TemporaryDirectory() as scratch:
        baseline, inputs, file = (Path(scratch) / name for name in ("baseline", "inputs", "in"))
        for program in (baseline, inputs):
            source = HERE / "contest" / f"{program.name}.cpp"
            subprocess.run(["g++", "-O2", "-march=native", "-o", program, source], check=True)

        print("| Input | C++, ms | runepath, ms | Speed-up | MiB | From a pipe, ms | `cat`, ms |")
        print("| --- |" + " ---: |" * 6)
        for title, problem, side, shapes in GROUPS:
            ratios = []
            for shape in shapes:
                name = f"{problem}-{shape}"
                if name.startswith(tuple(args.prefixes)):
                    command = [str(inputs), problem, shape, str(side), args.seed]
                    with file.open("wb") as out:
                        subprocess.run(command, stdout=out, check=True)
                    ratios.append(row(name, file, ours, [str(baseline), problem], args.runs))
            if len(ratios) == len(shapes):
                mean = statistics.geometric_mean(ratios)
                print(f"| **{title}: geometric mean** | | | **{mean:.1f}x** | | | |")
        sample = HERE.parent / "examples" / "portals.in"
        row("the 5x5 sample", sample, ours, [str(baseline), "portals"], 30 * args.runs)


if __name__ == "__main__":
    main()
