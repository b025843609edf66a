//! The words with which a solver gives up.
//!
//! No list can name them all, so the list makes nothing harmless: a word here turns a line into an error.

use crate::cell::missing::is_error_value;

/// These deny something, in prose as much as in a solver's output.
const DENIALS: [&str; 2] = ["no", "not"];
const FAILURES: [&str; 10] =
    ["none", "null", "na", "nan", "false", "cannot", "unable", "unsat", "invalid", "timed"];
const FAILURE_STEMS: [&str; 8] =
    ["fail", "error", "unsolv", "unsatisf", "impossible", "infeasible", "timeout", "exception"];
/// These tell of a crash under a grid. In a header they may name a column, as `killed` does in a trial.
const CRASHES: [&str; 6] = ["tle", "killed", "fault", "segfault", "aborted", "exceeded"];

/// Whether text reads like a solver giving up. Such a line is a failed record, never a title.
pub fn reports_failure(text: &str) -> bool {
    has_word(text, |word| DENIALS.contains(&word) || is_failure_word(word))
        || text.split([',', ';', '\t', '"']).any(is_error_value)
        || text.trim_end_matches(',').strip_prefix('[').is_some_and(|rest| rest.trim() == "]")
}

/// The same for a line beside a grid that may be prose.
/// "No repeats" is no failure there, but "No solution" is.
pub fn reports_failure_in_prose(text: &str) -> bool {
    let is_of_solving = |word: &str| word.starts_with("solu") || word.starts_with("solv");
    has_word(text, |word| is_failure_word(word) || CRASHES.contains(&word))
        || reports_failure(text) && has_word(text, is_of_solving)
}

fn is_failure_word(word: &str) -> bool {
    FAILURES.contains(&word) || FAILURE_STEMS.iter().any(|stem| word.starts_with(stem))
}

fn has_word(text: &str, test: impl Fn(&str) -> bool) -> bool {
    let lowercase = text.to_lowercase().replace("no.", "").replace("n/a", "na");
    lowercase.split(|letter: char| !letter.is_alphabetic()).any(test)
}
