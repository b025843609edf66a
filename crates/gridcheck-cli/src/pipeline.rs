//! Runs each source through reading, judging and reporting, on several threads and in order.

use gridcheck_common::{Checkers, Policy, printable};

use crate::args::Args;
use crate::input::batch::Batch;
use crate::input::feed::{Assembly, Feed, Parcel};
use crate::input::givens::Puzzles;
use crate::input::source::{Origin, Source, read_failure};
use crate::input::{self, Layout, Options, Role};
use crate::judge::Verdicts;
use crate::progress::Progress;
use crate::report::{Console, Judged, Report};
use crate::turns::{InOrder, on_threads};

/// What only tests change. Output does not depend on it.
#[derive(Clone, Copy, Default)]
pub struct Tuning {
    pub block_size: Option<usize>,
    pub general_paths_only: bool,
}

/// How many chunks may wait for a slower thread's, beyond one for each thread.
const SPARE_WORK: usize = 6;

#[derive(Default)]
struct Work {
    parcel: Parcel,
    verdicts: Verdicts,
    reasons: Vec<u8>,
    is_judged: bool,
}

struct Job<'a> {
    args: &'a Args,
    policy: &'a Policy,
    puzzles: Option<Origin>,
    tuning: Tuning,
    threads: usize,
    progress: &'a Progress,
}

/// Returns the exit status.
pub fn run(args: &Args, tuning: Tuning, console: Console) -> u8 {
    let (policy, puzzles) = match args.policy().and_then(|policy| Ok((policy, args.puzzles()?))) {
        Ok(settings) => settings,
        Err(message) => {
            _ = writeln!(console.err, "gridcheck: error: {message}");
            return 2;
        }
    };
    let origins = args.origins();
    Progress::during(console.is_watched && !args.quiet, |progress| {
        let mut report = Report::new(args, &policy, origins.len(), console, progress);
        let job = Job { args, policy: &policy, puzzles, tuning, threads: args.threads(), progress };
        for origin in &origins {
            report.start_source(origin.name());
            if let Err(message) = job.check(origin, &mut report) {
                report.failure(&message);
            }
            report.end_source();
            if report.is_cut_off() {
                break;
            }
        }
        report.finish()
    })
}

impl Job<'_> {
    /// A block and its cells should stay in a core's own cache, and all blocks in a few MiB.
    fn block_size(&self) -> usize {
        let most = if self.policy.unique { 64 << 10 } else { 256 << 10 };
        let share = ((4 << 20) / (self.threads + SPARE_WORK)).next_multiple_of(4096);
        self.tuning.block_size.unwrap_or(share.clamp(16 << 10, most))
    }

    fn options(&self, role: Role) -> Options<'_> {
        let (field, givens) = (self.args.field.as_deref(), self.args.givens.as_deref());
        // With a file of puzzles, `--givens` names a field of that file.
        let (format, field, givens) = match role {
            Role::Alone => (self.args.format, field, givens),
            Role::Answers => (self.args.format, field, None),
            Role::Puzzles => (None, givens, None),
        };
        let blanks_allowed =
            role == Role::Puzzles || self.policy.allows_blanks(role == Role::Answers);
        let (alphabet, order, fast_paths) =
            (&self.policy.alphabet, self.policy.order, !self.tuning.general_paths_only);
        Options {
            alphabet,
            format,
            order,
            blanks_allowed,
            field,
            givens,
            role,
            level: input::level(self.policy.simd),
            fast_paths,
        }
    }

    fn check(&self, origin: &Origin, report: &mut Report) -> Result<(), String> {
        let options =
            self.options(if self.puzzles.is_some() { Role::Answers } else { Role::Alone });
        let (source, layout) = open(origin, &options)?;
        report.layout(None, &layout);
        self.progress.start(source.meter.total);
        let reader = layout.reader(options);
        let feed = Feed::new(source, &layout.preamble, &*reader, self.block_size());
        let assembly = Assembly::new(&layout.preamble, &*reader);
        let Some(origin) = &self.puzzles else {
            self.drain(&feed, assembly, None, report);
            return Ok(());
        };

        let (name, options) = (printable(&origin.name()), self.options(Role::Puzzles));
        let (source, layout) = open(origin, &options).map_err(|why| format!("{name}: {why}"))?;
        report.layout(Some(&name), &layout);
        let reader = layout.reader(options);
        let puzzles = Feed::new(source, &layout.preamble, &*reader, self.block_size());
        let mut puzzles = Puzzles::new(
            puzzles,
            Assembly::new(&layout.preamble, &*reader),
            name.clone(),
            options.alphabet,
        );
        puzzles.passed.add(&layout.preamble.passed, 0);
        self.drain(&feed, assembly, Some(&mut puzzles), report);
        report.passed_over(&name, &puzzles.passed);
        Ok(())
    }

    fn drain(
        &self,
        feed: &Feed,
        assembly: Assembly,
        puzzles: Option<&mut Puzzles>,
        report: &mut Report,
    ) {
        let style = report.style();
        // A search spreads each batch over the threads, since one batch may hold all the hard puzzles.
        let readers = if self.policy.unique || feed.is_small() { 1 } else { self.threads };
        let judges_early = puzzles.is_none() && !self.policy.unique;
        let queue = InOrder::new(readers + SPARE_WORK, (assembly, puzzles, report, 0));
        on_threads(readers, || {
            let mut checkers = Checkers::new(self.policy);
            while let Some(mut work) = queue.vacant() {
                let Work { parcel, verdicts, reasons, is_judged } = &mut *work;
                let Some(ticket) = feed.fill(parcel) else { return queue.close() };
                // A reader yields its records either here or in the assembly, never in both.
                *is_judged = judges_early && parcel.batch.len() > 0;
                if *is_judged {
                    verdicts.check(&parcel.batch, &mut checkers);
                    style.explain(&parcel.batch, verdicts, &mut checkers, reasons);
                }
                queue.submit(ticket, work, |(assembly, puzzles, report, records), work| {
                    if assembly.has_ended || report.is_cut_off() {
                        return;
                    }
                    let Work { parcel, verdicts, reasons, is_judged } = work;
                    assembly.add(parcel);
                    let batch = &mut parcel.batch;
                    if let Some(puzzles) = puzzles {
                        puzzles.pair(batch, assembly.has_ended);
                    }
                    if !*is_judged {
                        self.judge(batch, verdicts, &mut checkers, (feed.bytes_read(), *records));
                        style.explain(batch, verdicts, &mut checkers, reasons);
                    }
                    report.batch(
                        Judged { batch, verdicts, reasons, records_before: *records },
                        &mut checkers,
                    );
                    *records += batch.len() as u64;
                    self.progress.set(feed.bytes_read(), *records);
                    if assembly.has_ended || report.is_cut_off() {
                        feed.stop();
                    }
                });
            }
        });
    }

    fn judge(
        &self,
        batch: &Batch,
        verdicts: &mut Verdicts,
        checkers: &mut Checkers,
        (bytes, records): (u64, u64),
    ) {
        if !self.policy.unique {
            return verdicts.check(batch, checkers);
        }
        let from = self.progress.bytes();
        verdicts.search(batch, self.policy, self.threads, |done| {
            let share = bytes.saturating_sub(from) * done as u64 / batch.len() as u64;
            self.progress.set(from + share, records + done as u64);
        });
    }
}

fn open(origin: &Origin, options: &Options) -> Result<(Source, Layout), String> {
    let mut source = Source::open(origin).map_err(|error| {
        let is_grid = origin.name().trim_start().starts_with('[');
        read_failure(&error)
            + if is_grid { "; to check this text itself, put --grid before it" } else { "" }
    })?;
    let layout = input::detect(&mut source, options)?;
    Ok((source, layout))
}
