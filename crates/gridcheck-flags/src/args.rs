//! The definition of the flags. Help, completions and the man page all come from it.

use std::ffi::OsString;
use std::num::NonZero;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use clap::{ValueEnum, ValueHint};
use gridcheck::{DEFAULT_MAX_STEPS, Requirement};
use gridcheck_judge::{Boxes, requirement};
use gridcheck_read::{CellRange, Symbols};

const PUZZLES: &str = "Questions about a puzzle";
const VARIANTS: &str = "Variants and designs";
const LAYOUT: &str = "Layout (detected unless given)";

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Files to check; none, or -, is standard input
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,

    /// Check boxes too, of the most nearly square shape (2x3 at order 6)
    #[arg(long, help_heading = "Rules")]
    pub sudoku: bool,

    /// Check boxes of R rows and C columns; implies order R*C
    #[arg(long = "box", value_name = "RxC", help_heading = "Rules")]
    pub boxes: Option<Boxes>,

    /// Allow blanks; VALID then means no repeats
    #[arg(long, help_heading = "Rules")]
    pub partial: bool,

    /// Require this order, and cut stacked rows into grids of N
    #[arg(long, value_name = "N", help_heading = "Rules")]
    pub order: Option<NonZero<usize>>,

    /// Numbers from K (K..), any N labels (any), or these labels (A,B,C) [default: 1..]
    #[arg(long, allow_hyphen_values = true, help_heading = "Rules")]
    pub symbols: Option<Symbols>,

    /// A spelling of a blank, such as -1, in place of 0; may be repeated
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, help_heading = "Rules")]
    pub blank: Vec<String>,

    /// Check this text, not a file
    #[arg(
        long,
        value_name = "TEXT",
        allow_hyphen_values = true,
        conflicts_with = "files",
        help_heading = "Input"
    )]
    pub grid: Option<OsString>,

    /// The field that holds the grid, by name, path (a.b[-1].c) or number from 1
    #[arg(long, value_name = "F", help_heading = "Input")]
    pub field: Option<String>,

    /// The field that holds its puzzle, whose givens the grid must keep
    #[arg(long, value_name = "F", help_heading = "Input")]
    pub givens: Option<String>,

    /// A file of the puzzles, in the same order as the grids
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = "Input")]
    pub givens_file: Option<PathBuf>,

    /// Find the last grid inside other text: in --field and --givens, or else in each FILE
    #[arg(long, help_heading = "Input")]
    pub extract: bool,

    /// Check every grid inside the text of each FILE, such as a log
    #[arg(long, conflicts_with_all = ["extract", "field", "long", "by"], help_heading = "Input")]
    pub extract_all: bool,

    /// Each record is one cell, with these fields; a fourth makes it --graeco
    #[arg(long, value_name = "ROW,COLUMN,SYMBOL", value_delimiter = ',', action = clap::ArgAction::Set,
        conflicts_with_all = ["field", "givens", "extract", "row_labels"], help_heading = "Input")]
    pub long: Vec<String>,

    /// Check only this sheet of a workbook
    #[arg(long, value_name = "NAME", help_heading = "Input")]
    pub sheet: Option<String>,

    /// Check only these cells of each sheet
    #[arg(long, value_name = "B3:J11", help_heading = "Input")]
    pub range: Option<CellRange>,

    /// Exit with 2 unless exactly N grids get a verdict
    #[arg(long, value_name = "N", help_heading = "Input")]
    pub expect: Option<u64>,

    /// Threads to use [default: all cores]
    #[arg(long, value_name = "N", help_heading = "Input")]
    pub threads: Option<NonZero<usize>>,

    /// Require the puzzle to have exactly one solution
    #[arg(long, help_heading = PUZZLES)]
    pub unique: bool,

    /// Require a way to complete the grid; with its puzzle, name the wrong entries
    #[arg(long, help_heading = PUZZLES)]
    pub solvable: bool,

    /// As --unique, and no given may be left out
    #[arg(long, help_heading = PUZZLES)]
    pub minimal: bool,

    /// Give up on a search after this many steps
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MAX_STEPS, help_heading = PUZZLES)]
    pub max_steps: u64,

    /// Check both main diagonals too
    #[arg(long, help_heading = VARIANTS)]
    pub diagonals: bool,

    /// Further rules; may be repeated
    #[arg(long, value_name = "RULE[,RULE]", value_delimiter = ',', value_parser = requirements(),
        ignore_case = true, help_heading = VARIANTS)]
    pub require: Vec<Requirement>,

    /// Jigsaw regions, as a grid of labels: one map for all grids, or one for each
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = VARIANTS)]
    pub regions_file: Option<PathBuf>,

    /// The field that holds the map of regions
    #[arg(long, value_name = "F", help_heading = VARIANTS)]
    pub regions: Option<String>,

    /// Allow any number of rows; each column must hold the symbols evenly
    #[arg(long, help_heading = VARIANTS)]
    pub rectangle: bool,

    /// Each K grids in a row must be mutually orthogonal
    #[arg(long, value_name = "K", value_parser = RangedU64ValueParser::<usize>::new().range(2..),
        help_heading = VARIANTS)]
    pub orthogonal: Option<usize>,

    /// Each cell is a pair, such as A1, of two orthogonal Latin squares
    #[arg(long, help_heading = VARIANTS)]
    pub graeco: bool,

    /// Read this format, rather than tell it from the content
    #[arg(long, help_heading = LAYOUT)]
    pub format: Option<FormatName>,

    /// Pass over the first N lines of each FILE
    #[arg(long, value_name = "N", help_heading = LAYOUT)]
    pub skip: Option<u64>,

    /// Whether a header stands above the records, or above each grid
    #[arg(long, value_name = "yes|no", hide_possible_values = true, ignore_case = true, help_heading = LAYOUT)]
    pub header: Option<YesOrNo>,

    /// Whether each row of a grid starts with a label
    #[arg(long, value_name = "yes|no", hide_possible_values = true, ignore_case = true, help_heading = LAYOUT)]
    pub row_labels: Option<YesOrNo>,

    /// The character between cells or fields; tab and space by name
    #[arg(long, value_name = "C", value_parser = delimiter, allow_hyphen_values = true, help_heading = LAYOUT)]
    pub delimiter: Option<char>,

    /// What to print
    #[arg(long, default_value = "text", help_heading = "Output")]
    pub output: Output,

    /// Count the verdicts for each value of these fields, in text and JSON output
    #[arg(long, value_name = "F[,F]", value_delimiter = ',', help_heading = "Output")]
    pub by: Vec<String>,

    /// As --by, with each FILE for the first key
    #[arg(long, help_heading = "Output")]
    pub by_file: bool,

    /// Show every failure and violation, not only the first 20
    #[arg(long, help_heading = "Output")]
    pub all: bool,

    /// Print nothing but errors; the exit status tells the rest
    #[arg(short, long, help_heading = "Output")]
    pub quiet: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Output {
    /// The verdict and its reasons; for several grids, the failures and a summary
    Text,
    /// VALID, INVALID or ERROR, one line a grid
    Verdicts,
    /// One JSON object a line, one line a grid
    Json,
    /// The records that are VALID, as they stand
    Valid,
    /// The records that are not
    Invalid,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum FormatName {
    /// Matrices, lists and objects, or JSON Lines
    Json,
    /// One row a line
    Rows,
    /// One grid or record a line
    Lines,
    /// A NumPy array
    Npy,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum YesOrNo {
    Yes,
    No,
}

fn delimiter(text: &str) -> Result<char, &'static str> {
    match &*text.to_lowercase() {
        "tab" | "\\t" => Ok('\t'),
        "space" => Ok(' '),
        _ => (text.parse().ok())
            .filter(|letter: &char| !letter.is_alphanumeric() && !"\"\r\n".contains(*letter))
            .ok_or("write tab, space, or one character that is no letter, digit or double quote"),
    }
}

/// Lists the names in the help and the completions.
fn requirements() -> impl TypedValueParser<Value = Requirement> {
    PossibleValuesParser::new(Requirement::ALL.iter().map(Requirement::to_string))
        .try_map(|name| requirement(&name))
}
