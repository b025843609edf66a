"""The rule keywords, and the native judge for a set of them."""

from __future__ import annotations

import functools
import numbers
import operator
from collections.abc import Iterable, Sequence
from typing import TypedDict

from ._native import Judge, label


class Alphabet(TypedDict, total=False):
    """The keywords that say what a written cell stands for."""

    symbols: int | str | Iterable[object]
    """The first symbol (``0`` or ``"0.."``), ``"any"``, or the labels themselves."""
    blank: object
    """A value for a blank, such as ``-1``, or a list of them. 0 is then one only if it is named."""


class Rules(Alphabet, total=False):
    """The keywords that every function takes. They mirror the command's flags."""

    sudoku: bool
    """Check boxes too, of the most nearly square shape (2x3 at order 6)."""
    box: tuple[int, int] | str | None
    """Check boxes of this many rows and columns: ``(3, 2)`` or ``"3x2"``."""
    diagonals: bool
    """Check both main diagonals too."""
    regions: object
    """Jigsaw regions, as a grid of any N labels. For a batch, one map or one for each grid."""
    require: str | Iterable[str] | None
    """Further rules by name, such as ``"anti-knight"`` or ``["reduced", "symmetric"]``."""
    rectangle: bool
    """Allow any number of rows. Each column must hold the symbols evenly."""
    partial: bool
    """Allow blanks: 0, ``None``, NaN, ``"."`` and the like."""
    unique: bool
    """Require the puzzle to have exactly one solution."""
    solvable: bool
    """Require a way to complete the grid."""
    minimal: bool
    """As `unique`, and no given may be left out."""
    max_steps: int | None
    """The budget of a search."""
    order: int | None
    """A grid of any other order is invalid."""
    extract: bool
    """Grids and puzzles lie inside other text, or in the last of a list of chat messages."""


def judge_for(
    rules: Rules,
    *,
    are_puzzles: bool = False,
    keeps_solutions: bool = False,
    orthogonal: int | None = None,
) -> Judge:
    """The judge for these keywords, which has yet to be given any map of regions."""
    if unknown := rules.keys() - Rules.__annotations__.keys():
        known = ", ".join(Rules.__annotations__)
        raise TypeError(f"unknown keyword {min(unknown)!r}; the rule keywords are {known}")
    blank = rules.get("blank")
    blanks = blank if isinstance(blank, list | tuple | set | frozenset) else [blank]
    return _judge(
        sudoku=bool(rules.get("sudoku")),
        boxes=_box(rules.get("box")),
        diagonals=bool(rules.get("diagonals")),
        partial=bool(rules.get("partial")),
        unique=bool(rules.get("unique")),
        solvable=bool(rules.get("solvable")),
        minimal=bool(rules.get("minimal")),
        require=_names(rules.get("require")),
        rectangle=bool(rules.get("rectangle")),
        has_regions=rules.get("regions") is not None,
        orthogonal=orthogonal,
        keeps_solutions=keeps_solutions,
        extract=bool(rules.get("extract")),
        are_puzzles=are_puzzles,
        max_steps=at_least(0, "max_steps", rules.get("max_steps")),
        order=at_least(1, "order", rules.get("order")),
        symbols=_symbols(rules.get("symbols")),
        blanks=tuple(label(each) for each in blanks if each is not None),
    )


def for_puzzles(rules: Rules) -> Rules:
    """The keywords with which the solutions of a puzzle are counted."""
    if rules.get("solvable") or rules.get("minimal"):
        raise ValueError("solvable and minimal ask for a verdict; use is_valid or check_batch")
    return {**rules, "unique": True}


def at_least(least: int, name: str, value: int | None) -> int | None:
    if value is None:
        return None
    if not isinstance(value, numbers.Integral):
        raise TypeError(f"{name} must be an integer, not {value!r}")
    if not least <= value < 2**64:
        raise ValueError(f"{name} must be at least {least} and below 2**64, not {value}")
    return operator.index(value)


@functools.lru_cache(maxsize=32)
def _judge(**keywords: object) -> Judge:
    return Judge(keywords)


def _box(box: tuple[int, int] | str | None) -> str | None:
    if box is None or isinstance(box, str):
        return box
    if not isinstance(box, Sequence) or len(box) != 2:
        raise TypeError(f"box must be a pair of rows and columns, not {box!r}")
    return f"{box[0]}x{box[1]}"


def _names(names: str | Iterable[str] | None) -> tuple[str, ...]:
    return tuple(names.split(",") if isinstance(names, str) else names or ())


def _symbols(symbols: int | str | Iterable[object] | None) -> str | tuple[str, ...] | None:
    if symbols is None or isinstance(symbols, str):
        return symbols
    if isinstance(symbols, Iterable):
        return tuple(map(label, symbols))
    return f"{operator.index(symbols)}.."
