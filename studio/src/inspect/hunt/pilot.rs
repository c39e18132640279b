//! Random input that is worth trying: held for a while, and with habits that last an excursion.

use backtick_sim::definitions::{Locomotion, Material};
use backtick_sim::state::Player;
use backtick_sim::{Buttons, Fx, Held, Simulation, Tick, Vec2};

use super::dice::Dice;

/// How far off an enemy is aimed at.
const SIGHT: Fx = Fx::from_int(400);
/// Habits last for at most this many stretches.
const HABIT_STRETCHES: u32 = 24;

pub(super) struct Pilot {
    dice: Dice,
    habits: Habits,
    stretches: u32,
}

/// Chances are in percent, for each stretch.
struct Habits {
    heading: Vec2,
    /// -1 for up ladders, and 1 for down.
    climbs: i32,
    strays: u32,
    jumps: u32,
    fires: u32,
    aims: bool,
    sprints: bool,
    /// The longest stretch, in sixtieths of a second.
    patience: u32,
}

impl Habits {
    fn new(dice: &mut Dice, simulation: &Simulation) -> Self {
        let hero = simulation.state().players.first();
        let going = hero.map_or(0, |hero| hero.velocity.x.sign());
        let goes_on = going != 0 && dice.percent(50);
        let x = if goes_on { going } else { dice.pick([-1, -1, -1, 0, 1, 1, 1]) };
        Self {
            heading: Vec2::from_ints(x, dice.pick([-1, 0, 0, 1])),
            climbs: dice.pick([-1, 1]),
            strays: dice.pick([0, 10, 30, 60]),
            jumps: dice.pick([0, 25, 60, 100]),
            fires: dice.pick([0, 60, 95, 95]),
            aims: dice.percent(75),
            sprints: dice.percent(50),
            patience: dice.pick([12, 24, 40]),
        }
    }
}

impl Pilot {
    pub fn new(seed: u64, simulation: &Simulation) -> Self {
        let mut dice = Dice::new(seed);
        Self { habits: Habits::new(&mut dice, simulation), dice, stretches: 0 }
    }

    /// What to hold next, and for how long.
    pub fn next(&mut self, simulation: &Simulation) -> (Held, Tick) {
        self.stretches += 1;
        if self.stretches.is_multiple_of(HABIT_STRETCHES) {
            self.habits = Habits::new(&mut self.dice, simulation);
        }
        let state = simulation.state();
        let mut sixtieths = 2 + self.dice.below(self.habits.patience);
        let held = state.players.first().map_or_else(Held::default, |hero| {
            let mut held = self.steer(simulation, hero, &mut sixtieths);
            self.arm(simulation, hero, &mut held);
            held
        });
        (held, (sixtieths * simulation.tick_rate() / 60).max(1))
    }

    fn steer(&mut self, simulation: &Simulation, hero: &Player, sixtieths: &mut u32) -> Held {
        let Self { dice, habits, .. } = self;
        let mut movement = habits.heading;
        if dice.percent(habits.strays) {
            movement = Vec2::from_ints(dice.pick([-1, 0, 1]), dice.pick([-1, 0, 1]));
        }
        let mut buttons = Buttons::default();
        buttons.sprint = habits.sprints;
        let definition = simulation.definitions().heroes.get(hero.definition);
        if definition.is_none_or(|it| it.movement.mode != Locomotion::Fly) {
            let reach = hero.bounds().grown(Vec2::from_ints(8, 2));
            let is_by = |material| simulation.terrain().overlaps(reach, material);
            let is_climbing = hero.footing.climbing;
            if is_by(Material::Ladder) && dice.percent(if is_climbing { 85 } else { 60 }) {
                let going = if is_climbing { hero.velocity.y.sign() } else { 0 };
                movement.y = Fx::from_int(if going == 0 { habits.climbs } else { going });
                // On the ground a ladder is taken only by pushing straight up or down.
                if is_climbing || hero.grounded {
                    return Held { movement: Vec2::new(Fx::ZERO, movement.y), ..Held::default() };
                }
            } else if !dice.percent(if is_by(Material::OneWay) { 25 } else { 6 }) {
                movement.y = Fx::ZERO;
            }
            // A jump takes a fresh press, and is highest if it is held to its top.
            let was_held = simulation.state().input.held(0).buttons.jump;
            let is_rising = hero.velocity.y < Fx::ZERO;
            buttons.jump =
                if was_held { is_rising && dice.percent(85) } else { dice.percent(habits.jumps) };
            if was_held && !buttons.jump {
                *sixtieths = sixtieths.div_ceil(3);
            }
        }
        Held { movement, buttons, ..Held::default() }
    }

    fn arm(&mut self, simulation: &Simulation, hero: &Player, held: &mut Held) {
        let Self { dice, habits, .. } = self;
        if hero.weapons.is_empty() && hero.is_alive() {
            return;
        }
        held.buttons.fire = dice.percent(habits.fires);
        held.buttons.melee = dice.percent(4);
        held.buttons.reload = dice.percent(1);
        if dice.percent(2) {
            let weapon = hero.weapons.get(dice.below(hero.weapons.len() as u32) as usize);
            held.slot = weapon.map_or(0, |weapon| weapon.slot);
        }
        if held.buttons.fire && habits.aims {
            let foes = simulation.state().enemies.iter();
            let foes = foes.filter(|it| it.is_active() && it.faction != hero.faction);
            let offsets =
                foes.map(|foe| foe.position - hero.position).filter(|it| it.is_within(SIGHT));
            // Mostly the nearest, but that may be the one that can't be hurt.
            let target = offsets.min_by_key(|it| it.length_squared() << dice.below(4));
            held.aim = target.map_or(Vec2::ZERO, nearest_of_eight);
        }
    }
}

fn nearest_of_eight(offset: Vec2) -> Vec2 {
    let unit = offset.with_length(Fx::from_int(13)) / 10;
    Vec2::from_ints(unit.x.round(), unit.y.round())
}
