//! The lists in the music panel: what plays and waits, the requests, and the voices.

use backtick_player::audio::{Play, Score, Segment, Voice, Voices, Waiting};
use backtick_sim::Cause;
use backtick_sim::state::{MusicKind, MusicRequest};
use eframe::egui::{Label, ProgressBar, RichText, Ui};

use super::{colour, seconds};
use crate::inspect;
use crate::ui::command::Transport;
use crate::ui::{Commands, View, theme, widgets};

/// Requests before and after the playhead.
const SHOWN_REQUESTS: usize = 16;
const SHOWN_DROPS: usize = 24;

/// Such as `push boss, by encounter gate`.
pub(super) fn describe(view: &View<'_>, request: &MusicRequest) -> String {
    let name = view.simulation.definitions().text(request.track).unwrap_or_default();
    let what = match request.kind {
        MusicKind::LayerOn => format!("{name} on"),
        MusicKind::LayerOff => format!("{name} off"),
        kind => format!("{kind} {name}"),
    };
    let now = view.simulation.tick();
    let in_this_level = now.saturating_sub(view.simulation.state().level.time)..=now;
    let agent = match request.cause {
        // A rule goes by its place in its own level, which may not be the one on show.
        Cause::Rule(_) if !in_this_level.contains(&request.tick) => "a rule".to_owned(),
        cause => inspect::agent(view.simulation, cause),
    };
    format!("{}, by {agent}", what.trim_end())
}

pub(super) fn playing(ui: &mut Ui, view: &View<'_>, score: &Score, commands: &mut Commands) {
    widgets::section(ui, "PLAYING");
    if score.sounding(seconds(view)).next().is_none() {
        ui.weak("Silence");
    }
    score.sounding(seconds(view)).for_each(|play| track(ui, view, play, commands));
}

pub(super) fn stack_and_queue(
    ui: &mut Ui,
    view: &View<'_>,
    score: &Score,
    commands: &mut Commands,
) {
    waiting(ui, view, "PRIORITY STACK", &mut score.stack.iter().rev(), commands);
    waiting(ui, view, "QUEUE", &mut score.queue.iter(), commands);
}

fn track(ui: &mut Ui, view: &View<'_>, play: &Play, commands: &mut Commands) {
    let now = seconds(view);
    let ((segment, position), colour) = (play.place(now), colour(view, &play.track));
    let length = play.lengths.of(segment);
    let segment = match segment {
        Segment::Intro => "intro",
        Segment::Loop => "loop",
        Segment::Outro => "outro",
    };
    ui.horizontal(|ui| {
        ui.label(RichText::new(&play.track).color(colour).strong());
        ui.add(
            Label::new(format!(
                "{segment} {position:.1} of {length:.1} s, at {:.0}%",
                play.gain(now) * 100.0
            ))
            .truncate(),
        );
    });
    ui.add(ProgressBar::new((position / length.max(1e-6)) as f32).desired_height(4.0).fill(colour))
        .accessible_name("Place in the segment");
    ui.horizontal_wrapped(|ui| {
        origin(ui, view, play.request, commands);
        for (name, layer) in &play.layers {
            let gain = layer.gain(now);
            widgets::badge(
                ui,
                &format!("{name} {:.0}%", gain * 100.0),
                if gain > 0.0 { colour } else { theme::WEAK },
            );
        }
    });
}

fn waiting(
    ui: &mut Ui,
    view: &View<'_>,
    title: &str,
    tracks: &mut dyn ExactSizeIterator<Item = &Waiting>,
    commands: &mut Commands,
) {
    widgets::section(ui, title);
    if tracks.len() == 0 {
        ui.weak("Empty");
    }
    for (place, waiting) in (1..).zip(tracks) {
        ui.horizontal(|ui| {
            ui.colored_label(colour(view, &waiting.track), format!("{place}. {}", waiting.track));
            origin(ui, view, waiting.request, commands);
        });
    }
}

/// A link to the request at this place in the state's log.
fn origin(ui: &mut Ui, view: &View<'_>, index: usize, commands: &mut Commands) {
    if let Some(request) = view.simulation.state().music.requests.get(index) {
        let link = ui.link(format!("{} at tick {}", request.kind, request.tick));
        if link.on_hover_text(describe(view, request)).clicked() {
            commands.push(Transport::Seek(request.tick));
        }
    }
}

pub(super) fn requests(
    ui: &mut Ui,
    view: &View<'_>,
    requests: &[MusicRequest],
    commands: &mut Commands,
) {
    widgets::section(ui, "REQUESTS");
    if requests.is_empty() {
        ui.weak("None. Give the level a music track.");
    }
    let next = requests.partition_point(|request| request.tick <= view.simulation.tick());
    for (index, request) in requests
        .iter()
        .enumerate()
        .take(next + SHOWN_REQUESTS)
        .skip(next.saturating_sub(SHOWN_REQUESTS))
        .rev()
    {
        ui.horizontal(|ui| {
            widgets::tick_link(ui, request.tick, commands);
            let text = RichText::new(describe(view, request)).color(if index < next {
                theme::TEXT
            } else {
                theme::WEAK
            });
            ui.add(Label::new(text).truncate());
        });
    }
}

pub(super) fn voices(ui: &mut Ui, view: &View<'_>, voices: &Voices, commands: &mut Commands) {
    widgets::section(
        ui,
        if view.audio.borrow().has_device() { "VOICES" } else { "VOICES (NO AUDIO DEVICE)" },
    );
    if voices.playing().is_empty() {
        ui.weak("None");
    }
    let mut row = |ui: &mut Ui, voice: &Voice, detail: String| {
        ui.horizontal(|ui| {
            widgets::tick_link(ui, voice.tick, commands);
            ui.label(&voice.cue);
            ui.add(Label::new(RichText::new(detail).color(theme::WEAK)).truncate());
        });
    };
    voices.playing().iter().rev().for_each(|voice| {
        row(ui, voice, format!("{} bus, priority {}", voice.bus, voice.priority))
    });
    widgets::section(ui, "DROPPED");
    if voices.dropped().next().is_none() {
        ui.weak("None lately");
    }
    voices
        .dropped()
        .take(SHOWN_DROPS)
        .for_each(|(voice, reason)| row(ui, voice, reason.to_string()));
}
