//! Reads the tables of a FlatBuffer, the format in which Arrow stores a schema.
//!
//! A field is named by its place in the table's definition. `None` means that it is absent, or that
//! it would lie outside the bytes.

#[derive(Clone, Copy)]
pub struct Table<'a> {
    bytes: &'a [u8],
    start: usize,
}

impl<'a> Table<'a> {
    pub fn root(bytes: &'a [u8]) -> Option<Self> {
        Self { bytes, start: 0 }.table_at(0)
    }

    /// The little-endian bytes of a number.
    pub fn number<const N: usize>(self, field: usize) -> Option<[u8; N]> {
        self.bytes_at(self.position(field)?)
    }

    pub fn table(self, field: usize) -> Option<Self> {
        self.table_at(self.position(field)?)
    }

    pub fn text(self, field: usize) -> Option<&'a str> {
        let (start, len) = self.list(field)?;
        str::from_utf8(self.bytes.get(start..)?.get(..len)?).ok()
    }

    /// A list that is absent is empty.
    pub fn tables(self, field: usize) -> Option<Vec<Self>> {
        let (start, len) = self.list(field).unwrap_or_default();
        (0..len).map(|index| self.table_at(start + 4 * index)).collect()
    }

    /// A table points back to an index: two sizes, then an offset for each field, or 0 for none.
    fn position(self, field: usize) -> Option<usize> {
        let back = i32::from_le_bytes(self.bytes_at(self.start)?);
        let index = self.start.checked_add_signed((back as isize).checked_neg()?)?;
        let entry = |at: usize| Some(usize::from(u16::from_le_bytes(self.bytes_at(index + at)?)));
        let (index_len, at) = (entry(0)?, 4 + 2 * field);
        let offset = entry(at).filter(|&offset| at < index_len && offset != 0)?;
        Some(self.start + offset)
    }

    /// Where the items of a list or a string start, and how many there are.
    fn list(self, field: usize) -> Option<(usize, usize)> {
        let start = self.follow(self.position(field)?)?;
        let len = u32::from_le_bytes(self.bytes_at(start)?);
        Some((start + 4, len as usize))
    }

    fn table_at(self, pointer: usize) -> Option<Self> {
        Some(Self { start: self.follow(pointer)?, ..self })
    }

    /// A pointer holds the distance from itself to its target.
    fn follow(self, pointer: usize) -> Option<usize> {
        let distance = u32::from_le_bytes(self.bytes_at(pointer)?);
        pointer.checked_add(distance as usize).filter(|&target| target < self.bytes.len())
    }

    fn bytes_at<const N: usize>(self, position: usize) -> Option<[u8; N]> {
        self.bytes.get(position..)?.first_chunk().copied()
    }
}
