//! Tells whether each line holds a whole grid, and if so where in the line it is.

use std::borrow::Cow;

use gridcheck_common::number::is_number;
use gridcheck_common::packed::{self, MAX_PACKED_ORDER, resembles_grid};
use gridcheck_common::{Cells, MAX_ORDER, commonest};

use super::{Fields, Layout, Shape, record, unpadded};
use crate::input::detect::{self, Doubt, Kind, Preamble, either_reading, line_order};
use crate::input::fields::{self, Field};
use crate::input::passed::Passed;
use crate::input::sample::Sample;
use crate::input::split::Splitter;
use crate::input::{Format, Options, text};

/// One way to read a line.
#[derive(Clone, Copy, PartialEq)]
enum Reading {
    Whole,
    Split(Splitter),
    Delimited(u8),
}

struct Record<'a> {
    line: u64,
    /// The byte and the number of lines at which the next record may start.
    next: (usize, u64),
    fields: Vec<Cow<'a, str>>,
    /// The order of each grid in it.
    orders: Vec<usize>,
    /// Its grids hold only the symbols of their order.
    fits: bool,
}

/// The sample as one reading sees it.
struct Trial<'a> {
    reading: Reading,
    records: Vec<Record<'a>>,
    asides: Vec<(u64, Passed)>,
    has_quotes: bool,
}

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
    // Of equal scores the first is kept, so a line of packed words is a grid and not a record.
    let score = |trial: &Trial| (trial.with_grids().count(), forced && trial.is_delimited());
    let best = trials.reduce(|best, trial| if score(&trial) > score(&best) { trial } else { best });
    let Some(trial) = best else { return Ok(None) };

    let found = trial.with_grids().count();
    let common = commonest(trial.with_grids().flat_map(|record| record.orders.iter().copied()));
    let rivals = trial
        .records
        .iter()
        .filter(|record| record.orders.is_empty() && is_mostly_digits(&record.fields));
    let order = match (common, trial.too_long_for_a_row()) {
        (Some(order), _)
            if forced || found + usize::from(trial.is_delimited()) > rivals.count() =>
        {
            order
        }
        (_, Some(len)) if options.order.is_none_or(|order| order <= MAX_PACKED_ORDER) => {
            (len + len.isqrt()).isqrt()
        }
        _ if options.format != Some(Format::Lines) => return Ok(None),
        _ => {
            sample.more_if(sample.hurried)?;
            options.order.ok_or_else(|| {
                format!("{}: no line holds a square number of cells", detect::no_grid())
            })?
        }
    };
    let area = order * order;
    let may_be_rows = match trial.reading {
        Reading::Whole => area <= MAX_PACKED_ORDER,
        Reading::Split(_) => area <= MAX_ORDER,
        Reading::Delimited(_) => false,
    };
    let lines = trial
        .records
        .iter()
        .filter(|r| !r.orders.is_empty() || is_mostly_digits(&r.fields))
        .count();
    if may_be_rows && options.format.is_none() {
        let most_fit = 2 * trial.with_grids().filter(|record| record.fits).count() > found;
        sample.more_if(lines <= area && (options.order.is_none() || !most_fit))?;
        match options.order {
            _ if lines != area || !sample.complete => {}
            None => return Err(either_reading(order).into()),
            Some(_) if !most_fit => return Ok(None),
            Some(_) => {}
        }
    }
    sample.more_if(sample.hurried && found == 0)?;
    Ok(Some(trial.into_layout(options.order.unwrap_or(order), options)?))
}

fn is_mostly_digits(fields: &[Cow<str>]) -> bool {
    let bytes = || {
        fields
            .iter()
            .flat_map(|field| field.bytes())
            .filter(|byte| byte.is_ascii_alphanumeric() || *byte == b'.')
    };
    let (digits, all) =
        (bytes().filter(|byte| !byte.is_ascii_alphabetic()).count(), bytes().count());
    2 * digits > all && text::count(&fields[0]).is_none_or(|count| fields.len() > 1 || count > 999)
}

impl<'a> Trial<'a> {
    fn new(reading: Reading, sample: Sample<'a>, options: &Options) -> Self {
        let bytes = sample.lines();
        let mut trial = Self {
            reading,
            records: Vec::new(),
            asides: Vec::new(),
            has_quotes: bytes.contains(&b'"'),
        };
        let (mut start, mut lines) = (0, 0);
        while start < bytes.len() {
            let (end, mut next) = text::line_at(bytes, start);
            let line = text::decode(&bytes[start..end]);
            let aside = text::aside(&line).filter(|_| {
                line.contains(' ')
                    || !(16..).contains(&line.len())
                    || line_order(line.len(), options).is_none()
            });
            let fields = match reading {
                _ if aside.is_some() => Vec::new(),
                Reading::Split(splitter) => match line {
                    Cow::Borrowed(line) => splitter.tokens(line, usize::MAX),
                    line => splitter
                        .tokens(&line, usize::MAX)
                        .into_iter()
                        .map(|t| t.into_owned().into())
                        .collect(),
                },
                // A packed grid is short, so a long line of numbers need not be split again and again.
                _ if line.len() > 8192 && !line.contains('"') && longest_word(&line) < 16 => {
                    vec![line]
                }
                _ => {
                    let Some((extent, fields)) = record::read(
                        bytes,
                        start,
                        trial.delimiter(),
                        sample.complete || bytes.ends_with(b"\r"),
                    ) else {
                        break;
                    };
                    next = extent.next;
                    fields
                }
            };
            let line = lines + 1;
            lines += text::lines(&bytes[start..next]).count() as u64;
            start = next;
            if let Some(kind) = aside {
                trial.asides.push((line, kind));
            } else if !fields.is_empty() {
                let (orders, fits) = trial.grids_in(&fields, options);
                trial.records.push(Record { line, next: (next, lines), fields, orders, fits });
            }
        }
        trial
    }

    fn delimiter(&self) -> Option<u8> {
        if let Reading::Delimited(byte) = self.reading { Some(byte) } else { None }
    }

    fn is_delimited(&self) -> bool {
        self.delimiter().is_some()
            && 2 * self.records.iter().filter(|r| r.fields.len() > 1).count() >= self.records.len()
    }

    fn with_grids(&self) -> impl Iterator<Item = &Record<'a>> {
        self.records.iter().filter(|record| !record.orders.is_empty())
    }

    fn grids_in(&self, fields: &[Cow<str>], options: &Options) -> (Vec<usize>, bool) {
        let alphabet = options.alphabet;
        // What the user has said stands in for the evidence of the symbols.
        let judged = |order: Option<usize>, fits: bool| {
            let asked = options.format == Some(Format::Lines) || options.order == order;
            (order.filter(|_| fits || asked).into_iter().collect(), fits)
        };
        match self.reading {
            Reading::Delimited(_) if fields.len() > 1 => (
                fields
                    .iter()
                    .filter_map(|field| packed::order_of(field, options.order, alphabet))
                    .collect(),
                true,
            ),
            Reading::Delimited(_) => (Vec::new(), false),
            Reading::Whole if fields[0].len() > 8192 => (Vec::new(), false),
            Reading::Whole => match packed::read(&fields[0], None, alphabet) {
                Ok(flat)
                    if flat.word > 0
                        || fields[0].contains(['\n', '['])
                            && !fields[0].contains('"')
                            && fields[0].matches(['\n', '[']).count() > 1 =>
                {
                    judged(
                        line_order(flat.cells.codes.len(), options),
                        flat.is_convincing(alphabet),
                    )
                }
                _ => (Vec::new(), false),
            },
            Reading::Split(_) => {
                let tokens = fields.to_vec();
                let area = tokens.len().isqrt().pow(2);
                let tokens = unpadded(
                    &tokens,
                    area,
                    tokens.len() == area + 1 && !tokens[area].is_empty() && area > 36,
                );
                let Some(order) = line_order(tokens.len(), options).filter(|_| fields.len() > 1)
                else {
                    return (Vec::new(), false);
                };
                let mut cells = Cells::default();
                tokens.iter().for_each(|token| alphabet.push(token, &mut cells));
                let is_words = !options.any_labels() && 2 * cells.words.len() > tokens.len();
                if is_words {
                    (Vec::new(), false)
                } else {
                    judged(Some(order), alphabet.fits(&cells, order))
                }
            }
        }
    }

    /// The usual length of the lines, if most are one word that is too long for a packed row.
    fn too_long_for_a_row(&self) -> Option<usize> {
        let is_long = |text: &str| {
            (MAX_PACKED_ORDER + 1..2 * MAX_PACKED_ORDER.pow(2)).contains(&text.len())
                && longest_word(text) == text.len()
        };
        let long: Vec<usize> = self
            .records
            .iter()
            .map(|r| &r.fields[0])
            .filter(|text| is_long(text))
            .map(|text| text.len())
            .collect();
        commonest(long.iter().copied()).filter(|_| 2 * long.len() >= self.records.len())
    }

    fn into_layout(self, order: usize, options: &Options) -> Result<detect::Layout, String> {
        let alphabet = options.alphabet;
        let is_grid = |text: &Cow<str>| resembles_grid(text, order, alphabet);
        let is_data =
            |record: &Record| !record.orders.is_empty() || record.fields.iter().any(is_grid);
        let top = self
            .records
            .iter()
            .take(2)
            .take_while(|record| !is_data(record) || self.counts_from_zero(record))
            .count();
        let body = &self.records[top..];
        let width = commonest(body.iter().map(|record| record.fields.len())).unwrap_or(1);
        let header = (0..top).find(|&index| self.is_header(index, width, body));
        let lone = self
            .records
            .first()
            .filter(|_| top > 0 && header != Some(0))
            .map(|first| first.fields.join(" "));
        let count = lone.as_deref().and_then(|text| text::count(text.trim()));
        let is_title = |text: &String| {
            !text::reports_failure(text) && (header.is_some() || names_a_grid(text))
        };
        let above = match (count, lone.filter(is_title)) {
            (Some(_), _) => Some(Passed::Number),
            (None, title) => title.map(|_| Passed::Title),
        };
        let header = header.filter(|&index| index == 0 || above.is_some());
        let kinds: Vec<Passed> = above.into_iter().chain(header.map(|_| Passed::Header)).collect();
        let (bytes, lines) =
            kinds.len().checked_sub(1).map_or((0, 0), |last| self.records[last].next);
        let mut passed: Vec<(u64, Passed)> =
            self.records.iter().map(|record| record.line).zip(kinds.iter().copied()).collect();
        passed.extend(self.asides.iter().filter(|&&(line, _)| line <= lines));
        passed.sort_unstable();

        let names: Vec<String> = header.map_or(Vec::new(), |at| {
            self.records[at].fields.iter().map(|f| f.to_string()).collect()
        });
        let body = &self.records[kinds.len()..];
        let shape = match self.reading {
            Reading::Split(splitter) => {
                let labelled = width == order * order + 1
                    && body.iter().all(|r| r.fields.last().is_some_and(|f| !f.is_empty()));
                if labelled && !names.first().is_some_and(|name| !is_number(name)) {
                    return Err(format!(
                        "the lines have {width} cells, which is one more than a grid of order {order}"
                    ));
                }
                Shape::Split { splitter, labelled }
            }
            _ => {
                let most = body
                    .iter()
                    .map(|record| record.fields.len())
                    .max()
                    .unwrap_or(1)
                    .max(names.len());
                let mut fields: Vec<Field> =
                    (0..most).map(|index| Field::named(names.get(index).cloned())).collect();
                for (index, field) in fields.iter_mut().enumerate() {
                    let texts = || body.iter().filter_map(|record| record.fields.get(index));
                    // A short id may pass for a tiny grid now and then.
                    let tiny = texts()
                        .filter(|text| packed::order_of(text, Some(order), alphabet).is_some());
                    field.holds_grid =
                        most == 1 || texts().any(is_grid) || 2 * tiny.count() > body.len();
                    texts().for_each(|text| fields::sample_text(field, text, order, alphabet));
                }
                let choice = fields::choose(&fields, options)?;
                let usual = if names.is_empty() { width } else { names.len() };
                let width = usual.max(choice.grid.max(choice.givens.unwrap_or(0)) + 1);
                Shape::Fields(Fields {
                    delimiter: self.delimiter(),
                    spans_lines: self.delimiter().is_some() || self.has_quotes,
                    width,
                    names,
                    choice,
                })
            }
        };
        Ok(detect::Layout::new(
            Kind::Lines(Layout { order, shape, count }),
            Preamble { bytes, lines, passed },
        ))
    }

    /// Whether a line is the header that pandas writes for columns without names.
    fn counts_from_zero(&self, record: &Record) -> bool {
        let names = record.fields.iter().skip_while(|name| name.is_empty());
        let is_tiny_grid = matches!(self.reading, Reading::Split(_)) && record.fits;
        !is_tiny_grid
            && names.clone().next().is_some()
            && names.zip(0..).all(|(name, index)| *name == index.to_string())
    }

    /// Whether a line without a grid is a header, and not a record whose grid is missing.
    fn is_header(&self, index: usize, width: usize, body: &[Record]) -> bool {
        let record = &self.records[index];
        let names = || record.fields.iter().enumerate().filter(|(_, name)| !name.is_empty());
        let is_name = |(column, name): (usize, &Cow<str>)| {
            !is_number(name) && !body.iter().any(|record| record.fields.get(column) == Some(name))
        };
        let is_telling = names().any(|(_, name)| names_a_grid(name));
        let is_plain = names().count() > 1
            && names().count() + 1 >= width
            && names().all(|(_, name)| !name.contains(' ') && !text::reports_failure(name));
        let fails = width == 1 && text::reports_failure(&record.fields[0]);
        let is_wide = record.fields.len() >= width
            && (width == 1
                || names().count() > 1
                || names().count() + 1 == width && record.fields[0].is_empty()
                || body
                    .iter()
                    .all(|r| r.fields.len() < 2 || r.fields[1..].iter().all(|f| f.is_empty())));
        record.fields.len() >= width && self.counts_from_zero(record) && width > 1
            || is_wide && names().all(is_name) && (is_telling || is_plain) && !fails
    }
}

fn names_a_grid(text: &str) -> bool {
    const WORDS: [&str; 13] = [
        "puzzle",
        "quiz",
        "question",
        "solution",
        "answer",
        "prediction",
        "output",
        "result",
        "grid",
        "board",
        "sudoku",
        "square",
        "matri",
    ];
    let text = text.to_lowercase();
    WORDS.iter().any(|word| text.contains(word))
}

fn longest_word(text: &str) -> usize {
    let words = text.as_bytes().split(|&byte| b" \t,;:|\"".contains(&byte));
    words.map(<[u8]>::len).max().unwrap_or(0)
}
