//! Turns a line of Markdown, LaTeX, HTML or Python into plain text.
//!
//! Styles become spaces. What ends a row or a table becomes a line end, so the result may have
//! several lines: `1 & 2 \\ \hline` is the row `1 & 2` and then a frame.

use std::borrow::Cow;

use super::calls::{is_array_call, is_wrapping_call};
use super::vocabulary::leading;
use crate::cell::{Alphabet, BLANK};

/// Where a line stands. The more words there may be around a grid, the more is taken for markup.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    File,
    /// A text that holds one grid and nothing else.
    Field,
    /// A reply, a prompt or a log.
    Prose,
}

const STYLE: &str = " ";
const ROW_END: &str = "\n";
const FRAME: &str = "\n---\n";
const TABLE_END: &str = "\n```\n";

pub fn plain<'t>(line: &'t str, place: Place, alphabet: &Alphabet) -> Cow<'t, str> {
    if let Some(row) = boxed_cells(line) {
        return row.into();
    }
    if !may_have_markup(line) {
        return line.into();
    }
    let is_latex = line.contains("\\\\") || line.contains("\\begin{") || line.contains("\\end{");
    let mut writer = Writer {
        rest: line,
        plain: String::with_capacity(line.len()),
        braces: Vec::new(),
        is_latex: is_latex || line.trim() == "$$",
        takes_commands: place != Place::File
            || is_latex
            || line.contains(" & ")
            || is_command_alone(line),
        takes_tags: place != Place::File
            || line.contains("</")
            || line.trim_start().starts_with('<') && line.contains("<t"),
        place,
        alphabet,
    };
    while let Some(letter) = writer.rest.chars().next() {
        writer.take(letter.len_utf8());
        match writer.replacement(letter) {
            Some(text) => writer.plain.push_str(text),
            None => writer.plain.push(letter),
        }
    }
    writer.plain.into()
}

/// The lines of what [`plain`] returns. Markup makes no empty ones, since those would be gaps.
pub fn lines(plain: &str) -> impl Iterator<Item = &str> + Clone {
    let is_one_line = !plain.contains('\n');
    plain.split('\n').filter(move |line| is_one_line || !line.trim().is_empty())
}

/// Whether a line is such as `\hline` or `\[`.
fn is_command_alone(line: &str) -> bool {
    line.trim_start().starts_with('\\') && !line.trim().contains([' ', ',', ';', '\t'])
}

/// A row such as `[4][2][1][3]`, without its brackets.
fn boxed_cells(line: &str) -> Option<String> {
    let mut cells = line.trim().strip_prefix('[')?.strip_suffix(']')?.split(']');
    let is_cell = |cell: &str| {
        matches!(cell.trim().trim_start_matches('[').trim().len(), 1 | 2) && !cell.contains(',')
    };
    (cells.clone().nth(2).is_some() && cells.all(is_cell)).then(|| line.replace(['[', ']'], " "))
}

/// A quick look, since most lines have none.
fn may_have_markup(line: &str) -> bool {
    let is_suspect = |byte| {
        matches!(
            byte,
            b'\\' | b'<' | b'(' | b'*' | b'`' | b'$' | b'~' | b'"' | b'\'' | b'!' | 0x1b | 0x80..
        )
    };
    let has_r_label = || line.contains(",]") || line.contains("[,");
    line.bytes().fold(false, |any, byte| any | is_suspect(byte)) || has_r_label()
}

struct Writer<'t, 'a> {
    rest: &'t str,
    plain: String,
    /// For each open brace, whether it belongs to a LaTeX command.
    braces: Vec<bool>,
    is_latex: bool,
    /// In a file, `\t` or `<b>` in an otherwise plain row is a wrong cell, and no markup.
    takes_commands: bool,
    takes_tags: bool,
    place: Place,
    alphabet: &'a Alphabet,
}

impl<'t> Writer<'t, '_> {
    fn take(&mut self, len: usize) -> &'t str {
        let taken;
        (taken, self.rest) = self.rest.split_at(len);
        taken
    }

    /// What to write for a character that has just been taken. `None` keeps it.
    fn replacement(&mut self, letter: char) -> Option<&'t str> {
        if letter.is_ascii_alphanumeric() || self.alphabet.packed_code(letter) == BLANK {
            return None;
        }
        let is_prose = self.place == Place::Prose;
        // Elsewhere a label may hold any character.
        let has_short_cells = is_prose || self.alphabet.is_numeric();
        match letter {
            '\\' if self.takes_commands => self.latex(),
            '<' if self.takes_tags => self.html(),
            '(' => self.call(),
            '\u{1b}' => self.colour(),
            '[' => self.r_label(),
            '{' => {
                self.braces.push(false);
                None
            }
            '}' => self.braces.pop().filter(|&is_latex| is_latex).map(|_| STYLE),
            '&' if self.is_latex => Some(" & "),
            '$' if self.is_latex || is_prose => Some(STYLE),
            '`' if is_prose && self.rest.starts_with("``") => self.fence(),
            '*' | '`' | '~' if is_prose => Some(STYLE),
            '*' => self.bold(),
            '"' | '\'' | '“' | '”' | '‘' | '’' if has_short_cells && self.place != Place::File => {
                Some(STYLE)
            }
            '，' | '、' if has_short_cells => Some(","),
            '!' if self.rest.starts_with('[') && self.plain.ends_with("vec") => {
                self.plain.truncate(self.plain.len() - "vec".len());
                Some("")
            }
            _ => None,
        }
    }

    /// After the first backtick. The name of a language goes with the fence.
    fn fence(&mut self) -> Option<&'t str> {
        self.rest = self.rest.trim_start_matches('`');
        self.rest = self.rest.trim_start_matches(|letter: char| letter.is_ascii_alphabetic());
        Some(TABLE_END)
    }

    /// After an escape. A terminal's colours, such as `ESC[31m`, take no room.
    fn colour(&mut self) -> Option<&'t str> {
        let codes = self.rest.strip_prefix('[')?;
        let len = leading(codes, 24, |letter| letter.is_ascii_digit() || letter == ';').len();
        self.rest = codes[len..].strip_prefix('m')?;
        Some("")
    }

    /// After the first star of `**4**`. Other stars may be blanks that were not declared.
    fn bold(&mut self) -> Option<&'t str> {
        let inside = self.rest.strip_prefix('*')?;
        let word = leading(inside, 16, char::is_alphanumeric);
        let after = inside[word.len()..].strip_prefix("**")?;
        let joins = |letter: char| letter.is_alphanumeric() || letter == '*';
        if word.is_empty() || self.plain.ends_with(joins) || after.starts_with(joins) {
            return None;
        }
        self.rest = after;
        self.plain.extend(["  ", word]);
        Some("  ")
    }

    /// After a `(`. `np.int64(4)` becomes `4`, and `array([4, 2])` becomes `([4, 2])`.
    fn call(&mut self) -> Option<&'t str> {
        let is_in_name = |letter: char| letter.is_ascii_alphanumeric() || "._".contains(letter);
        let start = self.plain.trim_end_matches(is_in_name).len();
        let name = &self.plain[start..];
        if is_array_call(name) && self.rest.starts_with('[') {
            self.plain.truncate(start);
            return None;
        }
        let argument =
            leading(self.rest, 32, |letter| is_in_name(letter) || "+-'".contains(letter));
        let after = self.rest[argument.len()..].strip_prefix(')')?;
        is_wrapping_call(name.as_bytes()).then_some(())?;
        self.plain.truncate(start);
        self.rest = after;
        Some(argument.trim_matches('\''))
    }

    /// After a `[`. R labels a row `[1,]` and a column `[,1]`, which become `r1` and `c1`.
    fn r_label(&mut self) -> Option<&'t str> {
        let inside =
            leading(self.rest, 8, |letter| letter.is_ascii_digit() || ", ".contains(letter));
        let after = self.rest[inside.len()..].strip_prefix(']')?;
        let (name, number) = match inside.split_once(',')? {
            (number, "") if self.plain.trim().is_empty() => ("r", number.trim()),
            ("", number) => ("c", number.trim()),
            _ => return None,
        };
        number.parse::<u32>().ok()?;
        self.plain.extend([name, number]);
        self.rest = after;
        Some(STYLE)
    }

    /// After a `<`.
    fn html(&mut self) -> Option<&'t str> {
        let tag = leading(self.rest, 120, |letter| letter != '>' && letter != '<');
        let after = self.rest[tag.len()..].strip_prefix('>')?;
        let name = leading(tag.trim_start_matches('/'), 12, |letter| letter.is_ascii_alphabetic());
        // A futoshiki has `< _ >` in its rows, and a sentence may have `a <b and c> d`.
        let is_plain = !name.is_empty()
            && tag.chars().all(|letter| letter.is_ascii_alphabetic() || "/_ ".contains(letter));
        (is_plain || tag.contains("=\"") || tag.contains("='")).then_some(())?;
        let text = match &*name.to_ascii_lowercase() {
            "td" | "th" if tag.starts_with('/') => ",",
            "td" | "th" | "b" | "i" | "em" | "strong" | "u" | "span" | "font" => STYLE,
            "br" | "tr" => ROW_END,
            "thead" | "tbody" => FRAME,
            "table" => TABLE_END,
            _ if self.place == Place::Prose && is_plain => TABLE_END,
            _ => return None,
        };
        self.rest = after;
        Some(text)
    }

    /// After a backslash.
    fn latex(&mut self) -> Option<&'t str> {
        let name = leading(self.rest, 24, |letter| letter.is_ascii_alphabetic());
        if name.is_empty() {
            return self.latex_sign();
        }
        let (text, arguments) = match latex_command(name) {
            Some(known) => known,
            // Any other command counts as a word, whose name must not pass for cells.
            None if self.place == Place::Prose => (" command ", 0),
            None => return None,
        };
        self.take(name.len());
        (0..arguments).for_each(|_| self.skip_argument());
        if self.rest.starts_with('{') {
            self.take(1);
            self.braces.push(true);
        }
        Some(text)
    }

    fn latex_sign(&mut self) -> Option<&'t str> {
        let text = match self.rest.chars().next()? {
            '_' => "_",
            '\\' => ROW_END,
            '[' | ']' => TABLE_END,
            // `\/` may be a sign of a futoshiki, and Markdown escapes the others.
            '/' => return None,
            '<' => " <",
            '>' => " >",
            sign if sign.is_ascii_punctuation() || sign == ' ' => STYLE,
            _ => return None,
        };
        self.take(1);
        if text == ROW_END {
            self.skip_spacing();
        }
        Some(text)
    }

    /// Skips the `[2pt]` or `[1ex]` that may follow the end of a row.
    fn skip_spacing(&mut self) {
        let length = leading(self.rest, 12, |letter| letter != ']');
        if length.starts_with('[')
            && length.ends_with(char::is_alphabetic)
            && self.rest[length.len()..].starts_with(']')
        {
            self.take(length.len() + 1);
        }
    }

    /// Skips a short argument that holds no cells, such as `{ccc}` or `{*{9}{c}}`.
    fn skip_argument(&mut self) {
        let Some(inside) = self.rest.strip_prefix('{') else { return };
        let inside = leading(inside, 120, |_| true);
        let mut depth = 0;
        let closing = inside.match_indices(['{', '}']).find(|&(_, mark)| {
            depth += if mark == "{" { 1 } else { -1 };
            depth < 0
        });
        if let Some((end, _)) = closing {
            self.take(end + 2);
        }
    }
}

/// What to write for a command, and how many of its first arguments hold no cells.
fn latex_command(name: &str) -> Option<(&'static str, usize)> {
    Some(match name {
        "begin" => (TABLE_END, 2),
        "end" => (TABLE_END, 1),
        "color" | "textcolor" | "cellcolor" | "hspace" | "phantom" => (STYLE, 1),
        "cline" => (FRAME, 1),
        "hline" | "hdashline" | "toprule" | "midrule" | "bottomrule" => (FRAME, 0),
        "cdot" | "square" => (" _ ", 0),
        // `\n`, `\r` and `\t` are the escapes of a string, in a program or a log.
        "newline" | "cr" | "n" => (ROW_END, 0),
        "r" | "t" | "quad" | "qquad" | "left" | "right" | "boxed" | "bf" | "boldsymbol"
        | "underline" | "mid" | "vert" | "fbox" | "mbox" | "emph" | "bm" | "it" | "rm" => {
            (STYLE, 0)
        }
        _ if name.starts_with("math") || name.starts_with("text") => (STYLE, 0),
        _ => return None,
    })
}
