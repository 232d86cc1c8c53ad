import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import runepath

SIDE = 150
FAR = (SIDE - 1, SIDE - 1)


@pytest.fixture
def m():
    return runepath.Map(np.random.default_rng(0).integers(1, 10, (SIDE, SIDE)))


def test_many_threads_get_the_answers_of_one(m):
    def answer(row):
        return m.route((row, 0), FAR).cells.tolist(), m.field((row, 0)).cost.sum()

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(answer, range(32))) == list(map(answer, range(32)))


def test_a_query_sees_all_of_an_edit_or_none_of_it():
    m, everywhere = runepath.Map(np.ones((40, 40), int)), np.ones((40, 40), bool)

    def work(turn):
        if turn % 3 == 0:
            m.set_cost(everywhere, 1 + turn % 2)
        route = m.route((0, 0), (39, 39))
        return route.cost, *set(route.moves.entry)

    with ThreadPoolExecutor(6) as pool:
        assert set(pool.map(work, range(300))) == {(78, 1), (156, 2)}


def run_interrupted(m, handler, threads):
    """Runs a batch that would take many minutes, while another Python thread sends Ctrl-C.

    That thread can only run if the batch has released the GIL.
    """
    starts, goals = np.random.default_rng(1).integers(0, SIDE, (2, 2_000_000, 2))
    before = signal.signal(signal.SIGINT, handler)
    timer = threading.Timer(0.3, signal.raise_signal, [signal.SIGINT])
    try:
        timer.start()
        m.costs(starts, goals, threads=threads)
    finally:
        timer.cancel()
        signal.signal(signal.SIGINT, before)


@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c_interrupts_a_batch(m, threads):
    with pytest.raises(KeyboardInterrupt):
        run_interrupted(m, signal.default_int_handler, threads)
    m.set_cost((0, 1), 1)
    assert m.cost((0, 0), (0, 1)) == 1


def test_an_edit_in_a_signal_handler_does_not_deadlock(m):
    with pytest.raises(RuntimeError, match="signal handler"):
        run_interrupted(m, lambda *_: m.set_wall((1, 1), True), 1)
