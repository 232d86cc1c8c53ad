"""Running out of memory raises MemoryError, wherever in a job that happens."""

import os
import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from runepath import Link, Map

SIDE = 600
EVERYWHERE = np.ones((SIDE, SIDE), bool)
FINISHED, REFUSED = 0, 3


def board():
    return Map(np.arange(1.5, SIDE * SIDE + 1).reshape(SIDE, SIDE))


def corridor():
    return Map(np.ones((1, 100_000), bool))


def links():
    return [Link((0, 0), (0, col)) for col in range(1, 30_000)]


def linked():
    m = corridor()
    m.add_links(links())
    return m


# Each job has what it starts from, made before the cap, and what it then does.
JOBS = {
    "costs": (board, lambda m: m.costs(EVERYWHERE, (0, 0))),
    "a copy": (board, Map.copy),
    "a long route": (corridor, lambda m: m.route((0, 0), (0, 99_999)).moves),
    "a mask as goals": (board, lambda m: m.cost((0, 0), EVERYWHERE)),
    "a mask as sources": (board, lambda m: m.field(EVERYWHERE, initial=1).nearest),
    "a mask to avoid": (board, lambda m: m.cost((0, 0), (1, 1), avoid=EVERYWHERE)),
    "a flow": (board, lambda m: m.field(to=(0, 0)).flow),
    "portals": (lambda: None, lambda _: Map(EVERYWHERE, tolls=EVERYWHERE).route((0, 0), (9, 9))),
    "adding links": (lambda: (corridor(), links()), lambda given: Map.add_links(*given)),
    "pickling": (board, pickle.dumps),
    "unpickling": (lambda: pickle.dumps(board()), pickle.loads),
    "a mask as an edit": (board, lambda m: m.set_wall(EVERYWHERE, True)),
    "a field": (board, lambda m: m.field((0, 0)).cells),
    "listing links": (linked, lambda m: m.links),
}


def exit_code_under_cap(job, given, headroom):
    import resource

    if child := os.fork():
        return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    cap = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize() + headroom
    resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
    code = 1
    try:
        job(given)
        code = FINISHED
    except MemoryError:
        code = REFUSED
    finally:
        os._exit(code)


def exit_codes(name):
    """Runs a job under ever higher caps, until it is no longer refused."""
    prepare, job = JOBS[name]
    given, headroom, code = prepare(), 2**18, REFUSED
    while code == REFUSED:
        yield (code := exit_code_under_cap(job, given, headroom))
        headroom += headroom // 3


@pytest.mark.skipif(sys.platform != "linux", reason="caps the address space, as Linux can")
@pytest.mark.parametrize("name", JOBS)
def test_a_job_is_refused_or_finished(name):
    # This keeps the allocator from hoarding freed blocks, which the cap would not count.
    environment = {**os.environ, "MALLOC_MMAP_THRESHOLD_": "65536", "OPENBLAS_NUM_THREADS": "1"}
    command = [sys.executable, __file__, name]
    run = subprocess.run(command, env=environment, capture_output=True, text=True, check=True)
    codes = [int(code) for code in run.stdout.split()]
    assert (codes[0], codes[-1]) == (REFUSED, FINISHED), run.stderr


if __name__ == "__main__":
    print(*exit_codes(sys.argv[1]))
