//! Workbooks: xlsx, xls and ods. Each sheet becomes CSV, and is then read as any other source.

mod book;
mod sheet;
mod size;

pub use book::Workbook;
