"""Cuts a batch into bounded pieces, and has threads judge them."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _parts
from ._inputs import Batch, array_order, is_numbers, native
from ._native import Column, Judge, Piece, Stop
from ._rules import Rules

# A piece that has to be converted takes a few MiB; Ctrl-C is seen between pieces.
PIECE_CELLS = 1 << 20
PIECE_TEXTS = 4096
PIECE_REPLIES = 256
PIECE_SEARCHES = 128
# How many items show the usual order of a batch of strings or lists.
SAMPLE = 256


class Job:
    """The grids of one call, their puzzles, and how they are cut.

    With `is_lenient`, answers may differ in order, and none is a reason to raise.
    """

    def __init__(
        self,
        judge: Judge,
        grids: Batch,
        givens: Batch | None,
        rules: Rules,
        threads: int | None,
        is_lenient: bool = False,
    ) -> None:
        if givens is not None and len(givens) != len(grids):
            raise ValueError(f"there are {len(grids)} grids, but {len(givens)} puzzles in givens")
        judge, self.clues = _parts.share_clues(judge, rules.get("clues"), len(grids))
        self.grids, self.givens = grids, givens
        self.threads, self.stop = threads or _cores(), Stop()
        self.is_lenient = is_lenient
        self.order: int | None
        self.cells, self.puzzles = _numbers(grids), _numbers(givens)
        if self.cells is not None and (givens is None or self.puzzles is not None):
            self.order = array_order(self.cells, "grids")
            other = self.order if self.puzzles is None else array_order(self.puzzles, "givens")
            if other != self.order:
                raise ValueError(f"the grids have order {self.order}, but givens has order {other}")
            self.size = max(1, PIECE_CELLS // self.order**2)
        else:
            self.cells = None
            telling = grids if givens is None else givens
            sample = _objects(telling[:: max(1, len(telling) // SAMPLE)])
            self.order = judge.usual_order(sample, givens is not None, is_lenient)
            most = PIECE_REPLIES if judge.extracts else PIECE_TEXTS
            self.size = max(1, min(most, PIECE_CELLS // (self.order or 1) ** 2))
        regions = rules.get("regions")
        self.judge, self.maps = _parts.share_regions(judge, regions, len(grids), self.order)
        if self.cells is not None and self.order is not None:
            self.judge.expect_order(self.order)
        if judge.searches:
            self.size = max(1, min(self.size, PIECE_SEARCHES, len(grids) // (16 * self.threads)))

    def read(self, part: slice) -> Piece:
        piece = self._read_grids(part)
        piece = piece if self.maps is None else piece.with_maps(_objects(self.maps[part]))
        return piece if self.clues is None else piece.with_clues(_objects(self.clues[part]))

    def _read_grids(self, part: slice) -> Piece:
        judge, grids, givens = self.judge, self.grids, self.givens
        orders = (self.order, self.is_lenient)
        if self.cells is not None:
            return judge.read_arrays(*self._arrays(self.cells, part))
        if isinstance(grids, Column) and isinstance(givens, Column | None):
            return judge.read_columns(grids, givens, (part.start, part.stop), orders)
        puzzles = None if givens is None else _objects(givens[part])
        return judge.read_objects(_objects(grids[part]), puzzles, orders)

    def tallies(self) -> NDArray[np.int8]:
        """For each grid: 1 if valid, -1 if undecided, and otherwise 0."""
        tallies = np.zeros(len(self.grids), np.int8)

        def work(part: slice) -> None:
            if self.cells is None or self.maps is not None or self.clues is not None:
                tallies[part] = self.read(part).tallies(self.stop)
            else:
                tallies[part] = self.judge.tally_arrays(*self._arrays(self.cells, part), self.stop)

        self.run(work)
        return tallies

    def counts(self, limit: int) -> NDArray[np.signedinteger[Any]]:
        """For each puzzle, its solutions up to the limit; -1 if undecided, and -2 if unreadable."""
        counts = np.zeros(len(self.grids), np.int8 if limit <= np.iinfo(np.int8).max else np.int64)

        def work(part: slice) -> None:
            counts[part] = self.read(part).counts(limit, self.stop)

        self.run(work)
        return counts

    def run(self, work: Callable[[slice], None]) -> None:
        """Calls `work` once for each piece, on any of the threads."""
        count = len(self.grids)
        starts, turn = iter(range(0, count, self.size)), threading.Lock()

        def next_start() -> int | None:
            with turn:
                return next(starts, None)

        def drain() -> None:
            for start in iter(next_start, None):
                work(slice(start, min(start + self.size, count)))

        threads = min(self.threads, -(-count // self.size))
        if threads <= 1:
            return drain()
        # The pool lives for one call only, since a lasting one would hang after fork.
        with ThreadPoolExecutor(threads) as pool:
            try:
                for future in [pool.submit(drain) for _ in range(threads)]:
                    future.result()
            except BaseException:
                self.stop.set()
                for _ in iter(next_start, None):
                    pass
                raise

    def _arrays(
        self, cells: NDArray[Any], part: slice
    ) -> tuple[NDArray[Any], NDArray[Any] | None, int]:
        puzzles = None if self.puzzles is None else native(self.puzzles[part])
        return native(cells[part]), puzzles, array_order(cells, "grids")


def _numbers(batch: Batch | None) -> NDArray[Any] | None:
    return batch if isinstance(batch, np.ndarray) and batch.ndim > 1 and is_numbers(batch) else None


def _objects(piece: NDArray[Any] | Sequence[object]) -> Sequence[object]:
    return piece.tolist() if isinstance(piece, np.ndarray) else piece


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
