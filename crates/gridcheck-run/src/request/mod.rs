//! What a user asks for. The command's flags, its help and the TypeScript types all come from here.

pub(crate) mod conflicts;
#[cfg(feature = "clap")]
pub mod flags;
mod rules;
mod values;

use gridcheck::UpTo;
use gridcheck_read::{CellRange, Format};
use serde::Deserialize;
use serde::de::DeserializeOwned;

pub use rules::Rules;
pub use values::{BoxShape, level, requirement};

#[cfg(feature = "clap")]
use self::flags::{INPUT, LAYOUT, OUTPUT, REPEATS, VARIANTS};

/// The rules, and how to read a source of grids. What is left out is detected.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Request {
    #[cfg_attr(feature = "clap", command(flatten))]
    pub rules: Rules,

    /// Check every grid inside the text of each file, such as a log
    #[cfg_attr(feature = "clap", arg(long, help_heading = INPUT))]
    pub extract_all: bool,

    /// The field that holds the grid, by name, path (a.b[-1].c) or number from 1
    #[cfg_attr(feature = "clap", arg(long, value_name = "F", help_heading = INPUT))]
    pub field: Option<String>,

    /// The field that holds its puzzle, whose givens the grid must keep
    #[cfg_attr(feature = "clap", arg(long, value_name = "F", help_heading = INPUT))]
    pub givens: Option<String>,

    /// Pair each answer with the puzzle that has the same value in this field
    #[cfg_attr(feature = "clap", arg(long, value_name = "F", help_heading = INPUT))]
    pub key: Option<String>,

    /// Each record is one cell, with these fields; a fourth makes a Graeco-Latin square
    #[cfg_attr(feature = "clap", arg(long, value_name = "ROW,COLUMN,SYMBOL", help_heading = INPUT))]
    #[cfg_attr(feature = "clap", arg(value_delimiter = ',', action = clap::ArgAction::Set))]
    pub long: Vec<String>,

    /// Check only this sheet of a workbook
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME", help_heading = INPUT))]
    pub sheet: Option<String>,

    /// Check only these cells of each sheet
    #[cfg_attr(feature = "clap", arg(long, value_name = "B3:J11", help_heading = INPUT))]
    #[cfg_attr(feature = "typescript", tsify(type = "string"))]
    #[serde(deserialize_with = "values::cell_range")]
    pub range: Option<CellRange>,

    /// The field that holds the map of regions
    #[cfg_attr(feature = "clap", arg(long, value_name = "F", help_heading = VARIANTS))]
    pub regions: Option<String>,

    /// The field that holds the clues, such as "cage 12 r1c1 r1c2; less r2c1 r2c2"
    #[cfg_attr(feature = "clap", arg(long, value_name = "F", help_heading = VARIANTS))]
    pub clues: Option<String>,

    /// Clues that go unread are a question, even beside `field`, which the user may not have chosen.
    #[cfg_attr(feature = "clap", arg(skip))]
    pub asks_about_clues: bool,

    /// The same for a map of regions.
    #[cfg_attr(feature = "clap", arg(skip))]
    pub asks_about_regions: bool,

    /// An answer or a puzzle in a field that the first records lack is an error, even beside `field`.
    #[cfg_attr(feature = "clap", arg(skip))]
    pub guards_late_fields: bool,

    /// Each K grids in a row must be mutually orthogonal
    #[cfg_attr(feature = "clap", arg(long, value_name = "K", help_heading = VARIANTS))]
    pub orthogonal: Option<usize>,

    /// Each cell is a pair, such as A1, of two orthogonal Latin squares
    #[cfg_attr(feature = "clap", arg(long, help_heading = VARIANTS))]
    pub graeco: bool,

    /// No grid may be the same as an earlier valid one
    #[cfg_attr(feature = "clap", arg(long, help_heading = REPEATS))]
    pub distinct: bool,

    /// What may differ between grids that count as the same [default: symmetry]
    #[cfg_attr(feature = "clap", arg(long, value_name = "LEVEL", help_heading = REPEATS))]
    #[cfg_attr(feature = "clap", arg(value_parser = flags::levels(), ignore_case = true))]
    #[cfg_attr(feature = "typescript", tsify(type = "string"))]
    #[serde(deserialize_with = "values::up_to")]
    pub up_to: Option<UpTo>,

    /// Read this format, rather than tell it from the content
    #[cfg_attr(feature = "clap", arg(long, value_parser = flags::formats(), help_heading = LAYOUT))]
    pub format: Option<Format>,

    /// Pass over the first N lines of each file
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", help_heading = LAYOUT))]
    pub skip: Option<u64>,

    /// Whether a header stands above the records, or above each grid
    #[cfg_attr(feature = "clap", arg(long, value_name = "yes|no", help_heading = LAYOUT))]
    #[cfg_attr(feature = "clap", arg(value_parser = flags::yes_or_no(), hide_possible_values = true))]
    #[cfg_attr(feature = "clap", arg(ignore_case = true))]
    pub header: Option<bool>,

    /// Whether each row of a grid starts with a label
    #[cfg_attr(feature = "clap", arg(long, value_name = "yes|no", help_heading = LAYOUT))]
    #[cfg_attr(feature = "clap", arg(value_parser = flags::yes_or_no(), hide_possible_values = true))]
    #[cfg_attr(feature = "clap", arg(ignore_case = true))]
    pub row_labels: Option<bool>,

    /// The character between cells or fields; tab and space by name
    #[cfg_attr(feature = "clap", arg(long, value_name = "C", help_heading = LAYOUT))]
    #[cfg_attr(feature = "clap", arg(value_parser = values::parse_delimiter, allow_hyphen_values = true))]
    #[serde(deserialize_with = "values::delimiter")]
    pub delimiter: Option<char>,

    /// Count the verdicts for each value of these fields, in text and JSON output
    #[cfg_attr(feature = "clap", arg(long, value_name = "F[,F]", value_delimiter = ',', help_heading = OUTPUT))]
    pub by: Vec<String>,

    /// Count the verdicts for each file too, as the first key
    #[cfg_attr(feature = "clap", arg(long, help_heading = OUTPUT))]
    pub by_file: bool,
}

/// What the caller gives apart from the grids and their fields, such as in a second file.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Apart {
    pub puzzles: bool,
    pub maps: bool,
    pub clues: bool,
    /// Grids that no other may repeat.
    pub references: bool,
}

const FILE_KEY: &str = "file";

impl Request {
    /// The names of the keys that verdicts are counted by.
    pub fn group_keys(&self) -> Vec<&str> {
        let file = self.by_file.then_some(FILE_KEY);
        file.into_iter().chain(self.by.iter().map(String::as_str)).collect()
    }

    /// Whether each cell is two labels.
    pub(crate) fn has_pairs(&self) -> bool {
        self.graeco || self.long.len() == 4
    }
}

/// Reads a [`Request`] or its [`Rules`]. The error starts with the key at fault.
pub fn from_json<T: DeserializeOwned>(json: &str) -> Result<T, String> {
    // An error in a parsed value has no line and column, which would mean nothing to the caller.
    let value: serde_json::Value = serde_json::from_str(json).map_err(|why| why.to_string())?;
    serde_path_to_error::deserialize(value).map_err(|why| why.to_string())
}
