//! Flags with which a source would read better, and the refusal of a source that does not read.

use std::fmt;

use crate::split::Separator;

/// Why a source has no plan.
#[derive(Debug)]
pub struct Unreadable {
    pub message: String,
    pub hint: Option<Hint>,
}

impl From<String> for Unreadable {
    fn from(message: String) -> Self {
        Self { message, hint: None }
    }
}

impl From<Unreadable> for String {
    fn from(Unreadable { message, hint }: Unreadable) -> Self {
        message + &hint.map(|hint| format!("; {hint}")).unwrap_or_default()
    }
}

/// It prints as a sentence that ends in "give" and the flag.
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

impl Hint {
    /// The flag and its value, which is empty for a switch and where the user has to choose it.
    pub fn flag(self) -> (&'static str, String) {
        match self {
            Self::Skip(line) => ("skip", line.to_string()),
            Self::Header => ("header", "yes".into()),
            Self::Delimiter(letter) => ("delimiter", letter.into()),
            Self::Extract => ("extract", String::new()),
            Self::Graeco => ("graeco", String::new()),
            Self::Labels => ("symbols", "any".into()),
            Self::Long => ("long", String::new()),
        }
    }
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Skip(line) => {
                write!(f, "if the grids start below line {line}, give --skip {line}")
            }
            Self::Extract => f.write_str("to find the grid inside other text, give --extract"),
            Self::Long => f.write_str("if each record is one plot, give --long ROW,COLUMN,SYMBOL"),
            Self::Labels => f.write_str("if the cells are labels, give --symbols any"),
            Self::Graeco => f.write_str("if each cell is a pair of labels, give --graeco"),
            Self::Header => f.write_str("if the first line is a header, give --header yes"),
            Self::Delimiter(letter) => {
                let name = match letter {
                    '\t' => "tab".into(),
                    ' ' => "space".into(),
                    _ => format!("'{letter}'"),
                };
                write!(
                    f,
                    "if the cells are split by {}, give --delimiter {name}",
                    Separator::Char(letter).describe()
                )
            }
        }
    }
}
