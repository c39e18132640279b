//! Renders the same mix as the speakers get, with no device and as fast as it can be computed.

use std::convert::Infallible;

use backtick_sim::Simulation;
use kira::AudioManager;
use kira::backend::{Backend, Renderer};

use super::library::Library;
use super::mixer::Mixer;
use super::{Score, Voices};
use crate::Assets;

/// Hands kira's renderer over, for its owner to run.
struct Capture(Option<Renderer>);

impl Backend for Capture {
    type Settings = ();
    type Error = Infallible;

    fn setup((): (), _: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self(None), Offline::SAMPLE_RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.0 = Some(renderer);
        Ok(())
    }
}

pub struct Offline {
    assets: Assets,
    output: Option<(AudioManager<Capture>, Mixer)>,
    voices: Voices,
    samples: Vec<f32>,
}

impl Offline {
    pub const SAMPLE_RATE: u32 = 44_100;

    pub fn new(assets: Assets) -> Self {
        Self {
            assets,
            output: Mixer::open((), Library::blocking()),
            voices: Voices::default(),
            samples: Vec::new(),
        }
    }

    /// The sound from the simulation's tick to the next, left and right in turn. Call it for one tick after another.
    pub fn render(&mut self, simulation: &Simulation) -> &[f32] {
        let (tick, rate) = (u64::from(simulation.tick()), u64::from(simulation.tick_rate()));
        let [first, next] = [tick, tick + 1].map(|tick| tick * u64::from(Self::SAMPLE_RATE) / rate);
        self.samples.clear();
        self.samples.resize(2 * (next - first) as usize, 0.0);
        let starts = self.voices.hear(&self.assets, simulation, &simulation.result().sounds);
        if let Some((manager, mixer)) = &mut self.output {
            starts.iter().for_each(|start| mixer.start(&self.assets, start));
            let seconds = first as f64 / f64::from(Self::SAMPLE_RATE);
            mixer.perform(&self.assets, &Score::of(&self.assets, simulation), seconds);
            if let Some(renderer) = &mut manager.backend_mut().0 {
                renderer.on_start_processing();
                renderer.process(&mut self.samples, 2);
            }
        }
        &self.samples
    }

    pub fn voices(&self) -> &Voices {
        &self.voices
    }
}
