//! What there is to see and drag for a definition, in pixels about its centre, facing right.

use std::sync::Arc;

use backtick_player::view::vector;
use backtick_sim::definitions::{
    Enemy, FireMode, Hazard, Hero, Pickup, Platform, Projectile, Squad, Weapon,
};
use backtick_sim::schema::{Detail, Field, Reader};
use backtick_sim::{Fx, Id, Value};
use eframe::egui::{Color32, Pos2, Rect, Vec2, pos2, vec2};

use crate::project::edit::{Change, Step};
use crate::project::{Sources, definition_file};
use crate::ui::theme;

const LIMIT_PX: f32 = 4096.0;

type Read<'a> = dyn FnMut(&str) -> Option<Arc<Value>> + 'a;

#[derive(Default)]
pub struct Figure {
    /// Each sprite with the collider that it is drawn on, from back to front.
    pub sprites: Vec<(String, Rect)>,
    pub shapes: Vec<Gizmo>,
}

/// A box or a point that stands for some keys.
pub struct Gizmo {
    pub label: String,
    pub colour: Color32,
    /// Of no size, for a point.
    pub rect: Rect,
    pub grip: Grip,
    file: String,
    path: Vec<Step>,
}

/// How a gizmo can be dragged, and so what is written at its path.
#[derive(Clone, PartialEq)]
pub enum Grip {
    /// It stays centred. The path is its `size`.
    Size,
    /// It stands on its bottom edge. The path is its height.
    Height,
    /// It stays against its left edge, and level with the centre. The path is its size.
    Reach,
    /// It is round. The path is its radius.
    Radius,
    /// The path is a table with `offset` and `size`.
    Box,
    /// The path is its centre.
    Place,
    /// The path is a list of points, which may be only a default, and it is one of them.
    OneOf(usize, Vec<Value>),
}

impl Gizmo {
    /// What to write for it to be at `rect`.
    pub fn changes(&self, rect: Rect) -> Vec<Change> {
        let number = |px: f32| Fx::from_f64(px.into()).write(Detail::Everything);
        let pair = |pair: Vec2| Value::List(vec![number(pair.x), number(pair.y)]);
        let size = rect.size().clamp(Vec2::splat(1.0), Vec2::splat(LIMIT_PX));
        let centre =
            pair(rect.center().to_vec2().clamp(Vec2::splat(-LIMIT_PX), Vec2::splat(LIMIT_PX)));
        let set = |key: Option<&str>, value| Change::Set {
            file: self.file.clone(),
            path: self.path.iter().cloned().chain(key.map(Step::from)).collect(),
            value,
        };
        match &self.grip {
            Grip::Size | Grip::Reach => vec![set(None, pair(size))],
            Grip::Height => vec![set(None, number(size.y))],
            Grip::Radius => vec![set(None, number((size.x / 2.0).clamp(1.0, 1024.0)))],
            Grip::Box => vec![set(Some("offset"), centre), set(Some("size"), pair(size))],
            Grip::Place => vec![set(None, centre)],
            Grip::OneOf(at, points) => {
                let mut points = points.clone();
                points[*at] = centre;
                vec![set(None, Value::List(points))]
            }
        }
    }
}

/// A definition as far as it can be read, and its file.
fn load<T: Field>(kind: &str, id: &str, read: &mut Read<'_>) -> Option<(T, String)> {
    let file = definition_file(kind, id);
    Some((T::read(&*read(&file)?, &mut Reader::default())?, file))
}

fn about(centre: backtick_sim::Vec2, size: backtick_sim::Vec2) -> Rect {
    Rect::from_center_size(vector(centre).to_pos2(), vector(size))
}

impl Figure {
    /// `None` for a kind that has no shape in the world.
    pub fn of(kind: &str, id: &str, read: &mut Read<'_>, sources: &Sources) -> Option<Self> {
        let mut figure = Self::default();
        match kind {
            "heroes" => figure.hero(id, read)?,
            "enemies" => figure.enemy(id, read)?,
            "weapons" => figure.weapon(id, read, sources),
            "squads" => figure.squad(id, read)?,
            "projectiles" => {
                let (it, file) = load::<Projectile>(kind, id, read)?;
                figure.body(id, &it.sprite, it.size, &file);
                if let Some(blast) = it.explosion {
                    let rect = Rect::from_center_size(
                        Pos2::ZERO,
                        Vec2::splat(blast.radius.to_f32() * 2.0),
                    );
                    let path = ["explosion".into(), "radius".into()];
                    figure.add("explosion", theme::ERROR, rect, Grip::Radius, (&file, &path));
                }
            }
            "pickups" => {
                let (it, file) = load::<Pickup>(kind, id, read)?;
                figure.body(id, &it.sprite, it.size, &file);
            }
            "hazards" => {
                let (it, file) = load::<Hazard>(kind, id, read)?;
                figure.body(id, &it.sprite, it.size, &file);
            }
            "platforms" => {
                let (it, file) = load::<Platform>(kind, id, read)?;
                figure.body(id, &it.sprite, it.size, &file);
            }
            _ => return None,
        }
        Some(figure)
    }

    /// The box around all of it.
    pub fn bounds(&self) -> Rect {
        let rects =
            self.sprites.iter().map(|(_, rect)| *rect).chain(self.shapes.iter().map(|it| it.rect));
        rects.fold(Rect::from_center_size(Pos2::ZERO, Vec2::splat(12.0)), Rect::union)
    }

    fn add(
        &mut self,
        label: &str,
        colour: Color32,
        rect: Rect,
        grip: Grip,
        (file, path): (&str, &[Step]),
    ) {
        let (label, file, path) = (label.to_owned(), file.to_owned(), path.to_vec());
        self.shapes.push(Gizmo { label, colour, rect, grip, file, path });
    }

    fn sprite(&mut self, id: &str, sprite: &Id, collider: Rect) -> Rect {
        self.sprites
            .push((if sprite.is_some() { sprite.as_str() } else { id }.to_owned(), collider));
        collider
    }

    fn body(&mut self, id: &str, sprite: &Id, size: backtick_sim::Vec2, file: &str) -> Rect {
        let collider = self.sprite(id, sprite, about(Default::default(), size));
        self.add("collider", theme::GOOD, collider, Grip::Size, (file, &["size".into()]));
        collider
    }

    fn hero(&mut self, id: &str, read: &mut Read<'_>) -> Option<()> {
        let (hero, file) = load::<Hero>("heroes", id, read)?;
        let collider = self.body(id, &hero.sprite, hero.size, &file);
        let crouched = collider.with_min_y(collider.bottom() - hero.crouch_height.to_f32());
        self.add(
            "crouch",
            theme::ACCENT,
            crouched,
            Grip::Height,
            (&file, &["crouch_height".into()]),
        );
        hero.weapons.iter().for_each(|weapon| self.muzzles(weapon.as_str(), collider, read));
        Some(())
    }

    fn enemy(&mut self, id: &str, read: &mut Read<'_>) -> Option<()> {
        let (enemy, file) = load::<Enemy>("enemies", id, read)?;
        let collider = self.body(id, &enemy.sprite, enemy.size, &file);
        for (at, part) in enemy.parts.iter().enumerate() {
            let rect = self.placed_enemy(&part.enemy, part.offset, read);
            let path = ["parts".into(), at.into(), "offset".into()];
            self.add(&format!("part {}", part.id), theme::GHOST, rect, Grip::Place, (&file, &path));
        }
        for (at, hurtbox) in enemy.hurtboxes.iter().enumerate() {
            let (name, colour) = match hurtbox.multiplier {
                Fx::ZERO => ("shield", theme::ACCENT),
                more if more > Fx::ONE => ("weak point", theme::NOW),
                _ => ("hurtbox", theme::ERROR),
            };
            let (rect, path) =
                (about(hurtbox.offset, hurtbox.size), ["hurtboxes".into(), at.into()]);
            self.add(&format!("{name} {}", at + 1), colour, rect, Grip::Box, (&file, &path));
        }
        enemy.weapons.iter().for_each(|weapon| self.muzzles(weapon.as_str(), collider, read));
        Some(())
    }

    fn squad(&mut self, id: &str, read: &mut Read<'_>) -> Option<()> {
        let (squad, file) = load::<Squad>("squads", id, read)?;
        for (at, member) in squad.members.iter().enumerate() {
            let rect = self.placed_enemy(&member.enemy, member.slot, read);
            let path = ["members".into(), at.into(), "slot".into()];
            self.add(&format!("slot {}", at + 1), theme::GHOST, rect, Grip::Place, (&file, &path));
        }
        Some(())
    }

    fn placed_enemy(&mut self, id: &Id, at: backtick_sim::Vec2, read: &mut Read<'_>) -> Rect {
        let (enemy, _) = load::<Enemy>("enemies", id.as_str(), read).unwrap_or_default();
        self.sprite(id.as_str(), &enemy.sprite, about(at, enemy.size))
    }

    /// A weapon is shown on the first actor that has it, or else on the first hero.
    fn weapon(&mut self, id: &str, read: &mut Read<'_>, sources: &Sources) {
        let mut holders = Vec::new();
        for holder in sources.ids("heroes") {
            let Some((it, _)) = load::<Hero>("heroes", holder, read) else { continue };
            holders.push((holder, it.sprite, it.size, it.weapons));
        }
        for holder in sources.ids("enemies") {
            let Some((it, _)) = load::<Enemy>("enemies", holder, read) else { continue };
            let in_phases = it.phases.into_iter().filter_map(|phase| phase.weapons).flatten();
            holders.push((holder, it.sprite, it.size, in_phases.chain(it.weapons).collect()));
        }
        let holder = holders.iter().find(|(.., weapons)| weapons.contains(&Id::new(id)));
        let collider = match holder.or(holders.first()) {
            Some((holder, sprite, size, _)) => {
                self.sprite(holder, sprite, about(Default::default(), *size))
            }
            None => Rect::ZERO,
        };
        self.muzzles(id, collider, read);
    }

    fn muzzles(&mut self, id: &str, collider: Rect, read: &mut Read<'_>) {
        let Some((weapon, file)) = load::<Weapon>("weapons", id, read) else { return };
        if weapon.mode == FireMode::Melee {
            let size = vector(weapon.reach);
            let rect = Rect::from_min_size(pos2(collider.right(), -size.y / 2.0), size);
            return self.add(
                &format!("{id} reach"),
                theme::WARNING,
                rect,
                Grip::Reach,
                (&file, &["reach".into()]),
            );
        }
        let all = weapon.muzzles.write(Detail::Everything);
        for (at, muzzle) in weapon.muzzles.iter().enumerate() {
            let number =
                if weapon.muzzles.len() > 1 { format!(" {}", at + 1) } else { String::new() };
            let rect = Rect::from_center_size(vector(*muzzle).to_pos2(), vec2(0.0, 0.0));
            let grip = Grip::OneOf(at, all.items().to_vec());
            self.add(
                &format!("{id} muzzle{number}"),
                theme::WARNING,
                rect,
                grip,
                (&file, &["muzzles".into()]),
            );
        }
    }
}
