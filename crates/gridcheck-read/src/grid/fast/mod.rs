//! Vector routines for the commonest ways to write cells. Each takes only what the general
//! path would read the same way, and declines anything else.

mod digits;
mod matrices;
mod numbers;
mod packed;
mod square;
mod stencil;

pub use matrices::Matrices;
pub use numbers::Numbers;
pub use packed::Translator;
pub use square::Square;
pub use stencil::Stencil;
