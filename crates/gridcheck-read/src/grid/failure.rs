//! The words with which a solver gives up.
//!
//! No list can name them all, so the list makes nothing harmless: a word here turns a line into an error.

use crate::cell::missing::is_error_value;

const FAILURES: [&str; 12] = [
    "no", "not", "none", "null", "na", "nan", "false", "cannot", "unable", "unsat", "invalid",
    "timed",
];
const FAILURE_STEMS: [&str; 8] =
    ["fail", "error", "unsolv", "unsatisf", "impossible", "infeasible", "timeout", "exception"];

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
