//! The libraries for binary formats panic on some damage, which is an error here like any other.

use std::cell::Cell;

thread_local! {
    static IS_EXPECTED: Cell<bool> = const { Cell::new(false) };
}

/// `None` if the work panics.
#[cfg(any(feature = "parquet", feature = "workbooks"))]
pub(crate) fn caught<T>(work: impl FnOnce() -> T) -> Option<T> {
    IS_EXPECTED.set(true);
    let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(work));
    IS_EXPECTED.set(false);
    outcome.ok()
}

/// For a panic hook: whether a panic on this thread will be caught, and reported as a damaged file.
pub fn is_panic_expected() -> bool {
    IS_EXPECTED.get()
}
