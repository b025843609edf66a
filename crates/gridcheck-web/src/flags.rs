//! The flags that the page has chosen, as the command would understand them.

use clap::{Args as _, Command, FromArgMatches};
use gridcheck_flags::Args;
use gridcheck_judge::{Policy, Regions};
use gridcheck_read::{Batches, Holds, Reader, SecondSource, Source, detect};

pub fn parse(flags: &[String]) -> Result<Args, String> {
    let command = Args::augment_args(Command::new("gridcheck").no_binary_name(true));
    let parsed =
        command.try_get_matches_from(flags).and_then(|found| Args::from_arg_matches(&found));
    let args = parsed.map_err(|error| {
        let text = error.to_string();
        let first = text.split("\n\n").next().unwrap_or_default().trim_start_matches("error: ");
        Vec::from_iter(first.lines().map(str::trim)).join(" ")
    })?;
    let has_other_source =
        args.givens_file.is_some() || args.grid.is_some() || !args.files.is_empty();
    match has_other_source || args.sheet.is_some() || args.range.is_some() || args.expect.is_some()
    {
        true => Err("these flags are only for the command".into()),
        false => Ok(args),
    }
}

/// `map` stands for the content of `--regions-file`.
pub fn policy(args: &Args, map: &str) -> Result<Policy, String> {
    let policy = args.policy()?;
    if args.regions_file.is_none() {
        return Ok(policy);
    }
    const NAME: &str = "the map of regions";
    let (options, mut source) =
        (args.options_for_maps(&policy), Source::new(Box::new(map.as_bytes())));
    let plan = detect(&mut source, &options).map_err(|why| format!("{NAME}: {}", why.message))?;
    let reader = Reader::new(&plan, options);
    let batches = Batches::new(source, &reader, 1 << 16);
    let only = SecondSource::new(Holds::Maps, batches, "map".into()).only_map()?;
    let map = only.ok_or_else(|| format!("{NAME} holds several grids; the page takes one"))?;
    Ok(Policy { regions: Regions::Shared(map.into()), ..policy })
}
