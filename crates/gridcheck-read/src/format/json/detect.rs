//! Tells whether a source is JSON, and whether it has a value a line.

use super::cut::whole_tokens;
use crate::batch::Batch;
use crate::cell::commonest;
use crate::field::choose::{self, is_failed_grid};
use crate::field::column::Column;
use crate::field::{Selection, Selector};
use crate::format::preamble::Preamble;
use crate::format::title::{can_be_title, count};
use crate::grid::evidence::{DEFAULT_ORDER, could_hold_cells, either_reading, is_flat_grid};
use crate::grid::line::calls::is_array_call;
use crate::grid::line::look::skip_reason;
use crate::grid::numbering::same_but_for_numbers;
use crate::grid::shape;
use crate::json::layout::Json;
use crate::json::sample::{Sampled, parse_sample};
use crate::message::Reason;
use crate::options::{Format, Options, Role};
use crate::record::{Record, Value};
use crate::source::sample::{BYTES, NoPlan, Sample};
use crate::text;

/// How much of a line shows what it starts with.
const FRONT: usize = 200;
/// How far to look for the later fields of one large object.
const OBJECT_BYTES: usize = 1 << 20;
/// The same, while no field so far could be what is to be checked.
const ANSWERLESS_OBJECT_BYTES: usize = 64 << 20;

/// What comes before the JSON, if brackets come first, or after one title, one number or the name of a variable.
pub fn start(sample: Sample, options: &Options) -> Result<Option<Preamble>, NoPlan> {
    let (mut preamble, mut title) = (Preamble::default(), None);

    for (line, _) in text::lines(sample.bytes) {
        let front = front(line);
        let reason = match (skip_reason(&front), assignment(line)) {
            (Some(reason), _) => reason,
            (None, Some(equals)) if opens(&self::front(&line[equals + 1..])) => {
                let name = text::decode(&line[..equals]);
                // `grid0 = None` above `grid1 = […]` is a record.
                if title
                    .and_then(|title| Some(text::decode(&title[..assignment(title)?])))
                    .is_some_and(|earlier| same_but_for_numbers(&earlier, &name))
                {
                    return Ok(Some(Preamble::default()));
                }
                preamble.skipped.add(Reason::Name, preamble.lines + 1, 1, &line[..equals]);
                return Ok(Some(Preamble { bytes: preamble.bytes + equals + 1, ..preamble }));
            }
            (None, _) if opens(&front) || front.trim_start().starts_with("/*") => {
                return Ok(Some(
                    if title.is_some() || preamble.ends_in_name || preamble.count.is_some() {
                        preamble
                    } else {
                        Preamble::default()
                    },
                ));
            }
            (None, Some(equals))
                if !preamble.ends_in_name && line[equals + 1..].trim_ascii().is_empty() =>
            {
                preamble.ends_in_name = true;
                Reason::Name
            }
            (None, _) if preamble.count.is_none() && count(text::trim(&front)).is_some() => {
                preamble.count = count(text::trim(&front));
                Reason::Number
            }
            (None, _) if title.is_none() && !preamble.ends_in_name && is_title(line, options) => {
                title = Some(line);
                Reason::Title
            }
            (None, _) => return Ok(is_json_anyway(sample, options).then(Preamble::default)),
        };
        preamble.take_line(sample.bytes, reason);
    }
    sample.more_if(options.format.is_some() || title.is_none())?;
    Ok(options.format.map(|_| Preamble::default()))
}

fn front(line: &[u8]) -> String {
    text::decode(&line[..line.len().min(FRONT)]).into()
}

/// Where the `=` is, if a line starts with the name of a variable.
fn assignment(line: &[u8]) -> Option<usize> {
    line.iter().take(FRONT).position(|&byte| byte == b'=').filter(|&at| {
        line[0].is_ascii_alphabetic()
            && !line[..at].iter().any(|byte| b"\"'{(#%".contains(byte))
            && !could_hold_cells(&line[..at])
    })
}

/// A line that is mostly digits or has brackets could be a record, in this format or another.
fn is_title(line: &[u8], options: &Options) -> bool {
    let line = text::decode(line);
    let letters = line.chars().filter(|letter| letter.is_alphabetic()).count();
    2 * letters >= line.trim().chars().count()
        && !line.contains(['[', '{', '"'])
        && !options.is_claim(&line)
        && [4, DEFAULT_ORDER].into_iter().all(|order| can_be_title(&line, order, options.alphabet))
}

/// Whether the text at the top is a failed record, above lines that are plainly JSON.
fn is_json_anyway(sample: Sample, options: &Options) -> bool {
    let is_json = |line: &[u8]| {
        let value = assignment(line).map_or(line, |equals| &line[equals + 1..]).trim_ascii();
        matches!(value, [b'{', b'"' | b'\'', .., b'}'] | [b'[', b'[' | b'0'..=b'9', .., b']'])
    };
    let content =
        text::lines(sample.whole_lines()).filter(|(line, _)| skip_reason(&front(line)).is_none());
    let (json, others): (Vec<_>, Vec<_>) = content.partition(|(line, _)| is_json(line));
    options.format == Some(Format::Json) || json.len() >= others.len().max(1)
}

fn opens(line: &str) -> bool {
    let line = text::trim(line);
    let is_call =
        line.split_once('(').is_some_and(|(name, _)| is_array_call(name) && !name.contains(' '));
    let is_r_label = line.starts_with("[,") || line.starts_with("[1,]");
    // A heading such as [Puzzle], as in .sdk files.
    let inside = line.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    let is_heading =
        inside.is_some_and(|name| name.len() > 2 && name.chars().all(char::is_alphabetic));
    let is_tuple = line
        .strip_prefix('(')
        .is_some_and(|rest| rest.is_empty() || rest.trim_start().starts_with(['(', '[']));
    line.starts_with(['[', '{']) && !is_r_label && !is_heading
        || is_tuple
        || is_call
        || line.starts_with("vec![")
}

/// `None` if each line is one row in brackets.
pub fn detect(
    sample: Sample,
    names_stand_above: bool,
    options: &Options,
) -> Result<Option<(Json, Selection)>, NoPlan> {
    let bytes = if sample.is_complete {
        sample.bytes
    } else {
        &sample.bytes[..whole_tokens(sample.bytes, options.level())]
    };
    let document = parse_sample(bytes, false, options);
    let lines = (!document.spans_lines && !names_stand_above)
        .then(|| parse_sample(sample.whole_lines(), true, options));
    let lines = lines.filter(|lines| is_by_line(sample, &document, lines));
    let is_by_line = lines.is_some();
    let is_cut = !is_by_line && document.is_cut;
    sample.more_if(document.records.is_empty())?;
    sample.more_up_to(
        BYTES,
        is_cut
            && !(sample.is_hurried()
                && document.records.iter().any(|record| has_whole_item(record, options))),
    )?;
    let records = lines.unwrap_or(document).records;
    if is_by_line && options.format.is_none() && are_rows(sample, &records, options)? {
        return Ok(None);
    }

    let has_failed = |record: &Record| {
        let mut fields = shape::fields(&record.value, options).unwrap_or_default().iter();
        fields.any(|field| {
            field.record.value.text().is_some_and(|text| is_failed_grid(&field.name, text))
        })
    };
    let is_unnamed = options.name(Role::Answer).is_none();
    sample.more_if(sample.is_hurried() && is_unnamed && records.iter().all(has_failed))?;
    // A long field may hide the later ones from the sample.
    let is_one_object = !sample.is_complete
        && matches!(&records[..], [only] if shape::fields(&only.value, options).is_some());
    let may_have_more_fields = is_one_object && is_cut;
    sample.more_up_to(OBJECT_BYTES, may_have_more_fields && !sample.is_hurried())?;

    let root = Column::of_values(&records, options);
    let chosen = choose::choose(&root, root.usual_order(), is_one_object);
    let lacks_answer =
        chosen.as_ref().map_or_else(|refusal| refusal.lacks_field, |chosen| chosen.is_lone_puzzle);
    sample.more_up_to(ANSWERLESS_OBJECT_BYTES, may_have_more_fields && lacks_answer)?;
    sample.more_if(chosen.is_err() && (sample.is_hurried() || is_cut || lacks_answer))?;
    let selection = chosen.map_err(|refusal| refusal.message)?.selection;
    let is_one_list = matches!(&records[..], [only] if is_by_line && sample.is_complete && {
        let mut batch = Batch::default();
        Selector::new(&selection, *options).select(only, 0, &mut batch);
        batch.len() > 1
    });
    Ok(Some((Json { is_by_line, names_stand_above, is_one_list }, selection)))
}

fn is_by_line(sample: Sample, document: &Sampled, lines: &Sampled) -> bool {
    let is_sound = |record: &&Record| {
        !matches!(record.value, Value::Broken(_) | Value::Plain(_) | Value::String(_))
    };
    let sound = lines.records.iter().filter(is_sound).count();
    let is_continued = |line: &[u8]| line.ends_with(b",") || line == b"[";
    let continued = text::lines(sample.whole_lines())
        .filter(|(line, _)| is_continued(line.trim_ascii()))
        .count();
    sound > 0 && (!document.is_cut || 2 * sound >= lines.records.len() && continued < sound)
}

/// Whether a list that may be cut short holds an item that cannot be.
fn has_whole_item(record: &Record, options: &Options) -> bool {
    let items = shape::records(&record.value, options).unwrap_or_default();
    !matches!(items, [] | [Record { value: Value::Fields(_), .. }])
}

/// Whether lines that are each a flat list are rows, and not grids.
fn are_rows(sample: Sample, records: &[Record], options: &Options) -> Result<bool, NoPlan> {
    // One line of words is no table, so they are packed rows if they can be.
    let is_packed = |value: &Value| {
        records.len() == 1 && shape::of_packed_rows(value, options.alphabet).is_some()
    };
    let mut lists = Vec::new();
    for Record { value, .. } in records {
        match value {
            Value::List(_) if !shape::is_record(value, options) && !is_packed(value) => {
                lists.extend(
                    shape::flat_cells(value, options.alphabet)
                        .filter(|cells| !cells.codes.is_empty()),
                );
            }
            Value::List(_) => return Ok(false),
            Value::Fields(fields) if !fields.is_empty() => return Ok(false),
            _ => {}
        }
    }
    let width = commonest(lists.iter().map(|cells| cells.codes.len())).filter(|&width| width > 1);
    let Some(width) = width else { return Ok(false) };
    if 2 * lists.iter().filter(|cells| is_flat_grid(cells, options)).count() <= lists.len() {
        return Ok(true);
    }
    sample.more_if(options.order.is_none() && lists.len() <= width)?;
    match options.order.is_none() && sample.is_complete && lists.len() == width {
        true => Err(either_reading(width.isqrt()).into()),
        false => Ok(false),
    }
}
