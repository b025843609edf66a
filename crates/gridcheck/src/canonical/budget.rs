//! How much work one key may take. A step is about one look at one cell.

use crate::Error;

pub struct Budget<'a> {
    left: u64,
    until_poll: u64,
    go_on: &'a mut dyn FnMut() -> bool,
}

impl<'a> Budget<'a> {
    const POLL_STEPS: u64 = 1 << 20;

    pub fn new(steps: u64, go_on: &'a mut dyn FnMut() -> bool) -> Self {
        Self { left: steps, until_poll: Self::POLL_STEPS, go_on }
    }

    #[inline]
    pub fn spend(&mut self, steps: usize) -> Result<(), Error> {
        self.left = self.left.checked_sub(steps as u64).ok_or(Error::Undecided)?;
        self.until_poll = self.until_poll.saturating_sub(steps as u64);
        if self.until_poll > 0 {
            return Ok(());
        }
        self.until_poll = Self::POLL_STEPS;
        if (self.go_on)() { Ok(()) } else { Err(Error::Undecided) }
    }
}
