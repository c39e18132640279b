//! The History panel: the selection's fields and the watches over the whole run.

use std::collections::BTreeMap;

use backtick_sim::Value;
use backtick_sim::reflect::{self, Layout, Path};
use eframe::egui::{self, Align, Align2, Context, Frame, Response, ScrollArea, Ui, vec2};

use super::compare::Other;
use super::events::Listing;
use super::expression::Expression;
use super::plot::{self, Line};
use super::surveys::{self, Surveys};
use super::{Debug, changes, event_lane, place_menu, trail};
use crate::inspect::{self, Survey, entity};
use crate::ui::command::{Ask, Commands, Notice, Window};
use crate::ui::{Canvas, Icon, Job, Lanes, Panel, Picker, View, Wanted, lanes, theme, widgets};

const PLOT_HEIGHT: f32 = 40.0;
const STATE_HEIGHT: f32 = 18.0;
/// The most lanes that asking for a table, such as a position, adds.
const MAX_ADDED: usize = 8;

#[derive(Default)]
pub struct HistoryPanel {
    /// The fields on show for each group of entities, and under the root, those of no entity.
    fields: BTreeMap<Path, Vec<Path>>,
    /// The lane whose changes are listed.
    listed: Option<Path>,
    typed: Expression,
    own: Surveys,
    other: Surveys,
    events: Listing,
    picker: Picker,
    export: Job<Notice>,
}

impl HistoryPanel {
    /// Gives `path` a lane, and selects the entity that it is in.
    pub fn add(&mut self, path: &Path, commands: &mut Commands) {
        let owner = entity::owner(path).unwrap_or_default();
        if owner != Path::root() {
            commands.push(Ask::Select(Some(owner.clone())));
        }
        let leaves = if owner == *path { Vec::new() } else { leaves(path) };
        self.listed = leaves.first().cloned();
        let fields = self.fields_of(&owner);
        for leaf in leaves.iter().take(MAX_ADDED).rev() {
            let field = inside(leaf, &owner);
            fields.retain(|other| *other != field);
            fields.insert(0, field);
        }
        commands.push(Window::Show(Panel::History));
    }

    fn fields_of(&mut self, owner: &Path) -> &mut Vec<Path> {
        self.fields.entry(owner.prefix(1)).or_insert_with(|| entity::telling_fields(owner))
    }

    pub fn update(&mut self, ctx: &Context, view: &View<'_>, commands: &mut Commands) {
        self.export.take().into_iter().for_each(|notice| commands.push(notice));
        if let Some(file) = self.picker.answer(ctx) {
            let (tape, paths) =
                (view.tape.clone(), self.own.question().cloned().unwrap_or_default());
            let known = self.own.answer().cloned().unwrap_or_default();
            self.export.start(view.jobs, "Writing CSV", move |worker| {
                let write = || {
                    let all = inspect::survey(&tape, &paths, &known, &worker.progress, &drop)?;
                    let ordered = paths.iter().filter_map(|path| surveys::find(&all, path));
                    inspect::write_csv(&ordered.map(|it| &it.history).collect::<Vec<_>>(), &file)
                };
                match write() {
                    Ok(()) => Notice::Done(format!("Wrote {}.", file.display())),
                    Err(error) => Notice::Failed(error.to_string()),
                }
            });
        }
    }

    pub fn ask_for_file(&mut self, view: &View<'_>, commands: &mut Commands) {
        match self.own.question() {
            Some(paths) if !paths.is_empty() => {
                self.picker.ask(view.jobs, "Export history", Wanted::NewFile("history.csv".into()))
            }
            _ => commands
                .push(Notice::Failed("Open the history of an entity or a value first.".into())),
        }
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        view: &View<'_>,
        watches: &[Path],
        other: Option<&Other>,
        commands: &mut Commands,
    ) {
        let owner = view.selection.and_then(entity::owner);
        let mut shown: Vec<Path> = Vec::new();
        for owner in owner.iter().chain([&Path::root()]) {
            shown.extend(self.fields_of(owner).iter().map(|field| joined(owner, field)));
        }
        shown.extend(
            watches.iter().filter(|watch| !shown.contains(watch)).cloned().collect::<Vec<_>>(),
        );
        let mut wanted = shown.clone();
        wanted.extend(owner.iter().flat_map(trail::paths).filter(|path| !shown.contains(path)));
        self.own.keep_up(view, view.tape, &wanted);
        match other {
            Some(other) => self.other.keep_up(view, &other.tape, &wanted),
            None => self.other = Surveys::default(),
        }
        ui.horizontal(|ui| self.toolbar(ui, view, owner.as_ref(), commands));
        self.typed.show_mistake(ui);
        if let Some(failure) = self.own.failure() {
            widgets::banner(ui, failure, theme::ERROR);
        }
        let Some(listed) =
            self.listed.as_ref().filter(|path| shown.contains(path)).or(shown.first()).cloned()
        else {
            return widgets::empty(
                ui,
                "No history yet",
                "Select an entity, right-click a value, or type a path above.",
            );
        };
        egui::Panel::right("changes").frame(Frame::NONE).default_size(210.0).show(ui, |ui| {
            changes::show(ui, view, &listed, self.own.of(&listed), commands);
        });
        lanes::show(ui, "History", view, commands, &mut |lanes, commands| {
            owner.iter().for_each(|it| event_lane::show(lanes, view, &mut self.events, it));
            for (index, path) in shown.iter().enumerate() {
                let label = owner
                    .as_ref()
                    .filter(|owner| path.starts_with(owner))
                    .map_or(path.clone(), |owner| inside(path, owner));
                let response = self.lane(lanes, view, (index, path, &label), other);
                self.respond(&response, path, watches, commands);
            }
        });
    }

    fn toolbar(
        &mut self,
        ui: &mut Ui,
        view: &View<'_>,
        owner: Option<&Path>,
        commands: &mut Commands,
    ) {
        if let Some(owner) = owner {
            ui.strong(owner.to_string());
            lifetime(ui, self.own.of(&trail::paths(owner)[0]), commands);
            ui.menu_button("Fields", |ui| self.field_menu(ui, owner));
            if ui.button("Its events").clicked() {
                commands.push(Debug::EventsOf(owner.clone()));
            }
        }
        if self.typed.show(ui, view, "Entity or path to plot", 220.0)
            && let Some(path) = self.typed.read(reflect::resolve)
        {
            self.typed.text.clear();
            self.add(&path, commands);
        }
        widgets::command_button(ui, view, commands, Icon::Export, false, Debug::ExportHistory);
        self.own.show_status(ui);
        if !self.own.is_busy() {
            self.other.show_status(ui);
        }
        if !self.own.is_busy() && !self.other.is_busy() {
            self.events.show_status(ui);
        }
    }

    fn field_menu(&mut self, ui: &mut Ui, owner: &Path) {
        let fields = self.fields_of(owner);
        ScrollArea::vertical().max_height(320.0).show(ui, |ui| {
            for field in leaves(owner).iter().map(|leaf| inside(leaf, owner)) {
                let mut is_shown = fields.contains(&field);
                if ui.checkbox(&mut is_shown, field.to_string()).changed() {
                    fields.retain(|other| *other != field);
                    fields.splice(..0, is_shown.then_some(field));
                }
            }
        });
    }

    fn lane(
        &self,
        lanes: &mut Lanes<'_>,
        view: &View<'_>,
        (index, path, label): (usize, &Path, &Path),
        other: Option<&Other>,
    ) -> Response {
        let own = self.own.of(path);
        let other = other.and_then(|other| Some((other, self.other.of(path)?)));
        let is_number = own.is_some_and(|own| own.curve.is_some())
            || matches!(
                Layout::at(path).map(Layout::present),
                Some(Layout::Integer | Layout::Number)
            );
        let lane =
            lanes.lane(&label.to_string(), if is_number { PLOT_HEIGHT } else { STATE_HEIGHT });
        let Some(own) = own.filter(|_| lane.is_visible()) else { return lane.response };
        let theirs =
            other.map(|(other, survey)| (survey, other.offset, other.tape.run().last_tick()));
        let values = |tick| {
            (
                own.history.at(tick),
                theirs.map(|(survey, offset, _)| survey.history.at(inspect::shifted(tick, offset))),
            )
        };
        if is_number {
            let sides = theirs
                .map(|theirs| (theirs, theme::GHOST))
                .into_iter()
                .chain([((own, 0, view.last_tick()), series(index))]);
            let lines = sides.filter_map(|((survey, offset, last), colour)| {
                Some(Line { curve: survey.curve.as_ref()?, offset, last, colour })
            });
            plot::curves(&lane, &lines.collect::<Vec<_>>());
            let corner = lane.rect.right_top() + vec2(-4.0, 1.0);
            lane.painter.text(
                corner,
                Align2::RIGHT_TOP,
                reading(values(view.playhead())),
                theme::number_font(),
                theme::STRONG,
            );
        } else {
            plot::states(&lane, &own.history, 0, view.last_tick());
            if let Some((survey, offset, last)) = theirs {
                plot::states(
                    &lanes.lane(&format!("B: {label}"), STATE_HEIGHT),
                    &survey.history,
                    offset,
                    last,
                );
            }
        }
        if own.exact.is_none() {
            widgets::cell(
                &lane.painter,
                lane.rect,
                Align::Center,
                "rough",
                theme::small_font(),
                theme::WEAK,
            );
        }
        match lane.hovered_tick() {
            Some(tick) => lane.response.on_hover_text_at_pointer(format!(
                "tick {tick}: {path} = {}",
                reading(values(tick))
            )),
            None => lane.response,
        }
    }

    fn respond(
        &mut self,
        response: &Response,
        path: &Path,
        watches: &[Path],
        commands: &mut Commands,
    ) {
        if response.is_pointer_button_down_on() || response.clicked() {
            self.listed = Some(path.clone());
        }
        response.context_menu(|ui| {
            place_menu(ui, path, commands);
            ui.separator();
            if ui.button("Remove lane").clicked() {
                let owner = entity::owner(path).unwrap_or_default();
                self.fields_of(&owner).retain(|field| joined(&owner, field) != *path);
                if watches.contains(path) {
                    commands.push(Debug::Unwatch(path.clone()));
                }
            }
        });
    }

    /// The selection's trail, if its history is known.
    pub fn overlay(&self, canvas: &Canvas, view: &View<'_>) {
        let Some([x, y, level]) = view.selection.and_then(entity::owner).as_ref().map(trail::paths)
        else {
            return;
        };
        let known = |path| {
            self.own
                .of(path)
                .filter(|survey| survey.exact.is_some_and(|exact| exact.describes(view.tape.run())))
        };
        if let (Some(x), Some(y)) = (known(&x), known(&y)) {
            trail::show(
                canvas,
                view,
                [&x.history, &y.history],
                known(&level).map(|level| &level.history),
            );
        }
    }
}

/// The colours of the first run's lines, which leave the ghost's to the second.
fn series(index: usize) -> egui::Color32 {
    theme::series([0, 1, 2, 4, 6][index % 5])
}

fn reading((own, other): (&Value, Option<&Value>)) -> String {
    let other = other.map(|other| format!("  B: {}", inspect::brief(other)));
    inspect::brief(own) + &other.unwrap_or_default()
}

fn lifetime(ui: &mut Ui, survey: Option<&Survey>, commands: &mut Commands) {
    let Some(changes) =
        survey.filter(|survey| survey.exact.is_some()).map(|survey| &survey.history.changes)
    else {
        return;
    };
    let Some(born) = changes.iter().find(|change| change.value != Value::Null) else {
        ui.weak("is never in this run");
        return;
    };
    ui.weak("from");
    widgets::tick_link(ui, born.tick, commands);
    match changes.last().filter(|change| change.value == Value::Null) {
        Some(gone) => {
            ui.weak("to");
            widgets::tick_link(ui, gone.tick - 1, commands);
        }
        None => drop(ui.weak("to the end")),
    }
}

/// The plain values at or under `path`, or else `path` itself.
fn leaves(path: &Path) -> Vec<Path> {
    match Layout::at(path).map(Layout::field_names).unwrap_or_default().as_slice() {
        [] => vec![path.clone()],
        names => names.iter().flat_map(|name| leaves(&path.field(name))).collect(),
    }
}

fn inside(path: &Path, owner: &Path) -> Path {
    path.segments().iter().skip(owner.segments().len()).cloned().collect()
}

fn joined(owner: &Path, field: &Path) -> Path {
    owner.segments().iter().chain(field.segments()).cloned().collect()
}
