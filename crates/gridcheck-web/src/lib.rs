//! What the web page calls. It takes the command's flags, and answers in JSON.

mod check;
mod flags;
mod report;
mod write;

use std::io;

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// The bytes to check, and someone who is waiting for the result.
    #[wasm_bindgen(
        typescript_type = "{ read(buffer: Uint8Array): number; progress(grids: number): void }"
    )]
    pub type Input;

    /// Fills the start of the buffer, and returns how much. 0 is the end.
    #[wasm_bindgen(method, catch)]
    fn read(this: &Input, buffer: &mut [u8]) -> Result<usize, JsValue>;

    #[wasm_bindgen(method)]
    fn progress(this: &Input, grids: f64);
}

impl io::Read for &Input {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        Input::read(self, buffer)
            .map_err(|_| io::Error::other("the file has changed, or is a folder"))
    }
}

/// Checks every grid of the input, and returns a [`report::Report`]. `map` is the file of `--regions-file`.
#[wasm_bindgen]
pub fn check(flags: Vec<String>, map: &str, input: &Input) -> String {
    let report = check::run(&flags, map, Box::new(input), |grids| input.progress(grids as f64));
    serde_json::to_string(&report).unwrap_or_default()
}

/// Text from which these flags read exactly this [`write::Edited`] grid.
#[wasm_bindgen]
pub fn write(flags: Vec<String>, grid: &str) -> Result<String, JsError> {
    Ok(write::text(&flags, &serde_json::from_str(grid)?))
}
