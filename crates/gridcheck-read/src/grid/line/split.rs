//! Splits a line into the text of its cells. This is the general way; `fast::numbers` is the other.

use std::borrow::Cow;

use crate::cell::number::{has_zero_decimals, is_number};
use crate::cell::{Alphabet, missing};
use crate::message::delimiter_name;
use crate::text::{is_bar, is_box_drawing, is_space, trim};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Separator {
    /// Runs of spaces and frame characters.
    Spaces,
    /// This character. Two in a row enclose an empty cell.
    Char(char),
    /// A bar around every cell, as in a Markdown table.
    Bars,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Splitter {
    pub separator: Separator,
    /// Each line is in brackets, as when a program prints a list for each row.
    pub bracketed: bool,
    /// Cells are labels, which may hold spaces.
    pub labels: bool,
}

pub type Tokens<'a> = Vec<Cow<'a, str>>;

#[inline]
pub fn is_gap(letter: char) -> bool {
    let is_visible_ascii = ('!'..='{').contains(&letter);
    letter == ' '
        || !is_visible_ascii && (is_space(letter) || is_bar(letter) || is_box_drawing(letter))
}

/// A field such as `about 3` is one cell, though `1 2 | 3` is three.
pub fn has_word(field: &str) -> bool {
    field.as_bytes().windows(2).any(|pair| pair.iter().all(u8::is_ascii_lowercase))
        && field.contains(' ')
}

/// If the text starts with a quoted cell, then that cell and what follows it.
#[inline]
fn quoted(text: &str) -> Option<(Cow<'_, str>, &str)> {
    let mark = text.chars().next().filter(|&mark| mark == '"' || mark == '\'')?;
    let mut end = 1;
    loop {
        end += text[end..].find(mark)?;
        if !text[end + 1..].starts_with(mark) {
            let inner = trim(&text[1..end]);
            let doubled = if mark == '"' { "\"\"" } else { "''" };
            let cell = if inner.contains(mark) {
                inner.replace(doubled, &doubled[1..]).into()
            } else {
                inner.into()
            };
            return Some((cell, &text[end + 1..]));
        }
        end += 2;
    }
}

/// What a line holds between its brackets, as `1, 2` in `[1, 2],` and in `[[1, 2],`.
pub fn in_brackets(line: &str) -> Option<&str> {
    const OPENING: [char; 3] = ['[', '(', '{'];
    const CLOSING: [char; 3] = [']', ')', '}'];
    let line = trim(line).trim_end_matches([',', ';']);
    let inside = line.strip_prefix(OPENING)?.strip_suffix(CLOSING)?;
    let inside = inside.trim_start_matches(OPENING).trim_end_matches(CLOSING);
    (!inside.contains(OPENING)).then_some(inside)
}

impl Splitter {
    /// For a run of cells that stands alone, with no other rows to show its separator.
    pub fn of_run(run: &str, alphabet: &Alphabet) -> Self {
        let labels = !alphabet.is_numeric();
        let inside = run.trim_matches(is_gap);
        let mut delimiters = [';', ',', '&', '\t'].into_iter();
        let separator = match delimiters.find(|&delimiter| inside.contains(delimiter)) {
            Some(',') if has_only_decimal_commas(run) => Separator::Spaces,
            Some(',') if inside.contains('\t') && !inside.contains(",\t") => Separator::Char('\t'),
            Some(delimiter) => Separator::Char(delimiter),
            None if are_bars_around_cells(run) => Separator::Bars,
            None => Separator::Spaces,
        };
        Self { separator, bracketed: false, labels }
    }

    /// The cells of a line, but not many more than `most`.
    pub fn tokens<'a>(&self, line: &'a str, most: usize) -> Tokens<'a> {
        let mut tokens = Vec::with_capacity(16);
        let line = self.without_row_end(line);
        let line = match self.bracketed.then(|| in_brackets(line)).flatten() {
            // An empty list or string, as a program prints it, has no cells at all.
            inside if inside.is_some_and(|inside| trim(inside).is_empty()) || line == "''" => {
                return tokens;
            }
            inside => inside.unwrap_or(line),
        };
        match self.separator {
            Separator::Spaces => words(line, most, &mut tokens),
            Separator::Char(delimiter) => {
                self.fields(line, |letter| letter == delimiter, most, &mut tokens)
            }
            Separator::Bars => {
                let line = trim(line).strip_prefix(is_bar).unwrap_or(trim(line));
                // Among padded cells, a double bar is a heavier frame and no empty cell.
                let heavy = line.contains(' ') && line.contains("||");
                for piece in
                    line.strip_suffix(is_bar).unwrap_or(line).split(if heavy { "||" } else { "\n" })
                {
                    if !piece.is_empty() {
                        self.fields(piece, is_bar, most, &mut tokens);
                    }
                }
            }
        }
        // A label may hold a comma of its own.
        let has_decimal_comma =
            self.separator != Separator::Char(',') && !self.labels && line.contains(',');
        if has_decimal_comma || memchr::memchr2(b'=', b'\'', line.as_bytes()).is_some() {
            tokens.iter_mut().for_each(|token| plain_cell(token, has_decimal_comma));
        }
        tokens
    }

    /// A semicolon that parts no cells may end the row, as in `1, 2;`.
    fn without_row_end<'a>(&self, line: &'a str) -> &'a str {
        let may_end_row = self.separator != Separator::Char(';') && !self.labels;
        line.trim_end_matches(' ').strip_suffix(';').filter(|_| may_end_row).unwrap_or(line)
    }

    fn fields<'a>(
        &self,
        mut rest: &'a str,
        ends: impl Fn(char) -> bool,
        most: usize,
        tokens: &mut Tokens<'a>,
    ) {
        let is_padding = |letter: char| is_space(letter) && !ends(letter);
        while tokens.len() <= most {
            // Most fields are nothing but digits, and need none of the care below.
            let (digits, after) =
                rest.split_at(rest.bytes().take_while(u8::is_ascii_digit).count());
            if let Some(after) = after.strip_prefix(&ends) {
                tokens.push(digits.into());
                rest = after;
                continue;
            }
            rest = rest.trim_start_matches(is_padding);
            let closed =
                quoted(rest).map(|(cell, after)| (cell, after.trim_start_matches(is_padding)));
            if let Some((cell, after)) =
                closed.filter(|(_, after)| after.chars().next().is_none_or(&ends))
            {
                tokens.push(cell);
                rest = after;
            } else {
                let field;
                (field, rest) = rest.split_at(rest.find(&ends).unwrap_or(rest.len()));
                match field.trim_matches(is_gap) {
                    "" if !field.is_empty() => {}
                    cell if self.bracketed && missing::is_null(cell) => tokens.push("null".into()),
                    cell if self.labels || cell.is_empty() || has_word(cell) => {
                        tokens.push(cell.into())
                    }
                    cells => words(cells, most, tokens),
                }
            }
            let Some(after) = rest.strip_prefix(&ends) else { break };
            rest = after;
        }
    }
}

impl Separator {
    pub fn describe(self) -> String {
        delimiter_name(match self {
            Self::Spaces => ' ',
            Self::Bars => '|',
            Self::Char(delimiter) => delimiter,
        })
    }
}

/// The text in a formula such as `="0123"`, by which a spreadsheet keeps digits as they are.
#[inline]
pub fn unwrap_formula(text: &str) -> &str {
    text.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"')).unwrap_or(text)
}

/// Rewrites a cell as its value, if it is in one of the forms that spreadsheets write.
fn plain_cell(token: &mut Cow<str>, has_decimal_comma: bool) {
    let is_digits =
        |text: &&str| is_number(text) || text.bytes().all(|byte| b".0123456789".contains(&byte));
    let after_apostrophe = token.strip_prefix('\'').filter(|text| !text.is_empty());
    let text = after_apostrophe.filter(is_digits).unwrap_or(unwrap_formula(token));
    let with_point = (has_decimal_comma && text.contains(',')).then(|| text.replace(',', "."));
    match with_point.filter(|text| is_number(text)) {
        Some(number) => *token = number.into(),
        None if text.len() < token.len() => *token = text.to_owned().into(),
        None => {}
    }
}

fn words<'a>(mut rest: &'a str, most: usize, tokens: &mut Tokens<'a>) {
    while tokens.len() <= most {
        rest = rest.trim_start_matches(is_gap);
        if rest.is_empty() {
            break;
        }
        let closed = quoted(rest).filter(|(_, after)| after.chars().next().is_none_or(is_gap));
        let word;
        (word, rest) = closed.unwrap_or_else(|| {
            let (word, after) = rest.split_at(rest.find(is_gap).unwrap_or(rest.len()));
            (word.into(), after)
        });
        tokens.push(word);
    }
}

/// Writes a cell of a typed table as a field of CSV that is split as exactly one cell, on one line.
#[cfg(any(feature = "parquet", feature = "workbooks"))]
pub fn write_cell(cell: &str, text: &mut String) {
    match cell.chars().all(|letter| letter.is_alphanumeric() || ".-+_/".contains(letter))
        && !cell.starts_with('/')
    {
        true => text.push_str(cell),
        false => text.extend(["\"", &crate::text::on_one_line(cell).replace('"', "\"\""), "\""]),
    }
}

/// The tokens that are not empty.
pub fn filled<'a>(tokens: &'a [Cow<str>]) -> impl Iterator<Item = &'a str> + Clone {
    tokens.iter().map(|token| &**token).filter(|token| !token.is_empty())
}

/// Whether a line is such as `1,0 2,0`.
pub fn has_only_decimal_commas(line: &str) -> bool {
    let is_decimal = |word: &str| {
        word.len() < 32 && word.contains(',') && has_zero_decimals(&word.replace(',', "."))
    };
    let mut words = line.split([' ', '|']).filter(|word| !word.is_empty());
    words.clone().nth(1).is_some() && words.all(is_decimal)
}

/// Whether bars part single cells, as in `| 1 | 2 |`, and not boxes, as in `1 2 | 3 4`.
fn are_bars_around_cells(line: &str) -> bool {
    line.contains(is_bar)
        && line.split(is_bar).map(trim).all(|field| !field.contains(is_space) || has_word(field))
}
