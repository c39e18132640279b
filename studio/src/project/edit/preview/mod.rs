//! What the simulation itself says about a level that is being edited.

mod journey;
mod jumps;
mod schedule;

pub use journey::{Journey, TELEPORT};
pub use jumps::{Jump, Leap, Spot};
pub use schedule::{Cue, MusicChange, RuleMusic, music_changes, rule_music, wave_cue};
