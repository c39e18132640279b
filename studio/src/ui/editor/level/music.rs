//! The music along the level: each change of track or layer, its fades, and a way to hear it.

use std::f32::consts::FRAC_PI_2;

use backtick_sim::Id;
use backtick_sim::definitions::MusicZone;
use eframe::egui::{Align, Color32, Rect, ScrollArea, Sense, Shape, Stroke, Ui, pos2, vec2};

use super::LevelEditor;
use crate::project::edit::preview::{MusicChange, RuleMusic, music_changes, rule_music};
use crate::ui::editor::{Bench, Editing};
use crate::ui::{Icon, theme, widgets};

const FADES_WIDTH: f32 = 110.0;

fn name(track: &Id) -> &str {
    if track.is_some() { track.as_str() } else { "silence" }
}

fn colour(track: &Id, bench: &Bench<'_>) -> Color32 {
    let mut tracks = bench.view.project.assets.presentation().music.keys();
    tracks.position(|id| id == track.as_str()).map_or(theme::WEAK, theme::series)
}

impl LevelEditor {
    pub fn music(&self, ui: &mut Ui, bench: &mut Bench<'_>) {
        let (level, changes) = (&self.file.level, music_changes(&self.file.level));
        let by_rules = rule_music(level);
        if changes.is_empty() && by_rules.is_empty() && level.music.is_none() {
            return widgets::empty(
                ui,
                "No music",
                "Choose the level's track under Level, and drag out music zones under Markers.",
            );
        }
        self.strip(ui, &changes, bench);
        ScrollArea::vertical().id_salt("music").auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            let mut opening = MusicZone::default();
            (opening.fade_out, opening.fade_in) = Default::default();
            self.change_row(
                ui,
                ("At the start", "music"),
                (&Id::NONE, &level.music),
                &opening,
                bench,
            );
            for MusicChange { zone, from, to } in &changes {
                let (path, zone) = (format!("music_zones[{zone}]"), &level.music_zones[*zone]);
                let title = if zone.id.is_some() {
                    format!("In {}", zone.id)
                } else {
                    format!("At {} px", zone.area.min.x.round())
                };
                self.change_row(ui, (&title, &path), (from, to), zone, bench);
            }
            for RuleMusic { title, path, from, zone } in &by_rules {
                self.change_row(ui, (title, path), (from, &zone.track), zone, bench);
            }
        });
    }

    /// The level from left to right, coloured by what plays there.
    fn strip(&self, ui: &mut Ui, changes: &[MusicChange], bench: &Bench<'_>) {
        let (strip, _) = ui.allocate_exact_size(vec2(ui.available_width(), 22.0), Sense::hover());
        let (level, painter) = (&self.file.level, ui.painter_at(strip));
        let length = self.file.area(self.file.block()).size().x.to_f32();
        let x = |world: backtick_sim::Fx| strip.left() + world.to_f32() / length * strip.width();
        let band = |rect: Rect, text: &str, colour: Color32| {
            painter.rect_filled(rect, 2.0, theme::PANEL.lerp_to_gamma(colour, 0.35));
            widgets::cell(
                &painter,
                rect.shrink2(vec2(4.0, 0.0)),
                Align::Min,
                text,
                theme::small_font(),
                theme::STRONG,
            );
        };
        band(strip, name(&level.music), colour(&level.music, bench));
        for change in changes.iter().filter(|change| change.from != change.to) {
            band(
                strip.with_min_x(x(level.music_zones[change.zone].area.min.x)),
                name(&change.to),
                colour(&change.to, bench),
            );
        }
        for zone in level.music_zones.iter().filter(|zone| zone.layer.is_some()) {
            band(
                Rect::from_x_y_ranges(
                    x(zone.area.min.x)..=x(zone.area.max.x),
                    strip.shrink(3.0).y_range(),
                ),
                &format!("+ {}", zone.layer),
                theme::NOW,
            );
        }
    }

    fn change_row(
        &self,
        ui: &mut Ui,
        (title, path): (&str, &str),
        (from, to): (&Id, &Id),
        zone: &MusicZone,
        bench: &mut Bench<'_>,
    ) {
        let (fade_out, fade_in) = (zone.fade_out.to_f32(), zone.fade_in.to_f32());
        let text = match (from == to, zone.layer.is_some()) {
            (true, true) => format!(
                "{} gains {} over {} s, and loses it over {} s",
                name(to),
                zone.layer,
                zone.fade_in,
                zone.fade_out
            ),
            (true, false) => format!("{} goes on", name(to)),
            _ if from.is_none() => name(to).to_owned(),
            _ if to.is_none() => format!("{from} fades out over {} s", zone.fade_out),
            _ => format!(
                "{} → {}, out over {} s and in over {} s",
                name(from),
                name(to),
                zone.fade_out,
                zone.fade_in
            ),
        };
        let row = widgets::row(ui, &format!("{title}: {text}"), false);
        let (titles, rest) =
            row.rect.shrink2(vec2(6.0, 0.0)).split_left_right_at_x(row.rect.left() + 190.0);
        let (words, rest) = rest.split_left_right_at_x(rest.right() - FADES_WIDTH - 56.0);
        widgets::cell(ui.painter(), titles, Align::Min, title, theme::body_font(), theme::TEXT);
        widgets::cell(ui.painter(), words, Align::Min, &text, theme::body_font(), theme::WEAK);
        let plot = rest.with_max_x(rest.left() + FADES_WIDTH).shrink(3.0);
        let curve = |gain: &dyn Fn(f32) -> f32, colour| {
            let at = |step: u8| f32::from(step) / 24.0;
            let point = |step| {
                pos2(
                    plot.left() + at(step) * plot.width(),
                    plot.bottom()
                        - gain(at(step) * 1.25 * fade_out.max(fade_in).max(0.1)) * plot.height(),
                )
            };
            ui.painter().add(Shape::line((0..=24).map(point).collect(), Stroke::new(1.5, colour)));
        };
        let turn = |seconds: f32, fade: f32| (seconds / fade.max(0.001)).min(1.0) * FRAC_PI_2;
        if from.is_some() {
            curve(
                &|seconds| if from == to { 1.0 } else { turn(seconds, fade_out).cos() },
                colour(from, bench),
            );
        }
        if to.is_some() && (from != to || zone.layer.is_some()) {
            curve(
                &|seconds| turn(seconds, fade_in).sin(),
                if from == to { theme::NOW } else { colour(to, bench) },
            );
        }
        let (mut buttons, view) = (widgets::over(ui, row.rect, Align::Max), bench.view);
        buttons.spacing_mut().item_spacing.x = 0.0;
        if widgets::icon_button(&mut buttons, Icon::Stop, "Stop listening").clicked() {
            view.audio.borrow_mut().stop_preview();
        }
        if widgets::icon_button(&mut buttons, Icon::Sound, &format!("Listen: {title}")).clicked() {
            let from = Some(from.as_str()).filter(|_| from.is_some() && from != to);
            view.audio.borrow_mut().preview_music(
                &view.project.assets,
                from,
                to.as_str(),
                fade_out.into(),
                fade_in.into(),
            );
        }
        if row.clicked() {
            bench
                .commands
                .push(Editing::Open { file: self.file.file.clone(), path: path.to_owned() });
        }
    }
}
