//! The hero's jumps from one spot, played out by the simulation.

use std::sync::Arc;

use backtick_sim::definitions::Locomotion;
use backtick_sim::state::Player;
use backtick_sim::{Action, Batch, Button, Config, Definitions, Fx, Rect, Simulation, Vec2};

/// How long the hero may fall to the ground, and then how long a jump is followed.
const MAX_SECONDS: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leap {
    /// Jump is held, with no direction.
    Standing,
    /// Jump is tapped, at a run.
    Hop,
    Running,
    Sprinting,
}

#[derive(Clone, Debug)]
pub struct Jump {
    pub leap: Leap,
    /// Where the hero's feet are on each tick.
    pub feet: Vec<Vec2>,
    pub lands: bool,
}

/// What a player would find at one place in a level.
#[derive(Clone, Debug)]
pub struct Spot {
    /// The hero's collider, once it has dropped to the ground.
    pub hero: Rect,
    /// What the camera shows then.
    pub view: Rect,
    /// None if there is no ground below, or the hero flies.
    pub jumps: Vec<Jump>,
}

impl Spot {
    pub fn at(definitions: &Arc<Definitions>, level: &str, start: Vec2) -> Option<Self> {
        let config = Config {
            level: Some(level.to_owned()),
            start: Some(start),
            invincible: true,
            ..Config::default()
        };
        let mut simulation = Simulation::new(definitions.clone(), config, 0).ok()?;
        let first = hero(&simulation)?;
        let mut spot = Self {
            hero: first.bounds(),
            view: simulation.state().camera.view(),
            jumps: Vec::new(),
        };
        let movement = &definitions.heroes.get(first.definition)?.movement;
        if movement.mode != Locomotion::Walk
            || !follow(&mut simulation, &Batch::EMPTY, Batch::EMPTY).1
        {
            return Some(spot);
        }
        (spot.hero, spot.view) = (hero(&simulation)?.bounds(), simulation.state().camera.view());
        spot.jumps.extend(jump(&simulation, Leap::Standing, 0, Fx::ZERO));
        for side in [-1, 1] {
            spot.jumps.extend(jump(&simulation, Leap::Hop, side, movement.speed));
            spot.jumps.extend(jump(&simulation, Leap::Running, side, movement.speed));
            if movement.sprint > Fx::ONE {
                spot.jumps.extend(jump(
                    &simulation,
                    Leap::Sprinting,
                    side,
                    movement.speed * movement.sprint,
                ));
            }
        }
        Some(spot)
    }
}

fn hero(simulation: &Simulation) -> Option<&Player> {
    simulation.state().players.get(0)
}

fn feet(hero: &Player) -> Vec2 {
    Vec2::new(hero.position.x, hero.bounds().max.y)
}

/// A jump by a hero who is up to `speed` already.
fn jump(standing: &Simulation, leap: Leap, side: i32, speed: Fx) -> Option<Jump> {
    let (mut simulation, mut state) = (standing.clone(), standing.state().clone());
    state.players.get_mut(0)?.velocity.x = speed * side;
    simulation.set_state(state).ok()?;
    let press = Batch::from_iter([
        (0, Action::Move(Vec2::from_ints(side, 0))),
        (0, Action::Button(Button::Sprint, leap == Leap::Sprinting)),
        (0, Action::Button(Button::Jump, true)),
    ]);
    let then =
        Batch::from_iter((leap == Leap::Hop).then_some((0, Action::Button(Button::Jump, false))));
    let (feet, lands) = follow(&mut simulation, &press, then);
    Some(Jump { leap, feet, lands })
}

/// Steps by two batches and then by none, until the hero is on the ground. Tells whether it got there.
fn follow(simulation: &mut Simulation, first: &Batch, second: Batch) -> (Vec<Vec2>, bool) {
    let mut trail = Vec::from_iter(hero(simulation).map(feet));
    let batches = [first.clone(), second].into_iter().chain(std::iter::repeat(Batch::EMPTY));
    for batch in batches.take((MAX_SECONDS * simulation.tick_rate()) as usize) {
        let moved_back = simulation
            .step(&batch)
            .events
            .iter()
            .any(|event| event.kind == backtick_sim::EventKind::Respawn);
        let Some(hero) = hero(simulation).filter(|_| !moved_back) else { break };
        if trail
            .last()
            .is_some_and(|last| !(feet(hero) - *last).is_within(super::journey::TELEPORT))
        {
            break;
        }
        trail.push(feet(hero));
        if hero.grounded {
            return (trail, true);
        }
    }
    (trail, false)
}
