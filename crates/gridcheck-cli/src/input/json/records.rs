//! Turns parsed values into the records of a batch.

use gridcheck_common::packed::{self, resembles_grid};
use gridcheck_common::{Cells, Code, Grid, MAX_ORDER, counted, quote, square_root};

use super::list::is_flat_grid;
use super::{Level, Sink, Value};
use crate::input::batch::Batch;
use crate::input::fields::unchecked_grid;
use crate::input::passed::Passed;
use crate::input::{Options, order_limit};

pub struct Records<'a> {
    pub levels: &'a [Level],
    pub options: &'a Options<'a>,
    pub batch: &'a mut Batch,
}

impl Sink for Records<'_> {
    fn streams<'k>(&self, keys: impl Iterator<Item = Option<&'k str>>) -> bool {
        let is_read_alone = |(depth, key): (usize, Option<&str>)| {
            self.levels
                .get(depth)
                .is_some_and(|level| Some(&*level.grid) == key && level.givens.is_none())
        };
        keys.enumerate().all(is_read_alone)
    }

    fn needs<'k>(
        &self,
        keys: impl Iterator<Item = Option<&'k str>>,
        record: &Value,
        kept: usize,
    ) -> bool {
        let is_read = |(key, level): (Option<&str>, &Level)| {
            key == Some(&*level.grid) || key == level.givens.as_deref()
        };
        // Of a field that is not checked, all that matters is whether it holds a grid.
        keys.zip(self.levels).all(is_read) || kept == 0 && holds_grid(record, 9, self.options)
    }

    fn record(&mut self, line: u64, value: Value, depth: usize) {
        match value {
            Value::Streamed => {}
            Value::List(records) => {
                records.into_iter().for_each(|(line, value)| self.record(line, value, depth))
            }
            Value::Object(fields) => {
                if let Err(why) = self.object(line, fields, depth) {
                    self.batch.push_error(line, why);
                }
            }
            value => match self.grid(value) {
                Ok(mut grid) => self.batch.push_grid(line, &mut grid, None, self.options.alphabet),
                Err(why) => self.batch.push_error(line, why),
            },
        }
    }

    fn square(&mut self, line: u64, codes: &[Code], order: usize) {
        if !self.batch.push_plain(line, order, codes, None) {
            let cells = Cells { codes: codes.into(), ..Cells::default() };
            self.record(line, Value::Matrix(Grid::square(cells, order)), 0);
        }
    }

    fn pass_over(&mut self, line: u64, kind: Passed) {
        self.batch.passed.push((line, kind));
    }
}

impl Records<'_> {
    fn object(
        &mut self,
        line: u64,
        mut fields: Vec<(String, Value)>,
        depth: usize,
    ) -> Result<(), String> {
        let level = self
            .levels
            .get(depth)
            .ok_or("an object stands where the start of the input has grids")?;
        let mut take = |name: &String| match fields.iter().position(|(key, _)| key == name) {
            Some(at) => Ok(fields.swap_remove(at).1),
            None => Err(format!("field {} is missing", quote(name))),
        };
        let (answer, puzzle) = (take(&level.grid)?, level.givens.as_ref().map(take).transpose()?);
        if let Some((key, _)) =
            fields.iter().find(|(_, value)| !level.by_user && holds_grid(value, 9, self.options))
        {
            return Err(unchecked_grid(&quote(key)));
        }
        match (answer, puzzle) {
            (answer @ (Value::List(_) | Value::Object(_) | Value::Streamed), None) => {
                self.record(line, answer, depth + 1)
            }
            (Value::List(answers), Some(Value::List(puzzles)))
                if answers.len() != puzzles.len() =>
            {
                return Err(format!(
                    "there are {} for {}",
                    counted(answers.len(), "answer"),
                    counted(puzzles.len(), "puzzle")
                ));
            }
            (Value::List(answers), Some(Value::List(puzzles))) => {
                for ((line, answer), (_, puzzle)) in answers.into_iter().zip(puzzles) {
                    self.pair(line, level, answer, Some(puzzle));
                }
            }
            // Several tries at one puzzle.
            (Value::List(answers), puzzle) => answers
                .into_iter()
                .for_each(|(line, answer)| self.pair(line, level, answer, puzzle.clone())),
            (answer, puzzle) => self.pair(line, level, answer, puzzle),
        }
        Ok(())
    }

    fn pair(&mut self, line: u64, level: &Level, answer: Value, puzzle: Option<Value>) {
        let named = |name: &str, why| format!("field {}: {why}", quote(name));
        let answer = self.grid(answer).map_err(|why| named(&level.grid, why));
        let puzzle = puzzle.map(|puzzle| {
            self.grid(puzzle).map_err(|why| named(level.givens.as_deref().unwrap_or_default(), why))
        });
        match answer.and_then(|answer| Ok((answer, puzzle.transpose()?))) {
            Ok((mut answer, mut puzzle)) => {
                self.batch.push_grid(line, &mut answer, puzzle.as_mut(), self.options.alphabet)
            }
            Err(why) => self.batch.push_error(line, why),
        }
    }

    #[inline]
    fn grid(&self, value: Value) -> Result<Grid, String> {
        let cells = match value {
            Value::Matrix(grid) => return Ok(grid),
            Value::Flat(cells) => cells,
            Value::Scalar(text) => {
                let flat = packed::read(&text, None, self.options.alphabet)
                    .map_err(|why| format!("{} {why}", quote(&text)))?;
                // A short word, such as "fail", has a square length by chance.
                let is_grid = match (flat.order(), flat.is_convincing(self.options.alphabet)) {
                    (order @ 4.., fits) => {
                        fits || resembles_grid(&text, order, self.options.alphabet)
                    }
                    (order, fits) => fits && (order > 1 || self.options.order == Some(1)),
                };
                if !is_grid {
                    return Err(format!("{} is not a grid", quote(&text)));
                }
                flat.cells
            }
            Value::Odd(why) | Value::Damaged(why) => return Err(why),
            Value::List(_) | Value::Object(_) | Value::Streamed => {
                return Err("it holds a list or an object, not one grid".into());
            }
        };
        match (square_root(cells.codes.len()), cells.codes.len()) {
            (Some(order), _) if order <= MAX_ORDER => Ok(Grid::square(cells, order)),
            (_, 0) => Err("an empty list holds no grid".into()),
            (_, count) if count > MAX_ORDER => {
                Err(format!("a list of {count} cells is no flat grid; as a row, {}", order_limit()))
            }
            (_, count) => Err(format!(
                "a list of {} is no grid, since that is not a square number",
                counted(count, "cell")
            )),
        }
    }
}

/// Whether a field holds a grid, a list of grids or a damaged one, among grids of about this order.
pub fn holds_grid(value: &Value, order: usize, options: &Options) -> bool {
    match value {
        Value::Scalar(text) => resembles_grid(text, order, options.alphabet),
        Value::Flat(cells) => {
            let is_damaged_grid = cells.codes.len()
                >= (order * order / 2).max(packed::SHORTEST_TRACE)
                && options.alphabet.fits(cells, order);
            is_flat_grid(cells, options) || is_damaged_grid
        }
        Value::Matrix(grid) => {
            2 * grid.cells.words.len() < grid.cells.codes.len()
                || grid.order().is_some_and(|order| order > 2 || !options.alphabet.is_numeric())
        }
        Value::List(records) => records.iter().any(|(_, value)| holds_grid(value, order, options)),
        Value::Object(fields) => fields.iter().any(|(_, value)| holds_grid(value, order, options)),
        // A matrix with a list for a cell, or grids that could be rows, must not drop out.
        Value::Odd(_) => true,
        Value::Damaged(_) | Value::Streamed => false,
    }
}
