//! A level's event graph: what its rules name, and what nothing ever starts or ends.

use std::collections::{BTreeMap, BTreeSet};

use super::actors::one_of;
use super::{Report, names};
use crate::definitions::{Deed, Definitions, Level, Order, Rule, Step, When};
use crate::schema::{Detail, Field, Problem};
use crate::{Fx, Id, Rect};

pub(super) fn check(definitions: &Definitions, level: &Level, report: &mut Report<'_>) {
    let graph = Graph::new(definitions, level);
    for (at, rule) in level.rules.iter().enumerate() {
        graph.rule(&format!("rules[{at}]"), rule, report);
    }
    graph.unstarted(report);
    for (at, spawner) in level.spawners.iter().enumerate() {
        let keys = [("enemy", &spawner.enemy), ("projectile", &spawner.projectile)];
        one_of(&format!("spawners[{at}]"), &keys, report);
    }
    for (at, wave) in level.waves.iter().enumerate() {
        for (index, group) in wave.groups.iter().enumerate() {
            let keys = [("enemy", &group.enemy), ("squad", &group.squad)];
            one_of(&format!("waves[{at}].groups[{index}]"), &keys, report);
        }
    }
}

struct Graph<'a> {
    definitions: &'a Definitions,
    level: &'a Level,
    /// The ids that rules may name, by kind. Sounds and music are the presentation's to check.
    ids: BTreeMap<String, BTreeSet<&'a str>>,
    /// What can ever be done, and to what.
    deeds: BTreeSet<(Deed, &'a str)>,
    /// The rules that end a camera lock.
    releases: Vec<&'a Rule>,
}

impl<'a> Graph<'a> {
    fn new(definitions: &'a Definitions, level: &'a Level) -> Self {
        let texts =
            |ids: Vec<&'a Id>| ids.into_iter().filter(|id| id.is_some()).map(Id::as_str).collect();
        let enemies = || definitions.enemies.iter().map(|(_, enemy)| enemy);
        let own = names::lists(level).map(|(list, _, ids)| (format!("level.{list}"), texts(ids)));
        let mut ids = BTreeMap::from(own);
        let parts = enemies().flat_map(|enemy| &enemy.parts).map(|part| &part.id);
        ids.insert("enemy.parts".to_owned(), texts(parts.collect()));
        let phases = enemies().flat_map(|enemy| &enemy.phases).map(|phase| &phase.id);
        ids.insert("enemy.phases".to_owned(), texts(phases.collect()));
        for kind in ["enemies", "heroes", "pickups", "squads", "levels"] {
            ids.insert(kind.to_owned(), definitions.ids(kind).into_iter().flatten().collect());
        }
        let deeds = possible_deeds(level);
        let frees = |step: &Step| matches!(step.action, Deed::UnlockCamera | Deed::Finish);
        let releases = level.rules.iter().filter(|rule| rule.r#do.iter().any(frees)).collect();
        Self { definitions, level, ids, deeds, releases }
    }

    fn rule(&self, path: &str, rule: &Rule, report: &mut Report<'_>) {
        self.named(&format!("{path}.of"), &rule.of, rule.when.refers(), report);
        if rule.when == When::Signal && rule.of.is_some() && !self.is_sent(&rule.of) {
            report.warn(
                &format!("{path}.of"),
                &format!("nothing sends the signal \"{}\"", rule.of),
                "send it from a rule, a behaviour's state or a script",
            );
        }
        for (at, step) in rule.r#do.iter().enumerate() {
            let path = format!("{path}.do[{at}]");
            self.step(&path, step, report);
            if step.action == Deed::LockCamera && !self.is_released(&step.target) {
                report.warn(
                    &path,
                    &format!("nothing releases the camera's lock on \"{}\"", step.target),
                    "add a rule that does unlock_camera, and that can fire while the players are inside",
                );
            }
        }
    }

    fn step(&self, path: &str, step: &Step, report: &mut Report<'_>) {
        let (deed, keys) = (step.action, step.action.keys());
        self.named(&format!("{path}.target"), &step.target, deed.refers(), report);
        let is_optional =
            matches!(deed, Deed::Explode | Deed::Finish | Deed::PopMusic | Deed::Order);
        if keys.contains(&"target") && step.target.is_none() && !is_optional {
            report.error(path, &format!("{deed} needs a target"), "add target = \"ID\"");
        }
        let size = step.area.size();
        if keys.contains(&"area") && size.x.min(size.y) <= Fx::ZERO {
            let help = "add area = [left, top, width, height]";
            report.warn(path, &format!("{deed} has no area to work on"), help);
        }
        for (key, _) in step.write(Detail::Everything).entries() {
            if !keys.contains(&key.as_str()) && !["action", "delay"].contains(&key.as_str()) {
                report.warn(
                    &format!("{path}.{key}"),
                    &format!("{deed} has no use for {key}"),
                    "remove it",
                );
            }
        }
    }

    /// Reports an id that is of none of `kinds`.
    fn named(&self, path: &str, id: &Id, kinds: &[&str], report: &mut Report<'_>) {
        let known: Vec<_> = kinds.iter().filter_map(|kind| self.ids.get(*kind)).collect();
        if id.is_none() || known.is_empty() || known.iter().any(|ids| ids.contains(id.as_str())) {
            return;
        }
        let kinds = kinds.iter().map(|kind| kind.replace('.', "'s ").replace('_', " "));
        let message =
            format!("\"{id}\" is not among the {}", Vec::from_iter(kinds).join(" or the "));
        report.add(
            Problem::error(path, message)
                .suggesting(id.as_str(), known.into_iter().flatten().copied()),
        );
    }

    /// Whether a script may well use this name. One that builds names out of pieces is not seen.
    fn in_scripts(&self, id: &Id) -> bool {
        self.definitions.scripts.iter().any(|(_, source)| source.contains(id.as_str()))
    }

    fn is_sent(&self, signal: &Id) -> bool {
        let states = self.definitions.behaviours.iter().flat_map(|(_, it)| it.states.iter());
        self.deeds.contains(&(Deed::Signal, signal.as_str()))
            || Order::from_name(signal.as_str()).is_some()
            || states.into_iter().any(|(_, state)| state.signal == *signal)
            || self.in_scripts(signal)
    }

    /// A release that waits for a trigger outside the lock can never come.
    fn is_released(&self, zone: &Id) -> bool {
        let Some(zone) = self.level.camera_zones.iter().find(|it| it.id == *zone) else {
            return true;
        };
        let view = Rect::around(zone.area.center(), self.definitions.game.view);
        let is_beyond = |rule: &Rule| {
            let trigger = self.level.triggers.iter().find(|trigger| trigger.id == rule.of);
            rule.when == When::Enter
                && trigger.is_some_and(|it| !it.area.overlaps(zone.area.union(view)))
        };
        self.releases.iter().any(|rule| !is_beyond(rule))
    }

    fn unstarted(&self, report: &mut Report<'_>) {
        let level = self.level;
        // A wave's encounter is reported in its place.
        let in_encounters: BTreeSet<&Id> =
            level.encounters.iter().flat_map(|it| &it.waves).collect();
        let mut check = |list: &str, at: usize, id: &Id, starts_itself: bool, deed: Deed| {
            if !starts_itself && !self.deeds.contains(&(deed, id.as_str())) {
                let one = list.trim_end_matches('s');
                let other_way = match deed {
                    Deed::StartWave => "give it a time or an encounter",
                    Deed::StartEncounter => "give it a trigger",
                    _ => "make it active",
                };
                report.warn(
                    &format!("{list}[{at}]"),
                    &format!("nothing starts the {one} \"{id}\""),
                    &format!("add a rule that does {deed}, or {other_way}"),
                );
            }
        };
        for (at, it) in level.waves.iter().enumerate() {
            check("waves", at, &it.id, in_encounters.contains(&it.id), Deed::StartWave);
        }
        for (at, it) in level.encounters.iter().enumerate() {
            check("encounters", at, &it.id, false, Deed::StartEncounter);
        }
        for (at, it) in level.spawners.iter().enumerate() {
            check("spawners", at, &it.id, it.active, Deed::StartSpawner);
        }
        for (at, it) in level.hazards.iter().enumerate() {
            check("hazards", at, &it.id, it.active, Deed::StartHazard);
        }
        for (at, it) in level.platforms.iter().enumerate() {
            check("platforms", at, &it.id, it.active || it.path.is_none(), Deed::StartPlatform);
        }
    }
}

/// All that rules and encounters can do. One that waits for a wave or an encounter counts only
/// once something else starts that.
fn possible_deeds(level: &Level) -> BTreeSet<(Deed, &str)> {
    let timed = level.waves.iter().filter(|it| it.time.is_some());
    let triggered = level.encounters.iter().filter(|it| it.trigger.is_some());
    let mut next: Vec<_> = (timed.map(|it| (Deed::StartWave, it.id.as_str())))
        .chain(triggered.map(|it| (Deed::StartEncounter, it.id.as_str())))
        .collect();
    let mut follows = BTreeMap::<_, Vec<_>>::new();
    for it in &level.encounters {
        let waves = it.waves.iter().map(|wave| (Deed::StartWave, wave.as_str()));
        follows.entry((Deed::StartEncounter, it.id.as_str())).or_default().extend(waves);
    }
    for rule in &level.rules {
        let list = match rule.when {
            When::WaveStarted | When::WaveCleared => {
                follows.entry((Deed::StartWave, rule.of.as_str())).or_default()
            }
            When::EncounterCleared => {
                follows.entry((Deed::StartEncounter, rule.of.as_str())).or_default()
            }
            _ => &mut next,
        };
        list.extend(rule.r#do.iter().map(|step| (step.action, step.target.as_str())));
    }
    let mut deeds = BTreeSet::new();
    while let Some((deed, target)) = next.pop() {
        deeds.insert((deed, target));
        next.extend(
            [target, ""].into_iter().filter_map(|of| follows.remove(&(deed, of))).flatten(),
        );
    }
    deeds
}
