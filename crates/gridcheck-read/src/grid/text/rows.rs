//! Finds the rows in the plain lines of a text, and what parts them.

use std::borrow::Cow;

use super::literal::Literal;
use super::row::{self, Lead, Note, Row};
use crate::cell::Mark;
use crate::grid::line::look::{is_fence, is_frame};
use crate::grid::line::markup::Place;
use crate::grid::line::parts::{Part, Parts, Taken};
use crate::grid::line::split::{Splitter, filled, is_gap};
use crate::grid::line::vocabulary::{MOST_BYTES_IN_SENTENCE, Vocabulary};
use crate::grid::signs::{self, Drawing, Signs};
use crate::grid::stack::Stacker;
use crate::limits::MAX_TEXT_CELLS;
use crate::text::trim;

pub enum Item {
    Row(Row),
    /// An empty line or a fence, which may part two grids or two bands of one.
    Gap,
    /// A line of nothing but separators.
    Separators,
    /// A line of words, or either end of a nested list. No grid goes on after it.
    End,
}

impl Item {
    pub fn add_to(self, stacker: &mut Stacker<Note>) {
        match self {
            Self::Row(Row { cells, note }) => {
                let drawing = Drawing::of(note.drawn.as_deref());
                stacker.row((&cells, Mark::default(), cells.mark()), note, drawing);
            }
            Self::Gap => stacker.gap(false),
            Self::Separators => stacker.separator_line(false),
            Self::End => stacker.words(),
        }
    }
}

type Sink<'s> = &'s mut dyn FnMut(Item);

/// What the current line has had so far.
#[derive(Default)]
struct Line {
    start: usize,
    has_word: bool,
    has_row: bool,
    lead: Lead,
    /// A word or a mark has come since the last row.
    is_interrupted: bool,
    /// How many words have followed the last one that announces an answer.
    words_since_announcement: Option<usize>,
    /// Its text, if it is a row with the signs of a futoshiki in it or above it.
    drawing: Option<String>,
}

pub struct Rows<'a> {
    vocabulary: Vocabulary<'a>,
    place: Place,
    line: Line,
    literal: Literal,
    /// The start of a row that goes on in the next line.
    wrapped: String,
    /// How many brackets have closed since the last row.
    closed: usize,
    is_bracketed: bool,
    is_under_frame: bool,
    words_above: usize,
    pub signs: Signs,
    /// A line such as `↓`, which holds signs if it turns out to stand between two rows.
    doubtful_signs: Option<String>,
    /// How many words there have been, and how many more brackets have opened than closed.
    pub words: usize,
    pub open_brackets: isize,
}

impl<'a> Rows<'a> {
    pub fn new(vocabulary: Vocabulary<'a>, place: Place) -> Self {
        Self {
            vocabulary,
            place,
            line: Line::default(),
            literal: Literal::default(),
            wrapped: String::new(),
            closed: 0,
            is_bracketed: false,
            is_under_frame: false,
            words_above: 0,
            signs: Signs::default(),
            doubtful_signs: None,
            words: 0,
            open_brackets: 0,
        }
    }

    /// Whether a fast path may take the next lines.
    pub fn is_idle(&self) -> bool {
        let has_signs = self.signs.is_waiting() || self.doubtful_signs.is_some();
        self.wrapped.is_empty() && self.literal.is_outside() && !self.is_bracketed && !has_signs
    }

    /// Goes on after lines that a fast path has taken. The last of them had so many words.
    pub fn pass(&mut self, words: usize) {
        (self.closed, self.is_under_frame, self.words_above) = (0, false, words);
        self.words += words;
    }

    /// Goes on after an empty line that a fast path has taken.
    pub fn pass_gap(&mut self) {
        self.words_above = 0;
    }

    pub fn is_in_list(&self) -> bool {
        !self.literal.is_outside()
    }

    /// Takes a plain line that starts at this byte of the text, and has lost its `lead`.
    /// `is_in_grid` if the rows above it are no whole grid yet.
    pub fn read(&mut self, text: &str, start: usize, lead: Lead, is_in_grid: bool, sink: Sink) {
        let alphabet = self.vocabulary.alphabet;
        let has_signs = signs::may_have_signs(text);
        if trim(text).is_empty() || is_fence(trim(text)) {
            self.finish(sink);
            (self.literal, self.doubtful_signs, self.words_above) = Default::default();
            sink(Item::Gap);
        } else if has_signs && signs::is_line_of_signs(text, alphabet) {
            self.signs.add_between(text);
        } else if has_signs && signs::seems_line_of_signs(text) && !signs::is_row(text, alphabet) {
            self.doubtful_signs = Some(text.into());
            sink(Item::Gap);
        } else if is_frame(text, alphabet) {
            self.is_under_frame = true;
        } else if text.chars().all(|letter| is_gap(letter) || ",;".contains(letter)) {
            self.line_without_cells(text, sink);
        } else {
            self.line = Line { start, lead, ..Line::default() };
            let without_signs = self.take_signs(text, is_in_grid);
            self.read_parts(without_signs.as_deref().unwrap_or(text), sink);
            if self.line.has_row {
                self.signs.note_row(text.as_bytes());
            }
        }
    }

    /// Ends a row that was left open.
    pub fn finish(&mut self, sink: Sink) {
        if !self.wrapped.is_empty() {
            let run = std::mem::take(&mut self.wrapped);
            self.add_rows(run.trim_end_matches([',', ' ']), None, sink);
        }
    }

    /// `,,,` and `|  |  |` may be rows of blanks, while `|     |` is a part of a frame.
    fn line_without_cells(&mut self, text: &str, sink: Sink) {
        let cells = Splitter::of_run(text, self.vocabulary.alphabet).tokens(text, 2);
        if cells.len() > 1 && self.literal.is_outside() {
            sink(Item::Separators);
        }
    }

    /// Notes the signs in the line and above it, and returns the line without its own.
    fn take_signs(&mut self, text: &str, is_in_grid: bool) -> Option<String> {
        let is_quoted = trim(text).starts_with('>');
        if let Some(above) = self.doubtful_signs.take().filter(|_| is_in_grid) {
            // In a quotation, `>` alone is an empty line.
            if !is_quoted || signs::seems_line_of_signs(above.trim_start_matches(['>', ' '])) {
                self.signs.add_between(&above);
            }
        }
        let without_signs = signs::without_signs(text, self.vocabulary.alphabet);
        let is_drawn = without_signs.is_some() || self.signs.is_waiting();
        self.line.drawing = is_drawn.then(|| text.into());
        without_signs
    }

    fn read_parts(&mut self, text: &str, sink: Sink) {
        let (mut parts, words_before) =
            (Parts::new(text, self.vocabulary, self.taken()), self.words);
        while let Some(part) = parts.next() {
            match part {
                Part::Cells(run) => self.add_run(run, parts.peek(), sink),
                _ => self.add_other(part, sink),
            }
            if self.literal.starts_at(part) {
                sink(Item::End);
            }
            parts.taken = self.taken();
        }
        if self.line.has_word && !self.line.has_row {
            (self.closed, self.words_above) = (0, self.words - words_before);
            sink(Item::End);
        }
    }

    fn taken(&self) -> Taken {
        match self.place {
            Place::Prose if self.literal.is_in_row() => Taken::WordsToo,
            Place::Prose => Taken::ByLook,
            _ => Taken::All,
        }
    }

    fn add_other(&mut self, part: Part, sink: Sink) {
        self.finish(sink);
        let line = &mut self.line;
        match part {
            Part::Word(word) => {
                let since = line.words_since_announcement.map(|words| words + 1);
                line.words_since_announcement =
                    if announces_answer(word) { Some(0) } else { since };
                (line.has_word, line.is_interrupted, self.is_bracketed) = (true, true, false);
                self.words += 1;
            }
            Part::Label if line.lead == Lead::None => line.lead = Lead::Name,
            Part::Mark => line.is_interrupted = true,
            Part::Open(_) => {
                (self.is_bracketed, self.open_brackets) = (true, self.open_brackets + 1)
            }
            Part::Close => {
                (self.is_bracketed, self.open_brackets) = (false, self.open_brackets - 1);
                self.closed += 1;
                if self.closed > 1 && !line.is_interrupted {
                    sink(Item::End);
                }
            }
            Part::Cells(_) | Part::Label | Part::RowEnd => {}
        }
    }

    fn add_run(&mut self, run: &str, next: Option<Part>, sink: Sink) {
        // NumPy wraps a long row inside its brackets, and indented JSON has one cell on each line.
        let is_lone_item = trim(run)
            .strip_suffix(',')
            .is_some_and(|cell| is_short_cell(cell) && !self.line.has_row);
        if next.is_none() && (self.literal.is_in_row() || is_lone_item) {
            self.wrapped.extend([run, " "]);
        } else if self.wrapped.is_empty() {
            self.add_rows(run, next, sink);
        } else {
            let whole = std::mem::take(&mut self.wrapped) + run;
            self.add_rows(&whole, next, sink);
        }
    }

    /// `next` is the part after the run.
    fn add_rows(&mut self, run: &str, next: Option<Part>, sink: Sink) {
        let Vocabulary { alphabet, order } = self.vocabulary;
        let splitter = Splitter { bracketed: self.is_bracketed, ..Splitter::of_run(run, alphabet) };
        let mut tokens = row::tokens(run, splitter, self.most_cells());
        let ends_in_delimiter =
            trim(run).ends_with([',', ';', '&']) && tokens.pop_if(|last| last.is_empty()).is_some();
        // In `4,2,1,oops` the word stands where the last cell would, so that cell is not empty.
        let may_end_in_blank =
            ends_in_delimiter && matches!(next, None | Some(Part::Close | Part::RowEnd));
        let is_before_word = matches!(next, Some(Part::Word(_)));
        if self.is_number_in_sentence(&tokens, is_before_word) {
            return;
        }
        let is_prose = self.place == Place::Prose;
        let are_rows = row::are_rows(&tokens, order) && (is_prose || alphabet.is_numeric());
        let is_apart = |token: &str| are_rows || is_prose && row::stands_alone(token);
        let mut rows = tokens.chunk_by_mut(|a, b| !is_apart(a) && !is_apart(b)).peekable();
        while let Some(tokens) = rows.next() {
            let is_last = rows.peek().is_none();
            if is_prose || self.line.lead != Lead::None {
                row::drop_full_stop(tokens, self.vocabulary);
            }
            let note = Note {
                may_end_in_blank: may_end_in_blank && is_last,
                is_before_prose: is_before_word && is_last,
                ..self.note()
            };
            sink(Item::Row(self.row(tokens, note)));
        }
    }

    fn most_cells(&self) -> usize {
        if self.place == Place::Prose { MAX_TEXT_CELLS } else { isize::MAX as usize }
    }

    /// Whether a sentence only mentions these numbers, as in "try 4" or "from 1-4 exactly".
    fn is_number_in_sentence(&self, tokens: &[Cow<str>], is_before_word: bool) -> bool {
        let bytes: usize = filled(tokens).map(str::len).sum();
        let is_in_sentence = self.line.has_word && !self.literal.is_in_row();
        is_in_sentence && bytes <= MOST_BYTES_IN_SENTENCE && (is_before_word || tokens.len() == 1)
    }

    /// What stands before the next row.
    fn note(&mut self) -> Note {
        let line = &mut self.line;
        let note = Note {
            line: line.start,
            is_joined: line.has_row && !line.is_interrupted,
            is_after_prose: line.has_word || line.has_row && line.is_interrupted,
            is_announced: line.words_since_announcement.take().is_some_and(|words| words <= 2),
            lead: line.lead,
            words_above: std::mem::take(&mut self.words_above),
            is_bracketed: self.is_bracketed,
            is_in_literal: self.literal.is_in_row(),
            is_under_frame: std::mem::take(&mut self.is_under_frame),
            drawn: line.drawing.take().map(|drawing| self.signs.drawn_row(&drawing)),
            ..Note::default()
        };
        (line.has_row, line.is_interrupted, self.closed) = (true, false, 0);
        note
    }

    fn row(&self, tokens: &[Cow<str>], note: Note) -> Row {
        let (cells, is_packed) =
            row::cells(tokens, self.vocabulary, note.is_in_literal, self.most_cells());
        let may_be_id = self.vocabulary.alphabet.is_numeric()
            && matches!(tokens, [word] if self.vocabulary.may_be_id(word));
        let empty_cells_before = tokens.iter().take_while(|token| token.is_empty()).count();
        let empty_cells_after = tokens.iter().rev().take_while(|token| token.is_empty()).count();
        Row {
            cells,
            note: Note { is_packed, may_be_id, empty_cells_before, empty_cells_after, ..note },
        }
    }
}

/// Whether a text is one cell, and no packed row or grid.
fn is_short_cell(text: &str) -> bool {
    !text.contains([' ', ',', ';', '\t']) && !row::stands_alone(text)
}

/// Whether a word leads up to an answer, as in "The final answer is".
fn announces_answer(word: &str) -> bool {
    ["answer", "solution", "final"].iter().any(|known| known.eq_ignore_ascii_case(word))
}
