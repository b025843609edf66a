//! `--distinct`, `--not-in` and `--up-to`. The library's tests cover which grids are the same.

use std::io::Write;

use serde_json::json;
use tempfile::NamedTempFile;

use super::{run, verdicts};

const PUZZLE: &str = "4..3.34..13.3...";
const SOLUTION: &str = "4213134221343421";
const RENAMED: &str = "1..3.31..43.3...";
const ROWS_SWAPPED: &str = ".34.4..3.13.3...";
const TRANSPOSED: &str = "4..3.31..43.3...";
const OTHER: &str = "12..............";

fn lines(grids: &[&str]) -> Vec<u8> {
    (grids.join("\n") + "\n").into()
}

/// The file lasts as long as the first value.
fn file(text: impl AsRef<[u8]>) -> (NamedTempFile, String) {
    let mut file = NamedTempFile::new().unwrap();
    file.write_all(text.as_ref()).unwrap();
    let path = file.path().display().to_string();
    (file, path)
}

fn assert_refused(flags: &str, input: &[u8], why: &str) {
    let ran = run(flags, input, 2);
    assert!(ran.status == 2 && ran.err.contains(why) && ran.out.is_empty(), "{flags}: {ran:?}");
}

#[test]
fn each_level_allows_more_than_the_one_before() {
    let (puzzle, transposed) = ("123.............", "1...2...3.......");
    let input =
        lines(&[puzzle, "1230000000000000", "321.............", "....1.23........", transposed]);
    let levels =
        [("exact", "VIVVV"), ("symbols", "VIIVV"), ("isotopy", "VIIIV"), ("symmetry", "VIIII")];
    for (level, expected) in levels {
        let ran = verdicts(&format!("--sudoku --partial --distinct --up-to {level}"), &input);
        assert_eq!((&*ran.letters(), ran.status), (expected, 1), "{level}");
    }
    let conjugates = lines(&["[[1,2,0],[0,0,0],[0,0,0]]", "[[1,0,0],[0,1,0],[0,0,0]]"]);
    assert_eq!(verdicts("--partial --distinct", &conjugates).letters(), "VV");
    assert_eq!(verdicts("--partial --distinct --up-to paratopy", &conjugates).letters(), "VI");
}

#[test]
fn the_report_names_the_first_grid_and_how_it_was_disguised() {
    let input =
        lines(&["# bank", OTHER, PUZZLE, PUZZLE, RENAMED, ROWS_SWAPPED, "11.............."]);
    let ran = run("--sudoku --partial --distinct", &input, 2);
    let expected = "\
        -:4: INVALID grid 3\n  it is an exact copy of grid 2 at -:3\n\
        -:5: INVALID grid 4\n  it is a renaming of grid 2 at -:3\n\
        -:6: INVALID grid 5\n  it is a rearrangement of grid 2 at -:3\n";
    assert!(ran.out.starts_with(expected), "{ran:?}");
    assert!(ran.out.ends_with("3 grids are repeats\n6 grids: 2 valid, 4 invalid, 0 unreadable\n"));

    let objects = run("--sudoku --partial --distinct --output json", &input, 2).objects();
    let kinds = Vec::from_iter(objects.iter().map(|object| object["kind"].as_str().unwrap()));
    assert_eq!(kinds, ["valid", "valid", "repeat", "repeat", "repeat", "duplicate"]);
    let violation = &objects[4]["violations"][0];
    let found = ["rule", "other", "other_source"].map(|key| violation[key].clone());
    assert_eq!(found, [json!("repeat"), json!(2), json!("-")]);
}

#[test]
fn only_a_grid_that_breaks_no_other_rule_is_compared() {
    let wrong = "4213134221343412";
    let record = |answer| format!("{PUZZLE},{answer}");
    let input = lines(&["puzzle,answer", &record(wrong), &record(SOLUTION), &record(wrong)]);
    assert_eq!(verdicts("--sudoku --distinct", &input).letters(), "IVI");
    assert!(run("--sudoku --distinct", &input, 2).out.contains("0 grids are repeats"));
    let input = lines(&[OTHER, PUZZLE, OTHER, RENAMED]);
    let objects = run("--sudoku --unique --distinct --output json", &input, 2).objects();
    let kinds = Vec::from_iter(objects.iter().map(|object| object["kind"].as_str().unwrap()));
    assert_eq!(kinds, ["several-solutions", "valid", "several-solutions", "repeat"]);
    let kept = run("--sudoku --unique --distinct --output valid", &input, 2).out;
    assert_eq!(kept.as_bytes(), lines(&[PUZZLE]));
}

#[test]
fn puzzles_are_compared_unless_a_field_stands_alone() {
    let input = format!("puzzle,solution\n{PUZZLE},{SOLUTION}\n42..............,{SOLUTION}\n");
    assert_eq!(verdicts("--sudoku --distinct", input.as_bytes()).letters(), "VV");
    assert_eq!(verdicts("--sudoku --distinct --field solution", input.as_bytes()).letters(), "VI");

    let ((_train, train), (_givens, givens)) = (file(lines(&[RENAMED])), file(lines(&[PUZZLE])));
    let flags = format!("--sudoku --givens-file {givens} --not-in {train}");
    assert_eq!(verdicts(&flags, &lines(&[SOLUTION])).letters(), "I");
}

#[test]
fn references_get_no_verdict_and_come_before_the_run() {
    let (_one, one) = file(lines(&["11..............", TRANSPOSED, PUZZLE]));
    let (_two, two) = file("1 . . .\n. . . .\n. . . .\n. . . .\n");
    let input = lines(&[OTHER, TRANSPOSED, OTHER, "......3.........", TRANSPOSED]);
    let flags = format!("--sudoku --partial --not-in {one} --not-in {two} --expect 5");
    assert_eq!(verdicts(&flags, &input).letters(), "VIVII");
    let objects = run(&format!("{flags} --distinct --output json"), &input, 2).objects();
    let others = objects.iter().skip(1).map(|object| {
        let violation = &object["violations"][0];
        (violation["other_source"].as_str().unwrap(), violation["other"].as_u64().unwrap())
    });
    assert_eq!(Vec::from_iter(others), [(&*one, 2), ("-", 1), (&*two, 1), (&*one, 2)]);
}

#[test]
fn a_reference_that_cannot_be_compared_stops_the_run() {
    let flaws = [
        (lines(&[SOLUTION, SOLUTION, "42131"]), "grid 3 on line 3 cannot be compared"),
        (b"[[1,0,0,0],[0,0,5,0],[0,0,0,0],[0,0,0,0]]".into(), "row 2, column 3 holds \"5\""),
        (b"[[1,2],[2]]".into(), "not square"),
        (Vec::new(), "no grid"),
    ];
    for (text, why) in flaws {
        let (_file, path) = file(text);
        assert_refused(&format!("--sudoku --partial --not-in {path}"), &lines(&[PUZZLE]), why);
    }
    assert_refused("--not-in no/such/file", &lines(&[SOLUTION]), "no/such/file");
}

#[test]
fn any_labels_are_compared_by_their_text() {
    let input = br#"[["a","b"],["b","a"]] [["b","a"],["a","b"]] [["x","y"],["y","x"]] [["a","b"],["b","a"]]"#;
    assert_eq!(verdicts("--symbols any --distinct --up-to exact", input).letters(), "VVVI");
    let out = run("--symbols any --distinct", input, 2).out;
    assert_eq!((out.matches("a renaming").count(), out.matches("an exact copy").count()), (2, 1));
}

#[test]
fn clues_and_regions_go_with_their_grid_in_references_too() {
    let record = |clues: &str, map: &str| json!({"grid": "1........", "clues": clues, "map": map});
    let (map, its_transpose) = ("aababbccc", "xxzxyzyyz");
    let (_file, train) = file(record("less r1c2 r1c3", map).to_string());
    let records = [
        record("less r2c1 r3c1", its_transpose),
        record("less r3c1 r2c1", its_transpose),
        record("less r1c2 r1c3", "aaabbbccc"),
        record("", map),
    ];
    let input = records.map(|record| record.to_string()).join("\n");
    let flags = format!("--partial --field grid --clues clues --regions map --not-in {train}");
    assert_eq!(verdicts(&flags, input.as_bytes()).letters(), "IVVV");
}

#[test]
fn a_grid_that_cannot_be_compared_is_an_error() {
    let ran = verdicts("--sudoku --distinct --max-steps 10", &lines(&[SOLUTION]));
    assert!(ran.letters() == "E" && ran.err.contains("--max-steps"), "{ran:?}");
    let row = |row| Vec::from_iter((0..65).map(|column| (row + column) % 65 + 1));
    let large = json!(Vec::from_iter((0..65).map(row))).to_string() + "\n";
    let ran = verdicts("--distinct", large.as_bytes());
    assert!(ran.letters() == "E" && ran.err.contains("--up-to symbols"), "{ran:?}");
    assert_eq!(verdicts("--distinct --up-to symbols", large.repeat(2).as_bytes()).letters(), "VI");
}

#[test]
fn flags_that_do_not_go_together_are_refused() {
    let input = lines(&[SOLUTION]);
    assert_refused("--up-to exact", &input, "--up-to needs --distinct or --not-in");
    for flag in ["--rectangle", "--graeco", "--orthogonal 2"] {
        assert_refused(&format!("--distinct {flag}"), &input, "--distinct cannot go with");
        assert_refused(&format!("--not-in file {flag}"), &input, "--not-in cannot go with");
    }
    for flag in ["--sudoku", "--diagonals", "--require anti-king", "--clues c", "--regions r"] {
        assert_refused(
            &format!("--distinct --up-to paratopy {flag}"),
            &input,
            "paratopy cannot go",
        );
    }
}

#[test]
fn the_first_of_each_class_stays_valid_on_any_threads() {
    let mut rng = fastrand::Rng::with_seed(1);
    let places = Vec::from_iter((0..3000).map(|_| rng.usize(..81)));
    let grid = |&place: &usize| format!("{}5{}\n", ".".repeat(place), ".".repeat(80 - place));
    let input = String::from_iter(places.iter().map(grid));
    let letter = |at: usize| if places[..at].contains(&places[at]) { 'I' } else { 'V' };
    let ran = verdicts("--sudoku --partial --distinct --up-to exact", input.as_bytes());
    assert_eq!(ran.letters(), String::from_iter((0..places.len()).map(letter)));
}
