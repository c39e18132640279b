//! What a run sounds like: its mix as a `.wav`, its music requests and its voices.

use std::fs::File;
use std::io::{self, BufWriter};
use std::ops::RangeInclusive;
use std::path::Path;

use backtick_player::Assets;
use backtick_player::audio::{Offline, Voices};
use backtick_player::files::fill_atomically;
use backtick_sim::Tick;
use backtick_sim::state::MusicRequest;
use hound::{SampleFormat, WavSpec, WavWriter};

use super::{Error, Progress, Stretch, Tape};

/// How far back a sound may have begun and still be heard at the start of a range.
const LEAD_IN_SECONDS: u32 = 5;
/// A `.wav` holds 4 GB, which is a little more than this.
const MAX_HOURS: u64 = 6;
/// A state remembers a limited number of requests, and this many states are asked.
const MAX_LOGS: usize = 64;

const SPEC: WavSpec = WavSpec {
    channels: 2,
    sample_rate: Offline::SAMPLE_RATE,
    bits_per_sample: 16,
    sample_format: SampleFormat::Int,
};

/// Renders a range of a run through the player's mixer, and warns if that is silence.
pub fn export_sound(
    tape: &Tape,
    assets: &Assets,
    path: &Path,
    ticks: RangeInclusive<Tick>,
    progress: &Progress,
) -> Result<Vec<String>, Error> {
    let mut stretch = with_lead_in(tape, &ticks, progress)?;
    let seconds =
        u64::from(ticks.end().saturating_sub(*ticks.start()) / stretch.simulation().tick_rate());
    if seconds > MAX_HOURS * 3600 {
        return Err(Error::file(
            path,
            format_args!("a .wav holds {MAX_HOURS} hours at most: export a part of the run"),
        ));
    }
    let mut is_audible = false;
    let written = fill_atomically(path, &mut |file| {
        is_audible = render(file, &mut stretch, assets, *ticks.start())?;
        Ok(())
    });
    written
        .map_err(|cause| cause.downcast().unwrap_or_else(|cause| Error::writing(path, cause)))?;
    let silence =
        "it is silent: a run holds no sound files, and the project has none that it asks for";
    Ok(Vec::from_iter((!is_audible).then(|| silence.to_owned())))
}

/// Tells whether any sample was more than silence.
fn render(
    file: &mut File,
    stretch: &mut Stretch<'_>,
    assets: &Assets,
    first: Tick,
) -> io::Result<bool> {
    let mut wav = WavWriter::new(BufWriter::new(file), SPEC).map_err(io::Error::other)?;
    let (mut mixer, mut is_audible) = (Offline::new(assets.clone()), false);
    loop {
        let samples = mixer.render(stretch.simulation());
        if stretch.tick() >= first {
            let mut writer = wav.get_i16_writer(samples.len() as u32);
            for sample in samples.iter().map(|sample| (sample * f32::from(i16::MAX)).round() as i16)
            {
                is_audible |= sample != 0;
                writer.write_sample(sample);
            }
            writer.flush().map_err(io::Error::other)?;
        }
        if !stretch.step().map_err(io::Error::other)? {
            return wav.finalize().map(|()| is_audible).map_err(io::Error::other);
        }
    }
}

/// The voices that play at `tick`, and those dropped just before.
pub fn voices_at(
    tape: &Tape,
    assets: &Assets,
    tick: Tick,
    progress: &Progress,
) -> Result<Voices, Error> {
    let (mut stretch, mut voices) =
        (with_lead_in(tape, &(tick..=tick), progress)?, Voices::default());
    while stretch.step()? {
        voices.follow(assets, stretch.simulation());
    }
    Ok(voices)
}

/// The music requests of the whole run, oldest first.
pub fn music_requests(tape: &Tape, progress: &Progress) -> Result<Vec<MusicRequest>, Error> {
    let (mut requests, mut tick) = (Vec::new(), tape.run().last_tick());
    for _ in 0..MAX_LOGS {
        let simulation = tape.simulation_at(tick, progress)?;
        requests.splice(..0, simulation.state().music.requests.iter().cloned());
        match simulation.state().music.requests.first() {
            Some(oldest) if (tape.run().first_tick() + 1..=tick).contains(&oldest.tick) => {
                tick = oldest.tick - 1
            }
            _ => break,
        }
    }
    Ok(requests)
}

fn with_lead_in<'a>(
    tape: &'a Tape,
    ticks: &RangeInclusive<Tick>,
    progress: &'a Progress,
) -> Result<Stretch<'a>, Error> {
    let run = tape.run();
    let tick_rate = run.config().tick_rate.unwrap_or(run.definitions().game.tick_rate);
    let first = ticks
        .start()
        .saturating_sub(LEAD_IN_SECONDS.saturating_mul(tick_rate))
        .max(run.first_tick());
    tape.stretch(first..=*ticks.end(), progress)
}
