//! The bytes that the page hands over piece by piece, so that a file may be larger than the memory.

use std::io;

use gridcheck_read::{Message, Sheet, Source};
use gridcheck_run::{Origin, Progress};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// The bytes to check, and someone who is waiting for the result.
    #[derive(Clone)]
    #[wasm_bindgen(
        typescript_type = "{ name: string; sheet?: string; rewind(): void; read(buffer: Uint8Array): number; progress(grids: number): void }"
    )]
    pub type Input;

    #[wasm_bindgen(method, getter, js_name = name)]
    fn file_name(this: &Input) -> String;

    /// A `Sheet` as JSON, from the module that unpacks workbooks.
    #[wasm_bindgen(method, getter, js_name = sheet)]
    fn sheet_json(this: &Input) -> Option<String>;

    /// Goes back to the first byte, since an input is opened once for each sample.
    #[wasm_bindgen(method)]
    fn rewind(this: &Input);

    /// Fills the start of the buffer, and returns how much. 0 is the end.
    #[wasm_bindgen(method, catch)]
    fn read(this: &Input, buffer: &mut [u8]) -> Result<usize, JsValue>;

    #[wasm_bindgen(method)]
    fn progress(this: &Input, grids: f64);
}

impl io::Read for Input {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        Input::read(self, buffer)
            .map_err(|_| io::Error::other("the file has changed, or is a folder"))
    }
}

impl Origin for Input {
    fn name(&self) -> String {
        self.file_name()
    }

    fn open(&self) -> Result<gridcheck_run::Input, Message> {
        self.rewind();
        Ok(Source::new(Box::new(self.clone())).into())
    }

    fn sheet(&self) -> Option<Sheet> {
        serde_json::from_str(&self.sheet_json()?).ok()
    }
}

impl Progress for Input {
    fn start(&self, _: Option<u64>) {}

    fn set(&self, _: u64, grids: u64) {
        self.progress(grids as f64);
    }
}
