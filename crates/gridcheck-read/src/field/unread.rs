//! Clues and regions that no role reads, and the errors for them.

use crate::grid::clue_lines;
use crate::grid::clues::{has_text, holds_clue};
use crate::grid::regions::RegionMap;
use crate::message::{Message, Setting, give, message, title};
use crate::options::{Options, Purpose, Role};
use crate::record::Value;

/// The value of a setting with which the user leaves its rules out.
const NO_FIELD: &str = "";

/// The role of the rules in a field that is not read, if it has any that are guarded.
pub(super) fn rules_in(path: &str, value: &Value, options: &Options) -> Option<Role> {
    let has_clue = options.guards_clues && holds_clue(value);
    // A mistyped clue may be prose, so only a caller that can ask its user stops at one.
    if has_clue || has_text(value, |text| has_clue_lines(&[text], options)) {
        return Some(Role::Clues);
    }
    (options.asks_about_regions && holds_regions(path, value)).then_some(Role::Regions)
}

/// A map looks like any grid of labels, so its name must tell. `region` may be a place on earth,
/// so any name but `regions` counts only with a whole map, as in `"region_map": "aabb…"`.
fn holds_regions(path: &str, value: &Value) -> bool {
    let name = path.rsplit('.').next().unwrap_or_default().to_lowercase();
    let is_empty = matches!(value, Value::Null) || value.text() == Some("");
    let is_map = || RegionMap::of_value(value).is_ok_and(|map| map.labels.len() > 2);
    if name == "regions" { !is_empty } else { name.contains("region") && is_map() }
}

/// The error for such a field. It `is_late` if the first records do not have it.
pub(super) fn error(role: Role, name: &str, is_late: bool, options: &Options) -> Message {
    let (setting, is_clues) = (role.info().setting, role == Role::Clues);
    let rules = if is_clues { "clues" } else { "regions" };
    let lead = format!("the field {} holds {rules}", title(name));
    if is_clues && !options.asks_about_clues {
        let others = match options.purpose {
            Purpose::Puzzles => message!["fields with ", Setting::Field, " and ", Setting::Givens],
            _ => message!["field with ", Setting::Field],
        };
        let check = message![lead, "; ", give(setting.with(name)), " to check them"];
        return message![check, ", or name the grid's ", others, " to leave them out"];
    }
    let advice = if options.name(role).is_some() {
        message![" too. To check them, put them all in one field"]
    } else if is_late {
        message![", but the first records lack it. To check them, give every record that field"]
    } else {
        message![". To check them, ", give(setting.with(name))]
    };
    message![lead, advice, or_leave_out(setting)]
}

/// Whether any of the texts has lines of clues, for a caller that asks about those.
pub(super) fn has_clue_lines(texts: &[&str], options: &Options) -> bool {
    options.asks_about_clues && texts.iter().any(|text| !clue_lines::of_text(text).is_empty())
}

/// For a prompt with clues, in a record that has no others. It completes a sentence about the prompt.
pub(super) fn clues_in_prompt() -> Message {
    let why =
        "has clues in its text, which are not read. To check them, put them in their own field";
    message![why, or_leave_out(Setting::Clues)]
}

fn or_leave_out(setting: Setting) -> Message {
    message![". Otherwise, ", give(setting.with(NO_FIELD))]
}

/// Whether an error is one of these that the user can answer by leaving the rules out.
pub fn asks_about_rules(error: &Message) -> bool {
    let answers = [Setting::Clues, Setting::Regions].map(|setting| setting.with(NO_FIELD));
    error.advice().any(|choice| answers.contains(choice))
}
