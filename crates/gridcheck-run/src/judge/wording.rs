//! Puts a broken rule into words, with the user's own symbols and places.

use gridcheck::{Rule, Unit};
use gridcheck_read::number::is_number;
use gridcheck_read::{Code, commonest, counted, quote};

use super::kind::Kind;
use super::notation::Notation;
use super::violation::{Place, Violation};

/// The most cells or symbols that one sentence lists.
const LISTED: usize = 6;

/// JavaScript's small module shares these sentences, so they know a grid only by its [`Notation`].
#[derive(Clone, Copy)]
pub struct Wording<N>(pub N);

impl<'a, N: Notation<'a>> Wording<N> {
    /// Why the grid has no shape that could be valid.
    pub fn shape(self) -> impl Iterator<Item = Violation> + use<'a, N> {
        let (widths, is_square) = (self.0.widths(), !self.0.is_rectangle());
        let (rows, usual) = (widths.len(), commonest(widths.iter().copied()).unwrap_or(0));
        // Blame the odd rows if some rows are as long as the grid is tall.
        let width = if is_square && widths.contains(&rows) && rows <= 2 { rows } else { usual };
        let size = format!("the grid has {} of {}", counted(rows, "row"), counted(width, "cell"));
        let whole = match self.0.required_order() {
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

    /// For any violation but that of a clue.
    pub fn violation(self, violation: &gridcheck::Violation) -> Violation {
        let (cells, rule) = (violation.cells(), Kind::of_rule(violation.rule()));
        let first = cells.first().copied().unwrap_or_default();
        let (text, mut expected) = (|at: usize| shown(&self.text(cells[at])), None);
        let holds = || format!("{} holds {}", self.place(first), text(0));
        let message = match (violation.rule(), violation.unit()) {
            (Rule::Blank, _) => format!("{} is blank", self.place(first)),
            (Rule::Given, _) => {
                let given = expected.insert(self.0.cell_text(self.index(first), true));
                let now = self
                    .symbol(first)
                    .map_or(format!("{} is blank", self.place(first)), |_| holds());
                format!("{now}, but the puzzle gives {}", shown(given))
            }
            (Rule::Duplicate, Some(unit)) => self.repeat(violation, unit),
            (Rule::Reduced | Rule::Idempotent, _) => {
                let code = violation.expected().unwrap_or(1) as Code;
                let right = shown(expected.insert(self.0.symbol_text(code)));
                let square = if rule == Kind::Reduced { "a reduced" } else { "an idempotent" };
                format!("{}, but {square} square has {right} there", holds())
            }
            (Rule::Group, _) => {
                let rank = |edge: usize, line: usize| self.0.element(edge, line);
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
                let order = self.0.widths()[0];
                let [first, last] = [1, order as Code].map(|code| self.0.symbol_text(code));
                let symbols = match self.0.counts_up() {
                    true => format!("{first} to {last}"),
                    false => self.symbols(1..order + 1),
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
            _ if self.0.address(cells[0]).is_some() => self.places(cells),
            Unit::Row => format!("columns {}", list(cells.iter().map(|cell| self.column(cell.1)))),
            Unit::Column => format!("rows {}", list(cells.iter().map(|cell| self.row(cell.0)))),
            _ => self.places(cells),
        };
        let name = match unit {
            Unit::Knight => {
                return format!("{text} repeats a knight's move apart, in {places}");
            }
            Unit::King => return format!("{text} repeats in cells that touch, {places}"),
            Unit::Row => format!("row {}", self.row(number)),
            Unit::Column => format!("column {}", self.column(number)),
            Unit::Region => format!("region {}", shown(&self.0.region_label(number))),
            Unit::Disjoint => format!("place {} of the boxes", number + self.0.base()),
            Unit::BrokenDiagonal => "a broken diagonal".into(),
            _ => format!("{unit} {}", number + self.0.base()),
        };
        let rare = self.symbols(violation.missing().iter().map(|&code| code as usize));
        let is_tall = unit == Unit::Column && self.0.widths().len() > self.0.widths()[0];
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
        let (rows, order) = (self.0.widths().len(), self.0.widths()[0]);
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

    fn index(self, (row, column): Place) -> usize {
        row * self.0.widths()[0] + column
    }

    pub(super) fn text(self, cell: Place) -> String {
        self.0.cell_text(self.index(cell), false)
    }

    /// What a cell holds, unless it is blank.
    pub(super) fn symbol(self, cell: Place) -> Option<String> {
        (!self.0.is_blank(self.index(cell))).then(|| self.text(cell))
    }

    fn symbols(self, codes: impl ExactSizeIterator<Item = usize>) -> String {
        list(codes.map(|code| shown(&self.0.symbol_text(code as Code))))
    }

    fn row(self, row: usize) -> String {
        shown(&self.0.row_name(row))
    }

    fn column(self, column: usize) -> String {
        let name = self.0.column_name(column);
        if self.0.address((0, column)).is_some() { name } else { shown(&name) }
    }

    pub(super) fn place(self, cell @ (row, column): Place) -> String {
        let in_words = || format!("row {}, column {}", self.row(row), self.column(column));
        self.0.address(cell).unwrap_or_else(in_words)
    }

    pub(super) fn places(self, cells: &[Place]) -> String {
        list(cells.iter().map(|&cell @ (row, column)| {
            let in_words = || format!("row {} column {}", self.row(row), self.column(column));
            self.0.address(cell).unwrap_or_else(in_words)
        }))
    }
}

/// A short number as it is, and anything else in quotes.
pub(super) fn shown(text: &str) -> String {
    if text.len() <= 24 && is_number(text) { text.into() } else { quote(text) }
}

pub fn list(items: impl ExactSizeIterator<Item = String>) -> String {
    let total = items.len();
    let mut items: Vec<String> = items.take(LISTED).collect();
    let last = if total > LISTED { Some(format!("{} more", total - LISTED)) } else { items.pop() };
    let last = last.unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}
