//! Finds what lies around the cells of a table: labels along the top and left, and empty columns.

use std::borrow::Cow;
use std::collections::HashSet;

use super::header::counts_from_zero;
use crate::cell::{BLANK, WORD, label_pair};
use crate::evidence::lines::count_up;
use crate::evidence::rows::{is_cell, joined};
use crate::options::Options;
use crate::plan::{Header, Rows};
use crate::skipped::Reason;
use crate::split::{Tokens, filled};

pub struct TableLine<'a> {
    pub text: &'a str,
    pub skip_reason: Option<Reason>,
    pub tokens: Tokens<'a>,
}

type Row<'a> = &'a [Cow<'a, str>];

/// The first lines that are about as wide as a row.
struct Table<'a> {
    /// Without the empty columns on the left. They may go on past empty lines.
    rows: Vec<Row<'a>>,
    /// How many of them come before the first empty line.
    unbroken: usize,
    /// Lines of nothing but separators, among those or beside them.
    separator_lines: usize,
    /// The sample ends in it, so it may have more rows.
    is_cut: bool,
    /// A title that is padded to the width of a row.
    padded_title: Option<Row<'a>>,
    layout: &'a Rows,
    options: &'a Options<'a>,
}

/// What surrounds the cells.
#[derive(Default)]
struct Margins {
    width: usize,
    indent: usize,
    has_row_labels: bool,
    header: Option<Vec<String>>,
    wide_title: Option<String>,
    /// More lines could still show that the first is a header.
    is_open: bool,
}

/// Narrows the layout to the cells. False if more lines could change the outcome.
pub fn find_labels(
    layout: &mut Rows,
    lines: &[TableLine],
    is_complete: bool,
    options: &Options,
) -> bool {
    let margins = match layout.is_packed {
        true => Margins {
            width: layout.width,
            has_row_labels: options.row_labels == Some(true),
            ..Margins::default()
        },
        false => margins(layout, lines, is_complete, options),
    };
    (layout.width, layout.indent, layout.has_row_labels) =
        (margins.width, margins.indent, margins.has_row_labels);
    layout.wide_title = margins.wide_title;
    layout.header = match options.header {
        Some(true) => Header::Always,
        Some(false) => Header::Never,
        None => margins.header.map_or(Header::IfWords, Header::Labels),
    };
    !margins.is_open
}

fn margins(layout: &Rows, lines: &[TableLine], is_complete: bool, options: &Options) -> Margins {
    let width = layout.width;
    let full = || {
        lines
            .iter()
            .filter(|line| line.skip_reason.is_none())
            .map(|line| &line.tokens)
            .filter(|tokens| tokens.len() == width && filled(tokens).next().is_some())
    };
    let left = full()
        .map(|tokens| tokens.iter().take_while(|token| token.is_empty()).count())
        .min()
        .unwrap_or(0);
    let right = full()
        .map(|tokens| tokens.iter().rev().take_while(|token| token.is_empty()).count())
        .min()
        .unwrap_or(0);
    let table = Table::new(layout, lines, left, is_complete, options);
    let labels = |row: Row| Some(filled(row).map(Into::into).collect());

    // A title such as "Grid 1" may be as wide as a small grid, so the labels may be one line down.
    let may_have_both = options.header != Some(false) && options.row_labels != Some(false);
    if let Some((top, width)) =
        (0..2).filter(|_| may_have_both).find_map(|top| Some((top, table.labelled_order(top)?)))
    {
        let title = table.rows[..top].last().copied().or(table.padded_title);
        let wide_title = title
            .filter(|title| filled(title).count() == 1 || options.alphabet.is_any())
            .map(joined);
        return Margins {
            width,
            indent: left,
            has_row_labels: true,
            header: labels(table.rows[top]),
            wide_title,
            is_open: false,
        };
    }
    let rows = table.rows[..table.unbroken]
        .get(usize::from(options.header == Some(true))..)
        .unwrap_or_default();
    let side = table.unpadded_width(rows, width - left - right);
    let margins =
        Margins { width: side, indent: (width - side).saturating_sub(right), ..Margins::default() };
    if options.row_labels.unwrap_or_else(|| table.has_only_row_labels(rows, side)) {
        let wide_title = table.padded_title.map(joined).filter(|_| !options.blanks_allowed);
        return Margins { width: side.max(2) - 1, has_row_labels: true, wide_title, ..margins };
    }
    let Some((&top, below)) = rows.split_first() else { return margins };
    let has_zero = |row: &Row| filled(row).any(|token| token == "0");
    let counts =
        table.is_zero_no_cell() && counts_from_zero(filled(top)) && !below.iter().any(has_zero);
    let is_header = counts
        || top.len() >= side
            && table.are_lone_names(
                &Vec::from_iter(filled(top)),
                below.iter().flat_map(|row| filled(row)),
            );
    let header =
        labels(top).filter(|_| is_header && !below.is_empty() && table.holds(below.len(), side));
    Margins { header, is_open: counts && below.len() < side, ..margins }
}

impl<'a> Table<'a> {
    fn new(
        layout: &'a Rows,
        lines: &'a [TableLine],
        left: usize,
        is_complete: bool,
        options: &'a Options,
    ) -> Self {
        let is_wide =
            |line: &&TableLine| line.skip_reason.is_none() && line.tokens.len() + 1 >= layout.width;
        let lines = lines.iter().filter(|line| line.skip_reason != Some(Reason::Frame));
        let mut lines = lines.skip_while(|line| !is_wide(line)).peekable();
        let is_title = |row: Row| {
            layout.width > 2
                && filled(row).count() == 1
                && !filled(row).any(|token| is_cell(layout, token, options))
        };
        let mut table = Self {
            rows: Vec::new(),
            unbroken: 0,
            separator_lines: 0,
            is_cut: false,
            padded_title: None,
            layout,
            options,
        };
        let mut is_unbroken = true;
        while let Some(line) = lines.next_if(|line| is_wide(line) || line.skip_reason.is_some()) {
            let row = &line.tokens[left.min(line.tokens.len())..];
            match filled(row).next() {
                _ if line.skip_reason.is_some() => is_unbroken &= table.rows.is_empty(),
                None => table.separator_lines += usize::from(is_unbroken),
                Some(_) if table.rows.is_empty() && is_title(row) => table.padded_title = Some(row),
                Some(_) => {
                    table.rows.push(row);
                    table.unbroken += usize::from(is_unbroken);
                }
            }
        }
        table.is_cut = !is_complete && is_unbroken && lines.peek().is_none();
        table
    }

    /// Whether this many rows are, or may grow to be, a grid of this order.
    fn holds(&self, rows: usize, order: usize) -> bool {
        order > 1 && (rows == order || self.options.rectangle || self.is_cut && rows < order)
    }

    fn is_zero_no_cell(&self) -> bool {
        self.options.alphabet.code("0") == BLANK && !self.options.blanks_allowed
    }

    fn is_word(&self, token: &str) -> bool {
        !self.options.alphabet.is_any() && !is_cell(self.layout, token, self.options)
    }

    /// Under any labels, only repetition tells cells from names: the cells repeat their own
    /// labels, and share none with the names.
    fn are_foreign<'t>(
        &self,
        mut names: impl Iterator<Item = &'t str>,
        cells: impl Iterator<Item = &'t str> + Clone,
    ) -> bool {
        let alphabet = self.options.alphabet;
        if !alphabet.is_any() {
            return false;
        }
        if alphabet.has_pairs() {
            let pairs = Vec::from_iter(cells.filter_map(label_pair::split));
            let halves =
                [0, 1].map(|half| HashSet::<_>::from_iter(pairs.iter().map(|pair| pair[half])));
            let is_known = |[a, b]: [&str; 2]| halves[0].contains(a) && halves[1].contains(b);
            return halves[0].len() < pairs.len()
                && names.all(|name| !label_pair::split(name).is_some_and(is_known));
        }
        let cells = cells.filter(|cell| alphabet.code(cell) != BLANK);
        let labels: HashSet<&str> = cells.clone().collect();
        labels.len() < cells.count()
            && names.all(|name| alphabet.code(name) != BLANK && !labels.contains(name))
    }

    /// As [`are_foreign`](Self::are_foreign), for names along one edge only. They must differ,
    /// and no line of blanks may be what the grid lacks to be square with them.
    fn are_lone_names<'t>(
        &self,
        names: &[&'t str],
        cells: impl Iterator<Item = &'t str> + Clone,
    ) -> bool {
        let may_lack_blanks = self.options.blanks_allowed && self.separator_lines > 0;
        !may_lack_blanks
            && self.are_foreign(names.iter().copied(), cells)
            && HashSet::<&&str>::from_iter(names).len() == names.len()
    }

    /// Whether the first column is labels, where no header says so.
    fn has_only_row_labels(&self, rows: &[Row], side: usize) -> bool {
        let down: Vec<&str> = rows.iter().map(|row| first(row)).collect();
        let are_labels = down.iter().all(|label| self.is_word(label))
            || self.is_zero_no_cell() && counts_from_zero(down.iter().copied())
            || self.are_lone_names(&down, inner_cells(rows))
            || self.options.alphabet.is_any()
                && count_up(&down)
                && !self.is_cut
                && !self.options.rectangle;
        are_labels && down.len() > 1 && self.holds(down.len(), side.saturating_sub(1))
    }

    /// The order of the grid under row `top`, if that row and the first column are labels.
    fn labelled_order(&self, top: usize) -> Option<usize> {
        let (options, alphabet) = (self.options, self.options.alphabet);
        let (&header, below) = self.rows.get(top..)?.split_first()?;
        let mut across: Vec<&str> = header.iter().map(|token| &**token).collect();
        let corner =
            (header.len() >= below.first()?.len() && !across.is_empty()).then(|| across.remove(0));
        while across.pop_if(|label| label.is_empty()).is_some() {}
        let order = across.len();
        // Further grids may follow with no empty line, each under its own header.
        let below = &below
            [..below.iter().position(|row| filled(row).eq(filled(header))).unwrap_or(below.len())];
        let height = if options.rectangle { self.unbroken.saturating_sub(top + 1) } else { order };
        let (rows, after) = below.split_at(height.min(below.len()));
        let is_declared_order = alphabet.listed_order().is_none_or(|listed| listed == order);
        if !self.holds(rows.len(), order)
            || rows.len() < 2
            || !rows.iter().any(|row| row.len() > order)
        {
            return None;
        }

        let down: Vec<&str> = rows.iter().map(|row| first(row)).collect();
        let is_declared =
            |label: &&str| !alphabet.is_numeric() && !alphabet.is_any() && !self.is_word(label);
        let has_empty_corner = corner == Some("");
        let are_labels = |labels: &[&str]| {
            let may_count =
                !labels.iter().any(is_declared) || has_empty_corner && is_declared_order;
            may_count && count_up(labels)
                || labels.iter().all(|label| self.is_word(label))
                || self.are_foreign(labels.iter().copied(), inner_cells(rows))
        };
        // With a blank for its corner, a puzzle of N+1 labels can look like a table with names.
        let could_be_puzzle = || {
            let labels: HashSet<&str> =
                across.iter().chain(&down).copied().chain(inner_cells(rows)).collect();
            alphabet.is_any()
                && options.blanks_allowed
                && labels.len() <= order + 1
                && !count_up(&down)
        };
        let is_corner_no_cell = match corner {
            None | Some("") => !could_be_puzzle(),
            Some(name) => {
                let names = across.iter().chain(&down).copied().chain([name]);
                self.is_word(name) || self.are_foreign(names, inner_cells(rows))
            }
        };
        // Under a title or a header, the first column of a reduced square counts up too.
        let is_one_row_short = after.first().is_some_and(|next| {
            let restarts = top + 1 + order >= self.unbroken && first(next) == down[0];
            next.len() == rows[0].len() && !self.is_word(first(next)) && !restarts
        }) && !has_empty_corner
            && options.order != Some(order);

        // A rectangle's height tells nothing, but too many symbols for the other columns do.
        let is_one_column_short = options.rectangle
            && !has_empty_corner
            && HashSet::<_>::from_iter(inner_cells(rows)).len() > order
            && inner_cells(rows).any(|cell| down.contains(&cell));

        let has_header = options.header == Some(true)
            || is_corner_no_cell
                && (are_labels(&across) || has_empty_corner && options.row_labels == Some(true));
        let has_row_labels = options.row_labels == Some(true)
            || are_labels(&down) && !is_one_row_short && !is_one_column_short;
        (has_header && has_row_labels).then_some(order)
    }

    /// How many columns the grid has, when `used` of them hold anything.
    fn unpadded_width(&self, rows: &[Row], used: usize) -> usize {
        let (options, width) = (self.options, self.layout.width);
        if used == width || options.rectangle {
            return used;
        }
        let (solid, all) = (rows.len(), rows.len() + self.separator_lines);
        // A puzzle's last rows and columns may be all blank. Then it has other blanks, or larger symbols.
        let is_large = |token: &str| {
            Some(options.alphabet.code(token))
                .is_some_and(|code| code != WORD && usize::from(code) > used)
        };
        let is_sparse = |row: &Row| {
            filled(row).count() < used || !options.alphabet.is_any() && filled(row).any(is_large)
        };
        let needs_all =
            options.blanks_allowed && !self.is_cut && (solid != used || rows.iter().any(is_sparse));
        let by_rows =
            [needs_all.then_some(all), (!self.is_cut).then_some(solid)].into_iter().flatten();
        // Several puzzles, with or without a line of separators between them.
        let divides = |&side: &usize| {
            needs_all && (all.is_multiple_of(side) || (all + 1).is_multiple_of(side + 1))
        };
        let mut sides =
            options.order.into_iter().chain(by_rows).chain((used..=width).rev().filter(divides));
        sides.find(|side| (used..=width).contains(side)).unwrap_or(used)
    }
}

fn first<'a>(row: Row<'a>) -> &'a str {
    row.first().map_or("", |token| token)
}

/// What the rows hold after their first column.
fn inner_cells<'a>(rows: &'a [Row<'a>]) -> impl Iterator<Item = &'a str> + Clone {
    rows.iter().flat_map(|row| filled(row.get(1..).unwrap_or_default()))
}
