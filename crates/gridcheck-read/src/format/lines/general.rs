//! Parses any one line or record, clean or damaged.

use std::borrow::Cow;

use super::csv;
use super::layout::{Delimited, LineForm, Lines};
use crate::cell::{Cells, Grid, WORD};
use crate::field::Selector;
use crate::grid::evidence::text_holds_grid;
use crate::grid::line::look::{may_be_record, skip_reason};
use crate::grid::line::split::Splitter;
use crate::limits::{MAX_TOKEN, TOKEN_TOO_LONG};
use crate::message::{Reason, counted, quote};
use crate::options::Role;
use crate::record::Value;
use crate::source::chunk::Chunk;
use crate::text;

pub enum Parsed<'a> {
    Record(Value<'a>),
    Skipped(Reason),
}

/// As [`skip_reason`], but a line as long as a packed grid, with no space in it, is a record.
pub fn skip_reason_among_lines(line: &str, order: usize) -> Option<Reason> {
    let line = text::trim(line);
    skip_reason(line)
        .filter(|_| line.is_empty() || line.chars().count() != order * order || line.contains(' '))
}

/// The cells of a split line, without its label or an empty last column.
pub fn cells_of_line<'a, 't>(
    tokens: &'a [Cow<'t, str>],
    area: usize,
    has_label: bool,
) -> &'a [Cow<'t, str>] {
    match tokens.get(usize::from(has_label)..).unwrap_or_default() {
        [cells @ .., last] if last.is_empty() && cells.len() == area => cells,
        cells => cells,
    }
}

/// What stands at `start`, and where the next line after it starts.
pub fn parse<'a>(
    layout: &'a Lines,
    chunk: Chunk<'a>,
    start: usize,
    selector: &Selector,
) -> (Parsed<'a>, usize) {
    let (end, next) = text::line_at(chunk.bytes, start);
    let line = text::decode(&chunk.bytes[start..end]);
    if selector.options.is_claim(&line) && selector.selection.answer.steps.is_empty() {
        return (Parsed::Record(Value::Plain(line)), next);
    }
    let reason = skip_reason_among_lines(&line, layout.order);
    let record = match &layout.form {
        _ if reason == Some(Reason::Empty) => return (Parsed::Skipped(Reason::Empty), next),
        LineForm::Cells { splitter, has_label } => {
            return (split_line(&line, reason, (*splitter, *has_label), selector), next);
        }
        LineForm::Fields(record) => record,
    };
    if record.delimiter.is_some_and(|delimiter| line.chars().all(|letter| letter == delimiter)) {
        return (Parsed::Skipped(Reason::Padding), next);
    }
    let bytes = if record.spans_lines { chunk.bytes } else { &chunk.bytes[..next] };
    let read =
        csv::read(bytes, start, record.delimiter, true).filter(|(extent, _)| !extent.is_damaged);
    let is_record = |fields: &[Cow<str>]| {
        let is_marked = may_be_record(&line) && fields.len() > 1;
        // With `-` for a blank, a record may look like a frame.
        let is_dashed = reason == Some(Reason::Frame)
            && fields.iter().any(|field| field.len() == layout.order.pow(2) && layout.order > 3);
        // Free text may start with anything, such as a Markdown heading.
        has_width(fields, record.width) && (is_marked || is_dashed || selector.options.extract)
    };
    match (read, reason) {
        (read, Some(reason)) if !read.as_ref().is_some_and(|(_, fields)| is_record(fields)) => {
            (Parsed::Skipped(reason), next)
        }
        (Some((extent, fields)), _) => {
            let is_unfinished = chunk.is_last && extent.end == chunk.bytes.len();
            let value = match damage(record, &fields, is_unfinished, selector) {
                Some(why) => Value::Broken(why.into()),
                None if record.delimiter.is_some() => Value::of_columns(fields, &record.names),
                None => Value::Plain(fields.into_iter().next().unwrap_or_default()),
            };
            (Parsed::Record(value), extent.next)
        }
        (None, _) => {
            let why = "a quote is not closed within the limit of 16 MiB for a field";
            (Parsed::Record(Value::Broken(why.into())), next)
        }
    }
}

/// Empty fields at the end are padding.
fn has_width(fields: &[Cow<str>], width: usize) -> bool {
    fields.get(width..).is_some_and(|extra| extra.iter().all(|field| field.is_empty()))
}

fn split_line(
    line: &str,
    reason: Option<Reason>,
    (splitter, has_label): (Splitter, bool),
    selector: &Selector,
) -> Parsed<'static> {
    let area = selector.selection.usual_order.pow(2);
    let tokens = splitter.tokens(line, area + 2);
    let mut cells = Cells::default();
    cells_of_line(&tokens, area, has_label)
        .iter()
        .for_each(|token| selector.options.alphabet.push(token, &mut cells));
    let count = cells.codes.len();
    // A blank may be `#` or `-`, and a label may start with `#`.
    let is_record =
        || count == area && (may_be_record(line) || !has_label && cells.codes[0] != WORD);
    let why = match reason {
        Some(reason) if !is_record() => return Parsed::Skipped(reason),
        _ if tokens.iter().any(|token| token.len() > MAX_TOKEN) => TOKEN_TOO_LONG.into(),
        _ if splitter.bracketed && line.contains('[') != line.contains(']') => {
            "a bracket is not closed".into()
        }
        _ if count > area => format!("the line has more cells than {area}: {}", quote(line)),
        _ if count < area => {
            format!("the line has {}, not {area}: {}", counted(count, "cell"), quote(line))
        }
        _ => return Parsed::Record(Value::Grid(Grid::square(cells, area.isqrt()).into())),
    };
    Parsed::Record(Value::Broken(why.into()))
}

/// Why the fields cannot be trusted to be those that the plan means.
fn damage(
    layout: &Delimited,
    fields: &[Cow<str>],
    is_unfinished: bool,
    selector: &Selector,
) -> Option<String> {
    let count = || counted(fields.len(), "field");
    if fields.iter().any(|field| field.len() > MAX_TOKEN) {
        Some(TOKEN_TOO_LONG.into())
    } else if is_unfinished && fields.len() < layout.names.len() {
        Some(format!("the input ends after {} of the record", count()))
    } else {
        may_have_moved(layout, fields, selector).then(|| {
            let has_values =
                [Role::Plot, Role::Clues].into_iter().any(|role| selector.selection.has(role));
            let what = if has_values { "its values" } else { "its grids" };
            format!(
                "the record has {}, not {}, so {what} may be in the wrong ones",
                count(),
                layout.width
            )
        })
    }
}

/// A stray or lost delimiter shifts the fields, and could put a stored solution in the answer's place.
fn may_have_moved(layout: &Delimited, fields: &[Cow<str>], selector: &Selector) -> bool {
    let selection = selector.selection;
    if selection.has(Role::Plot) {
        // Only between spaces can a field go missing anywhere but at the end.
        let is_cut_short = fields.len() < layout.width && layout.delimiter != Some(' ');
        return !has_width(fields, layout.width) && !is_cut_short;
    }
    // Clues have spaces, commas and semicolons of their own, so a delimiter may have cut them.
    let is_too_wide = fields.len() > layout.width && !has_width(fields, layout.width);
    if is_too_wide && selection.has(Role::Clues) {
        return true;
    }
    let last_read = selection.paths().map(|path| path.column()).max().unwrap_or(0);
    if has_width(fields, layout.width) || last_read == 0 || last_read >= fields.len() {
        return false;
    }
    let has_grid = |column: usize| {
        text_holds_grid(&fields[column], selection.usual_order, selector.options.alphabet)
    };
    let should_have = |column: usize| layout.grid_columns.contains(&column);
    if fields.len() < layout.width {
        return (0..last_read).any(|column| has_grid(column) && !should_have(column));
    }
    // A header leaves no doubt about the number of fields, unless they are parted by spaces.
    let is_counted = !layout.names.is_empty() && layout.delimiter != Some(' ');
    is_counted && selection.guarded_from.is_none()
        || (0..last_read).any(|column| should_have(column) && !has_grid(column))
}
