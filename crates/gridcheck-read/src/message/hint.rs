//! Settings with which a source would read better, and the refusal of a source that does not read.

use super::phrase::{Message, give, message};
use super::quote::delimiter_name;
use super::setting::Setting;

/// Why a source has no plan.
#[derive(Debug)]
pub struct Unreadable {
    pub message: Message,
    pub hint: Option<Hint>,
}

impl<T: Into<Message>> From<T> for Unreadable {
    fn from(message: T) -> Self {
        Self { message: message.into(), hint: None }
    }
}

impl Unreadable {
    /// The cause, and then the hint.
    pub fn into_message(self) -> Message {
        match self.hint {
            Some(hint) => message![self.message, "; ", hint],
            None => self.message,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hint {
    /// The lines up to this one will be errors, and grids follow them.
    Skip(u64),
    /// The first line will be an error, and has as many fields as the records.
    Header,
    Delimiter(char),
    /// There is a grid among other text.
    Extract,
    /// Each record looks like one cell.
    Long,
    /// Each cell looks like two labels.
    Graeco,
    /// The cells look like a few words, not numbers.
    Labels,
}

impl From<Hint> for Message {
    fn from(hint: Hint) -> Self {
        match hint {
            Hint::Skip(line) => message![
                format!("if the grids start below line {line}, "),
                give(Setting::Skip.with(line))
            ],
            Hint::Extract => {
                message!["to find the grid inside other text, ", give(Setting::Extract)]
            }
            Hint::Long => message![
                "if each record is one plot, ",
                give(Setting::Long),
                " with the fields of its row, column and symbol"
            ],
            Hint::Labels => {
                message!["if the cells are labels, ", give(Setting::Symbols.with("any"))]
            }
            Hint::Graeco => message!["if each cell is a pair of labels, ", give(Setting::Graeco)],
            Hint::Header => {
                message!["if the first line is a header, ", give(Setting::Header.with("yes"))]
            }
            Hint::Delimiter(letter) => {
                let name = match letter {
                    '\t' => "tab".into(),
                    ' ' => "space".into(),
                    _ => letter.to_string(),
                };
                message![
                    format!("if the cells are split by {}, ", delimiter_name(letter)),
                    give(Setting::Delimiter.with(name))
                ]
            }
        }
    }
}
