//! Counts, in tests, what the loops that look ahead have passed over. A model can write any
//! text, so none may take more than a fixed number of steps for each byte.

#[cfg(test)]
thread_local! {
    pub static STEPS: std::cell::Cell<usize> = const { std::cell::Cell::new(0) };
}

#[inline(always)]
pub fn add(_steps: usize) {
    #[cfg(test)]
    STEPS.set(STEPS.get() + _steps);
}
