//! Requests to the host's music director.

use crate::state::{MusicKind, MusicRequest, limits};
use crate::systems::World;
use crate::{Cause, EventKind, Fx, Name};

impl World<'_> {
    /// The fades are in seconds: out, and then in.
    pub(super) fn ask_for_music(
        &mut self,
        kind: MusicKind,
        track: Name,
        fades: [Fx; 2],
        cause: Cause,
    ) {
        let [fade_out, fade_in] = fades.map(|seconds| self.clock.ticks(seconds));
        let request = MusicRequest { tick: self.state.tick, kind, track, fade_out, fade_in, cause };
        let requests = &mut self.state.music.requests;
        if requests.len() >= limits::MUSIC_REQUESTS {
            let older = limits::MUSIC_REQUESTS / 2;
            requests.splice(..older, in_force(&requests[..older]));
            requests.drain(..(requests.len() + 1).saturating_sub(limits::MUSIC_REQUESTS));
        }
        requests.push(request);
        self.out.music.push(request);
        self.announce(EventKind::Music, track, cause);
    }

    /// A level's music starts from silence, whatever was queued or pushed.
    pub(in crate::systems) fn begin_music(&mut self) {
        self.state.music.zones.clear();
        if !self.state.music.requests.is_empty() {
            self.ask_for_music(MusicKind::Stop, Name::NONE, [Fx::HALF, Fx::ZERO], Cause::Level);
        }
        if self.level.music.is_some() {
            self.ask_for_music(
                MusicKind::Replace,
                self.level.music.name(),
                [Fx::HALF, Fx::ZERO],
                Cause::Level,
            );
        }
    }

    fn is_latest_track(&self, track: Name) -> bool {
        let sets_track = |it: &&MusicRequest| {
            matches!(it.kind, MusicKind::Replace | MusicKind::Queue | MusicKind::Stop)
        };
        self.state.music.requests.iter().rfind(sets_track).is_some_and(|it| it.track == track)
    }
}

/// Those of `requests` that no later one has undone. A full log keeps these, so that the music goes on.
fn in_force(requests: &[MusicRequest]) -> Vec<MusicRequest> {
    use MusicKind::{LayerOff, LayerOn, Pop, Push, Queue, Replace, Stop};
    let mut kept: Vec<MusicRequest> = Vec::new();
    for &request in requests {
        let is_repeat = |old: &MusicRequest| (old.kind, old.track) == (request.kind, request.track);
        let is_ordinary = |old: &MusicRequest| matches!(old.kind, Replace | Queue);
        match request.kind {
            Stop => kept.clear(),
            Replace if kept.iter().rfind(|old| is_ordinary(old)).is_some_and(is_repeat) => {}
            Replace => {
                kept.retain(|old| !is_ordinary(old));
                kept.push(request);
            }
            Push if kept.iter().any(is_repeat) => {}
            Push | Queue => kept.push(request),
            Pop => {
                let is_named = |track: Name| !request.track.is_some() || track == request.track;
                if let Some(at) = kept.iter().rposition(|it| it.kind == Push && is_named(it.track))
                {
                    kept.remove(at);
                }
            }
            LayerOn | LayerOff => {
                kept.retain(|old| {
                    !matches!(old.kind, LayerOn | LayerOff) || old.track != request.track
                });
                kept.push(request);
            }
        }
    }
    kept
}

pub(super) fn follow_zones(world: &mut World<'_>) {
    let middle = world.state.camera.view().center();
    for (place, zone) in (0..).zip(&world.level.music_zones) {
        let (zones, is_inside) = (&mut world.state.music.zones, zone.area.contains(middle));
        if zones.contains(&place) == is_inside {
            continue;
        }
        zones.retain(|other| *other != place);
        zones.extend(is_inside.then_some(place));
        let (fades, cause) = ([zone.fade_out, zone.fade_in], Cause::Zone(zone.id.name()));
        if is_inside && zone.track.is_some() && !world.is_latest_track(zone.track.name()) {
            world.ask_for_music(MusicKind::Replace, zone.track.name(), fades, cause);
        }
        if zone.layer.is_some() {
            let kind = if is_inside { MusicKind::LayerOn } else { MusicKind::LayerOff };
            world.ask_for_music(kind, zone.layer.name(), fades, cause);
        }
    }
}
