//! One row of a text, and what stands around it.

use std::borrow::Cow;

use crate::cell::missing::Lost;
use crate::cell::{BLANK, Cells, WORD, commonest, square_root};
use crate::grid::line::packed::{is_float, is_packed, push_row};
use crate::grid::line::parts::is_joined_by_hyphens;
use crate::grid::line::prefix::Prefix;
use crate::grid::line::split::{Splitter, Tokens, filled};
use crate::grid::line::vocabulary::{SHORTEST_PACKED, Vocabulary};
use crate::grid::numbering::are_numbered;
use crate::grid::signs::DrawnRow;
use crate::limits::MAX_PACKED_ORDER;

pub struct Row {
    pub cells: Cells,
    pub note: Note,
}

/// What stands before a row on its line, and is no part of it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Lead {
    #[default]
    None,
    /// A bullet, or a name such as `Row 1:`.
    Name,
    /// The same text as before the other rows, such as `INFO:root:`.
    Prefix,
    /// A prefix that may go on in a number, as `Day` does in `Day 1,4,2,1,3`.
    OpenPrefix,
    /// Words of its own, such as `north` in a table, or `The first row is`.
    Label,
}

impl Lead {
    pub fn of(prefix: &Prefix) -> Self {
        if prefix.may_end_in_number() { Self::OpenPrefix } else { Self::Prefix }
    }

    /// Whether it has words, which could also be those of a sentence.
    pub fn has_words(self) -> bool {
        !matches!(self, Self::None | Self::Name)
    }
}

#[derive(Default)]
pub struct Note {
    /// Where its line starts in the text.
    pub line: usize,
    pub is_packed: bool,
    /// It is one word that may be a commit hash or the like.
    pub may_be_id: bool,
    /// It follows another row on its line, with no word between them.
    pub is_joined: bool,
    /// A word comes before it on its line, or right after it.
    pub is_after_prose: bool,
    pub is_before_prose: bool,
    /// The words before it are such as "The answer is".
    pub is_announced: bool,
    pub lead: Lead,
    /// How many words the line right above it has, if that has no row.
    pub words_above: usize,
    /// It stands in brackets of its own, and whether those are inside a nested list.
    pub is_bracketed: bool,
    pub is_in_literal: bool,
    /// It stands right under a frame.
    pub is_under_frame: bool,
    /// How many of its first cells, and of its last, have nothing at all written in them.
    pub empty_cells_before: usize,
    pub empty_cells_after: usize,
    /// A delimiter ends it, after which there may be an empty cell.
    pub may_end_in_blank: bool,
    pub drawn: Option<Box<DrawnRow>>,
}

/// Cuts a run of cells into tokens. One past the limit stands for all the others.
pub fn tokens<'t>(run: &'t str, splitter: Splitter, most: usize) -> Tokens<'t> {
    let mut tokens = splitter.tokens(run, most);
    if !splitter.labels && tokens.iter().any(|token| is_joined_by_hyphens(token)) {
        let mut apart = Vec::new();
        for token in tokens {
            match token {
                Cow::Borrowed(word) if is_joined_by_hyphens(word) => {
                    apart.extend(word.split('-').take(most + 1).map(Cow::from))
                }
                other => apart.push(other),
            }
        }
        tokens = apart;
    }
    if tokens.len() > most {
        tokens.truncate(most);
        tokens.push(Lost::Length.text().into());
    }
    tokens
}

/// Whether each token is a row of its own, as in `4213 1342 2134 3421`, or a whole grid.
pub fn are_rows(tokens: &[Cow<str>], order: Option<usize>) -> bool {
    let len = commonest(tokens.iter().map(|token| token.len())).unwrap_or(0);
    let is_long = len > 3 && len * tokens.len() > MAX_PACKED_ORDER && len + 1 >= tokens.len();
    let has_order = len > 2 && order == Some(len);
    (is_long || has_order) && !tokens.iter().any(|token| is_float(token))
}

/// Whether a token of free text is so long that it stands alone, whatever is next to it.
pub fn stands_alone(token: &str) -> bool {
    token.len() >= SHORTEST_PACKED && !is_float(token)
}

/// The cells of a row, and whether they were packed. `is_in_literal` if it is a list's row.
pub fn cells(
    tokens: &[Cow<str>],
    vocabulary: Vocabulary,
    is_in_literal: bool,
    most: usize,
) -> (Cells, bool) {
    let Vocabulary { alphabet, order } = vocabulary;
    // The strings of a list are labels, whatever their length.
    let may_be_packed = alphabet.is_numeric() || !is_in_literal;
    let is_packed = may_be_packed && !are_names(tokens) && is_packed(tokens, order, alphabet);
    let mut cells = Cells::default();
    if is_packed && tokens[0].len() > most {
        cells.push(WORD, Lost::Length.text());
    } else {
        push_row(
            tokens,
            is_packed.then_some(order.unwrap_or(MAX_PACKED_ORDER)),
            alphabet,
            &mut cells,
        );
    }
    (cells, is_packed)
}

/// Whether tokens of one length are a header such as `c1 c2 c3` or `east west`, and no packed groups.
fn are_names(tokens: &[Cow<str>]) -> bool {
    let is_word = |token: &str| token.chars().all(char::is_alphabetic);
    // The first may be a corner.
    let are_numbered = || {
        filled(tokens).all(|token| token.starts_with(char::is_alphabetic))
            && are_numbered(filled(tokens).skip(1))
    };
    filled(tokens).count() > 1 && (filled(tokens).all(is_word) || are_numbered())
}

/// Drops the full stop of a sentence from a row's last token. It is a blank in `4.1.`, but none
/// in `4213.` at order 4, nor in `4010.`, whose blanks are zeros.
pub fn drop_full_stop(tokens: &mut [Cow<str>], Vocabulary { alphabet, order }: Vocabulary) {
    let Some((last, others)) = tokens.split_last_mut() else { return };
    let Some(rest) = last.strip_suffix('.').filter(|rest| !rest.is_empty()) else { return };
    let is_whole = |len: usize| match (others.first(), order) {
        (Some(first), _) => len == first.chars().count(),
        (None, Some(order)) => len == order || len == order * order,
        (None, None) => len >= 16 && square_root(len).is_some(),
    };
    let has_zeros = rest.len() > 3 && rest.contains('0') && alphabet.code("0") == BLANK;
    let len = rest.chars().count();
    if has_zeros && !rest.contains('.') || is_whole(len) && !is_whole(len + 1) {
        *last = rest.to_owned().into();
    }
}
