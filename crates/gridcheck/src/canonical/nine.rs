//! A shortcut for 9×9 Sudoku puzzles, which needs no search and no allocation.
//!
//! Each row, column, box and symbol starts with its number of givens for a colour. A few rounds
//! of spreading those through the givens nearly always put the bands, the stacks and the lines
//! within them in order. Whether they do is the same for every disguise of a puzzle.

use super::bytes::{filled, ones};

/// Most puzzles are in order after the fewest rounds. Ties that outlast the most rarely go away.
const FEWEST_ROUNDS: usize = 2;
const MOST_ROUNDS: usize = 5;

/// Where each kind starts in a table of [`Colours`]. Symbols count from 1.
const ROWS: usize = 0;
const COLUMNS: usize = 9;
const BOXES: usize = 18;
const SYMBOLS: usize = 27;
type Colours = [u32; 64];

/// The row, column, box and symbol of a given, as indexes of [`Colours`].
type Given = [u8; 4];

/// Each cell as a given, but for its symbol.
const UNITS: [Given; 81] = {
    let (mut units, mut cell) = ([[0; 4]; 81], 0);
    while cell < 81 {
        let (row, column) = (cell / 9, cell % 9);
        let own_box = row / 3 * 3 + column / 3;
        units[cell] = [(ROWS + row) as u8, (COLUMNS + column) as u8, (BOXES + own_box) as u8, 0];
        cell += 1;
    }
    units
};

/// The disguise that stands for all, but for the names of its symbols. `None` if there is a tie.
pub fn arrange(codes: &[u8; 81], may_transpose: bool) -> Option<[u8; 81]> {
    let (mut givens, mut count) = ([[0; 4]; 81], 0);
    for (start, cells) in [(0, &codes[..64]), (64, &codes[64..])] {
        for cell in ones(filled(cells)).map(|place| start + place) {
            let [row, column, own_box, _] = UNITS[cell];
            givens[count] = [row, column, own_box, SYMBOLS as u8 + codes[cell]];
            count += 1;
        }
    }
    // In a full Sudoku all counts are nine.
    if count == 81 {
        return None;
    }
    let givens = &givens[..count];
    let counts = sum_by_unit(givens, |_| 1);
    let mut colours = counts;
    for round in 1..=MOST_ROUNDS {
        colours = sum_by_unit(givens, |[row, column, own_box, symbol]| {
            // Rows and columns count alike, so that a transpose gets the same colours.
            let lines = colours[row].wrapping_add(colours[column]);
            let others =
                colours[own_box].rotate_left(8).wrapping_add(colours[symbol].rotate_left(16));
            mix(lines.wrapping_add(others))
        });
        if round >= FEWEST_ROUNDS
            && let Some(offsets) = offsets(&colours, &counts, may_transpose)
        {
            let mut arranged = [0; 81];
            for [row, column, _, symbol] in givens.iter().map(indexes) {
                arranged[usize::from(offsets[row] + offsets[column])] = (symbol - SYMBOLS) as u8;
            }
            return Some(arranged);
        }
    }
    None
}

#[inline(always)]
fn indexes(given: &Given) -> [usize; 4] {
    given.map(|index| usize::from(index) % 64)
}

#[inline(always)]
fn mix(value: u32) -> u32 {
    let product = u64::from(value ^ 0x9e37_79b9) * u64::from(value.rotate_left(13) ^ 0x85eb_ca6b);
    product as u32 ^ (product >> 32) as u32
}

/// For each row, column, box and symbol, the sum of its givens' colours.
#[inline(always)]
fn sum_by_unit(givens: &[Given], colour_of: impl Fn([usize; 4]) -> u32) -> Colours {
    let mut sums = [0u32; 64];
    for given in givens.iter().map(indexes) {
        let colour = colour_of(given);
        given.iter().for_each(|&unit| sums[unit] = sums[unit].wrapping_add(colour));
    }
    sums
}

/// What each row and each column adds to the new index of a cell.
#[inline(always)]
fn offsets(colours: &Colours, counts: &Colours, may_transpose: bool) -> Option<[u8; 64]> {
    let of_axis = |start: usize| {
        colours[start..start + 9].iter().fold(0u32, |sum, &colour| sum.wrapping_add(mix(colour)))
    };
    let (of_rows, of_columns) = (of_axis(ROWS), of_axis(COLUMNS));
    let mut has_tie = may_transpose && of_rows == of_columns;
    let strides = if may_transpose & (of_rows < of_columns) { [1, 9] } else { [9, 1] };
    let mut offsets = [0; 64];
    for (start, stride) in [ROWS, COLUMNS].into_iter().zip(strides) {
        let firsts = [start, start + 3, start + 6];
        let three = |table: &Colours, at: usize| [table[at], table[at + 1], table[at + 2]];
        let of_bands =
            |table| firsts.map(|at| three(table, at).into_iter().fold(0, u32::wrapping_add));
        let bands = ranks(of_bands(colours), of_bands(counts), &mut has_tie);
        for (first, band) in firsts.into_iter().zip(bands) {
            let lines = ranks(three(colours, first), three(counts, first), &mut has_tie);
            offsets[first..first + 3]
                .copy_from_slice(&lines.map(|line| (3 * band + line) * stride));
        }
    }
    (!has_tie).then_some(offsets)
}

/// The rank of each of three colours. Two that have no givens may tie, since they are alike.
#[inline(always)]
fn ranks([a, b, c]: [u32; 3], counts: [u32; 3], has_tie: &mut bool) -> [u8; 3] {
    let matters = |one: usize, other: usize| counts[one] + counts[other] > 0;
    *has_tie |= (a == b) & matters(0, 1) | (a == c) & matters(0, 2) | (b == c) & matters(1, 2);
    let [ab, ac, bc] = [a > b, a > c, b > c].map(u8::from);
    [ab + ac, 1 - ab + bc, 2 - ac - bc]
}
