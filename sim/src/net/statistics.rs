//! What a host that serves a match wants to know of it. The host does the timing.

/// How many of the latest ticks the percentiles cover.
const WINDOW_TICKS: usize = 1 << 16;

/// Collects the figures of a match, a tick at a time.
#[derive(Clone, Debug, Default)]
pub struct Statistics {
    times_ns: Vec<u64>,
    ticks: u64,
    entities: usize,
    worst_ns: u64,
    bytes: u64,
}

/// What [`Statistics`] has found.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    pub ticks: u64,
    /// At the last tick.
    pub entities: usize,
    /// Over the last 65,536 ticks.
    pub tick_p50_ns: u64,
    pub tick_p99_ns: u64,
    /// Over all ticks.
    pub tick_worst_ns: u64,
    /// The mean, rounded up.
    pub bytes_per_tick: u64,
}

impl Statistics {
    /// Notes one tick: how many entities it had, how long it took, and how many bytes were sent.
    pub fn record(&mut self, entities: usize, tick_ns: u64, bytes: usize) {
        match self.times_ns.get_mut((self.ticks % WINDOW_TICKS as u64) as usize) {
            Some(oldest) => *oldest = tick_ns,
            None => self.times_ns.push(tick_ns),
        }
        self.ticks += 1;
        self.entities = entities;
        self.worst_ns = self.worst_ns.max(tick_ns);
        self.bytes += bytes as u64;
    }

    /// The figures so far. It sorts the times, so it is not for every tick.
    pub fn summary(&self) -> Summary {
        let mut times = self.times_ns.clone();
        times.sort_unstable();
        let percentile = |percent: usize| {
            let rank = (times.len() * percent).div_ceil(100);
            times.get(rank.saturating_sub(1)).copied().unwrap_or(0)
        };
        Summary {
            ticks: self.ticks,
            entities: self.entities,
            tick_p50_ns: percentile(50),
            tick_p99_ns: percentile(99),
            tick_worst_ns: self.worst_ns,
            bytes_per_tick: self.bytes.div_ceil(self.ticks.max(1)),
        }
    }
}
