//! How much work a search may do.

/// The search stopped before it knew the answer.
#[derive(Debug, PartialEq)]
pub(crate) struct Spent;

pub(crate) struct Budget<'a> {
    pub(super) used: u64,
    pub(super) limit: u64,
    next_poll: u64,
    go_on: &'a mut dyn FnMut() -> bool,
}

impl<'a> Budget<'a> {
    const POLL_STEPS: u64 = 1 << 20;

    pub fn new(limit: u64, go_on: &'a mut dyn FnMut() -> bool) -> Self {
        Self { used: 0, limit: limit.min(u64::MAX - 1), next_poll: Self::POLL_STEPS, go_on }
    }

    /// What will have been used after so many more steps.
    pub fn after(&self, steps: u64) -> u64 {
        self.used.saturating_add(steps)
    }

    /// Once this has failed, it fails every time, also after a stop.
    #[inline]
    pub fn spend(&mut self, steps: u64) -> Result<(), Spent> {
        self.used = self.used.saturating_add(steps);
        if self.used >= self.next_poll {
            self.next_poll = self.used.saturating_add(Self::POLL_STEPS);
            if !(self.go_on)() {
                self.used = u64::MAX;
            }
        }
        if self.used > self.limit { Err(Spent) } else { Ok(()) }
    }
}
