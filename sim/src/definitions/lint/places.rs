//! Where a level's markers are: in a wall, out of the level, on each other, or beyond any route.

use std::collections::BTreeSet;

use super::Report;
use crate::definitions::{Definitions, Level, Locomotion, Material, Space};
use crate::physics::Terrain;
use crate::{Fx, Id, Rect, Vec2, navigation};

/// A search that fails floods the level, so only this many are made for each.
const MAX_FAILED_ROUTES: usize = 8;
const MAX_ROUTES: usize = 1024;
/// How many markers to the right of one are compared with it.
const MAX_NEIGHBOURS: usize = 64;

/// What a marker puts in the level.
struct Placed {
    path: String,
    name: String,
    bounds: Rect,
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Hero,
    /// `walled` is whether tiles stop it, and `harmful` whether its touch hurts a hero.
    Enemy {
        walled: bool,
        harmful: bool,
    },
    /// An enemy of a wave or a spawner, which comes later.
    Arrival,
    Pickup,
    Hazard,
}

pub(super) fn check(
    definitions: &Definitions,
    level: &Level,
    terrain: &Terrain,
    report: &mut Report<'_>,
) {
    let (whole, size) = (terrain.bounds(), terrain.bounds().size());
    let mut placed = placed(definitions, level);
    for it in &placed {
        let is_stuck = match it.kind {
            Kind::Hero | Kind::Arrival | Kind::Enemy { walled: true, .. } => {
                in_solid(terrain, it.bounds)
            }
            Kind::Pickup => {
                in_solid(terrain, Rect::around(it.bounds.center(), Vec2::from_ints(1, 1)))
            }
            _ => false,
        };
        if is_stuck {
            let help =
                "move it clear of the tiles: a marker's place is the centre of what it puts there";
            report.warn(&it.path, &format!("{} is inside a solid tile", it.name), help);
        } else if it.kind != Kind::Arrival && !it.bounds.overlaps(whole) && !level.layers.is_empty()
        {
            let help = format!("the level is {} × {} px", size.x, size.y);
            report.warn(&it.path, &format!("{} is outside the level", it.name), &help);
        }
    }
    placed.retain(|it| it.kind != Kind::Arrival);
    overlaps(&mut placed, report);
    zones(level, report);
    paths(definitions, level, terrain, report);
}

fn placed(definitions: &Definitions, level: &Level) -> Vec<Placed> {
    let mut all = Vec::new();
    let mut add = |path: String, name: String, at: Vec2, size: Vec2, kind: Kind| {
        all.push(Placed { path, name, bounds: Rect::around(at, size), kind });
    };
    let hero = definitions.heroes.get(level.hero.or(&definitions.game.hero).name());
    if let Some(hero) = hero {
        add("start".to_owned(), "the start".to_owned(), level.start, hero.size, Kind::Hero);
        for (at, it) in level.respawns.iter().enumerate() {
            let name = format!("the respawn point \"{}\"", it.id);
            add(format!("respawns[{at}].at"), name, it.at, hero.size, Kind::Hero);
        }
    }
    for (at, it) in level.spawns.iter().enumerate() {
        let Some(enemy) = definitions.enemies.get(it.enemy.name()) else { continue };
        let harmful =
            enemy.contact.damage > 0 && hero.is_some_and(|hero| hero.faction != enemy.faction);
        let kind = Kind::Enemy { walled: is_walled(definitions, &it.enemy), harmful };
        add(
            format!("spawns[{at}].at"),
            format!("the spawn of \"{}\"", it.enemy),
            it.at,
            enemy.size,
            kind,
        );
    }
    let spawners = level.spawners.iter().enumerate().filter(|(_, it)| it.scatter == Vec2::ZERO);
    let spawners =
        spawners.map(|(at, it)| (format!("spawners[{at}].at"), &it.enemy, it.at, it.space));
    let groups = level.waves.iter().enumerate().flat_map(|(wave, it)| {
        let groups = it.groups.iter().enumerate();
        groups.map(move |(at, it)| {
            (format!("waves[{wave}].groups[{at}].at"), &it.enemy, it.at, it.space)
        })
    });
    let squads = level.squads.iter().enumerate().filter_map(|(at, it)| {
        let first = definitions.squads.get(it.squad.name())?.members.first()?;
        let place = it.at + first.slot.facing(it.facing.sign());
        Some((format!("squads[{at}].at"), &first.enemy, place, Space::World))
    });
    for (path, id, at, space) in spawners.chain(groups).chain(squads) {
        let enemy = definitions.enemies.get(id.name());
        if let Some(enemy) = enemy.filter(|_| space == Space::World && is_walled(definitions, id)) {
            add(path, format!("the spawn of \"{id}\""), at, enemy.size, Kind::Arrival);
        }
    }
    for (at, it) in level.pickups.iter().enumerate() {
        let Some(pickup) = definitions.pickups.get(it.pickup.name()) else { continue };
        add(
            format!("pickups[{at}].at"),
            format!("the pickup \"{}\"", it.pickup),
            it.at,
            pickup.size,
            Kind::Pickup,
        );
    }
    for (at, it) in level.hazards.iter().enumerate().filter(|(_, it)| it.active) {
        let Some(hazard) = definitions.hazards.get(it.hazard.name()) else { continue };
        let size = it.size.unwrap_or(hazard.size);
        add(
            format!("hazards[{at}].at"),
            format!("the hazard \"{}\"", it.hazard),
            it.at,
            size,
            Kind::Hazard,
        );
    }
    all
}

/// Whether tiles stop an enemy. One that is fixed may well be set into a wall.
fn is_walled(definitions: &Definitions, enemy: &Id) -> bool {
    definitions.enemies.get(enemy.name()).is_some_and(|it| {
        !it.movement.ghost && it.motion.is_none() && it.movement.mode != Locomotion::Fixed
    })
}

/// A tile that can be shot away doesn't count: hiding things in those is a custom of the genre.
fn in_solid(terrain: &Terrain, bounds: Rect) -> bool {
    terrain.tiles_in(bounds).any(|(x, y)| {
        (0..terrain.width()).contains(&x)
            && terrain.material(x, y) == Material::Solid
            && terrain.health(x, y) == 0
    })
}

fn overlaps(placed: &mut [Placed], report: &mut Report<'_>) {
    placed.sort_by_key(|it| it.bounds.min.x);
    for (at, it) in placed.iter().enumerate() {
        let near = placed[at + 1..].iter().take(MAX_NEIGHBOURS);
        let mut near = near.take_while(|other| other.bounds.min.x < it.bounds.max.x);
        if let Some(other) = near.find(|other| other.bounds.overlaps(it.bounds) && clash(it, other))
        {
            report.warn(
                &other.path,
                &format!("{} overlaps {}", other.name, it.name),
                "move one of the two",
            );
        }
    }
}

fn clash(a: &Placed, b: &Placed) -> bool {
    let hurts = |it: &Placed| matches!(it.kind, Kind::Hazard | Kind::Enemy { harmful: true, .. });
    match (a.kind, b.kind) {
        (Kind::Enemy { .. }, Kind::Enemy { .. }) | (Kind::Pickup, Kind::Pickup) => true,
        (Kind::Hazard, Kind::Hazard) => a.bounds == b.bounds,
        (Kind::Hero, _) => hurts(b),
        (_, Kind::Hero) => hurts(a),
        _ => false,
    }
}

fn zones(level: &Level, report: &mut Report<'_>) {
    let triggers = level.triggers.iter().map(|it| (it.area, false)).collect();
    let cameras = level.camera_zones.iter().map(|it| (it.area, it.camera.is_some())).collect();
    let music = level.music_zones.iter().map(|it| (it.area, it.track.is_some())).collect();
    let lists: [(_, _, Vec<(Rect, bool)>); 3] = [
        ("triggers", "", triggers),
        ("camera_zones", "the camera", cameras),
        ("music_zones", "the track", music),
    ];
    for (list, what, zones) in lists {
        for (at, &(area, decides)) in zones.iter().enumerate() {
            let path = format!("{list}[{at}].area");
            if area.size().x.min(area.size().y) <= Fx::ZERO {
                report.warn(&path, "this area is empty", "an area is [left, top, width, height]");
            } else if decides && zones[..at].iter().any(|(other, too)| *too && other.overlaps(area))
            {
                let help = format!("both set {what}, so make them meet edge to edge");
                report.warn(&path, "this zone overlaps an earlier one", &help);
            }
        }
    }
}

fn paths(definitions: &Definitions, level: &Level, terrain: &Terrain, report: &mut Report<'_>) {
    let spawns = level.spawns.iter().map(|it| (&it.enemy, &it.path));
    let spawners = level.spawners.iter().map(|it| (&it.enemy, &it.path));
    let groups = level.waves.iter().flat_map(|wave| &wave.groups).map(|it| (&it.enemy, &it.path));
    let followers =
        spawns.chain(spawners).chain(groups).filter(|(enemy, _)| is_walled(definitions, enemy));
    let walked: BTreeSet<&Id> = followers.map(|(_, path)| path).collect();
    let whole = terrain.bounds();
    let (mut searches, mut failures) = (0, 0);
    for (at, path) in level.paths.iter().enumerate() {
        if path.points.is_empty() {
            report.warn(
                &format!("paths[{at}]"),
                "this path has no points",
                "add points = [[x, y], …]",
            );
        }
        // A patrol is often drawn along the very surface of the ground.
        let lift = Vec2::from_ints(0, if path.navigate { 0 } else { -1 });
        let legs = path.points.iter().zip(path.points.iter().skip(1)).enumerate();
        let legs =
            legs.filter(|(_, (a, b))| path.navigate || whole.contains(**a) && whole.contains(**b));
        for (leg, (from, to)) in legs.filter(|_| path.navigate || walked.contains(&path.id)) {
            searches += 1;
            if searches > MAX_ROUTES || failures == MAX_FAILED_ROUTES {
                return;
            }
            if navigation::find_route(terrain, *from + lift, *to + lift).is_none() {
                failures += 1;
                report.warn(
                    &format!("paths[{at}].points[{}]", leg + 1),
                    &format!(
                        "the path \"{}\" has no route to this point from the one before",
                        path.id
                    ),
                    "open a way through the solid tiles, or move the point",
                );
                break;
            }
        }
    }
}
