//! The debugger's panels and commands: thin faces over [`crate::inspect`].

mod breakpoints;
mod changes;
mod compare;
mod differences;
mod event_lane;
mod events;
mod expression;
mod fields;
mod find;
mod history;
mod impact;
mod inquiry;
mod phases;
mod plot;
mod surveys;
mod trail;
mod watches;
mod why;

use backtick_sim::reflect::Path;
use backtick_sim::{Phase, Simulation, Tick};
use eframe::egui::{Context, Key, Modifiers, Ui};

pub(super) use expression::Expression;

use super::command::{Ask, Command, Commands, Entry, File, Menu, Window};
use super::{Area, Canvas, Icon, Panel, View, widgets};
use crate::inspect::Target;
use crate::timeline::Direction;

/// What can be asked of the debugger, beside the questions in [`Ask`].
#[derive(Clone, Debug, PartialEq)]
pub enum Debug {
    /// Puts the cursor in the Find panel.
    Find,
    /// Searches for what is typed there.
    FindAgain(Direction),
    FindChange(Path, Direction),
    /// Goes to the nearest event that passes the log's filter.
    FindEvent(Direction),
    /// Adds a breakpoint on a condition, or on the changes of a path.
    Break(String),
    Unwatch(Path),
    EventsOf(Path),
    ExportHistory,
    StepPhase(i64),
    ShowPhase(Tick, Phase),
    CompareWithFile,
    GoToDivergence,
    StopComparing,
    CheckImpact,
}

#[derive(Default)]
pub(super) struct Debugger {
    /// The key under which the open project's watches and breakpoints are kept.
    project: Option<String>,
    history: history::HistoryPanel,
    watches: watches::Watches,
    find: find::Find,
    breakpoints: breakpoints::Breakpoints,
    events: events::Events,
    why: why::WhyPanel,
    phases: phases::PhasesPanel,
    compare: compare::Compare,
    differences: differences::Differences,
    impact: impact::Impact,
}

impl Area for Debugger {
    fn show(&mut self, panel: Panel, ui: &mut Ui, view: &View<'_>, commands: &mut Commands) {
        match panel {
            Panel::History => {
                self.history.show(ui, view, self.watches.paths(), self.compare.other(), commands)
            }
            Panel::Watches => self.watches.show(ui, view, commands),
            Panel::Find => self.find.show(ui, view, &mut self.breakpoints, commands),
            Panel::Events => self.events.show(ui, view, commands),
            Panel::Why => self.why.show(ui, view, commands),
            Panel::Phases => self.phases.show(ui, view, commands),
            Panel::Compare => self.compare.show(ui, view, commands),
            Panel::Differences => self.differences.show(ui, view, self.compare.other(), commands),
            Panel::Impact => self.impact.show(ui, view),
            _ => {}
        }
    }

    fn entries(&self) -> Vec<Entry> {
        let entry = |label, command: Debug| Entry::new(Menu::Debug, label, command);
        vec![
            entry("Find…", Debug::Find).ctrl(Key::F),
            entry("Find next", Debug::FindAgain(Direction::Forward)).keys(Modifiers::NONE, Key::F3),
            entry("Find previous", Debug::FindAgain(Direction::Backward))
                .keys(Modifiers::SHIFT, Key::F3),
            entry("Next event", Debug::FindEvent(Direction::Forward))
                .keys(Modifiers::NONE, Key::F4),
            entry("Previous event", Debug::FindEvent(Direction::Backward))
                .keys(Modifiers::SHIFT, Key::F4),
            entry("Next phase", Debug::StepPhase(1)).keys(Modifiers::NONE, Key::F10).group(),
            entry("Previous phase", Debug::StepPhase(-1)).keys(Modifiers::SHIFT, Key::F10),
            entry("Compare with a file…", Debug::CompareWithFile).group(),
            entry("Jump to where the runs part", Debug::GoToDivergence),
            entry("Stop comparing", Debug::StopComparing),
            entry("Check the impact on the replays", Debug::CheckImpact).group(),
            entry("Export history as CSV…", Debug::ExportHistory),
        ]
    }

    fn update(&mut self, ctx: &Context, view: &View<'_>, commands: &mut Commands) {
        let project = kept_as("project", view);
        if self.project.as_ref() != Some(&project) {
            self.project = Some(project);
            self.watches.load(view);
            self.breakpoints.load(view);
        }
        self.breakpoints.prepare(view.simulation);
        self.history.update(ctx, view, commands);
        self.find.update(commands);
        self.compare.update(ctx, view, commands);
        self.impact.update(&mut self.compare, commands);
    }

    fn apply(&mut self, command: &Command, view: &View<'_>, commands: &mut Commands) {
        match command {
            Command::Ask(Ask::Why(path)) => self.why.ask(path, view.playhead(), commands),
            Command::Ask(Ask::History(path)) => self.history.add(path, commands),
            Command::Ask(Ask::Watch(path)) => {
                self.watches.set(view, path, true);
                commands.push(Window::Show(Panel::Watches));
            }
            Command::Ask(Ask::CompareBranch(id)) => self.compare.with_branch(view, *id, commands),
            Command::Ask(Ask::CompareFile(path)) => self.compare.with_file(view, path),
            Command::Debug(command) => self.obey(command, view, commands),
            Command::File(File::ExportTo(path)) => self.impact.expect_file(path),
            Command::Notice(_) => self.impact.notice(),
            _ => {}
        }
    }

    fn overlay(&mut self, canvas: &Canvas, view: &View<'_>) {
        self.history.overlay(canvas, view);
        self.compare.overlay(canvas, view);
        self.phases.overlay(canvas, view);
    }

    fn breakpoint(&mut self, simulation: &Simulation) -> Option<String> {
        self.breakpoints.check(simulation)
    }
}

impl Debugger {
    fn obey(&mut self, command: &Debug, view: &View<'_>, commands: &mut Commands) {
        match command {
            Debug::Find => self.find.focus(commands),
            Debug::FindAgain(direction) => self.find.again(view, *direction, commands),
            Debug::FindChange(path, direction) => {
                self.find.start(view, Target::Change(path.clone()), *direction, commands)
            }
            Debug::FindEvent(direction) => {
                self.find.start(
                    view,
                    Target::Event(self.events.filter().clone()),
                    *direction,
                    commands,
                );
            }
            Debug::Break(text) => {
                self.breakpoints.add(view, text);
                commands.push(Window::Show(Panel::Find));
            }
            Debug::Unwatch(path) => self.watches.set(view, path, false),
            Debug::EventsOf(entity) => self.events.show_entity(entity, commands),
            Debug::ExportHistory => self.history.ask_for_file(view, commands),
            Debug::StepPhase(by) => self.phases.step(view, *by, commands),
            Debug::ShowPhase(tick, phase) => self.phases.go_to(*tick, *phase, commands),
            Debug::CompareWithFile => self.compare.ask_for_file(view),
            Debug::GoToDivergence => self.compare.go_to_divergence(commands),
            Debug::StopComparing => self.compare.stop(),
            Debug::CheckImpact => {
                self.impact.check_again();
                commands.push(Window::Show(Panel::Impact));
            }
        }
    }
}

/// The key of something that each project has for itself in the user's settings.
fn kept_as(name: &str, view: &View<'_>) -> String {
    let root = view.project.root.as_deref().and_then(|root| std::path::absolute(root).ok());
    format!("{name} of {}", root.map_or("the demo".to_owned(), |root| root.display().to_string()))
}

/// A button for each direction of a search.
fn arrows(ui: &mut Ui, view: &View<'_>, commands: &mut Commands, search: fn(Direction) -> Debug) {
    for (icon, direction) in [(Icon::Left, Direction::Backward), (Icon::Right, Direction::Forward)]
    {
        widgets::command_button(ui, view, commands, icon, false, search(direction));
    }
}

/// The rows of a context menu for any value of the state.
pub(super) fn place_menu(ui: &mut Ui, path: &Path, commands: &mut Commands) {
    let rows: [(&str, Command); 6] = [
        ("Why?", Ask::Why(path.clone()).into()),
        ("Show history", Ask::History(path.clone()).into()),
        ("Watch", Ask::Watch(path.clone()).into()),
        ("Go to previous change", Debug::FindChange(path.clone(), Direction::Backward).into()),
        ("Go to next change", Debug::FindChange(path.clone(), Direction::Forward).into()),
        ("Break when it changes", Debug::Break(path.to_string()).into()),
    ];
    for (label, command) in rows {
        if ui.button(label).clicked() {
            commands.push(command);
        }
    }
}
