"""Columns and tables of PyArrow, Polars and Arrow-backed pandas, with their nulls intact.

``numpy.asarray`` would turn a null into a dictionary's last category, or into a row of blanks.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._native import Column, refuse_odd_tensors


class Objects(Sequence[object]):
    """A column whose items become Python objects one piece at a time."""

    def __init__(self, column: Any) -> None:
        self._column = column

    def __len__(self) -> int:
        return len(self._column)

    def __getitem__(self, part: Any) -> Any:
        return _to_list(self._column[part])


def as_column(value: Any) -> Column | Objects | None:
    """Strings where they lie, and other items as objects. None for what NumPy holds exactly."""
    if _library(value) == "pandas":
        # Any other column of pandas would be converted first, which may fail.
        if getattr(getattr(value, "dtype", None), "storage", None) != "pyarrow":
            return None
        value = getattr(value, "array", value).__arrow_array__()
    refuse_odd_tensors(value)
    if _library(value) == "pyarrow":
        import pyarrow

        value = pyarrow.chunked_array([value]) if isinstance(value, pyarrow.Array) else value
        # Before PyArrow 16 a column has no stream, so its strings are objects too.
        if isinstance(value, pyarrow.ChunkedArray) and not hasattr(value, "__arrow_c_stream__"):
            return Objects(value) if _has_objects(value) else None
    if _is_table(value) or not hasattr(value, "__arrow_c_stream__"):
        return None
    if _library(value) == "polars" and str(value.dtype) == "Object":
        return Objects(value)
    if (strings := Column.from_stream(value.__arrow_c_stream__())) is not None:
        return strings
    return Objects(value) if _has_objects(value) else None


def as_array(value: Any) -> NDArray[Any]:
    """As ``numpy.asarray``, but a table with anything but numbers keeps each cell as it is."""
    if not _is_table(value) or _library(value) not in ("pyarrow", "polars"):
        return np.asarray(value)
    columns = value.get_columns() if _library(value) == "polars" else value.columns
    if all(as_column(column) is None for column in columns):
        return np.asarray(value)
    cells = np.empty((len(value), len(columns)), object)
    for place, column in enumerate(columns):
        cells[:, place] = np.fromiter(_to_list(column), object, len(value))
    return cells


def _has_objects(column: Any) -> bool:
    """Whether its items are lists, structs, categories or nulls, and not plain scalars."""
    if _library(column) == "pyarrow":
        from pyarrow import types

        is_scalar = types.is_primitive(column.type) or types.is_decimal(column.type)
        return types.is_null(column.type) or not is_scalar
    if _library(column) != "polars":
        return hasattr(column, "to_pylist")
    kind = column.dtype.base_type().__name__
    if kind == "Array":
        # Arrays of numbers with no null at any depth are a batch that NumPy holds in place.
        array = np.asarray(column)
        return array.dtype.kind not in "iuf" or bool(array.size and np.isnan(array.min()))
    return kind in ("List", "Struct", "Categorical", "Enum", "Null")


def _to_list(column: Any) -> list[object]:
    items: list[object] = column.to_pylist() if hasattr(column, "to_pylist") else column.to_list()
    return items


def _is_table(value: object) -> bool:
    return hasattr(value, "columns")


def _library(value: object) -> str:
    return type(value).__module__.partition(".")[0]
