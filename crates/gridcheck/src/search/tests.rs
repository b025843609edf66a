//! The two searches against each other. `tests/solutions.rs` has brute force as a third.

use super::*;
use crate::Rules;

#[test]
fn both_searches_agree_on_seeded_puzzles() {
    let graph = Graph::new(&Spec::new(&Rules::sudoku(9)).unwrap().geometry);
    let mut rng = fastrand::Rng::with_seed(5);
    let mut go_on = || true;
    let mut budget = Budget::new(u64::MAX, &mut go_on);
    let mut solve = |backend: Option<Backend>, codes: &[u8]| {
        let mut found = Found { solutions: Vec::new(), wanted: 2 };
        match backend {
            Some(backend) => nine::solve(backend, codes, &mut found, &mut budget).unwrap(),
            None => general::solve(&graph, codes, &mut found, &mut budget).unwrap(),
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
