//! Drives the formats: makes the plan for a source, and reads the source by it.

mod delimiters;
mod design;
mod detect;
mod filter;
mod items;
mod keyed;
mod plan;
mod second_source;
mod stages;
mod stream;

pub use detect::detect;
pub use filter::Filter;
pub use plan::Plan;
pub use second_source::{BATCH_ID, Holds, SecondSource};
pub use stages::{Assembler, Block, Reader};
pub use stream::Batches;
