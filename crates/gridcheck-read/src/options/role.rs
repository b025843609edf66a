//! The roles that a field of a record can have. A new role is one more row of the table here,
//! and one more arm in `field::selector`, which reads its content.

use crate::message::Setting;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Answer,
    Puzzle,
    Regions,
    Clues,
    /// The row, the column and the labels of a plot, in a table with one record for each cell.
    Plot,
    /// A value to group the verdicts by.
    Group,
    /// A value that an answer shares with its puzzle in another source.
    Key,
}

pub(crate) struct RoleInfo {
    pub role: Role,
    /// The setting that names its fields.
    pub setting: Setting,
    /// What messages call its content. `None` for plain text, which may be missing.
    pub noun: Option<&'static str>,
}

/// In the order of [`Role`].
pub(crate) const ROLES: [RoleInfo; 7] = [
    RoleInfo { role: Role::Answer, setting: Setting::Field, noun: Some("answer") },
    RoleInfo { role: Role::Puzzle, setting: Setting::Givens, noun: Some("puzzle") },
    RoleInfo { role: Role::Regions, setting: Setting::Regions, noun: Some("map") },
    RoleInfo { role: Role::Clues, setting: Setting::Clues, noun: Some("clue set") },
    RoleInfo { role: Role::Plot, setting: Setting::Long, noun: None },
    RoleInfo { role: Role::Group, setting: Setting::By, noun: None },
    RoleInfo { role: Role::Key, setting: Setting::Key, noun: None },
];

impl Role {
    pub(crate) fn info(self) -> &'static RoleInfo {
        &ROLES[self as usize]
    }
}
