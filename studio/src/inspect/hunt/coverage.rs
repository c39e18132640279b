//! Where the hero got to, where it died, and what it never reached.

use std::collections::BTreeMap;

use backtick_sim::{Cause, EntityId, EventKind, Fx, Name, Rect, Simulation, Vec2};

/// Deaths within one square of this many tiles are a cluster.
const CLUSTER_TILES: i32 = 4;

type Tile = (i32, i32);

/// The level that a hunt starts in, and what became of it.
#[derive(Clone, Debug, PartialEq)]
pub struct Coverage {
    pub level: String,
    /// The level's pickups and triggers, as it is at its start.
    pub landmarks: Vec<Landmark>,
    /// How often the level was finished.
    pub finishes: u64,
    bounds: Rect,
    tile_size: Fx,
    visits: BTreeMap<Tile, u32>,
    deaths: BTreeMap<Tile, u32>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Landmark {
    /// A pickup's definition, or a trigger's id.
    pub name: String,
    pub area: Rect,
    pub is_trigger: bool,
    pub is_reached: bool,
    entity: EntityId,
}

/// One excursion's part of the coverage, each item with its level.
#[derive(Default)]
pub(super) struct Footprints(Vec<(Name, Print)>, Option<Tile>);

enum Print {
    Visit(Tile),
    Death(Tile),
    Pickup(EntityId),
    Trigger(Name),
    Finish(Name),
}

impl Footprints {
    /// Takes in a step, and says whether the hero died in it.
    pub fn follow(&mut self, simulation: &Simulation) -> bool {
        let (state, terrain) = (simulation.state(), simulation.terrain());
        let Some(hero) = state.players.first() else { return false };
        let tile = |at: Vec2| (terrain.tile_of(at.x), terrain.tile_of(at.y));
        let here = tile(hero.position);
        if hero.is_alive() && self.1.replace(here) != Some(here) {
            self.0.push((state.level.name, Print::Visit(here)));
        }
        let mut has_died = false;
        for event in &simulation.result().events {
            let print = match (event.kind, event.cause) {
                (EventKind::Death, _) if event.entity == hero.id => {
                    has_died = true;
                    Print::Death(tile(terrain.bounds().nearest(event.position)))
                }
                (EventKind::Pickup, Cause::Entity(pickup)) => Print::Pickup(pickup),
                (EventKind::Trigger, _) => Print::Trigger(event.name),
                (EventKind::Finish, _) => Print::Finish(event.name),
                _ => continue,
            };
            let level = if let Print::Finish(level) = print { level } else { state.level.name };
            self.0.push((level, print));
        }
        has_died
    }
}

impl Coverage {
    pub(super) fn new(simulation: &Simulation) -> Self {
        let (state, definitions) = (simulation.state(), simulation.definitions());
        let text = |name| definitions.text(name).unwrap_or_default().to_owned();
        let pickups = state.pickups.iter().map(|it| (it.id, it.definition, false));
        let triggers = state.triggers.iter().map(|it| (it.id, it.definition, true));
        let landmarks = pickups.chain(triggers).map(|(entity, name, is_trigger)| {
            let area = state.bounds(entity, definitions).unwrap_or_default();
            Landmark { name: text(name), area, is_trigger, is_reached: false, entity }
        });
        Self {
            level: text(state.level.name),
            landmarks: landmarks.collect(),
            finishes: 0,
            bounds: simulation.terrain().bounds(),
            tile_size: simulation.terrain().tile_size(),
            visits: BTreeMap::new(),
            deaths: BTreeMap::new(),
        }
    }

    pub(super) fn add(&mut self, footprints: &Footprints) {
        let own = Name::of(&self.level);
        for (_, print) in footprints.0.iter().filter(|(level, _)| *level == own) {
            let mut reach = |is_it: &dyn Fn(&Landmark) -> bool| {
                self.landmarks
                    .iter_mut()
                    .filter(|it| is_it(it))
                    .for_each(|it| it.is_reached = true);
            };
            match *print {
                Print::Visit(tile) => count(&mut self.visits, tile),
                Print::Death(tile) => count(&mut self.deaths, tile),
                Print::Pickup(entity) => reach(&|it| it.entity == entity),
                Print::Trigger(name) => reach(&|it| it.is_trigger && Name::of(&it.name) == name),
                Print::Finish(_) => self.finishes += 1,
            }
        }
    }

    fn area(&self, (x, y): Tile) -> Rect {
        let side = self.tile_size;
        Rect::new(Vec2::new(side * x, side * y), Vec2::new(side, side))
    }

    /// Each tile that the hero's centre has been in, and how often it came there.
    pub fn visits(&self) -> impl ExactSizeIterator<Item = (Rect, u32)> {
        self.visits.iter().map(|(tile, count)| (self.area(*tile), *count))
    }

    /// The clusters of deaths, the largest first: the worst place in each, and the count.
    pub fn deaths(&self) -> Vec<(Vec2, u32)> {
        let mut clusters = BTreeMap::<Tile, ((u32, Tile), u32)>::new();
        for (&(x, y), &count) in &self.deaths {
            let square = (x.div_euclid(CLUSTER_TILES), y.div_euclid(CLUSTER_TILES));
            let (worst, total) = clusters.entry(square).or_default();
            (*worst, *total) = ((*worst).max((count, (x, y))), total.saturating_add(count));
        }
        let place = |((_, tile), total)| (self.bounds.nearest(self.area(tile).center()), total);
        let mut clusters: Vec<_> = clusters.into_values().map(place).collect();
        clusters.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
        clusters
    }

    pub fn unreached(&self) -> impl Iterator<Item = &Landmark> {
        self.landmarks.iter().filter(|landmark| !landmark.is_reached)
    }

    /// Such as "412 tiles visited, 40 of 44 pickups, 3 of 3 triggers, 120 deaths".
    pub fn summary(&self) -> String {
        let mut parts = vec![format!("{} tiles visited", self.visits.len())];
        for (is_trigger, noun) in [(false, "pickups"), (true, "triggers")] {
            let all = self.landmarks.iter().filter(|it| it.is_trigger == is_trigger);
            let (reached, all) = (all.clone().filter(|it| it.is_reached).count(), all.count());
            parts.extend((all > 0).then(|| format!("{reached} of {all} {noun}")));
        }
        let deaths: u64 = self.deaths.values().copied().map(u64::from).sum();
        parts.push(format!("{deaths} death{}", if deaths == 1 { "" } else { "s" }));
        parts.extend((self.finishes > 0).then(|| "level finished".to_owned()));
        parts.join(", ")
    }
}

impl Landmark {
    pub fn kind(&self) -> &'static str {
        if self.is_trigger { "trigger" } else { "pickup" }
    }

    /// Such as "pickup coin at 168,200".
    pub fn describe(&self) -> String {
        let at = self.area.center();
        format!("{} {} at {},{}", self.kind(), self.name, at.x.round(), at.y.round())
    }
}

fn count(counts: &mut BTreeMap<Tile, u32>, tile: Tile) {
    let count = counts.entry(tile).or_default();
    *count = count.saturating_add(1);
}
