//! The Why panel: the last change of a value, and the chain of its causes as links.

use backtick_sim::Tick;
use backtick_sim::reflect::Path;
use eframe::egui::{RichText, ScrollArea, Ui};

use super::Debug;
use super::inquiry::Inquiry;
use crate::inspect::{self, Stamp, Why};
use crate::ui::command::{Ask, Commands, Transport, Window};
use crate::ui::{Panel, View, theme, widgets};

#[derive(Default)]
pub struct WhyPanel {
    /// The question stays as it was put, so that following a link leaves the answer on show.
    question: Option<(Path, Tick)>,
    inquiry: Inquiry<(Path, Stamp), Option<Why>>,
}

impl WhyPanel {
    pub fn ask(&mut self, path: &Path, tick: Tick, commands: &mut Commands) {
        self.question = Some((path.clone(), tick));
        commands.push(Window::Show(Panel::Why));
    }

    pub fn show(&mut self, ui: &mut Ui, view: &View<'_>, commands: &mut Commands) {
        let Some((path, tick)) = self.question.clone() else {
            return widgets::empty(ui, "Why is it so?", "Right-click a value and choose Why?");
        };
        let (tape, asked, stamp) =
            (view.tape.clone(), path.clone(), Stamp::at(view.tape.run(), tick));
        self.inquiry.ask(view, (path.clone(), stamp), "Finding the cause", move |worker| {
            inspect::why(&tape, &asked, stamp.tick, &worker.progress)
        });
        self.inquiry.poll();
        ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
            ui.label(RichText::new(path.to_string()).strong());
            self.inquiry.show_status(ui);
            match self.inquiry.answer().filter(|_| self.inquiry.is_settled()) {
                Some(Some(why)) => {
                    answer(ui, why, commands);
                    if ui.button("The change before this").clicked() {
                        self.question = Some((path, why.tick - 1));
                    }
                }
                Some(None) => {
                    drop(ui.weak(format!("It does not change up to tick {}.", stamp.tick)))
                }
                None => self
                    .inquiry
                    .failure()
                    .into_iter()
                    .for_each(|failure| widgets::banner(ui, failure, theme::ERROR)),
            }
        });
    }
}

fn answer(ui: &mut Ui, why: &Why, commands: &mut Commands) {
    ui.horizontal_wrapped(|ui| {
        let change = inspect::transition(&why.before, &why.after);
        ui.label(RichText::new(change).monospace().color(theme::NOW));
        ui.weak("at");
        widgets::tick_link(ui, why.tick, commands);
        ui.weak("in");
        if ui
            .link(why.phase.name())
            .on_hover_text("Step through this tick, phase by phase")
            .clicked()
        {
            commands.push(Debug::ShowPhase(why.tick, why.phase));
        }
    });
    for cause in &why.causes {
        ui.horizontal_wrapped(|ui| {
            ui.weak("←");
            if cause.tick != why.tick {
                ui.weak(format!("tick {}", cause.tick));
            }
            if ui.link(&cause.text).on_hover_text(format!("Go to tick {}", cause.tick)).clicked() {
                commands.push(Transport::Seek(cause.tick));
                cause
                    .entity
                    .iter()
                    .for_each(|entity| commands.push(Ask::Select(Some(entity.clone()))));
            }
        });
    }
}
