"""What is wrong with each grid of a batch, as arrays."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from ._batch import Job
from ._native import kinds as kind_names


class Diagnosis:
    """What `diagnose` has found, with one entry for each grid along axis 0.

    `mask` and the counts raise ValueError if the batch has several orders, or is of rectangles.
    """

    kind: NDArray[np.str_]
    """``valid``, ``unreadable``, ``undecided``, or the first rule broken, as in the JSON output."""

    def __init__(self, job: Job) -> None:
        kinds, orders = self._fill(job, job.order or 0)
        # The sample may have shown no grid, or only wrong ones.
        if len(orders) == 1 and job.judge.order is None and orders != {job.order}:
            kinds, orders = self._fill(job, min(orders))
        self._orders = sorted(orders) if job.judge.order is None else []
        self._are_rectangles = job.judge.takes_rectangles
        self.kind = np.array(kind_names()).take(kinds)

    @property
    def mask(self) -> NDArray[np.bool_]:
        """(B, N, N): the cells in some violation. All True for a grid that cannot be read."""
        self._expect_one_order()
        return self._mask

    @property
    def rows(self) -> NDArray[np.int32]:
        """How many rows do not hold every symbol."""
        return self._count(0)

    @property
    def columns(self) -> NDArray[np.int32]:
        """How many columns do not hold every symbol."""
        return self._count(1)

    @property
    def boxes(self) -> NDArray[np.int32]:
        """How many boxes do not hold every symbol. 0 where the rules have none."""
        return self._count(2)

    def __len__(self) -> int:
        return len(self.kind)

    def __repr__(self) -> str:
        kinds, counts = np.unique(self.kind, return_counts=True)
        tally = ", ".join(f"{count} {kind}" for kind, count in zip(kinds, counts, strict=True))
        return f"<Diagnosis: {tally or 'no grids'}>"

    def _count(self, unit: int) -> NDArray[np.int32]:
        self._expect_one_order()
        return self._counts[:, unit]

    def _expect_one_order(self) -> None:
        if self._are_rectangles:
            raise ValueError("masks and counts are for squares; use explain for a rectangle")
        if len(self._orders) > 1:
            raise ValueError(f"masks and counts need one order, but the batch has {self._orders}")

    def _fill(self, job: Job, order: int) -> tuple[NDArray[np.uint8], set[int]]:
        count = len(job.grids)
        kinds = np.zeros(count, np.uint8)
        self._mask = np.zeros((count, order, order), np.bool_)
        self._counts = np.zeros((count, 3), np.int32)
        orders: list[set[int]] = []

        def work(part: slice) -> None:
            kinds[part], mask, counts, own = job.read(part).diagnose(order, job.stop)
            self._mask[part] = mask.reshape(self._mask[part].shape)
            self._counts[part] = counts.reshape(-1, 3)
            orders.append(own)

        job.run(work)
        return kinds, set().union(*orders)


def scores(job: Job) -> NDArray[np.float64]:
    found = np.zeros(len(job.grids))

    def work(part: slice) -> None:
        found[part] = job.read(part).scores(part.start, job.stop)

    job.run(work)
    return found
