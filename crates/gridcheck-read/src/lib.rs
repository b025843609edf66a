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

mod address;
mod batch;
mod cell;
pub mod chat;
mod chunk;
pub mod clues;
mod detect;
mod evidence;
pub mod extract;
mod fast;
mod field;
mod filter;
mod grid_text;
mod limits;
mod long;
mod margins;
mod message;
mod npy;
mod options;
mod panics;
#[cfg(feature = "parquet")]
pub mod parquet;
mod parse;
mod path;
mod plan;
mod quote;
mod reader;
mod regions;
mod role;
mod second_source;
mod select;
mod setting;
mod shape;
mod sheet;
mod signs;
mod skipped;
mod source;
mod split;
mod stored;
mod stream;
pub mod text;
mod unchecked;
mod value;
#[cfg(feature = "workbooks")]
pub mod workbook;

pub use address::CellRange;
pub use batch::{Batch, Item, Pair, Part, Run};
pub use cell::{
    Alphabet, BLANK, Cells, Code, Grid, Mark, Places, Symbols, WORD, commonest, label_pair,
    missing, number, square_root,
};
pub use chunk::Cutter;
pub use detect::detect;
pub use evidence::designs::are_label_pairs;
pub use evidence::grids::SMALLEST_EVIDENT_ORDER;
pub use field::FieldReader;
pub use filter::Filter;
pub use limits::MAX_ORDER;
pub use message::{Message, Phrase, give, message};
pub use options::{Format, Options, Purpose};
pub use panics::is_panic_expected;
pub use plan::{Hint, Plan, Unreadable};
pub use quote::{counted, is_unprintable, printable, quote, quote_line};
pub use reader::{Assembler, Block, Reader};
pub use regions::RegionMap;
pub use role::Role;
pub use second_source::{Holds, SecondSource};
pub use setting::{Choice, Setting};
pub use sheet::Sheet;
pub use skipped::Skipped;
pub use source::{End, Source};
pub use stored::Stored;
pub use stream::Batches;
pub use value::{Field, List, Record, Value};
