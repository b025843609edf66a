//! Reads any one record, clean or damaged.

use std::borrow::Cow;

use gridcheck_common::number::is_rounded_grid;
use gridcheck_common::packed::{self, resembles_grid};
use gridcheck_common::{Cells, Grid, counted, quote};

use super::{Fields, Lines, Shape, aside, record, unpadded};
use crate::input::batch::Batch;
use crate::input::passed::Passed;
use crate::input::reader::Chunk;
use crate::input::split::Splitter;
use crate::input::{fields, text};

/// A grid and its puzzle, or the reason why the record has none.
type Parsed = Result<(Cells, Option<Cells>), String>;

impl Lines<'_> {
    /// Reads the record at `start`, and returns the start of the next.
    pub(super) fn general(
        &self,
        chunk: Chunk,
        start: usize,
        line: u64,
        batch: &mut Batch,
    ) -> usize {
        let (end, mut next) = text::line_at(chunk.bytes, start);
        let first_line = text::decode(&chunk.bytes[start..end]);
        let is_padding = |delimiter: u8| {
            first_line.bytes().all(|byte| byte == delimiter).then_some(Passed::Padding)
        };
        let padding = || {
            if let Shape::Fields(fields) = &self.layout.shape {
                is_padding(fields.delimiter?)
            } else {
                None
            }
        };
        let aside = aside(&first_line, self.layout.order).or_else(padding);
        let parsed = match &self.layout.shape {
            _ if aside == Some(Passed::Blank) => Err(String::new()),
            Shape::Split { splitter, labelled } => self.split(&first_line, *splitter, *labelled),
            Shape::Fields(layout) => match record::read(
                if layout.spans_lines { chunk.bytes } else { &chunk.bytes[..next] },
                start,
                layout.delimiter,
                true,
            ) {
                Some((extent, fields)) if !extent.is_damaged => {
                    next = extent.next;
                    let unfinished = chunk.is_last && extent.end == chunk.bytes.len();
                    self.fields(layout, &fields, unfinished)
                }
                _ => Err("a quote is not closed within the limit of 16 MiB for a field".into()),
            },
        };
        // A blank may be `#` or `-`, so what reads as a whole record is one.
        let is_record = parsed.is_ok() && !first_line.contains(' ');
        match (aside.filter(|_| !is_record), parsed) {
            (Some(kind), _) => batch.passed.push((line, kind)),
            (None, Err(message)) => batch.push_error(line, message),
            (None, Ok((cells, givens))) => {
                let square = |cells| Grid::square(cells, self.layout.order);
                batch.push_grid(
                    line,
                    &mut square(cells),
                    givens.map(square).as_mut(),
                    self.options.alphabet,
                );
            }
        }
        next
    }

    fn split(&self, line: &str, splitter: Splitter, labelled: bool) -> Parsed {
        let area = self.layout.order * self.layout.order;
        let tokens = splitter.tokens(line, area + 2);
        let cells = unpadded(&tokens, area, labelled);
        if tokens.iter().any(|token| token.len() > text::MAX_TOKEN) {
            return Err(text::TOKEN_LIMIT.into());
        }
        if splitter.bracketed && line.contains('[') != line.contains(']') {
            return Err("a bracket is not closed".into());
        }
        if cells.len() != area {
            let count =
                if cells.len() > area { "more cells".into() } else { counted(cells.len(), "cell") };
            return Err(format!("the line has {count}, not {area}: {}", quote(line)));
        }
        let mut grid = Cells::default();
        cells.iter().for_each(|token| self.options.alphabet.push(token, &mut grid));
        Ok((grid, None))
    }

    fn fields(&self, layout: &Fields, fields: &[Cow<str>], unfinished: bool) -> Parsed {
        let (order, alphabet) = (self.layout.order, self.options.alphabet);
        if fields.iter().any(|field| field.len() > text::MAX_TOKEN) {
            return Err(text::TOKEN_LIMIT.into());
        }
        let grid = |index: usize| {
            let name = || {
                layout
                    .delimiter
                    .map_or("the line".into(), |_| format!("field {}", layout.title(index)))
            };
            match fields.get(index).filter(|text| !text.is_empty()) {
                None => Err(format!("{} is missing or empty", name())),
                Some(text)
                    if text.len() != order * order && is_rounded_grid(text, order * order) =>
                {
                    Err(format!(
                        "{} was saved as a number, {}; save that column as text",
                        name(),
                        quote(text)
                    ))
                }
                Some(text) => packed::read(text, Some(order), alphabet)
                    .map(|flat| flat.cells)
                    .map_err(|why| format!("{} {why}: {}", name(), quote(text))),
            }
        };
        let parsed = (grid(layout.choice.grid)?, layout.choice.givens.map(grid).transpose()?);
        if unfinished && fields.len() < layout.names.len() {
            return Err(format!(
                "the input ends after {} of the record",
                counted(fields.len(), "field")
            ));
        }
        // A stray delimiter shifts the fields, and could put a stored solution in the answer's place.
        let has_extra = fields.iter().skip(layout.width).any(|field| !field.is_empty());
        let is_shifted = has_extra && layout.delimiter != Some(b' ') && !layout.names.is_empty();
        if is_shifted && layout.choice.by_user && layout.choice.grid > 0 {
            return Err(format!(
                "the record has {}, not {}",
                counted(fields.len(), "field"),
                layout.width
            ));
        }
        let is_suspect = |&index: &usize| {
            !layout.choice.by_user
                && !layout.is_checked(index)
                && resembles_grid(&fields[index], order, alphabet)
        };
        match (0..fields.len()).find(is_suspect) {
            Some(index) => Err(fields::unchecked_grid(&layout.title(index))),
            None => Ok(parsed),
        }
    }
}
