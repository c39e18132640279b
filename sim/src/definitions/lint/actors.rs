//! Keys of heroes, enemies and their belongings that are each fine, but don't go together.

use super::Report;
use crate::Id;
use crate::definitions::{
    Course, Definitions, Enemy, FireMode, Gift, Hero, Pickup, Projectile, Role, Squad, Weapon,
};
use crate::schema::Problem;

pub(super) fn check(definitions: &Definitions, problems: &mut Vec<Problem>) {
    for (id, it) in definitions.heroes.iter() {
        hero(definitions, it, &mut Report::on("heroes", id.as_str(), problems));
    }
    for (id, it) in definitions.enemies.iter() {
        enemy(it, &mut Report::on("enemies", id.as_str(), problems));
    }
    for (id, it) in definitions.weapons.iter() {
        weapon(it, &mut Report::on("weapons", id.as_str(), problems));
    }
    for (id, it) in definitions.projectiles.iter() {
        projectile(it, &mut Report::on("projectiles", id.as_str(), problems));
    }
    for (id, it) in definitions.pickups.iter() {
        pickup(it, &mut Report::on("pickups", id.as_str(), problems));
    }
    for (id, it) in definitions.squads.iter() {
        squad(definitions, it, &mut Report::on("squads", id.as_str(), problems));
    }
}

/// Reports a record that gives none, or several, of the keys that say what it makes.
pub(super) fn one_of(path: &str, keys: &[(&str, &Id)], report: &mut Report<'_>) {
    let given = keys.iter().filter(|(_, id)| id.is_some()).count();
    if given != 1 {
        let message =
            if given == 0 { "this makes nothing" } else { "this can make only one thing" };
        let names: Vec<&str> = keys.iter().map(|(name, _)| *name).collect();
        report.error(path, message, &format!("give exactly one of {}", names.join(", ")));
    }
}

fn hero(definitions: &Definitions, hero: &Hero, report: &mut Report<'_>) {
    let slot = |id: &Id| Some(definitions.weapons.get(id.name())?.slot);
    for (at, id) in hero.weapons.iter().enumerate().filter(|(_, id)| slot(id).is_some()) {
        if let Some(other) = hero.weapons[..at].iter().find(|other| slot(other) == slot(id)) {
            report.warn(
                &format!("weapons[{at}]"),
                &format!("\"{id}\" and \"{other}\" take the same slot"),
                "a hero holds one weapon in each slot: change the slot of one",
            );
        }
    }
}

fn enemy(enemy: &Enemy, report: &mut Report<'_>) {
    if enemy.motion.as_ref().is_some_and(|m| m.kind == Course::Spline && m.points.is_empty()) {
        report.warn("motion", "this spline has no points", "add points = [[x, y], …]");
    }
    let mut health = enemy.health;
    for (at, phase) in enemy.phases.iter().enumerate().take(enemy.phases.len().saturating_sub(1)) {
        let ends_otherwise = phase.until_seconds.is_some() || !phase.until_parts.is_empty();
        let path = format!("phases[{at}]");
        match phase.until_health {
            None if !ends_otherwise => report.warn(
                &path,
                "this phase never ends, so the later ones are unreachable",
                "give it until_health, until_parts or until_seconds",
            ),
            Some(_) if phase.invulnerable && !ends_otherwise && enemy.parts.is_empty() => report
                .warn(
                    &path,
                    "this phase waits for damage that it can't take",
                    "give it until_seconds, or make it vulnerable",
                ),
            Some(until) if until >= health => report.warn(
                &format!("{path}.until_health"),
                &format!("this phase ends at once: the boss may have only {health} health by then"),
                "let until_health fall from each phase to the next",
            ),
            Some(until) if !ends_otherwise => health = until,
            _ => {}
        }
    }
}

fn weapon(weapon: &Weapon, report: &mut Report<'_>) {
    if weapon.muzzles.is_empty() && weapon.mode != FireMode::Melee {
        report.warn(
            "muzzles",
            "with no muzzle, this weapon fires nothing",
            "write muzzles = [[0, 0]]",
        );
    }
    if weapon.charged_projectile.is_some() && weapon.mode != FireMode::Charge {
        report.warn("charged_projectile", "this weapon never charges", "give it mode = \"charge\"");
    }
}

fn projectile(projectile: &Projectile, report: &mut Report<'_>) {
    for (at, spawn) in projectile.spawns.iter().enumerate() {
        let keys =
            [("projectile", &spawn.projectile), ("enemy", &spawn.enemy), ("pickup", &spawn.pickup)];
        one_of(&format!("spawns[{at}]"), &keys, report);
    }
}

fn pickup(pickup: &Pickup, report: &mut Report<'_>) {
    let needs = [(Gift::Weapon, &pickup.weapon), (Gift::Modifier, &pickup.modifier)];
    for (kind, id) in needs {
        if pickup.kind == kind && id.is_none() {
            let help = format!("add {kind} = \"ID\"");
            report.error("kind", &format!("this pickup does not say which {kind} it gives"), &help);
        } else if pickup.kind == Gift::Nothing && id.is_some() {
            let help = format!("add kind = \"{kind}\"");
            report.warn(kind.name(), &format!("this pickup does not give its {kind}"), &help);
        }
    }
}

fn squad(definitions: &Definitions, squad: &Squad, report: &mut Report<'_>) {
    let may_lead = |id: &Id| {
        definitions.enemies.get(id.name()).is_none_or(|it| it.squad_roles.contains(&Role::Leader))
    };
    if !squad.members.iter().any(|member| may_lead(&member.enemy)) {
        let help = "add a member whose squad_roles include \"leader\"";
        report.warn("members", "no member of this squad may lead it", help);
    }
}
