//! Decides the layout of a source, once, from a sample. `docs/formats.md` states the rules.

use std::borrow::Cow;

use gridcheck_common::{Symbols, counted};

use super::passed::Passed;
use super::reader::Reader;
use super::sample::Sample;
use super::source::{Source, read_failure};
use super::{Format, Options, binary, json, lines, npy, rows, split, text};

#[derive(Debug)]
pub struct Layout {
    pub kind: Kind,
    pub preamble: Preamble,
    /// What the bytes came in, such as "gzip".
    wrappers: Vec<&'static str>,
}

#[derive(Debug)]
pub enum Kind {
    Json(json::Layout),
    Rows(rows::Layout),
    Lines(lines::Layout),
    Npy(npy::Layout),
}

/// What comes before the first record, and is not given to the reader.
#[derive(Debug, Default)]
pub struct Preamble {
    pub bytes: usize,
    pub lines: u64,
    pub passed: Vec<(u64, Passed)>,
}

/// Why a sample gives no layout.
pub enum Doubt {
    NeedMore,
    Refuse(String),
}

impl From<String> for Doubt {
    fn from(message: String) -> Self {
        Self::Refuse(message)
    }
}

impl Sample<'_> {
    /// Asks for a longer sample if the question is still open and there is more to see.
    pub fn more_if(&self, unsure: bool) -> Result<(), Doubt> {
        if unsure && self.can_grow { Err(Doubt::NeedMore) } else { Ok(()) }
    }
}

pub fn detect(source: &mut Source, options: &Options) -> Result<Layout, String> {
    let found = if options.format == Some(Format::Npy) || source.starts_with(npy::MAGIC) {
        npy::detect(source, options)
    } else {
        let hurried = options.format.is_some() && options.order.is_some();
        let settled =
            (0..).find_map(|step| match of_text(Sample::take(source, step, hurried), options) {
                Err(Doubt::NeedMore) => None,
                Err(Doubt::Refuse(message)) => Some(Err(message)),
                Ok(layout) => Some(Ok(layout)),
            });
        settled.unwrap_or_else(|| Err(no_grid()))
    };
    let layout = found.map_err(|message| match &source.end {
        Some(Err(error)) => read_failure(error),
        _ => message,
    })?;
    let has_fields = match &layout.kind {
        Kind::Json(json) => json.has_fields(),
        Kind::Lines(lines) => lines.has_fields(),
        Kind::Rows(_) | Kind::Npy(_) => false,
    };
    if !has_fields && (options.field.is_some() || options.givens.is_some()) {
        return Err(format!(
            "--field and --givens need records, but this holds {}",
            layout.describe()
        ));
    }
    Ok(Layout { wrappers: source.wrappers.clone(), ..layout })
}

fn of_text(sample: Sample, options: &Options) -> Result<Layout, Doubt> {
    if let Some(refusal) = binary::refusal(sample.bytes) {
        return Err(refusal.into());
    }
    let mut bracketed = false;
    if matches!(options.format, None | Some(Format::Json))
        && let Some(preamble) = json::start(sample, options)?
    {
        let rest = Sample { bytes: &sample.bytes[preamble.bytes..], ..sample };
        match json::detect(rest, sample.is_long(), options)? {
            Some(json) => return Ok(Layout::new(Kind::Json(json), preamble)),
            None => bracketed = true,
        }
    }
    let all: Vec<Cow<str>> =
        text::lines(sample.lines()).map(|(line, _)| text::decode(line)).collect();
    let content: Vec<Cow<str>> =
        all.iter().filter(|line| text::aside(line).is_none()).cloned().collect();
    sample.more_if(content.len() < if sample.hurried { 1 } else { 3 })?;
    if content.is_empty() {
        return Err(match sample.complete {
            true if sample.bytes.trim_ascii().is_empty() => "no grid: the input is empty".into(),
            true => no_grid(),
            // The reader names the limit that so long a line breaks.
            false => {
                return Ok(Layout::new(rows::of_long_line(sample, options), Preamble::default()));
            }
        }
        .into());
    }
    let in_brackets = |line: &&Cow<str>| {
        text::trim(line).starts_with('[') && !line.contains(",]") && !line.contains("[,")
    };
    bracketed |= 2 * content.iter().filter(in_brackets).count() > content.len();
    let splitter = split::detect(&content, !options.alphabet.is_numeric(), bracketed);
    if options.format != Some(Format::Rows)
        && let Some(layout) = lines::detect(sample, splitter, options)?
    {
        return Ok(layout);
    }
    let kind = Kind::Rows(rows::detect(sample, &all, splitter, options)?);
    Ok(Layout::new(kind, Preamble::default()))
}

pub fn no_grid() -> String {
    "no grid was found".into()
}

/// The refusal for exactly N² lines of N² cells.
pub fn either_reading(order: usize) -> String {
    let area = order * order;
    format!(
        "these {} of {area} cells could be {area} grids of order {order} or one of order {area}; \
         say which with --order {order} or --order {area}",
        counted(area, "line")
    )
}

/// Whether cells of this count can be a whole grid on a line, and of what order.
///
/// Lines of 4 or 9 cells are rows, unless the user has said otherwise.
pub fn line_order(cells: usize, options: &Options) -> Option<usize> {
    let order = gridcheck_common::square_root(cells)?;
    let asked = options.order == Some(order) || options.format == Some(Format::Lines);
    let plausible = order >= 4 && options.order != Some(cells);
    (asked && (order > 1 || options.format == Some(Format::Lines)) || plausible).then_some(order)
}

impl Options<'_> {
    pub(super) fn any_labels(&self) -> bool {
        *self.alphabet.symbols() == Symbols::Any
    }
}

impl Layout {
    pub(super) fn new(kind: Kind, preamble: Preamble) -> Self {
        Self { kind, preamble, wrappers: Vec::new() }
    }

    pub fn describe(&self) -> String {
        let kind = match &self.kind {
            Kind::Json(json) => json.describe(),
            Kind::Rows(rows) => rows.describe(),
            Kind::Lines(lines) => lines.describe(),
            Kind::Npy(npy) => npy.describe(),
        };
        if self.wrappers.is_empty() {
            kind
        } else {
            format!("{kind} ({})", self.wrappers.join(", "))
        }
    }

    pub fn reader<'a>(&'a self, options: Options<'a>) -> Box<dyn Reader + 'a> {
        match &self.kind {
            Kind::Json(layout) => Box::new(json::Json::new(layout, options)),
            Kind::Rows(layout) => Box::new(rows::Rows::new(layout, options)),
            Kind::Lines(layout) => Box::new(lines::Lines::new(layout, options)),
            Kind::Npy(layout) => Box::new(npy::Npy { layout, options }),
        }
    }
}
