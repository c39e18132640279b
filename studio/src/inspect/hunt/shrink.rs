//! Cuts inputs down to few ticks and few changes that still show a finding.

use std::time::{Duration, Instant};

use backtick_sim::verify::Mode;
use backtick_sim::{Fx, Held, State, Tick, Vec2};

use super::lookout::Sign;
use super::moves::{Moves, Stretch};
use super::subject::Subject;
use super::{Budget, Kind};
use crate::timeline::Progress;

/// The fewest and the most steps that shrinking one finding may take.
const STEPS: (u64, u64) = (300_000, 2_000_000);
/// The least time that shrinking gets after a hunt by the clock.
const LEAST_TIME: Duration = Duration::from_secs(3);
/// What a step that is checked against a clone counts as.
const CLONE_STEPS: u64 = 40;
/// The ticks between the states that a trial may start from.
const CHECKPOINT_TICKS: usize = 64;

/// Ways to hold less.
const RELEASES: [fn(&mut Held); 9] = [
    |held| (held.buttons.melee, held.buttons.reload) = (false, false),
    |held| held.slot = 0,
    |held| (held.buttons.fire, held.aim) = (false, Vec2::ZERO),
    |held| held.aim = Vec2::ZERO,
    |held| held.movement.y = Fx::ZERO,
    |held| held.buttons.jump = false,
    |held| held.buttons.sprint = false,
    |held| held.movement.x = Fx::ZERO,
    |held| *held = Held::default(),
];

/// What shrinking one finding may spend.
pub(super) struct Allowance {
    steps: u64,
    deadline: Option<Instant>,
    progress: Progress,
}

impl Allowance {
    pub fn new(budget: Budget, findings: usize, progress: &Progress) -> Self {
        let (steps, deadline) = match budget {
            Budget::Steps(steps) => (steps / findings.max(1) as u64, None),
            Budget::Time(time) => (STEPS.1, Instant::now().checked_add((time / 4).max(LEAST_TIME))),
        };
        Self { steps: steps.clamp(STEPS.0, STEPS.1), deadline, progress: progress.clone() }
    }
}

struct Shrinker<'a> {
    subject: Subject,
    allowance: &'a Allowance,
    spent: u64,
    key: u64,
    mode: Mode,
    best: Moves,
    /// States along `best`, from tick 0.
    checkpoints: Vec<State>,
}

/// The simplest inputs that it finds for `sign`. None if `moves` don't show it from the start.
pub(super) fn shrink(
    start: &Subject,
    sign: &Sign,
    moves: &Moves,
    allowance: &Allowance,
) -> Option<Moves> {
    if moves.ticks() == 0 {
        return Some(Moves::default());
    }
    let mut shrinker = Shrinker {
        subject: start.clone(),
        allowance,
        spent: 0,
        key: sign.key,
        mode: if sign.kind == Kind::StepClone { Mode::StepClone } else { Mode::None },
        best: Moves::default(),
        checkpoints: vec![start.simulation().state().clone()],
    };
    let (tick, checkpoints) = shrinker.play(moves, 0)?;
    shrinker.best = moves.lasting(tick);
    shrinker.checkpoints.extend(checkpoints);
    shrinker.run();
    Some(shrinker.best)
}

impl Shrinker<'_> {
    fn is_spent(&self) -> bool {
        let Allowance { steps, deadline, progress } = self.allowance;
        let is_late = deadline.is_some_and(|deadline| Instant::now() > deadline);
        self.spent >= *steps || is_late || progress.is_cancelled()
    }

    /// A change of input is worth half a second, and each thing held a little.
    fn cost(&self, moves: &Moves) -> u32 {
        let releases =
            |held: &Held| RELEASES.iter().filter(|it| released(*held, **it) != *held).count();
        let change = self.subject.simulation().tick_rate() / 2;
        moves
            .stretches()
            .iter()
            .map(|(held, ticks)| ticks + change + 4 * releases(held) as u32)
            .sum()
    }

    /// The tick at which `moves` show the sign, played from a checkpoint, and the later checkpoints.
    fn play(&mut self, moves: &Moves, from: usize) -> Option<(Tick, Vec<State>)> {
        self.subject.restore(Ok(self.checkpoints[from].clone())).ok()?;
        let mut checkpoints = Vec::new();
        for held in moves.each_tick().skip(from * CHECKPOINT_TICKS) {
            self.spent += if self.mode == Mode::None { 1 } else { CLONE_STEPS };
            let signs = self.subject.step(held, self.mode);
            let tick = self.subject.simulation().tick();
            if signs.iter().any(|sign| sign.key == self.key) {
                return Some((tick, checkpoints));
            }
            if signs.iter().any(Sign::ends_the_run) {
                break;
            }
            if (tick as usize).is_multiple_of(CHECKPOINT_TICKS) {
                checkpoints.push(self.subject.simulation().state().clone());
            }
        }
        None
    }

    /// Keeps `moves` if they show the sign at less cost. Their last stretch is held for as long as
    /// that could still be so, up to a point.
    fn attempt(&mut self, moves: Moves) -> bool {
        let (cost, rate) = (self.cost(&self.best), self.subject.simulation().tick_rate());
        if self.is_spent() || moves == self.best {
            return false;
        }
        let slack = cost.saturating_sub(self.cost(&moves)).min(4 * rate);
        let moves = moves.lasting(moves.ticks() + slack);
        let shared =
            moves.each_tick().zip(self.best.each_tick()).take_while(|(a, b)| a == b).count();
        let from = (shared / CHECKPOINT_TICKS).min(self.checkpoints.len() - 1);
        let Some((tick, checkpoints)) = self.play(&moves, from) else { return false };
        let moves = moves.lasting(tick);
        let is_better = self.cost(&moves) < cost;
        if is_better {
            self.best = moves;
            self.checkpoints.truncate(from + 1);
            self.checkpoints.extend(checkpoints);
        }
        is_better
    }

    fn run(&mut self) {
        self.hold_one_thing();
        loop {
            let before = self.best.clone();
            for release in RELEASES {
                self.sweep(usize::MAX, &|part| released_in(part, release));
            }
            let longest = self.best.stretches().len().next_power_of_two();
            for width in (0..longest.ilog2()).rev().map(|bits| 1 << bits) {
                self.sweep(width, &|_| Vec::new());
                self.sweep(width + 1, &|part| vec![(part[0].0, total(part))]);
                self.sweep(width + 1, &|part| vec![(part[part.len() - 1].0, total(part))]);
            }
            for release in RELEASES {
                self.sweep(1, &|part| released_in(part, release));
            }
            for divisor in [2, 4, 16] {
                self.sweep(1, &|part| vec![(part[0].0, part[0].1 - part[0].1.div_ceil(divisor))]);
            }
            if self.best == before || self.is_spent() {
                break;
            }
        }
    }

    /// Many findings need no more than waiting, or going one way.
    fn hold_one_thing(&mut self) {
        for (x, fire) in [(0, false), (1, false), (-1, false), (0, true), (1, true), (-1, true)] {
            let mut held = Held { movement: Vec2::from_ints(x, 0), ..Held::default() };
            held.buttons.fire = fire;
            self.attempt(Moves::from_iter([(held, self.best.ticks())]));
        }
    }

    /// Tries `edit` on each run of `width` stretches. It goes from the end, where a trial is short
    /// and a change has the least to upset.
    fn sweep(&mut self, width: usize, edit: &dyn Fn(&[Stretch]) -> Vec<Stretch>) {
        let mut end = self.best.stretches().len();
        while end > 0 && !self.is_spent() {
            let (stretches, start) = (self.best.stretches(), end.saturating_sub(width));
            let edited = [&stretches[..start], &edit(&stretches[start..end]), &stretches[end..]];
            let has_shrunk = self.attempt(edited.concat().into_iter().collect());
            let next = if has_shrunk { start + 1 } else { end.saturating_sub(width.div_ceil(2)) };
            end = if start == 0 && !has_shrunk { 0 } else { next.min(self.best.stretches().len()) };
        }
    }
}

fn total(stretches: &[Stretch]) -> Tick {
    stretches.iter().map(|(_, ticks)| ticks).sum()
}

fn released(mut held: Held, release: fn(&mut Held)) -> Held {
    release(&mut held);
    held
}

fn released_in(stretches: &[Stretch], release: fn(&mut Held)) -> Vec<Stretch> {
    stretches.iter().map(|(held, ticks)| (released(*held, release), *ticks)).collect()
}
