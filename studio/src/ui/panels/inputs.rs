//! A run's actions as the timeline and the piano roll draw them. A run that grows is read only once.

use std::collections::BTreeMap;

use backtick_sim::format::Run;
use backtick_sim::{Action, Held, Tick};

use super::flags::Flags;
use crate::ui::Control;

#[derive(Default)]
pub struct Inputs {
    /// The last tick that has been read, and its prefix.
    read_to: Option<(Tick, u64)>,
    /// Each player, with their controls once somebody has asked for those.
    players: BTreeMap<u8, Option<Controls>>,
    /// Each value that the debugger set, in words.
    sets: Vec<(Tick, String)>,
}

/// What one player holds through a run, as a flag for each of [`Control::ALL`].
struct Controls {
    flags: Flags,
    read_to: Tick,
    held: Held,
}

impl Inputs {
    /// Catches up with `run`. Call it before the other methods in each frame.
    pub fn read(&mut self, run: &Run) {
        let kept =
            self.read_to.filter(|&(tick, prefix)| run.has(tick) && run.prefix(tick) == prefix);
        if kept.is_none() {
            let players = (0..run.config().players.max(1)).map(|player| (player, None)).collect();
            *self = Self { players, ..Self::default() };
        }
        let from = kept.map_or(run.first_tick(), |(tick, _)| tick) + 1;
        for (tick, batch) in run.batches(from..=run.last_tick()) {
            for (player, action) in &batch.actions {
                self.players.entry(*player).or_default();
                if let Action::Set { path, value } = action {
                    self.sets.push((tick, format!("{path} = {value}")));
                }
            }
        }
        self.read_to = Some((run.last_tick(), run.prefix(run.last_tick())));
    }

    pub fn players(&self) -> Vec<u8> {
        self.players.keys().copied().collect()
    }

    pub fn sets(&self) -> &[(Tick, String)] {
        &self.sets
    }

    pub fn held_by(&mut self, run: &Run, player: u8) -> Option<&Flags> {
        let controls = self.players.get_mut(&player)?;
        let controls = controls.get_or_insert_with(|| Controls::at_start(run, player));
        controls.read(run, player);
        Some(&controls.flags)
    }
}

impl Controls {
    fn at_start(run: &Run, player: u8) -> Self {
        let (mut flags, held) = (Flags::default(), run.held_at_start(player));
        flags.push(run.first_tick(), flags_of(&held));
        Self { flags, read_to: run.first_tick(), held }
    }

    fn read(&mut self, run: &Run, player: u8) {
        for (tick, batch) in run.batches(self.read_to + 1..=run.last_tick()) {
            let mut tapped = Held::default();
            for (_, action) in batch.actions.iter().filter(|(who, _)| *who == player) {
                self.held.apply(action);
                if matches!(action, Action::Button(_, true)) {
                    tapped.apply(action);
                }
            }
            // A button that is pressed and let go within a tick shows as held for that tick.
            let after = flags_of(&self.held);
            self.flags.push(tick, after | flags_of(&tapped));
            self.flags.push(tick + 1, after);
        }
        self.read_to = run.last_tick();
    }
}

fn flags_of(held: &Held) -> u32 {
    Control::ALL.iter().rev().fold(0, |bits, control| bits << 1 | u32::from(control.is_on(held)))
}
