//! The outputs with one line for each grid.

use std::io::Write;

use gridcheck_flags::{Args, Output};
use gridcheck_judge::{Case, Checkers, Kind, Outcome, Verdicts, findings};
use gridcheck_read::{Batch, Item};

use super::console::Printer;
use super::json::{Text, Violation, are_numbers, matrix};
use super::tally::{Judged, SHOWN};

/// How much a thread may write ahead of its turn, for one batch.
const MOST_AHEAD: usize = 8 << 20;

pub struct Style {
    output: Option<Output>,
    /// What every JSON line starts with.
    opening: String,
    /// The names of the keys that verdicts are counted by, as JSON.
    by: Vec<String>,
    /// The source, if that is the first of those keys.
    file: Option<String>,
    /// The most violations to list.
    limit: usize,
}

impl Style {
    pub(super) fn new(output: Option<Output>, source: &str, args: &Args, limit: usize) -> Self {
        Self {
            output,
            opening: format!("{{\"source\":{}", Text(source)),
            by: args.group_keys().into_iter().map(|name| Text(name).to_string()).collect(),
            file: args.by_file.then(|| source.into()),
            limit,
        }
    }

    /// Writes the end of the JSON line of each grid that is not valid. This is the slow part,
    /// and needs no line numbers, so any thread can do it ahead of its turn. What could be long is left.
    pub fn explain_ahead(
        &self,
        batch: &Batch,
        verdicts: &Verdicts,
        checkers: &mut Checkers,
        out: &mut Vec<u8>,
    ) {
        out.clear();
        if self.output != Some(Output::Json) {
            return;
        }
        for (index, item) in batch.items().enumerate().filter(|&(index, _)| !verdicts.valid[index])
        {
            let is_short = self.limit <= SHOWN || item.order().is_some_and(|order| order <= 64);
            if !is_short || out.len() > MOST_AHEAD {
                return;
            }
            self.explain(batch, item, verdicts.outcome(index), checkers, out);
        }
    }

    fn explain(
        &self,
        batch: &Batch,
        item: Item,
        outcome: &Outcome,
        checkers: &mut Checkers,
        out: &mut impl Write,
    ) {
        let policy = checkers.policy;
        let case = batch.pair(item).ok().map(|pair| Case::new(pair, policy));
        let kind = Kind::of(batch, item, outcome, checkers);
        match &case {
            Some(case) => {
                let solution =
                    outcome.solution().map(|codes| case.symbol_rows(codes, &policy.alphabet));
                let violation = |finding| Violation(finding, case);
                let violations = findings(case, outcome, checkers, 1).map(violation);
                self.ending((outcome, kind), solution, violations, out)
            }
            None => self.ending((outcome, kind), None, std::iter::empty(), out),
        }
    }

    pub(super) fn render(&self, judged: Judged, checkers: &mut Checkers, out: &mut Printer) {
        let Judged { batch, verdicts, reasons, items_before } = judged;
        match self.output {
            Some(Output::Verdicts) if verdicts.errors().next().is_none() => {
                // Both words fit 8 bytes, so there is no branch to mispredict.
                let (mut words, mut len) = (vec![0; 8 * verdicts.valid.len()], 0);
                for &valid in &verdicts.valid {
                    words[len..len + 8]
                        .copy_from_slice([b"INVALID\n", b"VALID\n\0\0"][usize::from(valid)]);
                    len += 8 - 2 * usize::from(valid);
                }
                out.print(&words[..len]);
            }
            Some(Output::Verdicts) => {
                (0..batch.len())
                    .for_each(|index| _ = writeln!(out, "{}", verdicts.outcome(index).word()));
            }
            Some(Output::Json) => {
                let mut reasons = memchr::memchr_iter(b'\n', reasons)
                    .scan(0, |start, end| Some(&reasons[std::mem::replace(start, end + 1)..=end]));
                for (index, item) in batch.items().enumerate() {
                    let order = item.order().map(|order| order as u64);
                    self.beginning(
                        [Some(items_before + index as u64 + 1), batch.line(index), order],
                        out,
                    );
                    if !self.by.is_empty() {
                        let pairs = self
                            .by
                            .iter()
                            .zip(self.file.as_deref().into_iter().chain(batch.group(index)))
                            .map(|(name, value)| format!("{name}:{}", Text(value)));
                        _ = write!(out, ",\"by\":{{{}}}", pairs.collect::<Vec<_>>().join(","));
                    }
                    if matches!(verdicts.outcome(index), Outcome::Valid(None)) {
                        out.print(
                            b",\"verdict\":\"VALID\",\"kind\":\"valid\",\"truncated\":false,\"violations\":[]}\n",
                        );
                    } else if let Some(ending) = reasons.next() {
                        out.print(ending);
                    } else {
                        self.explain(batch, item, verdicts.outcome(index), checkers, out);
                    }
                }
            }
            _ => {}
        }
    }

    /// The line for a source that cannot be read.
    pub(super) fn render_failure(&self, message: &str, out: &mut Printer) {
        match self.output {
            Some(Output::Verdicts) => out.print(b"ERROR\n"),
            Some(Output::Json) => {
                self.beginning([None; 3], out);
                self.ending(
                    (&Outcome::Error(message.into()), Kind::Unreadable),
                    None,
                    std::iter::empty(),
                    out,
                );
            }
            _ => {}
        }
    }

    fn beginning(&self, numbers: [Option<u64>; 3], out: &mut Printer) {
        let mut digits = itoa::Buffer::new();
        out.print(self.opening.as_bytes());
        for (key, number) in [",\"index\":", ",\"line\":", ",\"order\":"].into_iter().zip(numbers) {
            out.print(key.as_bytes());
            out.print(number.map_or("null", |number| digits.format(number)).as_bytes());
        }
    }

    fn ending<'c>(
        &self,
        (outcome, kind): (&Outcome, Kind),
        solution: Option<Vec<Vec<String>>>,
        mut violations: impl Iterator<Item = Violation<'c>>,
        out: &mut impl Write,
    ) {
        _ = write!(out, ",\"verdict\":\"{}\",\"kind\":\"{}\"", outcome.word(), kind.name());
        if let Outcome::Error(message) = outcome {
            _ = write!(out, ",\"message\":{}", Text(message));
        }
        if let Some(solution) = solution {
            _ = write!(out, ",\"solution\":{}", matrix(&solution, are_numbers(solution.iter())));
        }
        // One more than is shown tells whether there are more. With `--all`, the rest are never held.
        let first: Vec<Violation> = violations.by_ref().take(SHOWN + 1).collect();
        _ = write!(out, ",\"truncated\":{},\"violations\":[", first.len() > self.limit);
        for (index, violation) in first.into_iter().chain(violations).take(self.limit).enumerate() {
            _ = write!(out, "{}{violation}", if index > 0 { "," } else { "" });
        }
        _ = out.write_all(b"]}\n");
    }
}
