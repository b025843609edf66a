"""Typed columns: a null is never a grid, and what cannot be converted raises."""

import datetime
import decimal

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import gridcheck

PACKED = "4213134221343421"
FLAT = [int(cell) for cell in PACKED]
ROWS = [FLAT[start : start + 4] for start in range(0, 16, 4)]
INT = pa.int8()


def with_nulls(item):
    return [item, None, None]


COLUMNS = {
    "dictionary": pa.array(with_nulls(PACKED)).dictionary_encode(),
    "chunked dictionary": pa.chunked_array([pa.array(with_nulls(PACKED)).dictionary_encode()]),
    "run ends": pa.RunEndEncodedArray.from_arrays([1, 3], pa.array([PACKED, None])),
    "fixed binary": pa.array(with_nulls(PACKED.encode()), pa.binary(16)),
    "list": pa.array(with_nulls(FLAT), pa.list_(INT)),
    "fixed list": pa.array(with_nulls(FLAT), pa.list_(INT, 16)),
    "nested list": pa.array(with_nulls(ROWS), pa.large_list(pa.list_(INT))),
    "decimal list": pa.array(with_nulls([decimal.Decimal(f"{n}.00") for n in FLAT])),
    "string scalars": list(pa.array(with_nulls(PACKED))),
    "list scalars": list(pa.array(with_nulls(ROWS))),
    "polars array": pl.Series(with_nulls(FLAT), dtype=pl.Array(pl.UInt8, 16)),
    "polars matrix": pl.Series(with_nulls(ROWS), dtype=pl.Array(pl.UInt8, (4, 4))),
    "polars list": pl.Series(with_nulls(ROWS)),
    "polars categorical": pl.Series(with_nulls(PACKED), dtype=pl.Categorical),
    "polars enum": pl.Series(with_nulls(PACKED), dtype=pl.Enum([PACKED])),
    "polars object": pl.Series(with_nulls(PACKED), dtype=pl.Object),
    "pandas category": pd.Series(with_nulls(PACKED), dtype="category"),
    "pandas list": pd.Series(with_nulls(FLAT), dtype=pd.ArrowDtype(pa.list_(INT))),
    "pandas dictionary": pd.Series(
        with_nulls(PACKED), dtype=pd.ArrowDtype(pa.dictionary(INT, pa.string()))
    ),
}


@pytest.mark.parametrize("name", COLUMNS)
def test_a_null_is_neither_a_grid_nor_an_empty_puzzle(name):
    column, expected = COLUMNS[name], [True, False, False]
    assert gridcheck.check_batch(column).tolist() == expected
    assert gridcheck.check_batch(column, partial=True).tolist() == expected
    assert gridcheck.check_batch([PACKED] * 3, givens=column).tolist() == expected


def test_a_column_of_a_pyarrow_that_has_no_streams(monkeypatch):
    def lacks_streams(value, name):
        return name != "__arrow_c_stream__" and hasattr(value, name)

    monkeypatch.setattr(gridcheck._columns, "hasattr", lacks_streams, raising=False)
    column = COLUMNS["chunked dictionary"]
    assert isinstance(gridcheck._columns.as_column(column), gridcheck._columns.Objects)
    assert gridcheck.check_batch(column).tolist() == [True, False, False]


def test_columns_of_nothing_but_nulls():
    for column in [pa.nulls(2), pl.Series([None, None])]:
        assert gridcheck.check_batch(column, partial=True).tolist() == [False, False]


def test_a_null_cell_is_a_blank():
    labels = pa.array(["A", None, None, "A"]).dictionary_encode()
    table = pa.table({"x": labels[:2], "y": labels[2:]})
    for grid in [labels, table, pl.from_arrow(table), pa.array([["A", None], [None, "A"]])]:
        assert gridcheck.is_valid(grid, symbols="any", partial=True)
        assert not gridcheck.is_valid(grid, symbols="any")


@pytest.mark.parametrize(
    "form", [lambda same: same, list, pl.from_arrow, pd.arrays.ArrowExtensionArray]
)
def test_an_arrow_tensor_is_read_only_if_it_holds_the_rows_of_a_square(form):
    def tensors(shape, permutation):
        kind = pa.fixed_shape_tensor(INT, shape, permutation=permutation)
        return form(pa.ExtensionArray.from_storage(kind, pa.array([FLAT], pa.list_(INT, 16))))

    for axes in [([4, 4], None), ([4, 4], [0, 1]), ([16], None)]:
        assert gridcheck.check_batch(tensors(*axes)).tolist() == [True]
    for axes in [([4, 4], [1, 0]), ([2, 8], None)]:
        with pytest.raises(TypeError, match="permuted or not square"):
            gridcheck.check_batch(tensors(*axes))


def test_columns_that_hold_no_grids_are_a_wrong_call():
    day = datetime.date(2020, 1, 2)
    for column in [pa.array([1, 2]), pa.array([True]), pa.array([day]), pl.Series([day])]:
        with pytest.raises((TypeError, ValueError)):
            gridcheck.check_batch(column)


@pytest.mark.parametrize("failure", [TypeError, RuntimeError])
def test_a_tensor_that_cannot_be_converted_raises(failure):
    class Tensor:
        shape = (4, 4)

        def __array__(self, *_, **__):
            raise failure("it is on another device")

    for grids in [Tensor(), [Tensor()], [[Tensor(), Tensor()]]]:
        for call in [gridcheck.check_batch, gridcheck.score, gridcheck.is_valid]:
            with pytest.raises(TypeError, match="another device"):
                call(grids)


def test_zero_is_a_blank_only_where_nothing_says_otherwise():
    puzzle = [[0, -1], [-1, 1]]
    for grid in [puzzle, np.array(puzzle), np.array(puzzle, float)]:
        assert not gridcheck.is_valid(grid, partial=True, blank=-1)
        assert gridcheck.is_valid(grid, partial=True, blank=[-1, 0])
        assert gridcheck.is_valid(grid, partial=True, blank=-1, symbols=0)
    assert not gridcheck.is_valid(np.array([[0, 2], [2, 1]]), partial=True, blank="x")

    doubtful = [[0, None, 0], [None, 1, None], [2, None, None]]
    for grid in [doubtful, np.array(doubtful, float), "0.0.1.2.."]:
        assert not gridcheck.is_valid(grid, partial=True)
        assert gridcheck.is_valid(grid, partial=True, blank=0)
        assert gridcheck.is_valid(grid, partial=True, symbols=1)
    assert not gridcheck.check_batch(np.array([doubtful], float), partial=True)[0]


def test_a_rectangle_has_two_rows():
    assert not gridcheck.is_valid([["No", "solution", "found"]], symbols="any", rectangle=True)
    assert not gridcheck.is_valid(np.array([[1]]), rectangle=True)
