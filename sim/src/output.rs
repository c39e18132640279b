//! What a step hands back to its host.

use crate::state::{Effect, EffectKind, MusicRequest};
use crate::{Cause, EntityId, Event, EventKind, Hashes, Id, Name, Phase, Tick, Vec2, choice};

choice! {
    /// The group of sounds that a request belongs to.
    pub enum Bus {
        /// Sounds in the world.
        Effects = "effects",
        /// Sounds with no place.
        Ui = "ui",
    }
}

/// A sound for the host to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SoundRequest {
    pub cue: Name,
    pub source: EntityId,
    pub position: Option<Vec2>,
    pub bus: Bus,
    /// From 0, for footsteps and shots, to 3, for what the level asks for.
    pub priority: i8,
    /// For pitch and variant. It is not drawn from the simulation's generator.
    pub seed: u32,
}

/// All that one step produced. The next step reuses its buffers.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TickResult {
    pub tick: Tick,
    /// Gameplay events, in the order in which they happened.
    pub events: Vec<Event>,
    /// Presentation events.
    pub effects: Vec<Effect>,
    pub sounds: Vec<SoundRequest>,
    pub music: Vec<MusicRequest>,
    pub spawns: Vec<EntityId>,
    pub despawns: Vec<EntityId>,
    pub hashes: Hashes,
    /// What the check found, if one was asked for and it failed.
    pub verification: Option<crate::verify::Mismatch>,
    /// Why the run can't go on, as when scripts reach their memory cap. The state is then no
    /// longer a function of the inputs.
    pub fatal: Option<String>,
    pub(crate) phase: Phase,
    /// The places among `events` of the limits that have been reported.
    limits: Vec<usize>,
}

impl TickResult {
    pub(crate) fn begin(&mut self, tick: Tick) {
        self.tick = tick;
        self.phase = Phase::Input;
        self.verification = None;
        self.limits.clear();
        self.events.clear();
        self.effects.clear();
        self.sounds.clear();
        self.music.clear();
        self.spawns.clear();
        self.despawns.clear();
    }

    #[inline]
    pub(crate) fn event(&mut self, event: Event) {
        self.events.push(Event { phase: self.phase, ..event });
    }

    /// Reports that a limit was reached, once in a tick however often it is met.
    #[cold]
    pub(crate) fn limit(&mut self, what: &str, name: Name, cause: Cause) {
        let mut reported = self.limits.iter().filter_map(|at| self.events.get(*at));
        if !reported.any(|event| event.name == name && event.text.as_deref() == Some(what)) {
            self.limits.push(self.events.len());
            self.event(Event::new(EventKind::Limit, name, cause).text(what));
        }
    }

    #[inline]
    pub(crate) fn effect(
        &mut self,
        kind: EffectKind,
        entity: EntityId,
        name: Name,
        position: Vec2,
        direction: Vec2,
    ) {
        self.effects.push(Effect { tick: self.tick, kind, entity, name, position, direction });
    }

    /// Asks for a definition's cue, if it has one.
    #[inline]
    pub(crate) fn cue(&mut self, cue: &Id, source: EntityId, position: Vec2, priority: i8) {
        if cue.is_some() {
            self.sound(cue.name(), source, Some(position), priority);
        }
    }

    pub(crate) fn sound(
        &mut self,
        cue: Name,
        source: EntityId,
        position: Option<Vec2>,
        priority: i8,
    ) {
        let bus = if position.is_some() { Bus::Effects } else { Bus::Ui };
        let seed = crate::hash::scramble(self.tick, source.0 ^ cue.0);
        self.sounds.push(SoundRequest { cue, source, position, bus, priority, seed });
    }
}
