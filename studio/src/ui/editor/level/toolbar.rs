//! The row of tools over the canvas, and the choices for Play From Here.

use eframe::egui::{Align, DragValue, Layout, Popup, PopupCloseBehavior, ScrollArea, Ui};

use super::LevelEditor;
use crate::ui::editor::{Aid, Bench, LevelEdit, Tool};
use crate::ui::{Icon, theme, widgets};

impl LevelEditor {
    pub(super) fn toolbar(&mut self, ui: &mut Ui, bench: &mut Bench<'_>) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            let mut button = |ui: &mut Ui, icon, on, edit: LevelEdit| {
                widgets::command_button(ui, bench.view, bench.commands, icon, on, edit)
            };
            for (tool, _, icon, _) in Tool::ALL.into_iter().filter(|(tool, ..)| *tool != Tool::Play)
            {
                if tool == Tool::Brush {
                    ui.separator();
                }
                button(ui, icon, self.tool == tool, LevelEdit::Tool(tool));
            }
            ui.separator();
            for (icon, edit) in [
                (Icon::FlipX, LevelEdit::FlipX),
                (Icon::FlipY, LevelEdit::FlipY),
                (Icon::Turn, LevelEdit::Turn),
            ] {
                button(ui, icon, false, edit);
            }
            ui.separator();
            for (aid, _, icon, _) in Aid::ALL {
                button(ui, icon, self.has(aid), LevelEdit::Toggle(aid));
            }
            button(ui, Icon::Fit, false, LevelEdit::ZoomToFit);
            ui.add_space((ui.available_size_before_wrap().x - 140.0).max(4.0));
            ui.allocate_ui_with_layout(
                [136.0, 22.0].into(),
                Layout::right_to_left(Align::Center),
                |ui| self.play_buttons(ui, bench),
            );
        });
    }

    fn play_buttons(&mut self, ui: &mut Ui, bench: &mut Bench<'_>) {
        let is_altered = self.play != backtick_sim::Config::default();
        let options = widgets::icon_toggle(
            ui,
            Icon::Down,
            "Loadout, boss phase and invincibility",
            is_altered,
        );
        Popup::menu(&options)
            .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
            .show(|ui| self.play_options(ui, bench));
        let fill = theme::GOOD.gamma_multiply(if self.tool == Tool::Play { 0.55 } else { 0.25 });
        let play = ui.add(eframe::egui::Button::new("Play from here").fill(fill));
        if play.on_hover_text("Then click a place. Or point at one, and press P.").clicked() {
            bench.commands.push(LevelEdit::Tool(Tool::Play));
        }
    }

    fn play_options(&mut self, ui: &mut Ui, bench: &Bench<'_>) {
        ui.set_min_width(190.0);
        ui.checkbox(&mut self.play.invincible, "Invincible");
        let phases = bench
            .view
            .project
            .definitions
            .enemies
            .iter()
            .map(|(_, enemy)| enemy.phases.len())
            .max()
            .unwrap_or(0);
        ui.horizontal(|ui| {
            ui.label("Bosses start in phase");
            let mut phase = self.play.boss_phase + 1;
            ui.add_enabled(
                phases > 1,
                DragValue::new(&mut phase).range(1..=phases.max(1)).speed(0.05),
            )
            .accessible_name("Boss phase");
            self.play.boss_phase = phase - 1;
        });
        widgets::section(
            ui,
            if self.play.loadout.is_empty() { "LOADOUT: THE HERO'S OWN" } else { "LOADOUT" },
        );
        ScrollArea::vertical().max_height(260.0).show(ui, |ui| {
            for weapon in bench.sources.ids("weapons") {
                let mut is_carried = self.play.loadout.iter().any(|id| id == weapon);
                if ui.checkbox(&mut is_carried, weapon).changed() {
                    self.play.loadout.retain(|id| id != weapon);
                    self.play.loadout.extend(is_carried.then(|| weapon.to_owned()));
                }
            }
        });
    }
}
