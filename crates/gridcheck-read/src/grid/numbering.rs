//! Texts that differ only in their numbers, as the labels `p1`, `p2` and `p3` do.

/// Whether two texts are alike but for their runs of digits, as `p9` and `p10` are.
pub fn same_but_for_numbers(a: &str, b: &str) -> bool {
    fn pattern(text: &str) -> impl Iterator<Item = u8> {
        let runs = text.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
        runs.map(|run| if run[0].is_ascii_digit() { b'0' } else { run[0] })
    }
    pattern(a).eq(pattern(b))
}

/// The first number in a text, such as 12 in `row12`.
pub fn first_number(text: &str) -> Option<u64> {
    text.split(|letter: char| !letter.is_ascii_digit()).find(|run| !run.is_empty())?.parse().ok()
}

/// Whether the names differ only in their numbers, so that they number the items of a list.
pub fn are_numbered<'n>(mut names: impl Iterator<Item = &'n str>) -> bool {
    let first = names.next().filter(|name| name.bytes().any(|byte| byte.is_ascii_digit()));
    first.is_some_and(|first| names.all(|name| same_but_for_numbers(first, name)))
}

/// Whether labels count up from 0 or 1, with the same text around each number.
pub fn count_up(labels: &[&str]) -> bool {
    let Some(first @ (0 | 1)) = labels.first().and_then(|label| first_number(label)) else {
        return false;
    };
    are_numbered(labels.iter().copied())
        && labels.iter().zip(first..).all(|(label, number)| first_number(label) == Some(number))
}

/// Whether labels are 0, 1, 2…, as pandas writes them for rows and columns without names.
pub fn counts_from_zero<'n>(labels: impl Iterator<Item = &'n str> + Clone) -> bool {
    labels.clone().count() > 1 && labels.zip(0..).all(|(label, index)| label == index.to_string())
}
