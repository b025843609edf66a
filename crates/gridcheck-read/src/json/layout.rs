//! How the values of a source lie on its lines.

#[derive(Clone, Copy, Debug, Default)]
pub struct Json {
    /// Each line is a value of its own, so a damaged one ends with its line.
    pub is_by_line: bool,
    /// A line such as `grid =` names the value on the next.
    pub names_stand_above: bool,
    /// The source is one value with several records in it, though that may fit a line.
    pub is_one_list: bool,
}
