"""Time `score` on replies beside a plain Python reward, on one thread: rewards.py FILE

FILE is JSON Lines with a `prompt` and a `reply`, such as a log of a model's answers to Sudoku.
"""

import json
import math
import re
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path

import gridcheck

ROUNDS = 9
LEAST_REPLIES = 20_000
ROW = re.compile(r"^[0-9_](?: [0-9_])+ *$", re.MULTILINE)


def plain_reward(prompt: str, reply: str) -> float:
    """1 if the last <answer> is a Sudoku that keeps the givens in the prompt's rows."""
    puzzle = [line.split() for line in ROW.findall(prompt)]
    answer = reply.rpartition("<answer>")[2].partition("</answer>")[0]
    rows = [line.split() for line in ROW.findall(answer)][-len(puzzle) :]
    order, side = len(puzzle), math.isqrt(len(puzzle))
    if len(rows) != order or any(len(row) != order for row in rows):
        return 0.0
    corners = range(0, order, side)
    boxes = [
        [cell for row in rows[top : top + side] for cell in row[left : left + side]]
        for top in corners
        for left in corners
    ]
    symbols = {str(symbol + 1) for symbol in range(order)}
    is_valid = all(set(unit) == symbols for unit in [*rows, *zip(*rows, strict=True), *boxes])
    pairs = zip(sum(puzzle, []), sum(rows, []), strict=True)
    return float(is_valid and all(given in ("_", "0", cell) for given, cell in pairs))


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def main() -> None:
    records = [json.loads(line) for line in Path(sys.argv[1]).read_text().splitlines()]
    records *= math.ceil(LEAST_REPLIES / len(records))
    prompts, replies = ([record[key] for record in records] for key in ("prompt", "reply"))

    def ours() -> int:
        scores = gridcheck.score(replies, givens=prompts, sudoku=True, extract=True, threads=1)
        return int((scores == 1).sum())

    def plain() -> int:
        return int(sum(map(plain_reward, prompts, replies)))

    pairs = [(seconds(ours), seconds(plain)) for _ in range(ROUNDS)]
    each = statistics.median(own for own, _ in pairs) / len(records) * 1e6
    lead = statistics.median(theirs / own for own, theirs in pairs)
    print(f"score: {each:.1f} us a reply, {lead:.1f}x as fast as plain Python")
    print(f"of {len(records)} replies, score gives 1 to {ours()} and plain Python to {plain()}")


if __name__ == "__main__":
    main()
