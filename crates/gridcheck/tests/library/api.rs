//! The edges of the public interface.

use gridcheck::{Checker, Error, Rule, Rules, Unit, is_latin_square};

#[test]
fn latin_squares_as_rows() {
    assert!(is_latin_square(&[[1, 2, 3], [2, 3, 1], [3, 1, 2]]));
    assert!(!is_latin_square(&[[1, 2, 3], [2, 3, 1]]));
    assert!(!is_latin_square(&[vec![1, 2], vec![2, 1, 3]]));
    assert!(!is_latin_square(&Vec::<Vec<u8>>::new()));
    assert!(!is_latin_square(&[[u128::MAX]]));
    let mut large: Vec<Vec<u16>> =
        (0..300).map(|r| (0..300).map(|c| (r + c) % 300 + 1).collect()).collect();
    assert!(is_latin_square(&large));
    large[299].swap(298, 299);
    assert!(!is_latin_square(&large));
}

#[test]
fn the_widest_passes_see_every_column() {
    // Several strips share a pass. Blanks keep each change to one column.
    let order = 1030;
    let checker = Checker::new(Rules::latin(order).partial()).unwrap();
    let mut cells = vec![0u16; order * order];
    cells[..order].iter_mut().zip(1..).for_each(|(cell, symbol)| *cell = symbol);
    assert!(checker.is_valid(&cells));
    for column in [100, order - 1] {
        cells[(order - 1) * order + column] = column as u16 + 1;
        assert!(!checker.is_valid(&cells), "{column}");
        cells[(order - 1) * order + column] = 0;
    }
}

#[test]
fn rules_that_do_not_fit_are_errors() {
    assert!(matches!(Checker::latin(0), Err(Error::Order { .. })));
    assert!(matches!(Checker::latin(usize::MAX), Err(Error::Order { .. })));
    assert!(matches!(Checker::sudoku(1), Err(Error::NoBoxes { .. })));
    assert!(matches!(Checker::sudoku(7), Err(Error::NoBoxes { .. })));
    let boxes = Rules::latin(6).boxes(usize::MAX, 2);
    assert!(matches!(Checker::new(boxes), Err(Error::BoxShape { .. })));
    assert!(matches!(Checker::new(Rules::latin(6).blank(6)), Err(Error::BlankIsSymbol { .. })));
    let shapes = [6, 9, 12].map(|order| Checker::sudoku(order).unwrap().box_shape().unwrap());
    assert_eq!(shapes, [(2, 3), (3, 3), (3, 4)]);
}

#[test]
fn wrong_lengths_never_pass() {
    let checker = Checker::latin(2).unwrap();
    assert!(!checker.is_valid(&[1, 2, 2, 1, 1]));
    assert!(!checker.is_valid_answer(&[1, 2, 2, 1], &[1]));
    assert_eq!(checker.violations(&[1]).map(|v| v.rule()).collect::<Vec<_>>(), [Rule::Shape]);
    assert!(checker.check_batch(&[1, 2, 2, 1], &mut [false; 2]).is_err());
    assert!(checker.check_answers(&[1, 2, 2, 1], &[], &mut [false]).is_err());
}

#[test]
fn a_huge_order_allocates_nothing() {
    let checker = Checker::sudoku(1 << (usize::BITS / 2 - 1)).unwrap();
    assert!(!checker.is_valid(&[1u64]));
    assert_eq!(checker.violations(&[1u64]).count(), 1);
    assert_eq!(checker.check_batch::<u64>(&[], &mut []), Ok(()));
}

#[test]
fn symbols_may_pass_the_end_of_a_type() {
    let checker = Checker::new(Rules::latin(2).first_symbol(i64::MAX)).unwrap();
    assert!(!checker.is_valid(&[i64::MAX, i64::MIN, i64::MIN, i64::MAX]));
    let (a, b) = (i64::MAX as u64, i64::MAX as u64 + 1);
    assert!(checker.is_valid(&[a, b, b, a]));
}

#[test]
fn violations_say_what_and_where() {
    fn shareable<T: Send + Sync>(value: T) -> T {
        value
    }
    let checker = shareable(Checker::latin(3).unwrap());
    let puzzle = [0, 3, 0, 0, 0, 0, 0, 0, 0];
    let found: Vec<_> =
        checker.answer_violations(&[1, 2, 1, 2, 0, 3, 3, 1, 257], &puzzle).collect();
    let places: Vec<_> = found.iter().map(|v| (v.rule(), v.cells())).collect();
    let expected: [(Rule, &[_]); 4] = [
        (Rule::Blank, &[(1, 1)]),
        (Rule::Symbol, &[(2, 2)]),
        (Rule::Given, &[(0, 1)]),
        (Rule::Duplicate, &[(0, 0), (0, 2)]),
    ];
    assert_eq!(places, expected);
    assert_eq!((found[2].symbol(), found[2].expected()), (Some(2), Some(3)));
    assert_eq!((found[3].unit(), found[3].missing()), (Some((Unit::Row, 0)), &[3][..]));
    assert_eq!(found[3].to_string(), "1 repeats in row 0 at [(0, 0), (0, 2)]");
}
