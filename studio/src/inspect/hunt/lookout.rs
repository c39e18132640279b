//! What a hunt looks for at every tick.

use backtick_sim::definitions::{Locomotion, Material, Movement};
use backtick_sim::state::Actor;
use backtick_sim::{Definitions, Event, EventKind, Fx, Name, Rect, Simulation, Value, Vec2};

use super::dice::key;
use super::{Error, Kind, Plan};
use crate::query::{Condition, Facts};

/// An actor is in a solid once it is deeper than this.
const GRAZE: Vec2 = Vec2::from_ints(1, 1);
/// Actors of one definition that are stuck in one square of this side, in pixels, are one finding.
const REGION_PX: i32 = 512;

/// Something worth reporting, at one tick.
#[derive(Clone, Debug)]
pub(super) struct Sign {
    pub kind: Kind,
    /// The same for all its duplicates.
    pub key: u64,
    pub message: String,
    pub position: Option<Vec2>,
    /// A condition that is true at this tick once all is well.
    pub expectation: Option<String>,
    /// Whether nothing that follows it can be trusted.
    pub is_fatal: bool,
}

impl Sign {
    fn new(kind: Kind, subject: u64, message: String) -> Self {
        let key = key([kind as u64, subject]);
        Self { kind, key, message, position: None, expectation: None, is_fatal: false }
    }

    pub fn fatal(kind: Kind, subject: &str, message: String) -> Self {
        Self { is_fatal: true, ..Self::new(kind, Name::of(subject).0.into(), message) }
    }

    pub fn divergence(message: String) -> Self {
        Self::fatal(Kind::StepClone, "", message)
    }

    pub fn ends_the_run(&self) -> bool {
        self.is_fatal || self.kind == Kind::Goal
    }

    fn expecting(self, condition: &str) -> Self {
        Self { expectation: Some(condition.to_owned()), ..self }
    }
}

#[derive(Clone)]
pub(super) struct Lookout {
    /// The goal, or else the invariants.
    conditions: Vec<Condition>,
    has_goal: bool,
    /// Why the goal could not be worked out, the first time that it could not.
    pub goal_mistake: Option<String>,
}

impl Lookout {
    pub fn new(definitions: &Definitions, plan: &Plan) -> Result<Self, Error> {
        let parse = |text: &String| {
            Condition::parse(text).map_err(|mistake| Error::Invariant(mistake.pointing_into(text)))
        };
        let conditions = match &plan.goal {
            Some(goal) => vec![goal.clone()],
            None => definitions.game.invariants.iter().map(parse).collect::<Result<_, _>>()?,
        };
        Ok(Self { conditions, has_goal: plan.goal.is_some(), goal_mistake: None })
    }

    /// The values that the conditions read at the last look.
    pub fn readings(&self) -> impl Iterator<Item = (String, Value)> {
        self.conditions.iter().flat_map(Condition::readings)
    }

    pub fn look(&mut self, simulation: &Simulation) -> Vec<Sign> {
        let mut signs = Vec::new();
        for (condition, index) in self.conditions.iter_mut().zip(0..) {
            let verdict = condition.holds(Facts::of(simulation));
            let text = condition.text();
            let (kind, message) = match (self.has_goal, verdict) {
                (true, Ok(true)) => (Kind::Goal, format!("{text} is true")),
                (false, Ok(false)) => {
                    (Kind::Invariant, format!("{text} is false{}", values(condition)))
                }
                (false, Err(mistake)) => (Kind::Invariant, format!("{text} fails: {mistake}")),
                (true, Err(mistake)) => {
                    self.goal_mistake.get_or_insert_with(|| mistake.pointing_into(text));
                    continue;
                }
                _ => continue,
            };
            let position = simulation.state().players.first().map(|hero| hero.position);
            signs.push(Sign { position, ..Sign::new(kind, index, message).expecting(text) });
        }
        if !self.has_goal {
            let definitions = simulation.definitions();
            signs.extend(simulation.result().events.iter().filter_map(|it| fault(it, definitions)));
            signs.extend(misplaced(simulation));
        }
        signs
    }
}

fn values(condition: &Condition) -> String {
    let readings = condition.readings();
    readings.iter().map(|(name, value)| format!(", {name} = {value}")).collect()
}

fn fault(event: &Event, definitions: &Definitions) -> Option<Sign> {
    let text = event.text.as_deref().unwrap_or_default();
    let sign = match event.kind {
        EventKind::ScriptFault => {
            let (file, line) = (definitions.text(event.name).unwrap_or_default(), event.amount);
            let subject = key([event.name.0.into(), line as u64]);
            Sign::new(Kind::ScriptFault, subject, format!("{file}:{line}: {text}"))
        }
        EventKind::Limit => {
            Sign::new(Kind::Limit, Name::of(text).0.into(), format!("a limit is reached: {text}"))
        }
        _ => return None,
    };
    let position = event.entity.is_some().then_some(event.position);
    Some(Sign { position, ..sign.expecting(&format!("not event(\"{}\")", event.kind.name())) })
}

/// The actors that are where walls should have kept them from. Those that their author lets pass
/// through walls, or fixes in place, may be anywhere.
fn misplaced(simulation: &Simulation) -> impl Iterator<Item = Sign> {
    let (state, definitions) = (simulation.state(), simulation.definitions());
    let is_bound = |movement: &Movement| !movement.ghost && movement.mode != Locomotion::Fixed;
    let heroes = state.players.iter().filter(|it| it.is_alive()).filter_map(move |player| {
        let movement = &definitions.heroes.get(player.definition)?.movement;
        let place = way_out(simulation, player).or_else(|| solid(simulation, player));
        place.filter(|_| is_bound(movement)).map(|place| (&player.actor, place))
    });
    let enemies = state.enemies.iter().filter(|it| it.is_active() && it.parent.is_none());
    let enemies = enemies.filter_map(move |enemy| {
        let definition = definitions.enemies.get(enemy.definition)?;
        if !is_bound(&definition.movement) || definition.motion.is_some() {
            return None;
        }
        // Enemies come on from outside, and those that fly or follow a path leave again.
        let must_stay =
            enemy.seen && enemy.route.is_none() && definition.movement.mode == Locomotion::Walk;
        let out = must_stay.then(|| way_out(simulation, enemy)).flatten();
        Some((&enemy.actor, out.or_else(|| solid(simulation, enemy))?))
    });
    heroes.chain(enemies).map(move |(actor, (kind, place))| {
        let name = definitions.text(actor.definition).unwrap_or_default();
        let (x, y) = (actor.position.x.round(), actor.position.y.round());
        let region = |px: i32| if kind == Kind::InsideSolid { px.div_euclid(REGION_PX) } else { 0 };
        let (definition, way) = (actor.definition.0.into(), Name::of(place).0.into());
        let subject = key([definition, way, region(x) as u64, region(y) as u64]);
        let message = format!("{name} is {place}, at {x},{y}");
        Sign { position: Some(actor.position), ..Sign::new(kind, subject, message) }
    })
}

/// The sky is open, so a jump may rise above the level. Standing up there is being out of it.
pub(super) fn way_out(simulation: &Simulation, actor: &Actor) -> Option<(Kind, &'static str)> {
    let (level, body) = (simulation.terrain().bounds(), actor.bounds());
    let ceiling = if actor.grounded { Fx::ZERO } else { -simulation.state().camera.size.y * 2 };
    let way = match () {
        () if body.max.x <= level.min.x => "out of the level on the left",
        () if body.min.x >= level.max.x => "out of the level on the right",
        () if body.max.y <= level.min.y + ceiling => "out of the level at the top",
        () => return None,
    };
    Some((Kind::OutOfLevel, way))
}

fn solid(simulation: &Simulation, actor: &Actor) -> Option<(Kind, &'static str)> {
    let (terrain, body) = (simulation.terrain(), actor.bounds());
    let is_solid =
        |(x, y)| (0..terrain.width()).contains(&x) && terrain.material(x, y) == Material::Solid;
    let overlaps = |area: Rect| terrain.tiles_in(area).any(is_solid);
    // On a slope the middle of the feet is on the surface, and a corner may be under it.
    let is_on_slope =
        || terrain.tiles_in(body.grown(GRAZE)).any(|(x, y)| terrain.material(x, y).is_slope());
    let core = body.grown(-GRAZE);
    if overlaps(core) && (!is_on_slope() || overlaps(Rect::around(actor.position, GRAZE))) {
        return Some((Kind::InsideSolid, "inside a solid tile"));
    }
    let blocks = |name| simulation.definitions().platforms.get(name).is_some_and(|it| !it.one_way);
    let mut platforms = simulation.state().platforms.iter();
    platforms
        .any(|it| !it.open && it.bounds().overlaps(core) && blocks(it.definition))
        .then_some((Kind::InsideSolid, "inside a platform or a door"))
}
