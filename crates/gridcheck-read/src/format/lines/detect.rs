//! Tells whether each line holds a whole grid, and if so where in the line it is.

use super::candidate::{Candidate, Reading, SampleLine, usual_width};
use super::header;
use super::layout::{Delimited, LineForm, Lines};
use crate::cell::commonest;
use crate::cell::number::is_number;
use crate::field::Selection;
use crate::field::choose::{self, is_failed_grid};
use crate::field::column::Column;
use crate::format::found::Found;
use crate::grid::evidence::{DEFAULT_ORDER, either_reading, text_holds_grid};
use crate::grid::line::split::Splitter;
use crate::limits::{MAX_ORDER, MAX_PACKED_ORDER};
use crate::message::{Message, Setting, give, message};
use crate::options::{Format, Options, Role};
use crate::record::path::Path;
use crate::record::{Record, Value};
use crate::source::sample::{NO_GRID, NoPlan, Sample};

pub const DELIMITERS: [char; 6] = [',', ';', '\t', '|', ':', ' '];

/// `None` if the lines are rows.
pub fn detect(
    sample: Sample,
    splitter: Splitter,
    options: &Options,
) -> Result<Option<Found<Lines>>, NoPlan> {
    let (candidate, is_cut) = best_candidate(sample, splitter, options);
    // Long quoted fields may fill the sample before it shows a few whole records.
    sample.more_if(
        is_cut
            && !sample.is_hurried()
            && (candidate.delimiter().is_none() || candidate.with_grids().count() < 3),
    )?;
    let order = if options.extract {
        Some(options.order.unwrap_or(DEFAULT_ORDER))
    } else {
        order(&candidate, sample, options)?
    };
    let Some(order) = order else { return Ok(None) };
    let top = header::find(&candidate, order, options);
    let body = &candidate.lines[top.lines..];
    let has_failed = |line: &SampleLine| {
        let text = |column: usize| line.fields.get(column).map_or("", |text| text);
        top.names.iter().enumerate().any(|(column, name)| is_failed_grid(name, text(column)))
    };
    sample.more_if(
        body.is_empty()
            || sample.is_hurried()
                && options.name(Role::Answer).is_none()
                && body.iter().all(has_failed),
    )?;
    let whole_lines = Selection { is_order_fixed: true, ..Selection::whole_records(order) };
    let (form, selection) = match candidate.reading {
        Reading::Split(_) if options.field_setting().is_some() => {
            let setting = options.field_setting().unwrap_or(Setting::Field);
            let why = format!(" needs records, but each line is a grid of order {order}");
            return Err(message![setting, why].into());
        }
        Reading::Split(splitter) => (
            LineForm::Cells { splitter, has_label: has_label(&top.names, body, order, options)? },
            whole_lines,
        ),
        _ => {
            let (record, selection) = choose_fields(&candidate, top.names, body, order, options)?;
            (LineForm::Fields(record), selection)
        }
    };
    let found = Found::of_records(Lines { order, form }, selection, top.preamble);
    Ok(Some(Found { hints: Vec::from_iter(top.hint), ..found }))
}

/// Whether the user has said that the lines are no rows.
fn is_forced(options: &Options) -> bool {
    options.format == Some(Format::Lines) || options.name(Role::Answer).is_some()
}

/// The reading under which most lines hold a grid, and whether any reading ends inside quotes.
fn best_candidate<'a>(
    sample: Sample<'a>,
    splitter: Splitter,
    options: &Options,
) -> (Candidate<'a>, bool) {
    let given =
        options.delimiter.filter(|&letter| sample.lines().any(|line| line.contains(letter)));
    let is_used =
        |letter: &char| options.delimiter.is_none() && sample.bytes.contains(&(*letter as u8));
    let delimited = DELIMITERS.into_iter().filter(is_used).chain(given).map(Reading::Delimited);
    let others =
        (!options.extract).then_some(Reading::Split(splitter)).into_iter().chain(delimited);
    let mut readings = given.is_none().then_some(Reading::Whole).into_iter().chain(others);
    // A delimiter that most lines have breaks a tie, but white space may be just that.
    let score = |candidate: &Candidate| {
        let found = candidate.with_grids().count();
        let is_plausible = if found == 0 {
            is_forced(options)
        } else {
            !matches!(candidate.delimiter(), Some(' ' | '\t'))
        };
        // Free text shows no grids, and the first records may have no clues, but the header has their names.
        let is_in_header = |role| candidate.line_with_name(role, options).is_some();
        let is_named = options.extract && is_in_header(Role::Answer) || is_in_header(Role::Clues);
        (
            is_named,
            if options.extract { 0 } else { found },
            is_plausible && candidate.is_delimited(),
        )
    };
    let mut best = Candidate::new(readings.next().unwrap_or(Reading::Whole), sample, options);
    let mut is_cut = best.is_cut;
    for other in readings.map(|reading| Candidate::new(reading, sample, options)) {
        is_cut |= other.is_cut;
        if score(&other) > score(&best) {
            best = other;
        }
    }
    (best, is_cut)
}

/// The order of the grids, if the lines hold grids and are not rows.
fn order(
    candidate: &Candidate,
    sample: Sample,
    options: &Options,
) -> Result<Option<usize>, NoPlan> {
    let (found, possible_rows) = (candidate.with_grids().count(), candidate.possible_rows());
    let usual = commonest(candidate.with_grids().flat_map(|line| line.orders.iter().copied()));
    sample.more_if(sample.is_hurried() && found == 0)?;
    let order = match (usual, candidate.too_long_for_a_row()) {
        (Some(order), _)
            if is_forced(options)
                || found + usize::from(candidate.is_delimited()) > possible_rows =>
        {
            order
        }
        (_, Some(len)) if options.order.is_none_or(|order| order <= MAX_PACKED_ORDER) => {
            (len + len.isqrt()).isqrt()
        }
        _ if options.format != Some(Format::Lines) => return Ok(None),
        _ => options
            .order
            .ok_or_else(|| format!("{NO_GRID}: no line holds a square number of cells"))?,
    };
    let area = order * order;
    let may_be_rows = match candidate.reading {
        Reading::Whole => area <= MAX_PACKED_ORDER,
        Reading::Split(_) => area <= MAX_ORDER,
        Reading::Delimited(_) => false,
    };
    if may_be_rows && options.format.is_none() {
        let most_fit = 2 * candidate.with_grids().filter(|line| line.fits).count() > found;
        sample.more_if(found + possible_rows <= area && (options.order.is_none() || !most_fit))?;
        match options.order {
            _ if found + possible_rows != area || !sample.is_complete => {}
            None => return Err(either_reading(order).into()),
            Some(_) if !most_fit => return Ok(None),
            Some(_) => {}
        }
    }
    Ok(Some(options.order.unwrap_or(order)))
}

/// Whether an index stands before the cells. Only a header can show that it is not a cell too many.
fn has_label(
    names: &[String],
    body: &[SampleLine],
    order: usize,
    options: &Options,
) -> Result<bool, Message> {
    let width = usual_width(body).unwrap_or(1);
    let is_padded = body.iter().any(|line| line.fields.last().is_some_and(|last| last.is_empty()));
    match (options.row_labels, names.first()) {
        (Some(is_given), _) => Ok(is_given),
        _ if width != order * order + 1
            || is_padded && names.last().is_none_or(String::is_empty) =>
        {
            Ok(false)
        }
        (_, Some(name)) if !is_number(name) => Ok(true),
        _ => Err(message![
            format!("the lines have {width} cells, which is one more than a grid of order {order}"),
            "; if the first is a label, ",
            give(Setting::RowLabels.with("yes"))
        ]),
    }
}

pub fn choose_fields(
    candidate: &Candidate,
    names: Vec<String>,
    body: &[SampleLine],
    order: usize,
    options: &Options,
) -> Result<(Delimited, Selection), Message> {
    let delimiter = candidate.delimiter();
    let width = if names.is_empty() { usual_width(body).unwrap_or(1) } else { names.len() };
    // A record with a stray delimiter has its grids in the wrong fields.
    let has_no_extras =
        |line: &&SampleLine| line.fields.iter().skip(width).all(|extra| extra.is_empty());
    let is_aligned =
        |line: &&SampleLine| names.is_empty() || delimiter == Some(' ') || has_no_extras(line);
    let most = body.iter().map(|line| line.fields.len()).max().unwrap_or(1).max(names.len());
    let as_record = |fields: &[std::borrow::Cow<'_, str>]| {
        let texts =
            fields.iter().map(|text| text.to_string().into()).chain(std::iter::repeat("".into()));
        Record { line: 0, value: Value::of_columns(texts.take(most), &names) }
    };
    let mut records: Vec<Record> =
        body.iter().filter(is_aligned).map(|line| as_record(&line.fields)).collect();
    if records.is_empty() {
        records = body
            .iter()
            .map(|line| as_record(&line.fields))
            .chain(body.is_empty().then(|| as_record(&[])))
            .collect();
    }
    let root = Column { is_delimited: true, ..Column::of_values(&records, options) };
    let mut selection = match &root.children()[..] {
        // The only field is the grid, whatever it holds.
        [only] if options.field_setting().is_none() => Selection {
            answer: only.path.clone(),
            is_order_fixed: true,
            ..Selection::whole_records(order)
        },
        _ => choose::choose(&root, order, false).map_err(|refusal| refusal.message)?.selection,
    };
    if delimiter.is_none() {
        selection.answer = Path::default();
    }

    let usual = usual_width(body.iter().filter(is_aligned)).filter(|_| delimiter != Some(' '));
    let last_read = selection.paths().map(Path::column).max().unwrap_or(0);
    let width = width.max(usual.unwrap_or(0)).max(last_read + 1);
    let regular = usual_width(body.iter().filter(has_no_extras));
    let has_grid = |&column: &usize| {
        let lines = body.iter().filter(|line| Some(line.fields.len()) == regular);
        lines
            .filter_map(|line| line.fields.get(column))
            .any(|text| text_holds_grid(text, order, options.alphabet))
    };
    let record = Delimited {
        delimiter,
        spans_lines: delimiter.is_some() || candidate.has_quotes,
        width,
        grid_columns: (0..last_read).filter(has_grid).collect(),
        names: names.clone(),
    };
    Ok((record, selection))
}
