#!/usr/bin/env python3
"""Time the command on puzzles with clues, beside OR-Tools CP-SAT: bench_clues.py BINARY FILE...

Each FILE is JSON Lines, with one puzzle a line:

    {"kind": "kenken", "puzzle": "....", "clues": ["product 1 r1c1 r2c2"], "solutions": 1}

`puzzle` is a string with a digit or a dot for each cell, or a list of rows with null for a blank.
The kind `killer` has Sudoku's boxes. `solutions` may be left out, and 2 means several.

Both sides count to two on one thread, and are timed in CPU seconds: CP-SAT inside this process,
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
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ortools.sat.python import cp_model

RUNS = 5
Place = tuple[int, int]


@dataclass
class Puzzle:
    line: str
    cells: list[int]
    clues: list[str]
    has_boxes: bool
    expected: int | None


def read_puzzle(line: str) -> Puzzle:
    record = json.loads(line)
    grid = record["puzzle"]
    if isinstance(grid, str):
        cells = [0 if cell == "." else int(cell) for cell in grid]
    else:
        cells = [cell or 0 for row in grid for cell in row]
    has_boxes = record.get("kind") == "killer"
    return Puzzle(line, cells, record["clues"], has_boxes, record.get("solutions"))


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
    kind, *words = clue.lower().replace(",", " ").split()
    numbers = [int(word) for word in words if not word.startswith("r")]
    cells = [grid[row][column] for word in words for row, column in places(word)]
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
        case "difference":
            model.add_allowed_assignments(
                cells, [(a, b) for a, b in pairs if abs(a - b) in numbers]
            )
        case "quotient":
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
            sys.exit(f"unknown kind of clue: {clue}")


def build_model(puzzle: Puzzle) -> Any:
    model: Any = cp_model.CpModel()
    order = math.isqrt(len(puzzle.cells))
    cells = [model.new_int_var(given or 1, given or order, "") for given in puzzle.cells]
    grid = [cells[start : start + order] for start in range(0, len(cells), order)]
    for index in range(order):
        model.add_all_different(grid[index])
        model.add_all_different(cells[index::order])
    if puzzle.has_boxes:
        height = max(rows for rows in range(1, math.isqrt(order) + 1) if order % rows == 0)
        width = order // height
        for top, left in itertools.product(range(0, order, height), range(0, order, width)):
            band = grid[top : top + height]
            model.add_all_different([cell for row in band for cell in row[left : left + width]])
    for clue in puzzle.clues:
        add_clue(model, grid, clue)
    return model, cells


def count_with_cp_sat(puzzle: Puzzle) -> int:
    """Solves twice, the second time with the first solution ruled out."""
    model, cells = build_model(puzzle)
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
    """The counts, and the median time, for puzzles that all have boxes or all have none."""
    command = [binary, "--threads", "1", "--unique", "--field", "puzzle", "--clues", "clues"]
    command += ["--sudoku"] if puzzles[0].has_boxes else []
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


def compare(binary: str, path: Path) -> bool:
    """Prints the times for one file, and returns whether all counts agree."""
    lines = path.read_text(encoding="utf-8").splitlines()
    puzzles = [read_puzzle(line) for line in lines if line.strip()]
    if not puzzles:
        sys.exit(f"{path} has no puzzles")
    ours, theirs, differences = 0.0, 0.0, 0
    for has_boxes in {puzzle.has_boxes for puzzle in puzzles}:
        group = [puzzle for puzzle in puzzles if puzzle.has_boxes == has_boxes]
        counts, seconds = run_command(binary, group)
        ours += seconds
        for puzzle, count in zip(group, counts, strict=True):
            start = time.process_time()
            reference = count_with_cp_sat(puzzle)
            theirs += time.process_time() - start
            if count != reference or puzzle.expected not in (None, reference):
                differences += 1
                print(f"gridcheck counts {count}, and CP-SAT {reference}: {puzzle.line}")
    each = 1000 / len(puzzles)
    print(
        f"{path.name}: {len(puzzles)} puzzles, gridcheck {ours * each:.2f} ms each,"
        f" CP-SAT {theirs * each:.1f} ms each, {theirs / ours:.0f}x, {differences} counts differ"
    )
    return differences == 0


def main() -> None:
    formatter = argparse.RawDescriptionHelpFormatter
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=formatter)
    parser.add_argument("binary")
    parser.add_argument("files", nargs="+", type=Path)
    arguments = parser.parse_args()
    agreements = [compare(arguments.binary, path) for path in arguments.files]
    sys.exit(0 if all(agreements) else 1)


if __name__ == "__main__":
    main()
