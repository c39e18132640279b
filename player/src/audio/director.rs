//! The music director: a pure function from the log of requests to a [`Score`].

use std::collections::{BTreeMap, VecDeque};

use backtick_sim::state::{MusicKind, MusicRequest};
use backtick_sim::{Definitions, Simulation, Tick};

use super::{Envelope, Lengths, Play, Score, Waiting};
use crate::Assets;
use crate::presentation::Layer;

/// How quickly the track underneath comes back when a pushed one runs out by itself.
const RETURN_SECONDS: f64 = 0.25;

/// A music request, with its times in seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Cueing<'a> {
    pub time: f64,
    pub change: Change<'a>,
    pub fade_out: f64,
    pub fade_in: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Change<'a> {
    Queue(&'a str),
    Replace(&'a str),
    Push(&'a str),
    /// Names the track to take off the stack, or is empty for the top one.
    Pop(&'a str),
    Stop,
    Layer {
        name: &'a str,
        on: bool,
    },
}

impl Score {
    /// The music of a run at its present tick. A request's index is its place in the state's log.
    pub fn of(assets: &Assets, simulation: &Simulation) -> Self {
        let (requests, definitions) =
            (&simulation.state().music.requests, simulation.definitions());
        Self::of_requests(assets, definitions, requests, simulation.tick_rate(), simulation.tick())
    }

    /// The same for any log of requests, in order of time.
    #[warn(clippy::wildcard_enum_match_arm, reason = "each kind of request needs its change")]
    pub fn of_requests(
        assets: &Assets,
        definitions: &Definitions,
        requests: &[MusicRequest],
        tick_rate: u32,
        tick: Tick,
    ) -> Self {
        let seconds = |ticks: u32| f64::from(ticks) / f64::from(tick_rate);
        let cueing = |request: &MusicRequest| {
            let name = definitions.text(request.track).unwrap_or_default();
            let change = match request.kind {
                MusicKind::Queue => Change::Queue(name),
                MusicKind::Replace => Change::Replace(name),
                MusicKind::Push => Change::Push(name),
                MusicKind::Pop => Change::Pop(name),
                MusicKind::Stop => Change::Stop,
                MusicKind::LayerOn => Change::Layer { name, on: true },
                MusicKind::LayerOff => Change::Layer { name, on: false },
                // No layer has this name, so nothing changes.
                _ => Change::Layer { name: "", on: false },
            };
            Cueing {
                time: seconds(request.tick),
                change,
                fade_out: seconds(request.fade_out),
                fade_in: seconds(request.fade_in),
            }
        };
        direct(&requests.iter().map(cueing).collect::<Vec<_>>(), assets, seconds(tick))
    }
}

/// Follows `requests`, which are in order of time, and reports the queue and stack as they are at `now`.
pub(super) fn direct(requests: &[Cueing<'_>], assets: &Assets, now: f64) -> Score {
    let mut director = Director {
        assets,
        plays: Vec::new(),
        base: None,
        pushed: Vec::new(),
        queue: VecDeque::new(),
        layers: BTreeMap::new(),
    };
    for (index, request) in
        requests.iter().enumerate().take_while(|(_, request)| request.time <= now)
    {
        director.advance(request.time);
        director.obey(index, request);
    }
    director.advance(now);
    let queue = director.queue.iter().cloned().collect();
    let stack =
        director.base.iter().chain(&director.pushed).map(|deck| deck.asked.clone()).collect();
    director.advance(f64::MAX);
    Score { plays: director.plays, queue, stack }
}

/// A track that has a place on the stack, heard or held.
struct Deck {
    asked: Waiting,
    /// Its latest play; none if it has waited under another from the start.
    play: Option<usize>,
}

struct Director<'a> {
    assets: &'a Assets,
    plays: Vec<Play>,
    base: Option<Deck>,
    pushed: Vec<Deck>,
    queue: VecDeque<Waiting>,
    /// Layers that have been switched, by name.
    layers: BTreeMap<String, bool>,
}

impl Director<'_> {
    fn obey(&mut self, index: usize, request: &Cueing<'_>) {
        let asked = |track: &str| Waiting { track: track.to_owned(), request: index };
        match request.change {
            Change::Queue(track) => self.enqueue(asked(track), request),
            Change::Replace(track) => self.replace(asked(track), request),
            Change::Push(track) => self.push(asked(track), request),
            Change::Pop(track) => self.pop(track, index, request),
            Change::Stop => self.stop(request),
            Change::Layer { name, on } => self.switch_layer(name, on, request),
        }
    }

    /// Moves on from every track that runs out by `time`.
    fn advance(&mut self, time: f64) {
        while let Some(play) = self.heard() {
            let (end, request) = (self.plays[play].natural_end(), self.plays[play].request);
            if end > time {
                return;
            }
            if self.pushed.pop().is_some() {
                self.resume(request, end, RETURN_SECONDS);
            } else {
                self.base = self.queue.pop_front().map(|asked| Deck { asked, play: None });
                self.resume(
                    self.base.as_ref().map_or(request, |deck| deck.asked.request),
                    end,
                    0.0,
                );
            }
        }
    }

    fn heard(&self) -> Option<usize> {
        self.pushed.last().or(self.base.as_ref())?.play
    }

    fn enqueue(&mut self, asked: Waiting, request: &Cueing<'_>) {
        if self.base.is_some() {
            self.queue.push_back(asked);
            self.make_way(request.time);
        } else {
            self.start_base(asked, request);
        }
    }

    /// Lets the ordinary track leave its loop if another is waiting.
    fn make_way(&mut self, time: f64) {
        if let Some(play) =
            self.heard().filter(|_| self.pushed.is_empty() && !self.queue.is_empty())
        {
            let play = &mut self.plays[play];
            play.exit = play.exit.min(play.lengths.next_exit(time - play.origin));
        }
    }

    fn replace(&mut self, asked: Waiting, request: &Cueing<'_>) {
        self.queue.clear();
        if let Some(base) = self.base.as_ref().filter(|base| base.asked.track == asked.track) {
            // Walking back into a zone must not restart its music.
            let Some(play) = base.play.map(|play| &mut self.plays[play]) else { return };
            if play.lengths.looped > 0.0 && request.time.min(play.cut) < play.origin + play.exit {
                play.exit = f64::INFINITY;
                return;
            }
        }
        if self.pushed.is_empty() {
            self.fade_all(request);
        }
        self.start_base(asked, request);
    }

    fn start_base(&mut self, asked: Waiting, request: &Cueing<'_>) {
        let index = asked.request;
        self.base = Some(Deck { asked, play: None });
        if self.pushed.is_empty() {
            self.resume(index, request.time, request.fade_in);
        }
    }

    fn push(&mut self, asked: Waiting, request: &Cueing<'_>) {
        if self.pushed.iter().any(|deck| deck.asked.track == asked.track) {
            return;
        }
        let index = asked.request;
        self.fade_all(request);
        self.pushed.push(Deck { asked, play: None });
        self.resume(index, request.time, request.fade_in);
    }

    fn pop(&mut self, track: &str, index: usize, request: &Cueing<'_>) {
        let Some(depth) =
            self.pushed.iter().rposition(|deck| track.is_empty() || deck.asked.track == track)
        else {
            return;
        };
        self.pushed.remove(depth);
        if depth == self.pushed.len() {
            self.fade_all(request);
            self.resume(index, request.time, request.fade_in);
        }
    }

    fn stop(&mut self, request: &Cueing<'_>) {
        match self.heard().map(|play| &mut self.plays[play]) {
            Some(play) if request.fade_out <= 0.0 && play.lengths.outro > 0.0 => {
                play.exit = play.exit.min(request.time - play.origin);
            }
            _ => self.fade_all(request),
        }
        self.base = None;
        self.pushed.clear();
        self.queue.clear();
        self.layers.clear();
    }

    fn switch_layer(&mut self, name: &str, on: bool, request: &Cueing<'_>) {
        self.layers.insert(name.to_owned(), on);
        let (seconds, gain) = if on { (request.fade_in, 1.0) } else { (request.fade_out, 0.0) };
        for play in self.plays.iter_mut().filter(|play| play.sounds_at(request.time)) {
            if let Some(layer) = play.layers.get_mut(name) {
                layer.fade(request.time, seconds, gain);
            }
        }
    }

    /// Tracks already on their way out start again from their present level, which keeps the total power steady.
    fn fade_all(&mut self, request: &Cueing<'_>) {
        for play in self.plays.iter_mut().filter(|play| play.sounds_at(request.time)) {
            play.envelope.fade(request.time, request.fade_out, 0.0);
            play.cut = request.time + request.fade_out;
        }
    }

    /// Makes the top of the stack heard, from wherever it was held.
    fn resume(&mut self, request: usize, time: f64, fade_in: f64) {
        let Some(deck) = self.pushed.last().or(self.base.as_ref()) else { return };
        let index = match deck.play {
            Some(fading) if self.plays[fading].sounds_at(time) => fading,
            held => {
                let mut play = self.begin(&deck.asked.track, request, time);
                if let Some(held) = held.map(|held| &self.plays[held]) {
                    play.origin = time - (held.end() - held.origin);
                    play.exit = held.exit;
                }
                self.plays.push(play);
                self.plays.len() - 1
            }
        };
        self.plays[index].cut = f64::INFINITY;
        self.plays[index].envelope.fade(time, fade_in, 1.0);
        if let Some(deck) = self.pushed.last_mut().or(self.base.as_mut()) {
            deck.play = Some(index);
        }
        self.make_way(time);
    }

    fn begin(&self, track: &str, request: usize, time: f64) -> Play {
        let definition = self.assets.presentation().music.get(track);
        let [intro, looped, outro] = definition
            .map_or([0.0; 3], |track| track.files().map(|file| self.assets.seconds(file)));
        let lengths = Lengths { intro, looped, outro };
        let layer = |(name, layer): (&String, &Layer)| {
            let on = self.layers.get(name).copied().unwrap_or(layer.on);
            (name.clone(), Envelope::steady(f64::from(u8::from(on))))
        };
        Play {
            track: track.to_owned(),
            request,
            start: time,
            envelope: Envelope::steady(0.0),
            layers: definition.into_iter().flat_map(|track| &track.layers).map(layer).collect(),
            lengths,
            origin: time,
            exit: if lengths.looped > 0.0 { f64::INFINITY } else { lengths.intro },
            cut: f64::INFINITY,
        }
    }
}
