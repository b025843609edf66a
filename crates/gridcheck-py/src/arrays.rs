//! Grids in NumPy arrays of numbers.

use std::sync::Arc;

use gridcheck::{Cell, Checker, Rules};
use gridcheck_judge::Policy;
use gridcheck_read::number::integer;
use gridcheck_read::{Alphabet, Batch, Cells, Grid, Mark, Symbols, WORD};
use numpy::{Element, PyArray1, PyArrayMethods, PyUntypedArray, PyUntypedArrayMethods};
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
    policy: &Policy,
    blanks: &[String],
    cells: Array,
    givens: Option<Array>,
    order: usize,
) -> PyResult<Option<Vec<bool>>> {
    if policy.searches()
        || policy.rectangle
        || policy.required_order().is_some_and(|required| required != order)
    {
        return Ok(None);
    }
    let rules = policy.rules(order, givens.is_some());
    let same_type = givens.is_none_or(|givens| {
        numpy::PyArrayDescrMethods::is_equiv_to(&givens.dtype(), &cells.dtype())
    });
    if let Some(checker) = for_values(rules.clone(), &policy.alphabet, blanks).filter(|_| same_type)
    {
        with_type!(cells, [u8, i8, u16, i16, u32, i32, u64, i64], cells => in_place(&checker, cells, givens).map(Some));
    }
    if !policy.alphabet.is_fixed() {
        return Ok(None);
    }
    let checker = Checker::new(rules).map_err(wrong_call)?;
    let (codes, givens) = (
        read(&policy.alphabet, cells)?,
        givens.map(|givens| read(&policy.alphabet, givens)).transpose()?,
    );
    if codes.mixes_blanks(0..codes.codes.len())
        || givens.iter().any(|own| own.mixes_blanks(0..own.codes.len()))
    {
        return Ok(None);
    }
    verdicts(cells.py(), &checker, &codes.codes, givens.as_ref().map(|givens| &givens.codes[..]))
        .map(Some)
}

/// A checker that takes the numbers as they are, if the symbols and blanks allow one.
fn for_values(rules: Rules, alphabet: &Alphabet, blanks: &[String]) -> Option<Checker> {
    let &Symbols::From(first) = alphabet.symbols() else { return None };
    let rules = blanks.iter().try_fold(rules.first_symbol(first), |rules, blank| {
        Some(rules.blank(integer(blank)?.try_into().ok()?))
    })?;
    Checker::new(rules).ok()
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
    verdicts(cells.py(), checker, cells.try_readonly()?.as_slice()?, givens)
}

fn verdicts<T: Cell>(
    py: Python,
    checker: &Checker,
    cells: &[T],
    givens: Option<&[T]>,
) -> PyResult<Vec<bool>> {
    let mut valid = vec![false; cells.len() / checker.order().pow(2)];
    let checked = py.detach(|| match givens {
        Some(givens) => checker.check_answers(cells, givens, &mut valid),
        None => checker.check_batch(cells, &mut valid),
    });
    checked.map(|()| valid).map_err(wrong_call)
}

pub fn batch(
    alphabet: &Alphabet,
    cells: Array,
    givens: Option<Array>,
    order: usize,
) -> PyResult<Batch> {
    let (py, area) = (cells.py(), order * order);
    let (cells, givens) =
        (read(alphabet, cells)?, givens.map(|givens| read(alphabet, givens)).transpose()?);
    Ok(py.detach(|| {
        let (mut batch, count) = (Batch::default(), cells.codes.len() / area);
        batch.reserve(count, order, givens.is_some());
        // How many words the grids so far had, and how many their puzzles.
        let mut words = [0; 2];
        for range in (0..count).map(|index| index * area..(index + 1) * area) {
            let given_codes = givens.as_ref().map(|givens| &givens.codes[range.clone()]);
            let mixes_blanks = |cells: &Cells| cells.mixes_blanks(range.clone());
            if alphabet.suits_batches()
                && !mixes_blanks(&cells)
                && !givens.as_ref().is_some_and(mixes_blanks)
                && batch.push_square(0, order, &cells.codes[range.clone()], given_codes)
            {
                continue;
            }
            let square = |all: &Cells, words: &mut usize| {
                let (start, mut cells) =
                    (Mark { codes: range.start, words: *words }, Cells::default());
                *words += all.codes[range.clone()].iter().filter(|&&code| code == WORD).count();
                cells.extend(all, start, Mark { codes: range.end, words: *words });
                Arc::new(Grid::square(cells, order))
            };
            let puzzle = givens.as_ref().map(|givens| square(givens, &mut words[1]));
            batch.push_grid(0, square(&cells, &mut words[0]), puzzle.as_ref(), alphabet);
        }
        batch
    }))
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
