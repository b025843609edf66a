"""Which grids are the same in disguise."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _batch, _inputs, _native, _rules
from ._rules import Rules

if TYPE_CHECKING:
    from typing_extensions import Unpack

UpTo: TypeAlias = Literal["exact", "symbols", "isotopy", "symmetry", "paratopy"]


def find_repeats(
    grids: object,
    among: object = None,
    up_to: UpTo = "symmetry",
    *,
    among_regions: object = None,
    among_clues: object = None,
    threads: int | None = None,
    **rules: Unpack[Rules],
) -> NDArray[np.int64]:
    """Return for each grid the index of the first same grid in `among`, or else -1.

    Without `among`, it is the index of the first earlier grid that is the same. Grids are given as
    for `check_batch`. Blanks are allowed, and no rule is checked. Where each grid has its own
    `regions` or `clues`, those of `among` go in `among_regions` and `among_clues`.

    Raises ValueError for a malformed grid, and for one that spends `max_steps`.

    >>> find_repeats([[[1, 2], [0, 0]], [[1, 0], [0, 1]], [[0, 2], [0, 1]]]).tolist()
    [-1, -1, 0]
    """
    job = _job(grids, "grids", up_to, threads, rules)
    if among is None:
        if among_regions is not None or among_clues is not None:
            raise ValueError("among_regions and among_clues need among")
        return _native.find_repeats(_keys(job, "grids"), None)
    own = rules.copy()
    of_grids = (rules.get("regions"), rules.get("clues"))
    own["regions"], own["clues"] = job.plan.parts_of_among(of_grids, (among_regions, among_clues))
    others = _job(among, "among", up_to, threads, own)
    return _native.find_repeats(_keys(job, "grids"), _keys(others, "among"))


def canonical_keys(
    grids: object, up_to: UpTo = "symmetry", *, threads: int | None = None, **rules: Unpack[Rules]
) -> list[bytes]:
    """Return a key for each grid. Under the same keywords, only the same grids have equal keys.

    A key's first byte is the version of its format. Grids and errors are as for `find_repeats`.

    >>> one, other = canonical_keys([[[1, 2], [2, 1]], [[2, 1], [1, 2]]], "symbols")
    >>> one == other, one[0]
    (True, 1)
    """
    pieces = _keys(_job(grids, "grids", up_to, threads, rules), "grids")
    return [key for piece in pieces for key in piece.to_list()]


def _job(grids: object, name: str, up_to: UpTo, threads: int | None, rules: Rules) -> _batch.Job:
    if not isinstance(up_to, str):
        raise TypeError(f'up_to must be a string such as "isotopy", not {up_to!r}')
    judge, batch = _rules.judge_for(rules).comparing(up_to), _inputs.as_batch(grids, name)
    return _batch.Job(judge, batch, None, rules, _rules.at_least(1, "threads", threads))


def _keys(job: _batch.Job, name: str) -> list[_native.Keys]:
    """The keys of each piece, in order."""
    pieces: dict[int, _native.Keys] = {}

    def work(part: slice) -> None:
        pieces[part.start] = job.read(part).keys(name, part.start, job.stop)

    job.run(work)
    return [pieces[start] for start in sorted(pieces)]
