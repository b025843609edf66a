//! Errors and hints. They hold the settings that they name as values, so that each front end
//! can word those in its own terms: `--blank`, `blank=`, or a control on the page.

use serde::Serialize;

use super::setting::{Choice, Setting};

/// A sentence for the user. It does not implement `Display`, since only a front end can word it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Message(Vec<Phrase>);

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Phrase {
    Text(String),
    /// Names a setting.
    Name(Choice),
    /// Asks the user to make these choices, as in "give --header yes".
    Give(Vec<Choice>),
}

/// Joins text, settings and other messages into one [`Message`].
#[doc(hidden)]
#[macro_export]
macro_rules! join_message {
    ($($part:expr),+ $(,)?) => {
        $crate::Message::default()$(.then($part))+
    };
}
pub use join_message as message;

/// Asks the user to make one choice.
pub fn give(choice: impl Into<Choice>) -> Message {
    Phrase::Give(vec![choice.into()]).into()
}

impl Message {
    #[must_use]
    pub fn then(mut self, more: impl Into<Self>) -> Self {
        self.0.append(&mut more.into().0);
        self
    }

    /// The choices that it asks the user to make.
    pub fn advice(&self) -> impl Iterator<Item = &Choice> {
        self.0.iter().flat_map(|phrase| match phrase {
            Phrase::Give(choices) => &choices[..],
            Phrase::Text(_) | Phrase::Name(_) => &[],
        })
    }

    /// The settings that it names without asking for them.
    pub fn named(&self) -> impl Iterator<Item = &Choice> {
        self.0.iter().filter_map(|phrase| match phrase {
            Phrase::Name(choice) => Some(choice),
            Phrase::Text(_) | Phrase::Give(_) => None,
        })
    }

    /// The sentence, with each setting as `word` writes it.
    pub fn worded(&self, word: impl Fn(&Choice) -> String) -> String {
        let phrases = self.0.iter().map(|phrase| match phrase {
            Phrase::Text(text) => text.clone(),
            Phrase::Name(choice) => word(choice),
            Phrase::Give(choices) => {
                format!("give {}", Vec::from_iter(choices.iter().map(&word)).join(" "))
            }
        });
        phrases.collect()
    }
}

impl From<Phrase> for Message {
    fn from(phrase: Phrase) -> Self {
        Self(vec![phrase])
    }
}

impl From<String> for Message {
    fn from(text: String) -> Self {
        Phrase::Text(text).into()
    }
}

impl From<&str> for Message {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<Choice> for Message {
    fn from(choice: Choice) -> Self {
        Phrase::Name(choice).into()
    }
}

impl From<Setting> for Message {
    fn from(setting: Setting) -> Self {
        Choice::from(setting).into()
    }
}

impl From<gridcheck::Error> for Message {
    fn from(error: gridcheck::Error) -> Self {
        error.to_string().into()
    }
}
