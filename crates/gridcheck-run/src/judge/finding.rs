//! Gathers the reasons why a case is invalid.

use gridcheck::{Checker, Rule};

use super::case::Case;
use super::case_wording::CaseNotation;
use super::checkers::Checkers;
use super::kind::Kind;
use super::outcome::Outcome;
use super::violation::Violation;
use super::wording::Wording;

/// The reasons for an invalid outcome, found one by one. Their cells count from 0, and their
/// messages from `base`.
pub fn violations<'a>(
    case: &'a Case,
    outcome: &'a Outcome,
    checkers: &'a mut Checkers,
    base: usize,
) -> impl Iterator<Item = Violation> {
    let is_in_sheet = case.address((0, 0)).is_some();
    find(case, outcome, checkers, base).map(move |mut violation| {
        let addresses = violation.cells.iter().filter_map(|&cell| case.address(cell));
        violation.addresses = is_in_sheet.then(|| addresses.collect());
        violation
    })
}

fn find<'a>(
    case: &'a Case,
    outcome: &'a Outcome,
    checkers: &'a mut Checkers,
    base: usize,
) -> Box<dyn Iterator<Item = Violation> + 'a> {
    let Outcome::Invalid(evidence) = outcome else { return Box::new(std::iter::empty()) };
    let policy = checkers.policy;
    let words = Wording(CaseNotation { case, policy, base });
    if let Some(repeat) = outcome.repeat() {
        return Box::new(std::iter::once(Violation {
            other: Some(repeat.index),
            other_source: Some(repeat.source.to_string()),
            ..Violation::new(Kind::Repeat, Vec::new(), repeat.to_string())
        }));
    }
    if case.grid.widths.is_empty() {
        let message = "there is no grid where the answer should be".into();
        return Box::new(std::iter::once(Violation::new(Kind::NoGrid, Vec::new(), message)));
    }
    if let Some(solution) = evidence.as_ref().and_then(|evidence| evidence.refutation.as_ref()) {
        return Box::new(std::iter::once(words.refutation(solution)));
    }
    // A claim has no cells of its own to be at fault.
    if case.claims_no_solution
        && let Some(evidence) = evidence
    {
        return Box::new(words.evidence(evidence));
    }
    let repeated =
        case.repeated_cells().iter().map(move |&(cell, line)| words.repeated_cell(cell, line));
    let Some(checker) = case.checker(checkers) else {
        return Box::new(repeated.chain(words.shape()));
    };
    let first = repeated.chain(evidence.iter().flat_map(move |evidence| words.evidence(evidence)));
    let earlier = evidence.iter().flat_map(|evidence| &evidence.clashes_with);
    let alphabet = &policy.alphabet;
    let clashes = earlier.flat_map(move |earlier| earlier.clashes(case, checker, alphabet));
    let first = first.chain(clashes.map(move |clash| words.clash(&clash)));
    let (cells, word) = (&case.grid.cells.codes, move |violation| words.clue_or_rule(&violation));
    // Clues that do not fit make an ERROR, so an invalid case has none.
    let Ok(clued) = case.with_clues(checker, policy) else { return Box::new(first) };
    match (&case.givens, case.squares.as_deref()) {
        (_, Some(squares)) => Box::new(first.chain(of_pairs(squares, checker, words))),
        (Some(givens), _) => {
            Box::new(first.chain(clued.answer_violations(cells, &givens.cells.codes).map(word)))
        }
        (None, _) => Box::new(first.chain(clued.violations(cells).map(word))),
    }
}

/// For a Graeco-Latin square: the cells that hold no pair, each square's faults, and a pair that repeats.
fn of_pairs<'a>(
    squares: &'a [Case; 2],
    checker: &'a Checker,
    words: Wording<CaseNotation<'a>>,
) -> impl Iterator<Item = Violation> {
    let [first, second] = squares.each_ref().map(|square| &square.grid.cells.codes);
    let of_square = move |(square, name): (&'a Case, &'static str)| {
        checker.violations(&square.grid.cells.codes).filter_map(move |violation| {
            if violation.rule() == Rule::Blank {
                return (name == "first").then(|| words.no_pair(violation.cells()[0]));
            }
            let worded = Wording(CaseNotation { case: square, ..words.0 }).violation(&violation);
            Some(Violation {
                message: format!("in the {name} labels, {}", worded.message),
                ..worded
            })
        })
    };
    let repeat = checker.orthogonal_violation(first, second);
    let repeat = repeat.filter(|violation| violation.rule() == Rule::Orthogonal);
    let faults = squares.iter().zip(["first", "second"]).flat_map(of_square);
    faults.chain(repeat.map(move |violation| words.violation(&violation)))
}
