//! A disguise keeps the key, and nothing else does.

use fastrand::Rng;
use gridcheck::Requirement::{AntiKing, AntiKnight, Disjoint, Pandiagonal, Windows};
use gridcheck::{Canonizer, UpTo};

use super::reference::{Puzzle, are_same, conjugate, shuffle_lines};
use crate::support::{Kind, shuffled};

/// Every rule, at an order that has boxes of this side.
fn kinds(side: usize) -> Vec<Kind> {
    let (latin, sudoku) = (Kind::latin(side * side), Kind::sudoku(side, side));
    let order = latin.order;
    let mut regions = Vec::from_iter((0..order * order).map(|at| (at / order) as u8));
    regions.rotate_left(order / 2);
    vec![
        latin,
        sudoku,
        Kind::sudoku(1, order),
        Kind { diagonals: true, ..latin },
        Kind { diagonals: true, ..sudoku },
        Kind { regions: regions.leak(), ..latin },
        Kind { required: &[Windows], ..sudoku },
        Kind { required: &[Disjoint], ..sudoku },
        Kind { required: &[Pandiagonal], ..latin },
        Kind { required: &[AntiKnight], ..sudoku },
        Kind { required: &[AntiKing], ..latin },
    ]
}

/// So many cells of a Latin square with the kind's boxes, which is far from cyclic.
fn seeded(kind: Kind, givens: usize, rng: &mut Rng) -> Puzzle {
    let order = kind.order;
    let mut cells = Vec::from_iter(kind.grid(rng).iter().map(|&cell| cell as u8));
    let (height, width) = kind.boxes.unwrap_or((order, order));
    for round in 0..4 * order {
        // Two lines of one band can exchange the cells of one of their cycles.
        let (size, [along, across]) = [(height, [order, 1]), (width, [1, order])][round % 2];
        let one = rng.usize(..order);
        let other = one - one % size + rng.usize(..size);
        let (before, start) = (cells.clone(), rng.usize(..order));
        let mut place = start;
        loop {
            cells.swap(one * along + place * across, other * along + place * across);
            let moved = before[other * along + place * across];
            place = (0..order).find(|at| before[one * along + at * across] == moved).unwrap();
            if place == start {
                break;
            }
        }
    }
    shuffled(cells.len(), rng).into_iter().skip(givens).for_each(|cell| cells[cell] = 0);
    Puzzle::new(kind, cells)
}

fn add_clues(puzzle: &mut Puzzle, count: usize, rng: &mut Rng) {
    const HEADS: [(&str, usize); 22] = [
        ("cage 6", 3),
        ("cage 7", 3),
        ("sum 6", 3),
        ("product 6", 3),
        ("difference 1", 2),
        ("quotient 2", 2),
        ("less", 3),
        ("skyscraper 2", 3),
        ("arrow", 3),
        ("renban", 3),
        ("whisper 2", 4),
        ("distinct", 3),
        ("among 1 3", 2),
        ("among 3 1", 2),
        ("sandwich 2", 4),
        ("modular 2", 4),
        ("xsum 3", 3),
        ("between", 4),
        ("contains 1 1 3", 3),
        ("contains 1 3 1", 3),
        ("contains 1 3 3", 3),
        ("difference 1", 3),
    ];
    for _ in 0..count {
        let (head, size) = HEADS[rng.usize(..HEADS.len())];
        puzzle.clues.push((head, shuffled(puzzle.cells.len(), rng)[..size].to_vec()));
    }
}

/// A random move that turns units into units, and new names for the symbols if that is allowed.
fn disguised(puzzle: &Puzzle, up_to: UpTo, rng: &mut Rng) -> Puzzle {
    let (order, area) = (puzzle.kind.order, puzzle.cells.len());
    let transposes = up_to != UpTo::Isotopy && rng.bool();
    let shuffled = shuffle_lines(puzzle.kind, transposes, rng);
    let mirrored = Vec::from_iter((0..area).map(|at| at - at % order + order - 1 - at % order));
    let transposed = Vec::from_iter((0..area).map(|at| at % order * order + at / order));
    let mut moved = puzzle.clone();
    for (to, is_tried) in [(shuffled, true), (mirrored, rng.bool()), (transposed, transposes)] {
        let (next, mut units) = (moved.moved(&to), Vec::from_iter(moved.units()));
        units.iter_mut().flatten().for_each(|cell| *cell = to[*cell]);
        units.iter_mut().for_each(|unit| unit.sort_unstable());
        units.sort_unstable();
        if is_tried && next.units().into_iter().eq(units) {
            moved = next;
        }
    }
    if up_to == UpTo::Paratopy {
        moved =
            conjugate(&moved, [[0, 1, 2], [1, 2, 0], [2, 0, 1]][rng.usize(..3)]).unwrap_or(moved);
    }
    rng.shuffle(&mut moved.clues);
    if moved.clues.is_empty() { moved.renamed(rng) } else { moved }
}

fn levels_that_move(puzzle: &Puzzle) -> &'static [UpTo] {
    let Kind { boxes, diagonals, required, regions, .. } = puzzle.kind;
    let is_latin = boxes.is_none() && !diagonals && required.is_empty() && regions.is_empty();
    let levels = &[UpTo::Isotopy, UpTo::Symmetry, UpTo::Paratopy];
    if is_latin && puzzle.clues.is_empty() { levels } else { &levels[..2] }
}

fn assert_disguises_keep_the_key(puzzle: &Puzzle, rng: &mut Rng) {
    for &up_to in levels_that_move(puzzle) {
        let other = disguised(puzzle, up_to, rng);
        assert!(puzzle.key(up_to) == other.key(up_to), "{up_to}: {puzzle:?} and {other:?}");
    }
}

#[test]
fn a_disguise_keeps_the_key_under_every_rule() {
    let rng = &mut Rng::with_seed(1);
    let shapes = [Kind::sudoku(2, 3), Kind::sudoku(4, 2), Kind::sudoku(4, 4), Kind::latin(7)];
    for kind in [kinds(2), kinds(3), shapes.into()].concat() {
        let area = kind.order * kind.order;
        for givens in [0, 1, 2, 5, area / 4, area / 2, area - 1, area, area] {
            let mut puzzle = seeded(kind, givens, rng);
            assert_disguises_keep_the_key(&puzzle, rng);
            // No rule is checked, so a grid may have duplicates.
            puzzle.cells[rng.usize(..area)] = 1;
            assert_disguises_keep_the_key(&puzzle, rng);
            add_clues(&mut puzzle, rng.usize(1..6), rng);
            assert_disguises_keep_the_key(&puzzle, rng);
        }
    }
}

#[test]
fn keys_are_equal_exactly_when_some_move_says_so() {
    let rng = &mut Rng::with_seed(2);
    let small = [Kind::latin(1), Kind::latin(2), Kind::latin(3), Kind::sudoku(2, 3)];
    let mut outcomes = [0; 2];
    for kind in [kinds(2), small.into()].concat() {
        let area = kind.order * kind.order;
        for round in 0..120 {
            let givens = [2, 3, 4, 6, area][round % 5].max(area / 5);
            let mut one = seeded(kind, givens, rng);
            if round % 7 == 0 {
                one.cells[rng.usize(..area)] = 1;
            }
            add_clues(&mut one, if area == 16 { round % 3 } else { 0 }, rng);
            // A move that may break units, a renaming, a reordered clue or another grid altogether.
            let mut other = match rng.usize(..4) {
                0 => one.moved(&shuffle_lines(Kind::latin(kind.order), rng.bool(), rng)),
                1 => one.moved(&shuffle_lines(kind, rng.bool(), rng)),
                2 => one.clone(),
                _ => Puzzle { clues: one.clues.clone(), ..seeded(kind, givens, rng) },
            };
            other = if rng.bool() { other.renamed(rng) } else { other };
            other.clues.iter_mut().take(1).for_each(|clue| rng.shuffle(&mut clue.1));
            for &up_to in [UpTo::Exact, UpTo::Symbols].iter().chain(levels_that_move(&one)) {
                let is_same = are_same(&one, &other, up_to);
                assert_eq!(
                    one.key(up_to) == other.key(up_to),
                    is_same,
                    "{up_to}: {one:?} {other:?}"
                );
                outcomes[usize::from(is_same)] += 1;
            }
            let is_renaming =
                Canonizer::is_renaming(&one.key(UpTo::Exact), &other.key(UpTo::Exact));
            assert_eq!(is_renaming, are_same(&one, &other, UpTo::Symbols), "{one:?} {other:?}");
        }
    }
    assert!(outcomes.iter().all(|&count| count > 1000), "{outcomes:?}");
}

#[test]
fn a_move_may_turn_rows_into_boxes() {
    // With disjoint groups, the rows and columns can trade places with the boxes and the groups.
    let kind = Kind { required: &[Disjoint], ..Kind::sudoku(3, 3) };
    let puzzle = seeded(kind, 20, &mut Rng::with_seed(3));
    let to =
        Vec::from_iter((0..81).map(|at| at / 27 * 27 + at % 9 / 3 * 9 + at / 9 % 3 * 3 + at % 3));
    assert_eq!(puzzle.key(UpTo::Symmetry), puzzle.moved(&to).key(UpTo::Symmetry));
    assert_ne!(puzzle.key(UpTo::Isotopy), puzzle.moved(&to).key(UpTo::Isotopy));
}

#[test]
fn the_quick_ways_for_sudoku_agree_with_the_graph() {
    let (rng, sudoku) = (&mut Rng::with_seed(4), Kind::sudoku(3, 3));
    let boxes = Vec::from_iter((0..81).map(|at| at / 27 * 3 + at % 9 / 3)).leak();
    let as_graph = Kind { regions: boxes, ..Kind::latin(9) };
    let mut outcomes = [0; 2];
    for round in 0..1500 {
        let one = seeded(sudoku, [3, 5, 8, 17, 25, 40, 70, 79, 81][round % 9], rng);
        let mut other = disguised(&one, UpTo::Symmetry, rng);
        // Two rows of different bands are rarely interchangeable, and two of one band always are.
        let (row, other_row) = (rng.usize(..9), rng.usize(..9));
        (0..9).for_each(|column| other.cells.swap(row * 9 + column, other_row * 9 + column));
        for up_to in [UpTo::Isotopy, UpTo::Symmetry] {
            let key = |puzzle: &Puzzle| Puzzle::new(as_graph, puzzle.cells.clone()).key(up_to);
            let is_same = key(&one) == key(&other);
            assert_eq!(one.key(up_to) == other.key(up_to), is_same, "{up_to}: {one:?} {other:?}");
            outcomes[usize::from(is_same)] += 1;
        }
    }
    assert!(outcomes.iter().all(|&count| count > 500), "{outcomes:?}");
}

#[test]
fn highly_symmetric_grids_finish_within_the_default_budget() {
    let rng = &mut Rng::with_seed(5);
    type Table = fn(usize, usize) -> usize;
    let tables: [(usize, Table); 7] = [
        (64, |_, _| 0),
        (64, |row, column| (row + column) % 64 + 1),
        (61, |row, column| (row + column) % 61 + 1),
        (64, |row, column| (row ^ column) + 1),
        (64, |row, column| (row / 8 + column / 8) % 8 * 8 + (row + column) % 8 + 1),
        (64, |row, column| if row == column { row + 1 } else { 0 }),
        (64, |row, column| if row == column { 1 } else { 0 }),
    ];
    for (order, table) in tables {
        let cells = (0..order * order).map(|at| table(at / order, at % order) as u8);
        assert_disguises_keep_the_key(&Puzzle::new(Kind::latin(order), cells.collect()), rng);
    }
    let sudoku = Kind::sudoku(8, 8);
    let pattern = Vec::from_iter(sudoku.grid(rng).iter().map(|&cell| cell as u8));
    assert_disguises_keep_the_key(&Puzzle::new(sudoku, pattern), rng);
    let empty = Puzzle::new(Kind { diagonals: true, ..sudoku }, vec![0; 4096]);
    assert_disguises_keep_the_key(&empty, rng);
}
