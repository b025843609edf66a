//! Names the flag for a table that holds an experiment's design in another form than a square of numbers.

use std::collections::HashSet;

use crate::cell::number::is_number;
use crate::cell::{BLANK, commonest};
use crate::grid::designs;
use crate::grid::line::look::skip_reason;
use crate::grid::line::separator;
use crate::grid::line::split::{Splitter, filled};
use crate::message::Hint;
use crate::options::Options;
use crate::source::sample::Sample;

pub fn hint(sample: Sample, options: &Options) -> Option<Hint> {
    let is_open = options.field_setting().is_none() && !options.extract;
    // Such tables are small, and splitting the rows of a large square again would take time.
    let lines = Vec::from_iter(sample.lines().take_while(|line| is_open && line.len() < 1024));
    let content = Vec::from_iter(lines.into_iter().filter(|line| skip_reason(line).is_none()));
    content.first().filter(|line| !line.trim_start().starts_with(['[', '{']))?;
    let splitter = Splitter { labels: true, ..separator::detect(&content, options) };
    let mut rows = Vec::from_iter(content.iter().map(|line| splitter.tokens(line, 1024)));
    let width = commonest(rows.iter().map(Vec::len))?;
    rows.retain(|row| row.len() == width && filled(row).count() > 1);
    let column = |place: usize| Vec::from_iter(rows.iter().skip(1).map(|row| &*row[place]));
    if !options.blanks_allowed && designs::are_plots(&Vec::from_iter((0..width).map(column))) {
        return Some(Hint::Long);
    }
    let cells = rows.iter().take(width).flatten().map(|cell| &**cell);
    let may_have_pairs = !options.alphabet.has_pairs() && !options.blanks_allowed;
    if may_have_pairs && designs::are_label_pairs(cells, width) {
        return Some(Hint::Graeco);
    }
    let are_labels = |edge: usize| {
        let cells = rows.iter().skip(edge).flat_map(|row| &row[edge..]);
        let cells = Vec::from_iter(cells.filter(|cell| options.alphabet.code(cell) != BLANK));
        let labels = HashSet::<_>::from_iter(&cells);
        labels.len() <= width.min(cells.len() / 2) && labels.iter().any(|label| !is_number(label))
    };
    // The first row and column may be names.
    (options.alphabet.is_numeric() && (are_labels(0) || are_labels(1))).then_some(Hint::Labels)
}
