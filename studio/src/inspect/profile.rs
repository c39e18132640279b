//! Times each phase and script of a run, by running it again under the phase observer.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use backtick_sim::net::Frame;
use backtick_sim::script::Trace;
use backtick_sim::{Phase, Tick};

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
/// `report` is given the samples so far, a few times a second.
pub fn measure(
    tape: &Tape,
    ticks: RangeInclusive<Tick>,
    progress: &Progress,
    report: &mut dyn FnMut(&[Sample]),
) -> Result<Vec<Sample>, Error> {
    let (first, last) = ((*ticks.start()).max(tape.run().first_tick() + 1), *ticks.end());
    let mut simulation = tape.simulation_at(first - 1, progress)?;
    let scripts = Arc::new(Mutex::new(BTreeMap::new()));
    simulation.observe_scripts(Some(Box::new(script_timer(scripts.clone()))));
    let length = (last + 1).saturating_sub(first);
    progress.add_work(length.into());
    let width = length.div_ceil(SAMPLES).max(1);
    let (mut frame, mut bytes) = (Frame::capture(&simulation), Vec::new());
    let (mut samples, mut reported) = (Vec::new(), Instant::now());
    for start in (first..=last).step_by(width as usize) {
        let mut sample =
            Sample { first: start, last: (start + width - 1).min(last), ..Sample::default() };
        let count = (sample.last - start + 1) as f32;
        for tick in start..=sample.last {
            if progress.is_cancelled() {
                return Err(Error::Cancelled);
            }
            let began = Instant::now();
            let mut mark = began;
            tape.run().advance_observed(&mut simulation, &mut |phase, _| {
                let now = Instant::now();
                sample.phase_us[phase as usize] += microseconds(now - mark) / count;
                mark = now;
            })?;
            if microseconds(mark - began) > sample.slowest.1 {
                sample.slowest = (tick, microseconds(mark - began));
            }
            let base = std::mem::replace(&mut frame, Frame::capture(&simulation));
            bytes.clear();
            frame.encode(Some(&base), &mut bytes);
            sample.snapshot_bytes += bytes.len() as f32 / count;
            progress.advance(1);
        }
        sample.script_us =
            std::mem::take(&mut scripts.lock().unwrap_or_else(PoisonError::into_inner));
        sample.script_us.values_mut().for_each(|total| *total /= count);
        samples.push(sample);
        if reported.elapsed() > REPORT_INTERVAL {
            report(&samples);
            reported = Instant::now();
        }
    }
    Ok(samples)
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
