//! Reads each object of a run by its known keys.

use fearless_simd::{Simd, dispatch};

use super::cursor::Cursor;
use super::keys::{DEEPEST, Key, Keys, Use};
use crate::batch::{Batch, narrow};
use crate::cell::{Code, missing};
use crate::field::Selector;
use crate::field::names::Named;
use crate::field::values::{self, Puzzle};
use crate::grid::evidence::SMALLEST_EVIDENT_ORDER;
use crate::grid::fast::{Matrices, Translator};
use crate::json::strings::{unescaped, unescaped_in};
use crate::limits::{MAX_PACKED_ORDER, MOST_FAST_KEYS};
use crate::options::{Options, Purpose, Role};
use crate::record::Value;
use crate::text::{self, after_line_end};

pub struct FastObjects {
    keys: Keys,
    /// There is none where the grids lie inside other text.
    translator: Option<Translator>,
    is_by_line: bool,
}

/// What the runs of one chunk share.
pub struct Scratch {
    matrices: Option<Matrices>,
    codes: Vec<Code>,
    text: String,
    /// A log often has several replies to one prompt in a row, and then the prompt is read once.
    last_prompt: Vec<u8>,
    last_puzzle: Option<Puzzle>,
}

impl Scratch {
    pub fn new(options: &Options) -> Self {
        Self {
            matrices: Matrices::new(options.alphabet),
            codes: Vec::new(),
            text: String::new(),
            last_prompt: Vec::new(),
            last_puzzle: None,
        }
    }
}

impl FastObjects {
    /// For the objects that lie `depth` steps along every path.
    pub fn new(selector: &Selector, depth: usize, is_by_line: bool) -> Option<Self> {
        let (order, options) = (selector.selection.usual_order, &selector.options);
        let has_order = (SMALLEST_EVIDENT_ORDER..=MAX_PACKED_ORDER).contains(&order);
        let translator = match options.extract {
            _ if !options.has_simple_records() => return None,
            true if options.purpose != Purpose::Puzzles => None,
            false if options.alphabet.is_numeric() && has_order => {
                Some(Translator::new(options.alphabet, order)?)
            }
            _ => return None,
        };
        let keys = Keys::new(selector.selection, depth)?;
        Some(Self { keys, translator, is_by_line })
    }

    /// How many steps of every path lead to the objects.
    pub fn depth(&self) -> usize {
        self.keys.depth
    }

    /// Returns the byte and the line after the last object that it took. In JSON Lines, that is
    /// the start of the next line.
    pub fn read(
        &self,
        bytes: &[u8],
        (at, line): (usize, u64),
        selector: &Selector,
        scratch: &mut Scratch,
        batch: &mut Batch,
    ) -> (usize, u64) {
        let (order, level) = (selector.selection.usual_order, selector.options.level());
        let cursor = Cursor { bytes, at, line, spans_lines: !self.is_by_line };
        let mut run = Run { fast: self, selector, scratch };
        // Sudoku is most of what is read, and a known length unrolls the loops over its cells.
        let end = match order {
            9 => dispatch!(level, simd => run.read(simd, 9, cursor, batch)),
            _ => dispatch!(level, simd => run.read(simd, order, cursor, batch)),
        };
        (end.at, end.line)
    }
}

struct Run<'a> {
    fast: &'a FastObjects,
    selector: &'a Selector<'a>,
    scratch: &'a mut Scratch,
}

/// An object that is open.
#[derive(Clone, Copy, Default)]
struct Open {
    object: usize,
    /// A bit for each key that it has shown, since a repeated key is an error.
    seen: u64,
}

/// The values of a record that are used only once it is known to be whole.
#[derive(Default)]
struct Texts<'b> {
    /// The reply and the prompt, with their quotes.
    strings: [&'b [u8]; 2],
    keys: [&'b [u8]; MOST_FAST_KEYS],
}

impl Run<'_> {
    #[inline(always)]
    fn read<'b, S: Simd>(
        &mut self,
        simd: S,
        order: usize,
        mut next: Cursor<'b>,
        batch: &mut Batch,
    ) -> Cursor<'b> {
        let (fast, has_givens) = (self.fast, self.selector.selection.has(Role::Puzzle));
        let (mut end, mut texts) = (next, Texts::default());
        loop {
            let (room, line) = (batch.room(order * order, has_givens), next.line);
            if self.object(simd, order, &mut next, [room.cells, room.givens], &mut texts).is_none()
            {
                return end;
            }
            if fast.is_by_line {
                let Some(at) = after_line_end(next.bytes, next.at) else { return end };
                (next.at, next.line) = (at, line + 1);
            }
            if fast.translator.is_some() {
                room.lines.push(line);
                batch.claim(order, 1, has_givens);
            } else if self.push_reply(texts.strings, line, batch).is_none() {
                return end;
            }
            texts.keys[..fast.keys.groups]
                .iter()
                .for_each(|key| batch.group_values.push_field(key));
            end = next;
            if !fast.is_by_line && next.take_spaced(b',').is_none() {
                return end;
            }
        }
    }

    /// Reads one whole object. `givens` is empty if there are no puzzles.
    #[inline(always)]
    fn object<'b, S: Simd>(
        &mut self,
        simd: S,
        order: usize,
        cursor: &mut Cursor<'b>,
        [cells, givens]: [&mut [u8]; 2],
        texts: &mut Texts<'b>,
    ) -> Option<()> {
        let (mut outer, mut depth) = ([Open::default(); DEEPEST], 0);
        let (mut open, mut needed) = (Open::default(), self.fast.keys.needed);
        cursor.take_spaced(b'{')?;
        loop {
            let is_next = |&(index, key): &(usize, &Key)| {
                open.seen >> index & 1 == 0 && cursor.is_at_key(key)
            };
            let (index, key) =
                self.fast.keys.objects[open.object].iter().enumerate().find(is_next)?;
            open.seen |= 1 << index;
            cursor.at += key.text.len();
            cursor.take(b' ');
            match (key.usage, &self.fast.translator) {
                (Use::Answer | Use::Puzzle, Some(translator)) => {
                    let codes = if key.usage == Use::Answer { &mut *cells } else { &mut *givens };
                    cursor.at = self.grid(
                        simd,
                        translator,
                        order,
                        cursor,
                        codes.get_mut(..order * order)?,
                    )?;
                    needed -= 1;
                }
                (Use::Answer | Use::Puzzle, None) => {
                    texts.strings[usize::from(key.usage == Use::Puzzle)] = cursor.string()?;
                    needed -= 1;
                }
                (Use::Other(name, place), _) => {
                    let text = self.other(cursor, name, place.is_some())?;
                    if let Some(place) = place {
                        (texts.keys[place], needed) = (text, needed - 1);
                    }
                }
                (Use::Object(object), _) => {
                    (outer[depth], open, depth) = (open, Open { object, seen: 0 }, depth + 1);
                    cursor.take_spaced(b'{')?;
                    continue;
                }
            }
            while cursor.take_spaced(b',').is_none() {
                cursor.skip_space();
                cursor.take(b'}')?;
                if depth == 0 {
                    return (needed == 0).then_some(());
                }
                (open, depth) = (outer[depth - 1], depth - 1);
            }
        }
    }

    /// Reads a packed string, a matrix or a flat list, and returns where it ends.
    #[inline(always)]
    fn grid<S: Simd>(
        &mut self,
        simd: S,
        translator: &Translator,
        order: usize,
        &mut Cursor { bytes, at: start, .. }: &mut Cursor,
        codes: &mut [u8],
    ) -> Option<usize> {
        let is_nested = match *bytes.get(start..start + codes.len() + 2)? {
            [b'"', ref text @ .., b'"'] => {
                return translator.translate(simd, text, codes).then_some(start + text.len() + 2);
            }
            [b'[', second, ..] => second == b'[',
            _ => return None,
        };
        let Scratch { matrices, codes: wide, .. } = self.scratch;
        wide.clear();
        let lists =
            matrices.as_mut()?.read(simd, bytes, start + 1 + usize::from(is_nested), wide)?;
        let rows = if is_nested { order } else { 1 };
        let is_whole = lists.count as usize == rows && wide.len() == codes.len();
        let is_closed = !is_nested || bytes.get(lists.end) == Some(&b']');
        (is_whole && is_closed && narrow(wide, codes)).then_some(lists.end + usize::from(is_nested))
    }

    /// Steps over a value that is not checked, if the general path would let it pass. For a key
    /// to group by, it returns the text.
    #[inline(always)]
    fn other<'b>(&self, cursor: &mut Cursor<'b>, name: Named, is_key: bool) -> Option<&'b [u8]> {
        let (guard, is_unguarded) = (&self.selector.guard, self.selector.guard.is_off());
        match cursor.peek()? {
            b'[' if is_unguarded && !is_key => cursor.skip_list().map(|()| &[][..]),
            b'"' => {
                let [_, raw @ .., _] = cursor.string()? else { return None };
                let may_pass = match raw.iter().fold(false, |any, &byte| any | (byte == b'\\')) {
                    true => !is_key && (is_unguarded || self.is_harmless_unescaped(raw, name)),
                    false => guard.is_harmless(raw, name),
                };
                may_pass.then_some(raw)
            }
            _ => {
                let word = cursor.word().filter(|word| guard.is_harmless(word, name))?;
                Some(if is_key && missing::is_null(&text::decode(word)) { b"null" } else { word })
            }
        }
    }

    #[inline(never)]
    fn is_harmless_unescaped(&self, raw: &[u8], name: Named) -> bool {
        self.selector.guard.is_harmless(unescaped(text::decode(raw)).as_bytes(), name)
    }

    /// Finds the grids in a reply and its prompt. The general path words any error.
    #[inline(never)]
    fn push_reply(
        &mut self,
        [reply, prompt]: [&[u8]; 2],
        line: u64,
        batch: &mut Batch,
    ) -> Option<()> {
        let options = &self.selector.options;
        let Scratch { text, last_prompt, last_puzzle, .. } = self.scratch;
        if prompt != last_prompt {
            *last_puzzle = Some(values::puzzle_in(&string(prompt, text)?, options).ok()?);
            prompt.clone_into(last_prompt);
        }
        let puzzle = last_puzzle.as_ref();
        let answer = values::answer_in(&string(reply, text)?, puzzle, options).ok()?;
        batch.push_grid(line, answer, puzzle.map(|puzzle| &puzzle.grid), options.alphabet);
        Some(())
    }
}

/// The value of a string that has its quotes.
fn string<'b>(quoted: &'b [u8], buffer: &'b mut String) -> Option<Value<'b>> {
    let raw = std::str::from_utf8(&quoted[1..quoted.len() - 1]).ok()?;
    Some(Value::String(text::trim(unescaped_in(raw, buffer)).into()))
}
