//! Why a case is invalid, in the user's own symbols and in words.

use gridcheck::{Rule, Solutions, Unit, Violation};
use gridcheck_read::number::is_number;
use gridcheck_read::{Alphabet, BLANK, Code, Symbols, commonest, counted, quote};

use crate::case::{Case, Outcome};
use crate::policy::Checkers;

/// The most cells or symbols that one sentence lists.
const LISTED: usize = 6;

/// A violation as it is shown. Its positions count from 0.
#[derive(Clone, Debug, Default)]
pub struct Finding {
    pub rule: &'static str,
    pub cells: Vec<(usize, usize)>,
    pub unit: Option<(Unit, usize)>,
    pub symbol: Option<String>,
    pub expected: Option<String>,
    /// Two solutions that differ, as rows of symbols.
    pub solutions: Option<[Vec<Vec<String>>; 2]>,
    pub message: String,
}

#[derive(Clone, Copy)]
struct Wording<'a> {
    case: &'a Case,
    alphabet: &'a Alphabet,
    /// The number that messages give to the first row.
    base: usize,
}

/// The reasons for an invalid outcome, found one by one. Their messages count from `base`.
pub fn findings<'a>(
    case: &'a Case,
    outcome: &'a Outcome,
    checkers: &'a mut Checkers,
    base: usize,
) -> Box<dyn Iterator<Item = Finding> + 'a> {
    let Outcome::Invalid(solutions) = outcome else { return Box::new(std::iter::empty()) };
    let policy = checkers.policy;
    let words = Wording { case, alphabet: &policy.alphabet, base };
    if case.grid.widths.is_empty() {
        let message = "there is no grid where the answer should be".into();
        return Box::new(std::iter::once(Finding {
            rule: "no-grid",
            message,
            ..Finding::default()
        }));
    }
    let Some(checker) = case.checker(checkers) else {
        return Box::new(words.shape(case.required_order(policy)));
    };
    let cells = &case.grid.cells.codes;
    let of_search = solutions.iter().map(move |found| words.solutions(found));
    let word = move |violation: Violation| words.violation(&violation);
    match &case.givens {
        Some(givens) => Box::new(
            of_search.chain(checker.answer_violations(cells, &givens.cells.codes).map(word)),
        ),
        None => Box::new(of_search.chain(checker.violations(cells).map(word))),
    }
}

impl<'a> Wording<'a> {
    fn shape(self, required: Option<usize>) -> impl Iterator<Item = Finding> + use<'a> {
        let widths = &self.case.grid.widths;
        let finding = |message| Finding { rule: "shape", message, ..Finding::default() };
        let (rows, usual) = (widths.len(), commonest(widths.iter().copied()).unwrap_or(0));
        // Blame the odd rows if some rows are as long as the grid is tall.
        let width = if widths.contains(&rows) && rows <= 2 { rows } else { usual };
        let size = format!("the grid has {} of {}", counted(rows, "row"), counted(width, "cell"));
        let whole = match required {
            Some(order) if (rows, width) != (order, order) => {
                Some(format!("{size}, not {order} of {order}"))
            }
            _ if rows != width => Some(format!("{size}, so it is not square")),
            _ => {
                self.case.grid.order().map(|_| format!("{size}, which these rules cannot apply to"))
            }
        };
        let ragged = widths.iter().enumerate().filter(move |&(_, &own)| own != width).map(
            move |(row, &own)| {
                format!("row {} has {}, not {width}", row + self.base, counted(own, "cell"))
            },
        );
        ragged.chain(whole).map(finding)
    }

    fn violation(&self, violation: &Violation) -> Finding {
        let (case, cells) = (self.case, violation.cells().to_vec());
        let order = case.grid.widths.len();
        let (row, column) = cells.first().copied().unwrap_or_default();
        let index = row * order + column;
        let text = case.cell_text(index, false, self.alphabet);
        let place = format!("row {}, column {}", row + self.base, column + self.base);
        let mut expected = None;
        let (rule, message) = match (violation.rule(), violation.unit()) {
            (Rule::Blank, _) => ("blank", format!("{place} is blank")),
            (Rule::Given, _) => {
                let given = shown(expected.insert(case.cell_text(index, true, self.alphabet)));
                let now = match case.grid.cells.codes[index] {
                    BLANK => "is blank".into(),
                    _ => format!("holds {}", shown(&text)),
                };
                ("given", format!("{place} {now}, but the puzzle gives {given}"))
            }
            (Rule::Duplicate, Some(unit)) => ("duplicate", self.repeat(violation, unit, &text)),
            _ => {
                let symbols = match self.alphabet.symbols() {
                    Symbols::From(_) => {
                        format!(
                            "{} to {}",
                            self.alphabet.text(1),
                            self.alphabet.text(order as Code)
                        )
                    }
                    _ => self.symbols(1..order + 1),
                };
                ("symbol", format!("{place} holds {}, but the symbols are {symbols}", shown(&text)))
            }
        };
        let symbol = (case.grid.cells.codes[index] != BLANK).then_some(text);
        Finding { rule, cells, unit: violation.unit(), symbol, expected, solutions: None, message }
    }

    fn repeat(&self, violation: &Violation, (unit, number): (Unit, usize), text: &str) -> String {
        let cells =
            violation.cells().iter().map(|&(row, column)| (row + self.base, column + self.base));
        let places = match unit {
            Unit::Row => format!("columns {}", list(cells.map(|(_, column)| column.to_string()))),
            Unit::Column => format!("rows {}", list(cells.map(|(row, _)| row.to_string()))),
            _ => list(cells.map(|(row, column)| format!("row {row} column {column}"))),
        };
        let missing = match violation.missing() {
            [] => String::new(),
            codes => {
                let verb = if codes.len() == 1 { "is" } else { "are" };
                format!(
                    "; {} {verb} missing",
                    self.symbols(codes.iter().map(|&code| code as usize))
                )
            }
        };
        format!("{unit} {} repeats {} in {places}{missing}", number + self.base, shown(text))
    }

    fn solutions(&self, found: &Solutions) -> Finding {
        let Solutions::Several(one, other) = found else {
            let message = "the puzzle has no solution".into();
            return Finding { rule: "no-solution", message, ..Finding::default() };
        };
        let order = self.case.grid.widths.len();
        let differing = (0..one.len()).filter(|&index| one[index] != other[index]);
        let cells: Vec<_> = differing.map(|index| (index / order, index % order)).collect();
        let text = |&code: &i128| self.case.symbol_text(code as Code, self.alphabet);
        let rows = |codes: &Vec<i128>| {
            codes.chunks(order).map(|row| row.iter().map(text).collect()).collect()
        };
        let message = format!(
            "the puzzle has several solutions; two of them differ in {} cells",
            cells.len()
        );
        let solutions = Some([one, other].map(rows));
        Finding { rule: "several-solutions", cells, solutions, message, ..Finding::default() }
    }

    fn symbols(&self, codes: impl ExactSizeIterator<Item = usize>) -> String {
        list(codes.map(|code| shown(&self.case.symbol_text(code as Code, self.alphabet))))
    }
}

/// A short number as it is, and anything else in quotes.
fn shown(text: &str) -> String {
    if text.len() <= 24 && is_number(text) { text.into() } else { quote(text) }
}

fn list(items: impl ExactSizeIterator<Item = String>) -> String {
    let total = items.len();
    let mut items: Vec<String> = items.take(LISTED).collect();
    let last = if total > LISTED { Some(format!("{} more", total - LISTED)) } else { items.pop() };
    let last = last.unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}
