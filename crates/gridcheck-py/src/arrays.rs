//! Grids in NumPy arrays of numbers.

use gridcheck::{Cell, Checker};
use gridcheck_read::{Alphabet, Cells};
use gridcheck_run::values::Judge;
use numpy::{
    Element, PyArray1, PyArrayDescrMethods, PyArrayMethods, PyUntypedArray, PyUntypedArrayMethods,
};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::errors::wrong_call;

pub type Array<'a, 'py> = &'a Bound<'py, PyUntypedArray>;

/// Evaluates `$body` with `$typed` as the array of its own type, and returns that if one matches.
macro_rules! with_type {
    ($array:expr, [$($item:ty),*], $typed:ident => $body:expr) => {$(
        if let Ok($typed) = $array.cast::<PyArray1<$item>>() {
            return $body;
        }
    )*};
}

/// The verdicts from the kernels, or `None` if the grids must be read into a batch.
pub fn check(
    judge: &Judge,
    cells: Array,
    givens: Option<Array>,
    order: usize,
) -> PyResult<Option<Vec<bool>>> {
    let has_one_type = givens.is_none_or(|givens| givens.dtype().is_equiv_to(&cells.dtype()));
    if has_one_type && let Some(checker) = judge.checker_for_numbers(order, givens.is_some()) {
        with_type!(cells, [u8, i8, u16, i16, u32, i32, u64, i64], cells => in_place(&checker, cells, givens).map(Some));
    }
    Ok(None)
}

fn in_place<T: Cell + Element>(
    checker: &Checker,
    cells: &Bound<PyArray1<T>>,
    givens: Option<Array>,
) -> PyResult<Vec<bool>> {
    let givens = givens
        .map(|givens| PyResult::Ok(givens.cast::<PyArray1<T>>()?.try_readonly()?))
        .transpose()?;
    let givens = givens.as_ref().map(|givens| givens.as_slice()).transpose()?;
    let (py, cells) = (cells.py(), cells.try_readonly()?);
    let cells = cells.as_slice()?;
    let mut valid = vec![false; cells.len() / checker.order().pow(2)];
    let checked = py.detach(|| match givens {
        Some(givens) => checker.check_answers(cells, givens, &mut valid),
        None => checker.check_batch(cells, &mut valid),
    });
    checked.map(|()| valid).map_err(wrong_call)
}

/// The cells of a flat, contiguous array of a native type.
pub fn read(alphabet: &Alphabet, array: Array) -> PyResult<Cells> {
    fn each<T: Element + Copy + Sync>(
        array: &Bound<PyArray1<T>>,
        push: impl Fn(T, &mut Cells) + Sync,
    ) -> PyResult<Cells> {
        let items = array.try_readonly()?;
        let items = items.as_slice()?;
        let mut cells = Cells { codes: Vec::with_capacity(items.len()), ..Cells::default() };
        array.py().detach(|| items.iter().for_each(|&item| push(item, &mut cells)));
        Ok(cells)
    }
    if let (Ok(bytes), Some(offset)) = (array.cast::<PyArray1<u8>>(), alphabet.offset()) {
        let codes: Vec<_> = bytes
            .try_readonly()?
            .as_slice()?
            .iter()
            .map(|&byte| u16::from(byte) + offset)
            .collect();
        return Ok(Cells::from_codes(codes));
    }
    with_type!(array, [u8, i8, u16, i16, u32, i32, u64, i64], array => each(array, |item, cells| alphabet.push_integer(item.into(), cells)));
    with_type!(array, [f32], array => each(array, |item, cells| alphabet.push_float(item.into(), cells)));
    with_type!(array, [f64], array => each(array, |item, cells| alphabet.push_float(item, cells)));
    Err(PyTypeError::new_err(format!("cannot read an array of {}", array.dtype())))
}
