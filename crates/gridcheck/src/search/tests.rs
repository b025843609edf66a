//! Each solver alone, against another or against trying every square. The public API would hide
//! a fault of the solver that learns, since small puzzles never reach it.

#[path = "../../tests/library/clues/reference.rs"]
mod reference;

use std::collections::BTreeSet;

use fastrand::Rng;

use self::reference::{Plain, squares};
use super::learning::Learner;
use super::pruning::Backtracker;
use super::solver::Turn;
use super::*;
use crate::{Clue, Requirement, Rules};

#[test]
fn both_searches_agree_on_seeded_puzzles() {
    let graph = Graph::new(&Spec::new(&Rules::sudoku(9)).unwrap().geometry);
    let mut rng = Rng::with_seed(5);
    let mut go_on = || true;
    let mut budget = Budget::new(u64::MAX, &mut go_on);
    let mut solve = |backend: Option<Backend>, codes: &[u8]| {
        let mut found = Found::list(2);
        match backend {
            Some(backend) => nine::solve(backend, codes, &mut found, &mut budget).unwrap(),
            None => Cover::new(&graph, codes).finish(&mut found, &mut budget).unwrap(),
        }
        found.solutions
    };
    let mut seen = [0; 3];
    for round in 0..1500 {
        let mut seed = [0; 81];
        (1..=5).for_each(|digit| seed[rng.usize(..81)] = digit);
        let mut puzzle = solve(None, &seed).remove(0);
        let givens = rng.usize(24..50);
        puzzle.iter_mut().filter(|_| rng.usize(..81) >= givens).for_each(|cell| *cell = 0);
        if round % 3 == 0 {
            puzzle[rng.usize(..81)] = rng.u8(1..=9);
        }
        let by_cover = solve(None, &puzzle);
        for backend in [Backend::Scalar, Backend::best()] {
            let found = solve(Some(backend), &puzzle);
            assert_eq!(found.len(), by_cover.len(), "{puzzle:?}");
            assert!(found.len() == 2 || found == by_cover, "{puzzle:?}");
            assert!(found.iter().all(|codes| solve(None, codes) == [codes.clone()]), "{puzzle:?}");
        }
        seen[by_cover.len()] += 1;
    }
    assert!(seen.iter().all(|&count| count > 100), "{seen:?}");
}

/// All the solutions that a solver finds, in short turns, so that it has to pause and go on.
fn all_solutions(mut solver: impl Solver, first: i64) -> BTreeSet<Vec<i64>> {
    let (mut found, mut go_on, mut steps) = (Found::list(u64::MAX), || true, 1);
    let mut budget = Budget::new(u64::MAX, &mut go_on);
    while solver.run(budget.after(steps), &mut found, &mut budget).unwrap() == Turn::Paused {
        steps *= 2;
    }
    let values = |codes: &Vec<u8>| codes.iter().map(|&code| i64::from(code) - 1 + first).collect();
    found.solutions.iter().map(values).collect()
}

/// Compares both solvers with the squares that keep the clues, and returns the number of those.
fn compare(rules: &Rules, first: i64, plain: &[Plain], codes: &[u8], all: &[Vec<i64>]) -> usize {
    let spec = Spec::new(rules).unwrap();
    let clues = Clue::parse_list(plain.iter().map(|clue| clue.text(spec.order()))).unwrap();
    let has_givens = |square: &&Vec<i64>| {
        square.iter().zip(codes).all(|(value, &code)| code == 0 || value - first + 1 == code.into())
    };
    let keeps = |square: &&Vec<i64>| plain.iter().all(|clue| clue.holds(square));
    let expected = BTreeSet::from_iter(all.iter().filter(has_givens).filter(keeps).cloned());

    let mut go_on = || true;
    let budget = &mut Budget::new(u64::MAX, &mut go_on);
    let add_clues = |model: &mut _| clues.iter().for_each(|clue| clue.constrain(model));
    let network = Model::build(&spec.geometry, first.into(), add_clues, budget);
    let by_pruning = all_solutions(Backtracker::new(&network, codes), first);
    assert_eq!(by_pruning, expected, "pruning: {clues:?} {codes:?} from {first}");

    // The learner gets the bare givens, so that the pruners do none of its work.
    let given = |&code: &u8| code.checked_sub(1).map_or(u64::MAX, |rank| 1 << rank);
    let candidates = network.candidates.iter().zip(codes).map(|(own, code)| own & given(code));
    let learner = Learner::new(&network, &Vec::from_iter(candidates), budget).unwrap().unwrap();
    let by_learning = all_solutions(learner, first);
    assert_eq!(by_learning, expected, "learning: {clues:?} {codes:?} from {first}");
    expected.len()
}

#[test]
fn each_solver_alone_finds_exactly_the_squares_that_keep_each_kind() {
    let mut rng = Rng::with_seed(6);
    let spaces = [(3, 1), (3, -1), (4, 1), (4, 0), (4, -2), (4, -7), (4, 3)];
    let spaces = spaces.map(|(order, first)| (order, first, squares(order, first, |_, _| false)));
    for &kind in Clue::KINDS {
        let mut counts = BTreeSet::new();
        for (order, first, all) in spaces.iter().cycle().take(140) {
            let target = &all[rng.usize(..all.len())];
            let clue = |_| match rng.usize(..8) {
                0 => Plain::near(kind, &all[rng.usize(..all.len())], &mut rng),
                _ => Plain::kept_by(kind, target, &mut rng),
            };
            let plain = Vec::from_iter((0..1 + (target[0] - first) * 2).map(clue));
            let code = |value: &i64| if rng.u8(..8) == 0 { (value - first + 1) as u8 } else { 0 };
            let codes = Vec::from_iter(target.iter().map(code));
            counts.insert(compare(&Rules::latin(*order), *first, &plain, &codes, all).min(2));
        }
        assert_eq!(counts.len(), 3, "{kind} met only {counts:?}");
    }
}

#[test]
fn each_solver_alone_keeps_the_units_beside_mixed_kinds() {
    let mut rng = Rng::with_seed(7);
    let in_box = |a: usize, b: usize| (a / 8, a % 4 / 2) == (b / 8, b % 4 / 2);
    let is_leap = |a: usize, b: usize| (a / 5).abs_diff(b / 5) * (a % 5).abs_diff(b % 5) == 2;
    let spaces = [
        (Rules::sudoku(4), squares(4, 1, in_box)),
        (Rules::latin(5).require(Requirement::AntiKnight), squares(5, 1, is_leap)),
    ];
    for (rules, all) in &spaces {
        for round in 0..100 {
            let target = &all[rng.usize(..all.len())];
            let clue = |_| Plain::kept_by(rng.choice(Clue::KINDS).unwrap(), target, &mut rng);
            let plain = Vec::from_iter((0..round % 5).map(clue));
            compare(rules, 1, &plain, &vec![0; target.len()], all);
        }
    }
}

/// Past order 16, "at most one" is stated in pieces.
#[test]
fn the_learner_agrees_with_exact_cover_at_a_large_order() {
    let (order, mut rng, mut go_on) = (19, Rng::with_seed(8), || true);
    let (geometry, budget) =
        (Spec::new(&Rules::latin(order)).unwrap().geometry, &mut Budget::new(u64::MAX, &mut go_on));
    let (graph, network) = (Graph::new(&geometry), Model::build(&geometry, 1, |_| {}, budget));
    for _ in 0..5 {
        let code =
            |cell| if rng.u8(..100) < 66 { ((cell / order + cell) % order) as u8 + 1 } else { 0 };
        let codes = Vec::from_iter((0..order * order).map(code));
        let given = |&code: &u8| code.checked_sub(1).map_or(set::first(order), |rank| 1 << rank);
        let learner = Learner::new(&network, &Vec::from_iter(codes.iter().map(given)), budget);
        let by_cover = all_solutions(Cover::new(&graph, &codes), 1);
        assert_eq!(all_solutions(learner.unwrap().unwrap(), 1), by_cover);
    }
}

/// Twelve cells of a row cannot share eleven symbols, and no solver sees that in a short time.
#[test]
fn the_learner_stops_when_the_budget_is_spent_or_it_is_told_to() {
    let geometry = Spec::new(&Rules::latin(24)).unwrap().geometry;
    let mut candidates = vec![set::first(24); 24 * 24];
    candidates[..12].fill(set::first(11));
    for (limit, polls) in [(1000, u32::MAX), (5_000_000, u32::MAX), (u64::MAX, 1)] {
        let mut calls = 0;
        let mut go_on = || {
            calls += 1;
            calls <= polls
        };
        let budget = &mut Budget::new(limit, &mut go_on);
        let network = Model::build(&geometry, 1, |_| {}, budget);
        let learner = Learner::new(&network, &candidates, budget);
        let outcome = learner.and_then(|own| own.unwrap().finish(&mut Found::list(1), budget));
        assert_eq!(outcome, Err(Spent));
        assert!(budget.used <= limit.saturating_add(100_000), "{}", budget.used);
    }
}
