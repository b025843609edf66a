"""The regions and clues of a puzzle, which all grids may share or each may have for itself."""

from __future__ import annotations

from collections.abc import Sized

from ._inputs import Batch, as_batch, as_grid
from ._native import Judge
from ._rules import Question, Rules, judge_for


def judge_for_one(rules: Rules, question: Question = "check") -> Judge:
    """The judge for one grid, with its regions and clues."""
    judge = _with_map(judge_for(rules, question), rules.get("regions"))
    return judge if rules.get("clues") is None else judge.with_clues(rules["clues"])


def share_regions(
    judge: Judge, regions: object, count: int, order: int | None
) -> tuple[Judge, Batch | None]:
    """The judge, and the map of each of `count` grids unless they share one."""
    try:
        return _with_map(judge, regions), None
    except ValueError:
        if isinstance(regions, str) or not isinstance(regions, Sized) or len(regions) != count:
            raise
        maps = as_batch(regions, "regions")
        if count > 0 and not any(judge.takes_map(each, order) for each in maps[:64]):
            raise
        return judge, maps


def share_clues(judge: Judge, clues: object, count: int) -> tuple[Judge, Batch | None]:
    """The judge, and the clues of each of `count` grids unless they share one string."""
    if clues is None:
        return judge, None
    if isinstance(clues, str | bytes):
        return judge.with_clues(clues), None
    sets = as_batch(clues, "clues")
    if len(sets) != count:
        message = f"there are {count} grids, but {len(sets)} items in clues"
        raise ValueError(f"{message}; clues for all grids are one string")
    return judge, sets


def _with_map(judge: Judge, regions: object) -> Judge:
    return judge if regions is None else judge.with_map(as_grid(regions, "regions", False))
