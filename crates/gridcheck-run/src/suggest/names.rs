//! The names of an input's fields, for a user to choose from.

use std::collections::BTreeSet;
use std::sync::Mutex;

use gridcheck_read::{Alphabet, Message, Options, Plan, Role, Setting, chat, detect, text};
use serde::Serialize;

use super::sample::{Sample, Sampler};
use crate::driver::Origin;

/// So many fields are read to see what they hold.
pub const MOST_TRIED: usize = 40;
const MOST_HEADER_BYTES: usize = 4096;

#[derive(Debug, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Fields {
    /// A chat is one field, however many keys its messages have.
    pub names: Vec<String>,
    /// False for the header of what may well be a grid.
    pub are_records: bool,
    /// The names that are those of chats, or of single messages.
    pub chats: Vec<String>,
    /// The records themselves are messages.
    #[serde(skip)]
    pub is_chat: bool,
}

impl Fields {
    fn new(paths: Vec<String>, are_records: bool) -> Self {
        let has_key = |key: String| paths.iter().any(|path| is_within(path, &key));
        let has_messages =
            |prefix: &str| chat::are_message_keys(|key| has_key(format!("{prefix}{key}")));
        let parents = paths.iter().filter_map(|path| Some(path.rsplit_once('.')?.0.into()));
        let mut chats = without_repeats(parents);
        chats.retain(|parent| has_messages(&format!("{parent}.")));
        let name =
            |path: &String| chats.iter().find(|chat| is_within(path, chat)).unwrap_or(path).clone();
        let is_chat = has_messages("");
        Self { names: without_repeats(paths.iter().map(name)), are_records, chats, is_chat }
    }

    /// Whether a name, a path or a number could mean one of these. Empty text is yet to be chosen.
    pub fn has(&self, name: &str) -> bool {
        let root = |path: &str| path.trim().split(['.', '[']).next().map(str::to_lowercase);
        let is_number = name.parse().is_ok_and(|number| (1..=self.names.len()).contains(&number));
        name.is_empty() || is_number || self.names.iter().any(|own| root(own) == root(name))
    }

    /// The fields that have one of these names, in any letter case. Each may be an object, as
    /// `response` is in `response.text`.
    pub fn all_named(&self, wanted: &[&str]) -> Vec<String> {
        let is_wanted = |name: &&str| wanted.iter().any(|own| own.eq_ignore_ascii_case(name));
        let roots = self.names.iter().filter_map(|path| path.split('.').next());
        without_repeats(roots.filter(is_wanted).map(String::from))
    }

    /// The same, if there is just one.
    pub fn named(&self, wanted: &[&str]) -> Option<String> {
        <[String; 1]>::try_from(self.all_named(wanted)).ok().map(|[only]| only)
    }

    pub fn has_chat(&self, name: &str) -> bool {
        self.chats.iter().any(|chat| chat == name)
    }

    /// The first fields that are none of these, and lie in none of them.
    pub fn other_than<'a>(&'a self, taken: &'a [&str]) -> impl Iterator<Item = &'a str> {
        let is_taken = |name: &str| taken.iter().any(|own| overlap(name, own));
        self.names.iter().map(String::as_str).filter(move |name| !is_taken(name)).take(MOST_TRIED)
    }
}

/// Whether two paths name the same field, or one lies in the other.
pub fn overlap(one: &str, other: &str) -> bool {
    is_within(one, other) || is_within(other, one)
}

fn is_within(path: &str, outer: &str) -> bool {
    path.strip_prefix(outer).is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '[']))
}

fn without_repeats(names: impl Iterator<Item = String>) -> Vec<String> {
    let mut seen = BTreeSet::new();
    names.filter(|name| !name.is_empty() && seen.insert(name.clone())).collect()
}

pub fn has_words(names: &[String]) -> bool {
    names.iter().any(|name| name.contains(char::is_alphabetic))
}

/// What the reader finds depends on what it takes the records for: grids, replies or plots.
pub fn of_input(sampler: Sampler, skip: u64) -> Fields {
    let alphabet = Alphabet::new(None, &[]);
    let plain = Options { skip, ..Options::new(&alphabet) };
    let names = |options: Options| {
        without_repeats(sampler.origins.iter().flat_map(|origin| detected(*origin, options)))
    };
    let of_grids = names(plain);
    if of_grids.len() > 1 {
        return Fields::new(of_grids, true);
    }
    if let Some(header) = header_of_log(sampler) {
        return Fields::new(header, true);
    }
    let numbers = ["1", "2", "3"].map(String::from);
    let of_plots = names(plain.naming(Role::Plot, &numbers));
    let of_replies = names(Options { extract: true, ..plain }.naming(Role::Answer, &numbers[..1]));
    let best = [&of_plots, &of_replies, &of_grids].into_iter().find(|own| has_words(own));
    Fields::new(best.unwrap_or(&of_plots).clone(), false)
}

fn detected(origin: &dyn Origin, options: Options) -> Vec<String> {
    let seen = Mutex::new(Vec::new());
    let keep = |names| _ = seen.lock().map(|mut seen| *seen = names);
    // A source that gets no plan still has its fields.
    _ = detect_in(origin, Options { on_fields: Some(&keep), ..options });
    seen.into_inner().unwrap_or_default()
}

/// How the reader would read the records if they had no clues.
pub fn plan_without_clues(sampler: Sampler, skip: u64) -> Option<Plan> {
    let alphabet = Alphabet::new(None, &[]);
    let options = Options { skip, guards_clues: false, ..Options::new(&alphabet) };
    detect_in(*sampler.origins.first()?, options).ok()
}

fn detect_in(origin: &dyn Origin, options: Options) -> Result<Plan, Message> {
    let (mut source, options) = match origin.sheet() {
        Some(sheet) => sheet.open(options)?,
        None => (origin.open()?.source, options),
    };
    detect(&mut source, &options).map_err(|why| why.into_message())
}

/// The reader finds the header of a CSV file of replies only once it is given one of the names.
fn header_of_log(sampler: Sampler) -> Option<Vec<String>> {
    let mut source = sampler.origins.first()?.open().ok()?.source;
    source.fill(MOST_HEADER_BYTES);
    let line = text::decode(text::lines(source.head()).next()?.0).replace('"', "");
    let names = Vec::from_iter(line.split([',', ';', '\t']).map(text::trim));
    let is_part = |letter: char| letter.is_alphanumeric() || "_. -".contains(letter);
    let is_name = |name: &&str| name.starts_with(char::is_alphabetic) && name.chars().all(is_part);
    let are_names = names.len() > 1 && names.iter().all(|name| name.is_empty() || is_name(name));
    let names = without_repeats(names.into_iter().map(String::from));
    let has_grids = |name: &String| grids_in(sampler, name).is_some();
    (are_names && names.iter().take(MOST_TRIED).any(has_grids)).then_some(names)
}

/// A sample of a field, if it has a grid in it, alone or inside text.
pub fn grids_in(sampler: Sampler, field: &str) -> Option<Sample> {
    Some(sampler.probe(&[(Setting::Field, field)])).filter(|seen| seen.well_shaped > 0)
}
