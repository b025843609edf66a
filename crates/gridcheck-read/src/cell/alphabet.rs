//! What a written cell stands for: a symbol, a blank, or neither.

use std::collections::HashMap;
use std::str::FromStr;
use std::sync::LazyLock;

use super::grid::{BLANK, Cells, Code, WORD};
use super::missing;
use super::number::{canonical, integer, is_number};
use crate::limits::MAX_ORDER;
use crate::message::quote;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Symbols {
    /// Numbers that count up from this one.
    From(i64),
    /// Any N distinct labels.
    Any,
    Listed(Vec<String>),
}

impl Symbols {
    pub fn listed(labels: Vec<String>) -> Result<Self, String> {
        let mut seen = std::collections::HashSet::new();
        if let Some(twice) = labels.iter().find(|label| !seen.insert(canonical(label))) {
            return Err(format!("the label {} is listed twice", quote(twice)));
        }
        if let Some(error) = labels.iter().find(|label| missing::is_error_value(label)) {
            return Err(format!("{} is a spreadsheet's error value, not a label", quote(error)));
        }
        if !(1..=MAX_ORDER).contains(&labels.len()) || labels.iter().any(String::is_empty) {
            return Err(format!("a list needs 1 to {MAX_ORDER} labels, none of them empty"));
        }
        Ok(Self::Listed(labels))
    }

    /// The value of the first symbol, if they are whole numbers that count up. Clues need that.
    pub fn first_value(&self) -> Option<i64> {
        match self {
            Self::From(first) => Some(*first),
            Self::Any => None,
            Self::Listed(labels) => {
                let first = i64::try_from(integer(labels.first()?)?).ok()?;
                let mut pairs = labels.iter().zip(i128::from(first)..);
                pairs.all(|(label, value)| integer(label) == Some(value)).then_some(first)
            }
        }
    }
}

impl FromStr for Symbols {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        const FORMS: &str = "write K.. (such as 0..), any, or a list such as A,B,C";
        match text.strip_suffix("..") {
            _ if text.eq_ignore_ascii_case("any") => Ok(Self::Any),
            Some(first) => first.parse().map(Self::From).map_err(|_| FORMS.into()),
            None if text.contains("..") && !text.contains(',') => Err(FORMS.into()),
            None => Self::listed(text.split(',').map(|label| label.trim().to_owned()).collect()),
        }
    }
}

/// Turns written cells into codes. Codes do not depend on the order, which may not be known yet.
///
/// Under [`Symbols::Any`] a label of one ASCII character has that character as its code,
/// and a longer one is a [`WORD`]; they are ranked when a grid is judged.
#[derive(Clone, Debug)]
pub struct Alphabet {
    symbols: Symbols,
    numeric: bool,
    /// Each cell is two labels, so `01` is not 1.
    has_pairs: bool,
    /// Listed labels and the user's blanks, in canonical spelling.
    named: HashMap<String, Code>,
    /// The user has named no blank, so 0 is one unless it is a symbol.
    zero_is_blank: bool,
    /// The user has said neither what the symbols are nor that 0 is a blank.
    zero_is_unstated: bool,
    /// Words before every row may be passed over. If not, they are cells too.
    allows_prefixes: bool,
    alone: [Code; 128],
    packed: [Code; 128],
}

impl Alphabet {
    /// Without `symbols`, they are the numbers from 1.
    pub fn new(symbols: Option<Symbols>, blanks: &[String]) -> Self {
        let names_zero = blanks.iter().any(|blank| integer(blank) == Some(0));
        let zero_is_unstated = symbols.is_none() && !names_zero;
        let symbols = symbols.unwrap_or(Symbols::From(1));
        let labels = if let Symbols::Listed(labels) = &symbols { &labels[..] } else { &[] };
        let codes = labels.iter().zip(1..).chain(blanks.iter().map(|blank| (blank, BLANK)));
        let mut alphabet = Self {
            numeric: symbols != Symbols::Any && labels.iter().all(|label| is_number(label)),
            has_pairs: false,
            named: codes.map(|(text, code)| (canonical(text).into(), code)).collect(),
            zero_is_blank: blanks.is_empty(),
            zero_is_unstated,
            allows_prefixes: true,
            alone: [0; 128],
            packed: [0; 128],
            symbols,
        };
        alphabet.fill_tables();
        alphabet
    }

    fn fill_tables(&mut self) {
        for byte in 0..128u8 {
            let letter = char::from(byte);
            let code = self.look_up(letter.encode_utf8(&mut [0; 4]));
            self.alone[usize::from(byte)] = code;
            self.packed[usize::from(byte)] = match letter.to_digit(36) {
                Some(value) if self.numeric && code == WORD => self.look_up(&value.to_string()),
                _ => code,
            };
        }
    }

    /// The same alphabet with one more blank.
    pub(crate) fn with_blank(&self, sign: char) -> Self {
        let mut alphabet = self.clone();
        alphabet.named.insert(sign.into(), BLANK);
        alphabet.fill_tables();
        alphabet
    }

    /// Any labels, and no further blanks.
    pub fn any() -> &'static Self {
        static ANY: LazyLock<Alphabet> = LazyLock::new(|| Alphabet::new(Some(Symbols::Any), &[]));
        &ANY
    }

    /// The numbers from 1, each of which is its own code.
    pub(crate) fn numbers() -> &'static Self {
        static NUMBERS: LazyLock<Alphabet> = LazyLock::new(|| Alphabet::new(None, &[]));
        &NUMBERS
    }

    /// For cells that each hold a pair of any labels.
    pub fn of_pairs(blanks: &[String]) -> Self {
        Self { has_pairs: true, ..Self::new(Some(Symbols::Any), blanks) }
    }

    /// The same alphabet, for a user who says that rows have no labels.
    pub fn without_prefixes(self) -> Self {
        Self { allows_prefixes: false, ..self }
    }

    pub(crate) fn allows_prefixes(&self) -> bool {
        self.allows_prefixes
    }

    pub fn has_pairs(&self) -> bool {
        self.has_pairs
    }

    pub fn symbols(&self) -> &Symbols {
        &self.symbols
    }

    /// Whether the symbols are numbers, not labels.
    pub fn is_numeric(&self) -> bool {
        self.numeric
    }

    /// How many symbols there are, if they are listed.
    pub fn listed_order(&self) -> Option<usize> {
        if let Symbols::Listed(labels) = &self.symbols { Some(labels.len()) } else { None }
    }

    /// Whether any N labels are the symbols.
    pub fn is_any(&self) -> bool {
        self.symbols == Symbols::Any
    }

    /// Whether a code means the same at every order, so that it can be checked as it is.
    #[inline]
    pub fn is_fixed(&self) -> bool {
        matches!(self.symbols, Symbols::From(0..) | Symbols::Listed(_))
    }

    /// Whether codes that fit bytes can be checked in batches, once any labels are ranked.
    #[inline]
    pub fn suits_batches(&self) -> bool {
        self.is_fixed() || self.is_any() && !self.has_pairs
    }

    /// What to add to any unsigned integer to get its code, if it is that simple.
    pub fn offset(&self) -> Option<Code> {
        let Symbols::From(first @ (0 | 1)) = self.symbols else { return None };
        let offset = 1 - first as Code;
        let hides_symbol = |blank: &String| integer(blank).is_some_and(|value| value > 0);
        (self.code("0") == offset && !self.named.keys().any(hides_symbol)).then_some(offset)
    }

    /// Whether 0 is a blank in a grid of this order, once negative symbols are seen to stop short of it.
    pub fn has_blank_zero(&self, order: usize) -> bool {
        let is_past_symbols = usize::from(self.code("0")) > order && self.numeric;
        self.code("0") == BLANK || self.zero_is_blank && is_past_symbols
    }

    /// Whether the cells could be a puzzle of the symbols 0 to N−1, and the user has not said.
    /// `[[0, null], [null, 1]]` could, since it has 0, another blank, and no 2.
    pub fn has_doubtful_zero(&self, cells: &Cells, order: usize) -> bool {
        let has_zero_and_blank = || match self.zero_is_blank {
            true => cells.mixes_blanks(0..cells.codes.len()),
            false => cells.words.iter().any(|word| integer(word) == Some(0)) && cells.blanks() > 0,
        };
        self.zero_is_unstated && !cells.codes.contains(&(order as Code)) && has_zero_and_blank()
    }

    #[inline]
    pub fn code(&self, token: &str) -> Code {
        match *token.as_bytes() {
            [byte] => self.alone[usize::from(byte) % 128],
            _ => self.look_up(token),
        }
    }

    /// Whether the symbols count up from a number, and the user has named no blank.
    #[inline]
    pub(crate) fn has_only_usual_blanks(&self) -> bool {
        self.named.is_empty() && self.numeric
    }

    /// The code of one character of packed text, where letters go on from 9.
    #[inline]
    pub fn packed_code(&self, letter: char) -> Code {
        match self.packed.get(letter as usize) {
            Some(&code) => code,
            None => self.look_up(letter.encode_utf8(&mut [0; 4])),
        }
    }

    #[inline]
    pub fn push(&self, token: &str, cells: &mut Cells) {
        cells.push(self.code(token), token);
    }

    /// A string in typed data is a label, even if it reads like `NA`.
    pub fn push_string(&self, string: &str, cells: &mut Cells) {
        let is_label = !self.numeric && missing::is_missing(string);
        match is_label && !self.named.contains_key(string) {
            true => cells.push(WORD, string),
            false => self.push(string, cells),
        }
    }

    /// A letter that is no symbol of this order is kept as it was written.
    pub fn push_packed(&self, text: &str, order: usize, cells: &mut Cells) {
        let start = cells.codes.len();
        if text.is_ascii() {
            cells.codes.extend(text.bytes().map(|byte| self.packed[usize::from(byte) % 128]));
            let largest = cells.codes[start..].iter().fold(0, |most, &code| code.max(most));
            if usize::from(largest) <= order || !self.numeric && largest != WORD {
                return self.note_packed_gaps(text, start, cells);
            }
            cells.codes.truncate(start);
        }
        for letter in text.chars() {
            let code = self.packed_code(letter);
            let is_non_symbol =
                self.numeric && letter.is_ascii_alphabetic() && usize::from(code) > order;
            cells.push(if is_non_symbol { WORD } else { code }, letter.encode_utf8(&mut [0; 4]));
        }
    }

    /// Whether lone letters stand for 10 to 35, as in packed text. They do past order 9, unless
    /// some cell has two digits.
    pub fn has_letters(&self, cells: &Cells, order: usize) -> bool {
        let is_long = |text: &str| integer(text).is_some_and(|value| value > 9);
        let mut codes = cells.codes.iter().filter(|&&code| code != BLANK && code != WORD);
        let has_letter =
            order > 9 && self.numeric && cells.words.iter().any(|word| word.len() == 1);
        has_letter
            && !cells.words.iter().any(is_long)
            && !codes.any(|&code| is_long(&self.text(code)))
    }

    /// Turns such letters into their numbers.
    pub fn read_letters(&self, cells: &mut Cells, order: usize) {
        if !self.has_letters(cells, order) {
            return;
        }
        let written = std::mem::take(&mut cells.words);
        let words = cells.codes.iter_mut().filter(|code| **code == WORD);
        for (code, word) in words.zip(written.iter()) {
            match word.parse().map(|letter| self.packed_code(letter)) {
                Ok(value) if usize::from(value) <= order => *code = value,
                _ => cells.words.push(word),
            }
        }
    }

    /// Blanks fall at random, so each place is written and then kept or not, without a branch.
    fn note_packed_gaps(&self, text: &str, start: usize, cells: &mut Cells) {
        if !cells.codes[start..].contains(&BLANK) {
            return;
        }
        let mut len = cells.gaps.len();
        cells.gaps.resize(len + text.len(), 0);
        for ((place, byte), &code) in (start as u32..).zip(text.bytes()).zip(&cells.codes[start..])
        {
            cells.gaps[len] = place;
            len += usize::from((code == BLANK) & (byte != b'0'));
        }
        cells.gaps.truncate(len);
    }

    #[inline]
    pub fn push_integer(&self, value: i128, cells: &mut Cells) {
        match self.symbols {
            Symbols::From(first) if self.named.is_empty() => {
                match self.counted_from(first, value) {
                    WORD => cells.push(WORD, &value.to_string()),
                    code => cells.codes.push(code),
                }
            }
            _ => self.push(&value.to_string(), cells),
        }
    }

    /// A float that is not a number is a blank.
    #[inline]
    pub fn push_float(&self, value: f64, cells: &mut Cells) {
        if value.is_nan() {
            cells.push_blank();
        } else if f64::from(value as i32) == value {
            self.push_integer((value as i32).into(), cells);
        } else if value.fract() == 0.0 && value.abs() < 1e30 {
            self.push_integer(value as i128, cells);
        } else {
            self.push(&format!("{value:?}"), cells);
        }
    }

    /// How a code other than [`WORD`] is written.
    pub fn text(&self, code: Code) -> String {
        match &self.symbols {
            _ if code == BLANK => ".".into(),
            Symbols::From(first) => (i128::from(*first) + i128::from(code) - 1).to_string(),
            Symbols::Any => char::from(code as u8).into(),
            Symbols::Listed(labels) => {
                labels.get(usize::from(code) - 1).cloned().unwrap_or_default()
            }
        }
    }

    /// Whether the cells hold nothing but the symbols of this order, and blanks.
    pub fn fits(&self, cells: &Cells, order: usize) -> bool {
        if !self.is_any() {
            return usize::from(cells.codes.iter().fold(0, |most, &code| code.max(most))) <= order;
        }
        cells.distinct() <= order
    }

    fn look_up(&self, token: &str) -> Code {
        // East Asian keyboards type digits at full width.
        let narrow = |letter: char| {
            ('０'..='９')
                .position(|digit| digit == letter)
                .map(|digit| char::from(b'0' + digit as u8))
        };
        if self.numeric && !token.is_ascii() && token.chars().any(|letter| narrow(letter).is_some())
        {
            return self.look_up(
                &token.chars().map(|letter| narrow(letter).unwrap_or(letter)).collect::<String>(),
            );
        }
        if !self.named.is_empty()
            && let Some(&code) = self.named.get(&*canonical(token))
        {
            return code;
        }
        match &self.symbols {
            _ if missing::is_blank(token) || missing::is_missing(token) => BLANK,
            _ if self.numeric && missing::is_null(token) => BLANK,
            &Symbols::From(first) => integer(token).map_or(WORD, |n| self.counted_from(first, n)),
            Symbols::Listed(_) if self.numeric && integer(token) == Some(0) => self.zero(),
            Symbols::Listed(_) => WORD,
            Symbols::Any if self.has_pairs => WORD,
            Symbols::Any => match *canonical(token).as_bytes() {
                [byte @ b'!'..=b'~'] => byte.into(),
                _ => WORD,
            },
        }
    }

    #[inline]
    fn counted_from(&self, first: i64, value: i128) -> Code {
        match value.checked_sub(first.into()) {
            Some(rank) if (0..MAX_ORDER as i128).contains(&rank) => rank as Code + 1,
            _ if value == 0 => self.zero(),
            _ => WORD,
        }
    }

    /// The code of a 0 that is neither a symbol nor named as a blank.
    fn zero(&self) -> Code {
        if self.zero_is_blank { BLANK } else { WORD }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn codes(symbols: &str, blanks: &[&str], tokens: &[&str]) -> Vec<Code> {
        let blanks: Vec<String> = blanks.iter().map(|&blank| blank.into()).collect();
        let alphabet = Alphabet::new(symbols.parse().ok(), &blanks);
        tokens.iter().map(|token| alphabet.code(token)).collect()
    }

    #[test]
    fn zero_is_a_blank_only_where_numbers_leave_it_out() {
        assert_eq!(codes("1..", &[], &["0", "0.0", "NA", "-1", "65537"]), [0, 0, 0, WORD, WORD]);
        assert_eq!(codes("0..", &["-1"], &["0", "-1.0", "."]), [1, 0, 0]);
        assert_eq!(codes("2,4,8", &[], &["0", "4.0", "3", "None"]), [0, 2, WORD, 0]);
        assert_eq!(codes("A,None", &[], &["0", "None", "NA", "a", "null"]), [WORD, 2, 0, WORD, 0]);
        assert_eq!(codes("1..", &["-1"], &["0", "-1"]), [WORD, 0]);
    }

    #[test]
    fn letters_are_numbers_only_in_packed_text() {
        let alphabet = Alphabet::new(None, &["x".into()]);
        assert_eq!(['a', 'G', 'x', '-'].map(|c| alphabet.packed_code(c)), [10, 16, BLANK, WORD]);
        assert_eq!(alphabet.code("A"), WORD);
    }

    #[test]
    fn unclear_symbols_are_refused() {
        for text in ["1..9", "A,A", "1,1.0", "A,,B", "x..", ""] {
            assert!(text.parse::<Symbols>().is_err(), "{text}");
        }
    }
}
