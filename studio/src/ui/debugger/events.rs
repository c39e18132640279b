//! The Events panel: what happened in the run, filtered by kind, entity and text.

use std::sync::Arc;

use backtick_sim::reflect::Path;
use backtick_sim::{EventKind, Tick};
use eframe::egui::containers::menu::{MenuButton, MenuConfig};
use eframe::egui::{Align, PopupCloseBehavior, ScrollArea, TextEdit, Ui, vec2};

use super::inquiry::{Answering, Inquiry};
use super::{Debug, arrows};
use crate::inspect::{Filter, Log, LogEntry, entity};
use crate::timeline::Tape;
use crate::ui::command::{Ask, Commands, Transport, Window};
use crate::ui::{Panel, View, theme, widgets};

#[derive(Default)]
pub struct Events {
    filter: Filter,
    /// Where the list starts, since a long run has more events than it can hold.
    from: Tick,
    /// The row that the list was last scrolled to, which is the first at or after the playhead.
    followed: Option<usize>,
    log: Listing,
}

/// The events that pass a filter, from a tick on.
pub type Listing = Inquiry<(Filter, Tick), Arc<Log>>;

impl Listing {
    pub fn keep_up(&mut self, view: &View<'_>, filter: &Filter, from: Tick) {
        self.follow(view, view.tape, (filter.clone(), from), "Listing events", |known| {
            let (known, filter) = (known.cloned(), filter.clone());
            move |tape: &Tape, worker: &Answering<_>| {
                let report = |so_far: &Log| worker.publish(Ok(Arc::new(so_far.clone())));
                Log::gather(tape, filter, from, known.as_deref(), &worker.progress, &report)
                    .map(Arc::new)
            }
        });
    }
}

impl Events {
    pub fn filter(&self) -> &Filter {
        &self.filter
    }

    pub fn show_entity(&mut self, entity: &Path, commands: &mut Commands) {
        (self.filter, self.from) =
            (Filter { entity: Some(entity.clone()), ..Filter::default() }, 0);
        commands.push(Window::Show(Panel::Events));
    }

    pub fn show(&mut self, ui: &mut Ui, view: &View<'_>, commands: &mut Commands) {
        self.log.keep_up(view, &self.filter, self.from);
        ui.horizontal(|ui| self.toolbar(ui, view, commands));
        let Some(log) = self.log.answer() else { return };
        if log.entries.is_empty() && self.log.is_settled() {
            return widgets::empty(ui, "No events", "Play some of the run, or loosen the filter.");
        }
        let passed = log.entries.partition_point(|entry| entry.tick < view.playhead());
        let mut list = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0);
        if self.followed != Some(passed)
            && !ui.rect_contains_pointer(ui.available_rect_before_wrap())
        {
            list = list.vertical_scroll_offset(
                (passed as f32 * theme::ROW_HEIGHT - ui.available_height() / 2.0).max(0.0),
            );
        }
        self.followed = Some(passed).filter(|_| !self.log.is_busy());
        ui.spacing_mut().item_spacing.y = 0.0;
        list.show_rows(ui, theme::ROW_HEIGHT, log.entries.len(), |ui, rows| {
            log.entries[rows].iter().for_each(|entry| row(ui, view, entry, commands));
        });
    }

    fn toolbar(&mut self, ui: &mut Ui, view: &View<'_>, commands: &mut Commands) {
        let title = match self.filter.kinds.as_slice() {
            [] => "All kinds".to_owned(),
            [kind] => kind.name().to_owned(),
            kinds => format!("{} kinds", kinds.len()),
        };
        let stays_open = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        MenuButton::new(title)
            .config(stays_open)
            .ui(ui, |ui| kind_menu(ui, &mut self.filter.kinds));
        let selected = view.selection.and_then(entity::owner);
        if let Some(entity) = self.filter.entity.clone().or(selected) {
            let mut is_only = self.filter.entity.is_some();
            ui.toggle_value(&mut is_only, format!("Only {entity}"));
            self.filter.entity = is_only.then_some(entity);
        }
        ui.add(
            TextEdit::singleline(&mut self.filter.text)
                .hint_text("Filter events")
                .desired_width(180.0),
        )
        .accessible_name("Filter events");
        arrows(ui, view, commands, Debug::FindEvent);
        if let Some(log) = self.log.answer() {
            let (first, last) = log.ticks().into_inner();
            ui.weak(format!("{} in ticks {first} to {last}", log.entries.len()));
            if (log.is_full() || self.from > 0) && ui.button("List from the playhead").clicked() {
                self.from = view.playhead();
            }
            if self.from > 0 && ui.button("List from the start").clicked() {
                self.from = 0;
            }
        }
        self.log.show_status(ui);
    }
}

fn kind_menu(ui: &mut Ui, kinds: &mut Vec<EventKind>) {
    if ui.button("Show all kinds").clicked() {
        kinds.clear();
    }
    ScrollArea::vertical().max_height(320.0).show(ui, |ui| {
        for &kind in EventKind::ALL.iter() {
            let mut is_chosen = kinds.contains(&kind);
            if ui.checkbox(&mut is_chosen, kind.name()).changed() {
                kinds.retain(|other| *other != kind);
                kinds.extend(is_chosen.then_some(kind));
            }
        }
    });
}

fn row(ui: &mut Ui, view: &View<'_>, entry: &LogEntry, commands: &mut Commands) {
    let row = widgets::row(
        ui,
        &format!("tick {}: {}", entry.tick, entry.text),
        entry.tick == view.playhead(),
    );
    let mut rest = row.rect.shrink2(vec2(4.0, 0.0));
    let ink = if entry.tick > view.playhead() { theme::WEAK } else { theme::TEXT };
    for (width, align, text, font, colour) in [
        (52.0, Align::Max, entry.tick.to_string().as_str(), theme::number_font(), theme::WEAK),
        (
            84.0,
            Align::Min,
            entry.kind.name(),
            theme::small_font(),
            theme::series(entry.kind as usize),
        ),
        (72.0, Align::Min, entry.phase.name(), theme::small_font(), theme::WEAK),
        (f32::INFINITY, Align::Min, &entry.text, theme::body_font(), ink),
    ] {
        let cell = rest.with_max_x((rest.left() + width).min(rest.right()));
        widgets::cell(ui.painter(), cell, align, text, font, colour);
        rest.min.x = cell.right() + 12.0;
    }
    if row.clicked() {
        commands.push(Transport::Seek(entry.tick));
        entry.entity.iter().for_each(|entity| commands.push(Ask::Select(Some(entity.clone()))));
    }
}
