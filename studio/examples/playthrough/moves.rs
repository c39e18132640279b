//! What a player might hold next, and how `.inputs` spell it.

use backtick_sim::definitions::{Archetype, Locomotion};
use backtick_sim::state::{Enemy, Player, Rng};
use backtick_sim::{Button, Fx, Held, Simulation, Vec2};

pub fn flies(simulation: &Simulation, hero: &Player) -> bool {
    let definition = simulation.definitions().heroes.get(hero.definition);
    definition.is_some_and(|it| it.movement.mode == Locomotion::Fly)
}

/// A likely move: it mostly goes on as before, and mostly shoots at one of the nearest foes.
pub fn choose(simulation: &Simulation, hero: &Player, rng: &mut Rng) -> Held {
    let state = simulation.state();
    let before = state.input.held(0);
    let mut foes: Vec<&Enemy> = state.enemies.iter().collect();
    foes.retain(|it| {
        it.is_active() && it.faction != hero.faction && state.camera.view().contains(it.position)
    });
    foes.sort_by_key(|it| (it.position - hero.position).length_squared());
    let is_prop = |enemy: &Enemy| {
        let definition = simulation.definitions().enemies.get(enemy.definition);
        definition.is_some_and(|it| it.archetype == Archetype::Prop)
    };
    let target = foes.get(rng.below(6).saturating_sub(3) as usize).or(foes.first());
    let offset = target.map(|it| it.position - hero.position);

    let mut held = Held { slot: before.slot, ..Held::default() };
    let mut any_way = || rng.below(3) as i32 - 1;
    let (x, y) = (any_way(), any_way());
    held.movement = match rng.below(6) {
        0 | 1 => before.movement,
        _ if flies(simulation, hero) => Vec2::from_ints(x, y),
        2 | 3 => Vec2::from_ints(1, 0),
        4 => Vec2::from_ints(x, 0),
        _ => Vec2::from_ints(0, y),
    };
    if !flies(simulation, hero) {
        let is_rising = before.buttons.jump && hero.velocity.y < Fx::ZERO;
        held.buttons.jump = rng.below(4) < if is_rising { 3 } else { 1 };
    }
    if state.camera.velocity == Vec2::ZERO {
        held.aim = offset.map_or(Vec2::ZERO, nearest_of_eight);
    }
    // Letting go works single shots and charges, and firing at nothing breaks crates.
    held.buttons.fire = rng.below(8) < if offset.is_some() { 7 } else { 1 };
    held.buttons.melee = !flies(simulation, hero)
        && target.is_some_and(|it| !is_prop(it))
        && offset.is_some_and(|it| it.is_within(Fx::from_int(40)));
    if hero.weapons.len() > 1 && rng.below(24) == 0 {
        held.slot = hero.weapons[rng.below(hero.weapons.len() as u32) as usize].slot;
    }
    held
}

fn nearest_of_eight(offset: Vec2) -> Vec2 {
    let part = |own: Fx, other: Fx| if own.abs() * 5 > other.abs() * 2 { own.sign() } else { 0 };
    Vec2::from_ints(part(offset.x, offset.y), part(offset.y, offset.x))
}

/// The words for what is held, each after a space.
pub fn words(held: &Held) -> String {
    let (x, y) = (held.movement.x.sign(), held.movement.y.sign());
    let ways = [(x < 0, "left"), (x > 0, "right"), (y < 0, "up"), (y > 0, "down")];
    let buttons = Button::ALL.iter().map(|&button| (held.buttons.get(button), button.name()));
    let pressed = ways.into_iter().chain(buttons).filter(|(is_held, _)| *is_held);
    let mut words: String = pressed.flat_map(|(_, word)| [" ", word]).collect();
    if held.aim != Vec2::ZERO {
        words += &format!(" aim={},{}", held.aim.x.round(), held.aim.y.round());
    }
    if held.slot != 0 {
        words += &format!(" slot={}", held.slot);
    }
    words
}
