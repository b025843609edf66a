//! Cuts free text into cells, words and what parts them. Markdown, HTML and LaTeX markup is dropped.

use crate::cell::number::{has_zero_decimals, is_number};
use crate::cell::{Alphabet, BLANK, WORD};
use crate::evidence::grids::text_order;
use crate::evidence::words::{Markup, html_markup, is_ordinal, latex_markup, names_a_row};
use crate::text::{is_bar, is_box_drawing, is_space};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token<'t> {
    /// One cell, or several packed together.
    Cells(&'t str),
    Word(&'t str),
    /// A sign that ends a row's cells without being prose, such as a tick or an arrow.
    Sign,
    /// `,`, `|` or `&`. Two in a row enclose an empty cell. With whether a space follows.
    Delimiter(u8, bool),
    Open,
    Close,
    /// Ends a row within a line, as `;` or `\\` does.
    RowEnd,
    /// A bullet, a number in a list, or `Row 1:`.
    RowLabel,
    Frame,
    /// Ends a block, as a code fence or `\end{array}` does.
    BlockEnd,
    /// With whether the line held nothing at all.
    LineEnd {
        is_empty: bool,
    },
}

/// What people write for a cell that they do not know.
const PLACEHOLDERS: &str = "?xX-#□·•";

pub struct Lexer<'t, 'a> {
    rest: &'t str,
    alphabet: &'a Alphabet,
    order: Option<usize>,
    /// For each open brace, whether it belongs to a LaTeX command.
    braces: Vec<bool>,
    is_line_empty: bool,
    /// Whether the line has had a word, and whether it has had a cell or a bracket.
    has_word: bool,
    has_cell: bool,
}

impl<'t> Iterator for Lexer<'t, '_> {
    type Item = Token<'t>;

    fn next(&mut self) -> Option<Token<'t>> {
        loop {
            let letter = self.rest.chars().next()?;
            let Some(token) = self.token(letter) else { continue };
            self.has_word |= matches!(token, Token::Word(_));
            self.has_cell |= matches!(token, Token::Cells(_) | Token::Open);
            if let Token::LineEnd { .. } = token {
                (self.is_line_empty, self.has_word, self.has_cell) = (true, false, false);
            }
            return Some(token);
        }
    }
}

impl<'t, 'a> Lexer<'t, 'a> {
    pub fn new(text: &'t str, order: Option<usize>, alphabet: &'a Alphabet) -> Self {
        Self {
            rest: text,
            alphabet,
            order,
            braces: Vec::new(),
            is_line_empty: true,
            has_word: false,
            has_cell: false,
        }
    }

    fn take(&mut self, len: usize) -> &'t str {
        let taken;
        (taken, self.rest) = self.rest.split_at(len);
        taken
    }

    fn take_while(&mut self, keep: impl Fn(char) -> bool) -> &'t str {
        self.take(self.rest.len() - self.rest.trim_start_matches(keep).len())
    }

    /// Takes at least one character. `None` for what means nothing here.
    fn token(&mut self, letter: char) -> Option<Token<'t>> {
        if matches!(letter, '\n' | '\r') {
            self.take(if self.rest.starts_with("\r\n") { 2 } else { 1 });
            return Some(Token::LineEnd { is_empty: self.is_line_empty });
        }
        self.is_line_empty &= is_space(letter);
        if !self.has_word
            && let Some(len) = self.row_label()
        {
            self.take(len);
            return Some(Token::RowLabel);
        }
        if self.is_word_part(letter) {
            return self.word();
        }
        if self.rest.starts_with("```") {
            self.take_while(|letter| letter == '`');
            self.take_while(|letter| letter.is_ascii_alphabetic());
            return Some(Token::BlockEnd);
        }
        self.take(letter.len_utf8());
        Some(match letter {
            '\\' => return self.latex(),
            '<' => return self.html(),
            '{' => {
                self.braces.push(false);
                Token::Open
            }
            '}' if self.braces.pop() == Some(true) => return None,
            '[' | '(' => Token::Open,
            ']' | ')' | '}' => Token::Close,
            ',' | '&' => Token::Delimiter(letter as u8, self.rest.starts_with(' ')),
            '，' | '、' => Token::Delimiter(b',', false),
            _ if is_bar(letter) => Token::Delimiter(b'|', self.rest.starts_with(' ')),
            _ if is_box_drawing(letter) || matches!(letter, '—' | '–') => Token::Frame,
            // Two slashes start a comment.
            '/' if self.rest.starts_with('/') => Token::Sign,
            ';' | '/' => Token::RowEnd,
            '*' | '"' | '\'' | '`' | '$' | '~' | '“' | '”' | '‘' | '’' => return None,
            '>' if !self.has_cell => return None,
            ':' if self.rest.starts_with('-') || !self.has_cell && !self.has_word => return None,
            _ if is_space(letter) => return None,
            _ => Token::Sign,
        })
    }

    fn is_word_part(&self, letter: char) -> bool {
        letter.is_alphanumeric()
            || matches!(letter, '.' | '_' | '+' | '=')
            || PLACEHOLDERS.contains(letter)
            || !is_space(letter) && self.alphabet.packed_code(letter) == BLANK
    }

    /// The length of a bullet, a list's number or a row's name that stands here.
    fn row_label(&self) -> Option<usize> {
        let (rest, is_first) = (self.rest, !self.has_cell);
        let word = leading(rest, 12, |letter| letter.is_alphanumeric());
        let after = &rest[word.len()..];
        let len = match word.as_bytes() {
            [] if is_first && rest.starts_with('[') => {
                let number = leading(&rest[1..], 6, |letter| letter.is_ascii_digit());
                return (!number.is_empty() && rest[1 + number.len()..].starts_with(",]"))
                    .then(|| number.len() + 3);
            }
            [] => {
                let bullet = rest.chars().next().filter(|&letter| "-+•".contains(letter))?;
                let is_bullet = rest[bullet.len_utf8()..].starts_with(' ')
                    && self.alphabet.packed_code(bullet) != BLANK;
                return (is_first && is_bullet).then(|| bullet.len_utf8());
            }
            digits if digits.iter().all(u8::is_ascii_digit) => {
                let next = after.strip_prefix(['.', ')', ':'])?.strip_prefix(' ')?;
                // In `79. .5. 2..` the dot is a blank.
                let is_group = after.starts_with('.')
                    && leading(next, 12, |letter| self.is_word_part(letter)).len()
                        == word.len() + 1
                    && !next.starts_with(char::is_alphabetic);
                return (is_first && word.len() <= 2 && !is_group).then(|| word.len() + 1);
            }
            [b'A'..=b'Z']
                if is_first
                    && self.alphabet.is_numeric()
                    && !PLACEHOLDERS.contains(word)
                    && self.alphabet.code(word) != BLANK =>
            {
                1
            }
            _ if is_ordinal(word)
                && after.get(..4).is_some_and(|next| next.eq_ignore_ascii_case(" row")) =>
            {
                word.len() + 4
            }
            _ => {
                let number = leading(after.strip_prefix([' ', '_']).unwrap_or(""), 4, |letter| {
                    letter.is_ascii_digit()
                });
                let name = &rest[..word.len()
                    + if number.is_empty() || word.ends_with(char::is_numeric) {
                        0
                    } else {
                        number.len() + 1
                    }];
                (names_a_row(name) && self.alphabet.code(word) == WORD).then_some(name.len())?
            }
        };
        let closing = leading(&rest[len..], 6, |letter| "*\"' ".contains(letter));
        let has_mark = rest[len + closing.len()..].starts_with([':', '=', ')']);
        (has_mark || is_first).then(|| len + if has_mark { closing.len() + 1 } else { 0 })
    }

    fn word(&mut self) -> Option<Token<'t>> {
        let is_drawn = self.rest.bytes().take(2).all(|byte| b"-+=".contains(&byte));
        let len = self
            .rest
            .find(|letter| !self.is_word_part(letter) || letter == '=' && !is_drawn)
            .unwrap_or(self.rest.len());
        if let [b'0'..=b'9', b'-', b'0'..=b'9'] | [b'0'..=b'9', b'-', b'0'..=b'9', b'-', ..] =
            self.rest.as_bytes()[..len]
            && self.alphabet.packed_code('-') != BLANK
        {
            return Some(Token::Cells(&self.take(2)[..1]));
        }
        let word = self.take(len.max(1));
        let is_before_word = self.rest.strip_prefix(' ').is_some_and(|next| {
            next.chars().take(2).filter(|letter| letter.is_alphabetic()).count() == 2
        });
        // A letter among the cells of a row is a wrong cell, and not the start of a remark.
        let is_stray_letter = word.len() == 1 && self.has_cell && !self.has_word && !is_before_word;
        let is_frame = word.len() > 1
            && word.bytes().all(|byte| b"-+=.".contains(&byte))
            && !word.ends_with("..");
        // A long decimal fraction is no puzzle with one blank, unless it has just the length of one.
        let number = word.strip_suffix('.').unwrap_or(word);
        let is_fraction = matches!(number.len(), 10..=15 | 17..=24)
            && number.contains('.')
            && is_number(number)
            && !has_zero_decimals(number)
            && !number.contains('e');
        let are_blanks = || word.chars().all(|letter| self.alphabet.packed_code(letter) == BLANK);
        Some(match word {
            _ if word.ends_with(['-', '=']) && self.rest.starts_with('>') => Token::Sign,
            _ if (is_frame || word == "+") && !are_blanks() => Token::Frame,
            "=" | "#" if !are_blanks() => Token::Sign,
            "-" if is_before_word => Token::Sign,
            _ if is_fraction => Token::Word(word),
            _ if is_stray_letter || self.are_cells(word) => Token::Cells(word),
            _ => match word.strip_prefix("__").and_then(|inner| inner.strip_suffix("__")) {
                Some(bold) if self.are_cells(bold) => Token::Cells(bold),
                _ => Token::Word(word),
            },
        })
    }

    fn are_cells(&self, word: &str) -> bool {
        let (alphabet, len) = (self.alphabet, word.chars().count());
        let is_digit = |letter: char| {
            letter.is_numeric() || "?.".contains(letter) || alphabet.packed_code(letter) == BLANK
        };
        // Letters are cells of a packed row only where there are too many symbols for digits.
        let is_packed = || {
            let word = word.strip_suffix('.').unwrap_or(word);
            let is_symbol = |letter: char| {
                alphabet.is_any()
                    || usize::from(alphabet.packed_code(letter)) <= self.order.unwrap_or(len)
            };
            let is_long =
                len >= if alphabet.is_numeric() { 12 } else { self.order.unwrap_or(usize::MAX) };
            let is_mixed =
                !alphabet.is_numeric() || word.contains(|letter: char| letter.is_ascii_digit());
            is_long && is_mixed && !alphabet.is_any() && word.chars().all(is_symbol)
                || text_order(word, None, alphabet).is_some()
        };
        // A stray letter must not make a long grid pass for a word.
        let is_damaged = || {
            len >= 12
                && 4 * word.chars().filter(|letter| letter.is_ascii_digit()).count() >= 3 * len
        };
        word.chars().all(is_digit)
            || len == 1 && (PLACEHOLDERS.contains(word) || !alphabet.is_numeric())
            || alphabet.code(word) != WORD
            || is_number(word)
            || is_damaged()
            || is_packed()
    }

    /// After a backslash.
    fn latex(&mut self) -> Option<Token<'t>> {
        let name = leading(self.rest, 24, |letter| letter.is_ascii_alphabetic());
        if name.is_empty() {
            let sign = self
                .rest
                .chars()
                .next()
                .filter(|sign| sign.is_ascii_punctuation() || *sign == ' ')?;
            return match self.take(1) {
                "_" => Some(Token::Cells("_")),
                "\\" => {
                    self.skip_argument('[', "pt]");
                    Some(Token::RowEnd)
                }
                _ => matches!(sign, '[' | ']').then_some(Token::BlockEnd),
            };
        }
        self.take(name.len());
        let (markup, arguments) = latex_markup(name);
        (0..arguments).for_each(|_| self.skip_argument('{', "}"));
        if self.rest.starts_with('{') {
            self.take(1);
            self.braces.push(true);
        }
        self.markup(markup, name)
    }

    /// Skips a short argument that holds no cells, such as `{ccc}`.
    fn skip_argument(&mut self, open: char, close: &str) {
        let near = leading(self.rest, 120, |letter| letter != '\n');
        let end = near.strip_prefix(open).and_then(|inside| {
            // A column's rule may have braces of its own, as in `{*{9}{c}}`.
            let mut depth = 0;
            let mut marks = inside.match_indices(['{', '}', ']']);
            let (end, _) = marks.find(|&(_, mark)| {
                depth += if mark == "{" { 1 } else { -1 };
                depth < 0
            })?;
            inside[..=end].ends_with(close).then_some(end + 2)
        });
        self.take(end.unwrap_or(0));
    }

    /// After a `<`.
    fn html(&mut self) -> Option<Token<'t>> {
        let tag =
            leading(self.rest, 24, |letter| letter.is_ascii_alphabetic() || "/_ ".contains(letter));
        if tag.is_empty() || !self.rest[tag.len()..].starts_with('>') {
            self.take_while(|letter| letter == '-');
            return Some(Token::Sign);
        }
        self.take(tag.len() + 1);
        self.markup(html_markup(tag.trim_matches(['/', ' '])), tag)
    }

    fn markup(&self, markup: Markup, name: &'t str) -> Option<Token<'t>> {
        match markup {
            Markup::Style => None,
            Markup::Blank => Some(Token::Cells("_")),
            Markup::Frame => Some(Token::Frame),
            Markup::RowEnd => Some(Token::RowEnd),
            Markup::LineEnd => Some(Token::LineEnd { is_empty: false }),
            Markup::BlockEnd => Some(Token::BlockEnd),
            Markup::Other => Some(Token::Word(name)),
        }
    }
}

/// The start of the text that is all such letters, up to `most` of them. The bound keeps the time linear.
fn leading(text: &str, most: usize, keep: impl Fn(char) -> bool) -> &str {
    let len = text.chars().take(most).take_while(|&letter| keep(letter)).map(char::len_utf8).sum();
    &text[..len]
}
