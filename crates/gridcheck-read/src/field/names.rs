//! What the name of a field, or a title, says about its content.

const ANSWERS: [&str; 5] = ["answer", "prediction", "output", "result", "reply"];
/// These also name counts and containers, as in `"generation": 7`.
const LIKELY_ANSWERS: [&str; 4] = ["response", "completion", "generation", "pred"];
const PUZZLES: [&str; 3] = ["puzzle", "quiz", "question"];
/// A field with only these words and those of `PUZZLES` in its name may be paired as a puzzle.
const INPUTS: [&str; 8] =
    ["board", "grid", "problem", "input", "given", "clue", "initial", "string"];
const OTHER_GRIDS: [&str; 6] = ["solution", "grid", "board", "sudoku", "square", "matri"];
/// What may stand beside those words in a name that cannot be a verdict such as "Wrong Answer".
const QUALIFIERS: [&str; 14] = [
    "the",
    "my",
    "a",
    "of",
    "model",
    "final",
    "expected",
    "correct",
    "latin",
    "solved",
    "generated",
    "predicted",
    "text",
    "string",
];
const ROW_NAMES: [&str; 8] = ["id", "index", "idx", "no", "n", "name", "number", "row"];

/// What a field is named for. Any but `Other` has to be checked even where it holds no grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Named {
    Other,
    /// Unless it holds only objects, or only short numbers.
    Puzzle,
    /// Unless it holds only short numbers, fractions, or objects without a message.
    LikelyAnswer,
    Answer,
}

impl Named {
    pub fn of(name: &str) -> Self {
        let (rest, last) = last_word(name);
        let is_generated_text =
            || is_in(&["text"], last) && is_in(&["generated"], last_word(rest).1);
        // Such as `response`, `answers`, `answer2` and `answer_grid`.
        let has_answer_word = || {
            let mut words =
                words(name).skip_while(|word| is_in(&["grid", "board", "string"], word));
            words.next().is_some_and(|word| is_in(&ANSWERS, word) || is_in(&LIKELY_ANSWERS, word))
        };
        if ANSWERS.iter().any(|known| known.eq_ignore_ascii_case(last)) {
            Self::Answer
        } else if has_answer_word() || is_generated_text() {
            Self::LikelyAnswer
        } else if words(name).any(|word| is_in(&PUZZLES, word)) && may_name_puzzle(name) {
            Self::Puzzle
        } else {
            Self::Other
        }
    }

    pub fn is_answer(self) -> bool {
        matches!(self, Self::LikelyAnswer | Self::Answer)
    }
}

/// Whether the word, or its singular, is in the list.
fn is_in(list: &[&str], word: &str) -> bool {
    // This is asked of every field of every record, and most differ in their first letter.
    let initial = word.bytes().next().map(|byte| byte.to_ascii_lowercase());
    list.iter().filter(|known| known.bytes().next() == initial).any(|known| {
        let stem = known.trim_end_matches('y');
        let Some((start, ending)) = word.split_at_checked(stem.len()) else { return false };
        let endings: &[&str] =
            if stem.len() < known.len() { &["y", "ies"] } else { &["", "s", "es", "zes"] };
        start.eq_ignore_ascii_case(stem)
            && endings.iter().any(|own| own.eq_ignore_ascii_case(ending))
    })
}

/// Splits `model_answer`, `modelAnswer` or `LLMAnswer` before its last word.
fn last_word(name: &str) -> (&str, &str) {
    let name = name.trim_end_matches(|letter: char| !letter.is_alphanumeric());
    let stem = name.trim_end_matches(char::is_lowercase);
    let rest = match stem.strip_suffix(char::is_uppercase) {
        Some(rest) if stem.len() < name.len() => rest,
        _ if stem.len() < name.len() => stem,
        _ => name.trim_end_matches(char::is_uppercase),
    };
    name.split_at(rest.len())
}

/// The words of a name from its last, digits aside.
fn words(mut name: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let letters = name.trim_end_matches(|letter: char| !letter.is_alphabetic());
        // A script without letter case makes one word.
        let (rest, word) =
            Some(last_word(letters)).filter(|(_, word)| !word.is_empty()).unwrap_or(("", letters));
        name = rest;
        (!word.is_empty()).then_some(word)
    })
}

/// Whether a name has a word at all. The columns `0` and `1` that pandas writes have none.
pub fn has_words(name: &str) -> bool {
    name.contains(char::is_alphabetic)
}

/// Whether the name is such as `initial_board`. `guess` and `answer_grid` may be unfinished answers.
pub fn may_name_puzzle(name: &str) -> bool {
    has_words(name) && words(name).all(|word| is_in(&PUZZLES, word) || is_in(&INPUTS, word))
}

/// Whether the name is such as `prediction` or `model_answer`.
pub fn names_an_answer(name: &str) -> bool {
    Named::of(name).is_answer()
}

/// Whether a title or a field's name speaks of a grid of any kind.
pub fn names_a_grid(text: &str) -> bool {
    let lowercase = text.to_lowercase();
    let mut words = [&PUZZLES[..], &ANSWERS, &OTHER_GRIDS].into_iter().flatten();
    words.any(|word| lowercase.contains(word)) || !text.contains(' ') && Named::of(text).is_answer()
}

/// Whether a text is a name for grids and nothing else.
pub fn only_names_a_grid(text: &str) -> bool {
    words(text).all(|word| names_a_grid(word) || is_in(&QUALIFIERS, word))
}

/// Whether a column of this name numbers or names the records.
pub fn names_rows(name: &str) -> bool {
    is_in(&ROW_NAMES, last_word(name).1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_by_their_words() {
        let names: [(Named, &[&str]); 4] = [
            (
                Named::Answer,
                &["answer", "Model Answer", "modelAnswer", "LLMOutput", "FINAL_RESULT", "reply"],
            ),
            (
                Named::LikelyAnswer,
                &[
                    "answers",
                    "y_pred",
                    "rawResponses",
                    "generatedTexts",
                    "replies",
                    "answer2",
                    "answer_grid",
                ],
            ),
            (Named::Puzzle, &["puzzle", "quizzes", "Question", "puzzle_string", "inputPuzzle2"]),
            (
                Named::Other,
                &["output_tokens", "text", "hundred", "puzzle_id", "board", "解puzzle", ""],
            ),
        ];
        for (named, names) in names {
            names.iter().for_each(|name| assert_eq!(Named::of(name), named, "{name}"));
        }
    }
}
