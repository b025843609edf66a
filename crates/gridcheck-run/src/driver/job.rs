//! A request with its sources, from the first to the report.

use gridcheck_read::{
    Batch, Batches, Holds, Message, Options, Plan, Purpose, Reader, Role, SecondSource, Setting,
    Skipped, clues, message, printable,
};

use super::feed::Feed;
use super::listener::{Listener, Progress};
use super::opened::{Opened, Sheets};
use super::origin::Origin;
use super::pipeline::{Pipeline, Run, Tuning};
use super::references::References;
use super::sources::{only_source, sources};
use crate::judge::{Checkers, Sets, Verdicts};
use crate::policy::{Policy, Regions};
use crate::repeats::Repeats;
use crate::report::{Judged, Report, Tally};
use crate::request::{Apart, Request};

#[derive(Default)]
pub struct Sources<'a> {
    pub grids: Vec<&'a dyn Origin>,
    /// The puzzles, in the same order as the grids.
    pub puzzles: Option<&'a dyn Origin>,
    /// One map of regions for all grids, or one for each.
    pub maps: Option<&'a dyn Origin>,
    /// One set of clues for all grids.
    pub clues: Option<&'a dyn Origin>,
    /// Grids that no other may repeat.
    pub references: Vec<&'a dyn Origin>,
}

pub struct Job<'a> {
    policy: Policy,
    sources: Sources<'a>,
    tuning: Tuning,
}

impl<'a> Job<'a> {
    /// Refuses a request that cannot be obeyed, before any grid is read.
    pub fn new(request: Request, sources: Sources<'a>, tuning: Tuning) -> Result<Self, Message> {
        let apart = Apart {
            puzzles: sources.puzzles.is_some(),
            maps: sources.maps.is_some(),
            clues: sources.clues.is_some(),
            references: !sources.references.is_empty(),
        };
        let mut policy = Policy::new(request, apart)?;
        (policy.simd, policy.keeps_solutions) = (tuning.simd, tuning.keeps_solutions);
        if let Some(origin) = sources.clues {
            let read = origin.open().and_then(|input| Ok(clues::of_source(input.source)?));
            policy.clues = read.map_err(|why| message![printable(&origin.name()), ": ", why])?;
        }
        let mut job = Self { policy, sources, tuning };
        job.share_lone_map()?;
        if apart.references && job.sources.maps.is_some() {
            let why = " that holds a map for each grid; put the maps in a field, and name it with ";
            let lead = message![Setting::NotIn, " cannot go with a ", Setting::RegionsFile];
            return Err(message![lead, why, Setting::Regions]);
        }
        Ok(job)
    }

    pub fn policy(&self) -> &Policy {
        &self.policy
    }

    pub fn run(&self, listener: &mut dyn Listener, progress: &dyn Progress) -> Report {
        let (policy, request) = (&self.policy, self.policy.request());
        let has_groups = self.tuning.counts_groups && !request.group_keys().is_empty();
        let mut run =
            Run { policy, listener, tally: Tally::new(has_groups), repeats: Repeats::default() };
        let purpose =
            if self.sources.puzzles.is_some() { Purpose::Answers } else { Purpose::Alone };
        let sheets = Sheets { name: request.sheet.as_deref(), range: request.range };
        if let Err(why) = self.read_references(sheets, &mut run, progress) {
            run.fail(why);
            return Report::new(run.tally, policy);
        }
        let open = |origin: &&dyn Origin| sources(*origin, sheets, self.options(purpose));
        for (name, opened) in self.sources.grids.iter().flat_map(open) {
            run.listener.start_source(&name);
            run.tally.start_source(&name);
            run.repeats.start_source(&name);
            if let Err(why) =
                opened.and_then(|opened| self.check(&name, opened, &mut run, progress))
            {
                run.fail(why);
            }
            if run.listener.is_cut_off() {
                break;
            }
            end_source(&name, &mut run);
        }
        Report::new(run.tally, policy)
    }

    /// Judges grids that the caller has read itself, in place of those of the sources.
    pub fn run_batch(&self, batch: &Batch, listener: &mut dyn Listener) -> Result<Report, Message> {
        if self.sources.maps.is_some() || self.sources.puzzles.is_some() {
            return Err("one map of regions must serve all grids here".into());
        }
        if self.policy.finds_repeats() {
            return Err(message![
                Setting::Distinct,
                " is only for grids that are read from a source"
            ]);
        }
        let (mut checkers, mut verdicts) = (Checkers::new(&self.policy), Verdicts::default());
        verdicts.check(batch, &mut checkers);
        Sets::default().judge(batch, &mut verdicts, &mut checkers);
        let judged = Judged { batch, verdicts: &verdicts, written_ahead: &[], items_before: 0 };
        let mut tally = Tally::new(false);
        tally.add(judged, &mut checkers);
        tally.end_source();
        listener.batch(judged, &mut checkers);
        Ok(Report::new(tally, &self.policy))
    }

    /// After a failure, the source at fault is the current one.
    fn read_references(
        &self,
        sheets: Sheets,
        run: &mut Run,
        progress: &dyn Progress,
    ) -> Result<(), Message> {
        let references = References { policy: &self.policy, tuning: self.tuning, progress };
        let fast_paths = !self.tuning.general_paths_only;
        let options = Options { fast_paths, ..self.policy.options_for_references() };
        let open = |origin: &&dyn Origin| sources(*origin, sheets, options);
        for (name, opened) in self.sources.references.iter().flat_map(open) {
            run.listener.start_source(&name);
            run.tally.start_source(&name);
            references.read(&name, opened?, &mut run.repeats, run.listener)?;
        }
        Ok(())
    }

    /// A lone map of regions becomes a rule for all grids.
    fn share_lone_map(&mut self) -> Result<(), Message> {
        let Some(origin) = self.sources.maps else { return Ok(()) };
        let (name, opened) = only_source(origin, self.policy.options_for_maps())?;
        let reader = Reader::new(&opened.plan, opened.options);
        let batches = Batches::new(opened.input.source, &reader, 64 << 10);
        if let Some(map) = SecondSource::new(Holds::Maps, batches, name).only_map()? {
            (self.policy.regions, self.sources.maps) = (Regions::Shared(map.into()), None);
        }
        Ok(())
    }

    fn options(&self, purpose: Purpose) -> Options<'_> {
        let options = self.policy.options(purpose);
        let keeps_labels = options.keeps_labels || self.tuning.keeps_labels;
        Options { fast_paths: !self.tuning.general_paths_only, keeps_labels, ..options }
    }

    fn check(
        &self,
        name: &str,
        Opened { input, options, plan, hidden_sheets }: Opened,
        run: &mut Run,
        progress: &dyn Progress,
    ) -> Result<(), Message> {
        run.tally.set_plan(&plan);
        run.listener.note(name, format!("read as {plan}").into());
        if let Some(fields) = plan.unchecked_fields() {
            run.listener.note(name, format!("fields not checked: {fields}").into());
        }
        if !hidden_sheets.is_empty() {
            let lead = "hidden sheets are read only with ";
            run.listener.note(name, message![lead, Setting::Sheet, ": ", hidden_sheets.join(", ")]);
        }
        let filter = run.listener.filter(&plan)?;
        progress.start(input.meter.total);
        let block_size = self.tuning.block_size(&self.policy);
        let reader = Reader::new(&plan, options);
        let feed = Feed::new(input, &reader, block_size);

        // A reader borrows its plan, and a second source its reader, so each has a list of its own.
        let (mut inputs, mut plans) = (Vec::new(), Vec::new());
        for (holds, name, opened) in self.open_seconds(&plan, run)? {
            inputs.push((holds, name, opened.input.source));
            plans.push((opened.plan, opened.options));
        }
        let readers = Vec::from_iter(plans.iter().map(|(plan, own)| Reader::new(plan, *own)));
        let mut seconds = Vec::new();
        for ((holds, name, source), reader) in inputs.into_iter().zip(&readers) {
            let second = SecondSource::new(holds, Batches::new(source, reader, block_size), name);
            let has_key = holds == Holds::Puzzles && self.policy.request().key.is_some();
            seconds.push(if has_key { second.by_key()? } else { second });
        }

        let pipeline = Pipeline { feed: &feed, threads: self.tuning.threads, progress };
        let mut skipped = plan.preamble.clone();
        pipeline.drain(&mut seconds, filter, &mut skipped, run);
        seconds.iter().for_each(|second| note_skipped(&second.name, second.skipped(), run));
        note_skipped(name, &skipped, run);
        Ok(())
    }

    /// Opens the sources that hold something for each grid.
    fn open_seconds(
        &self,
        first: &Plan,
        run: &mut Run,
    ) -> Result<Vec<(Holds, String, Opened<'_>)>, Message> {
        let Sources { grids: _, clues: _, references: _, puzzles, maps } = self.sources;
        let for_puzzles =
            self.options(Purpose::Puzzles).optional(Role::Clues, first.has(Role::Clues));
        let all = [
            (puzzles, Holds::Puzzles, "puzzles", for_puzzles),
            (maps, Holds::Maps, "regions", self.policy.options_for_maps()),
        ];
        let mut seconds = Vec::new();
        for (origin, holds, what, options) in all {
            let Some(origin) = origin else { continue };
            let (name, opened) = only_source(origin, options)?;
            run.listener.note(&name, format!("{what}, read as {}", opened.plan).into());
            seconds.push((holds, name, opened));
        }
        Ok(seconds)
    }
}

fn note_skipped(source: &str, skipped: &Skipped, run: &mut Run) {
    if let Some(lines) = skipped.describe().filter(|_| !run.listener.is_cut_off()) {
        run.listener.note(source, format!("passed over {lines}").into());
    }
}

fn end_source(name: &str, run: &mut Run) {
    if run.tally.is_source_empty() {
        run.fail("no grid was found".into());
    }
    let orders = Vec::from_iter(run.tally.end_source().iter().map(usize::to_string));
    if orders.len() > 1 {
        run.listener.note(name, format!("holds grids of orders {}", orders.join(", ")).into());
    }
}
