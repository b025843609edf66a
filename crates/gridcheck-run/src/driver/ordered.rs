//! Keeps the work of several threads in the order of its tickets.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

/// A turn usually comes within microseconds, which is less than it takes to sleep and wake.
const SPINS: usize = 2000;
const WAITING_ROOMS: usize = 64;

/// A value that threads use one after another, each waiting for its turn. For brief work.
pub struct Turns<T> {
    next: AtomicU64,
    /// The value, and the number of threads asleep.
    shared: Mutex<(T, usize)>,
    /// By ticket, so that a turn's end wakes only the thread that is next.
    changed: [Condvar; WAITING_ROOMS],
}

/// A panic on any thread ends the process, so a poisoned lock needs no care.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<T> Turns<T> {
    pub fn new(value: T) -> Self {
        Self {
            next: AtomicU64::new(0),
            shared: Mutex::new((value, 0)),
            changed: std::array::from_fn(|_| Condvar::new()),
        }
    }

    fn room(&self, ticket: u64) -> &Condvar {
        &self.changed[ticket as usize % WAITING_ROOMS]
    }

    /// Runs `work` once every smaller ticket has had its turn.
    pub fn take<R>(&self, ticket: u64, work: impl FnOnce(&mut T) -> R) -> R {
        let ahead = || ticket - self.next.load(Ordering::Acquire);
        for _ in (0..SPINS).take_while(|_| (1..=4).contains(&ahead())) {
            std::hint::spin_loop();
        }
        let mut shared = lock(&self.shared);
        while ahead() > 0 {
            shared.1 += 1;
            shared = self.room(ticket).wait(shared).unwrap_or_else(PoisonError::into_inner);
            shared.1 -= 1;
        }
        let result = work(&mut shared.0);
        let sleepers = shared.1;
        self.next.store(ticket + 1, Ordering::Release);
        drop(shared);
        if sleepers > 0 {
            self.room(ticket + 1).notify_all();
        }
        result
    }
}

/// A last stage that nobody waits for: work that is early is left for the thread that fills the gap.
pub struct InOrder<S, W> {
    state: Mutex<S>,
    shelf: Mutex<Shelf<W>>,
    freed: Condvar,
}

struct Shelf<W> {
    next: u64,
    early: BTreeMap<u64, Box<W>>,
    /// The latest is used first, while it is still in the cache.
    vacant: Vec<Box<W>>,
    sleepers: usize,
    is_closed: bool,
}

impl<S, W: Default> InOrder<S, W> {
    /// At most `capacity` pieces of work exist, which bounds the memory.
    pub fn new(capacity: usize, state: S) -> Self {
        let vacant = (0..capacity).map(|_| Box::default()).collect();
        let shelf =
            Shelf { next: 0, early: BTreeMap::new(), vacant, sleepers: 0, is_closed: false };
        Self { state: Mutex::new(state), shelf: Mutex::new(shelf), freed: Condvar::new() }
    }

    /// Waits for room for more work. `None` once the queue is closed.
    pub fn vacant(&self) -> Option<Box<W>> {
        let mut shelf = lock(&self.shelf);
        while shelf.vacant.is_empty() && !shelf.is_closed {
            shelf.sleepers += 1;
            shelf = self.freed.wait(shelf).unwrap_or_else(PoisonError::into_inner);
            shelf.sleepers -= 1;
        }
        shelf.vacant.pop()
    }

    pub fn close(&self) {
        lock(&self.shelf).is_closed = true;
        self.freed.notify_all();
    }

    /// Runs `finish` on this work and on any that was waiting for it, unless it is early itself.
    pub fn submit(&self, ticket: u64, work: Box<W>, mut finish: impl FnMut(&mut S, &mut W)) {
        let mut shelf = lock(&self.shelf);
        shelf.early.insert(ticket, work);
        while let Some(mut work) = {
            let next = shelf.next;
            shelf.early.remove(&next)
        } {
            drop(shelf);
            finish(&mut lock(&self.state), &mut work);
            shelf = lock(&self.shelf);
            shelf.next += 1;
            shelf.vacant.push(work);
            if shelf.sleepers > 0 {
                self.freed.notify_one();
            }
        }
    }
}

/// Runs `work` on this thread and on up to `threads - 1` more.
pub fn on_threads(threads: usize, work: &(dyn Fn() + Sync)) {
    std::thread::scope(|scope| {
        for _ in 1..threads {
            // If the system has no more threads to give, fewer do the same work.
            _ = std::thread::Builder::new().spawn_scoped(scope, work);
        }
        work();
    });
}
