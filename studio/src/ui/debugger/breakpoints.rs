//! Conditions that pause play. They are kept from one start of the studio to the next.

use backtick_sim::{Simulation, Tick, Value};
use eframe::egui::{Label, RichText, ScrollArea, Ui};

use super::kept_as;
use crate::inspect::Target;
use crate::query::Facts;
use crate::ui::{Icon, View, widgets};

const KEY: &str = "breakpoints";

#[derive(Default)]
pub struct Breakpoints {
    list: Vec<Breakpoint>,
    /// The tick that the readings were taken at, and its state hash.
    read_at: Option<(Tick, u64)>,
}

struct Breakpoint {
    text: String,
    is_on: bool,
    target: Target,
    reading: Option<Value>,
}

impl Breakpoints {
    pub fn load(&mut self, view: &View<'_>) {
        let kept: Vec<(String, bool)> = view.recall(&kept_as(KEY, view)).unwrap_or_default();
        *self = Self::default();
        kept.into_iter().for_each(|(text, is_on)| self.push(text, is_on));
    }

    pub fn add(&mut self, view: &View<'_>, text: &str) {
        self.list.retain(|breakpoint| breakpoint.text != text);
        self.push(text.to_owned(), true);
        self.store(view);
    }

    fn push(&mut self, text: String, is_on: bool) {
        self.list.extend(Target::parse(&text).ok().map(|target| Breakpoint {
            text,
            is_on,
            target,
            reading: None,
        }));
    }

    fn store(&mut self, view: &View<'_>) {
        self.read_at = None;
        let kept: Vec<_> = self.list.iter().map(|it| (&it.text, it.is_on)).collect();
        view.remember(&kept_as(KEY, view), &kept);
    }

    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    /// Reads the moment on show, if a seek has changed it, so that the next step is compared with it.
    pub fn prepare(&mut self, simulation: &Simulation) {
        if self.read_at != Some((simulation.tick(), simulation.hashes().state)) {
            self.check(simulation);
        }
    }

    /// The reason to pause on the tick that `simulation` has just stepped to, if there is one.
    pub fn check(&mut self, simulation: &Simulation) -> Option<String> {
        self.read_at = Some((simulation.tick(), simulation.hashes().state));
        let mut reason = None;
        for Breakpoint { text, target, reading, .. } in
            self.list.iter_mut().filter(|breakpoint| breakpoint.is_on)
        {
            let before = reading.take();
            match target.reading(Facts::of(simulation)) {
                Ok(now) => {
                    let verb = if matches!(target, Target::Change(_)) { " changed" } else { "" };
                    reason = reason.or_else(|| {
                        target.fires(before.as_ref(), &now).then(|| format!("{text}{verb}"))
                    });
                    *reading = Some(now);
                }
                Err(error) => reason = Some(format!("{text}: {error}")),
            }
        }
        reason
    }

    pub fn show(&mut self, ui: &mut Ui, view: &View<'_>) {
        widgets::section(ui, "BREAKPOINTS");
        let mut is_edited = false;
        ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
            self.list.retain_mut(|Breakpoint { text, is_on, .. }| {
                let row = ui.horizontal(|ui| {
                    let is_removed =
                        widgets::icon_button(ui, Icon::Close, &format!("Remove breakpoint {text}"))
                            .clicked();
                    is_edited |= ui
                        .checkbox(is_on, "")
                        .accessible_name(format!("Break on {text}"))
                        .changed()
                        || is_removed;
                    ui.add(Label::new(RichText::new(text.as_str()).monospace()).truncate());
                    !is_removed
                });
                row.inner
            });
        });
        if is_edited {
            self.store(view);
        }
    }
}
