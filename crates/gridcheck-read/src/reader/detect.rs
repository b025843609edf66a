//! Tells the format of a source, and has that format's detection make the plan.

use std::borrow::Cow;

use super::plan::{Layout, Plan};
use super::{delimiters, design};
use crate::cell::Symbols;
use crate::field::Selection;
use crate::format::found::Found;
use crate::format::preamble::Preamble;
use crate::format::{json, lines, log, npy, rows};
use crate::grid::evidence::DEFAULT_ORDER;
use crate::grid::line::look::{declared_delimiter, may_be_record, skip_reason};
use crate::grid::line::separator;
use crate::message::{Choice, Hint, Message, Reason, Setting, Unreadable, message};
use crate::options::{Format, Options, Role};
use crate::source::sample::{NO_GRID, NoPlan, Sample, Size};
use crate::source::{Source, binary};

#[cfg(feature = "parquet")]
use crate::format::parquet;

/// Leaves the source at its first record.
pub fn detect(source: &mut Source, options: &Options) -> Result<Plan, Unreadable> {
    let found = match options.format {
        #[cfg(feature = "parquet")]
        None if source.starts_with(parquet::MAGIC) && binary::is_binary(source) => {
            parquet::detect(source, options).map_err(Into::into).and_then(|found| match found {
                Some(found) => Ok(found.map(Layout::Parquet)),
                None => of_text(source, &Options { delimiter: Some(','), ..*options }),
            })
        }
        format if format == Some(Format::Npy) || source.starts_with(npy::MAGIC) => {
            npy::detect(source, options)
                .map_err(Into::into)
                .map(|array| Found::plain(Layout::Npy(array)))
        }
        _ => of_text(source, options),
    };
    let Found { layout, selection, preamble, hints } = found.map_err(|why| match source.end() {
        Some(Err(failure)) => failure.clone().into(),
        _ => why,
    })?;
    let has_fields = selection.is_some();
    let plan = Plan {
        layout,
        selection: selection.unwrap_or_else(|| Selection::whole_records(DEFAULT_ORDER)),
        preamble: preamble.skipped,
        lines_before: preamble.lines,
        count: preamble.count,
        header: [
            if source.has_byte_order_mark { "\u{feff}".as_bytes() } else { b"" },
            &preamble.header,
        ]
        .concat(),
        wrappers: source.wrappers.clone(),
        is_sheet: source.is_sheet,
        hints,
    };
    source.consume(preamble.bytes);
    if let Some(setting) = options.field_setting().filter(|_| !has_fields) {
        return Err(message![setting, format!(" needs records, but this holds {plan}")].into());
    }
    with_fitting_settings(plan, options).map_err(Into::into)
}

fn with_fitting_settings(plan: Plan, options: &Options) -> Result<Plan, Message> {
    match (&plan.layout, table_setting(options)) {
        (Layout::Log, None) => Ok(plan),
        (_, None) if options.extract_all => {
            Err(message![Setting::ExtractAll, format!(" is for text, but this holds {plan}")])
        }
        (Layout::Rows(_) | Layout::Lines(_), _) => Ok(plan),
        _ if options.extract
            && options.name(Role::Answer).is_none()
            && !matches!(plan.layout, Layout::Reply | Layout::Json(_)) =>
        {
            Err(message![
                Setting::Extract,
                " needs ",
                Setting::Field,
                format!(" here, since this holds {plan}")
            ])
        }
        (_, Some(choice)) => Err(message![
            choice,
            format!(" is for rows and delimited lines, but this holds {plan}")
        ]),
        (Layout::Json(_) | Layout::Reply, _) => Ok(plan),
        _ if options.skip > 0 => {
            Err(message![Setting::Skip, format!(" is for text, but this holds {plan}")])
        }
        _ => Ok(plan),
    }
}

/// A choice that the user has made, and that only a table of text can obey.
fn table_setting(options: &Options) -> Option<Choice> {
    let choices = [
        (Setting::Header.with("yes"), options.header == Some(true)),
        (Setting::RowLabels.with("yes"), options.row_labels == Some(true)),
        (Setting::Delimiter.into(), options.delimiter.is_some()),
    ];
    choices.into_iter().find_map(|(choice, is_given)| is_given.then_some(choice))
}

fn of_text(source: &mut Source, options: &Options) -> Result<Found<Layout>, Unreadable> {
    let preamble = Preamble::drop_leading_lines(source, options.skip);
    let mut size = Size::first(options.format.is_some() && options.order.is_some());
    loop {
        let sample = Sample::take(source, size);
        match of_sample(sample, options) {
            Err(NoPlan::NeedMoreInput(larger)) => size = larger,
            Err(NoPlan::Refusal(why)) => {
                let extract = || log::detect::would_help(sample, options).then_some(Hint::Extract);
                let hint = why.hint.or_else(|| design::hint(sample, options)).or_else(extract);
                return Err(Unreadable { hint, ..why });
            }
            Ok(mut found) => {
                let has_fields =
                    found.selection.as_ref().is_some_and(|selection| !selection.others.is_empty())
                        && matches!(found.layout, Layout::Json(_));
                // Once grids have been read, their cells tell more of the symbols than a sample does.
                let is_text = matches!(found.layout, Layout::Rows(_) | Layout::Lines(_));
                if let Some(hint) = is_text
                    .then(|| design::hint(sample, options))
                    .flatten()
                    .filter(|&hint| hint != Hint::Labels)
                {
                    found.hints = vec![hint];
                } else if !has_fields
                    && !options.extract_all
                    && log::detect::would_help(sample, options)
                {
                    found.hints.push(Hint::Extract);
                }
                return Ok(under(preamble, found));
            }
        }
    }
}

fn of_sample(sample: Sample, options: &Options) -> Result<Found<Layout>, NoPlan> {
    if let Some(refusal) = binary::refusal(sample.bytes, options.extract_all) {
        return Err(refusal.into());
    }
    if let Symbols::Listed(labels) = options.alphabet.symbols()
        && !labels.iter().all(|label| label.is_ascii())
        && std::str::from_utf8(sample.whole_lines()).is_err()
    {
        let why = message![
            "this text is not UTF-8, so it cannot match ",
            Setting::Symbols,
            "; save the file as UTF-8"
        ];
        return Err(why.into());
    }
    if options.extract_all {
        return Ok(Found::plain(Layout::Log));
    }
    if options.extract
        && options.name(Role::Answer).is_none()
        && !log::detect::holds_chats(sample, options)
    {
        log::detect::refuse_records(sample, options)?;
        return Ok(Found::plain(Layout::Reply));
    }
    if let Some(declared) = sample.lines().next().and_then(|line| declared_delimiter(&line)) {
        let mut preamble = Preamble::default();
        preamble.take_line(sample.bytes, Reason::Header);
        let rest = sample.after(preamble.bytes);
        let is_used = rest.lines().any(|line| line.contains(declared));
        let delimiter = options.delimiter.or(is_used.then_some(declared));
        let found = of_table(rest, &Options { delimiter, ..*options })?;
        return Ok(under(preamble, found));
    }
    // A delimited line may start with a bracket, and then a flag says what it is.
    let may_be_json =
        options.format.map_or(options.header != Some(true), |format| format == Format::Json);
    let preamble = may_be_json.then(|| json::start(sample, options)).transpose()?.flatten();
    // So does a prefix such as `[INFO]`.
    let has_prefix =
        || rows::prefix(sample, options).is_some_and(|prefix| prefix.starts_with_bracket());
    let Some(preamble) = preamble.filter(|_| !has_prefix()) else {
        return of_table(sample, options);
    };
    match json::detect(sample.after(preamble.bytes), preamble.ends_in_name, options)? {
        Some((json, selection)) => {
            // A number that is the grids' order is their size, and says nothing of their count.
            let count = preamble.count.filter(|&count| count != selection.usual_order as u64);
            Ok(Found::of_records(Layout::Json(json), selection, Preamble { count, ..preamble }))
        }
        None => of_table(sample, options),
    }
}

/// Text with a row, a grid or a record on each line.
fn of_table(sample: Sample, options: &Options) -> Result<Found<Layout>, NoPlan> {
    let is_content = |line: &Cow<str>| skip_reason(line).is_none();
    let content: Vec<Cow<str>> = sample.lines().filter(is_content).collect();
    sample.more_if(content.len() < if sample.is_hurried() { 1 } else { 3 })?;
    if content.is_empty() && !sample.is_complete {
        // The first line is longer than any sample. Reading it names the limit that it breaks.
        return Ok(Found::plain(Layout::Rows(rows::of_long_line(sample, options))));
    }
    if sample.bytes.trim_ascii().is_empty() {
        return Err(String::from("no grid: the input is empty").into());
    }
    if options.name(Role::Plot).is_some() {
        return lines::plots::detect(sample, options).map(|found| found.map(Layout::Lines));
    }
    let splitter = separator::detect(&content, options);
    let may_be_lines = !content.is_empty() || sample.lines().any(|line| may_be_record(&line));
    // A rectangle's rows may hold a square number of cells.
    let are_rows =
        options.rectangle && options.format.is_none() && options.name(Role::Answer).is_none();
    let are_rows =
        are_rows || options.format == Some(Format::Rows) || rows::is_drawn(sample, options);
    if !are_rows
        && may_be_lines
        && let Some(mut found) = lines::detect(sample, splitter, options)?
    {
        let is_bare =
            found.selection.as_ref().is_some_and(|selection| selection.answer.steps.is_empty());
        if is_bare && found.hints.is_empty() {
            found.hints.extend(delimiters::hint_for_records(&content, options));
        }
        return Ok(found.map(Layout::Lines));
    }
    if content.is_empty() {
        return Err(String::from(NO_GRID).into());
    }
    log::detect::refuse_remarks(sample, options)?;
    let other_delimiter = delimiters::hint_for_rows(&content, splitter, options)
        .or_else(|| delimiters::hint_for_records(&content, options));
    match (rows::detect(sample, options), other_delimiter) {
        (Err(NoPlan::Refusal(why)), Some(hint)) => {
            Err(NoPlan::Refusal(Unreadable { hint: Some(hint), ..why }))
        }
        (found, other_delimiter) => {
            let (layout, skip) = found?;
            let hints = other_delimiter.into_iter().chain(skip.map(Hint::Skip)).collect();
            Ok(Found { hints, ..Found::plain(Layout::Rows(layout)) })
        }
    }
}

/// Puts earlier lines above what was found, which moves every line number that it holds.
fn under(mut above: Preamble, mut found: Found<Layout>) -> Found<Layout> {
    if let Layout::Rows(rows) = &mut found.layout {
        let headings = rows.headings.titles.iter_mut().chain(&mut rows.headings.numbers);
        headings.for_each(|heading| heading.line += above.lines);
    }
    for hint in &mut found.hints {
        if let Hint::Skip(line) = hint {
            *line += above.lines;
        }
    }
    above.append(&found.preamble);
    Found { preamble: above, ..found }
}
