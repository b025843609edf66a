//! A [`Request`] in, a [`Report`] out. The command, Python and JavaScript only translate to the
//! one and show the other.
//!
//! A [`Job`] reads sources of bytes. [`values`] is for grids that a program already holds.
//!
//! **Internal.** This crate has no stable API. Depend on `gridcheck` instead.

mod driver;
mod judge;
mod looks;
mod policy;
mod repeats;
mod report;
mod request;
mod suggest;
pub mod values;

pub use driver::{
    Input, Job, Listener, Meter, Origin, Progress, Sources, Text, Tuning, WriteAhead,
};
pub use judge::{
    Case, Checkers, Kind, Notation, Outcome, SymbolRows, Verdict, Verdicts, Violation, Wording,
    violations,
};
pub use looks::cell_rows;
pub use policy::Policy;
pub use report::{Group, GroupTable, Judged, Judgement, Position, Report, SortedGroups, Totals};
#[cfg(feature = "clap")]
pub use request::flags;
pub use request::{Apart, BoxShape, Request, Rules, from_json, level, requirement};
pub use suggest::{Fields, Suggestion, Table, fields_on_offer, suggest};
