//! What the director decides: which tracks sound when, where in them, and how loud.

use std::collections::BTreeMap;

use super::Envelope;

/// The seconds in each segment of a track; 0 for one that it lacks.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Lengths {
    pub intro: f64,
    pub looped: f64,
    pub outro: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Segment {
    Intro,
    Loop,
    Outro,
}

impl Lengths {
    pub fn of(&self, segment: Segment) -> f64 {
        match segment {
            Segment::Intro => self.intro,
            Segment::Loop => self.looped,
            Segment::Outro => self.outro,
        }
    }

    /// The first place at or after `position` where a pass of the loop ends.
    pub(super) fn next_exit(&self, position: f64) -> f64 {
        if self.looped <= 0.0 {
            return self.intro;
        }
        self.intro + ((position - self.intro) / self.looped).ceil().max(1.0) * self.looped
    }
}

/// One unbroken stretch of a track. Times are seconds of the run.
#[derive(Clone, Debug, PartialEq)]
pub struct Play {
    pub track: String,
    /// The index of the request that started or resumed it.
    pub request: usize,
    pub start: f64,
    pub envelope: Envelope,
    pub layers: BTreeMap<String, Envelope>,
    pub lengths: Lengths,
    /// When the track's beginning was, or would have been had it never been held.
    pub(super) origin: f64,
    /// The position at which it leaves the loop for the outro.
    pub(super) exit: f64,
    /// When a fade has silenced it.
    pub(super) cut: f64,
}

impl Play {
    /// When it falls silent; infinite while it loops.
    pub fn end(&self) -> f64 {
        self.cut.min(self.natural_end())
    }

    pub(super) fn natural_end(&self) -> f64 {
        self.origin + self.exit + self.lengths.outro
    }

    pub fn sounds_at(&self, time: f64) -> bool {
        self.start <= time && time < self.end()
    }

    pub fn gain(&self, time: f64) -> f64 {
        if self.sounds_at(time) { self.envelope.gain(time) } else { 0.0 }
    }

    /// The segment that plays at `time`, and the seconds into it.
    pub fn place(&self, time: f64) -> (Segment, f64) {
        let position = time - self.origin;
        if position >= self.exit {
            (Segment::Outro, position - self.exit)
        } else if position < self.lengths.intro || self.lengths.looped <= 0.0 {
            (Segment::Intro, position)
        } else {
            (Segment::Loop, (position - self.lengths.intro) % self.lengths.looped)
        }
    }
}

/// A track in the queue or on the priority stack.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Waiting {
    pub track: String,
    /// The index of the request that put it there.
    pub request: usize,
}

/// The music of a run up to a moment, and onwards if nothing more is asked.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Score {
    pub plays: Vec<Play>,
    /// What waits at that moment, next first.
    pub queue: Vec<Waiting>,
    /// The priority stack at that moment, from the ordinary track up to the one that is heard.
    pub stack: Vec<Waiting>,
}

impl Score {
    pub fn sounding(&self, time: f64) -> impl Iterator<Item = &Play> {
        self.plays.iter().filter(move |play| play.sounds_at(time))
    }
}
