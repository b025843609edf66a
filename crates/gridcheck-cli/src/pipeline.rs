//! Runs each source through reading, judging and reporting, on several threads and in order.

use gridcheck_flags::Args;
use gridcheck_judge::{Checkers, Policy, Regions, Sets, Verdicts};
use gridcheck_read::{
    Batch, Batches, Block, Filter, Holds, Options, Purpose, Reader, SecondSource,
};

use crate::feed::Feed;
use crate::ordered::{InOrder, on_threads};
use crate::origin::Origin;
use crate::progress::Progress;
use crate::report::{Console, Judged, Report};
use crate::settings::{origins, second_origins, simd_cap, threads};
use crate::sources::{Opened, Sheets, only_source, sources};
use crate::spread;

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
    /// The files that hold something for each grid.
    seconds: Vec<(Holds, Origin)>,
    tuning: Tuning,
    threads: usize,
    progress: &'a Progress,
}

/// Returns the exit status.
pub fn run(args: &Args, tuning: Tuning, console: Console) -> u8 {
    let (policy, seconds) = match settings(args) {
        Ok(settings) => settings,
        Err(message) => {
            _ = writeln!(console.err, "gridcheck: error: {message}");
            return 2;
        }
    };
    let origins = origins(args);
    Progress::during(console.is_watched && !args.quiet, |progress| {
        let mut report = Report::new(args, &policy, origins.len(), console, progress);
        let job = Job { args, policy: &policy, seconds, tuning, threads: threads(args), progress };
        let purpose = if args.givens_file.is_some() { Purpose::Answers } else { Purpose::Alone };
        let sheets = Sheets { name: args.sheet.as_deref(), range: args.range };
        for (name, opened) in
            origins.iter().flat_map(|origin| sources(origin, sheets, job.options(purpose)))
        {
            report.start_source(name);
            if let Err(message) = opened.and_then(|opened| job.check(opened, &mut report)) {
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

/// The rules, and the files to read beside each source. A lone map of regions becomes a rule.
fn settings(args: &Args) -> Result<(Policy, Vec<(Holds, Origin)>), String> {
    let (mut policy, [puzzles, mut maps]) =
        (Policy { simd: simd_cap()?, ..args.policy()? }, second_origins(args)?);
    if let Some(origin) = &maps {
        let (name, Opened { input, options, plan, .. }) =
            only_source(origin, args.options_for_maps(&policy))?;
        let reader = Reader::new(&plan, options);
        let batches = Batches::new(input.source, &reader, 64 << 10);
        if let Some(map) = SecondSource::new(Holds::Maps, batches, name).only_map()? {
            (policy.regions, maps) = (Regions::Shared(map.into()), None);
        }
    }
    let seconds = [(Holds::Puzzles, puzzles), (Holds::Maps, maps)].into_iter();
    Ok((policy, seconds.filter_map(|(holds, origin)| Some((holds, origin?))).collect()))
}

impl Job<'_> {
    /// A block and its cells should stay in a core's own cache, and all blocks in a few MiB.
    fn block_size(&self) -> usize {
        let most = if self.policy.searches() { 64 << 10 } else { 256 << 10 };
        let share = ((4 << 20) / (self.threads + 6)).next_multiple_of(4096);
        self.tuning.block_size.unwrap_or(share.clamp(16 << 10, most))
    }

    fn options(&self, purpose: Purpose) -> Options<'_> {
        Options {
            fast_paths: !self.tuning.general_paths_only,
            ..self.args.options(purpose, self.policy)
        }
    }

    fn check(
        &self,
        Opened { input, options, plan, hidden_sheets }: Opened,
        report: &mut Report,
    ) -> Result<(), String> {
        report.plan(&plan);
        if !hidden_sheets.is_empty() {
            report.note(&format!(
                "hidden sheets are read only with --sheet: {}",
                hidden_sheets.join(", ")
            ));
        }
        let filter = report.filter(&plan)?;
        self.progress.start(input.meter.total);
        let reader = Reader::new(&plan, options);
        let feed = Feed::new(input, &reader, self.block_size());

        let (mut inputs, mut plans) = (Vec::new(), Vec::new());
        for (holds, origin) in &self.seconds {
            let (what, options) = match holds {
                Holds::Puzzles => ("puzzles", self.options(Purpose::Puzzles)),
                Holds::Maps => ("regions", self.args.options_for_maps(self.policy)),
            };
            let (name, Opened { input, options, plan, .. }) = only_source(origin, options)?;
            report.note(&format!("{name}: {what}, read as {plan}"));
            inputs.push((*holds, name, input.source));
            plans.push((plan, options));
        }
        let readers =
            Vec::from_iter(plans.iter().map(|(plan, options)| Reader::new(plan, *options)));
        let mut seconds = Vec::new();
        for ((holds, name, source), reader) in inputs.into_iter().zip(&readers) {
            let batches = Batches::new(source, reader, self.block_size());
            seconds.push(SecondSource::new(holds, batches, name));
        }
        self.drain(&feed, &mut seconds, filter, report);
        seconds.iter().for_each(|second| report.skipped(&second.name, &second.skipped));
        Ok(())
    }

    fn drain(
        &self,
        feed: &Feed,
        seconds: &mut [SecondSource],
        filter: Option<Filter>,
        report: &mut Report,
    ) {
        let style = report.style();
        // A search spreads each batch over the threads, since one batch may hold all the hard puzzles.
        let readers = if self.policy.searches() || feed.is_small() { 1 } else { self.threads };
        let judges_early = seconds.is_empty()
            && !self.policy.searches()
            && self.policy.orthogonal.is_none()
            && feed.reader.finishes_in_scan();
        let queue = InOrder::new(
            readers + feed.spare_blocks(),
            (feed.reader.assembler(), seconds, Sets::default(), filter, report, 0),
        );
        let is_valid = |checker: &_, cells: &[_]| spread::is_valid(checker, cells, self.threads);
        on_threads(readers, || {
            let mut checkers = Checkers::new(self.policy);
            checkers.is_valid = &is_valid;
            while let Some(mut work) = queue.vacant() {
                let Work { block, verdicts, reasons, is_judged } = &mut *work;
                let Some(ticket) = feed.fill(block) else { return queue.close() };
                *is_judged = judges_early && !block.batch.is_empty();
                if *is_judged {
                    verdicts.check(&block.batch, &mut checkers);
                    style.explain_ahead(&block.batch, verdicts, &mut checkers, reasons);
                }
                queue.submit(ticket, work, |state, work| {
                    let (assembler, seconds, sets, filter, report, items) = state;
                    if assembler.has_ended() || report.is_cut_off() {
                        return;
                    }
                    let Work { block, verdicts, reasons, is_judged } = work;
                    assembler.add(block);
                    let batch = &mut block.batch;
                    seconds.iter_mut().for_each(|second| second.pair(batch, assembler.has_ended()));
                    if !*is_judged {
                        self.judge(batch, verdicts, &mut checkers, (feed.bytes_read(), *items));
                        sets.judge(batch, verdicts, &mut checkers);
                        reasons.clear();
                    }
                    if assembler.has_ended() && batch.failure.is_none() {
                        batch.failure = sets.shortfall(&checkers);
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
        if !self.policy.searches() {
            return verdicts.check(batch, checkers);
        }
        let from = self.progress.bytes();
        spread::search(batch, verdicts, self.policy, self.threads, |done| {
            let share = bytes.saturating_sub(from) * done as u64 / batch.len() as u64;
            self.progress.set(from + share, items + done as u64);
        });
    }
}
