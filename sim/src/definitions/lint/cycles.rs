//! Definitions that bring about themselves, and so would never end.

use std::collections::BTreeMap;

use super::Report;
use crate::Id;
use crate::definitions::Definitions;
use crate::schema::Problem;

/// For each definition, what it names, in the order of its list.
type Graph<'a> = BTreeMap<&'a Id, Vec<&'a Id>>;

pub(super) fn check(definitions: &Definitions, problems: &mut Vec<Problem>) {
    let projectiles = definitions.projectiles.iter();
    let spawns =
        projectiles.map(|(id, it)| (id, it.spawns.iter().map(|s| &s.projectile).collect()));
    for (id, at, chain) in cycles(&spawns.collect()) {
        Report::on("projectiles", id.as_str(), problems).error(
            &format!("spawns[{at}].projectile"),
            &format!("the projectile \"{id}\" spawns itself without end: {chain}"),
            "make the last one in the chain a projectile that spawns nothing",
        );
    }
    let enemies = definitions.enemies.iter();
    let parts = enemies.map(|(id, it)| (id, it.parts.iter().map(|part| &part.enemy).collect()));
    for (id, at, chain) in cycles(&parts.collect()) {
        Report::on("enemies", id.as_str(), problems).error(
            &format!("parts[{at}].enemy"),
            &format!("the enemy \"{id}\" is a part of itself: {chain}"),
            "give the part a definition of its own",
        );
    }
}

/// Each link that closes a loop: who has it, its place in the list, and the loop in words.
fn cycles<'a>(graph: &Graph<'a>) -> Vec<(&'a Id, usize, String)> {
    const MAX_NAMED: usize = 8;
    // A definition's place on the trail while it is being explored, and `None` once it is done.
    let mut seen: BTreeMap<&Id, Option<usize>> = BTreeMap::new();
    let mut found = Vec::new();
    for &first in graph.keys() {
        if seen.contains_key(first) {
            continue;
        }
        seen.insert(first, Some(0));
        let mut trail = vec![(first, 0)];
        while let Some((id, at)) = trail.pop() {
            let Some(&next) = graph.get(id).and_then(|links| links.get(at)) else {
                seen.insert(id, None);
                continue;
            };
            trail.push((id, at + 1));
            match seen.get(next) {
                Some(&Some(start)) => {
                    let around = trail[start..].iter().map(|(id, _)| id.as_str()).take(MAX_NAMED);
                    let names: Vec<&str> = [id.as_str()].into_iter().chain(around).collect();
                    found.push((id, at, names.join(" → ")));
                }
                Some(None) => {}
                None => {
                    seen.insert(next, Some(trail.len()));
                    trail.push((next, 0));
                }
            }
        }
    }
    found
}
