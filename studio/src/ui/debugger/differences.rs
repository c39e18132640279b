//! The Differences panel: the inputs and hashes of two runs over time, and their fields at the cursor.

use backtick_sim::reflect::Difference;
use eframe::egui::{self, Frame, Rangef, Ui};

use super::compare::Other;
use super::inquiry::{Answering, Inquiry};
use super::{fields, plot};
use crate::inspect::{self, Spread, Stamp};
use crate::timeline::Tape;
use crate::ui::command::Commands;
use crate::ui::{Lanes, View, lanes, theme, widgets};

const INPUT_HEIGHT: f32 = 16.0;
const HASH_HEIGHT: f32 = 13.0;
const WHOLE: Rangef = Rangef { min: 0.0, max: 1.0 };

#[derive(Default)]
pub struct Differences {
    spread: Inquiry<(Stamp, i64), Spread>,
    fields: Inquiry<(u64, Stamp), Vec<Difference>>,
    filter: String,
}

impl Differences {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        view: &View<'_>,
        other: Option<&Other>,
        commands: &mut Commands,
    ) {
        let Some(other) = other else {
            *self = Self::default();
            return widgets::empty(ui, "No second run", "Choose one in the Compare panel.");
        };
        self.spread.follow(view, view.tape, other.key(), "Comparing hashes", |_| {
            let (b, offset) = (other.tape.clone(), other.offset);
            move |a: &Tape, worker: &Answering<_>| Spread::of(a, &b, offset, &worker.progress)
        });
        let side = egui::Panel::right("fields")
            .frame(Frame::NONE.inner_margin(egui::Margin { left: 6, ..egui::Margin::ZERO }));
        side.default_size((ui.available_width() * 0.32).min(420.0))
            .show(ui, |ui| self.fields(ui, view, other, commands));
        if self.spread.answer().is_none() {
            return self.spread.show_status(ui);
        }
        let Some(spread) = self.spread.answer() else { return };
        lanes::show(ui, "Differences", view, commands, &mut |lanes, _| {
            draw(lanes, view, other, spread)
        });
    }

    fn fields(&mut self, ui: &mut Ui, view: &View<'_>, other: &Other, commands: &mut Commands) {
        self.fields.poll();
        let Some((stamp, b)) = other.beside(view) else {
            ui.weak("B is not at this tick.");
            return ui.take_available_space();
        };
        // During play, each comparison is left to finish.
        let key = (view.moment(), *stamp);
        if !self.fields.is_busy() && self.fields.question() != Some(&key) {
            let (a, b) = (view.simulation.clone(), b.clone());
            self.fields.ask(view, key, "Comparing fields", move |_| {
                Ok(inspect::field_differences(&a, &b))
            });
        }
        let all = self.fields.answer().map_or(&[][..], Vec::as_slice);
        ui.horizontal(|ui| {
            ui.weak(format!("{} differ (A | B)", all.len()));
            widgets::search_field(ui, &mut self.filter, "Filter differences");
        });
        let filter = self.filter.trim();
        let listed: Vec<_> = all
            .iter()
            .filter(|field| filter.is_empty() || field.path.to_string().contains(filter))
            .collect();
        fields::show(ui, &listed, "|", commands);
    }
}

fn draw(lanes: &mut Lanes<'_>, view: &View<'_>, other: &Other, spread: &Spread) {
    let ends = [view.last_tick(), inspect::shifted(other.tape.run().last_tick(), -other.offset)];
    for inputs in &spread.inputs {
        for ((held, side), last) in inputs.held.iter().zip(["A", "B"]).zip(ends) {
            let lane = lanes.lane(&format!("player {} in {side}", inputs.player), INPUT_HEIGHT);
            if lane.is_visible() {
                plot::states(&lane, held, 0, last);
                plot::spans(&lane, &inputs.apart, Rangef::new(0.8, 1.0), theme::ERROR);
            }
        }
    }
    plot::spans(&lanes.lane("outcome", HASH_HEIGHT), &spread.outcome_apart, WHOLE, theme::ERROR);
    for (subsystem, hashes) in &spread.subsystems {
        let lane = lanes.lane(subsystem.name(), HASH_HEIGHT);
        if lane.is_visible() {
            plot::spans(&lane, &hashes.apart, WHOLE, theme::ERROR.gamma_multiply(0.6));
            plot::spans(&lane, &hashes.changed[0], Rangef::new(0.2, 0.4), theme::ACCENT);
            plot::spans(&lane, &hashes.changed[1], Rangef::new(0.6, 0.8), theme::GHOST);
        }
        lane.response.on_hover_text("Changes in A above, and in B below. Red where they differ.");
    }
}
