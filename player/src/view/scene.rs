//! A moment between two ticks: where the camera and everything else is, in between.

use backtick_sim::state::Actor;
use backtick_sim::{
    Definitions, EntityId, Kind, Name, Placement, Simulation, Snapshot, State, Tick,
};
use eframe::egui::{Rect, lerp};

use super::{point, vector};

/// What is drawn. Position, aim, recoil and the camera are interpolated; all else is as in the state.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub(super) definitions: &'a Definitions,
    pub(super) state: &'a State,
    pub(super) tick_rate: u32,
    /// The level's columns and rows.
    pub(super) size: (i32, i32),
    /// With no shake and no full-screen flash.
    pub(super) is_calm: bool,
    previous: Option<&'a Snapshot>,
    alpha: f32,
}

/// An entity that is drawn, at its place in the scene.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Figure {
    pub id: EntityId,
    pub kind: Kind,
    pub definition: Name,
    /// Its collider.
    pub bounds: Rect,
    /// In degrees.
    pub aim: f32,
    pub recoil: f32,
    /// Its place in its group.
    pub(super) index: usize,
}

impl<'a> Scene<'a> {
    /// `alpha` goes from 0, at the tick before, to 1, at the simulation's own.
    pub fn of(simulation: &'a Simulation, alpha: f32) -> Self {
        Self {
            definitions: simulation.definitions(),
            state: simulation.state(),
            tick_rate: simulation.tick_rate(),
            size: (simulation.terrain().width(), simulation.terrain().height()),
            is_calm: false,
            previous: Some(simulation.previous()),
            alpha: if alpha.is_nan() { 1.0 } else { alpha.clamp(0.0, 1.0) },
        }
    }

    pub(crate) fn calmed(self) -> Self {
        Self { is_calm: true, ..self }
    }

    /// The part of the world that the game shows.
    pub fn camera(&self) -> Rect {
        let camera = &self.state.camera;
        let before = self.previous.map(|previous| previous.camera);
        let before = before.filter(|before| before.warps == camera.cuts);
        let from = before.map_or(camera.position, |before| before.position);
        let corner = point(from).lerp(point(camera.position), self.alpha);
        Rect::from_min_size(corner, vector(camera.size))
    }

    /// Everything that has a picture, from back to front.
    pub fn figures(&self) -> impl Iterator<Item = Figure> + use<'a> {
        self.figures_of(|_| true)
    }

    pub(super) fn figures_of(
        &self,
        wanted: fn(Kind) -> bool,
    ) -> impl Iterator<Item = Figure> + use<'a> {
        let scene = *self;
        let kinds = [
            Kind::Platform,
            Kind::Hazard,
            Kind::Pickup,
            Kind::Enemy,
            Kind::Player,
            Kind::Projectile,
        ];
        kinds.into_iter().filter(move |kind| wanted(*kind)).flat_map(move |kind| {
            (0..scene.state.count(kind)).map(move |index| scene.figure(kind, index))
        })
    }

    fn figure(&self, kind: Kind, index: usize) -> Figure {
        let (state, definitions) = (self.state, self.definitions);
        let at = Placement::at;
        let actor = |it: &Actor| (it.id, it.definition, Some(it.size), Placement::of(it));
        let (id, definition, size, now) = match kind {
            Kind::Player => actor(&state.players[index]),
            Kind::Enemy => actor(&state.enemies[index]),
            Kind::Projectile => {
                let shot = &state.projectiles[index];
                (
                    shot.id,
                    shot.definition,
                    definitions.projectiles.get(shot.definition).map(|it| it.size),
                    at(shot.position),
                )
            }
            Kind::Pickup => {
                let pickup = &state.pickups[index];
                (
                    pickup.id,
                    pickup.definition,
                    definitions.pickups.get(pickup.definition).map(|it| it.size),
                    at(pickup.position),
                )
            }
            Kind::Hazard => {
                let hazard = &state.hazards[index];
                (hazard.id, hazard.definition, Some(hazard.size), at(hazard.position))
            }
            _ => {
                let platform = &state.platforms[index];
                (platform.id, platform.definition, Some(platform.size), at(platform.position))
            }
        };
        let before =
            self.previous.filter(|_| self.alpha < 1.0).and_then(|previous| previous.get(id));
        let before = before.filter(|before| before.warps == now.warps).unwrap_or(now);
        let turn = (now.aim.to_f32() - before.aim.to_f32() + 180.0).rem_euclid(360.0) - 180.0;
        let center = point(before.position).lerp(point(now.position), self.alpha);
        Figure {
            id,
            kind,
            definition,
            bounds: Rect::from_center_size(center, vector(size.unwrap_or_default())),
            aim: now.aim.to_f32() - turn * (1.0 - self.alpha),
            recoil: lerp(before.recoil.to_f32()..=now.recoil.to_f32(), self.alpha),
            index,
        }
    }

    /// Seconds since `tick`; 0 until the scene has reached it.
    pub(super) fn since(&self, tick: Tick) -> f64 {
        let ticks = f64::from(self.state.tick) - f64::from(tick) - f64::from(1.0 - self.alpha);
        ticks.max(0.0) / f64::from(self.tick_rate)
    }

    pub(super) fn text(&self, name: Name) -> &'a str {
        self.definitions.text(name).unwrap_or_default()
    }
}
