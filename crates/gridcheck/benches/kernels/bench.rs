//! Times pieces of work, and keeps a table of their ratios.

use std::time::{Duration, Instant};

use criterion::{Criterion, SamplingMode, Throughput};

pub struct Bench {
    criterion: Criterion,
    pub table: Vec<String>,
}

impl Bench {
    pub fn new() -> Self {
        let criterion = Criterion::default()
            .sample_size(10)
            .warm_up_time(Duration::from_millis(200))
            .measurement_time(Duration::from_millis(700))
            .configure_from_args();
        Self { criterion, table: Vec::new() }
    }

    /// The median nanoseconds an item, or `None` if a filter left this benchmark out.
    pub fn time(
        &mut self,
        group: &str,
        name: &str,
        items: usize,
        mut work: impl FnMut(),
    ) -> Option<f64> {
        let mut samples = Vec::new();
        let mut group = self.criterion.benchmark_group(group);
        group.sampling_mode(SamplingMode::Flat).throughput(Throughput::Elements(items as u64));
        group.bench_function(name, |bencher| {
            bencher.iter_custom(|runs| {
                let start = Instant::now();
                (0..runs).for_each(|_| work());
                samples.push(start.elapsed().as_secs_f64() * 1e9 / (runs as f64 * items as f64));
                start.elapsed()
            });
        });
        samples.sort_by(f64::total_cmp);
        samples.get(samples.len() / 2).copied()
    }

    pub fn compare(&mut self, what: String, time: Option<f64>, base: Option<f64>) {
        if let (Some(time), Some(base)) = (time, base) {
            self.table.push(format!("{what:58} {time:9.2} / {base:6.2} ns = {:7.2}x", time / base));
        }
    }
}
