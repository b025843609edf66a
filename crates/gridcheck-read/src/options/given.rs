//! What the user has said about the input.

use fearless_simd::Level;
use gridcheck::Simd;

use super::role::{ROLES, Role};
use crate::cell::Alphabet;
use crate::limits::MOST_FAST_KEYS;
use crate::message::Setting;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Format {
    Json,
    Rows,
    Lines,
    Npy,
}

/// What the grids of a source are for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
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
    pub purpose: Purpose,
    /// For each role, the fields that the user has named.
    pub fields: [&'a [String]; ROLES.len()],
    /// A field that holds clues must be read as such. The user can leave it out by naming the others.
    pub guards_clues: bool,
    /// Clues in any field or prompt that is not read end in a question. This is for a caller
    /// that names fields for its user, since those names do not show that the user saw the clues.
    pub asks_about_clues: bool,
    /// The same for a map of regions.
    pub asks_about_regions: bool,
    /// An answer or a puzzle in a field that the first records lack is an error, even beside named
    /// fields. Whoever chose those from the first records could not know of it.
    pub guards_late_fields: bool,
    /// For each role, whether the source may lack the field that is named.
    pub is_optional: [bool; ROLES.len()],
    /// A grid may have any number of rows.
    pub rectangle: bool,
    /// The labels along the edges of a table go with its grid.
    pub keeps_labels: bool,
    /// For the text of a sheet, the column at which each line starts, from 0.
    pub sheet_column: Option<usize>,
    /// Grids lie inside other text: the fields that are named, or else the whole source.
    pub extract: bool,
    /// The source is one text, and every grid in it is a record.
    pub extract_all: bool,
    /// In a reply, only what follows the last such text counts.
    pub answer_after: Option<&'a str>,
    /// An answer with this text says that its puzzle has no solution.
    pub no_solution: Option<&'a str>,
    /// How many lines to pass over at the start.
    pub skip: u64,
    pub header: Option<bool>,
    pub row_labels: Option<bool>,
    pub delimiter: Option<char>,
    /// The best instruction set that the fast paths may use.
    pub simd: Option<Simd>,
    /// Off only in tests, which compare the fast paths with the general ones.
    pub fast_paths: bool,
    /// Detection tells it the names of the fields that it has seen, even if it then gives up.
    pub on_fields: Option<&'a (dyn Fn(Vec<String>) + Sync)>,
}

impl<'a> Options<'a> {
    pub fn new(alphabet: &'a Alphabet) -> Self {
        Self {
            alphabet,
            format: None,
            order: None,
            blanks_allowed: false,
            purpose: Purpose::Alone,
            fields: Default::default(),
            guards_clues: true,
            asks_about_clues: false,
            asks_about_regions: false,
            guards_late_fields: false,
            is_optional: Default::default(),
            rectangle: false,
            keeps_labels: false,
            sheet_column: None,
            extract: false,
            extract_all: false,
            answer_after: None,
            no_solution: None,
            skip: 0,
            header: None,
            row_labels: None,
            delimiter: None,
            simd: None,
            fast_paths: true,
            on_fields: None,
        }
    }

    /// The same options, with these fields in this role.
    pub fn naming(mut self, role: Role, names: &'a [String]) -> Self {
        self.fields[role as usize] = names;
        self
    }

    /// The same options, in which the field of this role may be missing, or else must be there.
    pub fn optional(mut self, role: Role, is_optional: bool) -> Self {
        self.is_optional[role as usize] = is_optional;
        self
    }

    /// The same options without the optional fields that the source turns out not to have.
    pub(crate) fn without_absent(self, is_there: impl Fn(Role) -> bool) -> Self {
        let absent = self.roles().filter(|&role| !self.needs(role) && !is_there(role));
        absent.fold(self, |options, role| options.naming(role, &[]))
    }

    pub(crate) fn names(&self, role: Role) -> &'a [String] {
        self.fields[role as usize]
    }

    pub(crate) fn name(&self, role: Role) -> Option<&'a str> {
        self.names(role).first().map(String::as_str)
    }

    /// The roles for which the user has named a field.
    fn roles(&self) -> impl Iterator<Item = Role> {
        ROLES.iter().map(|info| info.role).filter(|&role| self.name(role).is_some())
    }

    /// Whether a record is no more than its grids and its keys, so that a fast path may read it.
    pub(crate) fn has_simple_records(&self) -> bool {
        let is_simple = |role| match role {
            Role::Answer | Role::Puzzle => true,
            Role::Group => self.names(role).len() <= MOST_FAST_KEYS,
            Role::Regions | Role::Clues | Role::Plot | Role::Key => false,
        };
        let is_special = self.no_solution.is_some() || self.alphabet.has_pairs();
        self.fast_paths && !is_special && self.roles().all(is_simple)
    }

    /// The same, and its grids stand in no other text.
    pub(crate) fn takes_plain_records(&self) -> bool {
        self.has_simple_records() && !self.extract
    }

    /// Whether a text is the one that says that a puzzle has no solution.
    pub(crate) fn is_claim(&self, text: &str) -> bool {
        self.no_solution.is_some_and(|claim| claim == crate::text::trim(text))
    }

    /// Whether the source must have the field that is named for this role.
    pub(crate) fn needs(&self, role: Role) -> bool {
        !self.is_optional[role as usize]
    }

    /// Whether a field that is not read may be an error, even beside fields that are named.
    #[inline]
    pub(crate) fn guards_unread_fields(&self) -> bool {
        self.guards_clues || self.asks_about_regions || self.guards_late_fields
    }

    pub(crate) fn names_fields(&self) -> bool {
        self.roles().next().is_some()
    }

    /// A setting that was given, and that names a field which the source must have.
    pub(crate) fn field_setting(&self) -> Option<Setting> {
        self.roles().find(|&role| self.needs(role)).map(|role| role.info().setting)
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
