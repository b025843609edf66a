//! Writes a grid that was edited on the page as text. The text is what is checked, linked and copied.

use gridcheck_read::{Batches, Cells, Grid, Purpose, Reader, Source, detect, text::trim};
use serde::Deserialize;

use crate::flags;

type Rows = Vec<Vec<String>>;

/// A blank is empty text.
#[derive(Deserialize)]
pub struct Edited {
    cells: Rows,
    puzzle: Option<Rows>,
}

/// The plainest form that reads back. In each, some labels could pass for a title, a separator or a row.
pub fn text(flags: &[String], edited: &Edited) -> String {
    let Edited { cells, puzzle } = edited;
    let forms = match puzzle {
        Some(puzzle) => Vec::from([packed_rows, matrix].map(|form| {
            format!("{{\"puzzle\":\n{},\n\"answer\":\n{}}}\n", form(puzzle), form(cells))
        })),
        None => vec![plain_rows(cells), quoted_rows(cells), matrix(cells)],
    };
    let exact = forms.iter().find(|text| reads_back(flags, text, edited) == Some(true));
    exact.or(forms.last()).cloned().unwrap_or_default()
}

fn quoted_rows(rows: &Rows) -> String {
    let cell = |text: &String| match trim(text) {
        "" => ".".into(),
        text => format!("\"{}\"", text.replace('"', "\"\"")),
    };
    rows.iter().map(|row| Vec::from_iter(row.iter().map(cell)).join(",") + "\n").collect()
}

fn packed_rows(rows: &Rows) -> String {
    let cell = |text: &String| if text.is_empty() { ".".into() } else { text.clone() };
    let row = |row: &Vec<String>| serde_json::to_string(&String::from_iter(row.iter().map(cell)));
    format!("[{}]", Vec::from_iter(rows.iter().flat_map(row)).join(",\n "))
}

fn plain_rows(rows: &Rows) -> String {
    let width = rows.iter().flatten().map(|cell| cell.chars().count()).max().unwrap_or(0).min(8);
    let cell =
        |text: &String| format!("{:>width$}", if trim(text).is_empty() { "." } else { text });
    rows.iter().map(|row| Vec::from_iter(row.iter().map(cell)).join(" ") + "\n").collect()
}

fn matrix(rows: &Rows) -> String {
    let cell = |text: &String| match trim(text) {
        "" => "\".\"".into(),
        text if text.parse::<i32>().is_ok_and(|number| number.to_string() == text) => text.into(),
        text => serde_json::to_string(text).unwrap_or_default(),
    };
    let row = |row: &Vec<String>| format!("[{}]", Vec::from_iter(row.iter().map(cell)).join(","));
    format!("[{}]", Vec::from_iter(rows.iter().map(row)).join(",\n "))
}

/// Whether the text reads as one grid with exactly these cells.
fn reads_back(flags: &[String], text: &str, edited: &Edited) -> Option<bool> {
    let args = flags::parse(flags).ok()?;
    let policy = args.policy().ok()?;
    let (options, mut source) =
        (args.options(Purpose::Alone, &policy), Source::new(Box::new(text.as_bytes())));
    let plan = detect(&mut source, &options).ok()?;
    let reader = Reader::new(&plan, options);
    let (mut batches, mut grids) = (Batches::new(source, &reader, 1 << 16), Vec::new());
    while batches.advance() {
        let batch = batches.current();
        grids.extend(batch.items().map(|item| batch.pair(item).ok()));
    }
    let [Some(pair)] = &grids[..] else { return Some(false) };
    let is_same = |grid: &Grid, rows: &Rows| {
        let mut cells = Cells::default();
        rows.iter().flatten().for_each(|cell| policy.alphabet.push(trim(cell), &mut cells));
        grid.widths.iter().copied().eq(rows.iter().map(Vec::len))
            && grid.cells.codes == cells.codes
            && grid.cells.words.iter().eq(cells.words.iter())
    };
    let has_puzzle = match &edited.puzzle {
        Some(puzzle) => is_same(pair.givens.as_ref()?, puzzle),
        None => pair.givens.is_none(),
    };
    Some(has_puzzle && is_same(&pair.grid, &edited.cells))
}
