//! What the simulation costs by itself: a step, a snapshot for clients, a save and a load.

use std::time::Duration;

use backtick_sim::bot::Bots;
use backtick_sim::format::{Checkpoint, Run};
use backtick_sim::net::{Frame, Statistics};
use backtick_sim::{Batch, Simulation, Tick};

use super::SEED;
use super::figures::{Figures, Samples, timed};
use crate::cli::Failure;
use crate::timeline::Progress;

const SAVES: usize = 15;

/// Lets bots play, and gives the run and the mean time of a step. The bots' thinking is not timed.
pub(super) fn play(
    simulation: &mut Simulation,
    ticks: Tick,
    hosted_bots: Option<u8>,
    figures: &mut Figures,
    progress: &Progress,
) -> Result<(Run, Duration), Failure> {
    let (mut run, mut bots) =
        (Run::new(simulation, SEED), Bots::new(SEED, hosted_bots.unwrap_or(1)));
    let (mut batch, mut total) = (Batch::default(), Duration::ZERO);
    let mut host = hosted_bots.map(|_| Host::of(simulation));
    for _ in 0..ticks {
        batch.clear();
        bots.act(simulation, &mut batch);
        let (hashes, time) = timed(|| simulation.step(&batch).hashes);
        total += time;
        run.push(&batch, Some(&hashes))?;
        host.iter_mut().for_each(|host| host.send(simulation, time));
        progress.advance(1);
    }
    figures.time("step_us", "a step, with both hashes", total / ticks);
    if let Some((bots, host)) = hosted_bots.zip(host) {
        figures.count("bots", "bots", bots.into());
        host.report(figures);
    }
    Ok((run, total / ticks))
}

/// Encodes each tick as a delta from the one before, as a server would.
struct Host {
    statistics: Statistics,
    base: Frame,
    packet: Vec<u8>,
}

impl Host {
    fn of(simulation: &Simulation) -> Self {
        Self {
            statistics: Statistics::default(),
            base: Frame::capture(simulation),
            packet: Vec::new(),
        }
    }

    fn send(&mut self, simulation: &Simulation, step: Duration) {
        let frame = Frame::capture(simulation);
        self.packet.clear();
        frame.encode(Some(&self.base), &mut self.packet);
        self.statistics.record(
            simulation.state().entity_count(),
            step.as_nanos() as u64,
            self.packet.len(),
        );
        self.base = frame;
    }

    fn report(&self, figures: &mut Figures) {
        let summary = self.statistics.summary();
        figures.count("live_entities", "entities at the last tick", summary.entities as u64);
        figures.time("tick_p50_us", "tick time, p50", Duration::from_nanos(summary.tick_p50_ns));
        figures.time("tick_p99_us", "tick time, p99", Duration::from_nanos(summary.tick_p99_ns));
        figures.time(
            "tick_worst_us",
            "tick time, worst",
            Duration::from_nanos(summary.tick_worst_ns),
        );
        figures.bytes("bytes_per_tick", "snapshot bytes a tick", summary.bytes_per_tick);
    }
}

/// Times both forms of a state: the durable save, and the checkpoint that seeks use.
pub(super) fn save_and_load(
    simulation: &Simulation,
    run: &Run,
    figures: &mut Figures,
) -> Result<(), Failure> {
    let [mut save, mut load, mut pack, mut restore] = <[Samples; 4]>::default();
    let (mut saved, mut packed) = (Vec::new(), Vec::new());
    for _ in 0..SAVES {
        saved = save.time(|| simulation.save());
        load.time(|| Simulation::load(simulation.definitions().clone(), &saved))?;
        packed = pack
            .time(|| Checkpoint::new(simulation.state(), simulation.hashes().state, 0).to_bytes());
        restore
            .time(|| Ok::<_, Failure>(run.restore(Checkpoint::from_bytes(&packed)?.state()?)?))?;
    }
    figures.time("save_us", "saving the state", save.percentile(50));
    figures.time("load_us", "loading it", load.percentile(50));
    figures.bytes("save_bytes", "a .save", saved.len() as u64);
    figures.time("checkpoint_us", "packing a checkpoint", pack.percentile(50));
    figures.time("restore_us", "restoring it", restore.percentile(50));
    figures.bytes("checkpoint_bytes", "a checkpoint", packed.len() as u64);
    Ok(())
}
