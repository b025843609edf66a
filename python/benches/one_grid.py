"""Time `is_valid` on one 9x9 grid as nested lists, beside a check with sets."""

import statistics
import timeit
from collections.abc import Callable

import gridcheck

GRID = [[(3 * row + row // 3 + column) % 9 + 1 for column in range(9)] for row in range(9)]
SYMBOLS = set(range(1, 10))
CALLS = 20_000


def by_sets(grid: list[list[int]]) -> bool:
    columns = zip(*grid, strict=False)
    return all(set(row) == SYMBOLS for row in grid) and all(set(c) == SYMBOLS for c in columns)


def compare(name: str, check: Callable[[], bool]) -> None:
    assert check() and by_sets(GRID)
    pairs = [
        (timeit.timeit(check, number=CALLS), timeit.timeit(lambda: by_sets(GRID), number=CALLS))
        for _ in range(15)
    ]
    each = statistics.median(ours for ours, _ in pairs) / CALLS * 1e6
    lead = statistics.median(theirs / ours for ours, theirs in pairs)
    print(f"{name:22} {each:.2f} us, {lead:.1f}x as fast as sets of the rows and columns")


if __name__ == "__main__":
    compare("is_valid", lambda: gridcheck.is_valid(GRID))
    compare("is_valid, sudoku=True", lambda: gridcheck.is_valid(GRID, sudoku=True))
