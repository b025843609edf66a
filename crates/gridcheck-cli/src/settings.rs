//! What the flags say about the rules, about reading, and about the sources.

use std::num::NonZero;
use std::path::Path;

use gridcheck::Simd;
use gridcheck_judge::{Boxes, Policy, Regions};
use gridcheck_read::{Alphabet, Format, Options, Role, Symbols, quote};

use crate::args::{Args, FormatName, Output, YesOrNo};
use crate::origin::Origin;

/// More would only wait for their turn, and each has buffers of its own.
const MOST_THREADS: usize = 256;

impl Args {
    /// What the flags say of a source in this role.
    pub fn options<'a>(&'a self, role: Role, policy: &'a Policy) -> Options<'a> {
        let options = policy.options(role);
        // The file of puzzles has a layout of its own, and `--givens` names one of its fields.
        if role == Role::Puzzles {
            let extract = self.extract && self.givens.is_some();
            return Options { field: self.givens.as_deref(), extract, ..options };
        }
        Options {
            format: self.format.map(|name| match name {
                FormatName::Json => Format::Json,
                FormatName::Rows => Format::Rows,
                FormatName::Lines => Format::Lines,
                FormatName::Npy => Format::Npy,
            }),
            field: self.field.as_deref(),
            givens: self.givens.as_deref().filter(|_| role == Role::Alone),
            by: &self.by,
            regions: self.regions.as_deref().filter(|_| self.regions_file.is_none()),
            long: &self.long,
            skip: self.skip.unwrap_or(0),
            header: self.header.map(|answer| answer == YesOrNo::Yes),
            row_labels: self.row_labels.map(|answer| answer == YesOrNo::Yes),
            delimiter: self.delimiter,
            ..options
        }
    }

    /// The same for the file of maps, of which `--regions` names a field.
    pub fn options_for_maps(&self, policy: &Policy) -> Options<'_> {
        let (order, field) = (policy.order, self.regions.as_deref());
        // As among answers, no field is preferred for its blanks.
        Options { order, field, role: Role::Answers, ..Options::new(Alphabet::any()) }
    }

    pub fn policy(&self) -> Result<Policy, String> {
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
            simd: simd_cap()?,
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
            (false, symbols) => {
                return Ok(Alphabet::new(symbols.clone().unwrap_or(Symbols::From(1)), &blanks));
            }
            _ if has_puzzles => "--graeco cannot go with --givens or --givens-file",
            (true, None | Some(Symbols::Any)) => return Ok(Alphabet::of_pairs(&blanks)),
            (true, Some(_)) => "--graeco takes any labels, so it cannot go with these --symbols",
        };
        Err(refusal.into())
    }

    pub fn origins(&self) -> Vec<Origin> {
        match &self.grid {
            Some(text) => vec![Origin::Text("-".into(), text.as_encoded_bytes().into())],
            None if self.files.is_empty() => vec![Origin::Stdin],
            None => self.files.iter().map(|path| origin(path)).collect(),
        }
    }

    /// The sources of the puzzles and of the maps of regions.
    pub fn second_origins(&self) -> Result<[Option<Origin>; 2], String> {
        let [puzzles, maps] =
            [&self.givens_file, &self.regions_file].map(|path| path.as_deref().map(origin));
        let (origins, is_stdin) =
            (self.origins(), |origin: &Origin| matches!(origin, Origin::Stdin));
        if puzzles.iter().any(is_stdin) && (origins.len() > 1 || is_stdin(&origins[0])) {
            return Err(
                "--givens-file can be standard input only if the answers are in one file".into()
            );
        }
        if maps.iter().any(is_stdin) && origins.iter().chain(&puzzles).any(is_stdin) {
            return Err("--regions-file can be standard input only if nothing else is".into());
        }
        Ok([puzzles, maps.map(Origin::rereadable).transpose()?])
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
