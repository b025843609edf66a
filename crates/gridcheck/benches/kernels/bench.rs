//! Times two pieces of work in turn, and prints their ratio.
//!
//! A shared machine changes speed from one second to the next, so the two must be timed close
//! together. Timing all of one and then all of the other can put a ratio out by half.

use std::time::{Duration, Instant};

/// Quick work is repeated until a sample takes this long.
const SHORTEST_SAMPLE: Duration = Duration::from_millis(10);
const MOST_PAIRS: usize = 31;
/// Slow work gets fewer pairs: none starts after this long.
const TIME_LIMIT: Duration = Duration::from_secs(5);

/// Something to time, which handles so many grids or cells each time it runs.
pub struct Work<F> {
    items: usize,
    run: F,
    repeats: usize,
}

impl<F: FnMut()> Work<F> {
    pub fn new(items: usize, run: F) -> Self {
        Self { items, run, repeats: 1 }
    }

    /// Nanoseconds an item.
    fn sample(&mut self) -> f64 {
        loop {
            let start = Instant::now();
            (0..self.repeats).for_each(|_| (self.run)());
            let time = start.elapsed();
            if time >= SHORTEST_SAMPLE {
                return time.as_secs_f64() * 1e9 / (self.repeats * self.items) as f64;
            }
            self.repeats *= 2;
        }
    }
}

/// Prints the median times and the median ratio, unless the arguments name other rows only.
pub fn compare(what: &str, mut work: Work<impl FnMut()>, mut base: Work<impl FnMut()>) {
    let wanted = Vec::from_iter(std::env::args().skip(1).filter(|word| !word.starts_with('-')));
    if !wanted.is_empty() && !wanted.iter().any(|part| what.contains(part)) {
        return;
    }
    let (start, mut pairs) = (Instant::now(), Vec::new());
    while pairs.len() < MOST_PAIRS && start.elapsed() < TIME_LIMIT {
        pairs.push((work.sample(), base.sample()));
    }
    let median = |figure: fn(&(f64, f64)) -> f64| {
        let mut figures = Vec::from_iter(pairs.iter().map(figure));
        figures.sort_by(f64::total_cmp);
        figures[figures.len() / 2]
    };
    let (time, base) = (median(|pair| pair.0), median(|pair| pair.1));
    println!("{what:54} {time:9.2} / {base:7.2} ns {:7.2}x", median(|pair| pair.0 / pair.1));
}
