//! Names inside a level, a behaviour or an enemy: each is given once, and each that is used exists.

use std::collections::{BTreeMap, BTreeSet};

use super::Report;
use crate::Id;
use crate::definitions::{Definitions, Level};
use crate::schema::{Problem, Reference};

/// Each of a level's lists, what one member is called, and the members' ids in order.
pub(super) fn lists(level: &Level) -> [(&'static str, &'static str, Vec<&Id>); 14] {
    macro_rules! lists {
        ($($list:ident: $one:literal),*) => {
            [$((stringify!($list), $one, level.$list.iter().map(|member| &member.id).collect())),*]
        };
    }
    lists!(
        spawns: "spawn", spawners: "spawner", squads: "squad marker", pickups: "pickup marker",
        hazards: "hazard marker", platforms: "platform or door", paths: "path",
        respawns: "respawn point", triggers: "trigger", waves: "wave", encounters: "encounter",
        camera_zones: "camera zone", music_zones: "music zone", rules: "rule"
    )
}

/// What one member is called, and the ids, by the kind of reference and the definition it is in.
type Scopes<'a> = BTreeMap<(String, String), (&'static str, BTreeSet<&'a str>)>;

pub(super) fn check(
    definitions: &Definitions,
    references: &[Reference],
    problems: &mut Vec<Problem>,
) {
    let mut scopes = Scopes::new();
    for (id, level) in definitions.levels.iter() {
        let report = &mut Report::on("levels", id.as_str(), problems);
        for (list, one, ids) in lists(level) {
            let ids = distinct(list, one, ids, report);
            scopes.insert((format!("level.{list}"), report.owner.clone()), (one, ids));
        }
    }
    for (id, enemy) in definitions.enemies.iter() {
        let report = &mut Report::on("enemies", id.as_str(), problems);
        distinct("phases", "phase", enemy.phases.iter().map(|phase| &phase.id).collect(), report);
        let parts =
            distinct("parts", "part", enemy.parts.iter().map(|part| &part.id).collect(), report);
        scopes.insert(("enemy.parts".to_owned(), report.owner.clone()), ("part", parts));
    }
    for (id, behaviour) in definitions.behaviours.iter() {
        let key = ("behaviour.states".to_owned(), format!("behaviours.{id}"));
        scopes.insert(key, ("state", behaviour.states.ids().collect()));
    }
    for Reference { path, kind, text } in references.iter().filter(|found| found.kind.contains('.'))
    {
        // An id may hold dots, so the owner is the longest start of the path that is one.
        let mut owners = path.rmatch_indices('.').map(|(end, _)| &path[..end]);
        let scope = owners.find_map(|owner| scopes.get(&((*kind).to_owned(), owner.to_owned())));
        if let Some((one, ids)) = scope.filter(|(_, ids)| !ids.contains(text.as_str())) {
            let whole = kind.split('.').next().unwrap_or_default();
            let problem =
                Problem::error(path, format!("no {one} of this {whole} is called \"{text}\""));
            problems.push(problem.suggesting(text, ids.iter().copied()));
        }
    }
}

fn distinct<'a>(
    list: &str,
    one: &str,
    ids: Vec<&'a Id>,
    report: &mut Report<'_>,
) -> BTreeSet<&'a str> {
    let mut seen = BTreeSet::new();
    for (at, id) in ids.into_iter().enumerate().filter(|(_, id)| id.is_some()) {
        if !seen.insert(id.as_str()) {
            let message = format!("another {one} is already called \"{id}\"");
            report.error(&format!("{list}[{at}].id"), &message, "give each its own id");
        }
    }
    seen
}
