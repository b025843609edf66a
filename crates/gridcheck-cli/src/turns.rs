//! A value that threads use one after another, in the order of their tickets.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

/// A turn usually comes within microseconds, which is less than it takes to sleep and wake.
const SPINS: usize = 2000;

pub struct Turns<T> {
    next: AtomicU64,
    /// The value, and the number of threads asleep.
    shared: Mutex<(T, usize)>,
    changed: Condvar,
}

/// A panic on any thread ends the process, so a poisoned lock needs no care.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<T> Turns<T> {
    pub fn new(value: T) -> Self {
        Self { next: AtomicU64::new(0), shared: Mutex::new((value, 0)), changed: Condvar::new() }
    }

    /// Runs `work` once every smaller ticket has had its turn.
    pub fn take<R>(&self, ticket: u64, work: impl FnOnce(&mut T) -> R) -> R {
        let ahead = || ticket - self.next.load(Ordering::Acquire);
        for _ in (0..SPINS).take_while(|_| ahead() == 1) {
            std::hint::spin_loop();
        }
        let mut shared = lock(&self.shared);
        while ahead() > 0 {
            shared.1 += 1;
            shared = self.changed.wait(shared).unwrap_or_else(PoisonError::into_inner);
            shared.1 -= 1;
        }
        let result = work(&mut shared.0);
        let sleepers = shared.1;
        self.next.store(ticket + 1, Ordering::Release);
        drop(shared);
        if sleepers > 0 {
            self.changed.notify_all();
        }
        result
    }
}

/// Runs `work` on this thread and on up to `threads - 1` more.
pub fn on_threads(threads: usize, work: impl Fn() + Sync) {
    std::thread::scope(|scope| {
        for _ in 1..threads {
            // If the system has no more threads to give, fewer do the same work.
            _ = std::thread::Builder::new().spawn_scoped(scope, &work);
        }
        work();
    });
}
