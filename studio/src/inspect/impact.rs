//! Whether a recorded run plays out differently under today's content.

use std::path::Path;
use std::sync::Arc;

use backtick_player::files::write_atomically;
use backtick_sim::format::TickHash;
use backtick_sim::{Definitions, Simulation, Tick};

use super::diff::outcome_differences;
use super::{Error, Faults, Verdict};
use crate::timeline::{self, Format, Progress, Tape};

/// How many of the values that differ are put in a reason.
const FIELDS_SHOWN: usize = 6;

/// Plays the run's inputs under `today`, and fails at the first outcome that is not the recorded one.
pub fn impact(
    tape: &Tape,
    today: &Arc<Definitions>,
    faults: &mut Faults,
    progress: &Progress,
) -> Result<Verdict, Error> {
    let recorded = tape.completed(progress)?;
    let run = recorded.with_definitions(today.clone());
    progress.add_work((run.last_tick() - run.first_tick()).into());
    let mut simulation = match run.start() {
        Ok(simulation) => simulation,
        Err(error) => {
            return Ok(Verdict::failed(
                run.first_tick(),
                format!("the run can no longer start: {error}"),
            ));
        }
    };
    loop {
        let tick = simulation.tick();
        if recorded.hash(tick).map(|hash| hash.outcome)
            != Some(TickHash::of(&simulation.hashes()).outcome)
        {
            progress.advance((run.last_tick() - tick).into());
            return Ok(Verdict::failed(tick, reason(tape, &simulation, tick, progress)?));
        } else if tick == run.last_tick() {
            return Ok(Verdict::Passed);
        } else if progress.is_cancelled() {
            return Err(timeline::Error::Cancelled.into());
        }
        if let Err(error) = run.advance(&mut simulation) {
            return Ok(Verdict::failed(tick + 1, error.to_string()));
        }
        faults.note(&simulation);
        progress.advance(1);
    }
}

fn reason(
    tape: &Tape,
    today: &Simulation,
    tick: Tick,
    progress: &Progress,
) -> Result<String, Error> {
    let recorded = tape.simulation_at(tick, progress)?;
    let mut reason = format!("the outcome changes at tick {tick}");
    if recorded.hashes().outcome == today.hashes().outcome {
        reason +=
            "\nit does so under the run's own content too, so this build plays it differently";
        return Ok(reason);
    }
    for field in outcome_differences(&recorded, today).iter().take(FIELDS_SHOWN) {
        reason += &format!(
            "\n{} was {}, and is now {}",
            field.path,
            super::brief(&field.a),
            super::brief(&field.b)
        );
    }
    Ok(reason)
}

/// Records the `.replay` at `path` anew: the same inputs, with today's content and its hashes.
pub fn accept(path: &Path, today: &Arc<Definitions>, progress: &Progress) -> Result<(), Error> {
    if Format::of(path) != Some(Format::Replay) {
        return Err(Error::in_file(path, "only a .replay can be recorded anew"));
    }
    let tape = Tape::open(path, None)?;
    let run = tape.with_run(tape.run().with_definitions(today.clone())).completed(progress)?;
    write_atomically(path, &run.to_bytes()).map_err(|cause| Error::in_file(path, cause))
}
