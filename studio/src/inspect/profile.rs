//! Times each phase and script of a run, by running it again under the phase observer.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use backtick_sim::net::Frame;
use backtick_sim::script::Trace;
use backtick_sim::{Phase, Simulation, Tick};

use crate::timeline::{Error, Progress, Tape};

/// However long the run, it is summed up in about this many samples.
const SAMPLES: Tick = 1000;
const REPORT_INTERVAL: Duration = Duration::from_millis(250);

/// What some ticks in a row cost, as means for one tick.
#[derive(Clone, Debug, Default)]
pub struct Sample {
    pub first: Tick,
    pub last: Tick,
    /// In the order of [`Phase::ALL`].
    pub phase_us: [f32; Phase::ALL.len()],
    /// By file. This time is also part of the phase in which the script ran.
    pub script_us: BTreeMap<String, f32>,
    /// The size of the network snapshot, as a delta on the tick before.
    pub snapshot_bytes: f32,
    /// The step that took longest, and how long.
    pub slowest: (Tick, f32),
}

/// Measures the steps that lead to `ticks`, on one thread so that they don't disturb each other.
/// Each is timed twice and the lesser time counts, so that a pause of the machine is not taken for
/// a slow tick. `report` is given the samples so far, a few times a second.
pub fn measure(
    tape: &Tape,
    ticks: RangeInclusive<Tick>,
    progress: &Progress,
    report: &mut dyn FnMut(&[Sample]),
) -> Result<Vec<Sample>, Error> {
    let (first, last) = ((*ticks.start()).max(tape.run().first_tick() + 1), *ticks.end());
    let mut timed = Stopwatch::at(tape, first - 1, progress)?;
    let mut twin = Stopwatch::at(tape, first - 1, progress)?;
    let length = (last + 1).saturating_sub(first);
    progress.add_work(length.into());
    let width = length.div_ceil(SAMPLES).max(1);
    let (mut frame, mut bytes) = (Frame::capture(&timed.simulation), Vec::new());
    let (mut samples, mut reported) = (Vec::new(), Instant::now());
    for start in (first..=last).step_by(width as usize) {
        let mut sample =
            Sample { first: start, last: (start + width - 1).min(last), ..Sample::default() };
        let count = (sample.last - start + 1) as f32;
        for tick in start..=sample.last {
            if progress.is_cancelled() {
                return Err(Error::Cancelled);
            }
            let cost = timed.step(tape)?.least(twin.step(tape)?);
            for (mean, spent) in sample.phase_us.iter_mut().zip(cost.phase_us) {
                *mean += spent / count;
            }
            for (file, spent) in cost.script_us {
                *sample.script_us.entry(file).or_default() += spent / count;
            }
            let step_us: f32 = cost.phase_us.iter().sum();
            if step_us > sample.slowest.1 {
                sample.slowest = (tick, step_us);
            }
            let base = std::mem::replace(&mut frame, Frame::capture(&timed.simulation));
            bytes.clear();
            frame.encode(Some(&base), &mut bytes);
            sample.snapshot_bytes += bytes.len() as f32 / count;
            progress.advance(1);
        }
        samples.push(sample);
        if reported.elapsed() > REPORT_INTERVAL {
            report(&samples);
            reported = Instant::now();
        }
    }
    Ok(samples)
}

/// What one step took.
struct Cost {
    phase_us: [f32; Phase::ALL.len()],
    script_us: BTreeMap<String, f32>,
}

impl Cost {
    /// The lesser time for each part, of two runs of the same step.
    fn least(mut self, other: Self) -> Self {
        // Both ran the same scripts, so the files line up.
        let own = self.phase_us.iter_mut().chain(self.script_us.values_mut());
        let others = other.phase_us.into_iter().chain(other.script_us.into_values());
        own.zip(others).for_each(|(own, other)| *own = own.min(other));
        self
    }
}

/// A simulation whose steps are timed.
struct Stopwatch {
    simulation: Simulation,
    script_us: Arc<Mutex<BTreeMap<String, f32>>>,
}

impl Stopwatch {
    fn at(tape: &Tape, tick: Tick, progress: &Progress) -> Result<Self, Error> {
        let mut simulation = tape.simulation_at(tick, progress)?;
        let script_us = Arc::new(Mutex::new(BTreeMap::new()));
        simulation.observe_scripts(Some(Box::new(script_timer(script_us.clone()))));
        Ok(Self { simulation, script_us })
    }

    fn step(&mut self, tape: &Tape) -> Result<Cost, Error> {
        let (mut phase_us, mut mark) = ([0.0; Phase::ALL.len()], Instant::now());
        tape.run().advance_observed(&mut self.simulation, &mut |phase, _| {
            let now = Instant::now();
            phase_us[phase as usize] += microseconds(now - mark);
            mark = now;
        })?;
        let mut script_us = self.script_us.lock().unwrap_or_else(PoisonError::into_inner);
        Ok(Cost { phase_us, script_us: std::mem::take(&mut *script_us) })
    }
}

/// An observer that adds the time of each call to its file's total.
fn script_timer(totals: Arc<Mutex<BTreeMap<String, f32>>>) -> impl FnMut(Trace<'_>) + Send {
    let mut calls: Vec<(String, Instant)> = Vec::new();
    move |trace| match trace {
        Trace::Enter { file, .. } => calls.push((file.to_owned(), Instant::now())),
        Trace::Leave => {
            if let Some((file, began)) = calls.pop() {
                let spent = microseconds(began.elapsed());
                *totals.lock().unwrap_or_else(PoisonError::into_inner).entry(file).or_default() +=
                    spent;
            }
        }
        _ => {}
    }
}

fn microseconds(duration: Duration) -> f32 {
    duration.as_secs_f32() * 1e6
}
