//! How much work one key may take. A step is about one look at one cell.

use crate::{Error, search};

pub struct Budget<'a>(search::Budget<'a>);

impl<'a> Budget<'a> {
    pub fn new(steps: u64, go_on: &'a mut dyn FnMut() -> bool) -> Self {
        Self(search::Budget::new(steps, go_on))
    }

    #[inline]
    pub fn spend(&mut self, steps: usize) -> Result<(), Error> {
        self.0.spend(steps as u64).map_err(|_| Error::Undecided)
    }
}
