//! Splits a line into the text of its cells. This is the general way; `numbers` is the fast one.

use std::borrow::Cow;

use super::passed::Passed;
use super::text::{self, is_bar, is_box_drawing, is_space, trim};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Separator {
    /// Runs of spaces and frame characters.
    Spaces,
    /// This byte. Two in a row enclose an empty cell.
    Byte(u8),
    /// A bar around every cell, as in a Markdown table.
    Bars,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Splitter {
    pub separator: Separator,
    /// Each line is in square brackets, as when a program prints a list for each row.
    pub bracketed: bool,
    /// Cells are labels, which may hold spaces.
    pub labels: bool,
}

pub type Tokens<'a> = Vec<Cow<'a, str>>;

#[inline]
fn is_gap(letter: char) -> bool {
    let is_visible_ascii = ('!'..='{').contains(&letter);
    letter == ' '
        || !is_visible_ascii && (is_space(letter) || is_bar(letter) || is_box_drawing(letter))
}

/// A field such as `about 3` is one cell, though `1 2 | 3` is three.
fn has_word(field: &str) -> bool {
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

impl Splitter {
    /// The cells of a line, but not many more than `most`.
    pub fn tokens<'a>(&self, line: &'a str, most: usize) -> Tokens<'a> {
        let mut tokens = Vec::with_capacity(16);
        let inside = || trim(line).trim_end_matches(',').strip_prefix('[')?.strip_suffix(']');
        let line = self.bracketed.then(inside).flatten().unwrap_or(line);
        match self.separator {
            Separator::Spaces => words(line, most, &mut tokens),
            Separator::Byte(byte) => {
                self.fields(line, |letter| letter == char::from(byte), most, &mut tokens)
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
        tokens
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

    /// As [`text::aside`], but tabs alone are empty cells where tabs are the separator.
    pub fn aside(&self, line: &str) -> Option<Passed> {
        let has_fields = self.separator == Separator::Byte(b'\t') && line.contains('\t');
        text::aside(line).filter(|&kind| kind != Passed::Blank || !has_fields)
    }

    pub fn describe(&self) -> &'static str {
        match self.separator {
            Separator::Spaces => "spaces",
            Separator::Byte(byte) => delimiter_name(byte),
            Separator::Bars => "bars",
        }
    }
}

pub fn delimiter_name(byte: u8) -> &'static str {
    match byte {
        b',' => "commas",
        b';' => "semicolons",
        b'\t' => "tabs",
        b':' => "colons",
        b'|' => "bars",
        _ => "spaces",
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

/// The separator of most of the lines.
pub fn detect(lines: &[Cow<str>], labels: bool, bracketed: bool) -> Splitter {
    let splitter = |separator| Splitter { separator, bracketed, labels };
    // Only lines that can be split at all have a say; titles and lone numbers mostly cannot.
    let has_cells =
        |line: &&Cow<str>| labels || line.contains(|c: char| !c.is_alphabetic() && !is_space(c));
    let voters: Vec<&Cow<str>> = lines.iter().filter(has_cells).collect();
    let votes = |separator| {
        let splits = |line: &str| match separator {
            // The labels that R prints, such as [1,], hold a comma.
            Separator::Byte(byte) => {
                line.contains(char::from(byte)) && !line.contains(",]") && !line.contains("[,")
            }
            Separator::Spaces => trim(line).contains(is_gap),
            Separator::Bars => line.contains(is_bar),
        };
        voters.iter().filter(|line| splits(line)).count()
    };
    let bytes =
        [b',', b';', b'\t'].map(Separator::Byte).map(|separator| (votes(separator), separator));
    let (count, best) = bytes.into_iter().max_by_key(|&(count, _)| count).unwrap_or(bytes[0]);
    let spaced = votes(Separator::Spaces);
    if count > 0 && 2 * count > spaced {
        return splitter(best);
    }
    // Bars part single cells, not boxes, if no field has two words or the fields make a square.
    let by_bars = Splitter { labels: true, ..splitter(Separator::Bars) };
    let barred: Vec<Tokens> = voters
        .iter()
        .filter(|line| line.contains(is_bar))
        .map(|line| by_bars.tokens(line, 1 << 16))
        .collect();
    let single = |cells: &&Tokens| !cells.iter().any(|cell| cell.contains(is_space));
    let square = labels && barred.iter().all(|cells| cells.len() + 1 >= barred.len());
    let parts_cells = square || 2 * barred.iter().filter(single).count() > barred.len();
    splitter(if 2 * barred.len() > spaced && parts_cells {
        Separator::Bars
    } else {
        Separator::Spaces
    })
}
