//! How numbers and cells are written in a key.
//!
//! A cell is a code: 0 for a blank, or its symbol's rank from 1. Cells are written 64 at a time:
//! first a bit for each that says whether it is filled, then the symbols of those that are.
//! A full grid leaves out the first part. So the cells of a 9×9 with 25 givens take 23 bytes.

const CHUNK: usize = u64::BITS as usize;

/// The first byte of a key's body, which says what follows.
#[derive(Clone, Copy)]
pub enum Body {
    FullGrid = 0,
    GridWithBlanks = 1,
    Graph = 2,
}

/// Writes seven bits to a byte, low bits first. The top bit says that more bytes follow.
#[inline]
pub fn write_number(mut number: usize, out: &mut Vec<u8>) {
    while number >= 0x80 {
        out.push(number as u8 | 0x80);
        number >>= 7;
    }
    out.push(number as u8);
}

/// The number at the start of `bytes`, and what follows it.
pub fn read_number(bytes: &[u8]) -> Option<(usize, &[u8])> {
    let last = bytes.iter().position(|&byte| byte < 0x80)?;
    let (digits, rest) = bytes.split_at(last + 1);
    let push =
        |number: usize, &byte: &u8| Some(number.checked_mul(0x80)? | usize::from(byte & 0x7f));
    Some((digits.iter().rev().try_fold(0, push)?, rest))
}

pub fn write_text(text: &str, out: &mut Vec<u8>) {
    write_number(text.len(), out);
    out.extend(text.as_bytes());
}

/// A bit for each of up to 64 cells, which is set if the cell is filled.
#[inline(always)]
pub fn filled<C: Copy + Into<u32>>(cells: &[C]) -> u64 {
    /// Multiplying by this gathers the low bits of eight bytes in the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let mut flags = [0; CHUNK];
    flags.iter_mut().zip(cells).for_each(|(flag, &cell)| *flag = u8::from(cell.into() != 0));
    let eight = |flags: &[u8; 8]| u64::from_le_bytes(*flags).wrapping_mul(GATHER) >> 56;
    flags.as_chunks().0.iter().rev().fold(0, |bits, flags| bits << 8 | eight(flags))
}

/// The places of the bits that are set, from the lowest.
#[inline(always)]
pub fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(place)
    })
}

/// Renames symbols to 1, 2, 3 and so on as they first appear. `names` has a 0 for every code.
#[inline(always)]
pub fn by_first_appearance(names: &mut [u32]) -> impl FnMut(u32) -> u32 {
    let mut count = 0;
    move |code| {
        let name = &mut names[code as usize];
        let is_new = *name == 0;
        count += u32::from(is_new);
        *name = std::hint::select_unpredictable(is_new, count, *name);
        *name
    }
}

/// Writes the cells of a grid, each symbol under the name that `rename` gives it.
#[inline(always)]
pub fn write_cells<C: Copy + Into<u32>>(
    cells: &[C],
    order: usize,
    mut rename: impl FnMut(u32) -> u32,
    out: &mut Vec<u8>,
) {
    let has_blanks = cells.iter().fold(false, |any, &cell| any | (cell.into() == 0));
    out.push(if has_blanks { Body::GridWithBlanks } else { Body::FullGrid } as u8);
    let (mut bits, width) = (BitWriter { out, pending: 0, count: 0 }, symbol_width(order));
    for chunk in cells.chunks(CHUNK) {
        let filled = filled(chunk);
        if has_blanks {
            bits.write(filled as u32, chunk.len().min(32));
            bits.write((filled >> 32) as u32, chunk.len().saturating_sub(32));
        }
        for place in ones(filled) {
            bits.write(rename(chunk[place].into()) - 1, width);
        }
    }
    bits.finish();
}

/// If two bodies hold the same cells but for the names of the symbols, what follows each.
pub fn after_renamed_cells(bodies: [&[u8]; 2], order: usize) -> Option<[&[u8]; 2]> {
    let [(&kind, one), (&other_kind, other)] = [bodies[0].split_first()?, bodies[1].split_first()?];
    let area = order.checked_mul(order).filter(|_| kind == other_kind)?;
    let mut readers = [one, other].map(|bytes| BitReader { bytes, pending: 0, count: 0 });
    let mut read = |width| Some([readers[0].read(width)?, readers[1].read(width)?]);
    let mut pairs = Vec::new();
    for start in (0..area).step_by(CHUNK) {
        let mut symbols = CHUNK.min(area - start);
        if kind == Body::GridWithBlanks as u8 {
            let (low, high) = (read(symbols.min(32))?, read(symbols.saturating_sub(32))?);
            if low[0] != low[1] || high[0] != high[1] {
                return None;
            }
            symbols = (low[0].count_ones() + high[0].count_ones()) as usize;
        }
        for _ in 0..symbols {
            pairs.push(read(symbol_width(order))?);
        }
    }
    // Both sides are renamed alike exactly if their symbols correspond one to one.
    let mut names = vec![0; 2 << symbol_width(order)];
    let (own, others) = names.split_at_mut(1 << symbol_width(order));
    let (mut own, mut others) = (by_first_appearance(own), by_first_appearance(others));
    let is_renaming = pairs.iter().all(|&[one, other]| own(one) == others(other));
    is_renaming.then(|| readers.map(|reader| reader.bytes))
}

/// The bits of a symbol's rank from 0.
#[inline(always)]
fn symbol_width(order: usize) -> usize {
    (usize::BITS - order.saturating_sub(1).leading_zeros()).max(1) as usize
}

struct BitWriter<'a> {
    out: &'a mut Vec<u8>,
    /// Fewer than 32 bits that have yet to be written, and how many they are.
    pending: u64,
    count: usize,
}

impl BitWriter<'_> {
    #[inline(always)]
    fn write(&mut self, value: u32, width: usize) {
        self.pending |= u64::from(value) << self.count;
        self.count += width;
        if self.count >= 32 {
            self.out.extend_from_slice(&(self.pending as u32).to_le_bytes());
            (self.pending, self.count) = (self.pending >> 32, self.count - 32);
        }
    }

    #[inline(always)]
    fn finish(self) {
        let end = self.out.len() + self.count.div_ceil(8);
        self.out.extend_from_slice(&(self.pending as u32).to_le_bytes());
        self.out.truncate(end);
    }
}

struct BitReader<'a> {
    bytes: &'a [u8],
    pending: u64,
    count: usize,
}

impl BitReader<'_> {
    #[inline]
    fn read(&mut self, width: usize) -> Option<u32> {
        while self.count < width {
            self.pending |= u64::from(*self.bytes.split_off_first()?) << self.count;
            self.count += 8;
        }
        let value = self.pending & ((1 << width) - 1);
        (self.pending, self.count) = (self.pending >> width, self.count - width);
        Some(value as u32)
    }
}
