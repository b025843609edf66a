//! What the values of each Parquet type mean, written as text.

use chrono::{DateTime, NaiveTime};
use num_bigint::BigInt;
use parquet::basic::{
    ConvertedType as Converted, LogicalType as Logical, TimeUnit, Type as Physical,
};
use parquet::schema::types::Type;

use crate::cell::missing::Lost;

const NANOS_A_SECOND: i64 = 1_000_000_000;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Meaning {
    /// Strings and bytes.
    #[default]
    Text,
    /// Booleans, signed integers and floats, which are what they are stored as.
    Plain,
    Unsigned,
    /// With its number of decimal places.
    Decimal(i32),
    Half,
    Date,
    /// Each with the number of its units in a second.
    Time(i64),
    Timestamp(i64),
    /// With the number of decimal places that its unit has in seconds.
    Duration(i32),
    Uuid,
    /// An interval, a geometry, a variant, BSON, or a type that is newer than this list.
    Unknown,
}

impl Meaning {
    pub fn of(leaf: &Type) -> Self {
        let per_second = |unit: &TimeUnit| match unit {
            TimeUnit::MILLIS => 1_000,
            TimeUnit::MICROS => 1_000_000,
            TimeUnit::NANOS => NANOS_A_SECOND,
        };
        let info = leaf.get_basic_info();
        // Older writers give only the converted type, and the newer types have none.
        match (info.logical_type_ref(), info.converted_type()) {
            (Some(Logical::Time(time)), _) => Self::Time(per_second(&time.unit)),
            (Some(Logical::Timestamp(time)), _) => Self::Timestamp(per_second(&time.unit)),
            (Some(Logical::Float16), _) => Self::Half,
            (Some(Logical::Uuid), _) => Self::Uuid,
            (_, Converted::UTF8 | Converted::ENUM | Converted::JSON) => Self::Text,
            (_, Converted::INT_8 | Converted::INT_16 | Converted::INT_32 | Converted::INT_64) => {
                Self::Plain
            }
            (
                _,
                Converted::UINT_8 | Converted::UINT_16 | Converted::UINT_32 | Converted::UINT_64,
            ) => Self::Unsigned,
            (_, Converted::DECIMAL) => Self::Decimal(leaf.get_scale()),
            (_, Converted::DATE) => Self::Date,
            (_, Converted::TIME_MILLIS) => Self::Time(1_000),
            (_, Converted::TIME_MICROS) => Self::Time(1_000_000),
            (_, Converted::TIMESTAMP_MILLIS) => Self::Timestamp(1_000),
            (_, Converted::TIMESTAMP_MICROS) => Self::Timestamp(1_000_000),
            // A column of the unknown type has nothing but nulls.
            (None | Some(Logical::Unknown), Converted::NONE) => match leaf.get_physical_type() {
                Physical::BYTE_ARRAY | Physical::FIXED_LEN_BYTE_ARRAY => Self::Text,
                Physical::INT96 => Self::Timestamp(NANOS_A_SECOND),
                _ => Self::Plain,
            },
            _ => Self::Unknown,
        }
    }

    /// `unsigned` has the same bits as `value`.
    pub fn of_integer(self, value: i64, unsigned: u64) -> String {
        let split = |units: i64| {
            (value.div_euclid(units), (value.rem_euclid(units) * (NANOS_A_SECOND / units)) as u32)
        };
        let text = match self {
            Self::Plain => Some(value.to_string()),
            Self::Unsigned => Some(unsigned.to_string()),
            Self::Decimal(places) => Some(decimal(value.to_string(), places)),
            Self::Duration(places) => Some(format!("PT{}S", decimal(value.to_string(), places))),
            Self::Date => DateTime::from_timestamp(value.saturating_mul(86_400), 0)
                .map(|day| day.date_naive().to_string()),
            Self::Time(units) => {
                let (seconds, nanos) = split(units);
                let time = u32::try_from(seconds).ok().and_then(|seconds| {
                    NaiveTime::from_num_seconds_from_midnight_opt(seconds, nanos)
                });
                time.map(|time| time.to_string())
            }
            Self::Timestamp(units) => {
                let (seconds, nanos) = split(units);
                DateTime::from_timestamp(seconds, nanos)
                    .map(|time| format!("{:?}", time.naive_utc()))
            }
            _ => None,
        };
        text.unwrap_or_else(|| Lost::Type.text().into())
    }

    pub fn of_bytes(self, bytes: &[u8]) -> String {
        match (self, bytes) {
            (Self::Half, &[low, high]) => float(half::f16::from_le_bytes([low, high]).to_f32(), 11),
            // The widest decimals have 32 bytes.
            (Self::Decimal(places), _) if bytes.len() <= 64 => {
                decimal(BigInt::from_signed_bytes_be(bytes).to_string(), places)
            }
            (Self::Uuid, _) => bytes.iter().map(|byte| format!("{byte:02x}")).collect(),
            _ => Lost::Type.text().into(),
        }
    }
}

/// A float with so many bits of precision. Past those, a whole number has lost its last digits,
/// so it is written with an exponent, which no packed grid has.
pub fn float(value: impl Into<f64> + ToString + Copy, bits: i32) -> String {
    let is_rounded = value.into().is_finite() && value.into().abs() > 2f64.powi(bits);
    if is_rounded { format!("{:E}", value.into()).replace('E', "E+") } else { value.to_string() }
}

fn decimal(unscaled: String, places: i32) -> String {
    let places = places.clamp(0, 200) as usize;
    let (sign, digits) = unscaled.split_at(usize::from(unscaled.starts_with('-')));
    let digits = format!("{digits:0>width$}", width = places + 1);
    let (whole, fraction) = digits.split_at(digits.len() - places);
    match fraction.trim_end_matches('0') {
        "" => format!("{sign}{whole}"),
        fraction => format!("{sign}{whole}.{fraction}"),
    }
}
