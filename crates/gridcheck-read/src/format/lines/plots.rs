//! Finds the delimiter and the header of a table with one record for each cell.

use super::candidate::{Candidate, MOST_TOP_LINES, Reading, SampleLine, usual_width};
use super::detect::{DELIMITERS, choose_fields};
use super::layout::{LineForm, Lines};
use crate::cell::number::is_number;
use crate::format::found::Found;
use crate::grid::line::split::filled;
use crate::message::{Hint, Reason, Setting, Unreadable, message, quote};
use crate::options::{Options, Role};
use crate::source::sample::{NoPlan, Sample};
use crate::text;

pub fn detect(sample: Sample, options: &Options) -> Result<Found<Lines>, NoPlan> {
    sample.more_if(sample.is_hurried())?;
    let delimiters = options.delimiter.map_or(DELIMITERS.to_vec(), |letter| vec![letter]);
    let candidates = (delimiters.into_iter().rev())
        .map(|letter| Candidate::new(Reading::Delimited(letter), sample, options));
    let score = |candidate: &Candidate| {
        let width = usual_width(&candidate.lines).unwrap_or(0);
        let regular = candidate.lines.iter().filter(|line| line.fields.len() == width).count();
        (
            width >= options.names(Role::Plot).len(),
            named_line(candidate, options).is_some(),
            regular,
        )
    };
    let candidate = candidates.max_by_key(score).filter(|candidate| score(candidate).0);
    let candidate = candidate.ok_or_else(|| {
        let fields = options.names(Role::Plot).len();
        message![
            Setting::Long,
            format!(" needs records, but the lines have fewer than {fields} fields")
        ]
    })?;

    let (lines, width) = (&candidate.lines[..], usual_width(&candidate.lines).unwrap_or(0));
    let is_wide =
        |line: &SampleLine| line.fields.len() + 1 >= width && filled(&line.fields).count() > 2;
    let named = named_line(&candidate, options);
    let first = named.or(lines.iter().take(MOST_TOP_LINES).position(is_wide)).unwrap_or(0);
    let has_header =
        options.header.unwrap_or_else(|| named.is_some() || is_header(&lines[first..]));
    let mut names = Vec::new();
    if has_header {
        // R writes no name above its row labels.
        names.extend((lines[first].fields.len() + 1 == width).then(String::new));
        names.extend(lines[first].fields.iter().map(|name| name.to_string()));
    }
    let body = &lines[first + usize::from(has_header)..];
    let (record, selection) = choose_fields(&candidate, names, body, 1, options)?;

    let fields = || std::iter::once(&selection.answer).chain(selection.paths_of(Role::Plot));
    let is_plot = |line: &&SampleLine| {
        fields().all(|path| line.fields.get(path.column()).is_some_and(|text| !text.is_empty()))
    };
    if let Some(plot) = lines[..first].iter().rfind(is_plot) {
        let line = text::lines(&candidate.bytes[..plot.next]).count() as u64;
        let text = quote(&plot.fields.join(" "));
        let message =
            format!("line {line} fills the fields of a plot, but stands above the table: {text}");
        return Err(NoPlan::Refusal(Unreadable {
            message: message.into(),
            hint: Some(Hint::Skip(line)),
        }));
    }
    let end = if has_header { lines[first].next } else { lines[first].start };
    let preamble = candidate
        .preamble(end, options, |index| if index < first { Reason::Title } else { Reason::Header });
    let layout = Lines { order: 0, form: LineForm::Fields(record) };
    Ok(Found::of_records(layout, selection, preamble))
}

/// Which of the first lines has the most of the names that the user gave.
fn named_line(candidate: &Candidate, options: &Options) -> Option<usize> {
    let names = options.names(Role::Plot).iter().filter(|name| !is_number(name));
    let names = Vec::from_iter(names.map(|name| name.trim().to_lowercase()));
    let found = |line: &SampleLine| {
        line.fields.iter().filter(|field| names.contains(&field.to_lowercase())).count()
    };
    let counts = candidate.lines.iter().take(MOST_TOP_LINES).map(found).enumerate().rev();
    counts.max_by_key(|&(_, count)| count).filter(|&(_, count)| count > 0).map(|(line, _)| line)
}

/// Whether the first line is words that its columns never hold again, as a plot's row or column would be.
fn is_header(lines: &[SampleLine]) -> bool {
    let Some((first, rest)) = lines.split_first() else { return false };
    first.fields.iter().enumerate().filter(|(_, name)| !name.is_empty()).all(|(place, name)| {
        !is_number(name) && rest.iter().all(|line| line.fields.get(place) != Some(name))
    })
}
