//! A progress bar on standard error, for long work that someone is watching.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use gridcheck_run::Progress;
use indicatif::{HumanCount, ProgressBar, ProgressDrawTarget, ProgressStyle};

const DELAY: Duration = Duration::from_millis(500);
const TICK: Duration = Duration::from_millis(100);

/// Workers only store numbers; a thread of its own does the drawing.
pub struct Bar {
    bar: ProgressBar,
    /// Until a layout is known, someone may still be typing the input.
    has_started: AtomicBool,
    /// The size of the source, or 0 if it is not known.
    total: AtomicU64,
    bytes: AtomicU64,
    grids: AtomicU64,
}

impl Progress for Bar {
    fn start(&self, total: Option<u64>) {
        self.total.store(total.unwrap_or(0), Relaxed);
        self.bytes.store(0, Relaxed);
        self.grids.store(0, Relaxed);
        self.has_started.store(true, Relaxed);
    }

    fn set(&self, bytes: u64, grids: u64) {
        self.bytes.fetch_max(bytes, Relaxed);
        self.grids.fetch_max(grids, Relaxed);
    }
}

impl Bar {
    pub fn during<R>(is_shown: bool, work: impl FnOnce(&Self) -> R) -> R {
        let (has_started, total, bytes, grids) = Default::default();
        let progress = &Self { bar: ProgressBar::hidden(), has_started, total, bytes, grids };
        std::thread::scope(|scope| {
            let (_running, done) = mpsc::channel::<()>();
            let draw = move || {
                let mut wait = DELAY;
                while done.recv_timeout(std::mem::replace(&mut wait, TICK))
                    == Err(RecvTimeoutError::Timeout)
                {
                    progress.draw();
                }
                progress.bar.finish_and_clear();
            };
            if is_shown && std::env::var_os("TERM").is_none_or(|name| name != "dumb") {
                _ = std::thread::Builder::new().spawn_scoped(scope, draw);
            }
            work(progress)
        })
    }

    /// Takes the bar off the screen while `print` runs.
    pub fn hidden_during<R>(&self, print: impl FnOnce() -> R) -> R {
        self.bar.suspend(print)
    }

    fn draw(&self) {
        let (total, bytes) = (self.total.load(Relaxed), self.bytes.load(Relaxed));
        if !self.has_started.load(Relaxed) {
            return;
        }
        let template = match total {
            0 => "{spinner} {msg}, {bytes}, {elapsed}",
            _ => "{bar:30} {percent:>3}%  {msg}, {elapsed}",
        };
        self.bar.set_style(
            ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar()),
        );
        self.bar.set_length(total.max(bytes));
        self.bar.set_position(bytes);
        if self.bar.is_hidden() {
            self.bar.set_draw_target(ProgressDrawTarget::term_like(Box::new(
                console::Term::buffered_stderr(),
            )));
        }
        self.bar.set_message(format!("{} grids", HumanCount(self.grids.load(Relaxed))));
        self.bar.tick();
    }
}
