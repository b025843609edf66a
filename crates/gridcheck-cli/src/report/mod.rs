//! Everything that is printed: results on standard output; notes, hints and errors on standard error.

mod hints;
mod lines;
mod picture;
mod rules;
mod text;

use std::collections::BTreeSet;
use std::io::{self, Write};

use gridcheck_common::{Checkers, Outcome, Policy, printable};

use self::hints::Hints;
pub use self::lines::Style;
use self::text::{Failure, Text};
use crate::args::{Args, Output};
use crate::input::Layout;
use crate::input::batch::Batch;
use crate::input::passed::PassedOver;
use crate::judge::{self, Verdicts};
use crate::progress::Progress;

/// How many failures, and how many violations of one grid, are shown without `--all`.
const SHOWN: usize = 20;

pub struct Console<'a> {
    pub out: &'a mut (dyn Write + Send),
    pub err: &'a mut (dyn Write + Send),
    pub colour: bool,
    /// Standard error is a terminal.
    pub is_watched: bool,
}

#[derive(Clone, Copy)]
pub struct Judged<'a> {
    pub batch: &'a Batch,
    pub verdicts: &'a Verdicts,
    /// What [`Style::explain`] wrote.
    pub reasons: &'a [u8],
    pub records_before: u64,
}

#[derive(Clone, Copy, Default)]
struct Totals {
    grids: u64,
    valid: u64,
    unreadable: u64,
}

pub struct Report<'a> {
    args: &'a Args,
    policy: &'a Policy,
    out: &'a mut (dyn Write + Send),
    err: &'a mut (dyn Write + Send),
    progress: &'a Progress,
    /// Present for `--output text`.
    text: Option<Text>,
    hints: Hints,
    totals: Totals,
    /// The failures that have been looked at one by one, and the errors told on standard error.
    examined: usize,
    errors_told: usize,
    orders: BTreeSet<usize>,
    source: SourceState,
    /// Room to render a batch in.
    lines: Vec<u8>,
    write_error: Option<io::Error>,
}

#[derive(Default)]
struct SourceState {
    name: String,
    grids_before: u64,
    passed: PassedOver,
    orders: BTreeSet<usize>,
}

impl<'a> Report<'a> {
    pub fn new<'c: 'a>(
        args: &'a Args,
        policy: &'a Policy,
        sources: usize,
        console: Console<'c>,
        progress: &'a Progress,
    ) -> Self {
        let text = (args.output == Output::Text && !args.quiet)
            .then(|| Text::new(console.colour, args.all, sources > 1));
        let (hints, totals, examined, errors_told, orders, source, lines, write_error) =
            Default::default();
        let (out, err) = (console.out, console.err);
        Self {
            args,
            policy,
            out,
            err,
            progress,
            text,
            hints,
            totals,
            examined,
            errors_told,
            orders,
            source,
            lines,
            write_error,
        }
    }

    /// Output has failed, so there is no point in going on.
    pub fn is_cut_off(&self) -> bool {
        self.write_error.is_some()
    }

    pub fn style(&self) -> Style {
        Style::new((!self.args.quiet).then_some(self.args.output), &self.source.name, self.limit())
    }

    pub fn start_source(&mut self, name: String) {
        self.source =
            SourceState { name, grids_before: self.totals.grids, ..SourceState::default() };
    }

    /// Says how the source is read, or the file of puzzles that goes with it.
    pub fn layout(&mut self, puzzles: Option<&str>, layout: &Layout) {
        match puzzles {
            Some(name) => self.note(&format!("{name}: puzzles, read as {}", layout.describe())),
            None => {
                self.source.passed.add(&layout.preamble.passed, 0);
                self.note_on(&self.place(None), &format!("read as {}", layout.describe()));
            }
        }
    }

    pub fn passed_over(&mut self, name: &str, passed: &PassedOver) {
        if let Some(lines) = passed.describe() {
            self.note_on(name, &format!("passed over {lines}"));
        }
    }

    pub fn batch(&mut self, judged: Judged, checkers: &mut Checkers) {
        let Judged { batch, verdicts, .. } = judged;
        let mut lines = std::mem::take(&mut self.lines);
        self.style().render(judged, &mut lines);
        self.print(&lines);
        self.lines = lines;
        self.source.passed.add(&batch.passed, batch.line_base);
        self.source.orders.extend(batch.parts.iter().filter_map(|part| part.record(0).order()));
        if !self.args.quiet {
            self.examine(judged, checkers);
        }
        for (record, message) in verdicts.errors() {
            self.totals.unreadable += 1;
            if self.text.is_none() && self.errors_told < self.limit() {
                self.errors_told += 1;
                self.tell(&format!("error: {}: {message}", self.place(batch.line(record))));
            }
        }
        self.totals.grids += batch.len() as u64;
        self.totals.valid +=
            u64::from(verdicts.valid.iter().map(|&valid| u32::from(valid)).sum::<u32>());
        self.flush_text();
        if let Some(message) = &batch.failure {
            self.failure(message);
        }
    }

    /// Looks at the first failures one by one, for the text output and for hints.
    fn examine(
        &mut self,
        Judged { batch, verdicts, records_before, .. }: Judged,
        checkers: &mut Checkers,
    ) {
        let most = if self.text.is_some() { self.limit() } else { SHOWN };
        if self.examined >= most || verdicts.valid.iter().all(|&valid| valid) {
            return;
        }
        let failures = batch.records().enumerate().filter(|&(record, _)| !verdicts.valid[record]);
        for (record, content) in failures.take(most - self.examined) {
            let (case, outcome) =
                (judge::case(batch, content, self.policy).ok(), verdicts.outcome(record));
            if let (Some(case), Outcome::Invalid(_), true) = (&case, outcome, self.examined < SHOWN)
            {
                self.hints.consider(case, self.policy);
            }
            self.examined += 1;
            let (place, number) =
                (self.place(batch.line(record)), records_before + record as u64 + 1);
            if let Some(text) = &mut self.text {
                let is_first = self.totals.grids == 0 && batch.len() == 1;
                text.add(
                    Failure { place, number, case: case.as_deref(), outcome },
                    is_first,
                    checkers,
                );
            }
        }
    }

    /// The source cannot be read, or not to its end. That counts as one unreadable grid.
    pub fn failure(&mut self, message: &str) {
        self.totals.grids += 1;
        self.totals.unreadable += 1;
        let mut line = Vec::new();
        self.style().render_failure(message, &mut line);
        self.flush_text();
        self.tell(&format!("error: {}: {message}", self.place(None)));
        self.print(&line);
    }

    pub fn end_source(&mut self) {
        if self.is_cut_off() {
            return;
        }
        let passed = std::mem::take(&mut self.source.passed);
        self.passed_over(&self.place(None), &passed);
        if self.totals.grids == self.source.grids_before {
            self.failure("no grid was found");
        }
        if self.source.orders.len() > 1 {
            self.note_on(
                &self.place(None),
                &format!("holds grids of orders {}", rules::list(&self.source.orders)),
            );
        }
        self.orders.append(&mut self.source.orders);
    }

    /// Prints what is left, and returns the exit status.
    pub fn finish(mut self) -> u8 {
        let Totals { grids, valid, unreadable } = self.totals;
        if !self.is_cut_off() && grids > unreadable {
            self.note(&format!("rules: {}", rules::describe(self.policy, &self.orders)));
        }
        if self.errors_told == SHOWN && !self.args.all && unreadable > SHOWN as u64 {
            self.tell(&format!(
                "error: {unreadable} records are unreadable in all; --all lists each"
            ));
        }
        if let Some(text) = self.text.take() {
            let (out, error) = text.finish(self.totals);
            self.print(out.as_bytes());
            error.inspect(|error| self.tell(&format!("error: {error}")));
        }
        if let Some(error) = self.write_error {
            return self.progress.aside(|| write_failure(&error, self.err));
        }
        for hint in std::mem::take(&mut self.hints).finish(self.policy, &self.orders) {
            self.note(&format!("hint: {hint}"));
        }
        if unreadable > 0 || grids == 0 { 2 } else { u8::from(valid < grids) }
    }

    fn limit(&self) -> usize {
        if self.args.all { usize::MAX } else { SHOWN }
    }

    fn place(&self, line: Option<u64>) -> String {
        printable(&self.source.name) + &line.map(|line| format!(":{line}")).unwrap_or_default()
    }

    fn flush_text(&mut self) {
        let ready = self.text.as_mut().map(|text| text.take_ready(self.totals.grids));
        self.print(ready.unwrap_or_default().as_bytes());
    }

    fn print(&mut self, bytes: &[u8]) {
        if !bytes.is_empty() && !self.is_cut_off() {
            self.write_error = self
                .progress
                .aside(|| self.out.write_all(bytes).and_then(|()| self.out.flush()))
                .err();
        }
    }

    /// A note about a source. Standard input needs no name.
    fn note_on(&mut self, name: &str, message: &str) {
        self.note(&if name == "-" { message.into() } else { format!("{name}: {message}") });
    }

    fn note(&mut self, message: &str) {
        if !self.args.quiet {
            self.tell(message);
        }
    }

    fn tell(&mut self, message: &str) {
        // There is nowhere left to report that standard error has failed.
        _ = self
            .progress
            .aside(|| self.err.write_all(format!("gridcheck: {message}\n").as_bytes()));
    }
}

/// Says why output failed, unless its reader just went away, and returns the exit status.
pub fn write_failure(error: &io::Error, err: &mut dyn Write) -> u8 {
    if error.kind() != io::ErrorKind::BrokenPipe {
        _ = writeln!(err, "gridcheck: error: cannot write the output: {error}");
    }
    2
}
