"""Slices a batch into the pieces of its plan, and has threads judge them."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _parts
from ._inputs import Batch, array_order, as_objects, is_numbers, native
from ._native import Column, Judge, Piece, Plan, Stop
from ._rules import Rules


class Job:
    """The grids of one call, their puzzles, and their plan.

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
        _expect_batch(judge, grids, "the batch", is_lenient)
        _expect_batch(judge, givens, "givens", False)
        self.grids, self.givens = grids, givens
        self.threads, self.stop = threads or _cores(), Stop()
        self.plan = Plan(judge, len(grids), None if givens is None else len(givens), is_lenient)
        self.clues = _parts.plan_clues(self.plan, rules.get("clues"))
        self.puzzles = _numbers(givens)
        self.cells = _numbers(grids) if givens is None or self.puzzles is not None else None
        if self.cells is not None:
            of_puzzles = None if self.puzzles is None else array_order(self.puzzles, "givens")
            self.plan.set_array(array_order(self.cells, "grids"), of_puzzles)
        else:
            telling = grids if givens is None else givens
            self.plan.set_items(as_objects(telling[:: self.plan.sample_step]))
        self.maps = _parts.plan_regions(self.plan, rules.get("regions"))
        self.judge, self.usual = self.plan.judge, self.plan.usual

    @property
    def order(self) -> int | None:
        """The order of most grids."""
        return self.usual[0]

    def read(self, part: slice) -> Piece:
        piece = self._read_grids(part)
        piece = piece if self.maps is None else piece.with_maps(as_objects(self.maps[part]))
        return piece if self.clues is None else piece.with_clues(as_objects(self.clues[part]))

    def _read_grids(self, part: slice) -> Piece:
        judge, grids, givens = self.judge, self.grids, self.givens
        if self.cells is not None:
            return judge.read_arrays(*self._arrays(self.cells, part))
        if isinstance(grids, Column) and isinstance(givens, Column | None):
            return judge.read_columns(grids, givens, (part.start, part.stop), self.usual)
        puzzles = None if givens is None else as_objects(givens[part])
        return judge.read_objects(as_objects(grids[part]), puzzles, self.usual)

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
        dtype = np.dtype("int8" if limit <= np.iinfo(np.int8).max else "int64")
        counts: NDArray[Any] = np.zeros(len(self.grids), dtype)

        def work(part: slice) -> None:
            counts[part] = self.read(part).counts(limit, self.stop)

        self.run(work)
        return counts

    def run(self, work: Callable[[slice], None]) -> None:
        """Calls `work` once for each piece, on any of the threads."""
        pieces = self.plan.pieces(self.threads)
        waiting, turn = iter(pieces), threading.Lock()

        def next_piece() -> tuple[int, int] | None:
            with turn:
                return next(waiting, None)

        def drain() -> None:
            for start, end in iter(next_piece, None):
                work(slice(start, end))

        threads = min(self.threads, len(pieces))
        if threads <= 1:
            return drain()
        # The pool lives for one call only, since a lasting one would hang after fork.
        with ThreadPoolExecutor(threads) as pool:
            try:
                for future in [pool.submit(drain) for _ in range(threads)]:
                    future.result()
            except BaseException:
                self.stop.set()
                for _ in iter(next_piece, None):
                    pass
                raise

    def _arrays(
        self, cells: NDArray[Any], part: slice
    ) -> tuple[NDArray[Any], NDArray[Any] | None, int]:
        puzzles = None if self.puzzles is None else native(self.puzzles[part])
        return native(cells[part]), puzzles, array_order(cells, "grids")


def _expect_batch(judge: Judge, batch: Batch | None, name: str, are_answers: bool) -> None:
    """Raises ValueError if the batch is one flat grid."""
    if batch is not None and _numbers(batch) is None:
        items = (as_objects(batch[index : index + 1])[0] for index in range(len(batch)))
        judge.expect_batch(name, len(batch), are_answers, items)


def _numbers(batch: Batch | None) -> NDArray[Any] | None:
    return batch if isinstance(batch, np.ndarray) and batch.ndim > 1 and is_numbers(batch) else None


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
