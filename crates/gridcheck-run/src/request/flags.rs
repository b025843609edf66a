//! The headings of the help, and the flags whose values the help and the completions list.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use gridcheck::{Requirement, UpTo};
use gridcheck_read::Format;

use super::values::{level, requirement};

pub const RULES: &str = "Rules";
pub const INPUT: &str = "Input";
pub const PUZZLES: &str = "Questions about a puzzle";
pub const VARIANTS: &str = "Variants and designs";
pub const REPEATS: &str = "Repeats";
pub const LAYOUT: &str = "Layout (detected unless given)";
pub const OUTPUT: &str = "Output";

pub(super) fn requirements() -> impl TypedValueParser<Value = Requirement> {
    PossibleValuesParser::new(Requirement::ALL.iter().map(Requirement::to_string))
        .try_map(|name| requirement(&name))
}

pub(super) fn levels() -> impl TypedValueParser<Value = UpTo> {
    PossibleValuesParser::new(UpTo::ALL.iter().map(UpTo::to_string)).try_map(|name| level(&name))
}

pub(super) fn formats() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new([
        PossibleValue::new("json").help("Matrices, lists and objects, or JSON Lines"),
        PossibleValue::new("rows").help("One row a line"),
        PossibleValue::new("lines").help("One grid or record a line"),
        PossibleValue::new("npy").help("A NumPy array"),
    ])
    .try_map(|name| serde_json::from_value(name.into()))
}

pub(super) fn yes_or_no() -> impl TypedValueParser<Value = bool> {
    PossibleValuesParser::new(["yes", "no"]).map(|answer| answer.eq_ignore_ascii_case("yes"))
}
