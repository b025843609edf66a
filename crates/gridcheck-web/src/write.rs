//! Writes a grid that was edited on the page as text. The text is what is checked, linked and copied.

use gridcheck_read::{Batches, Cells, Reader, Role, Source, detect, text::trim};
use serde::Deserialize;

use crate::flags;

type Rows = Vec<Vec<String>>;

/// A blank is empty text.
#[derive(Deserialize)]
pub struct Edited {
    cells: Rows,
    puzzle: Option<Rows>,
}

pub fn text(flags: &[String], Edited { cells, puzzle }: &Edited) -> String {
    if let Some(puzzle) = puzzle {
        return format!("{{\"puzzle\":\n{},\n\"answer\":\n{}}}\n", matrix(puzzle), matrix(cells));
    }
    // Plain rows are the easiest to read, but a label may look like a title or a separator.
    let rows = plain_rows(cells);
    if reads_back(flags, &rows, cells) == Some(true) { rows } else { matrix(cells) + "\n" }
}

fn plain_rows(rows: &Rows) -> String {
    let width = rows.iter().flatten().map(|cell| cell.chars().count()).max().unwrap_or(0).min(8);
    let cell =
        |text: &String| format!("{:>width$}", if trim(text).is_empty() { "." } else { text });
    rows.iter().map(|row| Vec::from_iter(row.iter().map(cell)).join(" ") + "\n").collect()
}

fn matrix(rows: &Rows) -> String {
    let cell = |text: &String| match trim(text) {
        "" => "null".into(),
        text if text.parse::<i32>().is_ok_and(|number| number.to_string() == text) => text.into(),
        text => serde_json::to_string(text).unwrap_or_default(),
    };
    let row = |row: &Vec<String>| format!("[{}]", Vec::from_iter(row.iter().map(cell)).join(","));
    format!("[{}]", Vec::from_iter(rows.iter().map(row)).join(",\n "))
}

/// Whether the text reads as one grid with exactly these cells.
fn reads_back(flags: &[String], text: &str, rows: &Rows) -> Option<bool> {
    let args = flags::parse(flags).ok()?;
    let policy = args.policy().ok()?;
    let (options, mut source) =
        (args.options(Role::Alone, &policy), Source::new(Box::new(text.as_bytes())));
    let plan = detect(&mut source, &options).ok()?;
    let reader = Reader::new(&plan, options);
    let (mut batches, mut grids) = (Batches::new(source, &reader, 1 << 16), Vec::new());
    while batches.advance() {
        let batch = batches.current();
        grids.extend(batch.items().map(|item| batch.pair(item).ok().map(|pair| pair.grid)));
    }
    let [Some(grid)] = &grids[..] else { return Some(false) };
    let mut cells = Cells::default();
    rows.iter().flatten().for_each(|cell| policy.alphabet.push(trim(cell), &mut cells));
    let has_shape = grid.widths.iter().copied().eq(rows.iter().map(Vec::len));
    Some(
        has_shape
            && grid.cells.codes == cells.codes
            && grid.cells.words.iter().eq(cells.words.iter()),
    )
}
