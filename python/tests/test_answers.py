from types import SimpleNamespace

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import gridcheck

SOLVED = "4213134221343421"
SWAPPED = "4213134221343412"
PUZZLE = "4..3.34..13.3..."
PROMPT = "Use 1 to 4. Solve:\n4 _ _ 3\n_ 3 4 _\n_ 1 3 _\n3 _ _ _\nAnswer in <answer></answer>."
NINE = "".join(
    str((row * 3 + row // 3 + column) % 9 + 1) for row in range(9) for column in range(9)
)

COLUMNS = {
    "string": pa.array,
    "large": lambda items: pa.array(items, pa.large_string()),
    "binary": lambda items: pa.array(items, pa.binary()),
    "views": lambda items: pa.array(items, pa.string_view()),
    "sliced chunks": lambda items: pa.chunked_array([["x", *items[:7]], [], items[7:]], "string")[
        1:
    ],
    "dictionary": lambda items: pa.array(items).dictionary_encode(),
    "polars": pl.Series,
    "pandas": lambda items: pd.Series(items, dtype="string[pyarrow]"),
    "pandas arrow": lambda items: pd.Series(items, dtype=pd.ArrowDtype(pa.string())),
    "pandas objects": lambda items: pd.Series(items, dtype=object),
}


@pytest.mark.parametrize("form", COLUMNS)
def test_columns_agree_with_lists(form):
    answers = [SOLVED, SWAPPED, None, "4213 1342 2134 3421", "fail", SOLVED, "é" * 8] * 700
    puzzles = [PUZZLE, PUZZLE, PUZZLE, PUZZLE, PUZZLE, "1" + PUZZLE[1:], None] * 700
    expected = [True, False, False, True, False, False, False] * 700
    column = COLUMNS[form]
    for givens in (puzzles, column(puzzles)):
        assert gridcheck.check_batch(column(answers), givens=givens).tolist() == expected
    assert gridcheck.check_batch(column(answers))[:7].tolist() == [1, 0, 0, 1, 0, 1, 0]


def test_every_function_extracts():
    right, wrong = f"<think>{SWAPPED}</think>So {SOLVED}.", f"Not {SOLVED} but {SWAPPED}"
    rules = {"sudoku": True, "extract": True}
    chat = [{"role": "user", "content": wrong}, {"role": "assistant", "content": right}]
    parts = [{"content": [{"type": "text", "text": right}]}]
    replies = [right, wrong, chat, parts, chat[:1], None]
    found = gridcheck.check_batch(replies, givens=[[{"content": PROMPT}]] * 6, **rules)
    assert found.tolist() == [True, False, True, True, False, False]
    assert gridcheck.is_valid(chat, givens=PROMPT, **rules) and not gridcheck.is_valid(right)
    assert [each.rule for each in gridcheck.explain("I give up", **rules)] == ["no-grid"]
    assert gridcheck.count_solutions([PROMPT], **rules).tolist() == [1]


def test_extract_returns_the_grid_as_it_stands():
    assert gridcheck.extract("It is [[1, 2], [2, null]].") == [[1, 2], [2, None]]
    assert gridcheck.extract(f"{SOLVED}, or\n1 2 3 4\n2 x", order=4) == [[1, 2, 3, 4], [2, "x"]]
    assert gridcheck.extract("Try\nA B\nB A\n", symbols="any") == [["A", "B"], ["B", "A"]]
    assert gridcheck.extract("The hard ones: 3, 5") is None and gridcheck.extract(None) is None


@pytest.mark.parametrize(
    ("order", "rules"),
    [
        (4, {"sudoku": True}),
        (6, {"sudoku": True, "diagonals": True}),
        (5, {"partial": True}),
        (70, {}),
    ],
)
def test_diagnose_agrees_with_explain(order, rules):
    rng = np.random.default_rng(order)
    rows, columns = np.indices((order, order))
    grids = np.array([rng.permutation(order)[(rows + columns) % order] + 1 for _ in range(60)])
    puzzles = np.where(rng.random(grids.shape) < 0.7, 0, grids)
    for grid in grids[10:]:
        for row, column in rng.integers(order, size=(rng.integers(1, 3), 2)):
            grid[row, column] = rng.integers(order + 2)
    found = gridcheck.diagnose(grids, givens=puzzles, **rules)
    scores = gridcheck.score(grids, givens=puzzles, **rules)
    ranks = ["symbol", "given", "blank", "duplicate", "valid"]
    for index, (grid, puzzle) in enumerate(zip(grids, puzzles, strict=True)):
        violations = gridcheck.explain(grid, givens=puzzle, **rules)
        broken = {each.rule for each in violations}
        mask = np.zeros_like(grid, bool)
        for cell in (cell for each in violations for cell in each.cells):
            mask[cell] = True
        assert found.kind[index] == min(broken | {"valid"}, key=ranks.index)
        assert np.array_equal(found.mask[index], mask)
        for counts, units in ((found.rows, grid), (found.columns, grid.T)):
            assert counts[index] == sum(set(unit) != set(range(1, order + 1)) for unit in units)
        is_searched = broken and "given" not in broken and order <= 64
        solutions = gridcheck.solutions(puzzle, 1001, **rules) if is_searched else []
        shares = [(grid == solution)[puzzle == 0].mean() for solution in solutions]
        share = max(shares, default=0) if len(solutions) <= 1000 else 0
        assert scores[index] == (share if broken else 1)
    assert len(set(found.kind)) > 2


def test_what_cannot_be_read_is_wrong_everywhere():
    replies = [SOLVED, SWAPPED, "no idea", "1 2 3 4\n1 2", SOLVED]
    found = gridcheck.diagnose(replies, givens=[PROMPT] * 4 + ["?"], sudoku=True, extract=True)
    assert found.kind.tolist() == ["valid", "duplicate", "no-grid", "shape", "unreadable"]
    assert found.mask.sum(axis=(1, 2)).tolist() == [0, 4, 16, 16, 16]
    assert (found.columns.tolist(), found.boxes.tolist()) == ([0, 2, 4, 4, 4], [0, 0, 4, 4, 4])


def test_only_masks_need_one_order():
    found = gridcheck.diagnose([SOLVED, NINE], sudoku=True)
    assert found.kind.tolist() == ["valid", "valid"]
    assert gridcheck.score([SOLVED, NINE], sudoku=True).tolist() == [1, 1]
    with pytest.raises(ValueError, match="one order"):
        _ = found.mask


class Hostile:
    def __array__(self, *_, **__):
        raise RuntimeError


@pytest.mark.parametrize("extract", [False, True])
def test_no_answer_makes_score_raise(extract):
    answers = ["", None, 7, float("nan"), [], [[]], "\ud800", b"\xff", Hostile()]
    answers += ["1" * 25, [[1] * 5] * 5, "<answer>" * 1000, "9" * 100_000, PUZZLE.replace(".", "0")]
    for answer in answers:
        for givens in (None, [PUZZLE]):
            assert gridcheck.score([answer], givens=givens, sudoku=True, extract=extract)[0] < 1
    assert gridcheck.score([PUZZLE], givens=[PUZZLE], extract=extract).tolist() == [0]


def test_a_wrong_answer_earns_the_cells_that_it_has_solved():
    # The second is free of repeats where it is filled, but both its entries are wrong.
    answers = [SWAPPED, "41.3.34..13.3..2", "1" + SOLVED[1:], SOLVED[:-1], PUZZLE]
    scores = gridcheck.score(answers, givens=[PUZZLE] * 5, sudoku=True)
    assert scores.tolist() == [7 / 9, 0, 0, 0, 0]
    assert gridcheck.score(SWAPPED, sudoku=True) == 12 / 16


def test_one_string_gets_one_float():
    score = gridcheck.score(f"It is {SOLVED}", givens=PROMPT, sudoku=True, extract=True)
    assert type(score) is float and score == 1


@pytest.mark.parametrize("extract", [False, True])
@pytest.mark.parametrize("puzzle", [None, "no grid", PUZZLE[1:], PUZZLE.replace(".", "-")])
def test_a_puzzle_that_cannot_be_read_raises(puzzle, extract):
    with pytest.raises(ValueError, match="item 300: the (puzzle|prompt)"):
        gridcheck.score([SOLVED] * 301, givens=[PUZZLE] * 300 + [puzzle], extract=extract)


@pytest.mark.parametrize("column", [list, pl.Series, pa.array, pd.Series])
def test_only_the_assistants_last_message_is_a_reply(column):
    def chat(**messages):
        return [{"role": role, "content": text} for role, text in messages.items()]

    replies = [chat(assistant=SOLVED, tool="Done"), chat(assistant="Hmm", tool=SOLVED)] * 2
    prompts = [chat(system=PROMPT, user="Go on")] * 2 + [chat(user=PROMPT, assistant="<think>")] * 2
    scores = gridcheck.score(column(replies), givens=column(prompts), sudoku=True, extract=True)
    assert scores.tolist() == [1, 0, 0, 0]


def test_a_part_that_is_thinking_is_no_reply():
    parts = [{"text": SOLVED, "thought": True}, {"type": "thinking", "text": SOLVED}, SOLVED]
    replies = [[{"role": "model", "parts": [part]}] for part in parts]
    assert gridcheck.score(replies, givens=[PROMPT] * 3, extract=True).tolist() == [0, 0, 1]


@pytest.mark.parametrize("reply", [{}, [{}], {"choices": []}, object(), [object()], [[{"a": 1}]]])
def test_a_reply_of_no_known_shape_raises(reply):
    with pytest.raises(TypeError, match="no text, grid or chat"):
        gridcheck.score([reply], givens=[PROMPT], extract=True)


def test_messages_may_be_objects_of_any_library():
    def message(kind, content):
        return SimpleNamespace(type=kind, content=content)

    def block(kind, text):
        return SimpleNamespace(type=kind, text=text)

    halves = [block("thinking", SWAPPED), block("text", SOLVED[:7]), block("text", SOLVED[7:])]
    replies = [
        [message("ai", SOLVED)],
        [message("ai", "I give up"), message("tool", SOLVED)],
        halves,
        SimpleNamespace(role="assistant", type="message", content=halves),
        [{"type": "reasoning"}, {"role": "assistant", "content": SOLVED}],
        [{"from": "gpt", "value": SOLVED}],
        [{"content": SOLVED}],
    ]
    scores = gridcheck.score(replies, givens=[[message("human", PROMPT)]] * 7, extract=True)
    assert scores.tolist() == [1, 0, 1, 1, 1, 1, 1]


def test_only_what_follows_the_mark_counts():
    replies = [SOLVED, f"{SWAPPED}</think>{SOLVED}"]
    assert gridcheck.score(replies, givens=[PROMPT] * 2, answer_after="</think>").tolist() == [0, 1]
