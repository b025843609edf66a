//! Cell addresses, such as `B3`. Rows and columns count from 0 here.

use std::fmt;
use std::str::FromStr;

/// A block of a sheet, with its first and its last row and column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CellRange {
    pub(crate) rows: (u32, u32),
    pub(crate) columns: (u32, u32),
}

impl CellRange {
    pub(crate) fn of_cell((row, column): (u32, u32)) -> Self {
        Self { rows: (row, row), columns: (column, column) }
    }

    /// The smallest range that holds this one and that cell.
    pub(crate) fn with(self, (row, column): (u32, u32)) -> Self {
        let widen = |(first, last): (u32, u32), other: u32| (first.min(other), last.max(other));
        Self { rows: widen(self.rows, row), columns: widen(self.columns, column) }
    }
}

impl FromStr for CellRange {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.replace(['$', ' '], "");
        let (first, last) = text.split_once(':').unwrap_or((&text, &text));
        let corners = cell(first).zip(cell(last)).ok_or("write two corners, such as B3:J11")?;
        Ok(Self::of_cell(corners.0).with(corners.1))
    }
}

impl fmt::Display for CellRange {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [left, right] = [self.columns.0, self.columns.1].map(|at| column_letters(at as usize));
        write!(f, "{left}{}:{right}{}", u64::from(self.rows.0) + 1, u64::from(self.rows.1) + 1)
    }
}

fn cell(address: &str) -> Option<(u32, u32)> {
    let (letters, digits) = address.split_at(address.find(|c: char| c.is_ascii_digit())?);
    let add = |sum: u32, letter: char| Some(26 * sum + letter.to_digit(36)? - 9);
    let column =
        letters.chars().try_fold(0, |sum, letter| add(sum, letter).filter(|&n| n < 1 << 20));
    Some((digits.parse::<u32>().ok()?.checked_sub(1)?, column?.checked_sub(1)?))
}

pub(crate) fn column_letters(column: usize) -> String {
    let before = if column < 26 { String::new() } else { column_letters(column / 26 - 1) };
    format!("{before}{}", char::from(b'A' + (column % 26) as u8))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_in_many_spellings() {
        for text in ["Z3:AA11", "z3:aa11", "$Z$3:$AA$11", "AA3 : Z11"] {
            let range: CellRange = text.parse().unwrap();
            assert_eq!((range.columns, &*range.to_string()), ((25, 26), "Z3:AA11"));
        }
        for text in ["", "A:B", "3:4", "A0:B2", "A1:", "é1", "AAAAAAAAAA1", "A1:B2:C3"] {
            assert!(text.parse::<CellRange>().is_err(), "{text}");
        }
    }
}
