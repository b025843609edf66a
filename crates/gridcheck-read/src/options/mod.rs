//! What the user has said about the input.

mod given;
mod role;

pub use given::{Format, Options, Purpose};
pub(crate) use role::ROLES;
pub use role::Role;
