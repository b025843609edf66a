"""Exact, fast checks of Latin squares and Sudoku grids.

>>> import gridcheck
>>> gridcheck.is_valid([[1, 2, 3], [2, 3, 1], [3, 1, 2]])
True

A grid is an array, nested lists, a flat list of N*N cells, or a packed string. With no keyword
it must be a Latin square of the numbers 1 to N. Every function takes the keywords of `Rules`:
``sudoku``, ``box``, ``diagonals``, ``partial``, ``unique``, ``max_steps``, ``order``,
``symbols``, ``blank`` and ``extract``.
"""

from __future__ import annotations

import sys
import warnings
from typing import TYPE_CHECKING, cast

import numpy as np
from numpy.typing import NDArray

from . import _batch, _diagnosis, _inputs, _native, _rules, _violation
from ._diagnosis import Diagnosis
from ._rules import Rules
from ._violation import Violation

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = [
    "Diagnosis",
    "Rules",
    "Violation",
    "check_batch",
    "count_solutions",
    "diagnose",
    "explain",
    "extract",
    "is_valid",
    "score",
]
__version__: str = _native.VERSION


def is_valid(grid: object, *, givens: object = None, **rules: Unpack[Rules]) -> bool:
    """Return whether one grid obeys the rules, and keeps the `givens` of its puzzle.

    A ragged or malformed grid is False. Raises ValueError or TypeError for a wrong call, and
    ValueError if ``unique=True`` and the search is undecided.
    """
    judge = _rules.judge_for(rules)
    grid = _inputs.as_grid(grid, "grid", judge.extracts)
    is_plain = givens is None and not judge.searches
    if is_plain and isinstance(grid, np.ndarray) and grid.shape[0] == grid.shape[1]:
        judge.expect_order(len(grid))
        return bool(judge.tally_arrays(grid.reshape(-1), None, len(grid), _native.Stop())[0])
    return not _read_one(judge, grid, givens).explain(1)


def explain(
    grid: object, *, givens: object = None, limit: int | None = None, **rules: Unpack[Rules]
) -> list[Violation]:
    """Return why one grid is invalid: all its violations, or the first `limit`.

    The list is empty exactly when `is_valid` is true.
    """
    judge = _rules.judge_for(rules)
    limit = min(_rules.at_least(1, "limit", limit) or sys.maxsize, sys.maxsize)
    piece = _read_one(judge, _inputs.as_grid(grid, "grid", judge.extracts), givens)
    return [_violation.from_fields(fields) for fields in piece.explain(limit)]


def check_batch(
    grids: object, *, givens: object = None, threads: int | None = None, **rules: Unpack[Rules]
) -> NDArray[np.bool_]:
    """Return a bool for each grid along axis 0: is it valid, and does it keep its `givens`?

    `grids` is an array shaped (B, N, N) or (B, N*N), a column of strings, or a list of strings or
    lists, in which a malformed item is False. `threads` defaults to all cores. With
    ``unique=True``, an undecided search is False and gives a RuntimeWarning.
    """
    job = _job(grids, givens, threads, rules)
    tallies = job.tallies()
    if job.judge.searches and (undecided := np.count_nonzero(tallies < 0)):
        message = f"{undecided} puzzle(s) are undecided and count as False; raise max_steps"
        warnings.warn(message, RuntimeWarning, stacklevel=2)
    return np.equal(tallies, 1)


def count_solutions(
    puzzles: object, *, threads: int | None = None, **rules: Unpack[Rules]
) -> NDArray[np.int8]:
    """Return for each puzzle along axis 0 its solutions: 0, 1, 2 (several) or -1 (undecided).

    Puzzles are given as for `check_batch`, up to order 64. A malformed one has 0.
    """
    judge = _rules.judge_for({**rules, "unique": True}, are_puzzles=True)
    batch, threads = _inputs.as_batch(puzzles, "puzzles"), _rules.at_least(1, "threads", threads)
    return _batch.Job(judge, batch, None, threads).tallies()


def diagnose(
    grids: object, *, givens: object = None, threads: int | None = None, **rules: Unpack[Rules]
) -> Diagnosis:
    """Return for each grid its kind of failure, its cells at fault, and its incomplete units.

    Grids are given as for `check_batch`.
    """
    return Diagnosis(_job(grids, givens, threads, rules, is_lenient=True))


def score(
    grids: object, *, givens: object = None, threads: int | None = None, **rules: Unpack[Rules]
) -> NDArray[np.float64]:
    """Return a reward from 0 to 1 for each answer. Only a valid one gets 1, and none makes it raise.

    No grid, a wrong shape or a changed given gets 0. Any other answer gets the share of the
    puzzle's open cells that hold a symbol and are in no violation, or 0 if that would be 1.
    """
    return _diagnosis.scores(_job(grids, givens, threads, rules, is_lenient=True))


def extract(
    text: object, order: int | None = None, **rules: Unpack[_rules.Alphabet]
) -> list[list[int | str | None]] | None:
    """Return the final grid in a text or a list of chat messages, or None if there is none.

    A blank is None. A grid that is cut short or ragged is returned as it stands.

    >>> extract("<think>Not 1212.</think> It is [[1, 2], [2, _]].")
    [[1, 2], [2, None]]
    """
    keywords: Rules = {"order": order, "extract": True}
    keywords.update(cast(Rules, rules))
    judge = _rules.judge_for(keywords)
    rows = judge.read_objects([text], None, (None, None)).rows()
    if rows is None:
        return None
    return [[int(c) if c and _violation.is_integer(c) else c for c in row] for row in rows]


def _job(
    grids: object, givens: object, threads: int | None, rules: Rules, is_lenient: bool = False
) -> _batch.Job:
    judge, threads = _rules.judge_for(rules), _rules.at_least(1, "threads", threads)
    puzzles = None if givens is None else _inputs.as_batch(givens, "givens")
    return _batch.Job(judge, _inputs.as_batch(grids, "grids"), puzzles, threads, is_lenient)


def _read_one(judge: _native.Judge, grid: object, givens: object) -> _native.Piece:
    puzzles = None if givens is None else [_inputs.as_grid(givens, "givens", judge.extracts)]
    piece = judge.read_objects([grid], puzzles, (None, None))
    if (order := piece.orders()[0]) is not None:
        # A short word has a square length by chance, and a reply's grid may have any order.
        is_word = isinstance(grid, str) and order < _batch.SMALLEST_EVIDENT_ORDER
        if givens is not None or not (is_word or judge.extracts):
            judge.expect_order(order)
    return piece
