//! Names a setting that was probably left out. A hint never changes a verdict.

use std::collections::{BTreeMap, BTreeSet};

use gridcheck::Checker;
use gridcheck_read::{
    BLANK, Choice, Hint, Message, Phrase, Setting, Symbols, WORD, are_label_pairs, commonest, give,
    message, quote, square_root,
};

use crate::judge::Case;
use crate::looks::{self, Rows, SUDOKU_ORDER};
use crate::policy::Policy;

/// `lead` is the sentence up to the word "give".
fn advise(lead: &str, choice: impl Into<Choice>) -> Message {
    message![lead, " ", give(choice)]
}

#[derive(Default)]
pub struct Hints {
    /// From the first source that has failures and a layout in doubt.
    of_layout: Vec<Hint>,
    /// The first hint for each setting.
    of_rules: BTreeMap<Option<Setting>, Message>,
}

impl Hints {
    /// Takes the hints in the plan of a source that has failures. Extracting is suggested only if
    /// some of it could not be read.
    pub fn consider_layout(&mut self, hints: &[Hint], has_unreadable: bool) {
        if self.of_layout.is_empty() {
            self.of_layout
                .extend(hints.iter().filter(|&&hint| hint != Hint::Extract || has_unreadable));
        }
    }

    /// Looks at an invalid case. `is_table` if it was read as rows of text, which may have labels.
    pub fn consider(&mut self, case: &Case, is_table: bool, policy: &Policy) {
        let mut add = |hint: Option<Message>| {
            let Some(hint) = hint else { return };
            let setting = hint.advice().next().map(|choice| choice.setting);
            self.of_rules.entry(setting).or_insert(hint);
        };
        // A model's mistakes are not the user's, so no setting would help.
        if policy.rules().extract && case.givens.is_some() || case.claims_no_solution {
            return;
        }
        let is_square = case.grid.order().is_some();
        if let Some(hint) = label_pairs(case, policy) {
            return add(Some(hint));
        }
        let rectangle = rectangle(case, policy);
        if let Some(hint) = labels(case, policy).filter(|_| is_table) {
            add(rectangle);
            return add(Some(hint));
        }
        let is_in_sheet = case.address((0, 0)).is_some() && !is_square && rectangle.is_none();
        let part = || {
            let advice = advise("if the grid lies in other cells,", Setting::Range);
            advice.then(" and its corners, such as B3:J11")
        };
        add((is_in_sheet && !policy.rules().rectangle).then(part));
        add(rectangle);
        add(other_order(case, policy)
            .filter(|_| !policy.rules().extract && !policy.rules().rectangle));
        if policy.alphabet.has_pairs() {
            return;
        }
        add(undeclared_blank(case));
        let Some(order) = case.grid.width().filter(|_| is_square || policy.rules().rectangle)
        else {
            return;
        };
        let symbols = other_symbols(case, order, policy);
        let has_blanks = case.grid.cells.codes.contains(&BLANK)
            && !policy.allows_blanks(false)
            && case.givens.is_none()
            && policy.allows(|rules| rules.partial = true);
        let is_puzzle = has_blanks && symbols.as_ref().is_none_or(|&(_, is_certain)| !is_certain);
        add(is_puzzle.then(|| advise("if this is a puzzle with blanks,", Setting::Partial)));
        add(symbols.map(|(hint, _)| hint));
        add(turned_boxes(case, order, policy));
    }

    pub fn finish(self, policy: &Policy, orders: &BTreeSet<usize>) -> Vec<Message> {
        // While the layout is in doubt, what the rules make of it says little.
        if !self.of_layout.is_empty() {
            return self.of_layout.into_iter().map(Message::from).collect();
        }
        let is_plain = !policy.has_boxes() && !policy.has_further_rules();
        let boxes = (is_plain && orders.contains(&SUDOKU_ORDER))
            .then(|| advise("boxes were not checked; for a Sudoku,", Setting::Sudoku));
        self.of_rules.into_values().chain(boxes).collect()
    }
}

/// The cells as text, for a grid that is small enough to be looked at so.
fn texts(case: &Case, policy: &Policy) -> Option<Rows> {
    let is_small = case.grid.cells.codes.len() <= looks::MOST_CELLS;
    is_small.then(|| looks::cell_rows(case, false, policy))
}

/// For a grid that is not square, and whose rows all hold the same symbols once each. It may
/// still have its header and its row labels.
fn rectangle(case: &Case, policy: &Policy) -> Option<Message> {
    let (rows, width) = (case.grid.widths.len(), case.grid.width()?);
    if policy.rules().rectangle || rows == width || !policy.allows(|rules| rules.rectangle = true) {
        return None;
    }
    let texts = texts(case, policy)?;
    let leaves_rectangle = |(top, left): (usize, usize)| {
        rows > 2 * top && rows - top != width - left && looks::has_whole_rows(&texts, (top, left))
    };
    ([(0, 0), (1, 0), (1, 1)].into_iter().any(leaves_rectangle))
        .then(|| advise("if the grid need not be square,", Setting::Rectangle))
}

fn label_pairs(case: &Case, policy: &Policy) -> Option<Message> {
    let may_have_pairs = !policy.alphabet.has_pairs() && !policy.allows_blanks(false);
    let order = case.grid.order().filter(|_| may_have_pairs)?;
    are_label_pairs(texts(case, policy)?.iter().flatten().map(|text| &**text), order)
        .then(|| Hint::Graeco.into())
}

fn other_order(case: &Case, policy: &Policy) -> Option<Message> {
    let (widths, codes) = (&case.grid.widths, &case.grid.cells.codes);
    let (rows, width) = (widths.len(), commonest(widths.iter().copied())?);
    if policy.order().is_some() || width < 2 {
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
        Some(order) => Some(advise("if each line is a whole grid,", Setting::Order.with(order))),
        None => (rows >= 2 * width && widths.iter().all(|&own| own == width))
            .then(|| advise("if these are several grids in a stack,", Setting::Order.with(width))),
    }
}

/// The settings that would set aside a first row or column, if what is left is a grid of symbols.
fn labels(case: &Case, policy: &Policy) -> Option<Message> {
    let (grid, alphabet) = (&case.grid, &policy.alphabet);
    let (rows, width) = (grid.widths.len(), *grid.widths.last()?);
    let leaves_grid = |top: usize, left: usize| {
        let order = width.saturating_sub(left);
        let start = grid.widths[..top].iter().sum();
        let inner =
            grid.cells.codes[start..].chunks(width.max(1)).flat_map(|row| row.iter().skip(left));
        let are_symbols = |code: &u16| {
            (usize::from(policy.rules().rectangle)..=order).contains(&usize::from(*code))
        };
        // Any height suits a rectangle, so only an edge that holds no symbols shows that it is one.
        let has_shape = match policy.rules().rectangle {
            true => {
                rows > top + 1 && !grid.cells.codes.iter().all(are_symbols) && !alphabet.is_any()
            }
            false => rows - top == order,
        };
        order > 1
            && has_shape
            && grid.widths[top..].iter().all(|&own| own == width)
            && policy.required_order().is_none_or(|required| required == order)
            && (alphabet.is_any() || inner.clone().all(are_symbols))
    };
    // A square is taken to have both only if it cannot be valid at its size.
    let has_other_size = || {
        let has_empty_corner = grid.cells.gaps.first() == Some(&0)
            && !policy.allows_blanks(false)
            && !alphabet.is_any();
        has_empty_corner || policy.required_order().is_some() || policy.rules().rectangle
    };
    let (header, row_labels) = (Setting::Header.with("yes"), Setting::RowLabels.with("yes"));
    if leaves_grid(1, 0) {
        Some(advise("if the first row is a header,", header))
    } else if leaves_grid(0, 1) {
        Some(advise("if the first column holds labels,", row_labels))
    } else {
        (leaves_grid(1, 1) && (has_other_size() || has_whole_rows_inside(case, policy))).then(
            || {
                message![
                    "if the first row and column are labels, ",
                    Phrase::Give(vec![header, row_labels])
                ]
            },
        )
    }
}

/// Whether all rows hold the same symbols once each, but for the first row and column.
fn has_whole_rows_inside(case: &Case, policy: &Policy) -> bool {
    // A square of order 3 has such rows by chance.
    let is_large = case.grid.order().is_some_and(|order| order > 3);
    is_large && texts(case, policy).is_some_and(|texts| looks::has_whole_rows(&texts, (1, 1)))
}

/// The hint, and whether every cell fits it.
fn other_symbols(case: &Case, order: usize, policy: &Policy) -> Option<(Message, bool)> {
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
        let lead = format!("the symbols seem to start at {start}; if so,");
        let hint = advise(&lead, Setting::Symbols.with(format!("{start}..")));
        return (low > 0 || may_be_zero).then_some((hint, true));
    }
    let labels = codes.iter().filter(|&&code| code > 0).count() + words.len();
    let non_symbols = codes.iter().filter(|&&code| code > order).count() + words.len();
    (labels == order && non_symbols > 1).then(|| {
        (
            advise(
                &format!("to take these {order} labels as the symbols,"),
                Setting::Symbols.with("any"),
            ),
            false,
        )
    })
}

fn undeclared_blank(case: &Case) -> Option<Message> {
    let word = looks::likely_blank(case.puzzle().cells.words.iter())?;
    Some(advise(&format!("if {} stands for a blank,", quote(word)), Setting::Blank.with(word)))
}

fn turned_boxes(case: &Case, order: usize, policy: &Policy) -> Option<Message> {
    let rules = policy.for_square(order, case.givens.is_some());
    let asked = Checker::new(rules.clone()).ok()?;
    let (rows, columns) = asked.box_shape().filter(|(rows, columns)| rows != columns)?;
    let codes = &case.grid.cells.codes;
    let fits =
        Checker::new(rules.boxes(columns, rows)).ok()?.is_valid(codes) && !asked.is_valid(codes);
    fits.then(|| {
        advise(
            "the boxes hold the other way round; if that is meant,",
            Setting::Box.with(format!("{columns}x{rows}")),
        )
    })
}
