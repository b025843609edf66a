#!/usr/bin/env python3
"""Time the command from file to verdict: bench.py BINARY [files] [unique]

`files` runs it in turn with `wc -l` on cached files; `unique` with Debian's qqwing. Each
figure is the median ratio of the pairs, and every run's summary line is checked.
"""

import argparse
import gzip
import json
import multiprocessing
import os
import random
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

Grid = list[list[int]]
FILE_BYTES = 300_000_000
PAIRS = 7
# Arto Inkala's puzzle of 2012.
HARD = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."


def lines(groups: int, size: int, rng: random.Random) -> list[int]:
    """An order of the rows, or of the columns, that keeps the boxes."""
    return [
        g * size + k
        for g in rng.sample(range(groups), groups)
        for k in rng.sample(range(size), size)
    ]


def shuffled_puzzle(puzzle: str, rng: random.Random) -> str:
    rows, columns = lines(3, 3, rng), lines(3, 3, rng)
    digits = str.maketrans("123456789", "".join(rng.sample("123456789", 9)))
    return "".join(puzzle[9 * row + column] for row in rows for column in columns).translate(digits)


def shuffled_square(rows: int, columns: int, rng: random.Random) -> Grid:
    """A valid grid with boxes of this shape."""
    order = rows * columns
    symbols, across = rng.sample(range(1, order + 1), order), lines(rows, columns, rng)
    shifts = [row % rows * columns + row // rows for row in lines(columns, rows, rng)]
    return [[symbols[(shift + column) % order] for column in across] for shift in shifts]


def packed(grid: Grid, kept: float = 1) -> str:
    return "".join(
        "0123456789ABCDEFG"[cell] if random.random() < kept else "." for row in grid for cell in row
    )


def as_rows(grid: Grid, between: str) -> str:
    return "".join(between.join(map(str, row)) + "\n" for row in grid)


def as_object(grid: Grid) -> str:
    model = f"model-{random.randrange(7)}"
    return json.dumps({"id": 7, "quiz": packed(grid, 0.35), "answer": packed(grid), "model": model})


def as_reply(grid: Grid) -> str:
    """A prompt, and a reply with a few lines of reasoning. One in two has its answer in tags."""
    puzzle = as_rows([[cell if random.random() < 0.4 else 0 for cell in row] for row in grid], " ")
    prompt = f"Solve this Sudoku, where 0 is a blank:\n{puzzle}Give the rows, one on each line."
    steps = "".join(f"Only the {cell} fits in that cell, so I write it.\n" for cell in grid[0][:3])
    answer = random.choice(["<answer>\n{}</answer>", "The solution is:\n{}"])
    reply = steps + answer.format(as_rows(grid, " "))
    return json.dumps({"model": f"model-{random.randrange(7)}", "prompt": prompt, "reply": reply})


@dataclass
class Kind:
    name: str
    write: Callable[[Grid], str]
    side: int = 3
    invalid_every: int = 100
    flags: Sequence[str] = ()
    # What stands before and after the records.
    head: str = ""
    tail: str = ""


KINDS = [
    Kind("packed lines", lambda g: packed(g) + "\n"),
    Kind("packed lines, half invalid", lambda g: packed(g) + "\n", invalid_every=2),
    Kind(
        "packed lines, --output verdicts",
        lambda g: packed(g) + "\n",
        flags=["--output", "verdicts"],
    ),
    Kind("packed lines, gzip", lambda g: packed(g) + "\n"),
    Kind("packed lines, order 4", lambda g: packed(g) + "\n", side=2),
    Kind("packed lines, order 16", lambda g: packed(g) + "\n", side=4),
    Kind(
        "puzzle,solution with CRLF",
        lambda g: f"{packed(g, 0.35)},{packed(g)}\r\n",
        head="puzzle,solution\r\n",
    ),
    Kind(
        "records with other fields",
        lambda g: (
            f"set{random.randrange(2000)};{packed(g, 0.35)};{packed(g)};{random.randrange(150)}\n"
        ),
    ),
    Kind("81 columns", lambda g: ",".join(packed(g)) + "\n"),
    Kind("rows, blank line between grids", lambda g: as_rows(g, " ") + "\n"),
    Kind("rows with tabs, order 16", lambda g: as_rows(g, "\t") + "\n", side=4),
    Kind("JSON Lines of matrices", lambda g: json.dumps(g) + "\n"),
    Kind(
        "JSON Lines of objects",
        lambda g: json.dumps({"id": 7, "quiz": packed(g, 0.35), "answer": packed(g)}) + "\n",
    ),
    Kind("one JSON list of matrices", lambda g: json.dumps(g) + ",", head="[", tail="]"),
    Kind("one JSON list of objects", lambda g: as_object(g) + ", ", head="[", tail="]"),
    Kind("JSON Lines of objects, --by", lambda g: as_object(g) + "\n", flags=["--by", "model"]),
    Kind(
        "replies, --extract --by",
        lambda g: as_reply(g) + "\n",
        flags="--extract --field reply --givens prompt --by model".split(),
    ),
    Kind("npy, uint8", lambda g: "".join(chr(cell) for row in g for cell in row)),
    Kind("npy, int64", lambda g: "".join(chr(cell) + "\0" * 7 for row in g for cell in row)),
]


def write_batch(kind: Kind, path: Path) -> str:
    """Write the file, and return the last line that the command should print."""
    rng = random.Random(1)
    random.seed(2)
    grids = [shuffled_square(kind.side, kind.side, rng) for _ in range(5000)]
    for grid in rng.sample(grids[:-1], len(grids) // kind.invalid_every):
        grid[-1][-2:] = reversed(grid[-1][-2:])
    block, head = "".join(map(kind.write, grids)).encode(), kind.head.encode()
    repeats = FILE_BYTES // len(block)
    count = repeats * len(grids)
    if kind.name.startswith("npy"):
        descr = "<i8" if kind.name.endswith("64") else "|u1"
        header = repr({"descr": descr, "fortran_order": False, "shape": (count, 9, 9)})
        head = b"\x93NUMPY\x01\x00\x76\x00" + header.ljust(117).encode() + b"\n"
    with path.open("wb") as file:
        file.writelines(
            [
                head,
                *[gzip.compress(block) if "gzip" in kind.name else block] * repeats,
                kind.tail.encode(),
            ]
        )
    invalid = count // kind.invalid_every
    return (
        "VALID"
        if "verdicts" in kind.flags
        else f"{count} grids: {count - invalid} valid, {invalid} invalid, 0 unreadable"
    )


def write_square(as_json: bool, path: Path) -> str:
    grid = shuffled_square(64, 64, random.Random(1))
    path.write_text(json.dumps(grid, separators=(",", ":")) if as_json else as_rows(grid, ","))
    return "VALID"


def timed(command: Sequence[str | Path], stdin: Path | None = None) -> tuple[float, float, str]:
    """Return the seconds, the peak MiB and the last line of output."""
    with open(stdin or os.devnull) as source:
        start = time.perf_counter()
        child = subprocess.Popen(
            command, stdin=source, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        )
        assert child.stdout
        tail = b""
        while piece := os.read(child.stdout.fileno(), 1 << 16):
            tail = (tail + piece[-200:])[-200:]
        peak = os.wait4(child.pid, 0)[2].ru_maxrss / 1024
        return time.perf_counter() - start, peak, tail.decode().splitlines()[-1]


def bench_files(binary: Path, path: Path) -> None:
    def compare(name: str, flags: Sequence[str], expected: str) -> None:
        peer = (
            ["sh", "-c", f"gzip -dc '{path}' | wc -l"]
            if "gzip" in name
            else ["wc", "-l", str(path)]
        )
        runs = [(timed([binary, *flags, path]), timed(peer)) for _ in range(PAIRS)]
        assert all(ours[2] == expected for ours, _ in runs), (name, runs[0][0][2], expected)
        ratio = statistics.median(ours[0] / theirs[0] for ours, theirs in runs)
        print(
            f"{name:34} {ratio:6.2f}x wc -l {max(ours[1] for ours, _ in runs):4.0f} MiB", flush=True
        )

    # Files are written in another process, since a child's peak memory starts from its parent's.
    with multiprocessing.Pool(1) as pool:
        for index, kind in enumerate(KINDS):
            compare(kind.name, ["--sudoku", *kind.flags], pool.apply(write_kind, (index, path)))
        for name in ("CSV", "JSON"):
            compare(
                f"one square of order 4096, {name}",
                [],
                pool.apply(write_square, (name == "JSON", path)),
            )


def write_kind(index: int, path: Path) -> str:
    return write_batch(KINDS[index], path)


def bench_unique(binary: Path, path: Path, hardest: Sequence[str]) -> None:
    flags: list[str | Path] = ["--sudoku", "--unique", "--threads", "1", path]
    ours = [binary, *flags]
    qqwing = ["qqwing", "--solve", "--count-solutions", "--nosolution", "--one-line"]
    made = subprocess.check_output(["qqwing", "--generate", "2000", "--one-line"], text=True)
    rng = random.Random(1)
    shuffled = [shuffled_puzzle(hardest[k % len(hardest)], rng) for k in range(1200)]
    for name, puzzles in ("ordinary", made.split() * 10), ("hardest", shuffled):
        path.write_text("\n".join(puzzles) + "\n")
        summary = f"{len(puzzles)} grids: {len(puzzles)} valid, 0 invalid, 0 unreadable"
        runs = [(timed(ours), timed(qqwing, path)) for _ in range(3)]
        assert all(run[2] == summary for run, _ in runs)
        each = statistics.median(run[0] for run, _ in runs) * 1e6 / len(puzzles)
        ratio = statistics.median(theirs[0] / run[0] for run, theirs in runs)
        print(f"9x9, {name}: {each:.1f} us a puzzle, {ratio:.1f}x as fast as qqwing")

    rng = random.Random(1)
    random.seed(2)
    path.write_text("".join(packed(shuffled_square(4, 4, rng), 0.45) + "\n" for _ in range(1000)))
    seconds, _, summary = timed(ours)
    print(f"16x16 with 45% given, general search: {seconds * 1e3:.0f} us a puzzle ({summary})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("parts", nargs="*", default=["files", "unique"])
    parser.add_argument("--hardest", type=Path, help="a file of hard puzzles, one a line")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        binary, path = args.binary.resolve(), Path(folder) / "input"
        if "files" in args.parts:
            bench_files(binary, path)
        if "unique" in args.parts:
            hardest = args.hardest.read_text().split() if args.hardest else [HARD]
            bench_unique(binary, path, hardest)


if __name__ == "__main__":
    main()
