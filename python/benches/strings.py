"""Time columns of strings, and `diagnose`, beside a uint8 array of the same grids on one thread."""

import statistics
import time
from collections.abc import Callable

import numpy as np
import polars as pl
import pyarrow as pa

import gridcheck

COUNT = 1_000_000
ROUNDS = 9


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def main() -> None:
    rng = np.random.default_rng(1)
    rows, columns = np.indices((9, 9))
    symbols = rng.permuted(np.tile(np.arange(1, 10, dtype=np.uint8), (COUNT, 1)), axis=1)
    grids = np.ascontiguousarray(symbols[:, (rows * 3 + rows // 3 + columns) % 9])
    invalid = rng.permutation(COUNT)[: COUNT // 2]
    grids[invalid, 8, 7:] = grids[invalid, 8, :6:-1]
    texts = [text.decode() for text in (grids + 48).reshape(-1, 81).view("S81").ravel()]
    arrow, polars = pa.array(texts), pl.Series(texts)

    def check(batch: object) -> None:
        assert gridcheck.check_batch(batch, sudoku=True, threads=1).sum() == COUNT // 2

    works: dict[str, Callable[[], object]] = {
        "PyArrow column": lambda: check(arrow),
        "Polars column": lambda: check(polars),
        "list of str": lambda: check(texts),
        "diagnose, with masks": lambda: gridcheck.diagnose(grids, sudoku=True, threads=1).mask,
    }
    for name, work in works.items():
        pairs = [(seconds(work), seconds(lambda: check(grids))) for _ in range(ROUNDS)]
        ratio = statistics.median(ours / array for ours, array in pairs)
        each = statistics.median(ours for ours, _ in pairs) / COUNT * 1e9
        print(f"{name:22} {each:6.1f} ns a grid, {ratio:5.1f}x the array")


if __name__ == "__main__":
    main()
