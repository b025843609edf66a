//! The outputs with one line for each grid.

use std::fmt::{self, Display};
use std::io::{BufRead, Write};

use gridcheck_common::{Checkers, Finding, Outcome};

use super::Judged;
use crate::args::Output;
use crate::input::batch::Batch;
use crate::judge::{self, Verdicts};

pub struct Style {
    output: Option<Output>,
    /// What every JSON line starts with.
    opening: String,
    /// The most violations to list.
    limit: usize,
}

fn word(outcome: &Outcome) -> &'static str {
    match outcome {
        Outcome::Valid => "VALID",
        Outcome::Invalid(_) => "INVALID",
        Outcome::Error(_) => "ERROR",
    }
}

impl Style {
    pub(super) fn new(output: Option<Output>, source: &str, limit: usize) -> Self {
        Self { output, opening: format!("{{\"source\":{}", Text(source)), limit }
    }

    /// Writes the end of the JSON line of each grid that is not valid. This is the slow part,
    /// and needs no line numbers, so any thread can do it ahead of its turn.
    pub fn explain(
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
        for (record, content) in
            batch.records().enumerate().filter(|&(record, _)| !verdicts.valid[record])
        {
            let (case, outcome) =
                (judge::case(batch, content, checkers.policy), verdicts.outcome(record));
            let findings =
                case.map(|case| case.findings(outcome, checkers, 1, self.limit.saturating_add(1)));
            self.ending(outcome, &findings.unwrap_or_default(), out);
        }
    }

    pub(super) fn render(&self, judged: Judged, out: &mut Vec<u8>) {
        let Judged { batch, verdicts, mut reasons, records_before } = judged;
        out.clear();
        match self.output {
            Some(Output::Verdicts) if verdicts.errors().next().is_none() => {
                // Both words fit 8 bytes, so there is no branch to mispredict.
                out.resize(8 * verdicts.valid.len(), 0);
                let mut len = 0;
                for &valid in &verdicts.valid {
                    out[len..len + 8]
                        .copy_from_slice([b"INVALID\n", b"VALID\n\0\0"][usize::from(valid)]);
                    len += 8 - 2 * usize::from(valid);
                }
                out.truncate(len);
            }
            Some(Output::Verdicts) => {
                (0..batch.len())
                    .for_each(|record| _ = writeln!(out, "{}", word(verdicts.outcome(record))));
            }
            Some(Output::Json) => {
                for (record, content) in batch.records().enumerate() {
                    let order = content.order().map(|order| order as u64);
                    self.beginning(
                        [Some(records_before + record as u64 + 1), batch.line(record), order],
                        out,
                    );
                    match verdicts.valid[record] {
                        true => out.extend_from_slice(
                            b",\"verdict\":\"VALID\",\"truncated\":false,\"violations\":[]}\n",
                        ),
                        false => _ = reasons.read_until(b'\n', out),
                    }
                }
            }
            Some(Output::Text) | None => {}
        }
    }

    /// The line for a source that cannot be read.
    pub(super) fn render_failure(&self, message: &str, out: &mut Vec<u8>) {
        match self.output {
            Some(Output::Verdicts) => out.extend(b"ERROR\n"),
            Some(Output::Json) => {
                self.beginning([None; 3], out);
                self.ending(&Outcome::Error(message.into()), &[], out);
            }
            Some(Output::Text) | None => {}
        }
    }

    fn beginning(&self, numbers: [Option<u64>; 3], out: &mut Vec<u8>) {
        let mut digits = itoa::Buffer::new();
        out.extend_from_slice(self.opening.as_bytes());
        for (key, number) in [",\"index\":", ",\"line\":", ",\"order\":"].into_iter().zip(numbers) {
            out.extend_from_slice(key.as_bytes());
            out.extend_from_slice(number.map_or("null", |number| digits.format(number)).as_bytes());
        }
    }

    fn ending(&self, outcome: &Outcome, findings: &[Finding], out: &mut Vec<u8>) {
        _ = write!(out, ",\"verdict\":\"{}\"", word(outcome));
        if let Outcome::Error(message) = outcome {
            _ = write!(out, ",\"message\":{}", Text(message));
        }
        let violations = array(findings.iter().take(self.limit).map(Violation));
        _ = writeln!(
            out,
            ",\"truncated\":{},\"violations\":{violations}}}",
            findings.len() > self.limit
        );
    }
}

struct Violation<'a>(&'a Finding);

impl Display for Violation<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Finding { rule, cells, unit, symbol, expected, solutions, message } = self.0;
        write!(f, "{{\"rule\":\"{rule}\"")?;
        if let Some((unit, number)) = unit {
            write!(f, ",\"unit\":\"{unit}\",\"number\":{}", number + 1)?;
        }
        for (key, text) in [("symbol", symbol), ("expected", expected)] {
            text.iter().try_for_each(|text| write!(f, ",\"{key}\":{}", Text(text)))?;
        }
        write!(
            f,
            ",\"cells\":{}",
            array(cells.iter().map(|(row, column)| array([row + 1, column + 1].into_iter())))
        )?;
        if let Some(solutions) = solutions {
            // Numbers stay numbers, so that a solution can be read back as a matrix.
            let is_plain = |text: &String| {
                text.parse::<i128>().is_ok_and(|number| number.to_string() == *text)
            };
            let are_numbers = solutions.iter().flatten().flatten().all(is_plain);
            let cell =
                |text: &String| if are_numbers { text.clone() } else { Text(text).to_string() };
            let grids = solutions
                .iter()
                .map(|rows| array(rows.iter().map(|row| array(row.iter().map(cell)))));
            write!(f, ",\"solutions\":{}", array(grids))?;
        }
        write!(f, ",\"message\":{}}}", Text(message))
    }
}

fn array(items: impl Iterator<Item: Display> + Clone) -> impl Display {
    fmt::from_fn(move |f| {
        f.write_str("[")?;
        for (index, item) in items.clone().enumerate() {
            f.write_str(if index > 0 { "," } else { "" })?;
            item.fmt(f)?;
        }
        f.write_str("]")
    })
}

/// A JSON string. It escapes more than JSON must, since a terminal may show it.
struct Text<'a>(&'a str);

impl Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let json = serde_json::to_string(self.0).map_err(|_| fmt::Error)?;
        for piece in json.split_inclusive(gridcheck_common::is_unprintable) {
            match piece.chars().next_back().filter(|&last| gridcheck_common::is_unprintable(last)) {
                Some(last) => write!(
                    f,
                    "{}\\u{:04x}",
                    &piece[..piece.len() - last.len_utf8()],
                    u32::from(last)
                )?,
                None => f.write_str(piece)?,
            }
        }
        Ok(())
    }
}
