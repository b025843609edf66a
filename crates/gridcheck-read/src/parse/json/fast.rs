//! Reads a run of clean JSON Lines of objects straight into the batch.
//!
//! It takes only strict JSON with keys that the sample showed, in any order, and stops at any other line.

use fearless_simd::{Simd, dispatch};

use super::lexer::{string_end, unescaped};
use crate::batch::{Batch, narrow};
use crate::cell::Code;
use crate::evidence::grids::SMALLEST_EVIDENT_ORDER;
use crate::evidence::names::Named;
use crate::fast::{Matrices, Translator};
use crate::limits::MAX_PACKED_ORDER;
use crate::path::{Path, Step};
use crate::role::Role;
use crate::select::Selector;
use crate::text::{self, after_line_end};

/// Longer values are left to the general path, which knows the limits.
const LONGEST_STRING: usize = 1 << 20;
const LONGEST_LIST: usize = 1 << 15;
const DEEPEST: usize = 8;
/// The keys that an object has shown are bits of one word.
const MOST_KEYS: usize = 64;

pub struct FastObjects {
    /// The keys of the outermost object, then those of objects inside it.
    objects: Vec<Vec<Key>>,
    translator: Translator,
}

struct Key {
    /// With its quotes and colon.
    text: Vec<u8>,
    usage: Use,
}

#[derive(Clone, Copy, PartialEq)]
enum Use {
    Answer,
    Puzzle,
    Other(Named),
    /// An object, with this index among the objects.
    Object(usize),
}

impl FastObjects {
    pub fn new(selector: &Selector) -> Option<Self> {
        let (selection, options) = (selector.selection, &selector.options);
        let has_order =
            (SMALLEST_EVIDENT_ORDER..=MAX_PACKED_ORDER).contains(&selection.usual_order);
        (options.takes_plain_records() && options.alphabet.is_numeric() && has_order)
            .then_some(())?;
        let translator = Translator::new(options.alphabet, selection.usual_order)?;
        let mut fast = Self { objects: vec![Vec::new()], translator };
        for (path, usage) in selection.paths().zip([Use::Answer, Use::Puzzle]) {
            fast.add(path, usage)?;
        }
        // A line with a field that cannot be added is left to the general path.
        for (name, path) in &selection.others {
            fast.add(path, Use::Other(*name));
        }
        Some(fast)
    }

    fn add(&mut self, path: &Path, usage: Use) -> Option<()> {
        let mut object = 0;
        (1..DEEPEST).contains(&path.steps.len()).then_some(())?;
        for (step, depth) in path.steps.iter().zip(1..) {
            let Step::Key(name) = step else { return None };
            let is_plain = !name.contains(['"', '\\', '\n', '\r']);
            let text = is_plain.then(|| format!("\"{name}\":").into_bytes())?;
            let usage =
                if depth == path.steps.len() { usage } else { Use::Object(self.objects.len()) };
            object = match (self.objects[object].iter().find(|key| key.text == text), usage) {
                (Some(&Key { usage: Use::Object(inner), .. }), Use::Object(_)) => inner,
                (None, _) if self.objects[object].len() < MOST_KEYS => {
                    self.objects[object].push(Key { text, usage });
                    self.objects.extend(matches!(usage, Use::Object(_)).then(Vec::new));
                    self.objects.len() - 1
                }
                _ => return None,
            };
        }
        Some(())
    }

    /// Returns the start of the first line that it did not take.
    pub fn read(
        &self,
        bytes: &[u8],
        (start, line): (usize, u64),
        selector: &Selector,
        matrices: &mut Option<Matrices>,
        batch: &mut Batch,
    ) -> usize {
        let (order, level) = (selector.selection.usual_order, selector.options.level());
        let mut lines = Lines { fast: self, bytes, selector, matrices, codes: Vec::new() };
        // Sudoku is most of what is read, and a known length unrolls the loops over its cells.
        match order {
            9 => dispatch!(level, simd => lines.run(simd, 9, start, line, batch)),
            _ => dispatch!(level, simd => lines.run(simd, order, start, line, batch)),
        }
    }
}

struct Lines<'a> {
    fast: &'a FastObjects,
    bytes: &'a [u8],
    selector: &'a Selector<'a>,
    matrices: &'a mut Option<Matrices>,
    codes: Vec<Code>,
}

/// An object that is open.
#[derive(Clone, Copy, Default)]
struct Open {
    object: usize,
    /// A bit for each key that it has shown, since a repeated key is an error.
    seen: u64,
}

impl Lines<'_> {
    #[inline(always)]
    fn run<S: Simd>(
        &mut self,
        simd: S,
        order: usize,
        mut start: usize,
        mut line: u64,
        batch: &mut Batch,
    ) -> usize {
        let has_givens = self.selector.selection.has(Role::Puzzle);
        loop {
            let room = batch.room(order * order, has_givens);
            let end = self.object(simd, order, start, [room.cells, room.givens]);
            let Some(next) = end.and_then(|end| after_line_end(self.bytes, end)) else {
                return start;
            };
            room.lines.push(line);
            batch.claim(order, 1, has_givens);
            (start, line) = (next, line + 1);
        }
    }

    /// Reads one whole object, and returns where it ends. `givens` is empty if there are no puzzles.
    #[inline(always)]
    fn object<S: Simd>(
        &mut self,
        simd: S,
        order: usize,
        start: usize,
        [cells, givens]: [&mut [u8]; 2],
    ) -> Option<usize> {
        let (mut outer, mut depth) = ([Open::default(); DEEPEST], 0);
        let (mut open, mut at) = (Open::default(), self.past(b'{', start)?);
        let mut grids_left = 1 + usize::from(!givens.is_empty());
        loop {
            let keys = &self.fast.objects[open.object];
            let is_next = |&(index, key): &(usize, &Key)| {
                open.seen >> index & 1 == 0 && starts_with(&self.bytes[at..], &key.text)
            };
            let (index, key) = keys.iter().enumerate().find(is_next)?;
            open.seen |= 1 << index;
            at = self.past_space(at + key.text.len());
            at = match key.usage {
                Use::Answer | Use::Puzzle => {
                    grids_left -= 1;
                    let codes = if key.usage == Use::Answer { &mut *cells } else { &mut *givens };
                    self.grid(simd, order, at, codes.get_mut(..order * order)?)?
                }
                Use::Other(name) => self.other(at, name)?,
                Use::Object(object) => {
                    (outer[depth], depth) = (open, depth + 1);
                    (open, at) = (Open { object, seen: 0 }, self.past(b'{', at)?);
                    continue;
                }
            };
            while self.bytes.get(at) == Some(&b'}') {
                if depth == 0 {
                    return (grids_left == 0).then_some(at + 1);
                }
                (open, depth, at) = (outer[depth - 1], depth - 1, at + 1);
            }
            at = self.past(b',', at)?;
        }
    }

    /// Steps over this byte, which must be there, and over a space after it.
    #[inline(always)]
    fn past(&self, byte: u8, at: usize) -> Option<usize> {
        (self.bytes.get(at) == Some(&byte)).then(|| self.past_space(at + 1))
    }

    #[inline(always)]
    fn past_space(&self, at: usize) -> usize {
        at + usize::from(self.bytes.get(at) == Some(&b' '))
    }

    /// Reads a packed string, a matrix or a flat list, and returns where it ends.
    #[inline(always)]
    fn grid<S: Simd>(
        &mut self,
        simd: S,
        order: usize,
        start: usize,
        codes: &mut [u8],
    ) -> Option<usize> {
        let is_nested = match *self.bytes.get(start..start + codes.len() + 2)? {
            [b'"', ref text @ .., b'"'] => {
                return self
                    .fast
                    .translator
                    .translate(simd, text, codes)
                    .then_some(start + text.len() + 2);
            }
            [b'[', second, ..] => second == b'[',
            _ => return None,
        };
        self.codes.clear();
        let lists = self.matrices.as_mut()?.read(
            simd,
            self.bytes,
            start + 1 + usize::from(is_nested),
            &mut self.codes,
        )?;
        let rows = if is_nested { order } else { 1 };
        let is_whole = lists.count as usize == rows && self.codes.len() == codes.len();
        let is_closed = !is_nested || self.bytes.get(lists.end) == Some(&b']');
        (is_whole && is_closed && narrow(&self.codes, codes))
            .then_some(lists.end + usize::from(is_nested))
    }

    /// Steps over a value that is not checked, if the general path would let it pass.
    #[inline(always)]
    fn other(&self, start: usize, name: Named) -> Option<usize> {
        let selector = self.selector;
        let is_unguarded = selector.selection.guarded_from.is_none();
        match *self.bytes.get(start)? {
            b'[' if is_unguarded => self.list_end(start),
            b'"' => {
                let end = self.string_end(start)?;
                let raw = &self.bytes[start + 1..end - 1];
                let is_harmless = is_unguarded
                    || match raw.contains(&b'\\') {
                        true => selector
                            .guard
                            .is_harmless(unescaped(text::decode(raw)).as_bytes(), name),
                        false => selector.guard.is_harmless(raw, name),
                    };
                is_harmless.then_some(end)
            }
            _ => self
                .word_end(start)
                .filter(|&end| selector.guard.is_harmless(&self.bytes[start..end], name)),
        }
    }

    #[inline(always)]
    fn string_end(&self, start: usize) -> Option<usize> {
        let end = string_end(self.bytes, start + 1, b'"');
        (self.bytes.get(end) == Some(&b'"') && end - start < LONGEST_STRING).then_some(end + 1)
    }

    /// The end of a number, `true`, `null` or the like.
    #[inline(always)]
    fn word_end(&self, start: usize) -> Option<usize> {
        let is_part =
            |byte: &&u8| byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'-' | b'+');
        let len = self.bytes[start..].iter().take(LONGEST_LIST).take_while(is_part).count();
        (len > 0).then_some(start + len)
    }

    /// The end of a list of scalars, or of such lists.
    fn list_end(&self, start: usize) -> Option<usize> {
        let (mut at, mut depth) = (start, 0);
        while at - start < LONGEST_LIST && depth < DEEPEST {
            at = match *self.bytes.get(at)? {
                b'[' if self.bytes.get(at + 1) == Some(&b']') => at + 2,
                b'[' => {
                    (at, depth) = (at + 1, depth + 1);
                    continue;
                }
                b'"' => self.string_end(at)?,
                _ => self.word_end(at)?,
            };
            while depth > 0 && self.bytes.get(at) == Some(&b']') {
                (at, depth) = (at + 1, depth - 1);
            }
            if depth == 0 {
                return Some(at);
            }
            at = self.past(b',', at)?;
        }
        None
    }
}

/// Keys are short, so a loop beats a call to the C library.
#[inline(always)]
fn starts_with(bytes: &[u8], start: &[u8]) -> bool {
    bytes.len() >= start.len() && start.iter().zip(bytes).all(|(a, b)| a == b)
}
