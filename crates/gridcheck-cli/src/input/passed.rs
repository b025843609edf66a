//! The lines that hold no grid and are no error. Each is counted, so none is skipped in silence.

use std::collections::BTreeMap;

use gridcheck_common::counted;

/// How many lines of each kind are named.
const NAMED: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Passed {
    Title,
    Header,
    Number,
    Comment,
    Frame,
    Padding,
    Blank,
}

/// For each kind, how many lines there were, and the first few.
#[derive(Default)]
pub struct PassedOver(BTreeMap<Passed, (u64, Vec<u64>)>);

impl PassedOver {
    pub fn add(&mut self, lines: &[(u64, Passed)], line_base: u64) {
        for &(line, kind) in lines {
            let (count, first) = self.0.entry(kind).or_default();
            *count += 1;
            first.extend((first.len() < NAMED).then_some(line + line_base));
        }
    }

    /// "1 title (line 1), 12 comments (lines 2, 5, 9, …)".
    pub fn describe(&self) -> Option<String> {
        let kinds = self.0.iter().map(|(kind, (count, first))| {
            let noun = match kind {
                Passed::Title => "title",
                Passed::Header => "header",
                Passed::Number => "lone number",
                Passed::Comment => "comment",
                Passed::Frame => "frame line",
                Passed::Padding => "padding line",
                Passed::Blank => "blank line",
            };
            let lines: Vec<String> = first.iter().map(u64::to_string).collect();
            let (plural, more) =
                (if *count > 1 { "s" } else { "" }, if *count > NAMED as u64 { ", …" } else { "" });
            format!("{} (line{plural} {}{more})", counted(*count, noun), lines.join(", "))
        });
        (!self.0.is_empty()).then(|| kinds.collect::<Vec<_>>().join(", "))
    }
}
