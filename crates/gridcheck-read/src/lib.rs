//! Bytes in, grids out, with no files, threads or printing.
//!
//! ```
//! use gridcheck_read::{Alphabet, Batches, Options, Reader, Source, detect};
//!
//! let alphabet = Alphabet::new(None, &[]);
//! let options = Options::new(&alphabet);
//! let mut source = Source::new(Box::new(&b"Two by two\n1 2\n2 1\n"[..]));
//! let plan = detect(&mut source, &options).map_err(|why| why.into_message())?;
//! assert_eq!(plan.to_string(), "rows, split by spaces");
//!
//! let reader = Reader::new(&plan, options);
//! let (mut batches, mut grids) = (Batches::new(source, &reader, 1 << 16), 0);
//! while batches.advance() {
//!     grids += batches.current().len();
//! }
//! assert_eq!(grids, 1);
//! # Ok::<(), gridcheck_read::Message>(())
//! ```
//!
//! **Internal.** This crate has no stable API. Depend on `gridcheck` instead.
//! `docs/architecture.md` describes its steps.

mod batch;
mod cell;
mod field;
mod format;
mod grid;
mod json;
mod limits;
mod message;
mod options;
mod reader;
mod record;
pub mod reply;
mod source;
pub mod text;

pub use batch::{Batch, Item, Pair, Part, Run};
pub use cell::address::CellRange;
pub use cell::{
    Alphabet, BLANK, Cells, Code, Grid, Mark, Places, Symbols, WORD, commonest, label_pair,
    missing, number, square_root,
};
pub use field::names::names_an_answer;
pub use field::unread::asks_about_rules;
pub use field::values::FieldReader;
pub use format::workbook::Sheet;
#[cfg(feature = "workbooks")]
pub use format::workbook::Workbook;
pub use grid::designs::are_label_pairs;
pub use grid::evidence::SMALLEST_EVIDENT_ORDER;
pub use grid::failure::reports_failure_in_prose;
pub use grid::regions::RegionMap;
pub use grid::{clue_lines, clues};
pub use limits::MAX_ORDER;
pub use message::{
    Choice, Hint, Message, Phrase, Setting, Skipped, Unreadable, counted, give, is_unprintable,
    message, printable, quote, quote_line,
};
pub use options::{Format, Options, Purpose, Role};
pub use reader::{
    Assembler, BATCH_ID, Batches, Block, Filter, Holds, Plan, Reader, SecondSource, detect,
};
pub use record::{Field, List, Record, Value, chat};
pub use source::chunk::Cutter;
pub use source::panics::is_panic_expected;
pub use source::{End, Source, Stored};
