//! Comes to the verdict on one case: its shape, then the rules, then any search.

use gridcheck::{Error, Solutions, WithClues};
use gridcheck_read::{BLANK, Setting, give, message};

use super::case::Case;
use super::checkers::Checkers;
use super::outcome::{Evidence, Outcome};
use crate::policy::Policy;

/// A long search ends undecided once `go_on` returns false.
pub fn judge(case: &Case, checkers: &mut Checkers, mut go_on: impl FnMut() -> bool) -> Outcome {
    let (policy, is_valid) = (checkers.policy, checkers.is_valid);
    if let Some(why) = &case.doubt {
        return Outcome::Error(why.clone());
    }
    if case.claims_no_solution && case.givens.is_none() {
        let lead = "the answer claims that there is no solution, but it has no puzzle; ";
        return Outcome::Error(message![lead, give(Setting::Givens)]);
    }
    let size = case.allowed_size(policy).filter(|_| case.repeated_cells().is_empty());
    let Some(size @ (_, order)) = size else { return Outcome::Invalid(None) };
    if let Some(why) = unfit_puzzle(case, policy) {
        return Outcome::Error(why.into());
    }
    let checker = match checkers.get_for(case.key(size)) {
        Ok(checker) => checker,
        Err(_) if policy.rules().extract && case.givens.is_none() => return Outcome::Invalid(None),
        Err(Error::Regions { .. }) => {
            let map = case.regions.as_deref().or(policy.shared_map());
            let other = map.map_or(0, |map| map.labels.len());
            return Outcome::Error(
                format!("the grid has order {order} and its map of regions {other}").into(),
            );
        }
        Err(error) => return Outcome::Error(error.into()),
    };
    let clued = match case.with_clues(checker, policy) {
        Ok(clued) => clued,
        Err(error) => return Outcome::Error(error.into()),
    };
    if case.claims_no_solution {
        return judge_claim(case, clued, policy, go_on);
    }
    let cells = &case.grid.cells.codes;
    let obeys = match (&case.givens, case.squares.as_deref()) {
        (_, Some(squares)) => {
            let [first, second] = squares.each_ref().map(|square| &square.grid.cells.codes);
            checker.is_valid(first)
                && checker.is_valid(second)
                && checker.orthogonal_violation(first, second).is_none()
        }
        (Some(puzzle), _) => checker.is_valid_answer(cells, &puzzle.cells.codes),
        // The search finds repeats too.
        (None, _) if policy.rules().unique => true,
        (None, _) => is_valid(checker, cells),
    };
    let is_left_to_search = policy.rules().unique && case.givens.is_none();
    let judges_clues = obeys && !case.clues.is_empty() && !is_left_to_search;
    let obeys = match judges_clues.then(|| clued.keeps_clues(cells, &mut go_on)) {
        Some(Ok(keeps_clues)) => keeps_clues,
        Some(Err(error)) => return failed(error, policy),
        None => obeys,
    };
    // A grid that breaks the rules may still be told its wrong entries.
    let searches = policy.asks_about_solutions()
        && (obeys || policy.rules().solvable && case.givens.is_some());
    match searches.then(|| search(case, clued, policy, obeys, go_on)) {
        Some(Ok(outcome)) => outcome,
        _ if !obeys => Outcome::Invalid(None),
        Some(Err(error)) => failed(error, policy),
        None => Outcome::Valid(None),
    }
}

fn failed(error: Error, policy: &Policy) -> Outcome {
    match error {
        Error::Undecided => Outcome::Undecided(policy.max_steps()),
        error => Outcome::Error(error.into()),
    }
}

/// Judges an answer which says that its puzzle cannot be completed.
fn judge_claim(
    case: &Case,
    checker: WithClues,
    policy: &Policy,
    go_on: impl FnMut() -> bool,
) -> Outcome {
    let puzzle = &case.puzzle().cells.codes;
    // Blanks that are misread as symbols repeat, which would prove any such claim.
    if !puzzle.contains(&BLANK) {
        let lead = "the answer claims that there is no solution, but the puzzle has no blank; ";
        return Outcome::Error(message![
            lead,
            "if one of its cells is a blank, ",
            give(Setting::Blank)
        ]);
    }
    let evidence = match checker.find_solution(puzzle, policy.max_steps(), go_on) {
        Err(error) => return failed(error, policy),
        Ok(refutation @ Some(_)) => Evidence { refutation, ..Evidence::default() },
        // The claim is true, but these rules ask for a puzzle that has a solution.
        Ok(None) if policy.asks_about_solutions() => {
            Evidence { solutions: Some(Solutions::None), ..Evidence::default() }
        }
        Ok(None) => return Outcome::Valid(None),
    };
    Outcome::Invalid(Some(evidence.into()))
}

fn unfit_puzzle(case: &Case, policy: &Policy) -> Option<String> {
    let (order, puzzle) = (case.grid.widths.len(), case.givens.as_ref()?);
    match puzzle.order() {
        _ if case.squares.is_some() => Some("a Graeco-Latin square cannot have a puzzle".into()),
        _ if puzzle.widths == case.grid.widths => None,
        _ if policy.rules().rectangle => Some("the answer and its puzzle differ in shape".into()),
        Some(other) => Some(format!("the answer has order {order} and its puzzle {other}")),
        None => Some("the puzzle is not square".into()),
    }
}

fn search(
    case: &Case,
    checker: WithClues,
    policy: &Policy,
    obeys: bool,
    mut go_on: impl FnMut() -> bool,
) -> Result<Outcome, Error> {
    let (cells, puzzle) = (&case.grid.cells.codes, &case.puzzle().cells.codes);
    let (order, steps) = (case.grid.widths.len(), policy.max_steps());
    if !policy.rules().unique
        && obeys
        && let Some(found) = checker.find_solution(cells, steps, &mut go_on)?
    {
        let evidence = || Evidence { completion: Some(found), ..Evidence::default() }.into();
        return Ok(Outcome::Valid(policy.keeps_solutions.then(evidence)));
    }
    let solutions = match policy.rules().unique || case.givens.is_some() {
        true => checker.count_solutions_while(puzzle, steps, &mut go_on)?,
        false => Solutions::None,
    };
    let mut evidence = Evidence::default();
    if let (Solutions::One(solution), Some(_)) = (&solutions, &case.givens) {
        let is_wrong = |&at: &usize| {
            puzzle[at] == BLANK && cells[at] != BLANK && i128::from(cells[at]) != solution[at]
        };
        let wrong = (0..cells.len()).filter(is_wrong);
        evidence.wrong_entries = wrong.map(|at| (at / order, at % order)).collect();
    }
    if !policy.rules().unique {
        evidence.is_dead_end = obeys && evidence.wrong_entries.is_empty();
        return Ok(Outcome::Invalid(Some(evidence.into())));
    }
    let is_unique = match solutions {
        Solutions::Undecided => return Err(Error::Undecided),
        ref found => matches!(found, Solutions::One(_)),
    };
    if is_unique && policy.rules().minimal {
        evidence.redundant_givens = checker.redundant_givens(puzzle, steps, go_on)?;
    }
    evidence.solutions = (!is_unique || policy.keeps_solutions).then_some(solutions);
    let has_faults = !evidence.wrong_entries.is_empty() || !evidence.redundant_givens.is_empty();
    Ok(match obeys && is_unique && !has_faults {
        true => Outcome::Valid(policy.keeps_solutions.then(|| evidence.into())),
        false => Outcome::Invalid(Some(evidence.into())),
    })
}
