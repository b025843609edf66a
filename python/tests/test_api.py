import decimal
import re
import subprocess
import sys
import tracemalloc
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import gridcheck

SOLVED = "4213134221343421"
PUZZLE = "4..3.34..13.3..1"
GRID = [[int(cell) for cell in SOLVED[start : start + 4]] for start in range(0, 16, 4)]


def near_misses(count, seed=1):
    rng = np.random.default_rng(seed)
    rows, columns = np.indices((9, 9))
    pattern = (rows * 3 + rows // 3 + columns) % 9
    grids = np.array([rng.permutation(9)[pattern] + 1 for _ in range(count)])
    for grid in grids[::2]:
        a, b, c = rng.integers(9, size=3)
        if c % 2:
            grid[[a, b]] = grid[[b, a]]
        else:
            grid[c, [a, b]] = grid[c, [b, a]]
    return grids


def by_sorting(grids):
    boxes = grids.reshape(-1, 3, 3, 3, 3).swapaxes(2, 3).reshape(-1, 9, 9)
    units = np.concatenate([grids, grids.swapaxes(1, 2), boxes], axis=1)
    return (np.sort(units, axis=2) == np.arange(1, 10)).all(axis=(1, 2))


def packed(grid):
    return "".join(map(str, grid.ravel()))


FORMS = {
    "flat": lambda grids: grids.reshape(-1, 81),
    "fortran": np.asfortranarray,
    "strided": lambda grids: np.repeat(grids, 2, axis=2)[:, :, ::2],
    "unaligned": lambda grids: np.frombuffer(b"x" + grids.tobytes(), grids.dtype, offset=1).reshape(
        -1, 81
    ),
    "lists": lambda grids: grids.tolist(),
    "list of arrays": list,
    "generator": lambda grids: (grid.ravel().tolist() for grid in grids),
    "strings": lambda grids: [packed(grid) for grid in grids],
    "bytes": lambda grids: np.array([packed(grid) for grid in grids], "S"),
    "objects": lambda grids: grids.astype(object),
    "column": lambda grids: pd.Series(
        [packed(grid) for grid in grids], index=range(7, 7 + len(grids))
    ),
    "frame": lambda grids: pd.DataFrame(grids.reshape(-1, 81)),
} | {
    dtype: lambda grids, dtype=dtype: grids.astype(dtype)
    for dtype in ["u1", "i1", "u2", ">i2", "i4", "u8", "q", ">i8", "f2", "f4", ">f8", "g"]
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_agrees_with_sorting(form):
    grids = near_misses(300)
    expected = by_sorting(grids)
    assert 150 < expected.sum() < 250
    found = gridcheck.check_batch(FORMS[form](grids), sudoku=True)
    assert found.dtype == bool and np.array_equal(found, expected)

    puzzles = np.where(np.random.default_rng(2).random(grids.shape) < 0.6, 0, grids)
    puzzles[::3, 8, 8] = grids[::3, 8, 8] % 9 + 1
    expected[::3] = False
    for answers in (grids, FORMS[form](grids)):
        found = gridcheck.check_batch(answers, givens=FORMS[form](puzzles), sudoku=True)
        assert np.array_equal(found, expected)


def test_pieces_and_threads_keep_the_order():
    grids = np.tile(near_misses(1001).astype("u1"), (40, 1, 1))
    for threads in (1, 3):
        assert np.array_equal(
            gridcheck.check_batch(grids, sudoku=True, threads=threads), by_sorting(grids)
        )


@pytest.mark.parametrize(
    "cell", [257, 1.5, -1, 2**64 + 1, 10**5000, True, "x", float("inf"), [1]], ids=type
)
def test_cells_are_never_narrowed(cell):
    assert not gridcheck.is_valid([[cell, 2], [2, 1]], partial=True)
    assert [each.rule for each in gridcheck.explain([[cell, 2], [2, 1]])] == ["symbol"]


def test_arrays_are_never_narrowed():
    almost = np.longdouble(1) + np.finfo(np.longdouble).eps
    for cell, dtype in [(257, "i2"), (2**32 + 1, "u8"), (1.5, "f4"), (257, "f8"), (almost, "g")]:
        grid = np.array([[cell, 2], [2, 1]], dtype)
        assert not gridcheck.is_valid(grid) and not gridcheck.check_batch([grid])[0]
    assert not gridcheck.is_valid(np.ma.masked_equal([[1, 2], [2, 1]], 2))


def test_cells_are_judged_by_value():
    assert gridcheck.is_valid([[1.0, "2"], [np.int8(2), decimal.Decimal("1.00")]])
    assert gridcheck.is_valid(np.array([[np.nan, 2], [2, 0]]), partial=True)
    assert gridcheck.is_valid(["4213", "1342", "2134", "3421"], sudoku=True)
    assert gridcheck.is_valid(np.array(GRID).ravel(), givens=PUZZLE)


class Namesake:
    def __str__(self):
        return "same"


class Unwritable:
    def __str__(self):
        raise RuntimeError


LONG_ONE = np.longdouble(1)
DIFFERENT = {
    "bytes": (b"\xff", b"\xfe"),
    "bytes and their repr": (b"\xff", "b'\\xff'"),
    "surrogates": ("\ud800", "\ud801"),
    "huge": (10**5000, 10**5000 + 1),
    "namesakes": (Namesake(), Namesake()),
    "unwritable": (Unwritable(), Unwritable()),
    "long doubles": tuple(LONG_ONE + k * np.finfo(np.longdouble).eps for k in (1, 2)),
}


@pytest.mark.parametrize("kind", DIFFERENT)
def test_a_label_keeps_its_identity(kind):
    one, other = DIFFERENT[kind]
    for form in (list, lambda rows: np.array(rows, None if kind == "long doubles" else object)):
        assert gridcheck.is_valid(form([[one, 7], [7, one]]), symbols="any")
        assert gridcheck.is_valid(form([[one, other], [other, one]]), symbols="any")
        assert not gridcheck.is_valid(form([[one, 7], [7, other]]), symbols="any")
    puzzle = [[other, None], [None, None]]
    assert not gridcheck.is_valid([[one, 7], [7, one]], givens=puzzle, symbols="any")


@pytest.mark.parametrize(
    "missing", [pd.NA, pd.NaT, np.ma.masked, decimal.Decimal("NaN"), np.longdouble("nan")], ids=repr
)
def test_a_missing_value_is_a_blank(missing):
    grid = [["a", missing], [missing, "a"]]
    assert [each.rule for each in gridcheck.explain(grid, symbols="any")] == ["blank"] * 2
    assert gridcheck.is_valid(grid, symbols="any", partial=True)


def test_a_string_means_what_it_does_in_a_file():
    for text in ['="1221"', "'1221", "{{1,2},{2,1}}", "\ufeff12/21", "│1 2│\n│2 1│"]:
        assert gridcheck.is_valid(text) and gridcheck.check_batch([text.encode()])[0], text
    assert gridcheck.is_valid(["42 13", "13 42", "21 34", "34 21"], sudoku=True)
    assert gridcheck.is_valid(["high", "low", "low", "high"], symbols="any")
    assert not gridcheck.is_valid(b"\xffaa\xfe", symbols="any")


def test_many_threads_judge_every_piece():
    # These make some 250 pieces.
    assert gridcheck.check_batch(["1221"] * 1_000_001, threads=8).all()


@pytest.mark.parametrize(
    "flat",
    [[1, 0, 0, 0], (1.0, None, None, 1.0), ["1", ".", "", "1"], list(np.zeros(81, int))],
)
def test_one_flat_grid_is_no_batch(flat):
    for call in [gridcheck.count_solutions, gridcheck.check_batch, gridcheck.find_repeats]:
        with pytest.raises(ValueError, match="one flat grid"):
            call(flat)
    with pytest.raises(ValueError, match="givens is one flat grid"):
        gridcheck.score(["1221"] * len(flat), givens=flat)


def test_short_answers_are_still_a_batch():
    assert not gridcheck.check_batch([None, "", float("nan"), None]).any()
    assert gridcheck.score(["2", "3", "0", "."], givens=["1..."] * 4).tolist() == [0] * 4
    assert gridcheck.check_batch(["1"] * 4, order=1).all()


def test_malformed_answers_are_false():
    answers = [
        SOLVED,
        "",
        "1",
        "1221",
        "fail",
        None,
        7,
        SOLVED[:-1],
        [[1, 2], [2]],
        [1, [2]],
        "\ud800" * 16,
        GRID,
    ]
    expected = [True] + [False] * 10 + [True]
    assert gridcheck.check_batch(answers).tolist() == expected
    assert gridcheck.check_batch(answers, givens=[PUZZLE] * 12, sudoku=True).tolist() == expected
    assert gridcheck.check_batch(["fail"], sudoku=True).tolist() == [False]
    assert not gridcheck.is_valid("fail", sudoku=True)
    assert (
        gridcheck.check_batch([]).shape == gridcheck.check_batch(np.zeros((0, 9, 9))).shape == (0,)
    )


def test_rule_keywords():
    from_zero = np.array([[0, -1], [-1, 0]])
    assert gridcheck.is_valid(from_zero, symbols=0, blank=-1, partial=True)
    assert not gridcheck.is_valid(from_zero, symbols="0..", partial=True)
    assert gridcheck.is_valid([["a", "b"], ["b", "a"]], symbols="any")
    assert gridcheck.is_valid(np.array([[5, 9], [9, 5]]), symbols=[5, 9])
    assert gridcheck.is_valid(np.array([[5, 9], [9, 5]]), symbols="any")
    assert gridcheck.is_valid(GRID, box=(2, 2))
    assert not gridcheck.is_valid(GRID, diagonals=True)
    assert not gridcheck.is_valid(np.array(GRID), order=9, sudoku=True)
    assert gridcheck.check_batch([PUZZLE, "." * 16], sudoku=True, unique=True).tolist() == [
        True,
        False,
    ]


@pytest.mark.parametrize(
    ("call", "error", "says"),
    [
        (lambda: gridcheck.check_batch(np.ones((3, 80))), ValueError, "shape"),
        (lambda: gridcheck.check_batch(np.ones((3, 4, 5))), ValueError, "shape"),
        (lambda: gridcheck.check_batch(np.ones(81)), ValueError, "shape"),
        (lambda: gridcheck.check_batch(np.ones((1, 2, 2), bool)), TypeError, "bool"),
        (lambda: gridcheck.check_batch(SOLVED), TypeError, "list"),
        (lambda: gridcheck.check_batch([SOLVED], givens=[]), ValueError, "1 grids, but 0"),
        (
            lambda: gridcheck.check_batch(np.ones((1, 16)), givens=np.ones((1, 81))),
            ValueError,
            "order",
        ),
        (lambda: gridcheck.check_batch(np.ones((1, 5, 5)), sudoku=True), ValueError, "prime"),
        (lambda: gridcheck.check_batch([GRID], box=(2, 3)), ValueError, "2x3"),
        (lambda: gridcheck.check_batch([GRID], threads=0), ValueError, "threads"),
        (lambda: gridcheck.is_valid(GRID, box=(3, 3)), ValueError, "3x3"),
        (lambda: gridcheck.is_valid(np.ones((2, 2, 2))), ValueError, "shape"),
        (lambda: gridcheck.is_valid(None), TypeError, "NoneType"),
        (lambda: gridcheck.is_valid(GRID, soduku=True), TypeError, "soduku"),
        (lambda: gridcheck.is_valid("." * 81, unique=True, max_steps=1), ValueError, "undecided"),
        (lambda: gridcheck.count_solutions(np.zeros((1, 65, 65))), ValueError, "64"),
    ],
)
def test_wrong_calls_say_why(call, error, says):
    with pytest.raises(error, match=says):
        call()


def test_violations_count_from_zero():
    given, repeat = gridcheck.explain([[1, 1], [2, 0]], givens="2...", partial=True)
    assert (given.rule, given.cells, given.expected) == ("given", [(0, 0)], "2")
    assert (repeat.unit, repeat.number, repeat.symbol, repeat.cells) == (
        "row",
        0,
        "1",
        [(0, 0), (0, 1)],
    )
    assert str(repeat) == "row 0 repeats 1 in columns 0 and 1; 2 is missing"
    (several,) = gridcheck.explain("....", unique=True)
    assert sorted(several.solutions) == [[[1, 2], [2, 1]], [[2, 1], [1, 2]]]
    assert [each.rule for each in gridcheck.explain(np.ones((2, 3)))] == ["shape"]
    assert len(gridcheck.explain(np.ones((5, 5)), limit=3)) == 3


def test_counting_solutions():
    puzzles = [PUZZLE, "." * 16, "123....4........", "11..............", "12"]
    counts = gridcheck.count_solutions(puzzles, sudoku=True, threads=2)
    assert counts.dtype == np.int8 and counts.tolist() == [1, 2, 0, 0, -2]
    assert gridcheck.count_solutions(np.zeros((1, 9, 9), "u1"), max_steps=1).tolist() == [-1]
    with pytest.warns(RuntimeWarning, match="undecided"):
        assert not gridcheck.check_batch(["." * 81], unique=True, max_steps=1)[0]


@pytest.mark.parametrize(("dtype", "most"), [("u1", 0.05), (">i2", 0.2)])
def test_a_mapped_file_is_not_copied_whole(tmp_path, dtype, most):
    np.save(tmp_path / "grids.npy", np.tile(near_misses(100).astype(dtype), (2000, 1, 1)))
    grids = np.load(tmp_path / "grids.npy", mmap_mode="r")
    tracemalloc.start()
    found = gridcheck.check_batch(grids, sudoku=True, threads=1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert np.array_equal(found[-100:], by_sorting(near_misses(100)))
    assert peak < most * grids.nbytes


@pytest.mark.parametrize(
    "page",
    [
        "README.md",
        "CHANGELOG.md",
        "docs/python.md",
        "docs/answers.md",
        "docs/clues.md",
        "docs/repeats.md",
    ],
)
def test_the_examples_in_the_docs_run(page, tmp_path):
    text = (Path(__file__).parents[2] / page).read_text(encoding="utf-8")
    examples = re.findall(r"```python\n(.*?)```", text, re.DOTALL)
    assert examples
    for example in examples:
        (tmp_path / "example.py").write_text(example, encoding="utf-8")
        subprocess.run([sys.executable, "example.py"], cwd=tmp_path, check=True, timeout=300)


@pytest.mark.parametrize("rules", [{}, {"sudoku": True}, {"sudoku": False, "partial": True}])
def test_the_quick_way_for_lists_agrees_with_the_general_one(rules):
    rng, seen = np.random.default_rng(1), set()
    for side in [2, 3, 5] * 100:
        order = side * side
        grid = [
            [(side * r + r // side + c) % order + 1 for c in range(order)] for r in range(order)
        ]
        row, a, b = map(int, rng.integers(order, size=3))
        cell = grid[row][a]
        odd = [cell, cell, 0, -cell, order + 1, cell + 256, cell + 2**64, True, float(cell), None]
        grid[row][a] = odd[rng.integers(len(odd))]
        if rng.random() < 0.3:
            grid[row][a], grid[row][b] = grid[row][b], grid[row][a]
        if rng.random() < 0.3:
            grid[a], grid[b] = grid[b], grid[a]
        if rng.random() < 0.1:
            grid[row].append(1)
        seen.add(verdict := gridcheck.is_valid(grid, **rules))
        assert verdict == (not gridcheck.explain(grid, **rules)), grid
    assert seen == {True, False}


def test_solutions_are_counted_up_to_any_limit():
    counts = gridcheck.count_solutions(np.zeros((1, 5, 5), int), limit=10**6)
    assert counts.tolist() == [161_280] and counts.dtype == np.int64
    counts = gridcheck.count_solutions(["." * 16, "1234" + "." * 12], limit=127)
    assert counts.tolist() == [127, 24] and counts.dtype == np.int8
    with pytest.raises(ValueError, match="limit"):
        gridcheck.count_solutions(["." * 16], limit=0)


def test_solutions_are_listed_once_each():
    found = gridcheck.solutions("." * 16, 1000, sudoku=True)
    assert len({str(rows) for rows in found}) == len(found) == 288
    assert gridcheck.check_batch(found, sudoku=True).all()
    assert len(gridcheck.solutions("." * 16, 3)) == 3
    assert gridcheck.solutions("11..", 3) == []


@pytest.mark.parametrize("puzzle", ["4--3-34--13-3---", "5...............", "4..3", None])
def test_a_misread_puzzle_is_not_said_to_have_no_solution(puzzle):
    assert gridcheck.count_solutions([puzzle, "." * 16], order=4).tolist() == [-2, 2]
    with pytest.raises((ValueError, TypeError) if puzzle is None else ValueError):
        gridcheck.solve(puzzle, order=4)
