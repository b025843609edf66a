//! The two searches against each other. `tests/solutions.rs` has brute force as a third.

use super::*;

#[test]
fn both_searches_agree_on_seeded_puzzles() {
    let units = CLASSIC.table();
    let mut rng = fastrand::Rng::with_seed(5);
    let mut go_on = || true;
    let mut budget = Budget::new(u64::MAX, &mut go_on);
    let mut seen = [0; 3];
    for round in 0..1500 {
        let mut seed = [0; 81];
        (1..=5).for_each(|digit| seed[rng.usize(..81)] = digit);
        let mut puzzle = general::solve(9, &units, &seed, &mut budget).unwrap().remove(0);
        let givens = rng.usize(24..50);
        puzzle.iter_mut().filter(|_| rng.usize(..81) >= givens).for_each(|cell| *cell = 0);
        if round % 3 == 0 {
            puzzle[rng.usize(..81)] = rng.u8(1..=9);
        }
        let by_bands = bands::solve(&puzzle, &mut budget).unwrap();
        let by_cover = general::solve(9, &units, &puzzle, &mut budget).unwrap();
        assert_eq!(by_bands.len(), by_cover.len(), "{puzzle:?}");
        assert!(by_bands.len() == 2 || by_bands == by_cover, "{puzzle:?}");
        seen[by_bands.len()] += 1;
    }
    assert!(seen.iter().all(|&count| count > 100), "{seen:?}");
}
