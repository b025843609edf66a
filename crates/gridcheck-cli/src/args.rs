//! The flags that only the command has. All others are the fields of the request.

use std::ffi::OsString;
use std::num::NonZero;
use std::path::PathBuf;

use clap::{ValueEnum, ValueHint};
use gridcheck_run::Request;
use gridcheck_run::flags::{INPUT, OUTPUT, REPEATS, VARIANTS};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Files to check; none, or -, is standard input
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,

    #[command(flatten)]
    pub request: Request,

    /// Check this text, not a file
    #[arg(long, value_name = "TEXT", help_heading = INPUT)]
    #[arg(allow_hyphen_values = true, conflicts_with = "files")]
    pub grid: Option<OsString>,

    /// A file of the puzzles, in the same order as the grids
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = INPUT)]
    pub givens_file: Option<PathBuf>,

    /// Jigsaw regions, as a grid of labels: one map for all grids, or one for each
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = VARIANTS)]
    pub regions_file: Option<PathBuf>,

    /// A file of clues for all grids
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = VARIANTS)]
    pub clues_file: Option<PathBuf>,

    /// No grid may be the same as one in this file; there may be several
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, help_heading = REPEATS)]
    pub not_in: Vec<PathBuf>,

    /// Exit with 2 unless exactly N grids get a verdict
    #[arg(long, value_name = "N", help_heading = INPUT)]
    pub expect: Option<u64>,

    /// Threads to use [default: all cores]
    #[arg(long, value_name = "N", help_heading = INPUT)]
    pub threads: Option<NonZero<usize>>,

    /// What to print
    #[arg(long, default_value = "text", help_heading = OUTPUT)]
    pub output: Output,

    /// Show every failure and violation, not only the first 20
    #[arg(long, help_heading = OUTPUT)]
    pub all: bool,

    /// Print nothing but errors; the exit status tells the rest
    #[arg(short, long, help_heading = OUTPUT)]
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

impl Args {
    /// What goes to standard output, if anything does.
    pub fn printed(&self) -> Option<Output> {
        (!self.quiet).then_some(self.output)
    }
}
