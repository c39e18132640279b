//! What a level says about when its waves come, and where its music changes.

use backtick_sim::definitions::{Deed, Level, MusicZone, Rule, Wave};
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
    let rule = rule.map(|rule| format!("on {}", event(rule)));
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

/// A change of music that an encounter or a rule makes.
#[derive(Clone, Debug, PartialEq)]
pub struct RuleMusic {
    pub title: String,
    /// Where it is written.
    pub path: String,
    /// What plays before it, if rules fire in the order in which they are written.
    pub from: Id,
    /// The track, layer and fades, as a zone would give them.
    pub zone: MusicZone,
}

pub fn rule_music(level: &Level) -> Vec<RuleMusic> {
    let under = music_changes(level).pop().map_or(level.music.clone(), |last| last.to);
    let mut changes = Vec::new();
    for (index, encounter) in
        level.encounters.iter().enumerate().filter(|(_, it)| it.music.is_some())
    {
        let mut zone = MusicZone::default();
        zone.track = encounter.music.clone();
        let (title, path) = (format!("During {}", encounter.id), format!("encounters[{index}]"));
        changes.push(RuleMusic { title, path, from: under.clone(), zone });
    }
    let mut playing = under.clone();
    for (index, rule) in level.rules.iter().enumerate() {
        for step in &rule.r#do {
            let mut zone = MusicZone::default();
            (zone.fade_out, zone.fade_in) = (step.fade_out, step.fade_in);
            match step.action {
                Deed::QueueMusic | Deed::ReplaceMusic | Deed::PushMusic => {
                    zone.track = step.target.clone()
                }
                Deed::PopMusic => zone.track = under.clone(),
                Deed::LayerOn => (zone.track, zone.layer) = (playing.clone(), step.target.clone()),
                Deed::StopMusic => {}
                _ => continue,
            }
            let from = std::mem::replace(&mut playing, zone.track.clone());
            let (title, path) = (format!("On {}", event(rule)), format!("rules[{index}]"));
            changes.push(RuleMusic { title, path, from, zone });
        }
    }
    changes
}

/// What a rule waits for, in words.
fn event(rule: &Rule) -> String {
    format!("{} {}", rule.when.name().replace('_', " "), rule.of).trim_end().to_owned()
}
