//! The search for 9×9 Sudoku, which works on the whole board at once.
//!
//! A vector has a lane for each box, and a lane has a bit for each digit. Nine vectors hold the
//! board, one for each place in a box. A triad is the three cells that a line shares with a box.

use super::budget::{Budget, Spent};
use super::found::Found;
use crate::simd::{Backend, BoxTask, PerBox};

const DIGITS: u16 = 0o777;
/// A guess takes about as long as this many steps of the general search.
const STEPS_PER_GUESS: u64 = 16;

/// The candidates of the cells, by their row and their column within a box.
type Board<V> = [[V; 3]; 3];

/// An array of three, written out, since a closure could lose the vector instructions.
macro_rules! three {
    ($index:ident => $item:expr) => {
        [
            {
                let $index = 0;
                $item
            },
            {
                let $index = 1;
                $item
            },
            {
                let $index = 2;
                $item
            },
        ]
    };
}

pub(super) fn solve(
    backend: Backend,
    codes: &[u8],
    found: &mut Found,
    budget: &mut Budget,
) -> Result<(), Spent> {
    backend.run_on_boxes(Solver { codes, found, budget })
}

struct Solver<'a, 'b> {
    codes: &'a [u8],
    found: &'a mut Found,
    budget: &'a mut Budget<'b>,
}

impl BoxTask for Solver<'_, '_> {
    type Output = Result<(), Spent>;

    #[inline(always)]
    fn run<V: PerBox>(self, zero: V) -> Self::Output {
        let mut lanes = [[[[0; 4]; 4]; 3]; 3];
        for (row, codes) in self.codes[..81].chunks_exact(9).enumerate() {
            for (column, &code) in codes.iter().enumerate() {
                let candidates = if code == 0 { DIGITS } else { 1 << (code - 1) };
                lanes[row % 3][column % 3][row / 3][column / 3] = candidates;
            }
        }
        let mut board = three!(row => three!(column => zero.with(lanes[row][column])));
        // The boards on which a guess is ruled out instead.
        let mut untried = Vec::new();
        loop {
            self.budget.spend(STEPS_PER_GUESS)?;
            if propagate(&mut board) {
                if let Some((row, column, cell)) = choose_cell(&board) {
                    let all = board[row][column];
                    let others = all.without_lowest_bit() & cell;
                    board[row][column] = all.without(cell) | others;
                    untried.push(board);
                    board[row][column] = all.without(others);
                    continue;
                }
                self.budget.spend(self.found.add(digits(&board)))?;
            }
            match untried.pop() {
                Some(next) if !self.found.is_enough() => board = next,
                _ => return Ok(()),
            }
        }
    }
}

/// Draws every conclusion. False at a dead end.
///
/// If each cell is left with one digit, they are a solution: each box has all nine, and the
/// matchings put a digit's three places in a band, or in a stack, on different lines.
#[inline(always)]
fn propagate<V: PerBox>(board: &mut Board<V>) -> bool {
    loop {
        let old = *board;
        let across = three!(row => old[row][0] | old[row][1] | old[row][2]);
        let down = three!(column => old[0][column] | old[1][column] | old[2][column]);
        let (across, down) = (matched::<V, true>(across), matched::<V, false>(down));
        let (only_across, only_down) = (alone(across), alone(down));

        // A digit that has one place left in its box takes it.
        let cells = three!(row => three!(column => {
            let cell = old[row][column] & across[row] & down[column];
            let hidden = cell & only_across[row] & only_down[column];
            hidden | cell & hidden.where_zero()
        }));
        // A cell's last digit leaves the rest of its box. The next matchings clear its lines.
        let singles = three!(row => three!(column => {
            cells[row][column] & cells[row][column].without_lowest_bit().where_zero()
        }));
        let placed = union(singles);
        *board = three!(row => three!(column => singles[row][column] | cells[row][column].without(placed)));

        let empty = union(three!(row => three!(column => board[row][column].where_zero())));
        let missing = (across[0] | across[1] | across[2]) ^ empty.splat(DIGITS);
        if !(empty | missing).is_zero() {
            return false;
        }
        if union(three!(row => three!(column => board[row][column] ^ old[row][column]))).is_zero() {
            return true;
        }
    }
}

/// Keeps a digit in a triad only if the two other lines can have it in the two other boxes.
/// This finds all locked candidates. The lines are rows if `ACROSS`, and else columns.
#[inline(always)]
fn matched<V: PerBox, const ACROSS: bool>(triads: [V; 3]) -> [V; 3] {
    let beside = three!(line => next::<V, ACROSS>(triads[line]));
    three!(line => {
        let (a, b) = ((line + 1) % 3, (line + 2) % 3);
        triads[line] & next::<V, ACROSS>(triads[a] & beside[b] | triads[b] & beside[a])
    })
}

#[inline(always)]
fn next<V: PerBox, const ACROSS: bool>(boxes: V) -> V {
    if ACROSS { boxes.next_stack() } else { boxes.next_band() }
}

/// The digits that each triad has, and the two others of its box lack.
#[inline(always)]
fn alone<V: PerBox>(triads: [V; 3]) -> [V; 3] {
    three!(line => triads[line].without(triads[(line + 1) % 3] | triads[(line + 2) % 3]))
}

#[inline(always)]
fn union<V: PerBox>(board: Board<V>) -> V {
    let rows = three!(row => board[row][0] | board[row][1] | board[row][2]);
    rows[0] | rows[1] | rows[2]
}

/// An open cell with few candidates, and of those one that sees the most open cells: its place
/// in a box, and a mask for its box. `None` if no cell is open.
#[inline(always)]
fn choose_cell<V: PerBox>(board: &Board<V>) -> Option<(usize, usize, V)> {
    // A cell's score has its place in the low bits, then the cells it sees, then its few candidates.
    const SEEN: u16 = 1 << 4;
    const FEW: u16 = 1 << 9;
    let any = board[0][0];
    let rest = three!(row => three!(column => board[row][column].without_lowest_bit()));
    let open =
        three!(row => three!(column => any.splat(SEEN).without(rest[row][column].where_zero())));
    let across = three!(row => open[row][0].plus(open[row][1]).plus(open[row][2]));
    let down = three!(column => open[0][column].plus(open[1][column]).plus(open[2][column]));
    let in_box = across[0].plus(across[1]).plus(across[2]);
    let across =
        three!(row => across[row].plus(across[row].next_stack()).next_stack().plus(in_box));
    let down = three!(column => down[column].plus(down[column].next_band()).next_band());
    let mut best = any.splat(0);
    for (row, rest) in rest.iter().enumerate() {
        for (column, rest) in rest.iter().enumerate() {
            let past_two = rest.without_lowest_bit();
            let score = (across[row].plus(down[column]))
                | any.splat((4 * row + column) as u16)
                | any.splat(FEW) & past_two.without_lowest_bit().where_zero()
                | any.splat(2 * FEW) & past_two.where_zero();
            best = best.max(score.without(rest.where_zero()));
        }
    }
    let (scores, mut winner) = (best.to_array(), 0);
    for index in 0..9 {
        winner = winner.max(u32::from(scores[index / 3][index % 3]) << 4 | index as u32);
    }
    let (score, index) = (winner as usize >> 4, winner as u16 % 16);
    let indexes = any.with([[0, 1, 2, 0], [3, 4, 5, 0], [6, 7, 8, 0], [0; 4]]);
    (score > 0).then_some((score / 4 % 4, score % 4, (indexes ^ any.splat(index)).where_zero()))
}

#[inline(always)]
fn digits<V: PerBox>(board: &Board<V>) -> Vec<u8> {
    let lanes = three!(row => three!(column => board[row][column].to_array()));
    let mut codes = vec![0; 81];
    for (row, codes) in codes.chunks_exact_mut(9).enumerate() {
        for (column, code) in codes.iter_mut().enumerate() {
            *code = lanes[row % 3][column % 3][row / 3][column / 3].trailing_zeros() as u8 + 1;
        }
    }
    codes
}
