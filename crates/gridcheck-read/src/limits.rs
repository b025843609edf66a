//! The limits on input, and what is said when one is passed. `docs/formats.md` lists them.

pub const MAX_ORDER: usize = 32_768;
/// One character cannot name more symbols than this.
pub const MAX_PACKED_ORDER: usize = 36;
/// The longest field or token.
pub const MAX_TOKEN: usize = 16 << 20;
/// The longest line or record of text.
pub const MAX_LINE: usize = 64 << 20;
/// How deep brackets may nest.
pub const MAX_DEPTH: usize = 64;
pub const MAX_KEYS: usize = 1 << 20;
/// A list inside another may be a flat grid up to order 4096. A longer one is taken for a row.
pub const MAX_INNER_LIST: usize = 1 << 24;
/// The most cells of one grid in free text, which is order 2048.
pub const MAX_TEXT_CELLS: usize = 1 << 22;
/// The most puzzles that are held in memory, to be paired by their keys.
pub const MAX_KEYED_PUZZLES: usize = 1 << 24;
/// Enough cells to see that a row with a label and padding is past the limit.
pub const MAX_ROW_TOKENS: usize = MAX_ORDER + 64;

pub const TOKEN_TOO_LONG: &str = "a field or token is longer than the limit of 16 MiB";
pub const LINE_TOO_LONG: &str = "a line or record is longer than the limit of 64 MiB \
                                 (a token may have 16 MiB, a row 32768 cells)";
pub const TEXT_TOO_LONG: &str = "the text is longer than the limit of 64 MiB for finding grids \
                                 among words; split it into smaller files";
pub const ORDER_TOO_LARGE: &str = "a grid is larger than the limit of order 32768";

/// With more fields to group by, records take the general path.
pub const MOST_FAST_KEYS: usize = 8;
