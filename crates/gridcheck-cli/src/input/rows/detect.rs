//! Finds the layout of rows: packed or split, how wide, and which words are cells.

use std::borrow::Cow;
use std::collections::HashSet;

use gridcheck_common::number::{has_zero_decimals, is_number};
use gridcheck_common::packed::MAX_PACKED_ORDER;
use gridcheck_common::{BLANK, commonest, quote};

use super::classify::MOST_TOKENS;
use super::{Kind, Layout, edges};
use crate::input::detect::{self, Doubt};
use crate::input::passed::Passed;
use crate::input::sample::Sample;
use crate::input::split::{self, Splitter, Tokens};
use crate::input::{Options, text};

impl Layout {
    fn plain(splitter: Splitter, packed: bool, width: usize) -> Self {
        Self {
            splitter,
            packed,
            width,
            indent: 0,
            row_labels: false,
            header: None,
            words: HashSet::new(),
        }
    }
}

/// A layout for a first line that is longer than any sample.
pub fn of_long_line(sample: Sample, options: &Options) -> detect::Kind {
    let start = text::decode(&sample.bytes[..sample.bytes.len().min(4096)]);
    let splitter = split::detect(&[start], !options.alphabet.is_numeric(), false);
    detect::Kind::Rows(Layout::plain(splitter, false, options.order.unwrap_or(2)))
}

pub fn detect(
    sample: Sample,
    lines: &[Cow<str>],
    splitter: Splitter,
    options: &Options,
) -> Result<Layout, Doubt> {
    // `None` stands for a line that may end a grid.
    let table: Vec<Option<Tokens>> = (lines.iter())
        .filter_map(|line| match splitter.aside(line) {
            None => Some(Some(splitter.tokens(line, MOST_TOKENS))),
            Some(Passed::Frame) => None,
            Some(_) => Some(None),
        })
        .collect();
    let solid: Vec<&Tokens> =
        table.iter().flatten().filter(|tokens| filled(tokens).next().is_some()).collect();
    let mut layout = Layout::plain(splitter, false, 0);
    layout.packed = is_packed(&layout, &solid, options);
    let packed = layout.packed;
    let size = |tokens: &Tokens| if packed { letters(tokens) } else { tokens.len() };

    let has_cell = |tokens: &Tokens| match packed {
        true => filled(tokens).flat_map(str::chars).any(|c| c.is_ascii_digit() || c == '.'),
        false => filled(tokens).any(|token| layout.is_cell(token, options)),
    };
    let widths = |keep: &dyn Fn(&Tokens) -> bool| {
        commonest(
            solid
                .iter()
                .filter(|tokens| keep(tokens) && size(tokens) > 1)
                .map(|tokens| size(tokens)),
        )
    };
    let mostly_cells = |tokens: &Tokens| {
        let trial = Layout::plain(splitter, packed, size(tokens));
        !options.any_labels()
            && has_cell(tokens)
            && trial.classify(None, tokens, options).0 == Kind::Row
    };
    let width = widths(&mostly_cells);
    layout.width = match options.order {
        Some(1) if width.is_none() => 1,
        _ => width.or_else(|| widths(&|_| true)).or(options.order).unwrap_or(2),
    };
    let whole: Vec<&Tokens> = solid
        .iter()
        .copied()
        .filter(|tokens| size(tokens) == layout.width && !is_padded_title(tokens, options))
        .collect();
    if options.any_labels() || width.is_none() {
        let words: HashSet<String> = match packed {
            true => whole
                .iter()
                .flat_map(|tokens| filled(tokens))
                .flat_map(str::chars)
                .map(Into::into)
                .collect(),
            false => whole.iter().flat_map(|tokens| filled(tokens)).map(Into::into).collect(),
        };
        // Without the flag, only a square of few words is taken for a grid.
        if options.any_labels()
            || layout.width > 1 && whole.len() >= layout.width && words.len() <= layout.width
        {
            layout.words = words;
        }
    }
    let settled = edges::find(&mut layout, &table, sample.complete, options);

    let is_row = |line: &&Cow<str>| {
        layout.classify(splitter.aside(line), &splitter.tokens(line, MOST_TOKENS), options).0
            == Kind::Row
    };
    let wanted = if sample.hurried { options.order.unwrap_or(1) } else { 1 };
    let rows = lines.iter().filter(is_row).take(wanted).count();
    sample.more_if(rows < wanted || sample.hurried && !settled)?;
    if rows == 0 && sample.complete {
        let first = lines
            .iter()
            .find(|line| text::aside(line).is_none())
            .map_or("", |line| text::trim(line));
        let advice = match solid[..] {
            [tokens] if tokens.len() == 1 => "; a lone cell is a grid only with --order 1",
            _ => "",
        };
        return Err(format!(
            "{}; the text starts with {}{advice}",
            detect::no_grid(),
            quote(first)
        )
        .into());
    }
    Ok(layout)
}

pub(super) fn filled<'a>(tokens: &'a [Cow<str>]) -> impl Iterator<Item = &'a str> + Clone {
    tokens.iter().map(|token| &**token).filter(|token| !token.is_empty())
}

/// Whether a line is one word and empty fields, where the rules allow no such row.
pub(super) fn is_padded_title(tokens: &[Cow<str>], options: &Options) -> bool {
    tokens.len() > 1 && filled(tokens).count() == 1 && !options.blanks_allowed
}

fn letters(tokens: &Tokens) -> usize {
    tokens.iter().map(|token| token.chars().count()).sum()
}

/// Whether most rows have one character a cell, in one word or in groups of one length.
fn is_packed(layout: &Layout, lines: &[&Tokens], options: &Options) -> bool {
    let looks_packed = |tokens: &&&Tokens| {
        let (count, len) = (filled(tokens).count(), letters(tokens));
        let is_group =
            |token: &str| token.chars().count() * count == len && !has_zero_decimals(token);
        // `01 02` and `1. 2.` are numbers, as their values show.
        let is_symbol = |token: &str| usize::from(options.alphabet.code(token)) <= count;
        let grouped = options.alphabet.is_numeric() && !filled(tokens).all(is_symbol);
        let is_blank =
            options.alphabet.code(&tokens[0]) == BLANK && tokens[0].contains(char::is_alphabetic);
        let is_word =
            count == 1 && !is_blank && (len > 3 || !is_number(&tokens[0]) || lines.len() > 1);
        len >= 2 * count
            && len <= MAX_PACKED_ORDER
            && filled(tokens).all(is_group)
            && (is_word || count > 1 && grouped)
    };
    let looks_split = |tokens: &&&Tokens| {
        let cells =
            filled(tokens).filter(|token| options.any_labels() || layout.is_cell(token, options));
        tokens.len() > 1 && 2 * cells.count() > filled(tokens).count() && !looks_packed(tokens)
    };
    let packed: Vec<&&Tokens> = lines.iter().filter(looks_packed).collect();
    if options.order == Some(1) || packed.len() <= lines.iter().filter(looks_split).count() {
        return false;
    }
    // Groups that make a square as numbers, and none as characters, are numbers.
    let groups = commonest(packed.iter().map(|tokens| filled(tokens).count())).unwrap_or(0);
    let len = commonest(packed.iter().map(|tokens| letters(tokens))).unwrap_or(0);
    let square_of_numbers = groups > 1 && packed.len().is_multiple_of(groups) && packed.len() < len;
    options.order == Some(len)
        || !square_of_numbers && (groups == 1 || options.order != Some(groups))
}
