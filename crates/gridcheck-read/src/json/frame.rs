//! A bracket that is open, and what has been read inside it.

use super::lexer::Token;
use crate::record::{Field, List, Value};
use crate::text;

pub struct Frame<P> {
    pub closer: u8,
    pub line: u64,
    /// Where it lies, as far as the sink cares.
    pub place: P,
    pub content: Content,
    /// A comma may come next.
    pub is_after_value: bool,
    /// The sink has taken items out of it.
    pub has_streamed: bool,
    pub damage: Option<String>,
    /// How many items its list had at each semicolon.
    pub row_ends: Vec<usize>,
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

impl<P> Frame<P> {
    /// Braces hold a list, as in C, if their first token or their second shows that no colon is coming.
    #[inline]
    pub fn notice_c_list(&mut self, next: Token, line: u64) {
        let Content::Object { fields, key, has_colon: false } = &self.content else { return };
        let is_list = matches!(next, Token::Open(_) | Token::Rows { .. })
            || key.is_some()
                && matches!(
                    next,
                    Token::Comma | Token::Semicolon | Token::Word(_) | Token::Close(_)
                );
        if is_list && fields.is_empty() && !self.has_streamed {
            let mut list = List::default();
            self.is_after_value = key.is_some();
            key.iter()
                .for_each(|first| list.push_scalar(line, Value::of_word(text::trim(first).into())));
            self.content = Content::List(list);
        }
    }
}

/// A list whose semicolons end rows, as in `[1 2; 2 1]`, or part items, as in `[1; 2]`.
pub fn in_rows(list: List, mut row_ends: Vec<usize>) -> Value<'static> {
    row_ends.push(list.len());
    row_ends.dedup();
    if row_ends.len() == list.len() {
        return list.into();
    }
    let (mut rows, mut start) = (List::default(), 0);
    for end in row_ends {
        let (items, mut row) = (&list.items()[start..end], List::default());
        items.iter().for_each(|item| row.push(item.line, item.value.clone()));
        rows.push(items[0].line, row.into());
        start = end;
    }
    rows.into()
}
