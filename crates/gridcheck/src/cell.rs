//! The integer types that a grid can be made of.

/// A primitive integer type. The trait is sealed.
pub trait Cell: sealed::Integer {}

mod sealed {
    pub trait Integer: bytemuck::Pod + Eq + Send + Sync {
        const IS_U8: bool;

        /// The cell with this value, if the type can hold it.
        fn from_value(value: i128) -> Option<Self>;

        /// The value; `None` only for a `u128` past `i128::MAX`.
        fn value(self) -> Option<i128>;

        /// How far `self` lies above `first`, or `limit` if it is below or that far away.
        ///
        /// `first + limit - 1` must fit the type. The comparison comes before any
        /// narrowing, so 257 is never taken for 1.
        fn rank(self, first: Self, limit: usize) -> usize;

        /// Whether the rank is below `count`, which is at least 1. It needs no widening.
        fn is_within(self, first: Self, count: usize) -> bool;

        fn low_bits(self) -> usize;
    }
}

macro_rules! cells {
    ($($integer:ty: $unsigned:ty),*) => {$(
        impl Cell for $integer {}

        impl sealed::Integer for $integer {
            const IS_U8: bool = <$integer>::BITS == 8 && <$integer>::MIN == 0;

            #[inline(always)]
            fn from_value(value: i128) -> Option<Self> {
                value.try_into().ok()
            }

            #[inline(always)]
            fn value(self) -> Option<i128> {
                i128::try_from(self).ok()
            }

            #[inline(always)]
            fn rank(self, first: Self, limit: usize) -> usize {
                let limit = <$unsigned>::try_from(limit).unwrap_or(<$unsigned>::MAX);
                (self.wrapping_sub(first) as $unsigned).min(limit) as usize
            }

            #[inline(always)]
            fn is_within(self, first: Self, count: usize) -> bool {
                self.wrapping_sub(first) as $unsigned <= (count - 1) as $unsigned
            }

            #[inline(always)]
            fn low_bits(self) -> usize {
                self as usize
            }
        }
    )*};
}

cells!(u8: u8, u16: u16, u32: u32, u64: u64, u128: u128, usize: usize);
cells!(i8: u8, i16: u16, i32: u32, i64: u64, i128: u128, isize: usize);
