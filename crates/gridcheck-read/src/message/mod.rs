//! What is said to the user: errors, hints, and the lines that were passed over.

mod hint;
mod phrase;
mod quote;
mod setting;
mod skipped;

pub use hint::{Hint, Unreadable};
pub use phrase::{Message, Phrase, give, message};
pub use quote::{counted, is_unprintable, printable, quote, quote_line};
pub(crate) use quote::{delimiter_name, title, titles};
pub use setting::{Choice, Setting};
pub(crate) use skipped::wrong_count;
pub use skipped::{Reason, Skipped};
