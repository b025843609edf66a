//! Answers and puzzles that a caller holds as values of its own, such as Python's strings.

use std::borrow::Cow;
use std::sync::Arc;

use fearless_simd::dispatch;

use super::unread;
use crate::batch::{Batch, Pair};
use crate::cell::Grid;
use crate::grid::fast::Translator;
use crate::grid::shape;
use crate::json::sample::parse_sample;
use crate::limits::MAX_PACKED_ORDER;
use crate::message::{Message, message};
use crate::options::{Options, Purpose, Role};
use crate::record::{Value, chat};
use crate::reply::{self, Framing, Section};
use crate::text;

/// A puzzle, and what its prompt says of the reply.
#[derive(Clone)]
pub(crate) struct Puzzle {
    pub grid: Arc<Grid>,
    /// The thinking that the prompt has opened, so that the reply starts inside it.
    pub opened: Option<Section>,
    /// The prompt is a chat, which may hold the reply too.
    is_chat: bool,
    /// The prompt has lines of clues, and the caller asks about those.
    pub has_clue_lines: bool,
}

impl From<Arc<Grid>> for Puzzle {
    fn from(grid: Arc<Grid>) -> Self {
        Self { grid, opened: None, is_chat: false, has_clue_lines: false }
    }
}

/// Whether an answer says that its puzzle has no solution. In a reply, its final answer does.
pub(crate) fn is_claim(value: &Value, puzzle: Option<&Puzzle>, options: &Options) -> bool {
    if options.no_solution.is_none() || options.purpose == Purpose::Puzzles {
        return false;
    }
    if !options.extract {
        return value.text().is_some_and(|text| options.is_claim(text));
    }
    let final_words = |(reply, framing): (Cow<str>, Framing)| {
        reply::final_words(&reply, framing, options.alphabet).into_owned()
    };
    reply_in(value, puzzle, options).map(final_words).is_some_and(|words| options.is_claim(&words))
}

/// The text of a reply, and what is known of it. `None` for a value that is no text or chat.
fn reply_in<'v, 'a>(
    value: &'v Value,
    puzzle: Option<&Puzzle>,
    options: &Options<'a>,
) -> Option<(Cow<'v, str>, Framing<'a>)> {
    let opened = puzzle.and_then(|puzzle| puzzle.opened);
    let of_chat = |chat: &Value| match chat::has_prompt(chat) {
        // The reply of a whole chat opens nothing for itself.
        true => (chat::before_reply(chat).and_then(|text| reply::left_open(&text)))
            .or(opened.filter(|_| puzzle.is_some_and(|puzzle| !puzzle.is_chat))),
        false => opened,
    };
    let (reply, opened) = match (value.text(), saved_chat(value, options)) {
        (_, Some(chat)) => (chat::reply(&chat).into_owned().into(), of_chat(&chat)),
        (Some(text), _) => (text.into(), opened),
        _ if chat::has_known_shape(value) => (chat::reply(value), of_chat(value)),
        _ => return None,
    };
    Some((
        reply,
        Framing { opened, answer_after: options.answer_after, claim: options.no_solution },
    ))
}

/// A chat that was saved as text, as in a cell of CSV: `[{'role': 'user', 'content': '…'}]`.
fn saved_chat(value: &Value, options: &Options) -> Option<Value<'static>> {
    let text = value.text()?.trim_start();
    text.strip_prefix('[')?.trim_start().strip_prefix('{')?;
    let sampled = parse_sample(text.as_bytes(), false, options);
    let [record] = sampled.records.try_into().ok()?;
    // Anything after the list, such as `# Final answer: …`, makes it part of a longer text.
    let is_alone = !sampled.has_comments && (sampled.is_cut || text.trim_end().ends_with(']'));
    (is_alone && chat::is_chat(&record.value)).then_some(())?;
    // A chat that is cut short has lost its last message, and no earlier one stands in.
    Some(if sampled.is_cut { Value::Null } else { record.value })
}

/// The answer in a field that may be free text or a chat. It has no rows if there is none.
pub(crate) fn answer_in(
    value: &Value,
    puzzle: Option<&Puzzle>,
    options: &Options,
) -> Result<Arc<Grid>, Message> {
    let of_puzzle = puzzle.and_then(|puzzle| puzzle.grid.order());
    let order = options.order.or(of_puzzle).or(options.alphabet.listed_order());
    if let Some((reply, framing)) = reply_in(value, puzzle, options) {
        return Ok(reply::answer(&reply, framing, order, options.alphabet).into());
    }
    shape::grid(value, None, options.alphabet).or_else(|why| {
        // A list of the wrong length is a wrong answer too, not a broken file.
        let cells = shape::flat_cells(value, options.alphabet).ok_or(why)?;
        let widths = Vec::from_iter(Some(cells.codes.len()).filter(|&len| len > 0));
        Ok(Grid::new(cells, widths).into())
    })
}

/// The puzzle in a field that may be a prompt, as free text or as a chat.
pub(crate) fn puzzle_in(value: &Value, options: &Options) -> Result<Puzzle, Message> {
    let order = options.order.or(options.alphabet.listed_order());
    let saved = saved_chat(value, options);
    let value = saved.as_ref().unwrap_or(value);
    let (requests, attempts, begun) = match value.text() {
        Some(text) => {
            let has_clue_lines = check_clue_lines(&[text], options)?;
            let grid = reply::puzzle(&[text], &[], order, options.alphabet)?.into();
            return Ok(Puzzle {
                grid,
                opened: reply::left_open(text),
                is_chat: false,
                has_clue_lines,
            });
        }
        None if chat::has_known_shape(value) => {
            (chat::requests(value), chat::attempts(value), chat::begun_reply(value))
        }
        None => return shape::grid(value, None, options.alphabet).map(Puzzle::from),
    };
    let [requests, attempts] =
        [&requests, &attempts].map(|texts| Vec::from_iter(texts.iter().map(|text| &**text)));
    let has_clue_lines = check_clue_lines(&requests, options)?;
    let grid = reply::puzzle(&requests, &attempts, order, options.alphabet)?.into();
    let opened = begun
        .and_then(|text| reply::left_open(&text))
        .or_else(|| reply::left_open(requests.last()?));
    Ok(Puzzle { grid, opened, is_chat: true, has_clue_lines })
}

/// Whether a prompt has lines of clues. It fails if so and no field is named for clues.
fn check_clue_lines(texts: &[&str], options: &Options) -> Result<bool, Message> {
    match unread::has_clue_lines(texts, options) {
        true if options.name(Role::Clues).is_none() => Err(unread::clues_in_prompt()),
        has_lines => Ok(has_lines),
    }
}

/// Whether an answer is a whole chat whose prompt has lines of clues, as a killer with no givens has.
pub(crate) fn chat_has_clue_lines(value: &Value, options: &Options) -> bool {
    let has_lines = |text: &Cow<str>| unread::has_clue_lines(&[text], options);
    options.asks_about_clues
        && chat::has_prompt(value)
        && chat::requests(value).iter().any(has_lines)
}

/// Reads values into a batch, one item for each answer.
pub struct FieldReader<'a> {
    options: Options<'a>,
    /// The order of most items, and that order's translator.
    usual: Option<(usize, Option<Translator>)>,
    /// Text and flat lists of other orders are taken only from this order on, or beside a puzzle.
    smallest_other_order: usize,
}

impl<'a> FieldReader<'a> {
    pub fn new(
        options: Options<'a>,
        usual_order: Option<usize>,
        smallest_other_order: usize,
    ) -> Self {
        let translator = |order: usize| {
            Translator::new(options.alphabet, order)
                .filter(|_| options.takes_plain_records() && order <= MAX_PACKED_ORDER)
        };
        Self {
            options,
            usual: usual_order.map(|order| (order, translator(order))),
            smallest_other_order,
        }
    }

    pub fn push(&self, answer: &Value, puzzle: Option<&Value>, batch: &mut Batch) {
        let (options, alphabet) = (&self.options, self.options.alphabet);
        let read = |value| {
            if options.extract {
                puzzle_in(value, options)
            } else {
                shape::grid(value, None, alphabet).map(Puzzle::from)
            }
        };
        let puzzle = match puzzle.map(read).transpose() {
            Ok(puzzle) => puzzle,
            Err(why) => {
                batch.unreadable_puzzles.push(batch.len());
                let name = if options.extract { "prompt" } else { "puzzle" };
                return batch.push_error(0, message![format!("the {name} "), why]);
            }
        };
        if is_claim(answer, puzzle.as_ref(), options) {
            return batch.push_pair(0, Pair::of_claim(puzzle.map(|puzzle| puzzle.grid)));
        }
        let is_free =
            |grid: &Arc<Grid>| puzzle.is_some() || grid.widths.len() >= self.smallest_other_order;
        let answer = match options.extract {
            true if options.purpose == Purpose::Puzzles => read(answer).map(|puzzle| puzzle.grid),
            true => answer_in(answer, puzzle.as_ref(), options),
            false => shape::grid(answer, self.usual.as_ref().map(|&(order, _)| order), alphabet)
                .or_else(|why| shape::grid(answer, None, alphabet).ok().filter(is_free).ok_or(why)),
        };
        match answer {
            Ok(answer) => {
                batch.push_grid(0, answer, puzzle.as_ref().map(|puzzle| &puzzle.grid), alphabet)
            }
            Err(why) => batch.push_error(0, message!["the grid ", why]),
        }
    }

    /// As [`push`](Self::push) for each text, with a fast path for packed grids. There is a puzzle
    /// for each answer, or there are none.
    pub fn push_texts(&self, answers: &[&[u8]], puzzles: &[&[u8]], batch: &mut Batch) {
        let mut done = 0;
        while done < answers.len() {
            if let Some((order, Some(translator))) = &self.usual {
                let texts = (&answers[done..], puzzles.get(done..).unwrap_or_default());
                // Sudoku is most of what is read, and a known length unrolls the loops over its cells.
                done += match *order {
                    9 => {
                        dispatch!(self.options.level(), simd => batch.push_packed(translator, simd, 9, texts))
                    }
                    order => {
                        dispatch!(self.options.level(), simd => batch.push_packed(translator, simd, order, texts))
                    }
                };
            }
            if let Some(answer) = answers.get(done) {
                self.push_general(answer, puzzles.get(done).copied(), batch);
                done += 1;
            }
        }
    }

    fn push_general(&self, answer: &[u8], puzzle: Option<&[u8]>, batch: &mut Batch) {
        let value = |bytes| Value::String(text::decode(bytes));
        self.push(&value(answer), puzzle.map(value).as_ref(), batch);
    }
}
