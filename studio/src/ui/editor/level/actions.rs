//! The commands of the level editor, which menus, keys and buttons all send.

use backtick_sim::{Config, Rect, Vec2};
use eframe::egui::{Button, Event, Key, Modifiers, Popup, Ui};

use super::{Clipboard, LevelEditor, Side};
use crate::project::definition_file;
use crate::project::edit::level::{Cell, Kind, Marker, Outline, Stamp};
use crate::project::edit::{Step, join};
use crate::ui::command::Run;
use crate::ui::editor::{Aid, Bench, Editing, LevelEdit, Tool};

impl LevelEditor {
    pub fn apply(&mut self, edit: LevelEdit, bench: &mut Bench<'_>) {
        let is_dragging = self.stroke.is_some() || self.grab.is_some();
        match edit {
            LevelEdit::Cancel => self.cancel(bench),
            LevelEdit::Toggle(aid) if self.has(aid) => self.aids.retain(|other| *other != aid),
            LevelEdit::Toggle(aid) => self.show_aid(aid),
            // The canvas, which knows its size, works out the scale.
            LevelEdit::ZoomToFit => self
                .viewpoints
                .get_mut(&self.file.id)
                .into_iter()
                .for_each(|viewpoint| viewpoint.scale = 0.0),
            LevelEdit::Zoom(steps) => self
                .viewpoints
                .get_mut(&self.file.id)
                .into_iter()
                .for_each(|viewpoint| viewpoint.zoom(2_f32.powi(steps))),
            _ if is_dragging => {}
            LevelEdit::Tool(tool) => {
                self.finish_path(bench);
                self.take_tool(tool);
            }
            LevelEdit::Finish => self.finish_path(bench),
            LevelEdit::PlayFromHere => self.play_from(self.cursor, bench),
            LevelEdit::PlayFromStart => self.play_from(None, bench),
            LevelEdit::Paste => self.paste(bench),
            LevelEdit::Cut => [LevelEdit::Copy, LevelEdit::Delete]
                .into_iter()
                .for_each(|edit| self.apply(edit, bench)),
            _ if self.tool.is_for_tiles() => self.edit_tiles(edit, bench),
            _ => self.edit_markers(edit, bench),
        }
    }

    /// The keys that are not in the list of commands, because they mean something only here and now.
    pub(super) fn listen(&mut self, ui: &Ui, bench: &mut Bench<'_>) {
        let is_free =
            ui.memory(|memory| memory.focused().is_none() && memory.top_modal_layer().is_none());
        if !bench.view.editing || !is_free || Popup::is_any_open(ui.ctx()) {
            return;
        }
        let far = if self.tool.is_for_tiles() { 8 } else { self.file.tile_size() };
        let nudge = |x, y, modifiers: &Modifiers| {
            if modifiers.shift {
                LevelEdit::Nudge(x * far, y * far)
            } else {
                LevelEdit::Nudge(x, y)
            }
        };
        let edit = |event: &Event| match event {
            Event::Cut => Some(LevelEdit::Cut),
            Event::Copy => Some(LevelEdit::Copy),
            Event::Paste(_) => Some(LevelEdit::Paste),
            Event::Key { key, pressed: true, modifiers, .. } => match key {
                Key::Enter => Some(LevelEdit::Finish),
                Key::Backspace => Some(LevelEdit::Delete),
                Key::ArrowLeft => Some(nudge(-1, 0, modifiers)),
                Key::ArrowRight => Some(nudge(1, 0, modifiers)),
                Key::ArrowUp => Some(nudge(0, -1, modifiers)),
                Key::ArrowDown => Some(nudge(0, 1, modifiers)),
                _ => None,
            },
            _ => None,
        };
        for edit in ui.input(|input| Vec::from_iter(input.events.iter().filter_map(edit))) {
            if matches!(edit, LevelEdit::Cut | LevelEdit::Copy) {
                // The system passes a paste on only while its own clipboard holds something.
                ui.ctx().copy_text(format!("A selection from the level {}", self.file.id));
            }
            bench.commands.push(edit);
        }
    }

    pub(super) fn take_tool(&mut self, tool: Tool) {
        self.tool = tool;
        if tool.is_for_tiles() {
            (self.side, self.selected) = (Side::Tiles, Vec::new());
        } else if tool != Tool::Play {
            (self.side, self.block) = (Side::Markers, None);
            self.show_aid(Aid::Markers);
        }
    }

    fn cancel(&mut self, bench: &Bench<'_>) {
        if self.grab.take().is_some() {
            self.lay_out(None, bench.view);
        } else if self.cancel_stroke() || self.trail.pop().is_some() {
            self.trail.clear();
        } else if matches!(self.tool, Tool::Place | Tool::Link | Tool::Play) {
            self.take_tool(Tool::Select);
        } else {
            (self.block, self.selected, self.rule) = (None, Vec::new(), None);
        }
    }

    fn edit_tiles(&mut self, edit: LevelEdit, bench: &mut Bench<'_>) {
        let (label, change): (_, fn(&Stamp) -> Stamp) = match (edit, self.block) {
            (LevelEdit::SelectAll, _) => {
                return (self.block, self.tool) = (Some(self.file.block()), Tool::Marquee);
            }
            (LevelEdit::Copy, Some(block)) => {
                return self.clipboard = Clipboard::Tiles(self.copy_tiles(block));
            }
            (LevelEdit::Duplicate, Some(block)) => {
                return self.shift_block(
                    "Duplicate tiles",
                    Cell::new(block.size.x, 0),
                    true,
                    bench,
                );
            }
            (LevelEdit::Nudge(x, y), Some(_)) => {
                return self.shift_block("Move tiles", Cell::new(x, y), false, bench);
            }
            (LevelEdit::Nudge(x, y), None) => return self.pan(x, y),
            (LevelEdit::Delete, _) => {
                return self.edit_block("Erase tiles", bench, &|easel, block| {
                    easel.rectangle(&Stamp::eraser(), block);
                    block
                });
            }
            (LevelEdit::FlipX, _) => ("Flip tiles", Stamp::flipped_x),
            (LevelEdit::FlipY, _) => ("Flip tiles", Stamp::flipped_y),
            (LevelEdit::Turn, _) => ("Turn tiles", Stamp::turned),
            _ => return,
        };
        if self.tool == Tool::Marquee {
            self.edit_block(label, bench, &|easel, block| easel.transform(block, change));
        } else {
            self.brush = change(&self.brush);
        }
    }

    fn shift_block(&mut self, label: &str, by: Cell, keep: bool, bench: &mut Bench<'_>) {
        self.edit_block(label, bench, &|easel, block| {
            easel.shift(block, by, keep);
            block.moved(by)
        });
    }

    fn pan(&mut self, x: i32, y: i32) {
        if let Some(viewpoint) = self.viewpoints.get_mut(&self.file.id) {
            viewpoint.centre += eframe::egui::vec2(x as f32, y as f32) * 48.0 / viewpoint.scale;
        }
    }

    fn edit_markers(&mut self, edit: LevelEdit, bench: &mut Bench<'_>) {
        let mut arrangement = self.file.arrange();
        let label = match edit {
            LevelEdit::SelectAll => {
                return self.selected =
                    self.markers.iter().map(|marker| marker.path.clone()).collect();
            }
            LevelEdit::Nudge(x, y) if self.selected.is_empty() => return self.pan(x, y),
            _ if self.selected.is_empty() => return,
            LevelEdit::Copy => {
                return self.clipboard = Clipboard::Markers(arrangement.copy(self.selection()));
            }
            LevelEdit::Duplicate => {
                self.selected = arrangement.paste(
                    &arrangement.copy(self.selection()),
                    Vec2::from_ints(self.file.tile_size() * 2, 0),
                );
                "Duplicate markers"
            }
            LevelEdit::Delete => {
                arrangement.delete(&std::mem::take(&mut self.selected));
                "Delete markers"
            }
            LevelEdit::Nudge(x, y) => {
                self.selected
                    .iter()
                    .for_each(|path| arrangement.shift(path, Vec2::from_ints(x, y)));
                "Move markers"
            }
            LevelEdit::FlipX => {
                let has_facing = |marker: &&Marker| {
                    matches!(marker.kind, Kind::Spawn | Kind::Squad | Kind::Wave | Kind::Spawner)
                };
                for marker in self.selection().filter(has_facing) {
                    let facing = if marker.faces_left { "right" } else { "left" };
                    arrangement.set(
                        &join(&marker.path, "facing"),
                        backtick_sim::Value::Text(facing.to_owned()),
                    );
                }
                "Turn markers round"
            }
            _ => return,
        };
        bench.change(label, arrangement.into_change());
    }

    /// Tiles become the brush. Markers go to the pointer.
    fn paste(&mut self, bench: &mut Bench<'_>) {
        match &self.clipboard {
            Clipboard::Empty => {}
            Clipboard::Tiles(stamp) => {
                (self.brush, self.block) = (stamp.clone(), None);
                self.take_tool(Tool::Brush);
            }
            Clipboard::Markers(copied) => {
                let Some((first, _)) = copied.first() else { return };
                let middle = copied
                    .iter()
                    .map(|(marker, _)| marker.bounds())
                    .fold(first.bounds(), Rect::union)
                    .center();
                let by = self.snapped_move(first, self.cursor.unwrap_or(middle) - middle, false);
                let mut arrangement = self.file.arrange();
                let pasted = arrangement.paste(copied, by);
                bench.change("Paste markers", arrangement.into_change());
                self.take_tool(Tool::Select);
                self.selected = pasted;
            }
        }
    }

    /// Starts an ordinary run on this level, with the edits as they are.
    pub(super) fn play_from(&mut self, start: Option<Vec2>, bench: &mut Bench<'_>) {
        let whole = |at: Vec2| Vec2::from_ints(at.x.round(), at.y.round());
        let start = start.map(|at| whole(self.file.area(self.file.block()).nearest(at)));
        self.play.loadout.retain(|weapon| bench.sources.ids("weapons").any(|id| id == weapon));
        let config = Config { level: Some(self.file.id.clone()), start, ..self.play.clone() };
        bench.commands.push(Run::New { config: Box::new(config), seed: bench.view.run().seed() });
        if self.tool == Tool::Play {
            self.tool = Tool::Select;
        }
    }

    /// The menu of a right click on the canvas.
    pub(super) fn menu(&self, ui: &mut Ui, bench: &mut Bench<'_>) {
        let (has_selection, can_paste) =
            (!self.selected.is_empty(), !matches!(self.clipboard, Clipboard::Empty));
        for (label, edit, is_enabled) in [
            ("Play from here", LevelEdit::PlayFromHere, true),
            ("Copy", LevelEdit::Copy, has_selection),
            ("Paste", LevelEdit::Paste, can_paste),
            ("Duplicate", LevelEdit::Duplicate, has_selection),
            ("Delete", LevelEdit::Delete, has_selection),
        ] {
            if ui.add_enabled(is_enabled, Button::new(label)).clicked() {
                bench.commands.push(edit);
            }
        }
        if let Some((file, id)) = self.placed_definition()
            && ui.button(format!("Edit {id}")).clicked()
        {
            bench.commands.push(Editing::Open { file, path: String::new() });
        }
    }

    /// The file and id of what the one selected marker places.
    pub(super) fn placed_definition(&self) -> Option<(String, &str)> {
        let marker = self.selection().next().filter(|marker| {
            self.selected.len() == 1 && matches!(marker.outline, Outline::Body(_))
        })?;
        let (key, kind) = marker.kind.places()?;
        let path: Vec<Step> = join(&marker.path, key);
        let id = crate::project::edit::lookup(&self.file.value, &path)?.as_str()?;
        Some((definition_file(kind, id), id))
    }
}
