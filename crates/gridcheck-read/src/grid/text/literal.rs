//! Follows the brackets of a nested list, such as `[[1, 2], [2, 1]]`. It has no margins, so
//! whatever stands in one of its rows is a cell.

use crate::grid::line::parts::Part;

#[derive(Default)]
pub struct Literal {
    /// The bracket that the last part opened, if it did.
    opened: Option<char>,
    /// How many brackets of the literal are open.
    depth: usize,
}

impl Literal {
    /// Takes the next part. True if that starts a literal.
    pub fn starts_at(&mut self, part: Part) -> bool {
        let before = self.opened.take();
        match part {
            Part::Open(_) if self.depth > 0 => self.depth += 1,
            // `([` starts a call, and `[{` a list of objects.
            Part::Open(bracket)
                if before == Some(bracket) || (before, bracket) == (Some('['), '(') =>
            {
                self.depth = 2;
                return true;
            }
            Part::Open(bracket) => self.opened = Some(bracket),
            Part::Close => self.depth = self.depth.saturating_sub(1),
            // The literal was cut short, and the rest of the text is no part of it.
            Part::Mark if self.is_in_row() => self.depth = 0,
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
