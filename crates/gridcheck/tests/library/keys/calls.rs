//! What a caller can rely on: stored keys, any cell type, limits and errors.

use gridcheck::{Canonizer, Checker, Clue, Error, Requirement, Rules, UpTo};

use super::key;

fn cyclic(order: usize) -> Vec<u16> {
    (0..order * order).map(|at| ((at / order + at % order) % order + 1) as u16).collect()
}

/// Users store keys, so one of these may change only together with [`Canonizer::VERSION`].
#[test]
fn stored_keys_stay_the_same() {
    let digits = |text: &str| Vec::from_iter(text.bytes().map(|digit| digit - b'0'));
    let puzzle =
        "790050200354068091260791000913040680502600900607013000130426879420809000870035426";
    let square = digits("246351523614451263632145315426164532");
    let keys = [
        key(&Rules::latin(2), UpTo::Exact, &[2, 0, 0, 1]),
        key(&Rules::sudoku(9), UpTo::Symmetry, &digits(puzzle)),
        key(&Rules::latin(6), UpTo::Paratopy, &square),
        key(&Rules::latin(3).diagonals(), UpTo::Symmetry, &digits("120000001")),
    ];
    let hex = |key: Vec<u8>| String::from_iter(key.iter().map(|byte| format!("{byte:02x}")));
    let stored = [
        "0100020119",
        "010309030166ad5880fee7ffa71032544240637125723548160672458334687050e82f6ae468300c",
        "0104060000a58205d5a862cc44a4585831ab00",
        "0103030002020673796d626f6c04756e69740a010101010100010100010400020305020004030006\
         07040102050603010307030104080402040709020309020609",
    ];
    assert_eq!(keys.map(hex), stored);
}

#[test]
fn the_type_of_the_cells_their_first_symbol_and_their_blanks_do_not_matter() {
    let rules = Rules::latin(3).first_symbol(0).blank(-1).require(Requirement::Reduced);
    let checker = Checker::new(rules).unwrap();
    for &up_to in UpTo::ALL {
        let wide =
            Canonizer::new(&checker, up_to).unwrap().key(&[0, 1, -1, -1, 2, -1, -1, -1, 0i64]);
        assert_eq!(wide.unwrap(), key(&Rules::latin(3), up_to, &[1, 2, 0, 0, 3, 0, 0, 0, 1]));
    }
}

#[test]
fn only_the_levels_that_move_cells_stop_at_order_64() {
    let (checker, square) = (Checker::latin(300).unwrap(), cyclic(300));
    let renamed = Vec::from_iter(square.iter().map(|&cell| 301 - cell));
    let key = |up_to, cells: &[u16]| Canonizer::new(&checker, up_to)?.key(cells);
    assert_eq!(key(UpTo::Symbols, &square).unwrap(), key(UpTo::Symbols, &renamed).unwrap());
    let [exact, other] = [&square, &renamed].map(|cells| key(UpTo::Exact, cells).unwrap());
    assert!(exact != other && Canonizer::is_renaming(&exact, &other));
    assert!(!Canonizer::is_renaming(&exact, &other[..other.len() / 2]));
    assert!(matches!(key(UpTo::Isotopy, &square), Err(Error::KeyOrder { order: 300, .. })));
}

#[test]
fn a_wrong_call_is_an_error() {
    let (sudoku, latin) = (Checker::sudoku(4).unwrap(), Checker::latin(2).unwrap());
    let rectangle = Checker::new(Rules::rectangle(2, 3)).unwrap();
    assert!(matches!(Canonizer::new(&sudoku, UpTo::Paratopy), Err(Error::Conflict { .. })));
    assert!(matches!(Canonizer::new(&rectangle, UpTo::Exact), Err(Error::Conflict { .. })));
    let canonizer = Canonizer::new(&latin, UpTo::Paratopy).unwrap();
    assert!(matches!(canonizer.key(&[1u8, 2, 2]), Err(Error::Length { .. })));
    let stray = canonizer.key(&[1u8, 2, 3, 1]);
    assert!(matches!(stray, Err(Error::StrayCell { row: 1, column: 0, .. })));
    let clues = Clue::parse_all("less r1c1 r1c2").unwrap();
    assert!(matches!(canonizer.with_clues(&clues), Err(Error::Conflict { .. })));
    let outside = Clue::parse_all("less r1c1 r1c3").unwrap();
    let exact = Canonizer::new(&latin, UpTo::Exact).unwrap();
    assert!(matches!(exact.with_clues(&outside), Err(Error::Clue(_))));
}

#[test]
fn a_search_ends_with_its_budget_or_when_it_is_told_to() {
    let (checker, square) = (Checker::latin(64).unwrap(), cyclic(64));
    let canonizer = Canonizer::new(&checker, UpTo::Paratopy).unwrap();
    assert_eq!(canonizer.max_steps(10_000).key(&square), Err(Error::Undecided));
    let mut out = vec![7];
    assert_eq!(canonizer.append_key(&square, &mut out, || false), Err(Error::Undecided));
    assert_eq!(out, [7]);
}

#[test]
fn the_parts_and_groups_of_a_clue_have_no_order() {
    let checker = Checker::new(Rules::latin(4)).unwrap();
    let key = |text: &str| {
        let clues = Clue::parse_all(text).unwrap();
        let canonizer = Canonizer::new(&checker, UpTo::Exact).unwrap().with_clues(&clues).unwrap();
        canonizer.key(&[0u8; 16]).unwrap()
    };
    let same = [
        ("equal r1c1 r1c2 = r2c1", "equal r2c1 = r1c2 r1c1"),
        ("sum 3 r1c1 r1c2 or not less r2c1 r2c2", "not less r2c1 r2c2 or sum 3 r1c2 r1c1"),
    ];
    same.iter().for_each(|(a, b)| assert_eq!(key(a), key(b), "{a}"));
    let different = [
        ("equal r1c1 r1c2 = r2c1", "equal r1c1 = r1c2 r2c1"),
        ("not sum 3 r1c1 r1c2", "sum 3 r1c1 r1c2"),
        ("not sum 3 r1c1 r1c2", "not sum 4 r1c1 r1c2"),
        ("sum 3 r1c1 r1c2 or less r2c1 r2c2", "sum 3 r1c1 r1c2; less r2c1 r2c2"),
        ("not sum 3 r1c1 r1c2 or less r2c1 r2c2", "sum 3 r1c1 r1c2 or not less r2c1 r2c2"),
    ];
    different.iter().for_each(|(a, b)| assert_ne!(key(a), key(b), "{a}"));
}
