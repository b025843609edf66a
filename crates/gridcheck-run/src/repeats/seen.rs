//! The grids that a run remembers. There may be many millions, so each is one record in a single
//! buffer, and a hash table holds only where the records start.

use std::hash::BuildHasher;

use foldhash::quality::RandomState;

use super::keys::Forms;

/// The low bits of a slot hold where its record starts, plus one. The others are from its hash.
const START_BITS: u32 = 40;
const EMPTY: u64 = 0;
const FEWEST_SLOTS: usize = 1 << 10;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    /// Which source it is in, from 0.
    pub source: usize,
    pub index: u64,
    pub line: Option<u64>,
}

#[derive(Default)]
pub struct Seen {
    records: Vec<u8>,
    count: usize,
    /// A power of two of them, at most three quarters full. A key takes the first free slot from
    /// the one that its hash names.
    slots: Vec<u64>,
    hasher: RandomState,
}

impl Seen {
    /// The hash of each key, with room made to add them all.
    pub fn prepare<'k>(&mut self, keys: impl Iterator<Item = &'k [u8]>, adds: bool) -> Vec<u64> {
        let hashes = Vec::from_iter(keys.map(|key| self.hasher.hash_one(key)));
        let count = self.count + if adds { hashes.len() } else { 0 };
        let needed = (count + count / 3 + 1).max(FEWEST_SLOTS);
        if needed > self.slots.len() {
            self.grow(needed.next_power_of_two());
        }
        self.warm(&hashes);
        hashes
    }

    /// The grid that has this key. The hash only rules records out.
    pub fn find(&self, key: &[u8], hash: u64) -> Option<(Forms<'_>, Place)> {
        let taken = self.probe(hash).map(|at| self.slots[at]).take_while(|&slot| slot != EMPTY);
        let mut alike = taken.filter(|slot| slot >> START_BITS == hash >> START_BITS);
        alike.find_map(|slot| {
            let start = (slot % (1 << START_BITS) - 1) as usize;
            Some(read_record(&mut &self.records[start..])).filter(|(forms, _)| forms.key == key)
        })
    }

    /// Adds a grid whose key is new, and for which there is room.
    pub fn add(&mut self, forms: Forms, hash: u64, place: Place) {
        self.occupy(hash, self.records.len());
        write_record(forms, place, &mut self.records);
        self.count += 1;
    }

    fn probe(&self, hash: u64) -> impl Iterator<Item = usize> + use<> {
        let mask = self.slots.len() - 1;
        (hash as usize & mask..).map(move |at| at & mask)
    }

    fn occupy(&mut self, hash: u64, start: usize) {
        if let Some(free) = self.probe(hash).find(|&at| self.slots[at] == EMPTY) {
            self.slots[free] = hash >> START_BITS << START_BITS | (start as u64 + 1);
        }
    }

    /// Loads the slots of these hashes into the cache. Here the loads overlap, which they cannot
    /// when each lookup waits for the one before.
    fn warm(&self, hashes: &[u64]) {
        let mask = self.slots.len() - 1;
        std::hint::black_box(
            hashes.iter().fold(0, |all, &hash| all | self.slots[hash as usize & mask]),
        );
    }

    /// The table is rebuilt from the records, so the old one can go before the new one is made.
    fn grow(&mut self, slots: usize) {
        const AT_ONCE: usize = 1024;
        self.slots = Vec::new();
        // Writing every slot maps each page once. Pages that come zeroed would fault twice.
        self.slots.resize(slots, EMPTY);
        let records = std::mem::take(&mut self.records);
        let (mut rest, mut starts, mut hashes) = (&records[..], Vec::new(), Vec::new());
        while !rest.is_empty() {
            starts.push(records.len() - rest.len());
            hashes.push(self.hasher.hash_one(read_record(&mut rest).0.key));
            if starts.len() == AT_ONCE || rest.is_empty() {
                self.warm(&hashes);
                hashes.drain(..).zip(starts.drain(..)).for_each(|(hash, at)| self.occupy(hash, at));
            }
        }
        self.records = records;
    }
}

fn write_record(Forms { key, exact, labels }: Forms, place: Place, out: &mut Vec<u8>) {
    for bytes in [key, exact, labels] {
        write_number(bytes.len() as u64, out);
        out.extend_from_slice(bytes);
    }
    // A line is often close to its index, and then their difference in bits is a small number.
    let line = place.line.unwrap_or(0) ^ place.index;
    [place.source as u64, place.index, line].into_iter().for_each(|own| write_number(own, out));
}

#[inline]
fn read_record<'a>(rest: &mut &'a [u8]) -> (Forms<'a>, Place) {
    let [key, exact, labels] = [(); 3].map(|()| {
        let length = read_number(rest) as usize;
        rest.split_off(..length).unwrap_or_default()
    });
    let [source, index, line] = [(); 3].map(|()| read_number(rest));
    let line = Some(line ^ index).filter(|&line| line > 0);
    (Forms { key, exact, labels }, Place { source: source as usize, index, line })
}

/// Writes seven bits to a byte, low bits first. The top bit says that more bytes follow.
#[inline]
fn write_number(mut number: u64, out: &mut Vec<u8>) {
    while number >= 0x80 {
        out.push(number as u8 | 0x80);
        number >>= 7;
    }
    out.push(number as u8);
}

#[inline]
fn read_number(rest: &mut &[u8]) -> u64 {
    let (mut number, mut shift) = (0, 0);
    while let Some(&byte) = rest.split_off_first() {
        number |= u64::from(byte & 0x7f) << shift;
        shift += 7;
        if byte < 0x80 {
            break;
        }
    }
    number
}

#[cfg(test)]
mod tests {
    use super::*;

    fn add(seen: &mut Seen, key: &[u8], hash: u64, index: u64) -> Place {
        let place =
            Place { source: 200, index, line: index.is_multiple_of(2).then_some(3 * index) };
        seen.add(Forms { key, exact: &[7; 300], labels: &[] }, hash, place);
        place
    }

    #[test]
    fn an_equal_hash_never_makes_a_match() {
        let mut seen = Seen::default();
        seen.prepare([&b"one"[..], b"two"].into_iter(), true);
        let first = add(&mut seen, b"one", u64::MAX, 1);
        assert!(seen.find(b"two", u64::MAX).is_none());
        let second = add(&mut seen, b"two", u64::MAX, 2);
        assert_eq!(
            [b"one", b"two"].map(|key| seen.find(key, u64::MAX).unwrap().1),
            [first, second]
        );
    }

    #[test]
    fn every_record_outlasts_the_growth_of_the_table() {
        let (mut seen, mut places) = (Seen::default(), Vec::new());
        let keys = Vec::from_iter((1..5000u64).map(u64::to_le_bytes));
        for (key, index) in keys.iter().zip(1..) {
            let hash = seen.prepare([&key[..]].into_iter(), true)[0];
            assert!(seen.find(key, hash).is_none());
            places.push(add(&mut seen, key, hash, index));
        }
        let hashes = seen.prepare(keys.iter().map(|key| &key[..]), false);
        for ((key, hash), place) in keys.iter().zip(hashes).zip(places) {
            let (forms, found) = seen.find(key, hash).unwrap();
            assert_eq!((forms.exact, found), (&[7; 300][..], place));
        }
    }
}
