"""One reason why a grid is invalid."""

from __future__ import annotations

import json
from dataclasses import dataclass, fields


@dataclass(frozen=True, kw_only=True)
class Violation:
    """A broken rule and its place, with the fields of the command's JSON output.

    Positions and unit numbers count from 0, in the message too.
    """

    rule: str
    """``no-grid``, ``shape``, ``symbol``, ``blank``, ``duplicate``, ``given``, ``no-solution``,
    ``several-solutions``, ``wrong-entry``, ``redundant``, ``clue``, ``has-solution``, or a
    property such as ``group``."""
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
    clue: str | None = None
    """The text of the clue that is broken."""
    solution: list[list[int]] | list[list[str]] | None = None
    """A solution of a puzzle that the answer says has none."""
    message: str

    def __str__(self) -> str:
        return self.message


def from_json(text: str) -> Violation:
    found = json.loads(text)
    found["cells"] = list(map(tuple, found["cells"]))
    return Violation(**{field.name: found.get(field.name) for field in fields(Violation)})
