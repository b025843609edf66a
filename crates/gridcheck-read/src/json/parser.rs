//! Builds values from tokens. Its state is plain data, so the input may pause after any token.

use super::frame::{Content, Frame, in_rows};
use super::layout::Json;
use super::lexer::Token;
use super::outside::Outside;
use super::sink::Sink;
use super::strings::unescaped;
use crate::cell::Code;
use crate::grid::evidence::could_hold_cells;
use crate::limits::{MAX_DEPTH, MAX_KEYS, MAX_TOKEN, TOKEN_TOO_LONG};
use crate::message::{Reason, quote};
use crate::record::{Field, List, Record, Value};
use crate::text;

pub struct Parser<P> {
    layout: Json,
    pub line: u64,
    stack: Vec<Frame<P>>,
    /// The limit that the input has broken.
    failure: Option<String>,
    outside: Outside,
    /// After broken nesting, tokens belong to that error until a line starts afresh.
    is_recovering: bool,
    is_at_line_start: bool,
    is_line_empty: bool,
    /// Some value has started on one line and ended on another.
    pub spans_lines: bool,
}

impl<P: Copy + Default> Parser<P> {
    pub fn new(layout: Json) -> Self {
        Self {
            layout,
            failure: None,
            line: 1,
            stack: Vec::new(),
            outside: Outside::default(),
            is_recovering: false,
            is_at_line_start: true,
            is_line_empty: true,
            spans_lines: false,
        }
    }

    /// `codes` starts with those of the first [`Token::Rows`]. Fails if the input is past a limit.
    pub fn read(
        &mut self,
        bytes: &[u8],
        mut rest: &[Token],
        mut codes: &[Code],
        sink: &mut impl Sink<Place = P>,
    ) -> Result<(), String> {
        while let [token, after @ ..] = rest {
            if let Some((after, cells)) = self.plain_square(rest, codes, sink) {
                (rest, codes) = (after, &codes[cells..]);
                continue;
            }
            rest = after;
            let mut rows = &codes[..0];
            if let Token::Rows { count, width } = *token {
                (rows, codes) = codes.split_at(count as usize * width as usize);
            }
            self.token(*token, bytes, rows, sink);
            self.failure.take().map_or(Ok(()), Err)?;
        }
        Ok(())
    }

    /// The fast path for a plain matrix that fills a line, or is an item of a list of records.
    /// Returns the tokens after it, and its number of cells.
    #[inline(always)]
    fn plain_square<'t>(
        &mut self,
        tokens: &'t [Token],
        codes: &[Code],
        sink: &mut impl Sink<Place = P>,
    ) -> Option<(&'t [Token], usize)> {
        let [Token::Open(b']'), Token::Rows { count, width }, Token::Close(b']'), next, after @ ..] =
            tokens
        else {
            return None;
        };
        let (order, is_idle) = (*width as usize, self.is_idle());
        let is_record = match (&self.stack[..], next) {
            ([], Token::Newline) => is_idle,
            ([Frame { content: Content::List(_), has_streamed: true, .. }], Token::Comma) => {
                !self.is_recovering
            }
            _ => false,
        };
        if !(is_record && count == width && sink.square(self.line, &codes[..order * order], order))
        {
            return None;
        }
        (self.is_at_line_start, self.is_line_empty) = (is_idle, is_idle);
        self.line += u64::from(is_idle);
        self.stack.iter_mut().for_each(|list| list.is_after_value = false);
        Some((after, order * order))
    }

    /// Every token joins a value, an error or a skipped line.
    #[inline]
    fn token(
        &mut self,
        token: Token,
        bytes: &[u8],
        rows: &[Code],
        sink: &mut impl Sink<Place = P>,
    ) {
        let was_at_line_start =
            std::mem::replace(&mut self.is_at_line_start, token == Token::Newline);
        let opens = matches!(token, Token::Open(_) | Token::Call | Token::Rows { .. });
        if let Some(frame) = self.stack.last_mut() {
            frame.notice_c_list(token, self.line);
        }
        self.is_recovering &= !(was_at_line_start && (opens || self.layout.is_by_line));
        self.is_line_empty &= matches!(token, Token::Newline | Token::Indent);
        match token {
            Token::Newline => self.end_line(sink),
            Token::Comment(span) => {
                sink.skipped().add(Reason::Comment, self.line, 1, span.of(bytes));
                self.line += span.line_ends(bytes);
            }
            Token::Fence(span) => sink.skipped().add(Reason::Fence, self.line, 1, span.of(bytes)),
            Token::Word(span) | Token::Quoted(span) if span.len() > MAX_TOKEN => {
                self.failure = Some(TOKEN_TOO_LONG.into());
            }
            _ if self.is_recovering => {}
            _ if opens && self.stack.len() == MAX_DEPTH => {
                self.abandon(
                    format!("brackets are nested deeper than the limit of {MAX_DEPTH}"),
                    sink,
                );
            }
            Token::Indent => {}
            Token::Open(b'}') => self.open(
                b'}',
                Content::Object { fields: Vec::new(), key: None, has_colon: false },
                sink,
            ),
            Token::Open(closer) => self.open(closer, Content::List(List::default()), sink),
            Token::Call => self.open(b')', Content::Call(None), sink),
            Token::Close(closer) => self.close(closer, sink),
            Token::Rows { count, .. } => self.rows(rows, count as usize, sink),
            Token::Word(span) => self.scalar(&span.text(bytes), false, sink),
            Token::Quoted(span) => self.scalar(&unescaped(span.text(bytes)), true, sink),
            Token::UnclosedQuote => self.fault("a quote is not closed on its line"),
            Token::UnclosedComment(_) => self.abandon("a comment is not closed".into(), sink),
            Token::Comma | Token::Colon | Token::Equals | Token::Semicolon => {
                self.punctuation(token, sink)
            }
        }
    }

    #[inline]
    fn is_idle(&self) -> bool {
        self.stack.is_empty() && self.outside.is_empty() && !self.is_recovering
    }

    /// The place of the innermost list, if its next item would be handed on as a record at once.
    pub fn streamed_list(&self) -> Option<P> {
        let has_room = !self.is_recovering && self.stack.len() <= MAX_DEPTH / 4;
        let frame = self.stack.last().filter(|frame| frame.has_streamed && has_room)?;
        matches!(frame.content, Content::List(_)).then_some(frame.place)
    }

    /// Goes on after items of that list which have been read elsewhere.
    pub fn pass_items(&mut self, line_ends: u64) {
        self.stack.last_mut().into_iter().for_each(|list| list.is_after_value = true);
        (self.is_at_line_start, self.is_line_empty) = (false, false);
        self.line += line_ends;
    }

    /// Whether a line of JSON Lines is about to start.
    pub fn is_between_lines(&self) -> bool {
        self.is_at_line_start
    }

    pub fn finish(&mut self, sink: &mut impl Sink<Place = P>) {
        if !self.stack.is_empty() {
            self.abandon("the input ends inside this value".into(), sink);
        }
        self.outside.release(self.line, sink);
        self.outside.reject_name(sink);
    }

    /// Closes whatever a sample has cut, so that detection sees what it holds. False if nothing was open.
    pub fn close_all(&mut self, sink: &mut impl Sink<Place = P>) -> bool {
        let was_open = !self.stack.is_empty();
        while let Some(frame) = self.stack.last_mut() {
            if let Content::Object { key, .. } = &mut frame.content {
                *key = None;
            }
            let closer = frame.closer;
            self.close(closer, sink);
        }
        self.outside.release(self.line, sink);
        was_open
    }

    fn end_line(&mut self, sink: &mut impl Sink<Place = P>) {
        if std::mem::replace(&mut self.is_line_empty, true) {
            sink.skipped().add(Reason::Empty, self.line, 1, b"");
        }
        if self.layout.is_by_line && !self.stack.is_empty() {
            self.abandon("the line ends inside a value".into(), sink);
        }
        self.outside.release(self.line, sink);
        if !self.layout.names_stand_above {
            self.outside.reject_name(sink);
        }
        self.line += 1;
    }

    /// Gives up on everything that is open.
    fn abandon(&mut self, mut why: String, sink: &mut impl Sink<Place = P>) {
        let line = self
            .stack
            .iter()
            .find(|frame| !frame.has_streamed)
            .map_or(self.line, |frame| frame.line);
        if line != self.line && !self.layout.is_by_line {
            why += &format!(" (at line {})", self.line);
        }
        self.stack.clear();
        self.outside.release(self.line, sink);
        sink.record(Record { line, value: Value::Broken(why.into()) });
        self.is_recovering = true;
    }

    /// Spoils the innermost value, and no more.
    fn fault(&mut self, why: &str) {
        match self.stack.last_mut() {
            Some(frame) => _ = frame.damage.get_or_insert_with(|| why.into()),
            None => self.outside.add_stray(why),
        }
    }

    #[inline]
    fn open(&mut self, closer: u8, content: Content, sink: &mut impl Sink<Place = P>) {
        let place = match self.stack.last() {
            None => {
                self.outside.release(self.line, sink);
                self.outside.accept_name(sink);
                P::default()
            }
            Some(Frame { place, content: Content::Call(None), .. }) => *place,
            Some(Frame { place, content: Content::List(_), .. }) => sink.enter(*place, None),
            Some(Frame { place, content: Content::Object { key: Some(key), .. }, .. }) => {
                sink.enter(*place, Some(key))
            }
            // No field has this key, so the sink holds a value that has none.
            Some(frame) => sink.enter(frame.place, Some("\0")),
        };
        let (line, (is_after_value, has_streamed, damage)) = (self.line, Default::default());
        self.stack.push(Frame {
            closer,
            line,
            place,
            content,
            is_after_value,
            has_streamed,
            damage,
            row_ends: Vec::new(),
        });
    }

    fn close(&mut self, closer: u8, sink: &mut impl Sink<Place = P>) {
        let bracket = char::from(closer);
        let Some(frame) = self.stack.pop_if(|frame| frame.closer == closer) else {
            return match self.stack.last() {
                Some(frame) => self.abandon(
                    format!("{bracket} stands where {} should", char::from(frame.closer)),
                    sink,
                ),
                None => self.outside.add_stray(&bracket.to_string()),
            };
        };
        self.spans_lines |= frame.line != self.line;
        let value = match (frame.damage, frame.content) {
            (Some(why), _) => Value::Broken(why.into()),
            (_, Content::Object { key: Some(key), .. }) => {
                Value::Broken(format!("the key {} has no value", quote(&key)).into())
            }
            (_, Content::List(_)) if frame.has_streamed && !frame.row_ends.is_empty() => {
                Value::Broken("a semicolon stands between records".into())
            }
            _ if frame.has_streamed => Value::Streamed,
            (_, Content::List(list)) if !frame.row_ends.is_empty() => in_rows(list, frame.row_ends),
            (_, Content::List(list)) => list.into(),
            (_, Content::Object { fields, .. }) => Value::object(fields),
            (_, Content::Call(value)) => value.unwrap_or(List::default().into()),
        };
        self.value(Record { line: frame.line, value }, sink);
    }

    #[inline]
    fn rows(&mut self, numbers: &[Code], count: usize, sink: &mut impl Sink<Place = P>) {
        for (index, row) in numbers.chunks(numbers.len() / count).enumerate() {
            if index > 0 {
                self.punctuation(Token::Comma, sink);
            }
            if let Some(Frame { content: Content::List(list), .. }) = self.stack.last_mut() {
                list.push_numbers(self.line, row);
                self.grown(sink);
            } else {
                self.open(b']', Content::List(List::of_numbers(row)), sink);
                self.close(b']', sink);
            }
        }
    }

    fn scalar(&mut self, raw: &str, is_quoted: bool, sink: &mut impl Sink<Place = P>) {
        let (text, line) = (text::trim(raw), self.line);
        let value = |text| if is_quoted { Value::String(text) } else { Value::of_word(text) };
        match self.stack.last_mut().map(|frame| &mut frame.content) {
            None => self.outside.scalar(text, is_quoted, line),
            Some(Content::List(list)) => {
                list.push_scalar(line, value(text.into()));
                self.grown(sink);
            }
            Some(Content::Object { key: key @ None, .. }) => *key = Some(raw.into()),
            Some(_) => self.value(Record { line, value: value(text.into()).into_owned() }, sink),
        }
    }

    fn value(&mut self, record: Record<'static>, sink: &mut impl Sink<Place = P>) {
        let Some(frame) = self.stack.last_mut() else { return self.outside.hold(record) };
        match &mut frame.content {
            Content::List(list) => list.push(record.line, record.value),
            Content::Object { fields, .. } if fields.len() == MAX_KEYS => {
                self.failure =
                    Some(format!("an object has more keys than the limit of {MAX_KEYS}"));
            }
            Content::Object { fields, key, has_colon } => {
                match key.take().filter(|_| std::mem::take(has_colon)) {
                    Some(key) => fields.push(Field { name: key.into(), record }),
                    None => self.fault("a value in an object has no key and colon before it"),
                }
            }
            Content::Call(first @ None) => *first = Some(record.value),
            // Further arguments are such as `dtype=int8` or `size=(9, 9)`.
            Content::Call(_) => match (&record.value, record.value.text()) {
                (_, Some(text)) if !could_hold_cells(text.as_bytes()) => {}
                (Value::List(size), _) if size.scalars().is_some() && size.len() < 4 => {}
                _ => self.fault("a call holds more than one array"),
            },
        }
        self.grown(sink);
    }

    #[inline]
    fn grown(&mut self, sink: &mut impl Sink<Place = P>) {
        self.stack.iter_mut().rev().take(1).for_each(|frame| frame.is_after_value = true);
        if self.failure.is_none() {
            self.failure = sink.grown(&mut self.stack).err();
        }
    }

    fn punctuation(&mut self, token: Token, sink: &mut impl Sink<Place = P>) {
        let Some(frame) = self.stack.last_mut() else {
            return self.outside.punctuation(token, self.line, sink);
        };
        let is_after_value = std::mem::take(&mut frame.is_after_value);
        match (token, &mut frame.content) {
            (Token::Comma, Content::Object { key: Some(_), .. }) => {
                self.fault("a key has no value")
            }
            (Token::Comma, _) if is_after_value => {}
            (Token::Comma, _) => self.fault("a comma has no value before it"),
            (Token::Semicolon, Content::List(list)) if is_after_value => {
                frame.row_ends.push(list.len())
            }
            (Token::Equals, Content::Call(Some(_))) => {}
            (Token::Colon, Content::Object { key: Some(_), has_colon: has_colon @ false, .. }) => {
                *has_colon = true
            }
            _ => self.fault("a colon, semicolon or equals sign is out of place"),
        }
    }
}
