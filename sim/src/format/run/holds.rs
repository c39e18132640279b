//! What the players of a run hold, going by its actions.

use std::collections::BTreeSet;

use super::Run;
use crate::{Action, Batch, Held, Tick};

/// Whether an action is about what a player holds.
pub(in crate::format) fn is_hold(action: &Action) -> bool {
    matches!(action, Action::Move(_) | Action::Aim(_) | Action::Button(..) | Action::Slot(_))
}

#[doc(hidden)]
impl Run {
    /// The players that it starts with or that act in it, in order.
    pub fn players(&self) -> Vec<u8> {
        let actions = self.batches(self.ticks()).flat_map(|(_, batch)| &batch.actions);
        let mut players: BTreeSet<_> = actions.map(|(player, _)| *player).collect();
        players.extend(0..self.config().players);
        players.into_iter().collect()
    }

    /// What a player holds at the first tick, and after each tick that changes it. A button that is
    /// pressed and released within a tick shows as held for that tick.
    pub fn held(&self, player: u8) -> Vec<(Tick, Held)> {
        let mut held = self.held_at_start(player);
        let mut changes = vec![(self.first_tick(), held)];
        for (tick, batch) in self.batches(self.ticks()) {
            let shown = with_taps(held, batch, player);
            actions_of(player, batch).for_each(|action| held.apply(action));
            changes.pop_if(|(at, _)| *at == tick);
            for change in [(tick, shown), (tick + 1, held)] {
                if self.has(change.0) && changes.last().is_none_or(|(_, last)| *last != change.1) {
                    changes.push(change);
                }
            }
        }
        changes
    }

    /// What a player holds at the first tick: nothing, unless it starts from a save.
    pub fn held_at_start(&self, player: u8) -> Held {
        let start = self.starts_from_save().then(|| self.start().ok()).flatten();
        start.map(|simulation| simulation.state().input.held(player)).unwrap_or_default()
    }

    pub(super) fn held_after(&self, player: u8, tick: Tick) -> Held {
        let mut held = self.held_at_start(player);
        let actions = self.batches(0..=tick).flat_map(|(_, batch)| actions_of(player, batch));
        actions.for_each(|action| held.apply(action));
        held
    }
}

/// What a player holds after a batch, with the buttons that it only taps counted as down.
pub(super) fn with_taps(mut held: Held, batch: &Batch, player: u8) -> Held {
    let presses = actions_of(player, batch).filter(|it| matches!(it, Action::Button(_, true)));
    actions_of(player, batch).chain(presses).for_each(|action| held.apply(action));
    held
}

fn actions_of(player: u8, batch: &Batch) -> impl Iterator<Item = &Action> {
    batch.actions.iter().filter(move |(who, _)| *who == player).map(|(_, action)| action)
}
