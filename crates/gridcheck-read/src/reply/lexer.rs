//! Cuts free text into cells, words and what parts them. Markdown, HTML and LaTeX markup is dropped.

use super::vocabulary::{Vocabulary, leading};
use crate::cell::number::{has_zero_decimals, is_number};
use crate::cell::{Alphabet, BLANK};
use crate::grid::signs;
use crate::grid::words::{Markup, html_markup, latex_markup};
use crate::text::{LINE_SEPARATOR, is_bar, is_box_drawing, is_space};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token<'t> {
    /// One cell, or several packed together.
    Cells(&'t str),
    Word(&'t str),
    /// Ends a row's cells without being prose, as a tick or an arrow does.
    Mark,
    /// `,`, `|` or `&`. Two in a row enclose an empty cell. With whether a space follows.
    Delimiter(u8, bool),
    /// An opening bracket of this kind.
    Open(char),
    Close,
    /// Ends a row within a line, as `;` or `\\` does.
    RowEnd,
    /// A bullet, a number in a list, or `Row 1:`.
    RowLabel(&'t str),
    Frame,
    /// Ends a block, as a code fence or `\end{array}` does.
    BlockEnd,
    /// With whether the line held nothing at all.
    LineEnd {
        is_empty: bool,
    },
}

pub struct Lexer<'t, 'a> {
    rest: &'t str,
    vocabulary: Vocabulary<'a>,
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
            self.rest = self.rest.trim_start_matches(' ');
            let letter = self.rest.chars().next()?;
            let Some(token) = self.token(letter) else { continue };
            self.has_word |= matches!(token, Token::Word(_));
            self.has_cell |= matches!(token, Token::Cells(_) | Token::Open(_));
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
            vocabulary: Vocabulary { alphabet, order },
            braces: Vec::new(),
            is_line_empty: true,
            has_word: false,
            has_cell: false,
        }
    }

    pub fn bytes_left(&self) -> usize {
        self.rest.len()
    }

    /// Goes on after whole lines that have been read elsewhere.
    pub fn pass_lines(&mut self, len: usize) {
        self.take(len);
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
        if matches!(letter, '\n' | '\r' | LINE_SEPARATOR) {
            self.take(if self.rest.starts_with("\r\n") { 2 } else { letter.len_utf8() });
            return Some(Token::LineEnd { is_empty: self.is_line_empty });
        }
        let may_start_signs = !self.has_cell && !self.has_word && signs::is_between_rows(letter);
        if may_start_signs && let Some(frame) = self.line_of_signs() {
            return Some(frame);
        }
        self.is_line_empty &= is_space(letter);
        if !self.has_word
            && let Some(len) = self.vocabulary.row_label(self.rest, !self.has_cell)
        {
            return Some(Token::RowLabel(self.take(len)));
        }
        if self.vocabulary.is_word_part(letter) {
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
            '<' | '>' if self.is_between_cells() => return None,
            '<' => return self.html(),
            '{' => {
                self.braces.push(false);
                Token::Open(letter)
            }
            '}' if self.braces.pop() == Some(true) => return None,
            '[' | '(' => Token::Open(letter),
            ']' | ')' | '}' => Token::Close,
            ',' | '&' => Token::Delimiter(letter as u8, self.rest.starts_with(' ')),
            '，' | '、' => Token::Delimiter(b',', false),
            _ if is_bar(letter) => Token::Delimiter(b'|', self.rest.starts_with(' ')),
            _ if is_box_drawing(letter) || matches!(letter, '—' | '–') => Token::Frame,
            // Two slashes start a comment.
            '/' if self.rest.starts_with('/') => Token::Mark,
            ';' | '/' => Token::RowEnd,
            '*' | '"' | '\'' | '`' | '$' | '~' | '“' | '”' | '‘' | '’' => return None,
            '>' if !self.has_cell => return None,
            ':' if self.rest.starts_with('-') || !self.has_cell && !self.has_word => return None,
            _ if is_space(letter) => return None,
            _ => Token::Mark,
        })
    }

    /// Takes the rest of the line, if that is the signs between two rows of a futoshiki.
    fn line_of_signs(&mut self) -> Option<Token<'t>> {
        const LONGEST: usize = 1024;
        let line = leading(self.rest, LONGEST, |letter| {
            signs::may_be_among_signs(letter) && !matches!(letter, '\n' | '\r')
        });
        let is_whole =
            self.rest[line.len()..].chars().next().is_none_or(|next| matches!(next, '\n' | '\r'));
        (is_whole && signs::is_line_of_signs(line, self.vocabulary.alphabet)).then_some(())?;
        self.take(line.len());
        self.is_line_empty = false;
        Some(Token::Frame)
    }

    /// After a `<` or `>`, whether that is a sign in a row of a futoshiki.
    fn is_between_cells(&self) -> bool {
        let alphabet = self.vocabulary.alphabet;
        let next = &self.rest[leading(self.rest, 8, |letter| letter == ' ').len()..];
        let is_before_cell = next.starts_with(|letter| signs::is_cell_edge(letter, alphabet));
        self.has_cell && !self.has_word && alphabet.is_numeric() && is_before_cell
    }

    fn word(&mut self) -> Option<Token<'t>> {
        if self.starts_with_joined_digits() {
            return Some(Token::Cells(&self.take(2)[..1]));
        }
        let len = self.word_len();
        let word = self.take(len.max(1));
        match word.as_bytes() {
            [b'0'..=b'9'] => return Some(Token::Cells(word)),
            _ if self.vocabulary.is_surely_word(word) => return Some(Token::Word(word)),
            _ => {}
        }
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
        let are_blanks =
            || word.chars().all(|letter| self.vocabulary.alphabet.packed_code(letter) == BLANK);
        Some(match word {
            _ if word.ends_with(['-', '=']) && self.rest.starts_with('>') => Token::Mark,
            _ if (is_frame || word == "+") && !are_blanks() => Token::Frame,
            "=" | "#" if !are_blanks() => Token::Mark,
            "-" if is_before_word => Token::Mark,
            _ if is_fraction => Token::Word(word),
            _ if is_stray_letter || self.vocabulary.are_cells(word) => Token::Cells(word),
            _ => match word.strip_prefix("__").and_then(|inner| inner.strip_suffix("__")) {
                Some(bold) if self.vocabulary.are_cells(bold) => Token::Cells(bold),
                _ => Token::Word(word),
            },
        })
    }

    /// Whether the text goes on as `1-2` or `1-2-3` does, where the hyphens part cells.
    fn starts_with_joined_digits(&self) -> bool {
        let [b'0'..=b'9', b'-', b'0'..=b'9', ..] = self.rest.as_bytes() else { return false };
        let goes_on = |letter| !matches!(letter, '-' | '=') && self.vocabulary.is_word_part(letter);
        !self.rest[3..].starts_with(goes_on) && self.vocabulary.alphabet.packed_code('-') != BLANK
    }

    fn word_len(&self) -> usize {
        let plain = self.rest.bytes().take(16).take_while(u8::is_ascii_alphanumeric).count();
        if let Some(b' ' | b'\n') = self.rest.as_bytes().get(plain) {
            return plain;
        }
        let is_drawn = self.rest.bytes().take(2).all(|byte| b"-+=".contains(&byte));
        // Chinese, Japanese and Thai put no space between a word and a number.
        let is_unspaced = |letter: char| {
            !letter.is_ascii()
                && self.vocabulary.alphabet.is_numeric()
                && letter.is_alphabetic()
                && !letter.is_lowercase()
                && !letter.is_uppercase()
                && self.vocabulary.alphabet.packed_code(letter) != BLANK
        };
        let starts_unspaced = self.rest.starts_with(is_unspaced);
        let ends_word = |letter: char| {
            !self.vocabulary.is_word_part(letter)
                || letter == '=' && !is_drawn
                || is_unspaced(letter) != starts_unspaced
        };
        self.rest.find(ends_word).unwrap_or(self.rest.len())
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
        if !self.rest.starts_with(open) {
            return;
        }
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
            return Some(Token::Mark);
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
