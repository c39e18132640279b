//! Everything that reaches the simulation from outside.

use serde::{Deserialize, Serialize};

use crate::{EntityId, Kind, Value, Vec2, choice};

/// Players are numbered from 0 to one less than this.
pub const MAX_PLAYERS: u8 = 64;

/// A stick. Each part of a movement counts up to ±1; of an aim, only the direction counts.
pub type Axis = Vec2;

choice! {
    /// Something that a player holds down.
    pub enum Button {
        Jump = "jump",
        Fire = "fire",
        Sprint = "sprint",
        Reload = "reload",
        Melee = "melee",
    }
}

/// Which buttons are down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Buttons {
    pub jump: bool,
    pub fire: bool,
    pub sprint: bool,
    pub reload: bool,
    pub melee: bool,
}

impl Buttons {
    /// Whether a button is down.
    pub fn get(mut self, button: Button) -> bool {
        *self.place(button)
    }

    /// Presses or releases a button.
    pub fn set(&mut self, button: Button, down: bool) {
        *self.place(button) = down;
    }

    fn place(&mut self, button: Button) -> &mut bool {
        match button {
            Button::Jump => &mut self.jump,
            Button::Fire => &mut self.fire,
            Button::Sprint => &mut self.sprint,
            Button::Reload => &mut self.reload,
            Button::Melee => &mut self.melee,
        }
    }
}

/// A change of input.
// Runs store these by position, so new variants go at the end. `.inputs` files hold their names.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Action {
    /// Adds the player to the game, unless they are in it.
    Join,
    /// Takes the player out of the game.
    Leave,
    /// Tilts the stick that moves the hero.
    Move(Axis),
    /// With no direction, the hero aims the way it is moved.
    Aim(Axis),
    /// Presses a button (`true`), or releases it.
    Button(Button, bool),
    /// Takes the weapon in a slot in hand. 0 asks for nothing.
    Slot(u8),
    /// The debugger's change of a value.
    Set { path: String, value: Value },
    /// Makes an enemy, a pickup, a projectile, a hazard, a platform or a squad.
    Spawn { kind: Kind, definition: String, position: Vec2, velocity: Vec2 },
    /// Gives a modifier to an actor, or takes it away. With no `entity`, it is the acting player.
    Modify { entity: EntityId, modifier: String, remove: bool },
}

/// The actions of one tick.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Batch {
    /// Each with its player's number, applied in order.
    pub actions: Vec<(u8, Action)>,
    /// A number of each client's choosing, which comes back in its snapshots.
    pub sequences: Vec<(u8, u32)>,
}

impl Batch {
    /// A tick on which nobody does anything new.
    pub const EMPTY: Self = Self { actions: Vec::new(), sequences: Vec::new() };

    /// Adds an action after the others.
    pub fn push(&mut self, player: u8, action: Action) {
        self.actions.push((player, action));
    }

    /// Empties it, and keeps its buffers.
    pub fn clear(&mut self) {
        self.actions.clear();
        self.sequences.clear();
    }

    /// Whether it has no actions and no sequence numbers.
    pub fn is_empty(&self) -> bool {
        self.actions.is_empty() && self.sequences.is_empty()
    }
}

impl FromIterator<(u8, Action)> for Batch {
    fn from_iter<I: IntoIterator<Item = (u8, Action)>>(actions: I) -> Self {
        Self { actions: actions.into_iter().collect(), sequences: Vec::new() }
    }
}

/// What one player is holding.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct Held {
    pub movement: Axis,
    pub aim: Axis,
    pub buttons: Buttons,
    pub slot: u8,
}

impl Held {
    /// Follows an action, if it is about something that is held.
    pub fn apply(&mut self, action: &Action) {
        match *action {
            Action::Move(axis) => self.movement = axis,
            Action::Aim(axis) => self.aim = axis,
            Action::Button(button, down) => self.buttons.set(button, down),
            Action::Slot(slot) => self.slot = slot,
            _ => {}
        }
    }

    /// Adds the actions that lead from this to `next`.
    pub fn actions_to(&self, next: &Self, player: u8, batch: &mut Batch) {
        if self.movement != next.movement {
            batch.push(player, Action::Move(next.movement));
        }
        if self.aim != next.aim {
            batch.push(player, Action::Aim(next.aim));
        }
        for &button in Button::ALL {
            if self.buttons.get(button) != next.buttons.get(button) {
                batch.push(player, Action::Button(button, next.buttons.get(button)));
            }
        }
        if self.slot != next.slot {
            batch.push(player, Action::Slot(next.slot));
        }
    }
}
