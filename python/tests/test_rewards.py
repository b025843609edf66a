"""A reward cannot be earned without looking at the puzzle."""

import enum
import itertools
import random

import numpy as np
import pytest

import gridcheck

ORDER = 6
CELLS = list(itertools.product(range(ORDER), repeat=2))
PUZZLES = 12


def shuffled(rng, count):
    return rng.sample(range(count), count)


def sudoku(rng):
    """A grid with boxes of 2x3, which is a Latin square too."""
    rows = [2 * band + row for band in shuffled(rng, 3) for row in shuffled(rng, 2)]
    columns = [3 * stack + column for stack in shuffled(rng, 2) for column in shuffled(rng, 3)]
    symbols = shuffled(rng, ORDER)
    return np.array([[symbols[(3 * r + r // 2 + c) % ORDER] + 1 for c in columns] for r in rows])


def name(cell):
    return f"r{cell[0] + 1}c{cell[1] + 1}"


def neighbours(rng):
    row, column = rng.randrange(ORDER), rng.randrange(ORDER - 1)
    pair = [(row, column), (row, column + 1)]
    return pair if rng.random() < 0.5 else [cell[::-1] for cell in pair]


def cage(rng, grid):
    a, b = neighbours(rng)
    return f"cage {grid[a] + grid[b]} {name(a)} {name(b)}"


def product(rng, grid):
    a, b = neighbours(rng)
    return f"product {grid[a] * grid[b]} {name(a)} {name(b)}"


def sign(rng, grid):
    return "less " + " ".join(map(name, sorted(neighbours(rng), key=lambda cell: grid[cell])))


def skyscraper(rng, grid):
    """A view into part of a line, since those from the edges alone may leave two solutions."""
    index, start, step = rng.randrange(ORDER), rng.randrange(ORDER - 1), rng.choice([1, -1])
    line = [(index, place) for place in range(ORDER)][::step][start:]
    line = line if rng.random() < 0.5 else [cell[::-1] for cell in line]
    seen = len(set(itertools.accumulate((grid[cell] for cell in line), max)))
    return f"skyscraper {seen} " + " ".join(map(name, line))


FAMILIES = {
    "latin": (None, {}),
    "sudoku": (None, {"sudoku": True}),
    "killer": (cage, {"sudoku": True}),
    "kenken": (product, {}),
    "futoshiki": (sign, {}),
    "skyscrapers": (skyscraper, {}),
}


def proper_puzzle(rng, family, has_givens):
    """A solution, with givens and clues added until it is the only one."""
    make_clue, rules = FAMILIES[family]
    while True:
        solution, givens, clues = sudoku(rng), np.zeros((ORDER, ORDER), int), []
        for step, cell in enumerate(rng.choices(CELLS, k=300)):
            if has_givens and (not make_clue or step % 4 == 0):
                givens[cell] = solution[cell]
            if make_clue:
                clues.append(make_clue(rng, solution))
            is_due = step % 4 == 0 and step > 8
            if is_due and gridcheck.is_valid(givens, clues=clues, unique=True, **rules):
                return solution, givens, clues


@pytest.mark.parametrize(
    ("family", "has_givens"),
    [(family, True) for family in FAMILIES]
    + [(family, False) for family, (make_clue, _) in FAMILIES.items() if make_clue],
)
def test_a_reply_that_ignores_the_puzzle_earns_a_blind_guess(family, has_givens):
    rng = random.Random(family)
    solutions, givens, clues = zip(
        *(proper_puzzle(rng, family, has_givens) for _ in range(PUZZLES)), strict=True
    )

    def scores(grids):
        # A reply can always copy the givens.
        answers = [np.where(own > 0, own, grid) for own, grid in zip(givens, grids, strict=True)]
        puzzles = {"givens": list(givens)} if has_givens else {"order": ORDER}
        return gridcheck.score(answers, clues=list(clues), **puzzles, **FAMILIES[family][1])

    square = sudoku(rng)
    blind = [square, np.full_like(square, 3), square * (1 - np.eye(ORDER, dtype=int))]
    means = [scores([grid] * PUZZLES).mean() for grid in blind]
    assert all(abs(mean - 1 / ORDER) < 0.1 for mean in means), means

    def swapped(solution, own):
        open_cells = [cell for cell in CELLS if own[cell] == 0]
        a, b = next((a, b) for a in open_cells for b in open_cells if solution[a] != solution[b])
        near = solution.copy()
        near[a], near[b] = solution[b], solution[a]
        return near

    near = scores(list(map(swapped, solutions, givens)))
    assert max(means) + 0.3 < near.min() and near.max() < 1
    assert scores(solutions).tolist() == [1] * PUZZLES


def test_a_wrong_answer_is_measured_against_the_nearest_solution():
    puzzle = "..3434....4343.."
    answers = ["1134341221434321", "2234341212434321", "1134341221434321"]
    assert gridcheck.score(answers, givens=[puzzle] * 3, sudoku=True).tolist() == [7 / 8] * 3


def test_a_puzzle_with_too_many_solutions_or_none_earns_nothing():
    assert gridcheck.score("1134341221434321", givens="." * 16) == 15 / 16
    near = "11345" + "23451345124512351234"
    assert gridcheck.score(near, givens="." * 25) == 0
    assert gridcheck.score("1134341221434321", givens="11" + "." * 14) == 0


def test_clues_alone_need_an_order():
    large = [[(row + column) % 30 + 1 for column in range(30)] for row in range(30)]
    for answer in (large, "no idea"):
        with pytest.raises(ValueError, match="order"):
            gridcheck.score([answer], clues="less r1c1 r1c2")
    for size in ({"order": 4}, {"box": (2, 2)}, {"regions": "aabbaabbccddccdd"}):
        scores = gridcheck.score([large, "1134341221434321"], clues="less r1c1 r1c2", **size)
        assert scores.tolist() == [0, 15 / 16]


def test_a_blank_grid_in_a_prompt_is_a_puzzle_only_with_clues():
    prompt = "Fill this in:\n" + "_ _ _ _\n" * 4
    rules = {"givens": prompt, "extract": True, "sudoku": True}
    assert gridcheck.score("It is 1234341221434321", clues="cage 3 r1c1 r1c2", **rules) == 1
    with pytest.raises(ValueError, match="no puzzle"):
        gridcheck.score("It is 1234341221434321", **rules)


PUZZLE, RIGHT = "4..3.34..13.3...", "4213134221343421"


def reward(reply):
    return gridcheck.score([reply], givens=[PUZZLE], sudoku=True, extract=True)[0]


@pytest.mark.parametrize(
    "reply",
    [
        [{"content": {"role": "model", "parts": [{"text": RIGHT}]}}],
        [{"role": "assistant", "content": [{"type": "text", "text": {"value": RIGHT}}]}],
        [{"role": "assistant", "parts": [{"type": "text", "content": RIGHT}]}],
        [{"role": "CHATBOT", "message": RIGHT}],
    ],
)
def test_a_right_answer_is_found_wherever_a_library_keeps_its_text(reply):
    assert reward(reply) == 1


@pytest.mark.parametrize(
    "reply",
    [
        [{"source": "assistant", "content": "No"}, {"source": "user", "content": RIGHT}],
        [("user", PUZZLE), ("assistant", RIGHT)],
        [({"role": "assistant", "content": RIGHT},)],
    ],
)
def test_a_chat_of_no_known_shape_raises(reply):
    with pytest.raises(TypeError, match="shape"):
        reward(reply)


def test_a_role_may_be_an_enum():
    role = enum.Enum("Role", {"AI": "assistant", "TOOL": "tool"})
    assert reward([{"role": role.AI, "content": RIGHT}]) == 1
    assert reward([{"role": role.AI, "content": "No"}, {"role": role.TOOL, "content": RIGHT}]) == 0


@pytest.mark.parametrize(("total", "expected"), [(30, 1), (3, 0)])
def test_a_claim_with_clues_and_no_puzzle_is_about_the_empty_grid(total, expected):
    rules = {"clues": f"cage {total} r1c1 r1c2", "order": 4, "no_solution": "NONE"}
    assert gridcheck.score("NONE", **rules) == expected
