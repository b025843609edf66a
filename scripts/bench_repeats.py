#!/usr/bin/env python3
"""Time --distinct beside nauty and BLISS: bench_repeats.py BINARY [speed] [memory]

`speed` times the command on one thread, from file to verdict. The peers (pip install pynauty
igraph) are timed only while they label a graph that is already built. Exits with 1 if a peer finds
other repeats in its sample than the command does.

`memory` runs the command on all cores, on up to four million different puzzles.
"""

import argparse
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import igraph
import numpy as np
import pynauty
from numpy.typing import NDArray

Grids = NDArray[np.uint8]
Edges = list[tuple[int, int]]
RNG = np.random.default_rng(1)
ROUNDS = 5
GIVENS = 25


def next_row(cells: list[int], order: int, side: int, rng: random.Random) -> list[int] | None:
    """A random row that fits below these cells, by matching columns with symbols."""
    row, columns = len(cells) // order, dict[int, int]()
    band = range(row - row % side, row) if side < order else []

    def place(column: int, tried: set[int]) -> bool:
        left = column - column % side
        taken = {cells[r * order + c] for r in band for c in range(left, left + side)}
        taken.update(cells[column::order])
        for symbol in rng.sample(range(1, order + 1), order):
            if symbol not in taken and symbol not in tried:
                tried.add(symbol)
                if symbol not in columns or place(columns[symbol], tried):
                    columns[symbol] = column
                    return True
        return False

    is_whole = all(place(column, set()) for column in range(order))
    return sorted(columns, key=columns.__getitem__) if is_whole else None


def solved(order: int, side: int, rng: random.Random) -> list[int]:
    """A Latin square with boxes of `side`, or with none if that is the order."""
    cells: list[int] = []
    while len(cells) < order * order:
        row = next_row(cells, order, side, rng)
        cells = cells + row if row else []
    return cells


def squares(count: int, order: int, side: int) -> Grids:
    """Random squares. Two lines of a band exchange the cells of a cycle, again and again."""
    rng, each = random.Random(order), np.arange(count)
    seeds = np.array([solved(order, side, rng) for _ in range(200)], np.uint8)
    grids = seeds[each % len(seeds)].reshape(count, order, order)
    for _ in range(4 * order):
        one = RNG.integers(order, size=count)
        other = one - one % side + RNG.integers(side, size=count)
        upper, lower = grids[each, one], grids[each, other]
        columns = np.argsort(upper, axis=1)
        in_cycle, column = np.zeros(upper.shape, bool), RNG.integers(order, size=count)
        for _ in range(order):
            in_cycle[each, column] = True
            column = columns[each, lower[each, column] - 1]
        grids[each, one] = np.where(in_cycle, lower, upper)
        grids[each, other] = np.where(in_cycle, upper, lower)
        grids = grids.transpose(0, 2, 1)
    return grids


def disguised(grids: Grids, count: int, side: int) -> Grids:
    """So many random disguises of these grids."""
    order = grids.shape[1]

    def lines() -> NDArray[np.intp]:
        bands = np.argsort(RNG.random((count, order // side, 1)), axis=1)
        inside = np.argsort(RNG.random((count, order // side, side)), axis=2)
        return (bands * side + inside).reshape(count, order)

    picks = RNG.integers(len(grids), size=(count, 1, 1))
    moved = grids[picks, lines()[:, :, None], lines()[:, None, :]]
    moved[::2] = moved[::2].transpose(0, 2, 1).copy()
    names = np.pad(np.argsort(RNG.random((count, order)), axis=1) + 1, ((0, 0), (1, 0)))
    return names.astype(np.uint8)[np.arange(count)[:, None, None], moved]


def puzzles(solutions: Grids, count: int) -> Grids:
    """Each keeps some cells of a solution, chosen at random."""
    keeps = RNG.permuted(np.tile(np.arange(81) < GIVENS, (count, 1)), axis=1)
    grids: Grids = solutions[np.arange(count) % len(solutions)] * keeps.reshape(count, 9, 9)
    return grids


def packed(grids: Grids) -> bytes:
    letters = np.frombuffer(b".123456789ABCDEFG", np.uint8)[grids.reshape(len(grids), -1)]
    return np.pad(letters, ((0, 0), (0, 1)), constant_values=ord("\n")).tobytes()


def graph(grid: Grids, side: int) -> tuple[Edges, list[int]]:
    """The edges, and each node's colour. There is a node for each cell, unit and symbol."""
    order = len(grid)
    boxes = order if side < order else 0
    colours = [0] * 2 * order + [1] * order + [2] * boxes
    edges = []
    for row, column in np.ndindex(order, order):
        nodes = [row, order + column]
        nodes += [2 * order + int(grid[row, column]) - 1] if grid[row, column] else []
        nodes += [3 * order + row // side * side + column // side] if boxes else []
        edges += [(len(colours), node) for node in nodes]
        colours.append(3)
    return edges, colours


def time_peers(sample: Grids, side: int) -> tuple[dict[str, float], list[bool]]:
    """The seconds that each peer takes for a grid, and which grids nauty finds to be new."""
    seconds, seen, are_new = {"nauty": 0.0, "BLISS": 0.0}, set(), []
    for grid in sample:
        edges, colours = graph(grid, side)
        neighbours: dict[int, list[int]] = {}
        for cell, node in edges:
            neighbours.setdefault(cell, []).append(node)
        classes = [{n for n, own in enumerate(colours) if own == c} for c in sorted(set(colours))]
        for_nauty = pynauty.Graph(len(colours), adjacency_dict=neighbours, vertex_coloring=classes)
        for_bliss = igraph.Graph(len(colours), edges)
        start = time.perf_counter()
        certificate = pynauty.certificate(for_nauty)
        middle = time.perf_counter()
        for_bliss.canonical_permutation(color=colours)
        seconds["BLISS"] += (time.perf_counter() - middle) / len(sample)
        seconds["nauty"] += (middle - start) / len(sample)
        are_new.append(certificate not in seen)
        seen.add(certificate)
    return seconds, are_new


def run(binary: str, path: Path, flags: list[str]) -> tuple[float, list[bool]]:
    """The seconds that the command takes, and which grids are VALID."""
    start = time.perf_counter()
    command = [binary, "--distinct", "--output", "verdicts", *flags, str(path)]
    done = subprocess.run(command, capture_output=True, check=False)
    seconds = time.perf_counter() - start
    if done.returncode > 1:
        sys.exit(done.stderr.decode())
    return seconds, [verdict == b"VALID" for verdict in done.stdout.split()]


def workloads() -> Iterator[tuple[str, Grids, int, int]]:
    """Each name, with its grids, the side of a box, and how many grids the peers get."""
    solutions = squares(50_000, 9, 3)
    yield "9x9 puzzles", puzzles(solutions, 500_000), 3, 300
    yield "Full 9x9 Sudoku", solutions, 3, 50
    for order, count, sample in [(7, 40_000, 50), (9, 20_000, 20), (12, 10_000, 8), (16, 5000, 3)]:
        yield f"Latin squares of order {order}", squares(count, order, order), order, sample


def speed(binary: str, path: Path) -> None:
    print("| Grids | Repeats | Each | nauty takes | BLISS takes |")
    for name, different, side, sample in workloads():
        flags = ["--threads", "1", "--partial", *(["--sudoku"] if side == 3 else [])]
        for grids in [different, disguised(different[:sample], len(different), side)]:
            path.write_bytes(packed(grids))
            own, ratios = [], dict[str, list[float]](nauty=[], BLISS=[])
            for _ in range(ROUNDS):
                seconds, are_valid = run(binary, path, flags)
                peers, are_new = time_peers(grids[:sample], side)
                if are_new != are_valid[:sample]:
                    sys.exit(f"{name}: nauty finds other repeats")
                own.append(seconds / len(grids))
                for peer, theirs in peers.items():
                    ratios[peer].append(theirs / own[-1])
            share, each = 1 - statistics.mean(are_valid), statistics.median(own) * 1e6
            times = " | ".join(f"{statistics.median(peer):.0f}x" for peer in ratios.values())
            print(f"| {name} | {share:.0%} | {each:.2f} µs | {times} |", flush=True)


def memory(binary: str, path: Path) -> None:
    # A child starts with the peak memory of its parent, so a small process stands between.
    measure = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True); "
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    command = [binary, "--sudoku", "--partial", "--distinct", "--quiet", str(path)]
    solutions = squares(50_000, 9, 3)
    path.write_bytes(b"")
    print("| Different puzzles | Each | Peak memory |")
    for millions in range(1, 5):
        with path.open("ab") as file:
            file.write(packed(puzzles(solutions, 1_000_000)))
        start = time.perf_counter()
        kibibytes = int(subprocess.check_output([sys.executable, "-c", measure, *command]))
        each = (time.perf_counter() - start) / millions
        print(f"| {millions} million | {each:.2f} µs | {kibibytes * 1024 / 1e6:.0f} MB |")


def main() -> None:
    parts = {"speed": speed, "memory": memory}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary")
    parser.add_argument("parts", nargs="*", metavar="speed|memory")
    args = parser.parse_args()
    if unknown := set(args.parts) - parts.keys():
        parser.error(f"there is no part {min(unknown)!r}")
    with tempfile.TemporaryDirectory() as folder:
        for part in args.parts or parts:
            parts[part](args.binary, Path(folder) / "grids.txt")


if __name__ == "__main__":
    main()
