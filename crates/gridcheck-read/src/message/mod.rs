//! What is said to the user: errors and hints, the settings that they name, and quoted input.

mod hint;
mod phrase;
mod quote;
mod setting;

pub use hint::{Hint, Unreadable};
pub use phrase::{Message, Phrase, give, message};
pub use quote::{counted, is_unprintable, printable, quote, quote_line};
pub use setting::{Choice, Setting};
