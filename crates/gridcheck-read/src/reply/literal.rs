//! Follows the brackets of a nested list in free text. Such a literal has no margins, so
//! whatever stands in one of its rows is a cell.

use super::lexer::Token;

#[derive(Default)]
pub struct Literal {
    /// The bracket that the last token opened, if it did.
    opened: Option<char>,
    /// How many brackets of the literal are open.
    depth: usize,
}

impl Literal {
    /// Takes the next token. True if that starts a literal.
    pub fn starts_at(&mut self, token: Token) -> bool {
        let before = match token {
            Token::LineEnd { is_empty: false } => return false,
            Token::Open(bracket) => self.opened.replace(bracket),
            _ => self.opened.take(),
        };
        match token {
            Token::Open(_) if self.depth > 0 => self.depth += 1,
            // `([` starts a call, and `[{` a list of objects.
            Token::Open(bracket)
                if before == Some(bracket) || (before, bracket) == (Some('['), '(') =>
            {
                self.depth = 2;
                return true;
            }
            Token::Close => self.depth = self.depth.saturating_sub(1),
            // It may have been cut short, and the rest of the text is no part of it then.
            Token::BlockEnd | Token::LineEnd { .. } => self.depth = 0,
            Token::Mark if self.is_in_row() => self.depth = 0,
            _ => {}
        }
        false
    }

    pub fn is_outside(&self) -> bool {
        self.depth == 0 && self.opened.is_none()
    }

    pub fn is_in_row(&self) -> bool {
        self.depth > 1
    }
}
