//! The words that reading depends on, beside the names of fields.
//!
//! No list can name every way to fail, so none makes a record harmless: a word here can only
//! turn a line into an error, or mark a line that is then quoted.

use crate::cell::missing::is_error_value;

const FAILURES: [&str; 12] = [
    "no", "not", "none", "null", "na", "nan", "false", "cannot", "unable", "unsat", "invalid",
    "timed",
];
const FAILURE_STEMS: [&str; 8] =
    ["fail", "error", "unsolv", "unsatisf", "impossible", "infeasible", "timeout", "exception"];
const ARRAY_CALLS: [&str; 4] = ["array", "asarray", "tensor", "matrix"];
const SCALAR_CALLS: [&str; 4] = ["int", "uint", "float", "str_"];

/// Whether text reads like a solver giving up. Such a line is a failed record, never a title.
pub fn reports_failure(text: &str) -> bool {
    let lowercase = text.to_lowercase().replace("no.", "").replace("n/a", "na");
    let is_failure = |word: &str| {
        FAILURES.contains(&word) || FAILURE_STEMS.iter().any(|stem| word.starts_with(stem))
    };
    lowercase.split(|letter: char| !letter.is_alphabetic()).any(is_failure)
        || text.split([',', ';', '\t', '"']).any(is_error_value)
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
