//! Grids, full or not, against their clues.

use fastrand::Rng;
use gridcheck::{Checker, Clue, ClueErrorKind, Error, Requirement, Rule, Rules};

use super::clues;
use super::reference::{Plain, squares};

fn cyclic(order: usize) -> Vec<i64> {
    (0..order * order).map(|cell| ((cell / order + cell % order) % order + 1) as i64).collect()
}

/// What a clue on the top row finds, if that row starts with these values. 0 is a blank.
fn finding(clue: &str, values: &[i64]) -> Option<String> {
    let checker = Checker::new(Rules::latin(9).partial()).unwrap();
    let clues = clues(&format!("{clue} r1c1-r1c{}", values.len()));
    let mut grid = values.to_vec();
    grid.resize(81, 0);
    let mut violations = checker.with_clues(&clues).unwrap().violations(&grid);
    violations.find_map(|violation| violation.finding().map(String::from))
}

#[test]
fn verdicts_match_the_plain_reading() {
    let mut rng = Rng::with_seed(5);
    for &kind in Clue::KINDS {
        let mut seen = [0; 2];
        for first in [1, 0, -2] {
            let checker = Checker::new(Rules::latin(4).first_symbol(first)).unwrap();
            let squares = squares(4, first, |_, _| false);
            for _ in 0..30 {
                let plain = Plain::near(kind, &squares[rng.usize(..squares.len())], &mut rng);
                let clues = clues(&plain.text(4));
                let view = checker.with_clues(&clues).unwrap();
                for square in squares.iter().step_by(7) {
                    let holds = plain.holds(square);
                    assert_eq!(view.is_valid(square), holds, "{clues:?} {square:?}");
                    assert_eq!(view.is_valid_answer(square, square), holds);
                    assert_eq!(view.violations(square).count(), usize::from(!holds));
                    seen[usize::from(holds)] += 1;
                }
            }
        }
        assert!(seen.iter().all(|&count| count > 100), "{kind} {seen:?}");
    }
}

#[test]
fn each_kind_says_what_its_cells_came_to() {
    let cases: [(&str, &[i64], &str); 23] = [
        ("difference 1", &[2, 9, 3], "the highest cell less the others is 4"),
        ("quotient 2", &[2, 9, 3], "no cell is 2 times the product of the others"),
        ("sandwich 5", &[9, 4, 1], "the cells between 1 and 9 add up to 4"),
        ("xsum 5", &[2, 4, 1], "the first 2 cells add up to 6"),
        ("between", &[2, 7, 5], "7 at r1c2 is not between 2 and 5"),
        ("contains 1 1", &[1, 7], "it is short of a 1"),
        ("modular 3", &[1, 2, 7], "1 at r1c1 and 7 at r1c3 leave the same remainder"),
        ("not sum 3", &[1, 2], "the sum clue holds"),
        ("equal r1c1 =", &[1, 2], "one group adds up to 1, and another to 3"),
        ("cage 12", &[4, 9], "the cells add up to 13"),
        ("cage 10", &[5, 5], "5 repeats"),
        ("sum 12", &[4, 9], "the cells add up to 13"),
        ("product 24", &[2, 3, 5], "the cells multiply to 30"),
        ("difference 1", &[2, 5], "the cells differ by 3"),
        ("quotient 2", &[5, 2], "the cells are 5 and 2"),
        ("less", &[1, 5, 3], "5 at r1c2 is not less than 3 at r1c3"),
        ("skyscraper 3", &[2, 1, 3], "2 are seen"),
        ("skyscraper 3", &[3, 1, 2], "1 is seen"),
        ("arrow", &[9, 1, 2], "the first cell is 9, and the others add up to 3"),
        ("renban", &[4, 1, 2], "the cells go from 1 to 4 with a gap"),
        ("whisper 5", &[1, 9, 5], "9 at r1c2 and 5 at r1c3 differ by 4"),
        ("distinct", &[1, 2, 1], "1 repeats"),
        ("among 1 3", &[1, 2], "2 at r1c2 is none of these"),
    ];
    for (clue, values, expected) in cases {
        assert_eq!(finding(clue, values).as_deref(), Some(expected));
    }
}

/// Whether some symbols in the blanks of a grid satisfy the clue, by trying them all.
fn can_be_filled(clue: &Plain, grid: &mut [i64], blanks: &[usize]) -> bool {
    let [cell, later @ ..] = blanks else { return clue.holds(grid) };
    (clue.ends[0]..=clue.ends[1]).any(|symbol| {
        grid[*cell] = symbol;
        can_be_filled(clue, grid, later)
    })
}

#[test]
fn with_blanks_a_clue_is_broken_exactly_if_no_symbols_could_satisfy_it() {
    const BLANK: i64 = -99;
    let mut rng = Rng::with_seed(9);
    for &kind in Clue::KINDS {
        let mut seen = [0; 2];
        for round in 0..3000 {
            let (order, first) = (3 + round % 3, [1, 1, 0, -2, -7, 3][rng.usize(..6)]);
            let checker =
                Checker::new(Rules::latin(order).first_symbol(first).blank(BLANK)).unwrap();
            let square = Vec::from_iter(cyclic(order).iter().map(|symbol| symbol - 1 + first));
            let mut plain = Plain::near(kind, &square, &mut rng);
            if let (0, Some(number)) = (rng.usize(..3), plain.numbers.first_mut()) {
                *number += rng.i64(-4..=4);
            }
            let clues = clues(&plain.text(order));
            let mut cells = Vec::from_iter(clues[0].cells().iter().map(|(r, c)| r * order + c));
            rng.shuffle(&mut cells);
            let mut grid = square;
            for &cell in cells.iter().take(rng.usize(..3)) {
                grid[cell] = first + rng.i64(0..order as i64);
            }
            let blanks = &cells[cells.len().saturating_sub(rng.usize(1..=4))..];
            let expected = can_be_filled(&plain, &mut grid, blanks);
            blanks.iter().for_each(|&cell| grid[cell] = BLANK);
            let found = checker.with_clues(&clues).unwrap().keeps_clues(&grid, || true);
            assert_eq!(found, Ok(expected), "{clues:?} {grid:?} from {first}");
            seen[usize::from(expected)] += 1;
        }
        assert!(seen.iter().all(|&count| count > 20), "{kind} {seen:?}");
    }
}

#[test]
fn a_mistake_beside_blanks_is_named() {
    let cases: [(&str, &[i64], &str); 4] = [
        ("cage 3", &[9, 0], "the cells add up to between 10 and 18"),
        ("cage 18", &[9, 0], "no symbols in its blanks can satisfy it"),
        ("less", &[9, 0, 1], "its last cells would pass the highest symbol"),
        ("less", &[3, 0, 4], "4 at r1c3 is too low for the cells before it"),
    ];
    for (clue, values, expected) in cases {
        assert_eq!(finding(clue, values).as_deref(), Some(expected));
    }
}

#[test]
fn long_clues_with_blanks_take_few_steps_at_any_order() {
    let checker = Checker::new(Rules::latin(100).partial()).unwrap();
    let power = format!("product 1{}", "0".repeat(60));
    let kinds = ["cage 3000", "sum 3000", "less", "renban", "distinct", "modular 50", "whisper 40"];
    let more = ["skyscraper 30", "sandwich 900", "xsum 900", "between", "not distinct", &power];
    for kind in kinds.into_iter().chain(more) {
        let clues = clues(&format!("{kind} r1c1-r1c60"));
        let view = checker.with_clues(&clues).unwrap().steps_per_clue(10_000_000);
        assert_eq!(view.keeps_clues(&[0u8; 10_000], || true), Ok(true), "{kind}");
    }
}

#[test]
fn an_undecided_clue_is_neither_kept_nor_broken() {
    let checker = Checker::new(Rules::latin(9).partial()).unwrap();
    let (alone, beside) = ("cage 30 r1c1-r1c5", "cage 30 r1c1-r1c5; sum 1 r2c1 r2c2");
    for (text, expected, listed) in [(alone, Err(Error::Undecided), 0), (beside, Ok(false), 1)] {
        let clues = clues(text);
        let view = checker.with_clues(&clues).unwrap().steps_per_clue(10);
        assert_eq!(view.keeps_clues(&[0u8; 81], || true), expected);
        assert!(!view.is_valid(&[0u8; 81]));
        assert_eq!(view.violations(&[0u8; 81]).count(), listed);
    }
}

#[test]
fn a_violation_has_its_clue_and_all_its_cells_in_reading_order() {
    let (checker, grid) = (Checker::latin(3).unwrap(), cyclic(3));
    let clues = clues("sum 3 r1c1 r1c2; less r3c1-r1c1");
    let found = Vec::from_iter(checker.with_clues(&clues).unwrap().violations(&grid));
    let [broken] = &found[..] else { panic!("{found:?}") };
    assert_eq!((broken.rule(), broken.clue()), (Rule::Clue, Some(&clues[1])));
    assert_eq!(broken.cells(), [(0, 0), (1, 0), (2, 0)]);
    assert_eq!(broken.to_string(), "less r3c1-r1c1: 3 at r3c1 is not less than 2 at r2c1");
}

#[test]
fn clues_add_to_the_other_violations() {
    let checker = Checker::new(Rules::latin(2).require(Requirement::Reduced)).unwrap();
    let clues = clues("less r1c1 r1c2");
    let view = checker.with_clues(&clues).unwrap();
    let rules = |answer: &[i64], puzzle: &[i64]| {
        let found = view.answer_violations(answer, puzzle);
        let mut rules = Vec::from_iter(found.map(|violation| violation.rule()));
        rules.dedup();
        rules
    };
    assert_eq!(rules(&[2, 1, 1, 2], &[1, 0, 0, 0]), [Rule::Given, Rule::Reduced, Rule::Clue]);
    assert_eq!(rules(&[7, 2, 2, 1], &[0; 4]), [Rule::Symbol]);
    assert_eq!(rules(&[2], &[0]), [Rule::Shape]);
    assert!(!view.is_valid(&[1i64]));
}

#[test]
fn products_are_exact_past_128_bits() {
    let (checker, grid) = (Checker::latin(64).unwrap(), cyclic(64));
    let found = |text: &str, first| {
        let clues = clues(text);
        let mut violations =
            checker.with_clues(&clues).unwrap().first_value(first).violations(&grid);
        violations.next().map(|violation| violation.finding().unwrap().to_owned())
    };
    // Each of these 30 cells holds 64, so a product that wraps is 0.
    let power = "1532495540865888858358347027150309183618739122183602176";
    assert_eq!(found(&format!("product {power} r1c64-r30c35"), 1), None);
    let wrong = Some(format!("the cells multiply to {power}"));
    assert_eq!(found("product 0 r1c64-r30c35", 1), wrong);
    assert_eq!(found(&format!("product -{power} r1c64-r30c35"), 1), wrong);
    // Here they count as -64, and 29 of them give a negative product.
    assert_eq!(found(&format!("product {power} r1c64-r30c35"), -127), None);
    assert_eq!(
        found("product -23945242826029513411849172299223580994042798784118784 r1c64-r29c36", -127),
        None
    );
    // A 0 counts even after the product has outgrown every limit.
    let rows = String::from_iter((1..=40).map(|row| format!(" r{row}c1-r{row}c24")));
    let too_long = Some("the cells multiply to over 1000 digits".to_owned());
    assert_eq!(found(&format!("product 0{rows}"), -63), too_long);
    assert_eq!(found(&format!("product 0{rows} r1c64"), -63), None);
}

#[test]
fn sums_are_exact_past_64_bits() {
    let checker = Checker::latin(3).unwrap();
    let is_valid = |total: i128| {
        let clues = clues(&format!("sum {total} r1c1-r1c3"));
        checker.with_clues(&clues).unwrap().first_value(i64::MAX).is_valid(&cyclic(3))
    };
    let total = 3 * i128::from(i64::MAX) + 3;
    assert!(is_valid(total));
    assert!(!is_valid(i128::from(total as i64)));
}

#[test]
fn clues_must_fit_a_square() {
    let checker = Checker::latin(3).unwrap();
    for text in ["sum 3 r1c1-r4c1", "sum 3 r1c4"] {
        let Err(Error::Clue(error)) = checker.with_clues(&clues(text)) else { panic!("{text}") };
        assert_eq!(error.text(), text);
        assert!(matches!(error.kind(), ClueErrorKind::Outside { order: 3, .. }));
    }
    let rectangle = Checker::new(Rules::rectangle(2, 3)).unwrap();
    assert!(matches!(rectangle.with_clues(&clues("sum 1 r1c1")), Err(Error::Conflict { .. })));
    assert!(rectangle.with_clues(&[]).unwrap().is_valid(&[1i64, 2, 3, 2, 3, 1]));
}
