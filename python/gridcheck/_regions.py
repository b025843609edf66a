"""Tells one map of jigsaw regions from a batch of them."""

from __future__ import annotations

from collections.abc import Sized

from ._inputs import Batch, as_batch, as_grid
from ._native import Judge


def with_map(judge: Judge, regions: object) -> Judge:
    """The judge with this map for all grids, if there is a map."""
    return judge if regions is None else judge.with_map(as_grid(regions, "regions", False))


def for_batch(
    judge: Judge, regions: object, count: int, order: int | None
) -> tuple[Judge, Batch | None]:
    """The judge, and the map of each of `count` grids unless they share one."""
    try:
        return with_map(judge, regions), None
    except ValueError:
        if isinstance(regions, str) or not isinstance(regions, Sized) or len(regions) != count:
            raise
        maps = as_batch(regions, "regions")
        if count > 0 and not any(judge.takes_map(each, order) for each in maps[:64]):
            raise
        return judge, maps
