//! Tells whether each line holds a whole grid, and if so where in the line it is.

use gridcheck_common::number::{is_number, is_rounded_grid};
use gridcheck_common::packed::{self, MAX_PACKED_ORDER, resembles_grid};
use gridcheck_common::{MAX_ORDER, commonest};

use super::top::{self, Top};
use super::trial::{Reading, Record, Trial};
use super::{Fields, Layout, Shape};
use crate::input::detect::{self, Doubt, Kind, either_reading};
use crate::input::fields::{self, Field};
use crate::input::sample::Sample;
use crate::input::split::Splitter;
use crate::input::{Format, Options};

/// `None` if the lines are rows.
pub fn detect(
    sample: Sample,
    splitter: Splitter,
    options: &Options,
) -> Result<Option<detect::Layout>, Doubt> {
    let delimiters = b",;\t|: "
        .iter()
        .filter(|byte| sample.bytes.contains(byte))
        .map(|&byte| Reading::Delimited(byte));
    let readings = [Reading::Whole, Reading::Split(splitter)].into_iter().chain(delimiters);
    let trials = readings.map(|reading| Trial::new(reading, sample, options));
    let forced = options.format == Some(Format::Lines) || options.field.is_some();
    // A delimiter that most lines have breaks a tie, but white space may be just that.
    let score = |trial: &Trial| {
        let found = trial.with_grids().count();
        let is_plausible =
            if found == 0 { forced } else { !matches!(trial.delimiter(), Some(b' ' | b'\t')) };
        (found, is_plausible && trial.is_delimited())
    };
    let best = trials.reduce(|best, trial| if score(&trial) > score(&best) { trial } else { best });
    let Some(trial) = best else { return Ok(None) };

    let (found, rivals) = (trial.with_grids().count(), trial.rivals());
    let common = commonest(trial.with_grids().flat_map(|record| record.orders.iter().copied()));
    sample.more_if(sample.hurried && found == 0)?;
    let order = match (common, trial.too_long_for_a_row()) {
        (Some(order), _) if forced || found + usize::from(trial.is_delimited()) > rivals => order,
        (_, Some(len)) if options.order.is_none_or(|order| order <= MAX_PACKED_ORDER) => {
            (len + len.isqrt()).isqrt()
        }
        _ if options.format != Some(Format::Lines) => return Ok(None),
        _ => options.order.ok_or_else(|| {
            format!("{}: no line holds a square number of cells", detect::no_grid())
        })?,
    };
    let area = order * order;
    let may_be_rows = match trial.reading {
        Reading::Whole => area <= MAX_PACKED_ORDER,
        Reading::Split(_) => area <= MAX_ORDER,
        Reading::Delimited(_) => false,
    };
    if may_be_rows && options.format.is_none() {
        let most_fit = 2 * trial.with_grids().filter(|record| record.fits).count() > found;
        sample.more_if(found + rivals <= area && (options.order.is_none() || !most_fit))?;
        match options.order {
            _ if found + rivals != area || !sample.complete => {}
            None => return Err(either_reading(order).into()),
            Some(_) if !most_fit => return Ok(None),
            Some(_) => {}
        }
    }

    let order = options.order.unwrap_or(order);
    let top = top::find(&trial, order, options);
    let body = &trial.records[top.records..];
    let has_failed = |record: &Record| {
        let text = |index: usize| record.fields.get(index).map_or("", |text| text);
        top.names.iter().enumerate().any(|(index, name)| fields::is_failed_grid(name, text(index)))
    };
    sample.more_if(
        body.is_empty() || sample.hurried && options.field.is_none() && body.iter().all(has_failed),
    )?;
    let shape = match trial.reading {
        Reading::Split(splitter) => {
            Shape::Split { splitter, labelled: is_labelled(&top, body, order)? }
        }
        _ => Shape::Fields(choose_fields(&trial, &top, body, order, options)?),
    };
    Ok(Some(detect::Layout::new(
        Kind::Lines(Layout { order, shape, count: top.count }),
        top.preamble,
    )))
}

fn usual_width(body: &[Record]) -> usize {
    commonest(body.iter().map(|record| record.fields.len())).unwrap_or(1)
}

/// Whether an index stands before the cells. Only a header can show that it is not a cell too many.
fn is_labelled(top: &Top, body: &[Record], order: usize) -> Result<bool, String> {
    let width = usual_width(body);
    let is_padded =
        body.iter().any(|record| record.fields.last().is_some_and(|last| last.is_empty()));
    if width != order * order + 1 || is_padded && top.names.last().is_none_or(String::is_empty) {
        return Ok(false);
    }
    match top.names.first() {
        Some(name) if !is_number(name) => Ok(true),
        _ => Err(format!(
            "the lines have {width} cells, which is one more than a grid of order {order}"
        )),
    }
}

fn choose_fields(
    trial: &Trial,
    top: &Top,
    body: &[Record],
    order: usize,
    options: &Options,
) -> Result<Fields, String> {
    let (alphabet, names) = (options.alphabet, top.names.clone());
    let most = body.iter().map(|record| record.fields.len()).max().unwrap_or(1).max(names.len());
    let width = if names.is_empty() { usual_width(body) } else { names.len() };
    let mut fields: Vec<Field> =
        (0..most).map(|index| Field::named(names.get(index).cloned())).collect();
    // A record with a stray delimiter has its grids in the wrong fields.
    let is_aligned = |record: &&Record| {
        names.is_empty()
            || record.fields.iter().skip(width).all(|extra| extra.is_empty())
            || trial.delimiter() == Some(b' ')
    };
    for (index, field) in fields.iter_mut().enumerate() {
        let texts = || body.iter().filter(is_aligned).filter_map(|record| record.fields.get(index));
        // A short id may pass for a tiny grid now and then.
        let tiny = texts().filter(|text| packed::order_of(text, Some(order), alphabet).is_some());
        field.holds_grid = most == 1
            || texts().any(|text| {
                resembles_grid(text, order, alphabet) || is_rounded_grid(text, order * order)
            })
            || 2 * tiny.count() > body.len();
        texts().for_each(|text| fields::sample_text(field, text, order, alphabet));
    }
    let choice = fields::choose(&fields, options)?;
    let usual = commonest(body.iter().filter(is_aligned).map(|record| record.fields.len()));
    let width = width
        .max(usual.filter(|_| trial.delimiter() != Some(b' ')).unwrap_or(0))
        .max(choice.grid.max(choice.givens.unwrap_or(0)) + 1);
    let delimiter = trial.delimiter();
    Ok(Fields {
        delimiter,
        spans_lines: delimiter.is_some() || trial.has_quotes,
        width,
        names,
        choice,
    })
}
