//! The command line. Help, completions and the man page all come from this definition.

use std::ffi::OsString;
use std::num::NonZero;
use std::path::{Path, PathBuf};

use clap::{Parser, ValueEnum, ValueHint};
use gridcheck::{DEFAULT_MAX_STEPS, Simd};
use gridcheck_judge::{Boxes, Policy};
use gridcheck_read::{Alphabet, Format, Options, Role, Symbols, quote};

use crate::origin::Origin;

/// More would only wait for their turn, and each has buffers of its own.
const MOST_THREADS: usize = 256;

const LAYOUT: &str = "Layout (detected unless given)";

pub const EXAMPLES: &str = "\
Examples:
  gridcheck --grid '[[1,2,3],[2,3,1],[3,1,2]]'   Check one Latin square
  gridcheck --sudoku solutions.csv               Check every Sudoku in a file
  gridcheck --sudoku --unique puzzles.txt        Has each exactly one solution?
  gridcheck --sudoku --field answer --givens puzzle results.jsonl
  gridcheck --sudoku --extract --field reply --givens prompt --by model log.jsonl
  solver | gridcheck --sudoku --output verdicts";

pub const EXIT_STATUS: &str = "\
Exit status:
  0  Every grid is VALID
  1  Some grid is INVALID
  2  Something could not be checked

Environment:
  GRIDCHECK_SIMD  Cap the instruction set: scalar, avx2, avx512 or neon
  NO_COLOR        Use no colour";

/// Check that a matrix is a Latin square or a Sudoku, and show what is wrong and where
#[derive(Debug, Parser)]
#[command(
    name = "gridcheck",
    version,
    before_help = EXAMPLES,
    after_help = EXIT_STATUS,
    max_term_width = 100,
    help_template = "{about}\n\n{before-help}{usage-heading} {usage}\n\n{all-args}{after-help}"
)]
pub struct Args {
    /// Files to check; none, or -, is standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Print completions for a shell
    #[arg(long, value_name = "SHELL", exclusive = true)]
    pub completions: Option<clap_complete::Shell>,

    /// Print the man page
    #[arg(long, exclusive = true)]
    pub man: bool,

    /// Check boxes too, of the most nearly square shape (2x3 at order 6)
    #[arg(long, help_heading = "Rules")]
    sudoku: bool,

    /// Check boxes of R rows and C columns; implies order R*C
    #[arg(long = "box", value_name = "RxC", help_heading = "Rules")]
    boxes: Option<Boxes>,

    /// Check both main diagonals too
    #[arg(long, help_heading = "Rules")]
    diagonals: bool,

    /// Allow blanks; VALID then means no repeats
    #[arg(long, help_heading = "Rules")]
    partial: bool,

    /// Require the puzzle to have exactly one solution
    #[arg(long, help_heading = "Rules")]
    unique: bool,

    /// Give up on --unique after this many steps
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MAX_STEPS, help_heading = "Rules")]
    max_steps: u64,

    /// Require this order, and cut stacked rows into grids of N
    #[arg(long, value_name = "N", help_heading = "Rules")]
    order: Option<NonZero<usize>>,

    /// Numbers from K (K..), any N labels (any), or these labels (A,B,C)
    #[arg(long, default_value = "1..", allow_hyphen_values = true, help_heading = "Rules")]
    symbols: Symbols,

    /// One more spelling of a blank, such as -1; may be repeated
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, help_heading = "Rules")]
    blank: Vec<String>,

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
    field: Option<String>,

    /// The field that holds its puzzle, whose givens the grid must keep
    #[arg(long, value_name = "F", help_heading = "Input")]
    givens: Option<String>,

    /// A file of the puzzles, in the same order as the grids
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = "Input")]
    givens_file: Option<PathBuf>,

    /// Find the last grid inside other text: in --field and --givens, or else in each FILE
    #[arg(long, help_heading = "Input")]
    extract: bool,

    /// Exit with 2 unless exactly N grids get a verdict
    #[arg(long, value_name = "N", help_heading = "Input")]
    pub expect: Option<u64>,

    /// Threads to use [default: all cores]
    #[arg(long, value_name = "N", help_heading = "Input")]
    threads: Option<NonZero<usize>>,

    /// Read this format, rather than tell it from the content
    #[arg(long, help_heading = LAYOUT)]
    format: Option<FormatName>,

    /// Pass over the first N lines of each FILE
    #[arg(long, value_name = "N", help_heading = LAYOUT)]
    skip: Option<u64>,

    /// Whether a header stands above the records, or above each grid
    #[arg(long, value_name = "yes|no", hide_possible_values = true, ignore_case = true, help_heading = LAYOUT)]
    header: Option<YesOrNo>,

    /// Whether each row of a grid starts with a label
    #[arg(long, value_name = "yes|no", hide_possible_values = true, ignore_case = true, help_heading = LAYOUT)]
    row_labels: Option<YesOrNo>,

    /// The character between cells or fields; tab and space by name
    #[arg(long, value_name = "C", value_parser = delimiter, allow_hyphen_values = true, help_heading = LAYOUT)]
    delimiter: Option<char>,

    /// What to print
    #[arg(long, default_value = "text", help_heading = "Output")]
    pub output: Output,

    /// Count the verdicts for each value of these fields, in text and JSON output
    #[arg(long, value_name = "F[,F]", value_delimiter = ',', help_heading = "Output")]
    pub by: Vec<String>,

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
enum FormatName {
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
enum YesOrNo {
    Yes,
    No,
}

impl Args {
    /// What the flags say of a source in this role.
    pub fn options<'a>(&'a self, role: Role, policy: &'a Policy) -> Options<'a> {
        let options = Options {
            order: policy.order,
            role,
            simd: policy.simd,
            ..Options::new(&policy.alphabet)
        };
        // The file of puzzles has a layout of its own, and `--givens` names one of its fields.
        if role == Role::Puzzles {
            return Options {
                blanks_allowed: true,
                field: self.givens.as_deref(),
                extract: self.extract && self.givens.is_some(),
                ..options
            };
        }
        Options {
            format: self.format.map(|name| match name {
                FormatName::Json => Format::Json,
                FormatName::Rows => Format::Rows,
                FormatName::Lines => Format::Lines,
                FormatName::Npy => Format::Npy,
            }),
            blanks_allowed: policy.allows_blanks(role == Role::Answers),
            field: self.field.as_deref(),
            givens: self.givens.as_deref().filter(|_| role == Role::Alone),
            by: &self.by,
            extract: self.extract,
            skip: self.skip.unwrap_or(0),
            header: self.header.map(|answer| answer == YesOrNo::Yes),
            row_labels: self.row_labels.map(|answer| answer == YesOrNo::Yes),
            delimiter: self.delimiter,
            ..options
        }
    }

    pub fn policy(&self) -> Result<Policy, String> {
        let blanks: Vec<String> = self.blank.iter().map(|blank| blank.trim().into()).collect();
        let policy = Policy {
            alphabet: Alphabet::new(self.symbols.clone(), &blanks),
            boxes: self.boxes.unwrap_or(if self.sudoku { Boxes::Squarest } else { Boxes::None }),
            diagonals: self.diagonals,
            partial: self.partial,
            unique: self.unique,
            extract: self.extract,
            max_steps: self.max_steps,
            order: self.order.map(NonZero::get),
            simd: simd_cap()?,
        };
        policy.settled()
    }

    pub fn origins(&self) -> Vec<Origin> {
        match &self.grid {
            Some(text) => vec![Origin::Text(text.clone().into_encoded_bytes())],
            None if self.files.is_empty() => vec![Origin::Stdin],
            None => self.files.iter().map(|path| origin(path)).collect(),
        }
    }

    pub fn puzzles(&self) -> Result<Option<Origin>, String> {
        let origins = self.origins();
        match self.givens_file.as_deref().map(origin) {
            Some(Origin::Stdin) if origins.len() > 1 || matches!(origins[0], Origin::Stdin) => {
                Err("--givens-file can be standard input only if the answers are in one file"
                    .into())
            }
            puzzles => Ok(puzzles),
        }
    }

    pub fn threads(&self) -> usize {
        let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
        // Many more threads than cores would only wait for each other's turns.
        self.threads.map_or(cores, NonZero::get).min(2 * cores).min(MOST_THREADS)
    }
}

fn origin(path: &Path) -> Origin {
    if path.as_os_str() == "-" { Origin::Stdin } else { Origin::Path(path.into()) }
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

fn simd_cap() -> Result<Option<Simd>, String> {
    match &*std::env::var_os("GRIDCHECK_SIMD").unwrap_or_default().to_string_lossy().to_lowercase()
    {
        "" => Ok(None),
        "scalar" => Ok(Some(Simd::Scalar)),
        "avx2" => Ok(Some(Simd::Avx2)),
        "avx512" => Ok(Some(Simd::Avx512)),
        "neon" => Ok(Some(Simd::Neon)),
        other => Err(format!(
            "GRIDCHECK_SIMD is {}; it must be scalar, avx2, avx512 or neon",
            quote(other)
        )),
    }
}
