"""Exact, fast checks of Latin squares and Sudoku grids.

>>> import gridcheck
>>> gridcheck.is_valid([[1, 2, 3], [2, 3, 1], [3, 1, 2]])
True

A grid is an array, nested lists, a flat list of N*N cells, or a packed string. With no keyword
it must be a Latin square of the numbers 1 to N. Every function takes the keywords of `Rules`,
such as ``sudoku``, ``partial``, ``unique``, ``symbols``, ``require`` and ``extract``.
"""

from __future__ import annotations

import json
import re
import sys
import warnings
from typing import Any, TYPE_CHECKING, cast, overload

import numpy as np
from numpy.typing import NDArray

from . import _batch, _diagnosis, _inputs, _native, _parts, _rules, _violation
from ._diagnosis import Diagnosis
from ._repeats import canonical_keys, find_repeats
from ._rules import Rules
from ._violation import Violation

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = [
    "Diagnosis",
    "Rules",
    "Violation",
    "are_orthogonal",
    "canonical_keys",
    "check_batch",
    "count_solutions",
    "diagnose",
    "explain",
    "extract",
    "find_repeats",
    "is_valid",
    "score",
    "solutions",
    "solve",
]
__version__: str = _native.VERSION


def is_valid(grid: object, *, givens: object = None, **rules: Unpack[Rules]) -> bool:
    """Return whether one grid obeys the rules, and keeps the `givens` of its puzzle.

    A ragged or malformed grid is False. Raises ValueError or TypeError for a wrong call, and
    ValueError if a search is undecided.
    """
    if givens is None and (verdict := _native.check_rows(grid, rules)) is not None:
        return verdict
    judge = _parts.judge_for_one(rules)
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
    judge = _parts.judge_for_one(rules)
    limit = min(_rules.at_least(1, "limit", limit) or sys.maxsize, sys.maxsize)
    piece = _read_one(judge, _inputs.as_grid(grid, "grid", judge.extracts), givens)
    return [_violation.from_json(text) for text in piece.explain(limit)]


def check_batch(
    grids: object, *, givens: object = None, threads: int | None = None, **rules: Unpack[Rules]
) -> NDArray[np.bool_]:
    """Return a bool for each grid along axis 0: is it valid, and does it keep its `givens`?

    `grids` is an array shaped (B, N, N) or (B, N*N), a column of strings, or a list of strings or
    lists, in which a malformed item is False. `threads` defaults to all cores. An
    undecided search is False and gives a RuntimeWarning.
    """
    job = _job(grids, givens, threads, rules)
    tallies = job.tallies()
    if job.judge.searches and (undecided := np.count_nonzero(tallies < 0)):
        message = f"{undecided} puzzle(s) are undecided and count as False; raise max_steps"
        warnings.warn(message, RuntimeWarning, stacklevel=2)
    return np.equal(tallies, 1)


def count_solutions(
    puzzles: object, limit: int = 2, *, threads: int | None = None, **rules: Unpack[Rules]
) -> NDArray[np.signedinteger[Any]]:
    """Return for each puzzle along axis 0 the number of its solutions, up to `limit`.

    It is -1 if the search is undecided, and -2 if the puzzle cannot be read. Puzzles are given as
    for `check_batch`, up to order 64. The array is int8 up to a limit of 127, and int64 past it.

    >>> count_solutions(["." * 16, "-" * 16], limit=1000).tolist()
    [576, -2]
    """
    judge = _rules.judge_for(rules, "search")
    batch, threads = _inputs.as_batch(puzzles, "puzzles"), _rules.at_least(1, "threads", threads)
    return _batch.Job(judge, batch, None, rules, threads).counts(_rules.limit(limit))


def solutions(
    puzzle: object, limit: int, **rules: Unpack[Rules]
) -> list[list[list[int]]] | list[list[list[str]]]:
    """Return up to `limit` solutions of a puzzle, each as a list of rows.

    Raises ValueError if the puzzle cannot be read, or the search is undecided.

    >>> sorted(solutions([[0, 0], [0, 0]], 5))
    [[[1, 2], [2, 1]], [[2, 1], [1, 2]]]
    """
    judge = _parts.judge_for_one(rules, "search")
    piece = judge.read_one(_inputs.as_grid(puzzle, "puzzle", judge.extracts), None)
    found: list[list[list[int]]] | list[list[list[str]]]
    found = json.loads(piece.solutions(_rules.limit(limit)))
    return found


def solve(puzzle: object, **rules: Unpack[Rules]) -> list[list[int]] | list[list[str]] | None:
    """Return the solution of a puzzle as a list of rows if it has exactly one, and otherwise None.

    Raises ValueError if the puzzle cannot be read, or the search is undecided.

    >>> solve([[1, 0], [0, 0]])
    [[1, 2], [2, 1]]
    """
    found = solutions(puzzle, 2, **rules)
    return found[0] if len(found) == 1 else None


def are_orthogonal(squares: object, **rules: Unpack[Rules]) -> bool:
    """Return whether all the squares along axis 0 are valid, and every two are orthogonal.

    Two squares are orthogonal if no two cells hold the same pair of symbols.

    >>> are_orthogonal([[[1, 2, 3], [2, 3, 1], [3, 1, 2]], [[1, 2, 3], [3, 1, 2], [2, 3, 1]]])
    True
    """
    batch = _inputs.as_batch(squares, "squares")
    if len(batch) < 2:
        raise ValueError(f"squares must hold at least two, not {len(batch)}")
    judge = _rules.judge_for(rules, {"orthogonal": len(batch)})
    job = _batch.Job(judge, batch, None, rules, 1)
    return bool(job.read(slice(0, len(batch))).tallies(job.stop).all())


def diagnose(
    grids: object, *, givens: object = None, threads: int | None = None, **rules: Unpack[Rules]
) -> Diagnosis:
    """Return for each grid its kind of failure, its cells at fault, and its incomplete units.

    Grids are given as for `check_batch`.
    """
    return Diagnosis(_job(grids, givens, threads, rules, is_lenient=True))


@overload
def score(  # type: ignore[overload-overlap]
    grids: str | bytes, *, givens: object = None, threads: int | None = None, **rules: Unpack[Rules]
) -> float: ...


@overload
def score(
    grids: object, *, givens: object = None, threads: int | None = None, **rules: Unpack[Rules]
) -> NDArray[np.float64]: ...


def score(
    grids: object, *, givens: object = None, threads: int | None = None, **rules: Unpack[Rules]
) -> NDArray[np.float64] | float:
    """Return a reward from 0 to 1 for each answer, or one float for one string.

    Only a valid answer gets 1. No grid, a wrong shape or a changed given gets 0. Any other answer
    gets the share of the open cells that agree with the nearest solution of its puzzle, or 0 if
    there are more than 1,000. With clues and no puzzle, the puzzle is an empty grid, whose order
    must come from `order`, `box` or `regions`. With neither, an answer gets the share of its
    cells that hold a symbol and are in no violation.

    Raises ValueError if a puzzle cannot be read. No text of an answer makes it raise.

    >>> score("12 22", givens="1. .."), score("12 21", givens="1. ..")
    (0.6666666666666666, 1.0)
    """
    if isinstance(grids, str | bytes):
        puzzles = None if givens is None else [givens]
        if rules.get("clues") is not None:
            rules["clues"] = [rules["clues"]]
        return float(score([grids], givens=puzzles, threads=threads, **rules)[0])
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
    rows = judge.read_objects([text], None, (None, False)).rows()
    if rows is None:
        return None
    return [list(map(_typed, row)) for row in rows]


def _typed(cell: str | None) -> int | str | None:
    return int(cell) if cell and re.fullmatch(r"0|-?[1-9][0-9]{0,99}", cell) else cell


def _job(
    grids: object, givens: object, threads: int | None, rules: Rules, is_lenient: bool = False
) -> _batch.Job:
    judge, threads = _rules.judge_for(rules), _rules.at_least(1, "threads", threads)
    batch = _inputs.as_batch(grids, "grids", judge.takes_rectangles)
    puzzles = None if givens is None else _inputs.as_batch(givens, "givens", judge.takes_rectangles)
    return _batch.Job(judge, batch, puzzles, rules, threads, is_lenient)


def _read_one(judge: _native.Judge, grid: object, givens: object) -> _native.Piece:
    puzzle = None if givens is None else _inputs.as_grid(givens, "givens", judge.extracts)
    return judge.read_one(grid, puzzle)
