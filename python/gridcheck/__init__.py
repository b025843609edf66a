"""Exact, fast checks of Latin squares and Sudoku grids.

>>> import gridcheck
>>> gridcheck.is_valid([[1, 2, 3], [2, 3, 1], [3, 1, 2]])
True

A grid is an array, nested lists, a flat list of N*N cells, or a packed string. With no keyword
it must be a Latin square of the numbers 1 to N. Every function takes the keywords of `Rules`:
``sudoku``, ``box``, ``diagonals``, ``partial``, ``unique``, ``max_steps``, ``order``,
``symbols`` and ``blank``.
"""

from __future__ import annotations

import math
import sys
import warnings
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from . import _batch, _native, _rules, _violation
from ._rules import Rules
from ._violation import Violation

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["Rules", "Violation", "check_batch", "count_solutions", "explain", "is_valid"]
__version__: str = _native.VERSION


def is_valid(grid: object, *, givens: object = None, **rules: Unpack[Rules]) -> bool:
    """Return whether one grid obeys the rules, and keeps the `givens` of its puzzle.

    A ragged or malformed grid is False. Raises ValueError or TypeError for a wrong call, and
    ValueError if ``unique=True`` and the search is undecided.
    """
    judge = _rules.judge_for(rules)
    grid, givens = _one(grid, "grid"), None if givens is None else _one(givens, "givens")
    is_plain = givens is None and not rules.get("unique")
    if is_plain and isinstance(grid, np.ndarray) and grid.shape[0] == grid.shape[1]:
        return bool(_batch.tally(judge, grid[np.newaxis], None, 1, False)[0])
    return not _explain(judge, grid, givens, 1)


def explain(
    grid: object, *, givens: object = None, limit: int | None = None, **rules: Unpack[Rules]
) -> list[Violation]:
    """Return why one grid is invalid: all its violations, or the first `limit`.

    The list is empty exactly when `is_valid` is true.
    """
    judge = _rules.judge_for(rules)
    grid, givens = _one(grid, "grid"), None if givens is None else _one(givens, "givens")
    return _explain(judge, grid, givens, _rules.at_least(1, "limit", limit) or sys.maxsize)


def check_batch(
    grids: object, *, givens: object = None, threads: int | None = None, **rules: Unpack[Rules]
) -> NDArray[np.bool_]:
    """Return a bool for each grid along axis 0: is it valid, and does it keep its `givens`?

    `grids` is an array shaped (B, N, N) or (B, N*N), or a list of strings or lists, in which a
    malformed item is False. `threads` defaults to all cores. With ``unique=True``, an undecided
    search is False and gives a RuntimeWarning.
    """
    judge = _rules.judge_for(rules)
    puzzles = None if givens is None else _batch.as_batch(givens, "givens")
    threads, searches = _rules.at_least(1, "threads", threads), bool(rules.get("unique"))
    tallies = _batch.tally(judge, _batch.as_batch(grids, "grids"), puzzles, threads, searches)
    if searches and (undecided := np.count_nonzero(tallies < 0)):
        message = f"{undecided} puzzle(s) are undecided and count as False; raise max_steps"
        warnings.warn(message, RuntimeWarning, stacklevel=2)
    return np.equal(tallies, 1)


def count_solutions(
    puzzles: object, *, threads: int | None = None, **rules: Unpack[Rules]
) -> NDArray[np.int8]:
    """Return for each puzzle along axis 0 its solutions: 0, 1, 2 (several) or -1 (undecided).

    Puzzles are given as for `check_batch`, up to order 64. A malformed one has 0.
    """
    judge = _rules.judge_for({**rules, "unique": True})
    threads = _rules.at_least(1, "threads", threads)
    return _batch.tally(judge, _batch.as_batch(puzzles, "puzzles"), None, threads, True)


def _one(grid: object, name: str) -> object:
    """A string, a list, or a two-dimensional array of a native type."""
    if isinstance(grid, str | bytes | list | tuple):
        return grid
    array = _batch.as_array(grid, name)
    if array.ndim == 0:
        if isinstance(text := array.item(), str | bytes):
            return text
        raise TypeError(f"{name} must be an array, a list or a string, not {type(grid).__name__}")
    side = math.isqrt(array.size)
    is_numbers = _batch.is_numbers(array)
    if (
        array.ndim > 2
        or array.size == 0
        or array.ndim == 1
        and is_numbers
        and side**2 != array.size
    ):
        raise ValueError(f"{name} has shape {array.shape}, but one grid is (N, N) or (N*N,)")
    if not is_numbers:
        return array.tolist()
    return _batch.native(array).reshape(array.shape if array.ndim == 2 else (side, side))


def _explain(judge: _native.Judge, grid: object, givens: object, limit: int) -> list[Violation]:
    return [_violation.from_fields(fields) for fields in judge.explain(grid, givens, limit)]
