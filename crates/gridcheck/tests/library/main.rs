//! The library's tests. They are one program, so that the kernels for each type are compiled once.

mod api;
mod clues;
mod designs;
mod exactness;
mod keys;
mod solutions;
mod support;
