//! A source that is one free text: a reply, a program or a log.

pub mod all_grids;
pub mod detect;
pub mod last_grid;
