"""find_repeats and canonical_keys. The library's tests cover which grids are the same."""

import itertools
from typing import Any

import numpy as np
import polars as pl
import pytest

import gridcheck

PUZZLE, RENAMED, OTHER = "4..3.34..13.3...", "1..3.31..43.3...", "12.............."
ROWS_SWAPPED = ".34.4..3.13.3..."


def repeats(grids: object, *args: Any, **keywords: Any) -> list[int]:
    return [int(index) for index in gridcheck.find_repeats(grids, *args, **keywords)]


def test_each_grid_gets_the_first_earlier_one_that_is_the_same() -> None:
    grids = [OTHER, PUZZLE, PUZZLE.replace(".", "0"), RENAMED, ROWS_SWAPPED]
    assert repeats(grids, sudoku=True) == [-1, -1, 1, 1, 1]
    assert repeats(grids, sudoku=True, up_to="symbols") == [-1, -1, 1, 1, -1]
    assert repeats(grids, None, "exact", sudoku=True) == [-1, -1, 1, -1, -1]
    assert gridcheck.find_repeats(grids).dtype == np.int64
    assert repeats([]) == [] and gridcheck.canonical_keys([]) == []


def test_among_takes_the_place_of_the_earlier_grids() -> None:
    assert repeats([OTHER, OTHER, PUZZLE], ["." * 16, RENAMED, PUZZLE], sudoku=True) == [-1, -1, 1]
    assert repeats([PUZZLE, PUZZLE], []) == [-1, -1]


def test_no_rule_is_checked() -> None:
    assert repeats(["11" + "." * 14, "." * 14 + "33"], sudoku=True, unique=True) == [-1, 0]
    assert repeats([[[2, 1], [1, 2]], [[1, 2], [2, 1]]], require="reduced") == [-1, 0]


def test_a_key_does_not_depend_on_how_its_grid_is_given() -> None:
    cells = np.array([int(cell) for cell in PUZZLE.replace(".", "0")])
    batches = [
        [PUZZLE],
        pl.Series([PUZZLE]),
        cells.reshape(1, 16).astype(np.uint8),
        np.where(cells, cells, np.nan).reshape(1, 4, 4),
        [cells.reshape(4, 4).tolist()],
    ]
    (key,) = {key for batch in batches for key in gridcheck.canonical_keys(batch, sudoku=True)}
    assert isinstance(key, bytes) and key[0] == 1
    assert gridcheck.canonical_keys([cells - 1], sudoku=True, symbols=0, blank=-1) == [key]


def test_the_sudoku_of_order_4_fall_into_2_classes_on_any_threads() -> None:
    rows = np.array(list(itertools.permutations(range(1, 5))), np.uint8)
    grids = rows[np.indices((24,) * 4).reshape(4, -1).T]
    grids = np.tile(grids[gridcheck.check_batch(grids, sudoku=True)], (300, 1, 1))
    found = gridcheck.find_repeats(grids, sudoku=True, threads=3)
    assert len(grids) == 288 * 300 and np.count_nonzero(found < 0) == 2
    keys = gridcheck.canonical_keys(grids, sudoku=True, threads=1)
    firsts = {key: index for index, key in reversed(list(enumerate(keys)))}
    assert found.tolist() == [
        -1 if firsts[key] == at else firsts[key] for at, key in enumerate(keys)
    ]


def test_clues_and_regions_move_with_their_grids() -> None:
    grids = ["1..............."] * 3
    clues = ["less r1c2 r1c3", "less r2c1 r3c1", "less r1c3 r2c3"]
    assert repeats(grids, clues=clues) == [-1, 0, -1]
    assert repeats(grids, grids[:1], clues=clues, among_clues=[clues[2]]) == [-1, -1, 0]
    assert repeats(grids, ["2" + "." * 15, grids[0]], clues=clues[0]) == [1, 1, 1]
    maps = ["aabbaabcddbcddcc", "xxzzxxzzyyywywww", "aaaabbbbccccdddd"]
    assert repeats(grids, regions=maps) == [-1, 0, -1]
    assert repeats(grids, grids[:1], regions=maps, among_regions=maps[2]) == [-1, -1, 0]
    with pytest.raises(ValueError, match="among_clues"):
        gridcheck.find_repeats(grids, grids, clues=clues)
    with pytest.raises(ValueError, match="among_regions"):
        gridcheck.find_repeats(grids, grids, regions=maps)


@pytest.mark.parametrize("item", ["I give up", None, "5" + "." * 15, [[1, 2], [1]], PUZZLE[:-1]])
def test_a_malformed_item_is_named(item: object) -> None:
    with pytest.raises(ValueError, match=r"grids\[5000\]"):
        gridcheck.canonical_keys([PUZZLE] * 5000 + [item])
    with pytest.raises(ValueError, match=r"among\[2\]"):
        gridcheck.find_repeats([PUZZLE], [PUZZLE, PUZZLE, item])


@pytest.mark.parametrize(
    "keywords, why",
    [
        ({"up_to": "rotation"}, "the levels are exact"),
        ({"up_to": "paratopy", "sudoku": True}, 'up_to="paratopy" cannot go with sudoku'),
        ({"rectangle": True}, "cannot go with rectangle"),
        ({"max_steps": 5}, "raise max_steps"),
        ({"among_clues": "less r1c1 r1c2"}, "need among"),
    ],
)
def test_a_wrong_call_says_why(keywords: dict[str, Any], why: str) -> None:
    with pytest.raises(ValueError, match=why):
        gridcheck.find_repeats([PUZZLE], **keywords)
