//! Which reorderings of its cells leave a clue the same. A new kind of clue needs an arm in
//! [`outline`], and is an error until it has one.

use super::bytes::{write_number, write_text};
use crate::{Clue, Error};

/// A clue, or a part of one, with nothing left of how it was written.
///
/// Neither its cells nor its parts have an order. Where order matters, the parts' labels say it:
/// `arrow r1c1 r1c2 r1c3` has a part `first` with one cell, and a part `others` with two.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Outline {
    pub label: String,
    /// Row-major indexes, sorted.
    pub cells: Vec<usize>,
    /// Sorted, and none comes twice.
    pub parts: Vec<Outline>,
}

/// The outlines of a grid's clues, sorted. A clue that is given twice counts once.
pub fn outlines(clues: &[Clue], order: usize) -> Result<Vec<Outline>, Error> {
    let all: Result<Vec<_>, _> = clues.iter().map(|clue| outline(clue, order)).collect();
    all.map(as_set)
}

fn outline(clue: &Clue, order: usize) -> Result<Outline, Error> {
    let indexes = |cells: &[(usize, usize)]| {
        Vec::from_iter(cells.iter().map(|&(row, column)| row * order + column))
    };
    let cells = indexes(clue.cells());
    let mut numbers = Vec::from_iter(clue.numbers().iter().map(ToString::to_string));
    let label = |numbers: &[String]| format!("{} {}", clue.kind(), numbers.join(" "));
    Ok(match clue.kind() {
        "cage" | "sum" | "product" | "difference" | "quotient" | "renban" | "distinct" => {
            Outline::any_order(label(&numbers), &cells)
        }
        "among" => Outline::any_order(label(&as_set(numbers)), &cells),
        "contains" => {
            numbers.sort_unstable();
            Outline::any_order(label(&numbers), &cells)
        }
        "less" | "skyscraper" | "xsum" => Outline::in_order(label(&numbers), &cells),
        "whisper" | "sandwich" | "modular" => Outline::either_way(label(&numbers), &cells),
        "arrow" => Outline::first_fixed(label(&numbers), &cells),
        "between" => Outline::ends_fixed(label(&numbers), &cells),
        "equal" => {
            let groups = clue.groups().map(|group| Outline::any_order("group", &indexes(group)));
            Outline::of_parts(label(&numbers), groups)
        }
        "not" | "or" => Outline::of_parts(label(&numbers), outlines(clue.parts(), order)?),
        kind => return Err(Error::Conflict { first: kind, second: "a comparison of grids" }),
    })
}

impl Outline {
    fn any_order(label: impl Into<String>, cells: &[usize]) -> Self {
        let mut cells = cells.to_vec();
        cells.sort_unstable();
        Self { label: label.into(), cells, parts: Vec::new() }
    }

    /// Parts in any order, such as groups of cells or whole clues.
    fn of_parts(label: String, parts: impl IntoIterator<Item = Self>) -> Self {
        Self { label, cells: Vec::new(), parts: as_set(Vec::from_iter(parts)) }
    }

    fn in_order(label: String, cells: &[usize]) -> Self {
        let part = |(place, &cell): (usize, _)| Self::any_order(place.to_string(), &[cell]);
        Self::of_parts(label, cells.iter().enumerate().map(part))
    }

    /// A line that may be reversed is its pairs of neighbours. So is a loop, wherever it starts.
    fn either_way(label: String, cells: &[usize]) -> Self {
        if cells.len() <= 2 {
            return Self::any_order(label, cells);
        }
        Self::of_parts(label, cells.windows(2).map(|pair| Self::any_order("pair", pair)))
    }

    fn first_fixed(label: String, cells: &[usize]) -> Self {
        let (first, others) = cells.split_at(1);
        Self::of_parts(label, [Self::any_order("first", first), Self::any_order("others", others)])
    }

    fn ends_fixed(label: String, cells: &[usize]) -> Self {
        let (ends, inner) = ([cells[0], cells[cells.len() - 1]], &cells[1..cells.len() - 1]);
        Self::of_parts(label, [Self::any_order("ends", &ends), Self::any_order("inner", inner)])
    }

    pub fn write(&self, out: &mut Vec<u8>) {
        write_text(&self.label, out);
        write_number(self.cells.len(), out);
        self.cells.iter().for_each(|&cell| write_number(cell, out));
        write_number(self.parts.len(), out);
        self.parts.iter().for_each(|part| part.write(out));
    }
}

fn as_set<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    items.sort_unstable();
    items.dedup();
    items
}
