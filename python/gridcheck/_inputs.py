"""What users pass as a grid or a batch, in the few forms that the native module reads."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _columns
from ._native import Column

Batch: TypeAlias = "NDArray[Any] | Column | Sequence[object]"


def as_grid(grid: object, name: str, extracts: bool) -> object:
    """A string, a list, or a two-dimensional array of a native type."""
    if isinstance(grid, str | bytes | list | tuple) or extracts and not _is_array(grid):
        return grid
    if hasattr(grid, "as_py"):
        return grid
    if (column := _columns.as_column(grid)) is not None:
        return column[:]
    array = _as_array(grid, name)
    if array.ndim == 0:
        if isinstance(text := array.item(), str | bytes):
            return text
        raise TypeError(f"{name} must be an array, a list or a string, not {type(grid).__name__}")
    side = math.isqrt(array.size)
    is_uneven = array.ndim == 1 and is_numbers(array) and side**2 != array.size
    if array.ndim > 2 or array.size == 0 or is_uneven:
        raise ValueError(f"{name} has shape {array.shape}, but one grid is (N, N) or (N*N,)")
    if not is_numbers(array):
        return array.tolist()
    return native(array).reshape(array.shape if array.ndim == 2 else (side, side))


def as_batch(value: object, name: str, are_rectangles: bool = False) -> Batch:
    """Lists stay lists: NumPy would turn True into 1, and refuse ragged ones."""
    if isinstance(value, list | tuple):
        return value
    if isinstance(value, str | bytes):
        raise TypeError(f"{name} is one string, not a batch; put it in a list")
    if (column := _columns.as_column(value)) is not None:
        return column
    if not _is_array(value):
        if not isinstance(value, Iterable) or isinstance(value, Mapping | set | frozenset):
            raise TypeError(f"{name} must be an array or a list, not {type(value).__name__}")
        return list(value)
    array = _as_array(value, name)
    if are_rectangles and array.ndim == 3:
        return list(array)
    # pandas gives a column of nothing but missing replies as floats.
    is_missing = array.ndim == 1 and array.dtype.kind == "f" and np.isnan(array).all()
    has_cells = array.dtype.kind in "iuf" and not is_missing or array.ndim > 1
    if array.ndim == 0 or has_cells and array.shape != (0,):
        array_order(array, name)
    return array


def as_objects(piece: NDArray[Any] | Sequence[object]) -> Sequence[object]:
    """A slice of a batch as Python's own objects."""
    return piece.tolist() if isinstance(piece, np.ndarray) else piece


def array_order(array: NDArray[Any], name: str) -> int:
    match array.shape:
        case (_, rows, columns) if rows == columns > 0:
            return int(rows)
        case (_, cells) if math.isqrt(cells) ** 2 == cells > 0:
            return math.isqrt(cells)
    raise ValueError(f"{name} has shape {array.shape}, but a batch is (B, N, N) or (B, N*N)")


def native(piece: NDArray[Any]) -> NDArray[Any]:
    """The cells in a row, in a type that Rust has. Contiguous native ones are not copied."""
    size = max(piece.dtype.itemsize, 4 if piece.dtype.kind == "f" else 1)
    return np.require(piece, f"={piece.dtype.kind}{size}", ["C", "A", "E"]).reshape(-1)


def is_numbers(array: NDArray[Any]) -> bool:
    """Whether Rust has a type that holds its cells exactly. It has no long double, and no mask."""
    is_number = array.dtype.kind in "iuf" and array.dtype.itemsize <= 8
    return is_number and not isinstance(array, np.ma.MaskedArray)


def _is_array(value: object) -> bool:
    protocols = ("__array__", "__array_interface__", "__array_struct__")
    return isinstance(value, memoryview) or any(hasattr(value, name) for name in protocols)


def _as_array(value: object, name: str) -> NDArray[Any]:
    # Masked arrays keep their mask, since a masked cell is a blank.
    try:
        array = value if isinstance(value, np.ma.MaskedArray) else _columns.as_array(value)
    except RuntimeError as error:
        raise TypeError(f"{name} cannot be converted to an array: {error}") from error
    if array.dtype.kind not in "iufOUST":
        raise TypeError(f"{name} must hold integers, floats or strings, not {array.dtype}")
    return array
