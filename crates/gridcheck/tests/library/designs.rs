//! Variants, properties, rectangles and orthogonal squares, against naive references and known counts.

use crate::support::{Kind, backends, enumerate, shuffled};
use fastrand::Rng;
use gridcheck::Requirement::*;
use gridcheck::{Checker, DEFAULT_MAX_STEPS, Error, Rule, Rules, Solutions, are_orthogonal};

const JIGSAW_5: &[u8] = b"0001102211022314233344443";
const JIGSAW_9: &[u8] =
    b"aaabbbcccaaabbbcccaadbbbcccaddeeefffdddeeefffddgeeefffdgghhhiiiggghhhiiiggghhhiii";

fn variants() -> Vec<Kind> {
    let with = |kind, required| Kind { required, ..kind };
    let (four, six, nine) = (Kind::sudoku(2, 2), Kind::sudoku(2, 3), Kind::sudoku(3, 3));
    vec![
        with(four, &[Windows]),
        with(four, &[AntiKnight]),
        with(Kind::latin(5), &[Pandiagonal, AntiKing]),
        Kind { regions: JIGSAW_5, ..Kind::latin(5) },
        with(six, &[Disjoint]),
        with(Kind::sudoku(3, 2), &[AntiKnight]),
        with(Kind::latin(7), &[Pandiagonal]),
        with(nine, &[Windows]),
        with(nine, &[Disjoint]),
        with(nine, &[AntiKing]),
        with(Kind { diagonals: true, ..nine }, &[Windows, Disjoint]),
        Kind { regions: JIGSAW_9, ..with(Kind::latin(9), &[AntiKing]) },
        Kind { regions: JIGSAW_9, ..Kind::latin(9) },
        with(Kind::sudoku(4, 4), &[Windows]),
    ]
}

/// A valid grid from the search, as the reference confirms.
fn solved(kind: Kind, rng: &mut Rng) -> Vec<i64> {
    let checker = Checker::new(kind.rules()).unwrap();
    let found = checker.find_solution(&vec![0; kind.order.pow(2)], DEFAULT_MAX_STEPS, || true);
    let symbols = shuffled(kind.order, rng);
    let rename = |&cell: &i128| symbols[cell as usize - 1] as i64 + 1;
    let grid =
        Vec::from_iter(found.unwrap().unwrap_or_else(|| panic!("{kind:?}")).iter().map(rename));
    assert!(kind.accepts(&grid), "{kind:?}");
    grid
}

fn expect_verdicts(kind: Kind, grids: &[Vec<i64>]) -> [usize; 2] {
    let expected = Vec::from_iter(grids.iter().map(|grid| kind.accepts(grid)));
    let bytes = Vec::from_iter(grids.concat().iter().map(|&cell| cell as u8));
    for checker in backends(kind.rules()) {
        let mut verdicts = Vec::from_iter(expected.iter().map(|valid| !valid));
        checker.check_batch(&bytes, &mut verdicts).unwrap();
        assert_eq!(verdicts, expected, "{kind:?} {:?}", checker.simd());
        for (grid, &valid) in grids.iter().zip(&expected) {
            assert_eq!(checker.is_valid(grid), valid, "{kind:?} {grid:?}");
            assert_eq!(checker.violations(grid).next().is_none(), valid, "{kind:?} {grid:?}");
        }
    }
    [false, true].map(|verdict| expected.iter().filter(|&&valid| valid == verdict).count())
}

#[test]
fn variants_agree_with_the_reference_on_near_misses() {
    let mut rng = Rng::with_seed(1);
    for kind in variants() {
        let (order, valid) = (kind.order, solved(kind, &mut rng));
        let mut grids = vec![valid; 100];
        for grid in &mut grids[10..] {
            // Whole lines change places, so that only the further units can break.
            let (a, b) = (rng.usize(..order), rng.usize(..order));
            match rng.usize(..4) {
                0 => (0..order).for_each(|k| grid.swap(a * order + k, b * order + k)),
                1 => (0..order).for_each(|k| grid.swap(k * order + a, k * order + b)),
                2 => grid.swap(a * order + b, a * order + a),
                _ => *grid = kind.grid(&mut rng),
            }
        }
        assert!(expect_verdicts(kind, &grids).iter().all(|&count| count >= 10), "{kind:?}");
        grids.iter_mut().flatten().filter(|_| rng.u8(..3) > 0).for_each(|cell| *cell = 0);
        expect_verdicts(Kind { partial: true, ..kind }, &grids);
    }
}

#[test]
fn every_two_cells_clash_exactly_when_they_share_a_unit() {
    for kind in variants().into_iter().filter(|kind| kind.order <= 9) {
        let area = kind.order.pow(2);
        let pairs = (0..area).flat_map(|a| (0..a).map(move |b| [a, b]));
        let symbol = kind.order as i64;
        let grid = |pair: [usize; 2]| {
            Vec::from_iter((0..area).map(|cell| if pair.contains(&cell) { symbol } else { 0 }))
        };
        expect_verdicts(Kind { partial: true, ..kind }, &Vec::from_iter(pairs.map(grid)));
    }
}

#[test]
fn a_window_with_no_nine_is_seen() {
    // Each window holds 1 to 8, and each row, column and box holds everything.
    let text = "546972381973618425812435769685249137297381654134567298469753812728196543351824976";
    let grid = Vec::from_iter(text.bytes().map(|digit| i64::from(digit - b'0')));
    let kind = Kind { required: &[Windows], ..Kind::sudoku(3, 3) };
    assert_eq!(expect_verdicts(kind, &vec![grid; 70]), [70, 0]);
}

#[test]
fn variants_hold_at_large_orders() {
    for order in [37, 67] {
        let step = |step: usize| {
            Vec::from_iter(
                (0..order * order).map(|i| ((step * (i / order) + i) % order + 1) as i64),
            )
        };
        for required in [&[Pandiagonal], &[AntiKnight], &[AntiKing]] {
            let grids = [1, 2, 5, order - 2, order - 1].map(step);
            let counts = expect_verdicts(Kind { required, ..Kind::latin(order) }, &grids);
            assert_eq!(counts, [2, 3]);
        }
    }
}

#[test]
fn searches_agree_with_brute_force() {
    let (mut rng, mut seen, mut redundant_givens) = (Rng::with_seed(2), [0; 3], 0);
    for kind in variants().into_iter().filter(|kind| kind.order <= 9) {
        let (checker, grid) = (Checker::new(kind.rules()).unwrap(), solved(kind, &mut rng));
        for round in 0..30 {
            let keep = if kind.order == 9 { 0.45 } else { 0.1 + 0.3 * rng.f32() };
            let mut puzzle = Vec::from_iter(grid.iter().map(|&c| c * i64::from(rng.f32() < keep)));
            if round % 3 == 0 {
                puzzle[rng.usize(..grid.len())] = rng.i64(1..=kind.order as i64);
            }
            let expected = kind.solutions(&puzzle);
            let count = match checker.count_solutions(&puzzle, DEFAULT_MAX_STEPS).unwrap() {
                Solutions::None => 0,
                Solutions::One(_) => 1,
                _ => 2,
            };
            let any = checker.find_solution(&puzzle, DEFAULT_MAX_STEPS, || true).unwrap();
            assert_eq!((count, any.is_some()), (expected, expected > 0), "{kind:?} {puzzle:?}");
            seen[expected] += 1;
            if kind.order < 7 {
                let can_go = |&cell: &usize| {
                    let mut rest = puzzle.clone();
                    std::mem::take(&mut rest[cell]) != 0 && kind.solutions(&rest) == 1
                };
                let cells =
                    (0..grid.len()).filter(can_go).map(|i| (i / kind.order, i % kind.order));
                let found = checker.redundant_givens(&puzzle, DEFAULT_MAX_STEPS, || true).unwrap();
                assert_eq!(found, Vec::from_iter(cells));
                redundant_givens += found.len();
            }
        }
    }
    assert!(seen.iter().all(|&count| count > 30) && redundant_givens > 100, "{seen:?}");
}

fn latin_squares(order: usize) -> Vec<Vec<u8>> {
    let partial = Checker::new(Rules::latin(order).partial()).unwrap();
    enumerate(&Checker::latin(order).unwrap(), &partial)
}

#[test]
fn the_squares_of_order_five_give_the_known_counts() {
    let squares = latin_squares(5).concat();
    let known = [
        (Reduced, 56),
        (Symmetric, 720),
        (Idempotent, 48),
        (Group, 30),
        (Pandiagonal, 240),
        (Balanced, 0),
    ];
    for (requirement, count) in known {
        for checker in backends(Rules::latin(5).require(requirement)) {
            let mut verdicts = vec![false; 161_280];
            checker.check_batch(&squares, &mut verdicts).unwrap();
            let found = verdicts.iter().filter(|&&valid| valid).count();
            assert_eq!(found, count, "{requirement} {:?}", checker.simd());
        }
    }
}

#[test]
fn the_squares_of_order_four_give_the_known_orthogonal_pairs() {
    let squares = latin_squares(4);
    let pairs = || squares.iter().flat_map(|a| squares.iter().map(move |b| (a, b)));
    let by_rows = pairs().filter(|(a, b)| are_orthogonal(a.as_chunks::<4>().0, b.as_chunks().0));
    assert_eq!(by_rows.count(), 6912);
    let checker = Checker::latin(4).unwrap();
    let is_shown = |&(a, b): &(&Vec<u8>, &Vec<u8>)| {
        let Some(violation) = checker.orthogonal_violation(a, b) else { return false };
        let [one, other] = [0, 1].map(|k| violation.cells()[k].0 * 4 + violation.cells()[k].1);
        one != other && (a[one], b[one]) == (a[other], b[other])
    };
    assert_eq!(pairs().filter(is_shown).count(), 576 * 576 - 6912);
    assert!(!are_orthogonal(&[[1, 1], [2, 2]], &[[1, 2], [1, 2]]));
    assert!(checker.orthogonal_violation(&squares[0], &[0; 16]).is_some());
    assert!(checker.orthogonal_violation(&squares[0], &[]).is_some());
}

#[test]
fn one_turned_subsquare_spoils_a_group() {
    // XOR needs the most generators, and has a 2x2 subsquare on any two rows.
    let (order, mut rng) = (32, Rng::with_seed(3));
    let checker = Checker::new(Rules::latin(order).first_symbol(0).require(Group)).unwrap();
    let group = Vec::from_iter((0..order * order).map(|i| (i / order) ^ (i % order)));
    assert!(checker.is_valid(&group));
    for _ in 0..200 {
        let (row, column, step) = (rng.usize(..order), rng.usize(..order), rng.usize(1..order));
        let mut table = group.clone();
        for row in [row, row ^ step] {
            table.swap(row * order + column, row * order + (column ^ step));
        }
        assert!(!checker.is_valid(&table));
        let violation = checker.violations(&table).next().unwrap();
        let &[(a, b), left, (_, c), right] = violation.cells() else { panic!("{violation}") };
        let times = |(a, b): (usize, usize)| table[a * order + b];
        assert_eq!([left, right], [(times((a, b)), c), (a, times((b, c)))]);
        assert_ne!(times(left), times(right));
    }
}

#[test]
fn a_group_is_one_in_any_order_of_its_elements() {
    let mut rng = Rng::with_seed(9);
    let rules = Rules::latin(6).require(Group);
    for _ in 0..20 {
        let [mut rows, columns] = [(); 2].map(|()| {
            let mut elements = Vec::from_iter(0..6);
            rng.shuffle(&mut elements);
            elements
        });
        let sums = rows.iter().flat_map(|a| columns.iter().map(move |b| ((a + b) % 6 + 1) as u8));
        let table = Vec::from_iter(sums);
        let checker = |rows: &[usize]| Checker::new(rules.clone().elements(rows, &columns));
        assert!(checker(&rows).unwrap().is_valid(&table));
        rows.swap(0, 1);
        assert!(!checker(&rows).unwrap().is_valid(&table));
        rows[0] = rows[1];
        assert_eq!(checker(&rows).err(), Some(Error::Elements));
    }
}

#[test]
fn rectangles_agree_with_plain_counts() {
    let (mut rng, mut seen) = (Rng::with_seed(4), [0; 3]);
    for _ in 0..6000 {
        let (order, rows) = (rng.usize(1..5), rng.usize(1..9));
        let mut grid = Vec::new();
        while grid.len() < rows * order {
            grid.extend(Kind::latin(order).grid(&mut rng));
        }
        grid.truncate(rows * order);
        let top = rng.usize(..rows) * order;
        grid.swap(top + rng.usize(..order), top + rng.usize(..order));
        let symbols = || 1..=order as i64;
        let spread = |counts: Vec<usize>| {
            counts.iter().max().unwrap_or(&0) - counts.iter().min().unwrap_or(&0)
        };
        let is_even = (0..order).all(|column| {
            let count = |symbol| grid.chunks(order).filter(|row| row[column] == symbol).count();
            spread(symbols().map(count).collect()) <= 1
        });
        let pairs = symbols().flat_map(|a| symbols().filter(move |&b| a != b).map(move |b| [a, b]));
        let neighbours = || grid.chunks(order).flat_map(|row| row.windows(2));
        let count = |pair: [i64; 2]| neighbours().filter(|other| *other == pair).count();
        let is_balanced = is_even && spread(pairs.map(count).collect()) == 0;
        let rules = Rules::rectangle(rows, order);
        for (rules, valid) in [(rules.clone(), is_even), (rules.require(Balanced), is_balanced)] {
            let checker = Checker::new(rules).unwrap();
            assert_eq!(checker.is_valid(&grid), valid, "{rows} {grid:?}");
            assert_eq!(checker.violations(&grid).next().is_none(), valid, "{rows} {grid:?}");
        }
        seen[usize::from(is_even) + usize::from(is_balanced)] += usize::from(order > 2);
    }
    assert!(seen.iter().all(|&count| count > 10), "{seen:?}");
}

#[test]
fn properties_name_their_counterexamples() {
    let square = [1, 3, 2, 2, 1, 3, 3, 2, 1];
    let first = |requirement| {
        let checker = Checker::new(Rules::latin(3).require(requirement)).unwrap();
        let violation = checker.violations(&square).next().unwrap();
        (violation.rule(), violation.cells().to_vec())
    };
    assert_eq!(first(Reduced), (Rule::Reduced, vec![(0, 1)]));
    assert_eq!(first(Idempotent), (Rule::Idempotent, vec![(1, 1)]));
    assert_eq!(first(Symmetric), (Rule::Symmetric, vec![(0, 1), (1, 0)]));
    assert_eq!(first(Balanced), (Rule::Balanced, vec![(0, 0), (0, 1), (1, 1), (1, 2)]));
}

#[test]
fn rules_with_no_meaning_are_errors() {
    let error = |rules| Checker::new(rules).unwrap_err();
    for rules in [
        Rules::latin(4).partial().require(Group),
        Rules::sudoku(4).regions(&[0; 16]),
        Rules::latin(4).regions(&[0; 16]).require(Disjoint),
        Rules::rectangle(2, 4).diagonals(),
        Rules::rectangle(2, 4).require(Reduced),
    ] {
        assert!(matches!(error(rules), Error::Conflict { .. }));
    }
    assert!(matches!(error(Rules::latin(6).require(Windows)), Error::NoWindows { .. }));
    assert!(matches!(error(Rules::rectangle(0, 3)), Error::Order { .. }));
    for map in ["aaab", "aabbcc", "abcd", ""] {
        assert!(matches!(error(Rules::latin(2).regions(map.as_bytes())), Error::Regions { .. }));
    }
    let symmetric = Checker::new(Rules::latin(2).require(Symmetric)).unwrap();
    assert!(matches!(symmetric.count_solutions(&[0; 4], 100), Err(Error::Conflict { .. })));
    let spent = Checker::sudoku(9).unwrap().find_solution(&[0; 81], 1, || true);
    assert_eq!(spent, Err(Error::Undecided));
}
