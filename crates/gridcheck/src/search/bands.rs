//! The search for 9×9 Sudoku. A band is three rows, and one word holds the 27 cells of a
//! band where one digit may still go. A triad is the three cells that a row shares with a box.

use super::{Budget, Found, Spent};

const BAND: u32 = (1 << 27) - 1;
const ROW: u32 = 0o777;
/// Multiplying a row by this copies it to all three rows.
const DOWN: u32 = 0o001_001_001;
/// A guess takes about as long as this many steps of the general search.
const STEPS_PER_GUESS: u64 = 32;

/// For the cells of a row, a bit for each of its three triads that has any.
static TRIADS: [u8; 512] = {
    let mut table = [0; 512];
    let mut row = 0;
    while row < 512 {
        table[row] = (row & 0o7 != 0) as u8
            | ((row & 0o70 != 0) as u8) << 1
            | ((row & 0o700 != 0) as u8) << 2;
        row += 1;
    }
    table
};

/// For a set of triads: the cells of those that some matching of rows to boxes uses,
/// and of those that every matching uses. This finds all locked candidates in a band.
static MATCHED: [(u32, u32); 512] = {
    const MATCHINGS: [[usize; 3]; 6] =
        [[0, 4, 8], [0, 5, 7], [1, 3, 8], [1, 5, 6], [2, 3, 7], [2, 4, 6]];
    let mut table = [(0, BAND); 512];
    let mut index = 0;
    while index < 512 * 6 {
        let (triads, [a, b, c]) = (index / 6, MATCHINGS[index % 6]);
        if triads >> a & triads >> b & triads >> c & 1 == 1 {
            let cells = 7 << (3 * a) | 7 << (3 * b) | 7 << (3 * c);
            table[triads] = (table[triads].0 | cells, table[triads].1 & cells);
        }
        index += 1;
    }
    table
};

/// For a set of columns, the cells of each that is the only one in its box.
static LOCKED: [u32; 512] = {
    let mut table = [0; 512];
    let mut index = 0;
    while index < 512 * 3 {
        let in_box = (index / 3) as u32 & 7 << (3 * (index % 3));
        if in_box.is_power_of_two() {
            table[index / 3] |= in_box * DOWN;
        }
        index += 1;
    }
    table
};

#[derive(Clone, Copy)]
struct Board {
    /// At `9 * band + digit`.
    places: [u32; 27],
    unsolved: [u32; 3],
    /// A bit for each word of `places` whose last change has not been followed up.
    changed: u32,
}

pub(super) fn solve(codes: &[u8], found: &mut Found, budget: &mut Budget) -> Result<(), Spent> {
    search(Board::new(codes), found, budget)
}

fn search(mut board: Board, found: &mut Found, budget: &mut Budget) -> Result<(), Spent> {
    while !found.is_enough() {
        budget.spend(STEPS_PER_GUESS)?;
        let Some(pairs) = board.propagate() else { break };
        let Some((word, cell)) = board.guess(pairs) else {
            found.solutions.push(board.solution());
            break;
        };
        let mut trial = board;
        trial.place(word, cell);
        search(trial, found, budget)?;
        board.places[word] &= !cell;
        board.changed |= 1 << word;
    }
    Ok(())
}

/// The cells of the rows in which `cells` has any.
#[inline(always)]
fn rows_of(cells: u32) -> u32 {
    // Adding 0o377 to a row's low eight bits carries into its ninth if any is set.
    let tops = (((cells & (0o377 * DOWN)) + 0o377 * DOWN) | cells) & (0o400 * DOWN);
    (tops >> 8) * ROW
}

impl Board {
    fn new(codes: &[u8]) -> Self {
        let mut board = Self { places: [0; 27], unsolved: [BAND; 3], changed: BAND };
        let mut givens = [[0u32; 16]; 3];
        for cell in 0..27 {
            for band in 0..3 {
                givens[band][usize::from(codes[27 * band + cell] & 15)] |= 1 << cell;
            }
        }
        for digit in 0..9 {
            let own = givens.map(|band| band[digit + 1]);
            let any = own[0] | own[1] | own[2];
            let columns = ((any | any >> 9 | any >> 18) & ROW) * DOWN;
            for band in 0..3 {
                let rows = rows_of(own[band]);
                // Two givens in a row leave the digit no place at all, which `propagate` sees.
                let lowest_of_rows = own[band] & !((own[band] | (DOWN & !rows)) - DOWN);
                let open = givens[band][0] & !rows & !columns;
                board.places[9 * band + digit] =
                    if lowest_of_rows == own[band] { own[band] | open } else { 0 };
            }
        }
        board
    }

    /// Clears the rest of the cell's row; `follow` does the box, the column and other digits.
    #[inline(always)]
    fn place(&mut self, word: usize, cell: u32) {
        self.places[word] &= !rows_of(cell) | cell;
        self.changed |= 1 << word;
    }

    /// Draws every conclusion. Returns the cells with two candidates, or `None` at a dead end.
    fn propagate(&mut self) -> Option<[u32; 3]> {
        loop {
            while self.changed != 0 {
                self.follow::<0>()?;
                self.follow::<1>()?;
                self.follow::<2>()?;
            }
            let mut pairs = [0; 3];
            for (band, pairs) in pairs.iter_mut().enumerate() {
                let (mut once, mut twice, mut thrice) = (0, 0, 0);
                for &places in &self.places[9 * band..9 * band + 9] {
                    thrice |= twice & places;
                    twice |= once & places;
                    once |= places;
                }
                if once != BAND {
                    return None;
                }
                *pairs = twice & !thrice;
                let singles = self.unsolved[band] & !twice;
                if singles == 0 {
                    continue;
                }
                for word in 9 * band..9 * band + 9 {
                    // One cell for each digit now; the next round finds the others.
                    let own = self.places[word] & singles;
                    let cell = own & own.wrapping_neg();
                    self.places[word] &= !rows_of(cell) | cell;
                    self.changed |= u32::from(own != 0) << word;
                }
            }
            if self.changed == 0 {
                return Some(pairs);
            }
        }
    }

    /// Follows up each changed word of band `B`.
    #[inline(always)]
    fn follow<const B: usize>(&mut self) -> Option<()> {
        let mut digits = self.changed >> (9 * B) & ROW;
        self.changed &= !(ROW << (9 * B));
        let mut taken = 0;
        let mut kept = [0; 9];
        while digits != 0 {
            let digit = digits.trailing_zeros() as usize % 9;
            digits &= digits - 1;
            let places = self.places[9 * B + digit];
            let triads = |row: u32| usize::from(TRIADS[(places >> (9 * row) & ROW) as usize]);
            let (possible, certain) = MATCHED[(triads(0) | triads(1) << 3 | triads(2) << 6) % 512];
            let places = places & possible;
            let locked = LOCKED[((places | places >> 9 | places >> 18) & ROW) as usize];
            let solved = places & certain & locked;
            if places == 0 || solved & taken != 0 {
                return None;
            }
            self.places[9 * B + digit] = places;
            for word in [9 * ((B + 1) % 3) + digit, 9 * ((B + 2) % 3) + digit] {
                self.changed |= u32::from(self.places[word] & locked != 0) << word;
                self.places[word] &= !locked;
            }
            taken |= solved;
            kept[digit] = solved;
        }
        if taken & self.unsolved[B] != 0 {
            self.unsolved[B] &= !taken;
            for (digit, kept) in kept.into_iter().enumerate() {
                let lost = self.places[9 * B + digit] & taken & !kept;
                self.places[9 * B + digit] ^= lost;
                self.changed |= u32::from(lost != 0) << (9 * B + digit);
            }
        }
        Some(())
    }

    /// A word and a cell to try, in the band with the most left to do; `None` if all is solved.
    fn guess(&self, pairs: [u32; 3]) -> Option<(usize, u32)> {
        let choices = if pairs == [0; 3] { self.unsolved } else { pairs };
        let open = (0..3).filter(|&band| choices[band] != 0);
        let band = open.max_by_key(|&band| choices[band].count_ones())?;
        let cell = choices[band] & choices[band].wrapping_neg();
        (9 * band..9 * band + 9)
            .find(|&word| self.places[word] & cell != 0)
            .map(|word| (word, cell))
    }

    fn solution(&self) -> Vec<u8> {
        let mut codes = vec![0; 81];
        for (word, mut places) in self.places.into_iter().enumerate() {
            for _ in 0..3 {
                codes[27 * (word / 9) + places.trailing_zeros() as usize] = (word % 9) as u8 + 1;
                places &= places - 1;
            }
        }
        codes
    }
}
