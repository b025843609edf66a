//! Takes each source through reading and judging, on several threads and in order.

mod feed;
mod job;
mod listener;
mod opened;
mod ordered;
mod origin;
mod pipeline;
mod references;
#[cfg(feature = "workbooks")]
mod sheets;
mod sources;
mod spread;

pub use job::{Job, Sources};
pub use listener::{Listener, Progress, WriteAhead};
pub use origin::{Input, Meter, Origin, Text};
pub use pipeline::Tuning;
