//! `game.toml`.

use super::{fx, ratio};
use crate::{Fx, Id, Vec2, choice, record};

record! {
    /// What holds for the whole game.
    pub struct Game {
        /// The title.
        name: String = String::new(), [cosmetic];
        /// The game's own version, which saves and bug reports carry.
        version: String = String::new(), [cosmetic];
        /// Steps of the simulation in a second.
        tick_rate: u32 = 60, [unit("Hz"), range(10, 240)];
        /// The size of the camera, which is the logical resolution.
        view: Vec2 = Vec2::from_ints(384, 216), [unit("px"), range(32, 8192)];
        /// Whom the first player plays.
        hero: Id = Id::NONE, [required, refers("heroes")];
        /// Whom further players play, in turn. They play `hero` if this is empty.
        partners: Vec<Id> = Vec::new(), [refers("heroes")];
        /// Where a new game starts.
        first_level: Id = Id::NONE, [required, refers("levels")];
        /// The pull on all that falls, before its own `gravity` factor.
        gravity: Fx = fx(900), [acceleration];
        /// Where a player comes back after a death.
        respawn: Respawn = Respawn::Point;
        /// From a death to the respawn.
        respawn_delay: Fx = ratio(3, 2), [seconds];
        /// How often the players may start the level again after a game over, by pressing fire or jump.
        continues: u32 = 0, [range(0, 1000)];
        /// From the end of a level to the start of the next.
        level_pause: Fx = fx(2), [seconds];
        /// Whether shots hurt their own faction.
        friendly_fire: bool = false;
        /// Conditions that must hold at every tick. `backtick hunt` looks for runs that break them.
        invariants: Vec<String> = Vec::new(), [cosmetic];
    }
}

choice! {
    /// Where a dead player comes back. While another player lives, it is beside that player.
    pub enum Respawn {
        /// At the last respawn point reached. Where the camera can't go back to it, as `in_place`.
        Point = "point",
        /// On the last safe ground in view.
        InPlace = "in_place",
        /// At the last respawn point reached, with the level as it was at its start.
        Reset = "reset",
    }
}
