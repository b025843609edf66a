//! The library's kinds of clue as a TypeScript type, so that a kind with no drawing fails the build.

#![allow(dead_code, reason = "the lint does not see that the custom section uses these")]

use gridcheck::Clue;
use wasm_bindgen::prelude::*;

/// `export type ClueKind = | "cage" | "sum" …`, and then spaces.
const BYTES: [u8; 512] = {
    let mut bytes = [b' '; 512];
    let mut rest = write(&mut bytes, "export type ClueKind =");
    let mut index = 0;
    while index < Clue::KINDS.len() {
        rest = write(write(write(rest, " | \""), Clue::KINDS[index]), "\"");
        index += 1;
    }
    write(rest, ";");
    bytes
};

#[wasm_bindgen(typescript_custom_section)]
const CLUE_KIND: &str = match std::str::from_utf8(&BYTES) {
    Ok(text) => text,
    Err(_) => panic!("the names of the kinds are text"),
};

/// Writes the text at the start of the bytes, and returns those after it.
const fn write<'a>(bytes: &'a mut [u8], text: &str) -> &'a mut [u8] {
    let (start, rest) = bytes.split_at_mut(text.len());
    start.copy_from_slice(text.as_bytes());
    rest
}
