//! Tells a batch from one flat grid that was given in its place.

use gridcheck_read::{Alphabet, Code, Message, square_root};

use super::judge::Judge;

/// What an item of a list is, as far as that shows whether it is one cell.
pub enum Scalar {
    Missing,
    Number(f64),
    Text(String),
}

/// Fails if each of N² items is one cell, as in `[1, 0, 0, 1]` or `["1", ".", ".", "1"]`. Each
/// cell would otherwise get a result of its own, and `"1"` is a valid grid.
///
/// An item that is a list or an object comes as `None`. Where `are_answers`, no text is a reason
/// to fail.
pub fn expect_batch(
    judge: &Judge,
    (name, count): (&str, usize),
    are_answers: bool,
    items: impl Iterator<Item = Option<Scalar>>,
) -> Result<(), Message> {
    let policy = judge.policy();
    let may_be_cells = !policy.rules().extract && policy.required_order() != Some(1);
    let Some(order) = square_root(count).filter(|&order| may_be_cells && order > 1) else {
        return Ok(());
    };
    let is_cell = |text: &str| is_cell(text, order, &policy.alphabet);
    let is_cell_number = |number: f64| number.abs() <= count as f64 || is_cell(&number.to_string());
    let mut has_filled_item = false;
    for item in items {
        match item {
            Some(Scalar::Missing) => {}
            Some(Scalar::Number(number)) if number.is_nan() => {}
            Some(Scalar::Text(text)) if text.is_empty() => {}
            Some(Scalar::Text(text)) if !are_answers && is_cell(&text) => has_filled_item = true,
            Some(Scalar::Number(number)) if is_cell_number(number) => has_filled_item = true,
            _ => return Ok(()),
        }
    }
    // A list of nothing but missing items may well be a batch of missing answers.
    match has_filled_item {
        true => Err(format!("{name} is one flat grid, not a batch; put it in a list").into()),
        false => Ok(()),
    }
}

/// A blank, a symbol of this order, or a number of up to two digits, which may be a wrong symbol.
fn is_cell(text: &str, order: usize, alphabet: &Alphabet) -> bool {
    /// The shortest packed grid past order 1 has four cells.
    const LONGEST_LABEL: usize = 3;
    let fits = |code: Code| usize::from(code) <= order;
    let is_small = text.len() <= 2 && text.bytes().all(|byte| byte.is_ascii_digit());
    let is_letter = text.parse().is_ok_and(|letter| fits(alphabet.packed_code(letter)));
    let is_label = alphabet.is_any() && text.chars().count() <= LONGEST_LABEL;
    fits(alphabet.code(text)) || is_small || is_letter || is_label
}
