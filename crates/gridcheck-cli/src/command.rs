//! The command line: the flags, and the text around them in the help.

use clap::Parser;

use crate::args::Args;

pub const EXAMPLES: &str = "\
Examples:
  gridcheck --grid '[[1,2,3],[2,3,1],[3,1,2]]'   Check one Latin square
  gridcheck --sudoku solutions.csv               Check every Sudoku in a file
  gridcheck --sudoku --unique puzzles.txt        Has each exactly one solution?
  gridcheck --sudoku --field answer --givens puzzle results.jsonl
  gridcheck --sudoku --extract --field reply --givens prompt --by model log.jsonl
  gridcheck --sudoku --unique --field puzzle --clues clues killers.jsonl
  gridcheck --sudoku --not-in train.csv test.csv
  gridcheck --symbols any --long row,col,trt field-book.xlsx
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
pub struct Command {
    /// Print completions for a shell
    #[arg(long, value_name = "SHELL", exclusive = true)]
    pub completions: Option<clap_complete::Shell>,

    /// Print the man page
    #[arg(long, exclusive = true)]
    pub man: bool,

    #[command(flatten)]
    pub args: Args,
}
