//! The Phases panel: steps through a tick, and lists what each of its phases changed.

use backtick_player::view::{Canvas as Picture, Scene};
use backtick_sim::reflect::Difference;
use backtick_sim::{Phase, Simulation, Tick};
use eframe::egui::{Align2, Button, RichText, Ui, vec2};

use super::inquiry::Inquiry;
use super::{Debug, fields};
use crate::inspect::{Phases, Stamp};
use crate::ui::command::{Commands, Transport, Window};
use crate::ui::{Canvas, Icon, Panel, View, theme, widgets};

const LAST: usize = Phase::ALL.len() - 1;

#[derive(Default)]
pub struct PhasesPanel {
    /// A tick, and the phase of it that was stepped to. Any other tick is shown whole.
    stepped: Option<(Tick, usize)>,
    only_selection: bool,
    inquiry: Inquiry<Stamp, Vec<Step>>,
}

struct Step {
    changes: Vec<Difference>,
    /// The world as the phase left it, to draw.
    world: Option<Simulation>,
}

impl PhasesPanel {
    pub fn go_to(&mut self, tick: Tick, phase: Phase, commands: &mut Commands) {
        self.stepped = Some((tick, phase as usize));
        commands.push(Transport::Seek(tick));
        commands.push(Window::Show(Panel::Phases));
    }

    /// Goes on into the next tick after the last phase, and back into the one before from the first.
    pub fn step(&mut self, view: &View<'_>, by: i64, commands: &mut Commands) {
        let count = Phase::ALL.len() as i64;
        let place = i64::from(view.playhead()) * count + self.phase(view) as i64 + by;
        let steps = i64::from(view.tape.run().first_tick()) + 1..=i64::from(view.last_tick());
        if steps.contains(&place.div_euclid(count)) {
            self.go_to((place / count) as Tick, Phase::ALL[(place % count) as usize], commands);
        }
    }

    fn phase(&self, view: &View<'_>) -> usize {
        self.stepped.filter(|(tick, _)| *tick == view.playhead()).map_or(LAST, |(_, phase)| phase)
    }

    fn steps(&self, view: &View<'_>) -> Option<&Vec<Step>> {
        let is_current =
            self.inquiry.question() == Some(&Stamp::at(view.tape.run(), view.playhead()));
        self.inquiry.answer().filter(|_| is_current && self.inquiry.is_settled())
    }

    pub fn show(&mut self, ui: &mut Ui, view: &View<'_>, commands: &mut Commands) {
        if view.is_playing() {
            return widgets::empty(ui, "Playing", "Pause to take a tick apart.");
        }
        let (tape, stamp) = (view.tape.clone(), Stamp::at(view.tape.run(), view.playhead()));
        self.inquiry.ask(view, stamp, "Stepping by phase", move |worker| {
            let Some(phases) = Phases::of(&tape, stamp.tick, &worker.progress)? else {
                return Ok(Vec::new());
            };
            let worlds =
                phases.after.iter().map(|(_, state)| tape.run().restore(state.clone()).ok());
            Ok(phases
                .changes()
                .into_iter()
                .zip(worlds)
                .map(|((_, changes), world)| Step { changes, world })
                .collect())
        });
        self.inquiry.poll();
        let at = self.phase(view);
        ui.horizontal(|ui| {
            for (icon, by) in [(Icon::StepBack, -1), (Icon::StepForward, 1)] {
                widgets::command_button(ui, view, commands, icon, false, Debug::StepPhase(by));
            }
            ui.strong(format!("Tick {}, {}", stamp.tick, Phase::ALL[at].name()));
            self.only_selection ^=
                widgets::icon_toggle(ui, Icon::Eye, "Only the selection", self.only_selection)
                    .clicked();
            self.inquiry.show_status(ui);
        });
        let Some(steps) = self.inquiry.answer() else { return };
        if self.steps(view).is_none() {
            // The last answer stays, dimmed, so that the panel does not blink during a drag.
            ui.disable();
        }
        let Some(step) = steps.get(at) else {
            return widgets::empty(ui, "The start of the run", "No step led here. Step forward.");
        };
        let only = view.selection.filter(|_| self.only_selection);
        let is_listed =
            |change: &&Difference| only.is_none_or(|only| change.path.starts_with(only));
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
            for (index, (phase, step)) in Phase::ALL.iter().zip(steps).enumerate() {
                let count = step.changes.iter().filter(is_listed).count();
                let text = RichText::new(phase.name()).small().color(if count == 0 {
                    theme::WEAK
                } else {
                    theme::NOW
                });
                if ui
                    .add(Button::new(text).small().selected(index == at))
                    .on_hover_text(format!("Changes: {count}"))
                    .clicked()
                {
                    commands.push(Debug::ShowPhase(stamp.tick, *phase));
                }
            }
        });
        let listed: Vec<_> = step.changes.iter().filter(is_listed).collect();
        if listed.is_empty() {
            ui.weak("This phase changed nothing.");
        }
        fields::show(ui, &listed, "→", commands);
    }

    /// Shows the world as it stood in the middle of the tick, over the picture of its end.
    pub fn overlay(&self, canvas: &Canvas, view: &View<'_>) {
        let at = self.phase(view);
        let Some(step) = self.steps(view).and_then(|steps| steps.get(at)).filter(|_| at != LAST)
        else {
            return;
        };
        if let Some(world) = &step.world {
            Picture::new(&canvas.painter, &view.project.assets, canvas.screen_from_world)
                .ghost(&Scene::of(world, 1.0), theme::NOW);
        }
        let corner = canvas.response.rect.center_bottom() - vec2(0.0, 6.0);
        canvas.painter.text(
            corner,
            Align2::CENTER_BOTTOM,
            format!("after {}", Phase::ALL[at].name()),
            theme::body_font(),
            theme::NOW,
        );
    }
}
