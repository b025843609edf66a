//! Runs each source through reading, judging and reporting, on several threads and in order.

use gridcheck_judge::{Checkers, Policy, Verdicts};
use gridcheck_read::{
    Batch, Batches, Block, Filter, Options, Plan, Puzzles, Reader, Role, printable,
};

use crate::args::Args;
use crate::feed::Feed;
use crate::ordered::{InOrder, on_threads};
use crate::origin::{Input, Origin};
use crate::progress::Progress;
use crate::report::{Console, Judged, Report};
use crate::search;

/// What only tests change. Output does not depend on it.
#[derive(Clone, Copy, Default)]
pub struct Tuning {
    pub block_size: Option<usize>,
    pub general_paths_only: bool,
}

#[derive(Default)]
struct Work {
    block: Block,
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
        let share = ((4 << 20) / (self.threads + 6)).next_multiple_of(4096);
        self.tuning.block_size.unwrap_or(share.clamp(16 << 10, most))
    }

    fn options(&self, role: Role) -> Options<'_> {
        Options {
            fast_paths: !self.tuning.general_paths_only,
            ..self.args.options(role, self.policy)
        }
    }

    fn check(&self, origin: &Origin, report: &mut Report) -> Result<(), String> {
        let options =
            self.options(if self.puzzles.is_some() { Role::Answers } else { Role::Alone });
        let (input, plan) = open(origin, &options)?;
        report.plan(&plan);
        let filter = report.filter(&plan)?;
        self.progress.start(input.meter.total);
        let reader = Reader::new(&plan, options);
        let feed = Feed::new(input, &reader, self.block_size());
        let Some(origin) = &self.puzzles else {
            self.drain(&feed, None, filter, report);
            return Ok(());
        };

        let (name, options) = (printable(&origin.name()), self.options(Role::Puzzles));
        let (input, plan) = open(origin, &options).map_err(|why| format!("{name}: {why}"))?;
        report.plan_of_puzzles(&name, &plan);
        let reader = Reader::new(&plan, options);
        let batches = Batches::new(input.source, &reader, self.block_size());
        let mut puzzles = Puzzles::new(batches, name.clone(), options.alphabet);
        puzzles.skipped.append(&plan.preamble, 0);
        self.drain(&feed, Some(&mut puzzles), filter, report);
        report.skipped(&name, &puzzles.skipped);
        Ok(())
    }

    fn drain(
        &self,
        feed: &Feed,
        puzzles: Option<&mut Puzzles>,
        filter: Option<Filter>,
        report: &mut Report,
    ) {
        let style = report.style();
        // A search spreads each batch over the threads, since one batch may hold all the hard puzzles.
        let readers = if self.policy.unique || feed.is_small() { 1 } else { self.threads };
        let judges_early = puzzles.is_none() && !self.policy.unique;
        let queue = InOrder::new(
            readers + feed.spare_blocks(),
            (feed.reader.assembler(), puzzles, filter, report, 0),
        );
        on_threads(readers, || {
            let mut checkers = Checkers::new(self.policy);
            while let Some(mut work) = queue.vacant() {
                let Work { block, verdicts, reasons, is_judged } = &mut *work;
                let Some(ticket) = feed.fill(block) else { return queue.close() };
                *is_judged = judges_early && !block.batch.is_empty();
                if *is_judged {
                    verdicts.check(&block.batch, &mut checkers);
                    style.explain_ahead(&block.batch, verdicts, &mut checkers, reasons);
                }
                queue.submit(ticket, work, |(assembler, puzzles, filter, report, items), work| {
                    if assembler.has_ended() || report.is_cut_off() {
                        return;
                    }
                    let Work { block, verdicts, reasons, is_judged } = work;
                    assembler.add(block);
                    let batch = &mut block.batch;
                    if let Some(puzzles) = puzzles {
                        puzzles.pair(batch, assembler.has_ended());
                    }
                    if !*is_judged {
                        self.judge(batch, verdicts, &mut checkers, (feed.bytes_read(), *items));
                        reasons.clear();
                    }
                    report.batch(
                        Judged { batch, verdicts, reasons, items_before: *items },
                        &mut checkers,
                    );
                    *items += batch.len() as u64;
                    if let Some(filter) = filter {
                        report.records(filter, block, &verdicts.valid);
                    }
                    block.shrink();
                    self.progress.set(feed.bytes_read(), *items);
                    if assembler.has_ended() || report.is_cut_off() {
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
        (bytes, items): (u64, u64),
    ) {
        if !self.policy.unique {
            return verdicts.check(batch, checkers);
        }
        let from = self.progress.bytes();
        search::judge(batch, verdicts, self.policy, self.threads, |done| {
            let share = bytes.saturating_sub(from) * done as u64 / batch.len() as u64;
            self.progress.set(from + share, items + done as u64);
        });
    }
}

fn open(origin: &Origin, options: &Options) -> Result<(Input, Plan), String> {
    let mut input = origin.open()?;
    let plan = gridcheck_read::detect(&mut input.source, options)?;
    Ok((input, plan))
}
