//! Finds the layout of rows: packed or split, how wide, and which words are cells.

use std::borrow::Cow;
use std::collections::HashSet;

use super::bare::{self, Bare, bare};
use super::classify::{
    LineKind, classify, is_cell, is_padded_title, kind_by_tokens, row_skip_reason,
};
use super::layout::{Header, Headings, Rows};
use super::table::{self, TableLine};
use super::titles;
use crate::cell::number::is_number;
use crate::cell::{Alphabet, commonest};
use crate::grid::line::look::{may_be_record, skip_reason};
use crate::grid::line::packed;
use crate::grid::line::packed::letters;
use crate::grid::line::prefix::Prefix;
use crate::grid::line::separator;
use crate::grid::line::split::{Separator, Splitter, filled};
use crate::grid::margins::Line;
use crate::grid::signs;
use crate::limits::{MAX_PACKED_ORDER, MAX_ROW_TOKENS};
use crate::message::{Message, Setting, message, quote};
use crate::options::Options;
use crate::source::sample::{NO_GRID, NoPlan, Sample};
use crate::text;

fn plain(splitter: Splitter, is_packed: bool, width: usize) -> Rows {
    Rows {
        splitter,
        prefix: None,
        is_packed,
        width,
        indent: 0,
        has_row_labels: false,
        header: Header::IfWords,
        headings: Headings::default(),
        top: 0,
        wide_title: None,
        cell_words: HashSet::new(),
    }
}

/// A layout for a first line that is longer than any sample.
pub fn of_long_line(sample: Sample, options: &Options) -> Rows {
    let start = text::decode(&sample.bytes[..sample.bytes.len().min(4096)]);
    plain(separator::detect(&[start], options), false, options.order.unwrap_or(2))
}

/// The layout, and the line that `--skip` should name if the top will not read.
pub fn detect(sample: Sample, options: &Options) -> Result<(Rows, Option<u64>), NoPlan> {
    let Some(prefix) = bare::prefix(sample, options) else {
        return with_prefix(sample, None, options);
    };
    let is_told = options.rectangle || options.row_labels.is_some();
    let may_be_label = prefix.may_end_in_number() || !is_told;
    // The prefix is the label that the user may have spoken of.
    let found = with_prefix(sample, Some(prefix), &Options { row_labels: None, ..*options })?;
    // In `Day 1,4,2,1,3` and `solver.py:42 1 2 3`, the label takes in the first number too.
    let takes_number =
        |(plain, _): &(Rows, _)| plain.has_row_labels && plain.width + 1 == found.0.width;
    let plain = may_be_label.then(|| with_prefix(sample, None, options).ok()).flatten();
    Ok(plain.filter(takes_number).unwrap_or(found))
}

/// A line as if it had no markup, prefix or signs. A line of signs becomes a frame.
fn without_all_but_cells<'t>(
    line: &'t str,
    prefix: Option<&Prefix>,
    alphabet: &Alphabet,
) -> Bare<'t> {
    let line = bare(line, prefix, alphabet);
    let text = match signs::is_line_of_signs(&line.text, alphabet) {
        true => "---".into(),
        false => signs::without_signs(&line.text, alphabet).map_or(line.text, Into::into),
    };
    Bare { text, ..line }
}

fn with_prefix(
    sample: Sample,
    prefix: Option<Prefix>,
    options: &Options,
) -> Result<(Rows, Option<u64>), NoPlan> {
    let written = Vec::from_iter(sample.lines());
    let texts = Vec::from_iter(
        written.iter().map(|line| without_all_but_cells(line, prefix.as_ref(), options.alphabet)),
    );
    let is_content = |line: &&Bare| !line.lacks_prefix && skip_reason(&line.text).is_none();
    let content =
        Vec::from_iter(texts.iter().filter(is_content).map(|line| Cow::from(&*line.text)));
    let splitter = separator::detect(&content, options);
    let mut lines: Vec<TableLine> = (texts.iter())
        .map(|line| TableLine {
            bare: line,
            skip_reason: row_skip_reason(&line.text, splitter),
            tokens: splitter.tokens(&line.text, MAX_ROW_TOKENS),
        })
        .collect();
    let top = lines.iter().position(|line| line.skip_reason.is_none()).unwrap_or(0);
    let widths = HashSet::<_>::from_iter(
        lines.iter().filter(|line| line.skip_reason.is_none()).map(|line| line.tokens.len()),
    );
    for line in &mut lines[top..] {
        let is_wide = line.tokens.len() > 1 && widths.contains(&line.tokens.len());
        line.skip_reason.take_if(|_| is_wide && may_be_record(&line.bare.text));
    }
    let is_solid = |line: &&TableLine| line.may_be_row() && filled(&line.tokens).next().is_some();
    let solid: Vec<Line> = lines.iter().filter(is_solid).map(|line| &line.tokens[..]).collect();
    let unlabelled: Vec<Line> = solid
        .iter()
        .map(|line| &line[usize::from(options.row_labels == Some(true) && line.len() > 1)..])
        .collect();

    let is_split = options.delimiter.is_some()
        && splitter.separator != Separator::Spaces
        && solid.iter().any(|line| line.len() > 1);
    let is_packed = !is_split && is_packed(splitter, &unlabelled, options);
    let mut layout =
        by_width(splitter, is_packed, if is_packed { &unlabelled } else { &solid }, options);
    layout.prefix = prefix;
    layout.top = text::lines(sample.bytes).take(top).last().map_or(0, |(_, next)| next as u64);
    // A literal has no margins.
    let is_literal = splitter.bracketed && options.header.is_none() && options.row_labels.is_none();
    let no_margins = Options { header: Some(false), row_labels: Some(false), ..*options };
    let is_settled = table::narrow(
        &mut layout,
        &lines,
        sample.is_complete,
        if is_literal { &no_margins } else { options },
    );

    let kinds: Vec<(LineKind, usize)> = (lines.iter().enumerate())
        .map(|(index, line)| classify(&layout, line.bare, &line.tokens, index >= top, options))
        .map(|(kind, cells)| (kind, if is_packed { letters(cells) } else { cells.len() }))
        .collect();
    let rows =
        kinds.iter().filter(|(kind, _)| matches!(kind, LineKind::Row | LineKind::Claim)).count();
    let wanted = if sample.is_hurried() { options.order.unwrap_or(1) } else { 1 };
    sample.more_if(rows < wanted || sample.is_hurried() && !is_settled)?;
    if rows == 0 && sample.is_complete {
        let first = written.get(top).map_or("", |line| text::trim(line));
        let mut why = Message::from(format!("{NO_GRID}; the text starts with {}", quote(first)));
        if matches!(solid[..], [[_]]) {
            why = message![why, "; a lone cell is a grid only with ", Setting::Order.with(1)];
        }
        return Err(why.into());
    }
    let skip;
    (layout.headings, skip) = titles::find(&layout, &lines, &kinds, options);
    Ok((layout, skip))
}

/// The layout with the width of most rows, before any labels are set aside.
fn by_width(splitter: Splitter, is_packed: bool, lines: &[Line], options: &Options) -> Rows {
    let is_any = options.alphabet.is_any();
    let size = |line: Line| if is_packed { letters(line) } else { line.len() };
    let usual_size = |keep: &dyn Fn(Line) -> bool| {
        commonest(
            lines.iter().filter(|line| keep(line)).map(|line| size(line)).filter(|&size| size > 1),
        )
    };
    let is_row = |line: Line| {
        let layout = plain(splitter, is_packed, size(line));
        let has_cell = match is_packed {
            true => filled(line)
                .flat_map(str::chars)
                .any(|letter| letter.is_ascii_digit() || letter == '.'),
            false => filled(line).any(|token| is_cell(&layout, token, options)),
        };
        !is_any && has_cell && kind_by_tokens(&layout, line, options) == LineKind::Row
    };
    let row_width = usual_size(&is_row);
    let width = match options.order {
        Some(1) if row_width.is_none() => 1,
        _ => row_width.or_else(|| usual_size(&|_| true)).or(options.order).unwrap_or(2),
    };
    let mut layout = plain(splitter, is_packed, width);
    if row_width.is_none() {
        let whole =
            || lines.iter().filter(|line| size(line) == width && !is_padded_title(line, options));
        let tokens = whole().flat_map(|line| filled(line));
        let words: HashSet<String> = match is_packed {
            true => tokens.flat_map(str::chars).map(Into::into).collect(),
            false => tokens.collect::<HashSet<_>>().into_iter().map(Into::into).collect(),
        };
        // Without the flag, only a square of few words is taken for a grid.
        if is_any || width > 1 && whole().count() >= width && words.len() <= width {
            layout.cell_words = words;
        }
    }
    layout
}

/// Whether most rows have one character a cell, in one word or in groups of one length.
fn is_packed(splitter: Splitter, lines: &[Line], options: &Options) -> bool {
    let (alphabet, split) = (options.alphabet, plain(splitter, false, 0));
    let looks_packed = |line: &&Line| {
        // One short number alone is more likely a count than a row.
        let is_lone_number = lines.len() == 1 && letters(line) <= 3 && is_number(&line[0]);
        packed::is_packed(line, None, alphabet)
            && letters(line) <= MAX_PACKED_ORDER
            && !is_lone_number
    };
    let looks_split = |line: &&Line| {
        let cells =
            filled(line).filter(|token| alphabet.is_any() || is_cell(&split, token, options));
        line.len() > 1 && 2 * cells.count() > filled(line).count() && !looks_packed(line)
    };
    let packed: Vec<&Line> = lines.iter().filter(looks_packed).collect();
    if options.order == Some(1)
        || packed.is_empty()
        || packed.len() <= lines.iter().filter(looks_split).count()
    {
        return false;
    }
    // Two lines such as `10 11` have two cells each and not four, because only two make a square.
    let groups = commonest(packed.iter().map(|line| filled(line).count())).unwrap_or(0);
    let len = commonest(packed.iter().map(|line| letters(line))).unwrap_or(0);
    let is_square_of_numbers =
        groups > 1 && packed.len().is_multiple_of(groups) && packed.len() < len;
    options.order == Some(len)
        || !is_square_of_numbers && (groups == 1 || options.order != Some(groups))
}
