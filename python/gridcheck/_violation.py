"""One reason why a grid is invalid."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, kw_only=True)
class Violation:
    """A broken rule and its place, with the fields of the command's JSON output.

    Positions and unit numbers count from 0, in the message too.
    """

    rule: str
    """``no-grid``, ``shape``, ``symbol``, ``blank``, ``duplicate``, ``given``, ``no-solution``,
    ``several-solutions``, ``wrong-entry``, ``redundant``, or a property such as ``group``."""
    cells: list[tuple[int, int]]
    """The row and column of each cell at fault. May be empty."""
    unit: str | None
    """For a duplicate: ``row``, ``column``, ``box``, ``diagonal``, ``region`` and so on."""
    number: int | None
    """The number of that unit."""
    symbol: str | None
    """What the cells hold."""
    expected: str | None
    """The given that was changed, or the symbol that belongs in the cell."""
    solutions: list[list[list[int]]] | list[list[list[str]]] | None
    """Two solutions that differ, as lists of rows."""
    message: str

    def __str__(self) -> str:
        return self.message


def is_integer(text: str) -> bool:
    return re.fullmatch(r"0|-?[1-9][0-9]{0,99}", text) is not None


def from_fields(fields: dict[str, Any]) -> Violation:
    grids = fields["solutions"] or []
    cells = [cell for grid in grids for row in grid for cell in row]
    if cells and all(map(is_integer, cells)):
        fields["solutions"] = [[list(map(int, row)) for row in grid] for grid in grids]
    return Violation(**fields)
