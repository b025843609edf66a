//! Every way to write that a cell has no value, in any format.

/// What data tools write for a missing value. In delimited text they are blanks.
const MISSING_WORDS: [&str; 6] = ["NA", "<NA>", "NaN", "nan", "NULL", "NaT"];
/// Spreadsheets' error values that end in neither `!` nor `?`, in several languages.
const BARE_ERRORS: [&str; 9] =
    ["N/A", "NV", "N/D", "N/B", "I/T", "Н/Д", "SAKNAS", "PUUTTUU", "GETTING_DATA"];

/// Whether the text is a blank wherever it stands, in a string too.
pub fn is_blank(text: &str) -> bool {
    matches!(text, "" | "." | "_" | "null")
}

/// Whether a word without quotes is a missing value in JSON or in code, under any symbols.
pub fn is_null(word: &str) -> bool {
    matches!(word, "null" | "None" | "NaN" | "np.nan" | "undefined")
}

/// Whether a field of delimited text is a missing value. `None` is not, since it can be a treatment.
pub fn is_missing(field: &str) -> bool {
    MISSING_WORDS.contains(&field)
}

/// Whether text starts with a spreadsheet's error value, such as `#N/A` or `#DIV/0!`.
pub fn is_error_value(text: &str) -> bool {
    let Some(rest) = text.strip_prefix('#') else {
        // LibreOffice numbers its own errors.
        return text.strip_prefix("Err:").is_some_and(|code| code.parse::<u16>().is_ok());
    };
    let is_part = |letter: char| letter.is_uppercase() || "/_0¡¿".contains(letter);
    let after = rest.trim_start_matches(is_part);
    let name = &rest[..rest.len() - after.len()];
    BARE_ERRORS.contains(&name) && !after.starts_with(char::is_alphanumeric)
        || name.len() > 2 && after.starts_with(['!', '?'])
}

/// A value that its file does not hold exactly, or that is past a limit. It is read as an error value of our own,
/// so that it is never a blank, a label or a title.
#[derive(Clone, Copy)]
pub enum Lost {
    Formula,
    Digits,
    Type,
    Length,
}

impl Lost {
    pub fn of(text: &str) -> Option<Self> {
        [Self::Formula, Self::Digits, Self::Type, Self::Length]
            .into_iter()
            .find(|lost| lost.text() == text)
    }

    pub fn text(self) -> &'static str {
        match self {
            Self::Formula => "#UNSAVED!",
            Self::Digits => "#DIGITS!",
            Self::Type => "#TYPE!",
            Self::Length => "#LENGTH!",
        }
    }

    /// The rest of a sentence that starts with the value's place.
    pub fn why(self) -> &'static str {
        match self {
            Self::Formula => {
                "is a formula with no saved value; open the workbook in a spreadsheet, \
                 let it calculate automatically, and save it"
            }
            Self::Digits => "is a number too long to have kept its last digits; save it as text",
            Self::Type => "is of a type that has no meaning as a cell, such as an interval",
            Self::Length => "is past the limit of 4,194,304 cells for a grid in free text",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn error_values_are_told_from_comments() {
        for text in ["#N/A", "#N/A,3", "#DIV/0!", "#NAME?", "#¡VALOR!", "#WERT! x", "#UNSAVED!"] {
            assert!(is_error_value(text), "{text}");
        }
        for text in ["# N/A", "#NVIDIA", "#TODO", "#note!", "#!/bin/sh"] {
            assert!(!is_error_value(text), "{text}");
        }
    }
}
