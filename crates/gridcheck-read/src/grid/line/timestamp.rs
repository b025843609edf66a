//! Dates and times, whose numbers are no cells.

/// A 9 stands for any digit. Of two forms that start alike, the longer comes first.
const FORMS: [&str; 7] =
    ["9999-99-99", "9999/99/99", "99/99/9999", "99.99.9999", "99:99:99", "9:99:99", "99:99"];

/// The length of the date or the time that the text starts with, as in `2024-05-01T12:00:01.5Z`.
pub fn length(text: &str) -> Option<usize> {
    let form = FORMS.into_iter().find(|form| starts_like(text, form))?;
    let mut rest = &text[form.len()..];
    if form.contains(':') {
        rest = after_zone(after_fraction(rest));
    } else if let Some(time) = rest.strip_prefix('T') {
        let form = FORMS.into_iter().find(|form| form.contains(':') && starts_like(time, form))?;
        rest = after_zone(after_fraction(&time[form.len()..]));
    }
    let goes_on = rest.starts_with(|letter: char| letter.is_ascii_alphanumeric() || letter == '.');
    (!goes_on).then_some(text.len() - rest.len())
}

fn starts_like(text: &str, form: &str) -> bool {
    let is_alike =
        |(own, wanted): (u8, u8)| own == wanted || wanted == b'9' && own.is_ascii_digit();
    text.len() >= form.len() && text.bytes().zip(form.bytes()).all(is_alike)
}

/// Python's logger writes milliseconds after a comma, and no cell of its rows has three digits.
fn after_fraction(text: &str) -> &str {
    let has_fraction = starts_like(text, ".9") || starts_like(text, ",999");
    if has_fraction { text[1..].trim_start_matches(|c: char| c.is_ascii_digit()) } else { text }
}

fn after_zone(text: &str) -> &str {
    let zones = ["Z", "+99:99", "-99:99", "+9999", "-9999"];
    &text[zones.into_iter().find(|zone| starts_like(text, zone)).map_or(0, str::len)..]
}
