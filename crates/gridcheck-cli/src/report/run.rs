//! The report on one run, source by source and batch by batch.

use std::collections::BTreeSet;

use gridcheck_flags::{Args, Output};
use gridcheck_judge::{Case, Checkers, Hints, Outcome, Policy, describe_rules};
use gridcheck_read::{Block, Filter, Hint, Plan, Skipped, counted, printable};

use super::console::{Console, Printer};
use super::groups::Groups;
use super::lines::Style;
use super::records::Records;
use super::tally::{Judged, SHOWN, Totals};
use super::text::{Failure, Text};
use crate::progress::Progress;

pub struct Report<'a> {
    args: &'a Args,
    policy: &'a Policy,
    printer: Printer<'a>,
    /// Present for `--output text`.
    text: Option<Text<'a>>,
    /// Present for `--by` in that output.
    groups: Option<Groups>,
    records: Option<Records>,
    source: SourceState,
    run: RunState,
}

#[derive(Default)]
struct RunState {
    totals: Totals,
    /// The sources that could not be read to their end. Each counts as one unreadable grid.
    failed_sources: u64,
    /// The failures that have been looked at one by one, and the errors told on standard error.
    examined: usize,
    errors_told: usize,
    orders: BTreeSet<usize>,
    hints: Hints,
}

#[derive(Default)]
struct SourceState {
    name: String,
    before: Totals,
    is_table: bool,
    hints: Vec<Hint>,
    skipped: Skipped,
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
        let has_groups = !args.group_keys().is_empty();
        let text = (args.output == Output::Text && !args.quiet)
            .then(|| Text::new(policy, console.colour, args.all, sources > 1 || has_groups));
        let groups = (text.is_some() && has_groups).then(Groups::default);
        let records = (matches!(args.output, Output::Valid | Output::Invalid) && !args.quiet)
            .then(|| Records::new(args.output == Output::Valid));
        let (source, run) = Default::default();
        Self {
            args,
            policy,
            printer: Printer::new(console, progress),
            text,
            groups,
            records,
            source,
            run,
        }
    }

    /// Output has failed, so there is no point in going on.
    pub fn is_cut_off(&self) -> bool {
        self.printer.has_failed()
    }

    pub fn style(&self) -> Style {
        Style::new(
            (!self.args.quiet).then_some(self.args.output),
            &self.source.name,
            self.args,
            self.limit(),
        )
    }

    pub fn start_source(&mut self, name: String) {
        self.source = SourceState { name, before: self.run.totals, ..SourceState::default() };
    }

    /// Says how the source is read.
    pub fn plan(&mut self, plan: &Plan) {
        let name = self.place(None);
        self.note_on(&name, &format!("read as {plan}"));
        if let Some(fields) = plan.unchecked_fields() {
            self.note_on(&name, &format!("fields not checked: {fields}"));
        }
        self.source.skipped.append(&plan.preamble, 0);
        (self.source.is_table, self.source.hints) = (plan.is_table(), plan.hints.clone());
    }

    /// What finds the text of this source's records, if the output is that.
    pub fn filter<'p>(&mut self, plan: &'p Plan) -> Result<Option<Filter<'p>>, String> {
        self.records.as_mut().map(|records| records.start(plan, &mut self.printer)).transpose()
    }

    pub fn records(&mut self, filter: &mut Filter, block: &Block, valid: &[bool]) {
        self.records
            .iter_mut()
            .for_each(|records| records.add(filter, block, valid, &mut self.printer));
    }

    pub fn skipped(&mut self, name: &str, skipped: &Skipped) {
        if let Some(lines) = skipped.describe() {
            self.note_on(name, &format!("passed over {lines}"));
        }
    }

    pub fn batch(&mut self, judged: Judged, checkers: &mut Checkers) {
        let Judged { batch, verdicts, .. } = judged;
        self.style().render(judged, checkers, &mut self.printer);
        let file = self.args.by_file.then_some(&*self.source.name);
        self.groups.iter_mut().for_each(|groups| groups.add(file, judged, checkers));
        self.source.skipped.append(&batch.skipped, batch.line_base);
        self.source.orders.extend(batch.parts.iter().filter_map(|part| part.item(0).order()));
        self.count(batch.len() as u64);
        self.run.totals.valid +=
            u64::from(verdicts.valid.iter().map(|&valid| u32::from(valid)).sum::<u32>());
        if !self.args.quiet {
            self.examine(judged);
        }
        for (item, message) in verdicts.errors() {
            self.run.totals.unreadable += 1;
            if self.text.is_none() && self.run.errors_told < self.limit() {
                self.run.errors_told += 1;
                self.printer.tell(&format!("error: {}: {message}", self.place(batch.line(item))));
            }
        }
        if let Some(message) = &batch.failure {
            self.failure(message);
        }
        self.printer.pass_on();
    }

    fn count(&mut self, grids: u64) {
        self.run.totals.grids += grids;
        if let Some(text) = self.text.as_mut().filter(|_| self.run.totals.grids > 1) {
            text.expect_several(&mut self.printer);
        }
    }

    /// Looks at the first failures one by one, for the text output and for hints.
    fn examine(&mut self, Judged { batch, verdicts, items_before, .. }: Judged) {
        let most = if self.text.is_some() { self.limit() } else { SHOWN };
        if self.run.examined >= most || verdicts.valid.iter().all(|&valid| valid) {
            return;
        }
        let failures = batch.items().enumerate().filter(|&(index, _)| !verdicts.valid[index]);
        for (index, item) in failures.take(most - self.run.examined) {
            let case = batch.pair(item).ok().map(|pair| Case::new(pair, self.policy));
            let outcome = verdicts.outcome(index).clone();
            if let (Some(case), Outcome::Invalid(_), true) =
                (&case, &outcome, self.run.examined < SHOWN)
            {
                self.run.hints.consider(case, self.source.is_table, self.policy);
            }
            self.run.examined += 1;
            let (place, number) = (self.place(batch.line(index)), items_before + index as u64 + 1);
            if let Some(text) = &mut self.text {
                text.add(Failure { place, number, case, outcome }, &mut self.printer);
            }
        }
    }

    /// The source cannot be read, or not to its end.
    pub fn failure(&mut self, message: &str) {
        self.count(1);
        self.run.totals.unreadable += 1;
        self.run.failed_sources += 1;
        if let Some(groups) = self.groups.as_mut().filter(|_| self.args.by_file) {
            groups.add_failure(&self.source.name, self.args.by.len());
        }
        self.printer.tell(&format!("error: {}: {message}", self.place(None)));
        self.style().render_failure(message, &mut self.printer);
    }

    pub fn end_source(&mut self) {
        if self.is_cut_off() {
            return;
        }
        let (name, skipped) = (self.place(None), std::mem::take(&mut self.source.skipped));
        self.skipped(&name, &skipped);
        let (before, now) = (self.source.before, self.run.totals);
        if now.grids == before.grids {
            self.failure("no grid was found");
        }
        if now.grids - now.valid > before.grids - before.valid {
            self.run.hints.consider_layout(&self.source.hints, now.unreadable > before.unreadable);
        }
        if self.source.orders.len() > 1 {
            let orders: Vec<String> = self.source.orders.iter().map(usize::to_string).collect();
            self.note_on(&name, &format!("holds grids of orders {}", orders.join(", ")));
        }
        self.run.orders.append(&mut self.source.orders);
    }

    /// Prints what is left, and returns the exit status.
    pub fn finish(mut self) -> u8 {
        let RunState { totals, failed_sources, errors_told, orders, hints, .. } =
            std::mem::take(&mut self.run);
        let Totals { grids, valid, unreadable } = totals;
        if !self.is_cut_off() && grids > unreadable {
            self.note(&format!("rules: {}", describe_rules(self.policy, &orders)));
        }
        if errors_told == SHOWN && !self.args.all && unreadable > SHOWN as u64 {
            self.printer.tell(&format!(
                "error: {unreadable} records are unreadable in all; --all lists each"
            ));
        }
        if let Some(text) = self.text.take() {
            let by = &self.args.group_keys();
            text.finish(totals, &mut self.printer, |out| {
                self.groups.take().into_iter().for_each(|groups| groups.print(by, out))
            });
        }
        if let Some(status) = self.printer.finish() {
            return status;
        }
        let found = grids - failed_sources;
        let unmet = self.args.expect.filter(|&expected| expected != found);
        if let Some(expected) = unmet {
            self.printer.tell(&format!(
                "error: {} got a verdict, but --expect is {expected}",
                counted(found, "grid")
            ));
        }
        for hint in hints.finish(self.policy, &orders) {
            self.note(&format!("hint: {}", hint.text));
        }
        if unreadable > 0 || grids == 0 || unmet.is_some() { 2 } else { u8::from(valid < grids) }
    }

    fn limit(&self) -> usize {
        if self.args.all { usize::MAX } else { SHOWN }
    }

    fn place(&self, line: Option<u64>) -> String {
        printable(&self.source.name) + &line.map(|line| format!(":{line}")).unwrap_or_default()
    }

    /// A note about a source. Standard input needs no name.
    fn note_on(&mut self, name: &str, message: &str) {
        self.note(&if name == "-" { message.into() } else { format!("{name}: {message}") });
    }

    pub fn note(&mut self, message: &str) {
        if !self.args.quiet {
            self.printer.tell(message);
        }
    }
}
