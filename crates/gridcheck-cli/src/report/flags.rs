//! Messages in the command's terms, in which each setting is a flag.

use gridcheck_read::{Choice, Message, printable};

pub fn with_flags(message: &Message) -> String {
    message.worded(|Choice { setting, value }| match value {
        Some(value) => format!("--{} {}", setting.spelled('-'), shell_word(value)),
        None => format!("--{}", setting.spelled('-')),
    })
}

/// A value may come from the user's file, and a hint is made to be pasted into a shell.
fn shell_word(value: &str) -> String {
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "-.,".contains(letter);
    if !value.is_empty() && value.chars().all(is_plain) {
        return value.into();
    }
    format!("'{}'", printable(value).replace('\'', r"'\''"))
}
