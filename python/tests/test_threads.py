import multiprocessing
import os
import signal
import threading
import time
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


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs a timer")
@pytest.mark.parametrize("query", ["route", "cost", "field"])
def test_ctrl_c_interrupts_one_long_query(query):
    # Hundreds of millions of states: far more than the test has time for, if it is not stopped.
    m = runepath.Map(np.random.default_rng(0).integers(1, 99, (1500, 1500)), run=(9, 60), turn=1)
    ends = [(0, 0)] if query == "field" else [(0, 0), (1499, 1499)]
    before = signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    try:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0.05)
        began = time.process_time()
        with pytest.raises(KeyboardInterrupt):
            getattr(m, query)(*ends)
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)
    assert time.process_time() - began < 5
    assert m.cost((0, 0), (0, 0)) == 0


def test_a_signal_handler_can_edit_the_map_that_it_interrupts(m):
    def edit_and_stop(*_):
        m.set_wall((1, 1), True)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run_interrupted(m, edit_and_stop, 1)
    assert m.walls[1, 1]


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_forked_child_can_use_a_map_that_other_threads_were_using():
    m, done = runepath.Map(np.ones((600, 600), int), turn=1), threading.Event()
    before, latest = m.route((0, 0), (0, 3)), [m.field((0, 0))]

    def search():
        while not done.is_set():
            latest[0] = m.field((0, 0))
            assert latest[0].cost[0, 2] == m.route((0, 0), (0, 2)).cost

    def child():
        assert latest[0].cost[0, 2] == m.cost((0, 0), (0, 2)) == 2
        m.set_wall((0, 1), True)
        assert m.cost((0, 0), (0, 2)) == 6
        assert before.cells.tolist()[1] == [0, 1]

    with ThreadPoolExecutor(1) as pool:
        searching = pool.submit(search)
        children = [multiprocessing.get_context("fork").Process(target=child) for _ in range(8)]
        try:
            for process in children:
                process.start()
                process.join(60)
                process.kill()
                assert process.exitcode == 0
        finally:
            done.set()
        searching.result()
