//! The values that a HUD can show.

use backtick_sim::definitions::{Archetype, FireMode};
use backtick_sim::state::{Enemy, Player, Status};
use backtick_sim::{EntityId, Name};

use super::Scene;

pub(crate) const HUD_VALUES: [&str; 16] = [
    "health",
    "armor",
    "lives",
    "ammo",
    "heat",
    "charge",
    "weapon",
    "weapon_level",
    "score",
    "level",
    "time",
    "boss",
    "boss_name",
    "message",
    "banner",
    "complete",
];
/// How long a level's name is announced.
const BANNER_SECONDS: u32 = 2;

#[derive(Default)]
pub(super) struct Reading<'a> {
    pub text: String,
    pub amount: f32,
    /// The amount that fills a bar.
    pub most: f32,
    /// Of a weapon or a level, which picks a sprite's clip.
    pub id: &'a str,
}

impl<'a> Reading<'a> {
    fn count(amount: i32, most: i32) -> Self {
        Self {
            text: amount.max(0).to_string(),
            amount: amount as f32,
            most: most.max(amount) as f32,
            id: "",
        }
    }

    fn share(share: f32) -> Self {
        Self::count((share.min(1.0) * 100.0).round() as i32, 100)
    }

    fn named(scene: &Scene<'a>, name: Name, title: &str) -> Self {
        let id = scene.text(name);
        Self { text: if title.is_empty() { id } else { title }.to_owned(), id, ..Self::default() }
    }

    /// None while there is nothing to show.
    pub fn of(scene: &Scene<'a>, player: &Player, value: &str) -> Option<Self> {
        let (definitions, level) = (scene.definitions, &scene.state.level);
        let hero = definitions.heroes.get(player.definition)?;
        let weapon = player
            .weapon()
            .and_then(|held| Some((held, definitions.weapons.get(held.definition)?)));
        let level_name =
            || Some(Self::named(scene, level.name, &definitions.levels.get(level.name)?.name));
        match value {
            "health" => Some(Self::count(player.health, hero.health)),
            "armor" => (player.armor > 0).then(|| Self::count(player.armor, hero.max_armor)),
            "lives" => Some(Self::count(player.lives, 0)),
            "score" => Some(Self::count(player.score, 0)),
            "weapon" => {
                weapon.map(|(held, weapon)| Self::named(scene, held.definition, &weapon.name))
            }
            "weapon_level" => weapon.map(|(held, weapon)| {
                Self::count(held.level.into(), weapon.upgrades.len() as i32 + 1)
            }),
            "ammo" => weapon.and_then(|(held, weapon)| match weapon.magazine {
                0 => Some(Self::count(held.ammo?, weapon.ammo?)),
                magazine => Some(Self::count(held.loaded, magazine)),
            }),
            "heat" => weapon
                .filter(|(_, weapon)| weapon.heat.sign() > 0)
                .map(|(held, _)| Self::share(held.heat.to_f32())),
            "charge" => weapon.filter(|(_, weapon)| weapon.mode == FireMode::Charge).map(
                |(held, weapon)| {
                    Self::share(
                        held.charge as f32
                            / (weapon.charge_time.to_f32() * scene.tick_rate as f32).max(1.0),
                    )
                },
            ),
            "level" => level_name(),
            "banner" => level_name().filter(|_| level.time < BANNER_SECONDS * scene.tick_rate),
            "complete" => level_name().filter(|_| level.status == Status::Complete),
            "message" => (level.message_ticks > 0).then(|| Self::named(scene, level.message, "")),
            "time" => {
                let seconds = level.time / scene.tick_rate;
                Some(Self {
                    text: format!("{}:{:02}", seconds / 60, seconds % 60),
                    ..Self::count(seconds as i32, 0)
                })
            }
            "boss" => boss(scene).map(|boss| boss_health(scene, boss)),
            "boss_name" => boss(scene).and_then(|boss| {
                Some(Self::named(
                    scene,
                    boss.definition,
                    &definitions.enemies.get(boss.definition)?.name,
                ))
            }),
            _ => None,
        }
    }
}

fn boss<'a>(scene: &Scene<'a>) -> Option<&'a Enemy> {
    let is_boss = |enemy: &Enemy| {
        scene
            .definitions
            .enemies
            .get(enemy.definition)
            .is_some_and(|it| it.archetype == Archetype::Boss)
    };
    scene.state.enemies.iter().find(|enemy| {
        enemy.is_active() && enemy.seen && enemy.parent == EntityId::NONE && is_boss(enemy)
    })
}

/// The boss's own health and that of the parts that its phases wait on, so that the bar moves while it is shielded.
fn boss_health<'a>(scene: &Scene<'_>, boss: &Enemy) -> Reading<'a> {
    let enemies = &scene.definitions.enemies;
    let Some(definition) = enemies.get(boss.definition) else { return Reading::default() };
    let (mut amount, mut most) = (boss.health, definition.health);
    for part in definition
        .parts
        .iter()
        .filter(|part| definition.phases.iter().any(|phase| phase.until_parts.contains(&part.id)))
    {
        let alive = scene
            .state
            .enemies
            .iter()
            .find(|enemy| enemy.parent == boss.id && enemy.marker == part.id.name());
        amount = amount.saturating_add(alive.map_or(0, |enemy| enemy.health.max(0)));
        most = most.saturating_add(enemies.get(part.enemy.name()).map_or(0, |part| part.health));
    }
    Reading::count(amount, most)
}

/// Splits `text` into literal stretches, each with the `{name:width}` that follows it.
fn parts(text: &str) -> impl Iterator<Item = (&str, Option<(&str, usize)>)> {
    text.split_inclusive('}').map(|part| {
        match part.strip_suffix('}').and_then(|part| part.rsplit_once('{')) {
            Some((literal, field)) => {
                let (name, width) = field.split_once(':').unwrap_or((field, ""));
                (literal, Some((name, width.parse().unwrap_or(0).min(32))))
            }
            None => (part, None),
        }
    })
}

pub(crate) fn placeholders(text: &str) -> impl Iterator<Item = &str> {
    parts(text).filter_map(|(_, field)| Some(field?.0))
}

/// `text` with its values filled in, or none if one of them is absent.
pub(super) fn fill(scene: &Scene<'_>, player: &Player, text: &str) -> Option<String> {
    let filled = parts(text).map(|(literal, field)| match field {
        Some((name, width)) => {
            Some(format!("{literal}{:0>width$}", Reading::of(scene, player, name)?.text))
        }
        None => Some(literal.to_owned()),
    });
    filled.collect()
}
