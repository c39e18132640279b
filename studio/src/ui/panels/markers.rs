//! Markers: named moments with notes. A click goes to one, and opens it for editing.

use eframe::egui::{Align, ScrollArea, TextEdit, Ui, vec2};

use crate::timeline::{Marker, MarkerId};
use crate::ui::command::{Commands, Run, Transport};
use crate::ui::{Icon, View, theme, widgets};

#[derive(Default)]
pub struct Markers {
    open: Option<MarkerId>,
}

impl Markers {
    pub fn show(&mut self, ui: &mut Ui, view: &View<'_>, commands: &mut Commands) {
        let mut markers: Vec<&Marker> = view.timeline.markers().iter().collect();
        markers.sort_by_key(|marker| marker.tick);
        widgets::toolbar(ui, "", |ui| {
            widgets::command_button(ui, view, commands, Icon::Add, false, Run::AddMarker);
            if let Some(open) = markers.iter().find(|marker| Some(marker.id) == self.open)
                && widgets::icon_button(ui, Icon::Trash, "Remove this marker").clicked()
            {
                commands.push(Run::RemoveMarker(open.id));
            }
        });
        if markers.is_empty() {
            ui.label(widgets::hint(
                "Press M to mark this tick, and click the marker to add a note.",
            ));
        }
        ui.spacing_mut().item_spacing.y = 1.0;
        ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
            for marker in markers {
                self.row(ui, marker, view, commands);
            }
        });
    }

    fn row(&mut self, ui: &mut Ui, marker: &Marker, view: &View<'_>, commands: &mut Commands) {
        let is_open = self.open == Some(marker.id);
        let is_here = marker.branch == view.timeline.active().id;
        let row = widgets::row(ui, &format!("{} at tick {}", marker.name, marker.tick), is_open);
        let rect = row.rect.shrink2(vec2(4.0, 0.0));
        let tick = widgets::cell(
            ui.painter(),
            rect,
            Align::Max,
            &marker.tick.to_string(),
            theme::number_font(),
            theme::WEAK,
        );
        let colour = if is_here { theme::TEXT } else { theme::WEAK };
        widgets::cell(
            ui.painter(),
            rect.with_max_x(tick.left() - 4.0),
            Align::Min,
            &marker.name,
            theme::body_font(),
            colour,
        );
        if row.clicked() {
            self.open = Some(marker.id);
            if !is_here {
                commands.push(Run::Switch(marker.branch));
            }
            commands.push(Transport::Seek(marker.tick));
        }
        let branch = view.timeline.branch(marker.branch).map_or("", |branch| &branch.name);
        row.on_hover_text(format!("On branch {branch}\n{}", marker.note).trim_end());
        if is_open {
            let (mut name, mut note) = (marker.name.clone(), marker.note.clone());
            let named = widgets::search_field(ui, &mut name, "Marker name");
            let notes = TextEdit::multiline(&mut note)
                .hint_text("Note")
                .desired_rows(2)
                .desired_width(f32::INFINITY);
            if named.changed() | ui.add(notes).accessible_name("Marker note").changed() {
                commands.push(Run::EditMarker { id: marker.id, name, note });
            }
        }
    }
}
