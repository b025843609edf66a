//! The settings of a request, as a message names them.

use serde::{Deserialize, Serialize};

/// It has the name of its field in the request. One that no message names need not be here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Setting {
    AnswerAfter,
    Blank,
    Box,
    By,
    ByFile,
    Clues,
    CluesFile,
    Delimiter,
    Diagonals,
    Distinct,
    Extract,
    ExtractAll,
    Field,
    Format,
    Givens,
    GivensFile,
    Graeco,
    Header,
    Key,
    Long,
    MaxSteps,
    Minimal,
    NoSolution,
    NotIn,
    Order,
    Orthogonal,
    Partial,
    Range,
    Rectangle,
    Regions,
    RegionsFile,
    Require,
    RowLabels,
    Sheet,
    Skip,
    Solvable,
    Sudoku,
    Symbols,
    Unique,
    UpTo,
}

/// A setting, and perhaps a value for it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct Choice {
    pub setting: Setting,
    /// There is none for a switch, nor where the user has to choose it.
    pub value: Option<String>,
}

impl Setting {
    /// Its name in small letters, with `joint` between the words: `row-labels` or `row_labels`.
    pub fn spelled(self, joint: char) -> String {
        let mut name = String::new();
        for letter in format!("{self:?}").chars() {
            if letter.is_ascii_uppercase() && !name.is_empty() {
                name.push(joint);
            }
            name.push(letter.to_ascii_lowercase());
        }
        name
    }

    pub fn with(self, value: impl ToString) -> Choice {
        Choice { setting: self, value: Some(value.to_string()) }
    }
}

impl From<Setting> for Choice {
    fn from(setting: Setting) -> Self {
        Self { setting, value: None }
    }
}
