//! Every back end against the naive reference, and against known counts.

use crate::support::{Kind, backends, enumerate};
use fastrand::Rng;
use gridcheck::{Cell, Checker, Simd, is_latin_square};

/// Checks those grids that fit `T`, with every value moved up by `shift`.
fn agree<T: Cell + TryFrom<i64>>(kind: Kind, shift: i64, grids: &[(Vec<i64>, bool)]) {
    let convert = |(grid, valid): &(Vec<i64>, bool)| {
        let blank_stays = grid.iter().all(|&cell| cell == 0 || cell + shift != 0 || shift < 0);
        let cells = grid.iter().map(|&cell| T::try_from(cell + shift).ok());
        Some((cells.collect::<Option<Vec<T>>>().filter(|_| blank_stays)?, *valid))
    };
    let (grids, expected): (Vec<Vec<T>>, Vec<bool>) = grids.iter().filter_map(convert).unzip();
    for checker in backends(kind.rules().first_symbol(1 + shift).blank(shift)) {
        let context = format!("{kind:?} {:?} {} {shift}", checker.simd(), size_of::<T>());
        let mut verdicts: Vec<bool> = expected.iter().map(|valid| !valid).collect();
        checker.check_batch(&grids.concat(), &mut verdicts).unwrap();
        assert_eq!(verdicts, expected, "{context}");
        for (grid, &valid) in grids.iter().zip(&expected) {
            assert_eq!(checker.is_valid(grid), valid, "{context}");
            if checker.simd() == Simd::Scalar {
                assert_eq!(checker.violations(grid).next().is_none(), valid, "{context}");
            }
        }
    }
}

fn labelled(kind: Kind, count: usize, rng: &mut Rng) -> Vec<(Vec<i64>, bool)> {
    let label = |grid: Vec<i64>| (grid.clone(), kind.accepts(&grid));
    (0..count).map(|_| label(kind.near_miss(rng))).collect()
}

fn kinds(order: usize) -> Vec<Kind> {
    let rows = (2..order).filter(|&rows| order.is_multiple_of(rows));
    let boxed =
        rows.take(if order > 16 { 1 } else { 4 }).map(|rows| Kind::sudoku(rows, order / rows));
    let diagonal = Kind { diagonals: true, ..Kind::latin(order) };
    let whole = boxed.chain([Kind::latin(order), diagonal]);
    whole.flat_map(|kind| [kind, Kind { partial: true, ..kind }]).collect()
}

fn sweep(orders: impl IntoIterator<Item = usize>, count: usize) {
    let mut rng = Rng::with_seed(1);
    let mut tally = [0; 2];
    for kind in orders.into_iter().flat_map(kinds) {
        let grids = labelled(kind, count, &mut rng);
        grids.iter().for_each(|&(_, valid)| tally[usize::from(valid)] += 1);
        agree::<u8>(kind, 0, &grids);
        agree::<i64>(kind, 0, &grids);
        agree::<i16>(kind, -1, &grids);
    }
    assert!(tally.iter().all(|&grids| grids >= count), "{tally:?}");
}

#[test]
fn small_orders() {
    sweep(1..=17, 200);
}

#[test]
fn middle_orders() {
    sweep([24, 25, 31, 32, 33, 36, 40, 41, 63, 64, 65], 40);
}

#[test]
fn large_orders() {
    sweep([96, 127, 128, 129, 170, 200, 255, 256, 257], 8);
}

#[test]
fn every_integer_type_and_far_symbols() {
    let mut rng = Rng::with_seed(2);
    for kind in kinds(9).into_iter().chain(kinds(70)) {
        let grids = labelled(kind, if kind.order == 9 { 100 } else { 6 }, &mut rng);
        for shift in [0, -1, 48, 127 - kind.order as i64, 255 - kind.order as i64, 250, -128] {
            // 0 is a blank too unless it is a symbol, which the reference does not know.
            let grids: Vec<_> =
                grids.iter().filter(|g| shift != -128 || !g.0.contains(&128)).cloned().collect();
            agree::<u8>(kind, shift, &grids);
            agree::<i8>(kind, shift, &grids);
            agree::<u16>(kind, shift, &grids);
            agree::<i32>(kind, shift, &grids);
            agree::<usize>(kind, shift, &grids);
            agree::<i128>(kind, shift, &grids);
        }
    }
}

#[test]
fn rows_that_lie_apart() {
    fn check<T: Cell + TryFrom<i64>>(grid: &[i64], order: usize, valid: bool) {
        let row = |row: &[i64]| row.iter().map(|&cell| T::try_from(cell).ok()).collect();
        let Some(mut rows) = grid.chunks(order).map(row).collect::<Option<Vec<Vec<T>>>>() else {
            return;
        };
        assert_eq!(is_latin_square(&rows), valid, "{grid:?}");
        let extra = rows[0][0];
        rows[order - 1].push(extra);
        assert!(!is_latin_square(&rows));
    }
    let mut rng = Rng::with_seed(9);
    for order in (1..=18).chain([64, 65, 100]) {
        for (grid, valid) in
            labelled(Kind::latin(order), if order > 18 { 20 } else { 400 }, &mut rng)
        {
            check::<u8>(&grid, order, valid);
            check::<i32>(&grid, order, valid);
            check::<i128>(&grid, order, valid);
        }
    }
}

#[test]
fn shares_add_up_to_the_verdict() {
    let mut rng = Rng::with_seed(10);
    let partial = Kind { partial: true, ..Kind::latin(260) };
    for kind in [Kind::latin(9), partial, Kind::latin(385), Kind::sudoku(17, 17)] {
        for (grid, valid) in labelled(kind, 16, &mut rng) {
            for (checker, count) in backends(kind.rules()).iter().flat_map(|c| [(c, 2), (c, 7)]) {
                let all = (0..count).all(|index| checker.is_share_valid(&grid, index, count));
                assert_eq!(all, valid, "{kind:?} {count}");
                assert!(!checker.is_share_valid(&grid, count, count));
            }
        }
    }
}

#[test]
fn bytes_hold_order_256_from_zero() {
    let kind = Kind::latin(256);
    agree::<u8>(kind, -1, &labelled(kind, 12, &mut Rng::with_seed(3)));
}

#[test]
fn a_blank_may_share_its_low_bits_with_a_symbol() {
    let kind = Kind { partial: true, ..Kind::latin(70) };
    let grids = labelled(kind, 20, &mut Rng::with_seed(8));
    for blank in [130, 1027, (1 << 20) + 5, -127] {
        for checker in backends(kind.rules().blank(blank).blank(0)) {
            for (grid, valid) in grids.iter().filter(|(grid, _)| !grid.contains(&blank)) {
                let cells: Vec<i64> =
                    grid.iter().map(|&cell| if cell == 0 { blank } else { cell }).collect();
                assert_eq!(checker.is_valid(&cells), *valid, "{blank}");
            }
        }
    }
}

#[test]
fn every_batch_length() {
    let mut rng = Rng::with_seed(4);
    for kind in [Kind::sudoku(2, 2), Kind::sudoku(3, 3)] {
        let grids = labelled(kind, 140, &mut rng);
        (0..=grids.len()).for_each(|len| agree::<u8>(kind, 0, &grids[..len]));
    }
}

#[test]
fn no_cell_and_no_byte_value_is_overlooked() {
    let mut rng = Rng::with_seed(5);
    for kind in [3, 4, 5, 8, 9, 16, 17].map(Kind::latin).into_iter().chain([Kind::sudoku(3, 3)]) {
        let grid = kind.grid(&mut rng);
        let changes = (0..grid.len()).map(|cell| (cell, grid[cell] % kind.order as i64 + 1));
        let changed = changes.chain((0..256).map(|value| (0, value))).map(|(cell, value)| {
            let mut changed = grid.clone();
            changed[cell] = value;
            (changed, value == grid[cell])
        });
        agree::<u8>(kind, 0, &changed.collect::<Vec<_>>());
    }
}

#[test]
fn every_swap_and_every_byte_in_every_cell_of_order_nine() {
    let mut rng = Rng::with_seed(11);
    for kind in [Kind::latin(9), Kind::sudoku(3, 3)] {
        let (grid, mut grids) = (kind.grid(&mut rng), Vec::new());
        for cell in 0..81 {
            for other in 0..cell {
                let mut swapped = grid.clone();
                swapped.swap(cell, other);
                grids.push((swapped, grid[cell] == grid[other]));
            }
            for value in 0..256 {
                let mut changed = grid.clone();
                changed[cell] = value;
                grids.push((changed, value == grid[cell]));
            }
        }
        agree::<u8>(kind, 0, &grids);
        agree::<i32>(kind, -1, &grids);
    }
}

#[test]
fn every_swap_in_a_line_and_far_values_in_32_bits() {
    let mut rng = Rng::with_seed(13);
    for order in 3..=16 {
        let kind = Kind::latin(order);
        let (grid, mut grids) = (kind.grid(&mut rng), Vec::new());
        for (cell, &own) in grid.iter().enumerate() {
            let in_line =
                |other: &usize| other / order == cell / order || other % order == cell % order;
            for other in (0..cell).filter(in_line) {
                let mut swapped = grid.clone();
                swapped.swap(cell, other);
                grids.push((swapped, false));
            }
            // A shift by the low bits alone would take some of these for the right symbol.
            let far = [32, 256, 1 << 16, -32, i32::MIN.into()].map(|distance| own + distance);
            for value in [own, 0, -1, order as i64 + 1, 31].into_iter().chain(far) {
                let mut changed = grid.clone();
                changed[cell] = value;
                grids.push((changed, value == own));
            }
        }
        agree::<i32>(kind, 0, &grids);
    }
}

/// Swaps two rows' cells in one column, and in as few more as keep the square Latin.
fn switch_cycle(cells: &mut [i64], order: usize, [a, b]: [usize; 2], start: usize) {
    let mut column = Some(start);
    while let Some(at) = column {
        cells.swap(a * order + at, b * order + at);
        let repeats = |&other: &usize| cells[a * order + other] == cells[a * order + at];
        column = (0..order).filter(|&other| other != at).find(repeats);
    }
}

/// The kernels leave out boxes that follow from the others, so these squares break very few.
#[test]
fn latin_squares_with_few_wrong_boxes() {
    let mut rng = Rng::with_seed(12);
    let small = [(2, 2), (2, 3), (3, 2), (3, 3), (2, 5), (4, 3), (4, 4)];
    // These boxes are narrower than a vector, as wide, and wider.
    for (height, width) in small.into_iter().chain([(33, 2), (9, 9), (5, 16), (2, 35)]) {
        let (kind, order) = (Kind::sudoku(height, width), height * width);
        let near_miss = |_| {
            let mut grid = kind.grid(&mut rng);
            // Within a band a switch keeps the boxes right, and it breaks up the regular pattern.
            for _ in 0..order {
                let top = rng.usize(..width) * height;
                let rows = [top, top + rng.usize(1..height)];
                switch_cycle(&mut grid, order, rows, rng.usize(..order));
            }
            let rows = [rng.usize(..order), rng.usize(..order)];
            switch_cycle(&mut grid, order, rows, rng.usize(..order));
            assert!(is_latin_square(&Vec::from_iter(grid.chunks(order))));
            let valid = kind.accepts(&grid);
            (grid, valid)
        };
        let count = if order > 16 { 20 } else { 1500 };
        agree::<u8>(kind, 0, &Vec::from_iter((0..count).map(near_miss)));
    }
}

#[test]
fn answers_must_keep_their_givens() {
    let mut rng = Rng::with_seed(6);
    for (kind, blank) in [3, 4, 9, 16, 66].map(Kind::latin).into_iter().zip([0, 0, 0, -1, 0]) {
        let (mut answers, mut puzzles, mut expected) = (Vec::new(), Vec::new(), Vec::new());
        for _ in 0..150 {
            let answer = kind.near_miss(&mut rng);
            let mut puzzle: Vec<i64> =
                answer.iter().map(|&c| [c, 0, blank][rng.usize(..3)]).collect();
            let changed = rng.usize(..8) == 0;
            if changed {
                let cell = rng.usize(..answer.len());
                puzzle[cell] = answer[cell].abs() + 1;
            }
            expected.push(kind.accepts(&answer) && !changed);
            answers.push(answer);
            puzzles.push(puzzle);
        }
        for checker in backends(kind.rules().blank(blank).blank(0)) {
            let mut verdicts = vec![false; expected.len()];
            checker.check_answers(&answers.concat(), &puzzles.concat(), &mut verdicts).unwrap();
            assert_eq!(verdicts, expected, "{kind:?}");
            for ((answer, puzzle), &valid) in answers.iter().zip(&puzzles).zip(&expected) {
                assert_eq!(checker.is_valid_answer(answer, puzzle), valid);
                assert_eq!(checker.answer_violations(answer, puzzle).next().is_none(), valid);
            }
        }
    }
}

#[test]
fn enumeration_gives_the_known_counts() {
    let latin = [(3, 12), (4, 576), (5, 161_280)].map(|(order, count)| (Kind::latin(order), count));
    for (kind, count) in latin.into_iter().chain([(Kind::sudoku(2, 2), 288)]) {
        for (whole, partial) in backends(kind.rules()).iter().zip(&backends(kind.rules().partial()))
        {
            assert_eq!(enumerate(whole, partial).len(), count, "{kind:?} {:?}", whole.simd());
        }
    }
}

#[test]
fn the_best_back_end_is_among_those_tested() {
    let tested: Vec<Simd> = backends(Kind::latin(1).rules()).iter().map(Checker::simd).collect();
    println!("back ends tested: {tested:?}");
    assert_eq!(tested.last(), Some(&Checker::latin(1).unwrap().simd()));
    assert_eq!(tested.contains(&Simd::Neon), cfg!(target_arch = "aarch64"));
}
