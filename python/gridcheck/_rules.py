"""The rule keywords, and the native judge for a set of them."""

from __future__ import annotations

import functools
import json
import numbers
import operator
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Literal, TypeAlias, TypedDict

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
    clues: object
    """Such as ``"cage 3 r1c1 r1c2"``, or a list. For a batch, one string, or an item for each."""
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
    no_solution: str | None
    """An answer with this text claims that its puzzle cannot be completed."""
    max_steps: int | None
    """The budget of a search."""
    order: int | None
    """A grid of any other order is invalid."""
    extract: bool
    """Grids and puzzles lie inside other text, or in the last of a list of chat messages."""
    answer_after: str | None
    """In a reply, only what follows the last such text counts. It implies `extract`."""


Question: TypeAlias = 'Literal["check", "search"] | dict[Literal["orthogonal"], int]'


def judge_for(rules: Rules, question: Question = "check") -> Judge:
    """The judge for these keywords, which has yet to be given any regions or clues."""
    if unknown := rules.keys() - Rules.__annotations__.keys():
        known = ", ".join(Rules.__annotations__)
        raise TypeError(f"unknown keyword {min(unknown)!r}; the rule keywords are {known}")
    given = {name: value for name, value in rules.items() if value is not None}
    apart = {"maps": "regions" in given, "clues": "clues" in given}
    given = {name: value for name, value in given.items() if name not in ("regions", "clues")}
    plain = {_camel_case(name): _PLAIN.get(name, bool)(value) for name, value in given.items()}
    return _judge(json.dumps(plain), json.dumps(question), json.dumps(apart))


def at_least(least: int, name: str, value: int | None) -> int | None:
    if value is None:
        return None
    if not isinstance(value, numbers.Integral):
        raise TypeError(f"{name} must be an integer, not {value!r}")
    if not least <= value < 2**64:
        raise ValueError(f"{name} must be at least {least} and below 2**64, not {value}")
    return operator.index(value)


def limit(value: int) -> int:
    """The most solutions to count or to list."""
    if (checked := at_least(1, "limit", value)) is None:
        raise TypeError("limit must be an integer, not None")
    return checked


_judge = functools.lru_cache(maxsize=32)(Judge)


@functools.cache
def _camel_case(name: str) -> str:
    first, *others = name.split("_")
    return first + "".join(map(str.title, others))


def _box(box: tuple[int, int] | str) -> str:
    if isinstance(box, str):
        return box
    if not isinstance(box, Sequence) or len(box) != 2:
        raise TypeError(f"box must be a pair of rows and columns, not {box!r}")
    return f"{box[0]}x{box[1]}"


def _symbols(symbols: int | str | Iterable[object]) -> str | list[str]:
    if isinstance(symbols, str):
        return symbols
    if isinstance(symbols, Iterable):
        return list(map(label, symbols))
    return f"{operator.index(symbols)}.."


def _blanks(blank: object) -> list[str]:
    blanks = blank if isinstance(blank, list | tuple | set | frozenset) else [blank]
    return [label(each) for each in blanks if each is not None]


# How the value of a keyword becomes one that JSON can hold. Any other keyword is a switch.
_PLAIN: dict[str, Callable[[Any], object]] = {
    "answer_after": lambda text: text,
    "blank": _blanks,
    "box": _box,
    "max_steps": functools.partial(at_least, 0, "max_steps"),
    "no_solution": label,
    "order": functools.partial(at_least, 1, "order"),
    "require": lambda names: names if isinstance(names, str) else list(names),
    "symbols": _symbols,
}
