//! The rules that every front end takes: as flags, as Python's keywords and as JavaScript's options.

use std::num::NonZero;

use gridcheck::Requirement;
use gridcheck_read::Symbols;
use serde::Deserialize;

#[cfg(feature = "clap")]
use super::flags::{INPUT, PUZZLES, RULES, VARIANTS, requirements};
use super::values::{self, BoxShape};

/// What makes a grid valid. With none of these, it must be a Latin square of the numbers 1 to N.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Rules {
    /// Check boxes too, of the most nearly square shape (2x3 at order 6)
    #[cfg_attr(feature = "clap", arg(long, help_heading = RULES))]
    pub sudoku: bool,

    /// Check boxes of R rows and C columns; implies order R*C
    #[cfg_attr(feature = "clap", arg(long = "box", value_name = "RxC", help_heading = RULES))]
    #[cfg_attr(feature = "typescript", tsify(type = "readonly number[] | string"))]
    #[serde(rename = "box", deserialize_with = "values::box_shape")]
    pub boxes: Option<BoxShape>,

    /// Allow blanks; VALID then means no repeats
    #[cfg_attr(feature = "clap", arg(long, help_heading = RULES))]
    pub partial: bool,

    /// Require this order, and cut stacked rows into grids of N
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", help_heading = RULES))]
    #[cfg_attr(feature = "typescript", tsify(type = "number"))]
    pub order: Option<NonZero<usize>>,

    /// Numbers from K (K..), any N labels (any), or these labels (A,B,C) [default: 1..]
    #[cfg_attr(feature = "clap", arg(long, allow_hyphen_values = true, help_heading = RULES))]
    #[cfg_attr(
        feature = "typescript",
        tsify(type = "number | string | readonly (number | string)[]")
    )]
    #[serde(deserialize_with = "values::symbols")]
    pub symbols: Option<Symbols>,

    /// A spelling of a blank, such as -1, in place of 0; there may be several
    #[cfg_attr(feature = "clap", arg(long, value_name = "TEXT", allow_hyphen_values = true, help_heading = RULES))]
    #[cfg_attr(
        feature = "typescript",
        tsify(type = "number | string | readonly (number | string)[]")
    )]
    #[serde(deserialize_with = "values::labels")]
    pub blank: Vec<String>,

    /// Find the last grid inside other text, such as a model's reply, and the puzzle in its prompt
    #[cfg_attr(feature = "clap", arg(long, help_heading = INPUT))]
    pub extract: bool,

    /// In a reply, count only what follows the last TEXT, such as </think>; implies --extract
    #[cfg_attr(feature = "clap", arg(long, value_name = "TEXT", allow_hyphen_values = true, help_heading = INPUT))]
    pub answer_after: Option<String>,

    /// Require the puzzle to have exactly one solution
    #[cfg_attr(feature = "clap", arg(long, help_heading = PUZZLES))]
    pub unique: bool,

    /// Require a way to complete the grid; with its puzzle, name the wrong entries
    #[cfg_attr(feature = "clap", arg(long, help_heading = PUZZLES))]
    pub solvable: bool,

    /// Require exactly one solution, and that no given can be left out
    #[cfg_attr(feature = "clap", arg(long, help_heading = PUZZLES))]
    pub minimal: bool,

    /// An answer with this text claims that its puzzle cannot be completed
    #[cfg_attr(feature = "clap", arg(long, value_name = "TEXT", allow_hyphen_values = true, help_heading = PUZZLES))]
    pub no_solution: Option<String>,

    /// Give up on a search after this many steps
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", help_heading = PUZZLES))]
    #[cfg_attr(feature = "clap", arg(default_value = gridcheck::DEFAULT_MAX_STEPS.to_string()))]
    pub max_steps: Option<u64>,

    /// Check both main diagonals too
    #[cfg_attr(feature = "clap", arg(long, help_heading = VARIANTS))]
    pub diagonals: bool,

    /// Further rules, such as anti-knight; there may be several
    #[cfg_attr(feature = "clap", arg(long, value_name = "RULE[,RULE]", help_heading = VARIANTS))]
    #[cfg_attr(feature = "clap", arg(value_delimiter = ',', value_parser = requirements(), ignore_case = true))]
    #[cfg_attr(feature = "typescript", tsify(type = "string | readonly string[]"))]
    #[serde(deserialize_with = "values::requirements")]
    pub require: Vec<Requirement>,

    /// Allow any number of rows; each column must hold the symbols evenly
    #[cfg_attr(feature = "clap", arg(long, help_heading = VARIANTS))]
    pub rectangle: bool,
}
