//! Clues: their text, their verdicts, and the searches that honour them.

mod reference;
mod searches;
mod text;
mod verdicts;

use gridcheck::Clue;

fn clues(text: &str) -> Vec<Clue> {
    Clue::parse_all(text).unwrap()
}
