//! The searches with clues, against trying every square.

use std::collections::BTreeSet;

use fastrand::Rng;
use gridcheck::{Checker, Clue, DEFAULT_MAX_STEPS, Error, Requirement, Rules, Solutions};

use super::clues;
use super::reference::{Plain, squares};

const BLANK: i64 = -99;

/// Some rules, with every square that keeps them.
struct Space {
    checker: Checker,
    squares: Vec<Vec<i64>>,
}

impl Space {
    fn new(rules: Rules, first: i64, clash: impl Fn(usize, usize) -> bool) -> Self {
        let checker = Checker::new(rules.first_symbol(first).blank(BLANK)).unwrap();
        Self { squares: squares(checker.order(), first, clash), checker }
    }

    fn latin(order: usize, first: i64) -> Self {
        Self::new(Rules::latin(order), first, |_, _| false)
    }

    fn any_square(&self, rng: &mut Rng) -> &[i64] {
        &self.squares[rng.usize(..self.squares.len())]
    }

    /// Adds random clues of these kinds until few squares are left, and compares the solutions.
    fn try_kinds(&self, kinds: &[&'static str], rng: &mut Rng) -> usize {
        let target = self.any_square(rng);
        let (mut plain, mut left) = (Vec::new(), Vec::from_iter(&self.squares));
        let mut puzzle = vec![BLANK; target.len()];
        let few = rng.usize(1..40);
        while left.len() > few || plain.is_empty() {
            let kind = kinds[rng.usize(..kinds.len())];
            let mut clue = match rng.usize(..16) {
                0 => Plain::near(kind, self.any_square(rng), rng),
                _ => Plain::kept_by(kind, target, rng),
            };
            if let (0, Some(number)) = (rng.usize(..16), clue.numbers.first_mut()) {
                *number += rng.i64(-3..=3);
            }
            // Some kinds cannot tell the symbols apart without a given.
            if plain.len() > 5 {
                let cell = rng.usize(..target.len());
                puzzle[cell] = target[cell];
                left.retain(|square| square[cell] == target[cell]);
            }
            left.retain(|square| clue.holds(square));
            plain.push(clue);
        }
        self.compare(&plain, puzzle, left)
    }

    /// Checks that the search finds exactly the expected squares, and returns their number.
    fn compare(&self, plain: &[Plain], mut puzzle: Vec<i64>, expected: Vec<&Vec<i64>>) -> usize {
        let texts = plain.iter().map(|clue| clue.text(self.checker.order()));
        let clues = Clue::parse_list(texts).unwrap();
        let mut found = BTreeSet::new();
        self.list(&clues, &mut puzzle, &mut found);
        let expected = BTreeSet::from_iter(expected.into_iter().cloned());
        assert_eq!(found, expected, "{clues:?} {puzzle:?} {:?}", self.checker);
        let view = self.checker.with_clues(&clues).unwrap();
        let count = view.count_up_to(&puzzle, u64::MAX, DEFAULT_MAX_STEPS, || true);
        assert_eq!(count, Ok(expected.len() as u64), "{clues:?} {puzzle:?}");
        expected.len()
    }

    /// Lists all solutions, by splitting a puzzle that has several at a cell where two differ.
    fn list(&self, clues: &[Clue], puzzle: &mut [i64], found: &mut BTreeSet<Vec<i64>>) {
        let view = self.checker.with_clues(clues).unwrap();
        match view.count_solutions(puzzle, DEFAULT_MAX_STEPS).unwrap() {
            Solutions::None => {}
            Solutions::One(only) => {
                found.insert(only.iter().map(|&symbol| symbol as i64).collect());
            }
            Solutions::Several(one, other) => {
                let cell = (0..one.len()).find(|&cell| one[cell] != other[cell]).unwrap();
                let before = found.len();
                for &symbol in &one[..self.checker.order()] {
                    puzzle[cell] = symbol as i64;
                    self.list(clues, puzzle, found);
                }
                puzzle[cell] = BLANK;
                assert!(found.len() >= before + 2, "{clues:?} {puzzle:?}");
            }
            other => panic!("{other:?} for {clues:?}"),
        }
    }
}

/// Asserts that the counts include none, one and several.
fn assert_varied(counts: impl Iterator<Item = usize>, what: &str) {
    let seen = BTreeSet::from_iter(counts.map(|count| count.min(2)));
    assert_eq!(seen.len(), 3, "{what} met only {seen:?}");
}

#[test]
fn each_kind_finds_exactly_the_squares_that_keep_it() {
    let mut rng = Rng::with_seed(1);
    let mut spaces = vec![(Space::latin(5, 1), 12)];
    for first in [1, 0, -2, -7, 3] {
        spaces.extend([3, 4].map(|order| (Space::latin(order, first), 40)));
    }
    for &kind in Clue::KINDS {
        let rounds = spaces.iter().flat_map(|(space, rounds)| std::iter::repeat_n(space, *rounds));
        assert_varied(rounds.map(|space| space.try_kinds(&[kind], &mut rng)), kind);
    }
}

#[test]
fn mixed_kinds_go_with_every_sort_of_unit() {
    let mut rng = Rng::with_seed(2);
    let apart = |order: usize, a: usize, b: usize| {
        ((a / order).abs_diff(b / order), (a % order).abs_diff(b % order))
    };
    let in_box = |a: usize, b: usize| (a / 8, a % 4 / 2) == (b / 8, b % 4 / 2);
    let in_diagonal = |a: usize, b: usize| {
        let both = |is_on: fn(usize) -> bool| is_on(a) && is_on(b);
        both(|cell| cell / 5 == cell % 5) || both(|cell| cell / 5 + cell % 5 == 4)
    };
    let regions = b"aaabcabbccdbcddd";
    let spaces = [
        Space::latin(5, -1),
        Space::new(Rules::sudoku(4), 1, in_box),
        Space::new(Rules::sudoku(4), 0, in_box),
        Space::new(Rules::latin(5).diagonals(), 1, in_diagonal),
        Space::new(Rules::latin(4).regions(regions), 1, |a, b| regions[a] == regions[b]),
        Space::new(Rules::latin(5).require(Requirement::AntiKnight), 1, |a, b| {
            matches!(apart(5, a, b), (1, 2) | (2, 1))
        }),
    ];
    for space in spaces {
        let counts = (0..100).map(|_| space.try_kinds(Clue::KINDS, &mut rng));
        assert_varied(counts, &format!("{:?}", space.checker));
    }
}

/// Splits a grid into groups of cells that touch.
fn tiles(order: usize, largest: usize, rng: &mut Rng) -> Vec<Vec<usize>> {
    let mut tiles: Vec<Vec<usize>> = Vec::new();
    for cell in 0..order * order {
        let left = (cell % order > 0).then(|| cell - 1);
        let next_to = if rng.bool() { left } else { cell.checked_sub(order) };
        let has_room = |tile: &&mut Vec<usize>| tile.len() < largest;
        match tiles
            .iter_mut()
            .filter(has_room)
            .find(|tile| tile.iter().any(|&c| Some(c) == next_to))
        {
            Some(tile) => tile.push(cell),
            None => tiles.push(vec![cell]),
        }
    }
    tiles
}

/// Sums that cover most of the grid are the ones from which more sums are derived.
#[test]
fn sums_that_tile_the_grid_lose_no_solution() {
    let mut rng = Rng::with_seed(3);
    let in_box = |a: usize, b: usize| (a / 8, a % 4 / 2) == (b / 8, b % 4 / 2);
    let spaces = [
        (Space::latin(5, 1), 60),
        (Space::latin(4, -1), 300),
        (Space::new(Rules::sudoku(4), 1, in_box), 300),
    ];
    for (space, rounds) in spaces {
        let counts = (0..rounds).map(|round| {
            let target = space.any_square(&mut rng);
            let mut plain = Vec::new();
            for tile in tiles(space.checker.order(), 3 + round % 4, &mut rng) {
                let cage = Plain::on("cage", tile, target, &mut rng);
                let kind = if cage.holds(target) { "cage" } else { "sum" };
                plain.push(Plain { kind, ..cage });
            }
            plain.remove(rng.usize(..plain.len()));
            plain[0].numbers[0] += i64::from(round % 5 == 0);
            let keeps = |square: &&Vec<i64>| plain.iter().all(|clue| clue.holds(square));
            let expected = space.squares.iter().filter(keeps).collect();
            space.compare(&plain, vec![BLANK; target.len()], expected)
        });
        assert_varied(counts, "tiles");
    }
}

/// Past order 5 there are too many squares to try, but the one that gave the clues must be found.
#[test]
fn large_orders_keep_the_square_that_gave_the_clues() {
    let mut rng = Rng::with_seed(4);
    for (order, rounds) in [(9, 100), (16, 20), (33, 4), (64, 4)] {
        let checker = Checker::latin(order).unwrap();
        for _ in 0..rounds {
            let mut symbols = Vec::from_iter(1..=order as i64);
            rng.shuffle(&mut symbols);
            let symbol = |cell: usize| symbols[(cell / order + cell % order) % order];
            let target = Vec::from_iter((0..order * order).map(symbol));
            let mut texts = Vec::new();
            for tile in tiles(order, 6, &mut rng).into_iter().filter(|tile| tile.len() > 1) {
                let kinds = Clue::KINDS.iter().filter(|&&kind| tile.len() > 2 || kind != "between");
                let of_each = kinds.map(|kind| Plain::on(kind, tile.clone(), &target, &mut rng));
                texts.extend(
                    of_each.filter(|clue| clue.holds(&target)).map(|clue| clue.text(order)),
                );
            }
            let clues = Clue::parse_list(texts).unwrap();
            let puzzle = Vec::from_iter(target.iter().map(|&cell| cell * rng.i64(0..=1)));
            let found = checker.with_clues(&clues).unwrap().count_solutions(&puzzle, u64::MAX);
            assert_eq!(found, Ok(Solutions::One(target.iter().map(|&cell| cell.into()).collect())));
        }
    }
}

#[test]
fn the_search_for_classic_sudoku_skips_no_clue() {
    let checker = Checker::sudoku(9).unwrap();
    let (possible, impossible) = (clues("less r9c9-r1c1"), clues("sum 44 r1c1-r1c9"));
    let view = checker.with_clues(&possible).unwrap();
    let solution = view.find_solution(&[0u8; 81], DEFAULT_MAX_STEPS, || true).unwrap().unwrap();
    assert!((0..9).all(|step| solution[step * 10] == 9 - step as i128));
    let view = checker.with_clues(&impossible).unwrap();
    assert_eq!(view.count_solutions(&[0u8; 81], DEFAULT_MAX_STEPS), Ok(Solutions::None));
}

#[test]
fn without_clues_the_view_searches_as_the_checker_does() {
    let checker = Checker::sudoku(9).unwrap();
    let view = checker.with_clues(&[]).unwrap();
    for steps in (0..20).map(|power| 1 << power) {
        assert_eq!(
            view.count_solutions(&[0u8; 81], steps),
            checker.count_solutions(&[0u8; 81], steps)
        );
    }
}

#[test]
fn a_clue_can_make_a_given_redundant() {
    let (checker, clues) = (Checker::latin(3).unwrap(), clues("less r1c1-r1c3"));
    let puzzle: [u8; 9] = [1, 0, 0, 0, 3, 0, 0, 0, 0];
    assert_eq!(checker.redundant_givens(&puzzle, 10_000, || true), Ok(vec![]));
    let view = checker.with_clues(&clues).unwrap();
    assert_eq!(view.redundant_givens(&puzzle, 10_000, || true), Ok(vec![(0, 0)]));
}

#[test]
fn solutions_hold_symbols_whatever_those_count_as() {
    let (checker, clues) = (Checker::latin(2).unwrap(), clues("product 0 r1c2"));
    let view = checker.with_clues(&clues).unwrap();
    assert_eq!(view.count_solutions(&[0u8; 4], 1000), Ok(Solutions::None));
    let from_zero = view.first_value(0).count_solutions(&[0u8; 4], 1000);
    assert_eq!(from_zero, Ok(Solutions::One(vec![2, 1, 1, 2])));
}

#[test]
fn huge_numbers_and_values_are_searched_exactly() {
    let checker = Checker::latin(3).unwrap();
    let count = |text: &str, first| {
        let clues = clues(text);
        let view = checker.with_clues(&clues).unwrap().first_value(first);
        view.count_solutions(&[0u8, 0, 0, 0, 0, 0, 0, 0, 0], DEFAULT_MAX_STEPS).unwrap()
    };
    // The first is (10¹⁸)³, so the main diagonal holds the first symbol throughout.
    let cube = format!("product 1{} r1c1-r3c3; less r1c2 r1c3", "0".repeat(54));
    assert_eq!(count(&cube, 10i64.pow(18)), Solutions::One(vec![1, 2, 3, 3, 1, 2, 2, 3, 1]));
    assert_eq!(count(&cube, 10i64.pow(18) + 1), Solutions::None);
    for first in [i64::MIN, -1, i64::MAX] {
        for number in ["9".repeat(60), i128::MIN.to_string(), i128::MAX.to_string()] {
            for kind in [
                "cage",
                "sum",
                "product",
                "difference",
                "skyscraper",
                "among",
                "sandwich",
                "xsum",
                "contains",
            ] {
                assert_eq!(count(&format!("{kind} {number} r1c1 r1c2"), first), Solutions::None);
            }
            assert_eq!(count(&format!("quotient {number} r1c1 r1c2"), first), Solutions::None);
        }
    }
}

#[test]
fn a_spent_budget_or_a_stop_is_undecided() {
    let (checker, clues) = (Checker::sudoku(64).unwrap(), clues("sum 70 r1c1 r9c9 r20c20"));
    let (view, empty) = (checker.with_clues(&clues).unwrap(), [0u8; 4096]);
    assert_eq!(view.count_solutions(&empty, 1000), Ok(Solutions::Undecided));
    assert_eq!(view.find_solution(&empty, 1000, || true), Err(Error::Undecided));
    assert_eq!(view.count_solutions_while(&empty, u64::MAX, || false), Ok(Solutions::Undecided));
}

#[test]
fn counts_with_clues_go_past_the_solutions_that_are_kept() {
    let (checker, clues) = (Checker::latin(5).unwrap(), clues("less r1c1-r1c3"));
    let view = checker.with_clues(&clues).unwrap();
    // One of the six orders of three cells rises.
    let count = view.count_up_to(&[0u8; 25], u64::MAX, DEFAULT_MAX_STEPS, || true);
    assert_eq!(count, Ok(161_280 / 6));
}

/// The three diagonals put seven cells into each of three boxes, and one into each of four more.
#[test]
fn long_sums_that_contradict_each_other_need_no_search() {
    let checker = Checker::sudoku(9).unwrap();
    let find = |[a, b, c]: [u32; 3]| {
        let clues = clues(&format!("sum {a} r1c1-r9c9; sum {b} r1c2-r8c9; sum {c} r2c1-r9c8"));
        checker.with_clues(&clues).unwrap().find_solution(&[0u8; 81], 20_000, || true)
    };
    // The most is 3 × 42 + 4 × 9 = 162, and the least is 3 × 28 + 4 = 88.
    assert_eq!(find([55, 54, 54]), Ok(None));
    assert_eq!(find([29, 29, 29]), Ok(None));
}

/// Sums are only added up where they are near their bounds, so these take a square's extremes.
#[test]
fn sums_that_cross_lose_no_solution() {
    let mut rng = Rng::with_seed(8);
    let space = Space::latin(4, 1);
    let counts = (0..400).map(|round| {
        let target = space.any_square(&mut rng);
        let is_high = round % 2 == 0;
        let sum = |_| {
            let mut cells = Vec::from_iter(0..16);
            cells.sort_by_cached_key(|&cell| {
                target[cell] * if is_high { -1 } else { 1 } + rng.i64(0..3)
            });
            cells.truncate(rng.usize(4..8));
            Plain::on("sum", cells, target, &mut rng)
        };
        let mut plain = Vec::from_iter((0..2 + round % 4).map(sum));
        plain[0].numbers[0] += i64::from(round % 5 == 0);
        let keeps = |square: &&Vec<i64>| plain.iter().all(|clue| clue.holds(square));
        space.compare(&plain, vec![BLANK; 16], space.squares.iter().filter(keeps).collect())
    });
    assert_varied(counts, "crossing sums");
}
