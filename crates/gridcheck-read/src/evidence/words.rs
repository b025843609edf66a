//! Every list of words that reading depends on.
//!
//! No list can name every way to fail, so none makes a record harmless: a word here can only
//! turn a line into an error, give a field a role, or mark a line that is then quoted.

use crate::cell::missing::is_error_value;

const ANSWERS: [&str; 4] = ["answer", "prediction", "output", "result"];
/// These also name counts and containers, as in `"generation": 7`.
const LIKELY_ANSWERS: [&str; 4] = ["response", "completion", "generation", "pred"];
const PUZZLES: [&str; 3] = ["puzzle", "quiz", "question"];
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
const FAILURES: [&str; 12] = [
    "no", "not", "none", "null", "na", "nan", "false", "cannot", "unable", "unsat", "invalid",
    "timed",
];
const FAILURE_STEMS: [&str; 8] =
    ["fail", "error", "unsolv", "unsatisf", "impossible", "infeasible", "timeout", "exception"];
const ARRAY_CALLS: [&str; 4] = ["array", "asarray", "tensor", "matrix"];
const SCALAR_CALLS: [&str; 4] = ["int", "uint", "float", "str_"];

/// How surely a field's name says that it holds an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum AnswerName {
    No,
    /// Unless it holds only objects, or only short numbers.
    Likely,
    Surely,
}

pub fn answer_name(name: &str) -> AnswerName {
    let (rest, last) = last_word(name);
    let singular = last.strip_suffix(['s', 'S']).unwrap_or(last);
    let is_in =
        |list: &[&str], word: &str| list.iter().any(|known| known.eq_ignore_ascii_case(word));
    let is_generated_text =
        || is_in(&["text"], singular) && is_in(&["generated"], last_word(rest).1);
    if is_in(&ANSWERS, last) {
        AnswerName::Surely
    } else if is_in(&ANSWERS, singular) || is_in(&LIKELY_ANSWERS, singular) || is_generated_text() {
        AnswerName::Likely
    } else {
        AnswerName::No
    }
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

pub fn is_puzzle_name(name: &str) -> bool {
    let name = name.trim().to_lowercase();
    PUZZLES.iter().any(|start| name.starts_with(start))
}

/// Whether a title or a field's name speaks of a grid of any kind.
pub fn names_a_grid(text: &str) -> bool {
    let lowercase = text.to_lowercase();
    let mut words = [&PUZZLES[..], &ANSWERS, &OTHER_GRIDS].into_iter().flatten();
    words.any(|word| lowercase.contains(word))
        || !text.contains(' ') && answer_name(text) != AnswerName::No
}

/// Whether a text is a name for grids and nothing else.
pub fn only_names_a_grid(mut text: &str) -> bool {
    let mut words = std::iter::from_fn(|| {
        let word;
        (text, word) = last_word(text.trim_end_matches(|letter: char| !letter.is_alphabetic()));
        (!word.is_empty()).then_some(word)
    });
    words.all(|word| {
        names_a_grid(word) || QUALIFIERS.iter().any(|known| known.eq_ignore_ascii_case(word))
    })
}

/// Whether a column of this name numbers or names the records.
pub fn names_rows(name: &str) -> bool {
    let last = last_word(name).1;
    ROW_NAMES.iter().any(|known| known.eq_ignore_ascii_case(last))
}

/// Whether text reads like a solver giving up. Such a line is a failed record, never a title.
pub fn reports_failure(text: &str) -> bool {
    let lowercase = text.to_lowercase().replace("no.", "").replace("n/a", "na");
    let is_failure = |word: &str| {
        FAILURES.contains(&word) || FAILURE_STEMS.iter().any(|stem| word.starts_with(stem))
    };
    lowercase.split(|letter: char| !letter.is_alphabetic()).any(is_failure)
        || is_error_value(text)
        || text.trim_end_matches(',').strip_prefix('[').is_some_and(|rest| rest.trim() == "]")
}

/// Whether a call such as `np.array(…)` holds a list.
pub fn is_array_call(name: &str) -> bool {
    ARRAY_CALLS.iter().any(|known| name.ends_with(known))
}

/// Whether a call such as `np.array(…)` or `np.int64(…)` stands for its first argument.
pub fn is_wrapping_call(name: &[u8]) -> bool {
    let last = name.rsplit(|&byte| byte == b'.').next().unwrap_or(name);
    ARRAY_CALLS.iter().chain(&SCALAR_CALLS).any(|known| last.starts_with(known.as_bytes()))
}

/// Whether a word leads up to an answer, as in "The final answer is".
pub fn announces_answer(word: &str) -> bool {
    ["answer", "solution", "final"].iter().any(|known| known.eq_ignore_ascii_case(word))
}

/// Whether text is such as `Row 1` or `r1`.
pub fn names_a_row(text: &str) -> bool {
    let name = text.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let is_known = |known: &&str| known.eq_ignore_ascii_case(name.trim_end_matches([' ', '_']));
    name.len() < text.len() && ["row", "r", "line"].iter().any(is_known)
}

/// Whether a word is such as `first` or `2nd`.
pub fn is_ordinal(word: &str) -> bool {
    const WORDS: [&str; 10] = [
        "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth",
        "last",
    ];
    let ending = word.trim_start_matches(|letter: char| letter.is_ascii_digit());
    WORDS.iter().any(|known| known.eq_ignore_ascii_case(word))
        || ending.len() < word.len() && ["st", "nd", "rd", "th"].contains(&ending)
}

/// What a LaTeX command or an HTML tag means among the cells of a grid.
#[derive(Clone, Copy)]
pub enum Markup {
    Style,
    Blank,
    Frame,
    RowEnd,
    LineEnd,
    BlockEnd,
    Other,
}

/// With the number of its first arguments that hold no cells.
pub fn latex_markup(name: &str) -> (Markup, usize) {
    match name {
        "begin" => (Markup::BlockEnd, 2),
        "end" => (Markup::BlockEnd, 1),
        "color" | "textcolor" | "cellcolor" | "hspace" | "phantom" => (Markup::Style, 1),
        "cline" => (Markup::Frame, 1),
        "hline" | "hdashline" | "toprule" | "midrule" | "bottomrule" => (Markup::Frame, 0),
        "cdot" | "square" => (Markup::Blank, 0),
        "newline" | "cr" => (Markup::RowEnd, 0),
        // A string's escapes, where a program or a log has doubled the backslash.
        "n" => (Markup::LineEnd, 0),
        "r" | "t" | "quad" | "qquad" | "left" | "right" | "boxed" | "bf" | "boldsymbol"
        | "underline" | "mid" | "vert" => (Markup::Style, 0),
        _ if name.starts_with("math") || name.starts_with("text") => (Markup::Style, 0),
        _ => (Markup::Other, 0),
    }
}

pub fn html_markup(name: &str) -> Markup {
    match name {
        "b" | "i" | "em" | "strong" | "u" | "td" | "th" => Markup::Style,
        "br" | "tr" => Markup::LineEnd,
        _ => Markup::BlockEnd,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_last_word_names_an_answer() {
        for name in ["answer", "Model Answer", "modelAnswer", "LLMOutput", "FINAL_RESULT"] {
            assert_eq!(answer_name(name), AnswerName::Surely, "{name}");
        }
        for name in ["answers", "y_pred", "rawResponses", "generated_text", "generatedTexts"] {
            assert_eq!(answer_name(name), AnswerName::Likely, "{name}");
        }
        for name in ["output_tokens", "answer2", "text", "unanswered", "hundred", ""] {
            assert_eq!(answer_name(name), AnswerName::No, "{name}");
        }
    }
}
