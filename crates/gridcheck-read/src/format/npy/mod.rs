//! NumPy's `.npy` arrays.

mod detect;
mod dtype;
mod header;
mod layout;
mod scanner;

pub use detect::detect;
pub use header::MAGIC;
pub use layout::Array;
pub use scanner::Scanner;
