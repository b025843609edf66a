#!/usr/bin/env python3
"""Time the command on puzzles with clues, beside another solver: bench_clues.py BINARY FILE...

Each FILE is JSON Lines, with one puzzle a line:

    {"kind": "kenken", "puzzle": "....", "clues": ["product 1 r1c1 r2c2"], "solutions": 1}

`puzzle` is a string with a digit or a dot for each cell, or a list of rows with null for a blank.
The kind `killer` has Sudoku's boxes. Other rules go in `args`, as in ["--box", "4x4", "--require",
"windows"]. `solutions` may be left out, and 2 means several. Symbols count from 1.

The peer is OR-Tools CP-SAT (`pip install ortools`), or MiniSat 2.2 (`pip install python-sat`).
A puzzle with a rule or a kind of clue that the peer is not taught here is listed and left out.

Both sides count to two on one thread, and are timed in CPU seconds: the peer inside this process,
with building its model, and the command as a whole process. Exits with 1 if any counts differ.
"""

import argparse
import itertools
import json
import math
import re
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

RUNS = 5
MAX_CONFLICTS = 300_000
Place = tuple[int, int]


class NotTaughtError(Exception):
    """The peer has no model here for some part of a puzzle."""


@dataclass
class Puzzle:
    line: str
    name: str
    cells: list[int]
    clues: list[str]
    args: tuple[str, ...]
    expected: int | None

    @property
    def order(self) -> int:
        return math.isqrt(len(self.cells))


def read_puzzle(number: int, line: str) -> Puzzle:
    record = json.loads(line)
    grid = record["puzzle"]
    if isinstance(grid, str):
        cells = [0 if cell == "." else int(cell) for cell in grid]
    else:
        cells = [cell or 0 for row in grid for cell in row]
    args = record.get("args", ["--sudoku"] if record.get("kind") == "killer" else [])
    name = record.get("name", f"line {number}")
    return Puzzle(line, name, cells, record["clues"], tuple(args), record.get("solutions"))


def units(puzzle: Puzzle) -> list[list[int]]:
    """The row-major cells of each row, column, box and window."""
    order = puzzle.order

    def blocks(height: int, width: int, gap: int = 0) -> list[list[int]]:
        tops, lefts = range(gap, order - gap, height + gap), range(gap, order - gap, width + gap)
        inside = list(itertools.product(range(height), range(width)))
        corners = itertools.product(tops, lefts)
        return [[(top + r) * order + left + c for r, c in inside] for top, left in corners]

    found = blocks(1, order) + blocks(order, 1)
    words = iter(puzzle.args)
    for flag in words:
        if flag == "--sudoku":
            height = max(rows for rows in range(1, math.isqrt(order) + 1) if order % rows == 0)
            found += blocks(height, order // height)
        elif flag == "--box":
            height, width = map(int, next(words).split("x"))
            found += blocks(height, width)
        elif flag == "--require" and next(words) == "windows":
            found += blocks(math.isqrt(order), math.isqrt(order), gap=1)
        else:
            raise NotTaughtError(" ".join(puzzle.args))
    return found


def read_clue(clue: str) -> tuple[str, list[int], list[Place]]:
    """The kind, the numbers and the cells of a clue that has only those."""
    kind, *words = clue.lower().replace(",", " ").split()
    if kind in ("not", "equal") or "or" in words:
        raise NotTaughtError("not, or and equal")
    numbers = [int(word) for word in words if not word.startswith("r")]
    return kind, numbers, [place for word in words for place in places(word)]


def places(word: str) -> list[Place]:
    """The cells of `r2c3` or of `r1c1-r1c4`, counted from 0."""
    ends = [(int(row) - 1, int(column) - 1) for row, column in re.findall(r"r(\d+)c(\d+)", word)]
    found = ends[:1]
    for end in ends[1:]:
        while found[-1] != end:
            row, column = found[-1]
            down = (end[0] > row) - (end[0] < row)
            right = (end[1] > column) - (end[1] < column)
            found.append((row + down, column + right))
    return found


def add_skyscraper(model: Any, order: int, cells: list[Any], count: int) -> None:
    tallest, seen = cells[0], []
    for cell in cells[1:]:
        is_seen, taller = model.new_bool_var(""), model.new_int_var(1, order, "")
        model.add(cell > tallest).only_enforce_if(is_seen)
        model.add(cell <= tallest).only_enforce_if(~is_seen)
        model.add_max_equality(taller, [tallest, cell])
        tallest = taller
        seen.append(is_seen)
    model.add(sum(seen) == count - 1)


def add_clue(model: Any, grid: list[list[Any]], clue: str) -> None:
    kind, numbers, where = read_clue(clue)
    cells = [grid[row][column] for row, column in where]
    order = len(grid)
    pairs = itertools.product(range(1, order + 1), repeat=2)
    match kind:
        case "cage":
            model.add_all_different(cells)
            model.add(sum(cells) == numbers[0])
        case "sum":
            model.add(sum(cells) == numbers[0])
        case "product":
            model.add_multiplication_equality(numbers[0], cells)
        case "difference" if len(cells) == 2:
            model.add_allowed_assignments(
                cells, [(a, b) for a, b in pairs if abs(a - b) in numbers]
            )
        case "quotient" if len(cells) == 2:
            allowed = [pair for pair in pairs if max(pair) == numbers[0] * min(pair)]
            model.add_allowed_assignments(cells, allowed)
        case "less":
            for low, high in itertools.pairwise(cells):
                model.add(low < high)
        case "skyscraper":
            add_skyscraper(model, order, cells, numbers[0])
        case "arrow":
            model.add(cells[0] == sum(cells[1:]))
        case "renban":
            model.add_all_different(cells)
            for one, other in itertools.permutations(cells, 2):
                model.add(one - other < len(cells))
        case "whisper":
            allowed = [(a, b) for a, b in pairs if abs(a - b) >= numbers[0]]
            for neighbours in itertools.pairwise(cells):
                model.add_allowed_assignments(neighbours, allowed)
        case "distinct":
            model.add_all_different(cells)
        case "among":
            for cell in cells:
                model.add_allowed_assignments([cell], [[number] for number in numbers])
        case _:
            raise NotTaughtError(kind)


def count_with_cp_sat(puzzle: Puzzle) -> int:
    """Solves twice, the second time with the first solution ruled out."""
    from ortools.sat.python import cp_model

    model: Any = cp_model.CpModel()
    order = puzzle.order
    cells = [model.new_int_var(given or 1, given or order, "") for given in puzzle.cells]
    grid = [cells[start : start + order] for start in range(0, len(cells), order)]
    for unit in units(puzzle):
        model.add_all_different([cells[cell] for cell in unit])
    for clue in puzzle.clues:
        add_clue(model, grid, clue)
    solver: Any = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    for count in range(2):
        status = solver.solve(model)
        if status == cp_model.INFEASIBLE:
            return count
        if status not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
            sys.exit(f"CP-SAT ended as {solver.status_name(status)} on {puzzle.line}")
        model.add_forbidden_assignments(cells, [[solver.value(cell) for cell in cells]])
    return 2


def clauses(puzzle: Puzzle) -> list[list[int]]:
    """The plain encoding, in which variable `cell * order + value` puts that value in that cell."""
    order, values = puzzle.order, range(1, puzzle.order + 1)
    found = [[cell * order + given] for cell, given in enumerate(puzzle.cells) if given]
    choices = [[cell * order + value for value in values] for cell in range(order * order)]
    choices += [[cell * order + v for cell in unit] for unit in units(puzzle) for v in values]
    for choice in choices:
        found += [choice, *([-one, -other] for one, other in itertools.combinations(choice, 2))]

    def relate(one: int, other: int, pairs: list[tuple[int, int]]) -> None:
        for v in values:
            found.append([-(one * order + v), *(other * order + b for a, b in pairs if a == v)])
            found.append([-(other * order + v), *(one * order + a for a, b in pairs if b == v)])

    for kind, numbers, where in map(read_clue, puzzle.clues):
        cells = [row * order + column for row, column in where]
        if kind == "less":
            for low, high in itertools.pairwise(cells):
                relate(low, high, list(itertools.combinations(values, 2)))
        elif kind == "renban":
            near = [(a, b) for a, b in itertools.permutations(values, 2) if abs(a - b) < len(cells)]
            for one, other in itertools.combinations(cells, 2):
                relate(one, other, near)
        elif kind == "among":
            found += [[cell * order + v for v in values if v in numbers] for cell in cells]
        elif kind == "sum":
            found += sum_clauses(cells, numbers[0], order, max(map(max, found)))
        else:
            raise NotTaughtError(kind)
    return found


def sum_clauses(cells: list[int], total: int, order: int, last_variable: int) -> list[list[int]]:
    """A new variable says that the first so many cells add up to so much."""

    def reaches(count: int, subtotal: int) -> int:
        return last_variable + 1 + count * (total + order + 1) + subtotal

    found = [[reaches(0, 0)]]
    for count, cell in enumerate(cells):
        left = len(cells) - count - 1
        for subtotal, value in itertools.product(range(total + 1), range(1, order + 1)):
            fits = left <= total - subtotal - value <= left * order
            then = [reaches(count + 1, subtotal + value)] if fits else []
            found.append([-reaches(count, subtotal), -(cell * order + value), *then])
    # This clause is always true. It only marks the last variable as taken.
    return [*found, [reaches(len(cells), total), -reaches(len(cells), total)]]


def count_with_minisat(puzzle: Puzzle) -> int | None:
    """As with CP-SAT, but it gives up after `MAX_CONFLICTS`."""
    from pysat.solvers import Minisat22

    with Minisat22(bootstrap_with=clauses(puzzle)) as solver:
        for count in range(2):
            solver.conf_budget(MAX_CONFLICTS)
            has_solution = solver.solve_limited()
            if not has_solution:
                return None if has_solution is None else count
            solver.add_clause([-own for own in solver.get_model()[: puzzle.order**3] if own > 0])
    return 2


PEERS: dict[str, Callable[[Puzzle], int | None]] = {
    "cp-sat": count_with_cp_sat,
    "minisat": count_with_minisat,
}


def count_in(report: dict[str, Any]) -> int | None:
    """The count of solutions in the command's report on one puzzle, if it has decided."""
    if report["verdict"] == "VALID":
        return 1
    if report["verdict"] == "INVALID":
        return 2 if report.get("kind") == "several-solutions" else 0
    return None


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run_command(binary: str, puzzles: list[Puzzle]) -> tuple[list[int | None], float]:
    """The counts, and the median time, for puzzles that all have the same rules."""
    command = [binary, "--threads", "1", "--unique", "--field", "puzzle", "--clues", "clues"]
    command += puzzles[0].args
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "puzzles.jsonl"
        path.write_text("".join(f"{puzzle.line}\n" for puzzle in puzzles), encoding="utf-8")
        command += ["--output", "json", str(path)]
        times = []
        for _ in range(RUNS):
            start = children_seconds()
            result = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
            times.append(children_seconds() - start)
    reports = [json.loads(line) for line in result.stdout.splitlines()]
    counts = [count_in(report) for report in reports if "verdict" in report]
    if len(counts) != len(puzzles):
        sys.exit(f"the command gave {len(counts)} of {len(puzzles)} verdicts\n{result.stderr}")
    return counts, statistics.median(times)


def compare(binary: str, peer: str, name: str, puzzles: list[Puzzle]) -> bool:
    """Prints the times for some puzzles, and returns whether all counts agree."""
    groups: dict[tuple[str, ...], list[tuple[Puzzle, int | None]]] = {}
    ours, theirs, differences, given_up = 0.0, 0.0, 0, 0
    for puzzle in puzzles:
        start = time.process_time()
        try:
            reference = PEERS[peer](puzzle)
        except NotTaughtError as error:
            print(f"{puzzle.name}: left out, because of {error}")
            continue
        theirs += time.process_time() - start
        given_up += reference is None
        groups.setdefault(puzzle.args, []).append((puzzle, reference))
    for group in groups.values():
        counts, seconds = run_command(binary, [puzzle for puzzle, _ in group])
        ours += seconds
        for (puzzle, reference), count in zip(group, counts, strict=True):
            if count is None or {reference, puzzle.expected} - {None, count}:
                differences += 1
                print(f"gridcheck counts {count}, and {peer} {reference}: {puzzle.line}")
    if timed := sum(map(len, groups.values())):
        each = 1000 / timed
        print(
            f"{name}: {timed} puzzles, gridcheck {ours * each:.2f} ms each,"
            f" {peer} {theirs * each:.1f} ms each, {theirs / ours:.1f}x,"
            f" {differences} counts differ, {peer} gave up on {given_up}"
        )
    return differences == 0


def main() -> None:
    formatter = argparse.RawDescriptionHelpFormatter
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=formatter)
    parser.add_argument("binary")
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--peer", choices=PEERS, default="cp-sat")
    parser.add_argument("--each", action="store_true", help="time each puzzle on its own")
    arguments = parser.parse_args()
    # The first call loads the peer, which must not count as its time.
    PEERS[arguments.peer](Puzzle("", "", [1], [], (), 1))
    agreements = []
    for path in arguments.files:
        lines = enumerate(path.read_text(encoding="utf-8").splitlines(), 1)
        puzzles = [read_puzzle(number, line) for number, line in lines if line.strip()]
        if not puzzles:
            sys.exit(f"{path} has no puzzles")
        batches = (
            [(own.name, [own]) for own in puzzles] if arguments.each else [(path.name, puzzles)]
        )
        agreements += [compare(arguments.binary, arguments.peer, *batch) for batch in batches]
    sys.exit(0 if all(agreements) else 1)


if __name__ == "__main__":
    main()
