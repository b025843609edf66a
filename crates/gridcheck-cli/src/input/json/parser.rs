//! Builds values from tokens. Its state is plain data, so the input may pause after any token.

use std::collections::HashSet;

use gridcheck_common::{Cells, Code, quote};

use super::lexer::{Token, unescaped};
use super::list::List;
use super::{Sink, Value, could_hold_cells};
use crate::input::passed::Passed;
use crate::input::{Options, order_limit, text};

const MAX_DEPTH: usize = 64;
const MAX_KEYS: usize = 1 << 20;

struct Frame {
    closer: u8,
    line: u64,
    content: Content,
    /// A comma may come next.
    after_value: bool,
    has_streamed: bool,
    damage: Option<String>,
}

enum Content {
    List(List),
    /// `key` is read, and `colon` too if set; its value is not.
    Object {
        fields: Vec<(String, Value)>,
        key: Option<String>,
        colon: bool,
    },
    /// The first argument is the value; the others are such as `dtype=int8`.
    Call(Option<Value>),
}

pub struct Parser<'a> {
    options: Options<'a>,
    by_line: bool,
    pub line: u64,
    stack: Vec<Frame>,
    /// A whole value, until it is certain that no stray text follows it.
    held: Option<(u64, Value)>,
    /// Text outside any value, on this line.
    stray: Option<String>,
    /// After broken nesting, tokens are dropped until a line starts afresh.
    skipping: bool,
    at_line_start: bool,
    /// Some value has started on one line and ended on another.
    pub spans_lines: bool,
}

impl<'a> Parser<'a> {
    pub fn new(options: Options<'a>, by_line: bool) -> Self {
        let (stack, held, stray, skipping, spans_lines) = Default::default();
        Self {
            options,
            by_line,
            line: 1,
            stack,
            held,
            stray,
            skipping,
            at_line_start: true,
            spans_lines,
        }
    }

    /// Fails if the input is past a limit.
    pub fn read(
        &mut self,
        bytes: &[u8],
        tokens: &[Token],
        mut codes: &[Code],
        sink: &mut impl Sink,
    ) -> Result<(), String> {
        let mut rest = tokens;
        while let [token, after @ ..] = rest {
            // A line that is one plain matrix skips the frames.
            if let [
                Token::Open(b']'),
                Token::Rows { count, width },
                Token::Close(b']'),
                Token::Newline,
                after @ ..,
            ] = rest
                && count == width
                && self.is_idle()
                && self.options.order.is_none_or(|order| order == *width as usize)
            {
                let order = *width as usize;
                let cells;
                (cells, codes) = codes.split_at(order * order);
                sink.square(self.line, cells, order);
                (rest, self.line, self.at_line_start) = (after, self.line + 1, true);
                continue;
            }
            let token = *token;
            rest = after;
            let at_line_start = std::mem::replace(&mut self.at_line_start, token == Token::Newline);
            let mut rows = &codes[..0];
            if let Token::Rows { count, width } = token {
                (rows, codes) = codes.split_at(count as usize * width as usize);
            }
            let opens = matches!(token, Token::Open(_) | Token::Call | Token::Rows { .. });
            self.notice_c_list(token);
            self.skipping &= !(at_line_start && (opens || self.by_line));
            match token {
                Token::Newline => self.end_line(sink),
                Token::Comment(ends) => {
                    sink.pass_over(self.line, Passed::Comment);
                    self.line += u64::from(ends);
                }
                Token::Fence => sink.pass_over(self.line, Passed::Frame),
                Token::Word(span) | Token::Quoted(span) if span.len() > text::MAX_TOKEN => {
                    return Err(text::TOKEN_LIMIT.into());
                }
                _ if self.skipping => {}
                _ if opens && self.stack.len() == MAX_DEPTH => {
                    self.abandon(
                        format!("brackets are nested deeper than the limit of {MAX_DEPTH}"),
                        sink,
                    );
                }
                Token::Indent => {}
                Token::Open(b'}') => self.open(
                    b'}',
                    Content::Object { fields: Vec::new(), key: None, colon: false },
                    sink,
                ),
                Token::Open(closer) => self.open(closer, Content::List(List::Empty), sink),
                Token::Call => self.open(b')', Content::Call(None), sink),
                Token::Close(closer) => self.close(closer, sink),
                Token::Rows { count, .. } => self.rows(rows, count as usize, sink),
                Token::Word(span) => self.scalar(&span.text(bytes), false, sink),
                Token::Quoted(span) => {
                    self.scalar(text::trim(&unescaped(span.text(bytes))), true, sink)
                }
                Token::UnclosedQuote => self.fault("a quote is not closed on its line"),
                Token::UnclosedComment(_) => self.abandon("a comment is not closed".into(), sink),
                Token::Comma | Token::Colon | Token::Equals | Token::Semicolon => {
                    self.punctuation(token, sink)
                }
            }
            match self.stack.last().map(|frame| &frame.content) {
                Some(Content::List(list)) if list.is_past_limit(self.stack.len() > 1) => {
                    return Err(order_limit());
                }
                Some(Content::Object { fields, .. }) if fields.len() > MAX_KEYS => {
                    return Err(format!("an object has more keys than the limit of {MAX_KEYS}"));
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Braces hold a list, as in C, if their first token or their second shows that no colon is coming.
    #[inline]
    fn notice_c_list(&mut self, next: Token) {
        let Some(Frame { content, after_value, .. }) = self.stack.last_mut() else { return };
        let Content::Object { fields, key, colon: false } = content else { return };
        let is_list = matches!(next, Token::Open(_) | Token::Rows { .. })
            || key.is_some() && matches!(next, Token::Comma | Token::Close(_));
        if is_list && fields.is_empty() {
            let mut list = List::Empty;
            *after_value = key.is_some();
            key.iter().for_each(|first| list.scalar(first, false, self.line, &self.options));
            *content = Content::List(list);
        }
    }

    fn is_idle(&self) -> bool {
        self.stack.is_empty() && self.held.is_none() && self.stray.is_none() && !self.skipping
    }

    pub fn finish(&mut self, sink: &mut impl Sink) {
        if !self.stack.is_empty() {
            self.abandon("the input ends inside this value".into(), sink);
        }
        self.release(sink);
    }

    /// Closes whatever a sample has cut, so that detection sees what it holds.
    pub fn close_all(&mut self, sink: &mut impl Sink) -> bool {
        let was_open = !self.stack.is_empty();
        while let Some(frame) = self.stack.last_mut() {
            if let Content::Object { key, .. } = &mut frame.content {
                *key = None;
            }
            let closer = frame.closer;
            self.close(closer, sink);
        }
        self.release(sink);
        was_open
    }

    fn end_line(&mut self, sink: &mut impl Sink) {
        if self.by_line && !self.stack.is_empty() {
            self.abandon("the line ends inside a value".into(), sink);
        }
        self.release(sink);
        self.line += 1;
    }

    /// Hands on the value or the stray text that stands outside all brackets.
    #[inline]
    fn release(&mut self, sink: &mut impl Sink) {
        match (self.held.take(), self.stray.take()) {
            (Some((line, value)), None) => sink.record(line, value, 0),
            (Some((line, _)), Some(text)) => {
                sink.record(
                    line,
                    Value::Damaged(format!("stray text after the value: {}", quote(&text))),
                    0,
                );
            }
            (None, Some(text)) => sink.record(self.line, Value::Scalar(text), 0),
            (None, None) => {}
        }
    }

    /// Gives up on everything that is open.
    fn abandon(&mut self, mut why: String, sink: &mut impl Sink) {
        let line = self
            .stack
            .iter()
            .find(|frame| !frame.has_streamed)
            .map_or(self.line, |frame| frame.line);
        if line != self.line && !self.by_line {
            why += &format!(" (at line {})", self.line);
        }
        self.stack.clear();
        self.release(sink);
        sink.record(line, Value::Damaged(why), 0);
        self.skipping = true;
    }

    /// Spoils the innermost value, and no more.
    fn fault(&mut self, why: &str) {
        match self.stack.last_mut() {
            Some(frame) => _ = frame.damage.get_or_insert_with(|| why.into()),
            None => self.add_stray(why),
        }
    }

    fn add_stray(&mut self, text: &str) {
        match &mut self.stray {
            Some(stray) if stray.len() < 200 => *stray += &format!(" {text}"),
            Some(_) => {}
            None => self.stray = Some(text.into()),
        }
    }

    #[inline]
    fn open(&mut self, closer: u8, content: Content, sink: &mut impl Sink) {
        if self.stack.is_empty() {
            self.release(sink);
        }
        self.stack.push(Frame {
            closer,
            line: self.line,
            content,
            after_value: false,
            has_streamed: false,
            damage: None,
        });
    }

    fn close(&mut self, closer: u8, sink: &mut impl Sink) {
        let bracket = char::from(closer);
        let Some(frame) = self.stack.pop_if(|frame| frame.closer == closer) else {
            return match self.stack.last() {
                Some(frame) => self.abandon(
                    format!("{bracket} stands where {} should", char::from(frame.closer)),
                    sink,
                ),
                None => self.add_stray(&bracket.to_string()),
            };
        };
        self.spans_lines |= frame.line != self.line;
        let in_list = matches!(self.stack.last(), Some(Frame { content: Content::List(_), .. }));
        let value = match (frame.damage, frame.content) {
            (Some(why), _) => Value::Damaged(why),
            _ if frame.has_streamed => Value::Streamed,
            (_, Content::List(list)) => list.close(in_list, &self.options),
            (_, Content::Object { key: Some(key), .. }) => {
                Value::Damaged(format!("the key {} has no value", quote(&key)))
            }
            (_, Content::Object { fields, .. }) => object(fields),
            (_, Content::Call(Some(Value::Scalar(text)))) => {
                return self.scalar(&text, false, sink);
            }
            (_, Content::Call(value)) => value.unwrap_or(Value::Flat(Cells::default())),
        };
        self.value(value, frame.line, sink);
    }

    #[inline]
    fn rows(&mut self, codes: &[Code], count: usize, sink: &mut impl Sink) {
        if let Some(Frame { content: Content::List(list), after_value, .. }) = self.stack.last_mut()
        {
            list.rows(codes, count, self.line, &self.options);
            *after_value = true;
            return self.stream(sink);
        }
        for (index, row) in codes.chunks(codes.len() / count).enumerate() {
            if index > 0 {
                self.punctuation(Token::Comma, sink);
            }
            self.open(
                b']',
                Content::List(List::Flat(Cells { codes: row.into(), ..Cells::default() })),
                sink,
            );
            self.close(b']', sink);
        }
    }

    fn scalar(&mut self, text: &str, is_quoted: bool, sink: &mut impl Sink) {
        let Some(frame) = self.stack.last_mut() else {
            return match is_quoted && self.held.is_none() && self.stray.is_none() {
                true => self.held = Some((self.line, Value::Scalar(text.into()))),
                false => self.add_stray(text),
            };
        };
        match &mut frame.content {
            Content::List(list) => {
                list.scalar(text, is_quoted, self.line, &self.options);
                frame.after_value = true;
                self.stream(sink);
            }
            Content::Object { key: key @ None, .. } => *key = Some(text.into()),
            _ => self.value(Value::Scalar(text.into()), self.line, sink),
        }
    }

    fn value(&mut self, value: Value, line: u64, sink: &mut impl Sink) {
        let Some(frame) = self.stack.last_mut() else { return self.held = Some((line, value)) };
        frame.after_value = true;
        match &mut frame.content {
            Content::List(list) => {
                list.value(value, line, &self.options);
                self.stream(sink);
            }
            Content::Object { fields, key, colon } => {
                match key.take().filter(|_| std::mem::take(colon)) {
                    Some(key) => fields.push((key, value)),
                    None => self.fault("a value in an object has no key and colon before it"),
                }
            }
            Content::Call(first @ None) => *first = Some(value),
            Content::Call(_) => match value {
                Value::Scalar(text) if !could_hold_cells(text.as_bytes()) => {}
                Value::Flat(shape) if shape.codes.len() < 4 => {}
                _ => self.fault("a call holds more than one array"),
            },
        }
    }

    fn punctuation(&mut self, token: Token, sink: &mut impl Sink) {
        let Some(frame) = self.stack.last_mut() else {
            return match token {
                // What came before was the name of a variable.
                Token::Equals
                    if self.held.is_none()
                        && self
                            .stray
                            .take_if(|name| !could_hold_cells(name.as_bytes()))
                            .is_some() =>
                {
                    sink.pass_over(self.line, Passed::Title)
                }
                Token::Comma | Token::Semicolon if self.stray.is_none() => self.release(sink),
                Token::Comma => self.add_stray(","),
                Token::Colon => self.add_stray(":"),
                _ => self.add_stray(if token == Token::Equals { "=" } else { ";" }),
            };
        };
        let after_value = std::mem::take(&mut frame.after_value);
        match (token, &mut frame.content) {
            (Token::Comma, Content::Object { key: Some(_), .. }) => {
                self.fault("a key has no value")
            }
            (Token::Comma, _) if after_value => {}
            (Token::Comma, _) => self.fault("a comma has no value before it"),
            (Token::Equals, Content::Call(Some(_))) => {}
            (Token::Colon, Content::Object { key: Some(_), colon: colon @ false, .. }) => {
                *colon = true
            }

            _ => self.fault("a colon, semicolon or equals sign is out of place"),
        }
    }

    /// Hands on the records of the innermost list, if nothing around it has to be seen first.
    #[inline]
    fn stream(&mut self, sink: &mut impl Sink) {
        let [
            outer @ ..,
            Frame { content: Content::List(List::Records(records)), has_streamed, .. },
        ] = &mut self.stack[..]
        else {
            return;
        };
        let keys = || {
            outer.iter().filter_map(|frame| match &frame.content {
                Content::Object { key, .. } => Some(key.as_deref()),
                _ => None,
            })
        };
        if !sink.streams(keys()) {
            let kept = records.len().saturating_sub(1);
            records.pop_if(|(_, record)| !sink.needs(keys(), record, kept));
            return;
        }
        let depth = keys().count();
        *has_streamed = true;
        records.drain(..).for_each(|(line, value)| sink.record(line, value, depth));
    }
}

fn object(fields: Vec<(String, Value)>) -> Value {
    let mut seen = HashSet::new();
    // Most objects are too small for a hash set to pay.
    let is_repeated = |&(index, (key, _)): &(usize, &'_ (String, Value))| match fields.len() {
        ..=16 => fields[..index].iter().any(|(earlier, _)| earlier == key),
        _ => !seen.insert(&*fields[index].0),
    };
    if let Some((_, (key, _))) = fields.iter().enumerate().find(is_repeated) {
        return Value::Damaged(format!("the key {} is repeated", quote(key)));
    }
    match fields
        .iter()
        .find_map(|(_, value)| if let Value::Damaged(why) = value { Some(why) } else { None })
    {
        Some(why) => Value::Damaged(why.clone()),
        None => Value::Object(fields),
    }
}
