//! As many grids as a vector has bytes. They are transposed so that each has one byte
//! lane; a unit is then an XOR of whole vectors, whatever its shape.

use crate::simd::{Backend, Lanes, Task, unrolled};
use crate::spec::Spec;
use crate::units::UnitTable;

pub(super) const LOW_BITS: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0];
const HIGH_BITS: [u8; 16] = [0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 8, 16, 32, 64, 128];
const CACHE_LINE: usize = 64;
/// Stands for an order that is known only at run time.
const ANY: usize = 0;

pub(super) struct Block<'a> {
    pub spec: &'a Spec,
    pub units: &'a UnitTable,
    /// 1 to N for the symbols, 0 for a blank.
    pub codes: &'a [u8],
    /// Where the cells of a later block lie.
    pub ahead: *const u8,
    /// Working memory: a vector for each cell and plane. Plane `p` has the bits of symbols 8p+1 to 8p+8.
    pub bits: &'a mut [u8],
    pub verdicts: &'a mut [bool],
}

impl Block<'_> {
    /// Each common order has code of its own, in which every stride is a constant.
    pub fn check(self, backend: Backend) {
        match self.spec.order() {
            4 => backend.run(Shaped::<4, 1>(self)),
            5 => backend.run(Shaped::<5, 1>(self)),
            6 => backend.run(Shaped::<6, 1>(self)),
            7 => backend.run(Shaped::<7, 1>(self)),
            8 => backend.run(Shaped::<8, 1>(self)),
            9 if !self.spec.partial && self.units.pairs.is_empty() => {
                backend.run(Shaped::<9, 1>(self))
            }
            9 => backend.run(Shaped::<9, 2>(self)),
            10 => backend.run(Shaped::<10, 2>(self)),
            12 => backend.run(Shaped::<12, 2>(self)),
            16 => backend.run(Shaped::<16, 2>(self)),
            ..16 => backend.run(Shaped::<ANY, 2>(self)),
            17..=24 => backend.run(Shaped::<ANY, 3>(self)),
            25..=32 => backend.run(Shaped::<ANY, 4>(self)),
            _ => backend.run(Shaped::<ANY, 5>(self)),
        }
    }
}

struct Shaped<'a, const ORDER: usize, const PLANES: usize>(Block<'a>);

impl<const ORDER: usize, const PLANES: usize> Task for Shaped<'_, ORDER, PLANES> {
    type Output = ();

    #[inline(always)]
    fn vector<L: Lanes>(self, lanes: L) {
        let Block { spec, units, codes, ahead, bits, verdicts } = self.0;
        let order = if ORDER == ANY { spec.order() } else { ORDER };
        let bits = &mut bytemuck::cast_slice_mut(bits).as_chunks_mut().0[..order * order];
        let mut planes =
            Planes::<L, ORDER, PLANES> { lanes, order, bits, ahead, largest: lanes.splat(8) };
        let non_symbols = planes.fill(codes, spec.partial);
        let faults = match spec.partial {
            true => planes.repeats(&units.whole, order, non_symbols),
            false => planes.gaps(&units.beyond_latin),
        };
        let faults = planes.repeats(&units.pairs, 2, faults);
        for (verdict, &fault) in verdicts.iter_mut().zip(bytemuck::bytes_of(&faults)) {
            *verdict = fault == 0;
        }
    }

    fn scalar(self) {
        unreachable!("only a vector back end cuts a batch into blocks");
    }
}

/// The methods return a byte for each grid, which is 0 unless the grid has the fault they look for.
struct Planes<'a, L: Lanes, const ORDER: usize, const PLANES: usize> {
    lanes: L,
    order: usize,
    bits: &'a mut [[L::Bytes; PLANES]],
    ahead: *const u8,
    /// Each grid's largest rank, or 8 if that is more. Kept only if [`Self::NINTH_HAS_NO_BIT`].
    largest: L::Bytes,
}

impl<L: Lanes, const ORDER: usize, const PLANES: usize> Planes<'_, L, ORDER, PLANES> {
    /// Full units of order 9 can do with one plane, for the reason given in [`super::nine`].
    const NINTH_HAS_NO_BIT: bool = ORDER == 9 && PLANES == 1;

    /// Sets one bit for each cell's symbol, and looks for codes past N if blanks are allowed.
    #[inline(always)]
    fn fill(&mut self, codes: &[u8], partial: bool) -> L::Bytes {
        let (lanes, area) = (self.lanes, self.bits.len());
        let mut non_symbols = lanes.splat(0);
        for start in (0..area - area % 16).step_by(16) {
            self.fill_tile(codes, start, 0);
        }
        // The last tile overlaps the one before it, so no load leaves its grid.
        if area % 16 != 0 {
            self.fill_tile(codes, area - 16, 16 - area % 16);
        }
        if partial {
            let largest = self.order as u8;
            if codes.iter().fold(0, |most, &code| code.max(most)) > largest {
                let grids = codes.chunks_exact(area);
                for (flag, grid) in bytemuck::bytes_of_mut(&mut non_symbols).iter_mut().zip(grids) {
                    *flag = grid.iter().any(|&code| code > largest).into();
                }
            }
        }
        non_symbols
    }

    /// Fills the cells from `start + skip` to `start + 16`.
    #[inline(always)]
    fn fill_tile(&mut self, codes: &[u8], start: usize, skip: usize) {
        let lanes = self.lanes;
        self.prefetch(8 * L::WIDTH);
        let tile = lanes.load_tile(&codes[start..], self.bits.len());
        // Four perfect shuffles swap the bits of the row and column numbers.
        let tile = shuffle(lanes, shuffle(lanes, shuffle(lanes, shuffle(lanes, tile))));
        let bits = &mut self.bits[start..start + 16];
        unrolled!(cell in 0..16 => {
            if cell >= skip {
                for (plane, bits) in bits[cell].iter_mut().enumerate() {
                    let first = lanes.splat(1 + 16 * (plane / 2) as u8);
                    let table = if plane % 2 == 0 { LOW_BITS } else { HIGH_BITS };
                    let rank = lanes.wrapping_sub(tile[cell], first);
                    *bits = if Self::NINTH_HAS_NO_BIT {
                        self.largest = lanes.max(self.largest, rank);
                        lanes.shuffle(lanes.repeat(&table), rank)
                    } else {
                        lanes.lookup(table, rank)
                    };
                }
            }
        });
    }

    /// Looks for a row, a column or one of these units that lacks a symbol. N cells that hold N
    /// symbols have no repeat and nothing but symbols.
    #[inline(always)]
    fn gaps(&mut self, units: &[u16]) -> L::Bytes {
        let (lanes, order) = (self.lanes, self.order);
        let mut common = [lanes.splat(0xFF); PLANES];
        let mut require = |symbols| common = both(lanes, common, symbols);
        for line in 0..order {
            self.prefetch(order * L::WIDTH / 2);
            require(self.symbols(|place| line * order + place));
            require(self.symbols(|place| place * order + line));
        }
        for unit in units.chunks_exact(order) {
            require(self.symbols(|place| unit[place].into()));
        }
        let mut faults = lanes.xor(self.largest, lanes.splat(8));
        for (plane, &common) in common.iter().enumerate() {
            let all = lanes.splat(u8::MAX >> (8 * plane + 8).saturating_sub(order));
            faults = lanes.or(faults, lanes.wrapping_sub(all, lanes.and(common, all)));
        }
        faults
    }

    #[inline(always)]
    fn symbols(&self, cell_at: impl Fn(usize) -> usize) -> [L::Bytes; PLANES] {
        let mut seen = [self.lanes.splat(0); PLANES];
        unrolled!(place in 0..ORDER => {
            seen = toggled(self.lanes, seen, self.bits[cell_at(place)]);
        });
        for place in ORDER..self.order {
            seen = toggled(self.lanes, seen, self.bits[cell_at(place)]);
        }
        seen
    }

    /// Looks for a unit of this size that holds a symbol twice.
    #[inline(always)]
    fn repeats(&mut self, units: &[u16], size: usize, mut faults: L::Bytes) -> L::Bytes {
        let lanes = self.lanes;
        for unit in units.chunks_exact(size) {
            self.prefetch(size * L::WIDTH / 4);
            let mut seen = [lanes.splat(0); PLANES];
            let mut twice = seen;
            for &cell in unit {
                twice = either(lanes, twice, both(lanes, seen, self.bits[usize::from(cell)]));
                seen = either(lanes, seen, self.bits[usize::from(cell)]);
            }
            for plane in twice {
                faults = lanes.or(faults, plane);
            }
        }
        faults
    }

    /// Asks for the next bytes of a later block. The calls are spread out, so memory is never idle.
    #[inline(always)]
    fn prefetch(&mut self, bytes: usize) {
        for line in 0..bytes.div_ceil(CACHE_LINE) {
            self.lanes.prefetch(self.ahead.wrapping_add(line * CACHE_LINE));
        }
        self.ahead = self.ahead.wrapping_add(bytes);
    }
}

/// Functions that apply an operation of [`Lanes`] to each plane.
macro_rules! by_plane {
    ($($name:ident: $operation:ident),*) => {$(
        #[inline(always)]
        fn $name<L: Lanes, const N: usize>(
            lanes: L,
            mut a: [L::Bytes; N],
            b: [L::Bytes; N],
        ) -> [L::Bytes; N] {
            for plane in 0..N {
                a[plane] = lanes.$operation(a[plane], b[plane]);
            }
            a
        }
    )*};
}
by_plane!(either: or, both: and, toggled: xor);

#[inline(always)]
fn shuffle<L: Lanes>(lanes: L, tile: [L::Bytes; 16]) -> [L::Bytes; 16] {
    let mut next = tile;
    unrolled!(row in 0..8 => {
        [next[2 * row % 16], next[2 * row % 16 + 1]] = lanes.zip(tile[row], tile[(row + 8) % 16]);
    });
    next
}
