//! What the flags and the environment say about the sources, the threads and the instruction set.

use std::num::NonZero;
use std::path::Path;

use gridcheck::Simd;
use gridcheck_read::quote;
use gridcheck_run::Text;

use crate::args::Args;
use crate::origin::Place;

/// More would only wait for their turn, and each has buffers of its own.
const MOST_THREADS: usize = 256;

pub fn places(args: &Args) -> Vec<Place> {
    match &args.grid {
        Some(text) => {
            vec![Place::Text(Text { name: "-".into(), bytes: text.as_encoded_bytes().into() })]
        }
        None if args.files.is_empty() => vec![Place::Stdin],
        None => args.files.iter().map(|path| place(path)).collect(),
    }
}

/// The sources of the puzzles, of the maps of regions and of the clues.
pub fn second_places(args: &Args) -> Result<[Option<Place>; 3], String> {
    let [puzzles, maps, clues] = [&args.givens_file, &args.regions_file, &args.clues_file]
        .map(|path| path.as_deref().map(place));
    let (places, is_stdin) = (places(args), Place::is_stdin);
    if puzzles.iter().any(is_stdin) && (places.len() > 1 || is_stdin(&places[0])) {
        return Err(
            "--givens-file can be standard input only if the answers are in one file".into()
        );
    }
    if maps.iter().any(is_stdin) && places.iter().chain(&puzzles).any(is_stdin) {
        return Err("--regions-file can be standard input only if nothing else is".into());
    }
    if clues.iter().any(is_stdin) && places.iter().chain(&puzzles).chain(&maps).any(is_stdin) {
        return Err("--clues-file can be standard input only if nothing else is".into());
    }
    Ok([puzzles, maps.map(Place::rereadable).transpose()?, clues])
}

/// The sources of `--not-in`.
pub fn reference_places(args: &Args) -> Result<Vec<Place>, String> {
    let references = Vec::from_iter(args.not_in.iter().map(|path| place(path)));
    let seconds = [&args.givens_file, &args.regions_file, &args.clues_file].into_iter().flatten();
    let others = Vec::from_iter(seconds.map(|path| place(path)).chain(places(args)));
    let from_stdin = |places: &[Place]| places.iter().filter(|place| place.is_stdin()).count();
    match (from_stdin(&references), from_stdin(&others)) {
        (0, _) | (1, 0) => Ok(references),
        _ => Err("--not-in can be standard input only if nothing else is".into()),
    }
}

pub fn threads(args: &Args) -> usize {
    let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
    // Many more threads than cores would only wait for each other's turns.
    args.threads.map_or(cores, NonZero::get).min(2 * cores).min(MOST_THREADS)
}

fn place(path: &Path) -> Place {
    if path.as_os_str() == "-" { Place::Stdin } else { Place::Path(path.into()) }
}

pub fn simd_cap() -> Result<Option<Simd>, String> {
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
