//! Builds values from tokens. Its state is plain data, so the input may pause after any token.

use super::frame::{Content, Frame, object};
use super::lexer::{Token, Tokens, unescaped};
use super::outside::Outside;
use super::sink::Sink;
use crate::cell::{Cells, Code};
use crate::evidence::grids::could_hold_cells;
use crate::evidence::lists::List;
use crate::limits::{MAX_DEPTH, MAX_KEYS, MAX_TOKEN, ORDER_TOO_LARGE, TOKEN_TOO_LONG};
use crate::options::Options;
use crate::plan::Json;
use crate::quote::quote;
use crate::record::{Field, Record, Value};
use crate::route::Route;
use crate::select::Selector;
use crate::skipped::Reason;
use crate::text;

pub struct Parser<'a> {
    options: Options<'a>,
    selector: Option<&'a Selector<'a>>,
    layout: Json,
    /// Records are grids themselves, with no fields to follow.
    has_bare_grids: bool,
    pub line: u64,
    stack: Vec<Frame>,
    outside: Outside,
    /// After broken nesting, tokens belong to that error until a line starts afresh.
    is_recovering: bool,
    is_at_line_start: bool,
    is_line_empty: bool,
    /// Some value has started on one line and ended on another.
    pub spans_lines: bool,
}

impl<'a> Parser<'a> {
    pub fn new(options: Options<'a>, selector: Option<&'a Selector<'a>>, layout: Json) -> Self {
        let is_bare =
            |selector: &Selector| selector.selection.all_paths().all(|path| path.steps.is_empty());
        Self {
            options,
            selector,
            layout,
            has_bare_grids: selector.is_some_and(is_bare),
            line: 1,
            stack: Vec::new(),
            outside: Outside::default(),
            is_recovering: false,
            is_at_line_start: true,
            is_line_empty: true,
            spans_lines: false,
        }
    }

    /// Fails if the input is past a limit.
    pub fn read(
        &mut self,
        bytes: &[u8],
        tokens: &Tokens,
        sink: &mut impl Sink,
    ) -> Result<(), String> {
        let (mut rest, mut codes) = (&tokens.list[..], &tokens.codes[..]);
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
            self.token(*token, bytes, rows, sink)?;
            match self.stack.last().map(|frame| &frame.content) {
                Some(Content::List(list)) if list.is_past_limit(self.stack.len() > 1) => {
                    return Err(ORDER_TOO_LARGE.into());
                }
                Some(Content::Object { fields, .. }) if fields.len() > MAX_KEYS => {
                    return Err(format!("an object has more keys than the limit of {MAX_KEYS}"));
                }
                _ => {}
            }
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
        sink: &mut impl Sink,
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
        let is_square = count == width && self.options.order.is_none_or(|asked| asked == order);
        if !(is_record
            && is_square
            && self.has_bare_grids
            && sink.square(self.line, &codes[..order * order], order))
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
        sink: &mut impl Sink,
    ) -> Result<(), String> {
        let was_at_line_start =
            std::mem::replace(&mut self.is_at_line_start, token == Token::Newline);
        let opens = matches!(token, Token::Open(_) | Token::Call | Token::Rows { .. });
        if let Some(frame) = self.stack.last_mut() {
            frame.notice_c_list(token, self.line, &self.options);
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
                return Err(TOKEN_TOO_LONG.into());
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
            Token::Open(closer) => self.open(closer, Content::List(List::Empty), sink),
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
        Ok(())
    }

    #[inline]
    fn is_idle(&self) -> bool {
        self.stack.is_empty() && self.outside.is_empty() && !self.is_recovering
    }

    /// Whether a line of JSON Lines is about to start.
    pub fn is_between_lines(&self) -> bool {
        self.is_at_line_start
    }

    pub fn finish(&mut self, sink: &mut impl Sink) {
        if !self.stack.is_empty() {
            self.abandon("the input ends inside this value".into(), sink);
        }
        self.outside.release(self.line, sink);
        self.outside.reject_name(sink);
    }

    /// Closes whatever a sample has cut, so that detection sees what it holds. False if nothing was open.
    pub fn close_all(&mut self, sink: &mut impl Sink) -> bool {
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

    fn end_line(&mut self, sink: &mut impl Sink) {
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
    fn abandon(&mut self, mut why: String, sink: &mut impl Sink) {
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
        sink.record(Record { line, value: Value::Broken(why) }, 0);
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
    fn open(&mut self, closer: u8, mut content: Content, sink: &mut impl Sink) {
        let selection = self.selector.map(|selector| selector.selection);
        let route = match self.stack.last() {
            None => {
                self.outside.release(self.line, sink);
                self.outside.accept_name(sink);
                selection.map(Route::root)
            }
            Some(Frame { route, content: Content::Call(first), .. }) => {
                route.filter(|_| first.is_none())
            }
            Some(frame) => self.inner_route(frame),
        };
        if let Content::List(list @ List::Empty) = &mut content
            && route.zip(selection).is_some_and(|(route, selection)| route.picks_items(selection))
        {
            *list = List::Records(Vec::new());
        }
        let line = self.line;
        self.stack.push(Frame {
            closer,
            line,
            route,
            content,
            is_after_value: false,
            has_streamed: false,
            damage: None,
        });
    }

    /// The route of the value that comes next in the frame.
    #[inline]
    fn inner_route(&self, frame: &Frame) -> Option<Route> {
        let key = match &frame.content {
            Content::Object { key, .. } => Some(key.as_deref()?),
            _ => None,
        };
        Some(frame.route?.enter(key, self.selector?.selection))
    }

    fn close(&mut self, closer: u8, sink: &mut impl Sink) {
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
        let in_list = matches!(self.stack.last(), Some(Frame { content: Content::List(_), .. }));
        let value = match (frame.damage, frame.content) {
            (Some(why), _) => Value::Broken(why),
            (_, Content::Object { key: Some(key), .. }) => {
                Value::Broken(format!("the key {} has no value", quote(&key)))
            }
            _ if frame.has_streamed => Value::Streamed,
            (_, Content::List(list)) => list.close(in_list, &self.options),
            (_, Content::Object { fields, .. }) => object(fields, in_list, &self.options),
            (_, Content::Call(Some(Value::Text(text)))) => return self.scalar(&text, false, sink),
            (_, Content::Call(value)) => value.unwrap_or(Value::Cells(Cells::default())),
        };
        self.value(Record { line: frame.line, value }, sink);
    }

    #[inline]
    fn rows(&mut self, codes: &[Code], count: usize, sink: &mut impl Sink) {
        if let Some(Frame { content: Content::List(list), is_after_value, .. }) =
            self.stack.last_mut()
        {
            list.push_rows(codes, count, self.line, &self.options);
            *is_after_value = true;
            return self.stream(sink);
        }
        for (index, row) in codes.chunks(codes.len() / count).enumerate() {
            if index > 0 {
                self.punctuation(Token::Comma, sink);
            }
            self.open(b']', Content::List(List::Cells(Cells::from_codes(row))), sink);
            self.close(b']', sink);
        }
    }

    fn scalar(&mut self, raw: &str, is_quoted: bool, sink: &mut impl Sink) {
        let (text, line) = (text::trim(raw), self.line);
        let record = || Record { line, value: Value::Text(text.to_owned().into()) };
        match self.stack.last_mut() {
            None => self.outside.scalar(text, is_quoted, line),
            Some(Frame { content: Content::List(list), is_after_value, .. }) => {
                list.push_scalar(text, is_quoted, line, &self.options);
                *is_after_value = true;
                self.stream(sink);
            }
            Some(Frame { content: Content::Object { key: key @ None, .. }, .. }) => {
                *key = Some(raw.into())
            }
            Some(_) => self.value(record(), sink),
        }
    }

    fn value(&mut self, record: Record<'static>, sink: &mut impl Sink) {
        let Some(frame) = self.stack.last_mut() else { return self.outside.hold(record) };
        frame.is_after_value = true;
        match &mut frame.content {
            Content::List(list) => list.push(record, &self.options),
            Content::Object { fields, key, has_colon } => {
                match key.take().filter(|_| std::mem::take(has_colon)) {
                    Some(key) => fields.push(Field { name: key.into(), record }),
                    None => self.fault("a value in an object has no key and colon before it"),
                }
            }
            Content::Call(first @ None) => *first = Some(record.value),
            Content::Call(_) => match record.value {
                Value::Text(text) if !could_hold_cells(text.as_bytes()) => {}
                Value::Cells(shape) if shape.codes.len() < 4 => {}
                _ => self.fault("a call holds more than one array"),
            },
        }
        self.stream(sink);
    }

    fn punctuation(&mut self, token: Token, sink: &mut impl Sink) {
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
            (Token::Equals, Content::Call(Some(_))) => {}
            (Token::Colon, Content::Object { key: Some(_), has_colon: has_colon @ false, .. }) => {
                *has_colon = true
            }
            _ => self.fault("a colon, semicolon or equals sign is out of place"),
        }
    }

    /// Hands on the records of the innermost list, if nothing around it has to be seen first.
    #[inline]
    fn stream(&mut self, sink: &mut impl Sink) {
        let (Some(selector), [outer @ .., frame]) = (self.selector, &mut self.stack[..]) else {
            return;
        };
        let (Some(route), selection) = (frame.route, selector.selection) else { return };
        let key = match &mut frame.content {
            // Of a list that is not read, all that matters is whether something in it should be.
            Content::List(List::Records(records)) if route.is_unread() => {
                if let [.., earlier, last] = &records[..]
                    && (records.len() > 2 && selector.guard.would_fail(&earlier.value)
                        || earlier.value.fields().is_some() == last.value.fields().is_some()
                            && !selector.guard.would_fail(&last.value))
                {
                    records.pop();
                }
                return;
            }
            Content::List(List::Records(_)) => None,
            Content::Object { .. } if route.takes_each(selection) => Some(""),
            _ => return,
        };
        let Some(depth) = route.enter(key, selection).streaming_depth() else { return };
        // Lists further out now turn out to hold records too, and their earlier items come first.
        let outer = if frame.has_streamed { &mut [] } else { outer };
        for list in outer.iter_mut().filter(|frame| matches!(frame.content, Content::List(_))) {
            let depth = list.route.and_then(|route| route.enter(None, selection).streaming_depth());
            list.hand_on(depth.unwrap_or(0), sink);
        }
        frame.hand_on(depth, sink);
    }
}
