//! Workbooks: xlsx, xls and ods. Each sheet becomes CSV, and is then read as any other source.

#[cfg(feature = "workbooks")]
mod book;
#[cfg(feature = "workbooks")]
mod sheet;
#[cfg(feature = "workbooks")]
mod size;
mod source;

#[cfg(feature = "workbooks")]
pub use book::Workbook;
pub use source::Sheet;
