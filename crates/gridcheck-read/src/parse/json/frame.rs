//! A bracket that is open, and what has been read inside it.

use std::collections::HashSet;

use super::lexer::Token;
use super::sink::Sink;
use crate::evidence::lists::{List, keyed_matrix, keyed_row};
use crate::options::Options;
use crate::quote::quote;
use crate::record::{Field, Value};
use crate::route::Route;
use crate::text;

pub struct Frame {
    pub closer: u8,
    pub line: u64,
    /// `None` in a sample, of which everything is kept.
    pub route: Option<Route>,
    pub content: Content,
    /// A comma may come next.
    pub is_after_value: bool,
    pub has_streamed: bool,
    pub damage: Option<String>,
}

pub enum Content {
    List(List),
    /// `key` is read, and the colon too if `has_colon`; its value is not.
    Object {
        fields: Vec<Field<'static>>,
        key: Option<String>,
        has_colon: bool,
    },
    /// The first argument is the value; the others are such as `dtype=int8`.
    Call(Option<Value<'static>>),
}

impl Frame {
    /// Braces hold a list, as in C, if their first token or their second shows that no colon is coming.
    #[inline]
    pub fn notice_c_list(&mut self, next: Token, line: u64, options: &Options) {
        let Content::Object { fields, key, has_colon: false } = &self.content else { return };
        let is_list = matches!(next, Token::Open(_) | Token::Rows { .. })
            || key.is_some() && matches!(next, Token::Comma | Token::Close(_));
        if is_list && fields.is_empty() && !self.has_streamed {
            let mut list = List::Empty;
            self.is_after_value = key.is_some();
            key.iter().for_each(|first| list.push_scalar(text::trim(first), false, line, options));
            self.content = Content::List(list);
        }
    }

    /// Passes on what it holds so far as records, which lie `depth` steps along the paths.
    pub fn hand_on(&mut self, depth: usize, sink: &mut impl Sink) {
        match &mut self.content {
            Content::List(List::Records(records)) => {
                records.drain(..).for_each(|record| sink.record(record, depth))
            }
            Content::List(list) => {
                list.take_records(self.line)
                    .into_iter()
                    .for_each(|record| sink.record(record, depth));
                *list = List::Records(Vec::new());
            }
            Content::Object { fields, .. } => {
                fields.drain(..).for_each(|field| sink.record(field.record, depth))
            }
            Content::Call(_) => {}
        }
        self.has_streamed = true;
    }
}

/// An object is broken if it repeats a key, or if one of its values is.
pub fn object(fields: Vec<Field<'static>>, in_list: bool, options: &Options) -> Value<'static> {
    let mut seen = HashSet::new();
    // Most objects are too small for a hash set to pay.
    let is_repeated = |&index: &usize| match fields.len() {
        ..=16 => fields[..index].iter().any(|earlier| earlier.name == fields[index].name),
        _ => !seen.insert(&*fields[index].name),
    };
    if let Some(index) = (0..fields.len()).find(is_repeated) {
        return Value::Broken(format!("the key {} is repeated", quote(&fields[index].name)));
    }
    if let Some(broken) = fields
        .iter()
        .map(|field| &field.record.value)
        .find(|value| matches!(value, Value::Broken(_)))
    {
        return broken.clone();
    }
    if let Some(row) = in_list.then(|| keyed_row(&fields, options.alphabet)).flatten() {
        return Value::Cells(row);
    }
    keyed_matrix(&fields, options).map_or(Value::Fields(fields), |grid| Value::Rows(grid.into()))
}
