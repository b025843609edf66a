"""The regions and clues of a puzzle, which all grids may share or each may have for itself."""

from __future__ import annotations

from collections.abc import Sized
from functools import cache

from ._inputs import Batch, as_batch, as_grid, as_objects
from ._native import Judge, Plan
from ._rules import Question, Rules, judge_for


def judge_for_one(rules: Rules, question: Question = "check") -> Judge:
    """The judge for one grid, with its regions and clues."""
    judge = judge_for(rules, question)
    if (regions := rules.get("regions")) is not None:
        judge = judge.with_map(as_grid(regions, "regions", False))
    return judge if rules.get("clues") is None else judge.with_clues(rules["clues"])


def plan_regions(plan: Plan, regions: object) -> Batch | None:
    """Tells the plan of the regions, and returns the map of each grid unless all share one."""
    if regions is None:
        return None
    try:
        whole = as_grid(regions, "regions", False)
    except ValueError as error:
        whole = error
    count = len(regions) if isinstance(regions, Sized) and not isinstance(regions, str) else None
    maps = cache(lambda: as_batch(regions, "regions"))
    plan.set_regions(whole, count, lambda index: as_objects(maps()[index : index + 1])[0])
    return maps() if plan.has_map_for_each else None


def plan_clues(plan: Plan, clues: object) -> Batch | None:
    """Tells the plan of the clues, and returns those of each grid unless all share them."""
    if clues is None:
        return None
    sets = None if isinstance(clues, str | bytes) else as_batch(clues, "clues")
    plan.set_clues(clues, None if sets is None else len(sets))
    return sets
