//! Reading and printing clues.

use fastrand::Rng;
use gridcheck::{Checker, Clue, ClueErrorKind, Error};

use super::clues;

const SAMPLES: [&str; 23] = [
    "equal r1c1 r1c2 = r2c1 = r1c1-r3c3",
    "sandwich 2 r1c1-r1c4",
    "xsum 6 r4c1-r1c1",
    "between r1c1-r1c3",
    "contains 1 1 4 r1c1 r1c2 r2c1 r2c2",
    "modular 2 r1c1-r1c4",
    "whisper 1 r1c1-r1c2-r2c2-r1c1",
    "not sum 5 r1c1 r1c2",
    "not less r1c1-r1c3 or equal r1c1 = r2c2 or not among 1 r1c1",
    "cage 12 r1c1 r1c2 r2c1",
    "sum -3 r1c1-r3c3",
    "product 340282366920938463463374607431768211456 r1c1 r4c4",
    "product -170141183460469231731687303715884105728 r1c1",
    "difference 1 r1c1-r1c2",
    "quotient 2 r1c1 r1c2",
    "less r1c1-r1c3-r3c1 r4c1-r4c2",
    "skyscraper 3 r4c2-r1c2",
    "arrow r2c2 r3c3 r4c4",
    "renban r1c4-r3c2",
    "whisper 2 r1c1 r2c1-r2c3 r4c4",
    "distinct r1c1 r2c2",
    "among 1 3 0 r1c1 r2c2",
    "sum 0 r4294967295c1",
];

fn cause(text: &str) -> ClueErrorKind {
    Clue::parse_all(text).unwrap_err().kind()
}

#[test]
fn clues_print_as_they_parse() {
    for text in SAMPLES {
        assert_eq!(text.parse::<Clue>().unwrap().to_string(), text);
    }
    for kind in Clue::KINDS {
        assert!(SAMPLES.iter().any(|text| clues(text)[0].kind() == *kind), "no sample of {kind}");
    }
    assert_eq!(
        clues("NOT Sum 1 r1c1,OR,equal r1c1=r1c2"),
        clues("not sum 1 r1c1 or equal r1c1 = r1c2")
    );
    assert_ne!(clues("equal r1c1 r1c2 = r1c3"), clues("equal r1c1 = r1c2 r1c3"));
    assert_ne!(clues("not sum 1 r1c1"), clues("not sum 2 r1c1"));
}

#[test]
fn runs_keep_their_direction() {
    let cells = |text: &str| text.parse::<Clue>().unwrap().cells().to_vec();
    assert_eq!(cells("less r1c3-r1c1"), [(0, 2), (0, 1), (0, 0)]);
    assert_eq!(cells("less r3c1-r1c3-r2c3"), [(2, 0), (1, 1), (0, 2), (1, 2)]);
    assert_eq!(cells("sum 1 r2c2-r2c2"), [(1, 1)]);
    assert_eq!(clues("less r1c1-r1c2"), clues("less r1c1 r1c2"));
    assert_ne!(clues("less r1c1-r1c2"), clues("less r1c2-r1c1"));
}

#[test]
fn a_sign_between_two_cells_needs_no_text() {
    assert_eq!(Clue::less((2, 0), (1, 0)), "less r3c1 r2c1".parse());
    assert_eq!(Clue::less((1, 1), (1, 1)), "less r2c2 r2c2".parse());
    assert_eq!(Clue::less((0, 0), (0, usize::MAX)).unwrap_err().kind(), ClueErrorKind::BadCell);
}

#[test]
fn spelling_does_not_matter() {
    let spellings = [
        "SUM 6, R1C1-R1C3; Less r2c1,r2c2",
        "\u{feff}sum\t+06\tr1c1 - r1c3\r\nless r2c1 r2c2\r\n",
        "# title; no clue\rsum 6 r1c1–r1c3 # one; two\r\rless\u{a0}r2c1r2c2;;",
        "  sum, 6, r01c01- r1c3,\n\n,less r2c1 r2c2 ;\n# end",
    ];
    for text in spellings {
        let printed = Vec::from_iter(clues(text).iter().map(Clue::to_string));
        assert_eq!(printed, ["sum 6 r1c1-r1c3", "less r2c1 r2c2"], "{text:?}");
    }
    assert_eq!(clues(" \n# nothing\n;"), []);
}

#[test]
fn errors_quote_the_clue_and_name_the_cause() {
    let cases = [
        ("thermos r1c1 r1c2", "its kind must be one of cage, sum,"),
        ("12 r1c1", "its kind must be"),
        ("cage r1c1 r1c2", "it takes 1 number, not 0"),
        ("product 1,000 r1c1", "it takes 1 number, not 2"),
        ("less 2 r1c1 r1c2", "it takes 0 numbers, not 1"),
        ("among r1c1", "it takes at least 1 number, not 0"),
        ("difference 1 r1c1", "it takes at least 2 cells, not 1"),
        ("equal r1c1 r1c2", "equal, and no other kind, takes two groups"),
        ("equal = r1c1 r1c2", "equal, and"),
        ("equal r1c1 = r1c2 =", "equal, and"),
        ("sum 3 r1c1 = r1c2", "equal, and"),
        ("equal r1c1 r1c1 = r1c2", "r1c1 is named twice"),
        ("whisper 2 r1c1 r1c2 r1c1", "r1c1 is named twice"),
        ("whisper 2 r1c1-r1c3 r1c2", "r1c2 is named twice"),
        ("less r1c1-r1c3 r1c1", "r1c1 is named twice"),
        ("not", "\"not\" needs"),
        ("not not sum 1 r1c1", "\"not\" needs"),
        ("sum 1 r1c1 or", "\"not\" needs"),
        ("or sum 1 r1c1", "\"not\" needs"),
        ("sum 1 r1c1 not sum 1 r1c2", "its cells must"),
        ("less r1c1", "it takes at least 2 cells, not 1"),
        ("sum 3", "it takes at least 1 cell, not 0"),
        ("sum 1.5 r1c1", "its numbers must be whole"),
        ("among 1-3 r1c1", "its numbers must be whole"),
        ("sum - r1c1", "its numbers must be whole"),
        ("sum r1c1 3", "its cells must come last"),
        ("sum 3 r0c1", "its cells must"),
        ("sum 3 r1c", "its cells must"),
        ("sum 3 r1c1-", "its cells must"),
        ("sum 3 r1c1é", "its cells must"),
        ("sum 3 r1c4294967297", "its cells must"),
        ("less r1c1-r2c3", "a run must follow"),
        ("sum 2 r1c1-r1c3 r1c2", "r1c2 is named twice"),
        ("sum 2 r1c1-r1c40 r1c40", "r1c40 is named twice"),
    ];
    for (text, start) in cases {
        let error = Clue::parse_all(&format!("sum 1 r1c1; {text} # note")).unwrap_err();
        assert_eq!(error.text(), text);
        assert!(error.kind().to_string().starts_with(start), "{error}");
    }
    for text in ["", "# note", "sum 1 r1c1; sum 2 r1c2"] {
        assert_eq!(text.parse::<Clue>().unwrap_err().kind(), ClueErrorKind::NotOne);
    }
    let long = Clue::parse_all(&"é".repeat(5000)).unwrap_err();
    assert_eq!(long.text(), "é".repeat(200) + "…");
}

#[test]
fn one_clue_has_limits() {
    let run = |cells| format!("sum 1 r1c1-r1c{cells}");
    let listed = |cells| (1..=cells).fold("sum 1".to_owned(), |text, c| format!("{text} r1c{c}"));
    let numbers = |count| format!("among {}r1c1", "1 ".repeat(count));
    let digits = |count| format!("sum {} r1c1", "9".repeat(count));
    let parts = |count| vec!["distinct r1c1"; count].join(" or ");
    let limits: [(&dyn Fn(usize) -> String, usize); 5] = [
        (&parts, Clue::MAX_CELLS),
        (&run, Clue::MAX_CELLS),
        (&listed, Clue::MAX_CELLS),
        (&numbers, Clue::MAX_NUMBERS),
        (&digits, Clue::MAX_DIGITS),
    ];
    for (text, limit) in limits {
        assert_eq!(clues(&text(limit)).len(), 1);
        assert_eq!(cause(&text(limit + 1)), ClueErrorKind::TooLong);
    }
    assert_eq!(cause("sum 1 r1c1-r1c4000000000"), ClueErrorKind::TooLong);
}

#[test]
fn the_clues_of_one_grid_have_limits() {
    let longest = format!("sum 1 r1c1-r1c{}", Clue::MAX_CELLS);
    let limits =
        [("sum 1 r1c1", Clue::MAX_COUNT), (&longest, Clue::MAX_TOTAL_CELLS / Clue::MAX_CELLS)];
    for (text, limit) in limits {
        let mut most = Clue::parse_list(vec![text; limit]).unwrap();
        let endless = Clue::parse_list(std::iter::repeat(text));
        assert_eq!(endless.unwrap_err().kind(), ClueErrorKind::TooMany);

        let checker = Checker::latin(Clue::MAX_CELLS).unwrap();
        assert!(checker.with_clues(&most).is_ok());
        most.extend(clues(text));
        let Err(Error::Clue(error)) = checker.with_clues(&most) else { panic!("{text}") };
        assert_eq!(error.kind(), ClueErrorKind::TooMany);
    }
}

#[test]
fn mutated_text_is_refused_or_prints_and_runs() {
    let pieces = Vec::from_iter("rcRC=-–+,;# \t\r\n0123499é\0".chars());
    let checker = Checker::latin(4).unwrap();
    let mut rng = Rng::with_seed(6);
    let (mut refused, mut searched) = (0, 0);
    for _ in 0..30_000 {
        let mut text = Vec::from_iter(SAMPLES[rng.usize(..SAMPLES.len())].chars());
        for _ in 0..rng.usize(1..4) {
            let start = rng.usize(..=text.len());
            let end = text.len().min(start + rng.usize(..3));
            let piece = pieces[rng.usize(..pieces.len())];
            text.splice(start..end, vec![piece; rng.usize(..3)]);
        }
        let text = String::from_iter(text);
        let Ok(clues) = Clue::parse_all(&text) else {
            refused += 1;
            continue;
        };
        for clue in &clues {
            assert_eq!(clue.to_string().parse().as_ref(), Ok(clue), "{text:?}");
        }
        if let Ok(view) = checker.with_clues(&clues) {
            let solution = view.find_solution(&[0u8; 16], 1_000_000, || true).unwrap();
            let cells = solution.map(|cells| Vec::from_iter(cells.iter().map(|&cell| cell as i64)));
            assert!(cells.is_none_or(|cells| view.is_valid(&cells)), "{text:?}");
            searched += 1;
        }
    }
    assert!(refused > 1000 && searched > 1000, "{refused} {searched}");
}
