//! The Find panel: jumps to where a condition turns true, a value changes or an event happens.

use backtick_sim::Tick;
use eframe::egui::{RichText, Ui};

use super::breakpoints::Breakpoints;
use super::expression::Expression;
use super::{Debug, arrows};
use crate::inspect::{self, Error, Target};
use crate::timeline::Direction;
use crate::ui::command::{Commands, Notice, Transport, Window};
use crate::ui::{Job, Panel, View, theme, widgets};

#[derive(Default)]
pub struct Find {
    typed: Expression,
    job: Job<Result<Option<Tick>, Error>>,
    /// What to say if the search under way finds nothing.
    in_vain: String,
}

impl Find {
    pub fn focus(&mut self, commands: &mut Commands) {
        self.typed.focus();
        commands.push(Window::Show(Panel::Find));
    }

    /// Searches for what is typed in the panel.
    pub fn again(&mut self, view: &View<'_>, direction: Direction, commands: &mut Commands) {
        match self.typed.read(Target::parse) {
            Some(target) => self.start(view, target, direction, commands),
            None => self.focus(commands),
        }
    }

    /// Searches from beside the playhead, so that asking again moves on.
    pub fn start(
        &mut self,
        view: &View<'_>,
        target: Target,
        direction: Direction,
        commands: &mut Commands,
    ) {
        let what = match &target {
            Target::Condition(condition) => format!("{} does not turn true", condition.text()),
            Target::Change(path) => format!("{path} does not change"),
            Target::Event(_) => "There is no such event".to_owned(),
        };
        let (side, from) = match direction {
            Direction::Forward => ("after", view.playhead().checked_add(1)),
            Direction::Backward => ("before", view.playhead().checked_sub(1)),
        };
        self.in_vain = format!("{what} {side} tick {}.", view.playhead());
        let tape = view.tape.clone();
        let from = from.filter(|from| tape.check_tick(*from).is_ok());
        commands.push(Transport::Pause);
        self.job.start(view.jobs, "Searching", move |worker| {
            from.map_or(Ok(None), |from| {
                inspect::find(&tape, &target, from, direction, &worker.progress)
            })
        });
    }

    pub fn update(&mut self, commands: &mut Commands) {
        match self.job.take() {
            Some(Ok(Some(tick))) => commands.push(Transport::Seek(tick)),
            Some(Ok(None)) => commands.push(Notice::Done(self.in_vain.clone())),
            Some(Err(error)) => commands.push(Notice::Failed(error.to_string())),
            None => {}
        }
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        view: &View<'_>,
        breakpoints: &mut Breakpoints,
        commands: &mut Commands,
    ) {
        if self.typed.show(ui, view, "Condition or path to find", f32::INFINITY) {
            let is_back = ui.input(|input| input.modifiers.shift);
            commands.push(Debug::FindAgain(if is_back {
                Direction::Backward
            } else {
                Direction::Forward
            }));
        }
        ui.horizontal(|ui| {
            arrows(ui, view, commands, Debug::FindAgain);
            let button =
                ui.button("Add breakpoint").on_hover_text("Pause play whenever this happens");
            if button.clicked() && self.typed.read(Target::parse).is_some() {
                commands.push(Debug::Break(self.typed.text.trim().to_owned()));
            }
            self.job.show_progress(ui);
        });
        self.typed.show_mistake(ui);
        if !breakpoints.is_empty() {
            return breakpoints.show(ui, view);
        }
        widgets::section(ui, "FOR EXAMPLE");
        for example in [
            "players[0].health < 2",
            "event(\"death\")",
            "count(enemies) > 5",
            "players[0].grounded",
        ] {
            if ui.link(RichText::new(example).font(theme::number_font())).clicked() {
                example.clone_into(&mut self.typed.text);
                commands.push(Debug::FindAgain(Direction::Forward));
            }
        }
    }
}
