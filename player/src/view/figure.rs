//! Chooses the sprite, the clip and the tint for an entity, and draws it.

use backtick_sim::state::{Actor, Enemy, Gesture, Pose, Sector};
use backtick_sim::{Definitions, Id, Kind, Name, Tick};
use eframe::egui::{Color32, Pos2, Rect, Vec2};

use super::effect::Burst;
use super::sprite::facing;
use super::{Brush, Canvas, Figure, Scene, vector};
use crate::assets::Sheet;

const FLASH_SECONDS: f64 = 0.07;
const BLINK_SECONDS: f64 = 0.07;
/// A pickup blinks for this long before it despawns.
const WARNING_SECONDS: u32 = 2;
const RECOIL_PX: f32 = 2.0;
const FROZEN: Color32 = Color32::from_rgb(0x90, 0xc8, 0xff);
const PUFFS_A_SECOND: f64 = 25.0;

/// How an entity looks now.
#[derive(Default)]
struct Look<'a> {
    /// The clips that would suit it, best first, each with the tick from which it plays.
    clips: Vec<(String, Tick)>,
    /// If it is not there to be touched, it is drawn only by a sprite that has this clip.
    absent_unless: Option<&'a str>,
    born: Tick,
    velocity: Vec2,
    faces_left: bool,
    is_flashing: bool,
    is_blinking: bool,
    is_frozen: bool,
}

/// The id of the sprite of a definition, and the size of its collider.
fn appearance(definitions: &Definitions, kind: Kind, name: Name) -> Option<(&str, Vec2)> {
    let (sprite, size): (&Id, _) = match kind {
        Kind::Player => definitions.heroes.get(name).map(|it| (&it.sprite, it.size))?,
        Kind::Enemy => definitions.enemies.get(name).map(|it| (&it.sprite, it.size))?,
        Kind::Projectile => definitions.projectiles.get(name).map(|it| (&it.sprite, it.size))?,
        Kind::Pickup => definitions.pickups.get(name).map(|it| (&it.sprite, it.size))?,
        Kind::Hazard => definitions.hazards.get(name).map(|it| (&it.sprite, it.size))?,
        Kind::Platform => definitions.platforms.get(name).map(|it| (&it.sprite, it.size))?,
        _ => return None,
    };
    Some((if sprite.is_some() { sprite.as_str() } else { definitions.text(name)? }, vector(size)))
}

fn box_color(kind: Kind) -> Color32 {
    match kind {
        Kind::Player => Color32::from_rgb(0x6c, 0xe0, 0xa0),
        Kind::Enemy => Color32::from_rgb(0xff, 0x70, 0x78),
        Kind::Projectile => Color32::from_rgb(0xff, 0xe0, 0x80),
        Kind::Pickup => Color32::from_rgb(0x70, 0xc8, 0xff),
        Kind::Hazard => Color32::from_rgb(0xff, 0x9c, 0x48),
        _ => Color32::from_rgb(0xb8, 0xb0, 0xd8),
    }
}

impl Canvas<'_> {
    /// Draws a definition at rest, with the centre of its collider at `center`.
    pub fn definition(
        &mut self,
        definitions: &Definitions,
        kind: Kind,
        name: Name,
        center: Pos2,
        faces_left: bool,
        opacity: f32,
    ) {
        let Some((sprite, size)) = appearance(definitions, kind, name) else { return };
        let (bounds, tint) = (Rect::from_center_size(center, size), Brush::faded(opacity).tint);
        let Some(sheet) = self.assets.sheet(sprite) else {
            return self.labelled_box(
                definitions.text(name).unwrap_or_default(),
                bounds,
                box_color(kind) * tint,
            );
        };
        for sheet in [Some(sheet), self.assets.sheet(&sheet.sprite.overlay)].into_iter().flatten() {
            let brush = facing(sheet, center, faces_left, Vec2::ZERO, Vec2::ZERO);
            self.frame(sheet, sheet.only_clip().frame(0.0), bounds, Brush { tint, ..brush });
        }
    }

    /// With `ghost`, only its outline is filled, in that colour.
    pub(super) fn figure(&mut self, scene: &Scene<'_>, figure: &Figure, ghost: Option<Color32>) {
        let sprite = appearance(scene.definitions, figure.kind, figure.definition)
            .map_or("", |(sprite, _)| sprite);
        let sheet = self.assets.sheet(sprite);
        let overlay = sheet.and_then(|sheet| self.assets.sheet(&sheet.sprite.overlay));
        let look = Look::of(scene, figure, sheet.into_iter().chain(overlay).any(Sheet::has_clips));
        let mut tint = if look.is_frozen { FROZEN } else { Color32::WHITE };
        if look.is_blinking && (scene.since(0) / BLINK_SECONDS) as u64 % 2 == 1 {
            tint = tint.gamma_multiply(0.35);
        }
        let Some(sheet) = sheet else {
            let color = ghost.unwrap_or(if look.is_flashing {
                Color32::WHITE
            } else {
                box_color(figure.kind) * tint
            });
            let color = color.gamma_multiply(if look.absent_unless.is_some() { 0.25 } else { 1.0 });
            let label =
                if figure.kind == Kind::Projectile { "" } else { scene.text(figure.definition) };
            return self.labelled_box(label, figure.bounds, color);
        };
        if ghost.is_none() && look.absent_unless.is_none() {
            self.trail(scene, figure, sheet, &look);
        }
        let aim = Vec2::angled(figure.aim.to_radians());
        for (sheet, kick) in
            [(sheet, 0.0)].into_iter().chain(overlay.map(|overlay| (overlay, figure.recoil)))
        {
            if look.absent_unless.is_some_and(|clip| sheet.clip(clip).is_none()) {
                return;
            }
            let chosen =
                look.clips.iter().find_map(|(name, since)| Some((sheet.clip(name)?, *since)));
            let (clip, since) = chosen.unwrap_or((sheet.only_clip(), look.born));
            let bounds = figure.bounds.translate(-aim * kick * RECOIL_PX);
            let brush = facing(sheet, bounds.center(), look.faces_left, look.velocity, aim);
            let silhouette = ghost.is_some() || look.is_flashing;
            self.frame(
                sheet,
                clip.frame(scene.since(since)),
                bounds,
                Brush { tint: ghost.unwrap_or(tint), silhouette, ..brush },
            );
        }
    }

    /// The state does not say where it has been, so the trail lies back along its present course.
    fn trail(&mut self, scene: &Scene<'_>, figure: &Figure, sheet: &Sheet, look: &Look<'_>) {
        let Some(effect) = self.assets.presentation().effects.get(&sheet.sprite.trail) else {
            return;
        };
        let lives = effect
            .particles
            .iter()
            .map(|particles| f64::from(vector(particles.seconds).max_elem()));
        let life = lives
            .chain(self.assets.sheet(&effect.sprite).map(|sheet| sheet.only_clip().seconds()))
            .fold(0.0, f64::max);
        let age = scene.since(look.born);
        for puff in ((age - life.min(2.0)) * PUFFS_A_SECOND) as u64..=(age * PUFFS_A_SECOND) as u64
        {
            let age_seconds = (age - puff as f64 / PUFFS_A_SECOND) as f32;
            let position = figure.bounds.center() - look.velocity * age_seconds;
            let seed = u64::from(figure.id.0) << 32 | puff;
            self.burst(&Burst {
                effect,
                position,
                direction: look.velocity.angle(),
                seed,
                age_seconds,
            });
        }
    }
}

impl Look<'_> {
    fn of(scene: &Scene<'_>, figure: &Figure, has_clips: bool) -> Self {
        let (state, index) = (scene.state, figure.index);
        let thing = |born: Tick, velocity, absent: Option<&'static str>| Self {
            clips: absent.map(|clip| (clip.to_owned(), born)).into_iter().collect(),
            absent_unless: absent,
            born,
            velocity: vector(velocity),
            ..Self::default()
        };
        match figure.kind {
            Kind::Player => Self::of_actor(scene, &state.players[index], None, has_clips),
            Kind::Enemy => {
                Self::of_actor(scene, &state.enemies[index], Some(&state.enemies[index]), has_clips)
            }
            Kind::Projectile => {
                let shot = &state.projectiles[index];
                Self {
                    faces_left: shot.velocity.x.sign() < 0,
                    ..thing(shot.born, shot.velocity, None)
                }
            }
            Kind::Pickup => {
                let pickup = &state.pickups[index];
                let is_blinking =
                    (1..=WARNING_SECONDS * scene.tick_rate).contains(&pickup.remaining_ticks);
                Self { is_blinking, ..thing(pickup.born, pickup.velocity, None) }
            }
            Kind::Hazard => {
                let hazard = &state.hazards[index];
                thing(hazard.born, backtick_sim::Vec2::ZERO, (!hazard.live).then_some("off"))
            }
            _ => {
                let platform = &state.platforms[index];
                thing(platform.born, platform.velocity, platform.open.then_some("open"))
            }
        }
    }

    fn of_actor(scene: &Scene<'_>, actor: &Actor, enemy: Option<&Enemy>, has_clips: bool) -> Self {
        let is_hero = enemy.is_none();
        Self {
            clips: if has_clips { clips(scene, actor, enemy) } else { Vec::new() },
            absent_unless: (!actor.is_alive()).then_some("dead"),
            born: actor.born,
            velocity: vector(actor.velocity),
            faces_left: actor.facing < 0,
            is_flashing: actor.hurt_at > 0 && scene.since(actor.hurt_at) < FLASH_SECONDS,
            // A boss that is shielded for a whole phase would flicker for as long.
            is_blinking: actor.is_alive()
                && if is_hero {
                    actor.animation.invulnerable
                } else {
                    actor.invulnerable_ticks > 0
                },
            is_frozen: actor.animation.frozen,
        }
    }
}

/// The names of the clips that would suit an actor, in the order of the manual.
fn clips(scene: &Scene<'_>, actor: &Actor, enemy: Option<&Enemy>) -> Vec<(String, Tick)> {
    let animation = &actor.animation;
    let mut names = vec![(scene.text(animation.clip).to_owned(), actor.born)];
    names.extend(enemy.and_then(|enemy| behaviour_clip(scene, enemy)));
    let own =
        scene.definitions.weapons.get(animation.weapon).map(|weapon| weapon.animation.as_str());
    let own = own.filter(|clip| {
        !clip.is_empty() && matches!(animation.action, Gesture::Fire | Gesture::Melee)
    });
    let actions =
        own.into_iter().chain((animation.action != Gesture::None).then(|| animation.action.name()));
    let aim = (animation.sector != Sector::Forward).then(|| animation.sector.name());
    let jump = matches!(animation.pose, Pose::Rise | Pose::Fall).then_some("jump");
    let (posed, acted) = (animation.pose_since, animation.action_since);
    // A stride goes on through a shot, while a shot from a standstill has its own start.
    let both = if matches!(animation.pose, Pose::Idle | Pose::Crouch) { acted } else { posed };
    for pose in [Some(animation.pose.name()), jump, Some("idle")].into_iter().flatten() {
        if let Some(aim) = aim {
            names.extend(actions.clone().map(|action| (format!("{pose}_{action}_{aim}"), both)));
            names.push((format!("{pose}_{aim}"), posed));
        }
        names.extend(actions.clone().map(|action| (format!("{pose}_{action}"), both)));
        names.extend(
            actions.clone().filter(|_| actor.is_alive()).map(|action| (action.to_owned(), acted)),
        );
        names.push((pose.to_owned(), posed));
    }
    let conditions =
        [(animation.frozen, "frozen_"), (actor.footing.wet, "wet_"), (animation.heavy, "heavy_")];
    let phase = enemy.map(|enemy| format!("phase{}_", u32::from(enemy.phase) + 1));
    let prefixes: Vec<&str> = phase
        .as_deref()
        .into_iter()
        .chain(conditions.iter().filter(|it| it.0).map(|it| it.1))
        .chain([""])
        .collect();
    let names = names.iter().filter(|(name, _)| !name.is_empty());
    names
        .flat_map(|(name, since)| {
            prefixes
                .iter()
                .map(move |prefix| ([prefix, name.as_str()].concat().to_lowercase(), *since))
        })
        .collect()
}

/// The clip that the innermost state of an enemy's behaviour names, if any does.
fn behaviour_clip(scene: &Scene<'_>, enemy: &Enemy) -> Option<(String, Tick)> {
    let definition = scene.definitions.enemies.get(enemy.definition)?;
    let phases = definition.phases.iter().take(usize::from(enemy.phase) + 1);
    let behaviour = phases
        .map(|phase| &phase.behaviour)
        .rfind(|id| id.is_some())
        .unwrap_or(&definition.behaviour);
    let lineage: Vec<_> =
        scene.definitions.behaviours.get(behaviour.name())?.lineage(enemy.state).collect();
    let (depth, (_, state)) =
        lineage.iter().rev().enumerate().rfind(|(_, (_, state))| state.animation.is_some())?;
    let age = enemy.age.saturating_sub(*enemy.entered.get(depth)?);
    Some((state.animation.as_str().to_owned(), scene.state.tick.saturating_sub(age)))
}
