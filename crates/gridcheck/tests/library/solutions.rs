//! Counting solutions, against brute force and on hard puzzles.

use std::collections::BTreeSet;

use crate::support::{Kind, backends};
use fastrand::Rng;
use gridcheck::{Checker, DEFAULT_MAX_STEPS, Error, Rules, Solutions};

/// The number of solutions, after checking each one that is shown.
fn count(kind: Kind, puzzle: &[i64]) -> usize {
    let count = |checker: &Checker| checker.count_solutions(puzzle, DEFAULT_MAX_STEPS).unwrap();
    let mut found = Vec::from_iter(backends(kind.rules()).iter().map(count));
    found.dedup();
    assert_eq!(found.len(), 1, "the back ends differ on {puzzle:?}");
    let solutions = match found.remove(0) {
        Solutions::None => vec![],
        Solutions::One(only) => vec![only],
        Solutions::Several(one, other) if one != other => vec![one, other],
        other => panic!("{other:?} for {kind:?} {puzzle:?}"),
    };
    for solution in &solutions {
        let solution: Vec<i64> = solution.iter().map(|&cell| cell as i64).collect();
        assert!(kind.accepts(&solution));
        assert!(puzzle.iter().zip(&solution).all(|(&given, &cell)| given == 0 || given == cell));
    }
    solutions.len()
}

fn digits(text: &str) -> Vec<i64> {
    text.chars().map(|c| c.to_digit(10).unwrap_or(0).into()).collect()
}

/// Arto Inkala's puzzle of 2012.
const HARD: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

#[test]
fn counts_match_brute_force() {
    let mut rng = Rng::with_seed(7);
    let diagonal = |kind| Kind { diagonals: true, ..kind };
    let latin = [1, 2, 3, 4, 5].map(Kind::latin);
    let boxed = [(2, 2), (2, 3), (3, 2), (3, 3)].map(|(r, c)| Kind::sudoku(r, c));
    let mut seen = [0; 3];
    for kind in latin.into_iter().chain(boxed).chain([latin[2], latin[4], boxed[0]].map(diagonal)) {
        for round in 0..120 {
            let mut puzzle = kind.grid(&mut rng);
            let keep = if kind.order == 9 { 0.5 } else { 0.25 + 0.4 * rng.f32() };
            puzzle.iter_mut().filter(|_| rng.f32() > keep).for_each(|cell| *cell = 0);
            if round % 3 == 0 {
                puzzle[rng.usize(..kind.order.pow(2))] = rng.i64(1..=kind.order as i64 + 1);
            }
            let expected = kind.solutions(&puzzle);
            assert_eq!(count(kind, &puzzle), expected, "{kind:?} {puzzle:?}");
            seen[expected] += 1;
        }
    }
    assert!(seen.iter().all(|&count| count > 100), "{seen:?}");
}

#[test]
fn the_default_budget_decides_hard_puzzles() {
    let kind = Kind::sudoku(3, 3);
    assert_eq!(count(kind, &digits(HARD)), 1);
    // Two puzzles from Peter Norvig's essay on Sudoku, which trap a plain search.
    let several =
        ".....6....59.....82....8....45........3........6..3.54...325..6..................";
    let none = ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........";
    assert_eq!([several, none].map(|puzzle| count(kind, &digits(puzzle))), [2, 0]);
}

#[test]
fn empty_boards_have_several_solutions() {
    for kind in [Kind::sudoku(3, 3), Kind::sudoku(4, 4), Kind::sudoku(5, 5), Kind::latin(64)] {
        assert_eq!(count(kind, &vec![0; kind.order.pow(2)]), 2);
    }
}

#[test]
fn a_spent_budget_or_a_stop_is_undecided() {
    for checker in [Checker::sudoku(9).unwrap(), Checker::latin(9).unwrap()] {
        assert_eq!(checker.count_solutions(&digits(HARD), 100), Ok(Solutions::Undecided));
    }
    let stopped =
        Checker::sudoku(64).unwrap().count_solutions_while(&[0; 4096], u64::MAX, || false);
    assert_eq!(stopped, Ok(Solutions::Undecided));
}

#[test]
fn solutions_use_the_symbols_of_the_rules() {
    let checker = Checker::new(Rules::latin(2).first_symbol(0).blank(-1)).unwrap();
    assert_eq!(
        checker.count_solutions(&[0, -1, -1, -1], 100),
        Ok(Solutions::One(vec![0, 1, 1, 0]))
    );
    assert!(matches!(checker.count_solutions(&[0], 100), Err(Error::Length { .. })));
    let large = Checker::latin(65).unwrap().count_solutions(&[0; 65 * 65], 100);
    assert!(matches!(large, Err(Error::SearchOrder { limit: 64, .. })));
}

#[test]
fn counting_gives_the_known_numbers_of_squares() {
    let count = |checker: Checker, limit| {
        let empty = vec![0u8; checker.order().pow(2)];
        checker.count_up_to(&empty, limit, DEFAULT_MAX_STEPS, || true).unwrap()
    };
    let latin = |order, limit| count(Checker::latin(order).unwrap(), limit);
    assert_eq!([1, 2, 3, 4, 5].map(|order| latin(order, u64::MAX)), [1, 2, 12, 576, 161_280]);
    assert_eq!(count(Checker::sudoku(4).unwrap(), u64::MAX), 288);
    for limit in [0, 1, 3, 2047, 2048, 2049, 5000] {
        assert_eq!([latin(5, limit), count(Checker::sudoku(9).unwrap(), limit)], [limit; 2]);
    }
}

#[test]
fn a_list_has_each_solution_once() {
    let checker = Checker::latin(4).unwrap();
    for (limit, expected) in [(0, 0), (7, 7), (576, 576), (usize::MAX, 576)] {
        let found = checker.solutions(&[0u8; 16], limit, DEFAULT_MAX_STEPS, || true).unwrap();
        assert!(found.iter().all(|solution| checker.is_valid(solution)));
        assert_eq!([found.len(), BTreeSet::from_iter(&found).len()], [expected; 2]);
    }
}

#[test]
fn a_stray_cell_is_an_error_and_not_a_count_of_none() {
    let (checker, puzzle) = (Checker::latin(2).unwrap(), [1, 0, -1, 0]);
    let count = checker.count_up_to(&puzzle, 2, 100, || true);
    assert!(matches!(count, Err(Error::NotASymbol { cell: (1, 0), .. })));
    assert_eq!(checker.solutions(&puzzle, 2, 100, || true).err(), count.err());
}
