//! No text may panic the parser of clues. What it accepts prints as text that parses to the same
//! clues, and any solution that the search finds for them is valid.

#![no_main]

use gridcheck::{Checker, Clue};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [choice, text @ ..] = data else { return };
    let order = [1, 4, 6, 9][usize::from(choice % 4)];
    let first = [1, 0, -3, i64::MIN, i64::MAX][usize::from(choice / 4 % 5)];
    let clues = match Clue::parse_all(&String::from_utf8_lossy(text)) {
        Ok(clues) => clues,
        Err(error) => return assert!(error.text().chars().count() <= 201),
    };
    assert_eq!(Clue::parse_list(clues.iter().map(Clue::to_string)).as_ref(), Ok(&clues));

    let checker = Checker::latin(order).unwrap();
    let Ok(view) = checker.with_clues(&clues).map(|view| view.first_value(first)) else { return };
    let grid = Vec::from_iter((0..order * order).map(|cell| (cell / order + cell) % order + 1));
    assert_eq!(view.is_valid(&grid), view.violations(&grid).next().is_none());
    // Blanks never break a clue that the full grid keeps.
    if view.is_valid(&grid) {
        let partial = Vec::from_iter(grid.iter().enumerate().map(|(cell, own)| own * (cell % 2)));
        assert_ne!(view.steps_per_clue(100_000).keeps_clues(&partial, || true), Ok(false));
    }
    // The larger budget reaches the solver that learns.
    let steps = if *choice >= 240 { 3_000_000 } else { 100_000 };
    match view.find_solution(&vec![0; grid.len()], steps, || true) {
        Ok(Some(solution)) => assert!(view.is_valid(&solution)),
        Ok(None) => assert!(!view.is_valid(&grid)),
        Err(_) => {}
    }
});
