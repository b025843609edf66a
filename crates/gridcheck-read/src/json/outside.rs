//! What stands outside all brackets on a line: a variable's name, a whole value, or stray text.

use super::lexer::Token;
use super::sink::Sink;
use crate::grid::evidence::could_hold_cells;
use crate::message::{Reason, quote};
use crate::record::{Record, Value};

/// How much stray text is kept for one line.
const LONGEST_STRAY: usize = 4096;

#[derive(Default)]
pub struct Outside {
    /// A variable's name and its line, until a value follows.
    name: Option<(u64, String)>,
    /// A whole value, until it is certain that no stray text follows it.
    value: Option<Record<'static>>,
    stray: Option<String>,
    is_stray_cut: bool,
}

impl Outside {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.name.is_none() && self.value.is_none() && self.stray.is_none()
    }

    pub fn hold(&mut self, record: Record<'static>) {
        self.value = Some(record);
    }

    pub fn scalar(&mut self, text: &str, is_quoted: bool, line: u64) {
        if is_quoted && self.value.is_none() && self.stray.is_none() {
            self.hold(Record { line, value: Value::String(text.to_owned().into()) });
        } else {
            self.add_stray(text);
        }
    }

    pub fn add_stray(&mut self, text: &str) {
        match &mut self.stray {
            Some(stray) if stray.len() < LONGEST_STRAY => stray.extend([" ", text]),
            Some(_) => self.is_stray_cut = true,
            None => self.stray = Some(text.into()),
        }
    }

    pub fn punctuation(&mut self, token: Token, line: u64, sink: &mut impl Sink) {
        let is_name = |text: &mut String| {
            self.value.is_none() && !self.is_stray_cut && !could_hold_cells(text.as_bytes())
        };
        match token {
            Token::Equals => match self.stray.take_if(is_name) {
                Some(name) => {
                    self.reject_name(sink);
                    self.name = Some((line, name));
                }
                None => self.add_stray("="),
            },
            Token::Comma | Token::Semicolon if self.stray.is_none() => self.release(line, sink),
            Token::Comma => self.add_stray(","),
            Token::Colon => self.add_stray(":"),
            _ => self.add_stray(";"),
        }
    }

    /// Hands on the value or the stray text as a record.
    #[inline]
    pub fn release(&mut self, line: u64, sink: &mut impl Sink) {
        let broken = |line, why| Record { line, value: Value::Broken(why) };
        let record = match (self.value.take(), self.stray.take()) {
            (Some(record), None) => record,
            (Some(record), Some(text)) => {
                broken(record.line, format!("stray text after the value: {}", quote(&text)).into())
            }
            (None, Some(text)) if self.is_stray_cut => {
                broken(line, format!("{} is not a grid", quote(&text)).into())
            }
            (None, Some(text)) => Record { line, value: Value::Plain(text.into()) },
            (None, None) => return,
        };
        self.is_stray_cut = false;
        self.accept_name(sink);
        sink.record(record);
    }

    /// A value has followed the name.
    pub fn accept_name(&mut self, sink: &mut impl Sink) {
        if let Some((line, name)) = self.name.take() {
            sink.skipped().add(Reason::Name, line, 1, name.as_bytes());
        }
    }

    /// No value follows the name, so it may be a failure such as `status=`.
    pub fn reject_name(&mut self, sink: &mut impl Sink) {
        if let Some((line, name)) = self.name.take() {
            let value = Value::Broken(format!("no value is assigned to {}", quote(&name)).into());
            sink.record(Record { line, value });
        }
    }
}
