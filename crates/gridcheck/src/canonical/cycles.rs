//! Colours for the cells of a full Latin square, where counting tells nothing apart.
//!
//! Any two rows hold the same symbols, so one is a permutation of the other. No disguise changes
//! the lengths of its cycles. The same goes for two columns, and for two symbols.

use super::bytes::ones;
use super::colour::{Colour, add, blend, mix};

/// Adds to each cell's colour what the pairs of lines along one axis say of it.
///
/// A cell is its row, its column and its symbol, each from 0, and `axis` picks one of the three.
/// Lines are paired only within bands of `band` lines, which is enough and is quicker.
pub fn add_colours(
    cells: &[[u8; 3]],
    order: usize,
    (axis, band): (usize, usize),
    colours: &mut [Colour],
) {
    // The names are those for pairs of rows.
    let turned = |cell: &[u8; 3]| [0, 1, 2].map(|step| usize::from(cell[(axis + step) % 3]));
    let (mut symbol_at, mut column_of) = (vec![0; cells.len()], vec![0; cells.len()]);
    for [row, column, symbol] in cells.iter().map(turned) {
        symbol_at[row * order + column] = symbol as u8;
        column_of[row * order + symbol] = column as u8;
    }
    let mut sums = vec![0; cells.len()];
    let (mut next, mut lengths) = ([0; 64], [0; 64]);
    for row in 0..order {
        for other in row - row % band..row {
            let columns = &column_of[other * order..][..order];
            for (next, &symbol) in next.iter_mut().zip(&symbol_at[row * order..][..order]) {
                *next = columns[usize::from(symbol)];
            }
            let of_pair = measure_cycles(&next, order, &mut lengths);
            for (column, &length) in lengths[..order].iter().enumerate() {
                let colour = blend(of_pair, length.into());
                add(&mut sums[row * order + column], colour);
                add(&mut sums[other * order + column], colour);
            }
        }
    }
    for (colour, [row, column, _]) in colours.iter_mut().zip(cells.iter().map(turned)) {
        add(colour, mix(sums[row * order + column]));
    }
}

/// Sets the length of the cycle through each place, and returns a colour for all the lengths.
#[inline]
fn measure_cycles(next: &[u8; 64], order: usize, lengths: &mut [u8; 64]) -> Colour {
    let (mut unseen, mut colour) = (u64::MAX >> (64 - order), 0);
    while unseen != 0 {
        let (mut place, mut cycle, mut length) = (unseen.trailing_zeros() as usize, 0u64, 0);
        while cycle >> place & 1 == 0 {
            cycle |= 1 << place;
            length += 1;
            place = usize::from(next[place]) % 64;
        }
        ones(cycle).for_each(|place| lengths[place] = length);
        add(&mut colour, mix(length.into()));
        unseen &= !cycle;
    }
    colour
}
