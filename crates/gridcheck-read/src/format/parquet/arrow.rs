//! The types that Parquet lacks, and that Arrow's writers note in the file's metadata.
//!
//! Without that note, a duration looks like an integer, and a tensor like a flat list of its rows.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::Deserialize;

use super::flatbuffer::Table;
use super::schema::Leaf;
use super::types::Meaning;
use crate::limits::MAX_DEPTH;

/// The key of the note. Its value is a message with Arrow's schema, in Base64.
pub const KEY: &str = "ARROW:schema";

// The places of fields in the tables of Arrow's `Message.fbs` and `Schema.fbs`.
const MESSAGE_HEADER: usize = 2;
const SCHEMA_FIELDS: usize = 1;
const FIELD_NAME: usize = 0;
const FIELD_TYPE_CODE: usize = 2;
const FIELD_TYPE: usize = 3;
const FIELD_CHILDREN: usize = 5;
const FIELD_METADATA: usize = 6;
const PAIR_KEY: usize = 0;
const PAIR_VALUE: usize = 1;
const DURATION_UNIT: usize = 0;

const DURATION_CODE: u8 = 18;

/// Adds what the note says to the leaves. `None` if it is damaged.
pub fn apply(note: &str, leaves: &mut [Leaf]) -> Option<()> {
    let bytes = STANDARD.decode(note).ok()?;
    // The message follows its length, which newer writers put behind a mark.
    let message = bytes.strip_prefix(&[0xff; 4]).unwrap_or(&bytes).get(4..)?;
    let columns = Table::root(message)?.table(MESSAGE_HEADER)?.tables(SCHEMA_FIELDS)?;
    let mut walk = Walk { found: Vec::new(), tables_left: message.len() };
    for column in columns {
        walk.found.clear();
        walk.visit(column, 0, false)?;
        if walk.found.iter().all(|own| *own == Extra::default()) {
            continue;
        }
        // A tool may drop columns and keep the note, so they are matched by name.
        let name = column.text(FIELD_NAME).unwrap_or_default();
        let own_leaves = leaves.iter_mut().filter(|leaf| leaf.names().next() == Some(name));
        for (leaf, extra) in own_leaves.zip(&walk.found) {
            leaf.is_in_odd_tensor = extra.is_in_odd_tensor;
            if leaf.meaning == Meaning::Plain {
                leaf.meaning = extra.meaning.unwrap_or(Meaning::Plain);
            }
        }
    }
    Some(())
}

/// What the note adds to one leaf.
#[derive(Default, PartialEq)]
struct Extra {
    meaning: Option<Meaning>,
    is_in_odd_tensor: bool,
}

struct Walk {
    /// One for each leaf of the column, in order.
    found: Vec<Extra>,
    /// Damaged tables may point to each other many times, so a walk sees at most one for each byte.
    tables_left: usize,
}

impl Walk {
    fn visit(&mut self, field: Table, depth: usize, is_in_odd_tensor: bool) -> Option<()> {
        let (children, metadata) = (field.tables(FIELD_CHILDREN)?, field.tables(FIELD_METADATA)?);
        self.tables_left = self.tables_left.checked_sub(children.len() + metadata.len())?;
        if depth > MAX_DEPTH + 1 {
            return None;
        }
        let is_in_odd_tensor = is_in_odd_tensor || is_odd_tensor(&metadata)?;
        if children.is_empty() {
            self.found.push(Extra { meaning: duration(field), is_in_odd_tensor });
        }
        children.into_iter().try_for_each(|child| self.visit(child, depth + 1, is_in_odd_tensor))
    }
}

fn duration(field: Table) -> Option<Meaning> {
    if field.number(FIELD_TYPE_CODE) != Some([DURATION_CODE]) {
        return None;
    }
    // The units count from seconds to nanoseconds, and the default is milliseconds.
    let unit = field.table(FIELD_TYPE).and_then(|kind| kind.number(DURATION_UNIT));
    Some(Meaning::Duration(3 * i32::from(unit.map_or(1, i16::from_le_bytes))))
}

#[derive(Deserialize)]
struct Tensor {
    shape: Vec<u64>,
    permutation: Option<Vec<usize>>,
}

/// Whether a field is a tensor whose flat list would be misread. That list is taken for the rows
/// of a square, so the tensor must be flat or square, and have its axes in order.
fn is_odd_tensor(metadata: &[Table]) -> Option<bool> {
    let value =
        |key: &str| metadata.iter().find(|pair| pair.text(PAIR_KEY) == Some(key))?.text(PAIR_VALUE);
    if value("ARROW:extension:name") != Some("arrow.fixed_shape_tensor") {
        return Some(false);
    }
    let Tensor { mut shape, permutation } =
        serde_json::from_str(value("ARROW:extension:metadata")?).ok()?;
    shape.retain(|&size| size != 1);
    let is_flat_or_square = shape.len() <= 2 && shape.first() == shape.last();
    Some(!is_flat_or_square || !permutation.unwrap_or_default().is_sorted())
}
