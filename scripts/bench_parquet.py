#!/usr/bin/env python3
"""Time the command on Parquet, in turn with Polars reading its two columns: bench_parquet.py BINARY

Polars is timed inside this process, after its import; the command as a whole process.
"""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq

COUNT = 2_000_000
PAIRS = 7


def table() -> pa.Table:
    rng = np.random.default_rng(1)

    def lines() -> np.ndarray:
        bands = rng.permuted(np.tile(np.arange(3), (COUNT, 1)), axis=1)[:, :, None]
        inside = rng.permuted(np.tile(np.arange(3), (COUNT, 3, 1)), axis=2)
        return np.asarray(3 * bands + inside, np.uint8).reshape(-1, 9)

    rows, columns = lines()[:, :, None], lines()[:, None, :]
    pattern = ((rows * 3 + rows // 3 + columns) % 9).reshape(-1, 81)
    symbols = rng.permuted(np.tile(np.arange(49, 58, dtype=np.uint8), (COUNT, 1)), axis=1)
    answers = np.take_along_axis(symbols, pattern, axis=1)
    is_given = rng.integers(3, size=answers.shape, dtype=np.uint8) == 0
    puzzles = np.where(is_given, answers, np.uint8(ord(".")))
    question, answer = (pa.array(a.view("S81").ravel()).cast("string") for a in (puzzles, answers))
    sources = pa.array(["a", "bb", "ccc"]).take(rng.integers(3, size=COUNT))
    ratings = rng.integers(100, size=COUNT)
    return pa.table({"source": sources, "question": question, "answer": answer, "rating": ratings})


def main() -> None:
    data = table()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "pairs.parquet"
        for codec, rows in [("snappy", 100_000), ("snappy", 1_000_000), ("zstd", 100_000)]:
            pq.write_table(data, path, compression=codec, row_group_size=rows)
            pairs = []
            for _ in range(PAIRS):
                start = time.perf_counter()
                command = [sys.argv[1], "--sudoku", "--expect", str(COUNT), "--quiet", str(path)]
                subprocess.run(command, check=True)
                middle = time.perf_counter()
                pl.read_parquet(path, columns=["question", "answer"])
                pairs.append((middle - start, time.perf_counter() - middle))
            ratio = statistics.median(ours / theirs for ours, theirs in pairs)
            seconds = statistics.median(ours for ours, _ in pairs)
            print(f"{codec}, row groups of {rows}: {seconds:.2f} s, {ratio:.2f}x Polars")


if __name__ == "__main__":
    main()
