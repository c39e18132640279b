//! Draws a whole scene, from back to front.

use std::sync::LazyLock;

use backtick_sim::definitions::Level;
use backtick_sim::state::{self, EffectKind};
use backtick_sim::{Kind, Name};
use eframe::egui::{Color32, Rect, Vec2, vec2};

use super::block::{Cells, Change};
use super::effect::Burst;
use super::{Brush, Canvas, Scene, point, vector};
use crate::presentation::{Effect, Particles, Presentation};

/// How far a picture, a trail or a burst may reach from its place and still be drawn.
const REACH_PX: f32 = 256.0;
const BEAM_SECONDS: f32 = 0.1;

/// For a game that has no reactions of its own.
static PUFF: LazyLock<Effect> =
    LazyLock::new(|| Effect { particles: vec![Particles::default()], ..Effect::default() });

impl<'a> Canvas<'a> {
    /// The scene as the shipped game shows it: through the camera, with shake, flashes and the HUD.
    pub fn game(&mut self, scene: &Scene<'_>) {
        let camera = scene.camera();
        let near = camera.expand(camera.size().min_elem() / 2.0);
        let bursts: Vec<_> = self
            .bursts(scene)
            .filter(|burst| !scene.is_calm && near.contains(burst.position))
            .collect();
        let shake =
            bursts.iter().map(Burst::shake).max_by(|a, b| a.length_sq().total_cmp(&b.length_sq()));
        let shake =
            (shake.unwrap_or_default() * self.assets.presentation().screen.shake.to_f32()).round();
        let mut frame = self.within(camera);
        frame.shifted(shake).scenery_and_figures(scene, camera.translate(-shake));
        if let Some(flash) = bursts.iter().filter_map(Burst::flash).max_by_key(Color32::a) {
            frame.fill(camera, flash);
        }
        frame.hud(scene);
    }

    /// All of the level that is in sight, wherever the camera is.
    pub fn world(&mut self, scene: &Scene<'_>) {
        let side = scene
            .definitions
            .levels
            .get(scene.state.level.name)
            .map_or(0.0, |level| level.tile_size as f32);
        let level = Rect::from_min_size(
            Default::default(),
            vec2(scene.size.0 as f32, scene.size.1 as f32) * side,
        );
        self.scenery_and_figures(scene, level.union(scene.camera()));
    }

    /// The entities of another run, as silhouettes in `color`.
    pub fn ghost(&mut self, scene: &Scene<'_>, color: Color32) {
        self.figures(scene, Some(color), |_| true);
    }

    /// The far layers of a backdrop over `area`, as they are seen from `camera`.
    pub fn backdrop(&mut self, id: &str, camera: Rect, area: Rect) {
        self.back_layers(id, camera, area, 0.0);
    }

    fn scenery_and_figures(&mut self, scene: &Scene<'_>, area: Rect) {
        let Some(level) = scene.definitions.levels.get(scene.state.level.name) else { return };
        let backdrop = if level.backdrop.is_some() {
            level.backdrop.as_str()
        } else {
            scene.text(scene.state.level.name)
        };
        self.back_layers(backdrop, scene.camera(), area, scene.since(0));
        self.layers(scene, level, false);
        self.figures(scene, None, |kind| kind != Kind::Projectile);
        self.layers(scene, level, true);
        // Scenery never hides a shot.
        self.figures(scene, None, |kind| kind == Kind::Projectile);
        let reach = self.visible().expand(REACH_PX);
        self.bursts(scene)
            .filter(|burst| reach.contains(burst.position))
            .for_each(|burst| self.burst(&burst));
        scene
            .state
            .effects
            .iter()
            .filter(|event| event.kind == EffectKind::Beam)
            .for_each(|event| self.beam(scene, event));
        self.front_layers(backdrop, scene.camera(), area, scene.since(0));
    }

    fn figures(&mut self, scene: &Scene<'_>, ghost: Option<Color32>, wanted: fn(Kind) -> bool) {
        let reach = self.visible().expand(REACH_PX);
        for figure in scene.figures_of(wanted).filter(|figure| figure.bounds.intersects(reach)) {
            self.figure(scene, &figure, ghost);
        }
    }

    fn layers(&mut self, scene: &Scene<'_>, level: &Level, front: bool) {
        let replaced = scene.state.level.tiles.iter().filter(|tile| tile.health == 0);
        let changes: Vec<Change> = replaced.map(|tile| (tile.x, tile.y, tile.material)).collect();
        let main = level.layers.iter().position(|layer| layer.visible && !layer.decoration);
        for (index, layer) in level
            .layers
            .iter()
            .enumerate()
            .filter(|(_, layer)| layer.visible && layer.front == front)
        {
            let cells = Cells {
                layer,
                tile_size: level.tile_size as f32,
                size: scene.size,
                changes: if layer.decoration { &[] } else { &changes },
                shows_changes: Some(index) == main,
            };
            let shift = vector(layer.offset)
                + scene.camera().min.to_vec2() * (Vec2::splat(1.0) - vector(layer.parallax));
            self.shifted(shift).cells(
                &cells,
                Brush::faded(layer.opacity.to_f32()).tint,
                scene.since(0),
            );
        }
    }

    fn bursts<'s>(&self, scene: &Scene<'s>) -> impl Iterator<Item = Burst<'a>> + use<'a, 's> {
        let (presentation, scene) = (self.assets.presentation(), *scene);
        scene.state.effects.iter().filter_map(move |event| {
            Some(Burst {
                effect: reaction(presentation, &scene, event.kind, event.name)?,
                position: point(event.position),
                direction: vector(event.direction).angle(),
                seed: event.seed().into(),
                age_seconds: scene.since(event.tick) as f32,
            })
        })
    }

    fn beam(&mut self, scene: &Scene<'_>, event: &state::Effect) {
        let left = 1.0 - scene.since(event.tick) as f32 / BEAM_SECONDS;
        if left > 0.0 {
            let color = reaction(self.assets.presentation(), scene, event.kind, event.name)
                .unwrap_or(&PUFF)
                .beam;
            let (from, along) = (point(event.position), vector(event.direction));
            let side = along.normalized().rot90() * left.max(0.5);
            self.fill_quad(
                [from + side, from + along + side, from + along - side, from - side],
                Color32::from(color).gamma_multiply(left),
            );
        }
    }
}

fn reaction<'a>(
    presentation: &'a Presentation,
    scene: &Scene<'_>,
    kind: EffectKind,
    name: Name,
) -> Option<&'a Effect> {
    let reactions = &presentation.reactions;
    if reactions.is_empty() {
        return matches!(
            kind,
            EffectKind::Death | EffectKind::Explosion | EffectKind::Tile | EffectKind::Pickup
        )
        .then(|| &*PUFF);
    }
    let particular = reactions.get(&[kind.name(), ".", scene.text(name)].concat());
    presentation.effects.get(particular.or(reactions.get(kind.name()))?)
}
