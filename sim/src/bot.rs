//! Players that play themselves. They are outside the simulation: their actions are recorded like
//! anyone's, so changing how they think changes no run.

use crate::definitions::{Locomotion, Material};
use crate::hash::scramble;
use crate::state::Player;
use crate::{Action, Batch, Fx, Held, MAX_PLAYERS, Name, Simulation, Vec2};

/// Decisions in a second. Between them a bot costs nothing.
const THOUGHTS: u32 = 12;
/// How far off a bot notices an enemy.
const SIGHT: Fx = Fx::from_int(200);

/// How far ahead the ground must be safe for a bot to jump for no reason.
const LEAP_TILES: i32 = 8;

/// Seeded bots for players 0 and up. Each heads right, jumps what is in its way, shoots at the
/// nearest enemy, and tries the other way when it is stuck. All but the first turn sooner and for
/// longer, so that a crowd spreads over the level.
#[derive(Clone, Debug)]
pub struct Bots(Vec<Bot>);

#[derive(Clone, Debug, Default)]
struct Bot {
    seed: u32,
    draws: u32,
    roams: bool,
    /// -1 or 1.
    heading: i32,
    /// The furthest that it has got along its heading, and how many thoughts ago that was.
    furthest: Fx,
    stuck_thoughts: u32,
    /// Until it heads right again.
    detour_thoughts: u32,
}

impl Bots {
    /// At most [`MAX_PLAYERS`] of them.
    pub fn new(seed: u64, count: u8) -> Self {
        let seed = scramble((seed >> 32) as u32, seed as u32);
        let bot = |number: u8| Bot {
            seed: scramble(seed, number.into()),
            roams: number > 0,
            heading: 1,
            ..Bot::default()
        };
        Self((0..count.min(MAX_PLAYERS)).map(bot).collect())
    }

    /// Adds their actions for the next tick. A bot whose player is absent joins.
    pub fn act(&mut self, simulation: &Simulation, batch: &mut Batch) {
        let (state, period) = (simulation.state(), (simulation.tick_rate() / THOUGHTS).max(1));
        for (bot, number) in self.0.iter_mut().zip(0_u8..) {
            // They take turns, so that no one tick bears the cost of them all.
            let is_turn = state.tick % period == u32::from(number) % period;
            match state.players.get(number.into()) {
                None if is_turn || state.tick == 0 => batch.push(number, Action::Join),
                Some(player) if is_turn => {
                    let held = state.input.held(number);
                    held.actions_to(&bot.think(simulation, player, held), number, batch);
                }
                _ => {}
            }
        }
    }
}

impl Bot {
    fn below(&mut self, bound: u32) -> u32 {
        self.draws = self.draws.wrapping_add(1);
        ((u64::from(scramble(self.seed, self.draws)) * u64::from(bound)) >> 32) as u32
    }

    fn think(&mut self, simulation: &Simulation, player: &Player, mut held: Held) -> Held {
        self.choose_heading(player);
        let hero = simulation.definitions().heroes.get(player.definition);
        let target = nearest_foe(simulation, player);
        if hero.is_some_and(|hero| hero.movement.mode == Locomotion::Fly) {
            self.fly(simulation, player, target, &mut held);
        } else {
            self.walk(simulation, player, &mut held);
        }
        held.aim = target.map_or(Vec2::ZERO, nearest_of_eight);
        // Letting go now and then works single shots and charges, and continues after a game over.
        held.buttons.fire = !held.buttons.fire || self.below(12) != 0;
        held
    }

    fn choose_heading(&mut self, player: &Player) {
        let progress = player.position.x * self.heading;
        self.stuck_thoughts += 1;
        if progress > self.furthest || !player.is_alive() {
            (self.furthest, self.stuck_thoughts) = (progress, 0);
        }
        self.detour_thoughts = self.detour_thoughts.saturating_sub(1);
        let patience = if self.roams { THOUGHTS / 2 + self.seed % THOUGHTS } else { 2 * THOUGHTS };
        if self.stuck_thoughts > patience || (self.heading < 0 && self.detour_thoughts == 0) {
            let goes_far = self.roams || self.below(8) == 0;
            let longest = if goes_far { 20 * THOUGHTS } else { 2 * THOUGHTS };
            (self.heading, self.detour_thoughts) = (-self.heading, 2 + self.below(longest));
            (self.furthest, self.stuck_thoughts) = (Fx::MIN, 0);
        }
    }

    fn walk(&mut self, simulation: &Simulation, player: &Player, held: &mut Held) {
        let (terrain, bounds) = (simulation.terrain(), player.bounds());
        let ahead = terrain
            .tile_of(player.position.x + (player.size.x.half() + Fx::from_int(4)) * self.heading);
        let floor = terrain.tile_of(bounds.max.y + Fx::ONE);
        let is_open = |material| matches!(material, Material::Empty | Material::Water);
        let is_deadly = |column| {
            let mut below = (floor - 1..floor + 4).map(|row| terrain.material(column, row));
            below.find(|it| !is_open(*it)).is_none_or(|it| it == Material::Hazard)
        };
        let is_barred = player.footing.wall != 0 || is_deadly(ahead);
        let may_hop = !(1..LEAP_TILES).any(|tiles| is_deadly(ahead + tiles * self.heading));
        let can_climb =
            terrain.material_at(player.position) == Material::Ladder || player.footing.climbing;

        let climbs = can_climb && (player.footing.climbing || self.stuck_thoughts > 2);
        held.movement =
            if climbs { Vec2::from_ints(0, -1) } else { Vec2::from_ints(self.heading, 0) };
        held.buttons.jump = if held.buttons.jump {
            player.velocity.y < Fx::ZERO
        } else {
            !climbs
                && (player.footing.wet
                    || (player.grounded && (is_barred || (may_hop && self.below(24) == 0))))
        };
    }

    fn fly(
        &mut self,
        simulation: &Simulation,
        player: &Player,
        target: Option<Vec2>,
        held: &mut Held,
    ) {
        if self.below(4) != 0 {
            return;
        }
        let view = simulation.state().camera.view();
        let is_back = player.position.x < view.center().x - view.size().x / 4;
        let x = if is_back { 1 } else { self.below(3) as i32 - 1 };
        let y = match target {
            Some(offset) if self.below(3) != 0 => (offset.y / 8).round().signum(),
            _ => self.below(3) as i32 - 1,
        };
        held.movement = Vec2::from_ints(
            if self.stuck_thoughts == 0 && self.below(2) == 0 { self.heading } else { x },
            y,
        );
    }
}

/// Where the nearest enemy of another faction is, seen from the player.
fn nearest_foe(simulation: &Simulation, player: &Player) -> Option<Vec2> {
    let is_foe = |faction: Name| faction != player.faction;
    let foes = simulation
        .state()
        .enemies
        .iter()
        .filter(|enemy| is_foe(enemy.faction) && enemy.is_active());
    let offsets = foes.map(|enemy| enemy.position - player.position);
    offsets.min_by_key(|offset| offset.length_squared()).filter(|offset| offset.is_within(SIGHT))
}

fn nearest_of_eight(offset: Vec2) -> Vec2 {
    let part = |own: Fx, other: Fx| if own.abs() * 5 > other.abs() * 2 { own.sign() } else { 0 };
    Vec2::from_ints(part(offset.x, offset.y), part(offset.y, offset.x))
}
