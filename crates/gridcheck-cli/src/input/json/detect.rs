//! Tells whether a source is JSON, whether it has a value a line, and which fields to read.

use gridcheck_common::number::is_rounded_grid;
use gridcheck_common::{commonest, packed};

use super::lexer::{Lexer, whole_tokens};
use super::list::is_flat_grid;
use super::parser::Parser;
use super::records::holds_grid;
use super::{Layout, Level, Sink, Value, could_hold_cells};
use crate::input::detect::{Doubt, Preamble, either_reading};
use crate::input::fields::{self, Field, Role};
use crate::input::numbers::Numbers;
use crate::input::passed::Passed;
use crate::input::reader::Piece;
use crate::input::sample::Sample;
use crate::input::{Format, Options, text};

/// Where the JSON starts, if brackets come first, or after one title or the name of a variable.
pub fn start(sample: Sample, options: &Options) -> Result<Option<Preamble>, Doubt> {
    let forced = (options.format == Some(Format::Json)).then(Preamble::default);
    let mut preamble = Preamble::default();
    let mut has_title = false;
    for (line, next) in text::lines(sample.bytes) {
        let front = text::decode(&line[..line.len().min(200)]);
        let is_declaration = |&at: &usize| {
            !line[..at].iter().any(|byte| b"\"'{(#%".contains(byte))
                && line[0].is_ascii_alphabetic()
                && !could_hold_cells(&line[..at])
        };
        let equals = line.iter().take(200).position(|&byte| byte == b'=').filter(is_declaration);
        if let Some(at) =
            equals.filter(|&at| opens(&text::decode(&line[at + 1..line.len().min(at + 200)])))
        {
            preamble.passed.push((preamble.lines + 1, Passed::Title));
            return Ok(Some(Preamble { bytes: preamble.bytes + at + 1, ..preamble }));
        }
        let kind = match text::aside(&front) {
            Some(kind) => kind,
            None if opens(&front) || front.trim_start().starts_with("/*") => {
                return Ok(Some(if has_title { preamble } else { Preamble::default() }));
            }
            None if has_title
                || text::reports_failure(&front)
                || front.contains(['[', '{', '"']) =>
            {
                return Ok(forced);
            }
            None if 2 * front.chars().filter(|letter| letter.is_alphabetic()).count()
                < front.trim().chars().count() =>
            {
                return Ok(forced);
            }
            None => Passed::Title,
        };
        has_title |= kind == Passed::Title;
        (preamble.bytes, preamble.lines) = (next, preamble.lines + 1);
        preamble.passed.extend((kind != Passed::Blank).then_some((preamble.lines, kind)));
    }
    sample.more_if(forced.is_some() || !has_title)?;
    Ok(forced)
}

fn opens(line: &str) -> bool {
    let line = text::trim(line);
    let name = line.split('(').next().unwrap_or_default();
    let is_call = line.contains('(')
        && ["array", "tensor", "matrix"].iter().any(|known| name.ends_with(known))
        && !name.contains(' ');
    let is_r_label = line.starts_with("[,") || line.starts_with("[1,]");
    // A heading such as [Puzzle], as in .sdk files.
    let is_heading = line.len() > 4
        && line
            .strip_prefix('[')
            .and_then(|rest| rest.strip_suffix(']'))
            .is_some_and(|name| name.chars().all(char::is_alphabetic));
    let is_tuple = line
        .strip_prefix('(')
        .is_some_and(|rest| rest.is_empty() || rest.trim_start().starts_with(['(', '[']));
    line.starts_with(['[', '{']) && !is_r_label && !is_heading
        || is_tuple
        || is_call
        || line.starts_with("vec![")
}

/// The values of a sample, whole.
#[derive(Default)]
struct Values(Vec<(u64, Value)>);

impl Sink for Values {
    fn streams<'k>(&self, _: impl Iterator<Item = Option<&'k str>>) -> bool {
        false
    }

    fn record(&mut self, line: u64, value: Value, _: usize) {
        self.0.push((line, value));
    }

    fn pass_over(&mut self, _: u64, _: Passed) {}
}

/// The values, whether the last was cut, and whether one of them spans lines.
fn parse(bytes: &[u8], by_line: bool, options: &Options) -> (Vec<(u64, Value)>, bool, bool) {
    let (mut piece, mut values) = (Piece::default(), Values::default());
    Lexer::new(bytes, by_line).run(
        options.level,
        Numbers::new(options.alphabet, Some(b',')),
        &mut piece,
        usize::MAX,
    );
    let mut parser = Parser::new(*options, by_line);
    // The reader reports a broken limit in its place.
    _ = parser.read(bytes, &piece.tokens, &piece.cells.codes, &mut values);
    let has_long_comment =
        piece.tokens.iter().any(|token| matches!(token, super::Token::Comment(1..)));
    let spans_lines = parser.spans_lines || has_long_comment;
    let is_cut = parser.close_all(&mut values);
    (values.0, is_cut, spans_lines)
}

/// `None` if each line is one row in brackets, which the reader of rows takes.
pub fn detect(sample: Sample, is_long: bool, options: &Options) -> Result<Option<Layout>, Doubt> {
    let bytes =
        if sample.complete { sample.bytes } else { &sample.bytes[..whole_tokens(sample.bytes)] };
    let (document, is_cut, spans_lines) = parse(bytes, false, options);
    let lines = parse(sample.lines(), true, options).0;
    let sound = lines
        .iter()
        .filter(|(_, value)| !matches!(value, Value::Damaged(_) | Value::Scalar(_)))
        .count();
    let is_continued =
        |(line, _): (&[u8], usize)| line.trim_ascii().ends_with(b",") || line.trim_ascii() == b"[";
    let continued = text::lines(sample.lines()).filter(|&line| is_continued(line)).count();
    let by_line =
        !spans_lines && sound > 0 && (!is_cut || 2 * sound >= lines.len() && continued < sound);
    let is_open = !by_line
        && is_cut
        && !is_long
        && (!sample.hurried || !document.iter().any(|(_, value)| has_record(value)));
    sample.more_if(is_open || document.is_empty())?;
    let values = if by_line { lines } else { document };

    let flat: Vec<_> = values
        .iter()
        .filter_map(|(_, value)| if let Value::Flat(cells) = value { Some(cells) } else { None })
        .collect();
    let only_flat = values
        .iter()
        .all(|(_, value)| matches!(value, Value::Flat(_) | Value::Scalar(_) | Value::Damaged(_)));
    if let Some(width) = commonest(flat.iter().map(|cells| cells.codes.len()))
        .filter(|_| by_line && only_flat && options.format.is_none())
    {
        if 2 * flat.iter().filter(|cells| is_flat_grid(cells, options)).count() <= flat.len()
            && width > 1
        {
            return Ok(None);
        }
        sample.more_if(options.order.is_none() && flat.len() <= width)?;
        if options.order.is_none() && sample.complete && flat.len() == width && width > 1 {
            return Err(either_reading(width.isqrt()).into());
        }
    }
    let has_failed = |(_, value): &(u64, Value)| {
        let is_failed = |(key, value): &(String, Value)| matches!(value, Value::Scalar(text) if fields::is_failed_grid(key, text));
        as_object(value).is_some_and(|fields| fields.iter().any(is_failed))
    };
    sample.more_if(sample.hurried && options.field.is_none() && values.iter().all(has_failed))?;
    let levels = levels(values.iter().map(|(_, value)| value).collect(), sample.complete, options);
    sample.more_if(levels.is_err() && (sample.hurried || is_cut))?;
    Ok(Some(Layout { by_line, levels: levels? }))
}

/// Whether a value that may be cut short holds an element that cannot be.
fn has_record(value: &Value) -> bool {
    matches!(value, Value::List(records) if !matches!(records[..], [] | [(_, Value::Object(_))]))
}

/// Chooses the fields of the outermost objects, and goes on inside the field if that holds objects.
fn levels(
    mut values: Vec<&Value>,
    complete: bool,
    options: &Options,
) -> Result<Vec<Level>, String> {
    let mut levels = Vec::new();
    loop {
        let objects: Vec<&[(String, Value)]> =
            leaves(&values).into_iter().filter_map(as_object).collect();
        if objects.is_empty() {
            return Ok(levels);
        }
        let mut keys: Vec<&str> = Vec::new();
        for (key, _) in objects.iter().copied().flatten() {
            if keys.len() < 1000 && !keys.contains(&&**key) {
                keys.push(key);
            }
        }
        let under = |key: &str| -> Vec<&Value> {
            objects
                .iter()
                .copied()
                .flatten()
                .filter(|(own, _)| own == key)
                .map(|(_, value)| value)
                .collect()
        };
        let all: Vec<&Value> = objects.iter().copied().flatten().map(|(_, value)| value).collect();
        let order = options
            .order
            .or(commonest(leaves(&all).into_iter().filter_map(|value| order_of(value, options))))
            .unwrap_or(9);
        let mut found: Vec<Field> =
            keys.iter().map(|key| field(key, &under(key), order, options)).collect();

        let wraps = |index: &usize| {
            found[*index].holds_grid
                && leaves(&under(keys[*index])).into_iter().any(|v| as_object(v).is_some())
        };
        let wrappers: Vec<usize> = (0..keys.len()).filter(wraps).collect();
        let named = [options.field, options.givens].into_iter().flatten();
        let named_here = named
            .clone()
            .any(|name| name.parse::<usize>().is_err() && fields::find(&found, name).is_ok());
        let is_alone = found.iter().filter(|field| field.holds_grid).count() == 1;
        if let [index] = wrappers[..]
            && !named_here
            && named.clone().next().is_some()
            && (is_alone || options.field.is_some())
        {
            levels.push(Level { grid: keys[index].into(), givens: None, by_user: true });
            values = under(keys[index]);
            continue;
        }
        // A long field may hide the later ones from the sample.
        for name in named.filter(|_| !complete && objects.len() == 1) {
            if fields::find(&found, name).is_err() {
                found.push(Field::named(Some(name.into())));
            }
        }
        let inner = Options { field: None, givens: None, role: Role::Alone, ..*options };
        let was_named = levels.iter().any(|level: &Level| level.givens.is_some())
            || options.field.is_some_and(|name| {
                levels.iter().any(|level| level.grid.eq_ignore_ascii_case(name))
            });
        let choice = fields::choose(&found, if was_named { &inner } else { options })?;
        let name = |index: usize| found[index].name.clone().unwrap_or_default();
        levels.push(Level {
            grid: name(choice.grid),
            givens: choice.givens.map(name),
            by_user: choice.by_user,
        });
        values = under(&name(choice.grid));
    }
}

fn as_object(value: &Value) -> Option<&[(String, Value)]> {
    if let Value::Object(fields) = value { Some(fields) } else { None }
}

/// The values, with each list of records replaced by its records.
fn leaves<'v>(values: &[&'v Value]) -> Vec<&'v Value> {
    let inside = |value: &&'v Value| match value {
        Value::List(records) => leaves(&records.iter().map(|(_, value)| value).collect::<Vec<_>>()),
        _ => vec![*value],
    };
    values.iter().flat_map(inside).collect()
}

fn order_of(value: &Value, options: &Options) -> Option<usize> {
    match value {
        Value::Scalar(text) => packed::order_of(text, None, options.alphabet),
        Value::Flat(cells) => is_flat_grid(cells, options).then(|| cells.codes.len().isqrt()),
        Value::Matrix(grid) => grid.order(),
        _ => None,
    }
}

fn field(key: &str, values: &[&Value], order: usize, options: &Options) -> Field {
    let mut field = Field::named(Some(key.into()));
    for value in leaves(values) {
        field.holds_grid |= holds_grid(value, order, options);
        if let Value::Scalar(text) = value {
            let is_tiny =
                order < 4 && packed::order_of(text, options.order, options.alphabet).is_some();
            field.holds_grid |= is_tiny || is_rounded_grid(text, order * order);
        }
        match value {
            Value::Scalar(text) => fields::sample_text(&mut field, text, order, options.alphabet),
            Value::Flat(cells) => field.count_blanks(cells),
            Value::Matrix(grid) => field.count_blanks(&grid.cells),
            _ => {}
        }
    }
    field
}
