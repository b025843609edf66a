//! Names a flag that was probably left out. A hint never changes a verdict.

use std::collections::{BTreeMap, BTreeSet};

use gridcheck::Checker;
use gridcheck_read::{BLANK, Symbols, WORD, commonest, quote, square_root};

use crate::case::Case;
use crate::policy::{Boxes, Policy};

/// The first hint for each flag.
#[derive(Default)]
pub struct Hints(BTreeMap<&'static str, String>);

impl Hints {
    /// Looks at an invalid case. `is_table` if it was read as rows of text, which may have labels.
    pub fn consider(&mut self, case: &Case, is_table: bool, policy: &Policy) {
        let mut add = |flag, hint: Option<String>| {
            _ = hint.map(|hint| _ = self.0.entry(flag).or_insert(hint))
        };
        // A model's mistakes are not the user's, so no flag would help.
        if policy.extract && case.givens.is_some() {
            return;
        }
        if let Some(hint) = labels(case, policy).filter(|_| is_table) {
            return add("labels", Some(hint));
        }
        add("order", other_order(case, policy).filter(|_| !policy.extract));
        add("blank", undeclared_blank(case));
        let Some(order) = case.grid.order() else { return };
        let symbols = other_symbols(case, order, policy);
        let has_blanks = case.grid.cells.codes.contains(&BLANK)
            && !policy.allows_blanks(false)
            && case.givens.is_none();
        let is_puzzle = has_blanks && symbols.as_ref().is_none_or(|&(_, is_certain)| !is_certain);
        add(
            "partial",
            is_puzzle.then(|| "if this is a puzzle, --partial allows its blanks".into()),
        );
        add("symbols", symbols.map(|(hint, _)| hint));
        add("box", turned_boxes(case, order, policy));
    }

    pub fn finish(
        self,
        policy: &Policy,
        orders: &BTreeSet<usize>,
    ) -> impl Iterator<Item = String> + use<> {
        let forgot_boxes = policy.boxes == Boxes::None && orders.contains(&9);
        let boxes =
            forgot_boxes.then(|| "boxes were not checked; for a Sudoku, add --sudoku".into());
        self.0.into_values().chain(boxes)
    }
}

fn other_order(case: &Case, policy: &Policy) -> Option<String> {
    let (widths, codes) = (&case.grid.widths, &case.grid.cells.codes);
    let (rows, width) = (widths.len(), commonest(widths.iter().copied())?);
    if policy.order.is_some() || width < 2 {
        return None;
    }
    let could_be_lines = |&order: &usize| {
        let large = codes.iter().filter(|&&code| usize::from(code) > order).count();
        let filled = codes.iter().filter(|&&code| code != BLANK).count();
        // A sparse puzzle of small symbols is a square as it stands.
        large == 0 && (rows != width || filled == codes.len() || order > 3)
            || rows != width && order > 3 && 2 * large < filled
    };
    match square_root(width).filter(could_be_lines) {
        Some(order) => Some(format!("if each line is a whole grid, give --order {order}")),
        None => (rows >= 2 * width && widths.iter().all(|&own| own == width))
            .then(|| format!("if these are several grids in a stack, give --order {width}")),
    }
}

/// The flags that would set aside a first row or column, if what is left is a square of symbols.
fn labels(case: &Case, policy: &Policy) -> Option<String> {
    let (grid, alphabet) = (&case.grid, &policy.alphabet);
    let (rows, width) = (grid.widths.len(), *grid.widths.last()?);
    let leaves_square = |top: usize, left: usize| {
        let order = rows - top;
        let start = grid.widths[..top].iter().sum();
        let mut inner =
            grid.cells.codes[start..].chunks(width.max(1)).flat_map(|row| row.iter().skip(left));
        order > 1
            && grid.widths[top..].iter().all(|&own| own == order + left)
            && policy.required_order().is_none_or(|required| required == order)
            && (alphabet.is_any() || inner.all(|&code| usize::from(code) <= order))
    };
    // A square is taken to have both only if it cannot be valid at its size.
    let has_other_size = || {
        let has_empty_corner =
            grid.cells.codes[0] == BLANK && !policy.allows_blanks(false) && !alphabet.is_any();
        has_empty_corner || policy.required_order().is_some()
    };
    if leaves_square(1, 0) {
        Some("there is one row too many; if the first is a header, give --header yes".into())
    } else if leaves_square(0, 1) {
        Some(
            "there is one column too many; if the first holds labels, give --row-labels yes".into(),
        )
    } else {
        (leaves_square(1, 1) && has_other_size()).then(|| {
            "if the first row and column are labels, give --header yes --row-labels yes".into()
        })
    }
}

/// The hint, and whether every cell fits it.
fn other_symbols(case: &Case, order: usize, policy: &Policy) -> Option<(String, bool)> {
    let (Symbols::From(first), cells) = (policy.alphabet.symbols(), &case.grid.cells) else {
        return None;
    };
    let numbers =
        || cells.codes.iter().filter(|&&code| code != WORD).map(|&code| usize::from(code));
    let mut seen = vec![false; numbers().max().unwrap_or(0) + 1];
    numbers().for_each(|code| seen[code] = true);
    let codes: Vec<usize> = (0..seen.len()).filter(|&code| seen[code]).collect();
    let words: BTreeSet<&str> = cells.words.iter().take(1 << 16).collect();
    let (low, high) = (*codes.first().unwrap_or(&0), *codes.last().unwrap_or(&0));
    if words.is_empty()
        && codes.len() == order
        && high - low + 1 == order
        && low != 1
        && (low > 0 || *first == 1)
        && order > 1
    {
        let start = i128::from(*first) + low as i128 - 1;
        // A blank could be a 0 only if there are as many as of any symbol, and blanks are at fault.
        let may_be_zero = cells.blanks() == order && !policy.allows_blanks(false);
        let hint = format!("the symbols seem to start at {start}; if so, give --symbols {start}..");
        return (low > 0 || may_be_zero).then_some((hint, true));
    }
    let labels = codes.iter().filter(|&&code| code > 0).count() + words.len();
    let non_symbols = codes.iter().filter(|&&code| code > order).count() + words.len();
    (labels == order && non_symbols > 1).then(|| {
        (format!("to take these {order} labels as the symbols, give --symbols any"), false)
    })
}

fn undeclared_blank(case: &Case) -> Option<String> {
    let words = &case.puzzle().cells.words;
    let word = words.iter().next().filter(|&first| words.iter().all(|word| word == first))?;
    let is_likely = (words.len() > 1 || word == "-1") && word.len() <= 4;
    is_likely.then(|| format!("if {0} stands for a blank, give --blank {0}", quote(word)))
}

fn turned_boxes(case: &Case, order: usize, policy: &Policy) -> Option<String> {
    let rules = policy.rules(order, case.givens.is_some());
    let asked = Checker::new(rules.clone()).ok()?;
    let (rows, columns) = asked.box_shape().filter(|(rows, columns)| rows != columns)?;
    let codes = &case.grid.cells.codes;
    let fits =
        Checker::new(rules.boxes(columns, rows)).ok()?.is_valid(codes) && !asked.is_valid(codes);
    fits.then(|| {
        format!("the boxes hold the other way round; if that is meant, give --box {columns}x{rows}")
    })
}
