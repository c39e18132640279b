//! The results of a benchmark, as a table and as JSON.

use std::time::{Duration, Instant};

use serde_json::{Map, Value};

use crate::cli::Answer;

#[derive(Default)]
pub(super) struct Figures {
    text: String,
    json: Map<String, Value>,
}

impl Figures {
    pub fn count(&mut self, key: &str, label: &str, count: u64) {
        self.add(key, label, &format!("{count:>10}"), count.into());
    }

    pub fn bytes(&mut self, key: &str, label: &str, bytes: u64) {
        let shown = match bytes {
            0..10_000 => format!("{bytes:>10} B"),
            10_000..10_000_000 => format!("{:>10.1} KB", bytes as f64 / 1e3),
            _ => format!("{:>10.1} MB", bytes as f64 / 1e6),
        };
        self.add(key, label, &shown, bytes.into());
    }

    pub fn time(&mut self, key: &str, label: &str, time: Duration) {
        let micros = time.as_nanos() as f64 / 1e3;
        self.add(key, label, &format!("{micros:>10.1} µs"), micros.into());
    }

    /// How many times `unit` goes into `time`.
    pub fn ratio(&mut self, key: &str, label: &str, time: Duration, unit: Duration) {
        let ratio =
            (time.div_duration_f64(unit.max(Duration::from_nanos(1))) * 100.0).round() / 100.0;
        self.add(key, label, &format!("{ratio:>10.2} ×"), ratio.into());
    }

    fn add(&mut self, key: &str, label: &str, shown: &str, value: Value) {
        self.text += &format!("{label:<42}{shown}\n");
        self.json.insert(key.to_owned(), value);
    }

    pub fn into_answer(self) -> Answer {
        Answer::yes(self.text, self.json.into())
    }
}

/// Timings of one operation.
#[derive(Default)]
pub(super) struct Samples(Vec<Duration>);

impl Samples {
    pub fn time<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let (result, time) = timed(work);
        self.0.push(time);
        result
    }

    /// The least time that `percent` of the samples are within.
    pub fn percentile(&mut self, percent: usize) -> Duration {
        self.0.sort_unstable();
        let rank = (self.0.len() * percent).div_ceil(100);
        self.0.get(rank.saturating_sub(1)).copied().unwrap_or_default()
    }
}

pub(super) fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let began = Instant::now();
    (std::hint::black_box(work()), began.elapsed())
}
