//! Turns the flags into the rules, and into the options for reading.

use std::num::NonZero;

use gridcheck_judge::{Boxes, Policy, Regions};
use gridcheck_read::{Alphabet, Format, Options, Purpose, Role, Symbols};

use crate::args::{Args, FormatName, Output, YesOrNo};

const FILE_KEY: &str = "file";

impl Args {
    /// What the flags say of a source in this role.
    pub fn options<'a>(&'a self, purpose: Purpose, policy: &'a Policy) -> Options<'a> {
        let options = policy.options(purpose);
        // The file of puzzles has a layout of its own, and `--givens` names one of its fields.
        if purpose == Purpose::Puzzles {
            let extract = self.extract && self.givens.is_some();
            return Options { extract, ..options }.naming(Role::Answer, self.givens.as_slice());
        }
        // With a second file, these flags name fields of that file.
        let givens = if purpose == Purpose::Alone { self.givens.as_slice() } else { &[] };
        let regions = if self.regions_file.is_none() { self.regions.as_slice() } else { &[] };
        let options = (options.naming(Role::Answer, self.field.as_slice()))
            .naming(Role::Puzzle, givens)
            .naming(Role::Regions, regions)
            .naming(Role::Plot, &self.long)
            .naming(Role::Group, &self.by);
        Options {
            format: self.format.map(|name| match name {
                FormatName::Json => Format::Json,
                FormatName::Rows => Format::Rows,
                FormatName::Lines => Format::Lines,
                FormatName::Npy => Format::Npy,
            }),
            extract_all: self.extract_all,
            skip: self.skip.unwrap_or(0),
            header: self.header.map(|answer| answer == YesOrNo::Yes),
            row_labels: self.row_labels.map(|answer| answer == YesOrNo::Yes),
            delimiter: self.delimiter,
            ..options
        }
    }

    /// The same for the file of maps, of which `--regions` names a field.
    pub fn options_for_maps(&self, policy: &Policy) -> Options<'_> {
        let options = Options::new(Alphabet::any()).naming(Role::Answer, self.regions.as_slice());
        // As among answers, no field is preferred for its blanks.
        Options { order: policy.order, purpose: Purpose::Answers, ..options }
    }

    /// The names of the keys that verdicts are counted by.
    pub fn group_keys(&self) -> Vec<&str> {
        let file = self.by_file.then_some(FILE_KEY);
        file.into_iter().chain(self.by.iter().map(String::as_str)).collect()
    }

    pub fn policy(&self) -> Result<Policy, String> {
        if self.by_file && self.by.iter().any(|name| name == FILE_KEY) {
            return Err(
                "--by-file has the key \"file\" already; give that field as ['file']".into()
            );
        }
        let has_regions = self.regions.is_some() || self.regions_file.is_some();
        let policy = Policy {
            boxes: self.boxes.unwrap_or(if self.sudoku { Boxes::Squarest } else { Boxes::None }),
            regions: if has_regions { Regions::PerGrid } else { Regions::None },
            diagonals: self.diagonals,
            required: self.require.clone(),
            rectangle: self.rectangle,
            orthogonal: self.orthogonal,
            partial: self.partial,
            unique: self.unique,
            solvable: self.solvable,
            minimal: self.minimal,
            keeps_solutions: self.output == Output::Json,
            extract: self.extract,
            max_steps: self.max_steps,
            order: self.order.map(NonZero::get),
            ..Policy::new(self.alphabet()?)
        };
        policy.settled()
    }

    fn alphabet(&self) -> Result<Alphabet, String> {
        let blanks: Vec<String> = self.blank.iter().map(|blank| blank.trim().into()).collect();
        let has_puzzles = self.givens.is_some() || self.givens_file.is_some();
        let refusal = match (self.graeco || self.long.len() == 4, &self.symbols) {
            _ if ![0, 3, 4].contains(&self.long.len()) => {
                "--long takes three fields, such as row,col,trt, or four for a Graeco-Latin square"
            }
            _ if !self.long.is_empty() && self.regions.is_some() && self.regions_file.is_none() => {
                "--long cannot go with --regions; give the map with --regions-file"
            }
            (false, symbols) => return Ok(Alphabet::new(symbols.clone(), &blanks)),
            _ if has_puzzles => "--graeco cannot go with --givens or --givens-file",
            (true, None | Some(Symbols::Any)) => return Ok(Alphabet::of_pairs(&blanks)),
            (true, Some(_)) => "--graeco takes any labels, so it cannot go with these --symbols",
        };
        Err(refusal.into())
    }
}
