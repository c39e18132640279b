//! The Compare panel: a second run beside the open one, or over it as a ghost, on one cursor.

use backtick_player::view::{Canvas as Picture, Scene};
use backtick_sim::{Simulation, Tick};
use eframe::egui::{Align2, Color32, Context, DragValue, Label, RichText, Ui, vec2};

use super::Debug;
use super::inquiry::{Answering, Inquiry};
use crate::inspect::{self, Basis, Diff, Divergence, Error, Stamp, entity};
use crate::timeline::{BranchId, Tape};
use crate::ui::command::{Ask, Commands, Notice, Transport, Window};
use crate::ui::{Camera, Canvas, Icon, Job, Panel, Picker, View, Wanted, theme, widgets};

/// The second run takes up to this many steps on the window's thread, which keeps it in time during play.
const STEPS_A_FRAME: Tick = 4;

/// The second run, B. Its tick `t + offset` stands beside tick `t` of the open one, A.
pub struct Other {
    name: String,
    branch: Option<Sibling>,
    pub tape: Tape,
    pub offset: i64,
    /// B at the cursor, once it has got there.
    shown: Option<(Stamp, Simulation)>,
    seek: Job<Result<(Stamp, Simulation), Error>>,
}

/// B as another branch of the open timeline.
#[derive(Clone, Copy)]
struct Sibling {
    /// Which opening of a run the timeline came with.
    session: u64,
    a: BranchId,
    b: BranchId,
}

#[derive(Default)]
pub struct Compare {
    other: Option<Other>,
    as_ghost: bool,
    camera: Camera,
    picker: Picker,
    opening: Job<Result<(String, Tape), Error>>,
    diff: Inquiry<(Stamp, i64), Diff>,
    wants_divergence: bool,
}

impl Other {
    pub fn key(&self) -> (Stamp, i64) {
        (Stamp::whole(self.tape.run()), self.offset)
    }

    /// B at the tick beside the picture of A, if it has one and has got there.
    pub fn beside(&self, view: &View<'_>) -> Option<&(Stamp, Simulation)> {
        self.shown.as_ref().filter(|(stamp, _)| {
            i64::from(stamp.tick) == i64::from(view.simulation.tick()) + self.offset
        })
    }

    /// Keeps up with edits of B's branch. Opening that branch swaps the two runs. Returns whether
    /// the branch is still there.
    fn follow_branch(&mut self, view: &View<'_>) -> bool {
        let Some(Sibling { session, a, b }) = &mut self.branch else { return true };
        let open = view.timeline.active().id;
        if open == *b {
            (*b, self.offset) = (*a, -self.offset);
        }
        *a = open;
        let found = view.timeline.branch(*b).zip(view.timeline.tape_of(*b));
        let found = found.filter(|_| *session == view.session.identity());
        found.map(|(branch, tape)| (self.name, self.tape) = (branch.name.clone(), tape)).is_some()
    }

    fn follow(&mut self, view: &View<'_>, commands: &mut Commands) {
        match self.seek.take() {
            Some(Ok(shown)) => self.shown = Some(shown),
            Some(Err(error)) => {
                commands.push(Notice::Failed(format!("{}: {error}", self.name)));
                commands.push(Debug::StopComparing);
            }
            None => {}
        }
        let run = self.tape.run();
        let wanted = Stamp::at(run, inspect::shifted(view.simulation.tick(), self.offset));
        if let Some((stamp, simulation)) = &mut self.shown
            && (stamp.tick..=stamp.tick + STEPS_A_FRAME).contains(&wanted.tick)
            && stamp.describes(run)
            && (stamp.tick..wanted.tick).all(|_| run.advance(simulation).is_ok())
        {
            *stamp = wanted;
        } else if !self.seek.is_running() && !self.seek.was_cancelled() {
            let tape = self.tape.clone();
            self.seek.start(view.jobs, "Seeking run B", move |worker| {
                Ok((wanted, tape.simulation_at(wanted.tick, &worker.progress)?))
            });
        }
    }
}

impl Compare {
    pub fn other(&self) -> Option<&Other> {
        self.other.as_ref()
    }

    pub fn with(&mut self, name: String, tape: Tape, commands: &mut Commands) {
        let seek = Job::default();
        self.other = Some(Other { name, branch: None, tape, offset: 0, shown: None, seek });
        self.diff = Inquiry::default();
        commands.push(Window::Show(Panel::Compare));
        commands.push(Window::Show(Panel::Differences));
    }

    pub fn with_branch(&mut self, view: &View<'_>, b: BranchId, commands: &mut Commands) {
        let Some((branch, tape)) = view.timeline.branch(b).zip(view.timeline.tape_of(b)) else {
            return;
        };
        self.with(branch.name.clone(), tape, commands);
        let sibling = Sibling { session: view.session.identity(), a: view.timeline.active().id, b };
        self.other.iter_mut().for_each(|other| other.branch = Some(sibling));
    }

    pub fn with_file(&mut self, view: &View<'_>, path: &std::path::Path) {
        let path = path.to_owned();
        self.opening.start(view.jobs, "Opening run B", move |_| {
            Ok((widgets::file_name(&path), inspect::report::open_run(&path, None)?))
        });
    }

    pub fn ask_for_file(&mut self, view: &View<'_>) {
        self.picker.ask(
            view.jobs,
            "Compare with a run",
            Wanted::File(&["replay", "timeline", "zip"]),
        );
    }

    pub fn stop(&mut self) {
        (self.other, self.diff, self.wants_divergence) = (None, Inquiry::default(), false);
    }

    /// Goes there as soon as it is known.
    pub fn go_to_divergence(&mut self, commands: &mut Commands) {
        self.wants_divergence = self.other.is_some();
        commands.push(Window::Show(Panel::Compare));
    }

    pub fn update(&mut self, ctx: &Context, view: &View<'_>, commands: &mut Commands) {
        if let Some(path) = self.picker.answer(ctx) {
            self.with_file(view, &path);
        }
        match self.opening.take() {
            Some(Ok((name, tape))) => self.with(name, tape, commands),
            Some(Err(error)) => commands.push(Notice::Failed(error.to_string())),
            None => {}
        }
        let Some(other) = &mut self.other else { return };
        if !other.follow_branch(view) {
            return self.stop();
        }
        other.follow(view, commands);
        self.diff.follow(view, view.tape, other.key(), "Comparing", |_| {
            let (b, offset) = (other.tape.clone(), other.offset);
            move |a: &Tape, worker: &Answering<_>| inspect::diff(a, &b, offset, &worker.progress)
        });
        if !self.diff.is_busy()
            && std::mem::take(&mut self.wants_divergence)
            && let Some(divergence) = self.diff.answer().and_then(|diff| diff.divergence.as_ref())
        {
            commands.push(Transport::Seek(divergence.tick.min(view.last_tick())));
            let entity = divergence.fields.iter().find_map(|field| entity::owner(&field.path));
            entity.into_iter().for_each(|entity| commands.push(Ask::Select(Some(entity))));
        }
    }

    pub fn show(&mut self, ui: &mut Ui, view: &View<'_>, commands: &mut Commands) {
        ui.horizontal(|ui| self.toolbar(ui, view, commands));
        if self.other.is_none() {
            return widgets::empty(
                ui,
                "Nothing to compare with",
                "Choose another branch, or a run from a file.",
            );
        }
        ui.horizontal_wrapped(|ui| {
            let remarks =
                self.diff.answer().map(|diff| diff.premises.remarks()).unwrap_or_default();
            for (remark, differs) in remarks {
                widgets::badge(ui, &remark, if differs { theme::WARNING } else { theme::WEAK });
            }
            self.diff.show_status(ui);
        });
        ui.horizontal(|ui| match self.diff.answer().map(|diff| diff.divergence.as_ref()) {
            Some(Some(divergence)) => {
                if ui.button("Go to first divergence").clicked() {
                    commands.push(Debug::GoToDivergence);
                }
                ui.add(Label::new(RichText::new(summary(divergence)).color(theme::NOW)).truncate());
            }
            Some(None)
                if self.diff.answer().is_some_and(|it| it.premises.basis == Basis::Outcome) =>
            {
                ui.colored_label(theme::GOOD, "The runs have the same outcome at every tick.");
            }
            Some(None) => drop(ui.colored_label(theme::GOOD, "The runs are identical.")),
            None => drop(ui.weak("Comparing…")),
        });
        self.pictures(ui, view);
    }

    fn toolbar(&mut self, ui: &mut Ui, view: &View<'_>, commands: &mut Commands) {
        let title = self
            .other
            .as_ref()
            .map_or("Compare with…".to_owned(), |other| format!("B: {}", other.name));
        ui.menu_button(title, |ui| {
            for branch in view
                .timeline
                .branches()
                .iter()
                .filter(|branch| branch.id != view.timeline.active().id)
            {
                if ui.button(format!("Branch {}", branch.name)).clicked() {
                    commands.push(Ask::CompareBranch(branch.id));
                }
            }
            if ui.button("A file…").clicked() {
                commands.push(Debug::CompareWithFile);
            }
        });
        self.opening.show_progress(ui);
        let Some(other) = &mut self.other else { return };
        self.as_ghost ^=
            widgets::icon_toggle(ui, Icon::Ghost, "Show B as a ghost", self.as_ghost).clicked();
        if widgets::icon_toggle(
            ui,
            Icon::Camera,
            "Follow each run's camera",
            self.camera == Camera::Game,
        )
        .clicked()
        {
            self.camera = Camera::Game;
        }
        ui.weak("Offset");
        let range = -i64::from(view.last_tick())..=i64::from(other.tape.run().last_tick());
        let offset = DragValue::new(&mut other.offset).range(range).speed(0.25).suffix(" ticks");
        ui.add(offset).accessible_name("Offset").on_hover_text("How much later things happen in B");
        widgets::command_button(ui, view, commands, Icon::Close, false, Debug::StopComparing);
        if other.seek.was_cancelled() && ui.button("Seek B again").clicked() {
            other.seek = Job::default();
        }
    }

    fn pictures(&mut self, ui: &mut Ui, view: &View<'_>) {
        let Some(other) = &self.other else { return };
        let (assets, own) = (&view.project.assets, (view.simulation, view.alpha));
        let own_caption =
            format!("A: {}, tick {}", view.timeline.active().name, view.simulation.tick());
        if self.as_ghost {
            let canvas = Canvas::show(ui, "Run A", assets, own, &mut self.camera, false);
            self.overlay(&canvas, view);
            return caption(&canvas, &own_caption, theme::STRONG);
        }
        ui.columns_const(|[left, right]| {
            caption(
                &Canvas::show(left, "Run A", assets, own, &mut self.camera, false),
                &own_caption,
                theme::STRONG,
            );
            let Some((stamp, simulation)) = &other.shown else { return };
            let (alpha, note) = if other.beside(view).is_some() {
                (view.alpha, "")
            } else {
                (1.0, if other.seek.is_running() { " (catching up)" } else { " (its nearest)" })
            };
            let canvas =
                Canvas::show(right, "Run B", assets, (simulation, alpha), &mut self.camera, false);
            caption(
                &canvas,
                &format!("B: {}, tick {}{note}", other.name, stamp.tick),
                theme::GHOST,
            );
        });
    }

    pub fn overlay(&self, canvas: &Canvas, view: &View<'_>) {
        if let Some((_, simulation)) =
            self.other.as_ref().filter(|_| self.as_ghost).and_then(|other| other.beside(view))
        {
            let mut picture =
                Picture::new(&canvas.painter, &view.project.assets, canvas.screen_from_world);
            picture.ghost(&Scene::of(simulation, canvas.alpha), theme::GHOST);
        }
    }
}

fn caption(canvas: &Canvas, text: &str, colour: Color32) {
    let galley = canvas.painter.layout_no_wrap(text.to_owned(), theme::small_font(), colour);
    let rect = Align2::LEFT_BOTTOM
        .anchor_size(canvas.response.rect.left_bottom() + vec2(6.0, -4.0), galley.size());
    canvas.painter.rect_filled(rect.expand(3.0), 3.0, theme::WELL.gamma_multiply(0.85));
    canvas.painter.galley(rect.min, galley, colour);
}

fn summary(Divergence { tick, phase, is_past_an_end, fields }: &Divergence) -> String {
    let place = phase.map_or("from the start".to_owned(), |phase| format!("in {}", phase.name()));
    match fields.first() {
        _ if *is_past_an_end => format!("Tick {tick}: one of the runs has ended"),
        Some(field) => {
            let (a, b) = (inspect::brief(&field.a), inspect::brief(&field.b));
            format!("Tick {tick}, {place}: {} is {a} in A and {b} in B", field.path)
        }
        None => format!("Tick {tick}, {place}"),
    }
}
