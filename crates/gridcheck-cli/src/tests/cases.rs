//! The examples in `cases.jsonl`, as they are and damaged in many ways.
//!
//! A case has `args`, an `input` (with an optional `encoding` or `gzip`) and the `exit` code.
//! `verdicts` has a letter for each grid, and is absent if the whole input is refused.
//! `says` and `lacks` hold pieces of the report. A case that exits 2 has its reason in `says`.
//! `violations` has each `[rule, cells]` of a single grid.
//! `json` has keys of each grid's object, and `prints` the whole of an `--output`.

use serde_json::Value;

use super::{run, sorted, verdicts, violations, writers};
use crate::harness::fuzz;

fn cases() -> impl Iterator<Item = (Value, String, Vec<u8>)> {
    include_str!("cases.jsonl").lines().map(|line| {
        let case: Value = serde_json::from_str(line).unwrap();
        let bytes = writers::encode(
            case["input"].as_str().unwrap(),
            case["encoding"].as_str().unwrap_or("utf-8"),
        );
        let bytes = if case["gzip"] == true { writers::gzip(&bytes) } else { bytes };
        let flags = case["args"].as_str().unwrap().to_owned();
        (case, flags, bytes)
    })
}

#[test]
fn every_case_holds() {
    for (case, flags, input) in cases() {
        let (name, ran) = (&case["name"], verdicts(&flags, &input));
        assert_eq!(ran.letters(), case["verdicts"].as_str().unwrap_or("E"), "{name}: {ran:?}");
        assert_eq!(ran.status, case["exit"], "{name}");
        assert!(
            ran.status != 2 || case["says"][0].is_string(),
            "{name} must say why it is refused"
        );
        let text = run(&flags, &input, 2);
        let report = (text.out + &text.err).to_lowercase();
        for (key, is_wanted) in [("says", true), ("lacks", false)] {
            for piece in case[key].as_array().into_iter().flatten() {
                let is_there = report.contains(&piece.as_str().unwrap().to_lowercase());
                assert!(is_there == is_wanted, "{name} {key} {piece}: {report}");
            }
        }
        let objects = run(&format!("{flags} --output json"), &input, 2).objects();
        assert_eq!(objects.len(), ran.letters().len(), "{name}");
        for (object, keys) in objects.iter().zip(case["json"].as_array().into_iter().flatten()) {
            keys.as_object()
                .unwrap()
                .iter()
                .for_each(|(key, value)| assert_eq!(&object[key], value, "{name}"));
        }
        for (output, text) in case["prints"].as_object().into_iter().flatten() {
            assert_eq!(text, &run(&format!("{flags} --output {output}"), &input, 2).out, "{name}");
        }
        if let Some(expected) = case["violations"].as_array() {
            assert_eq!(violations(&objects[0]), sorted(expected.clone()), "{name}");
        }
    }
}

#[test]
fn no_prefix_or_mutation_panics_or_depends_on_the_path() {
    const PIECES: [&str; 24] = [
        "[", "]", "{", "}", "(", ",", ";", ":", "\"", "'", "\n", "\r", "\t", " ", "0", "1", "9",
        ".", "-", "#", "/*", "|", "é", "\\",
    ];
    let mut rng = fastrand::Rng::with_seed(11);
    for (_, flags, input) in cases().filter(|case| !case.1.contains("--unique")) {
        for _ in 0..12 {
            let mut damaged = input.clone();
            for _ in 0..rng.usize(1..4) {
                let at = rng.usize(..=damaged.len());
                let end = (at + [0, 1, rng.usize(..30)][rng.usize(..3)]).min(damaged.len());
                damaged.splice(at..end, PIECES[rng.usize(..PIECES.len())].bytes());
            }
            run(&format!("{flags} --output json"), &damaged, 2);
            fuzz(&[&[rng.u8(..), rng.u8(..)], &input[..rng.usize(..=input.len())]].concat());
        }
    }
}
