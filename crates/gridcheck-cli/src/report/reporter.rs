//! Prints a run as it goes on, source by source and batch by batch, and then its report.

use gridcheck_read::{Block, Filter, Message, Plan, counted, printable};
use gridcheck_run::{Case, Checkers, Judged, Listener, Policy, Report, Totals, WriteAhead};

use super::console::{Console, Printer, SHOWN};
use super::flags::with_flags;
use super::json::JsonLines;
use super::records::Records;
use super::text::{Failure, Text};
use super::verdicts::print_verdicts;
use crate::args::{Args, Output};
use crate::progress::Bar;

pub struct Reporter<'a> {
    args: &'a Args,
    printer: Printer<'a>,
    format: Format<'a>,
    /// The name of the current source.
    source: String,
    grids: u64,
    /// The failures that the text lists, or else the errors told on standard error.
    told: usize,
}

/// What each `--output` needs to remember.
enum Format<'a> {
    Quiet,
    Text(Box<Text<'a>>),
    Verdicts,
    Json(JsonLines),
    Records(Records),
}

impl Listener for Reporter<'_> {
    fn start_source(&mut self, name: &str) {
        self.source = name.into();
        if let Format::Json(lines) = &mut self.format {
            lines.start_source(name);
        }
    }

    fn note(&mut self, source: &str, note: Message) {
        // Standard input needs no name.
        let name = if source == "-" { String::new() } else { printable(source) + ": " };
        self.remark(&(name + &with_flags(&note)));
    }

    fn batch(&mut self, judged: Judged, checkers: &mut Checkers) {
        self.count(judged.batch.len() as u64);
        match &self.format {
            Format::Text(_) => self.list_failures(judged, checkers.policy),
            Format::Verdicts => print_verdicts(judged.verdicts, &mut self.printer),
            Format::Json(lines) => lines.print(judged, checkers, &mut self.printer),
            Format::Quiet | Format::Records(_) => {}
        }
        if !matches!(self.format, Format::Text(_)) {
            self.tell_errors(judged);
        }
        self.printer.pass_on();
    }

    fn failure(&mut self, why: Message) {
        self.count(1);
        self.printer.tell(&format!("error: {}: {}", self.place(None), with_flags(&why)));
        match &self.format {
            Format::Verdicts => self.printer.print(b"ERROR\n"),
            Format::Json(lines) => lines.print_failure(why, &mut self.printer),
            Format::Quiet | Format::Text(_) | Format::Records(_) => {}
        }
        self.printer.pass_on();
    }

    fn write_ahead(&self) -> Option<WriteAhead> {
        if let Format::Json(lines) = &self.format { Some(lines.write_ahead()) } else { None }
    }

    fn filter<'p>(&mut self, plan: &'p Plan) -> Result<Option<Filter<'p>>, Message> {
        let Format::Records(records) = &mut self.format else { return Ok(None) };
        Ok(Some(records.start(plan, &mut self.printer)?))
    }

    fn records(&mut self, filter: &mut Filter, block: &Block, valid: &[bool]) {
        if let Format::Records(records) = &mut self.format {
            records.add(filter, block, valid, &mut self.printer);
        }
    }

    fn is_cut_off(&self) -> bool {
        self.printer.has_failed()
    }
}

impl<'a> Reporter<'a> {
    pub fn new(
        args: &'a Args,
        policy: &'a Policy,
        sources: usize,
        console: &'a mut Console,
        bar: &'a Bar,
    ) -> Self {
        let has_several = sources > 1 || !args.request.group_keys().is_empty();
        let format = match args.printed() {
            None => Format::Quiet,
            Some(Output::Text) => {
                Format::Text(Text::new(policy, console.colour, args.all, has_several).into())
            }
            Some(Output::Verdicts) => Format::Verdicts,
            Some(Output::Json) => Format::Json(JsonLines::new(&args.request, args.all)),
            Some(Output::Valid) => Format::Records(Records::new(true)),
            Some(Output::Invalid) => Format::Records(Records::new(false)),
        };
        let printer = Printer::new(console, bar);
        Self { args, printer, format, source: String::new(), grids: 0, told: 0 }
    }

    /// Prints what is left, and returns the exit status.
    pub fn finish(mut self, Report { totals, rules, hints, groups }: Report) -> u8 {
        let Totals { grids, invalid, unreadable, failed_sources, .. } = totals;
        if !self.is_cut_off() && grids > unreadable {
            self.remark(&format!("rules: {rules}"));
        }
        if let Format::Text(text) = &mut self.format {
            text.finish(totals, groups, &mut self.printer);
        } else if self.room() == 0 && unreadable > SHOWN as u64 {
            let all =
                format!("error: {unreadable} records are unreadable in all; --all lists each");
            self.printer.tell(&all);
        }
        if let Some(status) = self.printer.finish() {
            return status;
        }
        let found = grids - failed_sources;
        let unmet = self.args.expect.filter(|&expected| expected != found);
        if let Some(expected) = unmet {
            let found = counted(found, "grid");
            self.printer.tell(&format!("error: {found} got a verdict, but --expect is {expected}"));
        }
        hints.iter().for_each(|hint| self.remark(&format!("hint: {}", with_flags(hint))));
        if unreadable > 0 || grids == 0 || unmet.is_some() { 2 } else { u8::from(invalid > 0) }
    }

    fn count(&mut self, grids: u64) {
        self.grids += grids;
        if let (Format::Text(text), 2..) = (&mut self.format, self.grids) {
            text.expect_several(&mut self.printer);
        }
    }

    fn list_failures(&mut self, judged: Judged, policy: &Policy) {
        if self.room() == 0 {
            return;
        }
        for (index, item) in judged.failures().take(self.room()) {
            let failure = Failure {
                place: self.place(judged.batch.line(index)),
                number: judged.items_before + index as u64 + 1,
                case: judged.batch.pair(item).ok().map(|pair| Case::new(pair, policy)),
                outcome: judged.verdicts.outcome(index).clone(),
            };
            self.told += 1;
            if let Format::Text(text) = &mut self.format {
                text.add(failure, &mut self.printer);
            }
        }
    }

    fn tell_errors(&mut self, Judged { batch, verdicts, .. }: Judged) {
        for index in verdicts.errors().take(self.room()) {
            let why = with_flags(&verdicts.outcome(index).error().unwrap_or_default());
            self.printer.tell(&format!("error: {}: {why}", self.place(batch.line(index))));
            self.told += 1;
        }
    }

    /// How many more failures may be told.
    fn room(&self) -> usize {
        if self.args.all { usize::MAX } else { SHOWN - self.told }
    }

    fn place(&self, line: Option<u64>) -> String {
        printable(&self.source) + &line.map(|line| format!(":{line}")).unwrap_or_default()
    }

    /// A line on standard error that is no error.
    fn remark(&mut self, text: &str) {
        if !self.args.quiet {
            self.printer.tell(text);
        }
    }
}
