import multiprocessing
import signal
import subprocess
import sys
import threading

import numpy as np
import pytest

import gridcheck

# An empty board of the largest order, with boxes and diagonals, keeps the search busy.
ENDLESS = """
import signal, numpy as np, gridcheck
signal.signal(signal.SIGINT, signal.default_int_handler)
puzzles = np.zeros((4, 64, 64), "u1")
print(flush=True)
while True:
    gridcheck.count_solutions(puzzles, sudoku=True, diagonals=True, max_steps=2**63, threads={})
"""


@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c_stops_a_long_call(threads):
    command = [sys.executable, "-c", ENDLESS.format(threads)]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdout=pipe, stderr=pipe, text=True) as child:
        try:
            child.stdout.readline()
            with pytest.raises(subprocess.TimeoutExpired):
                child.wait(0.5)
            child.send_signal(signal.SIGINT)
            assert "KeyboardInterrupt" in child.communicate(timeout=30)[1]
        finally:
            child.kill()


def test_other_threads_run_during_a_call():
    # With so long an interval, the other thread runs only if the call gives up the GIL.
    ran, go = [], threading.Lock()
    go.acquire()
    other = threading.Thread(target=lambda: ran.append(go.acquire()))
    other.start()
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        go.release()
        with pytest.raises(ValueError, match="undecided"):
            gridcheck.is_valid(
                [[0] * 64] * 64, sudoku=True, diagonals=True, unique=True, max_steps=20_000_000
            )
        assert ran
    finally:
        sys.setswitchinterval(interval)
        other.join()


def count_valid():
    return gridcheck.check_batch(
        np.tile([[1, 2, 2, 1], [1, 1, 1, 1]], (400_000, 1)), threads=2
    ).sum()


def test_it_works_after_fork():
    assert count_valid() == 400_000
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(count_valid).get(timeout=60) == 400_000
