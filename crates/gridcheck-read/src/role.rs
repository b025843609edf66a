//! The roles that a field of a record can have. A new role is one more row of the table here,
//! and one more arm in `select`, which reads its content.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Answer,
    Puzzle,
    Regions,
    /// The row, the column and the labels of a plot, in a table with one record for each cell.
    Plot,
    /// A value to group the verdicts by.
    Group,
}

pub(crate) struct RoleInfo {
    pub role: Role,
    /// The flag that names its fields.
    pub flag: &'static str,
    /// What messages call its content. `None` for plain text, which may be missing.
    pub noun: Option<&'static str>,
}

/// In the order of [`Role`].
pub(crate) const ROLES: [RoleInfo; 5] = [
    RoleInfo { role: Role::Answer, flag: "--field", noun: Some("answer") },
    RoleInfo { role: Role::Puzzle, flag: "--givens", noun: Some("puzzle") },
    RoleInfo { role: Role::Regions, flag: "--regions", noun: Some("map") },
    RoleInfo { role: Role::Plot, flag: "--long", noun: None },
    RoleInfo { role: Role::Group, flag: "--by", noun: None },
];

impl Role {
    pub(crate) fn info(self) -> &'static RoleInfo {
        &ROLES[self as usize]
    }
}
