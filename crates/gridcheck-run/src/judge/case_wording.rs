//! Puts into words what only a whole case can show: its clues, its searches and the grids beside it.

use gridcheck::Solutions;
use gridcheck_read::{BLANK, Code, Symbols, quote_line};

use super::case::Case;
use super::clashes::Clash;
use super::kind::Kind;
use super::notation::Notation;
use super::outcome::Evidence;
use super::violation::{Place, Violation};
use super::wording::{Wording, shown};
use crate::policy::Policy;

#[derive(Clone, Copy)]
pub struct CaseNotation<'a> {
    pub case: &'a Case,
    pub policy: &'a Policy,
    pub base: usize,
}

impl<'a> Notation<'a> for CaseNotation<'a> {
    fn widths(self) -> &'a [usize] {
        &self.case.grid.widths
    }

    fn required_order(self) -> Option<usize> {
        self.case.required_order(self.policy)
    }

    fn is_blank(self, index: usize) -> bool {
        self.case.grid.cells.codes[index] == BLANK
    }

    fn cell_text(self, index: usize, in_puzzle: bool) -> String {
        self.case.cell_text(index, in_puzzle, &self.policy.alphabet)
    }

    fn symbol_text(self, code: Code) -> String {
        self.case.symbol_text(code, &self.policy.alphabet)
    }

    fn region_label(self, number: usize) -> String {
        let map = self.case.regions.as_deref().or(self.policy.shared_map());
        map.map_or_else(String::new, |map| map.labels[number].clone())
    }

    fn is_rectangle(self) -> bool {
        self.policy.rules().rectangle
    }

    fn counts_up(self) -> bool {
        matches!(self.policy.alphabet.symbols(), Symbols::From(_))
    }

    fn base(self) -> usize {
        self.base
    }

    fn row_name(self, row: usize) -> String {
        self.case.row_name(row, self.base)
    }

    fn column_name(self, column: usize) -> String {
        self.case.column_name(column, self.base)
    }

    fn address(self, cell: Place) -> Option<String> {
        self.case.address(cell)
    }

    fn element(self, edge: usize, line: usize) -> usize {
        self.case.elements.as_ref().map_or(line, |own| own[edge][line])
    }
}

impl<'a> Wording<CaseNotation<'a>> {
    pub(super) fn clue_or_rule(self, violation: &gridcheck::Violation) -> Violation {
        let Some((clue, finding)) = violation.clue().zip(violation.finding()) else {
            return self.violation(violation);
        };
        let message = format!("{} is broken: {finding}", quote_line(&clue.to_string()));
        let cells = violation.cells().to_vec();
        Violation { clue: Some(clue.to_string()), ..Violation::new(Kind::Clue, cells, message) }
    }

    pub(super) fn repeated_cell(self, cell: Place, line: u64) -> Violation {
        let again = if line > 0 { format!(", again on line {line}") } else { String::new() };
        Violation::new(
            Kind::Shape,
            vec![cell],
            format!("{} is given twice{again}", self.place(cell)),
        )
    }

    pub(super) fn no_pair(self, cell: Place) -> Violation {
        match self.symbol(cell) {
            None => self.at(Kind::Blank, cell, "is blank"),
            Some(_) => self.holding(Kind::Symbol, cell, "which is not a pair such as A1 or A/a"),
        }
    }

    /// What the searches and the other grids of a set have shown.
    pub(super) fn evidence(
        self,
        evidence: &'a Evidence,
    ) -> impl Iterator<Item = Violation> + use<'a> {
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

    pub(super) fn refutation(self, codes: &[i128]) -> Violation {
        let message = "the answer says that there is no solution, but the puzzle has one".into();
        let solution = Some(self.0.case.symbol_rows(codes, &self.0.policy.alphabet));
        Violation { solution, ..Violation::new(Kind::HasSolution, Vec::new(), message) }
    }

    fn several(self, one: &[i128], other: &[i128]) -> Violation {
        let order = self.0.case.grid.widths.len();
        let differing = (0..one.len()).filter(|&index| one[index] != other[index]);
        let cells: Vec<_> = differing.map(|index| (index / order, index % order)).collect();
        let message = format!(
            "the puzzle has several solutions; two of them differ in {} cells",
            cells.len()
        );
        let solutions =
            Some([one, other].map(|codes| self.0.case.symbol_rows(codes, &self.0.policy.alphabet)));
        Violation { solutions, ..Violation::new(Kind::SeveralSolutions, cells, message) }
    }

    pub(super) fn clash(self, Clash { other, pair }: &Clash) -> Violation {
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
}
