//! Turns the flags into a job, and has its report printed.

use gridcheck_read::Message;
use gridcheck_run::{Job, Origin, Sources, Tuning};

use crate::args::{Args, Output};
use crate::origin::Place;
use crate::progress::Bar;
use crate::report::{Console, Reporter, with_flags};
use crate::settings::{places, reference_places, second_places, simd_cap, threads};

/// Returns the exit status. Of `tuning`, it keeps what no flag sets, which only tests change.
pub fn run(args: &Args, tuning: Tuning, mut console: Console) -> u8 {
    check(args, tuning, &mut console).unwrap_or_else(|why| {
        _ = writeln!(console.err, "gridcheck: error: {}", with_flags(&why));
        2
    })
}

fn check(args: &Args, tuning: Tuning, console: &mut Console) -> Result<u8, Message> {
    let tuning = Tuning {
        threads: threads(args),
        simd: simd_cap()?,
        keeps_solutions: args.output == Output::Json,
        counts_groups: args.printed() == Some(Output::Text),
        ..tuning
    };
    let references = reference_places(args)?;
    let (grids, [puzzles, maps, clues]) = (places(args), second_places(args)?);
    let sources = Sources {
        grids: grids.iter().map(origin).collect(),
        puzzles: puzzles.as_ref().map(origin),
        maps: maps.as_ref().map(origin),
        clues: clues.as_ref().map(origin),
        references: references.iter().map(origin).collect(),
    };
    let job = Job::new(args.request.clone(), sources, tuning)?;
    Ok(Bar::during(console.is_watched && !args.quiet, |bar| {
        let mut reporter = Reporter::new(args, job.policy(), grids.len(), console, bar);
        let report = job.run(&mut reporter, bar);
        reporter.finish(report)
    }))
}

fn origin(place: &Place) -> &dyn Origin {
    place
}
