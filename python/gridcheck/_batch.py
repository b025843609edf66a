"""Cuts a batch into bounded pieces, and has threads judge them."""

from __future__ import annotations

import math
import os
import threading
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._native import Judge, Stop

Batch: TypeAlias = "NDArray[Any] | Sequence[object]"
Tallies: TypeAlias = NDArray[np.int8]

# A piece that has to be converted takes a few MiB; Ctrl-C is seen between pieces.
PIECE_CELLS = 1 << 20
PIECE_OBJECTS = 1024
PIECE_SEARCHES = 128
# How many items show the usual order of a batch of strings or lists.
SAMPLE = 256


def as_array(value: object, name: str) -> NDArray[Any]:
    # Masked arrays keep their mask, since a masked cell is a blank.
    array = value if isinstance(value, np.ma.MaskedArray) else np.asarray(value)
    if array.dtype.kind not in "iufOUST":
        raise TypeError(f"{name} must hold integers, floats or strings, not {array.dtype}")
    return array


def as_batch(value: object, name: str) -> Batch:
    """Lists stay lists: NumPy would turn True into 1, and refuse ragged ones."""
    if isinstance(value, list | tuple):
        return value
    if isinstance(value, str | bytes):
        raise TypeError(f"{name} is one string, not a batch; put it in a list")
    is_array = any(hasattr(value, f"__array{kind}__") for kind in ("", "_interface", "_struct"))
    if not is_array and not isinstance(value, memoryview):
        if not isinstance(value, Iterable) or isinstance(value, Mapping | set | frozenset):
            raise TypeError(f"{name} must be an array or a list, not {type(value).__name__}")
        return list(value)
    array = as_array(value, name)
    if array.ndim == 0 or (array.dtype.kind in "iuf" or array.ndim > 1) and array.shape != (0,):
        array_order(array, name)
    return array


def array_order(array: NDArray[Any], name: str) -> int:
    match array.shape:
        case (_, rows, columns) if rows == columns > 0:
            return int(rows)
        case (_, cells) if math.isqrt(cells) ** 2 == cells > 0:
            return math.isqrt(cells)
    raise ValueError(f"{name} has shape {array.shape}, but a batch is (B, N, N) or (B, N*N)")


def tally(
    judge: Judge, grids: Batch, givens: Batch | None, threads: int | None, searches: bool
) -> Tallies:
    """For each grid: 1 if valid, 2 for several solutions, -1 if undecided, and otherwise 0."""
    if givens is not None and len(givens) != len(grids):
        raise ValueError(f"there are {len(grids)} grids, but {len(givens)} puzzles in givens")
    stop = Stop()
    cells, puzzles = _numbers(grids), _numbers(givens)
    if cells is not None and (givens is None or puzzles is not None):
        order = array_order(cells, "grids")
        if puzzles is not None and (other := array_order(puzzles, "givens")) != order:
            raise ValueError(f"the grids have order {order}, but givens has order {other}")
        judge.expect_order(order)
        size = max(1, PIECE_CELLS // order**2)

        def work(piece: slice) -> Tallies:
            given = None if puzzles is None else native(puzzles[piece])
            return judge.arrays(native(cells[piece]), given, order, stop)
    else:
        usual = _usual_order(judge, grids if givens is None else givens)
        size = PIECE_OBJECTS

        def work(piece: slice) -> Tallies:
            given = None if givens is None else _objects(givens[piece])
            return judge.objects(_objects(grids[piece]), given, usual, stop)

    threads = threads or _cores()
    if searches:
        size = max(1, min(size, PIECE_SEARCHES, len(grids) // (16 * threads)))
    return _run(work, len(grids), size, threads, stop)


def native(piece: NDArray[Any]) -> NDArray[Any]:
    """The cells in a row, in a type that Rust has. Contiguous native ones are not copied."""
    size = max(piece.dtype.itemsize, 4 if piece.dtype.kind == "f" else 1)
    return np.require(piece, f"={piece.dtype.kind}{size}", ["C", "A", "E"]).reshape(-1)


def is_numbers(array: NDArray[Any]) -> bool:
    """Whether Rust has a type that holds its cells exactly. It has no long double, and no mask."""
    is_number = array.dtype.kind in "iuf" and array.dtype.itemsize <= 8
    return is_number and not isinstance(array, np.ma.MaskedArray)


def _numbers(batch: Batch | None) -> NDArray[Any] | None:
    return batch if isinstance(batch, np.ndarray) and batch.ndim > 1 and is_numbers(batch) else None


def _objects(piece: Batch) -> Sequence[object]:
    return piece.tolist() if isinstance(piece, np.ndarray) else piece


def _usual_order(judge: Judge, batch: Batch) -> int | None:
    """The order that strings and flat lists must have, as the lines of a file share one."""
    sample = _objects(batch[:: max(1, len(batch) // SAMPLE)])
    orders = Counter(judge.order_of(item) for item in sample)
    squares = [order for order in orders if order is not None]
    # "1" and "fail" have a square length by chance, so longer answers outvote them.
    usual = max(squares, key=lambda order: (order >= 4, orders[order], order), default=None)
    # Rules that fit no item at all are a wrong call, not a wrong answer.
    is_text = any(isinstance(item, str | bytes) for item in sample)
    if usual is not None and len(orders) == 1 and (usual >= 4 or not is_text):
        judge.expect_order(usual)
    return judge.order or usual


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _run(
    work: Callable[[slice], Tallies], count: int, size: int, threads: int, stop: Stop
) -> Tallies:
    tallies = np.zeros(count, np.int8)
    starts, turn = iter(range(0, count, size)), threading.Lock()

    def next_start() -> int | None:
        # Without the GIL, threads that share an iterator may skip or repeat its items.
        with turn:
            return next(starts, None)

    def drain() -> None:
        for start in iter(next_start, None):
            tallies[start : start + size] = work(slice(start, start + size))

    threads = min(threads, -(-count // size))
    if threads <= 1:
        drain()
        return tallies
    # The pool lives for one call only, since a lasting one would hang after fork.
    with ThreadPoolExecutor(threads) as pool:
        try:
            for future in [pool.submit(drain) for _ in range(threads)]:
                future.result()
        finally:
            stop.set()
            for _ in iter(next_start, None):
                pass
    return tallies
