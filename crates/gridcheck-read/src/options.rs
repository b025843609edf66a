//! What the user has said about the input.

use fearless_simd::Level;
use gridcheck::Simd;

use crate::cell::Alphabet;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Json,
    Rows,
    Lines,
    Npy,
}

/// What the grids of a source are for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Grids to check, with their puzzles if the records have any.
    Alone,
    /// Answers whose puzzles are in another source.
    Answers,
    /// That other source.
    Puzzles,
}

/// Whatever is `None` is left to detection.
#[derive(Clone, Copy)]
pub struct Options<'a> {
    pub alphabet: &'a Alphabet,
    pub format: Option<Format>,
    pub order: Option<usize>,
    pub blanks_allowed: bool,
    pub role: Role,
    pub field: Option<&'a str>,
    pub givens: Option<&'a str>,
    /// The field with each grid's jigsaw regions.
    pub regions: Option<&'a str>,
    /// For a table with one record for each cell: the fields of its row, its column and its labels.
    pub long: &'a [String],
    /// A grid may have any number of rows.
    pub rectangle: bool,
    /// For the text of a sheet, the column at which each line starts, from 0.
    pub sheet_column: Option<usize>,
    /// Fields whose values go with each grid, to group the verdicts by.
    pub by: &'a [String],
    /// Grids lie inside other text: the fields that are named, or else the whole source.
    pub extract: bool,
    /// How many lines to pass over at the start.
    pub skip: u64,
    pub header: Option<bool>,
    pub row_labels: Option<bool>,
    pub delimiter: Option<char>,
    /// The best instruction set that the fast paths may use.
    pub simd: Option<Simd>,
    /// Off only in tests, which compare the fast paths with the general ones.
    pub fast_paths: bool,
}

impl<'a> Options<'a> {
    pub fn new(alphabet: &'a Alphabet) -> Self {
        Self {
            alphabet,
            format: None,
            order: None,
            blanks_allowed: false,
            role: Role::Alone,
            field: None,
            givens: None,
            regions: None,
            long: &[],
            rectangle: false,
            sheet_column: None,
            by: &[],
            extract: false,
            skip: 0,
            header: None,
            row_labels: None,
            delimiter: None,
            simd: None,
            fast_paths: true,
        }
    }

    /// Whether a clean record may go straight into the batch, as nothing but its grids is wanted.
    pub(crate) fn takes_plain_records(&self) -> bool {
        let wants_more = !self.by.is_empty() || !self.long.is_empty() || self.regions.is_some();
        self.fast_paths && !wants_more && !self.extract && !self.alphabet.has_pairs()
    }

    /// A flag that was given, and that names a field.
    pub(crate) fn field_flag(&self) -> Option<&'static str> {
        let flags = [
            ("--field", self.field.is_some()),
            ("--givens", self.givens.is_some()),
            ("--regions", self.regions.is_some()),
            ("--long", !self.long.is_empty()),
            ("--by", !self.by.is_empty()),
        ];
        flags.into_iter().find_map(|(flag, is_given)| is_given.then_some(flag))
    }

    /// The best instruction set that the CPU has and the cap allows.
    pub(crate) fn level(&self) -> Level {
        match self.simd {
            None | Some(Simd::Avx512) => Level::new(),
            #[cfg(target_arch = "x86_64")]
            Some(Simd::Avx2) => Level::new().as_avx2().map_or(Level::new(), Level::Avx2),
            Some(_) => Level::baseline(),
        }
    }
}
