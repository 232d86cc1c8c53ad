"""What the Python benchmarks share: taking turns, and writing Markdown."""

import math
import statistics
import time
from collections.abc import Callable, Iterable
from typing import Any


def race(*contenders: Callable[[], Any], rounds: int = 5, burst: int = 1) -> list[float]:
    """Each one's median seconds for a call. They take turns, each making `burst` calls in a row."""
    samples: list[list[float]] = [[] for _ in contenders]
    for _ in range(rounds):
        for contender, seconds in zip(contenders, samples, strict=True):
            began = time.perf_counter()
            for _ in range(burst):
                contender()
            seconds.append((time.perf_counter() - began) / burst)
    return [statistics.median(seconds) for seconds in samples]


def check(is_right: object, job: str) -> None:
    if not is_right:
        raise SystemExit(f"runepath gave a wrong answer: {job}")


def duration(seconds: float) -> str:
    if seconds == math.inf:
        return "wrong"
    scale, unit = (1e6, "µs") if seconds < 1e-3 else (1e3, "ms") if seconds < 10 else (1, "s")
    return f"{seconds * scale:.{int(seconds * scale < 10)}f} {unit}"


def print_table(columns: list[str], rows: Iterable[list[str]]) -> None:
    print(f"| {' | '.join(columns)} |\n| --- |{' ---: |' * (len(columns) - 1)}")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)
