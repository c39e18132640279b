//! The controls that a player can hold, each of which is a row of the piano roll.

use backtick_sim::{Axis, Button, Fx, Held};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    Move(Direction),
    Button(Button),
    Aim(Direction),
    Slot(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Left,
    Right,
    Up,
    Down,
}

impl Control {
    pub const ALL: [Self; 17] = {
        use Direction::*;
        [
            Self::Move(Left),
            Self::Move(Right),
            Self::Move(Up),
            Self::Move(Down),
            Self::Button(Button::Jump),
            Self::Button(Button::Fire),
            Self::Button(Button::Sprint),
            Self::Button(Button::Reload),
            Self::Button(Button::Melee),
            Self::Aim(Left),
            Self::Aim(Right),
            Self::Aim(Up),
            Self::Aim(Down),
            Self::Slot(1),
            Self::Slot(2),
            Self::Slot(3),
            Self::Slot(4),
        ]
    };

    pub fn name(self) -> String {
        match self {
            Self::Move(direction) => format!("{direction:?}"),
            Self::Button(button) => format!("{button:?}"),
            Self::Aim(direction) => format!("Aim {}", format!("{direction:?}").to_lowercase()),
            Self::Slot(slot) => format!("Slot {slot}"),
        }
    }

    pub fn is_on(self, held: &Held) -> bool {
        match self {
            Self::Move(direction) => direction.is_in(held.movement),
            Self::Button(button) => held.buttons.get(button),
            Self::Aim(direction) => direction.is_in(held.aim),
            Self::Slot(slot) => held.slot == slot,
        }
    }

    pub fn set(self, held: &mut Held, on: bool) {
        if !on && !self.is_on(held) {
            return;
        }
        match self {
            Self::Move(direction) => direction.push(&mut held.movement, on),
            Self::Button(button) => held.buttons.set(button, on),
            Self::Aim(direction) => direction.push(&mut held.aim, on),
            Self::Slot(slot) => held.slot = if on { slot } else { 0 },
        }
    }
}

impl Direction {
    fn is_in(self, axis: Axis) -> bool {
        match self {
            Self::Left => axis.x < Fx::ZERO,
            Self::Right => axis.x > Fx::ZERO,
            Self::Up => axis.y < Fx::ZERO,
            Self::Down => axis.y > Fx::ZERO,
        }
    }

    fn push(self, axis: &mut Axis, on: bool) {
        let amount = if on { Fx::ONE } else { Fx::ZERO };
        match self {
            Self::Left => axis.x = -amount,
            Self::Right => axis.x = amount,
            Self::Up => axis.y = -amount,
            Self::Down => axis.y = amount,
        }
    }
}
