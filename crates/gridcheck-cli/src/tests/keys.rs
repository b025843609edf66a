//! Answers that find their puzzles in another file by a key.

use fastrand::Rng;
use serde_json::json;

use super::{Ran, verdicts};

/// Each answer solves the puzzle beside it, and no other.
const PAIRS: [(&str, &str); 2] =
    [(".2.31..2..3.3.2.", "4213134221343421"), ("34..213.421...42", "3421213442131342")];

fn records(
    field: &str,
    keys_and_grids: impl IntoIterator<Item = (String, &'static str)>,
) -> String {
    keys_and_grids
        .into_iter()
        .map(|(key, grid)| format!("{}\n", json!({ "custom_id": key, field: grid })))
        .collect()
}

fn puzzles(keys: &[&str]) -> String {
    records("puzzle", keys.iter().map(|&key| (key.into(), PAIRS[0].0)))
}

fn answers(keys: &[&str]) -> String {
    records("answer", keys.iter().map(|&key| (key.into(), PAIRS[0].1)))
}

fn check(flags: &str, puzzles: &str, answers: &str) -> Ran {
    let name = format!("gridcheck-keys-{}-{:?}", std::process::id(), std::thread::current().id());
    let path = std::env::temp_dir().join(name);
    std::fs::write(&path, puzzles).unwrap();
    let ran = verdicts(&format!("--givens-file {} {flags}", path.display()), answers.as_bytes());
    std::fs::remove_file(path).unwrap();
    ran
}

#[test]
fn answers_in_any_order_find_their_puzzles() {
    let mut rng = Rng::with_seed(5);
    let puzzles = records("puzzle", (0..300).map(|id| (format!("p{id}"), PAIRS[id % 2].0)));
    let tries = Vec::from_iter((0..500).map(|_| (rng.usize(..300), rng.usize(..2))));
    let answers =
        records("answer", tries.iter().map(|&(id, answer)| (format!("p{id}"), PAIRS[answer].1)));
    let wanted = String::from_iter(
        tries.iter().map(|&(id, answer)| if id % 2 == answer { 'V' } else { 'I' }),
    );
    assert_eq!(check("--key custom_id", &puzzles, &answers).letters(), wanted);
}

#[test]
fn an_answer_needs_exactly_one_puzzle() {
    let ran =
        check("--key custom_id", &puzzles(&["a", "b", "b", "c"]), &answers(&["a", "b", "z", ""]));
    assert_eq!(ran.letters(), "VEEE");
    for cause in
        ["several puzzles with the key \"b\"", "no puzzle with the key \"z\"", "without a key"]
    {
        assert!(ran.err.contains(cause), "{cause}: {ran:?}");
    }
    assert_eq!(check("--key id", &puzzles(&["a"]), &answers(&["a"])).status, 2);
}

#[test]
fn a_puzzle_whose_key_is_lost_is_reported() {
    let ran = check(
        "--key custom_id",
        &(puzzles(&["a", "b"]) + "{\"custom_id\": \"a\", \"puz"),
        &answers(&["a"]),
    );
    assert!(ran.status == 2 && ran.err.contains("line 3 has no key"), "{ran:?}");
}

#[test]
fn by_position_the_ids_of_a_batch_must_agree() {
    let ran = check("", &puzzles(&["a", "b", "c"]), &answers(&["b", "a", "c"]));
    assert!(ran.letters() == "EEV" && ran.err.contains("--key 'custom_id'"), "{ran:?}");
    assert_eq!(check("", &puzzles(&["a"]), PAIRS[0].1).letters(), "V");
}
