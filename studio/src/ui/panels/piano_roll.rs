//! The piano roll: a row for each control, where inputs are painted, inserted and deleted.

use std::ops::RangeInclusive;

use backtick_sim::format::MAX_TICKS;
use backtick_sim::{Held, Tick};
use eframe::egui::{
    Button, Color32, ComboBox, CursorIcon, Label, PointerButton, Rect, Stroke, StrokeKind, Ui,
};

use super::flags::Flags;
use super::inputs::Inputs;
use crate::ui::command::{Commands, Edit, InputEdit, Run};
use crate::ui::{Control, Icon, Lane, View, lanes, theme, widgets};

const ROW_HEIGHT: f32 = 13.0;
/// From this width on, each tick is drawn as a cell.
const CELL_WIDTH: f32 = 5.0;
const CLOSE_UP_TICKS: f64 = 90.0;

#[derive(Default)]
pub struct PianoRoll {
    player: u8,
    /// The row and the tick at which the pointer went down.
    stroke: Option<(String, Tick)>,
    selected: Option<RangeInclusive<Tick>>,
    /// What was held on each tick that was copied.
    copied: Vec<Held>,
}

/// The colour of the control at `index` in [`Control::ALL`].
pub fn colour(index: usize) -> Color32 {
    match Control::ALL[index] {
        Control::Move(_) => theme::ACCENT,
        Control::Button(_) => theme::series(index - 3),
        Control::Aim(_) => theme::series(7),
        Control::Slot(_) => theme::series(9),
    }
}

impl PianoRoll {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        inputs: &mut Inputs,
        view: &View<'_>,
        commands: &mut Commands,
    ) {
        inputs.read(view.run());
        let players = inputs.players();
        if !players.contains(&self.player) {
            self.player = 0;
        }
        self.selected
            .take_if(|ticks| *ticks.end() > view.last_tick() || view.session.is_unplayed());
        ui.horizontal(|ui| self.tools(ui, &players, view, commands));
        let Some(flags) = inputs.held_by(view.run(), self.player) else { return };
        lanes::show(ui, "Piano roll", view, commands, &mut |lanes, commands| {
            let columns = flags.columns(lanes.scale());
            let selector = lanes.editable_lane("Select", ROW_HEIGHT);
            if let Some((ticks, is_done)) = self.drag(&selector, "Select", view) {
                let again = is_done && selector.response.double_clicked();
                self.selected = (!again).then(|| {
                    *ticks.start().min(&view.last_tick())..=*ticks.end().min(&view.last_tick())
                });
            }
            self.shade(&selector, 0.7);
            for (bit, control) in Control::ALL.into_iter().enumerate() {
                let lane = lanes.editable_lane(&control.name(), ROW_HEIGHT);
                if lane.is_visible() {
                    columns.paint(
                        &lane,
                        bit,
                        lane.rect.y_range().shrink(1.0),
                        colour(bit).gamma_multiply(0.8),
                    );
                    self.shade(&lane, 0.16);
                    cells(&lane);
                    self.paint(&lane, bit, flags, view, commands);
                }
            }
        });
    }

    fn tools(&mut self, ui: &mut Ui, players: &[u8], view: &View<'_>, commands: &mut Commands) {
        let choice = ComboBox::from_id_salt("player")
            .width(92.0)
            .selected_text(format!("Player {}", self.player));
        let choice = choice.show_ui(ui, |ui| {
            players.iter().for_each(|&player| {
                drop(ui.selectable_value(&mut self.player, player, format!("Player {player}")))
            });
        });
        choice.response.accessible_name("Whose inputs");
        widgets::command_button(ui, view, commands, Icon::Undo, false, Edit::Undo);
        widgets::command_button(ui, view, commands, Icon::Redo, false, Edit::Redo);
        if widgets::icon_button(ui, Icon::Search, "Zoom in on the playhead").clicked() {
            view.axis.show(f64::from(view.playhead()) - CLOSE_UP_TICKS / 2.0, CLOSE_UP_TICKS);
        }
        let next = view.playhead() + 1;
        let ticks = self.selected.clone().unwrap_or(next..=next);
        let count = ticks.end() - ticks.start() + 1;
        let amount = if count == 1 { "1 tick".to_owned() } else { format!("{count} ticks") };
        if ui.button(format!("Insert {amount}")).clicked() {
            commands.push(Run::EditInputs(InputEdit::Insert { at: *ticks.start(), count }));
        }
        if ui
            .add_enabled(*ticks.end() <= view.last_tick(), Button::new(format!("Delete {amount}")))
            .clicked()
        {
            commands.push(Run::EditInputs(InputEdit::Delete(ticks.clone())));
            self.selected = None;
        }
        self.clipboard(ui, ticks.clone(), view, commands);
        if self.selected.is_none() {
            ui.add(
                Label::new(widgets::hint(
                    "Drag in a row to paint or erase. Ctrl and the wheel zoom.",
                ))
                .truncate(),
            );
        } else {
            ui.weak(format!("Ticks {} to {}", ticks.start(), ticks.end()));
            self.selected
                .take_if(|_| widgets::icon_button(ui, Icon::Close, "Select nothing").clicked());
        }
    }

    fn clipboard(
        &mut self,
        ui: &mut Ui,
        ticks: RangeInclusive<Tick>,
        view: &View<'_>,
        commands: &mut Commands,
    ) {
        let (player, at) = (self.player, *ticks.start());
        let mut overwrite =
            |held| commands.push(Run::EditInputs(InputEdit::Overwrite { player, at, held }));
        let button = |ui: &mut Ui, is_enabled, label, advice| {
            let button = ui.add_enabled(is_enabled, Button::new(label));
            button.on_hover_text(advice).on_disabled_hover_text(advice).clicked()
        };
        let has_selection = self.selected.is_some();
        if button(ui, has_selection, "Clear", "Hold nothing on the selected ticks") {
            overwrite(ticks.clone().map(|_| Held::default()).collect());
        }
        if button(ui, has_selection, "Copy", "Copy this player's inputs on the selected ticks") {
            let changes = view.run().held(player);
            let held_on =
                |tick| changes[..changes.partition_point(|(from, _)| *from <= tick)].last();
            self.copied = ticks.filter_map(held_on).map(|(_, held)| *held).collect();
        }
        let advice = "Write the copied inputs from the selection on, or else after the playhead";
        if button(ui, !self.copied.is_empty(), "Paste", advice) {
            overwrite(self.copied.clone());
        }
    }

    /// A stroke that starts on a held tick erases. It is one edit, made when the pointer is let go.
    fn paint(
        &mut self,
        lane: &Lane,
        bit: usize,
        flags: &Flags,
        view: &View<'_>,
        commands: &mut Commands,
    ) {
        let control = Control::ALL[bit];
        let anchor = self.stroke.as_ref().map(|(_, tick)| *tick);
        let outline = |rect: Rect| {
            lane.painter.rect_stroke(rect, 0.0, Stroke::new(1.0, theme::STRONG), StrokeKind::Inside)
        };
        let Some((ticks, is_done)) = self.drag(lane, &control.name(), view) else {
            if let Some(pointer) = lane.response.hover_pos() {
                let tick = editable_tick(lane, pointer.x, view);
                outline(lane.span_rect(tick, tick));
                lane.response
                    .clone()
                    .on_hover_cursor(CursorIcon::Cell)
                    .on_hover_text_at_pointer(format!("Tick {tick}"));
            }
            return;
        };
        let anchor = anchor.unwrap_or(*ticks.start());
        let on = anchor > view.last_tick() || flags.at(anchor) >> bit & 1 == 0;
        let rect = lane.span_rect(*ticks.start(), *ticks.end());
        lane.painter.rect_filled(rect, 0.0, if on { colour(bit) } else { theme::WELL });
        outline(rect);
        if is_done {
            commands.push(Run::EditInputs(InputEdit::Paint {
                player: self.player,
                ticks,
                control,
                on,
            }));
        }
    }

    /// The ticks that the pointer has been dragged over in the row `name`, and whether it was let go.
    fn drag(
        &mut self,
        lane: &Lane,
        name: &str,
        view: &View<'_>,
    ) -> Option<(RangeInclusive<Tick>, bool)> {
        let response = &lane.response;
        let is_held = response.is_pointer_button_down_on()
            && response.ctx.input(|input| input.pointer.primary_down());
        let is_done = response.clicked() || response.drag_stopped_by(PointerButton::Primary);
        let Some(pointer) = response.interact_pointer_pos().filter(|_| is_held || is_done) else {
            self.stroke.take_if(|(row, _)| row == name);
            return None;
        };
        let origin = response.ctx.input(|input| input.pointer.press_origin()).unwrap_or(pointer);
        let anchor = self
            .stroke
            .get_or_insert_with(|| (name.to_owned(), editable_tick(lane, origin.x, view)))
            .1;
        self.stroke.take_if(|_| is_done);
        let tick = editable_tick(lane, pointer.x, view);
        Some((anchor.min(tick)..=anchor.max(tick), is_done))
    }

    fn shade(&self, lane: &Lane, strength: f32) {
        if let Some(ticks) = &self.selected {
            lane.painter.rect_filled(
                lane.span_rect(*ticks.start(), *ticks.end()),
                0.0,
                theme::ACCENT.gamma_multiply(strength),
            );
        }
    }
}

/// The first tick has no inputs, and painting past the end makes the run longer.
fn editable_tick(lane: &Lane, x: f32, view: &View<'_>) -> Tick {
    (lane.scale.time_at(lane.scale.x.clamp(x)).round() as Tick)
        .max(view.run().first_tick() + 1)
        .min(MAX_TICKS)
}

fn cells(lane: &Lane) {
    if lane.scale.tick_width() >= CELL_WIDTH {
        let edges =
            lane.scale.ticks().map(|tick| (tick, lane.span_rect(tick, tick).left().round()));
        lane.bars(&mut edges.map(|(tick, x)| {
            let colour = if tick % 10 == 0 { theme::HOVER } else { theme::PANEL };
            (Rect::from_x_y_ranges(x..=x + 1.0, lane.rect.y_range()), colour)
        }));
    }
}
