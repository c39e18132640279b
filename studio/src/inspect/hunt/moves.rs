//! The first player's inputs, as stretches of ticks in which the same is held.

use backtick_sim::{Held, Tick};

pub(super) type Stretch = (Held, Tick);

/// No stretch is empty, and none holds the same as the one before.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Moves(Vec<Stretch>);

impl Moves {
    pub fn push(&mut self, held: Held, ticks: Tick) {
        match self.0.last_mut() {
            Some((last, count)) if *last == held => *count += ticks,
            _ if ticks > 0 => self.0.push((held, ticks)),
            _ => {}
        }
    }

    pub fn stretches(&self) -> &[Stretch] {
        &self.0
    }

    pub fn ticks(&self) -> Tick {
        self.0.iter().map(|(_, ticks)| ticks).sum()
    }

    /// What is held at each tick.
    pub fn each_tick(&self) -> impl Iterator<Item = Held> {
        self.0.iter().flat_map(|(held, ticks)| std::iter::repeat_n(*held, *ticks as usize))
    }

    /// Cut short, or with the last stretch held for longer.
    pub fn lasting(&self, ticks: Tick) -> Self {
        let last = (self.0.last().map(|(held, _)| *held).unwrap_or_default(), Tick::MAX);
        let mut left = ticks;
        let fit = |(held, ticks): Stretch| {
            let taken = ticks.min(left);
            left -= taken;
            (held, taken)
        };
        self.0.iter().copied().chain([last]).map(fit).collect()
    }
}

impl FromIterator<Stretch> for Moves {
    fn from_iter<I: IntoIterator<Item = Stretch>>(stretches: I) -> Self {
        let mut moves = Self::default();
        stretches.into_iter().for_each(|(held, ticks)| moves.push(held, ticks));
        moves
    }
}
