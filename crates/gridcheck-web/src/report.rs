//! What the page is told about a source. `web/src/report.ts` has the same types.

use gridcheck::{Checker, Unit};
use gridcheck_judge::{Advice, Case, Checkers, Finding, Outcome, findings};
use gridcheck_read::{BLANK, Grid};
use serde::Serialize;

/// A grid with more rows or columns is not drawn.
const MOST_DRAWN: usize = 36;
const MOST_VIOLATIONS: usize = 100;
/// The cells of so many violations are marked, which is all that a drawn grid is likely to have.
const MOST_MARKED: usize = 10_000;

#[derive(Default, Serialize)]
pub struct Report {
    /// Why the flags cannot be obeyed. Nothing has been read then.
    pub refusal: Option<String>,
    /// Why the source cannot be read, or not to its end.
    pub failure: Option<String>,
    pub notes: Vec<String>,
    pub rules: String,
    pub hints: Vec<Hint>,
    pub grids: u64,
    pub valid: u64,
    pub invalid: u64,
    pub unreadable: u64,
    /// The first grid, and the first failures.
    pub items: Vec<Item>,
}

#[derive(Serialize)]
pub struct Hint {
    lead: String,
    flags: Vec<(&'static str, String)>,
}

#[derive(Serialize)]
pub struct Item {
    index: u64,
    line: Option<u64>,
    verdict: &'static str,
    /// The cause of an ERROR.
    message: Option<String>,
    violations: Vec<Violation>,
    truncated: bool,
    /// Its rows and its most columns, if it could be read.
    size: Option<(usize, usize)>,
    drawing: Option<Drawing>,
}

#[derive(Serialize)]
struct Violation {
    message: String,
    cells: Vec<(usize, usize)>,
}

/// Each list of numbers or flags has one entry for each cell of a square, or none.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Drawing {
    /// A blank is empty text.
    cells: Vec<Vec<String>>,
    puzzle: Option<Vec<Vec<String>>>,
    /// What the source calls the rows and the columns.
    names: [Vec<String>; 2],
    /// The number of each cell's box or region.
    areas: Vec<usize>,
    /// The labels of the regions by number, if the grid came with its own.
    own_regions: Option<Vec<String>>,
    /// Whether a cell is in a window or on a diagonal.
    shaded: Vec<bool>,
    /// The cells of all violations, listed or not.
    marked: Vec<(usize, usize)>,
}

impl Report {
    pub fn count(&mut self, outcome: &Outcome) {
        self.grids += 1;
        *match outcome {
            Outcome::Valid(_) => &mut self.valid,
            Outcome::Invalid(_) => &mut self.invalid,
            Outcome::Error(_) => &mut self.unreadable,
        } += 1;
    }

    pub fn failures(&self) -> u64 {
        self.invalid + self.unreadable
    }
}

impl From<Advice> for Hint {
    fn from(advice: Advice) -> Self {
        Self { lead: advice.lead().into(), flags: advice.flags }
    }
}

impl Item {
    pub fn new(
        (index, line): (u64, Option<u64>),
        case: Option<&Case>,
        outcome: &Outcome,
        checkers: &mut Checkers,
    ) -> Self {
        let message = if let Outcome::Error(why) = outcome { Some(why.clone()) } else { None };
        let size =
            case.and_then(|case| Some((case.grid.widths.len(), *case.grid.widths.iter().max()?)));
        let is_drawn = size.is_some_and(|(rows, columns)| {
            columns > 0 && columns <= MOST_DRAWN && rows <= 4 * MOST_DRAWN
        });
        let most = if is_drawn { MOST_MARKED } else { MOST_VIOLATIONS + 1 };
        let found: Vec<Finding> = case
            .map(|case| findings(case, outcome, checkers, 1).take(most).collect())
            .unwrap_or_default();
        let drawing = case.filter(|_| is_drawn).map(|case| Drawing::new(case, &found, checkers));
        let truncated = found.len() > MOST_VIOLATIONS;
        let violation = |Finding { message, cells, .. }| Violation {
            message,
            cells: if is_drawn { cells } else { Vec::new() },
        };
        let violations = found.into_iter().take(MOST_VIOLATIONS).map(violation).collect();
        Self { index, line, verdict: outcome.word(), message, violations, truncated, size, drawing }
    }
}

impl Drawing {
    fn new(case: &Case, found: &[Finding], checkers: &mut Checkers) -> Self {
        let alphabet = &checkers.policy.alphabet;
        let texts = |grid: &Grid, in_puzzle: bool| {
            let text = |(index, &code): (usize, _)| match code {
                BLANK => String::new(),
                _ => case.cell_text(index, in_puzzle, alphabet),
            };
            let mut cells = grid.cells.codes.iter().enumerate().map(text);
            Vec::from_iter(grid.widths.iter().map(|&width| cells.by_ref().take(width).collect()))
        };
        let (rows, columns) =
            (case.grid.widths.len(), case.grid.widths.iter().copied().max().unwrap_or(0));
        let puzzle = case.givens.as_ref().filter(|puzzle| puzzle.widths == case.grid.widths);
        let mut marked =
            Vec::from_iter(found.iter().flat_map(|finding| finding.cells.iter().copied()));
        marked.sort_unstable();
        marked.dedup();
        let (mut areas, mut shaded) = (Vec::new(), vec![false; rows * columns]);
        for ((unit, number), cells) in case.checker(checkers).into_iter().flat_map(Checker::units) {
            for index in cells.into_iter().map(|(row, column)| row * columns + column) {
                if let Unit::Box | Unit::Region = unit {
                    areas.resize(rows * columns, 0);
                    areas[index] = number;
                }
                shaded[index] |= matches!(unit, Unit::Window | Unit::Diagonal);
            }
        }
        Self {
            cells: texts(&case.grid, false),
            puzzle: puzzle.map(|puzzle| texts(puzzle, true)),
            names: [
                (0..rows).map(|row| case.row_name(row, 1)).collect(),
                (0..columns).map(|column| case.column_name(column, 1)).collect(),
            ],
            own_regions: case
                .regions
                .as_ref()
                .filter(|_| !areas.is_empty())
                .map(|map| map.labels.clone()),
            areas,
            shaded,
            marked,
        }
    }
}
