//! The rows of one piece of a Parquet file.

use fearless_simd::{Simd, dispatch};

use super::column::{ColumnValues, next_row};
use super::file::File;
use super::schema::Leaf;
use crate::batch::Batch;
use crate::field::names::Named;
use crate::field::{Selection, Selector};
use crate::grid::evidence::SMALLEST_EVIDENT_ORDER;
use crate::grid::fast::Translator;
use crate::limits::MAX_PACKED_ORDER;
use crate::options::Role;
use crate::record::path::{Path, Step};

/// So many rows are decoded at once. Their pages stay in memory until the next are.
const ROWS_AT_ONCE: usize = 512;

/// The places of the answer, the puzzle and the other fields among the columns that are read.
struct FastPath {
    translator: Translator,
    answer: usize,
    puzzle: Option<usize>,
    others: Vec<(usize, Named)>,
    /// The keys to group by, which may be among the others too.
    keys: Vec<usize>,
}

/// A file, and the columns to read by their index among the leaves of its schema.
pub struct Columns {
    pub file: File,
    pub indexes: Vec<usize>,
}

impl Columns {
    pub fn read_piece(
        &self,
        index: usize,
        selector: &Selector,
        batch: &mut Batch,
    ) -> Result<(), String> {
        let Self { file, indexes } = self;
        let fast = FastPath::new(file, indexes, selector);
        File::guarded(|| {
            let (mut columns, rows) = file.piece(index, indexes)?;
            for (column, &index) in columns.iter_mut().zip(indexes) {
                column.has_empty_nulls = has_empty_nulls(&file.leaves[index], selector.selection);
            }
            for start in rows.clone().step_by(ROWS_AT_ONCE) {
                let mut left = ROWS_AT_ONCE.min(rows.end - start);
                columns.iter_mut().try_for_each(|column| column.decode(left))?;
                while left > 0 {
                    if let Some(fast) = &fast {
                        left -= dispatch!(selector.options.level(), simd => fast.read(simd, &mut columns, left, selector, batch));
                    }
                    if left > 0 {
                        selector.select(&next_row(&mut columns), 0, batch);
                        left -= 1;
                    }
                }
            }
            Ok(())
        })
    }
}

/// In a key to group by, a null is empty, as it is in CSV. In clues it never is, because empty text
/// there means that the grid has no clues.
fn has_empty_nulls(leaf: &Leaf, selection: &Selection) -> bool {
    let has_role = |role| selection.paths_of(role).any(|path| leaf.may_lie_on(path));
    has_role(Role::Group) && !has_role(Role::Clues)
}

impl FastPath {
    fn new(file: &File, indexes: &[usize], selector: &Selector) -> Option<Self> {
        let (selection, options) = (selector.selection, &selector.options);
        let has_order =
            (SMALLEST_EVIDENT_ORDER..=MAX_PACKED_ORDER).contains(&selection.usual_order);
        (options.takes_plain_records() && options.alphabet.is_numeric() && has_order)
            .then_some(())?;
        let place = |path: &Path| {
            let is_at = |&index: &usize| {
                file.leaves[index]
                    .names()
                    .map(|name| Step::Key(name.into()))
                    .eq(path.steps.iter().cloned())
            };
            indexes.iter().position(is_at)
        };
        let others = selection.others.iter().filter_map(|(name, path)| Some((place(path)?, *name)));
        let fast = Self {
            translator: Translator::new(options.alphabet, selection.usual_order)?,
            answer: place(&selection.answer)?,
            puzzle: match selection.paths_of(Role::Puzzle).next() {
                Some(path) => Some(place(path)?),
                None => None,
            },
            others: others.collect(),
            keys: selection.paths_of(Role::Group).map(place).collect::<Option<_>>()?,
        };
        let is_known = |column: usize| {
            let is_other = fast.others.iter().any(|&(other, _)| other == column);
            is_other
                || fast.keys.contains(&column)
                || [Some(fast.answer), fast.puzzle].contains(&Some(column))
        };
        (0..indexes.len()).all(is_known).then_some(fast)
    }

    /// Returns how many of the rows it took.
    #[inline(always)]
    fn read<S: Simd>(
        &self,
        simd: S,
        columns: &mut [ColumnValues],
        rows: usize,
        selector: &Selector,
        batch: &mut Batch,
    ) -> usize {
        for taken in 0..rows {
            let is_harmless = |&(other, name): &(usize, Named)| {
                columns[other]
                    .peek_text()
                    .is_some_and(|text| selector.guard.is_harmless(text, name))
            };
            let puzzle = self.puzzle.map(|puzzle| columns[puzzle].peek_text().unwrap_or_default());
            let answer = columns[self.answer].peek_text().unwrap_or_default();
            let keys = self.keys.iter().map(|&key| columns[key].peek_text());
            if !self.others.iter().all(is_harmless)
                || keys.clone().any(|key| key.is_none())
                || batch.push_packed(
                    &self.translator,
                    simd,
                    selector.selection.usual_order,
                    (&[answer], puzzle.as_slice()),
                ) == 0
            {
                return taken;
            }
            keys.flatten().for_each(|key| batch.group_values.push_field(key));
            columns.iter_mut().for_each(ColumnValues::advance);
        }
        rows
    }
}
