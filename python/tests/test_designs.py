"""Variants, properties, rectangles, orthogonal squares and questions about a puzzle."""

import numpy as np
import pytest

import gridcheck

JIGSAW = "0001102211022314233344443"
FITS = "1234541523542312315435412"
ROWS = "0000011111222223333344444"
PUZZLE = "4..3.34..13.3..."
SOLUTION = [[4, 2, 1, 3], [1, 3, 4, 2], [2, 1, 3, 4], [3, 4, 2, 1]]


def cyclic(order, step=1):
    return (step * np.arange(order)[:, None] + np.arange(order)) % order + 1


def digits(text):
    return np.array(list(map(int, text))).reshape(5, 5)


@pytest.mark.parametrize(
    "regions",
    [
        JIGSAW,
        digits(JIGSAW),
        digits(JIGSAW).tolist(),
        ["aaabb", "accbb", "accdb", "ecddd", "eeeed"],
    ],
)
def test_one_map_in_any_form(regions):
    assert gridcheck.is_valid(digits(FITS), regions=regions)
    assert {each.unit for each in gridcheck.explain(cyclic(5), regions=regions)} == {"region"}
    batch = np.stack([digits(FITS), cyclic(5)] * 20).astype(np.uint8)
    assert gridcheck.check_batch(batch, regions=regions).tolist() == [True, False] * 20


def test_a_map_for_each_grid():
    grids = np.stack([cyclic(5)] * 3)
    for maps in [JIGSAW, ROWS, "oops"], np.stack([digits(JIGSAW), digits(ROWS), digits(FITS) * 0]):
        assert gridcheck.check_batch(grids, regions=maps).tolist() == [False, True, False]
        assert gridcheck.diagnose(grids, regions=maps).kind.tolist() == [
            "duplicate",
            "valid",
            "unreadable",
        ]


def test_a_damaged_map_is_not_taken_for_nine_small_ones():
    damaged = [[0, 0, 0, 1, 1, 1, 2, 2, 2]] * 9
    with pytest.raises(ValueError, match="region"):
        gridcheck.check_batch([cyclic(9)] * 9, regions=damaged)


def test_requirements_reach_every_function():
    grids = np.stack([cyclic(5), cyclic(5, 2)])
    assert gridcheck.check_batch(grids, require="pandiagonal").tolist() == [False, True]
    assert gridcheck.check_batch(grids, require="reduced, Group").tolist() == [True, False]
    found = gridcheck.diagnose(grids, require=["symmetric"])
    assert found.kind.tolist() == ["valid", "symmetric"]
    assert (found.mask[1] == (grids[1] != grids[1].T)).all()
    assert gridcheck.score(grids, require="symmetric").tolist() == [1, 0.2]
    assert gridcheck.count_solutions(np.zeros((1, 4, 4), int), require="pandiagonal") == [0]


def test_rectangles():
    first = np.array([1, 2, 5, 3, 4])
    half = (first + np.arange(5)[:, None] - 1) % 5 + 1
    plans = np.stack([np.vstack([half, half[:, ::-1]]), np.vstack([half, half])])
    assert not gridcheck.is_valid(plans[0])
    assert gridcheck.check_batch(plans, rectangle=True).all()
    rules = {"rectangle": True, "require": "balanced"}
    assert gridcheck.check_batch(plans, **rules).tolist() == [True, False]
    assert gridcheck.diagnose(plans, **rules).kind.tolist() == ["valid", "balanced"]
    assert gridcheck.score([[[1, 2, 3], [1, 3, 2]]], rectangle=True).tolist() == [4 / 6]
    with pytest.raises(ValueError, match="squares"):
        _ = gridcheck.diagnose(plans, **rules).mask


def test_orthogonal_sets():
    squares = [cyclic(5, step) for step in (1, 2, 3, 4)]
    assert gridcheck.are_orthogonal(squares) and gridcheck.are_orthogonal(np.stack(squares))
    assert not gridcheck.are_orthogonal([*squares, squares[1] % 5 + 1])
    assert not gridcheck.are_orthogonal([cyclic(5), cyclic(3)])
    assert not gridcheck.are_orthogonal([cyclic(5), cyclic(5, 0)])
    assert gridcheck.are_orthogonal([["ABC", "BCA", "CAB"], ["xyz", "zxy", "yzx"]], symbols="any")


def test_questions_about_a_puzzle():
    assert gridcheck.solve(PUZZLE, sudoku=True) == SOLUTION
    assert gridcheck.solve("." * 16) is None and gridcheck.solve("11" + "." * 14) is None
    assert gridcheck.solve([["a", None], [None, None]], symbols="a,b") == [["a", "b"], ["b", "a"]]
    assert gridcheck.is_valid("." * 16, solvable=True)
    assert not gridcheck.is_valid([[1, 0], [0, 2]], solvable=True)
    found = gridcheck.explain("4.23" + PUZZLE[4:], givens=PUZZLE, sudoku=True, solvable=True)
    assert [(each.rule, each.cells) for each in found] == [("wrong-entry", [(0, 2)])]
    assert gridcheck.check_batch([[[1, 0], [0, 0]], [[1, 2], [0, 0]]], minimal=True).tolist() == [
        True,
        False,
    ]
    with pytest.raises(ValueError, match="undecided"):
        gridcheck.solve("." * 81, sudoku=True, max_steps=1)


@pytest.mark.parametrize(
    "rules",
    [
        {"require": "knight"},
        {"require": "group", "partial": True},
        {"require": "group", "symbols": "any"},
        {"require": "windows"},
        {"rectangle": True, "diagonals": True},
        {"regions": JIGSAW, "sudoku": True},
        {"regions": "1" + JIGSAW[1:]},
        {"regions": "0011"},
    ],
)
def test_rules_with_no_meaning_raise(rules):
    with pytest.raises(ValueError):
        gridcheck.is_valid(cyclic(5), **rules)
    with pytest.raises(ValueError):
        gridcheck.check_batch(cyclic(5)[None], **rules)
