//! Puts one violation into words, with the user's own symbols and places.

use gridcheck::{Rule, Solutions, Unit};
use gridcheck_read::number::is_number;
use gridcheck_read::{BLANK, Code, Symbols, commonest, counted, quote, quote_line};

use super::case::Case;
use super::clashes::Clash;
use super::kind::Kind;
use super::outcome::Evidence;
use super::violation::{Place, Violation};
use crate::policy::Policy;

/// The most cells or symbols that one sentence lists.
const LISTED: usize = 6;

#[derive(Clone, Copy)]
pub struct Wording<'a> {
    pub case: &'a Case,
    pub policy: &'a Policy,
    /// The number that messages give to the first row.
    pub base: usize,
}

impl<'a> Wording<'a> {
    pub fn shape(self) -> impl Iterator<Item = Violation> + use<'a> {
        let (widths, is_square) = (&self.case.grid.widths, !self.policy.rules().rectangle);
        let (rows, usual) = (widths.len(), commonest(widths.iter().copied()).unwrap_or(0));
        // Blame the odd rows if some rows are as long as the grid is tall.
        let width = if is_square && widths.contains(&rows) && rows <= 2 { rows } else { usual };
        let size = format!("the grid has {} of {}", counted(rows, "row"), counted(width, "cell"));
        let whole = match self.case.required_order(self.policy) {
            Some(order) if is_square && (rows, width) != (order, order) => {
                Some(format!("{size}, not {order} of {order}"))
            }
            Some(order) if width != order => Some(format!("{size}, not of {order}")),
            _ if !is_square && rows == 1 => {
                Some(format!("{size}, but a rectangle has two rows or more"))
            }
            _ if is_square && rows != width => Some(format!("{size}, so it is not square")),
            _ => (widths.iter().all(|&own| own == width))
                .then(|| format!("{size}, which these rules cannot apply to")),
        };
        let ragged = widths.iter().enumerate().filter(move |&(_, &own)| own != width);
        let ragged = ragged.map(move |(row, &own)| {
            format!("row {} has {}, not {width}", self.row(row), counted(own, "cell"))
        });
        ragged.chain(whole).map(|message| Violation::new(Kind::Shape, Vec::new(), message))
    }

    pub fn repeated_cell(self, cell: Place, line: u64) -> Violation {
        let again = if line > 0 { format!(", again on line {line}") } else { String::new() };
        Violation::new(
            Kind::Shape,
            vec![cell],
            format!("{} is given twice{again}", self.place(cell)),
        )
    }

    pub fn no_pair(self, cell: Place) -> Violation {
        match self.symbol(cell) {
            None => self.at(Kind::Blank, cell, "is blank"),
            Some(_) => self.holding(Kind::Symbol, cell, "which is not a pair such as A1 or A/a"),
        }
    }

    pub fn violation(self, violation: &gridcheck::Violation) -> Violation {
        if let Some((clue, finding)) = violation.clue().zip(violation.finding()) {
            let message = format!("{} is broken: {finding}", quote_line(&clue.to_string()));
            let cells = violation.cells().to_vec();
            return Violation {
                clue: Some(clue.to_string()),
                ..Violation::new(Kind::Clue, cells, message)
            };
        }
        let (cells, rule) = (violation.cells(), Kind::of_rule(violation.rule()));
        let (first, alphabet) = (cells.first().copied().unwrap_or_default(), &self.policy.alphabet);
        let (text, mut expected) = (|at: usize| shown(&self.text(cells[at])), None);
        let holds = || format!("{} holds {}", self.place(first), text(0));
        let message = match (violation.rule(), violation.unit()) {
            (Rule::Blank, _) => format!("{} is blank", self.place(first)),
            (Rule::Given, _) => {
                let given = expected.insert(self.case.cell_text(self.index(first), true, alphabet));
                let now = self
                    .symbol(first)
                    .map_or(format!("{} is blank", self.place(first)), |_| holds());
                format!("{now}, but the puzzle gives {}", shown(given))
            }
            (Rule::Duplicate, Some(unit)) => self.repeat(violation, unit),
            (Rule::Reduced | Rule::Idempotent, _) => {
                let code = violation.expected().unwrap_or(1) as Code;
                let right = shown(expected.insert(self.case.symbol_text(code, alphabet)));
                let square = if rule == Kind::Reduced { "a reduced" } else { "an idempotent" };
                format!("{}, but {square} square has {right} there", holds())
            }
            (Rule::Group, _) => {
                let rank = |edge: usize, line: usize| {
                    self.case.elements.as_ref().map_or(line, |own| own[edge][line])
                };
                let ranks = [rank(0, cells[0].0), rank(1, cells[0].1), rank(1, cells[2].1)];
                let [a, b, c] = ranks.map(|rank| self.symbols(rank + 1..rank + 2));
                let (left, right) = (text(1), text(3));
                format!(
                    "({a}*{b})*{c} is {left}, but {a}*({b}*{c}) is {right}, so this is no group"
                )
            }
            (Rule::Symmetric, _) => {
                format!("{}, but {} holds {}", holds(), self.place(cells[1]), text(1))
            }
            (Rule::Balanced, _) => self.imbalance(cells),
            (Rule::Orthogonal, _) => {
                format!("the pair {} repeats in {}", text(0), self.places(cells))
            }
            _ => {
                let order = self.case.grid.widths[0];
                let symbols = match alphabet.symbols() {
                    Symbols::From(_) => {
                        format!("{} to {}", alphabet.text(1), alphabet.text(order as Code))
                    }
                    _ => self.symbols(1..order + 1),
                };
                format!("{}, but the symbols are {symbols}", holds())
            }
        };
        let (unit, number) = violation.unit().map(|(unit, at)| (unit.to_string(), at)).unzip();
        let symbol = self.symbol(first);
        Violation {
            unit,
            number,
            symbol,
            expected,
            ..Violation::new(rule, cells.to_vec(), message)
        }
    }

    fn repeat(self, violation: &gridcheck::Violation, (unit, number): (Unit, usize)) -> String {
        let (cells, text) = (violation.cells(), shown(&self.text(violation.cells()[0])));
        let places = match unit {
            _ if self.case.address(cells[0]).is_some() => self.places(cells),
            Unit::Row => format!("columns {}", list(cells.iter().map(|cell| self.column(cell.1)))),
            Unit::Column => format!("rows {}", list(cells.iter().map(|cell| self.row(cell.0)))),
            _ => self.places(cells),
        };
        let map = self.case.regions.as_deref().or(self.policy.shared_map());
        let name = match (unit, map) {
            (Unit::Knight, _) => {
                return format!("{text} repeats a knight's move apart, in {places}");
            }
            (Unit::King, _) => return format!("{text} repeats in cells that touch, {places}"),
            (Unit::Row, _) => format!("row {}", self.row(number)),
            (Unit::Column, _) => format!("column {}", self.column(number)),
            (Unit::Region, Some(map)) => format!("region {}", shown(&map.labels[number])),
            (Unit::Disjoint, _) => format!("place {} of the boxes", number + self.base),
            (Unit::BrokenDiagonal, _) => "a broken diagonal".into(),
            _ => format!("{unit} {}", number + self.base),
        };
        let rare = self.symbols(violation.missing().iter().map(|&code| code as usize));
        let is_tall =
            unit == Unit::Column && self.case.grid.widths.len() > self.case.grid.widths[0];
        let verb = if violation.missing().len() == 1 { "is" } else { "are" };
        match violation.missing() {
            [] => format!("{name} repeats {text} in {places}"),
            _ if is_tall => {
                format!("{name} has {text} too often, in {places}; {rare} {verb} too rare")
            }
            _ => format!("{name} repeats {text} in {places}; {rare} {verb} missing"),
        }
    }

    fn imbalance(self, cells: &[Place]) -> String {
        let (rows, order) = (self.case.grid.widths.len(), self.case.grid.widths[0]);
        let [before, after] = [cells[0], cells[1]].map(|cell| shown(&self.text(cell)));
        let (count, in_rows) =
            (cells.len() / 2, list(cells.iter().step_by(2).map(|cell| self.row(cell.0))));
        let balanced = match rows % order {
            0 => format!("a balanced design has each pair in {}", counted(rows / order, "row")),
            _ => format!("a balanced design of {order} symbols needs a multiple of {order} rows"),
        };
        format!(
            "{after} follows {before} in row{} {in_rows}, but {balanced}",
            if count > 1 { "s" } else { "" }
        )
    }

    /// What the searches and the other grids of a set have shown.
    pub fn evidence(self, evidence: &'a Evidence) -> impl Iterator<Item = Violation> + use<'a> {
        let none = |message: &str| Violation::new(Kind::NoSolution, Vec::new(), message.into());
        let of_count = match &evidence.solutions {
            Some(Solutions::None) => Some(none("the puzzle has no solution")),
            Some(Solutions::Several(one, other)) => Some(self.several(one, other)),
            _ => evidence.is_dead_end.then(|| none("the grid cannot be completed")),
        };
        let wrong = evidence.wrong_entries.iter().map(move |&cell| {
            self.holding(Kind::WrongEntry, cell, "which is not in the puzzle's solution")
        });
        let redundant = evidence.redundant_givens.iter().map(move |&cell| {
            self.at(Kind::Redundant, cell, "need not be given: the solution is unique without it")
        });
        of_count.into_iter().chain(wrong).chain(redundant)
    }

    pub fn refutation(self, codes: &[i128]) -> Violation {
        let message = "the answer says that there is no solution, but the puzzle has one".into();
        let solution = Some(self.case.symbol_rows(codes, &self.policy.alphabet));
        Violation { solution, ..Violation::new(Kind::HasSolution, Vec::new(), message) }
    }

    fn several(self, one: &[i128], other: &[i128]) -> Violation {
        let order = self.case.grid.widths.len();
        let differing = (0..one.len()).filter(|&index| one[index] != other[index]);
        let cells: Vec<_> = differing.map(|index| (index / order, index % order)).collect();
        let message = format!(
            "the puzzle has several solutions; two of them differ in {} cells",
            cells.len()
        );
        let solutions =
            Some([one, other].map(|codes| self.case.symbol_rows(codes, &self.policy.alphabet)));
        Violation { solutions, ..Violation::new(Kind::SeveralSolutions, cells, message) }
    }

    pub fn clash(self, Clash { other, pair }: &Clash) -> Violation {
        let (cells, why) = match pair {
            Some((cells, there)) => {
                let (places, here) = (self.places(cells), shown(&self.text(cells[0])));
                (
                    cells.clone(),
                    format!(": {places} both hold {} there and {here} here", shown(there)),
                )
            }
            None => (Vec::new(), ", which is no full square of this order".into()),
        };
        let message = format!("it is not orthogonal to grid {other}{why}");
        Violation { other: Some(*other), ..Violation::new(Kind::Orthogonal, cells, message) }
    }

    fn at(self, rule: Kind, cell: Place, what: &str) -> Violation {
        let message = format!("{} {what}", self.place(cell));
        Violation { symbol: self.symbol(cell), ..Violation::new(rule, vec![cell], message) }
    }

    fn holding(self, rule: Kind, cell: Place, which: &str) -> Violation {
        self.at(rule, cell, &format!("holds {}, {which}", shown(&self.text(cell))))
    }

    fn index(self, (row, column): Place) -> usize {
        row * self.case.grid.widths[0] + column
    }

    fn text(self, cell: Place) -> String {
        self.case.cell_text(self.index(cell), false, &self.policy.alphabet)
    }

    /// What a cell holds, unless it is blank.
    fn symbol(self, cell: Place) -> Option<String> {
        (self.case.grid.cells.codes[self.index(cell)] != BLANK).then(|| self.text(cell))
    }

    fn symbols(self, codes: impl ExactSizeIterator<Item = usize>) -> String {
        list(codes.map(|code| shown(&self.case.symbol_text(code as Code, &self.policy.alphabet))))
    }

    fn row(self, row: usize) -> String {
        shown(&self.case.row_name(row, self.base))
    }

    fn column(self, column: usize) -> String {
        let name = self.case.column_name(column, self.base);
        if self.case.address((0, column)).is_some() { name } else { shown(&name) }
    }

    fn place(self, cell @ (row, column): Place) -> String {
        let in_words = || format!("row {}, column {}", self.row(row), self.column(column));
        self.case.address(cell).unwrap_or_else(in_words)
    }

    fn places(self, cells: &[Place]) -> String {
        list(cells.iter().map(|&cell @ (row, column)| {
            let in_words = || format!("row {} column {}", self.row(row), self.column(column));
            self.case.address(cell).unwrap_or_else(in_words)
        }))
    }
}

/// A short number as it is, and anything else in quotes.
fn shown(text: &str) -> String {
    if text.len() <= 24 && is_number(text) { text.into() } else { quote(text) }
}

pub fn list(items: impl ExactSizeIterator<Item = String>) -> String {
    let total = items.len();
    let mut items: Vec<String> = items.take(LISTED).collect();
    let last = if total > LISTED { Some(format!("{} more", total - LISTED)) } else { items.pop() };
    let last = last.unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}
