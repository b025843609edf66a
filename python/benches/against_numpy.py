"""A million 9x9 grids on one thread: gridcheck beside the best plain NumPy check."""

import functools
import statistics
import time
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

import gridcheck

GRIDS = 1_000_000
Check = Callable[[NDArray[Any]], NDArray[np.bool_]]


def by_reduce(grids: NDArray[Any]) -> NDArray[np.bool_]:
    """One-hot bits, OR-reduced along rows, columns and boxes."""
    bits = np.left_shift(np.uint16(1), grids.clip(0, 10).astype(np.uint16))
    boxes = np.bitwise_or.reduce(bits.reshape(-1, 3, 3, 3, 3), axis=(2, 4)).reshape(-1, 9)
    units = np.bitwise_or.reduce(bits, axis=1) & np.bitwise_or.reduce(bits, axis=2) & boxes
    return np.asarray((units == 0b11_1111_1110).all(axis=1))


def by_planes(grids: NDArray[Any]) -> NDArray[np.bool_]:
    """The same, hand-tuned: in cache-sized pieces, with the batch as the last axis."""
    pieces = []
    for start in range(0, len(grids), 2048):
        cells = grids[start : start + 2048].clip(0, 10).astype(np.uint8).transpose(1, 2, 0)
        bits = np.left_shift(np.uint16(1), np.ascontiguousarray(cells))
        boxes = np.bitwise_or.reduce(bits.reshape(3, 3, 3, 3, -1), axis=(1, 3)).reshape(9, -1)
        units = np.bitwise_or.reduce(bits, axis=0) & np.bitwise_or.reduce(bits, axis=1) & boxes
        pieces.append((units == 0b11_1111_1110).all(axis=0))
    return np.concatenate(pieces)


def seconds(check: Check, grids: NDArray[Any], expected: NDArray[np.bool_]) -> float:
    start = time.perf_counter()
    found = check(grids)
    elapsed = time.perf_counter() - start
    assert np.array_equal(found, expected)
    return elapsed


def main() -> None:
    rng = np.random.default_rng(1)
    rows, columns = np.indices((9, 9))
    symbols = rng.permuted(np.tile(np.arange(1, 10, dtype=np.uint8), (GRIDS, 1)), axis=1)
    cells = np.ascontiguousarray(symbols[:, (rows * 3 + rows // 3 + columns) % 9])
    cells[::100, 8, [7, 8]] = cells[::100, 8, [8, 7]]
    expected = np.arange(GRIDS) % 100 != 0
    ours = functools.partial(gridcheck.check_batch, sudoku=True, threads=1)
    for dtype in ("uint8", "int64"):
        grids = cells.astype(dtype)
        runs = [
            [seconds(check, grids, expected) for check in (ours, by_reduce, by_planes)]
            for _ in range(7)
        ]
        plain, tuned = (statistics.median(run[peer] / run[0] for run in runs) for peer in (1, 2))
        each = statistics.median(run[0] for run in runs) * 1e9 / GRIDS
        print(f"{dtype}: {each:.1f} ns a grid; {plain:.0f}x plain NumPy, {tuned:.0f}x tuned NumPy")


if __name__ == "__main__":
    main()
