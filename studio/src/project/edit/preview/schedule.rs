//! What a level says about when its waves come, and where its music changes.

use backtick_sim::definitions::{Deed, Level, Wave};
use backtick_sim::{Fx, Id, Vec2};

/// What starts a wave.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cue {
    /// The clock, at these seconds into the level.
    Time(Fx),
    /// A rule or an encounter, in words.
    Event(String),
    Nothing,
}

pub fn wave_cue(level: &Level, wave: &Wave) -> Cue {
    let encounter = level.encounters.iter().find_map(|encounter| {
        let place = encounter.waves.iter().position(|id| *id == wave.id)?;
        Some(format!("wave {} of {}", place + 1, encounter.id))
    });
    let mut rules = level.rules.iter();
    let rule = rules.find(|rule| {
        rule.r#do.iter().any(|step| step.action == Deed::StartWave && step.target == wave.id)
    });
    let rule = rule.map(|rule| format!("on {} {}", rule.when.name().replace('_', " "), rule.of));
    wave.time.map(Cue::Time).or(encounter.or(rule).map(Cue::Event)).unwrap_or(Cue::Nothing)
}

/// What happens to the music as the camera enters a zone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MusicChange {
    /// Its place in the level's list.
    pub zone: usize,
    /// The track that is playing by then, if any.
    pub from: Id,
    /// The same as `from`, where the zone only adds a layer.
    pub to: Id,
}

/// The music zones in the order in which they are met from the start.
pub fn music_changes(level: &Level) -> Vec<MusicChange> {
    let distance = |zone: &usize| -> u64 {
        let gap: Vec2 = level.music_zones[*zone].area.nearest(level.start) - level.start;
        gap.length_squared()
    };
    let mut zones: Vec<usize> = (0..level.music_zones.len()).collect();
    zones.sort_by_key(distance);
    let mut playing = &level.music;
    let change = |zone: usize| {
        let from = playing;
        playing = level.music_zones[zone].track.or(from);
        MusicChange { zone, from: from.clone(), to: playing.clone() }
    };
    zones.into_iter().map(change).collect()
}
